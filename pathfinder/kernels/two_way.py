"""Dijkstra from the start and from the goals at once, on one shared heap."""

from typing import NamedTuple

import numpy as np

from ..jit import at, checkpoint, inline, lowest_bit, wide
from . import heap
from .aim import Aim, is_goal
from .board import NEVER, Board, exits, offset, opposite, step_cost
from .marks import CLOSED, DIRECTION, marked_parent, new_stamp
from .record import FOUND, LIMIT, QUEUE_FULL, UNREACHABLE, Outcome, Record, Store, note


@inline
def _join(marks: np.ndarray, board: Board, aim: Aim, cell: int) -> int:
    """Turn the backward half round, from where the halves met. Returns the goal at its end."""
    while not is_goal(aim, cell):
        direction = opposite(wide(marks[at(2 * cell + 1)]) & DIRECTION)
        cell += offset(board, direction)
        marks[at(2 * cell)] = direction
    return cell


class TwoWay(NamedTuple):
    """A node is 2 × cell on the forward side and 2 × cell + 1 on the backward side."""

    marks: np.ndarray
    g: np.ndarray
    queue: np.ndarray

    @classmethod
    def borrow(cls, store: Store) -> "TwoWay":
        return cls(
            store.array("two-way marks", np.uint16, 2 * store.cells),
            store.array("two-way g", np.int64, 2 * store.cells),
            store.queue("heap", heap.FIRST_LENGTH),
        )

    def parent_of(self, board: Board, cell: int) -> int:
        return marked_parent(self.marks[::2], board, cell)

    def explore(self, board: Board, aim: Aim, record: Record, start: int) -> Outcome:
        marks, cost_so_far, frontier = self
        if len(aim.goals) >= heap.capacity(frontier):
            return QUEUE_FULL, 0, 0, 0
        if is_goal(aim, start) and aim.limit:
            record.order[0] = start
            return FOUND, start, 1, note(record, 0, start, 0, 0, 0)
        stamp = new_stamp(marks)
        size = expanded = pushes = 0
        for index in range(len(aim.goals) + 1):
            node = 2 * wide(aim.goals[index - 1]) + 1 if index else 2 * start
            marks[at(node)], cost_so_far[at(node)] = stamp, 0
            size = heap.push(frontier, size, (0, 0, node))
            pushes = note(record, pushes, node >> 1, 0, 0, 0)
        best, meeting, waiting_backward = NEVER, 0, len(aim.goals)
        while 0 < waiting_backward < size:
            _, here, node = heap.pop(frontier, size)
            cell, backward = node >> 1, node & 1
            size, waiting_backward = size - 1, waiting_backward - backward
            if here >= best - here:
                break  # first contact is not enough: only now can no cheaper meeting be left
            if marks[at(node)] & CLOSED:
                continue
            if expanded == aim.limit:
                return LIMIT, 0, expanded, pushes
            if size + 8 > heap.capacity(frontier):
                return QUEUE_FULL, 0, expanded, pushes
            marks[at(node)] |= CLOSED
            record.order[at(expanded)] = cell
            expanded += 1
            checkpoint(expanded)
            ways = exits(board, cell)
            while ways:
                direction = lowest_bit(ways)
                ways &= ways - 1
                neighbour = cell + offset(board, direction)
                # Walked the other way, this step enters the cell being expanded.
                g = here + step_cost(board, cell if backward else neighbour, direction)
                ours, theirs = 2 * neighbour + backward, 2 * neighbour + 1 - backward
                if marks[at(ours)] >= stamp and g >= cost_so_far[at(ours)]:
                    continue
                marks[at(ours)], cost_so_far[at(ours)] = stamp | direction, g
                size = heap.push(frontier, size, (g, g, ours))
                waiting_backward += backward
                met = marks[at(theirs)] >= stamp
                if met and g + cost_so_far[at(theirs)] < best:
                    best, meeting = g + cost_so_far[at(theirs)], neighbour
                if not met or g < cost_so_far[at(theirs)]:  # a replay shows the nearer side
                    pushes = note(record, pushes, neighbour, cell, expanded, g)
        if best == NEVER:
            return UNREACHABLE, 0, expanded, pushes
        return FOUND, _join(marks, board, aim, meeting), expanded, pushes
