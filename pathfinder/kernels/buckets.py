"""A* for 4 moves, where every f is a whole number and so can name a bucket.

The heuristic must be consistent. f then never falls, and rises by at most 510 a step.
"""

from typing import NamedTuple

import numpy as np

from ..jit import at, checkpoint, inline, wide
from .aim import MANHATTAN, ZERO, Aim, estimate, is_goal
from .board import DOWN, FRACTION_BITS, LEFT, RIGHT, UP, Board, locate, offset
from .record import FOUND, LIMIT, QUEUE_FULL, UNREACHABLE, Outcome, Record, Store, note
from .ring import CELL, CELL_BITS, RING, clear, file_under, next_bucket
from .sorting import sort_distinct

# A node is (floor + g) << 3 | WAITING | direction. Each search has a lower floor than the last,
# so whatever an earlier one left reads as a dearer route, and nothing needs clearing.
_WAITING = 4
_FLOOR_STEP = 1 << 38
_LOWEST_FLOOR = -(1 << 62)

_Ends = tuple[int, int]  # the queue's first free slot, and the head of the ready list


class _Buckets(NamedTuple):
    nodes: np.ndarray
    heads: np.ndarray
    queue: np.ndarray

    @classmethod
    def borrow(cls, store: Store) -> "_Buckets":
        return cls(
            store.array("nodes", np.int64, store.cells),
            store.array("heads", np.int32, RING),
            store.queue("links", store.cells + 64),
        )

    def parent_of(self, board: Board, cell: int) -> int:
        return cell - offset(board, self.nodes[at(cell)] & 3)


@inline
def _new_floor(nodes: np.ndarray) -> int:
    """The border cell at index 0 remembers the last one."""
    if nodes[0] == _LOWEST_FLOOR:
        for cell in range(len(nodes)):
            nodes[at(cell)] = 0
    nodes[0] -= _FLOOR_STEP
    return nodes[0]


@inline
def _relax(
    space: _Buckets, board: Board, node: int, cell: int, direction: int, rise: int, ends: _Ends
) -> _Ends:
    """Offer `cell` the route through `node`, on which h rises by `rise`.

    With f unchanged the entry is linked to the ready list. Otherwise it holds minus the rise in f
    until it is filed. Everything is stored whether or not the route is cheaper: on rough ground a
    branch here is mispredicted so often that it costs more than the stores.
    """
    cost = wide(board.costs[at(cell)])
    known, offered = space.nodes[at(cell)], (node | 7) + (cost << 3)
    cheaper = -wide((cost != 0) & (offered < known))  # all ones, or zero
    space.nodes[at(cell)] = known + ((offered - 3 + direction - known) & cheaper)
    top, ready = ends
    level = -wide(cost + rise == 0)
    space.queue[at(top)] = ((ready & level) - cost - rise) << CELL_BITS | cell
    return top - cheaper, ready + ((top - ready) & level & cheaper)


@inline
def _line_up(space: _Buckets, slot: int, f: int, floor: int, top: int) -> tuple[int, int]:
    """Copy a bucket's list to the end of the queue, sorted by larger g, then smaller cell.

    Returns where that line starts and ends, which is 0 if there is no room.
    """
    queue = space.queue
    first = len(queue)
    while slot:
        if 2 * first - len(queue) - 2 <= top:
            return 0, 0
        cell, slot = queue[at(slot)] & CELL, queue[at(slot)] >> CELL_BITS
        node = space.nodes[at(cell)]
        queue[at(first - 1)] = (f - ((node - floor) >> 3)) << CELL_BITS | cell
        first -= (node & _WAITING) >> 2
    count = len(queue) - first
    first = sort_distinct(queue, first, first - count, count)
    return first, first + count


