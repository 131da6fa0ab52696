"""The part of a view that shows the board, in one pane or in several."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import ClassVar

from pathfinder.figures.boards.board import Pane, Showing
from pathfinder.figures.geometry import Node, Point, Rect

from ..entities.kind import cast_of
from ..entities.markers import CharacterAtStart, Endpoints, Mark
from ..stage.entity import Entity
from ..stage.stage import Stage
from ..ui.control import Control, Gesture, Press
from ..ui.widgets import Ui
from . import gestures
from .steering import steer
from .view import TabView

CONTROL = "Board"


class BoardView(TabView):
    edits: ClassVar[gestures.Edits] = "cells"
    _cast_for: object = None

    @contextmanager
    def pane(
        self, ui: Ui, rect: Rect, showing: Showing, entities: Sequence[Entity] = (),
        click: Callable[[Node], object] | None = None,
    ) -> Iterator[Pane]:  # fmt: skip
        """Open a pane with the tab's stage in it. The block paints between that and the ground."""
        shared, document, painter = self.shared, self.shared.document, ui.painter
        board, settings, viewport = document.board, shared.settings, shared.camera.viewport(rect)
        pane = Pane(
            board, painter, viewport, document.scene, shared.appearance.switches,
            settings.unit_size,
            settings.options, shared.reach.area,
        )  # fmt: skip

        entities = [*entities, *self._cast()]

        def press(press: Press) -> Gesture | None:
            return self.begin_gesture(rect, press, click)

        def zoom(point: Point, amount: float) -> None:
            shared.camera.zoom_at(rect, point, 1.2**amount)

        control = Control(CONTROL, rect, press, zoom, node_at=partial(self._node_at, rect))
        control.steer = partial(steer, shared, rect) if document.has_scene else None
        ui.add(control)
        with painter.clipped(rect):
            if document.has_scene:
                board.paint_ground(pane, showing)
            yield pane
            if document.has_scene:
                self.tab.stage.paint_ground(pane, entities)
                board.paint_details(pane, showing)
                gestures.paint_pending(shared, pane)
        if document.has_scene:
            if pane.switches.landscape and not self.tab.has_set_out:
                entities = [*entities, CharacterAtStart()]
            with painter.clipped(rect.inset(-8)):  # markers are wider than small cells
                self.tab.stage.paint(pane, [*entities, *self.markers(ui)])

    def _cast(self) -> list[Entity]:
        """Return the scene's own entities, standing still."""
        document, shown = self.shared.document, self.tab.shows_cast
        if self._cast_for != (inputs := (document.scene.entities, document.board)):
            cast = (
                [] if shown == "none" else cast_of(document.scene, document.board, shown != "all")
            )
            self._cast_for, self._standing = inputs, Stage(*cast)
        return self._standing.entities

    def begin_gesture(
        self, pane: Rect, press: Press, click: Callable[[Node], object] | None
    ) -> Gesture | None:
        return gestures.begin(self.shared, pane, press, self.edits, click)

    def _node_at(self, pane: Rect, point: Point) -> Node | None:
        return self.shared.document.board.node_at(self.shared.camera.viewport(pane), point)

    def markers(self, ui: Ui) -> Iterator[Entity]:
        yield Endpoints(pointed := self.pointed_node(ui))
        if pointed is not None:
            yield gestures.cursor(self.shared, pointed, self.edits)
        elif (node := self.hovered_node(ui)) is not None:
            yield Mark(node)

    def pointer_on_board(self, ui: Ui) -> Point | None:
        """Return where the pointer is on the board, or None if something covers it there."""
        return ui.controls.pointer if ui.controls.hovered == CONTROL else None

    def pointed_node(self, ui: Ui) -> Node | None:
        if pointer := self.pointer_on_board(ui):
            for pane in self.panes:
                if pane.holds(pointer):
                    return self._node_at(pane, pointer)
        return None

    def hovered_node(self, ui: Ui) -> Node | None:
        """Return the node under the pointer, on the board or on any other control."""
        if ui.controls.hovered == CONTROL:
            return self.pointed_node(ui)
        return ui.controls.node if self.shared.document.board.contains(ui.controls.node) else None

    def describe(self, node: Node | None) -> str:
        document = self.shared.document
        return "" if node is None else document.board.describe(document.scene, node)

    def content(self) -> list[Rect]:
        board, switches = self.shared.document.board, self.shared.settings.switches
        return [board.content(self.shared.camera.viewport(pane), switches) for pane in self.panes]
