"""What each lesson's text claims."""

import math

import numpy as np
import pytest

import pathfinder as pf
from pathfinder.formats.catalog import lessons


def race(name):
    scene = pf.load(name)
    return [
        pf.search(scene.grid, scene.start, scene.goal, **scene.options | own)
        for own in scene.compare
    ]


def test_every_lesson_has_a_text_and_a_test():
    assert len(lessons()) >= 10
    for name in lessons():
        assert pf.load(name).description.count(". ") >= 1
        assert f"test_{name.replace('-', '_')}" in globals()


def test_fan_and_snake():
    bfs, dfs = race("fan-and-snake")
    assert pf.load("fan-and-snake").grid.costs.tolist() == [[1] * 36] * 18
    rings = np.abs(bfs.order - bfs.order[0]).sum(axis=1)
    assert (np.diff(rings) >= 0).all() and bfs.steps == rings[-1]
    assert np.array_equal(dfs.path, dfs.order) and dfs.steps > 5 * bfs.steps


def test_short_but_dear():
    bfs, dijkstra = race("short-but-dear")
    assert dijkstra.steps > bfs.steps and dijkstra.cost == dijkstra.steps < bfs.cost / 2


def test_astar_and_dijkstra():
    dijkstra, astar = race("astar-and-dijkstra")
    assert astar.cost == dijkstra.cost and astar.expanded < dijkstra.expanded / 4


def test_greedy_trap():
    greedy, astar = race("greedy-trap")
    cup = {(x, y) for x in range(14, 26) for y in range(9, 14)}
    assert cup <= set(map(tuple, greedy.order.tolist()))
    assert cup & set(map(tuple, greedy.path.tolist())) and greedy.cost > astar.cost


def test_overestimate():
    manhattan, octile = race("overestimate")
    scene = pf.load("overestimate")
    reports = [
        pf.check_heuristic(scene.grid, scene.goal, h, moves=8) for h in ("manhattan", "octile")
    ]
    assert [report.admissible for report in reports] == [False, True]
    assert manhattan.cost > octile.cost == pytest.approx(reports[1].distance[scene.start[::-1]])


def test_perfect_heuristic():
    usual, perfect = race("perfect-heuristic")
    assert np.array_equal(perfect.order, perfect.path) and perfect.cost == usual.cost


def test_costly_terrain():
    dijkstra, astar, weighted, landmarks = race("costly-terrain")
    costs = pf.load("costly-terrain").grid.costs
    assert round(costs[costs > 0].mean()) == 5 and astar.expanded > 0.98 * dijkstra.expanded
    assert max(weighted.expanded, landmarks.expanded) < astar.expanded / 10
    assert weighted.cost > landmarks.cost == dijkstra.cost


def test_maze_and_geometry():
    dijkstra, manhattan, euclidean, landmarks = race("maze-and-geometry")
    assert min(manhattan.expanded, euclidean.expanded) > 0.9 * dijkstra.expanded
    assert landmarks.expanded < 1.05 * len(landmarks.path)


def test_unreachable():
    astar, greedy, two_way, auto = race("unreachable")
    scene = pf.load("unreachable")
    reachable = np.isfinite(pf.distance_field(scene.grid, scene.start).distance).sum()
    assert astar.expanded == greedy.expanded == reachable > 10 * two_way.expanded
    assert (auto.expanded, auto.cost) == (0, math.inf)


def test_jump_points():
    astar, jps = race("jump-points")
    assert jps.cost == pytest.approx(astar.cost) and jps.expanded < astar.expanded / 10


def test_choosing():
    bfs, dijkstra, astar, landmarks, weighted, greedy = race("choosing")
    assert dijkstra.cost == astar.cost == landmarks.cost < min(bfs.cost, greedy.cost)
    assert (
        dijkstra.expanded
        > astar.expanded
        > max(landmarks.expanded, weighted.expanded, greedy.expanded)
    )
    assert weighted.cost < 1.1 * astar.cost
