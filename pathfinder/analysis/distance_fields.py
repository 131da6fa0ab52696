"""Distance fields: one search that answers for every start."""

from typing import Any

import numpy as np

from ..grid import Grid, placements
from ..indexes.flooding import flood, true_distances
from ..kernels.board import DX, DY
from ..query import check_rule
from ..worlds.cells import Cell, Shape

_STEPS = np.array([*zip(DX, DY, strict=True), (0, 0)], np.int8)


class DistanceField:
    """The way from every cell to the nearest goal, for the grid as it was when this was made.

    distance   float64 [y, x]; math.inf at walls and where no goal can be reached
    direction  int8 [y, x, 2], the step (dx, dy) to take; (0, 0) at a goal or without a path
    """

    def __init__(self, shape: Shape, distance: np.ndarray, direction: np.ndarray) -> None:
        self._shape = shape
        self.distance = distance
        self.direction = direction

    def next_step(self, cell: Any) -> Cell | None:
        """The neighbour to step to, or None at a goal or without a path."""
        x, y = self._shape.cell(self._shape.index(cell, "cell"))
        dx, dy = self.direction[y, x].tolist()
        return (x + dx, y + dy) if dx or dy else None

    def path(self, start: Any) -> np.ndarray:
        """A cheapest path to a goal, in the form of `Result.path`."""
        x, y = self._shape.cell(self._shape.index(start, "start"))
        cells = [(x, y)] if np.isfinite(self.distance[y, x]) else []
        while cells and (following := self.next_step(cells[-1])):
            cells.append(following)
        return np.array(cells, np.int32).reshape(-1, 2)


def distance_field(
    grid: Grid, goals: Any, *, moves: int = 4, corners: str = "avoid", unit_size: int = 1
) -> DistanceField:
    """The cost from every cell to the nearest of `goals`, which is one cell or several.

    >>> field = distance_field(Grid([[1, 5, 2]]), (2, 0))
    >>> field.distance.tolist(), field.next_step((0, 0))
    ([[7.0, 2.0, 0.0]], (1, 0))
    """
    grid, rule = placements(grid, unit_size), check_rule(moves, corners)
    shape = grid._shape
    sources = np.atleast_1d(shape.goals(goals))
    with grid._borrow() as workspace:
        board = workspace.layout.board(rule)
        filled = flood(board, sources)
        distance = shape.inside(true_distances(board, filled)).copy()
    return DistanceField(shape, distance, _STEPS.take(shape.inside(filled.towards), axis=0))
