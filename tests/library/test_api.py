import doctest
import importlib
import math
import pickle
import pkgutil
import re
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import pathfinder as pf
from pathfinder.analysis.guarantees import guarantee
from pathfinder.errors import quoted
from pathfinder.kernels import regions
from pathfinder.kernels.expanders import jump_table as stops
from tests.oracle import drawn, problems

GRID = drawn("..../.#2./....")


def search(*arguments, **options):
    return pf.search(GRID, (0, 0), (3, 2), *arguments, **options)


def test_docstring_examples():
    names = [module.name for module in pkgutil.walk_packages(pf.__path__, "pathfinder.")]
    runs = [doctest.testmod(importlib.import_module(name)) for name in ["pathfinder", *names]]
    assert sum(run.failed for run in runs) == 0 < sum(run.attempted for run in runs)


def test_the_library_never_imports_the_app():
    code = (
        "import sys, pathfinder.cli; from pathfinder import *;"
        "assert not {'arcade', 'pyglet', 'pathfinder_app'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: pf.Grid([[1, -2]]), r"cost at \(1, 0\) is -2; give a positive"),
        (lambda: pf.Grid([[-math.inf]]), "cost at"),
        (lambda: pf.Grid([[-1]]), "-1"),
        (lambda: pf.Grid([[1], [1, 1]]), "differ in length"),
        (lambda: pf.Grid([1, 1]), "2-D"),
        (lambda: pf.Grid([[]]), "0 × 1"),
        (lambda: pf.Grid(np.broadcast_to(1, (9000, 9000))), "at most 67,108,864"),
        (lambda: pf.Grid(np.ones((1, 16385))), "16,384"),
        (lambda: pf.search([[1]], (0, 0), (0, 0)), "give a Grid"),
        (lambda: pf.search(GRID, (4, 0), (0, 0)), r"start \(4, 0\) is outside the 4 × 3"),
        (lambda: pf.search(GRID, (0, 0), (-1, 0)), r"goal \(-1, 0\) is outside"),
        (lambda: pf.search(GRID, (0.5, 0), (0, 0)), "two whole numbers"),
        (lambda: pf.search(GRID, (0, 0), []), "no goal"),
        (lambda: search("djikstra"), "did you mean 'dijkstra'"),
        (lambda: search("astar", weight=0.5), "weight is 0.5; .* 1 to 100"),
        (lambda: search("astar", weight=math.nan), "weight is nan"),
        (lambda: search(moves=6), "4 or 8"),
        (lambda: search(corners="trim"), "squeeze, cut or avoid"),
        (lambda: search(limit=-1), "limit is -1"),
        (lambda: search(unit_size=0), "unit_size is 0"),
        (lambda: search("jps"), "jps needs squares, and 8-way moves"),
        (lambda: search("jps", moves=8), "cost the same"),
        (lambda: search("buckets", moves=8), "4-way moves"),
        (lambda: search("astar", heuristic=np.zeros((4, 3))), r"shape \(4, 3\)"),
        (lambda: search("astar", heuristic=lambda cell, goal: -1), r"-1.0 at \(0, 0\)"),
        (lambda: search("astar", heuristic=lambda cell, goal: math.nan), "nan at"),
        (lambda: search("astar", heuristic=lambda cell, goal: "1"), "'1' at"),
        (
            lambda: search("astar", heuristic=lambda cell, goal: 1 / cell[0]),
            r"test_api.py, line \d+: Zero",
        ),
        (lambda: search(heuristic=pf.Landmarks(GRID), moves=8), "built for moves=4"),
        (lambda: search(heuristic=pf.Landmarks(pf.Grid(GRID.costs))), "another grid"),
        (lambda: pf.search_many(GRID, [(0, 0)], []), "starts has 1 and goals has 0"),
        (lambda: pf.smooth(GRID, [(0, 0), (1, 1)]), r"blocked at \(1, 1\)"),
        (lambda: pf.trace(GRID, (0, 0), (0, 0)).at(2), "from 0 to 1"),
    ],
)
def test_bad_input_names_the_value_and_what_would_do(call, message):
    with pytest.raises(pf.InputError, match=message):
        call()


@pytest.mark.parametrize("name", ["A*", "AStar", "a-star", " astar "])
def test_algorithm_names_as_people_type_them(name):
    assert search(name).algorithm == "astar"


