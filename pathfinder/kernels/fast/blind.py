"""Breadth-first and depth-first search, which never look at a cost."""

from typing import NamedTuple

import numpy as np

from ...jit import at, checkpoint, inline, lowest_bit, wide
from ..problem import FOUND, LIMIT, UNREACHABLE, Problem, is_goal
from ..square_grid import SquareGrid, exits, offset
from .record import Memory, Outcome, Record
from .stamps import new_stamp, stamped_parent


class _Blind(NamedTuple):
    states: np.ndarray

    @classmethod
    def borrow(cls, memory: Memory, problem: Problem) -> "_Blind":
        return cls(memory.array("states", np.uint16, memory.cells))

    def parent_of(self, grid: SquareGrid, cell: int) -> int:
        return stamped_parent(self.states, grid, cell)


@inline
def _unseen_exits(grid: SquareGrid, states: np.ndarray, stamp: int, cell: int) -> int:
    ways = exits(grid, cell)
    for direction in range(grid.moves):
        ways &= ~(wide(states[at(cell + offset(grid, direction))] >= stamp) << direction)
    return ways


class BreadthFirst(_Blind):
    def explore(self, problem: Problem, record: Record, start: int) -> Outcome:
        grid, states = problem.world.grid, self.states
        queue = record.order  # cells leave in the order that they join
        stamp = new_stamp(states)
        states[at(start)], queue[0] = stamp, start
        expanded, queued = 0, 1
        while expanded < queued:
            if expanded == record.limit:
                return LIMIT, 0, expanded
            cell = wide(queue[at(expanded)])
            expanded += 1
            checkpoint(expanded)
            if is_goal(problem.goals, cell):
                return FOUND, cell, expanded
            ways = _unseen_exits(grid, states, stamp, cell)
            while ways:
                direction = lowest_bit(ways)
                ways &= ways - 1
                neighbour = cell + offset(grid, direction)
                states[at(neighbour)], queue[at(queued)] = stamp | direction, neighbour
                queued += 1
        return UNREACHABLE, 0, expanded


class DepthFirst(_Blind):
    """Needs no stack: its top is always the first fresh neighbour of the deepest cell with one."""

    def explore(self, problem: Problem, record: Record, start: int) -> Outcome:
        grid, states = problem.world.grid, self.states
        stamp = new_stamp(states)
        states[at(start)], expanded, cell = stamp, 0, start
        while True:
            if expanded == record.limit:
                return LIMIT, 0, expanded
            record.order[at(expanded)] = cell
            expanded += 1
            checkpoint(expanded)
            if is_goal(problem.goals, cell):
                return FOUND, cell, expanded
            ways = _unseen_exits(grid, states, stamp, cell)
            while not ways:
                if cell == start:
                    return UNREACHABLE, 0, expanded
                cell = stamped_parent(states, grid, cell)
                ways = _unseen_exits(grid, states, stamp, cell)
            direction = lowest_bit(ways)
            cell += offset(grid, direction)
            states[at(cell)] = stamp | direction
