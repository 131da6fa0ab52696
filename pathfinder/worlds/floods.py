"""Searches with no goal, for fields, ranges and landmarks."""

import math
from typing import Any, NamedTuple

import numpy as np

from ..kernels.engine import RESUME
from ..kernels.policy import IF_CHEAPER, LEAST_F, NEWER, Policy
from ..kernels.queues.bands import Bands, WideBands
from ..kernels.queues.best_first import BestFirst
from ..kernels.queues.blind import Fifo
from ..kernels.queues.ring import MOST_BANDS
from ..query import NO_LIMIT
from .engines import Engine, Workspace
from .world import Snapshot

BY_COST = Policy(LEAST_F, IF_CHEAPER)
_ZERO = np.zeros(1)
# Of the cheapest move. It is less than a diagonal adds, so that a diagonal's offer comes before a
# straight move's that ties with it, and paths keep to one direction for as long as they can.
_BAND_SHARE = 0.4


class Reached(NamedTuple):
    """The nodes of a flood, nearest first."""

    nodes: np.ndarray  # int32
    distances: np.ndarray
    nearer: np.ndarray  # the next node towards a source, or 0 at one


def flood_engine(
    snapshot: Snapshot, expander: Any, queue: Any, policy: Policy,
    workspace: Workspace | None = None, **more: Any,
) -> Engine:  # fmt: skip
    """Return an engine with no goal. Its workspace is the caller's to give back."""
    parts = expander, queue, policy, snapshot.blind_heuristic, snapshot.costs
    return Engine(workspace or snapshot.borrow(), *parts, **more)


def flood(
    snapshot: Snapshot, expander: Any, sources: np.ndarray, values: np.ndarray = _ZERO, *,
    max_cost: float = math.inf, by_moves: bool = False,
) -> Reached:  # fmt: skip
    """List what is within a cost, or a count of moves, in time that follows what it reaches."""
    queue, most = (Fifo, max_cost - 1) if by_moves else (BestFirst, max_cost)
    if not by_moves:
        snapshot.refuse_negative_costs()
    workspace = snapshot.borrow()
    engine = snapshot.cache.get(key := (workspace, queue))  # making one is most of a small flood
    if not (engine and engine.search.expander is expander and engine.search.max_cost == most):
        engine = flood_engine(snapshot, expander, queue, BY_COST, workspace, max_cost=float(most))
        snapshot.cache[key] = engine
    engine.seed(sources, values)
    expanded = engine.run(RESUME, NO_LIMIT)[3]
    nodes = engine.order[:expanded]
    distances = -engine.g[nodes]
    count = distances.searchsorted(max_cost, "right")
    reached = Reached(nodes[:count].copy(), distances[:count], engine.parent[nodes[:count]])
    engine.clear()
    snapshot.idle.append(engine.workspace)
    return reached


class Tree(NamedTuple):
    """The shortest paths from some sources, by node."""

    g: np.ndarray  # negated, as the engine leaves it; infinite where there is no path
    parent: np.ndarray  # int32; meaningless where there is no path
    last: int  # the node that was reached last

    @property
    def distances(self) -> np.ndarray:
        return np.abs(self.g)


def shortest_paths(
    snapshot: Snapshot, expander: Any, sources: np.ndarray, values: np.ndarray = _ZERO,
    max_cost: float = math.inf,
) -> Tree:  # fmt: skip
    """Search the whole world from the open sources, each with a g of 0 or more."""
    snapshot.refuse_negative_costs()
    is_open = snapshot.is_open(sources)
    sources, values = sources[is_open], values if len(values) == 1 else values[is_open]
    queue, policy = _queue_for(snapshot, float(values.max(initial=0)))
    count = snapshot.numbering.count
    labels = np.full(count, math.inf), np.zeros(count, np.int32)
    engine = flood_engine(snapshot, expander, queue, policy, max_cost=max_cost, labels=labels)
    engine.seed(sources, values)
    expanded = engine.run(RESUME, NO_LIMIT)[3]
    last = int(engine.order[expanded - 1]) if expanded else 0
    engine.counts.fill(0)
    snapshot.idle.append(engine.workspace)
    return Tree(*labels, last)


def _queue_for(snapshot: Snapshot, highest_value: float) -> tuple[type, Policy]:
    (least, most), queue = snapshot.range_of_moves, Bands
    width = _BAND_SHARE * least
    if snapshot.typical_move:
        width, queue = snapshot.typical_move, WideBands
    if not width or (ahead := (most + highest_value) / width + 2) >= MOST_BANDS:
        return BestFirst, BY_COST
    return queue, Policy(LEAST_F, IF_CHEAPER, NEWER, 0.0, bands=1 / width, bands_ahead=int(ahead))


def distances_to(snapshot: Snapshot, expander: Any, goals: np.ndarray) -> np.ndarray:
    """Return the cost from each number to the nearest goal."""
    return shortest_paths(snapshot, expander.reversed(), goals).distances


def farthest(snapshot: Snapshot, expander: Any, sources: np.ndarray) -> int:
    """Return a node far from these. By cost, it would be a raster's dearest cell, however near."""
    if snapshot.has_real_cells or snapshot.has_negative_costs:
        sources = sources[snapshot.is_open(sources)]
        reached = flood(snapshot, expander, sources, by_moves=True)
        return int(reached.nodes[reached.distances == reached.distances[-1]].max())
    tree = shortest_paths(snapshot, expander, sources)
    if not (snapshot.typical_move and tree.last):
        return tree.last
    distances = np.nan_to_num(tree.distances, posinf=-1)  # a wide band is in no order
    return int(np.flatnonzero(distances == distances.max())[-1])
