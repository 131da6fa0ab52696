"""The unit that walks a found path."""

from typing import NamedTuple

import numpy as np

from ..boards.board import Pane
from ..boards.query_marks import paint_robot
from .entity import Layer


class Itinerary(NamedTuple):
    points: np.ndarray  # positions on the board
    times: np.ndarray  # the second at which each is reached; a jump takes none


class Walker:
    """It walks its itinerary once. At the end it rests in a cell, but would hide a named node."""

    layer = Layer.UNITS

    def __init__(self) -> None:
        self.itinerary: Itinerary | None = None
        self.walked = 0.0  # seconds; at 0 it has not set out, and is not shown

    def update(self, seconds: float) -> None:
        self.walked += seconds

    @property
    def position(self) -> np.ndarray | None:
        if not (self.walked and self.itinerary and len(self.itinerary.points) > 1):
            return None
        points, times = self.itinerary
        after = min(int(np.searchsorted(times, self.walked, "right")), len(times) - 1)
        leg = slice(after - 1, after + 1)
        return np.array([np.interp(self.walked, times[leg], column) for column in points[leg].T])

    def paint(self, pane: Pane) -> None:
        if (position := self.position) is None or not self.itinerary:
            return
        if pane.board.has_cells or self.walked < self.itinerary.times[-1]:
            paint_robot(pane, position, "unit")
            size = 0.85 * pane.board.token_size(pane)
            pane.painter.tokens("diamond", "unit", size, pane.centres(position))
