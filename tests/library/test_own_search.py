import heapq
import math
import pickle
import random
from collections import deque
from functools import partial

import numpy as np
import pytest

import pathfinder as pf
from pathfinder.tracing.traces import algorithm_of, first_mistake, rerouted
from tests.library import students

ROMANIA = pf.load("romania")
ROAD = ROMANIA.grid, ROMANIA.start, ROMANIA.goal
ROW = pf.Grid([[1, 1, 1, 0, 1]])
A_STAR = partial(students.best_first, key=students.by_f)


def problems():
    """Small enough for tree search. Graphs have free edges, and h of any quality."""
    draw = random.Random(1)
    for _ in range(20):
        costs = np.array([draw.choices([0, 1, 1, 1, 2, 7], k=4) for _ in range(3)])
        costs[0, 0] = costs[2, 3] = 1
        yield (pf.Grid(costs), (0, 0), (3, 2)), {"moves": draw.choice([4, 8])}
    for index in range(60):
        edges = [
            (*draw.sample("ABCDEFGH", 2), draw.choice([0, 0.1, 0.2, 1, 3, 8])) for _ in "." * 14
        ]
        graph = pf.Graph([("A", "B", 2), ("H", "G", 2), *edges], directed=index % 2 == 0)
        h = {node: draw.choice([0, 0.3, 1, 4, 9]) for node in graph.nodes}
        yield (graph, "A", "H"), {"heuristic": h}


PROBLEMS = list(problems())


def nodes(path):
    return path if isinstance(path, list) else list(map(tuple, path.tolist()))


@pytest.mark.parametrize("name", students.CORRECT)
def test_no_correct_variant_breaks_its_rule(name):
    for problem, options in PROBLEMS:
        for search in (name, *students.CORRECT[name]):
            result = pf.search(*problem, search, **options)
            assert first_mistake(result, *problem, name, **options) is None, search


@pytest.mark.parametrize("mistake", students.WRONG)
def test_each_usual_mistake_is_found(mistake):
    name, search = students.WRONG[mistake]
    found = (first_mistake(pf.search(*p, search, **o), *p, name, **o) for p, o in PROBLEMS)
    assert any(found)


@pytest.mark.parametrize(
    ("name", "weight", "key"),
    [
        ("astar", 1, lambda g, h, depth: g + h),
        ("astar", 2.5, lambda g, h, depth: g + 2.5 * h),
        ("dijkstra", 1, lambda g, h, depth: g),
        ("greedy", 1, lambda g, h, depth: h),
        ("bfs", 1, lambda g, h, depth: depth),
    ],
)
def test_the_step_that_is_named_is_the_one_that_went_wrong(name, weight, key):
    def search(problem):
        waiting, closed = {problem.start: (0, problem.h(problem.start), 0)}, set()
        while waiting:
            ranked = sorted(waiting, key=lambda node: key(*waiting[node]))
            least, most = (key(*waiting[node]) for node in (ranked[0], ranked[-1]))
            strays = len(closed) >= patience and most > least + 1e-6
            if problem.is_goal(node := ranked[-strays]):
                return None
            g, _, depth = waiting.pop(node)
            closed.add(node)
            for child, cost in problem.successors(node):
                known = waiting.get(child, (math.inf, 0, depth + 1))
                if child not in closed and g + cost < known[0]:
                    waiting[child] = g + cost, problem.h(child), known[2]
            if strays:
                return slips.append((len(closed), node))
        return None

    caught = 0
    for index, (problem, options) in enumerate(PROBLEMS):
        slips, patience = [], index % 4
        result = pf.search(*problem, search, **options)
        mistake = first_mistake(result, *problem, name, weight=weight, **options)
        if slips:
            assert mistake[:2] == slips[0]
            caught += 1
    assert caught > 15


@pytest.mark.parametrize(
    ("name", "order", "text"),
    [
        ("astar", "Arad Zerind", "2 expanded Zerind with f = 449 while Sibiu with f = 393 was"),
        ("dijkstra", "Arad Sibiu", "2 expanded Sibiu with g = 140 while Zerind with g = 75 was"),
        ("greedy", "Arad Zerind", "2 expanded Zerind with h = 374 while Sibiu with h = 253 was"),
        ("bfs", "Arad Zerind Oradea", "3 expanded Oradea at depth 2 while Sibiu at depth 1 was"),
        ("dfs", "Arad Zerind Sibiu", "Sibiu, reached at step 1, while Oradea, reached at step 2,"),
        ("dfs", "Arad Iasi", "step 2 expanded Iasi, which no step had reached"),
        ("bfs", "Iasi", "step 1 expanded Iasi, which is not the start"),
    ],
)
def test_the_sentences(name, order, text):
    result = pf.search(*ROAD, lambda problem: [*map(problem.successors, order.split())].clear())
    assert text in first_mistake(result, *ROAD, name).text


