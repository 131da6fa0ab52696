"""One state of a grid, and all that is derived from it."""

import copy
import threading
from typing import Any

import numpy as np

from ..indexes.regions import Components
from ..kernels import stops
from ..kernels.board import RECIPROCAL_BITS, Board
from ..kernels.regions import Forest
from ..query import Rule
from .cells import Shape

_STRAIGHT = Rule(4, "avoid")
JUMP_RULE = Rule(8, "avoid")


class Layout:
    """Is edited only while it has no readers. Derived data is built on first use."""

    def __init__(self, shape: Shape, costs: np.ndarray) -> None:
        self.shape = shape
        self.costs = np.pad(costs, 1).ravel()
        self.version = object()
        self.readers: list[object] = []
        self.lock = threading.RLock()
        self.landmarks: dict[Rule, Any] = {}  # those that `heuristic="landmarks"` means
        self._components: dict[bool, Components] = {}
        self._stops: stops.Stops | None = None
        # In slices, because bincount widens its input eightfold.
        slices = np.array_split(self.costs, 1 + len(self.costs) // 2**16)
        self._counts = np.sum([np.bincount(part, minlength=256) for part in slices], axis=0)
        self._find_range()

    def _find_range(self) -> None:
        present = (np.flatnonzero(self._counts[1:]) + 1).tolist() or [1]
        self.cheapest: int = present[0]
        self.cheapest_share = self._counts[self.cheapest] / max(self._counts[1:].sum(), 1)
        self.uniform = len(present) == 1

    def board(self, rule: Rule = _STRAIGHT) -> Board:
        stride = self.shape.stride
        reciprocal = (1 << RECIPROCAL_BITS) // stride + 1
        return Board(self.costs, stride, reciprocal, rule.moves, rule.sides_needed)

    def regions(self, rule: Rule) -> Forest:
        diagonal = rule.joins_diagonally
        with self.lock:
            if diagonal not in self._components or not self._components[diagonal].settle():
                self._components[diagonal] = Components(self.board(rule if diagonal else _STRAIGHT))
            return self._components[diagonal].forest

    def jump_stops(self) -> stops.Stops:
        with self.lock:
            if self._stops is None:
                planes = stops.Stops.blank(self.board())
                stops.mark_all(self.board(JUMP_RULE), planes)
                self._stops = planes
            return self._stops

    def copy(self) -> "Layout":
        twin = copy.copy(self)
        twin.readers, twin.lock, twin.landmarks = [], threading.RLock(), dict(self.landmarks)
        twin.costs, twin._counts = self.costs.copy(), self._counts.copy()
        twin._stops, twin._components = None, {}
        if self.lock.acquire(timeout=0.05):  # an edit does not wait for a reader's long build
            try:
                twin._stops = self._stops and self._stops.copy()
                twin._components = {k: v.copy(twin.costs) for k, v in self._components.items()}
            finally:
                self.lock.release()
        return twin

    def edit(self, cells: np.ndarray, values: np.ndarray) -> None:
        """Change distinct cells, and mend the derived data around them."""
        before = self.costs[cells]
        planes, components = self._stops, self._components
        self._stops, self._components = None, {}
        self.version = object()
        self.costs[cells] = values
        self._counts += np.bincount(values, minlength=256) - np.bincount(before, minlength=256)
        self._find_range()
        opened, closed = cells[before == 0], cells[values == 0]
        if len(opened) + len(closed) > 64 + self.shape.cells // 32:
            return  # building afresh is quicker
        if planes is not None:
            stops.mark_around(self.board(JUMP_RULE), planes, np.concatenate([opened, closed]))
        self._stops = planes
        self._components = {k: part for k, part in components.items() if part.edit(opened, closed)}
