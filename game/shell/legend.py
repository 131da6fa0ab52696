"""The row under the board that says what its colours mean."""

from pathfinder.figures import legends
from pathfinder.figures.draw.glyphs import SMALL
from pathfinder.figures.geometry import Rect, Space

from ..ui.widgets import Ui


def lay_out(ui: Ui, rect: Rect, roles: legends.Legend, readout: str = "") -> None:
    """Lay out what the colours mean, giving way to the readout of the node under the pointer."""
    row = Space(rect)
    ui.painter.text(readout, row.right(min(ui.width(readout, SMALL), rect.width), 8), font=SMALL)
    for label, place in legends.paint(ui.painter, row.rest, roles).items():
        ui.explain(f"Legend: {label}", place, legends.hint(label, roles[label]))
