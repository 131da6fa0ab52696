"""Makes the run for a query, or finds one that a snapshot has kept."""

from ..indexes.landmarks import Landmarks
from ..kernels.queues.meeting import Meeting
from ..query import Query
from ..worlds.engines import Workspace
from ..worlds.problems.spaces import StateSpace
from ..worlds.world import Snapshot
from .planning import make_plan, open_goals
from .problem_runs import ProblemRun
from .runs import Run, TwoWayRun

_MOST_CACHED = 64


def run_for(snapshot: Snapshot, workspace: Workspace, query: Query) -> Run:
    """Return a run whose goals are set. One that was kept needs no checks or choices."""
    _, goals, options = query
    if type(goals) is int:
        run = snapshot.cache.get(workspace)  # the latest for one goal, which spares hashing
        if run and run.options is options and goals:
            run.first_goal[0] = goals
            return run
    goals = open_goals(snapshot, goals)
    if not (goals[0] and snapshot.costs[goals[0]]):
        return new_run(snapshot, workspace, query)
    try:
        run = snapshot.cache.get(key := (workspace, options, len(goals)))
    except TypeError:  # a heuristic that is an array cannot be a key
        run = None
    if run is None:
        run = new_run(snapshot, workspace, query)
        is_named = isinstance(options.heuristic, str | Landmarks | None)
        if not (is_named and run.plan.estimator.is_reusable):
            return run
        if len(snapshot.cache) >= _MOST_CACHED:
            snapshot.cache.clear()
        snapshot.cache[key], run.asked_goals = run, run.goals
    run.goals[:] = goals
    if len(goals) == 1:
        run.options, snapshot.cache[workspace] = options, run
    return run


def new_run(snapshot: Snapshot, workspace: Workspace, query: Query, is_traced: bool = False) -> Run:
    plan = make_plan(snapshot, query, is_traced)
    if isinstance(snapshot, StateSpace):
        return ProblemRun(snapshot, query, plan, is_traced)
    kind = TwoWayRun if plan.queue is Meeting else Run
    return kind(snapshot, workspace, query, plan, is_traced)
