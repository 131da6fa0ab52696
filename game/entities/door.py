"""A door, which sinks into the ground when it opens."""

from typing import Any

import numpy as np

from pathfinder.figures.boards import locks
from pathfinder.figures.boards.board import Board, Pane

from ..stage.actor import nearest_carrier
from .kind import Kind, Prop, eased


class Door(Prop):
    def __init__(self, board: Board, keys: Any) -> None:
        super().__init__(board, keys)
        self.is_open: bool = keys.open
        self._height = float(not keys.open)

    def update(self, seconds: float) -> None:
        if (carrier := nearest_carrier(self, self.position)) and carrier.doors:
            was_open, self.is_open = (
                self.is_open,
                self.keys.at not in carrier.doors.closed(carrier.held),
            )
            if was_open != self.is_open:
                self.stage.sound("door")
        self._height = eased(self._height, not self.is_open, 4 * seconds)

    def paint_ground(self, pane: Pane) -> None:
        is_flat = self.is_open or pane.switches.landscape
        locks.paint_door(pane.painter, *self.place_in(pane), self.keys.key, is_flat)

    def paint(self, pane: Pane) -> None:
        if pane.switches.landscape and self._height > 0.05:
            centre, size = self.place_in(pane)
            height = 0.98 * size * self._height
            pane.painter.cutouts(f"{self.keys.key} lock", height, np.add(centre, (0, height / 2)))


KIND = Kind(
    "A door is a wall until a key of its colour is held, or a switch of its colour is on.",
    lambda board, keys: [Door(board, keys)],
    is_scenery=True,
)
