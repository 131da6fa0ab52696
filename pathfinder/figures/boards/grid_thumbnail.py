"""A grid's scene in small."""

from collections.abc import Callable, Sequence

import numpy as np

from ..draw.display_list import Overlay, Shading
from ..draw.line import arcs
from ..draw.painter import Painter
from ..draw.pyramid import Pyramid, mean
from ..draw.terrain import Terrain
from ..draw.tiling import Tiling
from ..geometry import Rect, Viewport
from .board import Strokes
from .passages import MOST_ARCS

LONGEST = 256  # pixels
_MOST_STROKES = 1000  # of one kind


class Miniature:
    """The ground, drawn as the board draws it. It keeps no more of a large grid than can show."""

    def __init__(
        self, terrain: Pyramid, tints: Sequence[tuple[Pyramid, str]], tiling: Tiling
    ) -> None:
        """Make a small picture of a grid. `tints` are opacities and roles."""
        level = (max(terrain.level(0).shape) // LONGEST).bit_length()
        self._terrain, self._tiling = Terrain(terrain.level(level)), tiling
        self._tints = [
            Overlay(Shading.TINT, values=Pyramid(tint.level(level), mean), tint=role)
            for tint, role in tints
        ]
        height, width, _ = terrain.level(level).shape
        self.extent = tiling.extent((0, 0, width, height))

    def paint(self, painter: Painter, rect: Rect, landscape: bool) -> None:
        scale = rect.width / self.extent.width
        viewport = Viewport(
            rect, scale, rect.x - scale * self.extent.x, rect.y - scale * self.extent.y
        )
        painter.ground(viewport, self._terrain, Overlay(), tiling=self._tiling, landscape=landscape)
        for tint in self._tints:
            painter.ground(viewport, self._terrain, tint, tiling=self._tiling)


def strokes(
    links: np.ndarray, fences: np.ndarray, blocked: np.ndarray,
    shares: Callable[[np.ndarray], np.ndarray],
) -> tuple[Strokes, ...]:  # fmt: skip
    """Return strokes from positions, which `shares` turns into shares of the picture."""
    curves = arcs(links[: MOST_ARCS * (len(links) <= MOST_ARCS)]).reshape(-1, 2, 2)
    return (
        Strokes(shares(fences[:_MOST_STROKES]), 1.3, "fence"),
        Strokes(shares(curves), 1, "link"),
        Strokes.dots(shares(links.reshape(-1, 2)[:_MOST_STROKES]), 4, "link"),
        Strokes.dots(shares(blocked[:_MOST_STROKES]), 4, "blocked"),
    )
