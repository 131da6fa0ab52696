"""The board of a grid of squares or of hexes."""

import math
from collections.abc import Hashable, Mapping
from functools import cached_property
from numbers import Real
from typing import Any, ClassVar

import numpy as np

from ...analysis.ranges import Area
from ...analysis.smoothing import waypoints
from ...errors import InputError
from ...formats.key_types import as_cells
from ...frames import in_metres
from ...grid import Grid
from ...query import HEURISTICS
from ...scene import Scene
from ..draw.backdrop import Backdrop
from ..draw.display_list import Overlay, Shading
from ..draw.line import CellLine, Line
from ..draw.pyramid import Pyramid
from ..draw.terrain import MARSH_FROM, CostShades, Terrain
from ..draw.tiling import tiling_for
from ..geometry import UPRIGHT, Bounds, Cell, Node, Point, Rect, Viewport
from . import cell_numbers, grid_rulers, grid_search, grid_thumbnail, marks, query_marks, scenery
from .board import Board, Pane, Ranking, Showing, Strokes, Switches, Thumbnail
from .clearance import Clearance, barred_by
from .grid_art import GridArt
from .grid_range import GridRange
from .numerals import exact
from .passages import Fences, Links

_ON_HEXES = "euclidean", "zero", "landmarks", "perfect", "no-links"  # of the heuristics


