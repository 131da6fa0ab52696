"""The manual's table of what works on which world, and the new options in files and commands."""

import json
import math
import pickle
import re
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np
import pytest

import pathfinder as pf
from pathfinder.searching.algorithms import CLASSIC
from tests.conftest import ROOT

ONES = np.ones((4, 5))
START, GOAL = (0, 0), (2, 2)


def world_for(column):
    if column == "Graph":
        places = {name: (x, 0) for x, name in enumerate("abcd")}
        return pf.Graph([("a", "b", 1), ("b", "c", 1), ("c", "d", 1)], places), "a", "c", "d"
    grid = pf.Grid(
        ONES * (0.5 if column == "Any costs" else 1), "odd-r" if column == "Hexes" else None
    )
    if column == "Links":
        grid.link((4, 0), (0, 3), 9)
    if column == "Fences":
        grid.fence((4, 0), (4, 1))
    return grid, START, GOAL, (4, 3)


def uses(name, world, start, goal, aside):
    """Each way to use what the table names. Each returns whether it worked."""
    problem = world, start, goal
    options = {
        "blocked": {"blocked": [aside]},
        "within": {"within": 1},
        "convention": {"convention": pf.Convention(ties="fifo")},
        "closest": {"closest": True},
        "fewest_turns": {"fewest_turns": True},
        "moves=8": {"moves": 8},
        "unit_size": {"unit_size": 2},
        "radius": {"radius": 0.5},
        "margin": {"margin": 1},
        "doors": {"doors": [{"kind": "door", "at": (1, 1)}]},
        "visit": {"visit": "all"},
        **{name: {"algorithm": "depth-limited", "depth": 9} for name in ("depth", "depth-limited")},
        **{name: {"algorithm": "beam", "width": 2} for name in ("width", "beam")},
        "jps": {"algorithm": "jps", "moves": 8 if isinstance(start, tuple) else 4},
        "jpsw": {"algorithm": "jpsw", "moves": 8 if isinstance(start, tuple) else 4},
    }
    calls = {
        "Crowd": lambda: len(pf.Crowd(world).add(start)),
        "chokepoints": lambda: len(pf.chokepoints(*problem)) == (start == "a"),
        "inflate": lambda: pf.inflate(world, 1),
        "trace": lambda: pf.trace(*problem).at(1).current == start,
        "Search": lambda: pf.Search(*problem).advance(99).found,
        "search_many": lambda: pf.search_many(world, [start], [goal]).statuses == ["found"],
        "compare": lambda: all(result.found for result in pf.compare(*problem).values()),
        "reachable": lambda: goal in pf.reachable(world, start, 9),
        "distance_field": lambda: len(pf.distance_field(world, goal).path(start)),
        "Landmarks": lambda: pf.search(*problem, heuristic=pf.Landmarks(world, 2)).found,
        "Hierarchy": lambda: pf.Hierarchy(world).search(start, goal).found,
        "check_heuristic": lambda: pf.check_heuristic(world, goal, None).consistent,
        "plan_agents": lambda: pf.plan_agents(world, [start, goal], [goal, aside], 0).found,
        "waypoints": lambda: len(pf.waypoints(pf.search(*problem).path, world)),
        "smooth": lambda: len(pf.smooth(world, pf.search(*problem).path)),
    }
    if name in calls:
        return calls[name]()
    return pf.search(*problem, **options.get(name, {"algorithm": name})).found


