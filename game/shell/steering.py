"""Moves the pointer over the board by the arrow keys."""

import math

import numpy as np

from pathfinder.figures.boards.graph import GraphBoard
from pathfinder.figures.geometry import Point, Rect

from ..ui.order import next_spot
from .shared import Shared

_LEAST_STEP = 6  # points; cells that are smaller are passed several at a time


def steer(shared: Shared, pane: Rect, point: Point | None, way: Point) -> Point:
    """Move the pointer, which sets out from the start if that is in sight. The camera follows."""
    document, viewport = shared.document, shared.camera.viewport(pane)
    board = document.board
    if point is None:
        x, y = viewport.centres(board.positions([document.scene.start]))[0].tolist()
        point = (x, y) if pane.holds((x, y)) else pane.centre
    if isinstance(board, GraphBoard):
        spot = np.array(next_spot(viewport.centres(board.chart.positions), point, way))
    else:
        step = np.multiply(way, math.ceil(_LEAST_STEP / viewport.scale), dtype=int)
        last = document.grid.width - 1, document.grid.height - 1
        cell = np.clip(document.cells.cell_at(viewport, point) + step, 0, last)
        spot = viewport.centres(board.positions([cell]))[0]
    if not pane.holds(tuple(spot)):
        left, top, width, height = pane.inset(min(pane.width, pane.height) / 4)
        shared.camera.pan(pane, *np.clip(spot, (left, top), (left + width, top + height)) - spot)
        moved = shared.camera.viewport(pane)
        spot += moved.left - viewport.left, moved.top - viewport.top
    return float(spot[0]), float(spot[1])
