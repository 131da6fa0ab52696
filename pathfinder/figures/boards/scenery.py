"""What stands in a landscape: a character at the start, and a flag at each goal."""

import numpy as np

from ..geometry import Node, Point, Viewport
from .board import Pane, Switches

HERO = "female_adventurer"
_LANDSCAPE = Switches(landscape=True)
_SHORTEST, _HEADROOM = 30, 6  # points
_SUNK = 0.08  # the share of a character that is below the middle of its cell


def _stature(viewport: Viewport, unit_size: int) -> float:
    """Return the height of a character or a flag, in points. It clears any numbers in its cell."""
    side, is_ranked = unit_size * viewport.scale, viewport.scale >= _LANDSCAPE.ranked_from
    return max(0.5 * side if is_ranked else min(2 * side, side + 20), _SHORTEST)


def _feet(viewport: Viewport, centres: np.ndarray, height: float) -> np.ndarray:
    """Return where things stand, which is lower on the top row so that they stay in the pane."""
    x, y = centres.T
    lowest = np.where(y >= viewport.pane.y, viewport.pane.y - _HEADROOM + height, -np.inf)
    return np.column_stack([x, np.maximum(y + _SUNK * height, lowest)])


def standing_at(
    point: Point, viewport: Viewport, centres: np.ndarray, unit_size: int
) -> np.ndarray:
    """Return, for each thing that stands on one of these centres, whether it covers a point."""
    height = _stature(viewport, unit_size)
    across, up = ((_feet(viewport, centres, height) - point) / height).T
    return np.asarray((abs(across) < 0.3) & (up > 0) & (up < 0.9))


def paint_endpoints(pane: Pane, pointed: Node | None) -> None:
    nodes, size = [pane.scene.start, *pane.goals], pane.board.token_size(pane)
    centres = pane.centres(pane.board.positions(nodes))
    for index, (node, centre) in enumerate(zip(nodes, centres, strict=True)):
        width = 0.8 * size * (1.3 if node == pointed else 1)
        pane.painter.tokens("circle", "goal" if index else "start", width, centre)
    height = 1.3 * _stature(pane.viewport, pane.unit_size)  # so it flies over the character's head
    feet = _feet(pane.viewport, centres[1:], height)
    flies_inwards = feet[:, 0] > pane.viewport.pane.right - height / 2
    for faces_left in np.unique(flies_inwards).tolist():
        pane.painter.cutouts("flag", height, feet[flies_inwards == faces_left], faces_left)


def paint_character(
    pane: Pane, position: np.ndarray, pose: str = "idle", faces_left: bool = False
) -> None:
    height = _stature(pane.viewport, pane.unit_size)
    pane.painter.cutouts(
        f"{HERO}/{pose}", height, _feet(pane.viewport, pane.centres(position), height), faces_left
    )
