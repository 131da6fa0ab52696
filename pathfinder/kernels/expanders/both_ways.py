"""The expander of a two-way search, on any world.

Each node has two labels: 2 × node for the way from the start, and 2 × node + 1 for the way to a
goal. The engine takes those labels for its nodes.
"""

from typing import Any, NamedTuple

import numpy as np

from ..parts import Labels, offer, predecessors, successors


class BothWays(NamedTuple):
    world: Any  # an expander

    def most_offers(self) -> int:
        return self.world.most_offers()

    def successors(self, label: int, g: float, queue: Any, offered: int) -> int:
        if label & 1:
            return predecessors(self.world, label >> 1, g, _Half(queue, 1), offered)
        return successors(self.world, label >> 1, g, _Half(queue, 0), offered)

    def retrace(self, labels: Labels, label: int, path: np.ndarray, end: int) -> tuple[int, float]:
        return end, 0.0  # it is given no path to write, since Python joins the two halves


class _Half(NamedTuple):
    """Stands in for the queue, and turns nodes into the labels of one side."""

    queue: Any
    side: int

    def offer(
        self, parent: int, node: int, g: float, cost: float, is_legal: bool, offered: int
    ) -> int:
        side = self.side
        return offer(self.queue, 2 * parent + side, 2 * node + side, g, cost, is_legal, offered)
