"""The expander of Theta* (Nash, Daniel, Koenig and Felner).

A successor takes the parent of the expanded cell as its own, if a straight line joins them.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from ...jit import at, wide
from ..parts import Labels, Listing, offer, successors
from ..queues.best_first import is_better
from ..square_grid import locate
from .grid import Moves, cost_of, write_parents
from .line_of_sight import in_sight

_ROUNDING = 1 + 1e-12  # so that cells in one line do not become corners


class AnyAngle(NamedTuple):
    moves: Moves
    near: Listing
    is_solid: bool  # the unit has a body, and is not a point

    def most_offers(self) -> int:
        return self.moves.most_offers()

    def successors(self, cell: int, g: float, queue: Any, offered: int) -> int:
        moves, labels = self.moves, queue.labels
        earlier = wide(labels.parent[at(cell)])
        (x, y), earlier_g = locate(moves.shape, earlier), abs(labels.g[at(earlier)])
        for index in range(successors(moves, cell, g, self.near, 0)):
            other, parent, total = wide(self.near.nodes[index]), cell, self.near.costs[index]
            to_x, to_y = locate(moves.shape, other)
            length = math.sqrt((to_x - x) ** 2 + (to_y - y) ** 2)
            direct = earlier_g + length * cost_of(moves, other)  # infinite at the start
            if (
                direct <= total * _ROUNDING
                and is_better(queue.policy, direct, labels.g[at(other)])
                and in_sight(moves, earlier, other, math.inf, self.is_solid)
            ):
                parent, total = earlier, direct
            offered = offer(queue, parent, other, total, 0.0, True, offered)
        return offered

    def retrace(self, labels: Labels, cell: int, path: np.ndarray, end: int) -> tuple[int, float]:
        return write_parents(self.moves.shape, labels, cell, path, end), abs(labels.g[at(cell)])
