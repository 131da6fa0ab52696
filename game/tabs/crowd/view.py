"""Lays out the Crowd tab."""

import math
from functools import partial

import numpy as np

from pathfinder.wording import amount

from ...boards import query_marks
from ...boards.board import Pane, Showing
from ...draw.display_list import Overlay, Shading
from ...entities.crowd import Flow
from ...geometry import Rect, Space
from ...shell import chrome, rows, unit
from ...shell.board import BoardView
from ...ui.widgets import Range, Ui
from .state import MOST_UNITS, CrowdTab

_ARROW_SPACING = 26  # points
_LEGEND = {"near the goal": "near", "far": "far"}
_SEEKING = "One search from the goal serves every unit. Paint a wall or drag the goal."
_STRANDED = "No unit has a way to walk to the goal. Move it, clear a way, or change Within."
_FLEEING = (
    "A second search starts from every cell, and favours those far from the goal. A unit will "
    "run past the goal to leave a dead end."
)


class CrowdView(BoardView):
    tab: CrowdTab

    def lay_out_tab(self, ui: Ui, space: Space, panels: bool) -> None:
        crowd, flow = self.tab, self.tab.units.flow
        if not crowd.applies:
            self.panes = [space.rest]
            advice = "This scene is a graph. Open a grid in Scenes, or start one in Edit."
            chrome.refusal(ui, space.rest, "A crowd needs a grid.", advice)
            return
        if panels:
            body, foot = chrome.side_panel(ui, space)
            _panel(ui, crowd, chrome.mode_switch(ui, self.shared, body), foot)
        self.panes, foot = chrome.one_pane(space, panels)
        overlay = Overlay(Shading.HEAT, values=flow.heat) if flow and crowd.show_heat else Overlay()
        with self.pane(ui, self.panes[0], Showing(overlay), [crowd.units]) as pane:
            if flow and crowd.show_arrows:
                _paint_arrows(pane, flow)
        if panels:
            readout = [self.describe(cell := self.pointed_node(ui))]
            readout += pane.board.describe_query(pane, cell) if cell else []
            if cell and flow:
                readout.append(f"{amount(flow.distance[cell[1], cell[0]])} from the goal")
            legend = _LEGEND | query_marks.legend(pane) | pane.board.legend(pane.switches)
            chrome.legend(ui, foot, legend, "   ".join(readout))


def _paint_arrows(pane: Pane, flow: Flow) -> None:
    lens, positions = pane.lens, flow.tiling.positions
    spacing = math.ceil(_ARROW_SPACING / lens.scale)
    cells = flow.tiling.visible_cells(lens, flow.distance.shape, spacing)
    x, y = cells.T
    ways = lens.slant.applied(positions(cells + flow.steps[y, x]) - positions(cells))
    moving = ways.any(axis=1) & ~flow.jumps[y, x]
    reach = 5 * ways[moving] / np.hypot(*ways[moving].T)[:, None]
    centres = lens.centres(positions(cells[moving]))
    if pane.is_pictorial:
        pane.painter.arrows(centres - reach, centres + reach, 3.5, "ground", 3)
    pane.painter.arrows(centres - reach, centres + reach, 3.5, "arrow")


def _panel(ui: Ui, crowd: CrowdTab, body: Rect, foot: Rect) -> None:
    shared = crowd.shared
    left, right = foot.columns(2)
    ui.button(
        left, "Resume" if crowd.paused else "Pause", crowd.toggle_pause, key="P", name="Pause"
    )
    ui.button(right, "Scatter", crowd.play, key="Space")
    with ui.scrolling("Crowd panel", body, chrome.MARGIN) as space:
        done = "Escaped" if crowd.flees else "Arrived"
        chrome.tiles(
            ui, space, {"Walking": f"{len(crowd.positions):,}", done: f"{crowd.arrived:,}"}
        )
        if (flow := crowd.units.flow) and not len(flow.homes):
            ui.paragraph(space, _STRANDED)
        row = partial(rows.labelled_slider, ui, shared, space)
        row("Units", crowd.count, Range(10, MOST_UNITS, 1, True), partial(setattr, crowd, "count"))
        row("Speed", crowd.pace, Range(0.1, 4, 0.1), partial(setattr, crowd, "pace"))
        rows.unit_size(ui, shared, space)
        unit.within(ui, shared, space)
        rows.moves(ui, shared, space)
        ui.toggle(space, "Flee", crowd.flees, crowd.set_fleeing)
        ui.toggle(space, "Heat map", crowd.show_heat, partial(setattr, crowd, "show_heat"))
        ui.toggle(space, "Arrows", crowd.show_arrows, partial(setattr, crowd, "show_arrows"))
        rows.tools(ui, shared, space)
        ui.paragraph(space, _FLEEING if crowd.flees else _SEEKING)


VIEW = CrowdView
