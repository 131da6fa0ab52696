"""A graph seen from close by, as a textbook draws it: with names, costs, arrows and numbers."""

import math
from collections.abc import Iterator
from itertools import chain
from typing import Any

import numpy as np

from ...tracing.moments import CellState
from ...wording import amount
from ..draw import glyphs
from ..draw.display_list import CENTRE, Shading, Text
from ..draw.glyphs import BODY, BOLD, Font
from ..geometry import Point, Rect
from ..phrases import say
from . import graph_map, labels
from .board import Pane, Showing
from .graph_chart import extent_of
from .graph_map import FRONTIER, PLAIN, TOO_HIGH
from .graph_sheet import Sheet, Sizes

NAMED_FROM, COSTS_FROM = 20, 40  # points between nodes
MOST_NODES, MOST_EDGES = 320, 700  # on a sheet
RING = 5  # points that an endpoint's ring adds to a node's radius
_ALWAYS_LABELLED = 60  # nodes; a larger graph leaves out labels that have no room
_LONGEST_NAME = 12  # times the size of the text


def figure(value: float) -> str:
    """Return a number as it was typed, if that was short, or else to about three digits."""
    if value and not 1e-2 <= value < 1e7 and math.isfinite(value):
        return f"{value:.3g}"
    is_short = math.isfinite(value) and abs(value - round(value, 2)) < 1e-9
    return amount(value, 2 if is_short or value < 1 else int(value < 100)).replace(",", "")


def is_numbered(scale: float, names_inside: bool) -> bool:
    """Return whether there is room for g, h and f, after the names beside the nodes."""
    return scale >= (COSTS_FROM if names_inside else 48)


def margin(scale: float, names_inside: bool) -> Point:
    """Return the room that labels may take beyond the outermost nodes."""
    sizes = Sizes.at(scale, names_inside)
    edge = sizes.radius + RING + 4
    if not is_numbered(scale, names_inside):
        across, down = (0.0, 0.0) if names_inside else (2.6, 1)
    else:
        across, down = (1.4, 1.3) if names_inside else (6.4, 2.4)
    return edge + across * sizes.text, edge + down * sizes.text


def _sum(state: CellState, showing: Showing) -> str:
    g, h, f = map(figure, (state.g, state.h, state.f))
    if state.g == math.inf:
        return "" if showing.ranking == "g" else f"h={h}"
    times = f"{showing.weight:g}×" if showing.weight != 1 else ""
    return say(f"beside_{showing.ranking}", g=g, h=h, f=f, times=times)


