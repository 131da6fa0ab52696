"""Graphs, against a textbook search that shares no code with the library."""

import csv
import heapq
import itertools
import math
import warnings

import networkx as nx
import numpy as np
import pytest
import scipy.sparse

import pathfinder as pf
from pathfinder.analysis.guarantees import guarantee
from tests.library.test_engine import facts, in_slices
from tests.oracle import CLASSIC

TRIANGLE = pf.Graph([("A", "B", 4), ("B", "C", 1), ("A", "C", 9)])


def graphs(count, seed):
    """With loops, parallel edges, costs of 0 and many ties; then the steps out of each node."""
    rng = np.random.default_rng(seed)
    for _ in range(count):
        names = [f"n{n}" if n % 2 else n for n in rng.permutation(rng.integers(1, 14)).tolist()]
        costs = rng.choice([[0, 1, 2], [1, 1, 1], [0.1, 0.7, 2.5], [1, 5, 9]])
        ends = rng.integers(len(names), size=(rng.integers(1, 3 * len(names)), 2))
        edges = [(names[a], names[b], float(rng.choice(costs))) for a, b in ends]
        directed, steps = rng.random() < 0.5, {}
        for a, b, cost in edges:
            steps.setdefault(a, {}), steps.setdefault(b, {})
            for tail, head in [(a, b)] if directed else [(a, b), (b, a)]:
                steps[tail][head] = min(cost, steps[tail].get(head, math.inf))
        positions = {name: tuple(rng.random(2) * 9) for name in steps}
        graph = pf.Graph(edges, positions if rng.random() < 0.5 else None, directed)
        yield graph, steps, *(list(steps)[index] for index in rng.integers(len(steps), size=2))


def textbook(steps, start, goal, algorithm, h):
    g, parent, order, heap, ages = {start: 0}, {start: None}, [], [], itertools.count()

    def push(node):
        age, f = next(ages), {"astar": g[node] + h[node], "greedy": h[node]}.get(algorithm, g[node])
        key = {"bfs": (age,), "dfs": (-age,)}.get(algorithm, (f, -g[node], list(steps).index(node)))
        heapq.heappush(heap, (key, age, node))

    push(start)
    while heap and goal not in order:
        if (node := heapq.heappop(heap)[2]) not in order:
            order.append(node)
            for other, cost in list(steps[node].items())[:: -1 if algorithm == "dfs" else 1]:
                cheaper = algorithm in ("dijkstra", "astar") and g[node] + cost < g.get(other, 0)
                if other not in order and (other not in g or cheaper or algorithm == "dfs"):
                    g[other], parent[other] = g[node] + cost, node
                    push(other)
    path = [goal] if goal in order else []
    while path and parent[path[0]] is not None:
        path.insert(0, parent[path[0]])
    return order, path, g[goal] if path else math.inf


def least(steps, start, goals):
    return min(
        textbook(steps, start, goal, "dijkstra", {None: 0} | dict.fromkeys(steps, 0))[2]
        for goal in goals
    )


def price(steps, path):
    return sum(steps[a][b] for a, b in itertools.pairwise(path)) if path else math.inf


@pytest.mark.parametrize("algorithm", CLASSIC)
def test_order_path_and_trace_equal_the_textbooks(some, algorithm):
    rng = np.random.default_rng(0)
    for graph, steps, start, goal in graphs(some(300), 1):
        h = {node: int(rng.integers(4)) for node in steps}
        trace = pf.trace(graph, start, goal, algorithm, heuristic=h)
        result = pf.search(graph, start, goal, algorithm, heuristic=h)
        assert (result.order, result.path, result.cost) == textbook(
            steps, start, goal, algorithm, h
        )
        assert facts(trace.result) == facts(result)
        assert [trace.at(step).frontier[0] for step in range(result.expanded)] == result.order
        if result.found:
            end = trace.at(result.expanded)
            assert (end.route(goal), end.g[goal], end.parent[start]) == (
                result.path,
                result.cost,
                None,
            )


def test_every_exact_method_finds_a_cheapest_path(some):
    for graph, steps, start, goal in graphs(some(400), 2):
        goals = [goal, graph.nodes[-1]][: 1 + len(steps) % 2]
        expected, landmarks = least(steps, start, goals), pf.Landmarks(graph, 2)
        names = [None, "perfect", "landmarks", landmarks]
        names += ["manhattan", "octile", "chebyshev"] * bool(graph.positions)
        methods = [("auto", None), ("auto", landmarks), ("bidirectional", None)]
        for algorithm, heuristic in methods + [("astar", name) for name in names]:
            result = pf.search(graph, start, goals, algorithm, heuristic=heuristic)
            assert result.cost == pytest.approx(expected) == price(steps, result.path)
            assert len(set(result.path)) == len(result.path)
            assert not result.found or (result.path[0] == start and result.path[-1] in goals)
            run = pf.Search(graph, start, goals, algorithm, heuristic=heuristic)
            assert facts(in_slices(run, itertools.repeat(2))) == facts(result)
        for name in names:
            report = pf.check_heuristic(graph, goals, name)
            assert report.admissible and report.consistent
        field = pf.distance_field(graph, goals)
        assert field.distance == pytest.approx({node: least(steps, node, goals) for node in steps})
        assert price(steps, field.path(start)) == pytest.approx(expected)
        trace = pf.trace(graph, start, goals, "bidirectional")
        order = trace.result.order
        assert [trace.at(step).frontier[0] for step in range(len(order))] == order


