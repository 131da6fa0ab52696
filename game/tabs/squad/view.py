"""Lays out the Squad mode."""

from ...boards.board import Showing
from ...geometry import Space
from ...shell import caption, chrome
from ...shell.board import BoardView
from ...shell.timeline import timeline
from ...ui.widgets import Ui
from .state import SquadTab


class SquadView(BoardView):
    tab: SquadTab

    def lay_out_tab(self, ui: Ui, space: Space, panels: bool) -> None:
        if panels:
            body, _, bar = chrome.panel_and_bar(ui, self.shared, space)
            chrome.mode_switch(ui, self.shared, body)
            timeline(ui, self.tab, bar, "step")
            caption.lay_out(ui, self.shared, space)
        self.panes, _ = chrome.one_pane(space, panels)
        with self.pane(ui, self.panes[0], Showing()):
            pass


VIEW = SquadView
