"""One scene, what the reference does on it, and what is wrong with a user's search or heuristic."""

import math
import threading
from contextlib import ExitStack
from typing import Any, NamedTuple

from ..analysis.guarantees import guarantee
from ..analysis.heuristic_check import check_heuristic, check_space, explored
from ..errors import CodeError, InputError
from ..grid import Grid
from ..query import NO_LIMIT, USUAL, problem_options, walking_options
from ..result import Result
from ..scene import Scene
from ..searching.algorithms import ALGORITHM_ROWS
from ..searching.answering import simplified
from ..searching.own_search import OwnRun
from ..searching.plain_world import PlainWorld
from ..searching.promises import fewest_steps
from ..searching.questions import ask
from ..searching.single import search
from ..tracing.rules import RULES, broken_rule
from ..wording import amount, counted, excess
from ..worlds.problems.spaces import StateSpace
from .mistakes import Attempt
from .programs import HeuristicProgram

_CUT_SHORT = ("limit", "closest", "fewest_turns")  # a scene's options that marking leaves out


class Success(NamedTuple):
    remark: str
    expanded: int


class Exercise:
    """Each `mark` raises CodeError for a fault. A search that passes `limit` would never end."""

    def __init__(self, name: str, scene: Scene[Any], against: str, limit: int = NO_LIMIT) -> None:
        self.name, self.against, self.limit, self._scene = name, against, limit, scene
        self._question, self.has_cells = scene._question, isinstance(scene.grid, Grid)
        whole = {key: value for key, value in scene.options.items() if key not in _CUT_SHORT}
        self._options: dict[str, Any] = whole | {"algorithm": against}
        self._walking = walking_options(whole)
        self._reopens = (whole.get("convention") or USUAL).reopen
        promise = guarantee(self._question[0], self._options, scene.goals)
        if not promise.applies:
            raise InputError(f"{promise.text}; choose another reference")
        self.takes_heuristic = against == "auto" or "heuristic" in promise.uses
        cheapest = search(*self._question, **problem_options(whole))
        if cheapest.status not in ("found", "unreachable"):
            why = cheapest.reason or "it has no goal that a search can reach in time"
            raise InputError(f"{why}, so there is nothing to search; move it or use another scene")
        self._least, self._bound, self._most_steps = cheapest.cost, promise.bound, math.inf
        row = ALGORITHM_ROWS.get(against)
        if row and row.promise is fewest_steps:
            self._most_steps = search(*self._question, "bfs", **problem_options(whole)).steps
        # A reference that may miss a path cannot hold that against anyone.
        self._must_find = (
            not (row and (row.drops or row.bounded_by))
            or search(*self._question, **self._options).found
        )
        self._space: StateSpace | None = None
        self._lock = threading.Lock()

    def world(self, stack: ExitStack) -> PlainWorld:
        """Return what a user's search is run on, which is held until the ExitStack closes."""
        store, query = ask(*self._question, **self._options | {"algorithm": _any_search})
        snapshot, stage = stack.enter_context(simplified(store, query))
        return PlainWorld.of(snapshot, stage.query)

    def mark_search(self, run: OwnRun) -> Success:
        result = run.checked_result()
        if result.status == "limit":
            raise CodeError(f"it was stopped after {result.expanded:,} expansions", "no end")
        order, rule = run.order.tolist(), RULES.get(self.against)
        order += [node for node in run.chain[-1:] if node not in order]
        mistake = rule and broken_rule(run.world, order, rule)
        if fault := self.fault_in_path(result):
            kind, text = fault
            raise CodeError(f"{text}; {mistake.text}" if mistake else text, kind)
        if mistake:
            raise CodeError(mistake.text, "broken order")
        outcome = f"cost {amount(result.cost)}" if result.found else "rightly no path"
        return Success(f"{outcome}, {result.expanded:,} expanded", result.expanded)

    def fault_in_path(self, result: Result[Any]) -> tuple[str, str] | None:
        """Return its kind, and what is wrong in words."""
        least = amount(self._least, 4)
        if not result.found:
            missed = "missed path", f"it returned no path, and there is one that costs {least}"
            return missed if self._least < math.inf and self._must_find else None
        if result.steps > self._most_steps:
            steps = counted(result.steps, "move")
            return "longer path", f"its path has {steps}, and the shortest has {self._most_steps:,}"
        if self._bound < math.inf and (excess(result.cost, self._bound * self._least) or 0) > 1e-8:
            times = f"over {self._bound:g} times the cheapest, which" if self._bound > 1 else ""
            text = f"its path costs {amount(result.cost, 4)}, {times or 'and the cheapest'} costs"
            return "costlier path", f"{text} {least}"
        return None

    def mark_heuristic(self, program: HeuristicProgram) -> Success:
        question: tuple[Any, ...]
        if self._scene._is_problem:
            with self._lock:
                space = self._space = self._space or explored(self._scene.problem, "zero")
            h = program.at_states(space)
            report, question = check_space(space, h), (space.problem,)
            table, walking = report.h, {}
        else:
            question, walking = self._question, self._walking
            table = program.estimates(question[0], question[2], **walking)
            report = check_heuristic(question[0], question[2], table, **walking)
        if report.overestimate:
            raise CodeError(describe_overestimate(*report.overestimate), "overestimate")
        if report.inconsistency and not self._reopens:
            raise CodeError(describe_inconsistency(*report.inconsistency), "inconsistency")
        asked: dict[str, Any] = walking | {"algorithm": "astar", "heuristic": table}
        expanded = search(*question, **asked).expanded
        remark = f"h averages {report.informedness:.0%} of the truth, {expanded:,} expanded by A*"
        return Success(remark, expanded)


def _any_search(problem: object) -> None:
    """Stand for the user's, in a question that is sent to their process."""


def attempt_of(run: OwnRun) -> Attempt:
    return Attempt(run.world, run.expansions.tolist(), run.chain, run.result.status != "limit")


def describe_overestimate(node: Any, h: float, distance: float) -> str:
    return f"at {node} h is {amount(h, 4)}, and the true distance is {amount(distance, 4)}"


def describe_inconsistency(
    node: Any, h: float, neighbour: Any, neighbour_h: float, step_cost: float
) -> str:
    if node == neighbour:
        return f"h is {amount(h, 4)} at the goal, not 0"
    return (
        f"from {node} to {neighbour} h falls from {amount(h, 4)} to {amount(neighbour_h, 4)}, "
        f"on a move that costs {amount(step_cost, 4)}"
    )
