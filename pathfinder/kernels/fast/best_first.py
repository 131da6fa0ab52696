"""Dijkstra, A* and greedy search: a binary heap, with the neighbours tested without branches."""

from typing import NamedTuple

import numpy as np

from ...jit import at, checkpoint, lowest_bit, wide
from .. import heap
from ..problem import (
    FOUND,
    LIMIT,
    NEEDS_ROOM,
    NEVER_AGAIN,
    UNREACHABLE,
    Problem,
    estimate,
    is_goal,
    priority,
)
from ..square_grid import SquareGrid, exits, offset, step_cost
from .record import Memory, Outcome, Record
from .stamps import CLOSED, new_stamp, stamped_parent


class BestFirst(NamedTuple):
    states: np.ndarray
    g: np.ndarray
    queue: np.ndarray

    @classmethod
    def borrow(cls, memory: Memory, problem: Problem) -> "BestFirst":
        return cls(
            memory.array("states", np.uint16, memory.cells),
            memory.array("g", np.int64, memory.cells),
            memory.queue("heap", heap.FIRST_LENGTH),
        )

    def parent_of(self, grid: SquareGrid, cell: int) -> int:
        return stamped_parent(self.states, grid, cell)

    def explore(self, problem: Problem, record: Record, start: int) -> Outcome:
        states, cost_so_far, frontier = self
        grid, keeps_parents = problem.world.grid, problem.policy.reroutes == NEVER_AGAIN
        stamp = new_stamp(states)
        states[at(start)], cost_so_far[at(start)] = stamp, 0
        size = heap.push(frontier, 0, (0, 0, start))
        expanded = 0
        settled = stamp if keeps_parents else stamp | CLOSED  # states from here up are final
        while size:
            cell = heap.pop(frontier, size)[2]
            size -= 1
            if states[at(cell)] & CLOSED:
                continue  # a cheaper entry for this cell came out earlier
            if expanded == record.limit:
                return LIMIT, 0, expanded
            states[at(cell)] |= CLOSED
            record.order[at(expanded)] = cell
            expanded += 1
            checkpoint(expanded * len(problem.goals), len(problem.goals))  # h looks at every goal
            if is_goal(problem.goals, cell):
                return FOUND, cell, expanded
            if size + 8 > heap.capacity(frontier):
                return NEEDS_ROOM, 0, expanded
            here, cheaper = cost_so_far[at(cell)], 0
            for direction in range(grid.moves):
                neighbour = cell + offset(grid, direction)
                state, g = states[at(neighbour)], here + step_cost(grid, neighbour, direction)
                improves = (state < stamp) | ((state < settled) & (g < cost_so_far[at(neighbour)]))
                cheaper |= wide(improves) << direction
            ways = cheaper & exits(grid, cell)
            while ways:
                direction = lowest_bit(ways)
                ways &= ways - 1
                neighbour = cell + offset(grid, direction)
                g = here + step_cost(grid, neighbour, direction)
                states[at(neighbour)], cost_so_far[at(neighbour)] = stamp | direction, g
                f = priority(problem.policy, g, estimate(problem, neighbour))
                size = heap.push(frontier, size, (f, g, neighbour))
        return UNREACHABLE, 0, expanded
