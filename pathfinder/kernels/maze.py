"""Carves a perfect maze by backtracking."""

import numpy as np

from ..jit import checkpoint, inline, kernel, wide
from .square_grid import DX, DY

_START = 5  # other carved rooms hold 1 + the direction in which they were entered


@inline
def _uncarved(cells: np.ndarray, x: int, y: int, direction: int) -> bool:
    x, y = x + 2 * DX[direction], y + 2 * DY[direction]
    return 0 < x < cells.shape[1] - 1 and 0 < y < cells.shape[0] - 1 and cells[y, x] == 0


@kernel
def carve(cells: np.ndarray, draws: np.ndarray) -> None:
    """Make the walls zero and the passages not, using one random draw for each room."""
    for y in range(cells.shape[0]):
        checkpoint(y * cells.shape[1], cells.shape[1])
        for x in range(cells.shape[1]):
            cells[y, x] = 0
    x, y, drawn = 1, 1, 0
    cells[y, x] = _START
    while True:
        choices = 0
        for direction in range(4):
            choices += _uncarved(cells, x, y, direction)
        if choices:
            skip, direction = wide(draws[drawn]) % choices, -1
            while skip >= 0:
                direction += 1
                skip -= _uncarved(cells, x, y, direction)
            cells[y + DY[direction], x + DX[direction]] = 1
            x, y, drawn = x + 2 * DX[direction], y + 2 * DY[direction], drawn + 1
            cells[y, x] = 1 + direction
            checkpoint(drawn)
        elif cells[y, x] == _START:
            return
        else:
            direction = wide(cells[y, x]) - 1
            x, y = x - 2 * DX[direction], y - 2 * DY[direction]
