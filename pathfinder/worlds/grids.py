"""A square grid's working part: its costs, and the snapshots that searches read."""

import copy
from collections.abc import Iterator

import numpy as np

from ..jit import poll
from ..kernels import grid_flood
from ..kernels.grid_flood import Field, Metric
from ..kernels.heuristics import KINDS, GridHeuristic, GridLandmarks
from ..kernels.problem import LARGEST_ESTIMATE
from ..kernels.square_grid import (
    CLOCKWISE,
    DIAGONAL,
    DX,
    DY,
    FRACTION_BITS,
    RECIPROCAL_BITS,
    ROOT_TWO,
    STRAIGHT,
    GridMoves,
    SquareGrid,
)
from ..query import Movement
from .cells import CellNumbering
from .derived import Derived, Edit
from .world import Snapshot, Store

_TO_SOURCES = Metric(FRACTION_BITS, DIAGONAL, outward=False)
_NO_TABLE = np.empty(0, np.int64)
_NO_LANDMARKS = GridLandmarks(np.empty((0, 0), np.int32), np.empty(0, np.uint8), 0, False)
_PATCH_CELLS = 10_000  # refitting round one cell takes as long as refitting this many
_BATCH = 2**21  # cells; NumPy cannot be interrupted within one


class GridStore(Store):
    """`costs` is the only record of the grid. Snapshots are derived from it, like any index."""

    numbering: CellNumbering

    def __init__(self, costs: np.ndarray) -> None:
        super().__init__(CellNumbering(costs.shape[1], costs.shape[0]))
        self.costs = costs
        self._snapshots = Derived(self.numbering.count)  # by the size of the unit
        self._latest: GridSnapshot | None = None  # the last one held, until the next edit

    def edit(self, cells: np.ndarray, values: np.ndarray) -> None:
        """Give distinct cells a cost each, or one for all."""
        x, y = self.numbering.coordinates(cells)
        with self._snapshots.lock:
            before = self.costs[y, x]
            if (changed := before != values).any():
                self._latest = None
                self._snapshots.note(Edit(cells[changed], before[changed]))
                self.costs[y, x] = values  # one step, which Ctrl-C cannot split

    def copy_of_costs(self) -> np.ndarray:
        with self._snapshots.lock:
            return self.costs.copy()

    def hold(self, movement: Movement) -> "GridSnapshot":
        latest = self._latest
        if latest and latest.unit_size == movement.unit_size:
            # Without the lock, which is a tenth of a short search: an edit that comes after the
            # second look sees this reader, and one that comes before it is seen.
            latest.readers.append(None)
            if self._latest is latest:
                return latest
            latest.readers.pop()
        with self._snapshots.lock:
            snapshot = self._snapshots.get(movement.unit_size, self, GridSnapshot)
            snapshot.readers.append(None)
            self._latest = snapshot
        return snapshot

    def shelve(self) -> None:
        super().shelve()
        self._snapshots.clear()
        self._latest = None


