"""A search that can be examined at any step."""

from bisect import bisect
from collections.abc import Iterator
from typing import Any, Generic, NamedTuple, Unpack

import numpy as np

from ..errors import CodeError, whole_number
from ..kernels.history import FOREVER
from ..query import NO_LIMIT, Query
from ..result import Result
from ..searching.algorithms import ALGORITHM_ROWS, AlgorithmName, AlgorithmRow
from ..searching.answering import answer, simplified
from ..searching.arguments import SearchCode, SearchOptions
from ..searching.own_search import OwnRun, OwnSearch
from ..searching.plain_world import PlainWorld
from ..searching.questions import UNSET, ask
from ..searching.run_cache import new_run
from ..worlds.problems.shapes import AnyProblem
from ..worlds.problems.spaces import SpaceStore
from ..worlds.world import Node, NodeLike, NodesLike, Path, Snapshot, Store, Table, World
from .beams import BeamHistory
from .inference import InferredHistory
from .moments import CellState, History, Moment
from .rounds import RoundsHistory
from .rules import RULES, Mistake, broken_rule


class Origin(NamedTuple):
    """What was searched, which a figure of the trace has to draw."""

    subject: Any
    start: Any
    goal: Any
    options: dict[str, Any]
    failure: str = ""


class Trace(Generic[Node, Path, Table]):
    """`result`, and the state of its search after any number of expansions."""

    NEVER = FOREVER
    _origin: Origin | None = None

    def __init__(self, result: Result[Path], history: History) -> None:
        self.result = result
        self._history = history

    def at(self, step: int) -> Moment[Node, Path, Table]:
        """Return the search after `step` expansions, from 0 to `result.expanded`."""
        return Moment(self._history, whole_number("step", step, 0, self.result.expanded))

    @property
    def expanded_at(self) -> Table:
        """int32 [y, x], or a dict: the step that first expands each node, from 1, or NEVER."""
        return self._history.numbering.table(self._history.expanded_at)

    @property
    def reached_at(self) -> Table:
        """Likewise, the step at which each node first joins the frontier."""
        pushes = self._history.pushes
        return self._history.numbering.table(
            np.append(pushes.step, np.int32(FOREVER))[pushes.first]
        )

    def pushes(self) -> Iterator[tuple[int, CellState[Node]]]:
        """Return each time that a node joined the frontier or changed parent: the step and its
        state.
        """
        pushes = self._history.pushes
        for first in range(0, len(pushes.node), 4096):
            some = np.arange(first, min(first + 4096, len(pushes.node)))
            states = self._history.states(pushes.node[some], some, -1)
            yield from zip(pushes.step[some].tolist(), states, strict=True)

    def __getstate__(self) -> dict[str, Any]:
        """A user's functions may not pickle, so a trace that had any leaves its origin behind."""
        values = self._origin.options.values() if self._origin else ()
        has_code = any(callable(value) or isinstance(value, OwnSearch) for value in values)
        return vars(self) | ({"_origin": None} if has_code else {})

    def _repr_html_(self) -> str | None:
        from ..figures.figure import shown  # late, since figures are made of traces

        return shown(self)

    def __repr__(self) -> str:
        return f"<Trace{repr(self.result).removeprefix('<Result')}"


def trace(
    grid: World[Node, Path, Table] | AnyProblem,
    start: NodeLike | None = UNSET,
    goal: NodesLike | None = UNSET,
    algorithm: AlgorithmName | SearchCode = "auto",
    **options: Unpack[SearchOptions],
) -> Trace[Node, Path, Table]:
    """Search as `search` does, and keep what is needed to look at every step.

    With visit="all", its nodes are states: a node of the world, and the goals that are left.

    >>> import pathfinder as pf
    >>> moment = pf.trace(pf.Grid([[1, 1, 1], [5, 1, 1]]), (0, 0), (2, 1), "astar").at(1)
    >>> [(state.cell, state.g, state.h) for state in moment.upcoming(2)]
    [((1, 0), 1.0, 2.0), ((0, 1), 5.0, 2.0)]
    """
    start, goal = _kept(start), _kept(goal)
    options = {**options, "blocked": _kept(options["blocked"])} if "blocked" in options else options
    store, query = ask(grid, start, goal, algorithm, **options)
    subject = grid._twin() if isinstance(grid, World) else grid
    origin = Origin(subject, start, goal, {**options, "algorithm": query.options.algorithm})
    try:
        traced = trace_of(store, query)
    except CodeError as error:
        if error.trace:
            error.trace._origin = origin._replace(failure=str(error))
        raise
    traced._origin = origin
    return traced


