"""Answers one checked query on one snapshot, from start to finish."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from ..errors import InputError
from ..kernels.heuristics import ZERO
from ..puzzles.compiled import TileSpace
from ..puzzles.sliding import USUAL_HEURISTIC
from ..query import NO_LIMIT, Query
from ..result import Result
from ..worlds.blocking import with_blocked
from ..worlds.problems.spaces import START, USUAL_LIMIT, StateSpace
from ..worlds.world import Snapshot, Store
from . import tile_runs
from .own_search import OwnRun
from .plain_world import PlainWorld
from .planning import make_plan
from .problem_runs import ProblemRun
from .run_cache import run_for
from .stages import Stage, stages


def answer(snapshot: Snapshot, query: Query) -> Result[Any]:
    options = query.options
    if options.closest or options.within or options.blocked is not None:
        with with_blocked(snapshot, options.blocked, query.start) as snapshot:
            stage, result = _last_stage(snapshot, query)
            return stage.labelled(result or answer(snapshot, stage.query), snapshot)
    if type(options.algorithm) is not str:
        world = PlainWorld.of(snapshot, query)
        return OwnRun(options.algorithm, world, options.limit).checked_result()
    if query.start == START and isinstance(snapshot, StateSpace):
        return _solution(snapshot, query)
    try:
        workspace = snapshot.idle.pop()  # `borrow`, without the call
    except IndexError:
        workspace = snapshot.borrow()
    try:
        run = run_for(snapshot, workspace, query)
        result = run.advance(snapshot, query.start, NO_LIMIT)
        if not run.compiled and run.variant.compiled:  # its time includes a wait for the compiler
            run.clear()
            result = run.advance(snapshot, query.start, NO_LIMIT)
        assert result
        if result.status != "found":
            run.clear()
    except BaseException:
        snapshot.cache.clear()  # which would keep the workspace, whose labels may be half written
        raise
    snapshot.idle.append(workspace)
    return result


def _solution(space: StateSpace, query: Query, may_fuse: bool = True) -> Result[Any]:
    options, plan = query.options, make_plan(space, query)
    is_fused = may_fuse and plan.algorithm.name == "ida" and isinstance(space, TileSpace)
    if (
        is_fused
        and plan.estimator.form.kind != ZERO
        and not (options.convention or space.why_unsolvable)
    ):
        heuristic = plan.estimator.heuristic or USUAL_HEURISTIC  # type: ignore[attr-defined]
        limit = tile_runs.USUAL_LIMIT if options.limit == NO_LIMIT else options.limit
        order = partial(_order_of, space, query)
        return tile_runs.deepen(
            space.problem, heuristic, limit, space.path_rules(options.movement), order
        )
    result = ProblemRun(space, query, plan, False).advance(space, START, NO_LIMIT)
    assert result
    return result


def _order_of(space: StateSpace, query: Query, expansions: int) -> Any:
    if expansions > USUAL_LIMIT:
        raise InputError(f"this search made {expansions:,} expansions, which are too many to list")
    return _solution(
        space, query._replace(options=query.options._replace(limit=expansions)), False
    ).order


def _last_stage(snapshot: Snapshot, query: Query) -> tuple[Stage, Result[Any] | None]:
    """Run any probes, and return the stage that counts, with its result if it was one of them."""
    waiting = stages(snapshot, query)
    stage = next(waiting)
    while stage.is_probe:
        result = answer(snapshot, stage.query)
        try:
            stage = waiting.send(result)
        except StopIteration:
            return stage, result
    return stage, None


@contextmanager
def simplified(store: Store, query: Query) -> Iterator[tuple[Snapshot, Stage]]:
    """Hold the world, and give the plain query that this one comes down to."""
    options = query.options
    with (
        store.hold(options.movement) as base,
        with_blocked(base, options.blocked, query.start) as snapshot,
    ):
        yield snapshot, _last_stage(snapshot, query)[0]
