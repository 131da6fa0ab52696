"""The engine: its queues, which must all give the heap's order, its buffers, and its slices."""

import gc
import pickle
import tracemalloc

import numpy as np
import pytest

import pathfinder as pf
from pathfinder.query import Movement
from pathfinder.searching import run_cache
from pathfinder.searching.algorithms import ALGORITHM_ROWS, CLASSIC, AlgorithmRow
from pathfinder.worlds import engines
from pathfinder.worlds.world import store_of
from tests import oracle
from tests.library.test_properties import JUMPING, applicable
from tests.oracle import cells_of, problems


def facts(result):
    path, order = (np.asarray(nodes).tolist() for nodes in (result.path, result.order))
    return result.status, result.cost, result.algorithm, path, order


def in_slices(run, sizes):
    while (result := run.advance(next(sizes))) is None:
        pass
    return result


def test_every_queue_gives_the_order_of_the_heap(some, monkeypatch):
    """`search` and `Search` take the quickest queue that there is, and `trace` never does."""
    rng, used, make_plan = np.random.default_rng(0), set(), run_cache.make_plan

    def spy(*arguments):
        used.add((plan := make_plan(*arguments)).queue.__name__)
        return plan

    monkeypatch.setattr(run_cache, "make_plan", spy)
    extras = [
        {}, {}, {"heuristic": "landmarks"}, {"heuristic": "perfect"}, {"limit": 9}, {"limit": 0},
        {"closest": True}, {"unit_size": 2},
    ]  # fmt: skip
    steering = [{"heuristic": name} for name in ("zero", "chebyshev", "euclidean")]
    jumping = problems(some(100), 41, uniform=True, rule=JUMPING, largest=40)
    for problem in [*problems(some(400), 40), *jumping]:
        grid, start, goal, rule = problem
        for algorithm in applicable(problem):
            options = rule | rng.choice(extras)
            if algorithm == "astar" and rng.random() < 0.5:
                options |= rng.choice([*steering, {"weight": 1.7}])
            several = rng.random() < 0.3
            goals = rng.integers(0, (grid.width, grid.height), (3, 2)) if several else goal
            run = pf.Search(grid, start, goals, algorithm, **options)
            sliced = in_slices(run, iter(lambda: int(rng.integers(0, 30)), None))
            assert facts(sliced) == facts(pf.search(grid, start, goals, algorithm, **options))
            assert facts(sliced) == facts(pf.trace(grid, start, goals, algorithm, **options).result)
    assert used >= {"BestFirst", "Fifo", "Lifo", "Buckets", "Bands", "Dial", "Downhill", "Meeting"}


@pytest.mark.parametrize("room", [1, engines._FIRST_ROOM])
@pytest.mark.parametrize("kind", ["terrain", "caves", "walls"])
def test_searches_that_share_buffers_survive_their_growing(monkeypatch, kind, room):
    """Each plan is kept from a short search, and others have enlarged its arrays by its next."""
    scene, rng = pf.generate(kind, 200, 150, seed=3), np.random.default_rng(0)
    cells = np.argwhere(np.isfinite(pf.distance_field(scene.grid, scene.goal).distance))[:, ::-1]
    ways = [
        {"algorithm": algorithm, "moves": moves}
        for algorithm in ("auto", "bidirectional", "dinitz", *CLASSIC)
        for moves in (4, 8)
    ]
    questions = [(cells[0], cells[1]), *rng.choice(cells, (3, 2)), (cells[0], cells[[-1, -9]])]
    expected = [
        facts(pf.trace(scene.grid, *ends, **way).result) for ends in questions for way in ways
    ]
    monkeypatch.setattr(engines, "_FIRST_ROOM", room)
    grid = pf.Grid(scene.grid.costs)
    assert [facts(pf.search(grid, *ends, **way)) for ends in questions for way in ways] == expected


def test_a_slice_makes_exactly_its_expansions_and_shows_the_best_path_so_far():
    for problem in problems(60, 42):
        for algorithm in ("astar", "bfs"):
            order = cells_of(problem.search(algorithm).order)
            trace = pf.trace(*problem[:3], algorithm, **problem.rule)
            h = pf.trace(*problem[:3], "astar", **problem.rule).at(0).h
            run = pf.Search(*problem[:3], algorithm, **problem.rule)
            assert cells_of(run.best_path) == [problem.start]
            for step in range(3, len(order), 3):
                assert run.advance(3) is None
                best = min(reversed(order[:step]), key=lambda cell: h[cell[::-1]])
                assert np.array_equal(run.best_path, trace.at(step).route(best))
            result = run.advance(3)
            assert result is run.advance(0) and result.expanded == len(order)
            if result.found:
                assert np.array_equal(run.best_path, result.path)
            else:
                oracle.walk_cost(problem.grid.costs, run.best_path, **problem.rule)


