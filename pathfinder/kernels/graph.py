"""A graph as kernels see it: compressed sparse rows, once in each direction."""

import math
from typing import NamedTuple

import numpy as np

from ..jit import at, checkpoint, inline, kernel, sort_key, wide
from . import heap
from .problem import Steps


class Rows(NamedTuple):
    firsts: np.ndarray  # int64 by node, and one more: where its edges begin
    nodes: np.ndarray  # int32 by edge: its other end
    costs: np.ndarray  # float64 by edge


class Adjacency(NamedTuple):
    outgoing: Rows
    incoming: Rows
    degree: int  # the most edges into or out of any node

    def most_steps(self) -> int:
        return self.degree

    def successors(self, node: int, parent: int, steps: Steps) -> int:
        return _copy_row(self.outgoing, node, steps)

    def predecessors(self, node: int, steps: Steps) -> int:
        return _copy_row(self.incoming, node, steps)


@inline
def _copy_row(rows: Rows, node: int, steps: Steps) -> int:
    first, end = rows.firsts[at(node)], rows.firsts[at(node + 1)]
    index = 0
    while first + index < end:  # rows are too short to repay a vectorised `for`
        steps.nodes[at(index)] = rows.nodes[at(first + index)]
        steps.costs[at(index)] = rows.costs[at(first + index)]
        index += 1
    return index


@kernel
def flood(
    rows: Rows, sources: np.ndarray, distance: np.ndarray, parent: np.ndarray, queue: np.ndarray
) -> None:
    """Dijkstra over the whole graph. `queue` has room for an entry for each source and edge."""
    for node in range(len(distance)):
        checkpoint(node)
        distance[node], parent[node] = math.inf, 0
    size = popped = 0
    for index in range(len(sources)):
        distance[sources[index]] = 0.0
        size = heap.push(queue, size, (0, 0, wide(sources[index])))
    while size:
        key, _, node = heap.pop(queue, size)
        size, popped = size - 1, popped + 1
        checkpoint(popped)
        if key != sort_key(distance[at(node)]):
            continue  # a cheaper entry for this node came out earlier
        for edge in range(rows.firsts[at(node)], rows.firsts[at(node + 1)]):
            other, offered = wide(rows.nodes[at(edge)]), distance[at(node)] + rows.costs[at(edge)]
            if offered < distance[at(other)]:
                distance[at(other)], parent[at(other)] = offered, node
                size = heap.push(queue, size, (sort_key(offered), 0, other))
