"""The grid as kernels see it: one flat array with a border of walls, and the ways to step."""

import math
from typing import NamedTuple

import numpy as np

from ..jit import at, inline, wide

FRACTION_BITS = 28
STRAIGHT = 1 << FRACTION_BITS
DIAGONAL = math.ceil(math.sqrt(2) * STRAIGHT)
ROOT_TWO = math.sqrt(2)
NEVER = 2**63 - 1

# Directions in the contract's order: up, right, down, left, then the diagonals from up-right.
DX = np.array([0, 1, 0, -1, 1, 1, -1, -1])
DY = np.array([-1, 0, 1, 0, -1, 1, 1, -1])
UP, RIGHT, DOWN, LEFT = range(4)

RECIPROCAL_BITS = 42  # exact for every index and stride within the grid limits


class Board(NamedTuple):
    costs: np.ndarray  # uint8; a cell is an index into it
    stride: int
    reciprocal: int  # of the stride, to find a cell's row without dividing
    moves: int
    sides_needed: int  # open side cells that a diagonal step needs


@inline
def locate(board: Board, cell: int) -> tuple[int, int]:
    """A cell's column and row, counting the border."""
    row = (cell * board.reciprocal) >> RECIPROCAL_BITS
    return cell - row * board.stride, row


@inline
def offset(board: Board, direction: int) -> int:
    return wide(DY[at(direction)]) * board.stride + wide(DX[at(direction)])


@inline
def opposite(direction: int) -> int:
    return direction ^ 2


@inline
def is_open(board: Board, cell: int) -> int:
    return wide(board.costs[at(cell)] != 0)


@inline
def step_cost(board: Board, entered: int, direction: int) -> int:
    return wide(board.costs[at(entered)]) * (STRAIGHT if direction < 4 else DIAGONAL)


@inline
def exits(board: Board, cell: int) -> int:
    """One bit for each direction in which a step from the cell is legal."""
    above, below = cell - board.stride, cell + board.stride
    up, right = is_open(board, above), is_open(board, cell + 1)
    down, left = is_open(board, below), is_open(board, cell - 1)
    legal = up | right << 1 | down << 2 | left << 3
    if board.moves == 8:
        needed = board.sides_needed
        legal |= (is_open(board, above + 1) & (up + right >= needed)) << 4
        legal |= (is_open(board, below + 1) & (down + right >= needed)) << 5
        legal |= (is_open(board, below - 1) & (down + left >= needed)) << 6
        legal |= (is_open(board, above - 1) & (up + left >= needed)) << 7
    return legal
