"""A query's steps and estimates as plain Python values, for users' code and for judging it."""

import math
from collections.abc import Hashable
from typing import Any

import numpy as np

from ..jit import as_plain_python
from ..kernels.expanders.grid import Moves
from ..kernels.parts import Listing, aim
from ..kernels.policy import Policy
from ..query import USUAL, Options, Query
from ..worlds.problems.asking import AskingSpace
from ..worlds.problems.spaces import NEVER_TESTS, StateSpace
from ..worlds.world import Snapshot
from .heuristics import Estimator
from .obstruction import why_blocked
from .planning import make_plan

_COMPASS = {
    (0, -1): "North", (1, 0): "East", (0, 1): "South", (-1, 0): "West",
    (1, -1): "NorthEast", (1, 1): "SouthEast", (-1, 1): "SouthWest", (-1, -1): "NorthWest",
}  # fmt: skip


class PlainWorld:
    """Nodes are numbers here. It runs the kernels' own helpers as Python, and so needs no numba.

    Costs are the kernels' own too, so users' code meets the same ties as a built-in search.
    """

    goals: Any  # a set of them

    def __init__(
        self, snapshot: Snapshot, query: Query, expander: Any, policy: Policy, estimator: Estimator
    ) -> None:
        self.query = query._replace(options=Options(movement=query.options.movement))
        self._parts = snapshot, self.query, expander, policy, estimator
        self.snapshot, self.numbering, self.estimator = snapshot, snapshot.numbering, estimator
        self.start, self.goals, self.policy = (
            query.start,
            frozenset(estimator.goals.tolist()),
            policy,
        )
        parts = expander, estimator.form, Listing.blank(expander.most_offers())
        self._expander, self._form, self._found = as_plain_python(parts)
        aim(self._form)
        self._known: dict[int, tuple[tuple[int, float], ...]] = {}

    @staticmethod
    def of(snapshot: Snapshot, query: Query, has_true_costs: bool = False) -> "PlainWorld":
        _, expander, policy, estimator, _ = make_plan(snapshot, query, is_traced=True)
        if isinstance(snapshot, StateSpace):
            return PlainSpace(snapshot, query, policy, estimator)
        if has_true_costs and isinstance(expander, Moves):
            expander = expander._replace(lengths=np.where(expander.lengths > 1, math.sqrt(2), 1))
        return PlainWorld(snapshot, query, expander, policy, estimator)

    @property
    def why_blocked(self) -> str:
        """Why no search can begin, if none can."""
        if self.is_open(self.start) and any(map(self.is_open, self.goals)):
            return ""
        start, goals, options = self.query
        return why_blocked(self.snapshot, start, np.atleast_1d(goals), options.movement)

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        return PlainWorld, self._parts

    def steps(self, node: int) -> tuple[tuple[int, float], ...]:
        """Return the successors, each with the cost of the move to it."""
        if (known := self._known.get(node)) is None:
            nodes, costs = self._found
            count = self._expander.successors(node, 0.0, self._found, 0)
            known = self._known[node] = tuple(zip(nodes[:count], costs, strict=False))
        return known

    def action(self, node: int, other: int) -> Any:
        """Return a name for a move, which is never itself a node."""
        start, end = map(self.numbering.node, (node, other))
        is_square = getattr(self.snapshot, "layout", "") is None
        return (
            is_square and _COMPASS.get((end[0] - start[0], end[1] - start[1]))
        ) or f"go to {end}"

    def h(self, node: int) -> float:
        if self.estimator.asks_python and math.isnan(self._form.table[node]):
            self.estimator.ask(node)
        return self._form.estimate(node)

    def is_open(self, node: int) -> bool:
        return bool(self.snapshot.costs[node])


class PlainSpace(PlainWorld):
    """The same for a problem, whose states are met as they are asked for."""

    snapshot: StateSpace
    why_blocked = ""

    def __init__(
        self, space: StateSpace, query: Query, policy: Policy, estimator: Estimator
    ) -> None:
        space.begin(NEVER_TESTS, (query.options.convention or USUAL).neighbours, USUAL.ties)
        self.query, self.start = query._replace(options=Options()), query.start
        self.snapshot, self.numbering, self.estimator = space, space.numbering, estimator
        self.policy, self.goals, self._options = policy, self, query.options

    def __reduce__(self) -> tuple[Any, tuple[Any, ...]]:
        """Another process begins afresh, and meets the same states if it makes the same calls."""
        query = self.query._replace(options=self._options._replace(algorithm="astar"))
        return _plain_space, (self.snapshot.problem, query)

    def action(self, node: int, other: int) -> Any:
        action = self.snapshot.actions[self.snapshot.row(node)[other][1]]
        is_usable = action is not None and isinstance(action, Hashable)
        return action if is_usable else f"go to {self.numbering.node(other)}"

    def __contains__(self, node: int) -> bool:
        return self.snapshot.is_goal(node)

    def steps(self, node: int) -> tuple[tuple[int, float], ...]:
        return tuple((head, cost) for head, (cost, _) in self.snapshot.row(node).items())

    def h(self, node: int) -> float:
        return self.snapshot.estimates.item(node)

    def is_open(self, node: int) -> bool:
        return True


def _plain_space(problem: Any, query: Query) -> PlainWorld:
    return PlainWorld.of(AskingSpace(problem), query)
