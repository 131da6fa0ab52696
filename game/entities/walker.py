"""The unit that walks a found path."""

from typing import NamedTuple

import numpy as np

from ..draw.display_list import NUMBERED_FROM
from ..draw.painter import Painter
from ..geometry import Lens
from .entity import Layer, unit_centres


class Itinerary(NamedTuple):
    points: np.ndarray  # x, y in cells
    times: np.ndarray  # the second at which each is reached


class Walker:
    """It walks its itinerary once, and rests at the end."""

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

    def paint(self, painter: Painter, lens: Lens, unit_size: int) -> None:
        if (position := self.position) is not None:
            share = 0.8 if lens.scale < NUMBERED_FROM else 0.35
            size = max(share * unit_size * lens.scale, 12)
            painter.tokens("diamond", "unit", size, unit_centres(lens, position, unit_size))
