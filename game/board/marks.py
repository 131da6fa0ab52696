"""Paths, arrows and numbers, drawn over the ground."""

import math

import numpy as np

import pathfinder as pf
from pathfinder.tracing.moments import Moment
from pathfinder.wording import amount

from ..model.camera import Lens
from ..model.geometry import Rect, Space
from ..model.runs import Line
from ..ui.glyphs import CAPS, TINY
from ..ui.painter import RIGHT, Painter
from .board import Board
from .ground import LINE, NUMBERED_FROM, Overlay

ARROWS_FROM = 30  # points a cell
_MOST_SEGMENTS = 1500
_FINEST = 2.5  # points
_MOST_ANNOTATED = 2500
_ARROW_SPACING = 26


def paint_line(
    board: Board,
    painter: Painter,
    lens: Lens,
    line: Line,
    revealed: float = 1,
    unit_size: int = 1,
    second: bool = False,
) -> None:
    """The last share of a path, never under 2 points wide. A `second` one is thinner."""
    if len(line.corners) < 2 or not revealed:
        return
    first, last = _on_screen(line, lens)
    if len(first) > _MOST_SEGMENTS:
        board.paint_ground(painter, lens, Overlay(LINE, values=line.image, hidden=1 - revealed))
        return
    lengths, hidden = line.lengths, line.lengths[-1] * (1 - revealed)
    first, last = first[lengths[last] > hidden], last[lengths[last] > hidden]
    starts, ends = (lens.centres(line.corners[at] + (unit_size - 1) / 2) for at in (first, last))
    cut = np.maximum(hidden - lengths[first], 0) / (lengths[last] - lengths[first])
    segments = np.hstack([starts + (ends - starts) * cut[:, None], ends])
    width = min(max(0.3 * lens.scale, 2), 6) if lens.scale < NUMBERED_FROM else 4
    width = max(width / 2.5, 2) if second else width
    if lens.scale > 1 or len(first) < 200:
        painter.segments(segments, width + 2.5, "outline")
    painter.segments(segments, width, "unit" if second else "path")


def _on_screen(line: Line, lens: Lens) -> tuple[np.ndarray, np.ndarray]:
    """The corners at each end of the segments worth drawing in the pane."""
    if len(line.corners) <= _MOST_SEGMENTS:
        # Zoomed out, corners that are only a point or two apart count as one.
        stretch = np.floor(line.lengths * lens.scale / _FINEST)
        kept = np.append(np.flatnonzero(np.diff(stretch[:-1], prepend=-1)), len(stretch) - 1)
        return kept[:-1], kept[1:]
    if not line.on_screen or line.on_screen[0] != lens:
        left, top, right, bottom = lens.visible(2**20, 2**20)
        x, y = line.corners.T
        beyond = x < left - 1, x > right, y < top - 1, y > bottom
        line.on_screen = (
            lens,
            np.flatnonzero(~np.any([side[1:] & side[:-1] for side in beyond], axis=0)),
        )
    first = line.on_screen[1][: _MOST_SEGMENTS + 1]  # one more says that there are too many
    return first, first + 1


def paint_waypoints(painter: Painter, lens: Lens, line: Line, unit_size: int) -> None:
    if len(line.corners) <= _MOST_SEGMENTS:
        dots = np.tile(lens.centres(line.corners + (unit_size - 1) / 2), 2)
        size = min(max(0.55 * lens.scale, 6), 12)
        painter.segments(dots, size + 3, "outline")
        painter.segments(dots, size, "path")


def _visible_cells(lens: Lens, shape: tuple[int, ...], spacing: int = 1) -> np.ndarray:
    left, top, right, bottom = lens.visible(shape[1], shape[0])
    x, y = (
        np.arange(low + (spacing // 2 - low) % spacing, high, spacing)
        for low, high in ((left, right), (top, bottom))
    )
    return np.dstack(np.meshgrid(x, y)).reshape(-1, 2)


def paint_knowledge(
    painter: Painter, lens: Lens, moment: Moment, shape: tuple[int, ...], informed: bool
) -> None:
    """Zoomed in, each reached cell points to its parent and shows its g, h and f."""
    if lens.scale < ARROWS_FROM or len(cells := _visible_cells(lens, shape)) > _MOST_ANNOTATED:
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


def paint_flow(painter: Painter, lens: Lens, field: pf.DistanceField) -> None:
    cells = _visible_cells(lens, field.distance.shape, math.ceil(_ARROW_SPACING / lens.scale))
    steps = field.direction[cells[:, 1], cells[:, 0]].astype(float)
    moving = steps.any(axis=1)
    reach = 5 * steps[moving] / np.hypot(*steps[moving].T)[:, None]
    centres = lens.centres(cells[moving])
    painter.arrows(centres - reach, centres + reach, 3.5, "arrow")


def outline_cell(painter: Painter, lens: Lens, cell: tuple[int, int], role: str) -> None:
    size = max(lens.scale + 2, 8)
    x, y = lens.centres(np.array(cell)).tolist()
    painter.box(Rect(x, y, 0, 0).middle(size, size), role, 3, stroke=2)
