"""Dinitz's buckets: a band of f that is narrower than any step's rise needs no sorting.

Nothing in such a band can improve the way to anything else in it, so every g there is final. A
band is therefore handled in three plain passes, none with a branch that is hard to predict: take
its cells, relax their steps, and file the cells that were improved.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from ...jit import at, checkpoint, inline, lowest_bit, wide
from ..problem import FOUND, LIMIT, NEEDS_ROOM, UNREACHABLE, Problem, band_of, estimate, is_goal
from ..square_grid import (
    DIAGONAL,
    DOWN,
    LEFT,
    NEVER,
    RIGHT,
    STRAIGHT,
    UP,
    SquareGrid,
    locate,
    offset,
)
from .bucket_queue import CELL, CELL_BITS
from .record import Memory, Outcome, Record
from .stamps import CLOSED, DIRECTION

_UP_RIGHT, _DOWN_RIGHT, _DOWN_LEFT, _UP_LEFT = range(4, 8)


class _Prices(NamedTuple):
    """Integers, or floats. A step costs the cell that it enters, times its length."""

    cells: np.ndarray
    straight: Any
    diagonal: Any
    unreached: Any


class _Bands(NamedTuple):
    g: np.ndarray  # `unreached` between searches; the border cell at 0 is so only if all are
    states: np.ndarray  # CLOSED | the direction in which the cell was entered
    heads: np.ndarray  # a ring: the first slot of each band's list
    in_use: np.ndarray  # a bit for each band whose list is not empty
    queue: np.ndarray  # link << CELL_BITS | cell, with the direction as the link until it is filed

    @classmethod
    def _borrow(cls, memory: Memory, problem: Problem, dtype: type) -> Any:
        ring = 1 << max(problem.policy.bands_ahead.bit_length(), 6)
        return cls(
            memory.array(f"band g {dtype}", dtype, memory.cells),
            memory.array("entered", np.uint8, memory.cells),
            memory.array("band heads", np.int32, ring)[:ring],
            memory.array("bands in use", np.uint64, ring // 64)[: ring // 64],
            memory.queue("links", memory.cells + 64),
        )

    def parent_of(self, grid: SquareGrid, cell: int) -> int:
        return cell - offset(grid, wide(self.states[at(cell)]) & DIRECTION)


@inline
def _relax(
    search: _Bands, cell: int, direction: int, g: Any, is_legal: bool, free: int
) -> int:  # fmt: skip
    """The entry is always written to the first free slot, and is kept only if the way is better."""
    known = search.g[at(cell)]
    g = g if is_legal else known
    search.g[at(cell)] = min(g, known)
    search.queue[at(free)] = direction << CELL_BITS | cell
    return free + wide(g < known)


@inline
def _expand(search: _Bands, grid: SquareGrid, prices: _Prices, cell: int, free: int) -> int:
    g, walls, costs = search.g[at(cell)], grid.costs, prices.cells
    up, right, down, left = cell - grid.stride, cell + 1, cell + grid.stride, cell - 1
    for near, direction in ((up, UP), (right, RIGHT), (down, DOWN), (left, LEFT)):
        there = g + costs[at(near)] * prices.straight
        free = _relax(search, near, direction, there, walls[at(near)] != 0, free)
    if grid.moves == 8:
        for row, column, direction in (
            (up, right, _UP_RIGHT), (down, right, _DOWN_RIGHT),
            (down, left, _DOWN_LEFT), (up, left, _UP_LEFT),
        ):  # fmt: skip
            near = row + column - cell
            sides = wide(walls[at(row)] != 0) + wide(walls[at(column)] != 0)
            is_legal = (walls[at(near)] != 0) & (sides >= grid.sides_needed)
            there = g + costs[at(near)] * prices.diagonal
            free = _relax(search, near, direction, there, is_legal, free)
    return free


@inline
def _file(search: _Bands, slot: int, band: int) -> None:
    place, entry = band & (len(search.heads) - 1), search.queue[at(slot)]
    word, bit = at(place >> 6), at(place & 63)
    link = wide(search.heads[at(place)]) & -wide(search.in_use[word] >> bit & at(1))
    search.states[at(entry & CELL)] = entry >> CELL_BITS
    search.queue[at(slot)], search.heads[at(place)] = link << CELL_BITS | entry & CELL, slot
    search.in_use[word] |= at(1) << bit


@inline
def _file_all(search: _Bands, prices: _Prices, problem: Problem, first: int, end: int) -> None:
    grid, policy = problem.world.grid, problem.policy
    if len(problem.goals) > 1:
        for slot in range(first, end):
            cell = search.queue[at(slot)] & CELL
            _file(search, slot, band_of(policy, search.g[at(cell)], estimate(problem, cell)))
        return
    # The default h, written out, as `estimate` would take a fifth of the time.
    goal_x, goal_y = locate(grid, wide(problem.goals[0]))
    bend = prices.diagonal - prices.straight if grid.moves == 8 else prices.straight
    for slot in range(first, end):
        cell = search.queue[at(slot)] & CELL
        x, y = locate(grid, cell)
        across, down = abs(x - goal_x), abs(y - goal_y)
        length = max(across, down) * prices.straight + min(across, down) * bend
        _file(search, slot, band_of(policy, search.g[at(cell)], problem.heuristic.scale * length))


@inline
def _next_band(search: _Bands, place: int) -> tuple[int, int]:
    """Detach the first list from this place in the ring onwards. Returns its place and slot."""
    words, word = len(search.in_use), place >> 6
    bits = search.in_use[at(word)] >> at(place & 63) << at(place & 63)
    while not bits:
        word = (word + 1) & (words - 1)
        bits = search.in_use[at(word)]
    bit = lowest_bit(bits)
    search.in_use[at(word)] ^= at(1) << at(bit)
    return word << 6 | bit, wide(search.heads[at(word << 6 | bit)])


@inline
def _search(
    search: _Bands, prices: _Prices, problem: Problem, record: Record, start: int
) -> tuple[Outcome, int]:
    """Also returns the first free slot of the queue."""
    states, queue, goals = search.states, search.queue, problem.goals
    search.g[at(start)], queue[1] = 0, start
    place = band_of(problem.policy, search.g[at(start)], estimate(problem, start))
    _file(search, 1, place)
    place &= len(search.heads) - 1
    free, taken, expanded, goal = 2, 1, 0, wide(goals[0])
    while taken < free:
        place, slot = _next_band(search, place)
        first = expanded
        while slot:
            cell, slot = queue[at(slot)] & CELL, queue[at(slot)] >> CELL_BITS
            state, taken = wide(states[at(cell)]), taken + 1
            if expanded == record.limit and not state & CLOSED:
                return (LIMIT, 0, expanded), free
            states[at(cell)], record.order[at(expanded)] = state | CLOSED, cell
            expanded += wide(not state & CLOSED)  # or a better entry for it came out earlier
            if cell == goal or (len(goals) > 1 and is_goal(goals, cell)):
                return (FOUND, cell, expanded), free
        checkpoint(expanded, expanded - first)
        filed = free
        for index in range(first, expanded):
            if free + 8 > len(queue):
                return (NEEDS_ROOM, 0, expanded), free
            free = _expand(search, problem.world.grid, prices, wide(record.order[at(index)]), free)
        _file_all(search, prices, problem, filed, free)
    return (UNREACHABLE, 0, expanded), free


@inline
def _explore(
    search: _Bands, prices: _Prices, problem: Problem, record: Record, start: int
) -> Outcome:
    if search.g[0] != prices.unreached:  # it is new, or the last search was interrupted
        for cell in range(len(search.g)):
            search.g[at(len(search.g) - 1 - cell)] = prices.unreached
    for word in range(len(search.in_use)):
        search.in_use[at(word)] = 0
    search.g[0] = 0
    outcome, free = _search(search, prices, problem, record, start)
    for slot in range(1, free):
        search.g[at(search.queue[at(slot)] & CELL)] = prices.unreached
    search.g[0] = prices.unreached
    return outcome


class WholeBands(_Bands):
    @classmethod
    def borrow(cls, memory: Memory, problem: Problem) -> "WholeBands":
        return cls._borrow(memory, problem, np.int64)

    def explore(self, problem: Problem, record: Record, start: int) -> Outcome:
        prices = _Prices(problem.world.grid.costs, STRAIGHT, DIAGONAL, NEVER)
        return _explore(self, prices, problem, record, start)


class RealBands(_Bands):
    """For squares whose costs are floats."""

    @classmethod
    def borrow(cls, memory: Memory, problem: Problem) -> "RealBands":
        return cls._borrow(memory, problem, np.float64)

    def explore(self, problem: Problem, record: Record, start: int) -> Outcome:
        prices = _Prices(problem.world.real_costs, 1.0, problem.world.diagonal, math.inf)
        return _explore(self, prices, problem, record, start)
