"""A problem in any shape must be searched just as the graph that it describes is."""

import itertools
import json
import random
import subprocess
import sys
from types import SimpleNamespace

import pytest

import pathfinder as pf
from pathfinder.errors import CodeError


def random_graph(seed):
    """Return edges by tail, h, and goals. Names are in another order than the one they are met."""
    rng = random.Random(seed)
    names = rng.sample("ABCDEFGHIJKLMN", rng.randint(2, 12))
    edges = {
        a: {b: rng.randint(1, 6) for b in names if b != a and rng.random() < 0.3} for a in names
    }
    goals = rng.sample(names[1:], 1)
    return names[0], edges, {a: 0 if a in goals else rng.randint(0, 7) for a in names}, goals


class Ours:
    def __init__(self, start, edges, h, goals):
        self.start, self.is_goal, self.h, self.edges = start, goals.__contains__, h.get, edges

    def successors(self, state):
        return [(b, cost, f"to {b}") for b, cost in self.edges[state].items()]


def shapes(start, edges, h, goals):
    is_goal, make = goals.__contains__, SimpleNamespace
    acting = {"actions": lambda s: (f"to {b}" for b in edges[s]), "result": lambda s, a: a[3:]}
    at_node = {"initial": start, "h": lambda node: h[node.state], **acting}

    def arcs(s):
        return [make(to_node=b, cost=cost, action=f"to {b}") for b, cost in edges[s].items()]

    return {
        "ours": Ours(start, edges, h, goals),
        "aima 3": make(goal_test=is_goal, path_cost=lambda c, s, a, t: c + edges[s][t], **at_node),
        "aima 4": make(is_goal=is_goal, action_cost=lambda s, a, t: edges[s][t], **at_node),
        "simpleai": make(
            initial_state=start, is_goal=is_goal, cost=lambda s, a, t: edges[s][t],
            heuristic=h.get, **acting,
        ),
        "berkeley": make(
            getStartState=lambda: start, isGoalState=is_goal,
            getSuccessors=lambda s: [(b, f"to {b}", cost) for b, cost in edges[s].items()],
        ),
        "aipython": make(
            start_node=lambda: start, is_goal=is_goal, neighbors=arcs, heuristic=h.get
        ),
    }  # fmt: skip


def as_graph(start, edges, h, goals):
    rows = [(a, b, cost) for a in edges for b, cost in edges[a].items()]
    return pf.Graph(rows, dict.fromkeys(edges, (0, 0)), directed=True), start, goals


def summary(result):
    return result.status, result.cost, list(result.path), list(result.order)


BY_NAME = pf.Convention(ties="name", neighbours="name")
BOUNDS = {"depth-limited": {"depth": 3}, "beam": {"width": 2}, "iddfs": {"limit": 500}}
ALGORITHMS = "bfs", "dfs", "dijkstra", "astar", "greedy", "hill-climbing", *BOUNDS


@pytest.mark.parametrize("shape", shapes(*random_graph(0)))
def test_every_shape_is_searched_as_its_graph_is(shape):
    for seed, algorithm in itertools.product(range(15), ALGORITHMS):
        parts = random_graph(seed)
        options = {"algorithm": algorithm, "convention": BY_NAME, **BOUNDS.get(algorithm, {})}
        own = {"heuristic": lambda s, _, h=parts[2]: h[s]} if shape == "berkeley" else {}
        result = pf.search(shapes(*parts)[shape], **options, **own)
        expected = pf.search(*as_graph(*parts), heuristic=parts[2], **options)
        assert summary(result) == summary(expected), (seed, algorithm)
        assert result.actions == [f"to {state}" for state in result.path[1:]]


