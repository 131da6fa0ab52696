"""The controls for the unit and what it is asked, which every search on every tab shares."""

from functools import partial

from pathfinder.query import MAX_SIDE
from pathfinder.wording import amount
from pathfinder.worlds.limits import MAX_COST

from ..geometry import Space
from ..ui.widgets import Range, Ui
from . import rows
from .shared import Shared

_HINTS = {
    "within": "Stop this many moves from the goal, which may then be a wall or blocked.",
    "range": "Show where the unit can go from the start for this cost.",
    "fewest_turns": "Of the cheapest paths, take one with the fewest turns.",
}


def lay_out(ui: Ui, shared: Shared, space: Space) -> None:
    rows.unit_size(ui, shared, space)
    within(ui, shared, space)
    settings = shared.settings
    rows.labelled_slider(
        ui, shared, space, "Range", settings.range, Range(0, 40),
        partial(setattr, settings, "range"), exact=(0, MAX_COST), hint=_HINTS["range"],
    )  # fmt: skip


def within(ui: Ui, shared: Shared, space: Space) -> None:
    settings = shared.settings
    rows.labelled_slider(
        ui, shared, space, "Within", settings.options["within"], Range(0, 12),
        lambda moves: settings.change(within=moves), most=MAX_SIDE, hint=_HINTS["within"],
    )  # fmt: skip


def blocked(ui: Ui, shared: Shared, space: Space) -> None:
    editor, nodes = shared.editor, shared.settings.options["blocked"] or ()
    is_picking, noun = editor.tool == "block", shared.document.board.noun

    def clear() -> None:
        editor.block(nodes, on=False)

    left, right = ui.labelled(space, "Blocked").columns(2)
    ui.button(
        left, "Pick", partial(setattr, editor, "tool", "wall" if is_picking else "block"),
        on=is_picking, key="K", name="Pick blocked",
        hint=f"Click a {noun} to block it, as another unit would. Click it again to free it.",
    )  # fmt: skip
    label = f"Free {amount(len(nodes))}" if nodes else "Free all"
    ui.button(right, label, clear if nodes else None, name="Free blocked")


def fewest_turns(ui: Ui, shared: Shared, space: Space, refusal: str = "") -> None:
    """It can always be switched off. `refusal` is why it cannot be switched on."""
    settings = shared.settings
    if not settings.world_refuses("fewest_turns"):
        on = settings.options["fewest_turns"]
        change = None if refusal and not on else lambda on: settings.change(fewest_turns=on)
        ui.toggle(space, "Fewest turns", on, change, refusal or _HINTS["fewest_turns"])
