"""Where a level's cells lie among its pixels.

In axial coordinates (u, v) the centres of cells are the whole points, whatever their shape, and a
step always adds the same pair. v counts the rows, or the columns where those are staggered.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .cells import Cell
from .hexes import HexLayout, shifted

Pixel = tuple[float, float]

_AROUND = np.array([(u, v) for v in (1, 0, -1) for u in (1, 0, -1)])


@dataclass(frozen=True)
class Geometry:
    """`origin`, `across`, `down` and `diamonds` are as in `Picture`, in the level's own pixels."""

    width: int
    height: int
    origin: Pixel
    across: Pixel
    down: Pixel
    layout: HexLayout | None = None
    diamonds: bool = False

    @property
    def is_by_columns(self) -> bool:
        return self.layout in ("odd-q", "even-q")

    @property
    def steps(self) -> tuple[tuple[int, int], ...]:
        """Return the steps in axial coordinates, with one of each pair of opposites."""
        return ((1, 0), (0, 1), (-1, 1)) if self.layout else ((1, 0), (0, 1))

    @cached_property
    def axes(self) -> np.ndarray:
        """Return the pixels that one more of u, and of v, moves by."""
        along, between = np.array([self.across, self.down])[:: -1 if self.is_by_columns else 1]
        return np.array([along, between + along / 2 * bool(self.layout)])

    @cached_property
    def zero(self) -> np.ndarray:
        """Return the centre of cell (0, 0)."""
        return self.centres(np.zeros(2, int))

    def centres(self, cells: np.ndarray) -> np.ndarray:
        half = np.array(self.down if self.is_by_columns else self.across) / 2
        unshifted = cells @ np.array([self.across, self.down], float) + self.origin
        return unshifted + shifted(self.layout, cells)[..., None] * half

    def axial(self, pixels: np.ndarray) -> np.ndarray:
        return (pixels - self.zero) @ self._inverse

    @cached_property
    def _inverse(self) -> np.ndarray:
        return np.linalg.inv(self.axes)

    def _lean(self, v: np.ndarray) -> np.ndarray:
        return (v + self.layout.startswith("even")) // 2 if self.layout else 0 * v

    def cells_at(self, axial: np.ndarray) -> np.ndarray:
        u, v = axial[..., 0], axial[..., 1]
        return np.stack([u + self._lean(v), v][:: -1 if self.is_by_columns else 1], axis=-1)

    def axial_of(self, cells: np.ndarray) -> np.ndarray:
        along, v = cells[..., int(self.is_by_columns)], cells[..., int(not self.is_by_columns)]
        return np.stack([along - self._lean(v), v], axis=-1)

    def holds(self, cells: np.ndarray) -> np.ndarray:
        x, y = cells[..., 0], cells[..., 1]
        return (x >= 0) & (x < self.width) & (y >= 0) & (y < self.height)

    def cells_near(self, pixel: np.ndarray) -> list[Cell]:
        """Return those of `cells_around` that are on the grid."""
        cells = self.cells_around(pixel)
        return [(x, y) for x, y in cells[self.holds(cells)].tolist()]

    def cells_around(self, pixel: np.ndarray) -> np.ndarray:
        """Return a point's cell and those within a step of the point, the nearest first."""
        point = self.axial(pixel)
        around = np.round(point).astype(int) + _AROUND
        du, dv = (around - point).T
        are_hexes = bool(self.layout) and not self.diamonds
        # Along the two sides of a staggered diamond, the distances are du and du + dv.
        squares = (
            du**2 + du * dv + dv**2 if are_hexes else du**2 + (dv + du * bool(self.layout)) ** 2
        )
        order = np.argsort(squares.round(6), kind="stable")
        return self.cells_at(around[order[squares[order] < 1.001]])
