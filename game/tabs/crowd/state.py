"""The Crowd tab's units, and the distance field that they follow."""

from functools import partial
from typing import ClassVar

import pathfinder as pf
from pathfinder.figures.boards.grid import GridBoard

from ...entities.crowd import Crowd, Flow
from ...model.results import Computed, frozen
from ...shell import tools, unit
from ...shell.shared import Shared
from ...shell.tab import BOARD_FLAGS, MOVEMENT_FLAGS, PanelPage, Tab

MOST_UNITS = 10_000


class CrowdTab(Tab):
    purpose = "See units find their way: a crowd, a squad, or a scout without a map."
    mode_title, mode_purpose = "Flow", "Thousands of units head for one goal."
    pages: ClassVar = {
        "crowd": PanelPage("Crowd", "How many units there are, and what they do."),
        **tools.PAGE,
        **unit.PAGE,
    }
    simulates = moves_units = stays_on_open = True
    reads = BOARD_FLAGS | MOVEMENT_FLAGS

    def __init__(self, shared: Shared) -> None:
        super().__init__(shared.tasks)
        self.shared = shared
        self.count = 1000
        self.pace = 1.0
        self.paused = False
        self.flees = False
        self.show_heat = self.show_arrows = True
        self._flows: Computed[Flow] = shared.results.computed("flow", "Measuring distances…")
        self.play()

    @property
    def applies(self) -> bool:
        return self.shared.document.board.has_cells

    def play(self) -> None:
        """Scatter the units."""
        self.units = Crowd()

    def adopt(self, scene: pf.Scene, reloaded_from: pf.Scene | None) -> None:
        self.play()

    def set_fleeing(self, flees: bool) -> None:
        self.flees, self.units.arrived = flees, 0

    def toggle_pause(self, direction: int = 1) -> None:
        self.paused = not self.paused

    def play_or_pause(self) -> None:
        self.toggle_pause()

    def sync(self) -> None:
        document, settings = self.shared.document, self.shared.settings
        options, within = settings.walking, settings.options["within"]
        self.units.flow = self._flows.want(
            (document.revision, frozen(options), self.flees, within),
            partial(Flow.of, document.scene, options, self.flees, within),
            self.applies,
        )
        if isinstance(document.board, GridBoard):
            self.units.muster(self.count, document.grid.costs, document.board.tiling)
        else:
            self.play()

    def update(self, seconds: float) -> None:
        if not self.paused:
            self.units.update(seconds, self.pace)


TAB = CrowdTab
