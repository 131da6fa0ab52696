"""A query's steps and estimates as plain Python values, for users' code and for judging it."""

import math
from typing import Any

from ..jit import as_plain_python
from ..kernels.parts import Listing, aim
from ..kernels.policy import Policy
from ..query import Options, Query
from ..worlds.world import Snapshot
from .heuristics import Estimator
from .planning import make_plan


class PlainWorld:
    """Nodes are numbers here. It runs the kernels' own helpers as Python, and so needs no numba.

    Costs are the kernels' own too, so users' code meets the same ties as a built-in search.
    """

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

    @classmethod
    def of(cls, snapshot: Snapshot, query: Query) -> "PlainWorld":
        plan = make_plan(snapshot, query, is_traced=True)
        return cls(snapshot, query, plan.expander, plan.policy, plan.estimator)

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        return PlainWorld, self._parts

    def steps(self, node: int) -> tuple[tuple[int, float], ...]:
        """Return the successors, each with the cost of the move to it."""
        if (known := self._known.get(node)) is None:
            nodes, costs = self._found
            count = self._expander.successors(node, 0.0, self._found, 0)
            known = self._known[node] = tuple(zip(nodes[:count], costs, strict=False))
        return known

    def h(self, node: int) -> float:
        if self.estimator.asks_python and math.isnan(self._form.table[node]):
            self.estimator.ask(node)
        return self._form.estimate(node)

    def is_open(self, node: int) -> bool:
        return bool(self.snapshot.costs[node])
