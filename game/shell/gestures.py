"""What the pointer does on the board."""

import math
from collections.abc import Callable
from typing import Literal

import numpy as np

from ..boards.board import Pane
from ..entities.entity import Entity
from ..entities.markers import Cursor, Mark
from ..geometry import Cell, Lens, Node, Point, Rect
from ..model.graph_edits import mention_idle_h
from ..ui.controls import Gesture, Press
from .shared import Shared

# What a view lets the pointer change, besides the endpoints. A drag that changes nothing pans.
Edits = Literal["nothing", "cells"]

DRAG_FROM = 4  # points; less movement than this is a click


class OnBoard(Gesture):
    def __init__(self, shared: Shared, pane: Rect, press: Press) -> None:
        self.shared, self.pane, self.last = shared, pane, press.point

    def cell(self, point: Point) -> Cell:
        return self.shared.camera.lens(self.pane).cell(point)

    def node(self, point: Point) -> Node | None:
        return self.shared.document.board.node_at(self.shared.camera.lens(self.pane), point)


class _Pan(OnBoard):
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


class _Carry(_Pan):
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
        shift = self._middle * self.shared.camera.lens(self.pane).scale
        self.shared.document.move(self._endpoint, self.node((point[0] - shift, point[1] - shift)))

    def release(self, point: Point) -> None:
        super().release(point)
        if self.shared.document.scene.goals != self._goals:
            mention_idle_h(self.shared.document, self.shared.notices)


class _Paint(OnBoard):
    """Where a plain click has a meaning of its own, painting waits for a drag."""

    def __init__(
        self,
        shared: Shared,
        pane: Rect,
        press: Press,
        tool: str,
        click: Callable[[Cell], object] | None,
    ) -> None:
        super().__init__(shared, pane, press)
        self._cost, self._from = shared.editor.cost(tool), self.cell(press.point)
        self._shape = shared.editor.shape
        self._click = click
        self.drag(press.point)

    def drag(self, point: Point) -> None:
        if self._click and math.dist(point, self.last) < DRAG_FROM:
            return
        self._click = None
        if self._shape == "brush":
            self.shared.editor.draw_line(self._from, self.cell(point), self._cost)
            self._from = self.cell(point)
        else:
            self.shared.editor.pending = self._from, self.cell(point)

    def release(self, point: Point) -> None:
        editor = self.shared.editor
        if self._click:
            self._click(self._from)
        else:
            draw = editor.fill if self._shape == "rectangle" else editor.draw_line
            draw(self._from, self.cell(point), self._cost)


def _endpoint_at(shared: Shared, lens: Lens, point: Point) -> int | None:
    scene, board, side = shared.document.scene, shared.document.board, shared.settings.unit_size
    ends = [scene.start, *scene.goals]
    if (node := board.node_at(lens, point)) in ends:
        return ends.index(node)
    gaps = np.abs(lens.centres(board.positions(ends) + (side - 1) / 2) - point).max(axis=1)
    reach = max(side * lens.scale / 2 * board.has_cells, 8)
    return int(gaps.argmin()) if gaps.min() <= reach else None


def _paints(shared: Shared, edits: Edits) -> bool:
    return edits != "nothing" and shared.document.board.has_cells


def begin(
    shared: Shared, pane: Rect, press: Press, edits: Edits, click: Callable[[Node], object] | None
) -> Gesture | None:
    """`click` takes a plain click on a node."""
    lens, paints = shared.camera.lens(pane), _paints(shared, edits)
    if press.button == "middle" or press.control or not shared.document.has_scene:
        return _Pan(shared, pane, press)
    click = click if press.button == "left" and not press.shift else None
    tool = "erase" if press.button == "right" else "mud" if press.shift else shared.editor.tool
    endpoint = _endpoint_at(shared, lens, press.point) if press.button == "left" else None
    if tool == "goal" and paints and endpoint != 0:
        goals = shared.document.scene.goals
        shared.document.toggle_goal(goals[endpoint - 1] if endpoint else lens.cell(press.point))
        return None
    if endpoint is not None:
        return _Carry(shared, pane, press, click, endpoint)
    return _Paint(shared, pane, press, tool, click) if paints else _Pan(shared, pane, press, click)


def cursor(shared: Shared, node: Node, edits: Edits) -> Entity:
    """What shows the node under the pointer."""
    editor = shared.editor
    if not _paints(shared, edits):
        return Mark(node)
    return Cursor(node, editor.size if editor.tool != "goal" and editor.shape != "rectangle" else 1)


def paint_pending(shared: Shared, pane: Pane) -> None:
    """What a gesture that is under way will do."""
    editor, lens = shared.editor, pane.lens
    if editor.pending and editor.shape == "line":
        ends = lens.centres(np.array(editor.pending)).reshape(1, 4)
        pane.painter.segments(ends, max(editor.size * lens.scale, 2), "arrow")
    elif editor.pending:
        pane.painter.box(lens.rect(editor.extent(*editor.pending, 1)), "arrow")
