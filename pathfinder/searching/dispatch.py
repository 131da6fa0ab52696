"""Turns a query into a problem for the kernels: which algorithm, steered by what."""

import sys
import warnings
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from ..errors import InputError
from ..kernels.heuristics import ZERO
from ..kernels.problem import LEAST_F, SHALLOWER, Problem
from ..query import Options, Query
from ..worlds.cell_snapshots import CellSnapshot
from ..worlds.square_grids import GridSnapshot
from ..worlds.world import Snapshot
from .algorithms import ALGORITHM_ROWS, AlgorithmRow
from .conventions import expander_under, policy_under
from .heuristics import Estimator
from .own_search import own_row
from .plain_world import PlainWorld
from .promises import Situation, is_exact

_MANY_GOALS = 16  # beyond this, measuring to each costs more than steering saves
_SHARE_FOR_JUMPS = 0.75  # of the open cells that cost the same; with fewer, jumps are too short
_SHARE_FOR_A_HEAP = 0.9  # that cost the least; h is then so good that all of it is worth having


class SearchPlan(NamedTuple):
    algorithm: AlgorithmRow
    problem: Problem
    estimator: Estimator
    fast_path: type | None


def plain_world(snapshot: Snapshot, query: Query, plan: SearchPlan) -> PlainWorld:
    return PlainWorld(snapshot, query, plan.problem, plan.estimator)


def _is_tuned(snapshot: Any) -> bool:
    """Whether its costs are bytes added as integers or floats added as floats, on plain squares."""
    is_real = isinstance(snapshot, CellSnapshot) and len(snapshot.real_costs) > 0
    is_real = is_real and snapshot.has_only_walls and not snapshot.any_angle
    return is_real or isinstance(snapshot, GridSnapshot)


def situation_of(snapshot: Snapshot, options: Options, goals: int) -> Situation:
    if not isinstance(snapshot, CellSnapshot):
        return Situation(options, False, snapshot.uniform, goals)
    has_links = len(snapshot.links[0].ends) > 0
    irregularity = (
        "" if isinstance(snapshot, GridSnapshot)
        else "hexes" if snapshot.layout
        else "links" if has_links
        else "fences" if len(snapshot.fences)
        else "a margin" if snapshot.body.margin
        else "costs that are fractional or over 255"
    )  # fmt: skip
    return Situation(
        options, True, snapshot.uniform, goals, snapshot.level, has_links,
        irregularity, _is_tuned(snapshot), snapshot.highest / snapshot.cheapest,
    )  # fmt: skip


def chosen_algorithm(snapshot: Snapshot, situation: Situation) -> AlgorithmRow:
    """The row that will run. For `auto`, the fastest exact one that applies."""
    options = situation.options
    if options.algorithm != "auto":
        return ALGORITHM_ROWS.get(options.algorithm) or own_row(options.algorithm.name)
    if options.convention or options.fewest_turns:
        return ALGORITHM_ROWS["astar"]
    if not situation.is_grid and not is_exact(options.heuristic):
        is_blind = snapshot.heuristic(None, options.movement).kind == ZERO
        if is_blind or situation.goals > _MANY_GOALS:
            return ALGORITHM_ROWS["bidirectional"]
    rows = (ALGORITHM_ROWS[name] for name in _in_order_of_speed(snapshot, situation))
    return next(row for row in rows if not row.obstacle(situation))


def _in_order_of_speed(snapshot: Any, situation: Situation) -> Iterator[str]:
    yield from ("buckets", "jps")
    if situation.is_tuned and not is_exact(situation.options.heuristic):
        if snapshot.commonest_share >= _SHARE_FOR_JUMPS:
            yield "jpsw"
        if snapshot.cheapest_share < _SHARE_FOR_A_HEAP:
            yield "dinitz"
    yield "astar"


