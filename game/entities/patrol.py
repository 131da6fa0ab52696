"""A hunter that walks a round."""

import numpy as np

from pathfinder.figures.boards.board import Pane
from pathfinder.figures.geometry import Rect

from .chaser import Chaser
from .kind import Kind


class Patrol(Chaser):
    def paint_ground(self, pane: Pane) -> None:
        scale, stops = pane.viewport.scale, pane.board.positions(self.hunter.route)
        for size, role in ((0.3, "shadow"), (0.22, self.role)):
            pane.painter.discs(pane.viewport.centres(stops), max(size * scale, 4), role)
        if reach := self.hunter.sight * scale:
            x, y = pane.viewport.centres(np.array(self.position)).tolist()
            pane.painter.box(Rect(x, y, 0, 0).inset(-reach), "bad", reach, 2)


KIND = Kind(
    "Drag from where a patrol starts to where it turns back. It chases a player who comes near.",
    lambda board, keys: [Patrol(board, *keys.hunters())],
)
