"""The board of a graph: a figure from close by, and a map from afar."""

import functools
import math
import weakref
from collections.abc import Hashable
from typing import Any, ClassVar, Literal, NamedTuple

import numpy as np

from ...analysis.ranges import Area
from ...formats.graph_scene import node_names
from ...graph import Graph
from ...scene import Scene
from ...wording import counted, isolated
from ...worlds.world import store_of
from ..draw.line import Line
from ..draw.painter import Painter
from ..draw.theme import Colour
from ..geometry import Node, Point, Rect, Viewport
from . import climbs, graph_figure, marks, query_marks
from .board import Board, Pane, Ranking, Showing, Strokes, Switches, Thumbnail
from .graph_chart import Chart, Projection, extent_of
from .graph_figure import MOST_EDGES, MOST_NODES, NAMED_FROM, RING, Figure
from .graph_map import Map
from .graph_sheet import Sheet, Sizes, window_for
from .labels import holding
from .raster import gaps_to, rasterised

_THUMBNAIL = 255, 165
_EDGE_REACH = 6  # points
_charts: weakref.WeakKeyDictionary[Graph, Chart] = weakref.WeakKeyDictionary()


class Part(NamedTuple):
    """Something on the board that can be edited."""

    kind: Literal["node", "label", "edge"]
    nodes: tuple[Node, ...]  # the node, or the edge's tail and head


