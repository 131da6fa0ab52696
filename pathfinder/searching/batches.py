"""Many searches of one world, on all cores."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Generic, Unpack

import numpy as np

from ..errors import InputError, whole_number
from ..jit import Cancelled, cancellable, poll
from ..kernels.fast.solve import COLUMNS, COST, EXPANDED, GOAL, ROW, START, STATUS
from ..kernels.problem import NEEDS_ROOM, PATH_FULL
from ..query import Options, Query
from ..result import STATUSES, Status
from ..worlds.cell_snapshots import CellSnapshot
from ..worlds.world import NodesLike, Numbering, Path, Snapshot, Store, World, store_of
from .algorithms import AlgorithmName
from .arguments import SearchCode, SearchOptions, check_options
from .dispatch import make_plan
from .fast_paths import enlarge, prepare
from .heuristics import depends_on_goal
from .runs import answer, borrow

_CHUNKS_PER_THREAD = 16  # evens out slow and quick queries
_LARGEST_CHUNK = 256


@dataclass(frozen=True, eq=False)
class Results(Generic[Path]):
    """One entry for each pair, in the order given, equal to those of `search`."""

    costs: np.ndarray
    paths: list[Path]
    statuses: list[Status]
    expanded: np.ndarray

    def __len__(self) -> int:
        return len(self.costs)


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def numbered_pairs(numbering: Numbering, starts: NodesLike, goals: NodesLike) -> np.ndarray:
    sources, targets = numbering.indices(starts, "start"), numbering.indices(goals, "goal")
    if len(sources) != len(targets):
        raise InputError(
            f"starts has {len(sources):,} and goals has {len(targets):,}; give as many of each"
        )
    return np.column_stack([sources, targets])


def search_many(
    grid: World[Any, Path, Any],
    starts: NodesLike,
    goals: NodesLike,
    algorithm: AlgorithmName | SearchCode = "auto",
    *,
    threads: int | None = None,
    **options: Unpack[SearchOptions],
) -> Results[Path]:
    """Search from each start to the goal at the same position, all in one state of the world.

    `threads` defaults to one for each core. `options` are those of `search`.

    >>> import pathfinder as pf
    >>> pf.search_many(pf.Grid([[1, 1, 0, 1]]), [(0, 0), (0, 0)], [(1, 0), (3, 0)]).statuses
    ['found', 'unreachable']
    """
    store = store_of(grid)
    count = len(pairs := numbered_pairs(store.numbering, starts, goals))
    chosen = check_options(algorithm, **options)
    threads = usable_cores() if threads is None else whole_number("threads", threads, 1, 1024)
    # A user's own search would gain nothing from threads, and may not be written for them.
    threads = max(min(threads, count), 1) if isinstance(algorithm, str) else 1
    size = min(count // (threads * _CHUNKS_PER_THREAD if threads > 1 else 1) + 1, _LARGEST_CHUNK)
    pending, stop = iter(range(0, count, size)), threading.Event()

    def work() -> None:
        with suppress(Cancelled), cancellable(stop):
            try:
                for first in pending:
                    poll()
                    batch.solve(first, min(first + size, count))
            except BaseException:
                stop.set()  # the other threads stop too
                raise

    with store.hold(chosen.movement) as snapshot, ThreadPoolExecutor(threads) as pool:
        batch = _Batch(store, snapshot, chosen, pairs)
        try:
            helpers = [pool.submit(work) for _ in range(threads - 1)]
            work()
            poll()  # for a caller that has itself been cancelled
            while wait(helpers, 0.05).not_done:  # Windows cannot interrupt an endless wait
                poll()
        finally:
            stop.set()
    for helper in helpers:
        helper.result()
    return batch.results


class _Batch:
    def __init__(
        self, store: Store, snapshot: Snapshot, options: Options, pairs: np.ndarray
    ) -> None:
        self._store, self._snapshot, self._options, self._pairs = store, snapshot, options, pairs
        blank: list[Any] = [None] * len(pairs)
        self.results = Results(np.empty(len(pairs)), blank, blank[:], np.empty(len(pairs), int))

    def _query(self, index: int) -> Query:
        start, goal = self._pairs[index].tolist()
        return Query(start, goal, self._options)

    def solve(self, first: int, end: int) -> None:
        options, results = self._options, self.results
        is_restated = options.closest or options.within or options.blocked is not None
        each_alone = is_restated or depends_on_goal(options.heuristic)
        if isinstance(self._snapshot, CellSnapshot) and not each_alone:
            first = self._solve_together(first, end)
        for index in range(first, end):
            poll()
            result = answer(self._store, self._snapshot, self._query(index))
            results.costs[index], results.paths[index] = result.cost, result.path
            results.statuses[index], results.expanded[index] = result.status, result.expanded

    def _solve_together(self, first: int, end: int) -> int:
        """In one call of a fast path, which spares the GIL. Returns the first that is unsolved."""
        snapshot, results, query = self._snapshot, self.results, self._query(first)
        workspace = borrow(self._store)
        try:
            if not (prepared := workspace.kept_plan(snapshot, query)):
                plan = make_plan(snapshot, query)
                if not (plan.fast_path and plan.estimator.reusable):
                    return first
                prepared = prepare(snapshot, workspace, query, plan)
            while first < end:
                batch = np.full((end - first, len(COLUMNS)), NEEDS_ROOM, np.int64)
                batch[:, [START, GOAL]] = self._pairs[first:end]
                prepared.variant.run(prepared.job, 0, 0, len(workspace.path), batch)
                solved = int(np.count_nonzero(batch[:, STATUS] < NEEDS_ROOM))
                statuses, rows, expanded = batch[:solved, [STATUS, ROW, EXPANDED]].T
                done = slice(first, first + solved)
                results.costs[done] = batch[:solved, COST].view(np.float64)
                # The paths lie end to end, last first. One copy serves them all.
                lowest = rows.min(initial=len(workspace.path))
                block = workspace.path[lowest:].copy()
                edges = pairwise([len(block), *(rows - lowest).tolist()])
                results.paths[done] = [block[row:stop] for stop, row in edges]
                results.statuses[done] = [STATUSES[status] for status in statuses.tolist()]
                results.expanded[done] = expanded
                first += solved
                # A path buffer that earlier paths had filled is empty again; it need not grow.
                if first < end and not (solved and batch[solved, STATUS] == PATH_FULL):
                    status, row = batch[solved, [STATUS, ROW]].tolist()
                    prepared = enlarge(snapshot, workspace, query, prepared, status, row)
            return end
        finally:
            self._store.idle.append(workspace)
