"""What the pointer does on the board."""

import math
from collections.abc import Callable
from typing import Literal

import numpy as np

from pathfinder.figures.boards import scenery
from pathfinder.figures.boards.board import Pane
from pathfinder.figures.boards.marks import paint_outline, sides_of
from pathfinder.figures.geometry import UPRIGHT, Node, Point, Rect, Viewport

from ..entities.markers import Cursor, Mark
from ..model.editor import BRUSHES
from ..model.graph_edits import mention_idle_h
from ..stage.entity import Entity
from ..ui.control import Gesture, Press
from .shared import Shared
from .strokes import DRAG_FROM, STROKES, OnBoard, Paint

# What a view lets the pointer change, besides the endpoints. A drag that changes nothing pans.
Edits = Literal["nothing", "cells"]


class Pan(OnBoard):
    """If the pointer hardly moves, it is a click on a node."""

    def __init__(
        self,
        shared: Shared,
        pane: Rect,
        press: Press,
        click: Callable[[Node], object] | None = None,
    ) -> None:
        super().__init__(shared, pane, press)
        self._click = click

    def drag(self, point: Point) -> None:
        if self._click and math.dist(point, self.last) < DRAG_FROM:
            return
        self.shared.camera.pan(self.pane, point[0] - self.last[0], point[1] - self.last[1])
        self.last, self._click = point, None

    def release(self, point: Point) -> None:
        if self._click and (node := self.node(point)) is not None:
            self._click(node)


class _DragEndpoint(Pan):
    def __init__(
        self, shared: Shared, pane: Rect, press: Press, click: Callable[[Node], object] | None,
        endpoint: int,
    ) -> None:  # fmt: skip
        super().__init__(shared, pane, press, click)
        self._endpoint, self._goals = endpoint, shared.document.scene.goals
        self._middle = (shared.settings.unit_size - 1) // 2

    def drag(self, point: Point) -> None:
        if math.dist(point, self.last) >= DRAG_FROM:
            self._click = None
        viewport = self.shared.camera.viewport(self.pane)
        across, down = viewport.slant.point(shift := self._middle * viewport.scale, shift)
        node = self.node((point[0] - across, point[1] - down))
        self.shared.document.move(
            self._endpoint, node, bool(self.shared.settings.options["within"])
        )

    def release(self, point: Point) -> None:
        super().release(point)
        if self.shared.document.scene.goals != self._goals:
            mention_idle_h(self.shared.document, self.shared.notices)


def _endpoint_at(shared: Shared, viewport: Viewport, point: Point) -> int | None:
    scene, board, side = shared.document.scene, shared.document.board, shared.settings.unit_size
    ends = [scene.start, *scene.goals]
    if (node := board.node_at(viewport, point)) in ends:
        return ends.index(node)
    centres = viewport.centres(board.positions(ends) + (side - 1) / 2)
    gaps = np.abs(centres - point).max(axis=1)
    reach = max(side * viewport.scale / 2 * board.has_cells, 8)
    if gaps.min() <= reach:
        return int(gaps.argmin())
    if shared.appearance.is_landscape:
        under = scenery.standing_at(point, viewport, centres, side)
        under[0] &= not shared.tabs.current.has_set_out
        return int(under.argmax()) if under.any() else None
    return None


def _paints(shared: Shared, edits: Edits) -> bool:
    return edits != "nothing" and shared.document.board.has_cells


def begin(
    shared: Shared, pane: Rect, press: Press, edits: Edits, click: Callable[[Node], object] | None
) -> Gesture | None:
    """Return the gesture that a press begins. `click` takes a plain click on a node."""
    viewport, paints = shared.camera.viewport(pane), _paints(shared, edits)
    if press.button == "middle" or press.control or not shared.document.has_scene:
        return Pan(shared, pane, press)
    is_plain, tool = press.button == "left" and not press.shift, shared.editor.tool
    click = click if is_plain else None
    if press.button == "right":  # it erases what the tool draws
        tool = tool if tool in STROKES else "erase"
    elif press.shift:
        tool = "mud"
    endpoint = _endpoint_at(shared, viewport, press.point) if press.button == "left" else None
    if tool == "goal" and paints and endpoint != 0:
        goals = shared.document.scene.goals
        node = (
            goals[endpoint - 1]
            if endpoint
            else shared.document.board.node_at(viewport, press.point)
        )
        shared.document.toggle_goal(node, bool(shared.settings.options["within"]))
        return None
    if tool == "block" and is_plain and edits != "nothing":
        click = shared.editor.toggle_block
    elif tool in STROKES and paints and not click:  # links and fences may begin at an endpoint
        endpoint = None
    if endpoint is not None:
        return _DragEndpoint(shared, pane, press, click, endpoint)
    if paints:
        return STROKES.get(tool, Paint)(shared, pane, press, tool, click)
    return Pan(shared, pane, press, click)


def cursor(shared: Shared, node: Node, edits: Edits) -> Entity:
    """Return what shows the node under the pointer."""
    editor = shared.editor
    if not _paints(shared, edits):
        return Mark(node)
    return Cursor(
        node, editor.size if editor.tool in BRUSHES and editor.shape != "rectangle" else 1
    )


def paint_pending(shared: Shared, pane: Pane) -> None:
    """Paint what a gesture that is under way will do."""
    editor, viewport, board = shared.editor, pane.viewport, pane.board
    if not (editor.pending and board.has_cells):
        return
    ends = viewport.centres(board.positions(editor.pending))
    if editor.is_linking:
        pane.painter.segments(ends.reshape(1, 4), 3, "accent")
        pane.painter.discs(ends, 9, "accent")
    elif editor.shape == "line":
        pane.painter.segments(ends.reshape(1, 4), max(editor.size * viewport.scale, 2), "arrow")
    else:
        (left, top), (right, bottom) = np.sort(editor.pending, axis=0).tolist()
        extent = shared.document.cells.tiling.extent((left, top, right + 1, bottom + 1))
        if pane.is_pictorial or viewport.slant != UPRIGHT:
            corners = viewport.centres(np.subtract(extent.corners, 0.5))
            paint_outline(pane, sides_of(corners), 2, "ink")
        else:
            pane.painter.box(viewport.placed(extent), "arrow")
