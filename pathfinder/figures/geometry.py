"""Rectangles in the window, in points from its top left, and how cells map to them."""

import math
from typing import Any, NamedTuple

import numpy as np

Point = tuple[float, float]
Cell = tuple[int, int]
Size = tuple[int, int]
Node = Any  # a cell, or the name of a graph's node, which may be 0
Bounds = tuple[int, int, int, int]  # of cells: left, top, right, bottom; the last two are exclusive
USUAL = 1280, 800  # the points of a window or a picture; a larger picture is this one enlarged


def enclosing(*several: Bounds) -> Bounds:
    lefts, tops, rights, bottoms = zip(*several, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def corners(self) -> tuple[Point, ...]:
        """Return the corners, clockwise from the top left."""
        return self[:2], (self.right, self.y), (self.right, self.bottom), (self.x, self.bottom)

    def holds(self, point: Point | None) -> bool:
        return bool(point and self.x <= point[0] < self.right and self.y <= point[1] < self.bottom)

    def inset(self, across: float, down: float | None = None) -> "Rect":
        down = across if down is None else down
        return Rect(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    @classmethod
    def centred(cls, centre: Any, width: float, height: float) -> "Rect":
        return cls(float(centre[0]) - width / 2, float(centre[1]) - height / 2, width, height)

    def middle(self, width: float, height: float) -> "Rect":
        return self.inset((self.width - width) / 2, (self.height - height) / 2)

    def within(self, other: "Rect") -> "Rect":
        x, y = max(self.x, other.x), max(self.y, other.y)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Rect(x, y, max(right - x, 0), max(bottom - y, 0))

    def around(self, other: "Rect") -> "Rect":
        x, y = min(self.x, other.x), min(self.y, other.y)
        return Rect(x, y, max(self.right, other.right) - x, max(self.bottom, other.bottom) - y)

    def columns(self, count: int, gap: float = 6) -> list["Rect"]:
        pitch = (self.width + gap) / count
        return [
            Rect(self.x + index * pitch, self.y, pitch - gap, self.height) for index in range(count)
        ]

    def rows(self, count: int, gap: float = 6) -> list["Rect"]:
        pitch = (self.height + gap) / count
        return [
            Rect(self.x, self.y + index * pitch, self.width, pitch - gap) for index in range(count)
        ]


class Space:
    """Room that is handed out from its edges. `rest` is what is left."""

    def __init__(self, rect: Rect) -> None:
        self.rest = rect

    def top(self, size: float, gap: float = 0) -> Rect:
        x, y, width, height = self.rest
        self.rest = Rect(x, y + size + gap, width, height - size - gap)
        return Rect(x, y, width, size)

    def bottom(self, size: float, gap: float = 0) -> Rect:
        x, y, width, height = self.rest
        self.rest = Rect(x, y, width, height - size - gap)
        return Rect(x, y + height - size, width, size)

    def left(self, size: float, gap: float = 0) -> Rect:
        x, y, width, height = self.rest
        self.rest = Rect(x + size + gap, y, width - size - gap, height)
        return Rect(x, y, size, height)

    def right(self, size: float, gap: float = 0) -> Rect:
        x, y, width, height = self.rest
        self.rest = Rect(x, y, width - size - gap, height)
        return Rect(x + width - size, y, size, height)


class Slant(NamedTuple):
    """Where a step across and a step down a world lead on the board, as in an isometric level."""

    across: Point = 1, 0
    down: Point = 0, 1

    @property
    def is_sheared(self) -> bool:
        return bool(self.across[1] or self.down[0])

    @property
    def inverse(self) -> "Slant":
        (a, b), (c, d) = self
        area = a * d - b * c
        return Slant((d / area, -b / area), (-c / area, a / area))

    def point(self, x: float, y: float) -> Point:
        (a, b), (c, d) = self
        return a * x + c * y, b * x + d * y

    def applied(self, places: np.ndarray) -> np.ndarray:
        return places if self == UPRIGHT else places @ np.array(self)

    def box(self, rect: Rect) -> Rect:
        """Return the least rectangle that holds what becomes of this one."""
        if self == UPRIGHT:
            return rect
        x, y = zip(*(self.point(*corner) for corner in rect.corners), strict=True)
        return Rect(min(x), min(y), max(x) - min(x), max(y) - min(y))


UPRIGHT = Slant()


class Viewport(NamedTuple):
    """The camera as one pane sees it. `placed` and `rect` measure the board after its slant."""

    pane: Rect
    scale: float  # points a cell, or from a node of a graph to the next
    left: float  # where the board's origin is in the window
    top: float
    slant: Slant = UPRIGHT

    def on_board(self, point: Point) -> Point:
        return (point[0] - self.left) / self.scale, (point[1] - self.top) / self.scale

    def position(self, point: Point) -> Point:
        """Return a point in the world's own axes."""
        return self.slant.inverse.point(*self.on_board(point))

    @property
    def span(self) -> tuple[Point, Point]:
        """Return the least and the greatest `position` in the pane."""
        x, y = zip(*map(self.position, self.pane.corners), strict=True)
        return (min(x), min(y)), (max(x), max(y))

    def centres(self, cells: np.ndarray) -> np.ndarray:
        return self.slant.applied(cells + 0.5) * self.scale + (self.left, self.top)

    def sees(self, points: np.ndarray, beyond: float) -> np.ndarray:
        """Return which points are in the pane, or no further than this from it."""
        rect = self.pane.inset(-beyond)
        is_inside = (points >= rect[:2]) & (points <= (rect.right, rect.bottom))
        return np.asarray(is_inside.all(axis=-1))

    def placed(self, rect: Rect) -> Rect:
        x, y, width, height = (length * self.scale for length in rect)
        return Rect(self.left + x, self.top + y, width, height)

    def rect(self, bounds: Bounds) -> Rect:
        left, top, right, bottom = bounds
        return self.placed(Rect(left, top, right - left, bottom - top))

    def visible(self, width: int, height: int) -> Bounds:
        (left, top), (right, bottom) = (map(math.floor, end) for end in self.span)
        return max(left, 0), max(top, 0), min(right + 1, width), min(bottom + 1, height)
