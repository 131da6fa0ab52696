"""Which nodes can reach each other. A grid's regions stay right as walls come and go."""

import copy
import math
from typing import Any

import numpy as np

from ..kernels import regions
from ..kernels.square_grid import DX, DY
from ..query import Movement
from ..worlds.derived import Edit
from ..worlds.graphs import GraphSnapshot
from ..worlds.grids import GridSnapshot

_MOST_TRIES = 64


class _Regions:
    """Openings merge regions and closings split them. Both use up spare labels."""

    def __init__(self, snapshot: GridSnapshot, key: tuple[type, Movement]) -> None:
        self._movement = key[1]
        labels = np.zeros(snapshot.numbering.count, np.int32)
        self._used = regions.label_all(snapshot.square_grid(self._movement), labels)
        spare = 1024 + len(labels) // 32
        self.forest = regions.Forest(labels, np.arange(self._used + spare, dtype=np.int32))

    def copy(self) -> "_Regions":
        twin = copy.copy(self)
        twin.forest = regions.Forest(self.forest.labels.copy(), self.forest.parents.copy())
        return twin

    def mended(self, snapshot: GridSnapshot, edit: Edit) -> "_Regions | None":
        grid, is_open = snapshot.square_grid(self._movement), snapshot.is_open(edit.cells)
        was_open = edit.before != 0
        opened, closed = edit.cells[is_open > was_open], edit.cells[was_open > is_open]
        if self._used + len(opened) + grid.moves * len(closed) > len(self.forest.parents):
            return None
        if len(opened):
            self._used = regions.join_opened(grid, self.forest, self._used, opened)
        if len(closed):
            seeds = np.unique(np.add.outer(closed, (DY * grid.stride + DX)[: grid.moves]))
            seeds = seeds[snapshot.is_open(seeds)]
            labels, former, counts = np.unique(
                regions_of(self.forest, seeds), return_inverse=True, return_counts=True
            )
            floods, ends = np.column_stack([labels, counts]), np.zeros(2, np.int64)
            queue = np.empty(len(grid.costs) + len(seeds), np.int32)
            regions.split(grid, self.forest, self._used, seeds, former, floods, queue, ends)
            self._used += len(seeds)
        return self


def forest_of(snapshot: GridSnapshot, movement: Movement) -> regions.Forest:
    joining = movement.steps if movement.joins_diagonally else Movement()
    return snapshot.derived.get((_Regions, joining), snapshot, _Regions).forest


def regions_of(forest: regions.Forest, cells: np.ndarray) -> np.ndarray:
    """A number for each open cell, equal for those that can reach each other."""
    found = np.empty(len(cells), np.int32)
    regions.regions_of(forest, cells.astype(np.int64, copy=False), found)
    return found


def largest_region(snapshot: GridSnapshot | GraphSnapshot, movement: Movement) -> np.ndarray:
    """The most nodes that can all reach each other, ascending; none if all are walls."""
    if isinstance(snapshot, GraphSnapshot):
        return _largest_component(snapshot)
    cells = np.flatnonzero(snapshot.costs)
    found = regions_of(forest_of(snapshot, movement), cells)
    return cells[found == np.bincount(found, minlength=1).argmax()]


class _Hub:
    """Which of a graph's nodes can reach its largest component, and which that can reach."""

    def __init__(self, snapshot: GraphSnapshot, key: object) -> None:
        hub = _largest_component(snapshot)[:1]
        self.towards, self.beyond = (
            snapshot.flood(hub, out)[0] < math.inf for out in (False, True)
        )

    def copy(self) -> "_Hub":
        return self

    def mended(self, snapshot: GraphSnapshot, edit: Edit) -> None:
        return None


def is_cut_off(snapshot: Any, movement: Movement, start: int, goals: np.ndarray) -> bool:
    """Whether the start cannot reach any goal. On a graph, False may also mean "not known"."""
    if isinstance(snapshot, GridSnapshot):
        found = regions_of(forest_of(snapshot, movement), np.append(start, goals))
        return found[0] not in found[1:]
    hub = snapshot.derived.get(_Hub, snapshot, _Hub)
    # What reaches a goal reaches all that the goal does, and what reaches the start reaches on.
    return bool(
        ((hub.towards[goals] > hub.towards[start]) | (hub.beyond[start] > hub.beyond[goals])).all()
    )


def _largest_component(snapshot: GraphSnapshot) -> np.ndarray:
    """Strongly connected. Of a graph that is all in crumbs, the largest among those tried."""
    left, largest = np.arange(1, snapshot.numbering.count), np.empty(0, int)
    for attempt in range(_MOST_TRIES):
        if len(left) <= len(largest):
            break
        hub = left[[int(attempt * 0.618 % 1 * len(left))]]  # the golden ratio spreads them evenly
        round_trip = snapshot.flood(hub)[0] + snapshot.flood(hub, outward=True)[0]
        inside = round_trip[left] < math.inf
        largest, left = max(largest, left[inside], key=len), left[~inside]
    return largest
