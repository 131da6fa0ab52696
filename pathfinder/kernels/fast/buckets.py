"""A* over Dial's bucket queue, for 4 moves, where every f is a whole number and names a bucket.

The heuristic must be consistent. f then never falls, and rises by at most 510 a step. Three things
make it fast, at some cost in clarity; `general.py` is the same search without them.

- One word holds all that is known of a cell, and it never needs clearing between searches.
- A successor with the same f would be expanded next, so it goes on a stack and skips the buckets.
- A step is relaxed with masks in place of branches, which rough ground makes unpredictable.
"""

from typing import NamedTuple

import numpy as np

from ...jit import at, checkpoint, inline, wide
from ..heuristics import MANHATTAN, ZERO
from ..problem import FOUND, LIMIT, NEEDS_ROOM, UNREACHABLE, Problem, estimate, is_goal
from ..square_grid import DOWN, FRACTION_BITS, LEFT, RIGHT, UP, SquareGrid, locate, offset
from .bucket_queue import CELL, CELL_BITS, RING, clear, file_under, next_bucket
from .record import Memory, Outcome, Record
from .sorting import sort_distinct

# A cell's word is (floor + g) << _G_SHIFT | _WAITING | direction. Each search has a lower floor
# than the last, so whatever an earlier one left reads as a more expensive route.
_DIRECTION, _WAITING, _G_SHIFT = 3, 4, 3
_FLOOR_STEP = 1 << 38
_LOWEST_FLOOR = -(1 << 62)

_Ends = tuple[int, int]  # the queue's first free slot, and the top of the stack


class _Buckets(NamedTuple):
    words: np.ndarray
    heads: np.ndarray
    queue: np.ndarray

    @classmethod
    def borrow(cls, memory: Memory, problem: Problem) -> "_Buckets":
        return cls(
            memory.array("bucket words", np.int64, memory.cells),
            memory.array("heads", np.int32, RING),
            memory.queue("links", memory.cells + 64),
        )

    def parent_of(self, grid: SquareGrid, cell: int) -> int:
        return cell - offset(grid, self.words[at(cell)] & _DIRECTION)


@inline
def _new_floor(words: np.ndarray) -> int:
    """The border cell at index 0 remembers the last one."""
    if words[0] == _LOWEST_FLOOR:
        for cell in range(len(words)):
            words[at(cell)] = 0
    words[0] -= _FLOOR_STEP
    return words[0]


@inline
def _select(mask: int, chosen: int, other: int) -> int:
    """`chosen` if the mask is all ones, or `other` if it is zero."""
    return other + ((chosen - other) & mask)


@inline
def _is_cheaper(word: int, cost: int, known: int) -> bool:
    """Whether a step from one word beats another. The low bits are set, so that a tie loses."""
    return (cost != 0) & ((word | _WAITING | _DIRECTION) + (cost << _G_SHIFT) < known)


@inline
def _relax(
    search: _Buckets, grid: SquareGrid, word: int, cell: int, direction: int, rise: int, ends: _Ends
) -> _Ends:
    """Offer `cell` the step from the cell that has this word, on which h rises by `rise`.

    The entry is always written to the first free slot, and is kept only if the route is cheaper.
    With f unchanged it links to the stack. If not, it holds minus the rise in f until it is filed.
    """
    cost, known = wide(grid.costs[at(cell)]), search.words[at(cell)]
    cheaper, same_f = -wide(_is_cheaper(word, cost, known)), -wide(cost + rise == 0)
    offered = (word | _WAITING | _DIRECTION) + (cost << _G_SHIFT) - _DIRECTION + direction
    search.words[at(cell)] = _select(cheaper, offered, known)
    free, stack = ends
    search.queue[at(free)] = ((stack & same_f) - cost - rise) << CELL_BITS | cell
    return free - cheaper, _select(same_f & cheaper, free, stack)


@inline
def _line_up(search: _Buckets, slot: int, f: int, floor: int, free: int) -> tuple[int, int]:
    """Copy a bucket's list to the end of the queue, sorted by larger g, then smaller cell.

    Returns where that line starts and ends, which is 0 if there is no room.
    """
    queue = search.queue
    first = len(queue)
    while slot:
        if 2 * first - len(queue) - 2 <= free:
            return 0, 0
        cell, slot = queue[at(slot)] & CELL, queue[at(slot)] >> CELL_BITS
        word = search.words[at(cell)]
        queue[at(first - 1)] = (f - ((word - floor) >> _G_SHIFT)) << CELL_BITS | cell
        first -= (word & _WAITING) >> 2
    count = len(queue) - first
    first = sort_distinct(queue, first, first - count, count)
    return first, first + count


