"""What jump point search reads in place of the grid. An edit changes it only along a few lines.

`bits` has a plane for each straight direction, packed so that travel in that direction runs up
the bits. A bit is set at a wall, and at a jump point: a cell where a wall alongside has just ended.

`leads` has a byte for each cell. Bit d says that a jump in straight direction d lands on a jump
point and not a wall, so is worth making. Bits 4 to 7 say which diagonal steps are legal.
"""

from typing import NamedTuple

import numpy as np

from ..jit import at, checkpoint, inline, kernel, lowest_bit, wide
from .board import DOWN, DX, DY, LEFT, RIGHT, UP, Board, exits, is_open, locate, offset

_DIAGONALS = 0xF0


class Stops(NamedTuple):
    bits: np.ndarray
    leads: np.ndarray
    rows: int  # of the board

    @classmethod
    def blank(cls, board: Board) -> "Stops":
        cells = len(board.costs)
        words = 4 * cells // 64 + 3  # a read may run two words past the last bit
        return cls(np.zeros(words, np.uint64), np.zeros(cells, np.uint8), cells // board.stride)

    def copy(self) -> "Stops":
        return Stops(self.bits.copy(), self.leads.copy(), self.rows)


@inline
def position(board: Board, stops: Stops, direction: int, x: int, y: int) -> int:
    """The bit of a cell in one direction's plane."""
    cells = len(board.costs)
    along = y * board.stride + x if direction & 1 else x * stops.rows + y
    backwards = DX[at(direction)] + DY[at(direction)] < 0
    return direction * cells + (cells - 1 - along if backwards else along)


@inline
def run_length(stops: Stops, origin: int) -> int:
    """Steps from the bit at `origin` to the next stop, reading 64 cells at a time."""
    bits, word, shift, steps = stops.bits, (origin + 1) >> 6, at((origin + 1) & 63), 1
    while True:
        ahead = bits[at(word)] >> shift | bits[at(word + 1)] << at(1) << (at(63) - shift)
        if ahead:
            return steps + lowest_bit(ahead)
        word, steps = word + 1, steps + 64


@inline
def wall_ends(board: Board, cell: int, forward: int, sideways: int) -> int:
    """Whether, on arriving at an open cell, there is a new opening to this side."""
    return is_open(board, cell + sideways) & (1 - is_open(board, cell + sideways - forward))


@inline
def _is_jump_point(board: Board, cell: int, direction: int) -> int:
    forward, side = offset(board, direction), offset(board, (direction + 1) & 3)
    return wall_ends(board, cell, forward, side) | wall_ends(board, cell, forward, -side)


@inline
def _mark(board: Board, stops: Stops, cell: int) -> None:
    """Set a cell's stop bits and its legal diagonals."""
    x, y = locate(board, cell)
    for direction in range(4):
        stop = _is_jump_point(board, cell, direction) if is_open(board, cell) else 1
        bit = position(board, stops, direction, x, y)
        word, shift = at(bit >> 6), at(bit & 63)
        stops.bits[word] = stops.bits[word] & ~(at(1) << shift) | at(stop) << shift
    if is_open(board, cell):
        leads = wide(stops.leads[at(cell)])
        stops.leads[at(cell)] = leads & ~_DIAGONALS | exits(board, cell) & _DIAGONALS


@inline
def _set_lead(board: Board, stops: Stops, cell: int, direction: int) -> bool:
    """Work out one lead from the next cell's. Returns whether it changed."""
    if not is_open(board, cell):
        return False
    ahead, lead, before = cell + offset(board, direction), 0, wide(stops.leads[at(cell)])
    if is_open(board, ahead):
        onward = wide(stops.leads[at(ahead)]) >> direction & 1
        lead = _is_jump_point(board, ahead, direction) | onward
    stops.leads[at(cell)] = before & ~(1 << direction) | lead << direction
    return lead != before >> direction & 1


@kernel
def mark_all(board: Board, stops: Stops) -> None:
    last = len(board.costs) - 1
    for cell in range(last + 1):
        checkpoint(cell)
        _mark(board, stops, cell)
        _set_lead(board, stops, cell, UP)
        _set_lead(board, stops, cell, LEFT)
    for cell in range(last, -1, -1):
        checkpoint(cell)
        _set_lead(board, stops, cell, DOWN)
        _set_lead(board, stops, cell, RIGHT)


@kernel
def mark_around(board: Board, stops: Stops, edited: np.ndarray) -> None:
    for index in range(9 * len(edited)):
        checkpoint(index)
        near = edited[index // 9] + (index // 3 % 3 - 1) * board.stride + index % 3 - 1
        _mark(board, stops, near)
        for direction in range(4):
            _set_lead(board, stops, near, direction)
            behind = near - offset(board, direction)
            while 0 <= behind < len(board.costs) and _set_lead(board, stops, behind, direction):
                behind -= offset(board, direction)
