"""A map's own art, made ready to lie under its cells."""

import numpy as np

from ...formats.art import Picture
from ...grid import Grid
from ...scene import Scene
from ..geometry import UPRIGHT, Rect, Slant
from .pyramid import Pyramid, mean
from .tiling import Tiling, tiling_for

LARGEST = 4096  # pixels a side


class Backdrop:
    """The board is slanted to suit the picture, so the picture itself is never distorted."""

    def __init__(self, picture: Picture, grid: Grid) -> None:
        self.notes, self.files = picture.notes, picture.files
        # The costs that the picture is true of.
        self.costs = grid.costs.copy() if picture.costs is None else picture.costs
        self.tiling = tiling_for(grid.hex, picture.diamonds)
        pitches = self.tiling.positions([(2, 2)])[0] - self.tiling.positions([(0, 0)])[0]
        steps = np.array([picture.across, picture.down]) * 2 / pitches[:, None]  # pixels a place
        pixel = np.full(2, 1 / _narrowest(self.tiling, steps))  # its size on the board
        if np.allclose(steps * pixel, UPRIGHT, atol=0.01):  # but for rounding to whole pixels
            self.slant, pixel = UPRIGHT, 1 / steps.diagonal()
        else:
            self.slant = Slant(*map(tuple, (steps * pixel).tolist()))
        corner = self.slant.applied(np.full(2, 0.5)) - pixel * picture.origin
        size = picture.image.size if picture.image else (0, 0)
        self.rect = Rect(*corner.tolist(), *(pixel * size).tolist())  # on the board
        # Premultiplied by alpha, so that the colour of a clear pixel cannot bleed into others.
        image = picture.image
        self.pixels = Pyramid(np.asarray(image.convert("RGBa")), mean).built() if image else None


def _narrowest(tiling: Tiling, steps: np.ndarray) -> float:
    """Return a cell's least width in pixels, which becomes 1 on the board."""
    (x, y), (next_x, next_y) = (np.roll(tiling.corners @ steps, n, 0).T for n in (0, 1))
    return float((2 * abs(x * next_y - y * next_x) / np.hypot(next_x - x, next_y - y)).min())


def paint_art(scene: Scene, side: int = LARGEST) -> None:
    """Put a Backdrop in place of the scene's way to paint one. It then follows edits and undo.

    This is slow, and is work for another thread.
    """
    if callable(scene._art):
        scene._art = Backdrop(scene._art(side), scene.grid)
        scene.notes += scene._art.notes


def backdrop_of(scene: Scene) -> Backdrop | None:
    return scene._art if isinstance(scene._art, Backdrop) else None
