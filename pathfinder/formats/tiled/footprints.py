"""What a shape blocks: the cells whose centres it covers, and the steps that it cuts.

Both come from a scan conversion in axial coordinates, where centres are the whole points.
"""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ...errors import InputError
from ...worlds.geometry import Geometry
from ...worlds.limits import MAX_CROSSINGS
from ..levels.budget import CALL, Budget
from .placing import Outline

# Centres are taken to lie a hair to the right, and less than that below. So none is on an edge,
# and of two shapes that meet at a centre, exactly one covers it.
_NUDGE = np.array([1e-6, 1e-8])
# For each step: axes in which it adds 1 to the first coordinate, and nothing to the second.
_AXES = {(1, 0): [(1, 0), (0, 1)], (0, 1): [(0, 1), (1, 0)], (-1, 1): [(-1, 1), (1, 0)]}
_INVERSES = {step: np.linalg.inv(axes) for step, axes in _AXES.items()}
_MOST_CORNERS = 300  # of a shape that is tested for being stout


class Footprint(NamedTuple):
    runs: np.ndarray  # int (n, 3): v, the first u, and one past the last
    cuts: np.ndarray  # int (n, 2, 2): the two ends of each step
    is_block: bool = False  # the rectangle of a tile's image

    @property
    def is_empty(self) -> bool:
        return not (len(self.runs) or len(self.cuts))


def block(left: int, top: int, right: int, bottom: int) -> Footprint:
    rows = np.arange(top, bottom)
    runs = np.column_stack([rows, np.full_like(rows, left), np.full_like(rows, right)])
    return Footprint(runs, np.empty((0, 2, 2), int), is_block=True)


ONE_CELL, NOTHING = block(0, 0, 1, 1), block(0, 0, 0, 0)


def footprint_of(outlines: Iterable[Outline], geometry: Geometry, budget: Budget) -> Footprint:
    runs, cuts = [NOTHING.runs], [NOTHING.cuts]
    reach = geometry.width + geometry.height
    for outline in outlines:
        budget.spend(5 * CALL + 20 * len(outline.points))
        points = geometry.axial(outline.points - _NUDGE)
        if outline.is_closed and not geometry.layout and (box := _stout_box(points, reach)):
            runs.append(box.runs)
            continue
        if outline.is_closed:
            points = np.concatenate([points, points[:1]])
            pairs = _crossings(points, reach, budget)
            pairs = pairs[np.lexsort(pairs.T)].reshape(-1, 2, 2)  # the even-odd rule
            found = np.column_stack([pairs[:, 0, 1], pairs[:, :, 0]])
            runs.append(found[found[:, 1] < found[:, 2]])
            if _is_stout(points, geometry):
                continue
        for step in geometry.steps:
            heads = _crossings(points @ _INVERSES[step], reach, budget) @ _AXES[step]
            cuts.append(np.stack([heads - step, heads], axis=1))
        _check_crossings(sum(map(len, cuts)))
    return Footprint(np.concatenate(runs), np.concatenate(cuts))


def _stout_box(points: np.ndarray, reach: int) -> Footprint | None:
    """Return the footprint quickly for an upright rectangle of at least a cell each way."""
    if len(points) != 4:
        return None
    (left, top), second, (right, bottom), fourth = points.tolist()
    is_upright = second == [right, top] and fourth == [left, bottom]
    if not is_upright or min(right - left, bottom - top) < 1 - 1e-6:
        return None
    return block(*(min(max(math.ceil(end), -reach), reach) for end in (left, top, right, bottom)))


def _crossings(points: np.ndarray, reach: int, budget: Budget) -> np.ndarray:
    """Return int (n, 2): wherever a chain crosses a whole y, the next whole x, and that y."""
    lines = np.clip(np.ceil(points[:, 1]), -reach, reach).astype(int)
    counts = np.abs(np.diff(lines))
    _check_crossings(total := int(counts.sum()))
    budget.spend(40 * total)
    edges = np.repeat(np.arange(len(counts)), counts)
    firsts = np.minimum(lines[:-1], lines[1:]) - (counts.cumsum() - counts)
    y = firsts[edges] + np.arange(total)
    (ax, ay), (bx, by) = points[edges].T, points[edges + 1].T
    x = np.ceil(ax + (y - ay) * (bx - ax) / (by - ay))
    return np.column_stack([np.clip(x, -reach - 1, reach + 1).astype(int), y])


def _check_crossings(count: int) -> None:
    if count > MAX_CROSSINGS:
        raise InputError(
            f"a shape crosses over {MAX_CROSSINGS:,} rows and columns in all; simplify it"
        )


def _is_stout(ring: np.ndarray, geometry: Geometry) -> bool:
    """Return whether it is convex, and too wide to step over. Its corners then need no fences."""
    if len(ring) > _MOST_CORNERS:
        return False
    if geometry.layout:  # so that every step is 1 long
        ring = ring @ np.array([(1, 0), (0.5, 0.75**0.5)])
    edges = np.diff(ring, axis=0)
    lengths = np.hypot(*edges.T)
    real = lengths > 1e-9
    normals = edges[real, ::-1] * (1, -1) / lengths[real, None]
    depths = ring @ normals.T - (ring[:-1][real] * normals).sum(axis=1)
    before, behind = depths.max(axis=0), -depths.min(axis=0)
    is_convex = (np.minimum(before, behind) < 1e-6).all()
    return bool(real.any() and is_convex and (before + behind).min() > 1 - 1e-6)
