"""Draws a display list with OpenGL, into the window or into an image."""

import itertools
from collections.abc import Iterable, Iterator
from typing import Any, get_args

import arcade
from arcade.gl import Framebuffer
from PIL import Image

from pathfinder.figures.draw.display_list import (
    Clip,
    Cutouts,
    Figures,
    Fill,
    Frame,
    Ground,
    Picture,
    Shape,
    Tokens,
)
from pathfinder.figures.geometry import Rect

from .ground import GroundSprite
from .shapes import Shapes
from .sprites import Sprites

_SCALES_KEPT = 3
_BATCHED_AS: dict[type, Any] = dict.fromkeys(get_args(Shape), Shape)


class Renderer:
    """It holds every OpenGL object of the app. A scale is the number of pixels to a point."""

    def __init__(self, ctx: arcade.ArcadeContext) -> None:
        self._ctx = ctx
        self.largest_side: int = ctx.info.MAX_TEXTURE_SIZE  # of a grid, or of an image
        self._ground, self._sprites = GroundSprite(ctx), Sprites(ctx)
        self._shapes: dict[float, Shapes] = {}

    def draw(self, frame: Frame, scale: float) -> None:
        """Draw a frame into the active framebuffer."""
        if scale not in self._shapes:
            if len(self._shapes) >= _SCALES_KEPT:
                self._shapes.clear()
            self._shapes[scale] = Shapes(self._ctx, scale)
        self._draw(frame, scale)
        if self._shapes[scale].atlas.full:  # of earlier frames' glyphs, so some text was left out
            self._shapes[scale] = Shapes(self._ctx, scale)
            self._draw(frame, scale)

    def image(self, frame: Frame, scale: float) -> Image.Image:
        self._ctx.gc()  # no buffer swap does it here
        size = _pixels(frame, scale)
        target = self._ctx.framebuffer(color_attachments=[self._ctx.texture(size, components=4)])
        with target.activate():
            self.draw(frame, scale)
            pixels = target.read(components=4)
        return Image.frombuffer("RGB", size, pixels, "raw", "RGBX", 0, -1).convert("RGB")

    def _draw(self, frame: Frame, scale: float) -> None:
        target, pixels = self._ctx.active_framebuffer, _pixels(frame, scale)
        target.viewport = _in_units_of(target, 0, 0, *pixels)
        for clip, kind, items in _batches(frame.items, frame.screen):
            height = frame.screen.height
            edges = clip.x, height - clip.bottom, clip.right, height - clip.y
            left, bottom, right, top = (round(edge * scale) for edge in edges)
            if right <= left or top <= bottom:
                continue
            scissor = _in_units_of(target, left, bottom, right - left, top - bottom)
            # Restoring a scissor after clearing, Arcade would scale it for HiDPI twice.
            target.scissor = None if kind is Fill else scissor
            if kind is Fill:  # clearing is far quicker than shading, without a graphics card
                target.clear(color_normalized=frame.theme[items[0].role], viewport=scissor)
            elif kind is Ground:
                for ground in items:
                    self._ground.draw(ground, frame, scale)
            elif kind is Tokens:
                self._sprites.draw_tokens(items, frame, scale)
            elif kind is Figures:
                self._sprites.draw_figures(items, frame, scale)
            elif kind is Cutouts:
                self._sprites.draw_cutouts(items, frame, scale)
            elif kind is Picture:
                self._sprites.draw_pictures(items, frame)
            else:
                self._shapes[scale].draw(items, frame.theme, pixels)
        target.scissor = None


def _batches(items: Iterable[Any], clip: Rect) -> Iterator[tuple[Rect, Any, list[Any]]]:
    """Yield each run of items that are drawn together, after its area and its kind."""
    for kind, run in itertools.groupby(items, lambda item: _BATCHED_AS.get(type(item), type(item))):
        if kind is Clip:
            for inner in run:
                yield from _batches(inner.items, inner.rect)
        elif kind is Fill:
            yield from ((fill.rect.within(clip), Fill, [fill]) for fill in run)
        else:
            yield clip, kind, list(run)


def _pixels(frame: Frame, scale: float) -> tuple[int, int]:
    return round(frame.screen.width * scale), round(frame.screen.height * scale)


def _in_units_of(target: Framebuffer, *pixels: int) -> Any:
    """Return a rectangle in the target's units. Arcade scales a window's, and rounds them down."""
    if not target.is_default:
        return pixels
    return tuple((count + 0.5) / target.ctx.window.get_pixel_ratio() for count in pixels)
