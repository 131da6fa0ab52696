"""Line of sight between cell centres, and the shortcuts that it allows."""

import numpy as np

from .board import Board, locate
from .jit import inline, kernel, wide


@inline
def _passable(board: Board, cell: int, dearest: int) -> int:
    return wide(0 < board.costs[cell] <= dearest)


@inline
def _in_sight(board: Board, cell: int, target: int, dearest: int) -> bool:
    """Whether every cell that the line enters is open and costs at most `dearest`."""
    x, y = locate(board, cell)
    to_x, to_y = locate(board, target)
    across, down = abs(to_x - x), abs(to_y - y)
    step_x, step_y = 1 if to_x > x else -1, board.stride if to_y > y else -board.stride
    lead = across - down  # positive while the line meets a vertical edge first
    while cell != target:
        if lead > 0:
            cell, lead = cell + step_x, lead - 2 * down
        elif lead < 0:
            cell, lead = cell + step_y, lead + 2 * across
        else:
            sides = _passable(board, cell + step_x, 255) + _passable(board, cell + step_y, 255)
            if sides < board.sides_needed:
                return False
            cell, lead = cell + step_x + step_y, lead + 2 * (across - down)
        if not _passable(board, cell, dearest):
            return False
    return True


@kernel
def pull_taut(board: Board, cells: np.ndarray, kept: np.ndarray) -> int:
    """Drop from `kept`, which indexes `cells`, the points that a line can skip. Returns the rest.

    A line may cross nothing dearer than the cheapest cell of the stretch that it replaces.
    """
    count, cheapest = 1, 255
    for point in range(1, len(kept)):
        leg = 255
        for index in range(kept[point - 1] + 1, kept[point] + 1):
            leg = min(leg, wide(board.costs[cells[index]]))
        cheapest = min(cheapest, leg)
        anchor, target = cells[kept[count - 1]], cells[kept[point]]
        if point > 1 and not _in_sight(board, anchor, target, cheapest):
            kept[count], cheapest = kept[point - 1], leg
            count += 1
    kept[count] = kept[len(kept) - 1]
    return count + 1
