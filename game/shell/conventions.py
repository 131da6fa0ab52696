"""The controls for a course's conventions, which Search has once and Compare for each search."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import pathfinder as pf
from pathfinder.figures.draw.glyphs import SMALL
from pathfinder.figures.geometry import Space
from pathfinder.figures.searches import algorithms, conventions

from ..model.dialogs import Prompt, TextField
from ..ui.widgets import GAP, ROW, Ui
from .shared import Shared

_LABEL_WIDTH = 84
_ANOTHER = "another"
_HINTS = {
    "ties": "Which goes first, when two in the frontier are equally good.",
    "neighbours": "The order in which the search looks at neighbours. On squares, N, E, S and W "
    "are north (up), east (right), south (down) and west (left).",
    "goal_test": "Stop when the goal is taken from the frontier, or as soon as it is generated, "
    "which means found. The second can give a more expensive path.",
    "reopen": "Whether a cheaper route puts something that was expanded back in the frontier.",
}


def lay_out(
    ui: Ui, shared: Shared, space: Space, options: dict[str, Any],
    change: Callable[[pf.Convention], object], tag: str = "",
) -> None:  # fmt: skip
    """Lay out the parts that the algorithm follows. `tag` ends each name."""
    now, followed = conventions.of(options), algorithms.follows(options["algorithm"])
    has_compass = shared.settings.board.has_squares
    orders = conventions.neighbour_orders(has_compass, now.neighbours)

    def choose(part: str, value: Any) -> None:
        if value == _ANOTHER:
            title, entry = "Order N (up), E (right), S (down) and W (left)", TextField("NESW")
            shared.notices.dialog = Prompt(title, entry, accept_order)
        else:
            change(replace(now, **{part: value}))

    def accept_order(text: str) -> str | None:
        try:
            change(replace(now, neighbours=text))
        except pf.InputError:
            return "Give each of the four letters once, such as SWNE."
        return None

    menus: list[tuple[str, str, dict[Any, str]]] = [
        ("ties", "Ties", conventions.TIES),
        (
            "neighbours",
            "Neighbours",
            orders | ({_ANOTHER: "Another order…"} if has_compass else {}),
        ),
        ("goal_test", "Goal test", conventions.GOAL_TESTS),
        ("reopen", "Reopening", {False: "Never (default)", True: "On a cheaper route"}),
    ]
    for part, label, choices in menus:
        if part in followed:
            row, hint = Space(space.top(ROW, GAP)), _HINTS[part]
            ui.explain(f"{label}{tag} label", row.rest, hint)
            ui.painter.text(label, row.left(_LABEL_WIDTH))
            ui.dropdown(
                row.rest, label + tag, choices, getattr(now, part), partial(choose, part),
                SMALL._replace(size=13), hint=hint,
            )  # fmt: skip