def test_search_many_equals_single_calls():
    for graph, *_ in graphs(20, 3):
        starts, goals = zip(*itertools.product(graph.nodes, repeat=2), strict=True)
        many = pf.search_many(graph, starts, goals, threads=2)
        assert many.paths == [
            pf.search(graph, *pair).path for pair in zip(starts, goals, strict=True)
        ]


def test_a_hub_with_more_edges_than_any_first_buffer():
    star = pf.Graph([(0, leaf, 1 + leaf % 7) for leaf in range(1, 50_000)])
    leaves = list(range(2, 50_000))
    for algorithm in ("dijkstra", "bidirectional"):
        assert pf.trace(star, 1, leaves, algorithm).result.cost == 3


def test_romania():
    scene = pf.load("romania")
    results = pf.compare(scene.grid, scene.start, scene.goal, **scene.options)
    astar = results["astar"]
    assert astar.path == ["Arad", "Sibiu", "Rimnicu Vilcea", "Pitesti", "Bucharest"]
    assert (astar.cost, astar.expanded, results["greedy"].cost) == (418, 6, 450)
    waiting = pf.trace(scene.grid, "Arad", "Bucharest", "astar").at(1).upcoming(9)
    assert [(s.cell, s.f) for s in waiting] == [("Sibiu", 393), ("Timisoara", 447), ("Zerind", 449)]
    assert guarantee(scene.grid, {"algorithm": "astar"}, scene.goals).bound == 1


def test_a_scenes_h_values_are_for_its_own_goal_only_and_never_mislead_auto(write):
    text = "graph:\n  nodes: {S: {h: 0}, A: {h: 99}, G: }\n  edges: [[S, A], [A, G], [S, G, 5]]\n"
    graph = pf.load(write("a.yaml", text + "start: S\ngoal: G\n")).grid
    assert pf.search(graph, "S", "G", "astar").cost == 5
    assert "overestimates" in guarantee(graph, {"algorithm": "astar"}, ("G",)).text
    assert pf.search(graph, "G", "S", "astar").cost == 2
    with warnings.catch_warnings(action="error"):
        assert pf.search(graph, "S", "G").cost == 2


def test_the_straight_line_is_scaled_to_the_cheapest_edge():
    graph = pf.Graph([("A", "B", 10), ("B", "C", 1)], {"A": (0, 0), "B": (3, 4), "C": (3, 6)})
    assert pf.trace(graph, "A", "B", "astar").at(0).h == {"A": 2.5, "B": 0, "C": 1}


@pytest.mark.parametrize("form", [scipy.sparse.csr_array, scipy.sparse.coo_matrix, np.asarray])
def test_from_scipy(form):
    rng = np.random.default_rng(4)
    matrix = form(rng.random((30, 30)) * (rng.random((30, 30)) < 0.06))
    field = pf.distance_field(pf.Graph.from_scipy(matrix), 7)
    assert list(field.distance.values()) == pytest.approx(
        scipy.sparse.csgraph.dijkstra(matrix)[:, 7]
    )


def test_a_masked_matrix_keeps_its_edges_of_cost_0():
    dense = np.array([[-1, 0, 5], [-1, -1, 2], [math.inf, -1, -1]])
    masked = np.ma.masked_equal(dense, -1)
    assert pf.Graph.from_scipy(masked).edges == [(0, 1, 0), (0, 2, 5), (1, 2, 2)]
    assert pf.Graph.from_scipy(masked.filled(0)).edges == [(0, 2, 5), (1, 2, 2)]
    assert pf.Graph.from_scipy(np.ma.array([[0, 0], [3, 0]])).edges == [(0, 1, 0), (1, 0, 3)]


def test_a_graph_does_not_follow_later_changes_to_its_matrix():
    matrix = scipy.sparse.csr_array(np.array([[0, 2.0], [3, 0]]))
    graph = pf.Graph.from_scipy(matrix)
    matrix.data[:], matrix.indices[:] = 9, 0
    assert graph.edges == [(0, 1, 2), (1, 0, 3)]


