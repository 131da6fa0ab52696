"""Anything that is on a stage. An update changes it, and painting only reads it."""

from enum import IntEnum
from typing import TYPE_CHECKING

from pathfinder.figures.boards.board import Pane

if TYPE_CHECKING:
    from .stage import Stage


class Layer(IntEnum):
    """From the bottom up."""

    FLOOR = 0
    CROWD = 1
    ENDPOINTS = 2
    UNITS = 3
    AIR = 4
    CURSOR = 5


class Entity:
    layer = Layer.UNITS
    depth = 0.0  # within its layer, the deeper is painted later
    is_gone = False  # the stage then drops it
    stage: "Stage"  # once it is on one

    def update(self, seconds: float) -> None:
        """Move on by one step of the stage."""

    def paint_ground(self, pane: Pane) -> None:
        """Paint what lies under the board's numbers, and under every entity."""

    def paint(self, pane: Pane) -> None:
        pass
