"""Which board shows which world."""

from ...graph import Graph
from ...grid import Grid
from ...scene import Scene
from ..draw.backdrop import Backdrop
from .board import Board
from .graph import GraphBoard
from .grid import GridBoard
from .states import StateBoard


def board_for(scene: Scene, backdrop: Backdrop | None = None) -> Board:
    return StateBoard(scene) if scene.grid is None else board_of(scene.grid, backdrop)


def board_of(world: Grid | Graph, backdrop: Backdrop | None = None) -> Board:
    """Return the board of a world. A large graph may take time to lay out, but only once."""
    return GraphBoard.of(world) if isinstance(world, Graph) else GridBoard(world, backdrop)
