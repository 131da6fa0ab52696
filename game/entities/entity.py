"""What the board asks of anything that stands on it."""

from enum import IntEnum
from typing import Protocol

from pathfinder.figures.boards.board import Pane


class Layer(IntEnum):
    """From the bottom up."""

    CROWD = 0
    ENDPOINTS = 1
    UNITS = 2
    CURSOR = 3


class Entity(Protocol):
    layer: Layer

    def paint(self, pane: Pane) -> None: ...
