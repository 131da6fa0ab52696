"""Runs the engine on a state space, whose arrays grow under it."""

import math
from typing import Any

import numpy as np

from ..jit import calling_back
from ..kernels import heap
from ..kernels.engine import RESUME, Answer
from ..kernels.parts import NEEDS_ROOM, UNREACHABLE, WAITING
from ..kernels.policy import BY_NAME, NEWEST, OLDEST
from ..query import NO_LIMIT, USUAL, Query
from ..result import Findings, Result
from ..worlds.engines import Workspace
from ..worlds.problems.spaces import NEVER_TESTS, TESTS_EARLY, TESTS_LATE, StateSpace, longer
from ..worlds.world import NO_GOALS, Snapshot
from .planning import Plan
from .runs import Run


class ProblemRun(Run):
    def __init__(self, space: StateSpace, query: Query, plan: Plan, is_traced: bool) -> None:
        options, policy = query.options, plan.policy
        rules, is_early = options.convention or USUAL, policy.stops_early or plan.algorithm.corrects
        test = NEVER_TESTS if options.visit == "none" else TESTS_EARLY if is_early else TESTS_LATE
        has_ties = policy.takes not in (OLDEST, NEWEST)
        space.allows_negative_costs |= plan.algorithm.corrects
        space.frontier = self._frontier  # type: ignore[attr-defined]
        space.begin(test, rules.neighbours, rules.ties if has_ties else USUAL.ties)
        self._space, self._is_out_of_memory = space, False
        super().__init__(space, Workspace(len(space.firsts)), query, plan, is_traced)
        self.limit = space.most_expansions if options.limit == NO_LIMIT else options.limit
        self._checks_ends = bool(space.why_unsolvable) and test != NEVER_TESTS
        self.make_room()

    def _frontier(self) -> np.ndarray:
        return self.search.queue.entries[: heap.ENTRY * self.counts[WAITING]]

    def make_room(self, status: int = NEEDS_ROOM, row: int = 0, entries: int = 1) -> None:
        space, plan = self._space, self.plan
        space.catch_up()
        if space.bytes_taken > space.memory and self.options.limit == NO_LIMIT:
            self.limit, self._is_out_of_memory = self.expanded, True
        self.goals = space.known_goals
        stops = NO_GOALS if plan.algorithm.corrects or self.options.visit == "none" else self.goals
        self.g, self.parent = (
            longer(self.g, len(space.firsts), math.inf),
            longer(self.parent, len(space.firsts)),
        )
        if plan.policy.ties == BY_NAME:
            self._settings = self._settings._replace(alphabet=space.numbering.alphabet)
        self.search = self.search._replace(
            expander=space.expander(self.options.movement)._replace(goals=stops),
            heuristic=plan.estimator.form._replace(goals=stops), most_offers=space.widest + 1,
        )  # fmt: skip
        super().make_room(status, row, entries)

    def run(self, start: int, until: int) -> Answer:
        # It is begun apart, since a call that has to wait for the compiler is made again.
        if start:
            super().run(start, 0)
        with calling_back(self._space.examiner()):
            while (answer := self.step(RESUME, min(until, self.limit)))[0] == NEEDS_ROOM:
                self.make_room()
        return answer

    def _refusal(self, snapshot: Snapshot) -> int:
        return UNREACHABLE

    def _after_the_frontier(self, snapshot: Snapshot, until: int) -> tuple[int, int]:
        self.goals = self._space.known_goals
        return super()._after_the_frontier(snapshot, until)

    def _chosen_path(self, snapshot: Snapshot) -> np.ndarray:
        self._chain = super()._chosen_path(snapshot)
        return self._chain

    def advance(self, snapshot: Snapshot, start: int, until: int) -> Result[Any] | None:
        if result := super().advance(snapshot, start, until):
            if result.found:
                result._findings = Findings(actions=self._space.follow(self._chain)[0])
            elif self._checks_ends:
                result.reason = self._space.why_unsolvable
            elif self._is_out_of_memory and result.status == "limit":
                result.reason = (
                    f"its {snapshot.numbering.count - 1:,} states have filled the memory that a "
                    "search may take unless it is given a limit"
                )
            self._space.frontier = None  # type: ignore[attr-defined]
        return result
