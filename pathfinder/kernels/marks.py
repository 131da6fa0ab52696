"""Per-cell notes that expire by themselves: each carries the stamp of the search that wrote it."""

import numpy as np

from ..jit import at, inline, wide
from .board import Board, offset

# A uint16 mark is stamp | CLOSED | the direction in which the cell was entered.
DIRECTION = 7
CLOSED = 8
_STAMP_STEP = 16
_LAST_STAMP = 2**16 - _STAMP_STEP


@inline
def new_stamp(marks: np.ndarray) -> int:
    """A stamp above every mark. Index 0 is a border cell, so it can keep the count."""
    if marks[0] == _LAST_STAMP:
        for cell in range(len(marks)):
            marks[at(cell)] = 0
    marks[0] += _STAMP_STEP
    return wide(marks[0])


@inline
def marked_parent(marks: np.ndarray, board: Board, cell: int) -> int:
    return cell - offset(board, wide(marks[at(cell)]) & DIRECTION)
