"""Finds a place for each label, clear of lines, nodes and the other labels.

A box is a row of left, top, right, bottom, in points.
"""

import numpy as np

from ..geometry import Rect
from .raster import rasterised

_GRAIN = 2  # points; obstacles are counted on a grid of this
_LINE, _NODE, _OUTSIDE = 20, 30, 60  # what a square point of each costs to cover
_LABEL = 0.5, 2, 6, 20, 100, 100  # likewise, in each round
CLEAR = 1.4  # a label of less clarity needs a leader, which is a line to its node
_NEIGHBOURS = 14  # the nearest nodes, which are all that a label could be taken to belong to
_CLEARANCE = np.array([-2, -1, 2, 1])
# Sides of a node, best first, each as a direction.
_SIDES = np.array([
    (1, 0), (0, -1), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, -1), (-1, 1),
    (1, -0.5), (1, 0.5), (-1, -0.5), (-1, 0.5), (0.6, -1), (-0.6, -1), (0.6, 1), (-0.6, 1),
])  # fmt: skip
_REACHES = np.array([1, 1.5, 2.3]).repeat(len(_SIDES))  # each side is also tried from farther off
# Shares of the way along an edge, from its middle outwards. Each is tried on both sides.
_OFF_MIDDLE = np.array([0, *(way * n for n in range(1, 13) for way in (-1, 1))])[:-1]
_ALONG = (0.5 + 0.025 * _OFF_MIDDLE).repeat(2)
_PREFERENCE = 2.0 * np.arange(len(_ALONG)) + 60 * (_REACHES - 1)


