# ruff: noqa: B027  (a method that is left empty is one that a board may have no use for)
"""What the app asks of any world that it shows.

A node is as the library writes it: a cell, or a name, which may be 0. A position is in the board's
own units, about one to a node, and `Viewport.centres` turns it into points.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, ClassVar, Literal, NamedTuple

import numpy as np

from ...analysis.ranges import Area
from ...errors import InputError
from ...scene import Scene
from ...tracing.climbs import Climb
from ...tracing.jumps import Jumps
from ...tracing.moments import Moment
from ..draw.display_list import NUMBERED_FROM, Overlay
from ..draw.line import Line
from ..draw.painter import Painter
from ..geometry import UPRIGHT, Node, Point, Rect, Viewport

Ranking = Literal["g", "h", "f"]
RANKED_FROM = 30  # points a cell, in a diagram
_RANKED_IN_LANDSCAPE_FROM = NUMBERED_FROM + 12  # so that a small map is still a landscape


class Switches(NamedTuple):
    coordinates: bool = False  # along the edges of the board
    costs: bool | None = None  # printed on cells or edges; None leaves it to the board
    blank: bool = False  # a question: nothing is searched, so that no answer shows
    art: bool = True  # a map's own picture, under its cells
    landscape: bool = False  # in place of the diagram; `Appearance.switches` says when it is

    @property
    def ranked_from(self) -> float:
        """Return the points that a cell needs for its arrow and the number that it is ranked by."""
        return _RANKED_IN_LANDSCAPE_FROM if self.landscape else RANKED_FROM

    @property
    def numbered_from(self) -> float:
        """Return the points that a cell needs for g and h as well."""
        return max(self.ranked_from, NUMBERED_FROM)


class Showing(NamedTuple):
    """What a pane shows over its world. Arrays are in the form that `Board.array` gives."""

    overlay: Overlay = Overlay()
    moment: Moment | None = None  # for parents and numbers, where there is room for them
    ranking: Ranking = "g"  # the number that the search goes by
    weight: float = 1
    h: np.ndarray | None = None  # to print without a moment, or to hold against `distance`
    distance: np.ndarray | None = None  # the true cost to the goal
    any_angle: bool = False  # so a parent may be far away
    climbs: Sequence[Climb] = ()  # that a search up a hierarchy has made so far
    jumps: Jumps | None = None
    times: Callable[[Node], str] | None = None  # a depth-first forest's, in place of its g


class Pane(NamedTuple):
    """One view of a board, while it is being painted."""

    board: "Board"
    painter: Painter
    viewport: Viewport
    scene: Scene
    switches: Switches
    unit_size: int
    options: Mapping[str, Any] = MappingProxyType({})  # the search's: blocked, radius and margin
    area: Area[Any] | None = None  # a movement range round the start

    @property
    def goals(self) -> tuple[Node, ...]:
        """Return those to be marked, of which a search with no goal has none."""
        return () if self.options.get("visit") == "none" else self.scene.goals

    @property
    def shows_art(self) -> bool:
        return self.board.has_art and self.switches.art

    @property
    def is_pictorial(self) -> bool:
        """Return whether its ground is of many colours, so that a mark needs a casing."""
        return self.shows_art or self.switches.landscape

    @property
    def is_ranked(self) -> bool:
        """Return whether a search may write in its cells."""
        return self.viewport.scale >= self.switches.ranked_from

    @property
    def searched_legend(self) -> dict[str, str]:
        """Return the board's legend, with a search over it."""
        own = self.board.legend(self.switches)
        is_recoloured = "mud" in own.values() and not self.switches.landscape
        return own | ({"expanded mud": "expanded_mud"} if is_recoloured else {})

    def centres(self, positions: np.ndarray) -> np.ndarray:
        """Return the middles, in points, of square units whose top-left cells are here."""
        return self.viewport.centres(positions + (self.unit_size - 1) / 2)


class Strokes(NamedTuple):
    ends: np.ndarray  # [line, end, xy], in shares of a thumbnail; a line of no length is a dot
    width: float
    role: str

    @classmethod
    def dots(cls, centres: np.ndarray, size: float, role: str) -> "Strokes":
        return cls(np.tile(centres, 2).reshape(-1, 2, 2), size, role)


class Thumbnail(NamedTuple):
    size: Point  # in any unit
    paint: Callable[[Painter, Rect, bool], None]  # its ground, and whether as a landscape
    endpoints: np.ndarray  # in shares of the picture
    strokes: tuple[Strokes, ...] = ()

    def fitted_to(self, frame: Rect) -> Rect:
        scale = min(frame.width / self.size[0], frame.height / self.size[1])
        return frame.middle(self.size[0] * scale, self.size[1] * scale)

    def paint_marks(self, painter: Painter, rect: Rect) -> None:
        for ends, stroke, role in self.strokes:
            painter.segments(ends * rect[2:] + rect[:2], stroke, role)
        centres = self.endpoints * rect[2:] + rect[:2]
        painter.tokens("square", "goal", 10, centres[1:])
        painter.tokens("circle", "start", 11, centres[:1])


