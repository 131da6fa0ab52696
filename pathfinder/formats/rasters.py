"""Turns a table of numbers into costs, whichever kind of file it came from."""

import math

import numpy as np

from ..errors import InputError, quoted
from ..grid import Grid
from ..worlds.limits import check_size
from .draft import Doubt, Draft, Request

_FILLS = (9.96921e36, 3.402823e38, 1.797693e308)  # netCDF's, and the largest floats


def wall_values(request: Request) -> list[float]:
    """The numbers that the user has called walls."""
    names = request.take("walls", ())
    try:
        return [float(name) for name in names]
    except ValueError:
        raise InputError(
            f"walls is {quoted(', '.join(names))}; in a table, give the number that marks a wall"
        ) from None


def read(values: np.ndarray, walls: list[float], no_data: float | None = None) -> Draft:
    """`no_data` is the number that the file itself says it has in its gaps."""
    if values.ndim == 3 and len(values) == 1:  # one band, as rasterio reads it
        values = values[0]
    if values.ndim != 2 or values.dtype.kind not in "biuf":
        return Draft(Grid(values))  # which says what is wrong
    check_size(values.shape[1], values.shape[0])
    notes, is_wall = [], np.zeros(values.shape, bool)
    for wall in walls:
        is_wall |= (found := _cells_of(wall, values))
        notes += [f"No cell holds {wall:g}, which was given for walls."] * (not found.any())
    gaps = []
    if no_data is not None and (found := _cells_of(no_data, values)).any():
        is_wall |= found
        gaps += [no_data] * bool(no_data)
    for gap in _gaps(values, is_wall):  # a file may name its mark roughly, or wrongly
        is_wall |= values == gap
        gaps.append(gap)
    notes += [f"Read {gap:g} as no data, and so as walls." for gap in gaps]
    has_zeros = not values.all() and 0 not in (no_data, *walls)
    if walls and has_zeros:
        values = np.where(values == 0, np.ones(1, values.dtype), values)
    costs = np.ma.array(values, mask=is_wall) if is_wall.any() else values
    draft = Draft(Grid(costs), notes=tuple(notes))
    if walls and draft.grid.costs.max() > 1:
        draft.notes += ("The numbers that --walls does not name were read as costs.",)
    if has_zeros and not walls:
        draft.doubt = zero_is_wall(values)
    return draft


def _cells_of(number: float, values: np.ndarray) -> np.ndarray:
    with np.errstate(over="ignore"):
        return np.isnan(values) if math.isnan(number) else values == number


def _gaps(values: np.ndarray, is_wall: np.ndarray) -> list[float]:
    """The customary marks for no data. Several negative numbers are data, and are refused later."""
    if values.dtype.kind in "bu":
        return []
    marks = np.unique(values[((values < 0) | (values > 1e36)) & ~is_wall]).tolist()
    fills = [
        mark for mark in marks if any(math.isclose(abs(mark), f, rel_tol=1e-5) for f in _FILLS)
    ]
    negative = [mark for mark in marks if mark < 0 and mark not in fills]
    is_customary = len(negative) == 1 and (negative[0] == -1 or negative[0] <= -99)
    return fills + negative * is_customary


def zero_is_wall(values: np.ndarray) -> Doubt:
    """Many courses write 0 for an open cell and 1 for a wall."""
    most = values.max()
    is_binary = bool(most > 0 and ((values == 0) | (values == most)).all())
    wall = f"{most:g}" if is_binary else "VALUE"
    return Doubt(f"0 was read as a wall; if it is a free cell, add --walls {wall}.", is_binary)
