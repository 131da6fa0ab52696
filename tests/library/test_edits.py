"""What is derived from a grid must follow any edits, and do little work for small ones."""

import math
import pickle

import numpy as np
import pytest

import pathfinder as pf
from pathfinder.indexes import landmark_table, landmarks, regions
from pathfinder.query import Movement
from pathfinder.worlds.world import store_of
from tests import oracle
from tests.library.test_worlds import Trial
from tests.world_oracle import dijkstra

JOINING = [{"moves": 4}, {"moves": 8, "corners": "squeeze"}]


def regions_by_cell(grid, rule):
    with store_of(grid).hold(movement := Movement(**rule)) as snapshot:
        cells = np.flatnonzero(snapshot.costs)
        found = regions.regions_of(regions.forest_of(snapshot, movement), cells)
        return dict(zip(oracle.cells_of(snapshot.numbering.nodes(cells)), found, strict=True))


def labels_of(grid, rule):
    with store_of(grid).hold(movement := Movement(**rule)) as snapshot:
        return regions.forest_of(snapshot, movement).labels


@pytest.mark.parametrize("rule", JOINING)
@pytest.mark.parametrize("cost", [1, 1.5])
def test_regions_equal_the_oracles_after_scattered_edits(rule, cost):
    rng = np.random.default_rng(0)
    for density in (0.2, 0.4, 0.5, 0.6, 0.7):
        grid = pf.Grid(cost * (rng.random((11, 14)) > density))
        for _ in range(60):
            count = rng.choice([1, 2, 5, 30])
            cells = rng.integers(0, (14, 11), (count, 2))
            grid.set_cost(cells, cost * (rng.random(count) > density))
            found = regions_by_cell(grid, rule)
            while found:
                cell, region = next(iter(found.items()))
                joined = oracle.distances(grid.costs != 0, [cell], **rule)
                assert {found.pop(other) for other in joined} == {region}
                assert region not in found.values()


@pytest.mark.parametrize("rule", JOINING)
def test_walls_relabel_only_what_they_cut_off(rule):
    costs = np.ones((200, 200), int)
    costs[1:, 100] = costs[20:61, 20:61] = 0  # a wall with a gap at its end, and a block
    costs[21:60:2, 21:60] = costs[21:60, 21] = 1  # a comb in it, whose outline is the longer
    costs[150, 100] = costs[21, 20] = 1  # doors to both
    grid = pf.Grid(costs)

    def relabelled(walls):
        before = (labels := labels_of(grid, rule)).copy()
        grid.set_cost(walls, 0)
        assert labels_of(grid, rule) is labels
        return np.count_nonzero(labels != before) - len(walls)

    assert relabelled([(5, 5), (190, 190), (100, 150)]) == 0
    assert relabelled([(20, 21)]) == costs[21:60, 21:60].sum()
    assert relabelled([(198, 0), (198, 1), (199, 1), (5, 190)]) == 1
    assert relabelled([(100, 0)]) < costs.size / 2
    for goal in [(30, 21), (199, 0), (150, 150)]:
        result = pf.search(grid, (0, 0), goal, **rule)
        assert (result.status, result.expanded) == ("unreachable", 0)


def test_two_walls_that_enclose_a_little_also_part_what_lies_beyond_them():
    grid = pf.Grid(np.ones((1, 60)))
    assert pf.search(grid, (0, 0), (59, 0)).found
    grid.set_cost([(28, 0), (31, 0)], 0)
    assert pf.search(grid, (0, 0), (59, 0)).expanded == 0


@pytest.fixture
def slow_mending(monkeypatch):
    """Small grids then behave as large ones do: searches meet landmarks that are half mended."""
    for name, value in {"_SMALL": 0, "_LEAST_WORK": 4, "_MOST_WORK": 30, "_MOST_LOSS": 1}.items():
        monkeypatch.setattr(landmark_table, name, value)


def is_being_mended(marks):
    return marks._distances.table._repair.sizes.any()


