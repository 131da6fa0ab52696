"""The Crowd tab: thousands of units on one distance field."""

from functools import partial

from pathfinder.wording import amount

from ..board import marks
from ..board.ground import HEAT, Overlay
from ..model.crowd import MOST_UNITS
from ..model.geometry import Rect, Space
from ..model.session import Session
from ..ui.widgets import Range, Ui
from . import chrome
from .grid import tools
from .pane import describe_cell, pane, pointed_cell
from .screen import Screen
from .search_panel import moves_row, unit_size_row


class CrowdView(Screen):
    def lay_out_tab(self, ui: Ui, space: Space, panels: bool) -> None:
        session, crowd = self.session, self.session.crowd
        if panels:
            _panel(ui, session, *chrome.side_panel(ui, space))
        self.panes, foot = chrome.one_pane(space, panels)
        overlay = (
            Overlay(HEAT, values=crowd.flow.heat) if crowd.flow and crowd.show_heat else Overlay()
        )
        with pane(self, ui, self.panes[0], overlay) as lens:
            if crowd.flow and crowd.show_arrows:
                marks.paint_flow(ui.painter, lens, crowd.flow.field)
        if panels:
            readout = describe_cell(session, cell := pointed_cell(ui, session, self.panes))
            if cell and crowd.flow:
                readout += f"   {amount(crowd.flow.field.distance[cell[1], cell[0]])} from the goal"
            chrome.legend(
                ui,
                foot,
                {"near the goal": "near", "far": "far", "mud": "mud", "wall": "wall"},
                readout,
            )


def _panel(ui: Ui, session: Session, body: Rect, foot: Rect) -> None:
    crowd = session.crowd
    left, right = foot.columns(2)
    ui.button(
        left, "Resume" if crowd.paused else "Pause", session.toggle_pause, key="P", name="Pause"
    )
    ui.button(right, "Scatter", crowd.scatter, key="Space")
    with ui.scrolling("Crowd panel", body, chrome.MARGIN) as space:
        ui.heading(space, "Crowd")
        chrome.tiles(
            ui, space, {"Walking": f"{len(crowd.positions):,}", "Arrived": f"{crowd.arrived:,}"}
        )
        for label, name, span in (
            ("Units", "count", Range(10, MOST_UNITS, 1, True)),
            ("Speed", "pace", Range(0.1, 4, 0.1)),
        ):
            chrome.slider_row(
                ui,
                session,
                ui.labelled(space, label),
                label,
                getattr(crowd, name),
                span,
                partial(setattr, crowd, name),
            )
        unit_size_row(ui, session, space)
        moves_row(ui, session, space)
        ui.toggle(space, "Heat map", crowd.show_heat, partial(setattr, crowd, "show_heat"))
        ui.toggle(space, "Arrows", crowd.show_arrows, partial(setattr, crowd, "show_arrows"))
        tools(ui, session, space)
        ui.paragraph(
            space,
            "One search from the goal serves every unit. Paint a wall or drag the goal.",
        )
