"""The board: the part of a view that shows the grid, in one pane or in several."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import ClassVar

import numpy as np

from ..draw.display_list import NUMBERED_FROM, Overlay, Shading
from ..draw.line import MOST_SEGMENTS, Line
from ..draw.painter import Painter
from ..entities.entity import Entity, unit_centres
from ..entities.markers import Cursor, Endpoints
from ..geometry import Cell, Lens, Point, Rect
from ..ui.controls import Control, Gesture, Press
from ..ui.widgets import Ui
from . import gestures
from .view import TabView

_CONTROL = "Board"


class BoardView(TabView):
    paints: ClassVar = True  # if not, a plain drag pans

    @contextmanager
    def pane(
        self, ui: Ui, rect: Rect, overlay: Overlay, entities: Sequence[Entity] = (),
        click: Callable[[Cell], object] | None = None,
    ) -> Iterator[Lens]:  # fmt: skip
        """What is painted in the block lies between the ground and the entities."""
        shared, document, painter = self.shared, self.shared.document, ui.painter
        lens = shared.camera.lens(rect)

        def press(press: Press) -> Gesture | None:
            return gestures.begin(shared, rect, press, self.paints, click)

        def zoom(point: Point, amount: float) -> None:
            shared.camera.zoom_at(rect, point, 1.2**amount)

        ui.add(Control(_CONTROL, rect, press, zoom))
        with painter.clipped(rect):
            if document.has_scene:
                painter.ground(lens, document.terrain, overlay)
            yield lens
            self._paint_pending_shape(painter, lens)
        if document.has_scene:
            with painter.clipped(rect.inset(-8)):  # markers are wider than small cells
                for entity in sorted([*entities, *self._markers(ui)], key=lambda one: one.layer):
                    entity.paint(painter, lens, shared.settings.unit_size)

    def _paint_pending_shape(self, painter: Painter, lens: Lens) -> None:
        editor = self.shared.editor
        if editor.pending and editor.shape == "line":
            ends = lens.centres(np.array(editor.pending)).reshape(1, 4)
            painter.segments(ends, max(editor.size * lens.scale, 2), "arrow")
        elif editor.pending:
            painter.box(lens.rect(editor.extent(*editor.pending, 1)), "arrow")

    def _markers(self, ui: Ui) -> Iterator[Entity]:
        scene, editor, cell = self.shared.document.scene, self.shared.editor, self.pointed_cell(ui)
        yield Endpoints([scene.start, *scene.goals], cell)
        if cell:
            brushing = self.paints and editor.tool != "goal" and editor.shape != "rectangle"
            yield Cursor(cell, editor.size if brushing else 1)

    def paint_path(
        self, ui: Ui, lens: Lens, line: Line, revealed: float = 1, second: bool = False
    ) -> None:
        """The last share of a path, never under 2 points wide. A `second` one is thinner."""
        if len(line.corners) < 2 or not revealed:
            return
        first, last = line.segments_in(lens)
        if len(first) > MOST_SEGMENTS:
            overlay = Overlay(Shading.LINE, values=line.image, hidden=1 - revealed)
            ui.painter.ground(lens, self.shared.document.terrain, overlay)
            return
        lengths, hidden = line.lengths, line.lengths[-1] * (1 - revealed)
        first, last = first[lengths[last] > hidden], last[lengths[last] > hidden]
        unit_size = self.shared.settings.unit_size
        starts, ends = (unit_centres(lens, line.corners[at], unit_size) for at in (first, last))
        cut = np.maximum(hidden - lengths[first], 0) / (lengths[last] - lengths[first])
        segments = np.hstack([starts + (ends - starts) * cut[:, None], ends])
        width = min(max(0.3 * lens.scale, 2), 6) if lens.scale < NUMBERED_FROM else 4
        width = max(width / 2.5, 2) if second else width
        if lens.scale > 1 or len(first) < 200:
            ui.painter.segments(segments, width + 2.5, "outline")
        ui.painter.segments(segments, width, "unit" if second else "path")

    def pointed_cell(self, ui: Ui) -> Cell | None:
        """The cell under the pointer, unless something covers the board there."""
        if (pointer := ui.controls.pointer) and ui.controls.hovered == _CONTROL:
            for pane in self.panes:
                cell = self.shared.camera.lens(pane).cell(pointer)
                if pane.holds(pointer) and self.shared.document.contains(cell):
                    return cell
        return None

    def describe_cell(self, cell: Cell | None) -> str:
        if cell is None:
            return ""
        scene = self.shared.document.scene
        cost = scene.grid.costs[cell[1], cell[0]]
        metres = (
            "   {:.2f}, {:.2f} m".format(*scene.frame.to_metres(cell)[0]) if scene.frame else ""
        )
        return f"({cell[0]}, {cell[1]}){metres}   {f'cost {cost}' if cost else 'wall'}"
