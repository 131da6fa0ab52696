"""What jump point search reads in place of the grid. An edit changes it only along a few lines.

`bits` has a plane for each straight direction, packed so that travel in that direction runs up
the bits. A bit is set at a wall, and at a jump point: a cell where a wall alongside has just ended,
or one on a *rim*, which has a neighbour of another cost.

`leads` has a byte for each cell. Bit d says that a jump in straight direction d lands on a jump
point and not a wall, so is worth making; on a rim all four are set. Bits 4 to 7 say which diagonal
steps are legal.

Keeping `leads` exact can take a walk along a whole line, which is too much for one query's
blocked cells. So those change only `bits`, and flag the lines on which `leads` may be wrong.
"""

from typing import NamedTuple

import numpy as np

from ..jit import at, checkpoint, inline, kernel, lowest_bit, wide
from .square_grid import DOWN, DX, DY, LEFT, RIGHT, UP, SquareGrid, exits, is_open, locate, offset

_DIAGONALS = 0xF0


class JumpTable(NamedTuple):
    bits: np.ndarray
    leads: np.ndarray
    rows: int  # of the grid
    has_rims: bool  # False saves looking for them
    real_costs: np.ndarray  # float64 by cell; empty while the grid can hold them
    doubts: np.ndarray = np.empty(0, np.uint8)  # flags for each row and then each column; or empty

    @classmethod
    def blank(cls, grid: SquareGrid, has_rims: bool, real_costs: np.ndarray) -> "JumpTable":
        cells = len(grid.costs)
        words = 4 * cells // 64 + 3  # a read may run two words past the last bit
        bits, leads = np.zeros(words, np.uint64), np.zeros(cells, np.uint8)
        return cls(bits, leads, cells // grid.stride, has_rims, real_costs)

    def copy(self) -> "JumpTable":
        return self._replace(bits=self.bits.copy(), leads=self.leads.copy())


@inline
def position(grid: SquareGrid, table: JumpTable, direction: int, x: int, y: int) -> int:
    """The bit of a cell in one direction's plane."""
    cells = len(grid.costs)
    along = y * grid.stride + x if direction & 1 else x * table.rows + y
    backwards = DX[at(direction)] + DY[at(direction)] < 0
    return direction * cells + (cells - 1 - along if backwards else along)


@inline
def run_length(table: JumpTable, origin: int) -> int:
    """Steps from the bit at `origin` to the next stop, reading 64 cells at a time."""
    bits, word, shift, steps = table.bits, (origin + 1) >> 6, at((origin + 1) & 63), 1
    while True:
        ahead = bits[at(word)] >> shift | bits[at(word + 1)] << at(1) << (at(63) - shift)
        if ahead:
            return steps + lowest_bit(ahead)
        word, steps = word + 1, steps + 64


@inline
def leads_at(grid: SquareGrid, table: JumpTable, cell: int, x: int, y: int) -> int:
    """A jump that is not worth making does no harm, so where there is doubt, every one is made."""
    leads = wide(table.leads[at(cell)])
    if len(table.doubts):
        row, column = wide(table.doubts[at(y)]), wide(table.doubts[at(table.rows + x)])
        leads |= row * (1 << LEFT | 1 << RIGHT) | column * (1 << UP | 1 << DOWN)
        if row & column:
            leads = leads & ~_DIAGONALS | exits(grid, cell) & _DIAGONALS
    return leads


@inline
def wall_ends(grid: SquareGrid, cell: int, forward: int, sideways: int) -> int:
    """Whether, on arriving at an open cell, there is a new opening to this side."""
    return is_open(grid, cell + sideways) & (1 - is_open(grid, cell + sideways - forward))


@inline
def cost_at(grid: SquareGrid, table: JumpTable, cell: int) -> float:
    """0 for a wall."""
    whole = float(grid.costs[at(cell)])
    return whole * table.real_costs[at(cell)] if len(table.real_costs) else whole


@inline
def is_on_rim(grid: SquareGrid, table: JumpTable, cell: int) -> int:
    """Whether an open cell has an open neighbour of another cost."""
    if not (table.has_rims and is_open(grid, cell)):
        return 0
    own, differs = cost_at(grid, table, cell), 0
    for row in range(-1, 2):
        for column in range(-1, 2):
            cost = cost_at(grid, table, cell + row * grid.stride + column)
            differs |= wide(cost != 0) & wide(cost != own)
    return differs


@inline
def _is_jump_point(grid: SquareGrid, cell: int, direction: int) -> int:
    forward, side = offset(grid, direction), offset(grid, (direction + 1) & 3)
    return wall_ends(grid, cell, forward, side) | wall_ends(grid, cell, forward, -side)


@inline
def _set_stop(grid: SquareGrid, table: JumpTable, cell: int, direction: int, rim: int) -> None:
    x, y = locate(grid, cell)
    stop = rim | _is_jump_point(grid, cell, direction) if is_open(grid, cell) else 1
    bit = position(grid, table, direction, x, y)
    word, shift = at(bit >> 6), at(bit & 63)
    table.bits[word] = table.bits[word] & ~(at(1) << shift) | at(stop) << shift


@inline
def _set_stops(grid: SquareGrid, table: JumpTable, cell: int) -> None:
    rim = is_on_rim(grid, table, cell)
    for direction in range(4):
        _set_stop(grid, table, cell, direction, rim)


@inline
def _mark(grid: SquareGrid, table: JumpTable, cell: int) -> None:
    """Set a cell's stop bits and its legal diagonals."""
    _set_stops(grid, table, cell)
    if is_open(grid, cell):
        leads = wide(table.leads[at(cell)])
        table.leads[at(cell)] = leads & ~_DIAGONALS | exits(grid, cell) & _DIAGONALS


@inline
def _set_lead(grid: SquareGrid, table: JumpTable, cell: int, direction: int) -> bool:
    """Work out one lead from the next cell's. Returns whether it changed."""
    if not is_open(grid, cell):
        return False
    ahead, lead, before = cell + offset(grid, direction), 0, wide(table.leads[at(cell)])
    if is_open(grid, ahead):
        onward = wide(table.leads[at(ahead)]) >> direction & 1
        lead = _is_jump_point(grid, ahead, direction) | onward
    lead = lead or is_on_rim(grid, table, cell)
    table.leads[at(cell)] = before & ~(1 << direction) | lead << direction
    return lead != before >> direction & 1


@kernel
def mark_all(grid: SquareGrid, table: JumpTable) -> None:
    last = len(grid.costs) - 1
    for cell in range(last + 1):
        checkpoint(cell)
        _mark(grid, table, cell)
        _set_lead(grid, table, cell, UP)
        _set_lead(grid, table, cell, LEFT)
    for cell in range(last, -1, -1):
        checkpoint(cell)
        _set_lead(grid, table, cell, DOWN)
        _set_lead(grid, table, cell, RIGHT)


@kernel
def mark_around(grid: SquareGrid, table: JumpTable, edited: np.ndarray) -> None:
    for index in range(9 * len(edited)):
        checkpoint(index)
        near = edited[index // 9] + (index // 3 % 3 - 1) * grid.stride + index % 3 - 1
        _mark(grid, table, near)
        for direction in range(4):
            _set_lead(grid, table, near, direction)
            behind = near - offset(grid, direction)
            while 0 <= behind < len(grid.costs) and _set_lead(grid, table, behind, direction):
                behind -= offset(grid, direction)


@inline
def _set_stops_near(grid: SquareGrid, table: JumpTable, cell: int, direction: int) -> None:
    """The five that depend on whether a cell is open."""
    forward, side = offset(grid, direction), offset(grid, (direction + 1) & 3)
    for near in (cell, cell + side, cell - side, cell + forward + side, cell + forward - side):
        _set_stop(grid, table, near, direction, 0)


@inline
def _doubt(grid: SquareGrid, table: JumpTable, cell: int, flag: int) -> None:
    x, y = locate(grid, cell)
    for shift in range(-1, 2):
        table.doubts[at(y + shift)], table.doubts[at(table.rows + x + shift)] = flag, flag


@kernel
def mark_blocked(
    grid: SquareGrid, table: JumpTable, edited: np.ndarray, before: np.ndarray, blocked: np.ndarray
) -> None:
    """`edited` has every cell that is blocked now or was the last time. `leads` is left alone."""
    for index in range(len(edited)):
        checkpoint(index)
        cell = edited[index]
        _doubt(grid, table, cell, 0)
        if table.has_rims:
            for near in range(9):
                _set_stops(grid, table, cell + (near // 3 - 1) * grid.stride + near % 3 - 1)
        elif is_open(grid, cell) != (before[index] != 0):
            # Constant directions let the compiler fold each copy.
            _set_stops_near(grid, table, cell, wide(UP))
            _set_stops_near(grid, table, cell, wide(RIGHT))
            _set_stops_near(grid, table, cell, wide(DOWN))
            _set_stops_near(grid, table, cell, wide(LEFT))
    for index in range(len(blocked)):
        _doubt(grid, table, blocked[index], 1)
