"""Where to go when no goal is in reach."""

from typing import Any

import numpy as np

from ..errors import InputError
from ..indexes.regions import forest_of, regions_of
from ..jit import poll
from ..query import Query
from ..worlds.grids import GridSnapshot

_BATCH = 2**21  # cells; NumPy cannot be interrupted within one


def nearest_in_reach(snapshot: Any, query: Query) -> np.ndarray:
    """The cells that the start can reach and that are nearest a goal; none if a goal is one."""
    if not isinstance(snapshot, GridSnapshot):
        raise InputError("closest is for grids, where every cell has a place; leave it out")
    if not snapshot.costs[query.start]:
        return np.empty(0, int)
    numbering, forest = snapshot.numbering, forest_of(snapshot, query.options.movement)
    costs, radius = numbering.inside(snapshot.costs), 0
    home = regions_of(forest, np.array([query.start]))[0]
    while True:
        least = radius**2
        nearest: list[np.ndarray] = []
        for x, y in numbering.nodes(np.atleast_1d(query.goals)).tolist():
            left, right = max(x - radius, 0), min(x + radius + 1, numbering.width)
            bottom, band = min(y + radius + 1, numbering.height), _BATCH // (right - left)
            for top in range(max(y - radius, 0), bottom, band):
                poll()
                rows, columns = np.nonzero(costs[top : min(top + band, bottom), left:right])
                rows, columns = rows + top, columns + left
                cells = (rows + 1) * numbering.stride + columns + 1
                gaps = (columns - x) ** 2 + (rows - y) ** 2
                within = (gaps <= least) & (regions_of(forest, cells) == home)
                if within.any():
                    if (gap := gaps[within].min()) < least:
                        least, nearest = gap, []
                    nearest.append(cells[within & (gaps == least)])
        if nearest:
            return np.unique(np.concatenate(nearest)) if least else np.empty(0, int)
        radius = 2 * radius + 1
