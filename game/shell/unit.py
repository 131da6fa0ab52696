"""The controls for the unit and what it is asked, which every search on every tab shares."""

from functools import partial

from pathfinder.figures.geometry import Space
from pathfinder.frames import in_metres
from pathfinder.query import MAX_SIDE
from pathfinder.wording import amount
from pathfinder.worlds.limits import MAX_COST

from ..model.fitting import fit_endpoints
from ..ui.widgets import GAP, ROW, Range, Ui
from . import rows
from .shared import Shared
from .tab import PanelPage

PAGE = {"unit": PanelPage("Unit", "The size of whoever walks the path, and where it may go.")}
_MOVES = {
    4: ("4-way", "A move goes up, down, left or right."),
    8: ("8-way", "A move may also be diagonal, which costs √2 times as much."),
}
_LENGTHS = Range(0, 8, 0.1)  # cells
_DISC = {
    "radius": "The unit is a disc of this radius, and its path is that of its centre.",
    "margin": "Beyond the radius, the unit prefers to keep this far from walls.",
}


def lay_out(ui: Ui, shared: Shared, space: Space) -> None:
    size(ui, shared, space)
    within(ui, shared, space)
    settings = shared.settings
    rows.labelled_slider(
        ui, shared, space, "Range", settings.range, Range(0, 40),
        partial(setattr, settings, "range"),
        "Show where the unit can go from the start for this cost.", exact=(0, MAX_COST),
    )  # fmt: skip


def moves(ui: Ui, shared: Shared, space: Space) -> None:
    if shared.document.board.has_squares:
        hint = "The directions in which a unit can move."
        settings, place = shared.settings, ui.labelled(space, "Moves", hint=hint)
        chosen = settings.options["moves"]
        rows.choice(ui, place, "Moves", _MOVES, chosen, lambda ways: settings.change(moves=ways))


def size(ui: Ui, shared: Shared, space: Space) -> None:
    """Lay out a square's side, or a disc's radius and margin, in metres if there is a frame."""
    settings, frame = shared.settings, in_metres(shared.document.scene.frame)
    cell, unit = (frame.resolution, " m") if frame else (1, "")

    def change(option: str, cells: float) -> None:
        settings.change(**{option: cells})
        fit_endpoints(shared.document, settings.options)

    def resize(option: str, length: float) -> None:
        change(option, min(round(length / cell, 9), MAX_SIDE))

    if settings.can_resize("unit_size"):
        rows.labelled_slider(
            ui, shared, space, "Unit size", settings.unit_size, Range(1, 8),
            partial(change, "unit_size"),
            "The unit is a square, with this many cells a side. Leave it at 1 for a round unit.",
            most=256,
        )  # fmt: skip
    for option, hint in _DISC.items():
        if settings.can_resize(option):
            rows.labelled_slider(
                ui, shared, space, option.capitalize(), settings.options[option] * cell,
                Range(0, _LENGTHS.high * cell, _LENGTHS.step * cell), partial(resize, option),
                hint, unit=unit, exact=(0, 256 * cell),
            )  # fmt: skip


def within(ui: Ui, shared: Shared, space: Space) -> None:
    settings = shared.settings
    rows.labelled_slider(
        ui, shared, space, "Stop within", settings.options["within"], Range(0, 12),
        lambda moves: settings.change(within=moves),
        "Stop this many moves from the goal, which may then be a wall or blocked.", most=MAX_SIDE,
        unit=" move" + ("s" if settings.options["within"] != 1 else ""),
    )  # fmt: skip


def blocked(ui: Ui, shared: Shared, space: Space) -> None:
    editor, nodes = shared.editor, shared.settings.options["blocked"] or ()
    is_picking, noun = editor.tool == "block", shared.document.board.noun

    def clear() -> None:
        editor.block(nodes, on=False)

    hint = f"A blocked {noun} is a wall for this search alone, as if another unit stood there."
    row = Space(space.top(ROW, GAP))
    ui.button(
        row.left(196, GAP), f"Choose {noun}s to avoid",
        partial(setattr, editor, "tool", "wall" if is_picking else "block"),
        on=is_picking, key="K", name="Pick blocked",
        hint=f"Click a {noun} to block it, and click it again to free it (K). {hint}",
    )  # fmt: skip
    if nodes:
        hint = f"Free every blocked {noun}."
        ui.button(row.rest, f"Free {amount(len(nodes))}", clear, name="Free blocked", hint=hint)


def fewest_turns(ui: Ui, shared: Shared, space: Space, applies: bool = True) -> None:
    """Lay out the switch where it applies, and while it is on, so that it can be turned off."""
    settings, on = shared.settings, shared.settings.options["fewest_turns"]
    if on or (applies and not settings.world_refuses("fewest_turns")):
        hint = "Of the cheapest paths, take one with the fewest turns."
        ui.toggle(space, "Fewest turns", on, lambda on: settings.change(fewest_turns=on), hint)
