"""The open scene, with its edits and their undoing."""

import itertools
from collections import deque
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

import pathfinder as pf
from pathfinder.worlds.world import shelve

from .pyramid import Box

Cell = tuple[int, int]

_UNDO_BYTES = 256 * 2**20
_UNDO_STEPS = 500
_LARGE_EDIT = 300_000  # cells; a new grid is then quicker than set_cost
_marks = itertools.count(1)


class State(NamedTuple):
    scene: pf.Scene
    path: Path | None  # where Save writes
    mark: int  # changes with each edit by hand; 0 for a grid that can be generated again
    edited: bool = False  # by hand since it was opened or generated, even if that has been saved


@dataclass
class _Change:
    before: State
    after: State
    box: Box | None = None  # where the grid was edited in place
    costs: np.ndarray | None = None  # what is not in that box now

    @property
    def size(self) -> int:
        own = self.before.scene.grid is not self.after.scene.grid
        return 8 * self.before.scene.grid.costs.size * own + getattr(self.costs, "size", 0)


def _union(one: Box | None, other: Box) -> Box:
    one = one or other
    return (
        min(one[0], other[0]),
        min(one[1], other[1]),
        max(one[2], other[2]),
        max(one[3], other[3]),
    )


class Document:
    """Edits between two calls of `commit` undo together."""

    def __init__(self, scene: pf.Scene) -> None:
        self.revision = 0  # changes with the grid or an endpoint
        self._painted: deque[tuple[int, Box]] = deque(maxlen=256)
        self.open(scene)

    def open(self, scene: pf.Scene, path: Path | None = None, saved: bool = True) -> None:
        self.state = self._committed = State(scene, path, next(_marks))
        self.saved_mark = self.state.mark if saved else 0
        self._undo: list[_Change] = []
        self._redo: list[_Change] = []
        self._stroke: tuple[Box, np.ndarray] | None = None  # its extent, and the costs before it
        self.revision += 1

    @property
    def scene(self) -> pf.Scene:
        return self.state.scene

    @property
    def grid(self) -> pf.Grid:
        return self.state.scene.grid

    @property
    def unsaved(self) -> bool:
        return self.state.mark not in (self.saved_mark, 0)

    def contains(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.grid.width and 0 <= cell[1] < self.grid.height

    def painted_since(self, revision: int) -> Box | None:
        """A box round every cost that has changed in place."""
        if len(self._painted) == self._painted.maxlen and self._painted[0][0] > revision:
            return 0, 0, self.grid.width, self.grid.height
        changed = None
        for when, box in self._painted:
            changed = _union(changed, box) if when > revision else changed
        return changed

    def paint(self, box: Box, cells: np.ndarray, cost: int) -> None:
        """Give a cost to the cells of a box that are True. Endpoints never become walls.

        A painted grid loses its recipe, which would no longer make it.
        """
        left, top, right, bottom = box
        before = self.grid.costs[top:bottom, left:right]
        after = np.where(cells, np.uint8(cost), before)
        for x, y in () if cost else (self.scene.start, *self.scene.goals):
            if left <= x < right and top <= y < bottom:
                after[y - top, x - left] = before[y - top, x - left]
        if (count := np.count_nonzero(after != before)) > _LARGE_EDIT:
            self.commit()
            costs = self.grid.costs.copy()
            costs[top:bottom, left:right] = after
            self._edit(grid=pf.Grid(costs), recipe=None)
            self.commit()
        elif count:
            extent, original = self._stroke or (box, self.grid.costs.copy())
            self._stroke = _union(extent, box), original
            self._write(box, after)
            self._edit(recipe=None)

    def _write(self, box: Box, costs: np.ndarray) -> None:
        left, top, right, bottom = box
        y, x = np.nonzero(costs != self.grid.costs[top:bottom, left:right])
        self.grid.set_cost(np.column_stack([x + left, y + top]), costs[y, x])
        self._painted.append((self.revision + 1, box))

    def _edit(self, **changes: Any) -> None:
        if "grid" in changes:
            shelve(self.grid)
        scene = replace(self.scene, notes=(), **changes)
        self.state = State(scene, self.state.path, next(_marks), edited=True)
        self.revision += 1

    def move(self, endpoint: int, cell: Cell) -> None:
        """Move the start, which is endpoint 0, or a goal, to a free and open cell."""
        ends = [self.scene.start, *self.scene.goals]
        if endpoint < len(ends) and self._is_free(cell):
            ends[endpoint] = cell
            self._edit(start=ends[0], goal=ends[1:])

    def toggle_goal(self, cell: Cell) -> None:
        goals = self.scene.goals
        if self._is_free(cell):
            self._edit(goal=[*goals, cell])
        elif cell in goals and len(goals) > 1:
            self._edit(goal=[goal for goal in goals if goal != cell])

    def _is_free(self, cell: Cell) -> bool:
        taken = cell == self.scene.start or cell in self.scene.goals
        return self.contains(cell) and not taken and self.grid.costs[cell[1], cell[0]] > 0

    def replace(self, scene: pf.Scene) -> None:
        """Swap in a generated scene. It can be made again, so by itself it needs no saving."""
        if self.state.mark:
            self.commit()
        shelve(self.grid)
        self.state = State(scene, None, 0)
        self.revision += 1

    def resize(self, width: int, height: int) -> None:
        """Crop or extend the grid as it was at the last commit, keeping the endpoints on it."""
        scene = self._committed.scene
        kept = scene.grid.costs[:height, :width]
        costs = np.ones((height, width), np.uint8)
        costs[: kept.shape[0], : kept.shape[1]] = kept
        x, y = (ends := np.minimum([scene.start, *scene.goals], (width - 1, height - 1))).T
        costs[y, x] = np.maximum(costs[y, x], 1)
        self._edit(grid=pf.Grid(costs), start=ends[0], goal=ends[1:], recipe=None)

    def commit(self) -> None:
        if self.state is self._committed:
            return
        change = _Change(self._committed, self.state)
        if self._stroke:
            change.box, original = self._stroke
            left, top, right, bottom = change.box
            change.costs = original[top:bottom, left:right].copy()
        self._committed, self._stroke, self._redo = self.state, None, []
        self._undo.append(change)
        sizes = itertools.accumulate(change.size for change in reversed(self._undo))
        del self._undo[: -min(max(sum(size <= _UNDO_BYTES for size in sizes), 1), _UNDO_STEPS)]

    @property
    def can_undo(self) -> bool:
        return bool(self._undo) or self.state is not self._committed

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    def undo(self) -> None:
        self.commit()
        self._travel(self._undo, self._redo)

    def redo(self) -> None:
        self.commit()
        self._travel(self._redo, self._undo)

    def _travel(self, source: list[_Change], target: list[_Change]) -> None:
        if not source:
            return
        change = source.pop()
        if change.before.scene.grid is not self.grid:
            shelve(self.grid)
        self.state = self._committed = change.before
        costs = None
        if change.box and change.costs is not None:
            left, top, right, bottom = change.box
            costs = self.grid.costs[top:bottom, left:right].copy()
            self._write(change.box, change.costs)
        target.append(_Change(change.after, change.before, change.box, costs))
        self.revision += 1

    def mark_saved(self, state: State, path: Path) -> None:
        """`state` is now in `path`, which becomes the home of every state that shared its own."""

        def moved(other: State) -> State:
            same = other.path == state.path and (other.path or other.scene.grid is state.scene.grid)
            return other._replace(path=path) if same else other

        self.commit()
        for change in self._undo + self._redo:
            change.before, change.after = moved(change.before), moved(change.after)
        self.state = self._committed = moved(self.state)
        self.saved_mark = state.mark
