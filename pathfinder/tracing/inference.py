"""Infers the frontier, g and parents of a user's search from the order of its expansions.

They are those of the classic algorithm whose rule the whole run follows. If it follows none, they
are those of A*, or of Dijkstra for a search that never asks for h.
"""

from array import array
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from ..jit import poll
from ..kernels.policy import ALWAYS, IF_CHEAPER, NEVER_AGAIN, NEWEST, Policy
from ..query import Movement
from ..searching.algorithms import ALGORITHM_ROWS
from ..searching.events import Columns
from ..searching.heuristics import Estimator, StateEstimator
from ..searching.own_search import OwnRun
from ..searching.plain_world import PlainSpace, PlainWorld
from .moments import History
from .rules import RULES, broken_rule

# When a waiting node gets a new parent, in the usual ways to write each algorithm.
_REROUTES = {
    "astar": (IF_CHEAPER, NEVER_AGAIN),  # the second is a common mistake
    "greedy": (NEVER_AGAIN, IF_CHEAPER),
    "bfs": (NEVER_AGAIN,),
    "dijkstra": (IF_CHEAPER,),
    "dfs": (ALWAYS, NEVER_AGAIN),
}


class InferredHistory(History):
    """`resembles` names the algorithm whose bookkeeping it has."""

    def __init__(self, run: OwnRun) -> None:
        world, readings = run.world, _readings(run)
        first = next(readings)
        if run.chain and not first.explains(run.chain):
            first = next((other for other in readings if other.explains(run.chain)), first)
        self.resembles, estimator = first.algorithm, world.estimator
        if not RULES[self.resembles].uses_h and isinstance(world, PlainSpace):
            estimator = StateEstimator(world.snapshot, "zero")
        elif not RULES[self.resembles].uses_h:
            estimator = Estimator(world.snapshot, Movement(), estimator.goals, "zero")
        node, parent, step, g = map(np.array, first.columns)
        columns = Columns(node, parent, step, g, estimator.at(node), run.order)
        super().__init__(run.result._rules, columns, first.policy, estimator)

    def leading(self, step: int, count: int) -> np.ndarray:
        """The node that the search did take next comes first, whatever its rank."""
        pushes = super().leading(step, count)
        following = self.latest(step, self.order[step : step + 1].astype(np.int64))
        return np.append(following, pushes[~np.isin(pushes, following)])[: len(pushes)]


def _readings(run: OwnRun) -> Iterator["_Reading"]:
    order, is_explained = run.order.tolist(), False
    for name, variants in _REROUTES.items():
        if (run.uses_h or not RULES[name].uses_h) and not broken_rule(
            run.world, order, RULES[name]
        ):
            is_explained = True
            yield from (_Reading(run, order, name, reroutes) for reroutes in variants)
    if not is_explained:
        yield _Reading(run, order, "astar" if run.uses_h else "dijkstra", IF_CHEAPER)


class _Reading:
    """The pushes that one algorithm would have made, had it expanded the nodes in this order."""

    def __init__(self, run: OwnRun, order: list[int], algorithm: str, reroutes: int) -> None:
        row = ALGORITHM_ROWS[algorithm]
        weight = run.world.policy.weight if row.weighted else 1.0
        self.algorithm = algorithm
        self.policy: Policy = run.world.policy._replace(
            takes=row.policy.takes, reroutes=reroutes, weight=weight
        )
        self.columns = array("i"), array("i"), array("i"), array("d")  # node, parent, step and g
        self._g: dict[int, float] = {}
        self._parents: dict[int, int] = {}
        self._waiting: set[int] = set()
        if run.result.status != "blocked":
            self._follow(run, order)

    def explains(self, path: list[int]) -> bool:
        return all(self._parents.get(node) == parent for parent, node in pairwise(path))

    def _push(self, node: int, parent: int, step: int, g: float) -> None:
        self._g[node], self._parents[node] = g, parent
        self._waiting.add(node)
        for column, value in zip(self.columns, (node, parent, step, g), strict=True):
            column.append(value)  # type: ignore[attr-defined]

    def _follow(self, run: OwnRun, order: list[int]) -> None:
        world, known, waiting, reroutes = run.world, self._g, self._waiting, self.policy.reroutes
        last_expansions = {node: step for step, node in enumerate(order, 1)}
        parents_on_path = {node: parent for parent, node in pairwise(run.chain)}
        self._push(world.start, 0, 0, 0.0)
        for step, node in enumerate(order, 1):
            poll()
            if node not in waiting:  # a replay takes every node from the frontier
                self._push(node, self._parents.get(node, 0), step - 1, known.get(node, 0.0))
            waiting.remove(node)
            steps = world.steps(node) if step < len(order) else _last_steps(world, node)
            for successor, cost in steps[:: -1 if self.policy.takes == NEWEST else 1]:
                g = known[node] + cost
                if successor not in known:
                    is_better = True
                elif reroutes != IF_CHEAPER:
                    is_better = reroutes == ALWAYS and successor in waiting
                elif g == known[successor]:  # only the path can tell which way the search kept
                    is_kept = parents_on_path.get(successor) == node != self._parents[successor]
                    is_better = is_kept and successor in waiting and cost > 0  # or a cycle
                else:  # an expanded node is reopened if the search does expand it again
                    is_open = successor in waiting or last_expansions[successor] > step
                    is_better = g < known[successor] and is_open
                if is_better:
                    self._push(successor, node, step, g)


def _last_steps(world: PlainWorld, node: int) -> tuple[tuple[int, float], ...]:
    """A search ends on expanding a goal, or under some conventions on generating one."""
    steps = () if node in world.goals else world.steps(node)
    ends = (place for place, (end, _) in enumerate(steps, 1) if end in world.goals)
    return steps[: next(ends, None)] if world.policy.stops_early else steps