def test_the_table_is_true():
    text = (ROOT / "docs/worlds.md").read_text(encoding="utf-8")
    lines = text[text.index("| | Plain") :].split("\n\n")[0].splitlines()
    (_, *columns), _, *rows = ([cell.strip() for cell in line[1:-1].split("|")] for line in lines)
    named, names = (
        set(),
        {"jps": "jps|moves=8", "jpsw": "jpsw|moves=8", "inflate": "inflate|radius"},
    )
    for label, *answers in rows:
        for name in [*re.findall("`(.+?)`", label), *CLASSIC * ("classic" in label)]:
            named.add(name)
            for column, answer in zip(columns, answers, strict=True):
                if answer == "yes":
                    assert uses(name, *world_for(column)), (name, column)
                else:
                    with pytest.raises(pf.InputError, match=names.get(name, name)):
                        uses(name, *world_for(column))
    everywhere = {"weight", "heuristic", "limit", "corners", "moves"}
    assert named >= {*pf.ALGORITHMS, *pf.SearchOptions.__annotations__} - everywhere


@pytest.mark.parametrize(
    ("options", "names"),
    [
        ({"fewest_turns": True, "algorithm": "astar", "weight": 2}, "fewest_turns.*weight"),
        ({"fewest_turns": True, "convention": pf.Convention("fifo")}, "fewest_turns.*convention"),
        *(
            ({"fewest_turns": True, "algorithm": name}, f"fewest_turns.*{name}")
            for name in sorted(pf.ALGORITHMS.keys() - {"astar", "dijkstra"})
        ),
        ({"unit_size": 2, "margin": 1}, "unit_size.*margin"),
        ({"margin": 1, "algorithm": "theta"}, "theta.*margin"),
        ({"margin": 1, "algorithm": "jps", "moves": 8}, "jps.*margin"),
        ({"within": -1}, "within is -1"),
        ({"radius": math.nan}, "radius is nan"),
        ({"blocked": [(9, 9)]}, r"blocked .*\(9, 9\) is outside"),
    ],
)
def test_a_pair_that_cannot_combine_is_refused_by_name(options, names):
    with pytest.raises(pf.InputError, match=names):
        pf.search(pf.Grid(ONES), START, GOAL, **options)


@pytest.mark.parametrize(
    ("start", "goal", "options", "reason"),
    [
        ((4, 0), GOAL, {}, "the start (4, 0) is a wall"),
        (START, (4, 0), {"algorithm": "ida"}, "the goal (4, 0) is a wall"),
        (START, GOAL, {"blocked": {GOAL}, "moves": 8}, "the goal (2, 2) is blocked"),
        (START, (3, 0), {"unit_size": 2}, "the goal (3, 0) is too tight for a unit of size 2"),
        ((1, 1), (3, 1), {"radius": 1}, "goal (3, 1) is on a wall, or within the radius of 1"),
        ((1, 1), (3, 2), {"radius": 1, "blocked": [(3, 3)]}, "is too near a blocked cell"),
        (START, [(4, 0), GOAL], {"blocked": [GOAL]}, "is a wall, and no other goal is free"),
    ],
)
def test_blocked_says_which_endpoint_and_why(start, goal, options, reason):
    grid = pf.Grid(ONES)
    grid.set_cost((4, 0), 0)
    result = pf.search(grid, start, goal, **options)
    assert result.status == "blocked" and reason in result.reason


def test_costs_are_bytes_whenever_they_can_be():
    grid = pf.Grid(np.ma.masked_equal([[1.0, np.nan, np.inf, 7, 255]], 7))
    assert (grid.costs.dtype, grid.costs.tolist()) == (np.uint8, [[1, 0, 0, 0, 255]])
    grid.set_cost((1, 0), 256)
    assert grid.costs.dtype == np.float64 and pf.search(grid, (0, 0), (1, 0)).cost == 256
    grid.set_cost((1, 0), 2)
    assert grid.costs.dtype == np.uint8 and pf.search(grid, (0, 0), (1, 0)).algorithm == "buckets"


