"""A grid's landmark distances, which the searches that use them help to mend after an edit.

One cheaper cell can shorten the way to most of a grid, which is far more work than a search. So
each search does a share that follows its own size, and meanwhile reads a weaker heuristic that is
still consistent. `kernels/landmark_edits.py` has the method.
"""

import threading
import weakref
from typing import Any

import numpy as np

from ..jit import Variant, variant_of
from ..kernels import heap
from ..kernels.heuristics import GridLandmarks
from ..kernels.landmark_edits import HIGH, LOW, Repair, TableMoves, mend
from ..kernels.problem import NEEDS_ROOM, Steps
from ..kernels.square_grid import STRAIGHT
from ..worlds.cell_snapshots import CellSnapshot
from .easiest import Easiest

FARTHEST = 2**30  # capping a distance keeps it consistent, and lets it fit 32 bits
_NO_NODES = np.empty(0, np.int64)
# Work is counted in distances lowered, or in rows copied.
_LEAST_WORK, _MOST_WORK = 2**8, 2**13  # for one search
_SMALL = 2**16  # a table with no more distances than this is mended at once
_WORK_WHILE_USED, _WORK_WHILE_UNUSED = 0.25, 0.04  # for each expansion; unused, those are quicker
_MOST_LOSS = 0.3  # the share of all distances in flats, beyond which reading them does not pay


