"""A key, which floats after whoever has picked it up."""

from typing import Any

import numpy as np

from pathfinder.figures.boards import locks
from pathfinder.figures.boards.board import Board, Pane

from ..stage.actor import Actor
from ..stage.entity import Layer
from .kind import Kind, Prop


class Key(Prop):
    layer = Layer.AIR

    def __init__(self, board: Board, keys: Any) -> None:
        super().__init__(board, keys)
        self._home = self.position.copy()
        self.holder: Actor | None = None

    def update(self, seconds: float) -> None:
        holders = (one for one in self.stage.every(Actor) if self.keys.key in one.held.keys)
        before, self.holder = self.holder, next(holders, None)
        if self.holder and not before:
            self.stage.sound("key")
        wanted = self.holder.position - (0.3, 0.65) if self.holder else self._home
        gap = wanted - self.position
        self.position = wanted if abs(gap).max() < 0.01 else self.position + gap * 12 * seconds

    def paint(self, pane: Pane) -> None:
        centre, size = self.place_in(pane)
        size *= 0.6 if self.holder else 1
        if pane.switches.landscape:
            pane.painter.cutouts(f"{self.keys.key} key", 0.5 * size, np.add(centre, (0, size / 4)))
        else:
            locks.paint_key(pane.painter, centre, size, self.keys.key)


KIND = Kind(
    "Whoever steps on a key can pass every door of its colour from then on.",
    lambda board, keys: [Key(board, keys)],
    is_scenery=True,
)
