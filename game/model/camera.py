"""Where the user is looking. One camera serves every pane, whatever its size."""

import math
from typing import NamedTuple

import numpy as np

from .document import Cell, Document
from .geometry import Point, Rect
from .pyramid import Box

_LARGEST_CELL = 160


class Lens(NamedTuple):
    """The camera as one pane sees it."""

    pane: Rect
    scale: float  # points a cell
    left: float  # where the grid's corner is in the window
    top: float

    def position(self, point: Point) -> Point:
        return (point[0] - self.left) / self.scale, (point[1] - self.top) / self.scale

    def cell(self, point: Point) -> Cell:
        x, y = self.position(point)
        return math.floor(x), math.floor(y)

    def centres(self, cells: np.ndarray) -> np.ndarray:
        return (cells + 0.5) * self.scale + (self.left, self.top)

    def rect(self, box: Box) -> Rect:
        left, top, right, bottom = (edge * self.scale for edge in box)
        return Rect(self.left + left, self.top + top, right - left, bottom - top)

    def visible(self, width: int, height: int) -> Box:
        left, top = self.cell((self.pane.x, self.pane.y))
        right, bottom = self.cell((self.pane.right, self.pane.bottom))
        return max(left, 0), max(top, 0), min(right + 1, width), min(bottom + 1, height)


class Camera:
    def __init__(self, document: Document) -> None:
        self._document = document
        self.fit()

    def fit(self) -> None:
        self.zoom = 1.0  # times the scale at which the whole grid fits
        self.centre = 0.5, 0.5  # in shares of the grid

    def lens(self, pane: Rect) -> Lens:
        width, height = self._document.grid.width, self._document.grid.height
        fitted = min(max(pane.width, 1) / width, max(pane.height, 1) / height, _LARGEST_CELL / 2)
        scale = (math.floor(fitted) if fitted > 6 else fitted) * self.zoom  # whole cells are crisp
        left = pane.centre[0] - self.centre[0] * width * scale
        top = pane.centre[1] - self.centre[1] * height * scale
        return Lens(pane, scale, *((round(left), round(top)) if self.zoom == 1 else (left, top)))

    def look_at(self, x: float, y: float) -> None:
        grid = self._document.grid
        self.centre = min(max(x / grid.width, 0), 1), min(max(y / grid.height, 0), 1)

    def pan(self, pane: Rect, dx: float, dy: float) -> None:
        grid, scale = self._document.grid, self.lens(pane).scale
        self.look_at(
            self.centre[0] * grid.width - dx / scale, self.centre[1] * grid.height - dy / scale
        )

    def zoom_at(self, pane: Rect, point: Point, factor: float) -> None:
        """Zoom so that whatever is under the point stays there."""
        lens = self.lens(pane)
        x, y = lens.position(point)
        zoom = max(self.zoom * min(factor, _LARGEST_CELL / lens.scale), 0.5)
        scale, self.zoom = lens.scale * zoom / self.zoom, zoom
        self.look_at(
            x - (point[0] - pane.centre[0]) / scale, y - (point[1] - pane.centre[1]) / scale
        )
