"""A grid's scene in small."""

from collections.abc import Callable, Sequence

import numpy as np
from PIL import Image

from ..draw.line import arcs
from ..draw.pyramid import Pyramid
from ..draw.terrain import coloured
from ..draw.theme import PALETTES, Palette, load_theme
from ..draw.tiling import Tiling
from .board import Strokes
from .passages import MOST_ARCS

LONGEST = 256  # pixels
_SAMPLES = 2  # each way in a pixel, for slanting sides
_LINED_FROM = 5  # pixels a hex
_MOST_STROKES = 1000  # of one kind


def pictures(
    terrain: Pyramid, tints: Sequence[tuple[Pyramid, str]], tiling: Tiling
) -> tuple[tuple[int, int], dict[Palette, bytes]]:
    """Its size, and RGBA in each palette. `tints` are opacities and roles."""
    height, width = terrain.level(0).shape[:2]
    level = (max(width, height) // LONGEST).bit_length()
    hexes = _HexSamples(tiling, (width, height)) if tiling.layout else None
    images = {}
    for palette in PALETTES:
        theme = load_theme(*palette)
        colours = coloured(terrain.level(level), theme)
        for tint, role in tints:
            change = (np.array(theme[role]) - colours / 255) * tint.level(level)[..., None]
            colours = np.rint(colours + change).astype(np.uint8)
        images[palette] = hexes.image(colours, level) if hexes else Image.fromarray(colours)
    return images[PALETTES[0]].size, {key: image.tobytes() for key, image in images.items()}


def strokes(
    links: np.ndarray, fences: np.ndarray, blocked: np.ndarray,
    shares: Callable[[np.ndarray], np.ndarray],
) -> tuple[Strokes, ...]:  # fmt: skip
    """From positions, which `shares` turns into shares of the picture."""
    curves = arcs(links[: MOST_ARCS * (len(links) <= MOST_ARCS)]).reshape(-1, 2, 2)
    return (
        Strokes(shares(fences[:_MOST_STROKES]), 1.3, "fence"),
        Strokes(shares(curves), 1, "link"),
        Strokes.dots(shares(links.reshape(-1, 2)[:_MOST_STROKES]), 4, "link"),
        Strokes.dots(shares(blocked[:_MOST_STROKES]), 4, "blocked"),
    )


class _HexSamples:
    def __init__(self, tiling: Tiling, size: tuple[int, int]) -> None:
        extent = tiling.extent((0, 0, *size))
        scale = _SAMPLES * LONGEST / max(extent[2:])
        x, y = (np.arange(0.5, max(side * scale, 1)) / scale for side in extent[2:])
        cells = tiling.cells_at(np.dstack(np.meshgrid(x + extent.x, y + extent.y)))
        self._cells = cells.clip(0, np.subtract(size, 1))
        self._clear = (cells != self._cells).any(axis=2)
        if scale >= _SAMPLES * _LINED_FROM:  # a hair's gap shows that they are hexes
            for axis in (0, 1):
                self._clear |= (cells != np.roll(cells, 1, axis)).any(axis=2)

    def image(self, colours: np.ndarray, level: int) -> Image.Image:
        pixels = colours[self._cells[..., 1] >> level, self._cells[..., 0] >> level]
        pixels[self._clear] = 0
        return Image.fromarray(pixels).reduce(_SAMPLES)
