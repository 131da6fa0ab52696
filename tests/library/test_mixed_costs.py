"""Weighted jump points and Dinitz's buckets, on the maps that they are for."""

import math

import numpy as np
import pytest

import pathfinder as pf
from pathfinder.cli.batch_checks import illegal, pricing
from pathfinder.query import Movement
from tests import oracle
from tests.library.test_engine import facts


def patchy(rng):
    height, width = rng.integers(1, 30, 2)
    costs = np.full((height, width), rng.choice([1, 1, 2, 5]))
    for y, x, down, across in rng.integers(0, (height, width, 8, 8), (rng.integers(8), 4)):
        costs[y : y + down, x : x + across] = rng.choice([1, 2, 3, 4, 9, 255])
    costs[rng.random(costs.shape) < rng.choice([0, 0.02, 0.5])] = rng.integers(1, 5)
    return costs * (rng.random(costs.shape) >= rng.choice([0, 0.05, 0.3]))


NUMBERS = {
    "whole": lambda rng, costs: costs,
    "tenths": lambda rng, costs: costs / 10,
    "nearly equal": lambda rng, costs: costs * (0.3 + rng.integers(0, 3, costs.shape) * 6e-17),
    "far apart": lambda rng, costs: costs * rng.uniform(0.001, 1, costs.shape),
}


@pytest.mark.parametrize("numbers", NUMBERS)
@pytest.mark.parametrize("algorithm", ["jpsw", "dinitz"])
def test_paths_are_cheapest_and_the_same_however_the_grid_came_to_be(some, algorithm, numbers):
    rng = np.random.default_rng(len(numbers))
    for _ in range(some(60)):
        grid = pf.Grid(NUMBERS[numbers](rng, patchy(rng)))
        for query in range(6):
            start, goal, *others = rng.integers(0, (grid.width, grid.height), (7, 2))
            options = {"moves": 8} if algorithm == "jpsw" else dict(rng.choice(oracle.RULES))
            options |= {"blocked": others[:3]} if query % 2 else {}
            grid.set_cost(others[3:], rng.choice([0, 1, 3], 2))
            result = pf.search(grid, start, goal, algorithm, **options)
            least = pf.search(grid, start, goal, "dijkstra", **options)
            assert (result.status, result.cost) == (least.status, pytest.approx(least.cost, 1e-9))
            fresh = pf.Search(pf.Grid(grid.costs), start, goal, algorithm, **options)
            assert facts(fresh.advance(10**6)) == facts(result)
        many = pf.search_many(grid, [start], [goal], algorithm, moves=8)
        assert many.costs[0] == pf.search(grid, start, goal, algorithm, moves=8).cost


@pytest.mark.parametrize("corners", ["avoid", "cut", "squeeze"])
def test_jumps_are_cheapest_with_every_option_at_once(some, corners):
    """On maps that are large and even enough for long jumps, which the oracle's are not."""
    rng = np.random.default_rng(len(corners))
    for _ in range(some(450)):
        costs = patchy(rng)
        grid = pf.Grid(costs if rng.random() < 0.4 else costs != 0)
        for _ in range(8):
            start, *cells = map(tuple, rng.integers(0, (grid.width, grid.height), (40, 2)).tolist())
            (x, y), other, kind = cells.pop(), cells.pop(), rng.integers(5)
            beside = [(x - 1, y), (x, y - 1)][rng.integers(2)]
            if kind == 0 and min(beside) >= 0:
                grid.fence(*rng.permutation([(x, y), beside]), one_way=bool(rng.integers(2)))
            elif kind == 1 and other != (x, y):
                grid.link((x, y), other, rng.choice([0, 1, 4.5, 30]), one_way=bool(rng.integers(2)))
            elif kind == 2:
                grid.set_cost((x, y), rng.integers(2))
            question = grid, start, cells[: rng.choice([1, 1, 2, 5, 25])]
            options = {"moves": 8, "corners": corners, "within": int(rng.choice([0, 0, 1, 3]))}
            options |= {
                "blocked": cells[30:][: rng.choice([0, 0, 8])],
                "closest": rng.random() < 0.3,
            }
            result, least = (pf.search(*question, way, **options) for way in ("jpsw", "dijkstra"))
            assert (result.status, result.cost) == (least.status, pytest.approx(least.cost, 1e-7))
            price = pricing(grid, Movement(8, corners))
            start = (
                tuple(result.path[0].tolist()) if options["closest"] and len(result.path) else start
            )
            assert not illegal(price, start, result.path[-1:].ravel(), result)


def test_one_mud_cell_adds_only_its_rim_to_the_jump_points():
    for mud in (5, 2.5):
        grid = pf.Grid(np.ones((200, 200)))
        grid.set_cost((100, 100), mud)
        result = pf.search(grid, (0, 100), (199, 100), moves=8)
        assert result.algorithm == "jpsw" and result.expanded <= 11
        assert result.cost == pytest.approx(197 + 2 * math.sqrt(2)) and len(result.path) == 200


def test_auto_chooses_by_the_map():
    rough = pf.generate("terrain", 40, 40).grid.costs
    muddy = np.where(np.eye(40), 5, 1)
    extreme = np.where(np.eye(40), 1e9, rough)

    def chosen(costs, **options):
        return pf.search(pf.Grid(costs), (1, 1), (38, 38), **{"moves": 8} | options).algorithm

    assert chosen(rough) == chosen(rough / 3) == chosen(rough / 3, moves=4) == "dinitz"
    assert chosen(muddy) == chosen(6 - muddy) == chosen(muddy, corners="cut") == "jpsw"
    assert chosen(rough, heuristic="landmarks") == "astar"
    assert chosen(extreme) == "astar"
    with pytest.raises(pf.InputError, match="2,000,000 times"):
        chosen(extreme, algorithm="dinitz")


def test_the_highest_cost_follows_edits():
    grid = pf.Grid([[0.5, 1.5, 2.5]])
    for cost, algorithm in ((1e9, "astar"), (3, "dinitz"), (900, "dinitz")):
        grid.set_cost((1, 0), cost)
        result = pf.search(grid, (0, 0), (2, 0))
        assert (result.algorithm, result.cost) == (algorithm, cost + 2.5)


@pytest.mark.parametrize("cost", [1, 1.5])
@pytest.mark.parametrize("options", [{"algorithm": "theta"}, {"moves": 8, "margin": 0.1}])
def test_jumps_are_left_out_where_whole_costs_are_added_as_floats(cost, options):
    grid = pf.Grid(np.array([[1, 1, 1, 0, 1]] * 3) * cost)
    assert pf.search(grid, (0, 0), (4, 0), closest=True, **options).cost == 2 * cost
