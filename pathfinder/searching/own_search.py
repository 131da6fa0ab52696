"""A user's own `search(problem)` as an algorithm: running it, and turning that into a Result."""

import math
from abc import ABC, abstractmethod
from array import array
from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np

from ..errors import CodeError
from ..query import NO_LIMIT
from ..result import Findings, Result, Status
from ..user_functions import check_signature
from ..worlds.problems.spaces import USUAL_LIMIT
from .own_problem import LISTED, USES_H, Ending, run_search
from .plain_world import PlainSpace, PlainWorld

KEPT_AFTER_FAILURE = 100_000  # steps; an endless loop makes millions


class OwnSearch(ABC):
    """A user's search, wherever it runs."""

    name: str

    def __str__(self) -> str:
        return self.name

    @abstractmethod
    def run(self, world: PlainWorld, limit: int, log: "array[int]") -> Ending:
        """Do as `run_search` does. The log is filled even if this raises CodeError."""


class SearchFunction(OwnSearch):
    """One that runs in this process."""

    def __init__(self, function: Callable[..., Any], name: str | None = None) -> None:
        check_signature(function, "search")
        self._function, self.name = function, name or str(getattr(function, "__name__", "search"))

    def run(self, world: PlainWorld, limit: int, log: "array[int]") -> Ending:
        return run_search(world, limit, self._function, log.append)


class OwnRun:
    """One finished run. After a `failure`, the result has the steps made until then, and no path.

    expansions  the nodes whose moves it asked for
    order       the same, with the goal if a built-in search would count it
    chain       the nodes of the path, or none
    """

    def __init__(self, search: OwnSearch, world: PlainWorld, limit: int) -> None:
        self.world, self.failure = world, None
        self.chain: list[int] = []
        log, ending, options, reason = array("i"), Ending(), world.query.options, world.why_blocked
        is_blocked, is_problem = bool(reason), isinstance(world, PlainSpace)
        limit = USUAL_LIMIT if is_problem and limit == NO_LIMIT else limit
        try:
            if not is_blocked:
                ending = search.run(world, limit, log)
            if ending.path:
                _check_legal(world, ending.path)
                self.chain = ending.path
        except CodeError as error:
            self.failure = error
        calls = np.array(log, np.int32)
        calls = calls[calls < LISTED]
        self.uses_h, self.expansions = USES_H in calls, calls[calls > 0]
        order = self.expansions
        if not world.policy.stops_early:
            order = _with_goal(order, calls[calls != USES_H], self.chain)
        if self.failure and len(order) > KEPT_AFTER_FAILURE:
            order = order[:KEPT_AFTER_FAILURE]
        status: Status = "found" if self.chain else "blocked" if is_blocked else "unreachable"
        if self.failure or ending.at_limit or len(order) > limit:
            status, self.chain = "limit", []
        self.order, chain = order[:limit], np.array(self.chain, np.int32)
        if self.chain:
            path, cost = world.snapshot.measure(options.movement, chain)
        else:
            path, cost = world.numbering.nodes(chain), math.inf
        self.result: Result[Any] = Result(
            status, cost, path, self.order.tobytes(), search.name, ending.seconds, False,
            world.snapshot.path_rules(options.movement), reason,
        )  # fmt: skip
        if isinstance(world, PlainSpace):
            self.result._findings = Findings(actions=world.snapshot.follow(chain)[0])

    def checked_result(self) -> Result[Any]:
        if self.failure:
            raise self.failure
        return self.result


def _with_goal(order: np.ndarray, calls: np.ndarray, chain: list[int]) -> np.ndarray:
    # Without a path, it may still have come to the goal and then gone wrong.
    goal = chain[-1] if chain else -calls[-1] if len(calls) else 0
    return np.append(order, np.int32(goal)) if goal > 0 and goal not in order else order


def _check_legal(world: PlainWorld, path: list[int]) -> None:
    name, fault = world.numbering.node, ""
    if path[0] != world.start:
        fault = f"begins at {name(path[0])}, and the start is {name(world.start)}"
        fault += "; reverse it" if path[-1] == world.start else ""
    elif path[-1] not in world.goals:
        fault = f"ends at {name(path[-1])}, which is not a goal"
    for here, there in () if fault else pairwise(path):
        if there not in dict(world.steps(here)):
            fault = f"goes from {name(here)} to {name(there)}, which is not one of its successors"
            break
    if fault:
        raise CodeError(f"the path {fault}", "illegal path")
