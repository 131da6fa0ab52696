"""The unit that walks a found path."""

import numpy as np

from pathfinder.figures.boards import scenery
from pathfinder.figures.boards.board import Pane
from pathfinder.figures.boards.query_marks import paint_robot
from pathfinder.figures.draw.unit_art import STRIDE_POSES, Outfit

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
        """Return the seconds for which it has walked."""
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
            paint_lone_unit(pane, self.unit)


def paint_lone_unit(pane: Pane, unit: Units) -> None:
    """Paint a unit that is alone on the board, and so in a landscape is its character."""
    paint_robot(pane, unit.positions[0], "unit")
    if not pane.switches.landscape:
        unit.paint(pane, 1.25 * pane.board.token_size(pane), [Outfit("unit")])
        return
    striding = f"walk{int(unit.strides[0] * STRIDE_POSES) % STRIDE_POSES}"
    pose = {State.MOVING: striding, State.ARRIVED: "jump"}.get(unit.states[0], "idle")
    across, _ = pane.viewport.slant.point(np.cos(unit.headings[0]), np.sin(unit.headings[0]))
    scenery.paint_character(pane, unit.positions, pose, faces_left=bool(across < -0.1))