def test_close_values_are_told_apart():
    problem = pf.Graph([("A", "B", 1.0004), ("A", "C", 1.0001), ("C", "D", 1)]), "A", "D"
    mistake = first_mistake(pf.search(*problem, "dfs"), *problem, "dijkstra")
    assert "B with g = 1.0004 while C with g = 1.0001" in mistake.text and mistake.rival == "C"


def like_the_built_in(problem, rank, improve):
    g, parents, closed = {problem.start: 0}, {problem.start: None}, set()
    heap = [(0, 0, 0, problem.start)]
    while heap:
        if (node := heapq.heappop(heap)[-1]) in closed:
            continue
        if problem.is_goal(node):
            return students.unwound(parents, node)
        closed.add(node)
        for child, cost in problem.successors(node):
            if child not in g or (improve and child not in closed and g[node] + cost < g[child]):
                g[child], parents[child] = g[node] + cost, node
                key = rank(problem, child, g[child], cost, node)
                heapq.heappush(heap, (key, -g[child], child[::-1], child))
    return None


@pytest.mark.parametrize(
    "options", [{}, {"moves": 8}, {"convention": pf.Convention(neighbours="WSEN")}]
)
@pytest.mark.parametrize(
    ("name", "search"),
    [
        ("astar", partial(like_the_built_in, rank=students.by_f, improve=True)),
        ("dijkstra", partial(like_the_built_in, rank=students.by_g, improve=True)),
        ("greedy", partial(like_the_built_in, rank=students.by_h, improve=False)),
        ("bfs", partial(students.marking_on_push, steps=lambda p, node: p.successors(node))),
        ("dfs", students.recursive),
    ],
)
def test_it_replays_exactly_like_the_built_in(name, search, options):
    scene = pf.load("terrain", size=(14, 9))
    problem = scene.grid, scene.start, scene.goal
    own, built_in = (pf.trace(*problem, each, **options) for each in (search, name))
    assert algorithm_of(own).name == name and own.result.cost == built_in.result.cost
    assert nodes(own.result.order) == nodes(built_in.result.order)
    assert list(own.pushes()) == list(built_in.pushes())
    for step in range(own.result.expanded + 1):
        assert own.at(step).upcoming(999) == built_in.at(step).upcoming(999)


def test_a_convention_may_test_for_the_goal_early():
    early = {"convention": pf.Convention(goal_test="generate", ties="fifo")}
    search = partial(A_STAR, early=True)
    own, built_in = (pf.trace(*ROAD, each, **early) for each in (search, "astar"))
    assert own.result.order == built_in.result.order and own.result.cost == 450
    assert list(own.pushes()) == list(built_in.pushes())
    assert first_mistake(own.result, *ROAD, "astar", **early) is None
    assert first_mistake(pf.search(*ROAD, search), *ROAD, "astar").rival == "Pitesti"
    known_by_heart = pf.search(*ROAD, lambda _: own.result.path, **early)
    assert first_mistake(known_by_heart, *ROAD, "astar", **early).step == 1


def test_any_search_gives_a_trace_that_holds_together():
    correct = [search for searches in students.CORRECT.values() for search in searches]
    wrong = [search for _, search in students.WRONG.values()]
    for problem, options in PROBLEMS[::27]:
        for search in (*correct, *wrong, students.deepening):
            trace = pf.trace(*problem, search, limit=40, **options)
            for step, node in enumerate(nodes(trace.result.order), 1):
                before = trace.at(step - 1)
                frontier = before.upcoming(99)
                assert len({state.cell for state in frontier}) == before.frontier_size
                assert frontier[0].cell == node and frontier[0].in_frontier
                assert nodes(before.route(node))[0] == problem[1]
                assert rerouted(trace, step) >= 0


def test_a_reopened_node_is_back_in_the_frontier():
    graph = pf.Graph([("S", "A", 1), ("S", "B", 3), ("A", "B", 1), ("B", "G", 3)], directed=True)
    h = {"S": 0, "A": 4, "B": 0, "G": 0}
    trace = pf.trace(graph, "S", "G", partial(A_STAR, reopen=True), heuristic=h)
    assert trace.result.order == list("SBABG") and trace.result.cost == 5
    assert trace.at(3).cell("B")[1:] == (2, 0, 2, "A", None, True)
    assert pickle.loads(pickle.dumps(trace)).at(5).route("G") == list("SABG")
    assert pf.trace(graph, "S", "G", A_STAR, heuristic=h).at(3).frontier == ["G"]


