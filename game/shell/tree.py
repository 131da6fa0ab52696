"""A search tree, in which the pointer finds nodes."""

from collections.abc import Callable
from functools import partial

import numpy as np

from pathfinder.figures.draw.glyphs import BODY
from pathfinder.figures.geometry import Node, Point, Rect, Space
from pathfinder.figures.searches.runs import Run
from pathfinder.figures.tree.picture import Growing
from pathfinder.tracing.tree import Entry

from ..ui.control import Click, Control, Gesture, Press
from ..ui.order import next_spot
from ..ui.widgets import Ui

CONTROL = "Search tree"
_HINT = (
    "The search tree. Each entry hangs from the one that it was reached from. It has a thick rim "
    "while it waits, and a number once it is expanded. Click one to go to its step."
)
_EMPTY = "The search tree grows here once you start a search. It shows where each step came from."


def lay_out(
    ui: Ui, rect: Rect, run: Run | None, step: int, hovered: Node | None,
    click: Callable[[Node, int | None], object], tag: str = "",
) -> Rect | None:  # fmt: skip
    """Paint a tree, and return where. `click` gets a node and the step that expands it."""
    ui.painter.fill(rect, "ground")
    if not (growing := Growing.of(run, step)):
        ui.paragraph(Space(rect.middle(min(rect.width - 32, 300), 40)), _EMPTY, font=BODY)
        return None
    # What is hovered elsewhere is unfolded. What is hovered here must stay under the pointer.
    shown = growing.arranged(rect, None if ui.controls.hovered == CONTROL + tag else hovered)

    def entry_at(point: Point) -> Entry | None:
        gaps = (abs(shown.centres - point) / np.maximum(shown.box, 14)).max(1)
        return shown.entries[gaps.argmin()] if gaps.min() <= 0.5 else None

    def press(press: Press) -> Gesture | None:
        if press.button != "left" or not (entry := entry_at(press.point)):
            return None
        return Click(rect, partial(click, entry.node, entry.ended if entry.is_expanded else None))

    control = Control(
        CONTROL + tag, rect, press, node_at=lambda p: getattr(entry_at(p), "node", None)
    )
    control.steer = lambda point, way: next_spot(shown.centres, point or rect[:2], way)
    control.hint = _HINT if hovered is None else ""  # a node under the pointer has the readout
    ui.add(control)
    return growing.paint(ui.painter, rect, shown, hovered)
