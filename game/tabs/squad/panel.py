"""The Squad mode's side panel."""

from functools import partial

import numpy as np

from pathfinder.figures.draw.display_list import RIGHT
from pathfinder.figures.draw.glyphs import BODY
from pathfinder.figures.geometry import Rect, Space
from pathfinder.wording import counted, extra_cost

from ...entities.squad import Squad
from ...shell import chrome, rows, tools
from ...ui.widgets import GAP, ROW, Range, Ui
from .journey import Journey
from .state import ADD, COMMAND, SquadTab

_TOOLS = {
    COMMAND: ("Command", "Select units, and send them somewhere (S)"),
    ADD: ("Add units", "Put units on the board, or take them off (D)"),
}
_ADVICE = {
    COMMAND: "Drag a box round some units, and then click where they are to go.",
    ADD: "Click a cell to add a unit, or a unit to remove it.",
    "mud": "Mud does not slow a squad down, as every move takes the same time.",
}
_DRAWING = "Paint in the units' way, and they plan again from where they are."
_COOPERATION = "Without it, each unit takes its own shortest path, as if it were alone."
_TILES = {
    "At goal": "How many units stand on their own goals, of all that there are.",
    "Waits": "How often a unit has stood still to let another pass.",
    "Collisions": "How often two units have shared a cell, or swapped cells.",
}
_FIGURES = {
    "Sum of costs": "The steps until each unit is at its goal for good, added up.",
    "Sum if each were alone": "No plan can cost less than this, so it is called a lower bound.",
    "Last arrival": "The step at which the last unit arrives. This is also called the makespan.",
}


def lay_out(ui: Ui, tab: SquadTab, squad: Squad | None, body: Rect, foot: Rect | None) -> None:
    shared, journey = tab.shared, tab.march.journey
    with ui.scrolling("Squad panel", body, chrome.MARGIN) as space:
        _tiles(ui, space, tab, squad)
        if tab.trouble:
            ui.paragraph(space, tab.trouble, "warning", BODY)
        else:
            _figures(ui, space, None if tab.march.is_planning and not tab.replay.total else journey)
        ui.toggle(space, "Cooperation", tab.march.cooperates, tab.set_cooperation, _COOPERATION)
        if not foot:
            return
        chrome.page_tabs(ui, space, tab)
        advice = _ADVICE.get(tab.own_tool or shared.editor.tool, _DRAWING)
        if tab.page == "draw":
            tools.lay_out(
                ui, shared, space, "Pick a tool to draw with." if tab.own_tool else advice
            )
        else:
            _orders(ui, tab, space, advice)
    hint = "Put the units back where they began, and plan again (Shift+Space)"
    ui.button(foot, "Run again from the starts", tab.play, name="Run again", hint=hint)


def _orders(ui: Ui, tab: SquadTab, space: Space, advice: str) -> None:
    rows.choice(ui, space.top(ROW, GAP), "Tool", _TOOLS, tab.own_tool, tab.pick_own_tool)
    ui.paragraph(Space(space.top(34, GAP)), advice)
    chosen = int(np.count_nonzero(tab.selected))
    everyone, scatter, remove = space.top(ROW, GAP).columns(3)
    ui.button(everyone, "Select all", tab.select_all, hint="Select every unit (Ctrl+A)")
    hint = "Send the selected units, or else all, to random cells."
    ui.button(scatter, "Scatter", tab.scatter, hint=hint)
    dismiss = partial(tab.remove, tab.selected) if chosen else None
    ui.button(remove, "Remove", dismiss, hint="Remove the selected units (Delete)")
    units, hint = Range(1, tab.most_units, 1, True), "How many units there are."
    rows.labelled_slider(ui, tab.shared, space, "Units", tab.count, units, tab.set_count, hint)
    hint = "Draw the way that each selected unit will go, or else that of every unit."
    ui.toggle(space, "Routes", tab.shows_routes, partial(setattr, tab, "shows_routes"), hint)
    if chosen:
        ui.heading(space, f"{counted(chosen, 'unit')} selected")


def _tiles(ui: Ui, space: Space, tab: SquadTab, squad: Squad | None) -> None:
    journey, step, figures = tab.march.journey, tab.replay.step, ["–"] * 3
    if journey and squad:
        there = np.count_nonzero((squad.units.positions == squad.goals).all(axis=1))
        collisions = len(journey.collisions_by(step))
        figures = [f"{there:,} / {tab.count:,}", f"{journey.waits[step]:,}", f"{collisions:,}"]
    chrome.tiles(ui, space, dict(zip(_TILES, figures, strict=True)), _TILES)


def _figures(ui: Ui, space: Space, journey: Journey | None) -> None:
    figures = ["–"] * 3
    if journey:
        cost, bound = int(journey.arrivals.sum()), journey.lower_bound
        above = f"  ({extra_cost(cost, bound)})" if bound and cost > bound else ""
        figures = [f"{cost:,}{above}", "–" if bound is None else f"{bound:,}", f"{journey.steps:,}"]
    for (label, hint), figure in zip(_FIGURES.items(), figures, strict=True):
        ui.explain(label, row := space.top(20), hint)
        ui.painter.text(label, row, "muted")
        ui.painter.text(figure, row, align=RIGHT)
