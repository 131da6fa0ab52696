"""The Squad mode's state."""

from ...shell.shared import Shared
from ...shell.tab import Tab


class SquadTab(Tab):
    mode_of, mode_title = "crowd", "Squad"
    has_timeline = moves_units = stays_on_open = True

    def __init__(self, shared: Shared) -> None:
        super().__init__(shared.tasks)
        self.shared = shared


TAB = SquadTab
