"""Dial's algorithm: Dijkstra with a bucket for each distance, for 4 moves.

Every step into a cell costs the same, so the first route to reach it is the cheapest. There is
no g to store or compare, only whether the cell has been seen.
"""

from typing import NamedTuple

import numpy as np

from ...jit import at, checkpoint, inline, wide
from ..problem import FOUND, LIMIT, NEEDS_ROOM, UNREACHABLE, Problem, is_goal
from ..square_grid import DOWN, LEFT, RIGHT, UP, SquareGrid, is_open, offset
from .bucket_queue import CELL, CELL_BITS, RING, clear, file_under, next_bucket
from .record import Memory, Outcome, Record
from .sorting import sort_distinct
from .stamps import new_stamp


class _Dial(NamedTuple):
    states: np.ndarray
    entered: np.ndarray  # directions, apart from the states so that those can be stored blindly
    heads: np.ndarray
    queue: np.ndarray

    @classmethod
    def borrow(cls, memory: Memory, problem: Problem) -> "_Dial":
        return cls(
            memory.array("states", np.uint16, memory.cells),
            memory.array("entered", np.uint8, memory.cells),
            memory.array("heads", np.int32, RING),
            memory.queue("links", memory.cells + 64),
        )

    def parent_of(self, grid: SquareGrid, cell: int) -> int:
        return cell - offset(grid, wide(self.entered[at(cell)]))


@inline
def _reach(search: _Dial, grid: SquareGrid, cell: int, direction: int, stamp: int, top: int) -> int:
    """Queue the cell and its direction if it is open and new. No branch, as none would predict."""
    fresh = wide(search.states[at(cell)] < stamp) & is_open(grid, cell)
    search.states[at(cell)] = stamp
    search.queue[at(top)] = direction << CELL_BITS | cell
    return top + fresh


@inline
def _line_up(queue: np.ndarray, slot: int, top: int) -> tuple[int, int]:
    """Copy a bucket's cells to the end of the queue, sorted. Returns where; 0 if out of room."""
    first = len(queue)
    while slot:
        if 2 * first - len(queue) - 2 <= top:
            return 0, 0
        first -= 1
        queue[at(first)], slot = queue[at(slot)] & CELL, queue[at(slot)] >> CELL_BITS
    count = len(queue) - first
    first = sort_distinct(queue, first, first - count, count)
    return first, first + count


@inline
def _explore(
    search: _Dial, problem: Problem, record: Record, start: int, in_order: bool
) -> Outcome:
    states, entered, heads, queue = search
    grid = problem.world.grid
    clear(heads)
    stamp = new_stamp(states)
    states[at(start)], queue[1] = stamp, start
    g, line, line_end, top, room, expanded = 0, 1, 0, 2, len(queue) - 4, 0
    status = UNREACHABLE
    while line:
        if in_order:
            line, line_end = _line_up(queue, line, top)
            room = line - 4
            if not line:
                return NEEDS_ROOM, 0, expanded
        filed, cell = top, 0
        while line != line_end:
            cell = queue[at(line)] & CELL
            line = line + 1 if in_order else queue[at(line)] >> CELL_BITS
            if top > room:
                return NEEDS_ROOM, 0, expanded
            if expanded == record.limit:
                status = LIMIT
                break
            record.order[at(expanded)] = cell
            expanded += 1
            checkpoint(expanded)
            if is_goal(problem.goals, cell):
                status = FOUND
                break
            top = _reach(search, grid, cell + grid.stride, DOWN, stamp, top)
            top = _reach(search, grid, cell + 1, RIGHT, stamp, top)
            top = _reach(search, grid, cell - 1, LEFT, stamp, top)
            top = _reach(search, grid, cell - grid.stride, UP, stamp, top)
        for slot in range(filed, top):
            reached, direction = queue[at(slot)] & CELL, queue[at(slot)] >> CELL_BITS
            total = g + wide(grid.costs[at(reached)])
            entered[at(reached)] = direction
            file_under(heads, queue, slot, total)
        if status != UNREACHABLE:
            return status, cell, expanded
        g, line = next_bucket(heads, g)
    return UNREACHABLE, 0, expanded


class SortedDial(_Dial):
    """Keeps the default order of ties: the smaller cell first."""

    def explore(self, problem: Problem, record: Record, start: int) -> Outcome:
        return _explore(self, problem, record, start, True)


class Dial(_Dial):
    """Takes the newest entry among equals, which needs no sorting."""

    def explore(self, problem: Problem, record: Record, start: int) -> Outcome:
        return _explore(self, problem, record, start, False)
