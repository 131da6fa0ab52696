"""The row under the board that says what its colours mean."""

from pathfinder.figures import legends
from pathfinder.figures.draw.glyphs import SMALL
from pathfinder.figures.geometry import Rect, Space

from ..ui.widgets import Ui

ROW = 19  # points


def lay_out(ui: Ui, rect: Rect, roles: legends.Legend, readout: str = "") -> None:
    """Lay out what the colours mean, giving way to the readout of the node under the pointer."""
    row = Space(rect)
    ui.painter.text(readout, row.right(min(ui.width(readout, SMALL), rect.width), 8), font=SMALL)
    _row(ui, row.rest, roles)


def in_rows(ui: Ui, rect: Rect, roles: legends.Legend, readout: str) -> None:
    """Lay out the same in a narrow panel, where a readout takes the legend's place."""
    space = Space(rect)
    if readout:
        ui.paragraph(space, readout.replace("   ", "  ·  "), "text", most=int(rect.height // 17))
    while roles and space.rest.height >= ROW and not readout:
        shown = _row(ui, space.top(ROW), roles) or [*roles][:1]
        roles = {label: role for label, role in roles.items() if label not in shown}


def _row(ui: Ui, rect: Rect, roles: legends.Legend) -> list[str]:
    for label, place in (places := legends.paint(ui.painter, rect, roles)).items():
        ui.explain(f"Legend: {label}", place, legends.hint(label, roles[label]))
    return list(places)