@inline
def _explore(
    space: _Buckets, board: Board, aim: Aim, record: Record, start: int, in_order: bool, plain: bool
) -> Outcome:
    """`in_order` and `plain` are constants, so each combination compiles to its own loop."""
    nodes, heads, queue = space
    clear(heads)
    floor, stride, goal = _new_floor(nodes), board.stride, wide(aim.goals[0])
    goal_x, goal_y = locate(board, goal)
    scale = aim.scale if aim.heuristic == MANHATTAN else 0
    f = estimate(board, aim, start) >> FRACTION_BITS
    nodes[at(start)], queue[1] = floor | _WAITING, start
    note(record, 0, start, 0, 0, 0)
    ready, filed, top, room, expanded = 1, 2, 2, len(queue) - 4, 0
    effort = 1 if plain else len(aim.goals)  # h looks at every goal
    line = line_end = 0  # what was in this bucket when it came up
    while True:
        if ready:
            # Pushed since this bucket came up, so its g is larger than any in the line.
            entry = queue[at(ready)]
            ready = entry >> CELL_BITS
        elif line != line_end:
            entry = queue[at(line)]
            line = line + 1 if in_order else entry >> CELL_BITS
        else:
            for slot in range(filed, top):
                file_under(heads, queue, slot, f + max(-(queue[at(slot)] >> CELL_BITS), 0))
            filed = top
            f, line = next_bucket(heads, f)
            if not line:
                return UNREACHABLE, 0, expanded, top - 1
            if in_order:
                line, line_end = _line_up(space, line, f, floor, top)
                room = line - 4
                if not line:
                    return QUEUE_FULL, 0, expanded, top - 1
            continue
        cell = entry & CELL
        node = nodes[at(cell)]
        if not node & _WAITING:
            continue
        if expanded == aim.limit:
            return LIMIT, 0, expanded, top - 1
        nodes[at(cell)] = node - _WAITING
        record.order[at(expanded)] = cell
        expanded += 1
        checkpoint(expanded * effort, effort)
        if cell == goal if plain else is_goal(aim, cell):
            return FOUND, cell, expanded, top - 1
        if top > room:
            return QUEUE_FULL, 0, expanded, top - 1
        # Larger cells go in first, so that equals come out smallest first.
        if plain:
            x, y = locate(board, cell)
            near, far = -scale, scale
            ends = top, ready
            ends = _relax(
                space, board, node, cell + stride, DOWN, near if y < goal_y else far, ends
            )
            ends = _relax(space, board, node, cell + 1, RIGHT, near if x < goal_x else far, ends)
            ends = _relax(space, board, node, cell - 1, LEFT, near if x > goal_x else far, ends)
            ends = _relax(space, board, node, cell - stride, UP, near if y > goal_y else far, ends)
            top, ready = ends
            continue
        g = (node - floor) >> 3
        for direction in (DOWN, RIGHT, LEFT, UP):
            neighbour = cell + offset(board, direction)
            cost = wide(board.costs[at(neighbour)])
            if cost and (node | 7) + (cost << 3) < nodes[at(neighbour)]:
                h = estimate(board, aim, neighbour) >> FRACTION_BITS
                note(record, top - 1, neighbour, cell, expanded, g + cost << FRACTION_BITS)
                top, ready = _relax(
                    space, board, node, neighbour, direction, g + h - f, (top, ready)
                )


@inline
def _is_plain(aim: Aim, record: Record) -> bool:
    """One goal and no log, with an h that changes by the same amount at every step."""
    simple = aim.heuristic in (ZERO, MANHATTAN) and not aim.beacons.lanes.shape[1]
    return simple and len(aim.goals) == 1 and not len(record.log)


class SortedBuckets(_Buckets):
    """Keeps the contract's order, given an h that falls by at most the cheapest cost a step."""

    def explore(self, board: Board, aim: Aim, record: Record, start: int) -> Outcome:
        if _is_plain(aim, record):
            return _explore(self, board, aim, record, start, True, True)
        return _explore(self, board, aim, record, start, True, False)


class Buckets(_Buckets):
    """Takes the newest entry among equals, which needs no sorting."""

    def explore(self, board: Board, aim: Aim, record: Record, start: int) -> Outcome:
        if _is_plain(aim, record):
            return _explore(self, board, aim, record, start, False, True)
        return _explore(self, board, aim, record, start, False, False)
