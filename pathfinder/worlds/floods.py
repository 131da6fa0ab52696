"""Runs the general flood, in time that follows what it reaches."""

import math
from typing import Any, NamedTuple

import numpy as np

from ..kernels import heap
from ..kernels.flood import SETTLED, Flood, Reach, spread
from ..kernels.problem import NEEDS_ROOM, Steps


class Reached(NamedTuple):
    """The nodes of a flood, nearest first."""

    nodes: np.ndarray
    distances: np.ndarray
    nearer: np.ndarray  # the next node towards a source, or 0 at one

    def by_number(self, count: int) -> tuple[np.ndarray, np.ndarray]:
        """The distance and the next node, for every number."""
        distances, nearer = np.full(count, math.inf), np.zeros(count, np.int32)
        distances[self.nodes], nearer[self.nodes] = self.distances, self.nearer
        return distances, nearer


def flood(
    world: Any, count: int, spare: list[Any], sources: np.ndarray, values: Any = 0.0, *,
    outward: bool = False, highest: float = math.inf, by_steps: bool = False,
) -> Reached:  # fmt: skip
    """`world` is an expander of `count` numbers. A bounded flood leaves its arrays in `spare`."""
    try:
        arrays = spare.pop()
    except IndexError:
        arrays = np.zeros(count, np.int32), np.empty(count), np.empty(count, np.int32)
    most, seeds = world.most_steps(), Steps(sources.astype(np.int32), np.empty(len(sources)))
    seeds.costs[:] = values
    state = Flood(
        nearer=arrays[0],
        distance=arrays[1],
        order=arrays[2],
        queue=np.empty(heap.FIRST_LENGTH, np.int64),
        counts=np.zeros(3, np.int64),
        steps=Steps(np.empty(most, np.int32), np.empty(most)),
    )
    reach = Reach(outward, by_steps, float(seeds.costs.min(initial=0)), float(highest))
    while spread(state, world, seeds, reach) == NEEDS_ROOM:
        state = state._replace(queue=np.concatenate([state.queue] * 2))
    nodes = state.order[: state.counts[SETTLED]].copy()
    nearer = -state.nearer[nodes]
    reached = Reached(nodes, state.distance[nodes], nearer * (nearer != nodes))
    if highest < math.inf:
        state.nearer[nodes] = 0
        spare.append(arrays)
    return reached
