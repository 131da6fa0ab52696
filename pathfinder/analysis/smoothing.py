"""Shorter descriptions of a path."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from ..errors import InputError
from ..grid import Grid
from ..kernels.line_of_sight import pull_taut
from ..query import Corners, Moves, check_movement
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


def waypoints(path: Cells) -> np.ndarray:
    """A path's two ends and the cells at which it turns.

    >>> waypoints([(0, 0), (1, 0), (2, 0), (2, 1)]).tolist()
    [[0, 0], [2, 0], [2, 1]]
    """
    points = _distinct(path)
    return points[_turns(points)].astype(np.int32)


def smooth(
    grid: Grid, path: Cells, *, moves: Moves = 4, corners: Corners = "avoid", unit_size: int = 1
) -> np.ndarray:
    """Cells of a path between which a unit can go in straight lines, at any angle.

    A line runs from centre to centre. It enters no wall, nor a cell that costs more than the
    cheapest on the stretch that it replaces, and it passes a corner only as a diagonal step could.
    With a `unit_size` over 1, the unit's whole body stays clear of the walls along a line.

    >>> smooth(Grid([[1, 1, 1], [1, 1, 1]]), [(0, 0), (1, 0), (2, 0), (2, 1)]).tolist()
    [[0, 0], [2, 1]]
    """
    store, movement = store_of(grid), check_movement(moves, corners, unit_size)
    if not isinstance(grid, Grid):
        raise InputError("smoothing is for grids; a path on a graph has to keep to its edges")
    points = store.numbering.nodes(store.numbering.indices(_distinct(path), "path cell"))
    across, down = np.abs(np.diff(points, axis=0)).T
    if (askew := (across != down) & (across > 0) & (down > 0)).any():
        raise InputError(
            f"the path leaves {tuple(points[askew.argmax()].tolist())} at an angle that no step "
            "takes; give a search's path, or its waypoints"
        )
    points = filled(points)
    cells = store.numbering.indices(points, "path cell")
    with store.hold(movement) as snapshot:
        square_grid = snapshot.square_grid(movement)
        if (blocked := snapshot.costs[cells] == 0).any():
            raise InputError(
                f"the path is blocked at {store.numbering.node(cells[blocked.argmax()])}; "
                "give a path found on this grid, for this unit size"
            )
        kept, before = np.arange(len(cells)), len(cells) + 1
        while 2 < len(kept) < before:
            before, fewer = len(kept), np.empty_like(kept)
            kept = fewer[: pull_taut(square_grid, cells, kept, fewer, movement.unit_size > 1)]
            kept = kept[_turns(points[kept])]
    return points[kept].astype(np.int32)
