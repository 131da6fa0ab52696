"""The game of placing a few walls, to make a search do as badly as it can."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ...analysis.guarantees import guarantee
from ...errors import InputError
from ...formats.entity_schema import ChallengeKeys, hunters_among
from ...grid import Grid
from ...query import has_states, problem_options, walking_options
from ...result import Result
from ...scene import Scene
from ...searching.algorithms import CLASSIC
from ...searching.single import search
from ...worlds.cells import Cell

Walls = frozenset[Cell]
MEASURES = {
    "cost": "Cost of the path",
    "expanded": "Cells expanded",
    "total-cost": "Cost of all the paths",
    "time": "Time taken",
}
OBJECTIONS = {
    "not_open": "A wall needs open ground, with nothing on it.",
    "no_walls": "You have no walls left. Take one of yours back first.",
    "closes": "That wall would close the last route, and one must stay open.",
}
_MOST_WITH_STATES = 4096
_AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]


class Enemy(NamedTuple):
    """One search that the player is up against."""

    start: Cell
    options: dict[str, Any]


def rules_of(scene: Scene) -> ChallengeKeys:
    if scene.challenge is None:
        raise InputError("this scene has no challenge; add one, such as challenge: {walls: 5}")
    return ChallengeKeys.checked({k: v for k, v in scene.challenge.items() if v is not None})


def playable(scene: Scene) -> Scene | None:
    """Return a scene with the challenge that it has, or that its player or its hunters imply."""
    if scene.challenge is not None:
        return scene
    if any(entity["kind"] == "player" for entity in scene.entities):
        return replace(scene, challenge={"score": "time"})
    return replace(scene, challenge={"walls": 0}) if hunters_among(scene.entities) else None


def steered_as(scene: Scene, steering: dict[str, Any]) -> dict[str, Any]:
    """Return the options of a hunter, which moves by the scene's rules but has its own search."""
    return problem_options(scene.options) | steering


class WallGame:
    """It works on a copy of the grid, which has the walls that were last asked about."""

    def __init__(self, scene: Scene) -> None:
        rules, grid = rules_of(scene), scene.grid
        if rules.score == "time":
            raise InputError("this challenge is walked, and has no walls to place")
        if scene.options.get("visit") == "none":
            raise InputError("a challenge needs a goal; leave out visit: none")
        if has_states(scene.options) and grid.costs.size > _MOST_WITH_STATES:
            raise InputError(
                f"a challenge with doors or a tour can have {_MOST_WITH_STATES:,} cells, since it "
                "is searched again for each wall; make the map smaller"
            )
        self.budget, self.measure, self.goals = rules.walls, rules.score, scene.goals
        self.enemies = [Enemy(scene.start, {"algorithm": "astar"} | scene.options)]
        if rules.score == "total-cost":
            hunters = (one for one in hunters_among(scene.entities) if not one.route)
            self.enemies += [Enemy(one.at, steered_as(scene, one.steering)) for one in hunters]
        self.grid: Grid = grid._twin()
        self._costs, self._walls = grid.costs.copy(), Walls()
        self.is_free = self._costs > 0
        taken = [scene.start, *scene.goals, *(entity["at"] for entity in scene.entities)]
        self.is_free[*np.transpose([*taken, *(scene.options.get("blocked") or ())])[::-1]] = False
        self._goal = scene.goal
        self._clues = [self._clue(enemy.options) for enemy in self.enemies]
        self._is_wide = any(walking_options(one.options).get("moves") == 8 for one in self.enemies)
        if (base := self.score(Walls())) is None:
            stuck = (
                at for at, how in self.enemies if not search(grid, at, self._goal, **how).found
            )
            raise InputError(f"the enemy at {next(stuck)} has no path even now; clear a way for it")
        self.base = base

    def _clue(self, options: dict[str, Any]) -> str:
        """Return the part of a result that a wall must touch to change the score, or ""."""
        promise, name = guarantee(self.grid, options, self.goals), options["algorithm"]
        is_plain = not any(options.get(one) for one in ("within", "radius", "margin", "limit"))
        if not (is_plain and options.get("unit_size", 1) == 1 and isinstance(name, str)):
            return ""
        if promise.bound == 1 and self.measure != "expanded":
            return "path"
        # h must not change with the walls. It would if they could cover all the cheapest ground.
        is_cheapest = self._costs == self._costs[self._costs > 0].min()
        is_fixed = (is_cheapest & ~self.is_free).any() or is_cheapest.sum() > self.budget
        is_fixed &= options.get("heuristic") not in ("perfect", "landmarks")
        is_fixed &= options.get("visit") != "all" and not options.get("fewest_turns")
        return "order" if name in CLASSIC and is_fixed and not options.get("convention") else ""

    @property
    def tries_everything(self) -> bool:
        """Whether any wall at all may change the score, even that of a closed route."""
        return not all(self._clues)

    def can_hold_wall(self, cell: Cell) -> bool:
        (x, y), (height, width) = cell, self.is_free.shape
        return 0 <= x < width and 0 <= y < height and bool(self.is_free[y, x])

    def can_hold(self, walls: Collection[Cell]) -> bool:
        return len(set(walls)) == len(walls) <= self.budget and all(map(self.can_hold_wall, walls))

    def place(self, walls: Walls) -> None:
        if changed := list(walls ^ self._walls):
            costs = [0 if cell in walls else self._costs[cell[::-1]] for cell in changed]
            self.grid.set_cost(changed, np.array(costs, self._costs.dtype))
            self._walls = walls

    def results(self, walls: Walls) -> list[Result[Any]] | None:
        """Return each enemy's search, or None if one of them is left with no route."""
        self.place(walls)
        found = []
        for start, options in self.enemies:
            found.append(search(self.grid, start, self._goal, **options))
            if not found[-1].found:
                return None
        return found

    def score_of(self, results: list[Result[Any]]) -> float:
        if self.measure == "expanded":
            return results[0].expanded
        return round(sum(result.cost for result in results), 9)

    def score(self, walls: Collection[Cell]) -> float | None:
        results = self.results(Walls(walls))
        return None if results is None else self.score_of(results)

    def that_matter(self, walls: Walls, results: list[Result[Any]] | None) -> list[Cell]:
        """Return the cells at which one more wall might change the score, in a fixed order."""
        if self.tries_everything:
            cells: Iterator[Any] = map(tuple, np.argwhere(self.is_free)[:, ::-1].tolist())
            return [cell for cell in cells if cell not in walls]
        parts = [getattr(one, clue) for one, clue in zip(results or (), self._clues, strict=False)]
        found = dict.fromkeys(tuple(cell) for part in parts for cell in part.tolist())
        if self._is_wide:  # a wall beside a diagonal move forbids it
            found = dict.fromkeys((x + dx, y + dy) for x, y in found for dx, dy in _AROUND)
        return [cell for cell in found if cell not in walls and self.can_hold_wall(cell)]
