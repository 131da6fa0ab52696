"""Units that all follow one distance field."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

import pathfinder as pf

from ..boards.board import Pane
from ..draw.pyramid import Pyramid
from .entity import Layer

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
    """Its units are rows of arrays, so that thousands move in one step."""

    layer = Layer.CROWD

    def __init__(self, costs: np.ndarray) -> None:
        self.costs = costs
        self.flow: Flow | None = None
        self.positions = np.empty((0, 2))  # x, y in cells
        self.arrived = 0
        self._count = 0
        self._quirks = np.empty((0, 3))  # where in a cell each unit aims, and its own speed
        self._dice = np.random.default_rng(0)

    def muster(self, count: int) -> None:
        """Have this many units. One that has been painted over leaves, and appears elsewhere."""
        self._count = count
        self._keep((self._cost_at(self.positions) > 0) & (np.arange(len(self.positions)) < count))
        self._top_up()

    def _cost_at(self, positions: np.ndarray) -> np.ndarray:
        x, y = positions.astype(int).T
        return self.costs[y, x]

    def _keep(self, kept: np.ndarray) -> None:
        if not kept.all():
            self.positions, self._quirks = self.positions[kept], self._quirks[kept]

    def _top_up(self) -> None:
        missing = self._count - len(self.positions)
        if missing and self.flow and len(self.flow.homes):
            y, x = np.divmod(self._dice.choice(self.flow.homes, missing), self.costs.shape[1])
            quirks = self._dice.uniform((0.2, 0.2, 0.75), (0.8, 0.8, 1.25), (missing, 3))
            self.positions = np.vstack([self.positions, np.column_stack([x, y]) + quirks[:, :2]])
            self._quirks = np.vstack([self._quirks, quirks])

    def update(self, seconds: float) -> None:
        if not self.flow:
            return
        distance = min(seconds * max(max(self.costs.shape) / 12, 4), 8 * _LONGEST_STRIDE)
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

    def paint(self, pane: Pane) -> None:
        if len(self.positions):
            size = max(0.4 * pane.unit_size * pane.lens.scale, 6)
            pane.painter.tokens("circle", "path", size, pane.centres(self.positions - 0.5))
