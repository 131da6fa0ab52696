"""What is written in a grid's cells once they are large enough. It grows with them."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ...tracing.moments import CellState
from ...wording import amount
from ..draw import glyphs
from ..draw.display_list import CENTRE, LEFT, NUMBERED_FROM, RIGHT, Shading
from ..draw.glyphs import BODY, BOLD, Font
from ..draw.tiling import Tiling
from ..geometry import Point, Rect, Space
from .board import RANKED_FROM, Pane, Showing
from .numerals import brief

COSTS_FROM, _FRACTIONS_FROM = 14, 24  # points a cell
_MOST_CELLS = 5000
_SMALLEST, _LARGEST = 10, 60  # sizes of text


class _Rooms(NamedTuple):
    """Where a cell has its numbers, in cells from its middle."""

    ranked: Rect  # they hang from the top of this one
    parts: Rect  # g and h stand on the bottom of this one
    cost: Rect  # beside the others, hanging likewise
    whole: Rect  # for a cost alone
    align: float  # of the ranked number


_SQUARE = Rect(-0.41, -0.41, 0.82, 0.82)
_IN_SQUARES = _Rooms(_SQUARE, _SQUARE, _SQUARE._replace(x=0.123, width=0.287), _SQUARE, LEFT)
_IN_HEXES = _Rooms(
    Rect(-0.26, -0.36, 0.52, 0), Rect(-0.29, 0.3, 0.58, 0), Rect(0.14, -0.1, 0.26, 0),
    _SQUARE.inset(0.04), CENTRE,
)  # fmt: skip


def states_in_view(
    pane: Pane, tiling: Tiling, shape: tuple[int, ...], showing: Showing
) -> list[CellState]:
    """Return the states of the cells that have been reached, if there is room for their numbers."""
    if not showing.moment or not pane.is_ranked:
        return []
    cells = tiling.visible_cells(pane.viewport, shape)
    states = showing.moment.cells(cells) if len(cells) <= _MOST_CELLS else []
    return [state for state in states if state.g < math.inf]


def paint(
    pane: Pane, tiling: Tiling, costs: np.ndarray, showing: Showing, with_costs: bool
) -> None:
    # In a landscape a numeral is dark, which suits only the light of a search.
    ink = "numeral" if showing.overlay.shading == Shading.SEARCH else "ink"
    scale, writer = pane.viewport.scale, _Writer(pane, tiling, costs.dtype == np.uint8, ink)
    states = states_in_view(pane, tiling, costs.shape, showing)
    _paint_arrows(pane, [state for state in states if state.parent])
    for state, centre in zip(states, _centres(pane, [s.cell for s in states]), strict=True):
        writer.numbers(centre, state, showing.ranking != "g", with_costs)
    if not with_costs or scale < (COSTS_FROM if writer.is_whole else _FRACTIONS_FROM):
        return
    if len(cells := tiling.visible_cells(pane.viewport, costs.shape)) <= _MOST_CELLS:
        aside = scale >= (RANKED_FROM if showing.moment else NUMBERED_FROM)
        aside &= bool(showing.moment) or (writer.is_whole and writer.has_corners)
        values = costs[cells[:, 1], cells[:, 0]].tolist()
        for cost, centre in zip(values, _centres(pane, cells), strict=True):
            if cost:
                writer.cost(centre, cost, aside)


def _centres(pane: Pane, cells: object) -> list[Point]:
    return pane.viewport.centres(pane.board.positions(cells)).tolist()


def _font(face: Font, size: float, text: str, room: float) -> Font:
    """Return a font of this size, or smaller if the text needs it."""
    fitting = room * face.size / glyphs.width(text, face)
    return face._replace(size=int(min(max(min(size, fitting), _SMALLEST), _LARGEST)))


def _fitting(write: Callable[[int], str], room: float) -> str:
    """Return a number with the most digits that there is room for."""
    texts, font = [write(digits) for digits in (3, 2, 1)], BOLD._replace(size=_SMALLEST)
    return next((text for text in texts if glyphs.width(text, font) <= room), texts[-1])


def _paint_arrows(pane: Pane, children: list[CellState]) -> None:
    if children:
        viewport, positions = pane.viewport, pane.board.positions
        cells = positions([state.cell for state in children])
        ways = viewport.slant.applied(positions([state.parent for state in children]) - cells)
        length = (0.22 if pane.board.has_squares else 0.18) * viewport.scale
        centres, reach = viewport.centres(cells), length / 2 * ways / np.hypot(*ways.T)[:, None]
        head = max(viewport.scale / 16, 3)
        # A disc keeps each arrow clear of any path that runs under it.
        pane.painter.discs(centres, 1.3 * length + 2, "behind_numeral")
        pane.painter.arrows(centres - reach, centres + reach, head, "numeral", max(head / 4, 1.3))


class _Writer:
    def __init__(self, pane: Pane, tiling: Tiling, is_whole: bool, ink: str) -> None:
        self._text, self._scale, self.is_whole = pane.painter.text, pane.viewport.scale, is_whole
        self.has_corners = not (tiling.layout or pane.viewport.slant.is_sheared)  # to write in
        self._rooms, self._ink = _IN_SQUARES if self.has_corners else _IN_HEXES, ink
        self._shrink = 1 if self.has_corners else 0.9

    def _placed(self, room: Rect, centre: Point) -> Rect:
        x, y, width, height = (length * self._scale for length in room)
        return Rect(round(centre[0] + x, 6), round(centre[1] + y, 6), width, height)

    def numbers(self, centre: Point, state: CellState, informed: bool, with_cost: bool) -> None:
        scale, rooms, ranked = self._scale, self._rooms, state.f if informed else state.g
        top, foot = (self._placed(room, centre) for room in rooms[:2])
        width = top.width * (0.6 if with_cost and rooms.align == LEFT else 1)
        if self.is_whole:
            decimals = int(scale > 70 or state.f < 10 or (not informed and scale >= NUMBERED_FROM))
            above, g, h = (amount(value, decimals) for value in (ranked, state.g, state.h))
        else:
            above = _fitting(lambda digits: brief(ranked, digits), width)
            pair = _fitting(lambda n: f"{brief(state.g, n)} {brief(state.h, n)}", foot.width)
            g, h = pair.split()
        font = _font(BOLD, 0.23 * self._shrink * scale, above, width)
        top = top.inset(-scale * (rooms.align == CENTRE), 0)
        self._text(above, Space(top).top(font.size), self._ink, font, rooms.align)
        if informed and scale >= NUMBERED_FROM:
            font = _font(BODY, 0.19 * self._shrink * scale, f"{g}  {h}", foot.width)
            below = Space(foot).bottom(font.size)
            self._text(g, below, self._ink, font)
            self._text(h, below, self._ink, font, RIGHT)

    def cost(self, centre: Point, cost: float, aside: bool) -> None:
        scale = self._scale
        room = self._placed(self._rooms.cost if aside else self._rooms.whole, centre)
        text = amount(cost) if self.is_whole else _fitting(lambda n: brief(cost, n), room.width)
        face, role = (BODY, "muted") if cost == 1 else (BOLD, "ink")
        if aside:
            font = _font(face, 0.19 * self._shrink * scale, text, room.width)
            line = Rect(room.right - scale, room.y, scale, font.size)
            self._text(text, line, role, font, RIGHT)
        else:
            font = _font(face, (0.45 if self.is_whole else 0.3) * scale, text, room.width)
            self._text(text, room.inset(-scale, 0), role, font, CENTRE)
