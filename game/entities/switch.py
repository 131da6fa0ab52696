"""A lever that reverses the doors of its colour."""

import numpy as np

from pathfinder.figures.boards import locks
from pathfinder.figures.boards.board import Pane

from ..stage.actor import nearest_carrier
from ..stage.entity import Layer
from .kind import Kind, Prop


class Switch(Prop):
    layer = Layer.FLOOR
    is_on = False

    def update(self, seconds: float) -> None:
        carrier = nearest_carrier(self, self.position)
        self.is_on = bool(carrier and self.keys.key in carrier.held.switched)

    def paint(self, pane: Pane) -> None:
        centre, size = self.place_in(pane)
        if not pane.switches.landscape:
            locks.paint_switch(pane.painter, centre, size, self.keys.key, self.is_on)
            return
        pane.painter.discs(np.array(centre), 0.86 * size, "shadow")
        pane.painter.discs(np.array(centre), 0.8 * size, locks.role_of(self.keys.key))
        pane.painter.cutouts("lever", 0.45 * size, np.add(centre, (0, size / 5)), self.is_on)


KIND = Kind(
    "Each step onto a switch opens the closed doors of its colour, and closes the open ones.",
    lambda board, keys: [Switch(board, keys)],
    is_scenery=True,
)
