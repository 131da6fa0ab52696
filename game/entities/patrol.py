"""A hunter that walks a round."""

import numpy as np

from pathfinder.figures.boards.board import Pane
from pathfinder.figures.boards.marks import crosses, paint_outline
from pathfinder.figures.geometry import Rect

from .chaser import Chaser
from .kind import Kind


class Patrol(Chaser):
    def paint_ground(self, pane: Pane) -> None:
        scale, stops = pane.viewport.scale, pane.board.positions(self.hunter.route)
        marks = crosses(pane.viewport.centres(stops), max(0.25 * scale, 4))
        paint_outline(pane, marks, max(scale / 20, 1.5), self.role)
        if reach := self.hunter.sight * scale:
            x, y = pane.viewport.centres(np.array(self.position)).tolist()
            pane.painter.box(Rect(x, y, 0, 0).inset(-reach), "bad", reach, 2)


KIND = Kind(
    "Drag from where a patrol starts to where it turns back. It chases a player who comes near.",
    lambda board, keys: [Patrol(board, *keys.hunters())],
)
