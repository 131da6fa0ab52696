"""One state, drawn large, with parts that can be clicked."""

from collections.abc import Callable
from functools import partial

from ..boards.state_pictures import Posture, StatePicture
from ..geometry import Rect
from ..ui.widgets import Ui

_LARGEST = 90  # points for each size of a small picture's text


def lay_out(
    ui: Ui, rect: Rect, picture: StatePicture, posture: Posture,
    click: Callable[[int], object] | None = None, hint: str = "",
) -> Rect:  # fmt: skip
    """Paint it as large as will fit, and return where."""
    width, height = picture.size
    scale = max(min(rect.width / width, rect.height / height, _LARGEST), 0.01)
    place = rect.middle(round(width * scale), round(height * scale))
    picture.paint(ui.painter, place, posture)
    for index in range(picture.parts[0] * picture.parts[1] if click else 0):
        part = picture.part(place, index)
        if click and ui.clickable(f"Part {index + 1}", part, partial(click, index), hint):
            ui.painter.box(part, "muted", 8, stroke=2)
    return place
