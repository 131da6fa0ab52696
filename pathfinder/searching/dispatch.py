"""Turns settings into a job for the fastest kernel that honours them."""

import warnings
from typing import Any, NamedTuple

import numpy as np

from ..errors import InputError
from ..jit import Variant, variant_of
from ..kernels import history
from ..kernels.aim import CHEBYSHEV, MANHATTAN, ZERO, Aim
from ..kernels.best_first import BestFirst
from ..kernels.blind import BreadthFirst, DepthFirst
from ..kernels.buckets import Buckets, SortedBuckets
from ..kernels.jumps import JumpPoints
from ..kernels.regions import Forest
from ..kernels.solve import Job, solve
from ..kernels.two_way import TwoWay
from ..kernels.waves import SortedWaves, Waves
from ..query import Rule, Settings
from ..worlds.snapshots import JUMP_RULE, Layout
from .heuristics import aim_at, depends_on_goal, is_exact
from .workspace import Workspace


class Method(NamedTuple):
    kernel: Any
    takes: int  # how a trace orders its frontier
    steering: str  # its heuristic: "none", "default", the "chosen" one, or that one if "exact"


METHODS = {
    "bfs": Method(BreadthFirst, history.OLDEST, "none"),
    "dfs": Method(DepthFirst, history.NEWEST, "none"),
    "dijkstra": Method(BestFirst, history.LEAST, "none"),
    "astar": Method(BestFirst, history.LEAST, "chosen"),
    "greedy": Method(BestFirst, history.LEAST, "chosen"),
    "jps": Method(JumpPoints, history.LEAST, "default"),
    "bidirectional": Method(TwoWay, history.LEAST, "none"),
    "buckets": Method(Buckets, history.LEAST_THEN_NEWEST, "exact"),
}

_NO_FOREST = Forest(np.empty(0, np.int32), np.empty(0, np.int32))
_MANY_GOALS = 16  # beyond this, measuring to each costs more than steering saves
_VARIANTS: dict[type, Variant] = {}


class Plan(NamedTuple):
    solve: Variant
    job: Job
    algorithm: str
    reusable: bool  # for any other single goal


def obstacle(algorithm: str, layout: Layout, rule: Rule, goals: int) -> str | None:
    """Why an algorithm cannot search this grid, if it cannot."""
    if algorithm == "jps":
        if rule != JUMP_RULE:
            return "jps needs 8 moves with corners avoided"
        if not layout.uniform:
            return "jps needs every open cell to cost the same, as it jumps without reading costs"
        if goals > 1:
            return "jps needs a single goal"
    if algorithm == "buckets" and rule.moves != 4:
        return "buckets needs 4 moves, so that costs are whole numbers"
    return None


def _automatic(settings: Settings, layout: Layout, goals: int) -> str:
    if settings.weight != 1 or not (settings.heuristic is None or is_exact(settings.heuristic)):
        warnings.warn(
            "auto always finds a cheapest path, so it ignores this weight or heuristic; "
            "pass algorithm='astar' to use it",
            stacklevel=6,
        )
    if settings.rule.moves == 4:
        return "buckets"
    return "astar" if obstacle("jps", layout, settings.rule, goals) else "jps"


def _sorts_in_buckets(aim: Aim, rule: Rule) -> bool:
    whole = aim.heuristic in (ZERO, MANHATTAN, CHEBYSHEV) and not aim.beacons.lanes.size
    return rule.moves == 4 and whole and aim.weight == 1 and not aim.greedy


def make_plan(workspace: Workspace, settings: Settings, goals: np.ndarray) -> Plan:
    """`goals` are ascending cells. If there are several, all are open."""
    layout, rule, heuristic = workspace.layout, settings.rule, settings.heuristic
    automatic = settings.algorithm == "auto"
    algorithm = _automatic(settings, layout, len(goals)) if automatic else settings.algorithm
    if reason := obstacle(algorithm, layout, rule, len(goals)):
        raise InputError(f"{reason}; change that, or use auto or astar")
    kernel, _, steering = METHODS[algorithm]
    if steering == "none":
        heuristic = "zero"
    elif steering == "default":
        heuristic = None
    elif (automatic or steering == "exact") and not is_exact(heuristic):
        # Where few cells are at the cheapest cost, h saves too little to pay for itself.
        weak = kernel is Buckets and layout.cheapest_share < 0.25
        heuristic = "zero" if weak or len(goals) > _MANY_GOALS else None
    aim = aim_at(layout, rule, goals, heuristic)._replace(
        limit=settings.limit,
        weight=settings.weight if settings.algorithm == "astar" else 1.0,
        greedy=algorithm == "greedy",
    )
    if kernel is BestFirst and _sorts_in_buckets(aim, rule):
        kernel = SortedWaves if aim.heuristic == ZERO else SortedBuckets
    elif kernel is Buckets and aim.heuristic == ZERO:
        kernel = Waves
    forest = layout.regions(rule) if automatic else _NO_FOREST
    job = Job(kernel.borrow(workspace), layout.board(rule), aim, workspace.record, forest)
    if kernel not in _VARIANTS:
        _VARIANTS[kernel] = variant_of(solve, job, 0, 0, 0)
    reusable = len(goals) == 1 and not depends_on_goal(heuristic)
    return Plan(_VARIANTS[kernel], job, algorithm, reusable)
