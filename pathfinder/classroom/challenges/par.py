"""Finds the best score of a challenge: exactly if there is time, and otherwise by annealing."""

import math
import time
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from ...jit import poll
from ...scene import Scene
from ...searching.single import search
from ...worlds.cells import Cell
from .chase import Chase
from .walls import WallGame, Walls, rules_of

_PROBES = 24  # down the tree of all ways to place the walls, to guess at its size
_MOST_REMEMBERED = 200_000  # cells, in the outcomes that are kept
_MOST_TURNS = 2_000_000  # that are expanded, since each is kept
_ROUND = 900  # moves of annealing, from hot to cold


class Par(NamedTuple):
    score: float
    cells: list[Cell]  # the walls; or the player's steps, where a wait repeats the cell
    is_proven: bool


class _Outcome(NamedTuple):
    score: float  # minus infinity if a route is closed
    options: list[Cell]  # for one more wall


class _OutOfTime(Exception):
    pass


def find_par(scene: Scene, seconds: float = math.inf, tries: float = math.inf) -> Par:
    """Stop after so many seconds, or so many placements, which gives the same answer anywhere."""
    if rules_of(scene).score == "time":
        return quickest_walk(scene, [], seconds)
    return _WallSearch(WallGame(scene), seconds, tries).run()


def stated_par(scene: Scene) -> Par | None:
    """Return the par and the solution that a scene gives, unless a change has made them untrue."""
    rules = rules_of(scene)
    if not (cells := list(rules.solution or ())):
        return None
    if rules.score == "time":
        chase = Chase(scene)
        moves = chase.follow(cells)
        is_won = len(moves) == len(cells) and chase.is_goal(moves[-1].turn)
        score = sum(move.time for move in moves) if is_won else None
    else:
        score = game.score(cells) if (game := WallGame(scene)).can_hold(cells) else None
        score = score if score and score > game.base else None
    is_true = score is not None and (rules.par is None or abs(score - rules.par) < 1e-4)
    return Par(score or 0, cells, False) if is_true else None


def par_for_play(scene: Scene, seconds: float, tries: float) -> Par:
    """Return the scene's own par, or else find one. A par with no solution is taken on trust."""
    if stated := stated_par(scene):
        return stated
    rules, found = rules_of(scene), find_par(scene, seconds, tries)
    if rules.par is None or rules.solution or abs(rules.par - found.score) < 1e-4:
        return found
    if rules.score != "time" and rules.par <= WallGame(scene).base:
        return found
    return Par(rules.par, found.cells, False)


def quickest_walk(scene: Scene, steps: Sequence[Cell], seconds: float) -> Par:
    """Return the quickest way on from some steps. Turns are states, so A* finds it."""
    chase, deadline, limit = Chase(scene), time.perf_counter() + seconds, 2000
    if moves := chase.follow(steps):
        chase.start = moves[-1].turn
    result: Any
    while (result := search(chase, "astar", limit=limit)).status == "limit":
        if time.perf_counter() > deadline or limit > _MOST_TURNS:
            return Par(math.inf, [], False)
        limit *= 2
    return Par(result.cost, [turn.player for turn in result.path[1:]], True)


