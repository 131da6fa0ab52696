"""The board of a grid of squares or of hexes."""

import math
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

import pathfinder as pf
from pathfinder.formats.scene_schema import as_cells
from pathfinder.query import HEURISTICS

from ..draw.display_list import NUMBERED_FROM, Overlay, Shading
from ..draw.line import CellLine, Line
from ..draw.pyramid import Pyramid
from ..draw.terrain import coloured, shade, shades
from ..draw.theme import THEMES, load_theme
from ..draw.tiling import tiling_for
from ..geometry import Bounds, Cell, Lens, Node, Point, Rect
from . import cell_numbers, marks
from .board import Board, Pane, Ranking, Showing, Switches, Thumbnail

_THUMBNAIL_CELLS = 256


class GridBoard(Board):
    noun, last_tie, largest_scale = "cell", "top-left", 160
    has_cells, prints_costs, prints_h = True, False, False
    legend: ClassVar = {"mud": "mud", "wall": "wall"}
    truth_legend: ClassVar = {"h overestimates (striped)": "too_high"}

    def __init__(self, grid: pf.Grid) -> None:
        self._grid, self.count = grid, grid.width * grid.height
        self.tiling, self.has_squares = tiling_for(grid.hex), not grid.hex
        self.extent = self.tiling.extent((0, 0, grid.width, grid.height))
        self.summary = f"{grid.width:,} × {grid.height:,}" + " hexes" * bool(grid.hex)

    @cached_property
    def terrain(self) -> Pyramid:
        return shades(self._grid)

    def note_edit(self, bounds: Bounds) -> None:
        """The grid's costs, links or fences have been changed in place, within these bounds."""
        left, top, right, bottom = bounds
        self.terrain.patch(bounds, shade(self._grid.costs[top:bottom, left:right]))

    def positions(self, nodes: Any) -> np.ndarray:
        return self.tiling.positions(np.reshape(nodes, (-1, 2)))

    def cell_at(self, lens: Lens, point: Point) -> Cell:
        """It may be off the grid."""
        x, y = self.tiling.cells_at(np.array(lens.position(point))).tolist()
        return x, y

    def side_at(self, lens: Lens, point: Point) -> tuple[Cell, Cell] | None:
        """The cell under a point, and the one across its nearest side, if both are on the grid."""
        cell = self.cell_at(lens, point)
        around = self.tiling.neighbours(np.array([cell]))[0]
        x, y = around[np.hypot(*(lens.centres(self.positions(around)) - point).T).argmin()].tolist()
        return (cell, (x, y)) if self.contains(cell) and self.contains((x, y)) else None

    def cells_between(self, start: Cell, end: Cell) -> np.ndarray:
        """Rows of x, y, joined side to side and with both ends. Some may be off the grid."""
        return self.tiling.between(start, end)

    def brush(self, cell: Cell, size: int) -> np.ndarray:
        """Rows of x, y: a patch that is `size` cells across. Some may be off the grid."""
        return self.tiling.brush(cell, size)

    def node_at(self, lens: Lens, point: Point) -> Cell | None:
        return cell if self.contains(cell := self.cell_at(lens, point)) else None

    def contains(self, node: Node) -> bool:
        return isinstance(node, tuple) and Rect(0, 0, self._grid.width, self._grid.height).holds(
            node
        )

    def is_open(self, node: Cell) -> bool:
        return bool(self.value(self._grid.costs, node))

    def name(self, node: Cell) -> str:
        return f"({node[0]}, {node[1]})"

    def describe(self, scene: pf.Scene, node: Cell) -> str:
        cost, frame = self.value(self._grid.costs, node), scene.frame
        metres = "   {:.2f}, {:.2f} m".format(*frame.to_metres(node)[0]) if frame else ""
        return f"{self.name(node)}{metres}   {f'cost {cost}' if cost else 'wall'}"

    def read_nodes(self, written: Any, what: str) -> list[Node]:
        for cell in (cells := as_cells(written)):
            if not self.contains(cell):
                raise pf.InputError(
                    f"{what} {cell} is outside the {self.summary} grid; give one on it"
                )
        return cells

    def array(self, table: np.ndarray, dtype: type) -> np.ndarray:
        return np.asarray(table, dtype)

    def value(self, array: np.ndarray, node: Cell) -> Any:
        return array[node[1], node[0]]

    def line(self, path: np.ndarray) -> Line:
        return CellLine(path, self._grid.costs.shape)

    def slowness(self, positions: np.ndarray) -> np.ndarray:
        x, y = np.rint(positions).astype(int).T
        return np.maximum(self._grid.costs[y, x], 1)

    def heuristics(self, scene: pf.Scene, options: dict[str, Any]) -> dict[str | None, str]:
        if not self.has_squares:
            return {None: "Hex steps (default)"}
        usual = "Manhattan" if options["moves"] == 4 else "Octile"
        return {None: f"{usual} (default)"} | {name: name.capitalize() for name in HEURISTICS}

    def margin(self, scale: float, switches: Switches) -> Point:
        if not switches.coordinates:
            return 0, 0
        return marks.ruler_room(scale, str(self._grid.height - 1))

    def fit(self, width: float, height: float, switches: Switches) -> float:
        scale = super().fit(width, height, switches)
        return math.floor(scale) if scale > 6 else scale  # whole cells are crisp

    def content(self, lens: Lens, switches: Switches) -> Rect:
        return marks.ruled(lens.placed(self.extent), self.margin(lens.scale, switches), lens.pane)

    def is_numbered(self, lens: Lens) -> bool:
        return lens.scale >= NUMBERED_FROM

    def numbers_key(self, ranking: Ranking) -> str:
        key = "g above" if ranking == "g" else "f above; g left, h right"
        return f"{key}; arrow to the parent"

    def token_size(self, pane: Pane) -> float:
        share = 0.4 if pane.lens.scale >= cell_numbers.RANKED_FROM else 0.95  # to clear the numbers
        return max(share * pane.unit_size * pane.lens.scale, 14)

    def paint_ground(self, pane: Pane, showing: Showing) -> None:
        numbered = showing.moment is not None and pane.lens.scale >= cell_numbers.RANKED_FROM
        pane.painter.ground(pane.lens, self.terrain, showing.overlay._replace(numbered=numbered))

    def paint_long_line(self, pane: Pane, line: Line, hidden: float) -> None:
        assert isinstance(line, CellLine)
        overlay = Overlay(Shading.LINE, values=line.image, hidden=hidden)
        pane.painter.ground(pane.lens, self.terrain, overlay)

    def paint_details(self, pane: Pane, showing: Showing) -> None:
        cell_numbers.paint(pane, self._grid.costs, showing, self.costs_on(pane.switches))
        if pane.switches.coordinates:
            self._paint_coordinates(pane)

    def _paint_coordinates(self, pane: Pane) -> None:
        lens, grid = pane.lens, self._grid
        widest, _ = marks.ruler_room(lens.scale, str(max(grid.width, grid.height) - 1))
        step = round(marks.round_step(max((widest - 6) / lens.scale, 1)))
        left, top, right, bottom = lens.visible(grid.width, grid.height)
        across, down = (
            [(edge + (n + 0.5) * lens.scale, str(n)) for n in range(low + -low % step, high, step)]
            for edge, low, high in ((lens.left, left, right), (lens.top, top, bottom))
        )
        room = self.margin(lens.scale, pane.switches)
        marks.paint_rulers(pane, lens.placed(self.extent), room, (across, down))

    def paint_endpoints(self, pane: Pane, pointed: Node | None) -> None:
        marks.paint_endpoint_tokens(pane, self.token_size(pane), pointed)

    def mark(self, pane: Pane, node: Cell, role: str) -> None:
        size, (x, y) = max(pane.lens.scale + 2, 8), pane.lens.centres(np.array(node)).tolist()
        pane.painter.box(Rect(x, y, 0, 0).middle(size, size), role, 3, max(size // 40, 2))

    def thumbnail(self, endpoints: list[Node]) -> Thumbnail:
        size = self._grid.width, self._grid.height
        small = self.terrain.level((max(size) // _THUMBNAIL_CELLS).bit_length())
        pixels = {theme: coloured(small, load_theme(theme)).tobytes() for theme in THEMES}
        return Thumbnail((small.shape[1], small.shape[0]), pixels, np.add(endpoints, 0.5) / size)
