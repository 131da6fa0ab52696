"""Units that all follow one distance field."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

import pathfinder as pf
from pathfinder.query import walking_options

from .document import Document
from .pyramid import Pyramid
from .search import Search
from .tasks import Tasks

MOST_UNITS = 10_000
_LONGEST_STRIDE = 0.45  # cells; short enough that no unit can hop a wall


@dataclass(eq=False)
class Flow:
    field: pf.DistanceField
    heat: Pyramid  # distance as a share of the greatest, or -1 without a path
    homes: np.ndarray  # flat indices of the cells at which a unit may appear

    @classmethod
    def of(cls, scene: pf.Scene, walking: dict[str, Any]) -> "Flow":
        field = pf.distance_field(scene.grid, scene.goal, **walking)
        reached = np.isfinite(field.distance)
        share = field.distance / field.distance.max(where=reached, initial=1)
        heat = Pyramid(np.where(reached, share, -1).astype(np.float32), np.maximum).built()
        return cls(field, heat, np.flatnonzero(reached & (share > 0)))


class Crowd:
    def __init__(self, document: Document, tasks: Tasks, search: Search) -> None:
        self._document, self._tasks, self._search = document, tasks, search
        self.flow: Flow | None = None
        self.count = 1000
        self.pace = 1.0
        self.paused = False
        self.show_heat = self.show_arrows = True
        self._seen: Any = None
        self._shape = (0, 0)
        self.scatter()

    def scatter(self) -> None:
        self._dice = np.random.default_rng(0)
        self.positions = np.empty((0, 2))  # x, y in cells
        self._quirks = np.empty((0, 3))  # where in a cell each unit aims, and its own speed
        self.arrived = 0

    def sync(self) -> None:
        scene, walking = self._document.scene, walking_options(self._search.options)
        if self._shape != scene.grid.costs.shape:
            self._shape = scene.grid.costs.shape
            self.scatter()
        if self._seen != (self._document.revision, walking):
            self._seen, self.flow = (self._document.revision, walking), None
            self._tasks.start(
                "flow", "Measuring distances…", lambda: Flow.of(scene, walking),
                lambda flow: setattr(self, "flow", flow),
            )  # fmt: skip
        elif self.paused and len(self.positions) == self.count:
            return  # nothing has moved
        # A unit that has been painted over leaves, and another appears elsewhere.
        self._keep(
            (self._cost_at(self.positions) > 0) & (np.arange(len(self.positions)) < self.count)
        )
        self._top_up()

    def _cost_at(self, positions: np.ndarray) -> np.ndarray:
        x, y = positions.astype(int).T
        return self._document.grid.costs[y, x]

    def _keep(self, kept: np.ndarray) -> None:
        if not kept.all():
            self.positions, self._quirks = self.positions[kept], self._quirks[kept]

    def _top_up(self) -> None:
        missing = self.count - len(self.positions)
        if missing and self.flow and len(self.flow.homes):
            y, x = np.divmod(self._dice.choice(self.flow.homes, missing), self._shape[1])
            quirks = self._dice.uniform((0.2, 0.2, 0.75), (0.8, 0.8, 1.25), (missing, 3))
            self.positions = np.vstack([self.positions, np.column_stack([x, y]) + quirks[:, :2]])
            self._quirks = np.vstack([self._quirks, quirks])

    def update(self, seconds: float) -> None:
        if self.paused or not self.flow:
            return
        distance = min(seconds * self.pace * max(max(self._shape) / 12, 4), 8 * _LONGEST_STRIDE)
        strides = math.ceil(distance * 1.25 / _LONGEST_STRIDE)
        for _ in range(strides):
            self._stride(self.flow.field, distance / strides)
        x, y = self.positions.astype(int).T
        travelling = self.flow.field.distance[y, x] > 0
        self.arrived += int((~travelling).sum())
        self._keep(travelling)
        self._top_up()

    def _stride(self, field: pf.DistanceField, distance: float) -> None:
        cells = self.positions.astype(int)
        steps = field.direction[cells[:, 1], cells[:, 0]]
        # Past the corner of a wall, the only safe line is through that corner.
        tight = (self._cost_at(cells + steps * (1, 0)) == 0) | (
            self._cost_at(cells + steps * (0, 1)) == 0
        )
        aims = cells + np.where(tight[:, None], 0.5 + 0.5 * steps, steps + self._quirks[:, :2])
        gaps = np.maximum(np.hypot(*(aims - self.positions).T), 1e-9)
        reach = distance * self._quirks[:, 2] / self._cost_at(cells)
        moved = self.positions + (aims - self.positions) * np.minimum(reach / gaps, 1)[:, None]
        self.positions = np.where((tight & (reach >= gaps))[:, None], aims + 0.01 * steps, moved)
