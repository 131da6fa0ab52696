import csv
import math
import random

import numpy as np
import pytest

import pathfinder as pf
from pathfinder.formats.movingai import read_problems, same_length
from tests.oracle import drawn

# Faults seen in other pathfinders: the map, the start, the goal, the moves and the least cost.
CASES = {
    "two-way search stops at first contact": ("..../.##./..#./....", (0, 0), (3, 3), 8, 5.414214),
    "heuristic scaled by the wrong cell": (".2../....", (0, 0), (3, 0), 4, 4),
    "Manhattan kept with diagonals": ("...../.#.../...../.....", (0, 0), (4, 3), 8, 5.828427),
    "costs multiplied": (".234", (0, 0), (3, 0), 4, 9),
    "jump points ignore costs": ("..9../.....", (0, 0), (4, 0), 8, 4.828427),
    "slips between touching walls": (".#/#.", (0, 0), (1, 1), 8, math.inf),
    "x and y swapped": (".#.../...#.", (0, 0), (4, 0), 4, 6),
    "steps out and back": ("...", (1, 0), (1, 0), 4, 0),
    "walls only expensive": (".#.", (0, 0), (2, 0), 4, math.inf),
    "parent kept after a cheaper route appears": (".../.9./...", (0, 0), (1, 1), 8, 10),
    "one-row grid": ("...", (0, 0), (2, 0), 4, 2),
    "fewest steps taken for cheapest": ("...../.#.../.....", (0, 1), (4, 2), 8, 5),
}


def rows_of(path):
    return list(csv.DictReader(path.read_text().splitlines()))


@pytest.mark.parametrize("algorithm", ["auto", "dijkstra", "astar", "bidirectional"])
@pytest.mark.parametrize("fault", CASES)
def test_faults_of_other_pathfinders(fault, algorithm):
    text, start, goal, moves, cost = CASES[fault]
    assert pf.search(drawn(text), start, goal, algorithm, moves=moves).cost == pytest.approx(cost)


def test_the_reference_grids_match_exactly(some, data):
    grids = {name: pf.Grid(costs) for name, costs in np.load(data / "reference/grids.npz").items()}
    rows = rows_of(data / "reference/expected.csv")
    assert len(rows) == 387
    for row in random.Random(0).sample(rows, some(387)):
        result = pf.search(
            grids[row["grid"]], (1, 1), (499, 499), row["algorithm"], weight=float(row["weight"])
        )
        assert (result.expanded, result.cost) == (int(row["expanded"]), int(row["cost"])), row


def test_every_moving_ai_problem_gets_its_recorded_length(some, data):
    solved = 0
    for path in (data / "movingai").glob("*.scen"):
        problems = read_problems(path)
        problems = random.Random(0).sample(problems, some(len(problems)))
        scene = pf.load(problems[0].map)
        ends = [problem.start for problem in problems], [problem.goal for problem in problems]
        costs = pf.search_many(scene.grid, *ends, **scene.options).costs
        assert all(same_length(cost, p.length) for cost, p in zip(costs, problems, strict=True))
        solved += len(costs)
    assert solved > some(18_000)


def test_real_files_have_their_recorded_size_and_cost(data):
    rows = rows_of(data / "expected.csv")
    assert rows
    for row in rows:
        grid = pf.load(data / row.pop("file"), walls=row.pop("walls_layer") or None).grid
        width, height, open_cells, x, y, goal_x, goal_y, cost = map(int, row.values())
        assert (grid.width, grid.height, np.count_nonzero(grid.costs)) == (
            width,
            height,
            open_cells,
        )
        assert pf.search(grid, (x, y), (goal_x, goal_y)).cost == cost


def test_landmarks_cut_expansions_on_the_reference_terrain(data):
    grid = pf.Grid(np.load(data / "reference/grids.npz")["terrain_00"])
    cells = np.argwhere(np.isfinite(pf.distance_field(grid, (1, 1)).distance))[:, ::-1]
    ends = np.random.default_rng(0).choice(cells, (2, 100))
    plain = pf.search_many(grid, *ends, "astar")
    guided = pf.search_many(grid, *ends, "astar", heuristic=pf.Landmarks(grid, 16))
    assert np.array_equal(plain.costs, guided.costs)
    assert plain.expanded.sum() >= 15 * guided.expanded.sum()
