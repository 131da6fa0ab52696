"""What a pane shows of a search, and how the room is shared with its tree."""

from typing import Any

import numpy as np

from ..tracing.rules import Mistake
from .boards.board import Board, Pane, Showing, Switches
from .boards.marks import paint_path
from .boards.state_pictures import Posture, StatePicture
from .draw import glyphs
from .draw.display_list import CENTRE, Overlay, Shading
from .draw.glyphs import BOLD
from .draw.line import Line
from .draw.painter import Painter
from .geometry import Point, Rect, Space, Viewport
from .searches.runs import Run

_TREE_SHARE = 0.48
_BESIDE_GRAPH = 370  # points; a graph needs room for its labels, so a wider tree gives some up
_STATE_SHARE, _WIDEST_STATE = 0.3, 340  # of the room, for a problem's large state
_LARGEST_STATE = 90  # points for each size of a small picture's text
_MOST_LETTERED = 60
_TAG = BOLD._replace(size=12)


def viewport_on(
    board: Board, pane: Rect, switches: Switches, zoom: float = 1, centre: Point = (0.5, 0.5)
) -> Viewport:
    """At a zoom of 1 the board fits. `centre` is in shares of its extent."""
    scale, (x, y, width, height) = board.fit(pane.width, pane.height, switches) * zoom, board.extent
    left = pane.centre[0] - (x + centre[0] * width) * scale
    top = pane.centre[1] - (y + centre[1] * height) * scale
    left, top = (round(left), round(top)) if zoom == 1 else (left, top)
    return Viewport(pane, scale, left, top, board.slant)


def shares_of(board: Board, x: float, y: float) -> Point:
    """Return a point of the board as a `centre`."""
    left, top, width, height = board.extent
    return min(max((x - left) / width, 0), 1), min(max((y - top) / height, 0), 1)


def board_and_tree(room: Rect, board: Board, switches: Switches) -> tuple[Rect, Rect]:
    """Put the tree at the board's side or foot, whichever leaves the board larger."""
    beside, below, width = Space(room), Space(room), _TREE_SHARE * room.width
    width = width if board.has_cells else min(width, max(_BESIDE_GRAPH, 0.8 * width))
    trees = {
        beside: beside.right(round(width), 10),
        below: below.bottom(round(_TREE_SHARE * room.height), 10),
    }
    best = max(trees, key=lambda space: board.fit(space.rest.width, space.rest.height, switches))
    return best.rest, trees[best]


def tree_and_state(room: Rect) -> tuple[Rect, Rect]:
    space = Space(room)
    large = space.right(round(min(_STATE_SHARE * room.width, _WIDEST_STATE)), 10)
    return space.rest, large


def state_on_show(run: Run | None, step: int, start: Any) -> tuple[Any, str]:
    """Return the state of a problem to draw large, and its title."""
    if run and run.result.found and step >= run.result.expanded:
        return run.result.path[-1], "The goal"
    if run and run.trace and step:
        return run.trace.at(step).current, f"Expanded at step {step:,}"
    return start, "The start"


def paint_state(painter: Painter, rect: Rect, picture: StatePicture, posture: Posture) -> Rect:
    """Paint it as large as will fit, and return where."""
    width, height = picture.size
    scale = max(min(rect.width / width, rect.height / height, _LARGEST_STATE), 0.01)
    picture.paint(
        painter, place := rect.middle(round(width * scale), round(height * scale)), posture
    )
    return place


def paint_state_card(
    painter: Painter, space: Space, picture: StatePicture, posture: Posture, title: str
) -> Rect:
    painter.text(title, space.top(BOLD.size + 6), "muted", BOLD, CENTRE)
    width, height = picture.size
    room = space.top(min(space.rest.width * height / width, space.rest.height - 48) + 16, 2)
    return paint_state(painter, room.inset(0, 8), picture, posture)


def route_at(run: Run, step: int, most: int | None = None) -> Line | None:
    """Return the way to the node that a step has expanded, unless the board itself shows that."""
    if not run.trace or run.climbs or run.board.has_states or not 0 < step < run.result.expanded:
        return None
    moment = run.trace.at(step)
    current: Any = moment.current
    return run.board.line(moment.route(current, most))


def paint_findings(pane: Pane, run: Run, step: int) -> None:
    """Paint the edges that are not a forest's own, as they are met, and any negative cycle."""
    for kind, (ends, steps) in run.other_edges.items():
        points = pane.viewport.centres(ends[steps <= step])
        pane.painter.segments(points.reshape(-1, 4), 3.5, f"{kind}_edge")
        if 0 < len(points) <= _MOST_LETTERED and not pane.board.has_cells:
            for x, y in np.average(points, 1, (0.68, 0.32)).tolist():
                pane.painter.box(badge := Rect(x, y, 0, 0).middle(17, 17), f"{kind}_edge", 9)
                font = BOLD._replace(size=11)
                pane.painter.text(kind[0].upper(), badge, "on_accent", font, CENTRE)
    if run.result.cycle and step >= run.result.expanded:
        paint_path(pane, pane.board.line(run.result.cycle))


def difference(one: Run | None, other: Run | None, step: int) -> Showing:
    if not (one and other):
        return Showing()
    return Showing(Overlay(Shading.DIFFERENCE, one.expanded_at, other.expanded_at, now=step))


def paint_mistake(pane: Pane, mistake: Mistake) -> None:
    """Outline the node that was wrongly expanded, and the one that should have been."""
    step, node, rival, _ = mistake
    marked = [(node, "bad", f"taken at step {step:,}"), (rival, "good", "was waiting")]
    marked = marked[: 1 if rival is None else 2]
    centres = pane.viewport.centres(pane.board.positions([one for one, _, _ in marked])).tolist()
    # The higher node has its tag above it and the other below, so that the two never meet.
    sides = (-1, 1) if centres[0][1] <= centres[-1][1] else (1, -1)
    reach = 12 + (pane.viewport.scale if pane.board.has_cells else pane.board.token_size(pane)) / 2
    for (one, role, text), (x, y), side in zip(marked, centres, sides, strict=False):
        pane.board.mark(pane, one, role)
        if pane.viewport.pane.holds((x, y)):
            tag = Rect(x, y + side * reach, 0, 0).middle(glyphs.width(text, _TAG) + 12, 18)
            tag = _kept_in(tag, pane.viewport.pane.inset(-8))
            pane.painter.box(tag, role, 4)
            pane.painter.text(text, tag, "on_accent", _TAG, CENTRE)


def _kept_in(rect: Rect, room: Rect) -> Rect:
    x = min(max(rect.x, room.x), room.right - rect.width)
    return rect._replace(x=x, y=min(max(rect.y, room.y), room.bottom - rect.height))