@pytest.mark.parametrize("algorithm", ["bfs", "dfs", "dijkstra", "astar", "greedy"])
def test_conventions_slices_and_traces_agree_with_the_graph(algorithm, some):
    rules = itertools.product(("name", "fifo", "lifo"), ("expand", "generate"), (False, True))
    for (ties, goal_test, reopen), seed in itertools.product(rules, range(some(24))):
        parts = random_graph(seed)
        convention = pf.Convention(ties=ties, neighbours="name", goal_test=goal_test, reopen=reopen)
        options = {"algorithm": algorithm, "convention": convention}
        expected = summary(pf.search(*as_graph(*parts), heuristic=parts[2], **options))
        sliced = pf.Search(Ours(*parts), **options)
        while (last := sliced.advance(2)) is None:
            pass
        results = pf.search(Ours(*parts), **options), pf.trace(Ours(*parts), **options).result
        assert [summary(one) for one in (*results, last)] == [expected] * 3


def test_auto_ida_and_bellman_ford_are_cheapest_whatever_h_is():
    for seed in range(40):
        parts = random_graph(seed)
        least = pf.search(*as_graph(*parts), "dijkstra").cost
        assert pf.search(Ours(*parts)).cost == least
        assert pf.search(Ours(*parts), algorithm="bellman-ford").cost == least
        assert pf.search(Ours(*parts), algorithm="ida", heuristic="zero").cost == least
        assert pf.compare(Ours(*parts))["dijkstra"].cost == least


def test_a_heuristic_is_checked_against_every_state():
    edges = {"S": {"A": 1}, "A": {"G": 5}, "G": {}}
    problem = Ours("S", edges, {"S": 6, "A": 0, "G": 0}, ["G"])
    report = pf.check_heuristic(problem)
    assert report.admissible and not report.consistent
    assert pf.check_heuristic(problem, heuristic=lambda s, _: 9 * (s == "A")).overestimate[0] == "A"


@pytest.mark.parametrize("name", ["romania", "short-but-dear", "four-corners", "jugs", "hanoi"])
def test_every_scene_has_a_problem(name):
    scene = pf.load(name)
    ends = () if scene.grid is None else (scene.grid, scene.start, scene.goal)
    options = scene.options | {"algorithm": "dijkstra"}
    assert (
        pf.search(scene.problem, **options).cost
        == pf.search(*ends or [scene.problem], **options).cost
    )


def test_the_problem_of_a_scene_with_no_goal_has_none():
    scene = pf.load("getting-dressed")
    assert pf.search(scene.problem, **scene.options).status == "explored"


class Node:
    def __init__(self, state, parent):
        self.state, self.parent = state, parent


def test_an_h_that_asks_for_its_courses_node_is_given_one():
    problem = shapes("S", {"S": {"G": 1}, "G": {}}, {}, ["G"])["aima 3"]
    problem.h = lambda node: {"S": 1, "G": 0}[node.state if isinstance(node, Node) else node]
    assert pf.search(problem, algorithm="astar").cost == 1


def test_states_need_no_order_and_each_is_expanded_once():
    states, asked = [object() for _ in range(50)], []

    def successors(state):
        asked.append(state)
        return ((other, 1) for other in states[:-1])

    problem = SimpleNamespace(start=states[0], is_goal=lambda s: False, successors=successors)
    assert pf.search(problem, algorithm="astar").status == "unreachable" and asked == states[:-1]


FILE = """\
class Counting:
    start = {start}

    def is_goal(self, state):
        return state == 10

    def successors(self, state):
        {body}

problem = Counting()
"""
BOX = "type('Box', (), {'n': 0, '__hash__': lambda self: self.n})()"


@pytest.mark.parametrize(
    ("start", "body", "message"),
    [
        ("[0]", "return []", "line 7: the start is [0], which is not hashable"),
        ("0", "return [([1], 1)]", "line 7: a successor of 0 is [1], which is not hashable"),
        ("0", "return [(1, -2)]", "line 7: the move from 0 to 1 has the negative cost -2"),
        ("0", "return [(1, float('nan'))]", "has the cost nan"),
        ("0", "return [(1, '2')]", "has the cost '2'"),
        ("0", "return [1]", "line 7: a successor of 0 is 1; give a (state, cost)"),
        ("0", "pass", "line 7: the successors of 0 are None"),
        ("0", "return [(state + 1, 1 / (3 - state))]", "line 8: ZeroDivisionError"),
        (BOX, "state.n += 1; return [(state, 1)]", "line 7: a state was changed in place"),
        ("type('Box', (), {})()", "state.n = 1; return [(state, 1)]", "changed in place"),
        (BOX, "state.n += 1; yield state, 1; state.n -= 1", "changed in place"),
    ],
)
def test_a_mistake_in_a_problem_is_given_its_line(run, write, start, body, message):
    write("mine.py", FILE.format(start=start, body=body))
    error = " ".join(run("solve mine.py", 2).err.split())
    assert message in error and "mine.py, line" in error


