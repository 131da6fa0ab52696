"""Ctrl-C can come between any two lines, and must leave nothing wrong behind."""

import _thread
import itertools
import sys
import threading

import numpy as np
import pytest

import pathfinder as pf
from pathfinder.jit import Cancelled, cancellable

QUESTIONS = [{}, {"moves": 8}, {"unit_size": 2}, {"algorithm": "astar", "heuristic": "landmarks"}]


def interrupted(action, line):
    """Raise KeyboardInterrupt on first reaching the library's nth line. False if it runs fewer."""
    seen = set()

    def tracer(frame, event, _):
        source = frame.f_globals["__name__"]
        if not source.startswith("pathfinder") or source.startswith("pathfinder.jit"):
            return None
        seen.add((source, frame.f_lineno))
        if event == "line" and len(seen) > line:
            raise KeyboardInterrupt
        return tracer

    before = sys.gettrace()
    sys.settrace(tracer)
    try:
        action()
    except KeyboardInterrupt:
        return True
    finally:
        sys.settrace(before)
    return False


def answers(grid):
    return [pf.search(grid, (0, 0), (5, 0), **options).cost for options in QUESTIONS]


@pytest.mark.parametrize(
    ("before", "after"),
    [(1, 0), *(pytest.param(*costs, marks=pytest.mark.slow) for costs in [(0, 1), (3, 1)])],
)
def test_an_edit_happens_wholly_or_not_at_all(before, after):
    door, costs, outcomes = [(3, 2), (3, 3)], np.ones((6, 7), int), set()
    costs[:, 3] = 0
    costs[2:4, 3] = before
    for line in itertools.count():
        grid = pf.Grid(costs)
        answers(grid)
        if not interrupted(lambda grid=grid: (grid.set_cost(door, after), answers(grid)), line):
            break
        outcomes.add(tuple(grid.costs[2:4, 3].tolist()))
        assert answers(grid) == answers(pf.Grid(grid.costs)), line
    assert outcomes == {(before, before), (after, after)}


def long_calls():
    """Each would run for many minutes."""
    grid, rng = pf.Grid(np.ones((700, 700))), np.random.default_rng(0)
    goals = rng.integers(650, 700, (100_000, 2))
    chain = pf.Graph([(node, node + 1, 1) for node in range(100_000)])
    yield lambda: pf.search_many(grid, goals * 0, goals, "dijkstra", moves=8, threads=2)
    yield lambda: pf.search_many(chain, [0] * 100_000, [100_000] * 100_000, threads=2)
    far = np.argwhere(np.ones((700, 300)))[:, ::-1] + (400, 0)
    grid.set_cost(np.argwhere(np.ones((700, 399)))[1:, ::-1], 9)
    yield lambda: pf.search(grid, (0, 0), far, "astar", moves=8)
    yield lambda: pf.trace(grid, (0, 0), far, "astar")
    yield lambda: pf.Search(grid, (0, 0), far, "astar").advance(10**9)
    yield lambda: pf.check_heuristic(grid, far, "euclidean")


def test_ctrl_c_and_cancelling_stop_long_calls():
    for call in long_calls():
        threads = threading.active_count()
        (timer := threading.Timer(0.2, _thread.interrupt_main)).start()
        with pytest.raises(KeyboardInterrupt):
            call()
        timer.join()
        unwanted = threading.Event()
        (timer := threading.Timer(0.2, unwanted.set)).start()
        with pytest.raises(Cancelled), cancellable(unwanted):
            call()
        timer.join()
        assert threading.active_count() <= threads
