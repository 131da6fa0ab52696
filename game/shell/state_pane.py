"""One state, drawn large, with parts that can be clicked."""

from collections.abc import Callable
from functools import partial

from pathfinder.figures.boards.state_pictures import Posture, StatePicture
from pathfinder.figures.geometry import Rect
from pathfinder.figures.panes import paint_state

from ..ui.widgets import Ui


def lay_out(
    ui: Ui, rect: Rect, picture: StatePicture, posture: Posture,
    click: Callable[[int], object] | None = None, hint: str = "",
) -> Rect:  # fmt: skip
    """Paint it as large as will fit, and return where."""
    place = paint_state(ui.painter, rect, picture, posture)
    for index in range(picture.parts[0] * picture.parts[1] if click else 0):
        part = picture.part(place, index)
        if click and ui.clickable(f"Part {index + 1}", part, partial(click, index), hint):
            ui.painter.box(part, "muted", 8, stroke=2)
    return place
