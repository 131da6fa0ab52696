"""Rows of a label and some figures, for the Search panel's tables."""

from collections.abc import Mapping, Sequence

from pathfinder.figures.draw.display_list import RIGHT
from pathfinder.figures.draw.glyphs import BODY, SMALL
from pathfinder.figures.geometry import Rect, Space

from ...ui.widgets import Ui

FONT = BODY._replace(size=13)


def row(ui: Ui, rect: Rect, texts: Sequence[str], width: float, role: str) -> None:
    """Paint a label on the left, then figures in columns on the right."""
    room = Space(rect)
    for text in reversed(texts[1:]):
        fitting = FONT if ui.width(text, FONT) < width - 4 else SMALL._replace(size=10)
        ui.painter.text(text, room.right(width), role, fitting, RIGHT)
    fitting = FONT if ui.width(texts[0], FONT) <= room.rest.width else SMALL._replace(size=11)
    ui.painter.text(texts[0], room.rest, role, fitting)


def heads(ui: Ui, rect: Rect, hints: Mapping[str, str], width: float) -> None:
    room = Space(rect)
    for head, hint in reversed(list(hints.items())):
        ui.explain(f"Column: {head}", place := room.right(width), hint)
        ui.painter.text(head, place, "muted", SMALL, RIGHT)
