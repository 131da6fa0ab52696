"""What the pointer does to a graph on the Edit tab, and what shows it beforehand."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from pathfinder.figures.boards.board import Pane
from pathfinder.figures.boards.graph import GraphBoard, Part
from pathfinder.figures.geometry import Node, Point, Rect

from ...model.graph_edits import mention_idle_h
from ...shell import gestures
from ...shell.shared import Shared
from ...shell.strokes import DRAG_FROM, OnBoard
from ...ui.control import Gesture, Press
from .state import GridTab

_MARKING = "start", "goal", "block"  # the tools that leave the graph as it is
_GRAIN = 8  # points; a node is put down to about this
_MOST_MOVED_LIVE = 3000  # nodes; a larger graph is remade only when the node is put down


def part_at(shared: Shared, pane: Rect, point: Point) -> Part | None:
    board = shared.document.board
    assert isinstance(board, GraphBoard)
    return board.part_at(shared.camera.viewport(pane), shared.settings.switches, point)


class _Tool(OnBoard):
    """A press that becomes a click or a drag."""

    def __init__(self, tab: GridTab, pane: Rect, press: Press, click: Callable[[], object]) -> None:
        super().__init__(tab.shared, pane, press)
        self.tab, self._click, self.is_drag = tab, click, False

    def spot(self, point: Point) -> tuple[np.ndarray, float]:
        """Return where a node that is put down here goes, and how finely."""
        viewport = self.shared.camera.viewport(self.pane)
        x, y, width, height = self.pane.inset(12)
        inside = np.clip(point, (x, y), (x + width, y + height))
        return np.subtract(viewport.position(tuple(inside)), 0.5), _GRAIN / viewport.scale

    def drag(self, point: Point) -> None:
        self.is_drag |= math.dist(point, self.last) >= DRAG_FROM
        if self.is_drag and not self.has_lapsed:
            self.follow(point)
            self.last = point

    def release(self, point: Point) -> None:
        if self.has_lapsed:
            return
        if self.is_drag:
            self.finish(point)
        else:
            self._click()

    def follow(self, point: Point) -> None:
        self.shared.camera.pan(self.pane, point[0] - self.last[0], point[1] - self.last[1])

    def finish(self, point: Point) -> None:
        pass


class _FromNode(_Tool):
    """A drag that begins on a node, and is shown as a line from it."""

    def __init__(self, tab: GridTab, pane: Rect, press: Press, node: Node) -> None:
        super().__init__(tab, pane, press, partial(tab.questions.ask_at_node, node, "name"))
        self.held = node

    def follow(self, point: Point) -> None:
        pass


class _Join(_FromNode):
    """Where there is no node to end on, it makes one."""

    def drag(self, point: Point) -> None:
        if self.is_drag or self.node(point) != self.held:  # until then it may be an unsteady click
            super().drag(point)

    def finish(self, point: Point) -> None:
        edits, head = self.tab.graph, self.node(point)
        if head == self.held:
            self.shared.notices.say(
                "No path uses an edge from a node to itself, so none was drawn."
            )
        elif self.pane.holds(point):
            head = edits.add_node(*self.spot(point)) if head is None else head
            edits.join(self.held, head)
            self.tab.questions.ask_cost(self.held, head)


class _Move(_FromNode):
    def __init__(self, tab: GridTab, pane: Rect, press: Press, node: Node) -> None:
        super().__init__(tab, pane, press, node)
        centre = self.shared.camera.viewport(pane).centres(
            self.shared.document.board.positions([node])
        )
        self._grip = centre[0] - press.point

    def follow(self, point: Point) -> None:
        if self.shared.document.board.count <= _MOST_MOVED_LIVE:
            self.finish(point)

    def finish(self, point: Point) -> None:
        self.tab.graph.move_node(self.held, *self.spot(tuple(self._grip + point)))


def _erase(tab: GridTab, part: Part) -> None:
    (tab.graph.delete_edge if part.kind == "edge" else tab.graph.delete_node)(*part.nodes)


def _ask(tab: GridTab, part: Part) -> None:
    if part.kind == "edge":
        tab.questions.ask_cost(*part.nodes)
    else:
        tab.questions.ask_at_node(part.nodes[0], "h" if tab.graph.chart.parts.own else "name")


def _mark(tab: GridTab, tool: str, node: Node) -> None:
    if tool == "block":
        tab.shared.editor.toggle_block(node)
    else:
        (tab.graph.make_start if tool == "start" else tab.shared.document.toggle_goal)(node)
        mention_idle_h(tab.shared.document, tab.shared.notices)


def begin(tab: GridTab, pane: Rect, press: Press) -> Gesture | None:
    shared, part = tab.shared, part_at(tab.shared, pane, press.point)
    tool = "erase" if press.button == "right" else "move" if press.shift else tab.graph_tool
    if press.button == "middle" or press.control or tool in _MARKING:
        return gestures.begin(shared, pane, press, "nothing", partial(_mark, tab, tool))
    if part and part.kind == "node" and tool != "erase":
        return (_Join if tool == "draw" else _Move)(tab, pane, press, part.nodes[0])

    def click() -> None:
        if part:
            (_erase if tool == "erase" else _ask)(tab, part)
        elif tool == "draw" and not press.ends_typing:
            tab.graph.add_node(*gesture.spot(press.point))

    gesture = _Tool(tab, pane, press, click)
    return gesture


def paint_intent(tab: GridTab, pane: Pane, gesture: Gesture | None, pointer: Point | None) -> None:
    """Paint the line that is being dragged out, or the edge that a click would change."""
    board, viewport, painter = pane.board, pane.viewport, pane.painter
    if isinstance(gesture, _FromNode) and gesture.is_drag and not gesture.has_lapsed:
        (start,) = viewport.centres(board.positions([gesture.held]))
        painter.segments(np.append(start, gesture.last)[None], 3, "accent")
        if isinstance(gesture, _Join) and gesture.node(gesture.last) is None:
            painter.discs(np.array([gesture.last]), board.token_size(pane), "accent")
    elif pointer and not gesture and tab.graph_tool not in _MARKING:
        part = part_at(tab.shared, viewport.pane, pointer)
        if part and part.kind == "edge":
            tail, head = viewport.centres(board.positions(part.nodes))
            painter.segments(np.append(tail, head)[None], 9, "highlight")