class _Drawing:
    """A sheet, and its two forms, each made when it is first needed."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        few = len(sheet.nodes) <= MOST_NODES and len(sheet.edges) <= MOST_EDGES
        self.is_figure = few and sheet.scale >= NAMED_FROM
        self.figure = functools.cache(functools.partial(Figure, sheet))

    @functools.cached_property
    def map(self) -> Map:
        return Map(self.sheet)


@functools.lru_cache(8)
def _drawing(chart: Chart, scale: float, window: Rect) -> _Drawing:
    return _Drawing(Sheet(chart, scale, window))


class GraphBoard(Board):
    noun, last_tie, largest_scale = "node", "given first", 1000
    has_cells, prints_costs, prints_h = False, True, True
    truth_legend: ClassVar = {"h overestimates, or is inconsistent along the edge": "too_high"}

    def __init__(self, chart: Chart) -> None:
        self.chart, self.count = chart, len(chart.names)
        self.summary = counted(self.count, "node")

    @classmethod
    def of(
        cls, graph: Graph, projection: Projection | None = None, places: np.ndarray | None = None
    ) -> "GraphBoard":
        """Return a graph's board, which keeps the projection and the layout that it first had."""
        if graph not in _charts:
            _charts[graph] = Chart(store_of(graph).parts, projection, places)
        return cls(_charts[graph])

    @property
    def extent(self) -> Rect:  # type: ignore[override]
        return self.chart.projection.extent

    def reframe(self) -> None:
        self.chart.projection.extent = extent_of(self.chart.positions)

    def drawing(self, viewport: Viewport) -> _Drawing:
        return _drawing(self.chart, viewport.scale, window_for(viewport))

    def figure(self, viewport: Viewport, switches: Switches) -> Figure | None:
        """Return the close view of the graph, or None from afar."""
        drawing, roomy = self.drawing(viewport), viewport.scale >= graph_figure.COSTS_FROM
        with_costs = roomy if switches.costs is None else switches.costs
        return drawing.figure(with_costs) if drawing.is_figure else None

    def radius(self, viewport: Viewport) -> float:
        if not self.drawing(viewport).is_figure:
            return 3
        return Sizes.at(viewport.scale, self.chart.has_short_names).radius

    def positions(self, nodes: Any) -> np.ndarray:
        return self.chart.positions[[self.chart.numbers[node] for node in nodes]]

    def node_at(self, viewport: Viewport, point: Point) -> Node | None:
        reach = max(self.radius(viewport) + RING, 10) / viewport.scale
        index = self.chart.nearest(np.subtract(viewport.position(point), 0.5), reach)
        return None if index is None else self.chart.names[index]

    def part_at(self, viewport: Viewport, switches: Switches, point: Point) -> Part | None:
        """Return the part at a point. Of a two-way arrow, it is the edge whose head is nearer."""
        if (node := self.node_at(viewport, point)) is not None:
            return Part("node", (node,))
        chart, sheet, figure = (
            self.chart,
            self.drawing(viewport).sheet,
            self.figure(viewport, switches),
        )
        spot = np.subtract(point, sheet.corner(viewport))
        gaps, shares = gaps_to(figure.ends if figure else sheet.ends, spot)
        if figure:
            gaps[holding(figure.cost_boxes, spot)] = 0
        if len(gaps) and gaps[row := gaps.argmin()] <= _EDGE_REACH:
            edge = sheet.edges[row]
            ends = chart.names[chart.tails[edge]], chart.names[chart.heads[edge]]
            backwards = chart.parts.directed and chart.both_ways[edge] and shares[row] < 0.5
            return Part("edge", ends[::-1] if backwards else ends)
        is_labelled = chart.parts.own or not chart.has_short_names
        if figure and is_labelled and len(rows := holding(figure.node_boxes, spot)):
            return Part("label", (chart.names[sheet.nodes[rows[0]]],))
        return None

    def contains(self, node: Node) -> bool:
        return node in self.chart.numbers

    def is_free(self, node: Node) -> bool:
        return True

    def name(self, node: Node) -> str:
        return isolated(str(node))

    def describe(self, scene: Scene, node: Node) -> str:
        edges = counted(int(self.chart.degrees[self.chart.numbers[node]]), "edge")
        return f"{self.name(node)}   {edges}{' out' if self.chart.parts.directed else ''}"

    def describe_query(self, pane: Pane, node: Node) -> list[str]:
        return query_marks.describe(pane, node)

    def read_nodes(self, written: Any, what: str) -> list[Node]:
        if isinstance(written, Hashable) and self.contains(written):  # as Python names it
            return [written]
        numbering = self.chart.parts.numbering
        return numbering.nodes(numbering.indices(node_names(written), what))

    def array(self, table: dict[Node, Any], dtype: type) -> np.ndarray:
        return np.fromiter(table.values(), dtype, len(table))[None]

    def value(self, array: np.ndarray, node: Node) -> Any:
        return array[0, self.chart.numbers[node]]

    def line(self, path: list[Node]) -> Line:
        return Line(self.positions(path))

    def slowness(self, positions: np.ndarray) -> float:
        return 4

    def heuristics(self, scene: Scene, options: dict[str, Any]) -> dict[str | None, str]:
        placed = not np.isnan(self.chart.parts.positions[1:]).any()
        names: dict[str | None, str] = {"euclidean": "Straight line"} if placed else {}
        names |= {name: name.capitalize() for name in ("zero", "landmarks", "perfect")}
        own = self.chart.own_h(scene.goals) is not None
        usual = "The scene's h" if own else next(iter(names.values()))
        return {None: f"{usual} (default)"} | names

    def margin(self, scale: float, switches: Switches) -> Point:
        across, down = self._label_margin(scale)
        left, top = self._ruler_room(scale, switches)
        return across + left, down + top

    def _label_margin(self, scale: float) -> Point:
        inside = self.chart.has_short_names
        if scale < NAMED_FROM or self.count > MOST_NODES:
            return 12, 12
        return graph_figure.margin(scale, inside)

    def content(self, viewport: Viewport, switches: Switches) -> Rect:
        if (room := self._ruler_room(viewport.scale, switches)) != (0, 0):
            return marks.ruled(self._framed(viewport), room, viewport.pane)
        if figure := self.figure(viewport, switches):
            (x, y), rect = self.drawing(viewport).sheet.corner(viewport), figure.content()
            return rect._replace(x=rect.x + x, y=rect.y + y).within(viewport.pane)
        return self._framed(viewport).within(viewport.pane)

    def _framed(self, viewport: Viewport) -> Rect:
        return viewport.placed(self.extent).inset(
            *(-side for side in self._label_margin(viewport.scale))
        )

    def is_numbered(self, viewport: Viewport, switches: Switches) -> bool:
        has_room = graph_figure.is_numbered(viewport.scale, self.chart.has_short_names)
        return self.drawing(viewport).is_figure and has_room

    def numbers_key(self, ranking: Ranking) -> str:
        return ("g + h = f; " if ranking == "f" else "") + "thick edges show the way back"

    def token_size(self, pane: Pane) -> float:
        return max(1.2 * self.radius(pane.viewport), 16)

    def _form(self, pane: Pane) -> Figure | Map:
        return self.figure(pane.viewport, pane.switches) or self.drawing(pane.viewport).map

    def paint_ground(self, pane: Pane, showing: Showing) -> None:
        pane.painter.fill(pane.viewport.pane, "ground")
        self.paint_range(pane)
        self._form(pane).paint_ground(pane, showing)

    def paint_range(self, pane: Pane) -> None:
        if pane.area:
            centres = pane.viewport.centres(query_marks.positions_in(self, pane.area))
            size = (
                2 * (self.radius(pane.viewport) + 2 * RING)
                if self.drawing(pane.viewport).is_figure
                else 9
            )
            centres = centres[pane.viewport.sees(centres, size)]
            # Discs that nearly coincide count as one, as a frame cannot draw many.
            if len(centres) > MOST_NODES:
                spots = np.rint(centres / size * 1.5) @ (1, 2**16)
                centres = centres[np.unique(spots, return_index=True)[1]]
            pane.painter.discs(centres, size, "pale range")

    def paint_long_line(self, pane: Pane, line: Line, hidden: float) -> None:
        self.drawing(pane.viewport).map.paint_long_line(pane, line, hidden)

    def paint_details(self, pane: Pane, showing: Showing) -> None:
        climbs.paint_arcs(pane, showing)
        self._form(pane).paint_details(pane, showing)
        if not self.drawing(pane.viewport).is_figure:
            climbs.paint_nodes(pane, showing)
        self.paint_fixtures(pane)

    def paint_fixtures(self, pane: Pane) -> None:
        """Paint the details that are the same at every step."""
        query_marks.paint_blocked(pane, max(2 * self.radius(pane.viewport), 8), thin=True)
        if (room := self._ruler_room(pane.viewport.scale, pane.switches)) != (0, 0):
            ticks = (
                self._ticks(pane.viewport, 0, room[0] + 30),
                self._ticks(pane.viewport, 1, 3 * room[1]),
            )
            marks.paint_rulers(pane, self._framed(pane.viewport), room, ticks)

    def _ruler_room(self, scale: float, switches: Switches) -> Point:
        """Return the room for rulers, which is none if the graph has no coordinates."""
        if not (switches.coordinates and self.chart.has_positions):
            return 0, 0
        origin, step = self.chart.projection.origin[1], self._tick_step(scale, 1, 60)
        span = self.extent.height / abs(self.chart.projection.factors[1])
        ends = (_tick(step * (2 * round(y / step / 2) + 1), step) for y in (origin, origin + span))
        return marks.ruler_room(scale, max(ends, key=len))

    def _tick_step(self, scale: float, axis: int, gap: float) -> float:
        return marks.round_step(gap / scale / abs(self.chart.projection.factors[axis]))

    def _ticks(self, viewport: Viewport, axis: int, gap: float) -> marks.Ticks:
        projection, pane = self.chart.projection, viewport.pane
        step = self._tick_step(viewport.scale, axis, gap)
        corners = np.array(
            [viewport.position(pane[:2]), viewport.position((pane.right, pane.bottom))]
        )
        low, high = sorted(projection.to_graph(corners - 0.5)[:, axis] / step)
        values = step * (np.ceil(low) + np.arange(min(int(high - low) + 1, 200)))
        points = viewport.centres(projection.to_board(values[:, None]))[:, axis]
        return [(point, _tick(v, step)) for point, v in zip(points.tolist(), values, strict=True)]

    def paint_endpoints(self, pane: Pane, pointed: Node | None) -> None:
        if not self.drawing(pane.viewport).is_figure:
            marks.paint_endpoint_tokens(pane, 14, pointed)
            return
        radius = self.radius(pane.viewport) + RING
        for goal in pane.goals:
            pane.painter.box(self._square(pane, goal, radius), "goal", radius / 2, stroke=3)
        pane.painter.box(self._square(pane, pane.scene.start, radius), "start", radius, stroke=3)

    def mark(self, pane: Pane, node: Node, role: str) -> None:
        is_ringed = node == pane.scene.start or node in pane.goals
        radius = self.radius(pane.viewport) + RING + 4 * is_ringed
        corner = radius / 2 if node in pane.goals else radius
        pane.painter.box(self._square(pane, node, radius), role, corner, stroke=2.5)

    def _square(self, pane: Pane, node: Node, radius: float) -> Rect:
        sheet = self.drawing(pane.viewport).sheet
        x, y = (
            sheet.points[self.chart.numbers[node]].round() + sheet.corner(pane.viewport)
        ).tolist()
        return Rect(x, y, 0, 0).inset(-radius)

    def thumbnail(self, scene: Scene, area: Area[Any] | None) -> Thumbnail:
        chart, extent, size = self.chart, extent_of(self.chart.positions), np.array(_THUMBNAIL)
        scale = ((size - 28) / extent[2:]).min()
        points = (chart.positions + 0.5 - extent.centre) * scale + size / 2
        ends = np.hstack([points[chart.tails], points[chart.heads]])
        cover = rasterised(ends, _THUMBNAIL)[0]
        for x, y in points.tolist() if self.count <= 100 else ():
            gaps = np.hypot(*np.ogrid[0.5 - y : size[1] - y, 0.5 - x : size[0] - x])
            cover = np.maximum(cover, np.clip(4.5 - gaps, 0, 1))

        @functools.cache
        def pixels(ground: Colour, ink: Colour) -> bytes:
            colours = ground + np.subtract(ink, ground) * cover[..., None]
            return bytes((255 * colours).astype(np.uint8))

        def paint(painter: Painter, rect: Rect, landscape: bool) -> None:
            theme = painter.theme
            painter.picture(rect, _THUMBNAIL, pixels(theme["ground"], theme["muted"]))

        def shares(nodes: Any) -> np.ndarray:
            return points[[chart.numbers[node] for node in nodes]] / size

        strokes = (
            Strokes.dots(shares(area.cells[:MOST_NODES] if area else ()), 5, "range"),
            Strokes.dots(shares(query_marks.blocked_in(scene.options)), 5, "blocked"),
        )
        return Thumbnail(_THUMBNAIL, paint, shares([scene.start, *scene.goals[:20]]), strokes)


def _tick(value: float, step: float) -> str:
    decimals = max(-math.floor(math.log10(step)), 0)
    return f"{value + 0.0:.{decimals}f}" if decimals < 9 and abs(value) < 1e9 else f"{value:.6g}"
