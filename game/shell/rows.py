"""The rows that the side panels of several tabs have."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from pathfinder.figures.draw.display_list import RIGHT
from pathfinder.figures.draw.glyphs import BODY, SMALL
from pathfinder.figures.geometry import Rect, Space

from ..model.dialogs import number_prompt
from ..ui.widgets import GAP, ROW, Range, Ui
from .shared import Shared

Choices = Mapping[Any, tuple[str, str]]  # the label and the hint of each value


def slider(
    ui: Ui, shared: Shared, rect: Rect, name: str, value: float, span: Range,
    change: Callable[[Any], object], hint: str, most: float = 0, unit: str = "",
    exact: tuple[float, float] | None = None,
) -> None:  # fmt: skip
    """Lay out a slider and its value, which can be clicked to type one up to `most`.

    With `exact`, any value between those two can be typed, and it is not rounded.
    """
    row = Space(rect)
    place = row.right(48)
    ui.slider(row.rest, name, value, span, change, hint)

    def ask() -> None:
        label = name.split(":")[0] + (" in metres" if unit == " m" else "")
        low, high = exact or (span.low, most or span.high)
        shared.notices.dialog = number_prompt(
            label, value, low, high, lambda it: change(it if exact else span.snapped(it))
        )

    ui.offer(f"{name}…", ask, hint)
    if ui.clickable(f"{name} value", place, ask, "Click to type a value"):
        ui.painter.box(place.inset(-3, 2), "hover", 4)
    shown = f"{value:,.0f}" if span.step == 1 else f"{value:.2f}".removesuffix("0")
    shown = (f"{value:.{4 if 0.01 <= value < 1e4 else 2}g}" if exact else shown) + unit
    font = BODY if ui.width(shown) <= place.width else SMALL._replace(size=11)
    ui.painter.text(shown, place, "text", font, RIGHT)


def labelled_slider(
    ui: Ui, shared: Shared, space: Space, label: str, value: float, span: Range,
    change: Callable[[Any], object], hint: str, most: float = 0, unit: str = "",
    exact: tuple[float, float] | None = None,
) -> None:  # fmt: skip
    rect = ui.labelled(space, label, hint=hint)
    slider(ui, shared, rect, label, value, span, change, hint, most, unit, exact)


def choice(
    ui: Ui, rect: Rect, name: str, choices: Choices, chosen: Any, choose: Callable[[Any], object]
) -> None:
    labels, hints = ({value: texts[part] for value, texts in choices.items()} for part in (0, 1))
    ui.segmented(rect, name, labels, chosen, choose, hints=hints)


def switches(ui: Ui, shared: Shared, space: Space) -> None:
    settings, now = shared.settings, shared.settings.switches
    costs, row = shared.document.board.costs_on(now), Space(space.top(ROW, GAP))
    for label, share, name, on, hint in (
        ("Coordinates", 0.35, "coordinates", now.coordinates, "Number the edges of the board."),
        ("Costs", 0.32, "costs", costs, "Print each cost on the board."),
        ("Blank question", 1, "blank", now.blank, "Hide the search, its path and the caption."),
    ):
        flip = partial(settings.switch, **{name: not on})
        ui.button(row.left(share * row.rest.width, GAP), label, flip, on=on, hint=hint)
