"""Where the user is looking. One camera serves every pane, whatever its size."""

import math

from ..geometry import Lens, Point, Rect
from .document import Document

_LARGEST_CELL = 160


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
