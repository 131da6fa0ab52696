"""Grids and graphs as problems: the way to the nearest goal, and a tour of them all."""

import copy
import functools
import math
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ..errors import InputError, quoted
from ..query import Options, Query
from ..worlds.floods import distances_to
from ..worlds.problems.shapes import BuiltIn
from ..worlds.world import Snapshot
from .plain_world import PlainWorld

MOST_TO_VISIT = 1000
_UNSET = Options()
_BUILT_IN = "movement", "heuristic", "blocked", "within", "closest", "doors"


class Route(BuiltIn):
    """A world as it was when this was made. A state is a node, and a cell is a tuple (x, y)."""

    def __init__(self, snapshot: Snapshot, query: Query, asked: Options) -> None:
        """`query` is the plain one that the options that were `asked` come down to."""
        convention = asked.convention and type(asked.convention)(
            neighbours=asked.convention.neighbours
        )
        steering = Options(
            "astar", 1.0, asked.heuristic, query.options.movement, convention=convention
        )
        steering = steering._replace(heuristic="zero") if snapshot.has_negative_costs else steering
        # A copy, as the snapshot will follow later edits.
        self._world = world = copy.deepcopy(
            PlainWorld.of(snapshot, query._replace(options=steering), True)
        )
        self._names, self._asked = world.numbering, asked
        self.has_equal_costs = snapshot.uniform and asked.movement.moves == 4
        self.has_negative_costs = snapshot.has_negative_costs
        self.has_trusted_h = asked.heuristic is None and not snapshot.has_own_estimates
        self.start = self._names.node(world.start)
        self.why_unsolvable = world.why_blocked
        rules = snapshot.path_rules(asked.movement)
        self._rules = rules._replace(blocked=snapshot.blocked, has_errands=True)

    def left_of(self, options: Options) -> Options:
        """Return the options less those that are built in, so that a scene's can be given."""

        def is_same(name: str) -> bool:
            own, given = getattr(self._asked, name), getattr(options, name)
            is_plain = isinstance(own, str | int | tuple) and isinstance(given, type(own))
            return own is given or (is_plain and own == given)

        built_in = [*filter(is_same, _BUILT_IN)]
        built_in += ["visit"] if options.visit == self._asked.visit == "all" else []
        if (rules := options.convention) and rules.neighbours == getattr(
            self._asked.convention, "neighbours", 0
        ):
            options = options._replace(convention=replace(rules, neighbours=None))
        return options._replace(**{name: getattr(_UNSET, name) for name in built_in})

    def is_goal(self, state: Any) -> bool:
        return self._names.index(state, "the state") in self._world.goals

    def successors(self, state: Any) -> list[tuple[Any, float, str]]:
        world, number = self._world, self._names.index(state, "the state")
        steps = world.steps(number)
        return [(self._names.node(to), cost, world.action(number, to)) for to, cost in steps]

    def h(self, state: Any) -> float:
        return self._world.h(self._names.index(state, "the state"))


class Dots(tuple[Any, ...]):
    """The goals that are left. It can also be read as CS188's heuristics read their food."""

    def asList(self) -> list[Any]:
        return list(self)


class Visit(NamedTuple):
    """A state of a tour."""

    at: Any
    left: Dots

    def __repr__(self) -> str:
        return repr(tuple(self))


class Tour(Route):
    """Visits every goal, in any order, and need not come back."""

    def __init__(self, snapshot: Snapshot, query: Query, asked: Options) -> None:
        if snapshot.has_negative_costs:
            raise InputError("visit='all' needs costs of 0 or more; leave it out")
        super().__init__(snapshot, query, asked._replace(heuristic=None))
        goals = np.atleast_1d(query.goals).tolist()
        if len(goals) > MOST_TO_VISIT:
            raise InputError(f"there are {len(goals):,} goals; visit at most {MOST_TO_VISIT:,}")
        self.goals = Dots(map(self._names.node, goals))
        self.start = self._arriving(self.start, self.goals)
        self.has_trusted_h = True
        self.world_rules = self._rules
        self.heuristicInfo: dict[Any, Any] = {}  # where CS188's heuristics keep their own notes
        world, moves = self._world.snapshot, self._world.snapshot.true_expander(asked.movement)
        self._distances = {
            goal: distances_to(world, moves, np.array([number])).data
            for goal, number in zip(self.goals, goals, strict=True)
        }
        if cut_off := [
            goal for goal in self.start.left if self.distance(self.start.at, goal) == math.inf
        ]:
            self.why_unsolvable = self.why_unsolvable or f"the goal {quoted(cut_off[0])} is cut off"
        self._spanning = functools.lru_cache(2**16)(self._spanning_tree)

    def __getstate__(self) -> dict[str, Any]:
        arrays = {goal: np.asarray(values) for goal, values in self._distances.items()}
        return vars(self) | {"_distances": arrays, "_spanning": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _spanning=functools.lru_cache(2**16)(self._spanning_tree))

    @staticmethod
    def _arriving(node: Any, left: Dots) -> Visit:
        return Visit(node, Dots(goal for goal in left if goal != node) if node in left else left)

    def distance(self, node: Any, goal: Any) -> float:
        """Return the cost of the cheapest way from a node to one of the goals."""
        return self._distances[goal][self._names.index(node, "the node")]

    def is_goal(self, state: Visit) -> bool:
        return not state[1]

    def successors(self, state: Visit) -> list[tuple[Any, float, str]]:
        moves = super().successors(state[0])
        return [(self._arriving(node, state[1]), cost, action) for node, cost, action in moves]

    def h(self, state: Visit) -> float:
        """It must get to some goal, and from there its way joins up all the others."""
        number, left = self._names.index(state[0], "the node"), state[1]
        nearest = min((self._distances[goal][number] for goal in left), default=0.0)
        return nearest + self._spanning(left)

    def _spanning_tree(self, goals: Dots) -> float:
        """Return the cost of a minimum spanning tree, by Prim's method."""
        gaps, total, last = dict.fromkeys(goals[1:], math.inf), 0.0, goals[0] if goals else None
        while gaps:
            for goal, gap in gaps.items():
                gaps[goal] = min(gap, self.distance(last, goal), self.distance(goal, last))
            total += gaps.pop(last := min(gaps, key=gaps.__getitem__))
        return total
