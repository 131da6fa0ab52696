"""A character that walks from cell to cell, and may carry keys."""

import math
from collections import deque
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from pathfinder.doors import Doors, Keyring
from pathfinder.figures.boards.board import Board, Pane
from pathfinder.figures.draw import glyphs
from pathfinder.figures.draw.display_list import CENTRE
from pathfinder.figures.draw.unit_art import STRIDE_POSES, Outfit
from pathfinder.figures.geometry import Cell, Rect

from .entity import Entity
from .units import State, Units, turn_between

_TURN_RATE = 18  # radians a second
_STRIDES_A_CELL, _MOST_CADENCE = 0.6, 4  # the second in strides a second


class Leg(NamedTuple):
    cell: Cell
    seconds: float
    is_jump: bool = False


def standing_place(pane: Pane, position: np.ndarray) -> tuple[np.ndarray, float]:
    """Return where on the screen something stands in a cell, and the size of that cell."""
    size = max(pane.viewport.scale * pane.unit_size, 20)
    return np.add(pane.centres(position), (0, 0.36 * size)), size


class Actor(Entity):
    def __init__(self, board: Board, cell: Cell, who: str, role: str, label: str = "") -> None:
        """`who` is its character in a landscape, and `role` its colour in a diagram."""
        self._board, self.who, self.role, self.label = board, who, role, label
        self.doors: Doors | None = None  # if it picks up keys and works switches
        self.held, self.heading, self.mood = Keyring(), 0.0, ""  # or cheering, or beaten
        self.size, self.is_hidden = 1.0, False  # it is smaller as it goes through a link
        self.strides = 0.0
        self.place(cell)

    def place(self, cell: Cell) -> None:
        self.cell, self.position = cell, self._board.positions(cell)[0].astype(float)
        self._legs: deque[Leg] = deque()
        self._spent, self.mood, self.size = 0.0, "", 1.0

    def walk(self, cells: Sequence[Cell], seconds: Sequence[float]) -> None:
        """Go on to these cells, after any that it has yet to reach."""
        path = np.array([self._legs[-1].cell if self._legs else self.cell, *cells])
        self._legs += map(Leg, cells, seconds, self._board.jumps(path).tolist())

    def hurry(self) -> None:
        """Be at once where it is going."""
        self.update(sum(leg.seconds for leg in self._legs) + 1e-6)

    @property
    def is_walking(self) -> bool:
        return bool(self._legs)

    @property
    def depth(self) -> float:  # type: ignore[override]
        return float(self.position[1]) + 0.01

    def update(self, seconds: float) -> None:
        self._spent += seconds * self.is_walking
        while self._legs and self._spent >= self._legs[0].seconds:
            self._spent -= (leg := self._legs.popleft()).seconds
            self._arrive(leg)
        if not self._legs:
            self._spent = 0.0
            return
        (cell, length, is_jump), share = self._legs[0], self._spent / self._legs[0].seconds
        here, there = self._board.positions([self.cell, cell])
        if is_jump:
            self.position, self.size = (there if share > 0.5 else here) * 1.0, abs(1 - 2 * share)
        elif cell != self.cell:
            self.position, self.is_hidden = here + (there - here) * share, False
            turn = turn_between(np.array(self.heading), np.array(math.atan2(*(there - here)[::-1])))
            self.heading += float(np.clip(turn, -_TURN_RATE * seconds, _TURN_RATE * seconds))
            self.strides += min(_STRIDES_A_CELL / length, _MOST_CADENCE) * seconds

    def _arrive(self, leg: Leg) -> None:
        if self.doors and leg.cell != self.cell:
            self.held = self.doors.after(self.held, leg.cell)
        if leg.is_jump:
            self.size = 1.0
            self.stage.sound("teleport")
        self.cell, self.position = leg.cell, self._board.positions(leg.cell)[0].astype(float)

    def _pose(self) -> str:
        if self.mood:
            return "jump" if self.mood == "cheering" else "fall"
        if not self._legs or self._legs[0].cell == self.cell:
            return "idle"
        if math.sin(self.heading) < -0.8:  # it is seen from behind
            return f"climb{int(2 * self.strides) % 2}"
        return f"walk{int(self.strides * STRIDE_POSES) % STRIDE_POSES}"

    def paint(self, pane: Pane) -> None:
        if self.is_hidden or not self.size:
            return
        feet, size = standing_place(pane, self.position)
        if pane.switches.landscape:
            hop = abs(math.sin(7 * self.stage.time)) * 0.18 if self.mood == "cheering" else 0
            faces_left = math.cos(self.heading) < -0.1
            pane.painter.cutouts(
                f"{self.who}/{self._pose()}",
                0.94 * size * self.size,
                feet - (0, hop * size),
                faces_left,
            )
        else:
            unit = Units(1)
            unit.positions[0], unit.headings[0], unit.strides[0] = (
                self.position,
                self.heading,
                self.strides,
            )
            unit.states[0] = State.MOVING if self.is_walking else State.IDLE
            unit.paint(pane, 0.85 * size * self.size, [Outfit(self.role)])
        if self.label and size >= 30 and self.size == 1:
            font = glyphs.CAPS
            tag = Rect.centred(np.add(feet, (0, 7)), glyphs.width(self.label, font) + 10, 15)
            tag = tag._replace(y=min(tag.y, pane.painter.clip.bottom - tag.height))
            pane.painter.box(tag, "shadow", 7)
            pane.painter.text(self.label, tag, self.role, font, CENTRE)


def seconds_along(
    grid_costs: np.ndarray, path: Sequence[Cell], seconds_a_cost: float
) -> list[float]:
    """Return how long each step of a path takes. A link takes as long as two plain ones."""
    return [
        seconds_a_cost
        * (float(grid_costs[there[::-1]]) * gap if (gap := math.dist(here, there)) < 1.5 else 2)
        for here, there in pairwise(path)
    ]


def nearest_carrier(entity: Entity, position: np.ndarray) -> Actor | None:
    """Return the actor whose keys count here. Each enemy has its own."""
    carriers = [one for one in entity.stage.every(Actor) if one.doors]
    return min(carriers, key=lambda one: math.dist(one.position, position), default=None)
