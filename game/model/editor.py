"""The brush, the generators and new worlds."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

import pathfinder as pf
from pathfinder.formats.generators import GENERATORS

from ..geometry import Bounds, Cell
from . import algorithms
from .camera import Camera
from .dialogs import Action
from .document import Document
from .graph_edits import new_graph
from .notices import Notices
from .settings import Settings
from .tasks import Tasks

LARGEST_SIDE = 4096
LARGEST_BRUSH = 33


def line_cells(start: Cell, end: Cell) -> np.ndarray:
    """Joined side to side, so that no diagonal step can slip through a painted wall."""
    span: np.ndarray = np.subtract(end, start)
    crossings = np.concatenate([(np.arange(count) + 0.5) / max(count, 1) for count in abs(span)])
    steps = np.repeat(np.diag(np.sign(span)), abs(span).tolist(), axis=0)
    return np.cumsum(np.vstack([start, steps[np.argsort(crossings, kind="stable")]]), axis=0)


class Editor:
    def __init__(
        self, document: Document, settings: Settings, camera: Camera, tasks: Tasks,
        notices: Notices, unless_unsaved: Callable[[Action], None],
    ) -> None:  # fmt: skip
        self._unless_unsaved = unless_unsaved
        self._document, self._tasks = document, tasks
        self._settings, self._camera = settings, camera
        self.tool = "wall"  # or mud, erase, goal
        self.shape = "brush"  # or line, rectangle
        self.size = 1
        self.mud = 5
        self.pending: tuple[Cell, Cell] | None = None  # a line or rectangle being dragged out
        self._asked: dict[str, Any] | None = None
        self._is_adjusting = False
        self._seed = 1  # for the next generator, when the grid has no recipe

    def cost(self, tool: str) -> int:
        return {"wall": 0, "mud": self.mud, "erase": 1}[tool]

    def resize_brush(self, size: float) -> None:
        self.size = min(max(round(size), 1), LARGEST_BRUSH)

    def extent(self, start: Cell, end: Cell, size: int) -> Bounds:
        """The cells that a brush of this size could touch between two cells, on the grid or off."""
        left, top = np.minimum(start, end) - (size - 1) // 2
        right, bottom = np.maximum(start, end) + size // 2 + 1
        return int(left), int(top), int(right), int(bottom)

    def _clipped(self, bounds: Bounds) -> Bounds:
        grid = self._document.grid
        left, top, right, bottom = np.clip(bounds, 0, (grid.width, grid.height) * 2).tolist()
        return left, top, right, bottom

    def draw_line(self, start: Cell, end: Cell, cost: int) -> None:
        left, top, right, bottom = bounds = self._clipped(self.extent(start, end, self.size))
        cells = np.zeros((bottom - top, right - left), bool)
        for x, y in (line_cells(start, end) - (left, top) - (self.size - 1) // 2).tolist():
            cells[max(y, 0) : max(y + self.size, 0), max(x, 0) : max(x + self.size, 0)] = True
        self._paint(bounds, cells, cost)

    def fill(self, start: Cell, end: Cell, cost: int) -> None:
        self._paint(self._clipped(self.extent(start, end, 1)), np.array(True), cost)

    def _paint(self, bounds: Bounds, cells: np.ndarray, cost: int) -> None:
        self._seed = self.recipe["seed"]
        self._document.paint(bounds, cells, cost)

    @property
    def recipe(self) -> dict[str, Any]:
        """The generator settings on show: those being generated, or else the scene's."""
        if self._asked and self._tasks.busy("generate"):
            return self._asked
        board = self._document.board
        sides = board.extent[2:] if board.has_cells else (41, 31)
        width, height = (min(max(side, 3), LARGEST_SIDE) for side in sides)
        own = {"kind": None, "width": width, "height": height, "density": None, "seed": self._seed}
        return self._document.scene.recipe or own

    def generate(self, **changes: Any) -> None:
        document, recipe = self._document, self.recipe | changes
        if "kind" in changes:
            recipe["density"] = GENERATORS[recipe["kind"]].density

        def show(made: pf.Scene) -> None:
            if "kind" not in changes and (scene := document.scene).recipe:
                # A slider varies the same scene, which keeps its name, description and comments.
                made = replace(
                    scene, grid=made.grid, start=made.start, goal=made.goal, recipe=made.recipe,
                    frame=None, notes=(), files=(),
                )  # fmt: skip
            self._show(made)

        def start() -> None:
            if not self._is_adjusting:
                document.commit()
            self._asked, edition = recipe, document.state.edition

            def done(made: pf.Scene) -> None:
                if document.state.edition == edition:
                    show(made)
                else:  # edited in the meantime
                    self._unless_unsaved(partial(show, made))

            self._tasks.start("generate", "Generating…", partial(pf.generate, **recipe), done)

        self._unless_unsaved(start)

    def start_graph(self) -> None:
        def start() -> None:
            self._tasks.cancel("generate")
            self._document.commit()
            self._show(new_graph())
            self._camera.fit()

        self._unless_unsaved(start)

    def _show(self, scene: pf.Scene) -> None:
        """Another kind of world starts with the whole of it in view, and a search that suits it."""
        changes_kind = type(scene.grid) is not type(self._document.grid)
        self._document.replace(scene)
        if changes_kind:
            self._camera.fit()
            self._settings.change(heuristic=None)
            if not self._settings.guarantee().applies:
                self._settings.change(algorithm=algorithms.USUAL)

    def adjust(self, **changes: Any) -> None:
        """Follow a slider; its whole drag undoes as one step. An edited map is only resized."""
        if not self._document.board.has_cells:  # a graph was opened while a value was being typed
            return
        is_edited = self._document.state.edited and not self._tasks.busy("generate")
        if self.recipe["kind"] and not (is_edited and changes.keys() & {"width", "height"}):
            self.generate(**changes)
        else:
            if not self._is_adjusting:
                self._document.commit()
            size = {"width": self._document.grid.width, "height": self._document.grid.height}
            self._document.resize(**size | changes)
        self._is_adjusting = True

    def finish_gesture(self) -> None:
        self._is_adjusting, self.pending = False, None
        if not self._tasks.busy("generate"):
            self._document.commit()
