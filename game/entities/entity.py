"""What the board asks of anything that stands on it."""

from enum import IntEnum
from typing import Protocol

import numpy as np

from ..draw.painter import Painter
from ..geometry import Lens


class Layer(IntEnum):
    """From the bottom up."""

    CROWD = 0
    ENDPOINTS = 1
    UNITS = 2
    CURSOR = 3


class Entity(Protocol):
    layer: Layer

    def paint(self, painter: Painter, lens: Lens, unit_size: int) -> None: ...


def unit_centres(lens: Lens, cells: np.ndarray, unit_size: int) -> np.ndarray:
    """The middles, in points, of square units whose top-left cells are these."""
    return lens.centres(cells + (unit_size - 1) / 2)
