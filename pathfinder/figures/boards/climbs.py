"""The two halves of a search up a hierarchy. An edge is straight, and a shortcut is a bow."""

from collections.abc import Iterator, Sequence

import numpy as np

from ...tracing.climbs import Climb
from .board import Board, Pane, Showing

LEGEND = {"up from the start": "start", "up from the goal": "goal", "a curve is a shortcut": ""}
_SHARES = np.linspace(0, 1, 13)[:, None]
_BEND = 0.5  # a bow stands off its chord by a quarter of this share of its length
_MOST = 1500


def _halves(pane: Pane, showing: Showing) -> Iterator[tuple[str, list[Climb], np.ndarray]]:
    """Yield each half's colour and climbs, and the points that those lead to."""
    for is_from_goal, role in ((False, "start"), (True, "goal")):
        if half := [
            climb for climb in showing.climbs[-_MOST:] if climb.is_from_goal == is_from_goal
        ]:
            yield role, half, pane.centres(pane.board.positions([climb.higher for climb in half]))


def bows(board: Board, climbs: Sequence[Climb]) -> np.ndarray:
    """Return their curves, as [climb, piece, end, xy]."""
    lower = board.positions([climb.lower for climb in climbs])
    chords = (board.positions([climb.higher for climb in climbs]) - lower)[:, None]
    bends = _BEND * np.array([climb.is_shortcut for climb in climbs])[:, None, None]
    aside = chords[..., ::-1] * (1, -1) * bends
    points = lower[:, None] + chords * _SHARES + aside * _SHARES * (1 - _SHARES)
    return np.stack([points[:, :-1], points[:, 1:]], axis=2)


def paint_arcs(pane: Pane, showing: Showing) -> None:
    for role, half, _ in _halves(pane, showing):
        pane.painter.segments(pane.centres(bows(pane.board, half)), 2, role)


def paint_nodes(pane: Pane, showing: Showing) -> None:
    for role, _, higher in _halves(pane, showing):
        pane.painter.discs(higher, 8, "outline")
        pane.painter.discs(higher, 6, role)
