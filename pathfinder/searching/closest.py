"""Finds the cells of a set that are nearest, in a straight line, to any of some goals.

It is a branch and bound over quarters of the grid. Each block keeps only the goals that could be
nearest to one of its cells, so the work follows the area that is nearer than the answer.
"""

import heapq
import math
from collections.abc import Callable
from itertools import count

import numpy as np

from ..jit import poll
from ..worlds import hexes
from ..worlds.cell_snapshots import CellSnapshot

_LEAF_PAIRS, _SMALLEST_LEAF = 2**13, 64  # of cells and goals; and of cells


def nearest_cells(
    snapshot: CellSnapshot,
    goals: np.ndarray,
    among: np.ndarray | Callable[[np.ndarray], np.ndarray],
) -> np.ndarray:
    """Ascending. `among` is the set's cells, or says which of some open cells are in it."""
    numbering = snapshot.numbering
    low, high = np.zeros(2, int), np.array([numbering.width, numbering.height])
    if isinstance(among, np.ndarray):
        points, members = numbering.nodes(among), np.zeros(numbering.count, bool)
        low, high, members[among] = points.min(0), points.max(0) + 1, True
        among = members.__getitem__
    targets, weights = hexes.halves(snapshot.layout, numbering.nodes(goals))
    pitch = 1 + np.equal(weights, 1)  # of the cells, in those coordinates
    least, nearest, ages = math.inf, [np.empty(0, np.int64)], count()
    blocks = [(0, next(ages), low, high, targets)]
    while blocks and blocks[0][0] <= least:
        poll()
        _, _, low, high, targets = heapq.heappop(blocks)
        if (high - low).prod() > max(_LEAF_PAIRS // len(targets), _SMALLEST_LEAF):
            for part in _halves(low, high):
                before, after = part[0] * pitch - targets, targets - (part[1] * pitch - 1)
                near = np.maximum(np.maximum(before, after), 0) ** 2 @ weights
                far = np.minimum(before, after) ** 2 @ weights
                kept = targets[near <= min(far.min(), least)]
                if len(kept):
                    heapq.heappush(blocks, (near.min(), next(ages), *part, kept))
            continue
        rows = (np.arange(low[1], high[1]) + 1) * numbering.stride
        cells = np.add.outer(rows, np.arange(low[0], high[0]) + 1).ravel()
        cells = cells[snapshot.is_open(cells)]
        if len(cells := cells[among(cells)]):
            points = hexes.halves(snapshot.layout, numbering.nodes(cells))[0]
            gaps = ((points[:, None] - targets) ** 2 @ weights).min(axis=1)
            if gaps.min() < least:
                least, nearest = gaps.min(), []
            nearest.append(cells[gaps == least])
    return np.sort(np.concatenate(nearest))


def _halves(low: np.ndarray, high: np.ndarray) -> list[tuple[np.ndarray, np.ndarray]]:
    is_longer = np.arange(2) == (high - low).argmax()
    middle = (low + high) // 2
    return [(low, np.where(is_longer, middle, high)), (np.where(is_longer, middle, low), high)]
