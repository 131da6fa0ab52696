"""What every unit has, whatever steers it: a place, a heading, a stride and a state."""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from pathfinder.figures.boards.board import Pane
from pathfinder.figures.draw.unit_art import STANDING, STRIDE_POSES, Outfit


class State(IntEnum):
    IDLE = 0  # it has been sent nowhere
    MOVING = 1
    WAITING = 2  # it stands, short of its goal
    ARRIVED = 3


def turn_between(start: np.ndarray, end: np.ndarray) -> np.ndarray:
    """Return the shorter way round, in radians."""
    return np.asarray((end - start + np.pi) % (2 * np.pi) - np.pi)


def bearings(ways: np.ndarray) -> np.ndarray:
    """Return the bearings of steps that end in x, y."""
    return np.asarray(np.arctan2(ways[..., 1], ways[..., 0]))


class Units:
    """A row of each array is one unit, so that thousands move at once and draw in one batch."""

    def __init__(self, count: int = 0) -> None:
        self.positions = np.zeros((count, 2))  # as `Viewport.centres` takes them
        self.headings = np.zeros(count)  # radians from the world's x axis towards its y axis
        self.strides = np.zeros(count)  # how many it has taken, which sets its pose
        self.scales = np.ones(count)  # below 1 as it passes through a link
        self.states = np.full(count, State.IDLE)

    def __len__(self) -> int:
        return len(self.positions)

    def grow_to(self, count: int) -> None:
        more = Units(count - len(self))
        for name, column in vars(self).items():
            setattr(self, name, np.concatenate([column, getattr(more, name)]))

    def paint(
        self, pane: Pane, size: float, outfits: Sequence[Outfit], worn: np.ndarray | int = 0
    ) -> None:
        """Paint the units, `size` points wide. `worn` says which of the outfits each has."""
        centres = pane.centres(self.positions)
        ways = np.column_stack([np.cos(self.headings), np.sin(self.headings)])
        headings = bearings(pane.viewport.slant.applied(ways))
        striding = 1 + (self.strides % 1 * STRIDE_POSES).astype(int) % STRIDE_POSES
        poses = np.where(self.states == State.MOVING, striding, STANDING)
        seen = pane.viewport.sees(centres, size)
        codes, looks = np.unique((worn * (STRIDE_POSES + 1) + poses)[seen], return_inverse=True)
        wardrobe = (divmod(code, STRIDE_POSES + 1) for code in codes.tolist())
        pane.painter.figures(
            size,
            tuple((outfits[outfit], pose) for outfit, pose in wardrobe),
            np.column_stack([centres[seen], headings[seen], self.scales[seen], looks]),
        )
