"""What stands in a landscape: a character at the start, and a flag at each goal."""

import numpy as np

from ..geometry import Node
from .board import Pane

_SHORTEST = 30  # points


def stature(pane: Pane) -> float:
    """The height of the character, in points. It clears the numbers in a cell."""
    side = pane.unit_size * pane.lens.scale
    return max(0.5 * side if pane.is_ranked else min(2 * side, side + 20), _SHORTEST)


def feet(pane: Pane, positions: np.ndarray) -> np.ndarray:
    return pane.centres(positions) + np.array((0, 0.08 * stature(pane)))


def paint_endpoints(pane: Pane, pointed: Node | None) -> None:
    nodes, size = [pane.scene.start, *pane.scene.goals], pane.board.token_size(pane)
    positions = pane.board.positions(nodes)
    for index, (node, centre) in enumerate(zip(nodes, pane.centres(positions), strict=True)):
        width = 0.8 * size * (1.3 if node == pointed else 1)
        pane.painter.tokens("circle", "goal" if index else "start", width, centre)
    pane.painter.cutouts("flag", stature(pane), pane.centres(positions[1:]))


def paint_character(
    pane: Pane, position: np.ndarray, pose: str = "idle", faces_left: bool = False
) -> None:
    pane.painter.cutouts(pose, stature(pane), feet(pane, position), faces_left)
