"""A burrow that chasers come out of. It shows how many are still inside."""

import numpy as np

from pathfinder.figures.boards.board import Pane

from .chaser import Chaser
from .kind import Kind, Prop


class Spawner(Prop):
    def paint_ground(self, pane: Pane) -> None:
        centre, size = self.place_in(pane)
        for share, role in ((0.92, "mud"), (0.74, "shadow")):
            pane.painter.discs(np.array(centre), share * size, role)
        inside = [
            one for one in self.stage.every(Chaser) if one.is_hidden and one.cell == self.keys.at
        ]
        for index, chaser in enumerate(inside):
            turn = 2 * np.pi * index / len(inside)
            place = np.add(centre, 0.22 * size * np.array([np.sin(turn), -np.cos(turn)]))
            pane.painter.discs(place, size / 7, chaser.role)


KIND = Kind(
    "A spawner lets out one chaser after another.",
    lambda board, keys: [Spawner(board, keys), *(Chaser(board, one) for one in keys.hunters())],
)
