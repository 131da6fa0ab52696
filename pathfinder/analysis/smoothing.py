"""Shorter descriptions of a path."""

from collections.abc import Iterable, Sequence
from typing import Any, Unpack

import numpy as np

from ..errors import InputError
from ..grid import Grid
from ..kernels.expanders.line_of_sight import ASKEW, NO_ROOM, pull_taut
from ..query import Movement
from ..result import Result
from ..searching.arguments import SceneOptions, check_options
from ..worlds import hexes
from ..worlds.blocking import closed_by, with_closed
from ..worlds.cells import POINT, CellNumbering, as_points
from ..worlds.grid_snapshots import GridSnapshot
from ..worlds.world import Numbering, PathRules, store_of

Cells = Iterable[Sequence[int]] | np.ndarray


def _turns(points: np.ndarray) -> np.ndarray:
    """Return the positions of both ends, and of every point at which the direction changes."""
    steps: np.ndarray = np.diff(points.astype(np.int64), axis=0)
    before, after = steps[:-1].T, steps[1:].T
    keep = np.ones(len(points), bool)
    keep[1:-1] = (before[0] * after[1] != before[1] * after[0]) | ((before * after).sum(0) < 0)
    return np.flatnonzero(keep)


def _distinct(path: Any) -> np.ndarray:
    points = as_points(path, "path")
    keep = np.ones(len(points), bool)
    keep[1:] = (points[1:, 0] != points[:-1, 0]) | (points[1:, 1] != points[:-1, 1])
    return points[keep]


def _stretches(rules: PathRules, points: np.ndarray) -> list[np.ndarray]:
    """Split a path at the links that it takes."""
    cells, count = rules.numbering.indices(points, "path cell"), rules.numbering.count
    if not len(rules.links.ends):
        return [points]
    links = rules.links.ends.astype(np.int64) * count + rules.links.others
    return np.split(points, 1 + np.flatnonzero(np.isin(cells[:-1] * count + cells[1:], links)))


def _need_cells(numbering: Numbering, what: str) -> None:
    if not isinstance(numbering, CellNumbering):
        raise InputError(f"{what} is for grids; a path on a graph has to keep to its edges")


def waypoints(
    path: Result[np.ndarray] | Cells, grid: Grid | None = None, **options: Unpack[SceneOptions]
) -> np.ndarray:
    """Return a result's two ends, the cells at which it turns, and both ends of each link.

    A bare list of cells will do too, with the `grid` if that has hexes or links. The options of
    `search` are accepted, so that a scene's can be passed whole, and change nothing.

    >>> import pathfinder as pf
    >>> waypoints(pf.search(Grid([[1, 1, 1], [0, 0, 1]]), (0, 0), (2, 1))).tolist()
    [[0, 0], [2, 0], [2, 1]]
    """
    check_options(**options)
    if isinstance(path, Result):
        rules, path = path._rules, path.path
    elif grid is None:
        return (points := _distinct(path))[_turns(points)].astype(np.int32)
    else:
        with store_of(grid).hold(Movement()) as snapshot:
            rules = snapshot.path_rules(Movement())
    _need_cells(rules.numbering, "waypoints")
    stretches = _stretches(rules, _distinct(path))
    kept = [points[_turns(hexes.halves(rules.layout, points)[0])] for points in stretches]
    return np.concatenate(kept).astype(np.int32)


def smooth(
    grid: Grid, path: Result[np.ndarray] | Cells, **options: Unpack[SceneOptions]
) -> np.ndarray:
    """Return the cells of a result's path between which its unit can go in straight lines.

    A line runs from centre to centre. It enters no wall or blocked cell, nor a cell that costs more
    than the cheapest on the stretch that it replaces. It crosses no fence, and it passes a corner
    only as a diagonal move could. Links are kept. A wide or round unit keeps its whole body clear.

    A result brings the options of its search, and any that are given here replace those. A bare
    list of cells brings none.

    >>> import pathfinder as pf
    >>> grid = Grid([[1, 1, 1], [1, 1, 1]])
    >>> smooth(grid, pf.search(grid, (0, 0), (2, 1))).tolist()
    [[0, 0], [2, 1]]
    """
    store, rules = store_of(grid), path._rules if isinstance(path, Result) else None
    _need_cells(store.numbering, "smoothing")
    if grid.hex:
        raise InputError("smoothing is for squares, and this is a hex grid; use waypoints")
    if rules and rules.has_errands:
        raise InputError("smoothing could cut a goal or a key out of this path; use waypoints")
    movement, blocked = rules.movement if rules else Movement(), None
    if options:
        checked = check_options(**movement.options | options)
        movement, blocked = movement if movement.any_angle else checked.movement, checked.blocked
    points: Any = path.path if isinstance(path, Result) else path
    if rules is None or rules.numbering is not store.numbering:
        points = _distinct(points)
        store.numbering.indices(points, "path cell")
    points = np.ascontiguousarray(points, np.int32)
    if movement.any_angle or not len(points):
        return points.copy()  # Theta*'s path is straight lines already
    with store.hold(movement) as base:
        if rules and blocked is None and len(rules.blocked):
            closed = store.numbering.indices(rules.numbering.nodes(rules.blocked), "blocked node")
        else:
            start = 0 if blocked is None else store.numbering.index(points[0], "cell")
            closed = closed_by(base, blocked, start)
        with with_closed(base, closed) as snapshot:
            assert isinstance(snapshot, GridSnapshot)
            return _taut(snapshot, movement, points)


def _taut(snapshot: GridSnapshot, movement: Movement, points: np.ndarray) -> np.ndarray:
    moves, rows, length = snapshot.expander(movement), points.view(np.int64).ravel(), len(points)
    while True:
        room = np.empty(3 * length, np.int64)
        count, fault = pull_taut(moves, rows, room, snapshot.is_level, bool(snapshot.body.option))
        if fault != NO_ROOM:
            break
        length *= 8  # it has been given only the turns
    if not fault:
        return room[:count].copy().view(POINT)
    cell = tuple(np.array([count]).view(np.int32).tolist())
    if fault == ASKEW:
        raise InputError(
            f"the path leaves {cell} at an angle that no move takes; give a search's path, or its "
            "waypoints"
        )
    raise InputError(
        f"the path is blocked at {cell}; give a path found on this grid, for this unit size"
    )
