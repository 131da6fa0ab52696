"""Finds the order of controls, and their neighbours, from where they are on screen."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from pathfinder.figures.geometry import Point, Rect

Item = TypeVar("Item")
_SLACK = 1  # points by which two controls may overlap, and still be apart


def reading_order(placed: Sequence[tuple[Rect, Item]]) -> list[Item]:
    """Order by a recursive XY-cut: split into rows, or else take off the leftmost column."""
    parts = _cut(placed, axis=1)
    if len(parts) == 1:
        first, *others = _cut(placed, axis=0)
        parts = [first, [one for column in others for one in column]] if others else parts
    if len(parts) > 1:
        return [item for part in parts for item in reading_order(part)]
    return [item for _, item in sorted(placed, key=lambda one: (one[0].y, one[0].x))]


def _cut(placed: Sequence[tuple[Rect, Item]], axis: int) -> list[list[tuple[Rect, Item]]]:
    parts: list[list[tuple[Rect, Item]]] = []
    reached = -np.inf
    for rect, item in sorted(placed, key=lambda one: one[0][axis]):
        if rect[axis] >= reached - _SLACK:
            parts.append([])
        parts[-1].append((rect, item))
        reached = max(reached, rect[axis] + rect[axis + 2])
    return parts


def neighbour(rect: Rect, others: np.ndarray, way: Point) -> int | None:
    """Return the nearest that way of rows of x, y, width and height. Those in line come first."""
    others, axis = np.reshape(others, (-1, 4)), int(way[0] == 0)
    middles = others[:, :2] + others[:, 2:] / 2 - rect.centre
    gaps = np.abs(middles) - (others[:, 2:] + rect[2:]) / 2
    is_beyond = (middles[:, axis] * way[axis] > _SLACK) & (gaps[:, axis] >= -_SLACK)
    lengths = gaps[:, axis] + 3 * gaps[:, 1 - axis].clip(0) + np.abs(middles[:, 1 - axis]) / 100
    return int(np.where(is_beyond, lengths, np.inf).argmin()) if is_beyond.any() else None


def next_spot(spots: np.ndarray, point: Point, way: Point) -> Point:
    """Return the next that way of rows of x and y, or the nearest if there is none."""
    rects = np.hstack([spots, np.zeros_like(spots)])
    index = neighbour(Rect(*point, 0, 0), rects, way)
    x, y = spots[np.hypot(*(spots - point).T).argmin() if index is None else index].tolist()
    return x, y
