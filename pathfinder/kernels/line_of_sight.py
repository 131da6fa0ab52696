"""Line of sight between cell centres, and the shortcuts that it allows."""

import numpy as np

from ..jit import checkpoint, inline, kernel, wide
from .square_grid import SquareGrid, locate


@inline
def _passable(grid: SquareGrid, cell: int, highest: int) -> int:
    return wide(0 < grid.costs[cell] <= highest)


@inline
def _in_sight(grid: SquareGrid, cell: int, target: int, highest: int) -> bool:
    """Whether every cell that the line enters is open and costs at most `highest`."""
    x, y = locate(grid, cell)
    to_x, to_y = locate(grid, target)
    across, down = abs(to_x - x), abs(to_y - y)
    step_x, step_y = 1 if to_x > x else -1, grid.stride if to_y > y else -grid.stride
    lead = across - down  # positive while the line meets a vertical edge first
    while cell != target:
        if lead > 0:
            cell, lead = cell + step_x, lead - 2 * down
        elif lead < 0:
            cell, lead = cell + step_y, lead + 2 * across
        else:
            sides = _passable(grid, cell + step_x, 255) + _passable(grid, cell + step_y, 255)
            if sides < grid.sides_needed:
                return False
            cell, lead = cell + step_x + step_y, lead + 2 * (across - down)
        if not _passable(grid, cell, highest):
            return False
    return True


@inline
def _sweeps_clear(grid: SquareGrid, cell: int, target: int) -> bool:
    """Whether a square as large as a cell can slide along the line without overlapping a wall."""
    x, y = locate(grid, cell)
    to_x, to_y = locate(grid, target)
    length, drift = abs(to_x - x), abs(to_y - y)
    ahead, aside = 1 if to_x > x else -1, grid.stride if to_y > y else -grid.stride
    if drift > length:
        length, drift, ahead, aside = drift, length, aside, ahead
    for step in range(length + 1):
        # The square is over this rank of cells from the step before until the step after.
        nearest = max(step - 1, 0) * drift // length
        farthest = (min(step + 1, length) * drift + length - 1) // length
        for side in range(nearest, farthest + 1):
            if not grid.costs[cell + step * ahead + side * aside]:
                return False
    return True


@kernel
def pull_taut(
    grid: SquareGrid, cells: np.ndarray, points: np.ndarray, kept: np.ndarray, solid: bool
) -> int:
    """Copy to `kept` those `points`, which index `cells`, that no line can skip. Returns how many.

    A line may cross nothing more expensive than the cheapest cell of the stretch that it replaces.
    A `solid` unit fills its cells, where any other is a point at their centres.
    """
    kept[0], count, cheapest, done = points[0], 1, 255, 0
    for point in range(1, len(points)):
        leg = 255
        for index in range(points[point - 1] + 1, points[point] + 1):
            leg = min(leg, wide(grid.costs[cells[index]]))
        cheapest, stretch = min(cheapest, leg), points[point] - kept[count - 1]
        done += stretch
        checkpoint(done, stretch)
        anchor, target = cells[kept[count - 1]], cells[points[point]]
        clear = _in_sight(grid, anchor, target, cheapest)
        if clear and solid and anchor != target:
            clear = _sweeps_clear(grid, anchor, target)
        if point > 1 and not clear:
            kept[count], cheapest = points[point - 1], leg
            count += 1
    kept[count] = points[len(points) - 1]
    return count + 1
