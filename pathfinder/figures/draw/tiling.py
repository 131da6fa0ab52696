"""Where the cells of a grid lie on the board: as squares, as hexes, or as staggered diamonds.

Neighbours are 1 apart. A cell's *position* is what `Viewport.centres` takes. A *place* is what
`Viewport.position` gives, so the middle of a cell is the place that is its position plus a half.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from ...worlds import hexes
from ...worlds.hexes import LINE_PITCH
from ..geometry import Bounds, Cell, Rect, Viewport

_HEX_REACH = 1 / math.sqrt(3)  # from its middle to a corner


class Tiling(ABC):
    """Cells are arrays that end in x, y. They may lie off the grid."""

    layout: str | None
    corners: np.ndarray  # of a cell, from its middle and in order round it
    in_columns = shifts_even = False  # which lines of hexes are shifted
    is_staggered = False

    def positions(self, cells: Any) -> np.ndarray:
        return hexes.centres(self.layout, np.asarray(cells, np.int64))

    @abstractmethod
    def cells_at(self, places: np.ndarray) -> np.ndarray: ...

    def cells_drawn_at(self, places: np.ndarray) -> np.ndarray:
        """Return the cells at some places by their drawn shape, where `cells_at` may differ."""
        return self.cells_at(places)

    @abstractmethod
    def extent(self, bounds: Bounds) -> Rect:
        """Return the places that these cells take."""

    @abstractmethod
    def visible(self, viewport: Viewport, shape: tuple[int, ...]) -> Bounds:
        """Return the cells of a grid that a pane may show."""

    @abstractmethod
    def between(self, start: Cell, end: Cell) -> np.ndarray:
        """Return cells joined side to side, so that no diagonal step slips between them."""

    @abstractmethod
    def brush(self, cell: Cell, size: int) -> np.ndarray:
        """Return a patch `size` cells across. An even one reaches further right and down."""

    def visible_cells(
        self, viewport: Viewport, shape: tuple[int, ...], spacing: int = 1
    ) -> np.ndarray:
        """Return every cell in the pane, or one in every `spacing` each way."""
        left, top, right, bottom = self.visible(viewport, shape)
        x, y = (
            np.arange(low + (spacing // 2 - low) % spacing, high, spacing)
            for low, high in ((left, right), (top, bottom))
        )
        return np.dstack(np.meshgrid(x, y)).reshape(-1, 2)

    def neighbours(self, cells: np.ndarray) -> np.ndarray:
        """Return the neighbours of some cells, as [cell, side, xy]."""
        steps = hexes.steps_of(self.layout)[:, : len(self.corners)]
        return cells[:, None] + steps[hexes.shifted(self.layout, cells)]

    def share_sides(self, cells: np.ndarray, others: np.ndarray) -> np.ndarray:
        """Return whether each pair of cells shares a side."""
        return np.asarray((self.neighbours(cells) == others[:, None]).all(axis=2).any(axis=1))

    def sides(self, cells: np.ndarray, neighbours: np.ndarray) -> np.ndarray:
        """Return the side that each pair shares, as rows of two positions."""
        here, there = self.positions(cells), self.positions(neighbours)
        half = (there - here)[:, ::-1] * (1, -1) * math.dist(*self.corners[:2]) / 2
        return np.hstack([(here + there) / 2 - half, (here + there) / 2 + half])

    def border(self, cells: np.ndarray) -> np.ndarray:
        """Return the sides that enclose some cells, as rows of two positions."""
        if not len(cells):
            return np.empty((0, 4))
        corner, around = cells.min(axis=0) - 1, self.neighbours(cells)
        inside = np.zeros(np.ptp(cells, axis=0) + 3, bool)
        inside[*(cells - corner).T] = True
        rows, sides = np.nonzero(~inside[*(around - corner).T].T)
        return self.sides(cells[rows], around[rows, sides])


class _Squares(Tiling):
    layout = None
    corners = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])

    def positions(self, cells: Any) -> np.ndarray:
        return np.asarray(cells)

    def cells_at(self, places: np.ndarray) -> np.ndarray:
        return np.floor(places).astype(int)

    def extent(self, bounds: Bounds) -> Rect:
        left, top, right, bottom = bounds
        return Rect(left, top, right - left, bottom - top)

    def visible(self, viewport: Viewport, shape: tuple[int, ...]) -> Bounds:
        return viewport.visible(shape[1], shape[0])

    def between(self, start: Cell, end: Cell) -> np.ndarray:
        span: np.ndarray = np.subtract(end, start)
        crossings = np.concatenate([(np.arange(n) + 0.5) / max(n, 1) for n in abs(span)])
        steps = np.repeat(np.diag(np.sign(span)), abs(span).tolist(), axis=0)
        return np.cumsum(np.vstack([start, steps[np.argsort(crossings, kind="stable")]]), axis=0)

    def brush(self, cell: Cell, size: int) -> np.ndarray:
        return np.indices((size, size)).reshape(2, -1).T - (size - 1) // 2 + cell


class Hexes(Tiling):
    """It reasons about rows, of which every other is shifted. Columns are rows turned over."""

    _reach = _HEX_REACH

    def __init__(self, layout: str) -> None:
        self.layout = layout
        self.in_columns, self.shifts_even = layout.endswith("q"), layout.startswith("even")
        angles = np.arange(6) * math.pi / 3
        self.corners = self._turned(_HEX_REACH * np.column_stack([np.sin(angles), np.cos(angles)]))

    def _turned(self, points: Any) -> np.ndarray:
        return np.asarray(points)[..., :: -1 if self.in_columns else 1]

    def cells_at(self, places: np.ndarray) -> np.ndarray:
        return self._nearest(places, lambda along, across: along**2 + across**2)

    def _nearest(self, places: np.ndarray, distance: Callable[..., np.ndarray]) -> np.ndarray:
        """Return the nearer of the nearest cells in the rows above and below."""
        along, across = np.moveaxis(self._turned(places), -1, 0)
        rows = np.add.outer((0, 1), np.floor((across - 0.5) / LINE_PITCH).astype(int))
        columns, within = np.divmod(along - ((rows + self.shifts_even) & 1) / 2, 1)
        above, below = distance(within - 0.5, across - 0.5 - rows * LINE_PITCH)
        cells = self._turned(np.stack([columns.astype(int), rows], axis=-1))
        return np.where((below < above)[..., None], cells[1], cells[0])

    def extent(self, bounds: Bounds) -> Rect:
        (left, top), (right, bottom) = self._turned([bounds[:2], bounds[2:]]).tolist()
        corner = left, top * LINE_PITCH + 0.5 - self._reach
        size = right - left + 0.5, (bottom - top - 1) * LINE_PITCH + 2 * self._reach
        return Rect(*self._turned([corner, size]).ravel().tolist())

    def visible(self, viewport: Viewport, shape: tuple[int, ...]) -> Bounds:
        (left, top), (right, bottom) = self.cells_at(np.array(viewport.span)).tolist()
        return (
            max(left - 1, 0),
            max(top - 1, 0),
            min(right + 2, shape[1]),
            min(bottom + 2, shape[0]),
        )

    def between(self, start: Cell, end: Cell) -> np.ndarray:
        first, last = self.positions([start, end])
        along, across = abs(self._turned(last - first))
        rows = across / LINE_PITCH
        count = round(max(rows, along + rows / 2))
        # Nudged, so that a line which runs along sides keeps to one side of them.
        return self.cells_at(np.linspace(first, last, count + 1) + np.array([0.500001, 0.500002]))

    def brush(self, cell: Cell, size: int) -> np.ndarray:
        steps = SQUARES.brush((0, 0), size)  # along a row, and slanting down to the next
        steps = steps[(steps.sum(axis=1) >= steps.min()) & (steps.sum(axis=1) <= steps.max())]
        offsets = self._turned(steps @ np.array([(1, 0), (0.5, LINE_PITCH)]))
        return self.cells_at(self.positions(cell) + 0.5 + offsets)


class Staggered(Hexes):
    """Hexes whose two sides within a row have shrunk to points, which makes them diamonds."""

    is_staggered, _reach = True, LINE_PITCH

    def __init__(self, layout: str) -> None:
        super().__init__(layout)
        self.corners = self._turned([(0, LINE_PITCH), (0.5, 0), (0, -LINE_PITCH), (-0.5, 0)])

    def cells_drawn_at(self, places: np.ndarray) -> np.ndarray:
        return self._nearest(
            places, lambda along, across: 2 * abs(along) + abs(across) / LINE_PITCH
        )

    def neighbours(self, cells: np.ndarray) -> np.ndarray:
        steps = hexes.steps_of(self.layout)
        steps = steps[:, self._turned(steps)[0, :, 1] != 0]
        return cells[:, None] + steps[hexes.shifted(self.layout, cells)]

    def sides(self, cells: np.ndarray, neighbours: np.ndarray) -> np.ndarray:
        here, there = self.positions(cells), self.positions(neighbours)
        return np.column_stack([here[:, 0], there[:, 1], there[:, 0], here[:, 1]])


SQUARES: Tiling = _Squares()


@cache
def tiling_for(layout: str | None, diamonds: bool = False) -> Tiling:
    """Return a grid's tiling. Squares become diamonds by the board's slant alone."""
    return (Staggered if diamonds else Hexes)(layout) if layout else SQUARES
