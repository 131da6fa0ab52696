"""Finds a place for each label, clear of lines, nodes and the other labels.

A box is a row of left, top, right, bottom, in points.
"""

import numpy as np

from ..geometry import Rect
from .raster import rasterised

_GRAIN = 2  # points; obstacles are counted on a grid of this
_LINE, _NODE, _LABEL, _OUTSIDE = 20, 12, 20, 12  # what a square point of each costs to cover
_CLEARANCE = np.array([-2, -1, 2, 1])
# Sides of a node, best first, each as a direction.
_SIDES = np.array([
    (1, 0), (0, -1), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, -1), (-1, 1),
    (1, -0.5), (1, 0.5), (-1, -0.5), (-1, 0.5), (0.6, -1), (-0.6, -1), (0.6, 1), (-0.6, 1),
])  # fmt: skip
_REACHES = np.array([1, 1.6]).repeat(len(_SIDES))  # each side is also tried from farther off
# Shares of the way along an edge, from its middle outwards. Each is tried on both sides.
_OFF_MIDDLE = np.array([0, *(way * n for n in range(1, 9) for way in (-1, 1))])[: len(_SIDES)]
_ALONG = (0.5 + 0.035 * _OFF_MIDDLE).repeat(2)
_PREFERENCE = 2.0 * np.arange(len(_ALONG)) + 20 * (_REACHES > 1)


def _boxes(centres: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    return np.concatenate([centres - sizes / 2, centres + sizes / 2], -1)


def holding(boxes: np.ndarray, point: np.ndarray) -> np.ndarray:
    """The rows of the boxes that a point is in."""
    return np.flatnonzero(((boxes[:, :2] <= point) & (point <= boxes[:, 2:])).all(1))


def round_nodes(points: np.ndarray, gaps: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """[node, choice] of boxes that are each a gap away from the node's centre."""
    sides = np.tile(_SIDES, (2, 1))
    corners = abs(sides).min(1) == 1
    outward = np.trunc(sides) * (np.where(corners, 0.72, 1) * _REACHES)[:, None]
    sizes = sizes[:, None]
    return _boxes(points[:, None] + outward * gaps[:, None, None] + sides * sizes / 2, sizes)


def beside_edges(
    ends: np.ndarray, gap: float, sizes: np.ndarray, one_sided: np.ndarray
) -> np.ndarray:
    """[edge, choice] of boxes near the middle. An edge that is `one_sided` has only its left."""
    starts, spans = ends[:, :2], ends[:, 2:] - ends[:, :2]
    left = spans[:, ::-1] * (1, -1) / np.maximum(np.hypot(*spans.T), 1e-9)[:, None]
    left *= np.where((left[:, 1] > 0) & ~one_sided, -1, 1)[:, None]  # above comes first
    offsets = left * ((abs(left) * sizes).sum(1, keepdims=True) / 2 + gap)
    sides = np.where(one_sided[:, None], 1, np.resize([1, -1], len(_ALONG)))
    middles = starts[:, None] + spans[:, None] * _ALONG[:, None]
    return _boxes(middles + offsets[:, None] * sides[..., None], sizes[:, None])


def _overlaps(boxes: np.ndarray, others: np.ndarray) -> np.ndarray:
    """The area that each box shares with all the others."""
    low = np.maximum(boxes[..., None, :2], others[:, :2])
    sides = np.maximum(np.minimum(boxes[..., None, 2:], others[:, 2:]) - low, 0)
    return (sides[..., 0] * sides[..., 1]).sum(-1)


def obstruction(
    choices: np.ndarray, size: tuple[int, int], ends: np.ndarray, nodes: np.ndarray, radius: float,
    bounds: Rect,
) -> np.ndarray:  # fmt: skip
    """What it costs for each box to cover lines and nodes, and to leave the bounds."""
    columns, rows = size[0] // _GRAIN, size[1] // _GRAIN
    busy = _LINE * rasterised(ends / _GRAIN, (columns, rows))[0]
    discs = np.maximum(np.rint(_boxes(nodes, np.array(1.7 * radius)) / _GRAIN), 0).astype(int)
    for left, top, right, bottom in discs.tolist():
        busy[top:bottom, left:right] = _NODE
    sums = np.pad(busy.cumsum(0, float).cumsum(1), ((1, 0), (1, 0))) * _GRAIN**2
    cells = np.clip(np.rint((choices + _CLEARANCE) / _GRAIN), 0, (columns, rows) * 2).astype(int)
    x0, y0, x1, y1 = np.moveaxis(cells, -1, 0)
    inside = _overlaps(choices, np.array([[bounds.x, bounds.y, bounds.right, bounds.bottom]]))
    outside = (choices[..., 2:] - choices[..., :2]).prod(-1) - inside
    return sums[y1, x1] - sums[y0, x1] - sums[y1, x0] + sums[y0, x0] + _OUTSIDE * outside


def choose(choices: np.ndarray, costs: np.ndarray, may_drop: bool, keeps_clear: bool) -> np.ndarray:
    """A box for each label, or NaNs for one that is left out for lack of room.

    Each takes its best place in turn, and then thinks again, knowing where the rest are. If it
    `keeps_clear`, a label that would cross a line has no room either.
    """
    costs, chosen = costs + _PREFERENCE, np.zeros((len(choices), 4))
    if keeps_clear:  # nodes are close, so a name that stood farther off would seem another's
        costs[:, _REACHES > 1] = np.inf
    low, high = choices[..., :2].min(1), choices[..., 2:].max(1)
    meets = (low[:, None, 0] < high[:, 0]) & (low[:, None, 1] < high[:, 1])
    meets &= meets.T & ~np.eye(len(choices), dtype=bool)
    rivals = [np.flatnonzero(row) for row in meets]
    roomy = choices + _CLEARANCE
    for _ in range(1 if len(choices) > 200 else 3):
        for label, others in enumerate(rivals):
            shared = _overlaps(roomy[label], chosen[others])
            best = (costs[label] + _LABEL * shared).argmin()
            is_crowded = shared[best] > 40 or (keeps_clear and costs[label, best] > 18 * _LINE)
            chosen[label] = 0 if may_drop and is_crowded else choices[label, best]
    return np.where(chosen.any(1, keepdims=True), chosen, np.nan)