@pytest.mark.parametrize("options", [{}, {"moves": 8}, {"heuristic": "landmarks"}])
def test_an_edit_between_slices_does_not_disturb_a_search(options):
    scene, rng = pf.generate("rooms", 60, 40), np.random.default_rng(1)
    problem = scene.grid, scene.start, scene.goal
    expected, run = pf.search(*problem, **options), pf.Search(*problem, **options)
    while (result := run.advance(5)) is None:
        scene.grid.set_cost(rng.integers(2, (58, 38), (9, 2)), rng.integers(2))
        fresh = pf.search(pf.Grid(scene.grid.costs), *problem[1:], **options)
        assert pf.search(*problem, **options).cost == pytest.approx(fresh.cost)
    assert facts(result) == facts(expected)


def test_a_search_frees_its_memory_when_it_is_dropped_or_ends():
    grid = pf.Grid(np.ones((500, 500)))
    pf.Search(grid, (0, 0), (9, 9), "bfs").advance(10**6)
    gc.disable()
    tracemalloc.start()
    try:
        searches = [pf.Search(grid, (0, 0), (9, 9), "bfs") for _ in range(8)]
        grid.set_cost((50, 50), 0)
        assert [run.advance(20) for run in searches] == [None] * 8
        assert tracemalloc.get_traced_memory()[0] > 7 * 16 * 500**2
        del searches[4:]
        assert all(run.advance(10**6) for run in searches)
        assert tracemalloc.get_traced_memory()[0] < 20 * 500**2  # one more is kept for the next
    finally:
        tracemalloc.stop()
        gc.enable()
    with store_of(grid).hold(Movement()) as snapshot:
        assert len(snapshot.readers) == 1  # or every edit would copy the grid


def test_a_search_carries_on_after_its_heuristic_has_raised():
    failing = {(3, 0)}

    def heuristic(cell, goal):
        if cell in failing:
            failing.clear()
            raise KeyboardInterrupt
        return 0

    problem = oracle.drawn("....../......"), (0, 0), (5, 1), "astar"
    run = pf.Search(*problem, heuristic=heuristic)
    with pytest.raises(KeyboardInterrupt):
        run.advance(99)
    assert facts(run.advance(99)) == facts(pf.search(*problem, heuristic="zero"))


def test_a_function_is_asked_once_about_each_node_that_the_search_meets():
    asked, grid = [], pf.Grid(np.ones((1000, 1000)))

    def manhattan(cell, goal):
        asked.append(cell)
        return pf.search(grid, cell, goal).cost  # it may search too

    trace = pf.trace(grid, (500, 500), (511, 500), "astar", heuristic=manhattan)
    assert trace.result.steps == 11
    assert sorted(asked) == sorted(cells_of(np.argwhere(trace.reached_at < trace.NEVER)[:, ::-1]))
    assert trace.at(0).cell((511, 507)).h == 7 and len(asked) == 36


def test_functions_mappings_and_arrays_steer_alike():
    for problem in problems(60, 43):
        h = np.random.default_rng(0).random(problem.grid.costs.shape) * 30
        mapping = {(x, y): h[y, x] for y, x in np.argwhere(problem.grid.costs).tolist()}
        for algorithm in ("astar", "greedy"):
            for form in (mapping, lambda cell, goal, h=h: h[cell[::-1]]):
                assert facts(problem.search(algorithm, heuristic=form)) == facts(
                    problem.search(algorithm, heuristic=h)
                )


def test_a_node_may_be_expanded_many_times():
    """Martelli's graph, on which reopening doubles the expansions with each node."""
    top = 9
    edges = [
        (a, b, 2 ** (a - 2) + a - b - 2 ** (b - 1) if b else 2 ** (top - 1) + top - 2)
        for a in range(top, 0, -1)
        for b in range(a > 1, a)
    ]
    h = {node: 2 ** (node - 1) + 2 * node - 3 if 1 < node < top else 0 for node in range(top + 1)}
    graph, reopening = pf.Graph(edges, directed=True), pf.Convention(reopen=True)
    trace = pf.trace(graph, top, 0, "astar", heuristic=h, convention=reopening)
    result = trace.result
    assert result.expanded > 10 * top and result.path == list(range(top, -1, -1))
    for step, node in enumerate(result.order):
        before, after = trace.at(step), trace.at(step + 1)
        assert before.frontier[0] == node == after.current and after.cell(node).step == step + 1
        assert before.frontier_size == sum(state.in_frontier for state in before.cells(list(h)))
    assert trace.expanded_at == {node: result.order.index(node) + 1 for node in h}


