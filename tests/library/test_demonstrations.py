"""The carved maze and the wires, as their marks show them."""

from itertools import pairwise, permutations

import numpy as np
import pytest

import pathfinder as pf
from pathfinder.figures.demonstrations import of_carving, of_wires
from tests import oracle


@pytest.mark.parametrize("seed", range(6))
def test_a_carved_maze_is_a_tree_that_reaches_every_room(seed):
    rng = np.random.default_rng(seed)
    costs = (rng.random((11, 15)) > 0.06 * seed).astype(int)
    costs[1, 1] = costs[9, 13] = 1
    walk = of_carving(pf.Scene(pf.Grid(costs), (1, 1), (13, 9)), {}, seed)
    earth = walk.marks[0]
    dug = set(oracle.cells_of(earth.rows[earth.ended <= walk.steps]))
    joins = sum(((x + 1, y) in dug) + ((x, y + 1) in dug) for x, y in dug)
    maze = np.zeros_like(costs)
    maze[*np.array(list(dug)).T[::-1]] = 1
    assert joins == len(dug) - 1 and oracle.distances(maze, [(1, 1)]).keys() == dug
    costs[::2, ::2] = 0  # a passage lies between two rooms
    rooms = {(x, y) for x, y in oracle.distances(costs, [(1, 1)]) if x % 2 and y % 2}
    assert rooms == {(x, y) for x, y in dug if x % 2 and y % 2}


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_each_wire_is_a_shortest_way_round_those_before_it(order):
    scene = pf.load("wires")
    walk, costs = of_wires(scene, {}, order), scene.grid.costs.copy()
    costs[*np.reshape(scene.agents, (-1, 2)).T[::-1]] = 0
    for wire, marks in zip(order, walk.marks[-3:], strict=True):
        (start, goal), free = scene.agents[wire], costs.copy()
        free[start[::-1]] = free[goal[::-1]] = 1
        least = oracle.distances(free, [goal]).get(start)
        assert (least is None) == any(f"Wire {wire + 1} does not" in one for one in walk.sentences)
        if least:
            cells = [start, *oracle.cells_of(marks.rows[:, 2:].astype(int))]
            assert cells[-1] == goal and len(cells) - 1 == least
            assert all(
                free[b[::-1]] and abs(np.subtract(a, b)).sum() == 1 for a, b in pairwise(cells)
            )
            costs[*np.array(cells).T[::-1]] = 0
    assert walk.sentences[-1].startswith("All fit") == (order.index(2) < order.index(0))


def test_what_cannot_be_demonstrated_is_refused():
    with pytest.raises(pf.InputError, match="these are hexes"):
        of_carving(pf.load("battlefield"), {})
    with pytest.raises(pf.InputError, match="open the lesson wires"):
        of_wires(pf.load("marsh"), {}, [])


def test_no_route_is_drawn_to_a_goal_that_is_cut_off():
    scene = pf.load("carving-a-maze")
    assert len(of_carving(scene, {}).marks[2].rows)
    scene.grid.set_cost([(12, y) for y in range(13)], 0)
    walk = of_carving(scene, {})
    assert not len(walk.marks[2].rows) and "The goal is cut off" in walk.sentences[-1]
