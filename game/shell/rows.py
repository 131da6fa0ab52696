"""The rows that the side panels of several tabs have."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ..draw.display_list import RIGHT
from ..geometry import Rect, Space
from ..model.dialogs import number_prompt
from ..model.editor import LARGEST_BRUSH
from ..ui.widgets import GAP, ROW, Range, Ui
from .shared import Shared

WEIGHTS, HEAVIEST = Range(1, 6, 0.1), 100  # on a slider, and typed
_TOOLS = {"wall": "Wall", "mud": "Mud", "erase": "Erase", "goal": "Goal"}
_SHAPES = {"brush": "Brush", "line": "Line", "rectangle": "Rectangle"}


def slider(
    ui: Ui, shared: Shared, rect: Rect, name: str, value: float, span: Range,
    change: Callable[[Any], object] | None, most: float = 0, unit: str = "",
) -> None:  # fmt: skip
    """A slider and its value, which can be clicked to type one up to `most`."""
    row = Space(rect)
    place = row.right(48)
    ui.slider(row.rest, name, value, span, change)

    def ask() -> None:
        if change:
            label, top = name.split(":")[0], most or span.high
            shared.notices.dialog = number_prompt(
                label, value, span.low, top, lambda number: change(span.snapped(number))
            )

    if ui.clickable(
        f"{name} value", place, ask if change else None, "Click to type a value" if change else ""
    ):
        ui.painter.box(place.inset(-3, 2), "hover", 4)
    shown = f"{value:,.0f}" if span.step == 1 else f"{value:.2f}".removesuffix("0")
    ui.painter.text(shown + unit, place, "text" if change else "faint", align=RIGHT)


def labelled_slider(
    ui: Ui, shared: Shared, space: Space, label: str, value: float, span: Range,
    change: Callable[[Any], object] | None, most: float = 0, unit: str = "",
) -> None:  # fmt: skip
    """Without `change` it is greyed out."""
    rect = ui.labelled(space, label, change is not None)
    slider(ui, shared, rect, label, value, span, change, most, unit)


def moves(ui: Ui, shared: Shared, space: Space) -> None:
    settings = shared.settings
    ui.segmented(
        ui.labelled(space, "Moves"),
        "Moves",
        {4: "4", 8: "8"},
        settings.options["moves"],
        lambda count: settings.change(moves=count),
    )


def unit_size(ui: Ui, shared: Shared, space: Space) -> None:
    settings = shared.settings
    labelled_slider(
        ui,
        shared,
        space,
        "Unit size",
        settings.unit_size,
        Range(1, 8),
        lambda size: settings.change(unit_size=size),
        most=256,
    )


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


def tools(ui: Ui, shared: Shared, space: Space) -> None:
    editor, row = shared.editor, partial(labelled_slider, ui, shared, space)
    ui.heading(space, "Draw")
    ui.segmented(space.top(ROW, GAP), "Tool", _TOOLS, editor.tool, partial(setattr, editor, "tool"))
    ui.segmented(
        space.top(ROW, GAP), "Shape", _SHAPES, editor.shape, partial(setattr, editor, "shape")
    )
    row("Brush", editor.size, Range(1, LARGEST_BRUSH), editor.resize_brush)
    row("Mud cost", editor.mud, Range(2, 255, logarithmic=True), partial(setattr, editor, "mud"))
