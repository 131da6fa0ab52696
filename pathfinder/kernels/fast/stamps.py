"""Per-cell states that expire by themselves: each carries the stamp of the search that wrote it."""

import numpy as np

from ...jit import at, inline, wide
from ..square_grid import SquareGrid, offset

# A uint16 state is stamp | CLOSED | the direction in which the cell was entered.
DIRECTION = 7
CLOSED = 8
_STAMP_STEP = 16
_LAST_STAMP = 2**16 - _STAMP_STEP


@inline
def new_stamp(states: np.ndarray) -> int:
    """A stamp above every state. Index 0 is a border cell, so it can keep the count."""
    if states[0] == _LAST_STAMP:
        for cell in range(len(states)):
            states[at(cell)] = 0
    states[0] += _STAMP_STEP
    return wide(states[0])


@inline
def stamped_parent(states: np.ndarray, grid: SquareGrid, cell: int) -> int:
    return cell - offset(grid, wide(states[at(cell)]) & DIRECTION)
