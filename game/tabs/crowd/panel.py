"""The Flow mode's side panel."""

from functools import partial

from pathfinder.figures.geometry import Rect, Space

from ...shell import chrome, rows, tools, unit
from ...ui.widgets import GAP, Range, Ui
from .state import MOST_UNITS, CrowdTab

_SEEKING = "One search from the goal serves every unit. Paint a wall or drag the goal."
_STRANDED = "No unit has a way to walk to the goal. Move it, clear a way, or raise “Stop within”."
_FLEEING = (
    "A second search starts from every cell, and favours those far from the goal. A unit will "
    "run past the goal to leave a dead end."
)
_FIGURES = {
    "Walking": "How many units are on the board.",
    "Arrived": "How many have reached the goal. Each then starts again somewhere else.",
    "Escaped": "How many have reached a safe place. Each then starts again somewhere else.",
}
_SWITCHES = {
    "show_heat": ("Heat map", "Colour each cell by its cost to the goal."),
    "show_arrows": ("Arrows", "Show which way a unit goes from each cell."),
}


def lay_out(ui: Ui, crowd: CrowdTab, body: Rect, foot: Rect) -> None:
    shared = crowd.shared
    with ui.scrolling("Crowd panel", body, chrome.MARGIN) as space:
        units, done = crowd.units, "Escaped" if crowd.flees else "Arrived"
        figures = {"Walking": f"{len(units.positions):,}", done: f"{units.arrived:,}"}
        chrome.tiles(ui, space, figures, _FIGURES)
        if units.flow and not len(units.flow.homes):
            ui.paragraph(space, _STRANDED, "warning")
        else:
            ui.paragraph(space, _FLEEING if crowd.flees else _SEEKING)
        space.top(GAP)
        chrome.page_tabs(ui, space, crowd)
        if crowd.page == "crowd":
            _crowd(ui, crowd, space)
        elif crowd.page == "draw":
            tools.lay_out(ui, shared, space)
        else:
            unit.moves(ui, shared, space)
            unit.size(ui, shared, space)
            unit.within(ui, shared, space)
    left, right = foot.columns(2)
    label, hint = "Resume" if crowd.stage.is_paused else "Pause", "Stop or start the units (Space)"
    ui.button(left, label, crowd.toggle_pause, key="Space", name="Pause", hint=hint)
    ui.button(right, "Scatter", crowd.play, hint="Put every unit somewhere new (Shift+Space)")


def _crowd(ui: Ui, crowd: CrowdTab, space: Space) -> None:
    row = partial(rows.labelled_slider, ui, crowd.shared, space)
    counts, hint = Range(10, MOST_UNITS, 1, True), "How many units there are."
    row("Units", crowd.count, counts, partial(setattr, crowd, "count"), hint)
    hint = "How fast the units walk."
    row("Speed", crowd.pace, Range(0.1, 4, 0.1), partial(setattr, crowd, "pace"), hint)
    ui.toggle(space, "Flee", crowd.flees, crowd.set_fleeing, "Run away from the goal.")
    for name, (label, hint) in _SWITCHES.items():
        ui.toggle(space, label, getattr(crowd, name), partial(setattr, crowd, name), hint)