class _WallSearch:
    def __init__(self, game: WallGame, seconds: float, tries: float) -> None:
        self._game, self._seconds, self._most_tries = game, seconds, tries
        self._began, self._tries = time.perf_counter(), 0
        self._best, self._best_walls = game.base, Walls()
        self._known: dict[Walls, _Outcome] = {}
        self._known_cells = 0
        self._bits = np.random.PCG64(0)
        self._dice: list[float] = []

    def run(self) -> Par:
        is_proven = False
        try:
            self._anneal(_ROUND // 4)
            size = sum(self._probe() for _ in range(_PROBES)) / _PROBES
            # The guess is rough, so a tree that seems rather too large is begun all the same.
            share = self._share_spent()
            if size * share < 1.5 * self._tries * (1 - share):
                is_proven = self._enumerate(until=0.85)
            while not is_proven:
                self._anneal(_ROUND)
        except _OutOfTime:
            pass
        return Par(self._best, sorted(self._without_idle_walls()), is_proven)

    def _without_idle_walls(self) -> Walls:
        walls = self._best_walls
        for cell in sorted(walls):
            walls = walls - {cell} if self._game.score(walls - {cell}) == self._best else walls
        return walls

    def _share_spent(self) -> float:
        by_clock = (time.perf_counter() - self._began) / max(self._seconds, 1e-9)
        return max(by_clock, self._tries / self._most_tries)

    def _random(self) -> float:
        """Only a generator's raw stream is the same in every version of NumPy."""
        if not self._dice:
            self._dice = (self._bits.random_raw(4096) / 2**64).clip(max=1 - 1e-12).tolist()
        return self._dice.pop()

    def _pick(self, cells: list[Cell]) -> Cell:
        return cells[int(self._random() * len(cells))]

    def _judge(self, walls: Walls, wants_options: bool = True) -> _Outcome:
        self._tries += 1
        if self._share_spent() >= 1:
            raise _OutOfTime
        poll()
        if outcome := self._known.get(walls):
            return outcome
        game = self._game
        results = game.results(walls)
        score = -math.inf if results is None else game.score_of(results)
        if score > self._best:
            self._best, self._best_walls = score, walls
        has_room = wants_options and len(walls) < game.budget
        outcome = _Outcome(score, game.that_matter(walls, results) if has_room else [])
        if wants_options:
            if self._known_cells > _MOST_REMEMBERED:
                self._known, self._known_cells = {}, 0
            self._known[walls] = outcome
            self._known_cells += 1 + len(outcome.options)
        return outcome

    # Any better set of walls has one that matters to the present search. So it is enough to branch
    # on those, and each branch leaves out the walls of the branches before it.

    def _branches(self, walls: Walls, barred: Walls) -> list[Cell]:
        outcome = self._judge(walls, len(walls) < self._game.budget)
        return [cell for cell in outcome.options if cell not in barred]

    def _placements(self, walls: Walls, barred: Walls) -> Iterator[None]:
        branches = self._branches(walls, barred)
        yield
        for index, cell in enumerate(branches):
            is_last = len(walls) + 1 == self._game.budget
            yield from self._placements(
                walls | {cell}, barred if is_last else barred.union(branches[:index])
            )

    def _enumerate(self, until: float) -> bool:
        """Return whether it has tried everything before that share of its time is spent."""
        return all(self._share_spent() < until for _ in self._placements(Walls(), Walls()))

    def _probe(self) -> float:
        """Return Knuth's estimate of the size of that tree, from one random way down it."""
        walls, barred, size, width = Walls(), Walls(), 1.0, 1.0
        while branches := self._branches(walls, barred):
            index, width = int(self._random() * len(branches)), width * len(branches)
            walls, barred = walls | {branches[index]}, barred.union(branches[:index])
            size += width
        return size

    def _anneal(self, moves: int) -> None:
        """Begin from the best so far or from nothing, and take worse steps less and less often."""
        walls = self._best_walls if self._random() < 0.4 else Walls()
        score = self._judge(walls).score
        for move in range(moves):
            heat = 0.12 * max(self._best - self._game.base, 2) * (1 - move / moves) ** 2
            other = self._varied(walls)
            found = self._judge(other).score
            if found >= score or self._random() < math.exp((found - score) / heat):
                walls, score = other, found

    def _varied(self, walls: Walls) -> Walls:
        """Shift a wall or all of a barrier by one cell; or take some away, and place them anew."""
        if walls and (roll := self._random()) < 0.25:
            x, y = self._pick(sorted(walls))
            reach = 0 if roll < 0.17 else 2
            moved = {one for one in walls if max(abs(one[0] - x), abs(one[1] - y)) <= reach}
            dx, dy = int(3 * self._random()) - 1, int(3 * self._random()) - 1
            shifted = ((x + dx, y + dy) for x, y in sorted(moved))
            return (walls - moved).union(filter(self._game.can_hold_wall, shifted))
        for _ in range(min(len(walls), 1 + int(3 * self._random() ** 3))):
            walls -= {self._pick(sorted(walls))}
        while options := self._judge(walls).options:
            # A wall does most beside another, so those cells are tried more often.
            cell = self._pick(options)
            cell = cell if self._is_by_a_wall(cell, walls) else self._pick(options)
            if len(walls) + 1 < self._game.budget and self._judge(walls | {cell}).score < 0:
                break
            walls |= {cell}
        return walls

    def _is_by_a_wall(self, cell: Cell, walls: Walls) -> bool:
        near = ((cell[0] + dx, cell[1] + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1))
        return any(other in walls or not self._game.can_hold_wall(other) for other in near)
