"""Finds the order of controls, and their neighbours, from where they are on screen."""

from collections.abc import Sequence
from itertools import accumulate
from typing import TypeVar

import numpy as np

from ..geometry import Point, Rect

Item = TypeVar("Item")
_GUTTER = 12  # points; by this much, a gap between columns must beat the gaps between rows
_SLACK = 1  # by which two controls may overlap, and still be apart


def reading_order(placed: Sequence[tuple[Rect, Item]]) -> list[Item]:
    """A recursive XY-cut: split at the widest gap, and read each part in turn."""
    gap, rows = _cut(placed, axis=1)
    gutter, columns = _cut(placed, axis=0)
    parts = columns if columns[1:] and (gutter > gap + _GUTTER or not rows[1:]) else rows
    if parts[1:]:
        return [item for part in parts for item in reading_order(part)]
    return [item for _, item in sorted(placed, key=lambda one: (one[0].y, one[0].x))]


def _cut(
    placed: Sequence[tuple[Rect, Item]], axis: int
) -> tuple[float, list[list[tuple[Rect, Item]]]]:
    """The widest gap along an axis, and the parts between all the gaps that are as wide."""
    ordered = sorted(placed, key=lambda one: one[0][axis])
    reached = accumulate((rect[axis] + rect[axis + 2] for rect, _ in ordered), max)
    gaps = [rect[axis] - end for (rect, _), end in zip(ordered[1:], reached, strict=False)]
    widest, parts = max(gaps, default=0), [ordered[:1]]
    for gap, one in zip(gaps, ordered[1:], strict=True):
        if gap >= max(widest, 0) - _SLACK:
            parts.append([])
        parts[-1].append(one)
    return widest, parts


def neighbour(rect: Rect, others: np.ndarray, way: Point) -> int | None:
    """Of rows of x, y, width and height, the nearest that way. Those in line come first."""
    others, axis = np.reshape(others, (-1, 4)), int(way[0] == 0)
    middles = others[:, :2] + others[:, 2:] / 2 - rect.centre
    gaps = np.abs(middles) - (others[:, 2:] + rect[2:]) / 2
    is_beyond = (middles[:, axis] * way[axis] > _SLACK) & (gaps[:, axis] >= -_SLACK)
    lengths = gaps[:, axis] + 3 * gaps[:, 1 - axis].clip(0) + np.abs(middles[:, 1 - axis]) / 100
    return int(np.where(is_beyond, lengths, np.inf).argmin()) if is_beyond.any() else None


def next_spot(spots: np.ndarray, point: Point, way: Point) -> Point:
    """Of rows of x and y, the next that way, or the nearest if there is none."""
    rects = np.hstack([spots, np.zeros_like(spots)])
    index = neighbour(Rect(*point, 0, 0), rects, way)
    x, y = spots[np.hypot(*(spots - point).T).argmin() if index is None else index].tolist()
    return x, y
