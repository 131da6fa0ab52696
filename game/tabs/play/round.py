"""One challenge while it is being played, whatever its rules."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np

import pathfinder as pf
from pathfinder.classroom.challenges.par import Par
from pathfinder.classroom.challenges.walls import rules_of
from pathfinder.figures.boards.board import Board
from pathfinder.figures.draw.display_list import Overlay, Shading
from pathfinder.figures.draw.line import Line
from pathfinder.figures.draw.pyramid import Pyramid
from pathfinder.figures.geometry import Cell

from ...entities.chaser import Chaser
from ...entities.kind import cast_of
from ...stage.actor import Actor
from ...stage.stage import Stage

Cells = tuple[Cell, ...]


def cells_of(nodes: Any) -> np.ndarray:
    """Return the cells of a result's nodes, which are states if the scene has doors."""
    cells = nodes if isinstance(nodes, np.ndarray) else [state[0] for state in nodes]
    return np.reshape(cells, (-1, 2)).astype(int)


class Thought:
    """A hunter's search, as the board shows it."""

    def __init__(self, board: Board, shape: tuple[int, ...], result: pf.Result[Any]) -> None:
        self.result, self.line = result, board.line(cells_of(result.path))
        steps, (x, y) = np.full(shape, pf.Trace.NEVER, np.int32), cells_of(result.order)[::-1].T
        steps[y, x] = np.arange(len(x), 0, -1)
        self._steps = Pyramid(steps)

    def overlay(self, share: float = 1) -> Overlay:
        total = self.result.expanded
        now = round(share * total)
        return Overlay(Shading.SEARCH, self._steps, self._steps, now=now, total=total)


class Round(ABC):
    """Its `cells` are all that the user has done: the walls, or the steps."""

    def __init__(self, scene: pf.Scene, board: Board) -> None:
        self.scene, self.board, self.rules = scene, board, rules_of(scene)
        self.stage = Stage(*cast_of(scene, board))
        self.hunters = list(self.stage.every(Chaser))
        self.cells: Cells = ()
        self.par: Par | None = None
        self.hinted: Cells = ()
        self.remark = ""  # on the last thing that the user tried
        self.ended_at: float | None = None  # by the stage's clock
        self._earlier: list[Cells] = []
        self._undone: list[Cells] = []

    @property
    @abstractmethod
    def score(self) -> float: ...

    @property
    @abstractmethod
    def medals(self) -> int:
        """Return how many of the three its end would win, if it came now."""

    @property
    @abstractmethod
    def targets(self) -> Sequence[float]:
        """Return the score for each medal, or none while there is no par."""

    @abstractmethod
    def beats(self, score: float, other: float) -> bool: ...

    @abstractmethod
    def allows(self, cells: Cells) -> bool: ...

    @abstractmethod
    def show(self, cells: Cells) -> None:
        """Bring the stage to these cells, which it allows, from the present ones."""

    @abstractmethod
    def click(self, cell: Cell) -> None: ...

    @abstractmethod
    def go(self) -> None:
        """Let the hunters move."""

    @abstractmethod
    def update(self, seconds: float) -> None: ...

    @abstractmethod
    def thought_of(self, hunter: Chaser) -> Thought | None:
        """Return its latest search."""

    @property
    def routes(self) -> list[tuple[Chaser, Line]]:
        """Return the paths that are always on show."""
        return []

    def backdrop(self) -> Overlay:
        """Return the search that is on show while no hunter is pointed at."""
        return Overlay()

    @property
    def is_lost(self) -> bool:
        return False

    def change(self, cells: Cells) -> None:
        if cells != self.cells:
            self._earlier.append(self.cells)
            self._undone = []
            self._become(cells)

    def _become(self, cells: Cells) -> None:
        self.ended_at, self.remark = None, ""
        self.show(cells)
        self.cells = cells

    def refuse(self, why: str) -> None:
        self.remark = why
        self.stage.sound("refuse")

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def undo(self, redoes: bool = False) -> None:
        source, target = (self._undone, self._earlier) if redoes else (self._earlier, self._undone)
        if source:
            target.append(self.cells)
            self._become(source.pop())

    def reopen(self) -> None:
        """Go on from an end, to try for a better one."""
        self._become(self.cells)

    @property
    def is_moving(self) -> bool:
        return any(actor.is_walking for actor in self.stage.every(Actor))

    def hurry(self) -> None:
        for actor in self.stage.every(Actor):
            actor.hurry()
