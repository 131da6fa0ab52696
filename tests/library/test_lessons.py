"""What each lesson's text claims."""

import math

import numpy as np
import pytest

import pathfinder as pf
from pathfinder.agents.scouting import Scout
from pathfinder.figures.keys import Look
from pathfinder.figures.lesson_pages import pages_of
from pathfinder.figures.slides import Slide
from pathfinder.formats.catalog import lessons, units


def race(name):
    scene = pf.load(name)
    return [
        pf.search(scene.grid, scene.start, scene.goal, **scene.options | own)
        for own in scene.compare
    ]


@pytest.mark.parametrize("name", lessons())
def test_a_lesson_has_pages_a_question_an_experiment_and_a_test(name):
    pages = pages_of(pf.load(name))
    assert len(pages) >= 4 and any("answer" in page for page in pages)
    assert "edits" in pages[-1]["show"] and "our turn" in pages[-1]["caption"]
    assert f"test_{name.replace('-', '_')}" in globals()


def test_the_units_follow_a_syllabus():
    assert list(units()) == [
        "Uninformed search", "Costs", "Heuristics", "State spaces", "Graphs",
        "Search in games and robots",
    ]  # fmt: skip


def right_choices(name):
    choices = (one for page in pf.load(name).stops for one in page.get("choices", ()))
    return [one["text"] for one in choices if not one.get("objection")]


def results(name):
    """Those of each page."""
    scene = pf.load(name)
    slides = (Slide(scene, Look(lesson_page=at + 1)) for at in range(len(pages_of(scene))))
    return [[run.result for run in slide.runs] for slide in slides]


def searched(name, **changes):
    scene = pf.load(name)
    ends = changes.pop("start", scene.start), changes.pop("goal", scene.goal)
    return pf.search(scene.grid, *ends, **scene.options | changes)


def stops(name):
    """The trace of each stop's search, or the results of its comparison. Not the experiment."""
    scene = pf.load(name)
    problem = scene.grid, scene.start, scene.goal
    return [
        [
            pf.search(*problem, **scene.options | {"heuristic": None} | own)
            for own in stop["compare"]
        ]
        if "compare" in stop
        else pf.trace(*problem, **scene.options | stop.get("search", {}))
        for stop in scene.stops
        if "edits" not in stop.get("show", ())
    ]


def waiting(trace, step):
    return {state.cell: state.f for state in trace.at(step).upcoming(99)}


def test_g_h_and_f():
    trace = stops("g-h-and-f")[0]
    assert waiting(trace, 1) == {(1, 1): 6, (0, 2): 6, (1, 3): 6, (2, 2): 8}
    assert list(waiting(trace, 4).values()) == [6, 8, 8, 8, 8, 8]
    assert set(waiting(trace, 6).values()) == {8} and trace.at(6).cell((2, 2))[1:3] == (5, 3)
    assert [trace.at(step + 1).current for step in (4, 6, 9)] == [(1, 3), (2, 2), (3, 4)]
    assert trace.result.cost == 8 == min(waiting(trace, 14).values())


def test_road_to_bucharest():
    astar, *_, early, (ucs, greedy) = stops("road-to-bucharest")
    assert astar.result.order == [
        "Arad", "Sibiu", "Rimnicu Vilcea", "Fagaras", "Pitesti", "Bucharest"
    ]  # fmt: skip
    assert waiting(astar, 1)["Sibiu"] == 393 and len(waiting(astar, 2)) == 5
    assert waiting(astar, 2).items() >= {"Rimnicu Vilcea": 413, "Fagaras": 415}.items()
    assert waiting(astar, 4).items() >= {"Bucharest": 450, "Pitesti": 417}.items()
    results = astar.result, early.result, ucs, greedy
    assert [(r.expanded, r.cost) for r in results] == [(6, 418), (4, 450), (13, 418), (4, 450)]


def test_admissible_and_consistent():
    scene = pf.load("admissible-and-consistent")
    report = pf.check_heuristic(scene.grid, scene.goal, None)
    assert report.admissible and (report.inconsistency.cell, report.inconsistency.neighbour) == (
        "A",
        "C",
    )
    closed, *_, reopening = stops("admissible-and-consistent")
    assert waiting(closed, 2) == {"C": 6, "A": 8} and closed.result.cost == 10
    assert reopening.result.order == list("SBCACG") and reopening.result.cost == 8


def test_ties():
    deeper, fifo, results = stops("ties")
    assert deeper.at(4).cell(deeper.at(4).current).parent == deeper.at(3).current
    assert fifo.at(4).current == (3, 1) and fifo.reached_at[1, 3] == 2
    assert [(result.expanded, result.cost) for result in results] == [(11, 10), (35, 10)]


