"""Entities in scene files, and searches through doors."""

import heapq
import json
import math
import pickle

import numpy as np
import pytest

import pathfinder as pf
from tests.oracle import cells_of, neighbours

VAULT = """
map: |
  ..S.#.G
  ....#..
  .......
entities:
  - {kind: door, at: [4, 2], key: blue}
  - {kind: key, at: [0, 0], key: blue}
  - {kind: patrol, at: [5, 1], route: [[6, 1], [6, 2]], algorithm: BFS, speed: 0.5}
challenge: {walls: 2, score: cost, par: 16}
"""


def least_cost(costs, start, goals, entities, visit="nearest", **rule):
    """Dijkstra's algorithm over a cell, the keys, the switches that are on and the goals left."""

    def of(kind, cell):
        return {one["key"] for one in entities if one["kind"] == kind and one["at"] == cell}

    first = start, frozenset(of("key", start)), frozenset(), frozenset(goals) - {start}
    queue, seen = [(0, 0, first)], set()
    while queue:
        g, _, state = heapq.heappop(queue)
        cell, keys, on, left = state
        if not left or (visit == "nearest" and len(left) < len(goals)):
            return g
        if state not in seen:
            seen.add(state)
            now = costs.copy()
            for door in (one for one in entities if one["kind"] == "door"):
                if door["key"] not in keys and door["open"] == (door["key"] in on):
                    now[door["at"][::-1]] = 0
            for other, *_ in neighbours(now, cell, **rule):
                step = costs[other[::-1]] * math.dist(cell, other)
                after = other, keys | of("key", other), on ^ of("switch", other), left - {other}
                heapq.heappush(queue, (g + step, id(after), after))
    return math.inf


@pytest.mark.parametrize(
    "options", [{}, {"moves": 8}, {"moves": 8, "corners": "cut"}, {"visit": "all"}]
)
def test_a_search_fetches_the_keys_that_it_needs(options, some):
    detours = 0
    for seed in range(some(120)):
        rng = np.random.default_rng(seed)
        costs = rng.choice([0, 1, 1, 3], (5, 7))
        start, *cells = cells_of(rng.permutation(np.argwhere(costs)[:, ::-1]))
        goals, kinds = cells[: 1 + seed % 2], ["door"] * 5 + ["key", "key", "switch"]
        entities = [
            {"kind": kind, "at": cell, "key": str(rng.choice(["red", "blue", "green"]))}
            | ({"open": bool(rng.random() < 0.2)} if kind == "door" else {})
            for kind, cell in zip(kinds, cells[2:], strict=False)
        ]
        scene = pf.Scene(pf.Grid(costs), start, goals, options=dict(options), entities=entities)
        least = least_cost(costs, start, goals, entities, **options)
        result = pf.search(scene.grid, scene.start, scene.goal, **scene.options)
        assert result.cost == pytest.approx(least)
        assert pf.search(
            scene.problem, algorithm="dijkstra", **scene.options
        ).cost == pytest.approx(least)
        assert (
            pf.search(scene.grid, start, goals, "greedy", doors=entities, **options).found
            == result.found
        )
        assert not result.found or tuple(result.path[0]) == start
        detours += least > pf.search(scene.grid, start, goals, **options).cost + 1e-9
    assert detours > 5


def test_a_scene_with_doors_is_solved_saved_and_drawn(write, run, tmp_path):
    scene = pf.load(write("vault.yaml", VAULT))
    assert json.loads(run("solve vault.yaml --json").out)["cost"] == 12
    states = pf.search(pickle.loads(pickle.dumps(scene.problem))).path
    assert (states[0].keys, states[-1].keys, repr(states[-1])) == (
        (),
        ("blue",),
        "(6, 0), blue key",
    )
    pf.save(scene, tmp_path / "again.yaml")
    again = pf.load(tmp_path / "again.yaml")
    assert (again.entities, again.challenge, again.options) == (
        scene.entities,
        scene.challenge,
        scene.options,
    )
    assert "version: 2" in (tmp_path / "again.yaml").read_text()
    for line in (
        "compare vault.yaml",
        "export vault.yaml a.html",
        "export vault.yaml a.pdf --exam",
    ):
        run(line)
    assert [6, 0] not in json.loads(run("reach vault.yaml --range 99 --json").out)["cells"]
    with pytest.warns(UserWarning, match="cannot hold entities or a challenge"):
        pf.save(scene, tmp_path / "a.csv")


def test_what_cannot_heed_doors_says_so(write):
    scene = pf.load(write("vault.yaml", VAULT))
    ends = scene.grid, scene.start, scene.goal
    for mistake, message in (
        (lambda: pf.search(*ends, closest=True, **scene.options), "do not go with doors"),
        (
            lambda: pf.search(*ends[:2], None, **scene.options | {"algorithm": "bfs"}),
            "needs a goal",
        ),
        (lambda: pf.smooth(scene.grid, pf.search(*ends, **scene.options)), "a goal or a key"),
        (lambda: pf.search_many(scene.grid, [(0, 0)], [(1, 1)], **scene.options), "carry keys"),
        (lambda: pf.search(*ends, doors=[{"kind": "door", "at": (9, 9)}]), "outside"),
        (lambda: pf.search(*ends, doors="door"), "give a list such as"),
    ):
        with pytest.raises(pf.InputError, match=message):
            mistake()


@pytest.mark.parametrize(
    ("entity", "message"),
    [
        ("{kind: dor, at: [1, 0]}", "door"),
        ("{at: [1, 0]}", "is not an entity"),
        ("{kind: door}", "at is missing"),
        ("{kind: door, at: [7, 0]}", r"door's cell \(7, 0\) is outside"),
        ("{kind: key, at: [1, 0], key: mauve}", "mauve"),
        ("{kind: key, at: [1, 0], speed: 2}", "speed"),
        ("{kind: chaser, at: [1, 0], algorithm: mine.py}", "mine.py"),
        ("{kind: patrol, at: [1, 0], route: [[0, 4]]}", "outside"),
        ("{kind: player, at: [1, 0]}", "second player"),
    ],
)
def test_a_wrong_entity_is_named_with_its_line(write, entity, message):
    file = write(
        "a.yaml", f"map: S..G\nentities:\n  - {{kind: player, at: [0, 0]}}\n  - {entity}\n"
    )
    with pytest.raises(pf.InputError, match=f"4.*{message}"):
        pf.load(file)
