"""Lays out the Wires mode."""

from collections.abc import Iterator
from functools import partial

from pathfinder.figures.demonstrations import WIRE_ROLES, wire_name
from pathfinder.figures.geometry import Space

from ...entities.markers import Mark
from ...shell.demonstration_view import DemonstrationView
from ...stage.entity import Entity
from ...ui.widgets import ROW, Ui
from .state import WiresTab


class WiresView(DemonstrationView):
    tab: WiresTab

    def lay_out_settings(self, ui: Ui, space: Space) -> None:
        ui.heading(space, "The order", "Each wire is laid in turn, and is a wall for the rest.")
        for place, wire in enumerate(self.tab.setting):
            row, name = Space(space.top(ROW, 4)), wire_name(wire)
            ui.painter.box(row.left(14, 8).middle(14, 14), WIRE_ROLES[wire % len(WIRE_ROLES)], 7)
            if place:
                first, hint = partial(self.tab.lay_first, wire), "Lay this wire before the others."
                ui.button(row.right(88), "Lay first", first, name=f"{name}: Lay first", hint=hint)
            ui.painter.text(name, row.rest)

    def markers(self, ui: Ui) -> Iterator[Entity]:
        """The scene's start and goal play no part here."""
        if (node := self.pointed_node(ui)) is not None:
            yield Mark(node, "faint")


VIEW = WiresView
