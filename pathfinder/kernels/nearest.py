"""Finds the cells of one region that are nearest, in a straight line, to any of some goals.

A goal may be off the map, so it is given as a key, which sorts by row and then by column.
"""

from typing import Any

import numpy as np

from ..jit import at, checkpoint, fixed_kernel, inline
from .parts import first_at_least
from .regions import Forest, region_of
from .square_grid import HEX_ROWS, SQUARES, Shape, is_shifted, locate

FAR = 1 << 62
FARTHEST = 1 << 24  # that a goal may be from the map
_FEW_GOALS = 16  # each of which gets a window of its own


@inline
def key_of(x: Any, y: Any) -> Any:
    """Return the key of a column and a row, counting the border."""
    return (y + 2 * FARTHEST << 32) + x + 2 * FARTHEST


@inline
def _place_of(key: int) -> tuple[int, int]:
    return (key & 0xFFFFFFFF) - 2 * FARTHEST, (key >> 32) - 2 * FARTHEST


@inline
def _gap(shape: Shape, cell: int, goal: int) -> int:
    """Return four times the squared distance between two centres."""
    (x, y), (to_x, to_y) = locate(shape, cell), _place_of(goal)
    if shape.tiling == SQUARES:
        return 4 * ((to_x - x) ** 2 + (to_y - y) ** 2)
    along, lines = (to_x - x, to_y - y) if shape.tiling == HEX_ROWS else (to_y - y, to_x - x)
    return (2 * along + is_shifted(shape, to_x, to_y) - is_shifted(shape, x, y)) ** 2 + 3 * lines**2


@inline
def _least_gap(shape: Shape, goals: np.ndarray, cell: int, least: int) -> int:
    """Look outwards from the cell's own row, until the rows alone are farther than `least`."""
    x, y = locate(shape, cell)
    middle, gap = first_at_least(goals, key_of(x, y)), FAR
    for way in (1, -1):
        place = middle if way == 1 else middle - 1
        while 0 <= place < len(goals):
            if _surely_beyond(shape, abs(_place_of(goals[at(place)])[1] - y)) > min(least, gap):
                break
            gap, place = min(gap, _gap(shape, cell, goals[at(place)])), place + way
    return gap


@inline
def _surely_beyond(shape: Shape, lines: int) -> int:
    """Return a bound on the gap between cells that are this many rows or columns apart."""
    return 4 * lines**2 if shape.tiling == SQUARES else 3 * max(lines - 1, 0) ** 2


@fixed_kernel
def nearest(
    shape: Shape, costs: np.ndarray, regions: Forest, start: int, goals: np.ndarray,
    bounds: tuple[int, int, int, int], most_reach: int, found: np.ndarray,
) -> int:  # fmt: skip
    """List those of the start's region, within bounds, and return how many. Some may repeat.

    It scans windows round the goals, whose reach doubles until nothing outside them can be nearer.
    With a start of 0, any open cell will do.
    It returns 0 if that takes more than `most_reach`, and counts but drops what does not fit.
    """
    home, reach, work = region_of(regions, start) if start else 0, 2, 0
    group = 1 if len(goals) <= _FEW_GOALS else len(goals)
    while True:
        least, count = _least_gap(shape, goals, start, FAR) if start else FAR, 0
        for first in range(0, len(goals), group):
            some = goals[first : first + group]
            left, top = right, bottom = _place_of(some[0])
            for goal in some:
                x, bottom = _place_of(goal)
                left, right = min(left, x), max(right, x)
            for y in range(max(top - reach, bounds[1]), min(bottom + reach, bounds[3]) + 1):
                width = min(right - left + 2 * reach, shape.stride) + len(some)
                work += width
                checkpoint(work, width)
                for x in range(max(left - reach, bounds[0]), min(right + reach, bounds[2]) + 1):
                    cell = y * shape.stride + x
                    if not costs[at(cell)] or (start and region_of(regions, cell) != home):
                        continue
                    if (
                        _surely_beyond(shape, max(left - x, x - right, top - y, y - bottom, 0))
                        > least
                    ):
                        continue
                    gap = _least_gap(shape, some, cell, least)
                    if gap <= least:
                        least, count = gap, count if gap == least else 0
                        found[min(count, len(found) - 1)], count = cell, count + 1
        if count and least < _surely_beyond(shape, reach + 1):
            return count
        if reach >= most_reach:
            return 0
        reach *= 2