@inline
def _explore(
    search: _Buckets, problem: Problem, record: Record, start: int, in_order: bool, plain: bool
) -> Outcome:
    """`in_order` and `plain` are constants, so each combination compiles to its own loop."""
    words, heads, queue = search
    grid = problem.world.grid
    clear(heads)
    floor, stride, goal = _new_floor(words), grid.stride, wide(problem.goals[0])
    goal_x, goal_y = locate(grid, goal)
    scale = problem.heuristic.scale if problem.heuristic.kind == MANHATTAN else 0
    f = estimate(problem, start) >> FRACTION_BITS
    words[at(start)], queue[1] = floor | _WAITING, start
    stack, filed, free, room, expanded = 1, 2, 2, len(queue) - 4, 0
    effort = 1 if plain else len(problem.goals)  # h looks at every goal
    line = line_end = 0  # what was in this bucket when it came up
    while True:
        if stack:
            # Pushed since this bucket came up, so its g is larger than any in the line.
            entry = queue[at(stack)]
            stack = entry >> CELL_BITS
        elif line != line_end:
            entry = queue[at(line)]
            line = line + 1 if in_order else entry >> CELL_BITS
        else:
            for slot in range(filed, free):
                file_under(heads, queue, slot, f + max(-(queue[at(slot)] >> CELL_BITS), 0))
            filed = free
            f, line = next_bucket(heads, f)
            if not line:
                return UNREACHABLE, 0, expanded
            if in_order:
                line, line_end = _line_up(search, line, f, floor, free)
                room = line - 4
                if not line:
                    return NEEDS_ROOM, 0, expanded
            continue
        cell = entry & CELL
        word = words[at(cell)]
        if not word & _WAITING:
            continue
        if expanded == record.limit:
            return LIMIT, 0, expanded
        words[at(cell)] = word - _WAITING
        record.order[at(expanded)] = cell
        expanded += 1
        checkpoint(expanded * effort, effort)
        if cell == goal if plain else is_goal(problem.goals, cell):
            return FOUND, cell, expanded
        if free > room:
            return NEEDS_ROOM, 0, expanded
        # Larger cells go in first, so that equals come out smallest first.
        if plain:
            x, y = locate(grid, cell)
            near, far = -scale, scale
            ends = free, stack
            ends = _relax(
                search, grid, word, cell + stride, DOWN, near if y < goal_y else far, ends
            )
            ends = _relax(search, grid, word, cell + 1, RIGHT, near if x < goal_x else far, ends)
            ends = _relax(search, grid, word, cell - 1, LEFT, near if x > goal_x else far, ends)
            ends = _relax(search, grid, word, cell - stride, UP, near if y > goal_y else far, ends)
            free, stack = ends
            continue
        g = (word - floor) >> _G_SHIFT
        for direction in (DOWN, RIGHT, LEFT, UP):
            neighbour = cell + offset(grid, direction)
            cost = wide(grid.costs[at(neighbour)])
            if _is_cheaper(word, cost, words[at(neighbour)]):
                h = estimate(problem, neighbour) >> FRACTION_BITS
                free, stack = _relax(
                    search, grid, word, neighbour, direction, g + h - f, (free, stack)
                )


@inline
def _is_plain(problem: Problem) -> bool:
    """One goal, with an h that changes by the same amount at every step."""
    heuristic = problem.heuristic
    simple = heuristic.kind in (ZERO, MANHATTAN) and not heuristic.landmarks.distances.shape[1]
    return simple and len(problem.goals) == 1


class SortedBuckets(_Buckets):
    """Keeps the default order of ties, if h falls by at most the cheapest cost a step."""

    def explore(self, problem: Problem, record: Record, start: int) -> Outcome:
        if _is_plain(problem):
            return _explore(self, problem, record, start, True, True)
        return _explore(self, problem, record, start, True, False)


class Buckets(_Buckets):
    """Takes the newest entry among equals, which needs no sorting."""

    def explore(self, problem: Problem, record: Record, start: int) -> Outcome:
        if _is_plain(problem):
            return _explore(self, problem, record, start, False, True)
        return _explore(self, problem, record, start, False, False)
