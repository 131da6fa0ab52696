"""The unit that walks without a map."""

from pathfinder.figures.boards.board import Pane

from ..stage.entity import Entity
from ..stage.replay import Replay
from ..stage.routes import Routes
from ..stage.units import Units
from .walker import paint_lone_unit


class Scout(Entity):
    def __init__(self, replay: Replay) -> None:
        self._replay = replay
        self.route: Routes | None = None  # round the step that is on show

    @property
    def unit(self) -> Units:
        return self.route.units_at(self._replay.position) if self.route else Units()

    def paint(self, pane: Pane) -> None:
        if self.route:
            paint_lone_unit(pane, self.unit)