def _boxes(centres: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    return np.concatenate([centres - sizes / 2, centres + sizes / 2], -1)


def holding(boxes: np.ndarray, point: np.ndarray) -> np.ndarray:
    """Return the rows of the boxes that a point is in."""
    return np.flatnonzero(((boxes[:, :2] <= point) & (point <= boxes[:, 2:])).all(1))


def round_nodes(points: np.ndarray, gaps: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Return [node, choice] of boxes that are each a gap away from the node's centre."""
    sides = np.resize(_SIDES, (len(_REACHES), 2))
    corners = abs(sides).min(1) == 1
    outward = np.trunc(sides) * (np.where(corners, 0.75, 1) * _REACHES)[:, None]
    sizes = sizes[:, None]
    return _boxes(points[:, None] + outward * gaps[:, None, None] + sides * sizes / 2, sizes)


def anchors(boxes: np.ndarray, points: np.ndarray) -> np.ndarray:
    """Return, across and down, the share of a box's spare room that goes before its text.

    Whatever room is not needed is left on the side that is far from the node.
    """
    return ((points > boxes[..., :2]).astype(float) + (points >= boxes[..., 2:])) / 2


def _distances(boxes: np.ndarray, points: np.ndarray) -> np.ndarray:
    left, top, right, bottom = np.moveaxis(boxes.astype(np.float32), -1, 0)
    x, y = np.moveaxis(points.astype(np.float32), -1, 0)
    across, down = x - np.clip(x, left, right), y - np.clip(y, top, bottom)
    return np.sqrt(across**2 + down**2)


def clarity(choices: np.ndarray, points: np.ndarray, headings: np.ndarray) -> np.ndarray:
    """Return, as [node, choice], how many times farther any other node is than the label's own.

    `headings` are the sizes of the first lines. Each is judged alone and with a line under it.
    """
    spots, own, sizes = points @ (1, 1j), points[:, None], headings[:, None]
    others = points[np.argsort(abs(spots[:, None] - spots))[:, 1 : _NEIGHBOURS + 1]]
    spare = (choices[..., 2:] - choices[..., :2] - sizes) * anchors(choices, own)
    corners = choices[..., :2] + spare, choices[..., :2] + spare * (1, 0)
    parts = np.array([choices, *(_boxes(corner + sizes / 2, sizes) for corner in corners)])
    nearest = _distances(parts[..., None, :], others[:, None]).min(-1, initial=np.inf)
    return (nearest / _distances(parts, own)).min(0)


def ambiguity_cost(clarities: np.ndarray) -> np.ndarray:
    """Return what it costs that a label could be taken for another node's."""
    return np.interp(clarities, (1, CLEAR, CLEAR + 0.01, 2.4), (360, 300, 200, 0))


def with_leaders(choices: np.ndarray, points: np.ndarray, radius: float) -> np.ndarray:
    """Return the boxes, stretched to their nodes' rims so that no other label lies on a leader."""
    own = points[:, None]
    ways = np.clip(own, choices[..., :2], choices[..., 2:]) - own
    rims = own + ways * radius / np.linalg.norm(ways, axis=-1, keepdims=True)
    return np.dstack([np.minimum(choices[..., :2], rims), np.maximum(choices[..., 2:], rims)])


def beside_edges(
    ends: np.ndarray, gap: float, sizes: np.ndarray, one_sided: np.ndarray
) -> np.ndarray:
    """Return boxes near the middle, as [edge, choice]. A `one_sided` edge has only its left."""
    starts, spans = ends[:, :2], ends[:, 2:] - ends[:, :2]
    left = spans[:, ::-1] * (1, -1) / np.maximum(np.hypot(*spans.T), 1e-9)[:, None]
    left *= np.where((left[:, 1] > 0) & ~one_sided, -1, 1)[:, None]  # above comes first
    offsets = left * ((abs(left) * sizes).sum(1, keepdims=True) / 2 + gap)
    sides = np.where(one_sided[:, None], 1, np.resize([1, -1], len(_ALONG)))
    middles = starts[:, None] + spans[:, None] * _ALONG[:, None]
    return _boxes(middles + offsets[:, None] * sides[..., None], sizes[:, None])


def _overlaps(boxes: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Return the area that each box shares with all the others."""
    across, down = (
        np.minimum(boxes[..., axis + 2, None], others[:, axis + 2])
        - np.maximum(boxes[..., axis, None], others[:, axis])
        for axis in (0, 1)
    )
    return (np.maximum(across, 0) * np.maximum(down, 0)).sum(-1)


def obstruction(
    choices: np.ndarray, size: tuple[int, int], ends: np.ndarray, nodes: np.ndarray, radius: float,
    bounds: Rect,
) -> np.ndarray:  # fmt: skip
    """Return what it costs for each box to cover lines and nodes, and to leave the bounds."""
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
    """Return a choice for each label, or -1 for one that is left out for lack of room.

    Each takes its best place in turn. An overlap costs more in each round, so the label that has
    somewhere else to go moves first. If it `keeps_clear`, one that would cross a line has no room.
    """
    costs, chosen = costs + _PREFERENCE, np.zeros((len(choices), 4))
    if keeps_clear:  # nodes are close, so a name that stood farther off would seem another's
        costs[:, _REACHES > 1] = np.inf
    low, high = choices[..., :2].min(1), choices[..., 2:].max(1)
    meets = (low[:, None, 0] < high[:, 0]) & (low[:, None, 1] < high[:, 1])
    meets &= meets.T & ~np.eye(len(choices), dtype=bool)
    rivals = [np.flatnonzero(row) for row in meets]
    roomy, picks = choices + _CLEARANCE, np.full(len(choices), -1)
    for price in _LABEL[-1:] if len(choices) > 200 else _LABEL[-3:] if may_drop else _LABEL:
        for label, others in enumerate(rivals):
            shared = _overlaps(roomy[label], chosen[others])
            best = (costs[label] + price * shared).argmin()
            is_crowded = shared[best] > 40 or (keeps_clear and costs[label, best] > 18 * _LINE)
            picks[label] = -1 if may_drop and is_crowded else best
            chosen[label] = choices[label, best] * (picks[label] >= 0)
    return picks
