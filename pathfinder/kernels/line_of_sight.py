"""Line of sight between the centres of square cells, and the shortcuts that it allows."""

import math

import numpy as np

from ..jit import checkpoint, inline, kernel
from .lattice import Lattice, can_leave, cost_of
from .square_grid import DOWN, LEFT, RIGHT, UP, SquareGrid, is_open, locate


@inline
def in_sight(lattice: Lattice, cell: int, target: int, highest: float, solid: bool) -> bool:
    """Whether a line takes only legal steps, into cells that cost at most `highest`.

    A `solid` unit fills its cells, where any other is a point at their centres.
    """
    grid, origin = lattice.grid, cell
    (x, y), (to_x, to_y) = locate(grid, cell), locate(grid, target)
    across, down = abs(to_x - x), abs(to_y - y)
    sideways, upright = RIGHT if to_x > x else LEFT, DOWN if to_y > y else UP
    diagonal = 4 + (upright if (upright + 1) & 3 == sideways else sideways)
    lead = across - down  # positive while the line meets a vertical edge first
    while cell != target:
        direction = sideways if lead > 0 else upright if lead < 0 else diagonal
        if not can_leave(lattice, cell, direction):
            return False
        cell += lattice.offsets[0, direction]
        lead += 2 * across * (direction != sideways) - 2 * down * (direction != upright)
        if not is_open(grid, cell) or cost_of(lattice, cell) > highest:
            return False
    return not solid or origin == target or _sweeps_clear(grid, origin, target)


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


@inline
def _can_replace(lattice: Lattice, cells: np.ndarray, first: int, last: int, solid: bool) -> bool:
    cheapest = math.inf
    for index in range(first + 1, last + 1):
        cheapest = min(cheapest, cost_of(lattice, cells[index]))
    return in_sight(lattice, cells[first], cells[last], cheapest, solid)


@kernel
def pull_taut(
    lattice: Lattice, cells: np.ndarray, points: np.ndarray, kept: np.ndarray, solid: bool
) -> int:
    """Copy to `kept` those `points`, which index `cells`, that no line skips. Returns how many.

    A line may cross nothing more expensive than the cheapest cell of the stretch that it replaces.
    Each line's end is found by galloping: its reach doubles until it fails, and then halves.
    """
    kept[0], count, anchor, done = points[0], 1, 0, 0
    while anchor < len(points) - 1:
        clear, failed = anchor + 1, len(points)
        while clear + 1 < failed:
            tried = min(2 * clear - anchor, failed - 1)
            tried = tried if failed == len(points) else (clear + failed) >> 1
            stretch = points[tried] - points[anchor]
            done += stretch
            checkpoint(done, stretch)
            if _can_replace(lattice, cells, points[anchor], points[tried], solid):
                clear = tried
            else:
                failed = tried
        kept[count], anchor = points[clear], clear
        count += 1
    return count
