"""What is derived from a grid must follow any edits, and do little work for small ones."""

import numpy as np
import pytest

import pathfinder as pf
from pathfinder.indexes import regions
from pathfinder.query import Movement
from pathfinder.worlds.world import store_of
from tests import oracle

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
