"""The snapshot of a plain grid: squares of whole costs, which kernels add up as integers."""

from collections.abc import Iterator
from typing import Any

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
    ROOT_TWO,
    STRAIGHT,
    GridMoves,
)
from ..query import Body, Movement
from .cell_snapshots import CellSnapshot

_TO_SOURCES = Metric(FRACTION_BITS, DIAGONAL, outward=False)
_NO_TABLE = np.empty(0, np.int64)
_NO_LANDMARKS = GridLandmarks(np.empty((0, 0), np.int32), np.empty(0, np.uint8), 0, False)
_BATCH = 2**21  # cells; NumPy cannot be interrupted within one


class GridSnapshot(CellSnapshot):
    dtype, unit = np.int64, STRAIGHT

    def __init__(self, store: Any, body: Body, any_angle: bool) -> None:
        super().__init__(store, body, any_angle)
        # In slices, because bincount widens its input eightfold.
        slices = np.array_split(self.costs, 1 + len(self.costs) // 2**16)
        self._counts = np.sum([np.bincount(part, minlength=256) for part in slices], axis=0)
        self._summarise()

    def _summarise(self) -> None:
        counts = self._counts
        self.cheapest = least = 1 + int((counts[1:] != 0).argmax())
        self.highest = max(255 - int((counts[::-1] != 0).argmax()), least)
        cheapest, open_cells = int(counts[least]), len(self.costs) - int(counts[0])
        self.cheapest_share = cheapest / max(open_cells, 1)
        self.commonest_share = int(counts[1:].max()) / max(open_cells, 1)
        self.uniform = self.level = cheapest == open_cells

    def _catch_up(
        self, store: Any, cells: np.ndarray, before: np.ndarray, after: np.ndarray
    ) -> None:
        change = np.bincount(after, minlength=256) - np.bincount(before, minlength=256)
        self._counts = self._counts + change  # not in place, as a copy shares it
        self._summarise()

    def expander(self, movement: Movement) -> GridMoves:
        return GridMoves(self.square_grid(movement), CLOCKWISE)

    def reordered(self, expander: GridMoves, neighbours: str) -> GridMoves:
        order = self.order_of_directions(neighbours, expander.grid.moves)[0].tolist()
        return expander._replace(directions=sum(way << 3 * i for i, way in enumerate(order)))

    def heuristic(self, name: str | None, movement: Movement) -> GridHeuristic:
        grid, kind = self.square_grid(movement), KINDS[name or default_heuristic(movement)]
        return GridHeuristic(
            grid.stride, grid.reciprocal, kind, int(self.cheapest), _NO_TABLE, _NO_LANDMARKS
        )

    def measure(self, movement: Movement, chain: np.ndarray, cost: int) -> tuple[np.ndarray, float]:
        path = self.route(chain)
        entered = self.numbering.inside(self.costs)[path[1:, 1], path[1:, 0]]
        diagonal = (path[1:] != path[:-1]).all(axis=1)
        return path, int(entered[~diagonal].sum()) + int(entered[diagonal].sum()) * ROOT_TWO

    def field(self, movement: Movement, sources: np.ndarray, metric: Metric = _TO_SOURCES) -> Field:
        """Every cell's distance to the nearest of these distinct cells. Walls are ignored."""
        sources, count = sources[self.is_open(sources)].astype(np.int64), len(self.costs)
        field = Field(*(np.empty(count, dtype) for dtype in (np.int64, np.uint8, np.int32)))
        grid, room = self.square_grid(movement), grid_flood.RING + len(sources) + count // 8
        while (reached := grid_flood.flood(grid, metric, sources, field, np.empty(room, int))) < 0:
            room *= 4
        return field._replace(order=field.order[:reached])

    def least_costs(self, movement: Movement, goals: np.ndarray) -> np.ndarray:
        costs = self.field(movement, goals).distance
        return np.minimum(costs, LARGEST_ESTIMATE, out=costs)

    def distances(self, movement: Movement, goals: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The way to go is a direction."""
        field, distances = self.field(movement, goals), np.empty(len(self.costs))
        grid_flood.true_distances(self.square_grid(movement), field, distances)
        return distances, field.towards

    def farthest(self, movement: Movement, sources: np.ndarray, outward: bool) -> int:
        return int(self.field(movement, sources).order[-1])  # every step can be taken back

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