def test_blocked_cells_are_each_querys_own():
    scene = pf.generate("walls", 40, 40, density=0.1, seed=1)
    rng, problem = np.random.default_rng(0), (scene.grid, scene.start, scene.goal)
    sets = [rng.integers(2, 38, (60, 2)) for _ in range(40)]
    runs = [pf.Search(*problem, moves=8, blocked=cells) for cells in sets[:8]]

    def edited(cells):
        grid = pf.Grid(scene.grid.costs)
        grid.set_cost(cells, 0)
        return pf.search(grid, scene.start, scene.goal, moves=8)

    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda cells: pf.search(*problem, moves=8, blocked=cells), sets))
    for cells, result in [
        *zip(sets, found, strict=True),
        *zip(sets, (r.advance(10**6) for r in runs), strict=False),
    ]:
        assert result.algorithm == "jps" and np.array_equal(result.path, edited(cells).path)


def test_waypoints_know_of_hexes_and_links():
    field = pf.Grid(np.ones((5, 9)), "odd-r")
    assert pf.waypoints(pf.search(field, START, (2, 4)).path, field).tolist() == [[0, 0], [2, 4]]
    row = pf.Grid([[1, 1, 1, 0, 1, 1, 1]])
    row.link((2, 0), (4, 0))
    path = pf.search(row, START, (6, 0)).path
    assert (
        pf.waypoints(path, row)[:, 0].tolist()
        == pf.smooth(row, path)[:, 0].tolist()
        == [0, 2, 4, 6]
    )


def parts(scene):
    grid = scene.grid
    return grid.costs.tolist(), grid.hex, sorted(grid.links), sorted(grid.fences)


@pytest.mark.parametrize("costs", [ONES * 0.1, np.arange(1, 101).reshape(10, 10) / 3, ONES * 300])
def test_a_scene_keeps_every_new_thing(tmp_path, costs):
    grid = pf.Grid(costs, "even-q")
    grid.link(START, (3, 3), 2.5)
    grid.link((3, 3), START, 4, one_way=True)
    grid.fence((1, 1), (1, 2))
    grid.fence((2, 1), (2, 2), one_way=True)
    options = {"blocked": ((4, 1),), "within": 1, "fewest_turns": True}
    scene = pf.Scene(grid, START, GOAL, options=options | {"blocked": {(4, 1)}}, range=3)
    pf.save(scene, tmp_path / "a.yaml")
    again = pf.load(tmp_path / "a.yaml")
    assert parts(again) == parts(scene) == parts(pickle.loads(pickle.dumps(scene)))
    assert (again.options, again.range) == (options, 3)
    assert (tmp_path / "a.yaml").read_text().startswith("version: 2")
    for name in ("a.csv", "a.npy"):
        with pytest.warns(UserWarning, match="cannot hold hexes, links or fences"):
            pf.save(scene, tmp_path / name)
        assert pf.load(tmp_path / name).grid.costs.tolist() == grid.costs.tolist()


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("fences: [[[0, 0], [2, 0]]]", "do not share a side"),
        ("links: [[[0, 0], [9, 0]]]", "outside"),
        ("links: [{from: [0, 0], to: [1, 0], cost: -1}]", "cost"),
        ("hex: odd", "odd-r"),
        ("search: {blocked: [[7, 7]]}", "outside"),
    ],
)
def test_a_mistake_in_a_scene_has_its_line(write, keys, message):
    with pytest.raises(pf.InputError, match=f"line 2.*{message}"):
        pf.load(write("a.yaml", f"map: S.G\n{keys}\n"))


def test_generated_and_loaded_grids_can_be_hexes(write):
    assert pf.generate("maze", 9, 9, hex="odd-q").recipe["hex"] == "odd-q"
    assert pf.load("caves", hex="even-r").grid.hex == "even-r"
    write("a.txt", "S.\n.G\n")
    scene = pf.load(write("b.yaml", "file: a.txt\nhex: even-r\n"))
    assert pf.search(scene.grid, scene.start, scene.goal).cost == 1


