"""The part of a graph that is near a pane, at one scale. A short pan keeps the same sheet."""

import math
from typing import NamedTuple

import numpy as np

from ..geometry import Point, Rect, Viewport
from .graph_chart import Chart
from .raster import clipped

_TILE = 128  # points


class Sheet:
    """Its lengths are points from its own top left."""

    def __init__(self, chart: Chart, scale: float, window: Rect) -> None:
        self.chart, self.scale, self.window = chart, scale, window
        self.size = int(window.width), int(window.height)
        self.points = self.placed(chart.positions)  # of every node
        x, y = self.points.T
        self.nodes = np.flatnonzero((x >= 0) & (x < self.size[0]) & (y >= 0) & (y < self.size[1]))
        ends = np.hstack([self.points[chart.tails], self.points[chart.heads]])
        self.edges = clipped(ends, self.size)[0]
        self.ends = ends[self.edges]

    def placed(self, positions: np.ndarray) -> np.ndarray:
        return (positions + 0.5) * self.scale - self.window[:2]

    def corner(self, viewport: Viewport) -> Point:
        """Return where its top left is in the window."""
        return viewport.left + self.window.x, viewport.top + self.window.y


def window_for(viewport: Viewport) -> Rect:
    """Return whole tiles that cover a pane and a little more, in points from the board's origin."""
    x, y, width, height = viewport.pane.inset(-32)
    left, top = (_TILE * math.floor(edge / _TILE) for edge in (x - viewport.left, y - viewport.top))
    return Rect(left, top, *(_TILE * (math.ceil(side / _TILE) + 1) for side in (width, height)))


class Sizes(NamedTuple):
    """In points. They grow more slowly than the gaps between nodes, which leaves room to write."""

    text: int
    radius: int
    line: float

    @classmethod
    def at(cls, scale: float, names_inside: bool) -> "Sizes":
        text = round(min(max(1.5 * math.sqrt(scale), 10), 30))
        radius = min(1.2 * text, 0.4 * scale) if names_inside else min(0.58 * text, 0.17 * scale)
        return cls(text, max(round(radius), 2), max(text / 9, 1.2))
