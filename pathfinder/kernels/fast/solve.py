"""Runs any fast path: turn down hopeless queries, explore, then read the path back.

A fast path is a NamedTuple class that holds its arrays and has `borrow`, `explore` and `parent_of`.
The kernels here are compiled once for each such class.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from ...jit import at, by_first_argument, checkpoint, inline, kernel, sort_key, wide
from ..problem import BLOCKED, FOUND, NEEDS_ROOM, PATH_FULL, UNREACHABLE, Problem
from ..regions import Forest, region_of
from ..square_grid import ROOT_TWO, SquareGrid, is_open, locate
from .record import Outcome, Record

_LOW = 2**32 - 1

# The status, the cost, the path's first row and the cells expanded.
Answer = tuple[int, float, int, int]
# The int64 columns of a batch. COST holds the bits of a float.
START, GOAL, STATUS, COST, ROW, EXPANDED = COLUMNS = range(6)
NO_BATCH = np.empty((0, len(COLUMNS)), np.int64)


class Job(NamedTuple):
    search: Any
    problem: Problem
    record: Record
    forest: Forest  # empty for the algorithms that find out for themselves


@by_first_argument
def explore(self: Any, problem: Problem, record: Record, start: int) -> Outcome:
    return self.explore(problem, record, start)


@by_first_argument
def parent_of(self: Any, grid: SquareGrid, cell: int) -> int:
    return self.parent_of(grid, cell)


@inline
def _in_reach(job: Job, start: int) -> bool:
    if not len(job.forest.labels):
        return True
    for index in range(len(job.problem.goals)):
        if region_of(job.forest, start) == region_of(job.forest, wide(job.problem.goals[index])):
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
    grid = job.problem.world.grid
    return steps * wide(grid.costs[at(y * grid.stride + x)])


@inline
def _unwind(job: Job, start: int, cell: int, row: int) -> tuple[int, float]:
    """Write the path so that it ends just before `row`. Returns its first row and its cost."""
    grid, straight, diagonal = job.problem.world.grid, 0, 0
    x, y = locate(grid, cell)
    while cell != start:
        cell = parent_of(job.search, grid, cell)
        to_x, to_y = locate(grid, cell)
        across, down = abs(to_x - x), abs(to_y - y)
        dx, dy, slant = _sign(to_x - x), _sign(to_y - y), min(across, down)
        level = max(across, down) - slant
        straight += _walk(job, x, y, dx * (across > down), dy * (down > across), level, row)
        diagonal += _walk(job, to_x - dx * slant, to_y - dy * slant, dx, dy, slant, row - level)
        x, y, row = to_x, to_y, row - level - slant
    _walk(job, x, y, 0, 0, 1, row)
    return row - 1, straight + diagonal * ROOT_TWO


@inline
def _real_cost(job: Job, first: int, end: int) -> float:
    """Of the path in these rows. It is summed from the start, and so is rounded as g is."""
    points, stride, cost = job.record.points, job.problem.world.grid.stride, 0.0
    for row in range(first + 1, end):
        x, y = points[at(row)] & _LOW, points[at(row)] >> 32
        is_diagonal = x != points[at(row - 1)] & _LOW and y != points[at(row - 1)] >> 32
        entered = job.record.real_costs[at((y + 1) * stride + x + 1)]
        cost += entered * ROOT_TWO if is_diagonal else entered
    return cost


@inline
def _solve(job: Job, start: int, goal: int, row: int) -> Answer:
    """Search for `goal`, or for the problem's own goals if it is 0."""
    grid = job.problem.world.grid
    if goal:
        job.problem.goals[0] = goal
    if not is_open(grid, start) or not is_open(grid, wide(job.problem.goals[0])):
        return BLOCKED, math.inf, row, 0
    if not _in_reach(job, start):
        return UNREACHABLE, math.inf, row, 0
    status, end, expanded = explore(job.search, job.problem, job.record, start)
    if status != FOUND:
        return status, math.inf, row, expanded
    last = row
    row, cost = _unwind(job, start, end, row)
    if len(job.record.real_costs) and row >= 0:
        cost = _real_cost(job, row, last)
    return FOUND if row >= 0 else PATH_FULL, cost, row, expanded


@kernel
def solve(job: Job, start: int, goal: int, row: int, batch: np.ndarray) -> Answer:
    """Solve one query or, if `batch` has rows, each of those until a buffer fills.

    One kernel does both, so that each fast path is compiled once.
    """
    index = done = 0
    while True:
        if len(batch):
            start, goal = batch[index, START], batch[index, GOAL]
        status, cost, row, expanded = _solve(job, start, goal, row)
        if len(batch):
            batch[index, STATUS], batch[index, COST] = status, sort_key(cost)
            batch[index, ROW], batch[index, EXPANDED] = row, expanded
        index, done = index + 1, done + expanded + 1
        if index >= len(batch) or status >= NEEDS_ROOM:  # or PATH_FULL
            return status, cost, row, expanded
        checkpoint(done, expanded + 1)
