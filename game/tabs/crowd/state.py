"""The Crowd tab's units, and the distance field that they follow."""

from functools import partial

import numpy as np

import pathfinder as pf

from ...entities.crowd import Crowd, Flow
from ...model.results import Computed, frozen
from ...shell.shared import Shared
from ...shell.tab import Tab

MOST_UNITS = 10_000


class CrowdTab(Tab):
    simulates = stays_on_open = True

    def __init__(self, shared: Shared) -> None:
        super().__init__(shared.tasks)
        self.shared = shared
        self.count = 1000
        self.pace = 1.0
        self.paused = False
        self.show_heat = self.show_arrows = True
        self._flows: Computed[Flow] = shared.results.computed("flow", "Measuring distances…")
        self.play()

    @property
    def positions(self) -> np.ndarray:
        return self.units.positions

    @property
    def arrived(self) -> int:
        return self.units.arrived

    @property
    def applies(self) -> bool:
        return self.shared.document.board.has_cells

    @property
    def _costs(self) -> np.ndarray:
        return self.shared.document.grid.costs if self.applies else np.empty((0, 0))

    def play(self) -> None:
        """Scatter the units."""
        self.units = Crowd(self._costs)

    def adopt(self, scene: pf.Scene, reloaded_from: pf.Scene | None) -> None:
        self.play()

    def toggle_pause(self, direction: int = 1) -> None:
        self.paused = not self.paused

    def sync(self) -> None:
        document, walking = self.shared.document, self.shared.settings.walking
        if self.units.costs.shape != self._costs.shape:
            self.play()
        self.units.costs = self._costs
        self.units.flow = self._flows.want(
            (document.revision, frozen(walking)),
            partial(Flow.of, document.scene, walking),
            self.applies,
        )
        self.units.muster(self.count)

    def update(self, seconds: float) -> None:
        if not self.paused:
            self.units.update(seconds * self.pace)


TAB = CrowdTab
