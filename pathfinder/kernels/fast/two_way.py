"""Dijkstra from the start and from the goals at once, with a direction in place of each parent."""

from typing import NamedTuple

import numpy as np

from ...jit import at, checkpoint, inline, lowest_bit, wide
from .. import heap
from ..problem import FOUND, LIMIT, NEEDS_ROOM, UNREACHABLE, Problem, is_goal
from ..square_grid import NEVER, SquareGrid, exits, offset, opposite, step_cost
from .record import Memory, Outcome, Record
from .stamps import CLOSED, DIRECTION, new_stamp, stamped_parent


@inline
def _join(states: np.ndarray, grid: SquareGrid, goals: np.ndarray, cell: int) -> int:
    """Turn the backward half round, from where the halves met. Returns the goal at its end."""
    while not is_goal(goals, cell):
        direction = opposite(wide(states[at(2 * cell + 1)]) & DIRECTION)
        cell += offset(grid, direction)
        states[at(2 * cell)] = direction
    return cell


class TwoWay(NamedTuple):
    """A node is 2 × cell on the forward side and 2 × cell + 1 on the backward side."""

    states: np.ndarray
    g: np.ndarray
    queue: np.ndarray

    @classmethod
    def borrow(cls, memory: Memory, problem: Problem) -> "TwoWay":
        return cls(
            memory.array("two-way states", np.uint16, 2 * memory.cells),
            memory.array("two-way g", np.int64, 2 * memory.cells),
            memory.queue("heap", heap.FIRST_LENGTH),
        )

    def parent_of(self, grid: SquareGrid, cell: int) -> int:
        return stamped_parent(self.states[::2], grid, cell)

    def explore(self, problem: Problem, record: Record, start: int) -> Outcome:
        states, cost_so_far, frontier = self
        grid = problem.world.grid
        if len(problem.goals) >= heap.capacity(frontier):
            return NEEDS_ROOM, 0, 0
        if is_goal(problem.goals, start):
            record.order[0] = start
            return (FOUND, start, 1) if record.limit else (LIMIT, 0, 0)
        stamp = new_stamp(states)
        size = expanded = 0
        for index in range(len(problem.goals) + 1):
            node = 2 * wide(problem.goals[index - 1]) + 1 if index else 2 * start
            states[at(node)], cost_so_far[at(node)] = stamp, 0
            size = heap.push(frontier, size, (0, 0, node))
        best, meeting, waiting_backward = NEVER, 0, len(problem.goals)
        while 0 < waiting_backward < size:
            _, here, node = heap.pop(frontier, size)
            cell, backward = node >> 1, node & 1
            size, waiting_backward = size - 1, waiting_backward - backward
            if here >= best - here:
                break  # first contact is not enough: only now can no cheaper meeting be left
            if states[at(node)] & CLOSED:
                continue
            if expanded == record.limit:
                return LIMIT, 0, expanded
            if size + 8 > heap.capacity(frontier):
                return NEEDS_ROOM, 0, expanded
            states[at(node)] |= CLOSED
            record.order[at(expanded)] = cell
            expanded += 1
            checkpoint(expanded)
            ways = exits(grid, cell)
            while ways:
                direction = lowest_bit(ways)
                ways &= ways - 1
                neighbour = cell + offset(grid, direction)
                # Walked the other way, this step enters the cell being expanded.
                g = here + step_cost(grid, cell if backward else neighbour, direction)
                ours, theirs = 2 * neighbour + backward, 2 * neighbour + 1 - backward
                if states[at(ours)] >= stamp and g >= cost_so_far[at(ours)]:
                    continue
                states[at(ours)], cost_so_far[at(ours)] = stamp | direction, g
                size = heap.push(frontier, size, (g, g, ours))
                waiting_backward += backward
                met = states[at(theirs)] >= stamp
                if met and g + cost_so_far[at(theirs)] < best:
                    best, meeting = g + cost_so_far[at(theirs)], neighbour
        if best == NEVER:
            return UNREACHABLE, 0, expanded
        return FOUND, _join(states, grid, problem.goals, meeting), expanded
