"""A map's own art on its board, but for the cells that have been painted since."""

from collections.abc import Callable

import numpy as np
from PIL import Image

from ..draw.backdrop import Backdrop
from ..draw.display_list import Art
from ..draw.painter import Painter
from ..draw.pyramid import Pyramid, mean
from ..geometry import Bounds, Rect, Viewport
from .cell_numbers import COSTS_FROM

_VEIL, _VEIL_UNDER_COSTS = 0.1, 0.65


class GridArt:
    def __init__(self, backdrop: Backdrop, costs: np.ndarray) -> None:
        assert backdrop.pixels
        self._pixels, self._original, self.rect = backdrop.pixels, backdrop.costs, backdrop.rect
        self._repainted = Pyramid(self._differences(costs, np.s_[:]), mean)

    def _differences(self, costs: np.ndarray, part: slice | tuple[slice, slice]) -> np.ndarray:
        return np.multiply(costs[part] != self._original[part], 255, dtype=np.uint8)

    def note_edit(self, costs: np.ndarray, bounds: Bounds) -> None:
        left, top, right, bottom = bounds
        self._repainted.patch(bounds, self._differences(costs, np.s_[top:bottom, left:right]))

    def shown(self, viewport: Viewport, with_costs: bool) -> Art:
        veil = _VEIL_UNDER_COSTS if with_costs and viewport.scale >= COSTS_FROM else _VEIL
        return Art(self._pixels, self.rect, self._repainted, veil)

    def thumbnail(self) -> Callable[[Painter, Rect, bool], None]:
        pixels = self._pixels.level(0)
        image = Image.frombytes("RGBa", pixels.shape[1::-1], pixels.tobytes()).convert("RGBA")
        size, data = image.size, image.tobytes()
        return lambda painter, rect, landscape: painter.picture(rect, size, data)