class LandmarkTable:
    """All the snapshots of a grid share one. A search never sees a change in what it reads."""

    def __init__(self, snapshot: CellSnapshot, world: Any, table: np.ndarray, inward: int) -> None:
        self._easiest, columns = Easiest(snapshot, world), table.shape[1]
        self._is_plain = isinstance(world, TableMoves)
        self._repair = Repair(
            table, inward, np.zeros((2, columns), table.dtype),
            np.empty(columns * heap.ENTRY * 64, np.int64), 64,
            np.zeros(columns, np.int64), np.zeros(columns, np.int64), self._room_for_steps(),
        )  # fmt: skip
        self._top = FARTHEST if self._is_plain else np.inf
        sample = abs(table[np.flatnonzero(snapshot.costs)[:: 1 + len(table) // 4096]])
        self._spans = sample.max(axis=0, where=sample < self._top, initial=0)
        self._is_sound = True  # False in mid-change, and so after an interrupt
        self._credit, self._rate = 0.0, _WORK_WHILE_USED
        self._begin_alone()

    def _begin_alone(self) -> None:
        self._lock = threading.Lock()
        self._mend: Variant | None = None
        # For each heuristic that is in use: by column, the highest distance that it tells apart.
        self._readers: list[tuple[weakref.ref[np.ndarray], Any]] = []
        self._copy: np.ndarray | None = None
        self._copied = 0  # rows

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | dict.fromkeys(("_lock", "_mend", "_readers", "_copy"))

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._begin_alone()

    def _room_for_steps(self) -> Steps:
        most = self._easiest.world.most_steps()
        return Steps(np.empty(most, np.int32), np.empty(most, int if self._is_plain else float))

    def take_in(self, snapshot: CellSnapshot, cells: np.ndarray | None) -> bool:
        """Allow for edits at these cells, or anywhere. False if measuring anew is better."""
        with self._lock:
            easier = self._easiest.easier(snapshot, cells)
            if len(easier) > snapshot.derived.longest_edit or not self._is_sound:
                return False
            if len(easier):
                self._is_sound = False
                opened, near = self._easiest.take_in(snapshot, easier, self._is_read())
                if not self._is_plain:  # it may have more links
                    self._repair = self._repair._replace(steps=self._room_for_steps())
                self._run(0, np.concatenate([opened, near]), len(opened))
                if self._copy is not None:
                    self._copy[opened] = self._repair.table[opened]
                self._is_sound = True
            return True

    def _is_read(self) -> bool:
        self._readers = [reader for reader in self._readers if reader[0]() is not None]
        return bool(self._readers)

    def _run(self, allowances: Any, nodes: np.ndarray = _NO_NODES, new: int = 0) -> None:
        self._repair.allowances[:], done = allowances, np.zeros(1, np.int64)
        if self._mend is None:
            self._mend = variant_of(mend, self._repair, self._easiest.world, nodes, new, done)
        while self._mend.run(self._repair, self._easiest.world, nodes, new, done) == NEEDS_ROOM:
            queues = self._repair.queues.reshape(len(self._repair.sizes), -1)
            larger, capacity = np.hstack([queues, queues]).ravel(), 2 * self._repair.capacity
            self._repair = self._repair._replace(queues=larger, capacity=capacity)

    def pay(self, expansions: int) -> None:
        """A search has done this much, so the next may spend some time on mending."""
        self._credit += expansions * self._rate

    def _work(self) -> None:
        table, is_broken = self._repair.table, self._repair.sizes > 0
        is_small, is_free = table.size <= _SMALL, is_broken
        work = table.size**2 if is_small else min(_LEAST_WORK + int(self._credit), _MOST_WORK)
        self._credit = 0
        if self._is_read():
            seen = np.max([seen for _, seen in self._readers], axis=0)
            is_free = is_broken & (self._repair.flats[LOW] >= seen)
        if is_free.all(where=is_broken) if is_small else is_free.any():
            self._copy = None
        elif self._carry_on_copying(work):
            is_free = is_broken
        else:
            return
        # Most columns need little, so each has a turn. What is left goes to one, to finish it.
        self._run(is_free * (work // 2 // np.count_nonzero(is_free) + 1))
        work = work // 2 + int(self._repair.allowances.sum())
        for column in np.flatnonzero(is_free & (self._repair.sizes > 0)):
            self._run(work * (np.arange(len(is_free)) == column))
            if not (work := int(self._repair.allowances[column])):
                break

    def _carry_on_copying(self, rows: int) -> bool:
        """Leave the table to those who are reading it. Returns whether there is now a new one."""
        table = self._repair.table
        if self._copy is None:
            self._copy, self._copied = np.empty_like(table), 0
        part = slice(self._copied, min(self._copied + rows, len(table)))
        self._copy[part], self._copied = table[part], part.stop
        if self._copied < len(table):
            return False
        self._repair, self._copy = self._repair._replace(table=self._copy), None
        nothing = np.zeros(table.shape[1])  # of the new table; they still read the costs
        self._readers = [(flats, nothing) for flats, _ in self._readers]
        return True

    def guide(self, heuristic: Any) -> tuple[Any, bool] | None:
        """Do some mending. Returns the heuristic with these landmarks, and whether they are whole.

        None if they have to be measured anew.
        """
        with self._lock:
            if not self._is_sound:
                return None
            if self._repair.sizes.any():
                self._is_sound = False
                self._work()
                self._is_sound = True
            if not self._repair.sizes.any():
                everything = np.full(len(self._spans), self._top)
                return self._lend(heuristic, self._repair.flats[:, :0].copy(), everything), True
            flats, seen = self._repair.flats.copy(), np.full(len(self._spans), self._top)
            if self._is_read():  # searches overlap, so let this one keep no mending waiting
                is_broken = self._repair.sizes > 0
                flats[HIGH, is_broken], seen[is_broken] = self._top, flats[LOW, is_broken]
            low, high = np.minimum(flats, self._spans)
            if (high - low).sum() > _MOST_LOSS * self._spans.sum():
                self._rate = _WORK_WHILE_UNUSED
                return heuristic, False
            self._rate, inward = _WORK_WHILE_USED, self._repair.inward
            flats[:, inward:] = -flats[::-1, inward:]
            return self._lend(heuristic, flats, seen), False

    def _lend(self, heuristic: Any, flats: np.ndarray, seen: np.ndarray) -> Any:
        """It counts as a reader for as long as its own array of flats is alive."""
        self._is_read()
        self._readers.append((weakref.ref(flats), seen))
        table, world = self._repair.table, self._easiest.world
        if not self._is_plain:
            return heuristic._replace(landmarks=table, flats=flats)
        shift = (STRAIGHT // world.straight).bit_length() - 1
        bounds = GridLandmarks(table, world.grid.costs, shift, world.mirrored, flats)
        return heuristic._replace(landmarks=bounds)
