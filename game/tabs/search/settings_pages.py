"""The Search panel's pages of settings: how it chooses, what moves, and what is shown."""

import re
from functools import partial
from typing import Any

from pathfinder.figures.draw.glyphs import SMALL
from pathfinder.figures.geometry import Rect, Space
from pathfinder.figures.searches import algorithms
from pathfinder.formats.catalog import preset, presets
from pathfinder.query import USUAL
from pathfinder.searching.algorithms import ALGORITHM_ROWS
from pathfinder.wording import amount

from ...shell import algorithm_rows, conventions, rows
from ...shell import unit as unit_rows
from ...ui.widgets import GAP, ROW, Ui
from . import inspector
from .state import SearchTab

_CORNERS = {
    "avoid": ("Avoid", "A diagonal move may not touch the corner of a wall."),
    "cut": ("Cut", "A diagonal move may pass the corner of one wall."),
    "squeeze": ("Squeeze", "A diagonal move may even pass between two walls that touch."),
}
_VISITS = {
    "nearest": ("One", "Stop at the first goal that is reached."),
    "all": ("All", "Visit every goal, in any order. A state is then a place and the goals left."),
    "none": ("None", "Go everywhere, for a table of distances or a depth-first forest."),
}
_FORMS = {
    "cells": ("Cells", "Draw the path through each of its cells."),
    "waypoints": ("Turns", "Mark only the cells at which the path turns."),
    "smooth": ("Smooth", "Pull the path tight, into straight lines at any angle."),
}


def heuristic(ui: Ui, search: SearchTab, space: Space) -> None:
    shared, options, change = search.shared, search.options, search.shared.settings.change
    if algorithms.takes_heuristic(options["algorithm"]) or search.show_truth:
        algorithm_rows.heuristic(
            ui, shared, space, options["heuristic"], lambda h: change(heuristic=h)
        )


def _weight(ui: Ui, search: SearchTab, space: Space) -> None:
    settings, row = search.shared.settings, Space(algorithm_rows.weight_row(ui, space))
    suited = {
        name: label
        for name, (label, one) in presets().items()
        if one.get("heuristic") in settings.heuristics or not search.board.has_states
    }
    ui.dropdown(
        row.right(74, GAP), "Presets", suited, None, lambda name: search.play(**preset(name)),
        SMALL, hint="Run A* with a ready-made choice of weight or heuristic.",
    )  # fmt: skip
    algorithm_rows.weight(
        ui, search.shared, row.rest, search.options["weight"], lambda it: settings.change(weight=it)
    )


def rules(ui: Ui, search: SearchTab, space: Space) -> None:
    settings, algorithm = search.shared.settings, search.options["algorithm"]
    heuristic(ui, search, space)
    if algorithms.takes_weight(algorithm):
        _weight(ui, search, space)
    conventions.lay_out(ui, search.shared, space, search.options, settings.follow)
    if search.options["convention"]:
        reset, hint = partial(settings.follow, USUAL), "Reset every rule, for every algorithm."
        ui.button(space.top(ROW, GAP), "Use the default rules", reset, hint=hint)
    if algorithms.follows(algorithm):
        text = "Textbooks differ in these details. Set those of your course, and save the scene."
    else:
        text = f"{algorithms.label(algorithm)} has its own rules, which cannot be changed."
    ui.paragraph(space, text)
    _properties(ui, search, space)


def _properties(ui: Ui, search: SearchTab, space: Space) -> None:
    ran = search.run.result.algorithm if search.run else search.options["algorithm"]
    promise, noun = search.guarantee(), search.board.noun
    if promise.applies and (row := ALGORITHM_ROWS.get(ran)):
        space.top(GAP)
        sizes = "b neighbours and a path of d moves" if row.deepens else f"a map of n {noun}s"
        ending = (
            "If there is a path, it finds one" if promise.complete else "It may stop without a path"
        )
        time, memory = (re.sub(r"O\((.*)\)", r"\1", order) for order in (row.time, row.memory))
        above = space.rest
        ui.paragraph(
            space, f"{ending}. With {sizes}, time grows like {time}, and memory like {memory}."
        )
        hint = "Textbooks call a search complete if it finds a path whenever there is one. "
        hint += f"They write this growth as {row.time} for time and {row.memory} for memory."
        ui.explain("Properties", above._replace(height=space.rest.y - above.y), hint)


