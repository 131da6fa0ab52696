"""The Search tab's side panel."""

from functools import partial

import pathfinder as pf
from pathfinder.formats.catalog import preset, presets
from pathfinder.query import CORNERS
from pathfinder.wording import amount, duration, extra_cost, outcome

from ...draw.glyphs import SMALL
from ...geometry import Rect, Space
from ...model import algorithms
from ...shell import chrome, rows
from ...ui.widgets import GAP, ROW, Ui
from . import inspector
from .keys import DIGITS
from .state import SearchTab

_PAGES = {"step": "Step", "options": "Options", "all": "All five"}
_FORMS = {"cells": "Cells", "waypoints": "Turns", "smooth": "Smooth"}


def lay_out(ui: Ui, search: SearchTab, body: Rect, foot: Rect) -> None:
    left, right = foot.columns(2)
    ui.button(left, "Compare all", search.compare_all, key="A")
    ui.button(
        right,
        "Clear",
        search.solution.clear if search.run or search.shared.tasks.busy("search") else None,
        key="C",
    )
    with ui.scrolling("Search panel", body, chrome.MARGIN) as space:
        _algorithms(ui, search, space)
        _settings(ui, search, space)
        _figures(ui, search, space)
        ui.segmented(
            space.top(24, 8), "Page", _PAGES, search.page, partial(setattr, search, "page")
        )
        {"step": inspector.step, "options": _options, "all": inspector.table}[search.page](
            ui, search, space
        )


def _algorithms(ui: Ui, search: SearchTab, space: Space) -> None:
    head = ui.heading(space, "Algorithm")
    labels = {name: label for name, (label, _) in presets().items()}
    current = next(
        (name for name in labels if preset(name).items() <= search.options.items()), None
    )
    ui.dropdown(
        Space(head).right(150),
        "Presets",
        labels,
        current,
        lambda name: search.play(**preset(name)),
        SMALL,
    )
    space.top(4)
    names = algorithms.NAMES
    places = [place for _ in range(0, len(names), 3) for place in space.top(ROW, GAP).columns(3)]
    for place, name in zip(places, names, strict=False):
        promise = search.guarantee(algorithm=name)
        ui.button(
            place,
            algorithms.label(name),
            partial(search.play, algorithm=name) if promise.applies else None,
            on=name == search.options["algorithm"],
            key=DIGITS.get(name, ""),
            hint=algorithms.summary(name) if promise.applies else f"{promise.text}.",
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


def _settings(ui: Ui, search: SearchTab, space: Space) -> None:
    settings, options = search.shared.settings, search.options
    weighted = algorithms.takes_weight(options["algorithm"])
    informed = algorithms.takes_heuristic(options["algorithm"]) or search.show_truth
    reweigh = (lambda weight: settings.change(weight=weight)) if weighted else None
    rows.labelled_slider(
        ui, search.shared, space, "Weight", options["weight"], rows.WEIGHTS, reweigh, rows.HEAVIEST
    )
    ui.dropdown(
        ui.labelled(space, "Heuristic", informed),
        "Heuristic",
        settings.heuristics,
        options["heuristic"],
        (lambda choice: settings.change(heuristic=choice)) if informed else None,
    )
    if search.shared.document.board.has_cells:
        rows.moves(ui, search.shared, space)


def _figures(ui: Ui, search: SearchTab, space: Space) -> None:
    moment = search.moment
    result = search.run.result if search.run and search.replay.at_end else None
    cost = "–"
    if result:
        cost = amount(result.cost, 1) if len(result.path) else "no path"
    counts = (f"{moment.step:,}", f"{moment.frontier_size:,}") if moment else ("–", "–")
    space.top(2)
    chrome.tiles(ui, space, {"Expanded": counts[0], "Frontier": counts[1], "Path cost": cost})
    parts, role = [], "muted"
    if result and len(result.path):
        parts = [f"Closest {search.shared.document.board.noun}"] * (not result.found) + [
            f"{result.steps:,} steps",
            extra_cost(result.cost, search.solution.least),
        ]
        role = "muted" if result.found else "warning"
    elif result:
        parts, role = [outcome(result.status)], "bad"
    if search.run and algorithms.picks_another(search.options["algorithm"]) and role == "muted":
        parts.append(f"by {algorithms.label(search.run.result.algorithm)}")
    if search.run and search.run.result.compiled and ui.live and role != "bad":
        parts.append(
            ("" if len(parts) > 2 else "searched in ") + duration(search.run.result.seconds)
        )
    idle = (
        ""
        if search.shared.tasks.busy() or not search.guarantee().applies
        else "Blank question. " * search.shared.settings.switches.blank + "Press Space to search."
    )
    ui.painter.text("  ·  ".join(parts) if search.run else idle, space.top(16, 8), role, SMALL)


def _movement(ui: Ui, search: SearchTab, space: Space) -> None:
    settings, solution, options = search.shared.settings, search.solution, search.options
    corners = {rule: rule.capitalize() for rule in reversed(CORNERS)}
    diagonal = options["moves"] == 8
    ui.segmented(
        ui.labelled(space, "Corners", diagonal),
        "Corners",
        corners,
        options["corners"],
        (lambda rule: settings.change(corners=rule)) if diagonal else None,
    )
    ui.segmented(
        ui.labelled(space, "Path"),
        "Path",
        _FORMS,
        solution.path_form,
        partial(setattr, solution, "path_form"),
    )
    if solution.path_form != "cells" and search.walk and len((line := search.walk.line).corners):
        ui.paragraph(
            space,
            f"{len(line.corners):,} waypoints, {amount(line.lengths[-1], 1)} cells from end to end",
        )
    rows.unit_size(ui, search.shared, space)


def _options(ui: Ui, search: SearchTab, space: Space) -> None:
    settings, options, board = search.shared.settings, search.options, search.shared.document.board
    if board.has_cells:
        _movement(ui, search, space)
    ui.toggle(
        space,
        f"Closest {board.noun} if there is no path",
        options["closest"],
        lambda on: settings.change(closest=on),
    )
    ui.toggle(space, "Shade by visit order", settings.shade, partial(setattr, settings, "shade"))
    ui.toggle(
        space, "Show h against the truth", search.show_truth, partial(setattr, search, "show_truth")
    )
    if search.show_truth and search.truth:
        inspector.verdict(ui, search.truth.report, board, space)
    space.top(4)
    rows.switches(ui, search.shared, space)
