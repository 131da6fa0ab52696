"""What the pointer does with the Squad mode's own tools."""

import math

import numpy as np

from pathfinder.figures.geometry import Point, Rect

from ...shell.strokes import DRAG_FROM, OnBoard
from ...ui.control import Press
from .state import ADD, SquadTab


class Command(OnBoard):
    """A drag selects the units in its box. A click selects one, or sends those that are."""

    def __init__(self, tab: SquadTab, pane: Rect, press: Press) -> None:
        super().__init__(tab.shared, pane, press)
        self._tab, self._press = tab, press
        self.box: Rect | None = None
        self._unit = self._unit_at(press.point)  # now, as it may have walked on by the release

    def _unit_at(self, point: Point) -> int | None:
        squad = self._tab.squad
        return squad.unit_at(self.shared.camera.viewport(self.pane), point) if squad else None

    def drag(self, point: Point) -> None:
        first = self._press.point
        if self._press.button == "left" and (self.box or math.dist(point, first) >= 2 * DRAG_FROM):
            self.box = Rect(*first, 0, 0).around(Rect(*point, 0, 0))

    def release(self, point: Point) -> None:
        tab, is_left = self._tab, self._press.button == "left"
        tab.sync()
        if self.has_lapsed or tab.refusal:
            return
        self.drag(point)
        clicked = np.arange(tab.count) == self._unit
        if self.box:
            tab.selected = self._inside(self.box) | (tab.selected & self._press.shift)
        elif tab.own_tool == ADD and (clicked.any() or not is_left):
            tab.remove(clicked)
        elif clicked.any() and is_left:
            tab.selected = clicked ^ (tab.selected & self._press.shift)
        elif (cell := self.node(point)) is None:
            tab.selected = clicked
        elif tab.own_tool == ADD:
            tab.add(np.array([cell]))
        else:
            tab.send(cell)

    def _inside(self, box: Rect) -> np.ndarray:
        if not (squad := self._tab.squad):
            return np.zeros(0, bool)
        viewport = self.shared.camera.viewport(self.pane)
        return viewport._replace(pane=box).sees(
            viewport.centres(squad.units.positions), viewport.scale / 4
        )
