"""The grid as kernels see it: one flat array with a border of walls, and the ways to step."""

import math
from typing import Any, NamedTuple

import numpy as np

from ..jit import at, inline, wide
from .problem import Steps

FRACTION_BITS = 28
STRAIGHT = 1 << FRACTION_BITS
DIAGONAL = math.ceil(math.sqrt(2) * STRAIGHT)
ROOT_TWO = math.sqrt(2)
NEVER = 2**63 - 1

# Directions in their default order: up, right, down, left, then the diagonals from up-right.
DX = np.array([0, 1, 0, -1, 1, 1, -1, -1])
DY = np.array([-1, 0, 1, 0, -1, 1, 1, -1])
UP, RIGHT, DOWN, LEFT = range(4)
CLOCKWISE = 0o76543210  # an order of directions: an octal digit each, from the right

RECIPROCAL_BITS = 42  # exact for every index and stride within the grid limits


class SquareGrid(NamedTuple):
    costs: np.ndarray  # uint8; a cell is an index into it
    stride: int
    reciprocal: int  # of the stride, to find a cell's row without dividing
    moves: int
    sides_needed: int  # open side cells that a diagonal step needs


@inline
def locate(grid: Any, cell: int) -> tuple[int, int]:
    """A cell's column and row, counting the border. Anything with a stride will do."""
    row = (cell * grid.reciprocal) >> RECIPROCAL_BITS
    return cell - row * grid.stride, row


@inline
def offset(grid: SquareGrid, direction: int) -> int:
    return wide(DY[at(direction)]) * grid.stride + wide(DX[at(direction)])


@inline
def opposite(direction: int) -> int:
    return direction ^ 2


@inline
def is_open(grid: SquareGrid, cell: int) -> int:
    return wide(grid.costs[at(cell)] != 0)


@inline
def step_cost(grid: SquareGrid, entered: int, direction: int) -> int:
    return wide(grid.costs[at(entered)]) * (STRAIGHT if direction < 4 else DIAGONAL)


@inline
def exits(grid: SquareGrid, cell: int) -> int:
    """One bit for each direction in which a step from the cell is legal."""
    above, below = cell - grid.stride, cell + grid.stride
    up, right = is_open(grid, above), is_open(grid, cell + 1)
    down, left = is_open(grid, below), is_open(grid, cell - 1)
    legal = up | right << 1 | down << 2 | left << 3
    if grid.moves == 8:
        needed = grid.sides_needed
        legal |= (is_open(grid, above + 1) & (up + right >= needed)) << 4
        legal |= (is_open(grid, below + 1) & (down + right >= needed)) << 5
        legal |= (is_open(grid, below - 1) & (down + left >= needed)) << 6
        legal |= (is_open(grid, above - 1) & (up + left >= needed)) << 7
    return legal


class GridMoves(NamedTuple):
    """The expander that takes single steps."""

    grid: SquareGrid
    directions: int  # their order

    def most_steps(self) -> int:
        return self.grid.moves

    def successors(self, cell: int, parent: int, steps: Steps) -> int:
        return _neighbours(self, cell, steps, False)

    def predecessors(self, cell: int, steps: Steps) -> int:
        return _neighbours(self, cell, steps, True)


@inline
def _neighbours(moves: GridMoves, cell: int, steps: Steps, backward: bool) -> int:
    grid, legal, count = moves.grid, exits(moves.grid, cell), 0
    for place in range(grid.moves):
        direction = moves.directions >> 3 * place & 7
        neighbour = cell + offset(grid, direction)
        steps.nodes[at(count)] = neighbour
        # A step costs what it enters, and walked the other way it enters this cell.
        steps.costs[at(count)] = step_cost(grid, cell if backward else neighbour, direction)
        count += legal >> direction & 1
    return count