def test_teleporters():
    _, (trusting, default) = stops("teleporters")
    scene = pf.load("teleporters")
    report = pf.check_heuristic(scene.grid, scene.goal, "no-links")
    assert (trusting.cost, default.cost) == (20, 6) and not report.admissible


def test_any_angle():
    astar, theta = race("any-angle")
    assert theta.cost < astar.cost - 0.3 and theta.steps == 3
    assert max(math.dist(s.cell, s.parent) for s in stops("any-angle")[0].at(12).upcoming(99)) > 3


def test_ida_star():
    trace, *_, (astar, ida) = stops("ida-star")
    bounds = [trace.at(step).bound for step in range(1, 22)]
    assert sorted(set(bounds)) == [366, 393, 413, 415, 417, 418] and bounds[3:7] == [413] * 3 + [
        415
    ]
    assert (astar.expanded, ida.expanded, ida.cost) == (6, 21, 418)


def test_fan_and_snake():
    bfs, dfs = race("fan-and-snake")
    assert pf.load("fan-and-snake").grid.costs.tolist() == [[1] * 36] * 18
    rings = np.abs(bfs.order - bfs.order[0]).sum(axis=1)
    assert (np.diff(rings) >= 0).all() and bfs.steps == rings[-1]
    assert np.array_equal(dfs.path, dfs.order) and dfs.steps > 5 * bfs.steps
    assert bfs.expanded > 2 * dfs.expanded


def test_short_but_dear():
    bfs, dijkstra = race("short-but-dear")
    assert dijkstra.steps > bfs.steps and dijkstra.cost == dijkstra.steps < bfs.cost / 2


def test_astar_and_dijkstra():
    dijkstra, astar = race("astar-and-dijkstra")
    assert astar.cost == dijkstra.cost and astar.expanded < dijkstra.expanded / 4
    assert {*map(tuple, astar.order.tolist())} < {*map(tuple, dijkstra.order.tolist())}
    assert 0 < (astar.order[:, 0] < astar.order[0, 0]).sum() < 15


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
    assert octile.expanded > 3 * manhattan.expanded
    assert [report.admissible for report in reports] == [False, True]
    assert manhattan.cost > octile.cost == pytest.approx(reports[1].distance[scene.start[::-1]])


def test_perfect_heuristic():
    usual, perfect = race("perfect-heuristic")
    assert np.array_equal(perfect.order, perfect.path) and perfect.cost == usual.cost


def test_costly_terrain():
    dijkstra, astar, weighted, landmarks = race("costly-terrain")
    costs = pf.load("costly-terrain").grid.costs
    assert round(costs[costs > 0].mean()) == 4 and astar.expanded > 0.97 * dijkstra.expanded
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


def test_route_planner():
    graph, (dijkstra, astar, hierarchy) = pf.load("route-planner").grid, race("route-planner")
    assert dijkstra.path == astar.path == hierarchy.path
    assert dijkstra.expanded > 0.9 * len(graph.nodes) and astar.expanded > 0.9 * dijkstra.expanded
    assert 24 < hierarchy.expanded < hierarchy.steps == 65 < astar.expanded / 10
    assert stops("route-planner")[-1][0].expanded > len(graph.nodes) / 2
    places = graph.positions
    speeds = [math.dist(places[a], places[b]) / cost for a, b, cost in graph.edges]
    assert round(np.quantile(speeds, 0.9) / np.median(speeds)) == 4


def test_fog_of_war():
    scene = pf.load("fog-of-war")
    stages = list(Scout(scene.grid, scene.start, scene.goals, 5).walk())
    assert set(stages[0].plan[:, 1]) == {scene.start[1]}
    repairs = [stages[stop["step"]].repair for stop in scene.stops[1:3]]
    assert [(r.step, r.expanded, r.fresh) for r in repairs] == [(12, 78, 47), (29, 22, 185)]
    assert repairs[0].number == 1
    assert (stages[-1].walked, pf.search(scene.grid, scene.start, scene.goal).cost) == (75, 45)
    assert (stages[-1].repair.all_expanded, stages[-1].repair.all_fresh) == (667, 2038)


def test_giving_way():
    scene = pf.load("giving-way")
    starts, goals = map(list, zip(*scene.agents, strict=True))
    plan = pf.plan_agents(scene.grid, starts, goals, seconds=0)
    assert len(starts) == 10 and plan.sum_of_costs > plan.lower_bound == 136
    assert [9, 1] in plan.paths[:, :2].reshape(-1, 2).tolist()
    scene.grid.set_cost((9, 1), 0)
    assert "0 and 1 cannot get past" in pf.plan_agents(scene.grid, starts, goals, seconds=0).reason


