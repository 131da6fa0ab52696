"""The gestures that draw on a grid: paint, links, fences and blocks."""

import math
from collections.abc import Callable

import numpy as np

from pathfinder.figures.geometry import Cell, Node, Point, Rect

from ..model.passages import Pair
from ..ui.control import Gesture, Press
from .shared import Shared

DRAG_FROM = 4  # points; less movement than this is a click


class OnBoard(Gesture):
    """It lapses if another scene is opened meanwhile."""

    def __init__(self, shared: Shared, pane: Rect, press: Press) -> None:
        self.shared, self.pane, self.last = shared, pane, press.point
        self._lineage = shared.document.state.lineage

    @property
    def has_lapsed(self) -> bool:
        return self.shared.document.state.lineage != self._lineage

    def cell(self, point: Point) -> Cell:
        return self.shared.document.cells.cell_at(self.shared.camera.viewport(self.pane), point)

    def node(self, point: Point) -> Node | None:
        return self.shared.document.board.node_at(self.shared.camera.viewport(self.pane), point)


class Stroke(OnBoard):
    """Where a plain click has a meaning of its own, drawing waits for a drag."""

    def __init__(
        self, shared: Shared, pane: Rect, press: Press, tool: str,
        click: Callable[[Cell], object] | None,
    ) -> None:  # fmt: skip
        super().__init__(shared, pane, press)
        self.tool, self.editor, self._click = tool, shared.editor, click
        self.erases, self.first = press.button == "right", self.cell(press.point)
        self.begin()
        self.drag(press.point)

    def drag(self, point: Point) -> None:
        if not (self.has_lapsed or (self._click and math.dist(point, self.last) < DRAG_FROM)):
            self._click = None
            self.follow(point)
            self.last = point

    def release(self, point: Point) -> None:
        if self.has_lapsed:
            return
        if self._click:
            self._click(self.first)
        else:
            self.follow(point)
            self.finish(point)

    def passed(self, point: Point) -> list[Cell]:
        """Return the cells from the last point to this one."""
        cells = self.shared.document.cells.cells_between(self.cell(self.last), self.cell(point))
        return [(x, y) for x, y in cells.tolist()]

    def begin(self) -> None:
        pass

    def follow(self, point: Point) -> None:
        pass

    def finish(self, point: Point) -> None:
        pass


class Paint(Stroke):
    def follow(self, point: Point) -> None:
        if self.editor.shape == "brush":
            self._draw(self.editor.draw_line, self.cell(self.last), point)
        else:
            self.editor.pending = self.first, self.cell(point)

    def finish(self, point: Point) -> None:
        if (shape := self.editor.shape) != "brush":
            draw = self.editor.fill if shape == "rectangle" else self.editor.draw_line
            self._draw(draw, self.first, point)

    def _draw(self, draw: Callable[..., None], start: Cell, point: Point) -> None:
        draw(start, self.cell(point), self.editor.cost(self.tool), self.tool == "erase")


class Link(Stroke):
    def follow(self, point: Point) -> None:
        if self.erases:
            self.editor.unlink(set(self.passed(point)))
        else:
            self.editor.pending, self.editor.is_linking = (self.first, self.cell(point)), True

    def finish(self, point: Point) -> None:
        if not self.erases:
            self.editor.link(self.first, self.cell(point))


class Block(Stroke):
    """A stroke that begins on a blocked cell frees cells."""

    def begin(self) -> None:
        self.erases |= self.first in (self.shared.settings.options["blocked"] or ())

    def follow(self, point: Point) -> None:
        self.editor.block(self.passed(point), on=not self.erases)


class Fence(Stroke):
    """It fences each two neighbours that the pointer passes between, so a stroke leaves no gap.

    A one-way fence can be crossed from the side on which the stroke began.
    """

    def begin(self) -> None:
        self._hand = 0  # which side of the stroke that is, once it has passed between two cells
        self._origin = self._position(self.last)

    def _position(self, point: Point) -> np.ndarray:
        # Nudged, so that no stroke runs exactly through the middle of a cell.
        return np.subtract(
            self.shared.camera.viewport(self.pane).position(point), (0.50001, 0.50002)
        )

    def follow(self, point: Point) -> None:
        if sides := self._sides_along(point):
            self.editor.fence(sides, self.erases)

    def finish(self, point: Point) -> None:
        viewport = self.shared.camera.viewport(self.pane)
        if not self._hand and (side := self.shared.document.cells.side_at(viewport, point)):
            self.editor.fence([side], self.erases)

    def _sides_along(self, point: Point) -> list[Pair]:
        board, start, end = self.shared.document.cells, *map(self._position, (self.last, point))
        passed = np.array(self.passed(point))
        near = np.unique(np.vstack([passed, *board.tiling.neighbours(passed)]), axis=0)
        around = board.tiling.neighbours(near)
        tails, heads = np.repeat(near, around.shape[1], axis=0), around.reshape(-1, 2)
        a, b = board.positions(tails), board.positions(heads)
        # Each pair is here both ways round. This keeps the way that crosses from left to right.
        is_crossed = _is_left(start, end, a) & ~_is_left(start, end, b)
        is_crossed &= _is_left(a, b, start) != _is_left(a, b, end)
        if not is_crossed.any():
            return []
        if not self._hand:
            from_left, from_right = (
                np.hypot(*(ends[is_crossed] - self._origin).T) for ends in (a, b)
            )
            self._hand = 1 if from_left.min() <= from_right.min() else -1
        pairs = np.stack([tails, heads][:: self._hand], axis=1)[is_crossed].tolist()
        sides = (((x, y), (across, down)) for (x, y), (across, down) in pairs)
        return [side for side in sides if all(map(board.contains, side))]


def _is_left(start: np.ndarray, end: np.ndarray, points: np.ndarray) -> np.ndarray:
    """Return whether each point is to the left of the line from start to end."""
    line, offsets = end - start, points - start
    return line[..., 0] * offsets[..., 1] < line[..., 1] * offsets[..., 0]


STROKES: dict[str, type[Stroke]] = {"link": Link, "fence": Fence, "block": Block}
