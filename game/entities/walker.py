"""The unit that walks a found path."""

import numpy as np

from ..boards.board import Pane
from ..boards.query_marks import paint_robot
from ..draw.unit_art import Outfit
from .entity import Layer
from .routes import Routes
from .units import State, Units

_CADENCE = 3  # strides a second


class Walker:
    """It walks its route once. At the end it rests in a cell, but would hide a named node."""

    layer = Layer.UNITS

    def __init__(self) -> None:
        self.unit = Units()  # there is none until it sets out
        self._route: Routes | None = None  # timed in seconds
        self._walked = 0.0

    def follow(self, route: Routes | None) -> None:
        if route is not self._route:
            self._route = route
            self.update(0)

    @property
    def walked(self) -> float:
        """In seconds."""
        return self._walked

    @walked.setter
    def walked(self, seconds: float) -> None:
        self._walked, route = seconds, self._route
        if seconds and route and len(route.points) > 1:
            self.unit = route.units_at(min(seconds, route.times[-1]), _CADENCE)
        else:
            self.unit = Units()

    def update(self, seconds: float) -> None:
        self.walked += seconds

    @property
    def position(self) -> np.ndarray | None:
        return self.unit.positions[0] if self.unit else None

    def paint(self, pane: Pane) -> None:
        if self.unit and (pane.board.has_cells or self.unit.states[0] == State.MOVING):
            paint_robot(pane, self.unit.positions[0], "unit")
            self.unit.paint(pane, 1.2 * pane.board.token_size(pane), [Outfit("unit")])
