"""A graph's working part. It is never edited, so it has one snapshot for good."""

import hashlib
import math
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ..errors import InputError, quoted
from ..kernels.expanders.graph import Adjacency, Rows
from ..kernels.heuristics import KINDS, NO_LANDMARKS, ZERO, GraphHeuristic, safe_scale
from ..kernels.listing import price_path
from ..query import Movement
from .engines import Workspace
from .nodes import NodeNumbering
from .world import NO_GOALS, NO_TABLE, Snapshot, Store

_SAMPLE = 10_000  # edges
_ALL_OPEN = np.empty(0, np.uint8)


class Edges(NamedTuple):
    tails: np.ndarray  # int32 nodes
    heads: np.ndarray
    costs: np.ndarray  # float64


class OwnEstimates(NamedTuple):
    """The h values that came with a graph, and the only goals that they are for."""

    goals: np.ndarray  # ascending
    values: np.ndarray  # float64 by node


class GraphParts(NamedTuple):
    numbering: NodeNumbering
    edges: Edges  # as given
    positions: np.ndarray  # float64 [node, xy]; NaN where a node has none
    directed: bool
    own: OwnEstimates | None = None


class GraphStore(Store):
    numbering: NodeNumbering

    def __init__(self, parts: GraphParts) -> None:
        super().__init__(parts.numbering)
        self.parts = parts._replace(edges=_cheapest(parts))
        self._snapshot = GraphSnapshot(self.parts, self.idle)

    def hold(self, movement: Movement) -> "GraphSnapshot":
        if option := movement.first_option:
            raise InputError(f"{option} is for grids, and a graph has only its edges; leave it out")
        self._snapshot.readers.append(None)
        return self._snapshot

    def __reduce__(self) -> tuple[type, tuple[GraphParts]]:
        return GraphStore, (self.parts,)


def _cheapest(parts: GraphParts) -> Edges:
    """Drop edges that cost inf and loops that are not negative, and make parallel edges one.

    That one is the cheapest, in the place of the first.
    """
    tails, heads, costs = edges = Edges(*map(np.ascontiguousarray, parts.edges))
    if not (kept := ((tails != heads) | (costs < 0)) & (costs < math.inf)).all():
        tails, heads, costs = edges = Edges(*(column[kept] for column in edges))
    low, high = tails, heads
    if not parts.directed:
        low, high = np.minimum(tails, heads), np.maximum(tails, heads)
    pairs = np.left_shift(low, 32, dtype=np.int64)
    pairs |= high
    if (pairs[1:] > pairs[:-1]).all():  # as from a matrix
        return edges
    order = np.argsort(pairs)
    groups = np.flatnonzero(np.diff(pairs[order], prepend=-1))
    least = np.full(len(costs), math.inf)
    least[np.minimum.reduceat(order, groups)] = np.minimum.reduceat(costs[order], groups)
    kept = least < math.inf
    return Edges(tails[kept], heads[kept], least[kept])


def _rows(count: int, tails: np.ndarray, heads: np.ndarray, costs: np.ndarray) -> Rows:
    firsts = np.zeros(count + 1, np.int64)
    np.bincount(tails, minlength=count).cumsum(out=firsts[1:])
    if (tails[1:] >= tails[:-1]).all():
        return Rows(firsts, heads, costs)
    # A plain sort of each tail with its place is several times as fast as a stable argsort.
    order = np.left_shift(tails, 32, dtype=np.int64)
    order |= np.arange(len(tails), dtype=np.int32)
    order.sort()
    order &= 2**32 - 1
    return Rows(firsts, heads.take(order), costs.take(order))


