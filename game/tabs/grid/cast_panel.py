"""The Edit tab's pages for entities and for a challenge, and what the pointer does on the first."""

from collections.abc import Iterator
from functools import cache, partial
from typing import Any

import pathfinder as pf
from pathfinder.classroom.challenges.walls import MEASURES, rules_of
from pathfinder.figures.geometry import Point, Rect, Space
from pathfinder.figures.searches import algorithms
from pathfinder.formats.entity_schema import KINDS, MOST_WALLS, checked_entity
from pathfinder.wording import amount, capital

from ...entities.kind import kind_named
from ...model.dialogs import Prompt, TextField
from ...shell import rows
from ...shell.strokes import OnBoard
from ...ui.control import Press
from ...ui.widgets import GAP, ROW, Range, Ui
from .casting import PAR_SECONDS
from .state import GridTab

_HANDLING = "Click to place one. Drag one to move it, and right-click to remove it."
_AIMS = {
    "cost": "The player makes the search's path as costly as can be.",
    "expanded": "The player makes the search work as hard as can be.",
    "total-cost": "Each chaser's path is added to the search's.",
    "time": "The player walks to the goal, past the hunters.",
}


class Placing(OnBoard):
    """A drag moves an entity that was there before, and gives a new one its route."""

    def __init__(self, tab: GridTab, pane: Rect, press: Press) -> None:
        super().__init__(tab.shared, pane, press)
        casting, cell = tab.casting, self.cell(press.point)
        if press.button == "right":
            self._follow = casting.remove
            casting.remove(cell)
        else:
            self._follow = casting.move_chosen if casting.take(cell) else casting.route_chosen

    def drag(self, point: Point) -> None:
        if not self.has_lapsed:
            self._follow(self.cell(point))


@cache
def _fields_of(kind: str) -> dict[str, dict[str, Any]]:
    """Return the schema of each key that a row can set: a choice, a switch or a number."""
    fields = KINDS[kind].model_json_schema()["properties"]
    settable = "boolean", "number", "integer"
    return {
        name: one
        for name, one in fields.items()
        if name != "heuristic" and ("enum" in one or one.get("type") in settable)
    }


def _places(space: Space) -> Iterator[Rect]:
    while True:
        yield from space.top(ROW, GAP).columns(4)


def entities(ui: Ui, tab: GridTab, space: Space) -> None:
    casting = tab.casting
    for kind, place in zip(KINDS, _places(space), strict=False):
        choose, hint = partial(casting.choose_kind, kind), kind_named(kind).advice
        ui.button(
            place,
            kind.capitalize(),
            choose,
            on=kind == casting.kind,
            name=f"Kind: {kind}",
            hint=hint,
        )
    keys = checked_entity(casting.settings)
    for name, field in _fields_of(casting.kind).items():
        label, value, hint = name.capitalize(), getattr(keys, name), field.get("description", "")
        hint, change = hint or f"The {casting.kind}'s {name}.", partial(casting.set, name)
        if field.get("type") == "boolean":
            ui.toggle(space, label, value, change, hint)
        elif "enum" in field:
            spell = algorithms.label if name == "algorithm" else str.capitalize
            choices = {choice: spell(choice) for choice in field["enum"]}
            ui.dropdown(
                ui.labelled(space, label, hint=hint), label, choices, value, change, hint=hint
            )
        else:
            ask = partial(_ask_number, tab, name, f"{value:g}")
            ui.value(ui.labelled(space, label, hint=hint), label, f"{value:g}", ask, hint=hint)
    ui.paragraph(space, f"{kind_named(casting.kind).advice} {_HANDLING}")


def _ask_number(tab: GridTab, name: str, now: str) -> None:
    def accept(text: str) -> str | None:
        try:
            tab.casting.set(name, text.strip() or now)
        except pf.InputError as error:
            return f"{capital(str(error))}."
        return None

    tab.shared.notices.dialog = Prompt(name.capitalize(), TextField(now), accept)


def challenge(ui: Ui, tab: GridTab, space: Space) -> None:
    shared, casting = tab.shared, tab.casting
    is_on, hint = (
        shared.document.scene.challenge is not None,
        "Make this scene a level of the game.",
    )
    ui.toggle(space, "This scene is a challenge", is_on, casting.set_challenge, hint)
    if not is_on:
        ui.paragraph(
            space, "In a challenge, a player has a few walls with which to defeat a search."
        )
        return
    rules, hint = rules_of(shared.document.scene), "What counts."
    place, measure = ui.labelled(space, "Score", hint=hint), partial(casting.set_rule, "score")
    ui.dropdown(place, "Score", MEASURES, rules.score, measure, hint=hint, lines=_AIMS)
    if rules.score != "time":
        hint, chosen = "The search that the player is up against.", shared.settings.built_in
        place = ui.labelled(space, "Enemy", hint=hint)
        labels = {name: algorithms.label(name) for name in algorithms.NAMES}
        ui.dropdown(place, "Enemy", labels, chosen, casting.set_algorithm, hint=hint)
        hint, allow = "How many walls the player may place.", partial(casting.set_rule, "walls")
        rows.labelled_slider(
            ui, shared, space, "Walls", rules.walls, Range(0, 20), allow, hint, MOST_WALLS
        )
    hint = "What the level teaches. It is shown once the level is won."
    ask = Prompt(
        "Moral", TextField(rules.moral), lambda text: casting.set_moral(text.strip()), lines=3
    )
    ui.value(
        ui.labelled(space, "Moral", hint=hint),
        "Moral",
        rules.moral,
        partial(shared.notices.ask, ask),
        "add a moral",
        hint=hint,
    )
    find, play = space.top(ROW, GAP).columns(2)
    label = "Find par" if rules.par is None else f"Par is {amount(rules.par, 1)}"
    hint = f"Look for the best score for {PAR_SECONDS} seconds, and keep it in the scene."
    ui.button(find, label, casting.find_par, name="Find par", hint=hint)
    show = partial(shared.tabs.show_for, shared.document.scene)
    ui.button(play, "Play it", show, hint="Go to the Play tab. Export makes a web page of it.")
