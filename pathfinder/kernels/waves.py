"""Dijkstra for 4 moves, one wave of equal g at a time.

Every step into a cell costs the same, so the first route to reach it is the cheapest. There is
no g to store or compare, only whether the cell has been seen.
"""

from typing import NamedTuple

import numpy as np

from ..jit import at, checkpoint, inline, wide
from .aim import Aim, is_goal
from .board import DOWN, FRACTION_BITS, LEFT, RIGHT, UP, Board, is_open, offset
from .marks import new_stamp
from .record import FOUND, LIMIT, QUEUE_FULL, UNREACHABLE, Outcome, Record, Store, note
from .ring import CELL, CELL_BITS, RING, clear, file_under, next_bucket
from .sorting import sort_distinct


class _Waves(NamedTuple):
    marks: np.ndarray
    entered: np.ndarray  # directions, apart from the marks so that those can be stored blindly
    heads: np.ndarray
    queue: np.ndarray

    @classmethod
    def borrow(cls, store: Store) -> "_Waves":
        return cls(
            store.array("marks", np.uint16, store.cells),
            store.array("entered", np.uint8, store.cells),
            store.array("heads", np.int32, RING),
            store.queue("links", store.cells + 64),
        )

    def parent_of(self, board: Board, cell: int) -> int:
        return cell - offset(board, wide(self.entered[at(cell)]))


@inline
def _reach(space: _Waves, board: Board, cell: int, label: int, stamp: int, top: int) -> int:
    """Queue the cell, with its label, if it is open and new. No branch, as none would predict."""
    fresh = wide(space.marks[at(cell)] < stamp) & is_open(board, cell)
    space.marks[at(cell)] = stamp
    space.queue[at(top)] = label << CELL_BITS | cell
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
    space: _Waves, board: Board, aim: Aim, record: Record, start: int, in_order: bool
) -> Outcome:
    marks, entered, heads, queue = space
    clear(heads)
    stamp = new_stamp(marks)
    marks[at(start)], queue[1] = stamp, start
    note(record, 0, start, 0, 0, 0)
    g, line, line_end, top, room, expanded = 0, 1, 0, 2, len(queue) - 4, 0
    status = UNREACHABLE
    while line:
        if in_order:
            line, line_end = _line_up(queue, line, top)
            room = line - 4
            if not line:
                return QUEUE_FULL, 0, expanded, top - 1
        filed, cell = top, 0
        while line != line_end:
            cell = queue[at(line)] & CELL
            line = line + 1 if in_order else queue[at(line)] >> CELL_BITS
            if top > room:
                return QUEUE_FULL, 0, expanded, top - 1
            if expanded == aim.limit:
                status = LIMIT
                break
            record.order[at(expanded)] = cell
            expanded += 1
            checkpoint(expanded)
            if is_goal(aim, cell):
                status = FOUND
                break
            label = expanded << 2
            top = _reach(space, board, cell + board.stride, label | DOWN, stamp, top)
            top = _reach(space, board, cell + 1, label | RIGHT, stamp, top)
            top = _reach(space, board, cell - 1, label | LEFT, stamp, top)
            top = _reach(space, board, cell - board.stride, label | UP, stamp, top)
        for slot in range(filed, top):
            reached, label = queue[at(slot)] & CELL, queue[at(slot)] >> CELL_BITS
            total = g + wide(board.costs[at(reached)])
            entered[at(reached)] = label & 3
            file_under(heads, queue, slot, total)
            if len(record.log):
                parent = reached - offset(board, label & 3)
                note(record, slot - 1, reached, parent, label >> 2, total << FRACTION_BITS)
        if status != UNREACHABLE:
            return status, cell, expanded, top - 1
        g, line = next_bucket(heads, g)
    return UNREACHABLE, 0, expanded, top - 1


class SortedWaves(_Waves):
    """Keeps the contract's order: the smaller cell first."""

    def explore(self, board: Board, aim: Aim, record: Record, start: int) -> Outcome:
        return _explore(self, board, aim, record, start, True)


class Waves(_Waves):
    """Takes the newest entry among equals, which needs no sorting."""

    def explore(self, board: Board, aim: Aim, record: Record, start: int) -> Outcome:
        return _explore(self, board, aim, record, start, False)
