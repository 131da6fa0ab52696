"""The buttons from which a student picks an answer."""

from collections.abc import Sequence

from pathfinder.figures.draw.display_list import CENTRE
from pathfinder.figures.geometry import Space

from ..model.dialogs import Action
from ..ui.widgets import GAP, RADIUS, ROW, Ui


def _width(ui: Ui, text: str) -> float:
    return max(ui.width(text) + 28, 56)


def rows_for(ui: Ui, texts: Sequence[str], width: float) -> list[list[int]]:
    """Return the places of the texts that go in each row."""
    rows: list[list[int]] = []
    left = 0.0
    for place, text in enumerate(texts):
        if _width(ui, text) > left:
            rows, left = [*rows, []], width
        rows[-1].append(place)
        left -= _width(ui, text) + GAP
    return rows


def lay_out(ui: Ui, space: Space, choices: Sequence[tuple[str, Action]]) -> None:
    for places in rows_for(ui, [text for text, _ in choices], space.rest.width):
        row = Space(space.top(ROW + GAP).inset(0, GAP / 2))
        for text, action in (choices[place] for place in places):
            rect = row.left(min(_width(ui, text), row.rest.width), GAP)
            hovered = ui.clickable(f"choice: {text}", rect, action, "Give this as your answer.")
            ui.painter.box(rect, "hover" if hovered else "card", RADIUS)
            ui.painter.box(rect, "accent", RADIUS, stroke=1)
            ui.painter.text(text, rect.inset(6, 0), align=CENTRE)
