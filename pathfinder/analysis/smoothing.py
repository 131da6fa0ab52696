"""Shorter descriptions of a path."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any, Unpack

import numpy as np

from ..errors import InputError
from ..grid import Grid
from ..kernels.lattice import Lattice
from ..kernels.line_of_sight import pull_taut
from ..query import Walking, check_movement
from ..worlds import hexes
from ..worlds.blocking import with_blocked
from ..worlds.cells import as_points, filled
from ..worlds.world import store_of

Cells = Iterable[Sequence[int]] | np.ndarray


def _turns(points: np.ndarray) -> np.ndarray:
    """The positions of both ends, and of every point at which the direction changes."""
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


def _stretches(grid: Grid, points: np.ndarray) -> list[np.ndarray]:
    """The parts of a path between the links that it takes."""
    store = store_of(grid)
    cells = store.numbering.indices(points, "path cell").tolist()
    jumps = [
        place
        for place, step in enumerate(pairwise(cells if store.links else ()), 1)
        if step in store.links
    ]
    return np.split(points, jumps)


def _need_grid(grid: Any, what: str) -> None:
    if store_of(grid) and not isinstance(grid, Grid):
        raise InputError(f"{what} is for grids; a path on a graph has to keep to its edges")


def waypoints(path: Cells, grid: Grid | None = None) -> np.ndarray:
    """A path's two ends and the cells at which it turns.

    Give the `grid` if it has hexes or links. Both ends of each link that the path takes are kept.

    >>> waypoints([(0, 0), (1, 0), (2, 0), (2, 1)]).tolist()
    [[0, 0], [2, 0], [2, 1]]
    """
    if grid is None:
        stretches, layout = [_distinct(path)], None
    else:
        _need_grid(grid, "waypoints")
        stretches, layout = _stretches(grid, _distinct(path)), grid.hex
    kept = [points[_turns(hexes.halves(layout, points)[0])] for points in stretches]
    return np.concatenate(kept).astype(np.int32)


def smooth(
    grid: Grid, path: Cells, *, blocked: Cells | None = None, **walking: Unpack[Walking]
) -> np.ndarray:
    """Cells of a path between which a unit can go in straight lines, at any angle.

    A line runs from centre to centre. It enters no wall, nor a cell that costs more than the
    cheapest on the stretch that it replaces. It crosses no fence, and it passes a corner only as a
    diagonal move could. Links are kept. With a `unit_size` or a `radius`, the unit's whole body
    stays clear of the walls along a line. The options are those of `search`.

    >>> smooth(Grid([[1, 1, 1], [1, 1, 1]]), [(0, 0), (1, 0), (2, 0), (2, 1)]).tolist()
    [[0, 0], [2, 1]]
    """
    store, movement = store_of(grid), check_movement(**walking)
    _need_grid(grid, "smoothing")
    if grid.hex:
        raise InputError("smoothing is for squares, and this is a hex grid; use waypoints")
    stretches = _stretches(grid, points := _distinct(path))
    start = store.numbering.index(points[0], "path cell") if len(points) else 0
    with store.hold(movement) as base, with_blocked(base, blocked, start) as snapshot:
        taut = [_taut(snapshot, snapshot.true_steps(movement), part) for part in stretches]
    return np.concatenate(taut).astype(np.int32)


def _taut(snapshot: Any, lattice: Lattice, points: np.ndarray) -> np.ndarray:
    across, down = np.abs(np.diff(points.astype(np.int64), axis=0)).T
    if (askew := (across != down) & (across > 0) & (down > 0)).any():
        raise InputError(
            f"the path leaves {tuple(points[askew.argmax()].tolist())} at an angle that no move "
            "takes; give a search's path, or its waypoints"
        )
    points = filled(points.astype(np.int32))
    cells = snapshot.numbering.indices(points, "path cell")
    if (closed := snapshot.costs[cells] == 0).any():
        raise InputError(
            f"the path is blocked at {snapshot.numbering.node(cells[closed.argmax()])}; "
            "give a path found on this grid, for this unit size"
        )
    kept, before = np.arange(len(cells)), len(cells) + 1
    while 2 < len(kept) < before:
        before, fewer = len(kept), np.empty_like(kept)
        kept = fewer[: pull_taut(lattice, cells, kept, fewer, bool(snapshot.body.option))]
        kept = kept[_turns(points[kept])]
    return points[kept]
