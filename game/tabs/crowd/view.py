"""Lays out the Crowd tab."""

import math
from functools import partial

import numpy as np

import pathfinder as pf
from pathfinder.wording import amount

from ...boards.board import Showing
from ...draw.display_list import CENTRE, Overlay, Shading
from ...draw.glyphs import TITLE
from ...draw.painter import Painter
from ...geometry import Lens, Rect, Space
from ...shell import chrome, rows
from ...shell.board import BoardView
from ...ui.widgets import Range, Ui
from .state import MOST_UNITS, CrowdTab

_ARROW_SPACING = 26  # points
_LEGEND = {"near the goal": "near", "far": "far", "mud": "mud", "wall": "wall"}


class CrowdView(BoardView):
    tab: CrowdTab

    def lay_out_tab(self, ui: Ui, space: Space, panels: bool) -> None:
        crowd, flow = self.tab, self.tab.units.flow
        if not crowd.applies:
            self.panes, card = [space.rest], Space(space.rest.middle(space.rest.width, 60))
            ui.painter.text("A crowd needs a grid.", card.top(30), "text", TITLE, CENTRE)
            advice = "This scene is a graph. Open a grid in Scenes, or start one in Edit."
            ui.painter.text(advice, card.rest, "muted", align=CENTRE)
            return
        if panels:
            _panel(ui, crowd, *chrome.side_panel(ui, space))
        self.panes, foot = chrome.one_pane(space, panels)
        overlay = Overlay(Shading.HEAT, values=flow.heat) if flow and crowd.show_heat else Overlay()
        with self.pane(ui, self.panes[0], Showing(overlay), [crowd.units]) as pane:
            if flow and crowd.show_arrows:
                _paint_arrows(ui.painter, pane.lens, flow.field)
        if panels:
            readout = self.describe(cell := self.pointed_node(ui))
            if cell and flow:
                readout += f"   {amount(flow.field.distance[cell[1], cell[0]])} from the goal"
            chrome.legend(ui, foot, _LEGEND, readout)


def _paint_arrows(painter: Painter, lens: Lens, field: pf.DistanceField) -> None:
    cells = lens.visible_cells(field.distance.shape, math.ceil(_ARROW_SPACING / lens.scale))
    steps = field.direction[cells[:, 1], cells[:, 0]].astype(float)
    moving = steps.any(axis=1)
    reach = 5 * steps[moving] / np.hypot(*steps[moving].T)[:, None]
    centres = lens.centres(cells[moving])
    painter.arrows(centres - reach, centres + reach, 3.5, "arrow")


def _panel(ui: Ui, crowd: CrowdTab, body: Rect, foot: Rect) -> None:
    shared = crowd.shared
    left, right = foot.columns(2)
    ui.button(
        left, "Resume" if crowd.paused else "Pause", crowd.toggle_pause, key="P", name="Pause"
    )
    ui.button(right, "Scatter", crowd.play, key="Space")
    with ui.scrolling("Crowd panel", body, chrome.MARGIN) as space:
        ui.heading(space, "Crowd")
        chrome.tiles(
            ui, space, {"Walking": f"{len(crowd.positions):,}", "Arrived": f"{crowd.arrived:,}"}
        )
        row = partial(rows.labelled_slider, ui, shared, space)
        row("Units", crowd.count, Range(10, MOST_UNITS, 1, True), partial(setattr, crowd, "count"))
        row("Speed", crowd.pace, Range(0.1, 4, 0.1), partial(setattr, crowd, "pace"))
        rows.unit_size(ui, shared, space)
        rows.moves(ui, shared, space)
        ui.toggle(space, "Heat map", crowd.show_heat, partial(setattr, crowd, "show_heat"))
        ui.toggle(space, "Arrows", crowd.show_arrows, partial(setattr, crowd, "show_arrows"))
        rows.tools(ui, shared, space)
        ui.paragraph(
            space,
            "One search from the goal serves every unit. Paint a wall or drag the goal.",
        )


VIEW = CrowdView