def test_a_grid_copies_its_input_and_a_bad_edit_changes_nothing():
    costs = np.asfortranarray([[True, False], [True, True]])
    grid = pf.Grid(costs)
    costs[0, 0] = False
    for cells, cost, message in [
        ([(0, 0), (2, 0)], 5, "outside"),
        ([(0, 0)], -3, "is -3"),
        ([(0, 0)], [1, 2], "give one cost"),
    ]:
        with pytest.raises(pf.InputError, match=message):
            grid.set_cost(cells, cost)
    with pytest.raises(ValueError, match="WRITEABLE"):
        grid.costs.flags.writeable = True
    assert pickle.loads(pickle.dumps(grid)).costs.tolist() == [[1, 0], [1, 1]]
    grid.set_cost([(0, 0), (0, 0)], [4, 6])
    assert grid.costs[0, 0] == 6


def test_results_and_traces_own_their_arrays():
    grid = pf.Grid(GRID.costs)
    result, trace = pf.search(grid, (0, 0), (3, 0), "bfs"), pf.trace(grid, (0, 0), (3, 0), "astar")
    grid.set_cost((1, 0), 9)
    for algorithm in ("bfs", "astar"):
        pf.search(grid, (3, 2), (0, 2), algorithm)
    assert result.path.tolist() == [[0, 0], [1, 0], [2, 0], [3, 0]]
    assert result.order[:2].tolist() == [[0, 0], [1, 0]]
    assert result.path.dtype == result.order.dtype == np.int32
    assert trace.at(1).cell((1, 0))[1:4] == (1, 2, 3)
    assert pickle.loads(pickle.dumps(result)).cost == 3


def test_masked_cells_are_walls_and_goals_may_be_an_iterator():
    assert pf.Grid(np.ma.masked_equal([[1, 7]], 7)).costs.tolist() == [[1, 0]]
    assert pf.Scene(GRID, (0, 0), zip([1, 2], [0, 0], strict=True)).goals == ((1, 0), (2, 0))


def test_endpoints_on_walls_are_blocked():
    assert pf.search(GRID, (1, 1), (0, 0)).status == "blocked"
    assert pf.search(GRID, (0, 0), (1, 1)).status == "blocked"
    assert pf.search(GRID, (0, 0), [(1, 1), (3, 0)]).cost == 3


def test_auto_stays_cheapest_and_says_what_it_ignores():
    with pytest.warns(UserWarning, match="pass algorithm='astar'"):
        assert search(weight=50, heuristic=lambda cell, goal: 99 * cell[0]).cost == 5


def test_a_door_does_not_rebuild_the_map(monkeypatch):
    costs = np.ones((200, 200))
    costs[:, 100] = 0
    grid = pf.Grid(costs)
    assert pf.search(grid, (0, 0), (199, 0), moves=8).status == "unreachable"
    monkeypatch.delattr(regions, "label_all")
    monkeypatch.delattr(stops, "mark_all")
    for cost in (1, 0, 1, 0):
        grid.set_cost((100, 50), cost)
        result = pf.search(grid, (0, 0), (199, 0), moves=8)
        assert result.found == bool(cost) == bool(result.expanded)


def test_own_heuristics_are_used_unscaled():
    grid = pf.Grid(np.full((1, 3), 5))
    for heuristic in (lambda cell, goal: goal[0] - cell[0], [[2, 1, 0]]):
        assert pf.trace(grid, (0, 0), (2, 0), "astar", heuristic=heuristic).at(0).h.tolist() == [
            [2, 1, 0]
        ]


def test_a_floating_point_octile_passes_the_checker():
    def octile(cell, goal):
        across, down = abs(cell[0] - goal[0]), abs(cell[1] - goal[1])
        return across + down + (math.sqrt(2) - 2) * min(across, down)

    report = pf.check_heuristic(pf.Grid(np.ones((200, 300))), (17, 5), octile, moves=8)
    assert report.admissible and report.consistent and report.informedness == pytest.approx(1)


def test_every_stated_guarantee_holds():
    promises = set()
    for problem in problems(60, 30):
        for algorithm in ("bfs", "astar", "greedy"):
            for options in ({}, {"weight": 2}, {"heuristic": "manhattan"}):
                promise = guarantee(problem.grid, {"algorithm": algorithm} | options | problem.rule)
                promises.add(promise.text)
                if promise.bound < math.inf:
                    assert (
                        problem.search(algorithm, **options).cost
                        <= promise.bound * problem.least() + 1e-6
                    )
    assert len(promises) == 7


