"""Dijkstra, A* and greedy search: one loop, which `priority` tells what to take next."""

from typing import NamedTuple

import numpy as np

from ..jit import at, checkpoint, lowest_bit, wide
from . import heap
from .aim import Aim, estimate, is_goal, priority
from .board import Board, exits, offset, step_cost
from .marks import CLOSED, marked_parent, new_stamp
from .record import FOUND, LIMIT, QUEUE_FULL, UNREACHABLE, Outcome, Record, Store, note


class BestFirst(NamedTuple):
    marks: np.ndarray
    g: np.ndarray
    queue: np.ndarray

    @classmethod
    def borrow(cls, store: Store) -> "BestFirst":
        return cls(
            store.array("marks", np.uint16, store.cells),
            store.array("g", np.int64, store.cells),
            store.queue("heap", heap.FIRST_LENGTH),
        )

    def parent_of(self, board: Board, cell: int) -> int:
        return marked_parent(self.marks, board, cell)

    def explore(self, board: Board, aim: Aim, record: Record, start: int) -> Outcome:
        marks, cost_so_far, frontier = self
        stamp = new_stamp(marks)
        marks[at(start)], cost_so_far[at(start)] = stamp, 0
        size = heap.push(frontier, 0, (0, 0, start))
        expanded, pushes = 0, note(record, 0, start, 0, 0, 0)
        settled = stamp if aim.greedy else stamp | CLOSED  # marks from here up keep their parent
        while size:
            cell = heap.pop(frontier, size)[2]
            size -= 1
            if marks[at(cell)] & CLOSED:
                continue  # a cheaper entry for this cell came out earlier
            if expanded == aim.limit:
                return LIMIT, 0, expanded, pushes
            marks[at(cell)] |= CLOSED
            record.order[at(expanded)] = cell
            expanded += 1
            checkpoint(expanded * len(aim.goals), len(aim.goals))  # h looks at every goal
            if is_goal(aim, cell):
                return FOUND, cell, expanded, pushes
            if size + 8 > heap.capacity(frontier):
                return QUEUE_FULL, 0, expanded, pushes
            here, cheaper = cost_so_far[at(cell)], 0
            for direction in range(board.moves):
                neighbour = cell + offset(board, direction)
                mark, g = marks[at(neighbour)], here + step_cost(board, neighbour, direction)
                improves = (mark < stamp) | ((mark < settled) & (g < cost_so_far[at(neighbour)]))
                cheaper |= wide(improves) << direction
            ways = cheaper & exits(board, cell)
            while ways:
                direction = lowest_bit(ways)
                ways &= ways - 1
                neighbour = cell + offset(board, direction)
                g = here + step_cost(board, neighbour, direction)
                marks[at(neighbour)], cost_so_far[at(neighbour)] = stamp | direction, g
                f = priority(aim, g, estimate(board, aim, neighbour))
                size = heap.push(frontier, size, (f, g, neighbour))
                pushes = note(record, pushes, neighbour, cell, expanded, g)
        return UNREACHABLE, 0, expanded, pushes
