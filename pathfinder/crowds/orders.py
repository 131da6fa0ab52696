"""Where each unit has been sent, and which guide takes it there."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from ..analysis.distance_fields import DistanceField
from ..grid import Grid
from ..kernels.crowd.ground import Ground, settle
from ..kernels.crowd.limits import LIMIT, MOST_LIMITS
from ..kernels.crowd.units import ARRIVED, WALKING, Units
from ..worlds.world import store_of
from .guides import GivenField, GoalField, Paths

_FEWEST_FOR_A_FIELD = 8  # units; fewer are served sooner by a search each
_FIELD_CELLS = 2**24  # in all the fields together, beyond the first
_PACKING = 0.62  # the share of the ground that a resting group covers
_SEARCHES_A_STEP = 16  # to renew paths that still lead the right way for now
_SMALL_MOVE = 0.5  # cells; a goal that moves less is being followed, and is not a new order

# What `Orders` knows of each unit.
ORDER = np.dtype([
    ("asked", complex),  # the goal as it was given; NaN if it has none, or follows a given field
    ("area", float),  # that its group needs to rest on
    ("given", np.int64),  # the key of that field, or 0
    ("size", np.int64),  # the side of the square that it needs
    ("cell", np.int64),  # of its goal; 0 if there is no room for it anywhere
    ("field", np.int64),  # the goal of the field that it follows, or 0
    ("planned", np.int64),  # the goal of its own path; -1 if it needs one at once
    ("stale", np.int64),  # since when that path has been out of date, in steps; or 0
])  # fmt: skip


class Party(NamedTuple):
    """Units of one size that follow one guide."""

    size: int
    guide: GivenField | GoalField | Paths
    members: np.ndarray


def settled(ground: Ground, places: np.ndarray, radii: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the nearest places, as complex numbers, that are clear of walls; and their cells."""
    x, y, cells = places.real.copy(), places.imag.copy(), np.empty(len(places), np.int64)
    settle(ground, x, y, radii, cells, np.empty(LIMIT * MOST_LIMITS))
    return x + 1j * y, cells


