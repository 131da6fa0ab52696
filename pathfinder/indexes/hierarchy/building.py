"""This module gives the building kernels their memory, and runs them."""

import math

import numpy as np

from ...errors import InputError
from ...jit import poll
from ...kernels import heap
from ...kernels.hierarchy.arcs import Arcs, DepthFirstSearch, copy_arcs, depth_first_order
from ...kernels.hierarchy.contraction import (
    LISTS_FULL,
    OVERLAY_FULL,
    WAITING,
    Contraction,
    contract,
)
from ...kernels.hierarchy.distance_table import fill_table
from ...kernels.hierarchy.overlay import ENTERING, LEAVING, Overlay, add_steps
from ...kernels.hierarchy.query import NO_RANK, Index
from ...kernels.hierarchy.unpacking import UnpackedArcs, unpack_in_advance
from ...kernels.hierarchy.witnesses import MOST_REACHED, WORK, WitnessSearch
from ...kernels.hierarchy.workspace import WORD_BITS, Workspace
from ...kernels.square_grid import RECIPROCAL_BITS
from ...progress import Report
from ...query import Movement
from ...worlds.world import Numbering, Snapshot

_SLICE = 2**22  # arcs that are read between reports
_LARGEST_TABLE = 4096
_UNPACKED_PER_NODE = 16
_HUB = 64  # arcs
_LAST_FEW = 2000  # nodes


def table_size(nodes: int, arcs: int) -> int:
    """Return how many of the highest nodes get a table, whose area is in proportion to the arcs."""
    return min(math.isqrt(4 * arcs), nodes, _LARGEST_TABLE)


def contracted(snapshot: Snapshot, movement: Movement, report: Report) -> Arcs:
    """Contract every open node, and return the upward arcs."""
    graph = _overlay(snapshot, movement)
    nodes = np.flatnonzero(snapshot.is_open(slice(None)))
    state = _contraction(graph, nodes)
    search = WitnessSearch(
        np.full(snapshot.numbering.count, math.inf), np.empty(MOST_REACHED, np.int32),
        np.empty(MOST_REACHED), np.zeros(2, np.int64), *_lists(1024),
    )  # fmt: skip
    while state.counts[WAITING]:
        poll()
        status = contract(graph, state, search, int(search.counts[WORK]) + _SLICE)
        if status == OVERLAY_FULL:
            graph = Overlay(graph.spans, graph.limits, *map(_enlarged, graph[2:]))
        elif status == LISTS_FULL:
            search = WitnessSearch(*search[:4], *_lists(4 * len(search.exits)))
        # Each halving of the nodes that are left takes about as long as the one before.
        report(
            1 - math.log1p(state.counts[WAITING] / _LAST_FEW) / math.log1p(len(nodes) / _LAST_FEW)
        )
    return _ranked(graph, state.order)


def _overlay(snapshot: Snapshot, movement: Movement) -> Overlay:
    capacities = np.zeros((snapshot.numbering.count, 2), np.int64)
    snapshot.refuse_negative_costs()
    for tails, heads, _ in snapshot.steps(movement):
        np.add.at(capacities[:, LEAVING], tails, 1)
        np.add.at(capacities[:, ENTERING], heads, 1)
    capacities += capacities > 0
    limits = np.append(capacities.cumsum(), capacities.sum())
    spans = (limits[:-1] - capacities.ravel()).repeat(2).reshape(-1, 2)
    columns = (np.empty(3 * limits[-1], kind) for kind in ("i4", "f8", "i4", "f4"))
    graph = Overlay(spans, limits, *columns)
    for tails, heads, costs in snapshot.steps(movement):
        add_steps(graph, tails.astype(np.int32), heads.astype(np.int32), costs)
    return graph


def _enlarged(column: np.ndarray) -> np.ndarray:
    larger = np.empty(2 * len(column), column.dtype)
    larger[: len(column)] = column
    return larger


