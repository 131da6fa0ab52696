"""Runs any search kernel: turn down hopeless queries, explore, then read the path back.

A kernel is a NamedTuple class that holds its arrays and has `borrow`, `explore` and `parent_of`.
numba compiles and caches the functions here once for each such class.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from ..jit import at, by_first_argument, checkpoint, inline, kernel, wide
from .aim import Aim
from .board import ROOT_TWO, Board, is_open, locate
from .record import BLOCKED, FOUND, PATH_FULL, QUEUE_FULL, UNREACHABLE, Outcome, Record
from .regions import Forest, region_of


class Job(NamedTuple):
    space: Any
    board: Board
    aim: Aim
    record: Record
    forest: Forest  # empty for the algorithms that find out for themselves


@by_first_argument
def explore(self: Any, board: Board, aim: Aim, record: Record, start: int) -> Outcome:
    return self.explore(board, aim, record, start)


@by_first_argument
def parent_of(self: Any, board: Board, cell: int) -> int:
    return self.parent_of(board, cell)


@inline
def _in_reach(job: Job, start: int) -> bool:
    if not len(job.forest.labels):
        return True
    for index in range(len(job.aim.goals)):
        if region_of(job.forest, start) == region_of(job.forest, wide(job.aim.goals[index])):
            return True
    return False


@inline
def _sign(value: int) -> int:
    return wide(value > 0) - wide(value < 0)


@inline
def _walk(job: Job, x: int, y: int, dx: int, dy: int, steps: int, row: int) -> int:
    """Write the cells of a run below `row` of the path, if they fit. Returns their total cost."""
    if 0 < steps <= row:
        point, stride = (y - 1 << 32) + x - 1, (dy << 32) + dx
        first = at(row - steps)
        for step in range(steps):
            job.record.points[first + at(step)] = point + (steps - 1 - step) * stride
    # Only jump point search has runs of several cells, and they all cost the same.
    return steps * wide(job.board.costs[at(y * job.board.stride + x)])


@inline
def _unwind(job: Job, start: int, cell: int, row: int) -> tuple[int, float]:
    """Write the path so that it ends just before `row`. Returns its first row and its cost."""
    straight = diagonal = 0
    x, y = locate(job.board, cell)
    while cell != start:
        cell = parent_of(job.space, job.board, cell)
        to_x, to_y = locate(job.board, cell)
        across, down = abs(to_x - x), abs(to_y - y)
        dx, dy, slant = _sign(to_x - x), _sign(to_y - y), min(across, down)
        level = max(across, down) - slant
        straight += _walk(job, x, y, dx * (across > down), dy * (down > across), level, row)
        diagonal += _walk(job, to_x - dx * slant, to_y - dy * slant, dx, dy, slant, row - level)
        x, y, row = to_x, to_y, row - level - slant
    _walk(job, x, y, 0, 0, 1, row)
    return row - 1, straight + diagonal * ROOT_TWO


@inline
def _solve(job: Job, start: int, goal: int, row: int) -> tuple[int, float, int, int, int]:
    """Search for `goal`, or for the aim's own goals if it is 0.

    Returns the status, the cost, the path's first row, cells expanded and pushes made.
    """
    if goal:
        job.aim.goals[0] = goal
    if not is_open(job.board, start) or not is_open(job.board, wide(job.aim.goals[0])):
        return BLOCKED, math.inf, row, 0, 0
    if not _in_reach(job, start):
        return UNREACHABLE, math.inf, row, 0, 0
    status, end, expanded, pushes = explore(job.space, job.board, job.aim, job.record, start)
    if status != FOUND:
        return status, math.inf, row, expanded, pushes
    row, cost = _unwind(job, start, end, row)
    return FOUND if row >= 0 else PATH_FULL, cost, row, expanded, pushes


@kernel
def solve(job: Job, start: int, goal: int, row: int) -> tuple[int, float, int, int, int]:
    return _solve(job, start, goal, row)


@kernel
def solve_pairs(job: Job, pairs: np.ndarray, costs: np.ndarray, answers: np.ndarray) -> int:
    """Solve (start, goal) rows until a buffer fills. Returns how many were solved.

    An answer is the status, the path's first row and the cells expanded.
    """
    row, done = len(job.record.points), 0
    for index in range(len(pairs)):
        status, cost, row, expanded, _ = _solve(job, pairs[index, 0], pairs[index, 1], row)
        done += expanded + 1
        checkpoint(done, expanded + 1)
        costs[index] = cost
        answers[index, 0], answers[index, 1], answers[index, 2] = status, row, expanded
        if status in (QUEUE_FULL, PATH_FULL):
            return index
    return len(pairs)
