"""The rows that the side panels of several tabs have."""

import sys
from collections.abc import Callable
from functools import partial
from typing import Any

from pathfinder.query import MAX_SIDE
from pathfinder.worlds.limits import MAX_COST

from ..draw.display_list import RIGHT
from ..draw.glyphs import BODY, SMALL
from ..geometry import Rect, Space
from ..model import algorithms
from ..model.dialogs import number_prompt
from ..model.editor import BRUSHES, LARGEST_BRUSH
from ..ui.widgets import GAP, ROW, Range, Ui
from .shared import Shared

WEIGHTS, HEAVIEST = Range(1, 6, 0.1), 100  # on a slider, and typed
_TOOLS = {"wall": "Wall", "mud": "Mud", "erase": "Erase", "goal": "Goal"}
_MORE_TOOLS = {"link": "Link", "fence": "Fence", "block": "Block"}
_LENGTHS = Range(0, 8, 0.1)  # cells
_DISC = {
    "radius": "The unit is a disc, and its path is that of its centre.",
    "margin": "Beyond the radius, the unit prefers to keep this far from walls.",
}
_SHAPES = {"brush": "Brush", "line": "Line", "rectangle": "Rectangle"}


def slider(
    ui: Ui, shared: Shared, rect: Rect, name: str, value: float, span: Range,
    change: Callable[[Any], object] | None, most: float = 0, unit: str = "",
    exact: tuple[float, float] | None = None, hint: str = "",
) -> None:  # fmt: skip
    """A slider and its value, which can be clicked to type one up to `most`.

    With `exact`, any value between those two can be typed, and it is not rounded.
    """
    row = Space(rect)
    place = row.right(48)
    ui.slider(row.rest, name, value, span, change, "" if change else hint)

    def ask() -> None:
        if change:
            label = name.split(":")[0] + " in metres" * (unit == " m")
            low, high = exact or (span.low, most or span.high)
            shared.notices.dialog = number_prompt(
                label, value, low, high, lambda it: change(it if exact else span.snapped(it))
            )

    if ui.clickable(
        f"{name} value", place, ask if change else None, "Click to type a value" if change else hint
    ):
        ui.painter.box(place.inset(-3, 2), "hover", 4)
    shown = f"{value:,.0f}" if span.step == 1 else f"{value:.2f}".removesuffix("0")
    shown = (f"{value:.{4 if 0.01 <= value < 1e4 else 2}g}" if exact else shown) + unit
    font = BODY if ui.width(shown) <= place.width else SMALL._replace(size=11)
    ui.painter.text(shown, place, "text" if change else "faint", font, RIGHT)


def labelled_slider(
    ui: Ui, shared: Shared, space: Space, label: str, value: float, span: Range,
    change: Callable[[Any], object] | None, most: float = 0, unit: str = "",
    exact: tuple[float, float] | None = None, hint: str = "",
) -> None:  # fmt: skip
    """Without `change` it is greyed out."""
    rect = ui.labelled(space, label, change is not None, hint)
    slider(ui, shared, rect, label, value, span, change, most, unit, exact, hint)


def moves(ui: Ui, shared: Shared, space: Space) -> None:
    if shared.document.board.has_squares:
        move_counts(ui, shared, ui.labelled(space, "Moves"))


def move_counts(ui: Ui, shared: Shared, rect: Rect, algorithm: Any = None) -> None:
    """`algorithm` is the one search on show, if there is just one."""
    settings, refusals = shared.settings, {}
    count = settings.options["moves"]
    if algorithm and algorithms.is_any_angle(algorithm):
        why = f"{algorithms.label(algorithm)} always looks at all 8 neighbours."
        count, refusals = 8, {4: why, 8: why}
    ui.segmented(
        rect, "Moves", {4: "4", 8: "8"}, count, lambda it: settings.change(moves=it), refusals
    )


def unit_size(ui: Ui, shared: Shared, space: Space) -> None:
    """A square's side, or a disc's radius and margin: in metres, if the scene has a frame."""
    settings, frame = shared.settings, shared.document.scene.frame
    if why := settings.world_refuses("radius"):
        ui.paragraph(space, why)
        space.top(GAP)
        return
    cell, unit = (frame.resolution, " m") if frame else (1, "")

    def resize(option: str, length: float) -> None:
        settings.change(**{option: min(round(length / cell, 9), MAX_SIDE)})

    unit_side(ui, shared, space)
    for option, hint in _DISC.items():
        why = settings.why_not(option)
        labelled_slider(
            ui, shared, space, option.capitalize(), settings.options[option] * cell,
            Range(0, _LENGTHS.high * cell, _LENGTHS.step * cell),
            None if why else partial(resize, option), unit=unit, exact=(0, 256 * cell),
            hint=why or hint,
        )  # fmt: skip


def unit_side(ui: Ui, shared: Shared, space: Space) -> None:
    settings = shared.settings
    why = settings.why_not("unit_size")
    resize = None if why else lambda size: settings.change(unit_size=size)
    labelled_slider(
        ui, shared, space, "Unit size", settings.unit_size, Range(1, 8), resize, most=256,
        hint=why or "The unit is a square, with this many cells a side.",
    )  # fmt: skip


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


def pick_tool(shared: Shared, tool: str) -> None:
    shared.editor.tool, shared.tabs.current.own_tool = tool, ""


def tools(ui: Ui, shared: Shared, space: Space) -> None:
    editor = shared.editor
    held = shared.tabs.current.own_tool or editor.tool
    ui.heading(space, "Draw")
    for tools in (_TOOLS, _MORE_TOOLS):
        ui.segmented(space.top(ROW, GAP), "Tool", tools, held, partial(pick_tool, shared))
    row = partial(labelled_slider, ui, shared, space)
    if held in (*BRUSHES, "goal"):
        reshape = partial(setattr, editor, "shape")
        ui.segmented(space.top(ROW, GAP), "Shape", _SHAPES, editor.shape, reshape)
        row("Brush", editor.size, Range(1, LARGEST_BRUSH), editor.resize_brush)
        costs, positive = Range(2, 255, logarithmic=True), (sys.float_info.min, MAX_COST)
        row("Mud cost", editor.mud, costs, partial(setattr, editor, "mud"), exact=positive)
    if held == "link":
        reprice = partial(setattr, editor, "link_cost")
        row("Link cost", editor.link_cost, Range(0, 20), reprice, exact=(0, MAX_COST))
    if held in ("link", "fence"):
        ui.toggle(space, "One way", editor.one_way, partial(setattr, editor, "one_way"))