class GridBoard(Board):
    noun, last_tie, largest_scale = "cell", "first, row by row from the top", 160
    has_cells, prints_costs, prints_h = True, False, False
    truth_legend: ClassVar = {"h overestimates (striped)": "too_high"}

    def __init__(self, grid: Grid, backdrop: Backdrop | None = None) -> None:
        self._grid, self.count = grid, grid.width * grid.height
        self.tiling, self.has_squares = tiling_for(grid.hex), not grid.hex
        if backdrop:
            self.tiling, self.slant = backdrop.tiling, backdrop.slant
        self.extent = self.slant.box(self.tiling.extent((0, 0, grid.width, grid.height)))
        self._art = GridArt(backdrop, grid.costs) if backdrop and backdrop.pixels else None
        if self._art:
            self.has_art, self.extent = True, self.extent.around(self._art.rect)
        self.has_boxes = self.has_squares and self.slant == UPRIGHT  # cells look like squares
        shape = " staggered" if self.tiling.is_staggered else (" hexes" if grid.hex else "")
        self.summary = f"{grid.width:,} × {grid.height:,}{shape}"
        # The last of each that was shown, after what it was made for.
        self._clearance: tuple[Hashable, Clearance] | None = None
        self._range: tuple[Area[Any], GridRange] | None = None

    @cached_property
    def cost_shades(self) -> CostShades:
        return CostShades.of(self._grid.costs)

    @cached_property
    def terrain(self) -> Pyramid:
        return Terrain(self.cost_shades.shade(self._grid.costs))

    @cached_property
    def _muddiest(self) -> int:
        """Return the darkest shade that it has had."""
        return int(self.terrain.level(0)[..., 1].max())

    @cached_property
    def links(self) -> Links:
        return Links(self._grid, self.tiling)

    @cached_property
    def fences(self) -> Fences:
        return Fences(self._grid, self.tiling)

    def note_edit(self, bounds: Bounds) -> None:
        """Take note that the grid's costs have been changed in place, within these bounds."""
        left, top, right, bottom = bounds
        if self.cost_shades.covers(costs := self._grid.costs[top:bottom, left:right]):
            self.terrain.patch(bounds, shades := self.cost_shades.shade(costs))
            self._muddiest = int(shades[..., 1].max(initial=self._muddiest))
        else:
            self._forget("cost_shades", "terrain", "_muddiest")
        if self._art:
            self._art.note_edit(self._grid.costs, bounds)
        if self._clearance:
            self._clearance[1].note_edit(self._grid, bounds)

    def note_passages(self) -> None:
        """Take note that its links or fences have been changed."""
        self._forget("links", "fences")
        self._clearance = None

    def _forget(self, *cached: str) -> None:
        for name in cached:
            vars(self).pop(name, None)

    def legend(self, switches: Switches) -> dict[str, str]:
        if self.has_art and switches.art:
            own = {"wall (hatched)": "shadow"}
            if self._muddiest:
                own[f"{self.cost_shades.label} (dotted)"] = "mud"
        else:
            own = {"wall": "wall"}
            if self._muddiest:
                own["mud" if switches.landscape else self.cost_shades.label] = "mud"
            if switches.landscape and self._muddiest > MARSH_FROM:
                own["marsh"] = "marsh"
        return own | self.passages_legend

    @property
    def passages_legend(self) -> dict[str, str]:
        return ({"link": "link"} if self.links else {}) | self.fences.legend

    def positions(self, nodes: Any) -> np.ndarray:
        return self.tiling.positions(np.reshape(nodes, (-1, 2)))

    def cell_at(self, viewport: Viewport, point: Point) -> Cell:
        """Return the cell under a point, which may be off the grid."""
        x, y = self.tiling.cells_drawn_at(np.array(viewport.position(point))).tolist()
        return x, y

    def side_at(self, viewport: Viewport, point: Point) -> tuple[Cell, Cell] | None:
        """Return the cell at a point and the one across its nearest side, if both exist."""
        cell = self.cell_at(viewport, point)
        around = self.tiling.neighbours(np.array([cell]))[0]
        gaps = self.positions(around) + 0.5 - viewport.position(point)
        x, y = around[np.hypot(*gaps.T).argmin()].tolist()
        return (cell, (x, y)) if self.contains(cell) and self.contains((x, y)) else None

    def cells_between(self, start: Cell, end: Cell) -> np.ndarray:
        """Return cells joined side to side, with both ends. Some may be off the grid."""
        return self.tiling.between(start, end)

    def brush(self, cell: Cell, size: int) -> np.ndarray:
        """Return a patch that is `size` cells across, as rows of x, y. Some may be off the grid."""
        return self.tiling.brush(cell, size)

    def node_at(self, viewport: Viewport, point: Point) -> Cell | None:
        return cell if self.contains(cell := self.cell_at(viewport, point)) else None

    def contains(self, node: Node) -> bool:
        whole = Rect(0, 0, self._grid.width, self._grid.height)
        # A state of a problem, which was pointed at on another board, may be any tuple.
        is_cell = isinstance(node, tuple) and [isinstance(x, Real) for x in node] == [True] * 2
        return is_cell and whole.holds(node)

    def is_free(self, node: Cell) -> bool:
        return bool(self.value(self._grid.costs, node))

    def name(self, node: Cell) -> str:
        return f"({node[0]}, {node[1]})"

    def describe(self, scene: Scene, node: Cell) -> str:
        cost, frame = self.value(self._grid.costs, node), in_metres(scene.frame)
        metres = "   {:.2f}, {:.2f} m".format(*frame.to_metres(node)[0]) if frame else ""
        what = f"cost {exact(cost)}" if cost else "wall"
        return "   ".join([self.name(node) + metres, what, *self.links.describe(node)])

    def describe_query(self, pane: Pane, node: Cell) -> list[str]:
        clearance = self._clearance_for(pane.scene, pane.options)
        return (clearance.describe(node) if clearance else []) + query_marks.describe(pane, node)

    def read_nodes(self, written: Any, what: str) -> list[Node]:
        for cell in (cells := as_cells(written)):
            if not self.contains(cell):
                raise InputError(
                    f"{what} {cell} is outside the {self.summary} grid; give one on it"
                )
        return cells

    def array(self, table: np.ndarray, dtype: type) -> np.ndarray:
        return np.asarray(table, dtype)

    def value(self, array: np.ndarray, node: Cell) -> Any:
        return array[node[1], node[0]]

    def line(self, path: np.ndarray) -> Line:
        return self.line_through(waypoints(path, self._grid), path)

    def line_through(self, corners: np.ndarray, path: np.ndarray) -> Line:
        """Return a shorter form of a path. A walk between a link's ends is no jump."""
        jumps = self.jumps(corners)
        if jumps.any():
            left = set(map(tuple, path[:-1][self.jumps(path)].tolist()))
            jumps[jumps] = [tuple(cell) in left for cell in corners[:-1][jumps].tolist()]
        return CellLine(self.positions(corners), jumps, self.tiling, self._grid.costs.shape)

    def jumps(self, path: np.ndarray) -> np.ndarray:
        return self.links.taken_by(path)

    def slowness(self, positions: np.ndarray) -> np.ndarray:
        x, y = self.tiling.cells_at(positions + 0.5).T
        return self.cost_shades.slowness(self._grid.costs[y, x])

    def heuristics(self, scene: Scene, options: dict[str, Any]) -> dict[str | None, str]:
        usual = "Manhattan" if options["moves"] == 4 else "Octile"
        usual, names = (usual, HEURISTICS) if self.has_squares else ("Hex distance", _ON_HEXES)
        labels = {name: name.capitalize() for name in names if name != "no-links"}
        blind = {"no-links": f"{usual}, ignoring links"} if self.links else {}
        return {None: f"{usual} (default)"} | labels | blind

    def margin(self, scale: float, switches: Switches) -> Point:
        if not switches.coordinates:
            return 0, 0
        return marks.ruler_room(scale, str(self._grid.height - 1))

    def fit(self, width: float, height: float, switches: Switches) -> float:
        scale = super().fit(width, height, switches)
        return math.floor(scale) if scale > 12 and self.has_boxes else scale  # for crisp cells

    def content(self, viewport: Viewport, switches: Switches) -> Rect:
        rect, (across, down) = viewport.placed(self.extent), self.margin(viewport.scale, switches)
        if self.slant.is_sheared:  # its numbers may stand out on any side
            return rect.inset(-across, -down).within(viewport.pane)
        return marks.ruled(rect, (across, down), viewport.pane)

    def is_numbered(self, viewport: Viewport, switches: Switches) -> bool:
        return viewport.scale >= switches.numbered_from

    def numbers_key(self, ranking: Ranking) -> str:
        key = "g above" if ranking == "g" else f"{ranking} above; g left, h right"
        return f"{key}; arrows show the way back"

    def token_size(self, pane: Pane) -> float:
        # It clears the numbers, or else the cell's sides.
        share = 0.4 if pane.is_ranked else 0.95 if self.has_boxes else 0.75
        return max(share * pane.unit_size * pane.viewport.scale, 14)

    def _clearance_for(self, scene: Scene, options: Mapping[str, Any]) -> Clearance | None:
        body, blocked = query_marks.body_of(options), query_marks.blocked_in(options)
        if not body.is_round:
            self._clearance = None
            return None
        inputs = body, blocked and (blocked, scene.start)
        if not self._clearance or self._clearance[0] != inputs:
            barred = barred_by(blocked, scene.start, body)
            self._clearance = inputs, Clearance(self._grid, body, barred)
        return self._clearance[1]

    def _range_of(self, area: Area[Any]) -> GridRange:
        if not self._range or self._range[0] is not area:
            self._range = area, GridRange(area.cells, self._grid.costs.shape, self.tiling)
        return self._range[1]

    def tints(
        self, scene: Scene, options: Mapping[str, Any], area: Area[Any] | None
    ) -> list[tuple[Pyramid, str]]:
        clearance = self._clearance_for(scene, options)
        tints = [(clearance.tint, "clearance")] if clearance else []
        return [*tints, (self._range_of(area).tint, "range")] if area else tints

    def paint_cells(self, pane: Pane, overlay: Overlay) -> None:
        art = None
        if self._art and pane.shows_art and not overlay.is_see_through:
            art = self._art.shown(pane.viewport, self.costs_on(pane.switches))
        landscape = pane.switches.landscape and not overlay.is_see_through
        pane.painter.ground(
            pane.viewport, self.terrain, overlay, tiling=self.tiling, art=art, landscape=landscape
        )

    def paint_ground(self, pane: Pane, showing: Showing) -> None:
        self.paint_cells(pane, grid_search.overlay_of(pane, showing))
        for tint, role in self.tints(pane.scene, pane.options, pane.area):
            self.paint_cells(pane, Overlay(Shading.TINT, values=tint, tint=role))
        if showing.jumps and showing.overlay.shading == Shading.SEARCH:
            grid_search.paint_jumps(pane, showing.jumps, showing.overlay.now)
        if showing.any_angle:
            grid_search.paint_parent_lines(
                pane, self.tiling, self._grid.costs.shape, showing, self.links
            )
        self.paint_borders(pane)

    def paint_borders(self, pane: Pane) -> None:
        """Paint the lines that lie under paths, and are the same at every step."""
        if pane.area:
            self._range_of(pane.area).paint_border(pane)
        if self.fences:
            self.fences.paint(pane)
        if self.links:
            self.links.paint_arcs(pane)

    def paint_long_line(self, pane: Pane, line: Line, hidden: float) -> None:
        assert isinstance(line, CellLine)
        self.paint_cells(pane, Overlay(Shading.LINE, values=line.image, hidden=hidden))

    def paint_details(self, pane: Pane, showing: Showing) -> None:
        with_costs = self.costs_on(pane.switches)
        cell_numbers.paint(pane, self.tiling, self._grid.costs, showing, with_costs)
        self.paint_fixtures(pane)

    def paint_fixtures(self, pane: Pane) -> None:
        """Paint the details that are the same at every step."""
        query_marks.paint_blocked(pane, 0.55 * pane.viewport.scale)
        if self.links:
            self.links.paint_ends(pane)
        if pane.switches.coordinates:
            grid_rulers.paint(pane, self.tiling, self._grid.costs.shape)

    def paint_endpoints(self, pane: Pane, pointed: Node | None) -> None:
        if self.links and pointed:
            with pane.painter.clipped(pane.viewport.pane):
                self.links.paint_pointed(pane, pointed)
        query_marks.paint_robot(pane, self.positions(pane.scene.start)[0], "start")
        if pane.switches.landscape:
            scenery.paint_endpoints(pane, pointed)
        else:
            marks.paint_endpoint_tokens(pane, self.token_size(pane), pointed)

    def mark(self, pane: Pane, node: Cell, role: str) -> None:
        size = max(pane.viewport.scale + 2, 8)
        stroke = max(size // 40, 2)
        if self.has_boxes and not pane.is_pictorial:
            x, y = pane.viewport.centres(self.positions(node))[0].tolist()
            pane.painter.box(Rect(x, y, 0, 0).middle(size, size), role, 3, stroke)
        else:
            marks.paint_outline(pane, self._sides(pane, node, size - stroke), stroke, role)

    def _sides(self, pane: Pane, node: Cell, size: float) -> np.ndarray:
        """Return the sides of the cell's shape, at this size in points."""
        shape = self.slant.applied(self.tiling.corners)
        return marks.sides_of(pane.viewport.centres(self.positions(node)) + size * shape)

    def spotlight(self, pane: Pane, node: Cell) -> None:
        size = max(pane.viewport.scale + 6, 18)
        sides, stroke = self._sides(pane, node, size), min(3 + size / 40, 6)
        pane.painter.segments(sides, stroke + 3, "shadow")
        pane.painter.segments(sides, stroke, "path")

    def thumbnail(self, scene: Scene, area: Area[Any] | None) -> Thumbnail:
        def shares(positions: np.ndarray) -> np.ndarray:
            return (slant.applied(positions + 0.5) - rect[:2]) / rect[2:]

        if self._art:
            slant, rect, paint = self.slant, self._art.rect, self._art.thumbnail()
            size = rect[2:]
        else:
            slant, rect = UPRIGHT, self.tiling.extent((0, 0, self._grid.width, self._grid.height))
            tints = self.tints(scene, scene.options, area)
            miniature = grid_thumbnail.Miniature(self.terrain, tints, self.tiling)
            size, paint = miniature.extent[2:], miniature.paint
        blocked = self.positions(query_marks.blocked_in(scene.options))
        strokes = grid_thumbnail.strokes(self.links.ends, self.fences.sides, blocked, shares)
        if scene.agents:
            starts = self.positions([start for start, _ in scene.agents[:200]])
            strokes += (Strokes.dots(shares(starts), 4, "accent"),)
        endpoints = self.positions([scene.start, *scene.goals[:20]])
        return Thumbnail(size, paint, shares(endpoints), strokes)