class GridSnapshot(Snapshot):
    """The grid on which a square unit moves as a point: open where its top-left cell can be."""

    dtype, unit = np.int64, STRAIGHT
    numbering: CellNumbering

    def __init__(self, store: GridStore, unit_size: int) -> None:
        super().__init__(store.numbering)
        self.unit_size = unit_size
        self.costs = np.zeros(self.numbering.count, np.uint8)
        self.numbering.inside(self.costs)[:] = _fitting(store.costs, unit_size)
        # In slices, because bincount widens its input eightfold.
        slices = np.array_split(self.costs, 1 + len(self.costs) // 2**16)
        self._counts = np.sum([np.bincount(part, minlength=256) for part in slices], axis=0)
        self._summarise()

    def _summarise(self) -> None:
        counts = self._counts
        self.cheapest = 1 + int((counts[1:] != 0).argmax())
        cheapest, open_cells = int(counts[self.cheapest]), len(self.costs) - int(counts[0])
        self.cheapest_share, self.uniform = cheapest / max(open_cells, 1), cheapest == open_cells

    def copy(self) -> "GridSnapshot":
        twin = copy.copy(self)
        twin.derived = self.derived.copy()
        twin.costs, twin._counts = self.costs.copy(), self._counts.copy()
        return twin

    def mended(self, store: GridStore, edit: Edit) -> "GridSnapshot":
        cells, values = self._refitted(store, edit.cells)
        before = self.costs[cells]
        if not (changed := before != values).any():
            return self
        cells, values, before = cells[changed], values[changed], before[changed]
        target = self.copy() if self.readers else self  # running searches keep what they began with
        target.plans.clear()
        target.derived.note(Edit(cells, before))
        target.costs[cells] = values
        target._counts += np.bincount(values, minlength=256) - np.bincount(before, minlength=256)
        target._summarise()
        return target

    def _refitted(self, store: GridStore, edited: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The places of the unit that these cells may have changed, and their costs now."""
        if (size := self.unit_size) == 1:
            return edited, store.costs[self.numbering.coordinates(edited)[::-1]]
        points = self.numbering.nodes(edited)
        scattered = len(points) * _PATCH_CELLS < np.prod(np.ptp(points, axis=0) + 1, dtype=int)
        found, inside = [], self.numbering.inside(self.costs)
        for patch in points[:, None] if scattered else [points]:
            left, top = np.maximum(patch.min(axis=0) - size + 1, 0)
            right, bottom = patch.max(axis=0) + 1
            near = _fitting(store.costs[top : bottom + size, left : right + size], size)
            near = near[: bottom - top, : right - left]
            y, x = np.nonzero(near != inside[top:bottom, left:right])
            found.append(((y + top + 1) * self.numbering.stride + x + left + 1, near[y, x]))
        cells, values = map(np.concatenate, zip(*found, strict=True))
        cells, once = np.unique(cells, return_index=True)
        return cells, values[once]

    def square_grid(self, movement: Movement) -> SquareGrid:
        stride = self.numbering.stride
        reciprocal = (1 << RECIPROCAL_BITS) // stride + 1
        return SquareGrid(self.costs, stride, reciprocal, movement.moves, movement.sides_needed)

    def is_open(self, nodes: np.ndarray) -> np.ndarray:
        return self.costs[nodes] != 0

    def expander(self, movement: Movement) -> GridMoves:
        return GridMoves(self.square_grid(movement), CLOCKWISE)

    def reordered(self, expander: GridMoves, neighbours: str) -> GridMoves:
        if neighbours == "name":
            order = sorted(range(expander.grid.moves), key=lambda way: (DY[way], DX[way]))
        else:  # the diagonals follow, each being the one clockwise of a straight direction
            order = ["NESW".index(letter) + turn for turn in (0, 4) for letter in neighbours]
        return expander._replace(directions=sum(way << 3 * i for i, way in enumerate(order)))

    def heuristic(self, name: str | None, movement: Movement) -> GridHeuristic:
        grid, kind = self.square_grid(movement), KINDS[name or default_heuristic(movement)]
        return GridHeuristic(
            grid.stride, grid.reciprocal, kind, self.cheapest, _NO_TABLE, _NO_LANDMARKS
        )

    def measure(self, chain: np.ndarray, cost: int) -> tuple[np.ndarray, float]:
        path = self.numbering.route(chain)
        entered = self.numbering.inside(self.costs)[path[1:, 1], path[1:, 0]]
        diagonal = (path[1:] != path[:-1]).all(axis=1)
        return path, int(entered[~diagonal].sum()) + int(entered[diagonal].sum()) * ROOT_TWO

    def flood(self, movement: Movement, sources: np.ndarray, metric: Metric = _TO_SOURCES) -> Field:
        """Every cell's distance to the nearest of these distinct cells. Walls are ignored."""
        sources, count = sources[self.is_open(sources)].astype(np.int64), len(self.costs)
        field = Field(*(np.empty(count, dtype) for dtype in (np.int64, np.uint8, np.int32)))
        grid, room = self.square_grid(movement), grid_flood.RING + len(sources) + count // 8
        while (reached := grid_flood.flood(grid, metric, sources, field, np.empty(room, int))) < 0:
            room *= 4
        return field._replace(order=field.order[:reached])

    def least_costs(self, movement: Movement, goals: np.ndarray) -> np.ndarray:
        costs = self.flood(movement, goals).distance
        return np.minimum(costs, LARGEST_ESTIMATE, out=costs)

    def distances(self, movement: Movement, goals: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The way to go is a direction."""
        field, distances = self.flood(movement, goals), np.empty(len(self.costs))
        grid_flood.true_distances(self.square_grid(movement), field, distances)
        return distances, field.towards

    def farthest(self, movement: Movement, sources: np.ndarray, outward: bool) -> int:
        return int(self.flood(movement, sources).order[-1])  # every step can be taken back

    def steps(self, movement: Movement) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
        costs = self.costs
        for dx, dy in zip(DX[: movement.moves], DY * self.numbering.stride, strict=False):
            for first in range(0, len(costs), _BATCH):
                poll()
                cells = first + np.flatnonzero(costs[first : first + _BATCH])
                cells = cells[costs[cells + dx + dy] != 0]
                if dx and dy:
                    sides = np.add(costs[cells + dx] != 0, costs[cells + dy] != 0, dtype=int)
                    cells = cells[sides >= movement.sides_needed]
                ends = cells + dx + dy
                yield cells, ends, costs[ends] * (ROOT_TWO if dx and dy else 1.0)


def default_heuristic(movement: Movement) -> str:
    return "manhattan" if movement.moves == 4 else "octile"


def _fitting(costs: np.ndarray, size: int) -> np.ndarray:
    """The costs, with a wall wherever a square of this size would overlap one or the edge."""
    if size == 1:
        return costs
    fits, covered = costs != 0, 1
    while covered < size:
        shift = min(covered, size - covered)
        for view in (fits, fits.T):
            view[:-shift] &= view[shift:]
            view[-shift:] = False
        covered += shift
    return costs * fits
