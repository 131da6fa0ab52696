"""Cells as users write them, (x, y), and as kernels index them, inside a border."""

import functools
from contextlib import suppress
from typing import Any

import numpy as np

from ..errors import InputError, quoted
from .hexes import shape_of
from .world import Numbering, PathRules

Cell = tuple[int, int]
POINT = np.dtype((np.int32, 2))  # a row of a path, which kernels write as one int64
_FEW = 100
_FARTHEST = 1e12


class CellNumbering(Numbering):
    """Row by row, inside a border of walls that spares kernels any test for the edge."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.stride = width + 2
        self.count = self.stride * (height + 2)
        self.shape = shape_of(None, self.stride)  # which is enough to locate any cell
        self._sides = np.array([width, height], np.uint64)
        self._pitches = np.array([1, self.stride])

    def index(self, cell: Any, what: str) -> int:
        try:
            x, y = cell
        except (TypeError, ValueError):
            pass
        else:
            if type(x) is type(y) is int and 0 <= x < self.width and 0 <= y < self.height:
                return (y + 1) * self.stride + x + 1
        indices = self.indices(cell, what)
        if len(indices) != 1:
            raise InputError(f"{what} is {quoted(cell)}; give one cell, such as (3, 4)")
        return int(indices[0])

    def indices(self, cells: Any, what: str) -> np.ndarray:
        if type(cells) is tuple and len(cells) == 2 and type(cells[0]) is type(cells[1]) is int:
            cells = [cells]
        if type(cells) in (list, set) and len(cells) < _FEW:  # too few to repay NumPy
            width, height, stride = self.width, self.height, self.stride
            with suppress(TypeError, ValueError):
                found = [
                    (y + 1) * stride + x + 1
                    for x, y in cells
                    if type(x) is type(y) is int and 0 <= x < width and 0 <= y < height
                ]
                if len(found) == len(cells):
                    return np.array(found, np.int64)
        points = as_points(cells, what)
        outside = points.astype(np.uint64) >= self._sides  # a negative number wraps round
        if np.count_nonzero(outside):
            raise InputError(
                f"{what} {tuple(points[outside.argmax() // 2].tolist())} is outside the "
                f"{self.width} × {self.height} grid; x runs from 0 to {self.width - 1} and y from "
                f"0 to {self.height - 1}"
            )
        return points.astype(np.int64, copy=False).dot(self._pitches) + (self.stride + 1)

    def goals(self, goal: Any) -> int | np.ndarray:
        if type(goal) is tuple and len(goal) == 2:  # the common case, kept quick
            x, y = goal
            if type(x) is type(y) is int and 0 <= x < self.width and 0 <= y < self.height:
                return (y + 1) * self.stride + x + 1
        return super().goals(goal)

    def node(self, index: int) -> Cell:
        y, x = divmod(int(index), self.stride)
        return x - 1, y - 1

    def nodes(self, indices: np.ndarray) -> np.ndarray:
        """Return int32 rows of x and y."""
        points = np.empty((len(indices), 2), np.int32)
        np.divmod(indices, self.stride, out=(points[:, 1], points[:, 0]), casting="unsafe")
        points -= 1
        return points

    def coordinates(self, indices: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Their xs and their ys."""
        y, x = np.divmod(indices - (self.stride + 1), self.stride)
        return x, y

    def around(self, cells: np.ndarray, reach: int = 1) -> np.ndarray:
        """Return the numbers within a square's reach of these. Some repeat, or are border cells."""
        near = (cells[:, None] + _square(self.stride, reach)).ravel()
        return near if reach == 1 else near.clip(0, self.count - 1)

    def table(self, values: np.ndarray) -> np.ndarray:
        return self.inside(values)

    def node_table(self, indices: np.ndarray) -> np.ndarray:
        return self.inside(self.nodes(indices))

    def by_number(self, table: np.ndarray, what: str) -> np.ndarray:
        if table.shape != (shape := (self.height, self.width)):
            raise InputError(f"{what} has shape {table.shape}; give the grid's, {shape}, as [y, x]")
        values = np.zeros(self.count)
        self.inside(values)[:] = table
        return values

    def inside(self, bordered: np.ndarray) -> np.ndarray:
        """Return a [y, x] view of an array that is indexed by cell."""
        return bordered.reshape(self.height + 2, self.stride, *bordered.shape[1:])[1:-1, 1:-1]


@functools.lru_cache(16)
def _square(stride: int, reach: int) -> np.ndarray:
    span = np.arange(-reach, reach + 1)
    return np.add.outer(span * stride, span).ravel()


def as_points(cells: Any, what: str) -> np.ndarray:
    """Return an (n, 2) array of whole numbers, copied so that no other thread can change it."""
    try:
        points = np.array(cells if isinstance(cells, np.ndarray) else list(cells))
    except (TypeError, ValueError):
        points = np.array(None)
    if points.shape in ((0,), (0, 2)):
        return np.empty((0, 2), np.int64)
    if points.dtype.kind not in "iu" or points.ndim not in (1, 2) or points.shape[-1] != 2:
        raise InputError(f"{what} is {quoted(cells)}; a cell is two whole numbers, such as (3, 4)")
    return points.reshape(-1, 2)


def as_real_points(points: Any, what: str, may_be_absent: bool = False) -> np.ndarray:
    """Return one point or several as float64 (n, 2). One that is absent is NaN."""
    try:
        array = np.array(points if isinstance(points, np.ndarray) else list(points))
    except (TypeError, ValueError):
        array = np.array(None)
    array = array.reshape(0, 2) if array.shape == (0,) else array
    is_sound = array.dtype.kind in "iuf" and array.ndim in (1, 2) and array.shape[-1] == 2
    if not (is_sound and ((abs(array) <= _FARTHEST) | (may_be_absent & np.isnan(array))).all()):
        raise InputError(f"{what} is {quoted(points)}; a point is two numbers, such as (3, 4.5)")
    return array.reshape(-1, 2).astype(float, copy=False)


def taken_as_links(
    rules: PathRules, tails: np.ndarray, heads: np.ndarray, rises: Any
) -> np.ndarray:
    """Say which of some jumps were links. `rises` gives the g at their tails and at their heads."""
    ends, others, costs = rules.links
    if not len(ends):
        return np.zeros(len(tails), bool)
    count = np.int64(rules.numbering.count)
    keys, wanted = ends * count + others, tails * count + heads
    places = keys.searchsorted(wanted).clip(max=len(keys) - 1)
    return (keys[places] == wanted) & (rises[0] + costs[places] == rises[1])


def filled_between_jumps(rules: PathRules, chain: np.ndarray, g: np.ndarray) -> np.ndarray:
    """Return every cell on the way through jump points. Each leg runs diagonally, then straight."""
    points = rules.numbering.nodes(chain)
    legs = np.diff(points, axis=0)
    lengths = np.abs(legs).max(axis=1, initial=0)
    lengths[taken_as_links(rules, chain[:-1], chain[1:], (g[:-1], g[1:]))] = 1
    leg = np.repeat(np.arange(len(legs)), lengths)
    taken = np.arange(len(leg)) - np.repeat(lengths.cumsum() - lengths, lengths)
    between = points[leg] + np.clip(legs[leg], -taken[:, None], taken[:, None])
    return np.vstack([between, points[-1:]]).astype(points.dtype)
