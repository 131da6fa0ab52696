"""The entities that show where the endpoints and the pointer are."""

from dataclasses import dataclass

import numpy as np

from pathfinder.figures.boards import scenery
from pathfinder.figures.boards.board import Pane
from pathfinder.figures.boards.grid import GridBoard
from pathfinder.figures.boards.marks import paint_outline
from pathfinder.figures.geometry import Cell, Node, Rect

from ..stage.entity import Entity, Layer

_CURSOR_LINE = 2  # points
_TIE_BREAK = -1e-4, 1e-4  # so that edges which fall in the middle of a pixel all round one way


@dataclass
class Endpoints(Entity):
    pointed: Node | None
    layer = Layer.ENDPOINTS

    def paint(self, pane: Pane) -> None:
        pane.board.paint_endpoints(pane, self.pointed)


class Flags(Entity):
    """The goals of a game, whose cells have no numbers to keep clear of."""

    layer = Layer.ENDPOINTS

    def paint(self, pane: Pane) -> None:
        size, centres = pane.viewport.scale, pane.centres(pane.board.positions(pane.scene.goals))
        if not pane.switches.landscape:
            pane.painter.tokens("square", "goal", max(0.6 * size, 10), centres)
            return
        pane.painter.tokens("circle", "goal", max(0.5 * size, 10), np.add(centres, (0, size / 6)))
        pane.painter.cutouts("flag", max(0.8 * size, 24), np.add(centres, (0, size / 5)))


@dataclass
class Beacon(Entity):
    """A ring round a cell that a hint points out."""

    cell: Cell
    layer = Layer.CURSOR

    def paint(self, pane: Pane) -> None:
        centre, size = (
            pane.centres(pane.board.positions(self.cell))[0],
            max(pane.viewport.scale, 16),
        )
        for share, role, stroke in ((0.88, "shadow", 7), (0.88 - 3 / size, "link", 4)):
            pane.painter.box(Rect.centred(centre, share * size, share * size), role, size, stroke)


@dataclass
class Stepping(Entity):
    """Dots on the cells that the player may step to."""

    cells: list[Cell]
    layer = Layer.FLOOR

    def paint(self, pane: Pane) -> None:
        if self.cells:
            centres = pane.centres(pane.board.positions(self.cells))
            pane.painter.tokens("circle", "chalk", max(pane.viewport.scale / 6, 4), centres)


class CharacterAtStart(Entity):
    """In a landscape, until it sets out."""

    layer = Layer.UNITS

    def paint(self, pane: Pane) -> None:
        scenery.paint_character(pane, pane.board.positions(pane.scene.start))


@dataclass
class Mark(Entity):
    """An outline round a node."""

    node: Node
    role: str = "ink"
    layer = Layer.CURSOR

    def paint(self, pane: Pane) -> None:
        pane.board.mark(pane, self.node, self.role)


@dataclass
class Current(Entity):
    """The node that a search has just taken."""

    node: Node
    layer = Layer.ENDPOINTS

    def paint(self, pane: Pane) -> None:
        pane.board.spotlight(pane, self.node)


@dataclass
class Cursor(Entity):
    """A line round the cells that the brush would paint."""

    cell: Cell
    brush: int  # its side, in cells
    layer = Layer.CURSOR

    def paint(self, pane: Pane) -> None:
        painter, viewport, board = pane.painter, pane.viewport, pane.board
        if isinstance(board, GridBoard) and (pane.is_pictorial or not board.has_boxes):
            sides = board.tiling.border(board.brush(self.cell, self.brush)).reshape(-1, 2)
            middle, growth = sides.mean(axis=0), max(6 / (self.brush * viewport.scale), 1)
            paint_outline(
                pane, viewport.centres(middle + (sides - middle) * growth), _CURSOR_LINE, "ink"
            )
            return
        centre = viewport.centres(np.add(self.cell, 0 if self.brush % 2 else 0.5))
        x, y = (centre + _TIE_BREAK).tolist()
        side = max(self.brush * viewport.scale, 6)
        for offset in (-side / 2, side / 2):
            long, short = side + _CURSOR_LINE, _CURSOR_LINE
            painter.box(Rect(x + offset, y, 0, 0).middle(short, long), "ink")
            painter.box(Rect(x, y + offset, 0, 0).middle(long, short), "ink")
