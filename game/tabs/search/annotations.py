"""The waypoints, arrows and numbers that the Search tab paints over the ground."""

import math

import numpy as np

from pathfinder.tracing.moments import Moment
from pathfinder.wording import amount

from ...draw.display_list import NUMBERED_FROM, RIGHT
from ...draw.glyphs import CAPS, TINY
from ...draw.line import MOST_SEGMENTS, Line
from ...draw.painter import Painter
from ...entities.entity import unit_centres
from ...geometry import Cell, Lens, Rect, Space

_ARROWS_FROM = 30  # points a cell
_MOST_ANNOTATED = 2500


def paint_waypoints(painter: Painter, lens: Lens, line: Line, unit_size: int) -> None:
    if len(line.corners) <= MOST_SEGMENTS:
        dots = np.tile(unit_centres(lens, line.corners, unit_size), 2)
        size = min(max(0.55 * lens.scale, 6), 12)
        painter.segments(dots, size + 3, "outline")
        painter.segments(dots, size, "path")


def paint_knowledge(
    painter: Painter, lens: Lens, moment: Moment, shape: tuple[int, ...], informed: bool
) -> None:
    """Zoomed in, each reached cell points to its parent and shows its g, h and f."""
    if lens.scale < _ARROWS_FROM or len(cells := lens.visible_cells(shape)) > _MOST_ANNOTATED:
        return
    states = [state for state in moment.cells(cells) if state.g < math.inf]
    numbered = lens.scale >= NUMBERED_FROM
    if children := [state for state in states if state.parent]:
        centres = lens.centres(np.array([state.cell for state in children]))
        ways = np.sign(lens.centres(np.array([state.parent for state in children])) - centres)
        ways *= lens.scale
        reach = 0.13 if numbered else 0.2
        painter.arrows(centres - reach * ways, centres + reach * ways, 4, "ink")
    for state in states if numbered else ():
        x, y = state.cell
        room = Space(lens.rect((x, y, x + 1, y + 1)).inset(0.09 * lens.scale))
        decimals = 1 if lens.scale > 70 or state.f < 10 else 0
        top, bottom = room.top(11), room.bottom(11)
        if informed:
            painter.text(amount(state.f, decimals), top, "ink", CAPS)
            painter.text(amount(state.g, decimals), bottom, "ink", TINY)
            painter.text(amount(state.h, decimals), bottom, "ink", TINY, RIGHT)
        else:
            painter.text(amount(state.g, 1), top, "ink", CAPS)


def outline_cell(painter: Painter, lens: Lens, cell: Cell, role: str) -> None:
    size = max(lens.scale + 2, 8)
    x, y = lens.centres(np.array(cell)).tolist()
    painter.box(Rect(x, y, 0, 0).middle(size, size), role, 3, stroke=2)
