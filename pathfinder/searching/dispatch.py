"""Turns a query into a problem for the kernels: which algorithm, steered by what."""

import sys
import warnings
from typing import Any, NamedTuple

import numpy as np

from ..errors import InputError
from ..kernels.heuristics import ZERO
from ..kernels.problem import Problem
from ..query import Options, Query
from ..worlds.grids import GridSnapshot
from ..worlds.world import Snapshot
from .algorithms import ALGORITHMS, Algorithm
from .conventions import expander_under, policy_under
from .heuristics import Estimator
from .own_search import own_row
from .plain_world import PlainWorld
from .promises import Situation, is_exact

_MANY_GOALS = 16  # beyond this, measuring to each costs more than steering saves


class Plan(NamedTuple):
    algorithm: Algorithm
    problem: Problem
    estimator: Estimator
    fast_path: type | None


def plain_world(snapshot: Snapshot, query: Query, plan: Plan) -> PlainWorld:
    return PlainWorld(snapshot, query.start, plan.problem, plan.estimator)


def situation_of(snapshot: Snapshot, options: Options, goals: int) -> Situation:
    return Situation(options, isinstance(snapshot, GridSnapshot), snapshot.uniform, goals)


def chosen_algorithm(snapshot: Snapshot, situation: Situation) -> Algorithm:
    """The row that will run. For `auto`, the fastest exact one that applies."""
    options = situation.options
    if options.algorithm != "auto":
        return ALGORITHMS.get(options.algorithm) or own_row(options.algorithm.name)
    if options.convention:
        return ALGORITHMS["astar"]
    if not situation.is_grid and not is_exact(options.heuristic):
        is_blind = snapshot.heuristic(None, options.movement).kind == ZERO
        if is_blind or situation.goals > _MANY_GOALS:
            return ALGORITHMS["bidirectional"]
    rows = (ALGORITHMS[name] for name in ("buckets", "jps", "astar"))
    return next(row for row in rows if not row.obstacle(situation))


def obstacle_to(algorithm: Algorithm, situation: Situation) -> str | None:
    """Why the search cannot run, if it cannot."""
    options = situation.options
    if options.convention and not algorithm.follows:
        return f"{algorithm.name} has its own rules, so it needs the usual convention"
    if options.algorithm == "auto" and situation.convention.goal_test == "generate":
        return "auto promises a cheapest path, so it needs the goal test on expanding"
    return algorithm.obstacle(situation)


def steering_of(algorithm: Algorithm, options: Options) -> str:
    """`auto` promises a cheapest path, so it takes a heuristic only if that is exact."""
    return "exact" if options.algorithm == "auto" and algorithm.informed else algorithm.steering


def _heuristic(snapshot: Any, algorithm: Algorithm, situation: Situation) -> Any:
    options = situation.options
    steering = steering_of(algorithm, options)
    if steering == "chosen" or (steering == "exact" and is_exact(options.heuristic)):
        return options.heuristic
    if steering == "none" or situation.goals > _MANY_GOALS:
        return "zero"
    # Where few cells are at the cheapest cost, h saves a bucket queue too little to pay for itself.
    if algorithm.steering == "exact" and snapshot.cheapest_share < 0.25:
        return "zero"
    if situation.is_grid:
        return None
    return "euclidean" if snapshot.has_positions else "zero"  # never a scene's unchecked values


def _warn(message: str) -> None:
    """From the line of the user's that led here."""
    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("pathfinder."):
        level, frame = level + 1, frame.f_back
    warnings.warn(message, stacklevel=level)


def make_plan(snapshot: Any, query: Query) -> Plan:
    options, movement = query.options, query.options.movement
    goals = np.atleast_1d(query.goals).astype(np.int32)
    if len(goals) > 1:
        goals = goals[is_open] if (is_open := snapshot.is_open(goals)).any() else goals[:1]
    situation, automatic = situation_of(snapshot, options, len(goals)), options.algorithm == "auto"
    algorithm = chosen_algorithm(snapshot, situation)
    if reason := obstacle_to(algorithm, situation):
        raise InputError(f"{reason}; change that, or use {'auto or ' * (not automatic)}astar")
    if automatic and (
        options.weight != 1 or not (options.heuristic is None or is_exact(options.heuristic))
    ):
        _warn(
            "auto always finds a cheapest path, so it ignores this weight or heuristic; "
            "pass algorithm='astar' to use it"
        )
    estimator = Estimator(snapshot, movement, goals, _heuristic(snapshot, algorithm, situation))
    policy = algorithm.policy
    if algorithm.weighted and not automatic:
        policy = policy._replace(weight=options.weight)
    expander = algorithm.expander(snapshot, movement, goals)
    if options.convention:
        policy = policy_under(options.convention, policy)
        expander = expander_under(options.convention, snapshot, expander)
    problem = Problem(expander, goals, estimator.form, policy)
    if not situation.is_grid or len(estimator.asked) or options.convention:
        return Plan(algorithm, problem, estimator, None)
    fitting = (kind for kind, fits in algorithm.fast_paths if fits(problem))
    return Plan(algorithm, problem, estimator, next(fitting, None))
