"""What is written in a grid's cells once they are large enough. It grows with them."""

import math

import numpy as np

from pathfinder.tracing.moments import CellState
from pathfinder.wording import amount

from ..draw import glyphs
from ..draw.display_list import CENTRE, NUMBERED_FROM, RIGHT
from ..draw.glyphs import BODY, BOLD, Font
from ..geometry import Cell, Rect, Space
from .board import Pane, Showing

_COSTS_FROM = 14  # points a cell
RANKED_FROM = 30  # from which a cell has its arrow, and the one number that the search goes by
_MOST_CELLS = 5000
_SMALLEST, _LARGEST = 10, 60  # sizes of text


def paint(pane: Pane, costs: np.ndarray, showing: Showing, with_costs: bool) -> None:
    scale = pane.lens.scale
    moment = showing.moment if scale >= RANKED_FROM else None
    if scale < _COSTS_FROM or not (moment or with_costs):
        return
    if len(cells := pane.lens.visible_cells(costs.shape)) > _MOST_CELLS:
        return
    if moment:
        states = [state for state in moment.cells(cells) if state.g < math.inf]
        _paint_arrows(pane, [state for state in states if state.parent])
        for state in states:
            _paint_numbers(pane, state, showing.ranking != "g", 0.6 if with_costs else 1)
    for x, y in cells.tolist() if with_costs else ():
        if costs[y, x]:
            _paint_cost(pane, (x, y), costs[y, x], in_corner=scale >= NUMBERED_FROM or bool(moment))


def _inside(pane: Pane, cell: Cell) -> Rect:
    return pane.lens.placed(Rect(*cell, 1, 1)).inset(0.09 * pane.lens.scale)


def _font(face: Font, size: float, text: str, room: float) -> Font:
    """Of this size, or smaller if the text needs it."""
    fitting = room * face.size / glyphs.width(text, face)
    return face._replace(size=int(min(max(min(size, fitting), _SMALLEST), _LARGEST)))


def _paint_arrows(pane: Pane, children: list[CellState]) -> None:
    if children:
        lens = pane.lens
        cells = np.array([state.cell for state in children])
        ways = np.sign(np.array([state.parent for state in children]) - cells) * lens.scale
        centres, reach = lens.centres(cells), 0.13 * ways
        head = max(lens.scale / 16, 4)
        pane.painter.arrows(centres - reach, centres + reach, head, "ink", max(head / 4, 1.3))


def _paint_numbers(pane: Pane, state: CellState, informed: bool, top_share: float) -> None:
    scale, room, text = pane.lens.scale, _inside(pane, state.cell), pane.painter.text
    decimals = int(scale > 70 or state.f < 10 or (not informed and scale >= NUMBERED_FROM))
    g, h, f = (amount(value, decimals) for value in (state.g, state.h, state.f))
    above = f if informed else g
    font = _font(BOLD, 0.23 * scale, above, top_share * room.width)
    text(above, Space(room).top(font.size), "ink", font)
    if informed and scale >= NUMBERED_FROM:
        font = _font(BODY, 0.19 * scale, f"{g}  {h}", room.width)
        below = Space(room).bottom(font.size)
        text(g, below, "ink", font)
        text(h, below, "ink", font, RIGHT)


def _paint_cost(pane: Pane, cell: Cell, cost: float, in_corner: bool) -> None:
    scale, room, text = pane.lens.scale, _inside(pane, cell), amount(cost)
    face, role = (BODY, "muted") if cost == 1 else (BOLD, "ink")
    if in_corner:
        font = _font(face, 0.19 * scale, text, 0.35 * room.width)
        pane.painter.text(text, Space(room).top(font.size), role, font, RIGHT)
    else:
        font = _font(face, 0.45 * scale, text, room.width)
        pane.painter.text(text, room.inset(-scale, 0), role, font, CENTRE)
