"""Marks on the board that each last for some steps, as data that any back end can replay."""

from typing import Any, Literal, NamedTuple

import numpy as np

from ..kernels.history import FOREVER
from .boards.board import Pane
from .boards.grid import GridBoard
from .draw.display_list import Overlay, Shading
from .draw.pyramid import Pyramid, mean

_THINNEST = 1.5  # points


class Marks(NamedTuple):
    """Each row is shown from the step at which it is made, and until that at which it has ended.

    cell  a row is a cell, which is tinted. `size` is the opacity.
    line  a row is two positions, and `size` is the width in the board's units.
    unit  likewise, a disc at the first position, which goes to the second during the step.
    """

    kind: Literal["cell", "line", "unit"]
    role: str
    size: float
    rows: np.ndarray
    made: np.ndarray
    ended: np.ndarray


def marks(
    kind: Any, role: str, size: float, rows: Any, made: Any = 0, ended: Any = FOREVER
) -> Marks:
    """Return marks from rows of any shape, and from times that are broadcast over them."""
    rows = np.asarray(rows)
    times = (np.broadcast_to(time, rows.shape[:-1]).ravel() for time in (made, ended))
    return Marks(kind, role, size, rows.reshape(-1, rows.shape[-1]), *times)


def paint(pane: Pane, marks: Marks, step: int) -> None:
    rows = marks.rows[(marks.made <= step) & (step < marks.ended)]
    if marks.kind == "cell":
        assert isinstance(pane.board, GridBoard)
        tint = np.zeros(pane.scene.grid.costs.shape, np.uint8)
        tint[rows[:, 1], rows[:, 0]] = round(255 * marks.size)
        overlay = Overlay(Shading.TINT, values=Pyramid(tint, mean), tint=marks.role)
        pane.board.paint_cells(pane, overlay)
        return
    ends, width = pane.centres(rows.reshape(-1, 2, 2)), marks.size * pane.viewport.scale
    if marks.kind == "line":
        pane.painter.segments(ends, max(width, _THINNEST), marks.role)
    else:
        pane.painter.tokens("circle", marks.role, max(width, 4 * _THINNEST), ends[:, 0])
