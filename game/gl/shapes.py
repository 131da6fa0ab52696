"""Draws boxes, lines and text in batches.

Arcade's labels lay themselves out again whenever they change, and the inspector changes dozens
in every frame. Here a shape is one point in a buffer, which a shader expands and smooths.
"""

import functools
import struct
from collections.abc import Iterable

import arcade
import numpy as np
from arcade.gl import BufferDescription

from pathfinder.figures.draw import glyphs
from pathfinder.figures.draw.display_list import Box, Segments, Shape, Text, unpacked
from pathfinder.figures.draw.theme import Colour, Theme

from .atlas import GlyphAtlas
from .shaders import shader

_BOX, _GLYPH, _SEGMENT, _TRIANGLE = range(4)
_POINT = struct.Struct("13f")  # two ends, four details, a colour and a kind


class Shapes:
    """For one scale, in pixels a point."""

    def __init__(self, ctx: arcade.ArcadeContext, scale: float) -> None:
        self._ctx, self._scale = ctx, scale
        self.atlas = GlyphAtlas(ctx, scale)
        self._program = ctx.program(
            vertex_shader=shader("shape.vertex"),
            geometry_shader=shader("shape.geometry"),
            fragment_shader=shader("shape.fragment"),
        )
        self._buffer = ctx.buffer(reserve=_POINT.size, usage="stream")
        names = ["in_ends", "in_detail", "in_colour", "in_kind"]
        self._geometry = ctx.geometry([BufferDescription(self._buffer, "4f 4f 4f 1f", names)])
        self._rectangles = functools.lru_cache(4096)(self.atlas.rectangles)
        self._known_text = functools.lru_cache(4096)(self._text)

    def draw(self, shapes: Iterable[Shape], theme: Theme, pixels: tuple[int, int]) -> None:
        """Draw a batch. `pixels` is the size of the whole picture."""
        if points := b"".join([self._points(shape, theme[shape.role]) for shape in shapes]):
            self._buffer.orphan(len(points))
            self._buffer.write(points)
            self._program["pixels"] = pixels
            self.atlas.texture.use(0)
            with self._ctx.enabled(self._ctx.BLEND):
                self._geometry.render(
                    self._program, mode=self._ctx.POINTS, vertices=len(points) // _POINT.size
                )

    def _points(self, shape: Shape, colour: Colour) -> bytes:
        if isinstance(shape, Text):
            return self._known_text(shape, colour)
        if isinstance(shape, Segments):
            return self._segments(shape, colour)
        rect, scale = shape.rect, self._scale
        ends = (round(edge * scale) for edge in (rect.x, rect.y, rect.right, rect.bottom))
        if isinstance(shape, Box):
            return _POINT.pack(
                *ends, shape.radius * scale, shape.stroke * scale, 0, 0, *colour, _BOX
            )
        return _POINT.pack(*ends, *shape.pointing, 0, 0, *colour, _TRIANGLE)

    def _segments(self, segments: Segments, colour: Colour) -> bytes:
        ends = unpacked(segments.ends, 4)
        points = np.empty((len(ends), 13), np.float32)
        points[:, :4] = ends * self._scale
        points[:, 4:] = segments.width * self._scale / 2, 0, 0, 0, *colour, _SEGMENT
        return points.tobytes()

    def _text(self, text: Text, colour: Colour) -> bytes:
        characters, origin = glyphs.place(text.text, text.rect, text.font, text.align)
        x, y = (round(part * self._scale) for part in origin)
        rectangles = self._rectangles(characters, text.font)
        points = np.empty((len(rectangles), 13), np.float32)
        points[:, :8], points[:, 8:] = rectangles, (*colour, _GLYPH)
        points[:, :4] += x, y, x, y
        return points.tobytes()
