"""The fine detail of a landscape: a tile that repeats, with a channel for each kind of ground.

The channels are grass, mud, water and stone. Each says how much lighter or darker than its plain
colour the ground is, with 128 for neither.
"""

import functools
import math
from collections.abc import Callable

import numpy as np
from PIL import Image, ImageDraw

from pathfinder.figures.draw.pyramid import Pyramid, mean

_CELLS = 8  # along a side of the tile
_CELL = 64  # pixels
_SIDE = _CELLS * _CELL
_PLAIN = 128
_COARSEST = 4  # of its levels

Stamp = Callable[[ImageDraw.ImageDraw, float, float, float], None]  # at x, y, and of a size


def _noise(dice: np.random.Generator, across: int, down: int) -> np.ndarray:
    """Return smooth noise from -1 to 1, with so many bumps each way."""
    coarse = np.pad(dice.uniform(-1, 1, (down, across)).astype(np.float32), 2, "wrap")
    box = 2, 2, across + 2, down + 2
    return np.asarray(Image.fromarray(coarse).resize((_SIDE,) * 2, Image.Resampling.BICUBIC, box))


def _strewn(dice: np.random.Generator, base: np.ndarray, *stamps: tuple[Stamp, int]) -> np.ndarray:
    """Return a base with some of each stamp over it."""
    image = Image.fromarray((_PLAIN + base).clip(0, 255).astype(np.uint8))
    draw = ImageDraw.Draw(image)
    for stamp, count in stamps:
        for x, y, size in dice.uniform((16, 26, 0.7), (_SIDE - 16, _SIDE - 8, 1.3), (count, 3)):
            stamp(draw, x, y, size)
    return np.asarray(image)


def _tuft(draw: ImageDraw.ImageDraw, x: float, y: float, size: float) -> None:
    for lean, shade in ((-9, 70), (9, 78), (0, 185)):
        tip = x + lean * size, y - (19 - abs(lean) / 2) * size
        draw.polygon([(x + lean / 3 - 3, y), tip, (x + lean / 3 + 3, y)], shade)


def _pebble(draw: ImageDraw.ImageDraw, x: float, y: float, size: float) -> None:
    for lift, shade in ((0, 78), (2, 172)):
        draw.ellipse((x - 5 * size, y - 3 * size - lift, x + 5 * size, y + 3 * size - lift), shade)


def _ripple(draw: ImageDraw.ImageDraw, x: float, y: float, size: float) -> None:
    draw.arc((x - 12 * size, y - 8 * size, x + 12 * size, y), 15, 165, 205, 3)


def _reeds(draw: ImageDraw.ImageDraw, x: float, y: float, size: float) -> None:
    for lean in (-5, 1, 6):
        draw.line((x + lean / 2, y, x + lean * size, y - (19 - abs(lean)) * size), 40, 3)


def _masonry(dice: np.random.Generator) -> np.ndarray:
    """Return three courses to a cell, of blocks that each have a shade of their own."""
    y, x = np.ogrid[:_SIDE, :_SIDE]
    course, down = np.divmod(3 * y + 4, _CELL)
    block, along = np.divmod((x + _CELL // 4 * (course % 2)) % _SIDE, _CELL // 2)
    shades = dice.uniform(-13, 17, (3 * _CELLS + 1, 2 * _CELLS))[course, block]
    return np.where((down < 8) | (along < 3), -36, shades)


@functools.cache
def tile() -> Pyramid:
    dice = np.random.default_rng(1)
    noise, strewn = functools.partial(_noise, dice), functools.partial(_strewn, dice)
    channels = (
        strewn(9 * noise(6, 6) + 8 * noise(24, 24) + 6 * noise(96, 64), (_tuft, 70)),
        strewn(16 * noise(20, 28) + 8 * noise(64, 96), (_pebble, 55)),
        strewn(12 * noise(10, 36), (_ripple, 45), (_reeds, 22)),
        strewn(_masonry(dice) + 7 * noise(56, 56)),
    )
    return Pyramid(np.dstack(channels), mean)


def placing(cell_pixels: float) -> tuple[int, int]:
    """Return its level with about a texel a pixel, and the cells that it is to span.

    Over very small cells it is stretched, or its repeats would show as a pattern.
    """
    level = max(round(math.log2(_CELL / cell_pixels) - 0.2), 0)
    return min(level, _COARSEST), _CELLS << max(level - _COARSEST, 0)