@pytest.mark.parametrize("rule", oracle.RULES)
@pytest.mark.parametrize("palette", [(0, 3, 3), (0, 0, 2, 5, 9), (0, 2.5, 7.25)])
def test_landmarks_are_consistent_while_they_are_mended(some, slow_mending, rule, palette):
    rng, half_mended = np.random.default_rng(1), 0
    for _ in range(some(3)):
        grid = pf.Grid(rng.choice(palette, (12, 15)))
        marks, runs = pf.Landmarks(grid, 3, **rule), []
        for _ in range(40):
            count = rng.choice([0, 1, 1, 4])
            grid.set_cost(rng.integers(0, (15, 12), (count, 2)), rng.choice([*palette, 1], count))
            ends = [oracle.open_cell(rng, grid.costs) for _ in range(2)]
            options = rule | {"heuristic": marks}
            quarters = oracle.distances(4.0 * grid.costs, ends[1:], **rule)  # it needs whole costs
            least = quarters.get(ends[0], math.inf) / 4
            assert pf.check_heuristic(grid, ends[1], marks, **rule).consistent
            assert pf.search(grid, *ends, **options).cost == pytest.approx(least)
            half_mended += is_being_mended(marks)
            if rng.random() < 0.3:  # it lives through later edits, which its twin never sees
                run = pf.Search(grid, *ends, "astar", **options)
                runs.append((run, pickle.loads(pickle.dumps(run)).advance(10**6)))
            for run, expected in runs:
                if result := run.advance(3):
                    assert np.array_equal(result.order, expected.order)
    assert half_mended > 10


@pytest.mark.parametrize("layout", [None, "odd-r", "even-q"])
def test_landmarks_follow_fences_links_and_bodies(slow_mending, layout):
    for seed in range(20):
        trial = Trial(seed, layout)
        moves = trial.movement()[0]
        marks = pf.Landmarks(trial.grid, 2, **moves)
        for _ in range(12):
            trial.edit()
            body, (start, goal) = trial.movement()[1], trial.rng.sample(trial.cells, 2)
            if (costs := trial.model.standing(**body))[start] and costs[goal]:
                least = dijkstra(trial.model.steps(costs, **moves), {start: 0}).get(goal, math.inf)
                assert pf.check_heuristic(trial.grid, goal, marks, **moves, **body).consistent
                found = pf.search(trial.grid, start, goal, heuristic=marks, **moves, **body)
                assert found.cost == pytest.approx(least)


@pytest.mark.parametrize("is_traced", [False, True])
def test_searches_mend_landmarks_in_the_end_and_never_measure_them(monkeypatch, is_traced):
    scene = pf.generate("maze", 101, 101)
    problem, marks = (scene.grid, scene.start, scene.goal), pf.Landmarks(scene.grid)
    monkeypatch.setattr(landmarks, "_spread", None)
    trace = is_traced and pf.trace(*problem, "astar", heuristic=marks)  # it reads h when asked
    was_open = scene.grid.costs != 0
    before = trace and trace.at(1).h[was_open]
    scene.grid.set_cost([(x, 51) for x in range(30, 70)], 1)
    least, first = pf.search(*problem).cost, pf.search(*problem, heuristic=marks)
    assert is_being_mended(marks)
    pairs = [scene.start] * 300, [scene.goal] * 300
    many = pf.search_many(scene.grid, *pairs, heuristic=marks, threads=1)
    assert {first.cost, *many.costs} == {least} and not is_being_mended(marks)
    for cell in marks.cells:  # h to a landmark is exact again
        h, truth = (pf.check_heuristic(scene.grid, cell, each).h for each in (marks, "perfect"))
        assert np.array_equal(h, truth)
    assert not trace or np.array_equal(trace.at(1).h[was_open], before)


@pytest.mark.parametrize("blocked", [None, [(9, 9)]])
def test_a_paused_search_hands_its_regions_on_and_keeps_its_world(blocked):
    grid, rule = pf.Grid(np.ones((30, 30))), JOINING[0]
    run, labels = pf.Search(grid, (0, 0), (29, 0), blocked=blocked), labels_of(grid, rule)
    grid.set_cost([(15, y) for y in range(30)], 0)
    assert pf.Search(grid, (0, 0), (29, 0)).advance(0).status == "unreachable"
    assert labels_of(grid, rule) is labels and run.advance(10**6).cost == 29
    with store_of(grid).hold(Movement()):  # as a search on another thread would
        grid.set_cost((15, 3), 1)
        assert labels_of(grid, rule) is not labels


def test_a_long_search_has_the_same_best_path_however_seldom_it_is_asked():
    scene = pf.generate("maze", 301, 301)
    often, once = (pf.Search(scene.grid, scene.start, scene.goal, "dfs") for _ in range(2))
    for _ in range(min(pf.search(scene.grid, scene.start, scene.goal, "dfs").expanded // 999, 20)):
        assert often.advance(999) is once.advance(999) is None
        often.best_path[:] = 0  # the caller's own
    assert np.array_equal(often.best_path, once.best_path)
    assert oracle.walk_cost(scene.grid.costs, once.best_path) > 300