def test_a_long_trace_is_whole():
    scene = pf.generate("terrain", 260, 260, seed=2)
    trace = pf.trace(scene.grid, scene.start, scene.goal, "dijkstra", moves=8)
    x, y = trace.result.order.T
    assert trace.result.expanded > 50_000
    assert np.array_equal(trace.expanded_at[y, x], np.arange(len(x)) + 1)
    assert np.array_equal(trace.at(len(x)).route(scene.goal), trace.result.path)


def test_an_algorithm_cannot_be_listed_without_its_promise():
    row = vars(ALGORITHM_ROWS["greedy"]).copy()
    del row["promise"]
    with pytest.raises(TypeError, match="promise"):
        AlgorithmRow(**row)


@pytest.mark.parametrize("name", ["rooms", "romania"])
def test_every_public_object_pickles(name):
    def copied(value):
        return pickle.loads(pickle.dumps(value))

    scene = pf.load(name)
    world, start, goal = problem = scene.grid, scene.start, scene.goal
    landmarks, twin = pf.Landmarks(world, 3), copied(scene)
    guided = facts(pf.search(*problem, heuristic=landmarks))
    assert facts(pf.search(twin.grid, twin.start, twin.goal, heuristic=copied(landmarks))) == guided
    other = pf.Grid([[1, 1]]) if name == "rooms" else pf.Graph([((0), (1), 1)])
    with pytest.raises(pf.InputError, match="built for another"):
        ends = [(0, 0), (1, 0)] if name == "rooms" else [0, 1]
        pf.search(other, *ends, heuristic=copied(landmarks))
    trace = pf.trace(*problem, "astar", heuristic=lambda node, goal: 1)
    assert facts(copied(trace).result) == facts(trace.result)
    assert copied(trace.at(2)).cell(goal) == trace.at(2).cell(goal)
    run = pf.Search(*problem, "bidirectional")
    run.advance(3)
    assert facts(copied(run).advance(10**6)) == facts(pf.search(*problem, "bidirectional"))
    field = pf.distance_field(world, goal)
    assert np.array_equal(copied(field).path(start), field.path(start))
    assert copied(pf.check_heuristic(world, goal, None)).consistent
    assert copied(pf.search_many(world, [start], [goal])).statuses == ["found"]
    assert all(copied(getattr(pf, name)) == getattr(pf, name) for name in pf.__all__)


@pytest.mark.parametrize("kind", ["function", "mapping"])
def test_a_copied_search_keeps_the_users_heuristic(kind):
    scene = pf.load("romania")
    problem = scene.grid, scene.start, scene.goal, "astar"
    h = pf.check_heuristic(scene.grid, scene.goal, None).h
    del h["Neamt"]  # which the search never meets
    heuristic = h if kind == "mapping" else lambda node, goal: h.get(node, 0)
    run = pf.Search(*problem, heuristic=heuristic)
    run.advance(2)
    expected = facts(pf.search(*problem, heuristic=heuristic))
    assert facts(pickle.loads(pickle.dumps(run)).advance(99)) == facts(run.advance(99)) == expected
    assert facts(pickle.loads(pickle.dumps(pf.trace(*problem, heuristic=h))).result) == expected


def test_only_an_infinite_estimate_is_a_dead_end():
    problem = pf.Grid([[1, 1, 1]]), (0, 0), (2, 0), "ida"
    assert pf.search(*problem, heuristic=[[0, 1e30, 0]]).cost == 2
    assert pf.search(*problem, heuristic=[[0, np.inf, 0]]).status == "unreachable"


def test_what_is_derived_is_dropped_when_unused():
    grid = pf.Grid(np.ones((300, 300)))
    pf.search(grid, (0, 0), (9, 9), "bfs")
    tracemalloc.start()
    try:
        for size in range(2, 60):
            assert pf.search(grid, (0, 0), (9, 9), "bfs", unit_size=size).found
        assert tracemalloc.get_traced_memory()[0] < 30 * 300**2
        for edit in range(1000):
            grid.set_cost((200, 200), edit % 2)
        assert tracemalloc.get_traced_memory()[0] < 4 * 300**2
    finally:
        tracemalloc.stop()


def test_scattered_edits_reach_a_wide_unit():
    rng, grid = np.random.default_rng(3), pf.Grid(np.ones((400, 400)))
    for _ in range(30):
        cells = np.array([rng.integers(0, 4, 2), rng.integers(396, 400, 2)])
        grid.set_cost(cells, rng.integers(0, 3, 2))
        fields = (
            pf.distance_field(g, (200, 200), unit_size=3) for g in (grid, pf.Grid(grid.costs))
        )
        assert np.array_equal(*(field.distance for field in fields))