def test_the_options_of_search_hold():
    def stubborn(problem):
        try:
            return A_STAR(problem)
        except BaseException:
            return [problem.start]

    for limit in range(8):
        own, built_in = (pf.search(*ROAD, each, limit=limit) for each in (stubborn, "astar"))
        assert (own.status, own.order, own.path) == (built_in.status, built_in.order, built_in.path)
    assert own.algorithm == "stubborn" and own.cost == 418
    assert pf.search(ROW, (0, 0), (4, 0), A_STAR).status == "unreachable"
    assert pf.trace(ROW, (0, 0), (4, 0), A_STAR, closest=True).result.status == "closest"
    assert pf.trace(ROW, (0, 0), (3, 0), lambda _: 1 / 0).result.status == "blocked"
    assert pf.search(ROW, (0, 0), [(2, 0), (1, 0)], A_STAR).cost == 1
    assert pf.search(ROW, (0, 0), (0, 0), A_STAR).expanded == 1
    assert pf.search_many(ROW, [(0, 0)] * 2, [(2, 0), (4, 0)], A_STAR).costs.tolist() == [
        2,
        math.inf,
    ]
    with pytest.raises(pf.InputError, match="Search cannot pause"):
        pf.Search(ROW, (0, 0), (2, 0), A_STAR)
    with pytest.raises(pf.InputError, match="only a named algorithm"):
        pf.save(pf.Scene(ROW, (0, 0), (2, 0), options={"algorithm": A_STAR}), "never.yaml")


def test_a_path_may_be_any_sequence():
    path = [(0, 0), (1, 0)]
    for form in (tuple, deque, np.array, iter, lambda cells: list(map(list, cells))):
        assert pf.search(ROW, *path, lambda _, form=form: form(path)).cost == 1


@pytest.mark.parametrize(
    ("search", "message"),
    [
        (lambda p: [(0, 0), (2, 0)], r"goes from \(0, 0\) to \(2, 0\), which is not one of its"),
        (lambda p: [(2, 0), (1, 0), (0, 0)], "reverse it"),
        (lambda p: [(1, 0), (2, 0)], r"begins at \(1, 0\), and the start is \(0, 0\)$"),
        (lambda p: [(0, 0), (1, 0)], "which is not a goal"),
        (lambda p: [(0, 0), "east", (2, 0)], "which is not a node here"),
        (lambda p: 2, "returned 2; return a list"),
        (lambda p: p.grid, r"test_own_search.py, line \d+: .* has no grid; it has start"),
        (lambda p: p.successors(p.successors(p.start)[0]), "the node given to successors is"),
        (lambda p: p.successors((3, 0)), "is a wall"),
        (lambda p: exit(), "called exit"),
        (lambda grid, start: None, r"takes \(grid, start\); write def search\(problem\)"),
    ],
)
def test_mistakes_are_explained(search, message, monkeypatch):
    monkeypatch.setattr("sys.stdin", None)  # which exit() would close
    with pytest.raises(pf.InputError, match=message):
        pf.search(ROW, (0, 0), (2, 0), search)


def test_the_steps_before_an_exception_are_kept():
    with pytest.raises(pf.InputError, match="TypeError") as caught:
        pf.trace(*ROAD, lambda problem: A_STAR(problem) + 1)
    assert caught.value.trace.result.order == pf.search(*ROAD, "astar").order


def test_an_astar_that_never_reroutes_is_shown_with_its_own_numbers():
    def never_reroutes(problem):
        queue, seen = [(0, 0, [problem.start])], {problem.start}
        while not problem.is_goal((entry := min(queue))[2][-1]):
            queue.remove(entry)
            for node, cost in problem.successors(entry[2][-1]):
                if node not in seen:
                    seen.add(node)
                    g = entry[1] + cost
                    queue.append((g + problem.h(node), g, [*entry[2], node]))
        return entry[2]

    graph, h = pf.Graph([("S", "A", 1), ("S", "G", 9), ("A", "G", 2)]), {"S": 2, "A": 1, "G": 0}
    trace = pf.trace(graph, "S", "G", never_reroutes, heuristic=h)
    assert trace.at(2).cell("G")[1:5] == (9, 0, 9, "S") and trace.at(1).cell("A").h == 1
