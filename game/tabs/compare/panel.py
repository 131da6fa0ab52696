"""The Compare tab's buttons, and the side panel that is open only while settings are changed."""

from functools import partial

from pathfinder.figures.draw.glyphs import TITLE
from pathfinder.figures.geometry import Rect, Space
from pathfinder.figures.searches import algorithms

from ...shell import algorithm_rows, chrome, conventions, rows, unit
from ...ui.widgets import GAP, ROW, Ui
from .state import MOST, CompareTab


def buttons(ui: Ui, race: CompareTab, rect: Rect) -> None:
    """Lay out the buttons beside the timeline."""
    ui.painter.fill(rect, "panel")
    row = Space(rect.inset(chrome.MARGIN, 13))
    unfold, hint = partial(race.unfold, "shared"), "The moves and the unit, for every search."
    ui.button(row.right(76, GAP), "Options", unfold, on=race.unfolded == "shared", hint=hint)
    place, hint = row.right(116, GAP), f"Put another beside these. There can be up to {MOST}."
    if len(race.entrants) < MOST:
        ui.button(place, "Add a search", race.add, hint=hint)
    if race.can_overlay:
        noun = race.shared.settings.board.noun
        hint = f"Put both on one board, to see the {noun}s that only one of them expanded."
        toggle = partial(setattr, race, "wants_overlay", not race.overlay)
        ui.button(row.rest, "Overlay", toggle, on=race.overlay, hint=hint)


def lay_out(ui: Ui, race: CompareTab, rect: Rect) -> None:
    ui.painter.fill(rect, "panel")
    with ui.scrolling("Compare panel", rect.inset(0, 8), chrome.MARGIN) as space:
        head, index = Space(space.top(ROW, 12)), race.unfolded
        close, hint = partial(race.unfold, None), "Give the room back to the boards."
        ui.button(head.right(56, GAP), "Close", close, name="Close settings", hint=hint)
        if isinstance(index, int):
            label = algorithms.label(race.entrants[index]["algorithm"])
            ui.painter.text(f"Search {index + 1}: {label}", head.rest, font=TITLE)
            _own_settings(ui, race, space, index)
        else:
            ui.painter.text("For every search", head.rest, font=TITLE)
            unit.moves(ui, race.shared, space)
            if race.shared.document.grid is not None:
                unit.lay_out(ui, race.shared, space)
            unit.fewest_turns(ui, race.shared, space)
            space.top(GAP)
            rows.switches(ui, race.shared, space)


def _own_settings(ui: Ui, race: CompareTab, space: Space, index: int) -> None:
    shared, options, tag = race.shared, race.options(index), f": {index + 1}"
    algorithm, change = options["algorithm"], partial(race.change, index)
    ui.paragraph(space, algorithms.summary(algorithm))
    space.top(10)
    if algorithms.takes_heuristic(algorithm):
        chosen = options["heuristic"]
        algorithm_rows.heuristic(ui, shared, space, chosen, lambda h: change(heuristic=h), tag)
    algorithm_rows.bound(ui, shared, space, options, change, tag)
    if algorithms.takes_weight(algorithm):
        place = algorithm_rows.weight_row(ui, space)
        algorithm_rows.weight(
            ui, shared, place, options["weight"], lambda it: change(weight=it), tag
        )
    conventions.lay_out(ui, shared, space, options, partial(race.follow, index), tag)