class Figure:
    """Labels are placed once, with room for any step's numbers, so they keep still in a replay."""

    def __init__(self, sheet: Sheet, with_costs: bool) -> None:
        self._sheet, chart = sheet, sheet.chart
        self.sizes = sizes = Sizes.at(sheet.scale, chart.has_short_names)
        self.is_numbered = is_numbered(sheet.scale, chart.has_short_names)
        self._names = [chart.names[node] for node in sheet.nodes.tolist()]
        self._points = sheet.points[sheet.nodes].round()
        self._name_font = BOLD._replace(size=sizes.text)
        self._font = BODY._replace(size=max(round(0.9 * sizes.text), 10))
        self._costs = [figure(cost) for cost in chart.costs[sheet.edges].tolist()] * with_costs
        spans = sheet.ends[:, 2:] - sheet.ends[:, :2]
        self._ways = spans / np.maximum(np.hypot(*spans.T), 1e-9)[:, None]
        aside = self._ways[:, ::-1] * (1, -1) * chart.paired[sheet.edges, None]
        self.ends = sheet.ends.round() + np.tile(aside * min(0.55 * sizes.radius, 8), 2)
        self._edge_between: dict[tuple[Any, Any], int] = {}
        for row, edge in enumerate(sheet.edges.tolist()):
            tail, head = chart.names[chart.tails[edge]], chart.names[chart.heads[edge]]
            self._edge_between[tail, head] = row
            self._edge_between.setdefault((head, tail), row)
        boxes, self._has_leader = self._place_labels()
        self.node_boxes, self.cost_boxes = np.split(boxes, [len(self._names)])

    def _numbers_width(self) -> float:
        chart, own = self._sheet.chart, self._sheet.chart.parts.own
        longest = max(2 * chart.costs.max(initial=1), own.values.max() if own else 0)
        whole = (chart.costs % 1 == 0).all() and (own or not chart.has_positions)
        sample = figure(round(longest) + (0 if whole else 1 / 3))
        return glyphs.width(f"{sample}+{sample}={sample}", self._font) * self.is_numbered

    def _place_labels(self) -> tuple[np.ndarray, np.ndarray]:
        """Return the boxes of the nodes' labels and the costs, and which nodes need a leader."""
        sheet, chart, sizes = self._sheet, self._sheet.chart, self.sizes
        beside, numbers = not chart.has_short_names, self._numbers_width()
        height = 1.1 * (sizes.text * beside + self._font.size * self.is_numbered)
        widths = np.array([glyphs.width(str(name), self._name_font) for name in self._names], float)
        room = Rect(0, 0, _LONGEST_NAME * sizes.text, 0)
        cut = {glyphs.place(str(name), room, self._name_font, 0)[0] for name in self._names}
        if len(cut) == len(self._names):  # or else they could not be told apart
            widths = np.minimum(widths, room.width)
        widths *= beside
        ones = np.ones(len(widths))
        gaps = ones * (sizes.radius + RING + 2 + 2 * self.is_numbered)
        blocks = np.column_stack([np.maximum(widths, numbers), ones * height])
        headings = np.column_stack([widths, ones * 1.1 * sizes.text]) if beside else blocks / (2, 1)
        tags = np.reshape(
            [(glyphs.width(c, self._font), self._font.size) for c in self._costs], (-1, 2)
        )
        paired = chart.paired[sheet.edges][: len(tags)]
        choices = np.vstack([
            labels.round_nodes(self._points, gaps, blocks),
            labels.beside_edges(self.ends[: len(tags)], 2 + 2 * sizes.line, tags, paired),
        ])  # fmt: skip
        x, y, width, height = (sheet.scale * part for part in self._frame())
        bounds = Rect(x - sheet.window.x, y - sheet.window.y, width, height)
        bounds = bounds.inset(*(2 - side for side in margin(sheet.scale, not beside)))
        is_tight = sheet.scale < COSTS_FROM
        reach = sizes.radius + (2 if is_tight else RING)
        costs = labels.obstruction(choices, sheet.size, self.ends, self._points, reach, bounds)
        clarity = labels.clarity(choices[: len(blocks)], self._points, headings)
        costs[: len(blocks)] += labels.ambiguity_cost(clarity)
        may_drop = len(chart.names) > _ALWAYS_LABELLED or is_tight
        claims, doubtful = choices.copy(), clarity < labels.CLEAR
        stretched = labels.with_leaders(choices[: len(blocks)], self._points, reach + 3)
        claims[: len(blocks)][doubtful] = stretched[doubtful]
        picks = labels.choose(claims, costs, may_drop, keeps_clear=is_tight)
        boxes = np.where(picks[:, None] < 0, np.nan, choices[np.arange(len(picks)), picks])
        return boxes, doubtful[np.arange(len(blocks)), picks[: len(blocks)]]

    def _frame(self) -> Rect:
        chart = self._sheet.chart
        return extent_of(chart.positions).around(chart.projection.extent)

    def content(self) -> Rect:
        """Return the part of the sheet that is painted on."""
        reach = self.sizes.radius + RING + 4
        discs = np.hstack([self._points - reach, self._points + reach])
        boxes = np.vstack([discs, self.node_boxes, self.cost_boxes, self.ends])
        corners = boxes[~np.isnan(boxes[:, 0])].reshape(-1, 2)
        if not len(corners):
            return Rect(0, 0, *self._sheet.size)
        return Rect(*corners.min(0).tolist(), *np.ptp(corners, 0).tolist()).inset(-2)

    def _states(self, showing: Showing) -> list[CellState]:
        return showing.moment.cells(self._names) if showing.moment and self._names else []

    def paint_ground(self, pane: Pane, showing: Showing) -> None:
        ends, line = self.ends + self._sheet.corner(pane.viewport) * 2, self.sizes.line
        pane.painter.segments(ends, line, "edge")
        states = self._states(showing) if showing.distance is None else []
        for waiting, role in ((False, "accent"), (True, "frontier")):
            pairs = [(state.parent, state.cell) for state in states if state.in_frontier == waiting]
            rows = [self._edge_between[pair] for pair in pairs if pair in self._edge_between]
            pane.painter.segments(ends[rows], 2 * line, role)

    def paint_details(self, pane: Pane, showing: Showing) -> None:
        corner, states = self._sheet.corner(pane.viewport), self._states(showing)
        # Inconsistent edges go over a path, which may use them.
        if showing.distance is not None and showing.h is not None:
            faults = np.logical_or(*self._sheet.chart.inconsistent(showing.h[0], self._sheet.edges))
            pane.painter.segments(self.ends[faults] + corner * 2, 3 * self.sizes.line, "too_high")
        written = self.labels(pane, self.numbers(pane, showing, states))
        self.paint_casings(pane, written)
        self._paint_nodes(pane, showing, states)
        self.paint_lettering(pane, written)

    def labels(self, pane: Pane, numbers: list[tuple[str, str]]) -> list[list[Text]]:
        """Return the lines that stand beside each node."""
        boxes = (self.node_boxes + self._sheet.corner(pane.viewport) * 2).tolist()
        anchors = labels.anchors(self.node_boxes, self._points).tolist()
        rows = zip(self._names, numbers, anchors, boxes, strict=True)
        return [list(self._label(*row)) for row in rows]

    def paint_casings(self, pane: Pane, written: list[list[Text]]) -> None:
        for line in chain(*written):  # where a label has to cross an edge, the edge gives way
            pane.painter.box(_inked(line), "ground", 3)
        points = (self._points + self._sheet.corner(pane.viewport)).tolist()
        tied = [row for row in np.flatnonzero(self._has_leader).tolist() if written[row]]
        leaders = [_leader(points[row], written[row]) for row in tied]
        pane.painter.segments(np.reshape(leaders, (-1, 4)), 1, "ink")

    def paint_lettering(self, pane: Pane, written: list[list[Text]]) -> None:
        """Paint what lies over the nodes: arrowheads, costs, labels and short names."""
        corner = self._sheet.corner(pane.viewport)
        if self._sheet.chart.parts.directed:
            self._paint_arrowheads(pane)
        for text, box in zip(self._costs, (self.cost_boxes + corner * 2).tolist(), strict=True):
            if not math.isnan(box[0]):
                rect = Rect(box[0], box[1], box[2] - box[0], box[3] - box[1])
                pane.painter.text(text, rect, "muted", self._font, CENTRE)
        for line in chain(*written):
            pane.painter.text(*line)
        if self._sheet.chart.has_short_names:
            for name, (x, y) in zip(
                map(str, self._names), (self._points + corner).tolist(), strict=True
            ):
                font = _fitted(name, self._name_font, 1.6 * self.sizes.radius)
                pane.painter.text(name, Rect(x - 50, y, 100, 0), "ink", font, CENTRE)

    def _paint_arrowheads(self, pane: Pane) -> None:
        sheet, sizes, scene = self._sheet, self.sizes, pane.scene
        chart, back = sheet.chart, sheet.chart.both_ways[sheet.edges]
        ends = np.vstack([self.ends[:, 2:], self.ends[back, :2]]) + sheet.corner(pane.viewport)
        ways = np.vstack([self._ways, -self._ways[back]])
        heads = np.append(chart.heads[sheet.edges], chart.tails[sheet.edges][back])
        ringed = np.isin(heads, [chart.numbers[node] for node in (scene.start, *pane.goals)])
        tips = ends - ways * (sizes.radius + 2 + (RING + 1) * ringed)[:, None]
        pane.painter.arrowheads(tips - ways, tips, 0.6 * sizes.text, "ink", 1.2 * sizes.line)

    def _paint_nodes(self, pane: Pane, showing: Showing, states: list[CellState]) -> None:
        sheet, overlay, painter = self._sheet, showing.overlay, pane.painter
        nodes, points = sheet.nodes, self._points + sheet.corner(pane.viewport)
        lit = graph_map.colours(overlay, lambda layer: layer.level(0)[0, nodes], len(nodes))
        if states and overlay.shading == Shading.SEARCH:  # they know of nodes that were reopened
            steps = np.array([state.step or 0 for state in states])
            lit = np.where(steps > 0, graph_map.order_colours(steps, overlay), PLAIN)
            lit[[state.in_frontier for state in states]] = FRONTIER
        size, line = 2 * self.sizes.radius, self.sizes.line
        for colour in np.unique(lit).tolist():
            role, some = graph_map.role(colour), points[lit == colour]
            stands_out = colour in (FRONTIER, TOO_HIGH)  # by a thick rim, and not by hue alone
            pale = stands_out or sheet.chart.has_short_names
            inside = "ground" if colour == PLAIN else f"pale {role}" if pale else role
            painter.discs(some, size, role if stands_out else "ink")
            painter.discs(some, size - line * (4 if stands_out else 2), inside)

    def numbers(
        self, pane: Pane, showing: Showing, states: list[CellState]
    ) -> list[tuple[str, str]]:
        """Return the text beside each node, and its colour."""
        nodes, chart = self._sheet.nodes, self._sheet.chart
        h = chart.own_h(pane.scene.goals) if showing.h is None else showing.h[0]
        if showing.distance is not None and showing.overlay.values and h is not None:
            over = (showing.overlay.values.level(0)[0, nodes] > 1.5).tolist()
            rows = zip(h[nodes].tolist(), showing.distance[0, nodes].tolist(), over, strict=True)
            return [
                (f"h={figure(h)} {'>' if high else '≤'} {figure(true)}", "bad" if high else "ink")
                for h, true, high in rows
            ]
        if states:
            roles = {(True, False): "accent", (False, True): "warning", (False, False): "estimate"}
            texts = (showing.times(s.cell) if showing.times else _sum(s, showing) for s in states)
            kinds = (roles[state.step is not None, state.in_frontier] for state in states)
            return list(zip(texts, kinds, strict=True))
        if h is None:
            return [("", "")] * len(nodes)
        return [(f"h={figure(value)}", "estimate") for value in h[nodes].tolist()]

    def _label(
        self, name: Any, numbers: tuple[str, str], anchor: list[float], box: list[float]
    ) -> Iterator[Text]:
        """Yield the lines that stand beside a node."""
        inside = self._sheet.chart.has_short_names
        if math.isnan(box[0]):
            return
        left, top, right, bottom = box
        lines = [] if inside else [(str(name), "ink", self._name_font)]
        if numbers[0] and self.is_numbered:
            lines.append((*numbers, _fitted(numbers[0], self._font, 1.15 * (right - left))))
        across, down = anchor
        y = top + down * (bottom - top - 1.1 * sum(font.size for _, _, font in lines))
        for words, role, font in lines:
            spare = 0 if font is self._name_font else 100  # only a name may be cut short
            rect = Rect(left - across * spare, y, right - left + spare, 1.1 * font.size)
            yield Text(words, rect, role, font, across)
            y = rect.bottom


def _inked(line: Text) -> Rect:
    text, (x, _) = glyphs.place(line.text, line.rect, line.font, line.align)
    return line.rect._replace(x=x - 1, width=glyphs.width(text, line.font) + 2)


def _leader(centre: list[float], lines: list[Text]) -> list[float]:
    """Return a line from a node to the nearest of its label's letters."""
    nearest = [np.clip(centre, ink[:2], (ink.right, ink.bottom)) for ink in map(_inked, lines)]
    return [*centre, *min(nearest, key=lambda point: math.dist(point, centre))]


def _fitted(text: str, font: Font, room: float) -> Font:
    share = min(room / max(glyphs.width(text, font), 1), 1)
    return font._replace(size=max(int(font.size * share), 8))