class GraphSnapshot(Snapshot):
    numbering: NodeNumbering

    def __init__(self, parts: GraphParts, idle: list[Workspace]) -> None:
        super().__init__(parts.numbering, idle)
        self._parts, count = parts, parts.numbering.count
        tails, heads, costs = self._arcs = parts.edges
        if not parts.directed:
            both = np.column_stack([tails, heads])
            tails, heads, costs = self._arcs = Edges(
                both.ravel(), both[:, ::-1].ravel(), costs.repeat(2)
            )
        outgoing = _rows(count, tails, heads, costs)
        incoming = _rows(count, heads, tails, costs) if parts.directed else outgoing
        degree = max(int(np.diff(rows.firsts).max()) for rows in (outgoing, incoming))
        self._adjacency = outgoing, incoming, degree
        self.costs = (np.arange(count) > 0).view(np.uint8)
        self._scales: dict[int, float] = {ZERO: 0.0}
        self._range = (float(costs.min()), float(costs.max())) if len(costs) else (1.0, 1.0)
        self.has_negative_costs, self.is_directed = self._range[0] < 0, parts.directed
        self.has_own_estimates = parts.own is not None
        self.has_positions = not np.isnan(parts.positions[1:]).any()

    def digest(self) -> bytes:
        return hashlib.sha256(b"".join(map(np.ndarray.tobytes, self._adjacency[0]))).digest()

    @property
    def uniform(self) -> bool:
        return 0 <= self._range[0] == self._range[1]

    @property
    def range_of_moves(self) -> tuple[float, float]:
        return self._range

    @cached_property
    def typical_move(self) -> float:
        costs = self._arcs.costs[:: len(self._arcs.costs) // _SAMPLE + 1]
        return float(np.median(costs[costs > 0])) if costs.any() else 1.0

    @cached_property
    def blind_heuristic(self) -> GraphHeuristic:
        return self.heuristic("zero", Movement(), NO_GOALS)

    def refuse_negative_costs(self) -> None:
        if self.has_negative_costs:
            tail, head, cost = (column[self._arcs.costs.argmin()] for column in self._arcs)
            a, b = (quoted(self.numbering.node(int(end))) for end in (tail, head))
            raise InputError(
                f"the edge from {a} to {b} costs {cost:g}, and this needs costs of 0 or more; "
                "with a negative cost, make a single search with bellman-ford"
            )

    def expander(self, movement: Movement, neighbours: str | None = None) -> Adjacency:
        if neighbours not in (None, "name"):
            raise InputError(
                f"neighbours is {neighbours}, and a graph has no compass; use name, or leave it out"
            )
        edges = Adjacency(*self._adjacency, self.costs if self.base else _ALL_OPEN)
        return edges._replace(outgoing=self._outgoing_by_name) if neighbours else edges

    @cached_property
    def _outgoing_by_name(self) -> Rows:
        order = np.argsort(self.numbering.alphabet[self._arcs.heads])
        return _rows(self.numbering.count, *(column[order] for column in self._arcs))

    def heuristic(
        self, name: str | None, movement: Movement, goals: np.ndarray, may_box: bool = False
    ) -> GraphHeuristic:
        name = None if name == "no-links" else name
        kind, positions = KINDS[name or "euclidean"], self._parts.positions
        if kind != ZERO and not self.has_positions:
            if name:
                raise InputError(
                    f"the {name} heuristic needs a position for every node; give them, or use "
                    "landmarks or zero"
                )
            kind = ZERO
        if kind not in self._scales:
            scale = safe_scale(positions, kind, *self._parts.edges)
            self._scales[kind] = scale if 0 < scale < math.inf else 0.0
        scale = self._scales[kind]
        return GraphHeuristic(
            goals, kind if scale else ZERO, scale, NO_TABLE, NO_LANDMARKS, positions
        )

    def own_estimates(self, goals: np.ndarray) -> np.ndarray | None:
        own = self._parts.own
        return own.values if own and np.array_equal(own.goals, goals) else None

    def measure(self, movement: Movement, chain: np.ndarray) -> tuple[list[Any], float]:
        cost = price_path(self.expander(movement), chain.astype(np.int64))
        return self.numbering.nodes(chain), cost

    def steps(self, movement: Movement) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
        yield self._arcs
