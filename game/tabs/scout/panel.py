"""The Scout mode's side panel."""

from bisect import bisect_right
from functools import partial

from pathfinder.agents.scouting import Repair
from pathfinder.agents.sight import LONGEST_SIGHT
from pathfinder.figures.draw.display_list import RIGHT
from pathfinder.figures.draw.glyphs import BOLD, SMALL
from pathfinder.figures.geometry import Rect, Space
from pathfinder.wording import amount

from ...shell import chrome, rows, tools, unit
from ...ui.widgets import GAP, RADIUS, Range, Ui
from . import wording
from .state import ScoutTab

_CHARTED = 24  # of the latest searches
D_STAR, _A_STAR = _ROLES = "accent", "warning"  # their colours
_FIGURES = {
    "Walked": "What the scout's moves have cost so far.",
    "Best, with the map": "The cost of a cheapest path, for someone who knows the whole map.",
}
_PLANNERS = {
    "D* Lite": "The scout's planner. It keeps its last search, and repairs what has changed.",
    "Fresh A*": "What A* would expand, if the scout planned again from nothing each time.",
}
_SWITCHES = {
    "shows_hidden": ("Hidden walls", "Let the real map show faintly through the fog."),
    "shows_repair": ("Expanded cells", "Colour the cells that D* Lite's latest search expanded."),
    "shows_best": ("Best path", "Show the cheapest path on the real map, before the walk ends."),
    "is_followed": ("Follow", "When you have zoomed in, keep the scout in the middle."),
}


def lay_out(ui: Ui, scout: ScoutTab, body: Rect, foot: Rect | None) -> None:
    """Lay out the panel, which in a presentation has no foot and no controls."""
    if foot:
        body = chrome.mode_switch(ui, scout.shared, body)
    with ui.scrolling("Scout panel", body, chrome.MARGIN) as space:
        _progress(ui, scout, space)
        if not foot:
            _work(ui, scout, space)
            return
        chrome.page_tabs(ui, space, scout)
        _PAGES[scout.page](ui, scout, space)
    _buttons(ui, scout, foot)


def _buttons(ui: Ui, scout: ScoutTab, foot: Rect) -> None:
    left, right = foot.columns(2)
    steps, replay = scout.journey.searches if scout.journey else [], scout.replay
    later = steps[bisect_right(steps, replay.step) :][:1]
    ui.button(left, "Walk again", scout.play, hint="Go back to the start (Shift+Space)")
    hint = "Go to the next step at which the scout has to repair its plan."
    ui.button(right, "Next repair", partial(replay.seek, *later) if later else None, hint=hint)


def _progress(ui: Ui, scout: ScoutTab, space: Space) -> None:
    journey, stage = scout.journey, scout.stop
    walked = amount(stage.walked) if stage else "–"
    best = "–" if not journey else amount(journey.best.cost) if journey.best.found else "No path"
    chrome.tiles(ui, space, {"Walked": walked, "Best, with the map": best}, _FIGURES)
    card = space.top(70, GAP)
    ui.painter.box(card, "card", RADIUS)
    if journey:
        headline, role, rest = wording.report(journey, stage)
        ui.painter.text(headline, (inner := Space(card.inset(9, 6))).top(22), role, BOLD)
        ui.paragraph(inner, rest, most=2)


def _work(ui: Ui, scout: ScoutTab, space: Space) -> None:
    """Show the cells that D* Lite expanded, beside those that A* would have."""
    journey, repairs = scout.journey, list[Repair]()
    if journey and (stage := scout.stop):
        steps = journey.searches[: stage.repair.number + 1]
        repairs = [journey.stages[step].repair for step in steps]
    head = ui.heading(space, "Cells expanded", "The work of planning. Fewer is better.")
    for cell, (name, hint), role in zip(_columns(head), _PLANNERS.items(), _ROLES, strict=True):
        ui.explain(f"Column: {name}", cell, hint)
        ui.painter.text(name, cell, "text", SMALL, RIGHT)
        left = cell.right - ui.width(name, SMALL) - 8
        ui.painter.box(cell._replace(x=left, width=0).middle(8, 8), role, 2)
    last = repairs[-1] if repairs else None
    latest = f"Repair {last.number:,}" if last and last.number else "First search"
    counts = (last.expanded, last.fresh) if last else ()
    _counts(ui, space.top(20), latest, counts, "The latest search. A repair mends a spoilt plan.")
    counts = (last.all_expanded, last.all_fresh) if last else ()
    _counts(ui, space.top(20, GAP), "All so far", counts, "Every search so far, added up.")
    _chart(ui, scout, space.top(52, 4), repairs[-_CHARTED:])
    ui.painter.text(wording.verdict(repairs[1:]), space.top(17, 2), "muted", SMALL)


def _columns(row: Rect) -> list[Rect]:
    return Space(row).right(160).columns(2)


def _counts(ui: Ui, row: Rect, label: str, counts: tuple[int, ...], hint: str) -> None:
    """Show two counts, with the lower in bold."""
    ui.explain(label, row, hint)
    ui.painter.text(label, row)
    for cell, count in zip(_columns(row), counts, strict=False):
        if count < max(counts):
            ui.painter.text(f"{count:,}", cell, "good", BOLD, RIGHT)
        else:
            ui.painter.text(f"{count:,}", cell, align=RIGHT)


def _chart(ui: Ui, scout: ScoutTab, rect: Rect, repairs: list[Repair]) -> None:
    """Paint a pair of bars for each search. A click goes to its step."""
    ui.explain("Chart", rect, "Each pair of bars is a search: D* Lite beside a fresh A*.")
    ui.painter.box(rect, "card", RADIUS)
    most = max([max(repair.expanded, repair.fresh, 1) for repair in repairs], default=1)
    for place, repair in zip(rect.inset(6).columns(_CHARTED, 0), repairs, strict=False):
        hint = f"Step {repair.step:,}: D* Lite {repair.expanded:,}, a fresh A* {repair.fresh:,}"
        seek = partial(scout.replay.seek, repair.step)
        if ui.clickable(f"Search {repair.number}", place, seek, hint):
            ui.painter.box(place, "hover")
        bars = place.inset(1.5, 0).columns(2, 0)
        for bar, count, role in zip(bars, (repair.expanded, repair.fresh), _ROLES, strict=True):
            ui.painter.box(Space(bar).bottom(max(bar.height * count / most, 1)), role)


def _walk(ui: Ui, scout: ScoutTab, space: Space) -> None:
    rows.labelled_slider(
        ui, scout.shared, space, "Sight", scout.sight, Range(1, LONGEST_SIGHT),
        partial(setattr, scout, "sight"), "How many cells away the scout can see.",
    )  # fmt: skip
    _work(ui, scout, space)
    for name, (label, hint) in _SWITCHES.items():
        ui.toggle(space, label, getattr(scout, name), partial(setattr, scout, name), hint)


def _draw(ui: Ui, scout: ScoutTab, space: Space) -> None:
    advice = "Paint while it walks. It learns of your change when it sees it."
    tools.lay_out(ui, scout.shared, space, advice)


def _unit(ui: Ui, scout: ScoutTab, space: Space) -> None:
    unit.moves(ui, scout.shared, space)
    unit.size(ui, scout.shared, space)
    if why := scout.shared.settings.world_refuses("radius"):
        ui.paragraph(space, why)


_PAGES = {"walk": _walk, "draw": _draw, "unit": _unit}
