"""Many searches of one world, on all cores."""

import os
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Generic, Unpack

import numpy as np

from ..errors import InputError, whole_number
from ..indexes.landmarks import Landmarks
from ..jit import Cancelled, cancellable, poll
from ..kernels.engine import COLUMNS, COST, EXPANSIONS, GOAL, RESUME, ROW, START, STATUS
from ..kernels.parts import NEEDS_ROOM, PATH_FULL
from ..query import Options, Query
from ..result import STATUSES, Status
from ..worlds.cells import POINT
from ..worlds.world import NodesLike, Numbering, Path, Snapshot, World, store_of
from .algorithms import AlgorithmName
from .answering import answer
from .arguments import SearchCode, SearchOptions, check_options
from .run_cache import run_for
from .runs import Run

_CHUNKS_PER_THREAD = 16  # evens out slow and quick queries
_LARGEST_CHUNK = 256
_LARGEST_PATHS = 2**15  # rows


@dataclass(frozen=True, eq=False, repr=False)
class Results(Generic[Path]):
    """One entry for each pair, in the order given, equal to those of `search`."""

    costs: np.ndarray
    paths: list[Path]
    statuses: list[Status]
    expanded: np.ndarray

    def __repr__(self) -> str:
        counts = [f"{count:,} {status}" for status, count in Counter(self.statuses).most_common()]
        return f"<Results: {', '.join(counts) or 'none'}; {self.expanded.sum():,} expanded>"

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
    if chosen.doors:
        raise InputError(
            "search_many cannot carry keys; give closed doors as blocked, or use search"
        )
    if chosen.visit != "nearest":
        raise InputError("search_many has one goal for each start; leave out visit")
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
        batch = _Batch(snapshot, chosen, pairs)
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
    def __init__(self, snapshot: Snapshot, options: Options, pairs: np.ndarray) -> None:
        self._snapshot, self._options, self._pairs = snapshot, options, pairs
        blank: list[Any] = [None] * len(pairs)
        self.results = Results(np.empty(len(pairs)), blank, blank[:], np.empty(len(pairs), int))

    def _query(self, index: int) -> Query:
        start, goal = self._pairs[index].tolist()
        return Query(start, goal, self._options)

    def solve(self, first: int, end: int) -> None:
        snapshot, options, results = self._snapshot, self._options, self.results
        has_stages = options.closest or options.within or options.blocked is not None
        is_named = (
            options.heuristic != "perfect"
            if isinstance(options.heuristic, str)
            else isinstance(options.heuristic, Landmarks | None)
        )
        if isinstance(options.algorithm, str) and is_named and not has_stages:
            run = run_for(snapshot, snapshot.borrow(), self._query(first))
            if run.is_grid and len(run.search.path):
                first = self._solve_together(run, first, end)
            snapshot.idle.append(run.workspace)
        for index in range(first, end):
            poll()
            result = answer(snapshot, self._query(index))
            results.costs[index], results.paths[index] = result.cost, result.path
            results.statuses[index], results.expanded[index] = result.status, result.expanded

    def _solve_together(self, run: Run, first: int, end: int) -> int:
        """Solve these in few calls of the engine, which spares the GIL, and return `end`."""
        results = self.results
        while first < end:
            batch = np.full((end - first, len(COLUMNS)), NEEDS_ROOM, np.int64)
            batch[:, [START, GOAL]] = self._pairs[first:end]
            run.variant.run(run.pinned, RESUME, run.limit, batch)
            solved, path = int(np.count_nonzero(batch[:, STATUS] < NEEDS_ROOM)), run.search.path
            statuses, rows, expanded = batch[:solved, [STATUS, ROW, EXPANSIONS]].T
            done = slice(first, first + solved)
            results.costs[done] = batch[:solved, COST].view(np.float64)
            # The paths lie end to end, last first. One copy serves them all.
            lowest = rows.min(initial=len(path))
            block = path[lowest:].copy().view(POINT)
            edges = pairwise([len(block), *(rows - lowest).tolist()])
            results.paths[done] = [block[row:stop] for stop, row in edges]
            results.statuses[done] = [STATUSES[status] for status in statuses.tolist()]
            results.expanded[done] = expanded
            first += solved
            if first < end:
                status, row = batch[solved, [STATUS, ROW]].tolist()
                # A path buffer that earlier paths had filled is empty again, and need not grow far.
                if not (solved and status == PATH_FULL and len(path) > _LARGEST_PATHS):
                    run.make_room(status, row)
        return end
