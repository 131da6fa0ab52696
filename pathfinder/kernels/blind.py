"""Breadth-first and depth-first search, which never look at a cost."""

from typing import NamedTuple

import numpy as np

from ..jit import at, checkpoint, lowest_bit, wide
from .aim import Aim, is_goal
from .board import Board, exits, offset, step_cost
from .marks import marked_parent, new_stamp
from .record import FOUND, LIMIT, UNREACHABLE, Outcome, Record, Store, note


class _Blind(NamedTuple):
    marks: np.ndarray
    g: np.ndarray  # kept only for the log

    @classmethod
    def borrow(cls, store: Store) -> "_Blind":
        cells = store.cells
        return cls(store.array("marks", np.uint16, cells), store.array("g", np.int64, cells))

    def parent_of(self, board: Board, cell: int) -> int:
        return marked_parent(self.marks, board, cell)


class BreadthFirst(_Blind):
    def explore(self, board: Board, aim: Aim, record: Record, start: int) -> Outcome:
        marks, queue = self.marks, record.order  # cells leave in the order that they join
        stamp = new_stamp(marks)
        marks[at(start)], self.g[at(start)], queue[0] = stamp, 0, start
        expanded, pushes = 0, note(record, 0, start, 0, 0, 0)
        while expanded < pushes:
            if expanded == aim.limit:
                return LIMIT, 0, expanded, pushes
            cell = wide(queue[at(expanded)])
            expanded += 1
            checkpoint(expanded)
            if is_goal(aim, cell):
                return FOUND, cell, expanded, pushes
            ways = exits(board, cell)
            for direction in range(board.moves):
                ways &= ~(wide(marks[at(cell + offset(board, direction))] >= stamp) << direction)
            while ways:
                direction = lowest_bit(ways)
                ways &= ways - 1
                neighbour, g = cell + offset(board, direction), 0
                marks[at(neighbour)], queue[at(pushes)] = stamp | direction, neighbour
                if len(record.log):
                    g = self.g[at(cell)] + step_cost(board, neighbour, direction)
                    self.g[at(neighbour)] = g
                pushes = note(record, pushes, neighbour, cell, expanded, g)
        return UNREACHABLE, 0, expanded, pushes


class DepthFirst(_Blind):
    """Needs no stack: its top is always the first fresh neighbour of the deepest cell with one."""

    def explore(self, board: Board, aim: Aim, record: Record, start: int) -> Outcome:
        marks = self.marks
        stamp = new_stamp(marks)
        marks[at(start)], self.g[at(start)] = stamp, 0
        expanded, pushes = 0, note(record, 0, start, 0, 0, 0)
        cell, arriving = start, True
        while True:
            if arriving:
                if expanded == aim.limit:
                    return LIMIT, 0, expanded, pushes
                record.order[at(expanded)] = cell
                expanded += 1
                checkpoint(expanded)
                if is_goal(aim, cell):
                    return FOUND, cell, expanded, pushes
            ways, first = exits(board, cell), -1
            for direction in range(board.moves - 1, -1, -1):
                neighbour, g = cell + offset(board, direction), 0
                if ways >> direction & 1 and marks[at(neighbour)] < stamp:
                    first = direction
                    if len(record.log):
                        g = self.g[at(cell)] + step_cost(board, neighbour, direction)
                        self.g[at(neighbour)] = g
                    if arriving:
                        pushes = note(record, pushes, neighbour, cell, expanded, g)
            arriving = first >= 0
            if arriving:
                cell += offset(board, first)
                marks[at(cell)] = stamp | first
            elif cell == start:
                return UNREACHABLE, 0, expanded, pushes
            else:
                cell = marked_parent(marks, board, cell)
