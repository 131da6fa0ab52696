"""Negative edges, searches with no goal, and the searches that may give up."""

import itertools
import json
import math
import random

import networkx as nx
import pytest

import pathfinder as pf


def graphs(count, lowest, directed=True):
    for seed in range(count):
        rng = random.Random(seed)
        size = rng.randint(2, 9)
        theirs = nx.gnp_random_graph(size, rng.uniform(0.1, 0.4), seed, directed)
        for *_, keys in theirs.edges(data=True):
            keys["weight"] = rng.randint(lowest, 9)
        yield theirs, pf.Graph.from_networkx(theirs), size - 1


def reached(result):
    return {node: far for node, far in result.distance.items() if far < math.inf}


def cost_of(graph, path):
    return sum(graph[a][b]["weight"] for a, b in itertools.pairwise(path))


@pytest.mark.parametrize("algorithm", ["auto", "bellman-ford"])
def test_negative_edges_against_networkx(algorithm):
    statuses = set()
    for theirs, ours, goal in graphs(300, -4):
        result = pf.search(ours, 0, goal, algorithm)
        statuses.add(result.status)
        try:
            table = nx.single_source_bellman_ford_path_length(theirs, 0)
        except nx.NetworkXUnbounded:
            assert result.status == "negative-cycle" and result.cycle[0] == result.cycle[-1]
            assert cost_of(theirs, result.cycle) < 0
            continue
        assert result.cost == table.get(goal, math.inf)
        assert not result.found or cost_of(theirs, result.path) == result.cost
        assert reached(pf.search(ours, 0, None, algorithm)) == table
    assert statuses == {"found", "unreachable", "negative-cycle"}


def test_dijkstra_goes_wrong_on_a_negative_edge_and_promises_nothing(run):
    assert json.loads(run("solve negative-edge --algorithm auto --json").out)["cost"] == 6
    assert json.loads(run("solve negative-edge --algorithm dijkstra --json").out)["cost"] == 7
    assert "No guarantee" in run("solve negative-edge --algorithm dijkstra").out


def test_what_cannot_take_a_negative_cost_refuses_it():
    with pytest.raises(pf.InputError, match="directed"):
        pf.Graph([("A", "B", -1)])
    graph = pf.Graph([("A", "B", -1)], directed=True)
    for use in (
        lambda: pf.distance_field(graph, "B"),
        lambda: pf.reachable(graph, "A", 3),
        lambda: pf.Hierarchy(graph),
        lambda: pf.Landmarks(graph),
        lambda: pf.check_heuristic(graph, "B", "zero"),
    ):
        with pytest.raises(pf.InputError, match="negative"):
            use()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.dot", "digraph { S -> A [weight=5]; A -> G [weight=-4]; S -> G [weight=2] }"),
        ("a.csv", "from,to,cost\nS,A,5\nA,G,-4\nS,G,2\n"),
    ],
)
def test_files_may_have_negative_edges(run, write, name, text):
    scene = pf.load(write(name, text), **{"directed": True} if name == "a.csv" else {})
    assert pf.search(scene.grid, "S", "G").cost == 1
    flags = "--start S --goal G --directed" if name == "a.csv" else "--start S --goal G"
    assert json.loads(run(f"solve {name} {flags} --steps a.md --json").out)["cost"] == 1


def test_no_goal_gives_distances_and_parents():
    for theirs, ours, _ in graphs(60, 0):
        for algorithm in ("auto", "dijkstra"):
            result = pf.search(ours, 0, None, algorithm)
            table = nx.single_source_dijkstra_path_length(theirs, 0)
            assert (result.status, reached(result)) == ("explored", table)
            for node in table.keys() - {0}:
                above = result.parent[node]
                assert table[node] == table[above] + theirs[above][node]["weight"]
    grid = pf.generate("terrain", 9, 7, seed=2).grid
    table = pf.search(grid, (0, 0), None, moves=8).distance
    assert table[6, 5] == pytest.approx(pf.search(grid, (0, 0), (5, 6), moves=8).cost)


@pytest.mark.parametrize("directed", [True, False])
def test_a_depth_first_forest_against_recursion(directed):
    by_name = pf.Convention(neighbours="name")
    for theirs, ours, _ in graphs(150, 1, directed):
        found, done, kinds, clock = {}, {}, {}, itertools.count(1)

        def visit(a, theirs=theirs, found=found, done=done, kinds=kinds, clock=clock):
            found[a] = next(clock)
            for b in sorted(b for b in theirs[a] if directed or (b, a) not in kinds):
                if not directed and (b, a) in kinds:
                    continue
                later = "forward" if found.get(b, 0) > found[a] else "cross"
                kinds[a, b] = "tree" if b not in found else later if b in done else "back"
                b in found or visit(b)
            done[a] = next(clock)

        for node in theirs:
            node in found or visit(node)
        forest = pf.search(ours, 0, None, "dfs", convention=by_name).forest
        assert (forest.discovered, forest.finished, forest.edges) == (found, done, kinds)
        parts = nx.strongly_connected_components if directed else nx.connected_components
        assert set(map(frozenset, forest.components)) == set(map(frozenset, parts(theirs)))
        assert bool(forest.cycle) == ("back" in kinds.values())
        assert not forest.cycle or nx.is_path(theirs, forest.cycle)
        order = forest.topological_order
        assert bool(order) == (not forest.cycle and (directed or not theirs.edges))
        assert not order or all(order.index(a) < order.index(b) for a, b in theirs.edges)


def test_depth_limited_search_finds_a_path_if_one_is_short_enough():
    for (theirs, ours, goal), depth in itertools.product(graphs(80, 1), range(4)):
        moves = nx.single_source_shortest_path_length(theirs, 0).get(goal, math.inf)
        result = pf.search(ours, 0, goal, "depth-limited", depth=depth)
        assert result.found == (moves <= depth) and result.steps <= depth
        assert result.status != "unreachable" or moves == math.inf


def test_a_table_that_was_cut_short_says_so(run):
    assert "is not complete" in run("solve romania --visit none --limit 3", 1).out


def test_a_bound_that_is_not_used_is_pointed_out(run):
    assert "it is for depth-limited" in run("solve romania --depth 3 --width 2").err
    with pytest.warns(UserWarning, match="ignores depth and width"):
        pf.search(pf.load("romania").problem, width=2)


def test_hill_climbing_and_beams_against_plain_ones():
    for theirs, ours, goal in graphs(150, 1):
        h = dict(zip(theirs, random.Random(goal).sample(range(1, 20), len(theirs)), strict=True))
        h[goal], path = 0, [0]
        while h[best := min(theirs[path[-1]], key=h.get, default=path[-1])] < h[path[-1]]:
            path.append(best)
        climb = pf.search(ours, 0, goal, "hill-climbing", heuristic=h)
        assert climb.order == path and climb.found == (path[-1] == goal)
        for width in (1, 2, 3):
            order, level, seen = [], [0], {0}
            while level and goal not in order:
                order += level[:1] if level[0] == goal else level
                new = {b for a in level for b in theirs[a]} - seen
                level = sorted(new, key=h.get)[:width]
                seen |= new
            assert pf.search(ours, 0, goal, "beam", heuristic=h, width=width).order == order
