"""The Search tab's side panel."""

from functools import partial

import pathfinder as pf
from pathfinder.formats.catalog import preset, presets
from pathfinder.query import CORNERS
from pathfinder.wording import amount, duration, extra_cost, outcome

from ..model.geometry import Rect, Space
from ..model.runs import takes_heuristic
from ..model.session import Session
from ..ui.glyphs import SMALL
from ..ui.widgets import GAP, ROW, Range, Ui
from . import chrome, inspector
from .keys import ALGORITHM_KEYS, compare_all

_PAGES = {"step": "Step", "options": "Options", "all": "All five"}
_FORMS = {"cells": "Cells", "waypoints": "Turns", "smooth": "Smooth"}


def lay_out(ui: Ui, session: Session, body: Rect, foot: Rect) -> None:
    search = session.search
    left, right = foot.columns(2)
    ui.button(left, "Compare all", partial(compare_all, session), key="A")
    ui.button(
        right,
        "Clear",
        search.clear if search.run or session.tasks.busy("search") else None,
        key="C",
    )
    with ui.scrolling("Search panel", body, chrome.MARGIN) as space:
        _algorithms(ui, session, space)
        _settings(ui, session, space)
        _figures(ui, session, space)
        ui.segmented(
            space.top(24, 8), "Page", _PAGES, search.page, partial(setattr, search, "page")
        )
        {"step": inspector.step, "options": _options, "all": inspector.table}[search.page](
            ui, session, space
        )


def _algorithms(ui: Ui, session: Session, space: Space) -> None:
    search, head = session.search, ui.heading(space, "Algorithm")
    labels = {name: label for name, (label, _) in presets().items()}
    current = next(
        (name for name in labels if preset(name).items() <= search.options.items()), None
    )
    ui.dropdown(
        Space(head).right(150),
        "Presets",
        labels,
        current,
        lambda name: session.choose(**preset(name)),
        SMALL,
    )
    space.top(4)
    names = (*pf.ALGORITHMS, "auto")
    places = [place for _ in range(0, len(names), 3) for place in space.top(ROW, GAP).columns(3)]
    for place, name in zip(places, names, strict=False):
        promise, row = search.guarantee(algorithm=name), pf.ALGORITHMS.get(name)
        summary = row.summary if row else "The fastest exact method for this grid."
        ui.button(
            place,
            chrome.label_of(name),
            partial(session.choose, algorithm=name) if promise.applies else None,
            on=name == search.options["algorithm"],
            key=str(ALGORITHM_KEYS.index(name) + 1) if name in ALGORITHM_KEYS else "",
            hint=summary if promise.applies else f"{promise.text}.",
        )
    promise = search.guarantee()
    role = "good" if promise.bound == 1 else "warning" if promise.applies else "bad"
    lines = Space(space.top(36, 2))
    ui.paragraph(lines, promise.text, role, most=2)
    ran = search.run.result.algorithm if search.run else search.options["algorithm"]
    if promise.applies and (row := pf.ALGORITHMS.get(ran)):
        complete = "Complete" if promise.complete else "Stops at its limit"
        ui.painter.text(
            f"{complete}  ·  time {row.time}  ·  memory {row.memory}", lines.top(17), "muted", SMALL
        )


def _settings(ui: Ui, session: Session, space: Space) -> None:
    search, options = session.search, session.search.options
    row = pf.ALGORITHMS.get(options["algorithm"])
    weighted, informed = (
        bool(row and row.weighted),
        takes_heuristic(options["algorithm"]) or search.show_truth,
    )
    chrome.slider_row(
        ui,
        session,
        ui.labelled(space, "Weight", weighted),
        "Weight",
        options["weight"],
        chrome.WEIGHTS,
        (lambda weight: search.change(weight=weight)) if weighted else None,
        most=100,
    )
    ui.dropdown(
        ui.labelled(space, "Heuristic", informed),
        "Heuristic",
        chrome.heuristic_choices(session),
        options["heuristic"],
        (lambda choice: search.change(heuristic=choice)) if informed else None,
    )
    moves_row(ui, session, space)


def moves_row(ui: Ui, session: Session, space: Space) -> None:
    search = session.search
    ui.segmented(
        ui.labelled(space, "Moves"),
        "Moves",
        {4: "4", 8: "8"},
        search.options["moves"],
        lambda moves: search.change(moves=moves),
    )


def unit_size_row(ui: Ui, session: Session, space: Space) -> None:
    search = session.search
    chrome.slider_row(
        ui,
        session,
        ui.labelled(space, "Unit size"),
        "Unit size",
        search.options["unit_size"],
        Range(1, 8),
        lambda size: search.change(unit_size=size),
        most=256,
    )


def _figures(ui: Ui, session: Session, space: Space) -> None:
    search, moment = session.search, session.search.moment
    result = search.run.result if search.run and search.replay.at_end else None
    cost = "–"
    if result:
        cost = amount(result.cost, 1) if len(result.path) else "no path"
    counts = (f"{moment.step:,}", f"{moment.frontier_size:,}") if moment else ("–", "–")
    space.top(2)
    chrome.tiles(ui, space, {"Expanded": counts[0], "Frontier": counts[1], "Path cost": cost})
    parts, role = [], "muted"
    if result and len(result.path):
        parts = ["Closest cell"] * (not result.found) + [
            f"{result.steps:,} steps",
            extra_cost(result.cost, search.least),
        ]
        role = "muted" if result.found else "warning"
    elif result:
        parts, role = [outcome(result.status)], "bad"
    if search.run and search.options["algorithm"] == "auto" and role == "muted":
        parts.append(f"by {chrome.label_of(search.run.result.algorithm)}")
    if search.run and search.run.result.compiled and ui.live and role != "bad":
        parts.append(
            ("" if len(parts) > 2 else "searched in ") + duration(search.run.result.seconds)
        )
    idle = (
        "" if session.tasks.busy() or not search.guarantee().applies else "Press Space to search."
    )
    ui.painter.text("  ·  ".join(parts) if search.run else idle, space.top(16, 8), role, SMALL)


def _options(ui: Ui, session: Session, space: Space) -> None:
    search, options = session.search, session.search.options
    corners = {rule: rule.capitalize() for rule in reversed(CORNERS)}
    diagonal = options["moves"] == 8
    ui.segmented(
        ui.labelled(space, "Corners", diagonal),
        "Corners",
        corners,
        options["corners"],
        (lambda rule: search.change(corners=rule)) if diagonal else None,
    )
    ui.segmented(
        ui.labelled(space, "Path"),
        "Path",
        _FORMS,
        search.path_form,
        partial(setattr, search, "path_form"),
    )
    if search.path_form != "cells" and search.walk and len((line := search.walk.line).corners):
        ui.paragraph(
            space,
            f"{len(line.corners):,} waypoints, {amount(line.lengths[-1], 1)} cells from end to end",
        )
    unit_size_row(ui, session, space)
    ui.toggle(
        space,
        "Closest cell if there is no path",
        options["closest"],
        lambda on: search.change(closest=on),
    )
    ui.toggle(space, "Shade by visit order", search.shade, partial(setattr, search, "shade"))
    ui.toggle(
        space, "Show h against the truth", search.show_truth, partial(setattr, search, "show_truth")
    )
    if search.show_truth and search.truth:
        inspector.verdict(ui, search.truth.report, space)
