"""Dijkstra with no goal, on any world: for fields, ranges and landmarks."""

from typing import Any, NamedTuple

import numpy as np

from ..jit import at, checkpoint, inline, kernel, sort_key, wide
from . import heap
from .problem import FOUND, NEEDS_ROOM, Steps, predecessors, successors

WAITING, SETTLED, SEEDED = range(3)  # the places in `counts`


class Reach(NamedTuple):
    outward: bool  # measure from the sources, not to them
    by_steps: bool  # every step counts as 1
    lowest: float  # of the sources' values, as the heap can sort no negative number
    highest: float  # nothing beyond this is reached


class Flood(NamedTuple):
    """It touches only the nodes that it reaches, and can carry on after any of them."""

    nearer: np.ndarray  # int32: 0 if unseen, or the next node to a source; negated once settled
    distance: np.ndarray  # float64; meaningless while a node is unseen
    order: np.ndarray  # int32: the nodes, as they are settled
    queue: np.ndarray
    counts: np.ndarray
    steps: Steps


@kernel
def spread(flood: Flood, world: Any, sources: Steps, reach: Reach) -> int:
    """A source's cost is its starting value, and it is its own `nearer` unless that is beaten."""
    counts = flood.counts
    while counts[SEEDED] < len(sources.nodes):
        checkpoint(counts[SEEDED])
        if counts[WAITING] == heap.capacity(flood.queue):
            return NEEDS_ROOM
        source = wide(sources.nodes[counts[SEEDED]])
        _offer(flood, reach, source, source, sources.costs[counts[SEEDED]])
        counts[SEEDED] += 1
    while counts[WAITING]:
        checkpoint(counts[SETTLED])
        if counts[WAITING] + len(flood.steps.nodes) > heap.capacity(flood.queue):
            return NEEDS_ROOM
        node = heap.pop(flood.queue, counts[WAITING])[2]
        counts[WAITING] -= 1
        if flood.nearer[at(node)] < 0:
            continue  # a cheaper entry for this node came out earlier
        flood.nearer[at(node)] = -flood.nearer[at(node)]
        flood.order[counts[SETTLED]] = node
        counts[SETTLED] += 1
        if reach.outward:
            count = successors(world, node, 0, flood.steps)
        else:
            count = predecessors(world, node, flood.steps)
        for index in range(count):
            cost = 1.0 if reach.by_steps else flood.steps.costs[at(index)]
            other = wide(flood.steps.nodes[at(index)])
            _offer(flood, reach, other, node, flood.distance[at(node)] + cost)
    return FOUND


@inline
def _offer(flood: Flood, reach: Reach, node: int, nearer: int, distance: float) -> None:
    known = flood.nearer[at(node)]
    if distance <= reach.highest and (not known or (known > 0 and distance < flood.distance[node])):
        flood.nearer[at(node)], flood.distance[at(node)] = nearer, distance
        entry = sort_key(distance - reach.lowest), 0, node
        flood.counts[WAITING] = heap.push(flood.queue, flood.counts[WAITING], entry)
