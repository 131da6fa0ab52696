"""Builds a display list."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from ..geometry import Rect, Viewport
from .display_list import (
    LEFT,
    Art,
    Box,
    Clip,
    Cutouts,
    Figures,
    Fill,
    Frame,
    Ground,
    Item,
    Overlay,
    Picture,
    Segments,
    Text,
    Tokens,
    TokenShape,
    Triangle,
    packed,
)
from .glyphs import BODY, Font
from .pyramid import Pyramid
from .theme import Theme
from .tiling import SQUARES, Tiling
from .unit_art import Outfit


class Painter:
    """Paints one frame. It takes points, from the top left, and colours by their role."""

    def __init__(self, screen: Rect, theme: Theme, density: float = 1) -> None:
        self.screen = self.clip = screen
        self.theme = theme
        self.density = density  # pixels a point, for what has to be painted as an image
        self._items: list[Item] = []

    def frame(self) -> Frame:
        return Frame(self.screen, self.theme, tuple(self._items))

    @contextmanager
    def clipped(self, rect: Rect) -> Iterator[None]:
        outer_clip, outer_items = self.clip, self._items
        self.clip, self._items = rect.within(self.clip), []
        yield
        outer_items.append(Clip(self.clip, tuple(self._items)))
        self.clip, self._items = outer_clip, outer_items

    def fill(self, rect: Rect, role: str) -> None:
        self._items.append(Fill(rect, role))

    def box(self, rect: Rect, role: str, radius: float = 0, stroke: float = 0) -> None:
        self._items.append(Box(rect, role, min(radius, rect.width / 2, rect.height / 2), stroke))

    def triangle(self, rect: Rect, role: str, pointing: tuple[int, int]) -> None:
        self._items.append(Triangle(rect, role, pointing))

    def segments(self, ends: np.ndarray, width: float, role: str) -> None:
        """Paint lines with round ends, from rows of x0, y0, x1, y1."""
        self._items.append(Segments(packed(ends), width, role))

    def discs(self, centres: np.ndarray, size: float, role: str) -> None:
        self.segments(np.tile(centres, 2), size, role)

    def arrows(
        self, tails: np.ndarray, tips: np.ndarray, head: float, role: str, width: float = 1.3
    ) -> None:
        left, right = _barbs(tails, tips, head, 0.75)
        starts = np.vstack([tails, left, right])
        self.segments(np.hstack([starts, np.tile(tips, (3, 1))]), width, role)

    def arrowheads(
        self, tails: np.ndarray, tips: np.ndarray, length: float, role: str, width: float
    ) -> None:
        """Paint solid heads with no shafts. Each is a fan of lines from its tip."""
        fan = [
            barb for spread in (0.36, 0.22, 0.08) for barb in _barbs(tails, tips, length, spread)
        ]
        self.segments(np.hstack([np.vstack(fan), np.tile(tips, (len(fan), 1))]), width, role)

    def text(
        self, text: str, rect: Rect, role: str = "text", font: Font = BODY, align: float = LEFT
    ) -> None:
        """Paint one line in the middle of the rectangle's height, cut short if it is too wide."""
        self._items.append(Text(text, rect, role, font, align))

    def tokens(self, shape: TokenShape, role: str, size: float, centres: np.ndarray) -> None:
        self._items.append(Tokens(shape, role, size, packed(centres)))

    def figures(self, size: float, looks: tuple[tuple[Outfit, int], ...], rows: np.ndarray) -> None:
        if len(rows):
            self._items.append(Figures(size, looks, packed(rows)))

    def cutouts(self, name: str, height: float, feet: np.ndarray, faces_left: bool = False) -> None:
        self._items.append(Cutouts(name, height, packed(feet), faces_left))

    def picture(self, rect: Rect, size: tuple[int, int], pixels: bytes) -> None:
        self._items.append(Picture(rect, size, pixels))

    def ground(
        self,
        viewport: Viewport,
        terrain: Pyramid,
        overlay: Overlay,
        network: bool = False,
        tiling: Tiling = SQUARES,
        art: Art | None = None,
        landscape: bool = False,
    ) -> None:
        self._items.append(
            Ground(viewport, terrain, terrain.version, overlay, network, tiling, art, landscape)
        )


def _barbs(
    tails: np.ndarray, tips: np.ndarray, length: float, spread: float
) -> tuple[np.ndarray, np.ndarray]:
    back = (tails - tips) * length / np.maximum(np.hypot(*(tails - tips).T), 1e-9)[:, None]
    side = spread * back[:, ::-1] * (1, -1)
    return tips + back + side, tips + back - side
