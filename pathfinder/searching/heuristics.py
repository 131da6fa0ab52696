"""Turns each kind of heuristic that users can give into what the kernels read."""

import math
import numbers
import traceback
from collections.abc import Callable
from typing import Any

import numpy as np

from ..errors import InputError, quoted
from ..indexes.flooding import flood
from ..indexes.landmarks import Landmarks, default_survey
from ..kernels import aim as kinds
from ..kernels.aim import LARGEST_ESTIMATE, Aim, Beacons
from ..kernels.board import STRAIGHT
from ..query import NO_LIMIT, Rule
from ..worlds.snapshots import Layout

_KINDS = {
    "zero": kinds.ZERO,
    "manhattan": kinds.MANHATTAN,
    "octile": kinds.OCTILE,
    "euclidean": kinds.EUCLIDEAN,
    "chebyshev": kinds.CHEBYSHEV,
}
_NO_TABLE = np.empty(0, np.int64)
_NO_BEACONS = Beacons(np.empty((0, 0), np.int32), np.empty(0, np.uint8), 0, False)


def is_exact(heuristic: Any) -> bool:
    """Whether it is built from true distances, and so is consistent under any rule."""
    named = isinstance(heuristic, str) and heuristic in ("landmarks", "perfect")
    return named or isinstance(heuristic, Landmarks)


def depends_on_goal(heuristic: Any) -> bool:
    """Whether it becomes a table, which holds for one goal only."""
    if isinstance(heuristic, str):
        return heuristic == "perfect"
    return not (heuristic is None or isinstance(heuristic, Landmarks))


def aim_at(layout: Layout, rule: Rule, goals: np.ndarray, heuristic: Any) -> Aim:
    """An aim for plain A*. `heuristic` is None, a checked name, or anything of the user's."""
    kind, table, beacons = _KINDS[rule.default_heuristic], _NO_TABLE, _NO_BEACONS
    if isinstance(heuristic, Landmarks):
        beacons = heuristic._survey_for(layout, rule).beacons(layout)
    elif isinstance(heuristic, str):
        if heuristic == "landmarks":
            beacons = default_survey(layout, rule).beacons(layout)
        elif heuristic == "perfect":
            kind, table = kinds.TABLE, flood(layout.board(rule), goals).distance
            np.minimum(table, LARGEST_ESTIMATE, out=table)
        else:
            kind = _KINDS[heuristic]
    elif heuristic is not None:
        kind, table = kinds.TABLE, np.zeros(layout.shape.cells, np.int64)
        values = np.minimum(own_estimates(layout, goals, heuristic), LARGEST_ESTIMATE / STRAIGHT)
        layout.shape.inside(table)[:] = values * STRAIGHT
    return Aim(goals.astype(np.int32), NO_LIMIT, kind, layout.cheapest, 1.0, False, table, beacons)


def own_estimates(layout: Layout, goals: np.ndarray, heuristic: Any) -> np.ndarray:
    """A user's function or array as float64 [y, x], checked at every open cell. Walls get 0."""
    shape = layout.shape
    is_open = shape.inside(layout.costs) != 0
    if callable(heuristic):
        tables = (_tabulate(heuristic, is_open, shape.cell(goal)) for goal in goals)
    else:
        tables = (_as_table(heuristic, is_open) for _ in range(1))
    nearest = np.full(is_open.shape, math.inf)
    for table in tables:
        if (wrong := ~(table >= 0)).any():
            y, x = np.unravel_index(wrong.argmax(), wrong.shape)
            raise InputError(f"the heuristic gives {table[y, x]} at ({x}, {y}); give 0 or more")
        np.minimum(nearest, table, out=nearest)
    return nearest


def _as_table(heuristic: Any, is_open: np.ndarray) -> np.ndarray:
    try:
        table = np.asarray(heuristic)
    except ValueError:
        table = np.array(None)
    if table.dtype.kind not in "iuf" or table.ndim == 0:
        raise InputError(
            f"heuristic is {quoted(heuristic)}; give a name, Landmarks, an array [y, x] of "
            "numbers or a function (cell, goal) -> number"
        )
    if table.shape != is_open.shape:
        raise InputError(
            f"the heuristic has shape {table.shape}; give the grid's, {is_open.shape}, as [y, x]"
        )
    return np.where(is_open, table, 0.0)


def _tabulate(function: Callable[..., Any], is_open: np.ndarray, goal: tuple) -> np.ndarray:
    table = np.zeros(is_open.shape)
    for y, row in enumerate(is_open):
        for x in np.flatnonzero(row).tolist():
            try:
                value = function((x, y), goal)
                if type(value) in (int, float) or isinstance(value, numbers.Real):
                    table[y, x] = value
                    continue
            except (Exception, SystemExit) as error:
                raise InputError(
                    f"{blame(error)}, for cell ({x}, {y}); the heuristic must take (cell, goal) "
                    "and return a number"
                ) from error
            raise InputError(f"the heuristic gives {quoted(value)} at ({x}, {y}); give a number")
    return table


def blame(error: BaseException) -> str:
    """An exception from a user's code, with the last line that ran in the file that was called."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    own = [frame for frame in frames if frame.filename == frames[0].filename]
    place = f"{own[-1].filename}, line {own[-1].lineno}: " if own else ""
    return f"{place}{type(error).__name__}: {error}"
