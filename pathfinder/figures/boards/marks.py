"""What looks the same on every board: paths, endpoints and the coordinates along the edges."""

import math

import numpy as np

from ..draw import glyphs
from ..draw.display_list import CENTRE, RIGHT, TokenShape
from ..draw.glyphs import BODY, BOLD, Font
from ..draw.line import MOST_SEGMENTS, Line, arc_points, counted_off
from ..draw.theme import PAPER, load_theme
from ..geometry import Node, Point, Rect
from .board import Pane

_ENDPOINTS: tuple[tuple[TokenShape, str], ...] = (("circle", "start"), ("square", "goal"))
_LETTERS = ("S", "ink"), ("G", "ground")  # for paper, which has no legend and may have no colour
_LETTERED_FROM = 15  # points across a token
_CROSS = np.array([(-1, -1, 1, 1), (-1, 1, 1, -1)]) / 2
_MOST_DOTS = 6000  # of a path's jumps
Ticks = list[tuple[float, str]]  # a place along an edge, in points, and its number


def paint_path(
    pane: Pane, line: Line, revealed: float = 1, second: bool = False, role: str = "path"
) -> None:
    """Paint the last share of a path, at least 2 points wide. A `second` one is thinner."""
    if len(line.corners) < 2 or not revealed:
        return
    lengths, hidden, scale = line.lengths, line.lengths[-1] * (1 - revealed), pane.viewport.scale
    width = min(max(scale / 24, 4), 7) if pane.is_ranked else min(max(0.3 * scale, 2), 6)
    width, role = (max(width / 2.5, 2), "unit") if second else (width, role)
    if len(jumps := np.flatnonzero(line.jumps & (lengths[:-1] >= hidden))):
        _paint_jumps(pane, line.corners[jumps[:, None] + (0, 1)], max(width, 3), role)
    first, last = line.segments_in(pane.viewport)
    if len(first) > MOST_SEGMENTS:
        pane.board.paint_long_line(pane, line, 1 - revealed)
        return
    shown = lengths[last] > np.maximum(hidden, lengths[first])
    first, last = first[shown], last[shown]
    starts, ends = (pane.centres(line.corners[at]) for at in (first, last))
    cut = np.maximum(hidden - lengths[first], 0) / (lengths[last] - lengths[first])
    segments = np.hstack([starts + (ends - starts) * cut[:, None], ends])
    if scale > 1 or len(first) < 200:
        pane.painter.segments(segments, width + 2.5, "outline")
    pane.painter.segments(segments, width, role)


def _paint_jumps(pane: Pane, ends: np.ndarray, size: float, role: str) -> None:
    """Paint a path's jumps as dots along each link's curve."""
    ends = pane.centres(ends)
    lengths = np.hypot(*(ends[:, 1] - ends[:, 0]).T)
    spacing = max(2.4 * size, lengths.sum() / _MOST_DOTS)
    jumps, shares = counted_off(np.ceil(lengths / spacing).astype(int))
    dots = arc_points(ends[jumps], shares)
    dots = dots[pane.viewport.sees(dots, size)]
    pane.painter.discs(dots, size + 2.5, "outline")
    pane.painter.discs(dots, size, role)


def paint_waypoints(pane: Pane, line: Line) -> None:
    if len(line.corners) <= MOST_SEGMENTS:
        size = min(max(0.55 * pane.viewport.scale, 6), 12)
        pane.painter.discs(pane.centres(line.corners), size + 3, "outline")
        pane.painter.discs(pane.centres(line.corners), size, "path")


def sides_of(corners: np.ndarray) -> np.ndarray:
    """Return the sides of a polygon, as rows of x0, y0, x1, y1."""
    return np.hstack([corners, np.roll(corners, -1, 0)])


def crosses(centres: np.ndarray, size: float) -> np.ndarray:
    """Return the two lines of an × on each centre, as rows of x0, y0, x1, y1."""
    return (np.tile(centres, 2)[:, None] + size * _CROSS).reshape(-1, 4)


def paint_outline(pane: Pane, sides: np.ndarray, width: float, role: str) -> None:
    """Paint an outline, with a casing over a picture so that it stands out on any colour."""
    if pane.is_pictorial:
        pane.painter.segments(sides, width + 2, "ground")
    pane.painter.segments(sides, width, role)


def paint_endpoint_tokens(pane: Pane, size: float, pointed: Node | None) -> None:
    nodes = [pane.scene.start, *pane.goals]
    centres = pane.centres(pane.board.positions(nodes))
    is_lettered = size >= _LETTERED_FROM and pane.painter.theme == load_theme(PAPER)
    font = BOLD._replace(size=round(min(0.62 * size, 60)))
    for index, (node, centre) in enumerate(zip(nodes, centres, strict=True)):
        pane.painter.tokens(*_ENDPOINTS[index > 0], size * (1.2 if node == pointed else 1), centre)
        if is_lettered:
            (letter, role), (x, y) = _LETTERS[index > 0], centre.tolist()
            pane.painter.text(letter, Rect(x - size, y, 2 * size, 0), role, font, CENTRE)


def ruler_font(scale: float) -> Font:
    return BODY._replace(size=round(min(max(0.16 * scale, 11), 20)))


def ruler_room(scale: float, longest: str) -> Point:
    """Return the width of the left ruler, and the height of the top one."""
    font = ruler_font(scale)
    return math.ceil(glyphs.width(longest, font)) + 12, font.size + 10


def round_step(least: float) -> float:
    """Return the first of 1, 2, 5, 10 and so on, in either direction, that is no smaller."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= least)


def ruled(rect: Rect, room: Point, pane: Rect) -> Rect:
    """Return a part of the board with its rulers, which stay in the pane when it is scrolled."""
    return Rect(
        rect.x - room[0], rect.y - room[1], rect.width + room[0], rect.height + room[1]
    ).within(pane)


def paint_rulers(pane: Pane, rect: Rect, room: Point, ticks: tuple[Ticks, Ticks]) -> None:
    """Paint numbers above a part of the board, and to its left."""
    painter, font = pane.painter, ruler_font(pane.viewport.scale)
    outer = ruled(rect, room, pane.viewport.pane)
    top, left = outer._replace(height=room[1]), outer._replace(width=room[0])
    for strip, overlap in ((top, top.bottom - rect.y), (left, left.right - rect.x)):
        if overlap > 1:
            painter.box(strip, "background")
    for x, text in ticks[0]:
        if left.right <= x <= outer.right:
            painter.text(text, top._replace(x=x - 100, width=200), "muted", font, CENTRE)
    for y, text in ticks[1]:
        if top.bottom <= y <= outer.bottom:
            painter.text(text, Rect(left.right - 206, y, 200, 0), "muted", font, RIGHT)
