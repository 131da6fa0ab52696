"""Lays out a mode that replays marks on the board."""

from pathfinder.figures import timed_marks
from pathfinder.figures.boards.board import Showing
from pathfinder.figures.draw.glyphs import BODY
from pathfinder.figures.geometry import Space

from ..ui.widgets import Ui
from . import caption, chrome, course_buttons, legend, tools
from .board import BoardView
from .demonstration import DemonstrationTab
from .timeline import timeline

_SENTENCE = 4 * 19 + 8  # points


class DemonstrationView(BoardView):
    tab: DemonstrationTab

    def lay_out_settings(self, ui: Ui, space: Space) -> None:
        raise NotImplementedError

    def lay_out_panels(self, ui: Ui, space: Space) -> None:
        tab, shared = self.tab, self.shared
        body, foot, bar = chrome.panel_and_bar(ui, shared, space)
        body = chrome.mode_switch(ui, shared, body) if foot else body
        with ui.scrolling(f"{tab.mode_title} panel", body, chrome.MARGIN) as panel:
            sentence = tab.walk.sentences[tab.replay.step] if tab.walk else ""
            ui.paragraph(Space(panel.top(_SENTENCE).inset(0, 4)), sentence, "text", BODY, 4)
            if foot:
                chrome.page_tabs(ui, panel, tab)
            if foot and tab.page == "draw":
                tools.lay_out(ui, shared, panel)
            elif foot:
                self.lay_out_settings(ui, panel)
        if foot and shared.lesson.file and ui.live:
            course_buttons.practise(ui, shared, foot, is_main=False)
        timeline(ui, shared, bar)
        if shared.document.scene.stops or not ui.live:
            caption.lay_out(ui, shared, space)

    def lay_out_tab(self, ui: Ui, space: Space, panels: bool) -> None:
        walk = self.tab.walk
        self.panes, foot = chrome.one_pane(space, panels)
        with self.pane(ui, self.panes[0], Showing()) as pane:
            for marks in walk.marks if walk else ():
                timed_marks.paint(pane, marks, self.tab.replay.step)
        if panels:
            readout = self.describe(self.pointed_node(ui))
            legend.lay_out(ui, foot, walk.legend if walk else {}, readout)
