"""A graph seen from afar, like a street map: lines and dots, coloured as the search passes."""

import weakref
from collections.abc import Callable
from typing import Any

import numpy as np

from ..draw.display_list import Overlay, Shading
from ..draw.line import Line
from ..draw.pyramid import Pyramid
from ..draw.theme import RAMP_STEPS
from ..geometry import Viewport
from .board import Pane, Showing
from .graph_sheet import Sheet
from .raster import rasterised

_MOST_LINES = 3500  # that are drawn as such; for more, an image of them serves
_DOTS_FROM, _ARROWS_FROM = 9, 16  # points between nodes
_ROLES = (
    "edge", "frontier", "both", "only_first", "only_second", "too_high",
    *(f"{ramp} {level}" for ramp in ("order", "truth") for level in range(RAMP_STEPS)),
)  # fmt: skip
PLAIN, FRONTIER, _BOTH, _FIRST, _SECOND, TOO_HIGH, _ORDER = range(7)
_TRUTH = _ORDER + RAMP_STEPS


def role(colour: int) -> str:
    return _ROLES[colour]


def order_colours(steps: Any, overlay: Overlay) -> Any:
    share = steps / overlay.total if overlay.total else 0.55 + 0 * steps
    return _ORDER + np.rint(np.minimum(share, 1) * (RAMP_STEPS - 1)).astype(int)


def colours(overlay: Overlay, read: Callable[[Pyramid], np.ndarray], count: int) -> np.ndarray:
    """Return the ground shader's colours for some values of each layer, as numbers for `role`."""
    if overlay.shading == Shading.TRUTH and overlay.values:
        values = read(overlay.values)
        level = np.rint(values * (RAMP_STEPS - 1)).astype(int)
        return np.select([values > 1.5, values >= 0], [TOO_HIGH, _TRUTH + level], PLAIN)
    if not (overlay.steps and overlay.others):
        return np.full(count, PLAIN)
    steps = read(overlay.steps)
    one, other = steps <= overlay.now, read(overlay.others) <= overlay.now
    if overlay.shading == Shading.DIFFERENCE:
        return np.select([one & other, one, other], [_BOTH, _FIRST, _SECOND], PLAIN)
    return np.select([one, other], [order_colours(steps, overlay), FRONTIER], PLAIN)


class Map:
    """An edge takes the later of its ends' steps, so it is lit once the search has passed both."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet, chart = sheet, sheet.chart
        self._is_image = max(len(sheet.edges), len(sheet.nodes)) > _MOST_LINES
        joined = np.zeros(len(chart.names), bool)
        joined[chart.tails] = joined[chart.heads] = True
        lone = sheet.nodes[~joined[sheet.nodes]]  # each is drawn as an edge of no length
        self._tails = np.append(chart.tails[sheet.edges], lone)
        self._heads = np.append(chart.heads[sheet.edges], lone)
        self._ends = np.hstack([sheet.points[self._tails], sheet.points[self._heads]])
        self._is_fast = np.append(chart.is_fast[sheet.edges], np.zeros(len(lone), bool))
        self._rasters: dict[float, tuple[Pyramid, np.ndarray]] = {}
        self._images: weakref.WeakKeyDictionary[Any, dict[float, Pyramid]]
        self._images = weakref.WeakKeyDictionary()

    def _by_edge(self, layer: Pyramid, showing: Showing) -> np.ndarray:
        by_node, sheet = layer.level(0)[0], self._sheet
        values = np.maximum(by_node[self._tails], by_node[self._heads])
        if layer is showing.overlay.values and showing.h is not None:
            faults = np.logical_or(*sheet.chart.inconsistent(showing.h[0], sheet.edges))
            values[np.flatnonzero(faults)] = 2
        return values

    def paint_ground(self, pane: Pane, showing: Showing) -> None:
        if self._is_image:
            self._paint_image(pane, showing)
            return
        sheet, painter = self._sheet, pane.painter
        ends = self._ends + sheet.corner(pane.viewport) * 2
        width = min(max(sheet.scale / 8, 1.2), 2)
        lit = colours(showing.overlay, lambda layer: self._by_edge(layer, showing), len(ends))
        for colour in np.unique(lit).tolist():
            for is_fast in (False, True):
                some = ends[(lit == colour) & (self._is_fast == is_fast)]
                painter.segments(some, width + 0.8 * (colour != PLAIN) + 2 * is_fast, role(colour))
        if sheet.scale >= _ARROWS_FROM:
            tails, heads = np.hsplit(ends[np.flatnonzero(~sheet.chart.both_ways[sheet.edges])], 2)
            long = np.hypot(*(heads - tails).T) > 14
            tails, middles = tails[long], (0.4 * tails + 0.6 * heads)[long]
            painter.arrowheads(tails, middles, 5, "muted", 1.3)

    def paint_details(self, pane: Pane, showing: Showing) -> None:
        if self._is_image:
            return
        sheet, nodes = self._sheet, self._sheet.nodes
        points, size = (
            sheet.points[nodes] + sheet.corner(pane.viewport),
            min(sheet.scale / 3 + 1, 9),
        )
        lit = colours(showing.overlay, lambda layer: layer.level(0)[0, nodes], len(nodes))
        for colour in np.unique(lit).tolist():
            if colour in (FRONTIER, TOO_HIGH):
                pane.painter.discs(points[lit == colour], max(size, 5), role(colour))
            elif sheet.scale >= _DOTS_FROM:
                pane.painter.discs(points[lit == colour], size, role(colour))

    def _rasterised(self, ends: np.ndarray, density: float) -> tuple[np.ndarray, np.ndarray]:
        width, height = (round(side * density) for side in self._sheet.size)
        return rasterised(ends * density, (width, height))

    def _viewport(self, pane: Pane, density: float) -> Viewport:
        """Return a viewport that shows each texel of an image as a pixel."""
        left, top = (round(edge * density) / density for edge in self._sheet.corner(pane.viewport))
        return Viewport(pane.viewport.pane, 1 / density, left, top)

    def _image(self, source: object, density: float, make: Callable[[], np.ndarray]) -> Pyramid:
        known = self._images.setdefault(source, {})
        if density not in known:
            known[density] = Pyramid(make(), np.maximum)
        return known[density]

    def _paint_image(self, pane: Pane, showing: Showing) -> None:
        density, overlay = min(pane.painter.density, 2), showing.overlay
        if density not in self._rasters:
            cover, owners = self._rasterised(self._ends, density)
            self._rasters[density] = Pyramid((255 * cover).astype(np.uint8)), owners
        lines, owners = self._rasters[density]

        def image(layer: Pyramid | None) -> Pyramid | None:
            return layer and self._image(
                layer, density, lambda: self._by_edge(layer, showing)[owners]
            )

        overlay = overlay._replace(
            steps=image(overlay.steps), others=image(overlay.others), values=image(overlay.values)
        )
        pane.painter.ground(self._viewport(pane, density), lines, overlay, network=True)

    def paint_long_line(self, pane: Pane, line: Line, hidden: float) -> None:
        def shares() -> np.ndarray:
            points = self._sheet.placed(line.corners)
            _, owners = self._rasterised(np.hstack([points[:-1], points[1:]]), 1)
            return np.append(np.linspace(1, 255, len(points) - 1), 0).astype(np.uint8)[owners]

        image = self._image(line, 1, shares)
        overlay = Overlay(Shading.LINE, values=image, hidden=hidden)
        pane.painter.ground(self._viewport(pane, 1), image, overlay)
