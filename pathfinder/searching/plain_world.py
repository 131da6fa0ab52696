"""A query's steps and estimates as plain Python values, for users' code and for judging it."""

import math
from typing import Any

import numpy as np

from ..jit import as_plain_python
from ..kernels.problem import LARGEST_ESTIMATE, Problem, Steps, distance, successors
from ..query import Options, Query
from ..worlds.world import Snapshot
from .heuristics import Estimator


class PlainWorld:
    """Nodes are numbers here. It runs the kernels' own helpers as Python, and so needs no numba.

    On a grid, costs are the kernels' fixed-point numbers as floats. Their sums are exact, so users'
    code meets the same ties as a built-in search.
    """

    def __init__(
        self, snapshot: Snapshot, query: Query, problem: Problem, estimator: Estimator
    ) -> None:
        self.query = query._replace(options=Options(movement=query.options.movement))
        self._parts = snapshot, self.query, problem._replace(heuristic=None), estimator
        self.snapshot, self.numbering, self.estimator = snapshot, snapshot.numbering, estimator
        self.start, self.goals = query.start, frozenset(problem.goals.tolist())
        self.policy, most = problem.policy, problem.world.most_steps()
        self._world, self._form, self._goals, self._asked, self._steps = as_plain_python(
            (problem.world, estimator.form, problem.goals, estimator.asked,
             Steps(np.empty(most, np.int32), np.empty(most, snapshot.dtype)))
        )  # fmt: skip
        self._known: dict[int, tuple[tuple[int, float], ...]] = {}

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        return PlainWorld, self._parts

    def steps(self, node: int) -> tuple[tuple[int, float], ...]:
        """The successors, each with the cost of the step to it."""
        if (known := self._known.get(node)) is None:
            count, unit = successors(self._world, node, 0, self._steps), self.snapshot.unit
            costs = [cost / unit for cost in self._steps.costs[:count]]
            known = self._known[node] = tuple(zip(self._steps.nodes, costs, strict=False))
        return known

    def h(self, node: int) -> float:
        if len(self._asked) and not self._asked[node]:
            self.estimator.ask(node)
        h, unit = distance(self._form, node, self._goals), self.snapshot.unit
        return h / unit if unit == 1 or h < LARGEST_ESTIMATE else math.inf

    def is_open(self, node: int) -> bool:
        return bool(self.snapshot.is_open(np.int64(node)))
