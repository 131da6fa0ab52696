"""A unit that walks to a goal through a grid that it cannot see all of."""

import math
from collections.abc import Generator, Iterable, Iterator
from itertools import pairwise
from typing import Any, NamedTuple, Unpack

import numpy as np

from ..grid import Grid
from ..query import Walking, check_movement
from ..searching.slices import Search
from ..worlds.bodies import reach_of
from ..worlds.cells import Cell
from ..worlds.world import store_of
from .belief import Belief, Discovery
from .dstar_lite import Change, DStarLite
from .sight import View, look

_SLICE = 100  # expansions in Python between two chances to pause
_COMPILED_SLICE = 2000


class Repair(NamedTuple):
    """One search by D* Lite, beside a fresh A* from the same cell on the same belief."""

    step: int  # of the walk
    is_first: bool  # it had no earlier search to build on
    cells: np.ndarray  # rows of x, y: those that it expanded, once each
    expanded: int  # a cell that was raised and then lowered counts twice
    fresh: int  # what A* expanded
    number: int  # of searches so far, with this one
    all_expanded: int  # in those
    all_fresh: int


class Stage(NamedTuple):
    """The scout after so many steps, once it has looked round and planned."""

    cell: Cell
    walked: float  # the cost so far
    view: View
    discoveries: tuple[Discovery, ...]  # made here
    plan: np.ndarray  # rows of x, y from here to a goal; empty if it knows of no way
    ahead: float  # what it believes that the plan will cost
    repair: Repair  # the latest


Work = Iterator[None]  # it yields wherever it can be paused, and must be run to its end


class Scout:
    """It follows the cheapest path on its belief, and repairs that when a discovery spoils it.

    Call `look_round` first, and again after editing `truth` or changing `sight` or `blocked`.
    `known` is what it has seen on an earlier walk.
    """

    def __init__(
        self, truth: Grid, start: Cell, goals: Iterable[Cell], sight: int,
        known: Iterable[Discovery] = (), **walking: Unpack[Walking],
    ) -> None:  # fmt: skip
        self.truth, self.start, self.goals, self.sight = truth, start, tuple(goals), sight
        self.blocked: tuple[Cell, ...] = ()  # they count as walls
        self.stages: list[Stage] = []
        self._known, self._walking = tuple(known), walking
        self._movement, self._numbering = check_movement(**walking), store_of(truth).numbering
        self._begin_afresh()

    @property
    def can_step(self) -> bool:
        return bool(self.stages) and len(self.stages[-1].plan) > 1

    def discoveries(self, step: int) -> list[Discovery]:
        """All that it knew after so many steps."""
        stages = self.stages[: step + 1]
        return [*self._known, *(each for stage in stages for each in stage.discoveries)]

    def go_back(self, step: int) -> None:
        """Undo the later steps. D* Lite cannot be wound back, so its next search is a first one."""
        del self.stages[step + 1 :]
        self._begin_afresh()

    def _begin_afresh(self) -> None:
        self.belief = Belief(self.truth, self._movement, self.discoveries(len(self.stages)))
        self._planner: DStarLite | None = None

    def look_round(self) -> Work:
        if not self.belief.carries_over_to(self.truth):
            self._begin_afresh()
        self._costs = self.truth.costs
        if blocked := [cell for cell in self.blocked if cell != self.start]:
            self._costs = self._costs.copy()
            self._costs[tuple(np.transpose(blocked)[::-1])] = 0
        if last := self.stages[-1] if self.stages else None:
            return self._settle(len(self.stages) - 1, last)
        nothing: Any = None  # until it has looked and planned
        return self._settle(0, Stage(self.start, 0, nothing, (), nothing, math.inf, nothing))

    def step(self) -> Work:
        last, steps = self.stages[-1], self.belief.steps
        tail, head = self._numbering.indices(last.plan[:2], "cell").tolist()
        cost = steps.cost_of(steps.price_of_step(tail, head))
        moved = last._replace(
            cell=self._numbering.node(head), walked=last.walked + cost, discoveries=(),
            plan=last.plan[1:], ahead=max(last.ahead - cost, 0),
        )  # fmt: skip
        return self._settle(len(self.stages), moved)

    def _settle(self, step: int, stage: Stage) -> Work:
        """Look, plan again if need be, and only then record the stage."""
        node = self._numbering.index(stage.cell, "cell")
        view, discovery = self._look_from(stage.cell)
        changes = self.belief.learn(discovery)
        stage = stage._replace(view=view, discoveries=(*stage.discoveries, discovery))
        if planner := self._planner:
            planner.move_to(node)
            planner.note_changes(changes)
        if not planner or self._may_beat(stage.plan, changes):
            stage = yield from self._plan(step, stage, node)
        self.stages[step:] = [stage]

    def _look_from(self, cell: Cell) -> tuple[View, Discovery]:
        """It feels every cell that could decide its next step, even behind a wall."""
        reach = max(reach_of(self._movement.body)) + 1
        view = look(self._costs, self.truth.hex, cell, self.sight, reach)
        x, y = (cells := view.cells).T
        costs, believed = self._costs[y, x].astype(float), self.belief.costs[y, x]
        # A wall that is put down on top of the scout waits until it has walked out.
        if len(built := np.flatnonzero((costs == 0) & (believed > 0))):
            under = self.belief.steps.under(self._numbering.index(cell, "cell"))
            built = built[np.isin(self._numbering.indices(cells[built], "cell"), under)]
            costs[built] = believed[built]
        return view, self.belief.compared(self.truth, cells, costs)

    def _may_beat(self, plan: np.ndarray, changes: list[Change]) -> bool:
        """Whether another path may now be cheaper. If not, no method would need to search."""
        if not changes:
            return False
        planned = set(pairwise(self._numbering.indices(plan, "cell").tolist()))
        return any(new < old or (tail, head) in planned for tail, head, old, new in changes)

    def _plan(self, step: int, stage: Stage, node: int) -> Generator[None, None, Stage]:
        steps, is_first = self.belief.steps, not self._planner
        goals = self._numbering.indices(self.goals, "goal").tolist()
        planner = self._planner = self._planner or DStarLite(steps, node, goals)
        expanded: list[int] = []
        for each in planner.compute_shortest_path():
            expanded.append(each)
            if not len(expanded) % _SLICE:
                yield
        plan = self._numbering.nodes(np.array(planner.path(), np.int64))
        fresh = yield from self._fresh_search(stage.cell)
        number, all_expanded, all_fresh = stage.repair[-3:] if stage.repair else (0, 0, 0)
        repair = Repair(
            step, is_first, self._numbering.nodes(np.unique(np.array(expanded, np.int64))),
            len(expanded), fresh, number + 1, all_expanded + len(expanded), all_fresh + fresh,
        )  # fmt: skip
        return stage._replace(plan=plan, ahead=steps.cost_of(planner.cost), repair=repair)

    def _fresh_search(self, cell: Cell) -> Generator[None, None, int]:
        """How many cells the library's A* expands, with D* Lite's heuristic."""
        steps, number = self.belief.steps, self._numbering.index

        def h(node: Cell, goal: Cell) -> float:
            return steps.cost_of(steps.h(number(node, "cell"), number(goal, "goal")))

        heuristic, most = (h, _SLICE) if steps.has_shortcuts else (None, _COMPILED_SLICE)
        search = Search(
            self.belief.grid, cell, self.goals, "astar", heuristic=heuristic, **self._walking
        )
        while not (result := search.advance(most)):
            yield
        # D* Lite stops before it expands the scout's cell, so A* is not charged for the goal's.
        return result.expanded - result.found
