"""Each drill's key, against a student who has only its scene and follows its printed rules."""

import json
import math
from collections import Counter
from itertools import islice

import pytest
import yaml

import pathfinder as pf
from pathfinder.classroom.drills import practice
from pathfinder.classroom.drills.kinds import KINDS, drills
from pathfinder.classroom.drills.worlds import Dice
from tests.oracle import CLASSIC

SORTS = [
    (name, algorithm, world)
    for name, kind in KINDS.items()
    for algorithm in kind.algorithms
    for world in kind.worlds
]


def world_of(keys):
    """The start, the goal, each node's moves in the order of the rule for ties, and h."""
    if graph := keys.get("graph"):
        both = [*graph["edges"], *([b, a, cost] for a, b, cost in graph["edges"])]
        moves = {n: {b: cost for a, b, cost in sorted(both) if a == n} for n in graph["nodes"]}
        return "S", "G", moves, {name: node["h"] for name, node in graph["nodes"].items()}
    cells = {(x, y): c for y, row in enumerate(keys["map"].split()) for x, c in enumerate(row)}
    costs = {cell: int(c) if c.isdigit() else 1 for cell, c in cells.items() if c != "#"}
    start, goal = (next(cell for cell in cells if cells[cell] == end) for end in "SG")
    around = {(x, y): [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)] for x, y in costs}
    moves = {cell: {n: costs[n] for n in around[cell] if n in costs} for cell in costs}
    return start, goal, moves, {(x, y): abs(x - goal[0]) + abs(y - goal[1]) for x, y in costs}


def by_hand(keys, algorithm, steps=math.inf):
    start, goal, moves, h = world_of(keys)
    waiting, order, g, parent = [start], [], {start: 0}, {}

    def priority(node):
        first = {"dijkstra": g[node], "astar": g[node] + h[node], "greedy": h[node]}[algorithm]
        return (first, node) if "graph" in keys else (first, -g[node], node[::-1])

    while waiting and len(order) < steps and goal not in order:
        order.append(node := waiting.pop(0))
        new = [other for other in moves[node] if other not in order and node != goal]
        if algorithm in ("bfs", "greedy"):
            new = [other for other in new if other not in waiting]
        elif algorithm != "dfs":
            new = [other for other in new if g[node] + moves[node][other] < g.get(other, math.inf)]
        for other in new:
            g[other], parent[other] = g[node] + moves[node][other], node
        rest = [other for other in waiting if other not in new]
        waiting = new + rest if algorithm == "dfs" else rest + new
        if algorithm not in ("bfs", "dfs"):
            waiting.sort(key=priority)
    path = [goal]
    while path[0] in parent:
        path.insert(0, parent[path[0]])
    numbers = {node: {"node": node, "g": g[node], "h": h[node]} for node in waiting}
    return {"order": order, "frontier": waiting, "path": path, "numbers": numbers}


def verdict_on(keys):
    _, goal, moves, h = world_of(keys)
    truth = dict.fromkeys(moves, math.inf) | {goal: 0}
    for _ in moves:
        truth = {n: min(truth[n], *(c + truth[m] for m, c in moves[n].items())) for n in moves}
    if any(h[node] > truth[node] for node in moves):
        return "inadmissible"
    falls = any(h[a] - h[b] > cost for a in moves for b, cost in moves[a].items())
    return "admissible" if falls else "consistent"


@pytest.mark.parametrize(("kind", "algorithm", "world"), SORTS)
def test_a_key_is_right_and_fits_no_other_algorithm(some, kind, algorithm, world):
    for drill in islice(drills(kind, algorithm, world, 7), some(12)):
        steps = 3 if kind in ("frontier", "numbers") else math.inf
        worked = {name: by_hand(drill.keys, name, steps) for name in CLASSIC}
        own = worked.pop(algorithm)
        if kind == "heuristic":
            assert drill.answer == verdict_on(drill.keys)
        elif kind == "numbers":
            rows = (own["numbers"][row["node"]] for row in drill.answer)
            assert drill.answer == [row | {"f": row["g"] + row["h"]} for row in rows]
        elif kind == "algorithm":
            assert (list(drill.badges), list(drill.path)) == (own["order"], own["path"])
            assert all(other["order"] != own["order"] for other in worked.values())
        else:
            assert drill.answer == own[kind] and len(own["order"]) <= 8
            assert all(other[kind] != drill.answer for other in worked.values())
            assert [ask.right for ask in drill.asks] == drill.answer
        assert "tie" in drill.question.lower()


@pytest.mark.parametrize(("kind", "algorithm", "world"), SORTS)
def test_every_wrong_click_has_a_reason(kind, algorithm, world):
    drill = next(drills(kind, algorithm, world, 1))
    for ask in drill.asks:
        offered = ask.choices or world_of(drill.keys)[2]
        assert {one for one in offered if not ask.objections.get(one)} == {ask.right}


def test_a_wrong_click_names_the_search_that_would_have_made_it():
    named = 0
    for drill in islice(drills("order", "astar", "graph", 3), 12):
        h = world_of(drill.keys)[3]
        for step, ask in enumerate(drill.asks):
            waiting = by_hand(drill.keys, "astar", step)["frontier"]
            for node in (
                one for one, why in ask.objections.items() if "greedy search would" in why
            ):
                assert h[node] == min(map(h.get, waiting))
                named += 1
    assert named > 5


def test_all_three_verdicts_are_asked_for():
    answers = Counter(drill.answer for drill in islice(drills("heuristic", None, None, 0), 30))
    assert len(answers) == 3 and min(answers.values()) >= 5


def test_a_weak_kind_comes_more_often():
    records = {kind: practice.Record() for kind in KINDS}
    for _ in range(4):
        records = {kind: record.after(kind != "path") for kind, record in records.items()}
    dice = Dice("")
    drawn = Counter(practice.next_kind(records, list(KINDS), dice) for _ in range(1000))
    assert drawn.pop("path") > 3 * max(drawn.values()) and len(drawn) == len(KINDS) - 1


@pytest.mark.parametrize("world", ["graph", "grid"])
def test_the_json_has_scenes_that_open_and_give_the_answer(run, write, world):
    line = f"drill --kind order --algorithm astar --seed 7 --count 10 --world {world} --json"
    sheets = json.loads(run(line).out)
    assert len({json.dumps(one["scene"]) for one in sheets}) == 10
    assert len({len(one["answer"]) for one in sheets}) == 1  # they are of like difficulty
    for one in sheets:
        scene = pf.load(write("drill.yaml", yaml.safe_dump(one["scene"])))
        order = pf.search(scene.grid, scene.start, scene.goal, **scene.options).order
        assert one["answer"] == (order if world == "graph" else order.tolist())
    assert json.loads(run(line.replace("10", "4")).out) == sheets[:4]
    assert json.loads(run(line.replace("7", "8")).out)[0] not in sheets


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--kind maze", "order"),
        ("--algorithm jps", "is for bfs"),
        ("--kind numbers --algorithm bfs", "is for astar"),
        ("--kind path --world grid", "always on a graph"),
        ("--count 0", "--count"),
        ("--output sheets.docx", ".pdf"),
    ],
)
def test_a_drill_that_cannot_be_made_is_refused(run, flags, message):
    assert message in run(f"drill {flags}", 2).err