def test_an_edge_that_costs_inf_is_no_edge(write):
    rows = [(0, 1, math.inf), (1, 2, math.inf), (1, 2, 4)]
    roads = nx.MultiGraph()
    roads.add_weighted_edges_from(rows)
    text = "graph: {edges: [[0, 1, .inf], [1, 2, inf], [1, 2, 4]]}"
    for graph in (
        pf.Graph(rows),
        pf.Graph(np.array(rows)),
        pf.Graph.from_networkx(roads),
        pf.Graph.from_scipy(scipy.sparse.csr_array([[0, math.inf, 0], [0, 0, 4], [0, 0, 0]])),
        pf.load(write("a.yaml", text)).grid,
    ):
        assert (graph.nodes, graph.edges) == ([0, 1, 2], [(1, 2, 4)])
        assert pf.search(graph, 0, 2, "bfs").status == "unreachable"


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("kind", [np.int32, np.uint8, np.float32, float])
def test_an_array_of_edges_gives_the_same_graph_as_a_list(kind, directed):
    rows = np.random.default_rng(5).integers(40, size=(300, 3))
    cheapest = {}
    for a, b, cost in rows.tolist():
        pair = (b, a) if not directed and (b, a) in cheapest else (a, b)
        cheapest[pair] = min(cost, cheapest.get(pair, cost))
    for edges in (rows.astype(kind), rows.tolist()):
        graph = pf.Graph(edges, directed=directed)
        assert graph.nodes == list(dict.fromkeys(rows[:, :2].ravel().tolist()))
        assert graph.edges == [(a, b, cost) for (a, b), cost in cheapest.items() if a != b]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: pf.Graph([("A", "B", -1)]), "from 'A' to 'B' costs -1; .* 0 or more"),
        (lambda: pf.Graph([("A", "B", math.nan)]), "costs nan"),
        (lambda: pf.Graph([("A", "B", "4")]), "costs '4'"),
        (lambda: pf.Graph([("A", "B")]), r"give each as \(a, b, cost\)"),
        (lambda: pf.Graph(["AB1"]), "an edge is 'AB1'"),
        (lambda: pf.Graph([([0, 0], "B", 1)]), r"a node is \[0, 0\]; .* hashable"),
        (lambda: pf.Graph([(None, "B", 1)]), "a node is None"),
        (lambda: pf.Graph(np.array([[math.nan, 1, 1]])), "a node is nan"),
        (lambda: pf.Graph(np.array([[0, 1, 1], [1, 2, -3]])), "from 1 to 2 costs -3"),
        (lambda: pf.Graph([("A", "B", -math.inf)]), "costs -inf"),
        (lambda: pf.Graph([("A", "B", True)]), "costs True"),
        (lambda: pf.Graph([("A", "B", 10**400)]), "costs a huge number"),
        (lambda: pf.Graph.from_scipy(np.ones((2, 2), complex)), "real numbers"),
        (lambda: pf.Graph.from_scipy(np.array([[0, -np.inf], [0, 0]])), "from 0 to 1 costs -inf"),
        (lambda: pf.Graph([]), "no nodes"),
        (lambda: pf.Graph([], {"A": (1,)}), "'A' is at"),
        (lambda: pf.Graph.from_networkx(nx.path_graph(2), "km"), "no edge has 'km'"),
        (lambda: pf.Graph.from_scipy(np.ones((2, 3))), "square"),
        (lambda: pf.search(TRIANGLE, "a", "C"), "start 'a' is not a node .* did you mean 'A'"),
        (lambda: pf.search(TRIANGLE, "A", 7), "goal 7 is not a node .* 'A', 'B' or 'C'"),
        (lambda: pf.search(TRIANGLE, ["A", "B"], "C"), "one node"),
        (lambda: pf.search(TRIANGLE, "A", "C", moves=8), "moves=8 is for grids"),
        (lambda: pf.search(TRIANGLE, "A", "C", unit_size=2), "unit_size is for grids"),
        (lambda: pf.search(TRIANGLE, "A", "C", closest=True), "closest is for grids"),
        (lambda: pf.search(TRIANGLE, "A", "C", "jps"), "jps needs a grid"),
        (lambda: pf.search(TRIANGLE, "A", "C", "buckets"), "buckets needs a grid"),
        (lambda: pf.search(TRIANGLE, "A", "C", "astar", heuristic="euclidean"), "a position"),
        (lambda: pf.search(TRIANGLE, "A", "C", "astar", heuristic={"A": 1}), "no value for 'B'"),
        (lambda: pf.search(TRIANGLE, "A", "C", "astar", heuristic=[1]), "3 numbers"),
        (lambda: pf.smooth(TRIANGLE, ["A", "B"]), "for grids"),
    ],
)
def test_bad_input_says_why(call, message):
    with pytest.raises(pf.InputError, match=message):
        call()


def test_real_roads(data):
    worlds = {
        "bremen.npz": pf.Graph(np.load(data / "graphs/bremen.npz")["edges"], directed=True),
        "helsinki.graphml": pf.load(data / "graphs/helsinki.graphml").grid,
    }
    rows = list(csv.DictReader((data / "graphs/expected.csv").read_text().splitlines()))
    assert {row["file"] for row in rows} == set(worlds)
    for row, (algorithm, heuristic) in itertools.product(
        rows, [("auto", None), ("auto", "landmarks"), ("astar", None), ("bidirectional", None)]
    ):
        graph, ends = worlds[row["file"]], (row["start"], row["goal"])
        cost = pf.search(graph, *ends, algorithm, heuristic=heuristic).cost
        assert cost == pytest.approx(float(row["cost"] or math.inf), abs=1e-3), row