def unit(ui: Ui, search: SearchTab, space: Space) -> None:
    _goals(ui, search, space)
    if search.shared.document.grid is None:
        return
    if search.board.has_squares and not algorithms.is_any_angle(search.options["algorithm"]):
        unit_rows.moves(ui, search.shared, space)
    if search.board.has_cells and algorithms.relevant(search.options)["moves"] == 8:
        _corners(ui, search, space)
    unit_rows.lay_out(ui, search.shared, space)
    unit_rows.blocked(ui, search.shared, space)
    unit_rows.fewest_turns(ui, search.shared, space, search.guarantee(fewest_turns=True).applies)
    # A graph refuses it, but it can be switched off.
    if (closest := search.options["closest"]) or search.board.has_cells:
        label = f"Closest {search.board.noun} if there is no path"
        hint = "If the goal cannot be reached, go as near to it as possible."
        ui.toggle(space, label, closest, lambda on: search.shared.settings.change(closest=on), hint)


def _corners(ui: Ui, search: SearchTab, space: Space) -> None:
    place = ui.labelled(space, "Corners", hint="Which diagonal moves are allowed beside a wall.")
    rule, change = search.options["corners"], search.shared.settings.change
    rows.choice(ui, place, "Corners", _CORNERS, rule, lambda it: change(corners=it))


def _path(ui: Ui, search: SearchTab, space: Space) -> None:
    solution = search.solution
    forms = {form: texts for form, texts in _FORMS.items() if solution.can_draw(form)}
    place = ui.labelled(space, "Path", hint="How the path is drawn and walked.")
    reshape = partial(setattr, solution, "path_form")
    rows.choice(ui, place, "Path", forms, solution.path_form, reshape)
    if solution.path_form != "cells" and search.walk and len((line := search.walk.line).corners):
        ui.paragraph(
            space,
            f"{len(line.corners):,} waypoints, {amount(line.lengths[-1], 1)} cells from end to end",
        )


def _goals(ui: Ui, search: SearchTab, space: Space) -> None:
    scene, chosen = search.shared.document.scene, search.options["visit"]
    visits = {
        name: texts
        for name, texts in _VISITS.items()
        if name != "all" or scene.goals[1:] or chosen == name
    }

    def choose(visit: str) -> None:
        changes: dict[str, Any] = {"visit": visit}
        changes |= {"heuristic": None} if "all" in (visit, chosen) else {}
        changes |= (
            {} if visit == "nearest" else {"within": 0, "closest": False, "fewest_turns": False}
        )
        fallback = "dijkstra" if visit == "none" else algorithms.USUAL
        search.play(
            **changes | ({} if search.guarantee(**changes).applies else {"algorithm": fallback})
        )

    place = ui.labelled(space, "Goals", hint="Which goals the search must reach.")
    rows.choice(ui, place, "Goals", visits, chosen, choose)


def _views(ui: Ui, search: SearchTab, rect: Rect) -> None:
    tree, table, clear = rect.columns(3)
    for place, label, name, hint in (
        (tree, "Tree", "show_tree", "Draw each node under the one that it was reached from (B)"),
        (table, "Table", "show_table", "List distances and parents in place of the frontier."),
    ):
        on, applies = getattr(search, name), not search.board.has_states
        flip = partial(setattr, search, name, not on) if applies else None
        ui.button(place, label, flip, on=on and applies, hint=hint)
    action = search.solution.clear if search.run or search.shared.tasks.busy("search") else None
    ui.button(clear, "Clear", action, hint="Take the search off the board (C)")


def options(ui: Ui, search: SearchTab, space: Space) -> None:
    settings, board = search.shared.settings, search.board
    _views(ui, search, space.top(ROW, GAP))
    if board.has_states:
        ui.paragraph(space, "A problem is drawn as its tree, which has no options.")
        return
    if board.has_cells:
        _path(ui, search, space)
    shade, hint = partial(setattr, settings, "shade"), "Tell early expansions from late ones."
    ui.toggle(space, "Shade by visit order", settings.shade, shade, hint)
    if algorithms.uses_h(search.options["algorithm"]) or search.show_truth:
        show = partial(setattr, search, "show_truth")
        hint = "Colour the board by how near h, the guess, is to the true cost to the goal (H)"
        ui.toggle(space, "Compare h with the true cost", search.show_truth, show, hint)
    if search.show_truth and search.truth:
        inspector.verdict(ui, search.truth.report, board, space)
    space.top(2)
    rows.switches(ui, search.shared, space)
