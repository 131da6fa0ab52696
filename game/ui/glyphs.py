"""Text as rectangles of one texture, from the fonts that come with Arcade."""

import functools
from typing import NamedTuple

import arcade
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from pathfinder.wording import printable

_LONGEST = 2000  # characters; no more could fit on a screen


class Font(NamedTuple):
    face: str
    size: float


BODY = Font("Sans_Regular", 14)
BOLD = Font("Sans_Bold", 14)
SMALL = Font("Sans_Regular", 12)
CAPS = Font("Sans_Bold", 11)
TINY = Font("Sans_Regular", 10)
TITLE = Font("Sans_Bold", 17)
FIGURE = Font("Sans_Bold", 20)
CODE = Font("Mono_Regular", 12)


@functools.lru_cache(64)
def _face(font: Font, scale: float) -> ImageFont.FreeTypeFont:
    path = arcade.resources.resolve(f":system:fonts/ttf/Liberation/Liberation_{font.face}.ttf")
    return ImageFont.truetype(path, max(font.size * scale, 1), layout_engine=ImageFont.Layout.BASIC)


class Glyphs:
    """Measures are in points; rectangles are in pixels, `scale` to a point."""

    def __init__(self, ctx: arcade.ArcadeContext, scale: float) -> None:
        self._scale = scale
        self._phases = 4 if scale <= 1.5 else 1  # positions within a pixel, for even spacing
        self._side = 1024 if scale <= 2 else 4096
        self.texture = ctx.texture((self._side, self._side), components=1)
        self.width = functools.lru_cache(4096)(self._width)
        self.wrap = functools.lru_cache(256)(self._wrap)
        self._advance = functools.lru_cache(8192)(self._measure)
        self.reset()

    def reset(self) -> None:
        self._placed: dict[tuple[Font, str, int], tuple[int, ...]] = {}
        self._x = self._y = self._shelf = 0
        self.full = False

    def _measure(self, font: Font, character: str) -> float:
        # At a large size, where hinting does not round each advance to a whole pixel.
        return (
            _face(font._replace(size=2048), 1).getlength(character) * font.size * self._scale / 2048
        )

    def _width(self, text: str, font: Font) -> float:
        return sum(self._advance(font, character) for character in text[:_LONGEST]) / self._scale

    def fitted(self, text: str, font: Font, width: float) -> str:
        """The text, cut short with an ellipsis if it must be."""
        return (
            text
            if self.width(text, font) <= width
            else self._head(text, font, width - font.size) + "…"
        )

    def _head(self, text: str, font: Font, width: float) -> str:
        used = np.cumsum([self._advance(font, character) for character in text[:_LONGEST]])
        return text[: max(int(np.searchsorted(used, width * self._scale, "right")), 1)]

    def _wrap(self, text: str, font: Font, width: float) -> list[str]:
        lines, rest = [], " ".join(text[:_LONGEST].split())
        while rest:
            line = self._head(rest, font, width)
            if len(line) < len(rest) and " " in rest[1 : len(line) + 1]:
                line = rest[: rest.rindex(" ", 0, len(line) + 1)]
            lines.append(line)
            rest = rest[len(line) :].lstrip()
        return lines

    def rectangles(self, text: str, font: Font) -> np.ndarray:
        """For each glyph, its corners from the left end of the baseline, then in the texture."""
        rows, pen = [], 0.0
        for character in printable(text[:_LONGEST]):
            if not character.isspace():
                x, phase = divmod(round(pen * self._phases), self._phases)
                left, top, right, bottom, *source = self._glyph(font, character, phase)
                rows.append((left + x, top, right + x, bottom, *source))
            pen += self._advance(font, character)
        return np.array(rows, np.float32).reshape(-1, 8)

    def _glyph(self, font: Font, character: str, phase: int) -> tuple[int, ...]:
        if (font, character, phase) not in self._placed:
            face = _face(font, self._scale)
            left, top, right, bottom = map(int, face.getbbox(character, anchor="ls"))
            width, height = right - left + 2, max(bottom - top, 1)
            if self._x + width > self._side:
                self._x, self._y, self._shelf = 0, self._y + self._shelf, 0
            if self._y + height > self._side:
                self.full = True  # the painter starts again before its next frame
                return (0,) * 8
            image = Image.new("L", (width, height))
            ImageDraw.Draw(image).text(
                (phase / self._phases - left, -top), character, 255, face, anchor="ls"
            )
            self.texture.write(image.tobytes(), viewport=(self._x, self._y, width, height))
            source = self._x, self._y, self._x + width, self._y + height
            self._placed[font, character, phase] = (left, top, left + width, top + height, *source)
            self._x, self._shelf = self._x + width, max(self._shelf, height)
        return self._placed[font, character, phase]
