"""Collects a frame's boxes, lines and text, then draws them in a few batches.

Arcade's labels lay themselves out again whenever they change, and the inspector changes dozens
in every frame. Here a shape is one point in a buffer, which a shader expands and smooths.
"""

import functools
import struct
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import arcade
import numpy as np
from arcade.gl import BufferDescription, Framebuffer

from ..model.geometry import Rect
from .glyphs import BODY, Font, Glyphs
from .theme import Theme, asset

_BOX, _GLYPH, _SEGMENT, _TRIANGLE = range(4)
_SHAPE = struct.Struct("13f")  # two ends, four details, a colour and a kind
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0


class _Call(NamedTuple):
    draw: Callable[..., object]
    arguments: tuple[object, ...]


class Painter:
    """Takes points, from the top left, and colours by their role in the theme."""

    def __init__(self, ctx: arcade.ArcadeContext, scale: float, theme: Theme) -> None:
        self.ctx, self.scale, self.theme = ctx, scale, theme
        self.glyphs = Glyphs(ctx, scale)
        self._program = ctx.program(
            vertex_shader=asset("shaders", "shape.vertex.glsl"),
            geometry_shader=asset("shaders", "shape.geometry.glsl"),
            fragment_shader=asset("shaders", "shape.fragment.glsl"),
        )
        self._buffer = ctx.buffer(reserve=_SHAPE.size, usage="stream")
        names = ["in_ends", "in_detail", "in_colour", "in_kind"]
        self._geometry = ctx.geometry([BufferDescription(self._buffer, "4f 4f 4f 1f", names)])
        self._run = functools.lru_cache(4096)(self._lay_out)
        self._placed = functools.lru_cache(4096)(self._place)
        self.begin(Rect(0, 0, 1, 1))

    def begin(self, screen: Rect) -> None:
        if self.glyphs.full:
            self.glyphs.reset()
            self._run.cache_clear()
            self._placed.cache_clear()
        self.screen = self.clip = screen
        self._shapes: list[bytes] = []
        self._batches: list[tuple[Rect, bytes | str | _Call]] = []

    def _end_batch(self) -> None:
        if shapes := b"".join(self._shapes):
            self._batches.append((self.clip, shapes))
        self._shapes = []

    @contextmanager
    def clipped(self, rect: Rect) -> Iterator[None]:
        self._end_batch()
        outer, self.clip = self.clip, rect.within(self.clip)
        yield
        self._end_batch()
        self.clip = outer

    def custom(self, draw: Callable[..., object], *arguments: object) -> None:
        """Have something else drawn at this depth, within the current clip.

        Frames are compared, so equal arguments must give the same picture.
        """
        self._end_batch()
        self._batches.append((self.clip, _Call(draw, arguments)))

    def fill(self, rect: Rect, role: str) -> None:
        """A plain background. Clearing is far quicker than shading, without a graphics card."""
        self._end_batch()
        self._batches.append((rect, role))

    def _add(self, kind: int, rect: Rect, detail: tuple[float, ...], role: str) -> None:
        ends = (round(edge * self.scale) for edge in (rect.x, rect.y, rect.right, rect.bottom))
        self._shapes.append(_SHAPE.pack(*ends, *detail, *self.theme[role], kind))

    def box(self, rect: Rect, role: str, radius: float = 0, stroke: float = 0) -> None:
        radius = min(radius, rect.width / 2, rect.height / 2)
        self._add(_BOX, rect, (radius * self.scale, stroke * self.scale, 0, 0), role)

    def triangle(self, rect: Rect, role: str, pointing: tuple[int, int]) -> None:
        self._add(_TRIANGLE, rect, (*pointing, 0, 0), role)

    def segments(self, ends: np.ndarray, width: float, role: str) -> None:
        """Lines with round ends, from rows of x0, y0, x1, y1."""
        shapes = np.empty((len(ends), 13), np.float32)
        shapes[:, :4] = ends * self.scale
        shapes[:, 4:] = width * self.scale / 2, 0, 0, 0, *self.theme[role], _SEGMENT
        self._shapes.append(shapes.tobytes())

    def arrows(self, tails: np.ndarray, tips: np.ndarray, head: float, role: str) -> None:
        back = (tails - tips) * head / np.hypot(*(tails - tips).T)[:, None]
        side = 0.75 * back[:, ::-1] * (1, -1)
        starts = np.vstack([tails, tips + back + side, tips + back - side])
        self.segments(np.hstack([starts, np.tile(tips, (3, 1))]), 1.3, role)

    def text(
        self, text: str, rect: Rect, role: str = "text", font: Font = BODY, align: float = LEFT
    ) -> None:
        """One line, in the middle of the rectangle's height, cut short if it is too wide."""
        self._shapes.append(self._placed(text, rect, role, font, align))

    def _lay_out(self, text: str, role: str, font: Font) -> np.ndarray:
        rectangles = self.glyphs.rectangles(text, font)
        shapes = np.empty((len(rectangles), 13), np.float32)
        shapes[:, :8], shapes[:, 8:] = rectangles, (*self.theme[role], _GLYPH)
        return shapes

    def _place(self, text: str, rect: Rect, role: str, font: Font, align: float) -> bytes:
        text = self.glyphs.fitted(text, font, rect.width + 0.5)
        x = round((rect.x + align * (rect.width - self.glyphs.width(text, font))) * self.scale)
        y = round((rect.centre[1] + 0.35 * font.size) * self.scale)
        shapes = self._run(text, role, font).copy()
        shapes[:, :4] += x, y, x, y
        return shapes.tobytes()

    def frame(self) -> object:
        """All that has been painted, as a value. Equal frames draw the same pixels."""
        self._end_batch()
        return self, self.screen, self._batches

    def draw(self) -> None:
        """Draw the frame into the active framebuffer."""
        self._end_batch()
        ctx, target = self.ctx, self.ctx.active_framebuffer
        pixels = round(self.screen.width * self.scale), round(self.screen.height * self.scale)
        self._program["pixels"] = pixels
        target.viewport = _in_units_of(target, 0, 0, *pixels)
        for clip, batch in self._batches:
            edges = (
                clip.x,
                self.screen.height - clip.bottom,
                clip.right,
                self.screen.height - clip.y,
            )
            left, bottom, right, top = (round(edge * self.scale) for edge in edges)
            if right <= left or top <= bottom:
                continue
            target.scissor = scissor = _in_units_of(
                target, left, bottom, right - left, top - bottom
            )
            if isinstance(batch, str):
                target.scissor = None  # restoring one, Arcade would scale it for HiDPI twice
                target.clear(color_normalized=self.theme[batch], viewport=scissor)
            elif isinstance(batch, bytes):
                self._buffer.orphan(len(batch))
                self._buffer.write(batch)
                self.glyphs.texture.use(0)
                with ctx.enabled(ctx.BLEND):
                    self._geometry.render(
                        self._program, mode=ctx.POINTS, vertices=len(batch) // _SHAPE.size
                    )
            else:
                batch.draw(*batch.arguments)
        target.scissor = None


def _in_units_of(target: Framebuffer, *pixels: int) -> Any:
    """Arcade takes the window's rectangles in points, which it scales and then rounds down."""
    if not target.is_default:
        return pixels
    return tuple((count + 0.5) / target.ctx.window.get_pixel_ratio() for count in pixels)
