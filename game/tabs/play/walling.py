"""A round in which the user places walls, and the enemies then run to the goal."""

from collections.abc import Sequence

import pathfinder as pf
from pathfinder.classroom.challenges import medals
from pathfinder.classroom.challenges.walls import OBJECTIONS, WallGame, Walls, steered_as
from pathfinder.doors import Keyring
from pathfinder.figures.boards.board import Board
from pathfinder.figures.draw.display_list import Overlay
from pathfinder.figures.draw.line import Line
from pathfinder.figures.geometry import Cell
from pathfinder.formats.entity_schema import Hunter

from ...entities.chaser import Chaser
from ...entities.crate import Crate
from ...entities.player import Player
from ...stage.actor import seconds_along
from .round import Cells, Round, Thought, cells_of

_THINKING, _LONGEST_RUN = 1.0, 6.0  # seconds
_PACE = 0.15  # seconds for a cost of 1
_MOST_FORESEEN = 10_000  # cells in a map on which a wall is tried as the pointer passes


class WallRound(Round):
    def __init__(self, scene: pf.Scene, board: Board) -> None:
        super().__init__(scene, board)
        self.game = game = WallGame(scene)
        self._searches = {one: steered_as(scene, one.hunter.steering) for one in self.hunters}
        self.stage.remove(*self.stage.every(Player))
        if self.rules.walls or not self.hunters:  # with no walls, the hunters are all there is
            start, options = game.enemies[0]
            self.hunters.insert(0, runner := Chaser(board, Hunter(start, options, 1)))
            self._searches[runner] = options
            self.stage.add(runner)
        self._began: float | None = None  # the run, by the stage's clock
        self._has_set_out = False
        self._objections: dict[Cell, str] = {}
        self.show(())

    @property
    def score(self) -> float:
        return self._score

    @property
    def medals(self) -> int:
        return (
            medals.for_walls(self.score, self.game.base, self.par.score)
            if self.targets and self.par
            else 0
        )

    @property
    def targets(self) -> Sequence[float]:
        is_contest = self.par and self.par.score > self.game.base
        return medals.thresholds(self.game.base, self.par.score) if is_contest and self.par else ()

    def beats(self, score: float, other: float) -> bool:
        return score > other + 1e-6

    @property
    def walls_left(self) -> int:
        return self.game.budget - len(self.cells)

    def allows(self, cells: Cells) -> bool:
        return self.game.can_hold(cells) and self.game.score(cells) is not None

    def objection(self, cell: Cell) -> str:
        """Return why a wall cannot go on a cell, if it cannot."""
        if not self.game.can_hold_wall(cell):
            return OBJECTIONS["not_open"]
        if not self.walls_left:
            return OBJECTIONS["no_walls"]
        if cell not in self._objections:
            self._objections[cell] = (
                "" if self.allows((*self.cells, cell)) else OBJECTIONS["closes"]
            )
        return self._objections[cell]

    def seems_open(self, cell: Cell) -> bool:
        """Return whether a wall can go on a cell, as far as can be told within a frame."""
        if self.game.is_free.size <= _MOST_FORESEEN:
            return not self.objection(cell)
        return bool(self.walls_left) and self.game.can_hold_wall(cell)

    def click(self, cell: Cell) -> None:
        if cell in self.cells:
            self.change(tuple(other for other in self.cells if other != cell))
        elif why := self.objection(cell):
            self.refuse(why)
        else:
            self.change((*self.cells, cell))

    def hint(self, solution: Sequence[Cell]) -> None:
        if self.medals == len(medals.MEDALS):
            return
        missing = [cell for cell in solution if cell not in self.cells]
        if fresh := [cell for cell in missing if cell not in self.hinted]:
            self.hinted += (fresh[0],)
            self.stage.sound("hint")
        self.remark = "Par has a wall in each ring." if missing else "Take your other walls back."

    def shift(self, wall: Cell, cell: Cell) -> None:
        if self.allows(cells := tuple(cell if one == wall else one for one in self.cells)):
            self.change(cells)

    def show(self, cells: Cells) -> None:
        for crate in self.stage.every(Crate):
            if crate.cell not in cells and not crate.is_lifted:
                crate.is_lifted = True
                self.stage.sound("lift")
        self.stage.add(*(Crate(self.board, cell) for cell in cells if cell not in self.cells))
        results = self.game.results(Walls(cells))
        assert results
        self._score, self._objections = self.game.score_of(results), {}
        self._began, self._has_set_out = None, False
        self._thoughts = {one: self._think(one) for one in self.hunters}
        for one in self.hunters:
            one.doors = self.scene.options.get("doors")
            one.held = one.doors.at_start(one.hunter.at) if one.doors else Keyring()
            one.place(one.hunter.at)
            one.is_hidden = one.hunter.delay > 0

    def _think(self, hunter: Chaser) -> Thought:
        grid, (at, _, _, route, *_) = self.game.grid, hunter.hunter
        result = pf.search(
            grid, at, route[0] if route else self.scene.goal, **self._searches[hunter]
        )
        return Thought(self.board, grid.costs.shape, result)

    def thought_of(self, hunter: Chaser) -> Thought:
        return self._thoughts[hunter]

    @property
    def routes(self) -> list[tuple[Chaser, Line]]:
        return [(hunter, thought.line) for hunter, thought in self._thoughts.items()]

    @property
    def is_running(self) -> bool:
        return self._began is not None and self.ended_at is None

    def backdrop(self) -> Overlay:
        thought = self._thoughts[self.hunters[0]]
        if self._began is not None and not self._has_set_out:
            return thought.overlay((self.stage.time - self._began) / _THINKING)
        return thought.overlay() if self.game.measure == "expanded" else Overlay()

    def go(self) -> None:
        """Begin the run, or skip to its end."""
        if self.is_running:
            self._set_out()
            self.hurry()
        elif self.ended_at is None:
            self._began, self.remark = self.stage.time - _THINKING * (len(self.hunters) > 1), ""
            self.stage.sound("go")

    def _set_out(self) -> None:
        if self._has_set_out:
            return
        self._has_set_out, walks = True, {}
        self.game.place(Walls(self.cells))
        for one, thought in self._thoughts.items():
            path = list(map(tuple, cells_of(thought.result.path).tolist()))
            steps = seconds_along(self.game.grid.costs, path, _PACE / one.hunter.speed)
            walks[one] = [one.cell, *path[1:]], [_PACE * one.hunter.delay + 0.01, *steps]
        scale = min(_LONGEST_RUN / max(sum(seconds) for _, seconds in walks.values()), 1)
        for one, (cells, seconds) in walks.items():
            one.walk(cells, [scale * each for each in seconds])

    def update(self, seconds: float) -> None:
        self.stage.update(seconds)
        if self._began is None or not self.is_running:
            return
        if self.stage.time >= self._began + _THINKING:
            self._set_out()
        if self._has_set_out and not self.is_moving:
            self.ended_at = self.stage.time
            for hunter in self.hunters:
                hunter.mood = "beaten" if self.medals else "cheering"
