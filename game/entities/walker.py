"""The unit that walks a found path."""

import numpy as np

from pathfinder.figures.boards import scenery
from pathfinder.figures.boards.board import Pane
from pathfinder.figures.boards.query_marks import paint_robot
from pathfinder.figures.draw.unit_art import STRIDE_POSES, Outfit

from ..stage.entity import Entity
from ..stage.replay import Replay
from ..stage.routes import Routes
from ..stage.units import State, Units

_CADENCE = 3  # strides a second


class Walker(Entity):
    """It walks its route once. At the end it rests in a cell, but would hide a named node."""

    def __init__(self, replay: Replay) -> None:
        self._replay = replay
        self.route: Routes | None = None  # timed in seconds
        self.walked = 0.0  # seconds

    @property
    def unit(self) -> Units:
        """Return none until it sets out."""
        if not (self.walked and self.route and len(self.route.points) > 1):
            return Units()
        return self.route.units_at(min(self.walked, self.route.times[-1]), _CADENCE)

    def update(self, seconds: float) -> None:
        """It sets out once the replay has shown the whole path."""
        self.walked += min(seconds, self._replay.whole_for)

    @property
    def position(self) -> np.ndarray | None:
        return self.unit.positions[0] if self.unit else None

    def paint(self, pane: Pane) -> None:
        if (unit := self.unit) and (pane.board.has_cells or unit.states[0] == State.MOVING):
            paint_lone_unit(pane, unit)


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
