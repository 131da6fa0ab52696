"""Lays out the Flow mode."""

import math

import numpy as np

from pathfinder.figures.boards import query_marks
from pathfinder.figures.boards.board import Pane, Showing
from pathfinder.figures.draw.display_list import Overlay, Shading
from pathfinder.figures.geometry import Space
from pathfinder.wording import amount

from ...entities.crowd import Flow
from ...shell import chrome, legend
from ...shell.board import BoardView
from ...ui.widgets import Ui
from . import panel
from .state import CrowdTab

_ARROW_SPACING = 26  # points
_LEGEND = {"near the goal": "near", "far from it": "far"}


class CrowdView(BoardView):
    tab: CrowdTab

    def lay_out_panels(self, ui: Ui, space: Space) -> None:
        body, foot = chrome.side_panel(ui, space)
        panel.lay_out(ui, self.tab, chrome.mode_switch(ui, self.shared, body), foot)

    def lay_out_tab(self, ui: Ui, space: Space, panels: bool) -> None:
        crowd, flow = self.tab, self.tab.units.flow
        self.panes, foot = chrome.one_pane(space, panels)
        overlay = Overlay(Shading.HEAT, values=flow.heat) if flow and crowd.show_heat else Overlay()
        with self.pane(ui, self.panes[0], Showing(overlay)) as pane:
            if flow and crowd.show_arrows:
                _paint_arrows(pane, flow)
        if panels:
            readout = [self.describe(cell := self.pointed_node(ui))]
            readout += pane.board.describe_query(pane, cell) if cell else []
            if cell and flow:
                readout.append(f"{amount(flow.distance[cell[1], cell[0]])} from the goal")
            entries = _LEGEND | query_marks.legend(pane) | pane.board.legend(pane.switches)
            legend.lay_out(ui, foot, entries, "   ".join(readout))


def _paint_arrows(pane: Pane, flow: Flow) -> None:
    viewport, positions = pane.viewport, flow.tiling.positions
    spacing = math.ceil(_ARROW_SPACING / viewport.scale)
    cells = flow.tiling.visible_cells(viewport, flow.distance.shape, spacing)
    x, y = cells.T
    ways = viewport.slant.applied(positions(cells + flow.steps[y, x]) - positions(cells))
    moving = ways.any(axis=1) & ~flow.jumps[y, x]
    reach = 5 * ways[moving] / np.hypot(*ways[moving].T)[:, None]
    centres = viewport.centres(positions(cells[moving]))
    if pane.is_pictorial:
        casing = "shadow" if pane.switches.landscape else "ground"  # its arrows are always white
        pane.painter.arrows(centres - reach, centres + reach, 3.5, casing, 3)
    pane.painter.arrows(centres - reach, centres + reach, 3.5, "arrow")


VIEW = CrowdView
