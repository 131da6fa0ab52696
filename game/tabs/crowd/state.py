"""The Flow mode's units, and the distance field that they follow."""

from functools import partial
from typing import ClassVar

import pathfinder as pf

from ...entities.crowd import Crowd, Flow
from ...model.results import Computed, frozen
from ...shell import tools, unit
from ...shell.shared import Shared
from ...shell.tab import BOARD_FLAGS, MOVEMENT_FLAGS, NO_GRID, PanelPage, Tab

MOST_UNITS = 10_000


class CrowdTab(Tab):
    mode_of, mode_title = "play", "Flow"
    mode_purpose = "Thousands of units head for one goal."
    pages: ClassVar = {
        "crowd": PanelPage("Crowd", "How many units there are, and what they do."),
        **tools.PAGE,
        **unit.PAGE,
    }
    simulates = moves_units = stays_on_open = True
    reads = BOARD_FLAGS | MOVEMENT_FLAGS - {"corners"}

    def __init__(self, shared: Shared) -> None:
        super().__init__(shared.tasks)
        self.shared = shared
        self.count = 1000
        self.pace = 1.0
        self.flees = False
        self.show_heat = self.show_arrows = True
        self._flows: Computed[Flow] = shared.results.computed("flow", "Measuring distances…")
        self.play()

    @property
    def refusal(self) -> tuple[str, str] | None:
        return None if self.shared.document.board.has_cells else ("A crowd needs a grid.", NO_GRID)

    def play(self) -> None:
        """Scatter the units."""
        self.stage.remove(*self.stage.every(Crowd))
        self.units = Crowd()
        self.stage.add(self.units)

    def adopt(self, scene: pf.Scene, reloaded_from: pf.Scene | None) -> None:
        self.play()

    def set_fleeing(self, flees: bool) -> None:
        self.flees, self.units.arrived = flees, 0

    def toggle_pause(self, direction: int = 1) -> None:
        self.stage.is_paused = not self.stage.is_paused

    def play_or_pause(self) -> None:
        self.toggle_pause()

    def sync(self) -> None:
        document, settings = self.shared.document, self.shared.settings
        options, within = settings.walking, settings.options["within"]
        flow = self._flows.want(
            (document.revision, frozen(options), self.flees, within),
            partial(Flow.of, document.scene, options, self.flees, within),
            not self.refusal,
        )
        self.units.pace = self.pace
        self.units.follow(flow, self.count)


TAB = CrowdTab
