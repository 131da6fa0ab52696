"""A round in which the user walks to the goal, and the hunters move whenever the player does."""

import math
from collections.abc import Sequence

import pathfinder as pf
from pathfinder.classroom.challenges import medals
from pathfinder.classroom.challenges.chase import Chase, Move, Turn
from pathfinder.classroom.challenges.par import Par
from pathfinder.figures.boards.board import Board
from pathfinder.figures.geometry import Cell
from pathfinder.wording import amount

from ...entities.chaser import Chaser
from ...entities.player import Player
from .round import Cells, Round, Thought

_PACE, _SLOWEST = 0.16, 0.6  # seconds for a time of 1, and for any one turn


class WalkRound(Round):
    def __init__(self, scene: pf.Scene, board: Board) -> None:
        super().__init__(scene, board)
        self.chase, self.player = Chase(scene), next(self.stage.every(Player))
        self.player.doors = self.chase.doors
        self._moves: list[Move] = []
        self.show(())

    @property
    def turn(self) -> Turn:
        return self._moves[-1].turn if self._moves else self.chase.start

    @property
    def score(self) -> float:
        return sum(move.time for move in self._moves)

    @property
    def medals(self) -> int:
        is_won = self.chase.is_goal(self.turn)
        return medals.for_walk(self.score, self.par.score) if is_won and self.par else 0

    @property
    def targets(self) -> Sequence[float]:
        if not (self.par and self.par.score < math.inf):
            return ()
        return math.inf, medals.slowest_for_silver(self.par.score), self.par.score

    def beats(self, score: float, other: float) -> bool:
        return score < other - 1e-6

    @property
    def is_lost(self) -> bool:
        return self.turn.is_caught

    @property
    def steps(self) -> list[Cell]:
        """Return the cells that the player may go to now."""
        turn = self.turn
        is_over = turn.is_caught or self.chase.is_goal(turn)
        return [] if is_over else list(self.chase.steps_from(turn.player, turn.held))

    def allows(self, cells: Cells) -> bool:
        return len(self.chase.follow(cells)) == len(cells)

    def click(self, cell: Cell) -> None:
        """Take one step towards a cell."""
        turn = self.turn
        if cell != turn.player and cell not in self.steps:
            path = pf.search(
                self.chase.grid, turn.player, cell, **self.chase.walking(turn.held)
            ).path
            cell = tuple(path[1].tolist()) if len(path) > 1 else cell
        self._step(cell)

    def step(self, across: int, down: int) -> None:
        self._step((self.turn.player[0] + across, self.turn.player[1] + down))

    def go(self) -> None:
        """Wait for a turn."""
        self._step(self.turn.player)

    def hint(self, way: Par) -> None:
        self.hinted = tuple(way.cells[:1])
        if not way.cells:
            self.refuse(
                "There is no way to the goal from here. Undo some steps."
                if way.is_proven
                else "No way to the goal was found in the time."
            )
            return
        move = "Wait here" if way.cells[0] == self.turn.player else "Step into the ring"
        self.remark = f"{move}. From here, the best time is {amount(self.score + way.score, 1)}."
        self.stage.sound("hint")

    def _step(self, cell: Cell) -> None:
        if self.chase.after(self.turn, cell):
            self.change((*self.cells, cell))
        elif self.steps:
            self.refuse("You cannot go there.")

    def show(self, cells: Cells) -> None:
        self.hurry()
        self.hinted, self._thoughts = (), dict[Chaser, Thought]()
        if cells and cells[:-1] == self.cells and (move := self.chase.after(self.turn, cells[-1])):
            self._moves.append(move)
            seconds = min(max(_PACE * move.time, _PACE), _SLOWEST)
            self.player.walk([cells[-1]], [seconds])
            for hunter, walk in zip(self.hunters, move.walks, strict=True):
                hunter.walk(walk, [seconds / len(walk) for _ in walk])
        else:
            self._moves = self.chase.follow(cells)
            self.player.place(self.turn.player)
            self.player.held = self.turn.held
            for hunter, stance in zip(self.hunters, self.turn.hunters, strict=True):
                hunter.place(stance.at)
        for index, hunter in enumerate(self.hunters):
            hunter.is_hidden = not self.chase.is_about(self.turn, index)

    def thought_of(self, hunter: Chaser) -> Thought:
        if hunter not in self._thoughts:
            result = self.chase.plan(self.turn, self.hunters.index(hunter))
            self._thoughts[hunter] = Thought(self.board, self.chase.grid.costs.shape, result)
        return self._thoughts[hunter]

    def reopen(self) -> None:
        self.change(())

    def update(self, seconds: float) -> None:
        self.stage.update(seconds)
        is_over = self.is_lost or self.chase.is_goal(self.turn)
        if is_over and self.ended_at is None and not self.is_moving:
            self.ended_at = self.stage.time
            self.player.mood = "beaten" if self.is_lost else "cheering"
            self.player.position[0] -= 0.4 * self.is_lost  # out from behind its captor
            for hunter in self.hunters:
                hunter.mood = "cheering" if self.is_lost else "beaten"
