"""Many searches of one grid, on all cores."""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from ..errors import InputError, whole_number
from ..grid import Grid, placements
from ..kernels.record import PATH_FULL
from ..kernels.solve import solve_pairs
from ..query import check_settings
from .heuristics import depends_on_goal
from .single import STATUSES, Options, enlarge, options_of, plan_for, run
from .workspace import Workspace

_CHUNKS_PER_THREAD = 16  # evens out slow and quick queries
_LARGEST_CHUNK = 256  # Ctrl-C is noticed between chunks


@dataclass(frozen=True, eq=False)
class Results:
    """One entry for each pair, in the order given, equal to those of `search`."""

    costs: np.ndarray
    paths: list[np.ndarray]
    statuses: list[str]
    expanded: np.ndarray

    def __len__(self) -> int:
        return len(self.costs)


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def search_many(
    grid: Grid,
    starts: Any,
    goals: Any,
    algorithm: str = "auto",
    *,
    threads: int | None = None,
    closest: bool = False,
    unit_size: int = 1,
    **options: Any,
) -> Results:
    """Search from each start to the goal at the same position, all in one state of the grid.

    `threads` defaults to one for each core. `options` are those of `search`.

    >>> search_many(Grid([[1, 1, 0, 1]]), [(0, 0), (0, 0)], [(1, 0), (3, 0)]).statuses
    ['found', 'unreachable']
    """
    grid = placements(grid, unit_size)
    sources, targets = grid._shape.indices(starts, "start"), grid._shape.indices(goals, "goal")
    if len(sources) != len(targets):
        raise InputError(
            f"there are {len(sources)} starts and {len(targets)} goals; give as many of each"
        )
    chosen = options_of(algorithm, **options)
    one_by_one = closest or depends_on_goal(check_settings(*chosen).heuristic)
    count = len(sources)
    threads = usable_cores() if threads is None else whole_number("threads", threads, 1, 1024)
    threads = max(min(threads, count), 1)
    chunks = threads * _CHUNKS_PER_THREAD if threads > 1 else 1
    size = min(count // chunks + 1, _LARGEST_CHUNK)
    pairs = np.column_stack([sources, targets])
    results = Results(np.empty(count), [pairs] * count, [""] * count, np.empty(count, np.int64))
    pending = iter(range(0, count, size))

    def work(workspace: Workspace) -> None:
        for first in pending:
            if one_by_one:
                _solve_singly(workspace, chosen, pairs[: first + size], first, results, closest)
            else:
                _solve_together(workspace, chosen, pairs[: first + size], first, results)

    with ExitStack() as stack:
        own, *others = map(stack.enter_context, grid._borrow_several(threads))
        pool = stack.enter_context(ThreadPoolExecutor(threads))
        stack.callback(_exhaust, pending)  # after an error, the other threads stop too
        helpers = [pool.submit(work, workspace) for workspace in others]
        work(own)
    for helper in helpers:
        helper.result()
    return results


def _exhaust(pending: Iterator[int]) -> None:
    for _ in pending:
        pass


def _solve_singly(
    workspace: Workspace,
    options: Options,
    pairs: np.ndarray,
    first: int,
    results: Results,
    closest: bool,
) -> None:
    for index, (start, goal) in enumerate(pairs[first:].tolist(), first):
        result = run(workspace, options, start, goal, closest)[0]
        results.costs[index], results.paths[index] = result.cost, result.path
        results.statuses[index], results.expanded[index] = result.status, result.expanded


def _solve_together(
    workspace: Workspace, options: Options, pairs: np.ndarray, first: int, results: Results
) -> None:
    plan = plan_for(workspace, options, int(pairs[first, 1]))
    while first < len(pairs):
        answers = np.empty((len(pairs) - first, 3), np.int64)
        solved = solve_pairs(plan.job, pairs[first:], results.costs[first:], answers)
        (statuses, rows, expanded), done = answers[:solved].T, slice(first, first + solved)
        # The paths lie end to end, last first. One copy serves them all.
        lowest = rows.min(initial=len(workspace.path))
        block = workspace.path[lowest:].copy()
        edges = pairwise([len(block), *(rows - lowest).tolist()])
        results.paths[done] = [block[row:end] for end, row in edges]
        results.statuses[done] = [STATUSES[status] for status in statuses.tolist()]
        results.expanded[done] = expanded
        first += solved
        # A path buffer that earlier paths had filled is empty again; it need not grow.
        if first < len(pairs) and not (solved and answers[solved, 0] == PATH_FULL):
            plan = enlarge(workspace, plan, *answers[solved, :2].tolist())
