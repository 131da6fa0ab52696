"""The board of a problem. States have no places, so it shows one, and the search is its tree."""

import copy
from typing import Any, ClassVar

import numpy as np

from ...analysis.ranges import Area
from ...errors import InputError
from ...scene import Scene
from ...searching.locks import Carrying
from ...searching.routes import Dots, Visit
from ...wording import isolated
from ...worlds.problems.shapes import BuiltIn
from ...worlds.world import Numbering
from ..draw.line import Line
from ..draw.painter import Painter
from ..geometry import Node, Point, Rect, Viewport
from .board import Board, Pane, Ranking, Showing, Switches, Thumbnail
from .state_pictures import Posture, picture_for

_NOWHERE = np.empty((0, 2))


class StateBoard(Board):
    noun, last_tie, largest_scale = "state", "the one met first", 1000
    has_cells = prints_costs = prints_h = False
    has_states = True
    truth_legend: ClassVar = {}
    _met: Numbering | None = None  # the states of one search, if it is that search's board

    def __init__(self, scene: Scene, is_tour: bool = False) -> None:
        self.picture, self._problem, self.count = picture_for(scene), scene._puzzle, 0
        self.extent = Rect(0, 0, *self.picture.size)
        self.start = scene.start
        if scene.grid is not None:
            self.start = Visit(scene.start, Dots(one for one in scene.goals if one != scene.start))
            if doors := scene.options.get("doors"):
                left = self.start.left if is_tour else Dots()
                keys, switched = doors.at_start(scene.start)
                self.start = Carrying(scene.start, keys, switched, left)
        self.summary = self._problem.summary if isinstance(self._problem, BuiltIn) else "a problem"

    def having_met(self, states: Numbering) -> "StateBoard":
        twin = copy.copy(self)
        twin._met = states
        return twin

    def contains(self, node: Node) -> bool:
        return bool(self._met and node is not None and self._met.find(node))

    def is_free(self, node: Node) -> bool:
        return True

    def name(self, node: Node) -> str:
        return isolated(self.picture.name(node))

    def describe(self, scene: Scene, node: Node) -> str:
        return self.name(node)

    def read_nodes(self, written: Any, what: str) -> list[Node]:
        raise InputError(f"{what} is for grids and graphs, and this is a puzzle; leave it out")

    def heuristics(self, scene: Scene, options: dict[str, Any]) -> dict[str | None, str]:
        names = self._problem.heuristics if isinstance(self._problem, BuiltIn) else {}
        usual = "Linear conflict" if names else "The problem's h"
        return dict([(None, f"{usual} (default)"), *names.items(), ("zero", "Zero")])

    def paint_ground(self, pane: Pane, showing: Showing) -> None:
        self.picture.paint(pane.painter, pane.viewport.placed(self.extent), Posture(self.start))

    def thumbnail(self, scene: Scene, area: Area[Any] | None) -> Thumbnail:
        def paint(painter: Painter, rect: Rect, landscape: bool) -> None:
            self.picture.paint(painter, rect, Posture(self.start))

        return Thumbnail(self.picture.size, paint, _NOWHERE)

    def margin(self, scale: float, switches: Switches) -> Point:
        return 0, 0

    def content(self, viewport: Viewport, switches: Switches) -> Rect:
        return viewport.pane

    def is_numbered(self, viewport: Viewport, switches: Switches) -> bool:
        return True

    def numbers_key(self, ranking: Ranking) -> str:
        return "under each state: " + ("g + h = f" if ranking == "f" else ranking)

    # States are not placed, so there is nothing to find, to measure or to mark on it.

    def positions(self, nodes: Any) -> np.ndarray:
        return np.zeros((len(nodes), 2))

    def node_at(self, viewport: Viewport, point: Point) -> None:
        return None

    def describe_query(self, pane: Pane, node: Node) -> list[str]:
        return []

    def array(self, table: Any, dtype: type) -> np.ndarray:
        return np.asarray(table, dtype)[None]

    def value(self, array: np.ndarray, node: Node) -> Any:
        assert self._met
        return array[0, self._met.find(node)]

    def line(self, path: Any) -> Line:
        return Line(_NOWHERE)
