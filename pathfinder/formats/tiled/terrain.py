"""The grid while it is being built: its walls, its costs and its fences."""

import numpy as np

from ...errors import InputError
from ...grid import Grid, assembled
from ...worlds.geometry import Geometry
from ...worlds.limits import MAX_FENCES
from ..draft import thickened
from ..levels.budget import CALL, Budget
from .footprints import Footprint

WALL = -1.0  # in place of a cost. Unlike a cost of 0, no layer above can undo it.


class Terrain:
    def __init__(self, geometry: Geometry, budget: Budget) -> None:
        self._geometry, self._budget = geometry, budget
        self.walls = np.zeros((geometry.height, geometry.width), bool)
        self._costs = np.ones(self.walls.shape, np.uint8)
        # For each of the geometry's steps, a bit that is set where it is cut.
        self._cuts = np.zeros(self.walls.shape, np.uint8)
        self.has_thin_walls = False
        self._tiled = np.zeros(self.walls.shape, bool)  # where any layer has a tile
        if self._is_staggered:
            _check_fences(self.walls.size, "a staggered map needs a fence for each cell")

    @property
    def _is_staggered(self) -> bool:
        return self._geometry.diamonds and bool(self._geometry.layout)

    def _target(self, cost: float) -> tuple[np.ndarray, float]:
        if cost == WALL:
            return self.walls, True
        if self._costs.dtype == np.uint8 and (cost % 1 or cost > 255):
            self._costs = self._costs.astype(float)
        return self._costs, cost

    def note_tiles(self, x: int, y: int, gids: np.ndarray) -> None:
        self._tiled[y : y + gids.shape[0], x : x + gids.shape[1]] |= gids != 0

    def wall_in(self, left: int, top: int) -> bool:
        """Close what is no part of an infinite map, and say whether there is any.

        That is whatever lies before its first cell, and outside a floor that fills a rectangle.
        """
        window = slice(top, None), slice(left, None)
        rows, columns = (np.flatnonzero(self._tiled.any(axis=axis)) for axis in (1, 0))
        if self._tiled.sum() > self._tiled[window].size / 4:
            floor = slice(rows[0], rows[-1] + 1), slice(columns[0], columns[-1] + 1)
            if self._tiled[floor].all() and not self.walls[floor].all():
                window = floor
        inside = np.zeros_like(self.walls)
        inside[window] = True
        self.walls |= ~inside
        return not inside.all()

    def fill(self, x: int, y: int, cells: np.ndarray, cost: float) -> None:
        """Fill the cells where a mask is true, with its top left at a cell."""
        self._budget.spend(CALL + cells.size / 4)
        array, value = self._target(cost)
        window = array[y : y + cells.shape[0], x : x + cells.shape[1]]
        window[:] = window | cells if cost == WALL else np.where(cells, value, window)

    def cover(self, footprint: Footprint, cost: float) -> None:
        geometry, (array, value) = self._geometry, self._target(cost)
        order = -1 if geometry.is_by_columns else 1
        lines = array.T if geometry.is_by_columns else array
        runs = footprint.runs[(footprint.runs[:, 0] >= 0) & (footprint.runs[:, 0] < len(lines))]
        firsts, ends = (
            np.clip(geometry.cells_at(runs[:, [end, 0]])[:, ::order][:, 0], 0, lines.shape[1])
            for end in (1, 2)
        )
        self._budget.spend(100 * len(runs) + (ends - firsts).sum() / 4)
        for line, first, end in np.column_stack([runs[:, 0], firsts, ends]).tolist():
            lines[line, first:end] = value
        if cost == WALL:
            self._cut(footprint.cuts)

    def stamp(self, footprint: Footprint, cells: np.ndarray, cost: float) -> None:
        """Repeat at each cell a footprint that is measured from (0, 0)."""
        geometry, (array, value) = self._geometry, self._target(cost)
        places, runs = geometry.axial_of(cells), footprint.runs
        turns = int((runs[:, 2] - runs[:, 1]).sum()) + len(footprint.cuts)
        self._budget.spend(turns * (4 * CALL + 8 * len(cells)))
        for v, first, end in runs.tolist():
            for u in range(first, end):
                covered = geometry.cells_at(places + np.array([u, v]))
                x, y = covered[geometry.holds(covered)].T
                array[y, x] = value
        for cut in footprint.cuts if cost == WALL else ():
            self._cut(places[:, None] + cut)

    def _cut(self, steps: np.ndarray) -> None:
        if not len(steps):
            return
        cells = self._geometry.cells_at(steps)
        is_inside = self._geometry.holds(cells).all(axis=1)
        for bit, step in enumerate(self._geometry.steps):
            x, y = cells[is_inside & (steps[:, 1] - steps[:, 0] == step).all(axis=1), 0].T
            self._cuts[y, x] |= 1 << bit

    def grid(self, thin_walls: str) -> Grid:
        geometry, costs, fences = self._geometry, self._costs, []
        costs *= ~self.walls
        self._cuts *= costs != 0
        for bit, step in enumerate(geometry.steps):
            # Diamonds in one staggered line touch only at their corners.
            is_corner = self._is_staggered and step == (1, 0)
            tails = np.ones_like(self.walls) if is_corner else self._cuts & (1 << bit)
            _check_fences(int(np.count_nonzero(tails)) // 4, "its thin walls need too many fences")
            cells = np.column_stack(np.divmod(np.flatnonzero(tails), geometry.width)[::-1])
            steps = np.stack([cells, geometry.cells_at(geometry.axial_of(cells) + step)], axis=1)
            steps = steps[geometry.holds(steps[:, 1])]
            if not is_corner:
                steps = steps[costs[steps[:, 1, 1], steps[:, 1, 0]] != 0]
                self.has_thin_walls |= bool(len(steps))
                if thin_walls != "fence":
                    costs = thickened(costs, steps) if thin_walls == "wall" else costs
                    continue
            fences.append(steps)
        steps = np.concatenate([np.empty((0, 2, 2), int), *fences])
        _check_fences(len(steps), "its thin walls need too many fences")
        return assembled(costs, geometry.layout, [], np.concatenate([steps, steps[:, ::-1]]))


def _check_fences(count: int, cause: str) -> None:
    if count > MAX_FENCES:
        raise InputError(f"{cause}, and the limit is {MAX_FENCES:,}; divide the map")
