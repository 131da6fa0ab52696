"""The drawing tools, the generators and new worlds."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

import pathfinder as pf
from pathfinder.figures.geometry import Bounds, Cell, Node
from pathfinder.figures.searches import algorithms
from pathfinder.formats.generators import GENERATORS
from pathfinder.grid import assembled
from pathfinder.wording import counted

from . import blocking, passages
from .camera import Camera
from .dialogs import Action, Question, nothing
from .document import NEW_PUZZLE, Document
from .graph_edits import new_graph
from .notices import Notices
from .passages import Pair
from .puzzle_edits import PuzzleEdits, new_puzzle
from .settings import Settings
from .tasks import Tasks

SMALLEST_SIDE, LARGEST_SIDE = 3, 4096
LARGEST_BRUSH = 33
BRUSHES = "wall", "mud", "erase"  # the tools that have a shape and a size


def _kind_of(world: Any) -> str | None:
    return world.hex if isinstance(world, pf.Grid) else type(world).__name__


class Editor:
    def __init__(
        self, document: Document, settings: Settings, camera: Camera, tasks: Tasks,
        notices: Notices, unless_unsaved: Callable[[Action], None],
    ) -> None:  # fmt: skip
        self.puzzles = PuzzleEdits(document)
        self._unless_unsaved = unless_unsaved
        self._document, self._tasks, self._notices = document, tasks, notices
        self._settings, self._camera = settings, camera
        self.tool = "wall"  # or mud, erase, goal, link, fence, block
        self.shape = "brush"  # or line, rectangle
        self.size = 1
        self.mud, self.link_cost = 5.0, 1.0
        self.one_way = False  # for links and fences
        self.pending: tuple[Cell, Cell] | None = None  # a line, rectangle or link being dragged out
        self.is_linking = False  # so it is a link
        self._asked: dict[str, Any] | None = None
        self._is_adjusting = False
        self._seed = 1  # for the next generator, when the grid has no recipe

    def cost(self, tool: str) -> float:
        return {"wall": 0, "mud": self.mud, "erase": 1}[tool]

    def resize_brush(self, size: float) -> None:
        self.size = min(max(round(size), 1), LARGEST_BRUSH)

    def _clipped(self, cells: Any, margin: int = 0) -> Bounds:
        """Return the part of the grid that holds some cells, and so many more on each side."""
        grid = self._document.grid
        corners = np.min(cells, axis=0) - margin, np.max(cells, axis=0) + margin + 1
        (left, top), (right, bottom) = np.clip(corners, 0, (grid.width, grid.height)).tolist()
        return left, top, right, bottom

    def draw_line(self, start: Cell, end: Cell, cost: float, erases: bool = False) -> None:
        board, reach = self._document.cells, self.size // 2 + 1
        line, side = board.cells_between(start, end), 2 * reach + 1
        left, top, right, bottom = bounds = self._clipped(line, reach)
        # On hexes, a brush's shape depends on whether its row and its column are odd.
        stamps = np.zeros((2, 2, side, side), bool)
        for x, y in np.ndindex(2, 2):
            across, down = (board.brush((x, y), self.size) - (x, y) + reach).T
            stamps[x, y, down, across] = True
        padded = np.zeros((bottom - top + 2 * side, right - left + 2 * side), bool)
        for x, y in line.tolist():
            if left - reach <= x < right + reach and top - reach <= y < bottom + reach:
                row, column = y - top + side - reach, x - left + side - reach
                padded[row : row + side, column : column + side] |= stamps[x & 1, y & 1]
        self._paint(bounds, padded[side:-side, side:-side], cost, erases)

    def fill(self, start: Cell, end: Cell, cost: float, erases: bool = False) -> None:
        self._paint(self._clipped([start, end]), np.array(True), cost, erases)

    def _paint(self, bounds: Bounds, cells: np.ndarray, cost: float, erases: bool) -> None:
        self._seed = self.recipe["seed"]
        self._document.paint(bounds, cells, cost, erases)

    def link(self, start: Cell, end: Cell) -> None:
        """Link two cells, in place of any link between them."""
        board = self._document.board
        costs = self.link_cost, None if self.one_way else self.link_cost
        if start == end or not (board.contains(start) and board.contains(end)):
            self._notices.say("To draw a link, drag from one cell to another.")
            return
        self._set([(start, end)], links=costs)
        if not (board.is_free(start) and board.is_free(end)):
            self._notices.say("This link ends on a wall, so it cannot be taken yet.")

    def unlink(self, cells: set[Cell]) -> None:
        document = self._document
        document.set_passages(passages.cleared(document.grid, cells.__contains__))

    def fence(self, sides: Iterable[Pair], erases: bool = False) -> None:
        """Fence some sides. A one-way fence lets a unit cross from the first cell to the second."""
        self._set(sides, fences=(not (erases or self.one_way), not erases))

    def _set(self, pairs: Iterable[Pair], **part: Any) -> None:
        self._seed, grid = self.recipe["seed"], self._document.grid
        changes = {pair: passages.between(grid, pair)._replace(**part) for pair in pairs}
        self._document.set_passages(changes)

    def block(self, nodes: Iterable[Node], on: bool) -> None:
        """Block or free nodes, but never block the start, where the unit itself stands."""
        document, now = self._document, self._settings.options["blocked"] or ()
        if on:
            new = (
                node
                for node in filter(document.board.contains, nodes)
                if document.board.is_free(node)
            )
            wanted = tuple(dict.fromkeys([*now, *(n for n in new if n != document.scene.start)]))
        else:
            gone = set(nodes)
            wanted = tuple(node for node in now if node not in gone)
        if wanted != now:
            self._settings.stage_blocked(None)
            document.block(wanted)

    def toggle_block(self, node: Node) -> None:
        self.block([node], node not in (self._settings.options["blocked"] or ()))

    @property
    def recipe(self) -> dict[str, Any]:
        """Return the generator settings on show: those being generated, or else the scene's."""
        if self._asked and self._tasks.busy("generate"):
            return self._asked
        grid, has_cells = self._document.grid, self._document.board.has_cells
        sides = (grid.width, grid.height) if has_cells else (41, 31)
        width, height = (min(max(side, SMALLEST_SIDE), LARGEST_SIDE) for side in sides)
        own = {"kind": None, "width": width, "height": height, "density": None, "seed": self._seed}
        return (self._document.scene.recipe or own) | {"hex": grid.hex if has_cells else None}

    def generate(self, **changes: Any) -> None:
        document, recipe = self._document, self.recipe | changes
        if "kind" in changes:
            recipe["density"] = GENERATORS[recipe["kind"]].density

        def show(made: pf.Scene) -> None:
            if "kind" not in changes and (scene := document.scene).recipe:
                # A slider varies the same scene, which keeps all that the generator did not make.
                grid, old = made.grid, scene.grid
                if old.links or old.fences:
                    fences = passages.fences_that_fit(old, grid.hex)
                    grid = assembled(grid.costs, grid.hex, old.links, fences)
                made = replace(
                    scene, grid=grid, start=made.start, goal=made.goal, recipe=made.recipe,
                    frame=None, notes=(), files=(), _art=None, **blocking.cropped(scene, grid),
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
        self._start(new_graph)

    def start_puzzle(self, kind: str = "sliding") -> None:
        self._start(lambda: pf.Scene(new_puzzle(kind), name=NEW_PUZZLE))

    def _start(self, make: Callable[[], pf.Scene]) -> None:
        def start() -> None:
            self._tasks.cancel("generate")
            self._document.commit()
            self._show(make())
            self._camera.fit()

        self._unless_unsaved(start)

    def lay_out_as(self, layout: Any) -> None:
        """Make the cells squares, for None, or hexes. Each keeps its column and its row."""
        document, grid = self._document, self._document.grid
        if not document.board.has_cells or layout == self.recipe["hex"]:
            return
        is_generated = self.recipe["kind"] and not (document.state.edited or grid.fences)
        if is_generated or self._tasks.busy("generate"):
            self.generate(hex=layout)
            return
        fences, revision = passages.fences_that_fit(grid, layout), document.revision

        def convert() -> None:
            if document.revision == revision:  # a file may have been dropped meanwhile
                new = assembled(grid.costs, layout, grid.links, fences)
                document.commit()
                self._change_world(partial(document.edit, grid=new, recipe=None, _art=None))
                document.commit()

        if lost := {frozenset(fence) for fence in set(grid.fences).difference(fences)}:
            self._notices.dialog = Question(
                f"Remove {counted(len(lost), 'fence')}?",
                "Some fences stand between cells that share no side in this layout.",
                {"Cancel": nothing, "Remove": convert},
            )
        else:
            convert()

    def _show(self, scene: pf.Scene) -> None:
        self._change_world(partial(self._document.replace, scene))

    def _change_world(self, change: Action) -> None:
        """Change the world. Another kind starts wholly in view, with a search that suits it."""
        document, settings = self._document, self._settings
        kind, set_aside = _kind_of(document.grid), settings.set_aside
        change()
        if _kind_of(document.grid) != kind or document.grid is None:
            self._camera.fit()
            settings.change(heuristic=None, visit="nearest")
            if not settings.guarantee().applies:
                settings.change(algorithm=algorithms.USUAL)
        if settings.set_aside not in ("", set_aside):
            self._notices.say(settings.set_aside)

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
        self._is_adjusting, self.pending, self.is_linking = False, None, False
        if not self._tasks.busy("generate"):
            self._document.commit()
