"""Builds a display list."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from ..geometry import Lens, Rect
from . import glyphs
from .display_list import (
    LEFT,
    Box,
    Clip,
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


class Painter:
    """Paints one frame. It takes points, from the top left, and colours by their role."""

    glyphs = glyphs  # measures text as every back end sets it

    def __init__(self, screen: Rect, theme: Theme) -> None:
        self.screen = self.clip = screen
        self.theme = theme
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
        """Lines with round ends, from rows of x0, y0, x1, y1."""
        self._items.append(Segments(packed(ends), width, role))

    def arrows(self, tails: np.ndarray, tips: np.ndarray, head: float, role: str) -> None:
        back = (tails - tips) * head / np.hypot(*(tails - tips).T)[:, None]
        side = 0.75 * back[:, ::-1] * (1, -1)
        starts = np.vstack([tails, tips + back + side, tips + back - side])
        self.segments(np.hstack([starts, np.tile(tips, (3, 1))]), 1.3, role)

    def text(
        self, text: str, rect: Rect, role: str = "text", font: Font = BODY, align: float = LEFT
    ) -> None:
        """One line, in the middle of the rectangle's height, cut short if it is too wide."""
        self._items.append(Text(text, rect, role, font, align))

    def tokens(self, shape: TokenShape, role: str, size: float, centres: np.ndarray) -> None:
        self._items.append(Tokens(shape, role, size, packed(centres)))

    def picture(self, rect: Rect, size: tuple[int, int], pixels: bytes) -> None:
        self._items.append(Picture(rect, size, pixels))

    def ground(self, lens: Lens, terrain: Pyramid, overlay: Overlay) -> None:
        self._items.append(Ground(lens, terrain, terrain.version, overlay))
