"""Where weighted jump point search may go on to, from a cell that has neighbours of other costs.

The idea is from Carlson, Moghadam, Harabor, Stuckey and Ebrahimi (2023). A neighbour is pruned if
the cell before can reach it more cheaply without passing through this one. On a tie, the route
that ends in a straight step is kept, so that one cheapest route to each cell always survives.
"""

from ..jit import inline, wide
from .jump_table import JumpTable, cost_at
from .square_grid import DIAGONAL, STRAIGHT, SquareGrid, offset

_SURELY = 1 + 1e-7  # or rounding could let two routes prune each other


@inline
def _beside_straight(
    grid: SquareGrid, table: JumpTable, cell: int, forward: int, side: int
) -> tuple[int, int]:
    """After a straight step: whether to turn to this side, and whether to go half-way to it."""
    here, beside = cost_at(grid, table, cell), cost_at(grid, table, cell + side)
    ahead = cost_at(grid, table, cell + forward + side)
    if not cost_at(grid, table, cell + side - forward):  # there is no other way round
        return 1, 1
    direct = beside * DIAGONAL
    turns = (here + beside) * STRAIGHT < direct * _SURELY
    veers = here * STRAIGHT + ahead * DIAGONAL < direct + ahead * STRAIGHT
    return wide(turns), wide(veers)


@inline
def _beside_diagonal(
    grid: SquareGrid, table: JumpTable, cell: int, along: int, other: int
) -> tuple[int, int]:
    """After a step of along + other: whether to go on by along, and by along - other."""
    here = cost_at(grid, table, cell) * DIAGONAL
    passed = cost_at(grid, table, cell - other) * STRAIGHT
    ahead, behind = cost_at(grid, table, cell + along), cost_at(grid, table, cell + along - other)
    goes_on = not behind or here + ahead * STRAIGHT < (passed + ahead * DIAGONAL) * _SURELY
    turns = here + behind * DIAGONAL < (passed + behind * STRAIGHT) * _SURELY
    return wide(goes_on), wide(turns)


@inline
def ways_on(grid: SquareGrid, table: JumpTable, cell: int, heading: int) -> int:
    """A bit for each direction that is not pruned. Some may lead into walls."""
    first = heading & 3  # a diagonal lies between this and the next direction clockwise
    second, before = (first + 1) & 3, (first + 3) & 3
    one, other = offset(grid, first), offset(grid, second)
    if heading < 4:
        right, half_right = _beside_straight(grid, table, cell, one, other)
        left, half_left = _beside_straight(grid, table, cell, one, -other)
        straights = 1 << first | right << second | left << before
        return straights | half_right << first + 4 | half_left << before + 4
    by_first, left = _beside_diagonal(grid, table, cell, one, other)
    by_second, right = _beside_diagonal(grid, table, cell, other, one)
    straights = by_first << first | by_second << second
    return straights | 1 << heading | left << before + 4 | right << second + 4
