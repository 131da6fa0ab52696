"""Which nodes can reach each other. A grid's regions stay right as walls come and go.

Regions know only of walls. With fences, hexes or blocked cells, nodes of one region may still be
cut off from each other, and it takes a search to find that out.
"""

import copy
import math
from typing import Any

import numpy as np

from ..jit import Variant, variant_of
from ..kernels import regions
from ..kernels.region_edits import USED, WALKS_SHAPE, Mending, mend
from ..kernels.square_grid import SquareGrid
from ..query import Movement
from ..worlds.cell_snapshots import CellSnapshot
from ..worlds.derived import Edit
from ..worlds.world import Snapshot

_MOST_TRIES = 64
_ANY_TOUCH = Movement(8, "squeeze")


class _Regions:
    """A label that is given out is never taken back, so in the end they are all made anew."""

    serves_the_start = True

    def __init__(self, snapshot: CellSnapshot, key: tuple[type, Movement]) -> None:
        self._movement = key[1]
        self._mend: Variant | None = None
        labels = np.zeros(snapshot.numbering.count, np.int32)
        self._used = regions.label_all(self._grid(snapshot), labels)
        spare = 1024 + len(labels) // 128
        self.forest = regions.Forest(labels, np.arange(self._used + spare, dtype=np.int32))

    def _grid(self, snapshot: CellSnapshot) -> SquareGrid:
        return snapshot.square_grid(self._movement)._replace(moves=self._movement.moves)

    def copy(self) -> "_Regions":
        twin = copy.copy(self)
        twin.forest = regions.Forest(self.forest.labels.copy(), self.forest.parents.copy())
        return twin

    def mended(self, snapshot: CellSnapshot, edit: Edit) -> "_Regions | None":
        counts, walks = np.array([self._used, 0]), np.empty(WALKS_SHAPE, np.int64)
        queue = np.empty(8 << snapshot.numbering.stride.bit_length(), np.int32)
        job = Mending(self._grid(snapshot), self.forest, counts, walks, queue)
        self._mend = self._mend or variant_of(mend, job, edit.cells)
        is_mended, self._used = self._mend.run(job, edit.cells), int(counts[USED])
        return self if is_mended else None


def forest_of(snapshot: CellSnapshot, movement: Movement) -> regions.Forest:
    joining = _ANY_TOUCH if movement.joins_diagonally or snapshot.layout else Movement()
    walls = snapshot.base or snapshot
    return walls.derived.get((_Regions, joining), walls, _Regions).forest


def regions_of(forest: regions.Forest, cells: np.ndarray) -> np.ndarray:
    """A number for each open cell, equal for those that can reach each other."""
    found = np.empty(len(cells), np.int32)
    regions.regions_of(forest, cells.astype(np.int64, copy=False), found)
    return found


def largest_region(snapshot: Any, movement: Movement) -> np.ndarray:
    """The most nodes that can all reach each other, ascending; none if all are walls."""
    if not (isinstance(snapshot, CellSnapshot) and snapshot.has_only_walls):
        return _largest_component(snapshot, movement)
    cells = np.flatnonzero(snapshot.costs)
    found = regions_of(forest_of(snapshot, movement), cells)
    return cells[found == np.bincount(found, minlength=1).argmax()]


class _Hub:
    """Which of a graph's nodes can reach its largest component, and which that can reach."""

    def __init__(self, snapshot: Snapshot, key: object) -> None:
        hub, steps = _largest_component(snapshot, Movement())[:1], snapshot.true_steps(Movement())
        self.towards, self.beyond = (
            snapshot.distances_along(steps, hub, outward)[0] < math.inf for outward in (False, True)
        )

    def copy(self) -> "_Hub":
        return self

    def mended(self, snapshot: Snapshot, edit: Edit) -> None:
        return None


def is_cut_off(snapshot: Any, movement: Movement, start: int, goals: np.ndarray) -> bool:
    """Whether the start cannot reach any goal. False may also mean "not known"."""
    snapshot = snapshot.base or snapshot
    if isinstance(snapshot, CellSnapshot):
        forest = forest_of(snapshot, movement)
        home, *others = regions_of(forest, np.append(start, goals)).tolist()
        return _by_links(snapshot, forest, home).isdisjoint(others)
    hub = snapshot.derived.get(_Hub, snapshot, _Hub)
    # What reaches a goal reaches all that the goal does, and what reaches the start reaches on.
    return bool(
        ((hub.towards[goals] > hub.towards[start]) | (hub.beyond[start] > hub.beyond[goals])).all()
    )


def _by_links(snapshot: CellSnapshot, forest: regions.Forest, home: int) -> set[int]:
    """The regions that links lead to from this one, and itself."""
    key, links = (_by_links, id(forest.labels)), snapshot.links[0]
    if (onward := snapshot.plans.get(key)) is None:
        usable, onward = snapshot.is_open(links.ends) & snapshot.is_open(links.others), {}
        for tail, head in zip(
            *(regions_of(forest, ends[usable]).tolist() for ends in links[:2]), strict=True
        ):
            onward.setdefault(tail, set()).add(head)
        snapshot.plans[key] = onward
    found, waiting = {home}, [home]
    while waiting:
        new = onward.get(waiting.pop(), set()) - found
        found |= new
        waiting += new
    return found


def _largest_component(snapshot: Snapshot, movement: Movement) -> np.ndarray:
    """Strongly connected. Of a world that is all in crumbs, the largest among those tried."""
    left, largest = np.flatnonzero(snapshot.costs), np.empty(0, int)
    steps = snapshot.true_steps(movement)
    for attempt in range(_MOST_TRIES):
        if len(left) <= len(largest):
            break
        hub = left[[int(attempt * 0.618 % 1 * len(left))]]  # the golden ratio spreads them evenly
        there, back = (snapshot.flood(steps, hub, outward=way).nodes for way in (True, False))
        inside = np.isin(left, there) & np.isin(left, back)
        largest, left = max(largest, left[inside], key=len), left[~inside]
    return largest
