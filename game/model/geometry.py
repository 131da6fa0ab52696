"""Rectangles in the window, in points from its top left."""

from typing import NamedTuple

Point = tuple[float, float]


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

    def holds(self, point: Point | None) -> bool:
        return bool(point and self.x <= point[0] < self.right and self.y <= point[1] < self.bottom)

    def inset(self, across: float, down: float | None = None) -> "Rect":
        down = across if down is None else down
        return Rect(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def middle(self, width: float, height: float) -> "Rect":
        return self.inset((self.width - width) / 2, (self.height - height) / 2)

    def within(self, other: "Rect") -> "Rect":
        x, y = max(self.x, other.x), max(self.y, other.y)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Rect(x, y, max(right - x, 0), max(bottom - y, 0))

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
