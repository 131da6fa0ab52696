"""Chooses the engine's parts for a query: the algorithm, its heuristic and the quickest queue."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from ..errors import InputError, warn
from ..kernels.expanders.grid import Moves, WholeMoves
from ..kernels.fused.dial import Dial
from ..kernels.fused.downhill import MOST_G, Downhill
from ..kernels.heuristics import (
    EUCLIDEAN,
    MANHATTAN,
    MOST_GOALS,
    OCTILE,
    TABLE,
    ZERO,
    has_landmarks,
)
from ..kernels.policy import (
    ALWAYS,
    BY_NAME,
    DEEPER,
    IF_CHEAPER,
    LEAST_F,
    NEVER_AGAIN,
    NEWER,
    NEWEST,
    OLDER,
    OLDEST,
    SHALLOWER,
    Policy,
)
from ..kernels.queues.bands import Bands
from ..kernels.queues.best_first import BestFirst
from ..kernels.queues.blind import Fifo, Lifo
from ..kernels.queues.buckets import Buckets
from ..kernels.queues.ring import MOST_BANDS
from ..kernels.queues.signed import Signed
from ..puzzles.compiled import TileSpace
from ..query import Options, Query
from ..worlds.grid_snapshots import DESCENDING, GridSnapshot
from ..worlds.problems.asking import AskingSpace
from ..worlds.problems.spaces import StateSpace
from ..worlds.world import Snapshot
from .algorithms import ALGORITHM_ROWS, AlgorithmRow, own_row
from .heuristics import Estimator, StateEstimator, are_outdated
from .promises import Conditions, is_exact
from .tile_runs import best_heuristic

_SHARE_FOR_JUMPS = 0.75  # of the open cells that are regular; with fewer, jumps are too short
_CELLS_A_FENCE = 6  # that each way of one makes irregular
_MOST_GOALS_FOR_JUMPS = 256
_SHARE_FOR_A_HEAP = 0.9  # that cost the least; h is then so good that all of it is worth having
_SHARE_FOR_STEERING = 0.25  # likewise; with fewer, h saves a bucket queue too little to pay
_TIES = {"deeper": DEEPER, "shallower": SHALLOWER, "fifo": OLDER, "lifo": NEWER, "name": BY_NAME}


class Plan(NamedTuple):
    algorithm: AlgorithmRow
    expander: Any
    policy: Policy
    estimator: Estimator
    queue: type


def conditions_of(snapshot: Snapshot, options: Options, goals: int) -> Conditions:
    if not isinstance(snapshot, GridSnapshot):
        return Conditions(
            options, False, snapshot.uniform, goals, is_problem=isinstance(snapshot, StateSpace),
            has_negative_costs=snapshot.has_negative_costs,
        )  # fmt: skip
    least, most = snapshot.range_of_moves
    return Conditions(
        options, True, snapshot.uniform, goals, snapshot.is_level, bool(snapshot.layout),
        snapshot.has_links, snapshot.is_whole, most / least if least else np.inf,
    )  # fmt: skip


def chosen_algorithm(snapshot: Snapshot, conditions: Conditions) -> AlgorithmRow:
    """Return the row that will run. For `auto`, it is the fastest exact one that applies."""
    options = conditions.options
    if options.algorithm != "auto":
        return ALGORITHM_ROWS.get(options.algorithm) or own_row(options.algorithm.name)
    if conditions.has_negative_costs:
        return ALGORITHM_ROWS["bellman-ford"]
    if options.visit == "none" or (isinstance(snapshot, StateSpace) and not snapshot.has_trusted_h):
        return ALGORITHM_ROWS["dijkstra"]
    if options.convention or options.fewest_turns or isinstance(snapshot, AskingSpace):
        return ALGORITHM_ROWS["astar"]
    if isinstance(snapshot, TileSpace):
        return ALGORITHM_ROWS["ida"]
    if not isinstance(snapshot, GridSnapshot):
        is_blind = snapshot.heuristic(None, options.movement, np.empty(0, int)).kind == ZERO
        is_two_way = not is_exact(options.heuristic) and (is_blind or conditions.goals > MOST_GOALS)
        return ALGORITHM_ROWS["bidirectional" if is_two_way else "astar"]
    rows = (ALGORITHM_ROWS[name] for name in _in_order_of_speed(snapshot, conditions))
    return next(row for row in rows if not row.obstacle(conditions))


def _in_order_of_speed(snapshot: GridSnapshot, conditions: Conditions) -> Iterator[str]:
    costs = snapshot.summary
    if not (conditions.has_links and costs.cheapest_share < _SHARE_FOR_STEERING):
        yield "buckets"
    regular = costs.commonest_share - _CELLS_A_FENCE * snapshot.fences / max(costs.cells, 1)
    may_jump = regular >= _SHARE_FOR_JUMPS and conditions.goals <= _MOST_GOALS_FOR_JUMPS
    if may_jump:
        yield "jps"
    if not is_exact(conditions.options.heuristic):
        if may_jump:
            yield "jpsw"
        if costs.cheapest_share < _SHARE_FOR_A_HEAP:
            yield "dinitz"
    yield "astar"


def obstacle_to(algorithm: AlgorithmRow, conditions: Conditions) -> str | None:
    """Say why the search cannot run, if it cannot."""
    options, name = conditions.options, algorithm.name
    if conditions.is_problem and not algorithm.is_plain:
        return f"{name} needs a whole map, and a problem's states are met one by one"
    if conditions.has_negative_costs and not algorithm.keeps_all:
        return f"{name} needs costs of 0 or more"
    if options.visit == "none" and not (algorithm.keeps_all and algorithm.steering == "none"):
        return f"{name} needs a goal"
    if options.convention and not algorithm.follows:
        return f"{algorithm.name} has its own rules, so it needs the usual convention"
    if options.algorithm == "auto" and conditions.convention.goal_test == "generate":
        return "auto promises a cheapest path, so it needs the goal test on expanding"
    if options.fewest_turns and (clash := _clash_with_fewest_turns(algorithm, conditions)):
        return f"fewest_turns cannot be used with {clash}"
    return algorithm.obstacle(conditions)


def _clash_with_fewest_turns(algorithm: AlgorithmRow, conditions: Conditions) -> str:
    """Name what would keep the search from uncovering every cheapest path."""
    options, automatic = conditions.options, conditions.options.algorithm == "auto"
    if not conditions.is_grid:
        return "a graph, which has no directions"
    if "ties" not in algorithm.follows or algorithm.policy.takes != LEAST_F:
        return f"{algorithm.name}, which does not uncover every cheapest path"
    if options.convention:
        return "a convention, as it has its own rule for ties"
    return "a weight" if algorithm.weighted and options.weight != 1 and not automatic else ""


def check_applies(snapshot: Snapshot, options: Options, goals: int) -> AlgorithmRow:
    conditions = conditions_of(snapshot, options, goals)
    algorithm = chosen_algorithm(snapshot, conditions)
    if reason := obstacle_to(algorithm, conditions):
        others = "astar" if options.algorithm == "auto" else "auto or astar"
        others = "auto" if conditions.has_negative_costs else others
        others = "dijkstra" if options.visit == "none" else others
        if (setting := algorithm.bounded_by) and reason == algorithm.obstacle(conditions):
            raise InputError(f"{reason}; give one, such as {setting}=5 or --{setting} 5")
        is_no_help = options.fewest_turns and options.algorithm in ("auto", "astar")
        raise InputError(f"{reason}; change that" + ("" if is_no_help else f", or use {others}"))
    return algorithm


def steering_of(algorithm: AlgorithmRow, options: Options) -> str:
    """`auto` promises a cheapest path, so it takes a heuristic only if that is exact."""
    return "exact" if options.algorithm == "auto" and algorithm.informed else algorithm.steering


def _estimator(
    snapshot: Any, algorithm: AlgorithmRow, options: Options, goals: np.ndarray
) -> Estimator:
    steering, is_grid = steering_of(algorithm, options), isinstance(snapshot, GridSnapshot)
    if isinstance(snapshot, TileSpace) and steering == "exact":
        heuristic = options.heuristic or best_heuristic(snapshot.problem)
        return StateEstimator(snapshot, "linear-conflict" if heuristic == "zero" else heuristic)
    if isinstance(snapshot, StateSpace):
        return StateEstimator(
            snapshot, {"none": "zero", "exact": None}.get(steering, options.heuristic)
        )
    if steering == "chosen" or (steering == "exact" and is_exact(options.heuristic)):
        return Estimator(snapshot, options.movement, goals, options.heuristic)
    has_many = len(goals) > MOST_GOALS
    name: str | None
    if not is_grid:  # never a scene's unchecked values
        name = "euclidean" if snapshot.has_positions and not has_many else "zero"
    elif algorithm.uses_buckets and options.movement.moves == 4:
        is_weak = snapshot.summary.cheapest_share < _SHARE_FOR_STEERING
        name = "zero" if is_weak or (has_many and snapshot.layout) else None
    else:
        name = "zero" if has_many and snapshot.layout else None
    may_box = has_many or options.algorithm == "auto"
    return Estimator(
        snapshot, options.movement, goals, "zero" if steering == "none" else name, may_box
    )


def open_goals(snapshot: Snapshot, goals: int | np.ndarray) -> np.ndarray:
    """Return a new array of the goals that are open, or else of the first."""
    if isinstance(goals, int):
        return np.array([goals])
    kept = goals[snapshot.is_open(goals)]
    return kept if len(kept) else goals[:1].copy()


def make_plan(snapshot: Snapshot, query: Query, is_traced: bool = False) -> Plan:
    options, goals = query.options, open_goals(snapshot, query.goals)
    movement, convention = options.movement, options.convention
    automatic = options.algorithm == "auto"
    if automatic and are_outdated(snapshot, movement, options.heuristic):
        options = options._replace(heuristic=None)  # another algorithm may then be quicker
    algorithm = check_applies(snapshot, options, len(goals))
    is_trusted = isinstance(snapshot, TileSpace) or is_exact(options.heuristic)
    if automatic and (options.weight != 1 or not (options.heuristic is None or is_trusted)):
        warn(
            "auto always finds a cheapest path, so it ignores this weight or heuristic; "
            "pass algorithm='astar' to use it"
        )
    if automatic and (options.width or options.depth is not None):
        warn(
            "auto always finds a cheapest path, so it ignores depth and width; "
            "pass algorithm='depth-limited' or 'beam' to use one"
        )
    estimator = _estimator(snapshot, algorithm, options, goals)
    policy = algorithm.policy._replace(grain=snapshot.grain(movement))
    if algorithm.fitted:
        policy = algorithm.fitted(policy, snapshot, estimator.form)
    if algorithm.weighted and not automatic:
        policy = policy._replace(weight=options.weight)
    if algorithm.bounded_by:
        policy = policy._replace(bound=getattr(options, algorithm.bounded_by))
    # Pattern databases are admissible, but not consistent.
    is_by_patterns = isinstance(snapshot, StateSpace) and options.heuristic == "pattern-databases"
    if (convention and convention.reopen) or is_by_patterns:
        policy = policy._replace(reopen=True)
    expander = algorithm.expander(snapshot, movement, goals)
    if convention:
        is_early = convention.goal_test == "generate" and not algorithm.corrects
        policy = policy._replace(ties=_TIES[convention.ties], stops_early=is_early)
        expander = snapshot.expander(movement, convention.neighbours)
    if options.fewest_turns:
        # The goal then comes after every cell whose f ties with it, even if sums were rounded.
        weight = 1.0 if snapshot.is_whole else 1 - 1e-9
        policy = policy._replace(ties=SHALLOWER, weight=weight, grain=policy.grain * (weight == 1))
    queue = Signed if snapshot.has_negative_costs else algorithm.queue
    plan = Plan(algorithm, expander, policy, estimator, queue)
    # The quicker queues do not keep g, which a search with no goal is for.
    is_usual = not (is_traced or convention or options.fewest_turns or estimator.asks_python)
    is_usual = is_usual and options.visit != "none"
    if is_usual and plan.queue is BestFirst and type(expander) is Moves:
        assert isinstance(snapshot, GridSnapshot)
        return _with_quicker_queue(plan, snapshot, options)
    return plan


def _with_quicker_queue(plan: Plan, snapshot: GridSnapshot, options: Options) -> Plan:
    """Replace the heap with a queue that gives the same order sooner, if there is one."""
    policy, form, has_links = plan.policy, plan.estimator.form, snapshot.has_links
    if (policy.takes, policy.reroutes) == (OLDEST, NEVER_AGAIN):
        return plan._replace(queue=Fifo)
    if (policy.takes, policy.reroutes) == (NEWEST, ALWAYS):
        return plan._replace(queue=Lifo)
    if policy.bands:
        return plan._replace(queue=Bands)
    is_by_f = (policy.takes, policy.reroutes, policy.weight) == (LEAST_F, IF_CHEAPER, 1)
    if not (is_by_f and policy.ties in (NEWER, DEEPER) and _has_whole_f(snapshot, options, form)):
        return plan
    # Sorting each bucket once is enough only if a move that keeps f costs the least.
    if policy.ties == DEEPER and (has_links or has_landmarks(form.landmarks)):
        return plan
    most = snapshot.range_of_moves[1]
    size = snapshot.numbering.width + snapshot.numbering.height
    ahead = int(most + (size * form.scale if has_links else 255)) + 1
    if ahead >= MOST_BANDS:
        return plan
    queue: type = Buckets
    if not (has_links or has_landmarks(form.landmarks)):
        is_in_range = snapshot.summary.cells * snapshot.summary.highest < MOST_G
        if form.kind == ZERO:
            queue = Dial
        elif form.kind == MANHATTAN and len(form.goals) == 1 and is_in_range:
            queue = Downhill
    expander = WholeMoves(*snapshot.expander(options.movement, DESCENDING))
    return plan._replace(queue=queue, policy=policy._replace(bands_ahead=ahead), expander=expander)


def _has_whole_f(snapshot: GridSnapshot, options: Options, form: Any) -> bool:
    """Say whether f is always a whole number, which no move lowers."""
    is_whole = form.kind not in (EUCLIDEAN, TABLE) and (form.kind != OCTILE or snapshot.layout)
    ignores_links = isinstance(options.heuristic, str) and options.heuristic == "no-links"
    is_sound = not (ignores_links or form.landmarks.real.size or options.movement.moves == 8)
    return bool(is_whole and is_sound and snapshot.is_whole)