def test_solve_runs_a_problem_file(run, write, tmp_path):
    write("mine.py", FILE.format(start=0, body="return [(state + n, 1, f'+{n}') for n in (1, 4)]"))
    record = json.loads(run("solve mine.py --algorithm bfs --json").out)
    assert (record["cost"], sorted(record["actions"])) == (4, ["+1", "+1", "+4", "+4"])
    run("solve mine.py --algorithm dijkstra --steps steps.csv")
    assert (tmp_path / "steps.csv").read_text("utf-8").splitlines()[-1].count("10")
    assert "Dijkstra" in run("compare mine.py --limit 100").out
    write("mine.py", "problem = 3")
    assert "give a Grid or a Graph" in " ".join(run("solve mine.py", 2).err.split())


def test_a_problem_that_lacks_a_method_is_told_which():
    with pytest.raises(pf.InputError, match="is_goal"):
        pf.search(SimpleNamespace(start=0, successors=lambda state: []))
    with pytest.raises(CodeError, match="h is -1"):
        pf.search(Ours(*random_graph(1)), algorithm="astar", heuristic=lambda state, problem: -1)


def test_only_a_function_is_taken_for_h(run, write):
    write("a.py", FILE.format(start="0\n    h = 5", body="return [(state + 1, 1)]"))
    assert json.loads(run("solve a.py --algorithm astar --json").out)["cost"] == 10
    assert "nothing to check" in run("check a.py", 2).err
    with pytest.raises(pf.InputError, match=r"line \d+: .*\(state, problem\)"):
        pf.search(Ours(*random_graph(1)), algorithm="astar", heuristic=lambda state: 0)


def test_writing_the_steps_does_not_change_the_answer(run, write):
    body = "return [(10, 5), (1, 1)] if state == 0 else [(10, 1)]"
    write(
        "a.py", FILE.format(start="0\n    def h(self, state): return 9 * (state == 1)", body=body)
    )
    assert json.loads(run("solve a.py --steps a.md --json").out)["cost"] == 2


def test_an_endless_space_stops_at_the_limit():
    line = SimpleNamespace(start=0, is_goal=lambda s: False, successors=lambda s: [(s + 1, 1)])
    for algorithm in ("auto", "bfs", "dfs", "astar", "iddfs", "ida", "bellman-ford"):
        result = pf.search(line, algorithm=algorithm, limit=300)
        assert (result.status, result.expanded) == ("limit", 300)


ENDLESS = """
import resource, types, pathfinder as pf
problem = types.SimpleNamespace(start={}, is_goal=lambda s: False, successors=lambda s: {})
print(pf.{}.status, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="the unit of ru_maxrss differs")
@pytest.mark.parametrize(
    "parts",
    [
        ("0", "[(10 * s + n, 1) for n in range(1, 11)]", "search(problem)"),
        ("()", "[((*s, n), 1) for n in range(2)]", "search(problem, algorithm='dfs')"),
        ("(0,) * 60", "[((3 * s[0] + n, *s[1:]), 1) for n in (1, 2, 3)]", "trace(problem).result"),
        ("0", "[(3 * s + n, 1) for n in (1, 2, 3)]", "compare(problem)['dfs']"),
    ],
)
def test_an_endless_space_stops_within_two_gigabytes(parts):
    command = [sys.executable, "-c", ENDLESS.format(*parts)]
    status, kilobytes = subprocess.check_output(command, text=True).split()
    assert status == "limit" and int(kilobytes) * 1024 < 2e9
