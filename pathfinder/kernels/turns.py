"""Of all the cheapest paths that a search has uncovered, one with the fewest turns.

A step is *tight* if it lies on a cheapest way to its end. This is a breadth-first search back from
the goals in which one move is a whole straight run of tight steps. A link is a run of its own.
"""

from typing import NamedTuple

import numpy as np

from ..jit import at, checkpoint, inline, kernel, wide
from .lattice import Lattice, beside, can_leave, first_link, reverse, step_price
from .state import UNSEEN

_BY_LINK = 8
ROUNDING = 1e-12  # relative


class Known(NamedTuple):
    """What the search found."""

    status: np.ndarray
    g: np.ndarray
    unit: float  # a cost of 1, in g's numbers


class Runs(NamedTuple):
    needed: np.ndarray  # int32 by cell: the fewest runs to a goal, and one more; 0 if unknown
    end: np.ndarray  # int32 by cell: where the first of those runs ends
    direction: np.ndarray  # uint8 by cell: of that run
    queue: np.ndarray  # int32; in the end, the path


@kernel
def straighten(lattice: Lattice, known: Known, start: int, goals: np.ndarray, runs: Runs) -> int:
    """Leave the path in `runs.queue`, and return its length. The goals are the cheapest ones."""
    for index in range(len(goals)):
        runs.needed[goals[index]], runs.queue[index] = 1, goals[index]
    head, tail = 0, len(goals)
    while head < tail and not runs.needed[start]:
        checkpoint(head)
        tail = _extend(lattice, known, runs, wide(runs.queue[head]), tail)
        head += 1
    cell, length = start, 1
    runs.queue[0] = start
    while runs.needed[cell] > 1:
        end, direction = wide(runs.end[cell]), wide(runs.direction[cell])
        while cell != end:
            cell = end if direction == _BY_LINK else beside(lattice, cell, direction)
            runs.queue[length] = cell
            length += 1
    return length


@inline
def _extend(lattice: Lattice, known: Known, runs: Runs, end: int, tail: int) -> int:
    """Queue each new cell from which one run leads to `end`. Returns the queue's length."""
    for direction in range(lattice.grid.moves):
        cell, back = end, reverse(lattice, direction)
        while True:
            before = beside(lattice, cell, back)
            if (
                not (
                    _is_tight(known, before, cell, step_price(lattice, cell, direction))
                    and can_leave(lattice, before, direction)
                )
                or 0 < runs.needed[at(before)] <= runs.needed[at(end)]
            ):
                break
            cell, tail = before, _note(runs, before, end, direction, tail)
    links, link = lattice.arriving, first_link(lattice.arriving, end)
    while link < len(links.ends) and links.ends[link] == end:
        if _is_tight(known, wide(links.others[link]), end, links.costs[link]):
            tail = _note(runs, wide(links.others[link]), end, _BY_LINK, tail)
        link += 1
    return tail


@inline
def _is_tight(known: Known, before: int, cell: int, cost: float) -> bool:
    if known.status[at(before)] == UNSEEN:
        return False
    return known.g[at(before)] + cost * known.unit <= known.g[at(cell)] * (1 + ROUNDING)


@inline
def _note(runs: Runs, cell: int, end: int, direction: int, tail: int) -> int:
    if runs.needed[at(cell)]:
        return tail
    runs.needed[at(cell)], runs.end[at(cell)] = runs.needed[at(end)] + 1, end
    runs.direction[at(cell)], runs.queue[tail] = direction, cell
    return tail + 1