class Board(ABC):
    noun: ClassVar[str]  # for a node
    last_tie: ClassVar[str]  # which node wins it
    has_cells: ClassVar[bool]  # so it is a GridBoard, and can be painted with a brush
    has_states = False  # so it is a StateBoard, and a search is shown as its tree
    has_squares = False  # so moves, corners, bodies and smoothing apply
    prints_costs: ClassVar[bool]  # unless the switch says otherwise
    prints_h: ClassVar[bool]  # even with no search
    largest_scale: ClassVar[float]
    truth_legend: ClassVar[dict[str, str]]  # how a heuristic's faults are marked, and the roles

    has_art = False
    slant = UPRIGHT
    extent: Rect  # what Fit shows, as `Viewport.on_board` measures
    count: int  # of nodes
    summary: str  # its size, in words

    def legend(self, switches: Switches) -> dict[str, str]:
        """Return what the world's colours mean, and their roles."""
        return self.passages_legend

    @property
    def passages_legend(self) -> dict[str, str]:
        """Return the part of the legend that few worlds have, and that so needs explaining most."""
        return {}

    # Nodes

    @abstractmethod
    def positions(self, nodes: Any) -> np.ndarray:
        """Return the nodes' positions, as rows of x, y."""

    @abstractmethod
    def node_at(self, viewport: Viewport, point: Point) -> Node | None: ...

    @abstractmethod
    def contains(self, node: Node) -> bool:
        """Return whether it has a node, which may come from any other world."""

    @abstractmethod
    def is_free(self, node: Node) -> bool: ...

    @abstractmethod
    def name(self, node: Node) -> str: ...

    @abstractmethod
    def describe(self, scene: Scene, node: Node) -> str:
        """Return a node's name and what the world says of it, for the readout."""

    @abstractmethod
    def describe_query(self, pane: Pane, node: Node) -> list[str]:
        """Return what the query's marks say of a node."""

    @abstractmethod
    def read_nodes(self, written: Any, what: str) -> list[Node]:
        """Return the nodes that a script names. Raise InputError for any other."""

    def read_node(self, written: Any, what: str) -> Node:
        if len(nodes := self.read_nodes(written, what)) != 1:
            raise InputError(f"{what} names {len(nodes)} {self.noun}s; give one")
        return nodes[0]

    @abstractmethod
    def array(self, table: Any, dtype: type) -> np.ndarray:
        """Return a table by node with two axes, so that it can be a `Pyramid`."""

    @abstractmethod
    def value(self, array: np.ndarray, node: Node) -> Any: ...

    @abstractmethod
    def line(self, path: Any) -> Line: ...

    def jumps(self, path: Any) -> np.ndarray:
        """Return, for each step of a path, whether it takes a link."""
        return np.zeros(max(len(path) - 1, 0), bool)

    def slowness(self, positions: np.ndarray) -> np.ndarray | float:
        """Return how many times longer than usual a unit takes to walk there."""
        return 1

    @abstractmethod
    def heuristics(self, scene: Scene, options: dict[str, Any]) -> dict[str | None, str]:
        """Return the built-in heuristics that suit it, with their labels."""

    # Room

    @abstractmethod
    def margin(self, scale: float, switches: Switches) -> Point:
        """Return the points that labels need on each side of the extent, across and down."""

    def fit(self, width: float, height: float, switches: Switches) -> float:
        """Return the scale at which it fills a pane of this size."""
        extent = self.extent
        scale = min(max(width, 1) / extent.width, max(height, 1) / extent.height)
        least = scale / 2
        while scale > least:  # by small steps, as the margin shrinks with the text
            across, down = self.margin(scale, switches)
            fitting = min((width - 2 * across) / extent.width, (height - 2 * down) / extent.height)
            if fitting >= scale:
                break
            scale = max(fitting, 0.97 * scale)
        return scale

    def size_at(self, scale: float, switches: Switches) -> Point:
        """Return the size of the smallest pane that it fits at this scale."""
        across, down = self.margin(scale, switches)
        return scale * self.extent.width + 2 * across, scale * self.extent.height + 2 * down

    def reframe(self) -> None:
        """Bring the extent up to date. Edits leave it, so that nothing moves under the pointer."""

    @abstractmethod
    def content(self, viewport: Viewport, switches: Switches) -> Rect:
        """Return the part of the pane that is painted on, labels and all."""

    @abstractmethod
    def is_numbered(self, viewport: Viewport, switches: Switches) -> bool:
        """Return whether there is room for g, h and f."""

    @abstractmethod
    def numbers_key(self, ranking: Ranking) -> str:
        """Return the words that say how to read the numbers."""

    def token_size(self, pane: Pane) -> float:
        """Return the width in points of a unit that stands on a node."""
        return pane.viewport.scale

    def costs_on(self, switches: Switches) -> bool:
        return self.prints_costs if switches.costs is None else switches.costs

    # Painting, from the bottom up. A board whose nodes have no places has only its ground.

    @abstractmethod
    def paint_ground(self, pane: Pane, showing: Showing) -> None:
        """Paint what lies under paths."""

    def paint_long_line(self, pane: Pane, line: Line, hidden: float) -> None:
        """Paint a path that has too many segments to draw one by one, without its first share."""

    def paint_details(self, pane: Pane, showing: Showing) -> None:
        """Paint what lies over paths: names, numbers, costs and coordinates."""

    def paint_endpoints(self, pane: Pane, pointed: Node | None) -> None:
        """Paint the start and the goals."""

    def mark(self, pane: Pane, node: Node, role: str) -> None:
        """Outline a node."""

    def spotlight(self, pane: Pane, node: Node) -> None:
        """Outline the node that a search has just taken, so that the eye finds it at once."""
        self.mark(pane, node, "path")

    @abstractmethod
    def thumbnail(self, scene: Scene, area: Area[Any] | None) -> Thumbnail: ...
