"""A wall that the player has placed, which drops onto its cell."""

from dataclasses import dataclass

import numpy as np

from pathfinder.figures.boards.board import Board, Pane
from pathfinder.figures.boards.marks import crosses, paint_outline
from pathfinder.figures.geometry import Cell, Rect

from ..stage.entity import Entity, Layer
from .sparks import Sparks

_GRAVITY, _BOUNCE = 60, 0.3  # cells a second, each second; and the share of its speed that is kept


def paint_crate(pane: Pane, centre: np.ndarray, size: float) -> None:
    if pane.switches.landscape:
        pane.painter.cutouts("crate", size, np.add(centre, (0, size / 2)))
    else:
        rect = Rect.centred(centre, 0.92 * size, 0.92 * size)
        pane.painter.box(rect, "wall", size / 8)
        pane.painter.box(rect, "frontier", size / 8, max(size / 14, 1))


class Crate(Entity):
    def __init__(self, board: Board, cell: Cell, height: float = 1.3) -> None:
        self.cell, self.position = cell, board.positions(cell)[0].astype(float)
        self.depth, self.height, self._speed = float(self.position[1]), height, 0.0
        self._size, self.is_lifted = 1.0, False

    def update(self, seconds: float) -> None:
        if self.is_lifted:
            self.height, self._size = self.height + 4 * seconds, self._size - 6 * seconds
            self.is_gone = self._size <= 0
        elif self.height or self._speed:
            self._speed -= _GRAVITY * seconds
            self.height = max(self.height + self._speed * seconds, 0)
            if not self.height:
                if self._speed < -6:
                    self.stage.sound("drop")
                    self.stage.add(Sparks.of_dust(self.stage.dice, self.position))
                self._speed = -_BOUNCE * self._speed if self._speed < -2 else 0.0

    def paint_ground(self, pane: Pane) -> None:
        if self.height and not self.is_lifted:
            size = pane.viewport.scale * 0.9 / (1 + self.height / 2)
            x, y = pane.viewport.centres(self.position).tolist()
            pane.painter.box(Rect(x, y, 0, 0).middle(size, size), "scrim", size / 6)

    def paint(self, pane: Pane) -> None:
        size = pane.viewport.scale * (0.98 if pane.board.has_squares else 0.8)
        centre = pane.viewport.centres(self.position) - (0, self.height * size)
        paint_crate(pane, centre, max(size * self._size, 1))


@dataclass
class CrateToCome(Entity):
    """Where a click would drop a wall, or a cross if it may not."""

    cell: Cell
    is_allowed: bool
    layer = Layer.CURSOR

    def paint(self, pane: Pane) -> None:
        centre, size = (
            pane.viewport.centres(pane.board.positions(self.cell)[0]),
            pane.viewport.scale,
        )
        pane.board.mark(pane, self.cell, "ink" if self.is_allowed else "bad")
        if self.is_allowed:
            paint_crate(pane, centre, 0.5 * size)
        else:
            paint_outline(pane, crosses(centre[None], 0.4 * size), 4, "bad")