def _lists(length: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    return np.empty(length, np.int64), np.empty(length), np.empty((length, 2), np.int64)


def _contraction(graph: Overlay, nodes: np.ndarray) -> Contraction:
    count, queue = len(graph.spans) // 2, np.zeros((len(nodes), heap.ENTRY), np.int64)
    # Measuring a hub takes its degree squared, so that is put off until its neighbours have gone.
    guesses = (np.diff(graph.spans).reshape(-1, 2).min(axis=1)[nodes] // _HUB).astype(float)
    order = np.argsort(guesses, kind="stable")
    queue[:, 0], queue[:, 2] = guesses[order].view(np.int64), nodes[order]
    levels, counts = np.zeros(count, np.int32), np.array([len(nodes), 0])
    return Contraction(
        queue.ravel(), np.empty(len(nodes), np.int32), levels, np.zeros(count), counts
    )


def _ranked(graph: Overlay, order: np.ndarray) -> Arcs:
    count, total = len(graph.spans) // 2, int(np.diff(graph.spans).sum())
    if total >= 2**31:
        raise InputError("this world is too large for a hierarchy; use landmarks")
    postorder = np.empty_like(order)
    lengths = count, total, total, count, count + 1
    search = DepthFirstSearch(*(np.empty(length, np.int32) for length in lengths))
    depth_first_order(graph, order, search, postorder)
    is_in_table = np.zeros(count, bool)
    is_in_table[order[len(order) - table_size(len(order), total) :]] = True
    nodes = postorder[np.argsort(is_in_table[postorder], kind="stable")]
    firsts, columns = np.empty(2 * len(nodes) + 1, np.int32), ("i4", "f8", "i4")
    arcs = Arcs(nodes, firsts, *(np.empty(total, kind) for kind in columns))
    copy_arcs(graph, ranks_of(nodes, count), arcs)
    return arcs


def ranks_of(nodes: np.ndarray, count: int) -> np.ndarray:
    ranks = np.full(count, NO_RANK, np.int32)
    ranks[nodes] = np.arange(len(nodes))
    return ranks


def build_index(arcs: Arcs, numbering: Numbering) -> Index | None:
    """Return the arcs with their query tables, or None if they are not those of a hierarchy."""
    count, total = len(arcs.nodes), len(arcs.ends)
    nodes = np.empty(min(_UNPACKED_PER_NODE * count, 2**31 - 1), np.int32)
    nodes[:count] = arcs.nodes
    unpacked = UnpackedArcs(np.empty((total, 2), np.int32), nodes)
    used = unpack_in_advance(
        arcs, unpacked, np.empty(total, np.int32), np.empty(count + 1, np.int32)
    )
    if used < 0:
        return None
    table = np.empty((table_size(count, total),) * 2)
    fill_table(arcs, table)
    stride = getattr(numbering, "stride", 0)
    return Index(
        arcs, unpacked._replace(nodes=nodes[:used]), ranks_of(arcs.nodes, numbering.count), table,
        stride, stride and (1 << RECIPROCAL_BITS) // stride + 1,
        bool(arcs.costs.min(initial=1) <= 2.0**-30 * arcs.costs.max(initial=0)),
    )  # fmt: skip


def new_workspace(index: Index) -> Workspace:
    """Return a workspace. Apart from `g`, it takes memory only as far as queries use it."""
    count, rows = len(index.arcs.nodes), 2 * len(index.arcs.nodes)
    words = (rows >> WORD_BITS) + 1
    return Workspace(
        np.full(rows, math.inf), np.empty(rows, np.int32),
        queue=np.zeros(words, np.int64), summary=np.zeros((words >> WORD_BITS) + 1, np.int64),
        rows=np.empty(rows, np.int32), order=np.empty(rows, np.int32),
        chains=np.empty((2, count + 1), np.int32), stack=np.empty(len(index.ranks) + 1, np.int32),
        path=np.empty(count + len(index.arcs.ends) * index.has_zero_costs, np.int32),
        cells=np.empty((count if index.stride else 0, 2), np.int32),
        slots=np.empty(count, np.int32),
    )  # fmt: skip
