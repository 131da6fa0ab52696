"""What a query adds to any board: blocked nodes, a round robot and a movement range."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import numpy as np

from ...analysis.ranges import Area
from ...query import Body
from ..geometry import UPRIGHT, Node, Rect
from .board import Board, Pane
from .marks import crosses
from .numerals import exact

_CROSSED_FROM = 7  # points across; a smaller blocked node is a dot
_CIRCLE = np.sin(np.linspace(0, 2 * np.pi, 49)[:, None] + (0, np.pi / 2))


def body_of(options: Mapping[str, Any]) -> Body:
    """Return a body's radius and margin, without any square size."""
    return Body(1, options.get("radius", 0), options.get("margin", 0))


def blocked_in(options: Mapping[str, Any]) -> tuple[Node, ...]:
    return tuple(options.get("blocked") or ())


@lru_cache(2)
def _positions(board: Board, nodes: tuple[Node, ...]) -> np.ndarray:
    return board.positions([node for node in nodes if board.contains(node)])


@lru_cache(1)
def positions_in(board: Board, area: Area[Any]) -> np.ndarray:
    return board.positions(area.cells)


def paint_blocked(pane: Pane, size: float, thin: bool = False) -> None:
    """Paint a cross on each blocked node. A `thin` one leaves the text under it legible."""
    if not (blocked := blocked_in(pane.options)):
        return
    centres, painter = pane.viewport.centres(_positions(pane.board, blocked)), pane.painter
    centres = centres[pane.viewport.sees(centres, size)]
    if size < _CROSSED_FROM:
        strokes, width = np.tile(centres, 2), max(size, 4)
    else:
        strokes, width = crosses(centres, size), 2 if thin else min(max(size / 6, 1.6), 5)
    if not thin:
        painter.segments(strokes, width + 2, "ground")
    painter.segments(strokes, width, "blocked")


def paint_robot(pane: Pane, position: np.ndarray, role: str) -> None:
    """Paint the robot's disc, at its true size."""
    radius = body_of(pane.options).radius
    if radius and pane.viewport.slant != UPRIGHT:  # an ellipse
        rim = pane.viewport.centres(position + radius * _CIRCLE)
        pane.painter.segments(np.hstack([rim[:-1], rim[1:]]), 2, role)
    elif reach := radius * pane.viewport.scale:
        x, y = pane.viewport.centres(position).tolist()
        disc = Rect(x, y, 0, 0).inset(-reach)
        pane.painter.box(disc, f"clear {role}", reach)
        pane.painter.box(disc, role, reach, min(2, reach))


def legend(pane: Pane) -> dict[str, str]:
    """Return the legend of these marks, and of the world's links and fences."""
    body = body_of(pane.options)
    entries = (
        ("blocked (×)", "blocked", blocked_in(pane.options)),
        ("in range", "range", pane.area),
        ("too near a wall", "clearance", body.radius),
        ("margin", "pale clearance", body.margin),
    )
    return {label: role for label, role, shown in entries if shown} | pane.board.passages_legend


@lru_cache(1)
def _cost_within(area: Area[Any], node: Node) -> float:
    if isinstance(area.cells, list):
        return float(area.costs[area.cells.index(node)])
    return float(area.costs[(area.cells == node).all(axis=1).argmax()])


def describe(pane: Pane, node: Node) -> list[str]:
    if node in blocked_in(pane.options):
        return ["blocked"]
    if pane.area and node in pane.area:
        return [f"in range for {exact(_cost_within(pane.area, node))}"]
    return []
