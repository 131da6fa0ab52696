"""Keeps landmark distances consistent when steps get cheaper, a little work at a time.

Dijkstra's algorithm, started at the edit, lowers the distances that are now too high. Until it has
finished a column, every step that breaks the triangle inequality lies within one range of that
column's values. A heuristic that counts all of the range as one value, a *flat*, is consistent.
"""

from typing import Any, NamedTuple

import numpy as np

from ..jit import at, checkpoint, inline, kernel, lowest_bit, sort_key, wide
from . import heap
from .problem import FOUND, NEEDS_ROOM, Steps, predecessors, successors
from .square_grid import SquareGrid, exits, offset

LOW, HIGH = range(2)  # the rows of `flats`


class Repair(NamedTuple):
    table: np.ndarray  # [node, column]
    inward: int  # this many columns are distances to a landmark; the rest are minus those from one
    flats: np.ndarray  # [LOW or HIGH, column], as distances; zeros for a column that is whole
    queues: np.ndarray  # end to end, a heap for each column, of nodes whose neighbours may be wrong
    capacity: int  # of each heap
    sizes: np.ndarray  # int64 by column
    allowances: np.ndarray  # int64 by column: how many more nodes to take
    steps: Steps


class TableMoves(NamedTuple):
    """The expander of a plain grid, in the unit of its landmarks."""

    grid: SquareGrid
    straight: int
    diagonal: int
    mirrored: bool

    def most_steps(self) -> int:
        return self.grid.moves

    def successors(self, cell: int, parent: int, steps: Steps) -> int:
        return _neighbours(self, cell, steps, False)

    def predecessors(self, cell: int, steps: Steps) -> int:
        return _neighbours(self, cell, steps, True)


@inline
def _neighbours(moves: TableMoves, cell: int, steps: Steps, backward: bool) -> int:
    ways, here, count = exits(moves.grid, cell), wide(moves.grid.costs[at(cell)]), 0
    while ways:
        direction = lowest_bit(ways)
        ways &= ways - 1
        neighbour = cell + offset(moves.grid, direction)
        there = wide(moves.grid.costs[at(neighbour)])
        entered = here if backward else there
        # A column that bounds both ways must hold for the cheaper way along a diagonal.
        slanted = min(here, there) if moves.mirrored else entered
        extra = slanted * (moves.diagonal - moves.straight) * (direction >> 2)
        steps.nodes[at(count)], steps.costs[at(count)] = neighbour, entered * moves.straight + extra
        count += 1
    return count


@inline
def _start_of_queue(repair: Repair, column: int) -> int:
    return column * repair.capacity * heap.ENTRY


@inline
def _has_room(repair: Repair, column: int, entries: int) -> bool:
    return repair.sizes[column] + entries <= repair.capacity


@inline
def _distance(repair: Repair, node: int, column: int) -> Any:
    return abs(repair.table[at(node), at(column)])


@inline
def _enqueue(repair: Repair, column: int, node: int, too_high: Any) -> None:
    entry = sort_key(float(_distance(repair, node, column))), 0, node
    queue = repair.queues[_start_of_queue(repair, column) :]
    repair.sizes[column] = heap.push(queue, repair.sizes[column], entry)
    repair.flats[HIGH, column] = max(repair.flats[HIGH, column], too_high)


@inline
def _steps_at(world: Any, node: int, leaving: bool, steps: Steps) -> int:
    return successors(world, node, 0, steps) if leaving else predecessors(world, node, steps)


@inline
def _inspect(repair: Repair, world: Any, node: int, is_new: bool) -> None:
    """Queue the nearer end of each of a node's steps that is a shortcut.

    No search has read the distances of a node that is new, so those are simply lowered.
    """
    for leaving in (True, False):
        for index in range(_steps_at(world, node, leaving, repair.steps)):
            other, cost = wide(repair.steps.nodes[index]), repair.steps.costs[index]
            for column in range(len(repair.sizes)):
                is_inward = column < repair.inward
                far, near = (node, other) if leaving == is_inward else (other, node)
                offered = _distance(repair, near, column) + cost
                if offered >= _distance(repair, far, column):
                    continue
                if not is_new:
                    _enqueue(repair, column, near, _distance(repair, far, column))
                elif far == node:
                    repair.table[node, column] = offered if is_inward else -offered


@inline
def _lower(repair: Repair, world: Any, column: int) -> bool:
    """Spend a column's allowance. Returns whether its queue was long enough."""
    queue, is_inward = repair.queues[_start_of_queue(repair, column) :], column < repair.inward
    while repair.sizes[column]:
        key, _, node = heap.entry_at(queue, 0)
        here = _distance(repair, node, column)
        is_current = key == sort_key(float(here))  # or a cheaper entry has replaced this one
        if is_current and not repair.allowances[column]:
            repair.flats[LOW, column] = here
            return True
        if not _has_room(repair, column, len(repair.steps.nodes)):
            return False
        checkpoint(repair.allowances[column])
        heap.pop(queue, repair.sizes[column])
        repair.sizes[column] -= 1
        if is_current:
            repair.allowances[column] -= 1
            for index in range(_steps_at(world, node, not is_inward, repair.steps)):
                other = wide(repair.steps.nodes[at(index)])
                known, offered = _distance(repair, other, column), here + repair.steps.costs[index]
                if offered < known:
                    repair.table[at(other), at(column)] = offered if is_inward else -offered
                    _enqueue(repair, column, other, known)
    repair.flats[LOW, column] = repair.flats[HIGH, column] = 0
    return True


@kernel
def mend(repair: Repair, world: Any, nodes: np.ndarray, new: int, done: np.ndarray) -> int:
    """Inspect the nodes, of which the first `new` were walls until now, and spend the allowances.

    `done[0]` counts the nodes inspected, so that a second call can carry on.
    """
    while done[0] < len(nodes):
        checkpoint(done[0])
        for column in range(len(repair.sizes)):
            if not _has_room(repair, column, 2 * len(repair.steps.nodes)):
                return NEEDS_ROOM
        _inspect(repair, world, nodes[done[0]], done[0] < new)
        done[0] += 1
    for column in range(len(repair.sizes)):
        if not _lower(repair, world, column):
            return NEEDS_ROOM
    return FOUND
