"""The successors of jump point search, for 8 moves with corners avoided.

A diagonal run puts nothing of its own in the frontier: the straight jumps that branch from it
are credited to the cell being expanded. A parent is thus reached diagonally, then straight.

Where costs differ, every jump stops on the rim of a patch, and `rims.py` says how to go on from
there. All the cells that one jump enters therefore cost the same.
"""

from typing import Any, NamedTuple

import numpy as np

from ..jit import at, inline, wide
from .jump_table import JumpTable, is_on_rim, leads_at, position, run_length, wall_ends
from .problem import Steps
from .rims import ways_on
from .square_grid import (
    DIAGONAL,
    DOWN,
    DX,
    DY,
    LEFT,
    RIGHT,
    STRAIGHT,
    UP,
    SquareGrid,
    is_open,
    locate,
    offset,
)


class _Spot(NamedTuple):
    """Where a jump sets out, what it has cost to get there, and the way to the goal."""

    cell: int
    x: int
    y: int
    g: int
    to_goal_x: int
    to_goal_y: int


class Jumps(NamedTuple):
    """The expander whose successors are jump points."""

    grid: SquareGrid
    table: JumpTable
    landings: np.ndarray  # int64 pairs: a jump's length, then its end << 3 | its last direction
    goals: np.ndarray  # of which there is one
    costs: np.ndarray  # by cell: the grid's own, or floats
    scale: Any  # from the unit of lengths to that of g

    def most_steps(self) -> int:
        return len(self.landings) // 2

    def successors(self, cell: int, parent: int, steps: Steps) -> int:
        heading = _heading(self.grid, parent, cell) if parent else -1
        count = jump_from(self, cell, heading)
        for index in range(count):
            end = self.landings[at(2 * index + 1)] >> 3
            steps.costs[at(index)] = jump_cost(self, self.landings[at(2 * index)], end)
            steps.nodes[at(index)] = end
        return count


class RealJumps(Jumps):
    """The same, compiled for float costs."""


@inline
def jump_cost(jumps: Jumps, length: int, end: int) -> Any:
    return length * jumps.scale * jumps.costs[at(end)]


@inline
def _heading(grid: SquareGrid, parent: int, cell: int) -> int:
    """The direction in which a jump ended."""
    from_x, from_y = locate(grid, parent)
    x, y = locate(grid, cell)
    if abs(x - from_x) == abs(y - from_y):
        return 4 + ((UP if y < from_y else RIGHT) if x > from_x else DOWN if y > from_y else LEFT)
    if abs(x - from_x) > abs(y - from_y):
        return RIGHT if x > from_x else LEFT
    return DOWN if y > from_y else UP


@inline
def _straight(jumps: Jumps, grid: SquareGrid, spot: _Spot, direction: int, count: int) -> int:
    """Jump, and add the landing unless it is a wall. Returns the count of landings."""
    dx, dy = DX[at(direction)], DY[at(direction)]
    steps = run_length(jumps.table, position(grid, jumps.table, direction, spot.x, spot.y))
    to_goal = dx * spot.to_goal_x + dy * spot.to_goal_y
    if dx * spot.to_goal_y == dy * spot.to_goal_x and 0 < to_goal < steps:
        steps = to_goal
    landing = spot.cell + steps * offset(grid, direction)
    jumps.landings[at(2 * count)] = spot.g + steps * STRAIGHT
    jumps.landings[at(2 * count + 1)] = landing << 3 | direction
    return count + is_open(grid, landing)


@inline
def _diagonal(jumps: Jumps, grid: SquareGrid, origin: _Spot, first: int, count: int) -> int:
    """Run between a straight direction and the next clockwise, jumping along both on the way."""
    second, diagonal = (first + 1) & 3, first + 4
    dx, dy, step = DX[at(diagonal)], DY[at(diagonal)], offset(grid, diagonal)
    level_with_goal = min(dx * origin.to_goal_x, dy * origin.to_goal_y)
    cell, steps, both = origin.cell, 0, 1 << first | 1 << second
    leads = leads_at(grid, jumps.table, cell, origin.x, origin.y)
    while leads >> diagonal & 1:
        cell, steps = cell + step, steps + 1
        leads = leads_at(grid, jumps.table, cell, origin.x + dx * steps, origin.y + dy * steps)
        if not leads & both and steps != level_with_goal:
            continue
        across, down, g = dx * steps, dy * steps, steps * DIAGONAL
        to_x, to_y = origin.to_goal_x - across, origin.to_goal_y - down
        if to_x == to_y == 0 or (leads & 15 == 15 and is_on_rim(grid, jumps.table, cell)):
            jumps.landings[at(2 * count)] = g
            jumps.landings[at(2 * count + 1)] = cell << 3 | diagonal
            return count + 1
        if steps == level_with_goal:
            leads |= both
        spot = _Spot(cell, origin.x + across, origin.y + down, g, to_x, to_y)
        if leads >> first & 1:
            count = _straight(jumps, grid, spot, first, count)
        if leads >> second & 1:
            count = _straight(jumps, grid, spot, second, count)
    return count


@inline
def _turn(jumps: Jumps, grid: SquareGrid, spot: _Spot, heading: int) -> int:
    """Carry straight on, and fan out round the end of a wall on either side."""
    count, forward = _straight(jumps, grid, spot, heading, 0), offset(grid, heading)
    right, left = (heading + 1) & 3, (heading + 3) & 3
    if wall_ends(grid, spot.cell, forward, offset(grid, right)):
        count = _diagonal(jumps, grid, spot, heading, _straight(jumps, grid, spot, right, count))
    if wall_ends(grid, spot.cell, forward, offset(grid, left)):
        count = _diagonal(jumps, grid, spot, left, _straight(jumps, grid, spot, left, count))
    return count


@inline
def jump_from(jumps: Jumps, cell: int, heading: int) -> int:
    """Collect the jump points that follow a cell entered on `heading`, which is -1 at the start."""
    grid = jumps.grid
    x, y = locate(grid, cell)
    goal_x, goal_y = locate(grid, wide(jumps.goals[0]))
    spot = _Spot(cell, x, y, 0, goal_x - x, goal_y - y)
    if heading < 0 or is_on_rim(grid, jumps.table, cell):
        ways, count = 0xFF if heading < 0 else ways_on(grid, jumps.table, cell, heading), 0
        for direction in range(4):
            if ways >> direction & 1:
                count = _straight(jumps, grid, spot, direction, count)
            if ways >> direction + 4 & 1:
                count = _diagonal(jumps, grid, spot, direction, count)
        return count
    # A constant heading lets each copy of the inlined code fold its directions away.
    if heading == UP:
        return _turn(jumps, grid, spot, wide(UP))
    if heading == RIGHT:
        return _turn(jumps, grid, spot, wide(RIGHT))
    if heading == DOWN:
        return _turn(jumps, grid, spot, wide(DOWN))
    return _turn(jumps, grid, spot, wide(LEFT))