def test_queue_and_stack():
    bfs, dfs = (searched("queue-and-stack", algorithm=name) for name in ("bfs", "dfs"))
    assert (bfs.order, bfs.steps) == (list("SABCDEG"), 2)
    assert (dfs.order, dfs.steps) == (list("SACDFG"), 4)


def test_tree_search():
    (graph,), (tree,), *_ = results("tree-search")
    assert graph.expanded == len(set(graph.order)) == 8 and tree.order[:6] == list("SACDFE")
    assert tree.order.count("F") == 4 and right_choices("tree-search") == ["Four times"]


def test_depth_limits():
    (dfs,), (limited,), (deepening,), *_ = results("depth-limits")
    assert (dfs.steps, limited.found, deepening.steps) == (6, False, 3)
    assert deepening.order.count("S") == 4
    assert right_choices("depth-limits") == ["It finds no path", "Four times"]
    limits = [searched("depth-limits", algorithm="depth-limited", depth=n) for n in (3, 5, 6)]
    assert [result.steps for result in limits] == [3, 3, 6]


def test_carving_a_maze():
    walk = Slide(pf.load("carving-a-maze"), Look(lesson_page=4)).walk
    assert "72 rooms are joined by 71 passages" in walk.sentences[-1]


def test_dijkstras_table():
    trace = stops("dijkstras-table")[0]
    assert [waiting(trace, step) for step in (1, 2, 3)] == [
        {"A": 7, "B": 2}, {"A": 5, "C": 10, "D": 11}, {"C": 6, "D": 11}
    ]  # fmt: skip
    assert right_choices("dijkstras-table") == ["6"]


def test_below_zero():
    (dijkstra,), _, _, (corrected,), _ = results("below-zero")
    assert (dijkstra.order[1], dijkstra.cost, corrected.cost) == ("B", 7, 6)
    assert corrected.expanded > dijkstra.expanded


def test_two_heuristics():
    misplaced, manhattan = results("two-heuristics")[3]
    assert misplaced.cost == manhattan.cost == 12 and misplaced.expanded > 2 * manhattan.expanded
    trace = pf.trace(pf.load("two-heuristics").problem, algorithm="astar", heuristic="misplaced")
    slid = 1, 2, 6, 3, 5, 0, 4, 7, 8
    assert (trace.at(0).upcoming(1)[0].h, trace.at(1).cell(slid).h) == (4, 5)
    assert right_choices("two-heuristics") == ["5", "Manhattan distance"]


def test_relaxing_the_rules():
    manhattan, euclidean, zero = results("relaxing-the-rules")[2]
    assert manhattan.expanded < euclidean.expanded < zero.expanded and manhattan.cost == zero.cost


def test_all_the_dots():
    scene, (bfs, astar) = pf.load("all-the-dots"), results("all-the-dots")[2]
    assert (np.count_nonzero(scene.grid.costs), len(scene.goals)) == (15, 4)
    assert bfs.cost == astar.cost and astar.expanded < 100 < bfs.expanded
    assert pf.search(scene.problem, algorithm="dfs").cost > astar.cost


def test_hills_and_beams():
    (climbing,), _, (narrow,), (wide,), _ = results("hills-and-beams")
    assert climbing.order[-1].tolist() == [7, 4] and narrow.order[:, 0].max() == 7
    assert (climbing.found, narrow.found, wide.found) == (False, False, True)


def test_cycles():
    forest = results("cycles")[0][0].forest
    assert (forest.edges["V", "T"], forest.edges["W", "U"]) == ("back", "cross")
    for start in "SWV":
        assert set(searched("cycles", start=start).forest.cycle) == set("TUV")


def test_topological_order():
    forests = [searched("topological-order", start=start).forest for start in ("shirt", "boots")]
    assert min(forests[0].finished, key=forests[0].finished.get) == "coat"
    assert forests[0].topological_order != forests[1].topological_order


def test_components():
    assert right_choices("components") == [str(len(searched("components").forest.components))]


def test_wires():
    walks = [Slide(pf.load("wires"), Look(lesson_page=page)).walk for page in (2, 3)]
    assert walks[0].sentences[pf.load("wires").stops[1]["step"]].startswith("Wire 1 is laid")
    assert "Wire 3 does not fit" in walks[0].sentences[-2] and "All fit" in walks[1].sentences[-1]
