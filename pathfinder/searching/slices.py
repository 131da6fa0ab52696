"""A search that is spread over frames."""

import math
from collections.abc import Generator
from typing import Any, Generic, Unpack

import numpy as np

from ..errors import InputError, whole_number
from ..kernels.engine import RESUME
from ..kernels.heuristics import ZERO
from ..query import NO_LIMIT, Query
from ..result import Result
from ..worlds.blocking import closed_by, with_closed
from ..worlds.problems.shapes import AnyProblem
from ..worlds.problems.spaces import SpaceStore, StateSpace
from ..worlds.world import NodeLike, NodesLike, Path, Snapshot, World
from .algorithms import AlgorithmName
from .arguments import SearchOptions
from .heuristics import Estimator, estimates_everywhere
from .questions import UNSET, ask, in_nodes_of
from .run_cache import run_for
from .runs import Run
from .stages import Stage, stages

_MOST_IDLE = 2  # workspaces, for a grid to keep after many searches have ended


class Search(Generic[Path]):
    """Takes the arguments of `search`, and gives the same result in slices of your choosing.

    It searches the world as it was when this was made, whatever edits come between slices. Its
    memory is given up when it ends or is dropped, though the world keeps some for the next search.

    >>> import pathfinder as pf
    >>> run = pf.Search(pf.Grid([[1, 1, 1, 1]]), (0, 0), (3, 0), "astar")
    >>> run.advance(2), run.best_path.tolist()
    (None, [[0, 0], [1, 0]])
    >>> run.advance(500).cost
    3.0
    """

    _base: Snapshot | None = None  # held until it ends
    _snapshot: Any = None  # the same with the blocked nodes, held while there is a run
    _run: Run | None = None  # none after an error, and it then has to catch up
    _result: Result[Path] | None = None
    _best_path: Any = None
    _judge: Any = None  # gives the h by which a path is best

    def __init__(
        self,
        grid: World[Any, Path, Any] | AnyProblem,
        start: NodeLike | None = UNSET,
        goal: NodesLike | None = UNSET,
        algorithm: AlgorithmName = "auto",
        **options: Unpack[SearchOptions],
    ) -> None:
        store, (source, goals, checked) = ask(grid, start, goal, algorithm, **options)
        if not isinstance(checked.algorithm, str):
            raise InputError(
                "Search cannot pause a search function of your own; give it to search or trace"
            )
        self._toured = grid if isinstance(store, SpaceStore) and isinstance(grid, World) else None
        self._base = base = store.hold(checked.movement)
        self._closed = closed_by(base, checked.blocked, source)
        if checked.blocked is not None:
            checked = checked._replace(blocked=None)
        # All that it takes to make this search again: a stage, and the expansions since it began.
        self._first, self._spent = Stage(Query(source, goals, checked)), 0
        self._begin()

    def __repr__(self) -> str:
        return (
            f"<Search that has ended: {self._result!r}>" if self._result else "<Search under way>"
        )

    def _begin(self) -> None:
        assert self._base
        self._snapshot, self._done = with_closed(self._base, self._closed), 0
        options = self._first.query.options
        if options.within or options.closest:
            self._stages: Generator[Stage, Result[Any], None] = stages(
                self._snapshot, self._first.query
            )
            self._enter(next(self._stages))
        else:
            self._enter(self._first)

    def _enter(self, stage: Stage) -> None:
        """Set a stage's run ready. `_done` counts the expansions of the probes before it."""
        self._stage, self._start = stage, stage.query.start
        self._judged, self._best_h = 0, math.inf
        self._run = run_for(self._snapshot, self._snapshot.borrow(), stage.query)
        if not stage.is_probe:
            self._first, self._spent, self._done = stage, self._spent - self._done, 0

    def advance(self, expansions: int) -> Result[Path] | None:
        """Make up to this many more expansions, and return the Result once there is one."""
        if type(expansions) is not int or expansions < 0:
            expansions = whole_number("expansions", expansions, 0)
        if self._result is None:
            try:
                if self._run is None:
                    self._begin()
                self._spent = min(self._spent + expansions, NO_LIMIT)
                self._catch_up()
            except BaseException:
                self._spent = max(self._spent - expansions, 0)
                self._let_go(is_sound=False)
                raise
        return self._result

    def _catch_up(self) -> None:
        while run := self._run:
            start, self._start = self._start, RESUME
            result = run.advance(self._snapshot, start, self._spent - self._done)
            if result is None:
                return
            if result.status != "found":
                self._find_best()
                run.clear()
            try:
                stage = self._stages.send(result) if self._stage.is_probe else None
            except StopIteration:
                stage = None
            if stage is None:
                self._result = in_nodes_of(
                    self._toured, self._stage.labelled(result, self._snapshot)
                )
                return self._end()
            self._done += result.expanded
            self._snapshot.idle.append(run.workspace)
            self._enter(stage)

    def _let_go(self, is_sound: bool = True) -> None:
        run, snapshot, self._run, self._snapshot = self._run, self._snapshot, None, None
        if snapshot is None:
            return
        if run and is_sound and len(snapshot.idle) < _MOST_IDLE:
            snapshot.idle.append(run.workspace)
        else:
            snapshot.cache.clear()  # or it would keep the workspace
        snapshot.readers.pop()

    def _end(self) -> None:
        self._let_go()
        if self._base:
            self._base.readers.pop()
        vars(self).pop("_stages", None)
        self._base = self._judge = None

    def __del__(self) -> None:
        # Clearing needs a kernel, which must not have to be loaded while garbage is collected.
        self._let_go(is_sound=False)
        self._end()

    @property
    def best_path(self) -> Path:
        """The path once there is one. Until then, the way to the expanded node with the least h.

        An algorithm without a heuristic is judged by the world's default one. Ties go to the node
        that was expanded last.
        """
        if self._result and self._result.cost < math.inf:
            return self._result.path
        if self._run is None:
            self.advance(0)
        self._find_best()
        if self._toured:
            names = self._toured._store.numbering
            return names.nodes(names.indices([at for at, _ in self._best_path], "node"))
        return self._best_path.copy()

    def _find_best(self) -> None:
        if not (run := self._run):
            return
        snapshot, start = self._snapshot, self._stage.query.start
        if self._best_path is None:
            self._best_path = snapshot.numbering.nodes(
                np.array([start] if snapshot.costs[start] else [], int)
            )
        if not self._judged:
            estimator = run.plan.estimator
            self._judge = estimator.at
            if isinstance(snapshot, StateSpace) and estimator.form.kind == ZERO:
                self._judge = snapshot.own_estimates_at
            elif run.goals[-1] and (estimator.form.kind == ZERO or estimator.may_box):
                self._judge = Estimator(snapshot, run.options.movement, run.goals, None).at
        nodes = run.reached_from_the_start(self._judged)[::-1]
        if len(nodes) and (h := self._judge(nodes)).min() <= self._best_h:
            self._best_path, self._best_h = run.route(int(nodes[h.argmin()])), h.min()
        self._judged = run.expanded

    def _recipe(self) -> dict[str, Any]:
        kept = "_base", "_closed", "_first", "_spent", "_result", "_best_path", "_toured"
        return {name: getattr(self, name) for name in kept}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if self._base:
            self._base.readers.append(None)

    def __copy__(self) -> "Search[Path]":
        """Return a search that makes the same expansions again, and then carries on by itself."""
        twin = Search.__new__(Search)
        twin.__setstate__(self._recipe())
        return twin

    def __getstate__(self) -> dict[str, Any]:
        """A heuristic that is a function may not pickle, but its answers do."""
        start, goals, options = self._first.query
        if not callable(options.heuristic) or isinstance(self._base, StateSpace):
            return self._recipe()
        table = None
        if run := self._run:
            if self._stage.is_probe:
                return self._recipe()
            h = estimates_everywhere(self._snapshot, options.movement, run.goals, options.heuristic)
            table = self._snapshot.numbering.table(h)
        elif self._base:
            return self._recipe()
        query = Query(start, goals, options._replace(heuristic=table))
        return self._recipe() | {"_first": self._first._replace(query=query)}
