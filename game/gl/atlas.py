"""Glyphs as rectangles of one texture."""

import arcade
import numpy as np
from PIL import Image, ImageDraw

from pathfinder.figures.draw.glyphs import Font, advance, needs_shaping, typeface
from pathfinder.figures.printing import SHAPED_SIZE, shaped_line

_STRIP = 256  # pixels; a line that is shaped as a whole goes in pieces of this width


class GlyphAtlas:
    """Its rectangles are in pixels, `scale` to a point."""

    def __init__(self, ctx: arcade.ArcadeContext, scale: float) -> None:
        self._scale = scale
        self._phases = 4 if scale <= 1.5 else 1  # positions within a pixel, for even spacing
        self._side = 1024 if scale <= 2 else 4096
        self.texture = ctx.texture((self._side, self._side), components=1)
        self._placed: dict[tuple[Font, str, int], tuple[int, ...]] = {}
        self._x = self._y = self._shelf = 0
        self.full = False

    def rectangles(self, text: str, font: Font) -> np.ndarray:
        """Return each glyph's corners, from the baseline's left end and then in the texture."""
        if needs_shaping(text):
            return np.array(self._strips(text, font), np.float32)
        rows, pen = [], 0.0
        for character in text:
            if not character.isspace():
                x, phase = divmod(round(pen * self._phases), self._phases)
                left, top, right, bottom, *source = self._glyph(font, character, phase)
                rows.append((left + x, top, right + x, bottom, *source))
            pen += advance(character, font) * self._scale
        return np.array(rows, np.float32).reshape(-1, 8)

    def _glyph(self, font: Font, character: str, phase: int) -> tuple[int, ...]:
        if (font, character, phase) not in self._placed:
            face = typeface(font.face, font.size * self._scale)
            left, top, right, bottom = map(int, face.getbbox(character, anchor="ls"))
            image = Image.new("L", (right - left + 2, max(bottom - top, 1)))
            ImageDraw.Draw(image).text(
                (phase / self._phases - left, -top), character, 255, face, anchor="ls"
            )
            self._placed[font, character, phase] = self._added(image, left, top)
        return self._placed[font, character, phase]

    def _strips(self, text: str, font: Font) -> list[tuple[int, ...]]:
        line, share = shaped_line(text, font.face), font.size * self._scale / SHAPED_SIZE
        width, height = (
            max(round(share * line.width), 1),
            4 * max(round(share * line.height / 4), 1),
        )
        line = line.resize((width, height), Image.Resampling.LANCZOS)
        return [
            self._added(line.crop((x, 0, min(x + _STRIP, width), height)), x, -3 * height // 4)
            for x in range(0, width, _STRIP)
        ]

    def _added(self, image: Image.Image, left: int, top: int) -> tuple[int, ...]:
        width, height = image.size
        if self._x + width > self._side:
            self._x, self._y, self._shelf = 0, self._y + self._shelf, 0
        if self._y + height > self._side:
            self.full = True  # the renderer starts again with an empty one
            return (0,) * 8
        self.texture.write(image.tobytes(), viewport=(self._x, self._y, width, height))
        source = self._x, self._y, self._x + width, self._y + height
        self._x, self._shelf = self._x + width, max(self._shelf, height)
        return left, top, left + width, top + height, *source