def test_searches_see_one_state_while_another_thread_edits(some):
    """Exactly one of two doors is open at a time, so only two costs are possible."""
    costs = np.ones((61, 61))
    costs[1:, 30] = 0
    grid, stop = pf.Grid(costs), threading.Event()
    landmarks = pf.Landmarks(grid, 2)

    def swing():
        while not stop.wait(0.0005):
            grid.set_cost([(30, 0), (30, 60)], grid.costs[[60, 0], 30])

    def ask(index):
        options = [{}, {"algorithm": "astar"}, {"heuristic": landmarks}, {"moves": 8}][index % 4]
        many = pf.search_many(grid, [(29, 10)] * 4, [(31, 10)] * 4, threads=2, **options)
        assert len(set(many.costs)) == 1
        return many.costs[0]

    with ThreadPoolExecutor(7) as pool:
        editor = pool.submit(swing)
        try:
            seen = set(pool.map(ask, range(some(1500))))
        finally:
            stop.set()
        editor.result()
    assert seen == {22, 102}


SCALARS = st.one_of(
    st.none(), st.booleans(), st.integers(-2, 9), st.integers(), st.floats(),
    st.sampled_from(["astar", "jps", "perfect", "landmarks", "cut", "é"]),
)  # fmt: skip
ANYTHING = st.recursive(
    SCALARS, lambda inner: st.lists(inner, max_size=3) | st.tuples(inner, inner)
)
CELLS = st.tuples(st.integers(0, 3), st.integers(0, 2)) | ANYTHING
OPTIONS = ["algorithm", "weight", "heuristic", "moves", "corners", "limit", "unit_size"]
SUBJECTS = r"\b(start|goal|cell|path|costs?|grid|corner rule|jps|" + "|".join(OPTIONS) + r")\b"
REMEDIES = r"give|choose from|did you mean|a cell is|x runs from|make them|each side|change that"


def is_number(value, least, most, whole=False):
    return type(value) in (int, float) and least <= value <= most and not (whole and value % 1)


VALID = {
    "weight": lambda value: is_number(value, 1, 100),
    "moves": lambda value: is_number(value, 4, 8) and value in (4, 8),
    "corners": lambda value: value == "cut",
    "limit": lambda value: value is None or is_number(value, 0, 1e308, whole=True),
    "unit_size": lambda value: is_number(value, 1, 16_384, whole=True),
}


@settings(max_examples=400)
@given(CELLS, CELLS, st.dictionaries(st.sampled_from(OPTIONS), ANYTHING, max_size=2))
@pytest.mark.filterwarnings("ignore:auto always")
def test_any_arguments_give_an_answer_or_an_input_error(a, b, options):
    walking = {key: options[key] for key in ("moves", "corners", "unit_size") if key in options}
    grid = pf.Grid(GRID.costs)
    for call in (
        lambda: pf.Search(grid, a, b, **options).advance(99).status,
        lambda: pf.search(grid, a, b, closest=True, **options).status,
        lambda: pf.trace(grid, a, b, **options).at(0).g.size,
        lambda: pf.search_many(grid, [a], [b], **options).statuses,
        lambda: pf.distance_field(grid, a, **walking).path(b).shape,
        lambda: pf.check_heuristic(grid, a, options.get("heuristic"), **walking),
        lambda: pf.smooth(grid, [a, b, a], **walking).shape,
        lambda: pf.waypoints(a).shape,
        lambda: pf.Grid(a).width,
        lambda: grid.set_cost(a, b) is None,
    ):
        try:
            assert call()
        except pf.InputError as error:
            cause, _, remedy = str(error).rpartition("; ")
            assert re.search(SUBJECTS, cause) and re.match(REMEDIES, remedy), error
            assert grid.costs.tolist() == GRID.costs.tolist()


@settings(max_examples=300)
@given(st.sampled_from(list(VALID)), ANYTHING)
@example("weight", 100)  # a random value is hardly ever right
@example("moves", 8.0)
@example("corners", "cut")
@example("limit", 0)
@example("unit_size", 16_384)
@pytest.mark.filterwarnings("ignore:auto always")
def test_an_option_is_refused_by_name_and_value_exactly_when_it_is_wrong(name, value):
    if VALID[name](value):
        assert search(**{name: value}).status in ("found", "limit", "blocked")
    else:
        with pytest.raises(pf.InputError) as raised:
            search(**{name: value})
        assert name.removesuffix("s") in str(raised.value) and quoted(value) in str(raised.value)
