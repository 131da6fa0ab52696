"""What every dialog is made of: a card over the view, with a title and a row of answers."""

from collections.abc import Mapping

from pathfinder.figures.draw.glyphs import BOLD, TITLE
from pathfinder.figures.geometry import Rect, Space

from ..model.dialogs import Action
from ..ui.widgets import Ui

PADDING = 22


def card(
    ui: Ui, title: str, width: float, height: float, first: str = "",
    outside: Action | None = None, dims: bool = True, name: str = "",
) -> Space:  # fmt: skip
    """Paint a card, and return the room under its title. `first` names the control to focus.

    `name` tells apart dialogs of one title, so that each has a focus of its own.
    """
    screen = ui.painter.screen
    ui.cover(f"outside {name or title}", screen, outside, first)
    if dims:
        ui.painter.box(screen, "scrim")
    rect = screen.middle(min(width, screen.width - 8), min(height, screen.height - 8))
    ui.floating(rect)
    space = Space(rect.inset(PADDING))
    ui.painter.text(title, space.top(24, 14), font=TITLE)
    return space


def answers(
    ui: Ui, space: Space, actions: Mapping[str, Action | None], hints: Mapping[str, str] = {}
) -> Rect:
    """Lay out buttons along the foot, and return the room beside them. Enter gives the first."""
    foot = Space(space.bottom(32, 12))
    for index, (label, action) in reversed(list(enumerate(actions.items()))):
        place, on = foot.right(max(ui.width(label, BOLD) + 24, 84), 8), bool(action and not index)
        ui.button(place, label, action, on=on, name=answer(label), hint=hints.get(label, ""))
    return foot.rest


def answer(label: str) -> str:
    """Return the name of an answer's control."""
    return f"answer: {label}"