class Orders:
    def __init__(self, grid: Grid) -> None:
        self._grid, self._paths = grid, Paths(grid)
        self._fields: dict[tuple[int, int], GoalField] = {}  # by size and goal
        self._given: dict[int, GivenField] = {}
        self._steps = 0
        self.rows = np.zeros(0, ORDER)
        self.parties: list[Party] = []
        self.owes_paths = False

    def clear(self, ids: np.ndarray) -> None:
        self.rows[ids] = math.nan, 0, 0, 0, 0, 0, 0, 0

    def send(self, units: Units, ids: np.ndarray, goals: np.ndarray) -> bool:
        """Return whether any of the goals is new. The same order again changes nothing."""
        moves = abs(goals - self.rows["asked"][ids])
        if not (is_new := moves != 0).any():
            return False
        ids, goals, is_small = ids[is_new], goals[is_new], moves[is_new] < _SMALL_MOVE
        self.rows["asked"][ids], self.rows["given"][ids] = goals, 0
        is_near = abs(units.x[ids] + 1j * units.y[ids] - goals) <= units.spread[ids]
        is_walking = units.state[ids] == WALKING
        _set_out(units, ids[~(is_small & (is_near | is_walking))])
        units.until_look[ids[~is_walking]] = 0
        units.returns[ids] = 0
        units.stalled[ids[~is_walking]] = 0
        units.least_to_go[ids] += np.where(is_small, moves[is_new], 0)
        return True

    def follow(self, units: Units, ids: np.ndarray, field: DistanceField[Any, Any, Any]) -> bool:
        keys = (key for key, given in self._given.items() if given.field is field)
        key = next(keys, max(self._given, default=0) + 1)
        if not len(ids := ids[self.rows["given"][ids] != key]):
            return False
        self._given.setdefault(key, GivenField(field))
        self.rows["asked"][ids], self.rows["given"][ids] = math.nan, key
        self.rows["planned"][ids] = self.rows["stale"][ids] = units.node[ids] = 0
        units.goal_x[ids] = units.goal_y[ids] = math.nan  # until it is in sight
        _set_out(units, ids)
        return True

    def note_edit(self, units: Units) -> None:
        units.until_look[:] = 0
        has_path = (self.rows["planned"] > 0) & (self.rows["stale"] == 0)
        self.rows["stale"][has_path] = self._steps + 1

    def regroup(self, units: Units, grounds: dict[int, Ground]) -> None:
        """Work out the groups, their goals and their guides."""
        rows = self.rows
        sent = np.flatnonzero(rows["asked"] == rows["asked"])
        units.group[sent] = np.unique(rows["asked"][sent], return_inverse=True)[1]
        following = np.flatnonzero(rows["given"])
        units.group[following] = len(sent) + rows["given"][following]
        resting = np.flatnonzero(units.state == ARRIVED)
        spreads = units.spread[resting]  # which do not shrink when some of the group leave
        self._spread(units, np.append(sent, following))

        self.parties, before, self._fields = [], self._fields, {}
        for size, ground in grounds.items():
            some = sent[rows["size"][sent] == size]
            goals, rows["cell"][some] = settled(ground, rows["asked"][some], units.radius[some])
            units.goal_x[some], units.goal_y[some] = goals.real, goals.imag
            self.parties += self._parties(units, size, some, before)
        units.spread[resting] = np.maximum(units.spread[resting], spreads)
        keys = np.unique(rows["given"][following]).tolist()
        self._given = {key: self._given[key] for key in keys}
        for key, guide in self._given.items():
            members = following[rows["given"][following] == key]
            self.parties.append(Party(int(rows["size"][members[0]]), guide, members))

    def _spread(self, units: Units, ids: np.ndarray) -> None:
        groups, radii = units.group[ids], units.radius[ids]
        areas = np.bincount(groups, radii**2)[groups]
        spreads = np.where(areas > radii**2, np.sqrt(areas / _PACKING) - radii / 2, 0)
        self.rows["area"][ids] = math.pi * areas / _PACKING
        units.spread[ids] = spreads

    def _parties(
        self, units: Units, size: int, ids: np.ndarray, before: dict[tuple[int, int], GoalField]
    ) -> Iterator[Party]:
        rows, cells = self.rows, self.rows["cell"][ids]
        goals, counts = np.unique(cells[cells > 0], return_counts=True)
        has_field = np.isin(goals, [goal for own, goal in before if own == size])
        wanted = np.flatnonzero(has_field | (counts >= _FEWEST_FOR_A_FIELD))
        room = max(_FIELD_CELLS // store_of(self._grid).numbering.count - len(self._fields), 1)
        shared = goals[wanted[np.argsort(-counts[wanted], kind="stable")[:room]]].tolist()
        for goal in shared:
            members = ids[cells == goal]
            # A field that its members have all left for one new goal goes with them.
            last = int(rows["field"][members[0]])
            field = before.pop((size, goal), None)
            field = field or (None if last in shared else before.pop((size, last), None))
            field = self._fields[size, goal] = field or GoalField(self._grid, size, goal)
            field.goal = rows["field"][members] = goal
            rows["planned"][members] = rows["stale"][members] = units.node[members] = 0
            units.spread[members] += field.crowding(rows["area"][members].max())
            yield Party(size, field, members)
        if len(alone := ids[~np.isin(cells, shared)]):
            rows["field"][alone] = 0
            rows["planned"][alone[rows["planned"][alone] == 0]] = -1
            moved = alone[
                (rows["planned"][alone] != rows["cell"][alone]) & (rows["stale"][alone] == 0)
            ]
            rows["stale"][moved], self.owes_paths = self._steps + 1, True
            yield Party(size, self._paths, alone)

    def note_lost(self, units: Units, members: np.ndarray) -> None:
        """Some have been pushed out of sight of their paths."""
        lost = members[units.node[members] < 0]
        self.rows["planned"][lost], self.rows["stale"][lost] = -1, self._steps + 1
        units.node[lost], self.owes_paths = 0, True

    def plan(self, units: Units, grounds: dict[int, Ground]) -> None:
        """Search for all that have no usable path, and for a few whose paths are out of date."""
        rows, self._steps = self.rows, self._steps + 1
        stale = np.flatnonzero(rows["stale"])
        stale = stale[np.argsort(rows["stale"][stale], kind="stable")]
        names, planned = store_of(self._grid).numbering, rows["planned"][stale]
        drifts = np.hypot(*(names.nodes(planned.clip(0)) - names.nodes(rows["cell"][stale])).T)
        ways = np.hypot(units.goal_x[stale] - units.x[stale], units.goal_y[stale] - units.y[stale])
        is_due = (planned < 0) | (4 * drifts > ways) | (np.arange(len(stale)) < _SEARCHES_A_STEP)
        for size, ground in grounds.items():
            due = stale[is_due & (rows["size"][stale] == size)]
            starts = settled(ground, units.x[due] + 1j * units.y[due], units.radius[due])[1]
            for unit, start, goal in zip(
                *(c.tolist() for c in (due, starts, rows["cell"][due])), strict=True
            ):
                self._paths.plan(units, unit, size, start, goal)
            rows["planned"][due], rows["stale"][due] = rows["cell"][due], 0
        self.owes_paths = not is_due.all()


def _set_out(units: Units, ids: np.ndarray) -> None:
    units.state[ids], units.least_to_go[ids] = WALKING, math.inf
    units.until_look[ids] = units.stalled[ids] = units.blocked[ids] = 0
