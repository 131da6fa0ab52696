"""The grid in a rectangle, and what the pointer does there."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import numpy as np

from ..board.ground import Overlay
from ..model.camera import Lens
from ..model.document import Cell
from ..model.geometry import Point, Rect
from ..model.session import Session
from ..ui.controls import Control, Gesture, Press
from ..ui.widgets import Ui

if TYPE_CHECKING:
    from .screen import Screen

_DRAG_FROM = 4  # points; less movement than this is a click


class _OnBoard(Gesture):
    def __init__(self, session: Session, pane: Rect, press: Press) -> None:
        self.session, self.pane, self.last = session, pane, press.point

    def cell(self, point: Point) -> Cell:
        return self.session.camera.lens(self.pane).cell(point)


class _Pan(_OnBoard):
    def drag(self, point: Point) -> None:
        self.session.camera.pan(self.pane, point[0] - self.last[0], point[1] - self.last[1])
        self.last = point


class _Carry(_OnBoard):
    def __init__(self, session: Session, pane: Rect, press: Press, endpoint: int) -> None:
        super().__init__(session, pane, press)
        self._endpoint = endpoint
        self._middle = (session.search.options["unit_size"] - 1) // 2

    def drag(self, point: Point) -> None:
        x, y = self.cell(point)
        self.session.document.move(self._endpoint, (x - self._middle, y - self._middle))


class _Paint(_OnBoard):
    """In the Search tab a plain click goes to the cell's step, so painting waits for a drag."""

    def __init__(self, session: Session, pane: Rect, press: Press, tool: str) -> None:
        super().__init__(session, pane, press)
        self._cost, self._from = session.editor.cost(tool), self.cell(press.point)
        self._shape = session.editor.shape
        self._waiting = session.tab == "search" and press.button == "left" and not press.shift
        self.drag(press.point)

    def drag(self, point: Point) -> None:
        self._waiting &= math.dist(point, self.last) < _DRAG_FROM
        if self._waiting:
            return
        if self._shape == "brush":
            self.session.editor.draw_line(self._from, self.cell(point), self._cost)
            self._from = self.cell(point)
        else:
            self.session.editor.pending = self._from, self.cell(point)

    def release(self, point: Point) -> None:
        editor = self.session.editor
        if self._waiting:
            self.session.search.jump_to(self._from)
        else:
            draw = editor.fill if self._shape == "rectangle" else editor.draw_line
            draw(self._from, self.cell(point), self._cost)


def _endpoint_at(session: Session, lens: Lens, point: Point) -> int | None:
    scene, side = session.document.scene, session.search.options["unit_size"]
    gaps = np.abs(lens.centres(np.add([scene.start, *scene.goals], (side - 1) / 2)) - point).max(
        axis=1
    )
    return int(gaps.argmin()) if gaps.min() <= max(side * lens.scale / 2, 8) else None


def _begin(session: Session, pane: Rect, press: Press) -> Gesture | None:
    lens = session.camera.lens(pane)
    if press.button == "middle" or press.control or not session.has_scene:
        return _Pan(session, pane, press)
    tool = "erase" if press.button == "right" else "mud" if press.shift else session.editor.tool
    endpoint = _endpoint_at(session, lens, press.point) if press.button == "left" else None
    if tool == "goal" and session.tab != "compare" and endpoint != 0:
        goals = session.document.scene.goals
        session.document.toggle_goal(goals[endpoint - 1] if endpoint else lens.cell(press.point))
        return None
    if endpoint is not None:
        return _Carry(session, pane, press, endpoint)
    return (
        _Pan(session, pane, press)
        if session.tab == "compare"
        else _Paint(session, pane, press, tool)
    )


def pointed_cell(ui: Ui, session: Session, panes: list[Rect]) -> Cell | None:
    """The cell under the pointer, unless something covers the board there."""
    pointer = ui.controls.pointer
    for pane in panes if ui.controls.hovered == "Board" and pointer else ():
        assert pointer
        cell = session.camera.lens(pane).cell(pointer)
        if pane.holds(pointer) and session.document.contains(cell):
            return cell
    return None


def describe_cell(session: Session, cell: Cell | None) -> str:
    if cell is None:
        return ""
    cost, frame = session.document.grid.costs[cell[1], cell[0]], session.document.scene.frame
    metres = "   {:.2f}, {:.2f} m".format(*frame.to_metres(cell)[0]) if frame else ""
    return f"({cell[0]}, {cell[1]}){metres}   {f'cost {cost}' if cost else 'wall'}"


@contextmanager
def pane(view: "Screen", ui: Ui, rect: Rect, overlay: Overlay) -> Iterator[Lens]:
    """What is painted in the block lies between the ground and the entities."""
    session, editor = view.session, view.session.editor
    lens = session.camera.lens(rect)

    def zoom(point: Point, amount: float) -> None:
        session.camera.zoom_at(rect, point, 1.2**amount)

    ui.add(Control("Board", rect, lambda press: _begin(session, rect, press), zoom))
    with ui.painter.clipped(rect):
        if session.has_scene:
            view.board.paint_ground(ui.painter, lens, overlay)
        yield lens
        if editor.pending and editor.shape == "line":
            ends = lens.centres(np.array(editor.pending)).reshape(1, 4)
            ui.painter.segments(ends, max(editor.size * lens.scale, 2), "arrow")
        elif editor.pending:
            ui.painter.box(lens.rect(editor.extent(*editor.pending, 1)), "arrow")
    brush = (
        1
        if session.tab == "compare" or editor.tool == "goal" or editor.shape == "rectangle"
        else editor.size
    )
    with ui.painter.clipped(rect.inset(-8)):  # markers are wider than small cells
        if session.has_scene:
            view.board.paint_entities(
                ui.painter, lens, pointed_cell(ui, session, view.panes), brush
            )
