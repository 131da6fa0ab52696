"""The controls that choose an algorithm, its heuristic and its weight, in Search and Compare."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pathfinder.figures.geometry import Rect, Space
from pathfinder.figures.searches import algorithms

from ..ui.widgets import Range, Ui
from . import rows
from .shared import Shared

_WEIGHTS, _HEAVIEST = Range(1, 6, 0.1), 100  # on a slider, and typed
_HEURISTIC = "The heuristic works out h: a guess at the cost that remains to the goal."
_WEIGHT = "h is multiplied by this. Above 1 the search is quicker, but its path may cost more."
_HEURISTICS = {
    None: "The usual guess for this world.",
    "manhattan": "Counts the columns and rows to the goal. Too high if moves can be diagonal.",
    "octile": "The distance to the goal by straight and diagonal moves.",
    "euclidean": "The length of a straight line to the goal.",
    "chebyshev": "The columns or the rows to the goal, whichever is more.",
    "zero": "No guess at all, which turns A* into Dijkstra.",
    "landmarks": "Uses true costs that were measured beforehand, so it knows of walls.",
    "perfect": "The true cost, which takes a search of the whole map to find.",
    "misplaced": "Counts the tiles that are out of place.",
    "linear-conflict": "Manhattan, plus 2 for each tile that must make way for one in its line.",
    "pattern-databases": "Looks up the moves that groups of tiles need. They are worked out once.",
    "no-links": "The usual guess, but too high wherever a link is the quicker way.",
}
_BOUNDS = {
    "depth": (Range(0, 40), "The search turns back after this many moves."),
    "width": (Range(1, 12), "How many of each level the beam keeps. It drops the rest."),
}
_MOVEMENTS: dict[str, dict[str, Any]] = {  # that an algorithm may need, on squares
    "8-way moves": {"moves": 8},
    "8-way moves that avoid corners": {"moves": 8, "corners": "avoid"},
    "4-way moves": {"moves": 4},
}


def _needed_movement(shared: Shared, algorithm: Any) -> str | None:
    """Return the movement that would let it run here: "" for no change, and None if none would."""
    movements: dict[str, dict[str, Any]] = {"": {}}
    movements |= _MOVEMENTS if shared.settings.board.has_squares else {}
    promise = partial(shared.settings.guarantee, algorithm=algorithm)
    return next((name for name, changes in movements.items() if promise(**changes).applies), None)


def make_way_for(shared: Shared, algorithm: Any) -> None:
    """Switch to the moves that it needs, and say so."""
    if needed := _needed_movement(shared, algorithm):
        shared.settings.change(**_MOVEMENTS[needed])
        shared.notices.say(f"Switched to {needed}, which {algorithms.label(algorithm)} needs.")


def menu(shared: Shared, chosen: Any) -> tuple[dict[Any, str], dict[Any, str]]:
    """Return the labels of the classic five and of others that can run here, and a line on each."""
    labels, lines = {}, {}
    searches = shared.settings.searches
    for name in sorted(searches, key=lambda name: name not in algorithms.CLASSIC):
        needed = _needed_movement(shared, name)
        if needed is not None or name == chosen or name in algorithms.CLASSIC:
            labels[name] = searches[name]
            lines[name] = algorithms.summary(name) + (f" Switches to {needed}." if needed else "")
    return labels, lines


def heuristic(
    ui: Ui, shared: Shared, space: Space, chosen: Any, choose: Callable[[Any], object],
    tag: str = "",
) -> None:  # fmt: skip
    choices = shared.settings.heuristics
    lines = {name: _HEURISTICS.get(name, "The guess that your own code makes.") for name in choices}
    lines[None] = _HEURISTICS.get(choices[None].split()[0].lower(), _HEURISTICS[None])
    if shared.settings.board.has_states:
        lines[None] = "The problem's own guess at the cost that is left."
        lines["manhattan"] = "Adds up the rows and columns between each tile and its place."
    place, hint = ui.labelled(space, "Heuristic", hint=_HEURISTIC), _HEURISTIC
    hint += f" {choices[chosen]}: {lines[chosen]}" if chosen in choices else ""
    ui.dropdown(place, f"Heuristic{tag}", choices, chosen, choose, hint=hint, lines=lines)


def bound(
    ui: Ui, shared: Shared, space: Space, options: dict[str, Any], change: Callable[..., object],
    tag: str = "",
) -> None:  # fmt: skip
    """Lay out the depth or the width, for an algorithm that has one."""
    if setting := algorithms.bound_of(options["algorithm"]):
        label, (span, hint) = setting.capitalize(), _BOUNDS[setting]
        board = shared.settings.board  # no path is longer than its world has nodes
        span = span if board.has_states else span._replace(high=min(span.high, max(board.count, 2)))
        rows.slider(
            ui, shared, ui.labelled(space, label, hint=hint), label + tag, options[setting], span,
            lambda size: change(**{setting: size}), hint, 10**6,
        )  # fmt: skip


def weight_row(ui: Ui, space: Space) -> Rect:
    return ui.labelled(space, "Weight", hint=_WEIGHT)


def weight(
    ui: Ui, shared: Shared, rect: Rect, value: float, change: Callable[[Any], object], tag: str = ""
) -> None:
    rows.slider(ui, shared, rect, f"Weight{tag}", value, _WEIGHTS, change, _WEIGHT, _HEAVIEST)