def test_the_commands(run, write):
    def solved(line, status=0):
        return json.loads(run(f"solve {line} --json", status).out)

    write("turns.txt", "S..#\n..##\n....\n...G\n")
    assert solved("turns.txt --fewest-turns --waypoints")["path"] == [[0, 0], [0, 3], [3, 3]]
    write("wall.txt", ".......\n" * 3 + "...#...\nS..#..G\n")
    assert "edge" in solved("wall.txt --moves 8 --radius 1", 1)["reason"]
    assert solved("wall.txt --moves 8 --radius 1 --start 1,3 --goal 5,3")["cost"] == 8
    assert solved("wall.txt --blocked 6,4", 1)["reason"] == "the goal (6, 4) is blocked"
    assert solved("wall.txt --goal 3,4 --within 1")["path"][-1] == [2, 4]
    assert solved("romania --blocked Pitesti --blocked Craiova")["cost"] == 450
    assert len(solved("wall.txt --algorithm theta")["path"]) <= 4
    write("floats.csv", "1,inf,0.5\n0.25,0.5,0.5\n")
    assert solved("floats.csv --start 0,0 --goal 2,0")["cost"] == 1.75
    area = json.loads(run("reach romania --range 120 --json").out)
    assert area == {"cells": ["Arad", "Zerind", "Timisoara"], "costs": [0, 75, 118]}
    for scene in ("battlefield", "dungeon", "depot"):
        run(f"batch {scene} --random 5 --algorithm all --jobs 1")
        run(f"compare {scene} --fewest-turns")
        run(f"check {scene} --heuristic euclidean")


def test_the_depots_robot_keeps_its_radius_in_metres(run):
    scene = pf.load("depot")
    walls = np.argwhere(scene.grid.costs == 0)[:, ::-1]
    for flags in ("", "--smooth", "--margin 0 --smooth", "--margin 0 --algorithm theta"):
        path = json.loads(run(f"solve depot --metres --radius 0.22 {flags} --json").out)["path"]
        points = np.concatenate([np.linspace(a, b, 30) for a, b in pairwise(path)])
        gaps = np.linalg.norm(np.maximum(abs(points[:, None] - walls) - 0.5, 0), axis=2)
        assert 2.2 <= gaps.min() < 4.2


def test_a_radius_on_a_robots_map_is_checked_in_the_units_that_were_typed(run):
    assert not run("solve depot --radius 0.22 --metres").err
    assert "--radius is -0.2;" in run("solve depot --radius -0.2 --metres", 2).err


def test_the_terminal_shows_where_a_path_takes_a_link(run, write):
    write("a.yaml", "map: S..#..G\nlinks: [[[2, 0], [4, 0]]]\nfences: [[[2, 0], [3, 0]]]\n")
    out = run("solve a.yaml").out
    assert "S * o # o * G" in out and "end of a link. Fences are not drawn." in out


def test_a_loop_over_a_range_gives_its_nodes():
    assert list(pf.reachable(pf.Grid([[1, 1, 5]]), (0, 0), 2)) == [(0, 0), (1, 0)]
    assert list(pf.reachable(pf.load("romania").grid, "Arad", 80)) == ["Arad", "Zerind"]


@pytest.mark.parametrize("mark", ".,")
def test_a_raster_between_semicolons_may_have_three_decimals(write, mark):
    path = write("a.csv", "2.125;1.500\r\n1;0.750\r\n".replace(".", mark))
    assert pf.load(path).grid.costs.tolist() == [[2.125, 1.5], [1, 0.75]]


def test_a_rasters_endpoints_are_far_apart_and_not_on_its_dearest_cell(write):
    scene = pf.load(write("a.csv", "0.5,1,1,1,1\n1,1,9e9,1,1\n1,1,1,1,1\n"))
    assert {scene.start, scene.goal} == {(0, 0), (4, 2)}


@pytest.mark.parametrize("command", ["solve", "reach", "check --heuristic zero"])
def test_the_flags_for_squares_are_not_ignored_on_hexes(run, command):
    warning = run(f"{command} battlefield --moves 4 --corners cut").err
    assert "--moves and --corners have no effect on hexes" in warning
