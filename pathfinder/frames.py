"""Where a grid's cells lie: in metres for a robot's map, and in pixels for a game's level."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from .errors import InputError, quoted, real_number, refusing_unknown_options
from .grid import Grid
from .worlds import hexes
from .worlds.cells import Cell, as_points, as_real_points
from .worlds.geometry import Geometry
from .worlds.limits import check_size

_TOUCH = 1e-6  # of a cell; a box that only touches one does not cover it


@dataclass(frozen=True)
class WorldFrame:
    """Where a robot's map lies in the world. In metres, y runs up the map."""

    resolution: float  # metres a cell
    origin: tuple[float, float, float]  # x and y of the bottom-left corner, and yaw in radians
    rows: int

    def _rotation(self) -> np.ndarray:
        cos, sin = math.cos(self.origin[2]), math.sin(self.origin[2])
        return np.array([[cos, sin], [-sin, cos]])

    def to_metres(self, cells: Any) -> np.ndarray:
        """Return the centres of cells, as float64 (n, 2)."""
        local = (as_points(cells, "cell") + 0.5) * (1, -1) + (0, self.rows)
        return local * self.resolution @ self._rotation() + self.origin[:2]

    def to_cell(self, point: tuple[float, float]) -> Cell:
        """Return the cell that a point in metres falls in, which may be outside the grid."""
        try:
            local = self._rotation() @ np.subtract(point, self.origin[:2]) / self.resolution
            x, up = (math.floor(round(value, 6)) for value in local.tolist())
        except (TypeError, ValueError, OverflowError):
            raise InputError(f"the point is {quoted(point)}; give x and y in metres") from None
        return x, self.rows - 1 - up


class PixelFrame:
    """Square cells of `cell` pixels a side, over a level of this `width` and `height` in pixels.

    As in Arcade, y runs upwards from the level's bottom edge. Row 0 of the grid is at the top.

    >>> frame = PixelFrame(64, 48, cell=16)
    >>> frame.to_cell((20, 40)), frame.to_pixels([(1, 0), (0.5, 2)]).tolist()
    ((1, 0), [[24.0, 40.0], [16.0, 8.0]])
    >>> frame.grid([(0, 32, 0, 16)]).costs.tolist()
    [[1, 1, 1, 1], [1, 1, 1, 1], [0, 0, 1, 1]]
    """

    @refusing_unknown_options
    def __init__(self, width: float, height: float, cell: float) -> None:
        cell = real_number("cell", cell, 1e-6, 1e9)
        columns, rows = (
            math.ceil(real_number(name, side, 1e-6, 1e12) / cell - _TOUCH)
            for name, side in (("width", width), ("height", height))
        )
        check_size(columns, rows)
        self._cells = Geometry(
            columns, rows, (cell / 2, (rows - 0.5) * cell), (cell, 0), (0, -cell)
        )

    @classmethod
    def _of_level(cls, cells: Geometry, height: float | None = None) -> "PixelFrame":
        """Take an editor's cells, whose y runs down. The level ends at its lowest, by default."""
        if height is None:
            corners = np.array(
                [(x, y) for x in (0, cells.width - 1) for y in (0, cells.height - 1)]
            )
            corners = np.vstack([corners, (min(1, cells.width - 1), cells.height - 1)])
            reach = (abs(cells.across[1]) + abs(cells.down[1])) / 2
            if cells.layout and not cells.is_by_columns:
                reach = cells.origin[1]  # its rows overlap, so a cell is taller than a row
            height = float(cells.centres(corners)[:, 1].max() + reach)
        frame = cls.__new__(cls)
        (x, y), across, down = cells.origin, cells.across, cells.down
        frame._cells = replace(
            cells, origin=(x, height - y), across=(across[0], -across[1]), down=(down[0], -down[1])
        )
        return frame

    def __repr__(self) -> str:
        return f"<PixelFrame of {self._cells.width}×{self._cells.height} cells>"

    @property
    def _axes(self) -> np.ndarray:
        return np.array([self._cells.across, self._cells.down], float)

    def to_pixels(self, cells: Any) -> np.ndarray:
        """Return the centres of cells, as float64 (n, 2). They may be a crowd's points too."""
        points = as_real_points(cells, "cells", may_be_absent=True)
        return hexes.sheared(self._cells.layout, points, 1) @ self._axes + self._cells.origin

    def to_points(self, pixels: Any) -> np.ndarray:
        """Undo `to_pixels`, without rounding to cells, as a `Crowd` takes them."""
        places = (as_real_points(pixels, "pixels") - self._cells.origin) @ np.linalg.inv(self._axes)
        return hexes.sheared(self._cells.layout, places, -1)

    def to_cell(self, point: Any) -> Cell:
        """Return the cell that a pixel falls in, which may be outside the grid."""
        if len(pixels := as_real_points(point, "the point")) != 1:
            raise InputError(f"the point is {quoted(point)}; give one x and y, in pixels")
        nudge = 1e-5 * abs(self._axes).max()  # so that an edge belongs to the cell above or right
        x, y = self._cells.cells_around(pixels[0] + nudge)[0].tolist()
        return x, y

    def cells_under(self, boxes: Iterable[Any]) -> np.ndarray:
        """Return the cells of the grid that any box overlaps, as int (n, 2).

        A box is a sprite or a rectangle with left, right, bottom and top, or is those four numbers.
        """
        return np.argwhere(self._covered(boxes))[:, ::-1]

    def grid(self, boxes: Iterable[Any]) -> Grid:
        """Return a grid with a wall wherever a box overlaps a cell, as from a `SpriteList`."""
        return Grid(~self._covered(boxes))

    def _covered(self, boxes: Iterable[Any]) -> np.ndarray:
        cells = self._cells
        if cells.layout or cells.across[1] or cells.down[0]:
            raise InputError("boxes need upright cells, and this level's are not; use to_cell")
        try:
            sides = np.array([_sides_of(box) for box in boxes], float).reshape(-1, 4)
        except (TypeError, ValueError):
            raise InputError(
                f"boxes is {quoted(boxes)}; give sprites, or a (left, right, bottom, top) for each"
            ) from None
        if (is_wrong := (sides[:, 0] > sides[:, 1]) | (sides[:, 2] > sides[:, 3])).any():
            box = tuple(sides[is_wrong][0].tolist())
            raise InputError(f"the box {box} is inside out; give left, right, bottom and top")
        firsts = np.floor(self.to_points(sides[:, [0, 3]]) + 0.5 + _TOUCH)
        ends = np.maximum(np.ceil(self.to_points(sides[:, [1, 2]]) + 0.5 - _TOUCH), firsts + 1)
        covered = np.zeros((cells.height, cells.width), bool)
        for left, top, right, bottom in np.hstack([firsts, ends]).clip(0).astype(int).tolist():
            covered[top:bottom, left:right] = True
        return covered


def _sides_of(box: Any) -> tuple[Any, ...]:
    if hasattr(box, "left"):
        return box.left, box.right, box.bottom, box.top
    left, right, bottom, top = box
    return left, right, bottom, top


def in_metres(frame: WorldFrame | PixelFrame | None) -> WorldFrame | None:
    return frame if isinstance(frame, WorldFrame) else None
