"""Which board shows which world."""

from typing import Any

import pathfinder as pf

from ..draw.backdrop import Backdrop
from .board import Board
from .graph import GraphBoard
from .grid import GridBoard


def board_for(world: Any, backdrop: Backdrop | None = None) -> Board:
    """Quick, but for the first time with a large graph, which may have to be laid out."""
    return GraphBoard.of(world) if isinstance(world, pf.Graph) else GridBoard(world, backdrop)