def obstacle_to(algorithm: AlgorithmRow, situation: Situation) -> str | None:
    """Why the search cannot run, if it cannot."""
    options = situation.options
    if options.convention and not algorithm.follows:
        return f"{algorithm.name} has its own rules, so it needs the usual convention"
    if options.algorithm == "auto" and situation.convention.goal_test == "generate":
        return "auto promises a cheapest path, so it needs the goal test on expanding"
    if options.fewest_turns and (clash := _clash_with_fewest_turns(algorithm, situation)):
        return f"fewest_turns cannot be used with {clash}"
    return algorithm.obstacle(situation)


def _clash_with_fewest_turns(algorithm: AlgorithmRow, situation: Situation) -> str:
    """It needs a search that uncovers every cheapest path."""
    options, automatic = situation.options, situation.options.algorithm == "auto"
    if not situation.is_grid:
        return "a graph, which has no directions"
    if "ties" not in algorithm.follows or algorithm.policy.takes != LEAST_F:
        return f"{algorithm.name}, which does not uncover every cheapest path"
    if options.convention:
        return "a convention, as it has its own rule for ties"
    return "a weight" * (algorithm.weighted and options.weight != 1 and not automatic)


def steering_of(algorithm: AlgorithmRow, options: Options) -> str:
    """`auto` promises a cheapest path, so it takes a heuristic only if that is exact."""
    return "exact" if options.algorithm == "auto" and algorithm.informed else algorithm.steering


def _heuristic(snapshot: Any, algorithm: AlgorithmRow, situation: Situation) -> Any:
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


def check_applies(
    snapshot: Snapshot, options: Options, goals: int
) -> tuple[AlgorithmRow, Situation]:
    situation = situation_of(snapshot, options, goals)
    algorithm = chosen_algorithm(snapshot, situation)
    if reason := obstacle_to(algorithm, situation):
        others = "astar" if options.algorithm == "auto" else "auto or astar"
        can_help = not (options.fewest_turns and options.algorithm in ("auto", "astar"))
        raise InputError(f"{reason}; change that" + f", or use {others}" * can_help)
    return algorithm, situation


def make_plan(snapshot: Any, query: Query) -> SearchPlan:
    options, movement = query.options, query.options.movement
    goals = np.atleast_1d(query.goals).astype(np.int32)
    if len(goals) > 1:
        goals = goals[is_open] if (is_open := snapshot.is_open(goals)).any() else goals[:1]
    algorithm, situation = check_applies(snapshot, options, len(goals))
    automatic = options.algorithm == "auto"
    if automatic and (
        options.weight != 1 or not (options.heuristic is None or is_exact(options.heuristic))
    ):
        _warn(
            "auto always finds a cheapest path, so it ignores this weight or heuristic; "
            "pass algorithm='astar' to use it"
        )
    estimator = Estimator(snapshot, movement, goals, _heuristic(snapshot, algorithm, situation))
    if automatic and estimator.set_aside:  # another algorithm may then be quicker
        plan = make_plan(snapshot, query._replace(options=options._replace(heuristic=None)))
        plan.estimator.stand_in_for(estimator)
        return plan
    policy = algorithm.policy
    if algorithm.fitted:
        policy = algorithm.fitted(policy, snapshot)
    if algorithm.weighted and not automatic:
        policy = policy._replace(weight=options.weight)
    expander = algorithm.expander(snapshot, movement, goals)
    if options.convention:
        policy = policy_under(options.convention, policy)
        expander = expander_under(options.convention, snapshot, expander)
    if options.fewest_turns:
        # The goal then comes after every cell whose f ties with it, even if sums were rounded.
        policy = policy._replace(ties=SHALLOWER, weight=1.0 if snapshot.unit > 1 else 1 - 1e-9)
    problem = Problem(expander, goals, estimator.form, policy)
    is_usual = not (len(estimator.asked) or options.convention or options.fewest_turns)
    fast_path = _fast_path(snapshot, algorithm, problem) if is_usual else None
    return SearchPlan(algorithm, problem, estimator, fast_path)


def _fast_path(snapshot: Snapshot, algorithm: AlgorithmRow, problem: Problem) -> type | None:
    if isinstance(snapshot, GridSnapshot):
        return next((kind for kind, fits in algorithm.fast_paths if fits(problem)), None)
    return algorithm.real_fast_path if _is_tuned(snapshot) else None
