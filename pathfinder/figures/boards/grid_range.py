"""A movement range on a grid: a tint with a line round it."""

import numpy as np

from ..draw.pyramid import Pyramid, mean
from ..draw.tiling import Tiling
from .board import Pane
from .marks import paint_outline

_OPACITY = 60
_MOST_CELLS, _MOST_SIDES = 100_000, 4000  # with more, the tint alone has to do


class GridRange:
    def __init__(self, cells: np.ndarray, shape: tuple[int, ...], tiling: Tiling) -> None:
        image = np.zeros(shape, np.uint8)
        image[cells[:, 1], cells[:, 0]] = _OPACITY
        self.tint = Pyramid(image, mean)
        self._border = tiling.border(cells[: len(cells) * (len(cells) <= _MOST_CELLS)])

    def paint_border(self, pane: Pane) -> None:
        ends, scale = pane.viewport.centres(self._border.reshape(-1, 2, 2)), pane.viewport.scale
        if len(ends := ends[pane.viewport.sees(ends[:, 0], 2 * scale)]) <= _MOST_SIDES:
            paint_outline(pane, ends, min(max(scale / 12, 1.2), 3), "range")
