"""Ctrl-C can come between any two lines, and must leave nothing wrong behind."""

import itertools
import sys

import numpy as np
import pytest

import pathfinder as pf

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


@pytest.mark.parametrize(("before", "after"), [(0, 1), (1, 0), (3, 1)])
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
