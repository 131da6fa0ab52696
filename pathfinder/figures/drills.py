"""The picture of a drill, and the same in words."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ..classroom.drills.drill import Drill
from ..classroom.drills.working import INFORMED
from ..graph import graph_from
from ..worlds.world import store_of
from . import panes
from .boards.board import Board, Pane, Showing, Switches
from .boards.graph import GraphBoard
from .boards.kinds import board_for
from .boards.marks import paint_path
from .draw import glyphs
from .draw.display_list import CENTRE
from .draw.glyphs import BOLD
from .draw.painter import Painter
from .draw.theme import PAPER, load_theme
from .geometry import Node, Rect
from .printing import Drawing
from .svg.document import DENSITY

_ROOM = Rect(8, 8, 520, 340)


def board_of(drill: Drill) -> Board:
    """Return its board. A graph shows its h only to a search that goes by it."""
    if "graph" not in drill.keys or drill.algorithm in INFORMED:
        return board_for(drill.scene)
    return GraphBoard.of(graph_from(store_of(drill.scene.grid).parts._replace(own=None)))


def paint(
    painter: Painter, rect: Rect, drill: Drill, board: Board, badges: Mapping[Node, str]
) -> Pane:
    """Paint its world, with none of the search's numbers, and badges on some nodes."""
    switches = Switches(coordinates=board.has_cells, costs=True)
    pane = Pane(board, painter, panes.viewport_on(board, rect, switches), drill.scene, switches, 1)
    showing = Showing()
    with painter.clipped(rect):
        board.paint_ground(pane, showing)
        if drill.path:
            paint_path(pane, board.line(np.array(drill.path)))
        board.paint_details(pane, showing)
        board.paint_endpoints(pane, None)
    for node, text in badges.items():
        place = badge_place(pane, node)
        font = BOLD._replace(size=round(0.62 * place.height))
        place = place.middle(max(place.width, glyphs.width(text, font) + 6), place.height)
        painter.box(place, "accent", place.height / 2)
        painter.text(text, place, "on_accent", font, CENTRE)
    return pane


def badge_place(pane: Pane, node: Node) -> Rect:
    if pane.board.has_cells:
        shift, side = 0.29 * pane.viewport.scale, max(0.32 * pane.viewport.scale, 16)
    else:
        shift, side = 0.8 * pane.board.token_size(pane), 22
    return Rect.centred(pane.viewport.centres(pane.board.positions([node])[0]) - shift, side, side)


class Printed(NamedTuple):
    drawing: Drawing
    pane: Pane


def printed(drill: Drill, theme: str = PAPER) -> Printed:
    painter, board = Painter(_ROOM.inset(-8), load_theme(theme), DENSITY), board_of(drill)
    painter.fill(painter.screen, "ground")
    pane = paint(painter, _ROOM, drill, board, drill.badges)
    whole = Drawing(painter.frame(), painter.screen)
    return Printed(whole.cropped_to([board.content(pane.viewport, pane.switches)]), pane)


def world_in_words(drill: Drill) -> list[list[str]]:
    """Return a table that says all that the picture does. Its first row is the header."""
    scene = drill.scene
    if graph := drill.keys.get("graph"):
        has_h = drill.algorithm in INFORMED
        rows = [["Node", *(["h"] if has_h else []), "Edges, with their costs"]]
        for name, node in graph["nodes"].items():
            ways = sorted(
                (b if a == name else a, c) for a, b, c in graph["edges"] if name in (a, b)
            )
            edges = ", ".join(f"{other} {cost}" for other, cost in ways)
            rows.append([name, *([str(node["h"])] if has_h else []), edges])
        return rows

    def cell(x: int, y: int) -> str:
        text = {scene.start: "start", scene.goal: "goal"}.get((x, y))
        text = text or str(scene.grid.costs[y, x] or "wall")
        return text + (f" (step {drill.badges[x, y]})" if (x, y) in drill.badges else "")

    columns = range(scene.grid.width)
    body = [[f"row {y}", *(cell(x, y) for x in columns)] for y in range(scene.grid.height)]
    return [["", *(f"column {x}" for x in columns)], *body]


def described(drill: Drill) -> str:
    """Return the picture's text for a screen reader."""
    header, *rows = world_in_words(drill)
    return " ".join(
        ", ".join(f"{head} {text}".strip() for head, text in zip(header, row, strict=True)) + "."
        for row in rows
    )
