"""The Search tab's side panel."""

from functools import partial
from typing import Any

import pathfinder as pf
from pathfinder.formats.catalog import preset, presets
from pathfinder.query import CORNERS, USUAL, departures
from pathfinder.wording import amount, counted, duration

from ...draw.glyphs import BOLD, SMALL, TITLE
from ...geometry import Rect, Space
from ...model import algorithms
from ...model.conventions import in_brief
from ...model.runs import Run
from ...shell import chrome, conventions, rows, unit
from ...ui.widgets import GAP, ROW, Ui
from . import inspector
from .keys import DIGITS
from .state import SearchTab

_PAGES = {"step": "Step", "rules": "Rules", "unit": "Unit", "options": "Options", "all": "All five"}
_FORMS = {"cells": "Cells", "waypoints": "Turns", "smooth": "Smooth"}
_BUTTON = 26
_BUTTONS_FROM = 620  # points of height; a shorter panel has a menu of algorithms


def lay_out(ui: Ui, search: SearchTab, body: Rect, foot: Rect | None) -> None:
    """In a presentation it has no foot, and no controls."""
    if not foot:
        _presented(ui, search, body)
        return
    row = Space(foot)
    ui.button(row.left(124, GAP), "Compare all", search.compare_all, key="A")
    left, right = row.rest.columns(2)
    flip = partial(setattr, search, "show_tree", not search.show_tree)
    ui.button(left, "Tree", flip, on=search.show_tree, key="B", hint="Show the search tree.")
    ui.button(
        right,
        "Clear",
        search.solution.clear if search.run or search.shared.tasks.busy("search") else None,
        key="C",
    )
    with ui.scrolling("Search panel", body, chrome.MARGIN) as space:
        _algorithms(ui, search, space, as_menu=body.height < _BUTTONS_FROM)
        _promise(ui, search, space)
        _settings(ui, search, space)
        _figures(ui, search, space)
        _page_buttons(ui, search, space.top(24, 8))
        pages = {"step": inspector.step, "rules": _rules, "unit": _unit, "options": _options}
        pages.get(search.page, inspector.table)(ui, search, space)


def _page_buttons(ui: Ui, search: SearchTab, rect: Rect) -> None:
    widths = {page: ui.width(label, BOLD) for page, label in _PAGES.items()}
    row, spare = Space(rect), (rect.width + 4 - sum(widths.values())) / len(widths) - 4
    for page, label in _PAGES.items():
        place, turn = row.left(widths[page] + spare, 4), partial(setattr, search, "page", page)
        ui.button(place, label, turn, on=page == search.page, name=f"Page: {label}")


def _presented(ui: Ui, search: SearchTab, body: Rect) -> None:
    options = algorithms.relevant(search.options)
    rules = (in_brief(*part) for part in departures(options.get("convention")).items())
    with ui.scrolling("Search panel", body, chrome.MARGIN) as space:
        title = ", ".join([algorithms.label(options["algorithm"]), *rules])
        ui.paragraph(space, title, "text", TITLE)
        space.top(4)
        _promise(ui, search, space)
        _figures(ui, search, space)
        inspector.step(ui, search, space)


