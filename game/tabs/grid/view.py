"""Lays out the Edit tab."""

from collections.abc import Callable

import numpy as np

from pathfinder.figures.boards import query_marks
from pathfinder.figures.boards.board import Showing
from pathfinder.figures.boards.marks import paint_path
from pathfinder.figures.geometry import Node, Rect, Space, Viewport
from pathfinder.figures.searches import algorithms
from pathfinder.wording import amount

from ...entities.markers import Mark
from ...model.dialogs import InPlace
from ...shell import chrome, legend
from ...shell.board import BoardView
from ...ui.control import Control, Gesture, Press
from ...ui.widgets import ROW, Ui
from . import cast_panel, graph_tools, panel, puzzle_panel
from .keys import KEYS
from .questions import ON_BOARD
from .state import GridTab


class GridView(BoardView):
    tab: GridTab
    keys = KEYS

    def begin_gesture(
        self, pane: Rect, press: Press, click: Callable[[Node], object] | None
    ) -> Gesture | None:
        if self.tab.has_graph:
            return graph_tools.begin(self.tab, pane, press)
        is_plain = press.button != "middle" and not press.control
        if self.tab.page == "entities" and is_plain and self._node_at(pane, press.point):
            return cast_panel.Placing(self.tab, pane, press)
        return super().begin_gesture(pane, press, click)

    def on_hide_view(self) -> None:
        super().on_hide_view()
        self.shared.document.board.reframe()  # so that other tabs show all that was drawn

    def lay_out_panels(self, ui: Ui, space: Space) -> None:
        panel.lay_out(ui, self.tab, *chrome.side_panel(ui, space))

    def lay_out_tab(self, ui: Ui, space: Space, panels: bool) -> None:
        solution = self.shared.solution
        self.panes, foot = chrome.one_pane(space, panels)
        if self.tab.world == "puzzle":
            puzzle_panel.board(ui, self.tab, self.panes[0])
            return
        entries = self.shared.document.board.legend(self.shared.appearance.switches)
        entries |= {"start": "start", "goal": "goal"}
        prompt, board = self.shared.notices.dialog, self.shared.document.board
        marked = [prompt.node] if isinstance(prompt, InPlace) else []
        if self.tab.page == "entities" and (chosen := self.tab.casting.chosen):
            marked.append(chosen["at"])
        marks = [Mark(node, "accent") for node in marked if board.contains(node)]
        with self.pane(ui, self.panes[0], Showing(), marks) as pane:
            if self.tab.has_graph:
                graph_tools.paint_intent(
                    self.tab, pane, ui.controls.gesture, self.pointer_on_board(ui)
                )
            if solution.run and solution.walk and solution.replay.at_end:
                result, line = solution.run.result, solution.walk.line
                if solution.run.board.has_states and result.found:
                    places = [state[0] for state in result.path]
                    line = board.line(np.array(places) if board.has_cells else places)
                paint_path(pane, line)
                found = (
                    f"path, cost {amount(result.cost, 1)}" if len(result.path) else "finds no path"
                )
                entries[f"{algorithms.label(result.algorithm)} {found}"] = "path"
        self._place_field(ui, pane.viewport)
        if panels:
            readout = [self.describe(node := self.pointed_node(ui))]
            readout += pane.board.describe_query(pane, node) if node is not None else []
            legend.lay_out(ui, foot, entries | query_marks.legend(pane), "   ".join(readout))

    def _place_field(self, ui: Ui, viewport: Viewport) -> None:
        if isinstance(prompt := self.shared.notices.dialog, InPlace) and prompt.position:
            x, y = viewport.centres(np.array(prompt.position)).tolist()
            width = min(max(ui.width(prompt.entry.text) + 28, 56), 260)
            ui.add(Control(ON_BOARD, Rect(x, y, 0, 0).middle(width, ROW)))


VIEW = GridView
