"""What the pointer does on the board."""

import math
from collections.abc import Callable

import numpy as np

from ..entities.entity import unit_centres
from ..geometry import Cell, Lens, Point, Rect
from ..ui.controls import Gesture, Press
from .shared import Shared

_DRAG_FROM = 4  # points; less movement than this is a click


class _OnBoard(Gesture):
    def __init__(self, shared: Shared, pane: Rect, press: Press) -> None:
        self.shared, self.pane, self.last = shared, pane, press.point

    def cell(self, point: Point) -> Cell:
        return self.shared.camera.lens(self.pane).cell(point)


class _Pan(_OnBoard):
    def drag(self, point: Point) -> None:
        self.shared.camera.pan(self.pane, point[0] - self.last[0], point[1] - self.last[1])
        self.last = point


class _Carry(_OnBoard):
    def __init__(self, shared: Shared, pane: Rect, press: Press, endpoint: int) -> None:
        super().__init__(shared, pane, press)
        self._endpoint = endpoint
        self._middle = (shared.settings.unit_size - 1) // 2

    def drag(self, point: Point) -> None:
        x, y = self.cell(point)
        self.shared.document.move(self._endpoint, (x - self._middle, y - self._middle))


class _Paint(_OnBoard):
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
        self._click = click if press.button == "left" and not press.shift else None
        self.drag(press.point)

    def drag(self, point: Point) -> None:
        if self._click and math.dist(point, self.last) < _DRAG_FROM:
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
    scene, side = shared.document.scene, shared.settings.unit_size
    gaps = np.abs(unit_centres(lens, np.array([scene.start, *scene.goals]), side) - point).max(
        axis=1
    )
    return int(gaps.argmin()) if gaps.min() <= max(side * lens.scale / 2, 8) else None


def begin(
    shared: Shared, pane: Rect, press: Press, paints: bool, click: Callable[[Cell], object] | None
) -> Gesture | None:
    """On a board that `paints` nothing, a drag pans. `click` takes a plain click on a cell."""
    lens = shared.camera.lens(pane)
    if press.button == "middle" or press.control or not shared.document.has_scene:
        return _Pan(shared, pane, press)
    tool = "erase" if press.button == "right" else "mud" if press.shift else shared.editor.tool
    endpoint = _endpoint_at(shared, lens, press.point) if press.button == "left" else None
    if tool == "goal" and paints and endpoint != 0:
        goals = shared.document.scene.goals
        shared.document.toggle_goal(goals[endpoint - 1] if endpoint else lens.cell(press.point))
        return None
    if endpoint is not None:
        return _Carry(shared, pane, press, endpoint)
    return _Paint(shared, pane, press, tool, click) if paints else _Pan(shared, pane, press)
