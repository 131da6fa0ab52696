"""What shows units the way: a field for a group, and a path each for the others."""

import math
from typing import Any

import numpy as np

from ..analysis.distance_fields import DistanceField, distance_field
from ..grid import Grid
from ..kernels.crowd.sight import Routes
from ..kernels.crowd.units import Units
from ..query import Body, Movement
from ..searching.single import search
from ..worlds.floods import flood
from ..worlds.world import store_of

_NO_CELLS = np.empty(0, np.int32)
_LARGEST = np.finfo(float).max
_DRIFT = 1 / 32  # of a grid's side: how far a goal may move before its field is made again
_STILL = 1.0  # seconds for which it must then keep still, before that is done anyway


def movement_of(grid: Grid, size: int) -> Movement:
    return Movement() if grid.hex else Movement(8, "avoid", Body(size))


def _walking(grid: Grid, size: int) -> dict[str, Any]:
    return {} if grid.hex else {"moves": 8, "unit_size": size}


class GivenField:
    """A user's own, whose goals stay where they are."""

    def __init__(self, field: DistanceField[Any, Any, Any]) -> None:
        self.field = field

    def routes(self, seconds: float) -> Routes:
        """Return the routes on the grid as it is now, this long after the last call."""
        field = self.field
        field.update()
        return Routes(field._next, field._g, _NO_CELLS, min(field._most, _LARGEST), True)


class GoalField:
    """A field that follows its goal.

    When the goal moves a little, a small field round it is written over the whole one. That still
    leads to the old goal, which is inside the small one, so every route ends at the new goal.
    """

    def __init__(self, grid: Grid, size: int, goal: int) -> None:
        self._grid, self._size, self.goal = grid, size, goal
        self._crowding: tuple[Any, float] = None, 0.0
        self._build()

    @property
    def _store(self) -> Any:
        return store_of(self._grid)

    def _build(self) -> None:
        cell = self._store.numbering.node(self.goal)
        self._field = distance_field(self._grid, cell, **_walking(self._grid, self._size))
        self._root = self._patched_for = self.goal
        self._covered: tuple[np.ndarray, ...] = ()  # the patch's cells, and what they had
        self._still_for = 0.0

    def routes(self, seconds: float) -> Routes:
        self._still_for += seconds
        if self.goal != self._patched_for or self._field._revision != self._store.revision:
            self._remove_patch()
            self._field.update()
            if self.goal != self._root and not self._patch():
                self._build()
            self._patched_for, self._still_for = self.goal, 0.0
        elif self._covered and self._still_for > _STILL:
            self._build()
        return Routes(self._field._next, self._field._g, _NO_CELLS, _LARGEST, False)

    def crowding(self, area: float) -> float:
        """Return how much farther an area reaches from the goal than it would on open ground."""
        question, count = (self.goal, self._store.revision, round(area)), max(round(area), 1)
        if self._crowding[0] != question:
            movement, usual = movement_of(self._grid, self._size), math.sqrt(count) / 2
            with self._store.hold(movement) as snapshot:
                backward, most = snapshot.true_expander(movement).reversed(), usual + 1
                while True:
                    sources = np.array([self.goal])
                    moves = flood(
                        snapshot, backward, sources, max_cost=most, by_moves=True
                    ).distances
                    if len(moves) >= count or moves[-1] < most - 1:
                        break
                    most *= 2
            self._crowding = question, 1.25 * max(float(moves[:count][-1]) - usual - 0.5, 0)
        return self._crowding[1]

    def _remove_patch(self) -> None:
        if self._covered:
            cells, self._field._g[cells], self._field._next[cells] = self._covered
            self._covered = ()

    def _patch(self) -> bool:
        """Return False if the goal has gone too far for that."""
        g, following = self._field._g, self._field._next
        drift, movement = abs(g[self.goal]), movement_of(self._grid, self._size)
        with self._store.hold(movement) as snapshot:
            cost = snapshot.true_costs[self.goal]
            if not drift <= _DRIFT * math.sqrt(len(g)) * snapshot.summary.cheapest:
                return False
            backward = snapshot.true_expander(movement).reversed()
            near = flood(snapshot, backward, np.array([self.goal]), max_cost=2 * (drift + cost))
        if self._root not in near.nodes:
            return False
        self._covered = near.nodes, g[near.nodes], following[near.nodes]
        g[near.nodes], following[near.nodes] = near.distances, near.nearer
        return True


class Paths:
    """Paths laid end to end in one array. Each unit's `node` says where it is on its own."""

    def __init__(self, grid: Grid) -> None:
        self._grid, self._numbering = grid, store_of(grid).numbering
        self._following, self._cells = np.zeros((2, 1024), np.int32)
        self._to_go, self._used = np.zeros(1024), 1

    def routes(self, seconds: float) -> Routes:
        return Routes(self._following, self._to_go, self._cells, _LARGEST, False)

    def plan(self, units: Units, unit: int, size: int, start: int, goal: int) -> None:
        """Give a unit a new path between two cells, if there is one."""
        grid, names = self._grid, self._numbering
        units.node[unit] = units.aim_node[unit] = units.until_look[unit] = 0
        if not (start and goal):
            return
        path = search(grid, names.node(start), names.node(goal), **_walking(grid, size)).path
        if not len(path):
            return
        if self._used + len(path) > len(self._cells):
            self._make_room(units, len(path))
        first, self._used = self._used, self._used + len(path)
        nodes, (x, y) = slice(first, self._used), path.T
        self._cells[nodes] = (y + 1) * names.stride + x + 1
        self._following[nodes] = np.arange(first + 1, self._used + 1)
        lengths = np.hypot(*np.diff(path, axis=0).T).clip(max=1 if grid.hex else math.sqrt(2))
        self._to_go[first : self._used - 1] = (lengths * grid.costs[y[1:], x[1:]])[::-1].cumsum()[
            ::-1
        ]
        self._following[self._used - 1] = self._to_go[self._used - 1] = 0
        units.node[unit] = units.aim_node[unit] = first

    def _make_room(self, units: Units, wanted: int) -> None:
        """Keep only what the units have still to walk."""
        live, ends = np.flatnonzero(units.node), np.flatnonzero(self._following == 0)
        firsts = units.node[live]
        lengths = ends[ends.searchsorted(firsts)] + 1 - firsts
        shifts = lengths.cumsum() - lengths + 1 - firsts
        kept = np.append(0, np.arange(1, lengths.sum() + 1) - shifts.repeat(lengths))
        self._used, spare = len(kept), (0, len(kept) + wanted + 1024)
        following = np.where(self._following[kept], np.arange(1, len(kept) + 1), 0)
        self._following = np.pad(following.astype(np.int32), spare)
        self._cells, self._to_go = (
            np.pad(self._cells[kept], spare),
            np.pad(self._to_go[kept], spare),
        )
        units.node[live] += shifts
        units.aim_node[live] += shifts
