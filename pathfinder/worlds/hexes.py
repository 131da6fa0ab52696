"""The shapes of cells: squares, and hexes in the four offset layouts."""

import math
from typing import Any, Literal, get_args

import numpy as np

from ..errors import one_of
from ..kernels.square_grid import DX, DY, HEX_COLUMNS, HEX_ROWS, RECIPROCAL_BITS, SQUARES, Shape

HexLayout = Literal["odd-r", "even-r", "odd-q", "even-q"]
HEX_LAYOUTS: tuple[HexLayout, ...] = get_args(HexLayout)
LINE_PITCH = math.sqrt(3) / 2  # between rows of hexes whose centres are 1 apart

# Clockwise from the top, as (dx, dy): from a cell in a line that is in place, and in a shifted one.
_STEPS = {
    SQUARES: np.array([np.column_stack([DX, DY])] * 2),
    HEX_ROWS: np.array([
        [(0, -1), (1, 0), (0, 1), (-1, 1), (-1, 0), (-1, -1)],
        [(1, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (0, -1)],
    ]),
    HEX_COLUMNS: np.array([
        [(0, -1), (1, -1), (1, 0), (0, 1), (-1, 0), (-1, -1)],
        [(0, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0)],
    ]),
}  # fmt: skip


def check_layout(layout: Any) -> HexLayout | None:
    return None if layout is None else one_of("hex layout", layout, HEX_LAYOUTS)


def tiling_of(layout: str | None) -> tuple[int, int]:
    """Return the kind of tiling, and 1 if the even lines are the shifted ones."""
    if layout is None:
        return SQUARES, 0
    return HEX_ROWS if layout.endswith("r") else HEX_COLUMNS, int(layout.startswith("even"))


def shape_of(layout: str | None, stride: int) -> Shape:
    return Shape(stride, (1 << RECIPROCAL_BITS) // stride + 1, *tiling_of(layout))


def steps_of(layout: str | None) -> np.ndarray:
    """int [shifted, direction, xy]. A square's four straight directions come first."""
    return _STEPS[tiling_of(layout)[0]]


def shifted(layout: str | None, cells: np.ndarray) -> np.ndarray:
    """1 for each (x, y) in a line that is shifted by half a cell, and otherwise 0."""
    kind, even = tiling_of(layout)
    return (cells[..., int(kind == HEX_ROWS)] + even) & int(kind != SQUARES)


def halves(layout: str | None, cells: np.ndarray) -> tuple[np.ndarray, tuple[int, int]]:
    """Whole coordinates in which straight lines are straight, and the weights of their squares.

    The weighted sum of squared differences is four times the squared distance between centres.
    """
    kind, points = tiling_of(layout)[0], np.array(cells, np.int64)
    if kind == SQUARES:
        return points, (4, 4)
    along = int(kind == HEX_COLUMNS)
    points[..., along] = 2 * points[..., along] + shifted(layout, np.asarray(cells))
    return points, (3, 1) if along else (1, 3)


def centres(layout: str | None, cells: np.ndarray) -> np.ndarray:
    """Return float64 [..., xy], with neighbours 1 apart and an unshifted (0, 0) at the origin."""
    points, weights = halves(layout, cells)
    return points * np.sqrt(weights) / 2


def on_plane(layout: str | None, points: np.ndarray) -> np.ndarray:
    """Do as `centres` does, for points between cells too, where the shift changes evenly."""
    return sheared(layout, points, 1) * _pitches(layout)


def off_plane(layout: str | None, places: np.ndarray) -> np.ndarray:
    """Undo `on_plane`."""
    return sheared(layout, places / _pitches(layout), -1)


def _pitches(layout: str | None) -> tuple[float, float]:
    kind = tiling_of(layout)[0]
    return LINE_PITCH if kind == HEX_COLUMNS else 1.0, LINE_PITCH if kind == HEX_ROWS else 1.0


def sheared(layout: str | None, points: np.ndarray, way: int) -> np.ndarray:
    """Shift every other line by half a cell, or with a `way` of -1 shift it back."""
    (kind, even), points = tiling_of(layout), np.array(points, float)
    if kind != SQUARES:
        along = int(kind == HEX_COLUMNS)
        points[..., along] += way * (1 - abs((points[..., 1 - along] + even) % 2 - 1)) / 2
    return points
