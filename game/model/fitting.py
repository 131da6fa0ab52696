"""Keeps endpoints that nobody chose in places where the unit fits."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

import pathfinder as pf
from pathfinder.figures.boards.clearance import fitted_within
from pathfinder.figures.geometry import Cell
from pathfinder.query import Body

from .document import Document

_LARGEST_UNIT = 32  # cells; for a larger one, this would hold up a frame


def _nearest_room(grid: pf.Grid, cell: Cell, radius: float, side: int) -> Cell:
    """Return the nearest cell with room within a few widths of the unit, or the cell itself."""
    reach, rim = 3 * math.ceil(radius + side), math.ceil(radius) + side
    corner = np.maximum(np.subtract(cell, reach + rim), 0)
    (left, top), (right, bottom) = corner, np.add(cell, reach + rim + 1)
    fits = fitted_within(grid, Body(side, radius), (left, top, right, bottom))
    ways = np.argwhere(fits.T) + corner - cell
    gaps = np.hypot(*ways.T)
    x, y = (cell + ways[gaps.argmin()]).tolist() if gaps.min(initial=np.inf) <= reach else cell
    return x, y


def fit_endpoints(document: Document, options: Mapping[str, Any]) -> None:
    """Move the endpoints that were picked for a file to where the unit fits, out of the corners."""
    scene, body = document.scene, (options["radius"], options["unit_size"])
    if scene._picked_ends and document.board.has_squares and max(body) <= _LARGEST_UNIT:
        ends = [scene.start, *scene.goals]
        places = {
            cell: _nearest_room(scene.grid, cell, *body)
            for cell in ends
            if cell in scene._picked_ends
        }
        if (moved := [places.get(cell, cell) for cell in ends]) != ends:
            document.edit(start=moved[0], goal=moved[1:], _picked_ends=tuple(places.values()))
            document.commit()