def _kept(nodes: Any) -> Any:
    """Return nodes in a form that the caller can neither change nor use up."""
    if isinstance(nodes, Iterator):
        return list(nodes)
    return nodes.copy() if isinstance(nodes, list | set | np.ndarray) else nodes


def trace_of(store: Store, query: Query) -> Trace[Any, Any, Any]:
    with simplified(store, query) as (snapshot, stage):
        if isinstance(own := query.options.algorithm, OwnSearch):
            run = OwnRun(own, PlainWorld.of(snapshot, stage.query), query.options.limit)
            traced: Any = Trace(stage.labelled(run.result, snapshot), InferredHistory(run))
            if run.failure:
                run.failure.trace = traced
                raise run.failure
            return traced
        result, history = _recorded(snapshot, stage.query)
        return Trace(stage.labelled(result, snapshot), history)


def _recorded(snapshot: Snapshot, query: Query) -> tuple[Result[Any], History]:
    run = new_run(snapshot, snapshot.borrow(), query, is_traced=True)
    result = run.advance(snapshot, query.start, NO_LIMIT)
    run.clear()
    snapshot.idle.append(run.workspace)
    assert result and run.log
    columns, (algorithm, _, policy, estimator, _) = run.log.finish(result._numbers), run.plan
    if algorithm.deepens:
        return result, RoundsHistory(run.rules, columns, policy, estimator)
    if algorithm.drops:
        return result, BeamHistory(run.rules, columns, policy, estimator)
    if result.compiled and estimator.is_reusable:  # for the time that `search` takes
        result = answer(snapshot, query)
    return result, History(run.rules, columns, policy, estimator, algorithm.jumps)


def algorithm_of(trace: Trace[Any, Any, Any]) -> AlgorithmRow:
    """Return the algorithm whose g, h and f the trace has: for a user's, the one it resembles."""
    if isinstance(trace._history, InferredHistory):
        return ALGORITHM_ROWS[trace._history.resembles]
    return ALGORITHM_ROWS[trace.result.algorithm]


def first_mistake(
    result: Result[Any], world: Any, start: Any, goal: Any, algorithm: str, **options: Any
) -> Mistake | None:
    """Return the first of a result's expansions that this algorithm could not have made, if it has
    a rule.

    The other arguments are those of the reference's own `search`.
    """
    store, query = ask(world, start, goal, algorithm, **options)
    if not (rule := RULES.get(query.options.algorithm)):
        return None
    nodes = result.order
    with simplified(store, query) as (snapshot, stage):
        plain = PlainWorld.of(snapshot, stage.query)
        for state in nodes if isinstance(store, SpaceStore) else ():  # which numbers them
            plain.steps(store.numbering.index(state, "state"))
        order = store.numbering.indices(nodes, "node").tolist()
        last = store.numbering.indices(result.path[-1:], "node").tolist()
        order += [node for node in last if node not in order]  # a goal must at least be reached
        return broken_rule(plain, order, rule)


def rerouted(trace: Trace[Any, Any, Any], step: int) -> int:
    """Return how many nodes that were already waiting got a new parent in this step."""
    pushes, waiting = trace._history.pushes, trace._history.waiting
    first, last = (bisect(pushes.step, before) for before in (step - 1, step))
    return len(np.unique(pushes.node[first:last])) - int(waiting[step] - waiting[step - 1] + 1)


def reopened(trace: Trace[Node, Any, Any], step: int) -> list[Node]:
    """Return the nodes that had been expanded, and that this step put back in the frontier."""
    history = trace._history
    first, last = (bisect(history.pushes.step, before) for before in (step - 1, step))
    nodes = np.unique(history.pushes.node[first:last]).astype(np.int64)
    ends = history.read(history.pushes.end, history.latest(step - 1, nodes), FOREVER)
    return [history.numbering.node(node) for node in nodes[ends < step].tolist()]


def rounds_of(trace: Trace[Any, Any, Any]) -> RoundsHistory | None:
    """Return the rounds of an iddfs or ida search."""
    return trace._history if isinstance(trace._history, RoundsHistory) else None
