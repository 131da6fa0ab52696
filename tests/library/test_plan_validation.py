"""The validator of plans must find each kind of fault, and no other."""

from itertools import product
from types import SimpleNamespace

import numpy as np
import pytest

import pathfinder as pf
from pathfinder.agents.validation import arrival_times, first_fault, plan_fault
from tests.world_oracle import Model

A, B, C, NOOK = (0, 0), (1, 0), (2, 0), (1, 1)
SWAP = [[A, C], [B, C], [NOOK, B], [B, A], [C, A]]


def allows(world, a, b):
    return first_fault(world, [a], [b], [[a], [b]]) is None


@pytest.mark.parametrize(
    ("paths", "fault"),
    [
        (SWAP, None),
        (np.array(SWAP, np.int32), None),
        ([], "the plan is empty"),
        ([[A]], "the plan has 1 agents at time 0, and not 2"),
        (SWAP[1:], "agent 0 starts at (1, 0), and not at (0, 0)"),
        (SWAP[:-1], "agent 0 ends at (1, 0), and not at (2, 0)"),
        ([[A, C], [B, B], [C, A]], "agents 0 and 1 are both at (1, 0) at time 1"),
        ([[A, C], [B, C], [C, B], [C, A]], "agents 0 and 1 swap (1, 0) and (2, 0) at time 2"),
        ([[A, C], [NOOK, C]], "agent 0 cannot go from (0, 0) to (1, 1), as it does at time 1"),
        ([[A, C], [A, (2, 1)]], "agent 1 cannot go from (2, 0) to (2, 1), as it does at time 1"),
        ([[A, C], [(-1, 0), C]], "agent 0 cannot go from (0, 0) to (-1, 0), as it does at time 1"),
    ],
)
def test_the_first_fault_is_named(paths, fault):
    assert first_fault(pf.Grid([[1, 9, 1], [0, 1, 0]]), [A, C], [C, A], paths) == fault


@pytest.mark.parametrize("layout", [None, "odd-r", "even-r", "odd-q", "even-q"])
def test_moves_are_those_of_the_oracle(layout):
    cells = list(product(range(4), repeat=2))
    grid, model = pf.Grid(np.ones((4, 4)), layout), Model(dict.fromkeys(cells, 1), layout)
    for a in cells:
        assert {b for b in cells if allows(grid, a, b)} == {a, *model.around(a)}


def test_links_fences_and_edges_may_be_one_way():
    grid = pf.Grid([[1, 1, 1]])
    grid.link(A, C, 5, one_way=True)
    grid.fence(A, B, one_way=True)
    assert [allows(grid, *step) for step in ((A, C), (C, A), (A, B), (B, A))] == [1, 0, 0, 1]
    edges = [("a", 7, 1), (7, "c", 1)]
    assert allows(pf.Graph(edges), 7, "a") and not allows(pf.Graph(edges), "a", "c")
    assert not allows(pf.Graph(edges, directed=True), 7, "a")
    assert not allows(pf.Graph(edges), "z", "z") and not allows(pf.Grid([[0]]), A, A)


def test_agents_may_follow_each_other_round_a_ring():
    ring = [A, B, NOOK, (0, 1)]
    turned = ring[1:] + ring[:1]
    assert first_fault(pf.Grid(np.ones((2, 2))), ring, turned, [ring, turned]) is None


def test_an_agent_costs_the_time_of_its_last_arrival():
    assert arrival_times(SWAP) == [4, 3]
    assert arrival_times([["a", "b"], ["c", "b"], ["a", "b"], ["a", "b"]]) == [2, 0]


@pytest.mark.parametrize(
    ("paths", "cost", "makespan", "fault"),
    [
        (SWAP, 7, 4, None),
        (SWAP, 8, 4, "its sum of costs is 7, and not 8 as it says"),
        (SWAP, 7, 5, "its makespan is 4, and not 5 as it says"),
        ([], 0, 0, "the plan is empty"),
    ],
)
def test_a_plans_totals_are_checked_too(paths, cost, makespan, fault):
    plan = SimpleNamespace(paths=paths, sum_of_costs=cost, makespan=makespan)
    assert plan_fault(pf.Grid([[1, 1, 1], [0, 1, 0]]), [A, C], [C, A], plan) == fault
