"""Where the user is looking. One camera serves every pane, whatever its size."""

import numpy as np

from pathfinder.figures.geometry import Point, Rect, Viewport
from pathfinder.figures.panes import shares_of, viewport_on

from .document import Document
from .settings import Settings


class Camera:
    def __init__(self, document: Document, settings: Settings) -> None:
        self._document, self._settings = document, settings
        self.fit()

    def fit(self) -> None:
        self._document.board.reframe()
        self.zoom = 1.0  # times the scale at which the whole board fits
        self.centre = 0.5, 0.5  # in shares of its extent

    def close_in_on_free_cells(self) -> None:
        """Zoom in on the free cells, if they take up a small part of the grid."""
        is_free = self._document.grid.costs > 0
        if is_free.any():
            ends = np.array([np.flatnonzero(is_free.any(axis))[[0, -1]] for axis in (0, 1)])
            if (zoom := 0.85 * min(is_free.shape[::-1] / (np.ptp(ends, axis=1) + 1))) > 1.3:
                self.zoom = float(zoom)
                self.look_at(*(ends.mean(axis=1) + 0.5).tolist())

    @property
    def _focus(self) -> Point:
        x, y, width, height = self._document.board.extent
        return x + self.centre[0] * width, y + self.centre[1] * height

    def viewport(self, pane: Rect) -> Viewport:
        board, switches = self._document.board, self._settings.switches
        return viewport_on(board, pane, switches, self.zoom, self.centre)

    def look_at(self, x: float, y: float) -> None:
        """Centre the view on a point, measured as `Viewport.position` measures it."""
        self._centre_on(*self._document.board.slant.point(x, y))

    def _centre_on(self, x: float, y: float) -> None:
        self.centre = shares_of(self._document.board, x, y)

    def pan(self, pane: Rect, dx: float, dy: float) -> None:
        (x, y), scale = self._focus, self.viewport(pane).scale
        self._centre_on(x - dx / scale, y - dy / scale)

    def zoom_at(self, pane: Rect, point: Point, factor: float) -> None:
        """Zoom so that whatever is under the point stays there."""
        viewport = self.viewport(pane)
        x, y = viewport.on_board(point)
        most = max(self._document.board.largest_scale * self.zoom / viewport.scale, 2)
        zoom = min(max(self.zoom * factor, 0.5), most)
        scale, self.zoom = viewport.scale * zoom / self.zoom, zoom
        self._centre_on(
            x - (point[0] - pane.centre[0]) / scale, y - (point[1] - pane.centre[1]) / scale
        )