def _algorithms(ui: Ui, search: SearchTab, space: Space, as_menu: bool) -> None:
    head = Space(space.top(_BUTTON if as_menu else 22, 2))
    labels = {name: label for name, (label, _) in presets().items()}
    current = next(
        (name for name in labels if preset(name).items() <= search.options.items()), None
    )
    ui.dropdown(
        head.right(150, GAP),
        "Presets",
        labels,
        current,
        lambda name: search.play(**preset(name)),
        SMALL,
    )
    space.top(4)
    settings, chosen = search.shared.settings, search.options
    names = settings.searches

    def choose(name: Any) -> None:
        search.play(algorithm=name)

    if as_menu:
        ui.dropdown(head.rest, "Algorithm", names, chosen["algorithm"], choose, BOLD)
        return
    ui.dropdown(head.left(96), "Algorithm", names, None, choose, SMALL, "panel")  # as a heading
    places = [
        place for _ in range(len(DIGITS) // 3) for place in space.top(_BUTTON, 4).columns(3, 4)
    ]
    last = Space(space.top(_BUTTON, 4))  # for those that have no digit, and the user's own
    own = last.right(places[0].width, 4)
    unfit = algorithms.without_buttons(search.shared.document.board)
    names = {name: label for name, label in names.items() if name not in unfit}
    widths = [
        ui.width(names[name], BOLD) for name in algorithms.NAMES[len(DIGITS) :] if name in names
    ]
    spare = (last.rest.width + 4 - sum(widths)) / len(widths) - 4
    places += [*(last.left(width + spare, 4) for width in widths), own]
    for place, (name, label) in zip(places, names.items(), strict=False):
        promise = search.guarantee(algorithm=name)
        ui.button(
            place,
            label,
            partial(choose, name) if promise.applies else None,
            on=name == chosen["algorithm"],
            key=DIGITS.get(name, "0" * algorithms.is_own(name)),
            hint=algorithms.summary(name) if promise.applies else f"{promise.text}.",
        )
    if "algorithm" not in settings.own:
        hint = f"Open a Python file with a search of your own. {algorithms.NOT_A_SANDBOX}"
        ui.button(places[len(names)], "Your own…", search.play_own, hint=hint)


def _promise(ui: Ui, search: SearchTab, space: Space) -> None:
    promise = search.guarantee()
    role = "good" if promise.bound == 1 else "warning" if promise.applies else "bad"
    count = len(ui.lines(promise.text, SMALL, space.rest.width, 3)) + promise.applies
    lines = Space(space.top(17 * max(count, 2) + 2, 2))
    ui.paragraph(lines, promise.text, role, most=3)
    ran = search.run.result.algorithm if search.run else search.options["algorithm"]
    if promise.applies and (row := pf.ALGORITHMS.get(ran)):
        complete = "Complete" if promise.complete else "Stops at its limit"
        ui.painter.text(
            f"{complete}  ·  time {row.time}  ·  memory {row.memory}", lines.top(17), "muted", SMALL
        )
    elif algorithms.is_own(ran):
        ui.painter.text(
            "Not a sandbox: it can do anything that you can", lines.top(17), "muted", SMALL
        )


def _settings(ui: Ui, search: SearchTab, space: Space) -> None:
    settings, options = search.shared.settings, search.options
    weighted = algorithms.takes_weight(options["algorithm"])
    informed = algorithms.takes_heuristic(options["algorithm"]) or search.show_truth
    reweigh = (lambda weight: settings.change(weight=weight)) if weighted else None
    row = Space(space.top(ROW, 2))
    if search.shared.document.board.has_squares:
        moves = Space(row.right(104, 12))
        ui.painter.text("Moves", moves.left(48))
        rows.move_counts(ui, search.shared, moves.rest.inset(0, 2), options["algorithm"])
    ui.painter.text("Weight", row.left(50), "text" if weighted else "faint")
    rows.slider(
        ui, search.shared, row.rest, "Weight", options["weight"], rows.WEIGHTS, reweigh,
        rows.HEAVIEST,
    )  # fmt: skip
    ui.dropdown(
        ui.labelled(space, "Heuristic", informed),
        "Heuristic",
        settings.heuristics,
        options["heuristic"],
        (lambda choice: settings.change(heuristic=choice)) if informed else None,
    )


def _figures(ui: Ui, search: SearchTab, space: Space) -> None:
    moment = search.moment
    result = search.run.result if search.run and search.replay.at_end else None
    cost = "–"
    if result:
        cost = amount(result.cost, 1) if len(result.path) else "no path"
    counts = (f"{moment.step:,}", f"{moment.frontier_size:,}") if moment else ("–", "–")
    space.top(2)
    tiles = {"Expanded": counts[0], "Frontier": counts[1]}
    if search.run and search.run.rounds and moment and not result:
        chrome.tiles(ui, space, tiles | {"Bound": amount(moment.bound or 0, 1)})
        _rounds(ui, search, search.run, space.top(16, 8))
        return
    chrome.tiles(ui, space, tiles | {"Path cost": cost})
    parts, role = [], "muted"
    if result and len(result.path):
        parts = [f"Closest {search.shared.document.board.noun}"] * (not result.found) + [
            counted(result.steps, "line" if algorithms.is_any_angle(result.algorithm) else "step"),
            algorithms.against_least(result.algorithm, result.cost, search.solution.least),
        ]
        role = "muted" if result.found else "warning"
    elif search.run and result:
        ui.paragraph(space, search.run.outcome, "bad", most=3)  # a reason may need the room
        space.top(7)
        return
    if search.run and (rounds := search.run.rounds) and role == "muted":
        parts.append(counted(len(rounds.restarts), "round"))
    if search.run and algorithms.picks_another(search.options["algorithm"]) and role == "muted":
        parts.append(f"by {algorithms.label(search.run.result.algorithm)}")
    if search.run and search.run.result.compiled and ui.live:
        is_full = len(parts) > 2 or algorithms.is_any_angle(search.run.result.algorithm)
        parts.append(("" if is_full else "searched in ") + duration(search.run.result.seconds))
    idle = (
        ""
        if search.shared.tasks.busy() or not search.guarantee().applies
        else "Blank question. " * search.shared.settings.switches.blank + "Press Space to search."
    )
    ui.painter.text("  ·  ".join(parts) if search.run else idle, space.top(16, 8), role, SMALL)


def _rounds(ui: Ui, search: SearchTab, run: Run, rect: Rect) -> None:
    """Which round this is, and the ways to the end of the one before and of the next."""
    assert run.rounds
    row, step = Space(rect.inset(0, -2)), search.replay.step
    now = run.rounds.round_at(step)
    ends = {"Next round": run.rounds.round_at(step + 1).last, "Previous round": now.before}
    for name, end in ends.items():
        place, seek = row.right(ui.width(name, SMALL), 12), partial(search.replay.seek, end)
        hovered = ui.clickable(name, place, seek, "Go to the last step of a round")
        ui.painter.text(name, place, "text" if hovered else "accent", SMALL)
    count = len(run.rounds.restarts)
    ui.painter.text(f"Round {now.number:,} of {count:,}", row.rest, "muted", SMALL)


def _rules(ui: Ui, search: SearchTab, space: Space) -> None:
    settings, algorithm = search.shared.settings, search.options["algorithm"]
    conventions.lay_out(ui, search.shared, space, search.options, settings.follow)
    reset = partial(settings.follow, USUAL) if search.options["convention"] else None
    ui.button(space.top(ROW, GAP), "Use the default rules", reset)
    ignores = f" {algorithms.label(algorithm)} ignores the grey ones."
    ui.paragraph(
        space,
        "Textbooks differ in these details. Set those of your course, and they are saved with "
        "the scene." + ignores * (algorithms.follows(algorithm) != vars(USUAL).keys()),
    )


def _unit(ui: Ui, search: SearchTab, space: Space) -> None:
    promise, refusal = search.guarantee(fewest_turns=True), ""
    if not promise.applies and search.guarantee(fewest_turns=False).applies:
        refusal = f"{promise.text}."
    unit.lay_out(ui, search.shared, space)
    unit.blocked(ui, search.shared, space)
    unit.fewest_turns(ui, search.shared, space, refusal)


def _movement(ui: Ui, search: SearchTab, space: Space) -> None:
    settings, solution = search.shared.settings, search.solution
    options, has_squares = (
        algorithms.relevant(search.options),
        search.shared.document.board.has_squares,
    )
    if has_squares:
        corners = {rule: rule.capitalize() for rule in reversed(CORNERS)}
        diagonal = options["moves"] == 8
        choose = (lambda rule: settings.change(corners=rule)) if diagonal else None
        place = ui.labelled(space, "Corners", diagonal)
        ui.segmented(place, "Corners", corners, options["corners"], choose)
    ui.segmented(
        ui.labelled(space, "Path"), "Path", _FORMS, solution.path_form,
        partial(setattr, solution, "path_form"), {form: solution.why_not(form) for form in _FORMS},
    )  # fmt: skip
    if solution.path_form != "cells" and search.walk and len((line := search.walk.line).corners):
        ui.paragraph(
            space,
            f"{len(line.corners):,} waypoints, {amount(line.lengths[-1], 1)} cells from end to end",
        )
    if has_squares:
        rows.unit_side(ui, search.shared, space)


def _options(ui: Ui, search: SearchTab, space: Space) -> None:
    settings, options, board = search.shared.settings, search.options, search.shared.document.board
    if board.has_cells:
        _movement(ui, search, space)
    if board.has_cells or options["closest"]:  # a graph refuses it, but it can be switched off
        label = f"Closest {board.noun} if there is no path"
        ui.toggle(space, label, options["closest"], lambda on: settings.change(closest=on))
    ui.toggle(space, "Shade by visit order", settings.shade, partial(setattr, settings, "shade"))
    ui.toggle(
        space, "Show h against the truth", search.show_truth, partial(setattr, search, "show_truth")
    )
    if search.show_truth and search.truth:
        inspector.verdict(ui, search.truth.report, board, space)
        if options["within"] or options["blocked"]:
            ui.paragraph(space, "The truth is measured to the goal itself, with nothing blocked.")
    space.top(4)
    rows.switches(ui, search.shared, space)
