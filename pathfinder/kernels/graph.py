"""A graph as kernels see it: compressed sparse rows, once in each direction."""

from typing import NamedTuple

import numpy as np

from ..jit import at, inline, wide
from .problem import Steps


class Rows(NamedTuple):
    firsts: np.ndarray  # int64 by node, and one more: where its edges begin
    nodes: np.ndarray  # int32 by edge: its other end
    costs: np.ndarray  # float64 by edge


class Adjacency(NamedTuple):
    outgoing: Rows
    incoming: Rows
    degree: int  # the most edges into or out of any node
    is_open: np.ndarray  # uint8 by node; empty unless some are blocked

    def most_steps(self) -> int:
        return self.degree

    def successors(self, node: int, parent: int, steps: Steps) -> int:
        return _copy_row(self.outgoing, self.is_open, node, steps)

    def predecessors(self, node: int, steps: Steps) -> int:
        return _copy_row(self.incoming, self.is_open, node, steps)


@inline
def _copy_row(rows: Rows, is_open: np.ndarray, node: int, steps: Steps) -> int:
    edge, end, count = rows.firsts[at(node)], rows.firsts[at(node + 1)], 0
    while edge < end:  # rows are too short to repay a vectorised `for`
        steps.nodes[at(count)], steps.costs[at(count)] = rows.nodes[at(edge)], rows.costs[at(edge)]
        count += wide(is_open[at(rows.nodes[at(edge)])]) if len(is_open) else 1
        edge += 1
    return count
