"""The entities that show where the endpoints and the brush are."""

from dataclasses import dataclass

import numpy as np

from ..draw.display_list import NUMBERED_FROM, TokenShape
from ..draw.painter import Painter
from ..geometry import Cell, Lens, Rect
from .entity import Layer, unit_centres

_LOOKS: tuple[tuple[TokenShape, str], ...] = (("circle", "start"), ("square", "goal"))
_CURSOR_LINE = 2  # points
_TIE_BREAK = -1e-4, 1e-4  # so that edges which fall in the middle of a pixel all round one way


@dataclass
class Endpoints:
    cells: list[Cell]  # the start, then the goals
    pointed: Cell | None
    layer = Layer.ENDPOINTS

    def paint(self, painter: Painter, lens: Lens, unit_size: int) -> None:
        share = 0.95 if lens.scale < NUMBERED_FROM else 0.4  # leaving room for the numbers
        size = max(share * unit_size * lens.scale, 14)
        centres = unit_centres(lens, np.array(self.cells), unit_size)
        for index, (cell, centre) in enumerate(zip(self.cells, centres, strict=True)):
            painter.tokens(*_LOOKS[index > 0], size * (1.2 if cell == self.pointed else 1), centre)


@dataclass
class Cursor:
    """A square round the cells that the brush would paint."""

    cell: Cell
    brush: int  # its side, in cells
    layer = Layer.CURSOR

    def paint(self, painter: Painter, lens: Lens, unit_size: int) -> None:
        centre = lens.centres(np.add(self.cell, 0 if self.brush % 2 else 0.5))
        x, y = (centre + _TIE_BREAK).tolist()
        side = max(self.brush * lens.scale, 6)
        for offset in (-side / 2, side / 2):
            long, short = side + _CURSOR_LINE, _CURSOR_LINE
            painter.box(Rect(x + offset, y, 0, 0).middle(short, long), "ink")
            painter.box(Rect(x, y + offset, 0, 0).middle(long, short), "ink")
