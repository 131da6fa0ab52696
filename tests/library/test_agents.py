"""Plans for many agents, against rules and a brute force that share no code with the planner."""

import pickle
import random
import threading
from itertools import pairwise, product

import numpy as np
import pytest

import pathfinder as pf
from pathfinder.agents.conflicts import conflicts
from pathfinder.agents.planning import plan_alone, plan_with_effort
from pathfinder.jit import Cancelled, cancellable
from tests.library.test_worlds import LAYOUTS, Trial, cells_of
from tests.world_oracle import dijkstra

SIDING, ENDS = pf.Grid([[1, 1, 1], [0, 1, 0]]), [(0, 0), (2, 0)]


def random_grid(seed, layout):
    """With its moves, as {node: nodes}, which include waiting."""
    trial = Trial(seed, layout)
    for _ in range(trial.rng.randint(0, 12)):
        trial.edit()
    costs = trial.model.costs
    steps = trial.model.steps(costs)
    return trial.grid, {a: {a, *filter(costs.get, steps[a])} for a in filter(costs.get, costs)}


def random_graph(rng, most_nodes):
    nodes, directed = "abcdefghijklmnop"[: rng.randint(3, most_nodes)], rng.random() < 0.4
    pairs = [(rng.choice(nodes[:n]), nodes[n]) for n in range(1, len(nodes))]
    pairs += [tuple(rng.choices(nodes, k=2)) for _ in range(rng.randint(0, 1 + directed * 9))]
    moves = {node: {node} for node in nodes}
    for a, b in pairs if directed else pairs + [pair[::-1] for pair in pairs]:
        moves[a].add(b)
    return pf.Graph([(a, b, rng.randint(0, 9)) for a, b in pairs], directed=directed), moves


def is_joint_move(before, after):
    steps = {(a, b) for a, b in zip(before, after, strict=True) if a != b}
    return len(set(after)) == len(after) and not any((b, a) in steps for a, b in steps)


def assert_valid(plan, moves, starts, goals):
    times = [cells_of(places) for places in plan.paths]
    assert (plan.status, plan.reason, times[0], times[-1]) == ("found", "", starts, goals)
    arrivals = [0] * len(starts)
    for time, (before, after) in enumerate(pairwise(times), 1):
        assert is_joint_move(before, after), time
        for agent, (a, b) in enumerate(zip(before, after, strict=True)):
            assert b in moves[a], (time, agent)
            arrivals[agent] = time if a != b else arrivals[agent]
    assert (plan.sum_of_costs, plan.makespan) == (sum(arrivals), max(arrivals))
    assert len(times) == plan.makespan + 1
    hops = {node: dict.fromkeys(onward, 1) for node, onward in moves.items()}
    alone = [dijkstra(hops, {start: 0})[goal] for start, goal in zip(starts, goals, strict=True)]
    assert plan.lower_bound == sum(alone)


def least_makespan(moves, starts, goals):
    """By breadth-first search of every configuration. None if there is no plan."""
    layer, seen, time = {tuple(starts)}, set(), 0
    while layer and tuple(goals) not in layer:
        seen |= layer
        onward = ((now, then) for now in layer for then in product(*map(moves.get, now)))
        layer = {then for now, then in onward if then not in seen and is_joint_move(now, then)}
        time += 1
    return time if layer else None


def shuffled(rng, moves, starts):
    """Where the agents stand after many legal moves, so that there must be a plan."""
    places = list(starts)
    for agent in rng.choices(range(len(places)), k=60 * len(places)):
        step = rng.choice(sorted(moves[places[agent]]))
        places[agent] = places[agent] if step in places else step
    return places


@pytest.mark.parametrize("layout", [None, *LAYOUTS, "graph"])
def test_every_plan_keeps_the_rules_and_effort_never_makes_one_worse(layout):
    saved = 0
    for seed in range(20 if layout in LAYOUTS else 60):
        rng = random.Random(seed)
        world, moves = random_graph(rng, 16) if layout == "graph" else random_grid(seed, layout)
        if len(moves) < 2:
            continue
        starts = rng.sample(sorted(moves), rng.randint(1, min(len(moves) // 2, 10)))
        goals = shuffled(rng, moves, starts)
        first = pf.plan_agents(world, starts, goals, seconds=0, seed=seed)
        better = plan_with_effort(world, starts, goals, 3, seed)
        assert_valid(first, moves, starts, goals)
        assert_valid(better, moves, starts, goals)
        assert better.sum_of_costs <= first.sum_of_costs
        saved += first.sum_of_costs - better.sum_of_costs
    assert saved > 0


def test_puzzles_agree_with_brute_force():
    statuses = []
    for seed in range(250):
        rng = random.Random(seed)
        world, moves = random_graph(rng, 7)
        count = rng.randint(2, min(len(moves), 4))
        starts, goals = rng.sample(sorted(moves), count), rng.sample(sorted(moves), count)
        plan = pf.plan_agents(world, starts, goals, seconds=0, seed=seed)
        statuses.append(plan.status)
        if least_makespan(moves, starts, goals) is None:
            assert (plan.status, plan.paths, plan.found) == ("unsolvable", [], False), seed
        else:
            assert_valid(plan, moves, starts, goals)
    assert min(statuses.count("found"), statuses.count("unsolvable")) > 50


def test_agents_on_a_ring_can_rotate_but_never_change_their_order():
    """It has too many configurations to count as tiny, so the depth-first search must prove it."""
    ring, starts = pf.Graph([(n, (n + 1) % 8, 1) for n in range(8)]), [0, 1, 2, 3, 4]
    assert pf.plan_agents(ring, starts, [4, 5, 7, 0, 2], seconds=0).found
    assert pf.plan_agents(ring, starts, [1, 0, 2, 3, 4], seconds=0).status == "unsolvable"
    assert pf.plan_agents(ring, range(8), [*range(1, 8), 0], seconds=0).makespan == 1


@pytest.mark.parametrize("effort", [0, 2])
def test_two_agents_swap_ends_by_a_siding(effort):
    for seed in range(20):
        plan = plan_with_effort(SIDING, ENDS, ENDS[::-1], effort, seed)
        assert (plan.makespan, plan.sum_of_costs, plan.lower_bound) == (4, 7, 4)
        assert (plan.paths.dtype, plan.paths.shape) == (np.int32, (5, 2, 2))


def crowd(count):
    scene, rng = pf.generate("walls", 21, 21, seed=1), np.random.default_rng(0)
    cells = pf.reachable(scene.grid, scene.start, 999).cells
    return scene.grid, rng.permutation(cells)[:count], rng.permutation(cells)[:count]


def test_a_crowd_has_no_conflicts_and_comes_near_its_lower_bound():
    first, better = (plan_with_effort(*crowd(50), effort) for effort in (0, 100))
    assert len(conflicts(first.paths)) == len(conflicts(better.paths)) == 0
    assert better.sum_of_costs < 1.3 * better.lower_bound < first.sum_of_costs
    alone = plan_alone(*crowd(50))
    assert alone.sum_of_costs == better.lower_bound and len(conflicts(alone.paths)) > 0


def test_a_run_that_wanders_begins_again():
    """Left alone, the run with this seed takes over ten thousand ticks to pack them in."""
    grid = pf.load("warehouse").grid
    area = pf.reachable(grid, (20, 20), 999)
    cells = area.cells[np.argsort(area.costs, kind="stable")]
    starts = np.random.default_rng(0).permutation(area.cells)[:300]
    assert pf.plan_agents(grid, starts, cells[:300], seconds=0, seed=0).makespan < 2000


def test_a_first_plan_depends_only_on_the_seed():
    plans = [pf.plan_agents(*crowd(50), seconds=0, seed=seed) for seed in (1, 1, 2)]
    assert np.array_equal(plans[0].paths, plans[1].paths)
    assert not np.array_equal(plans[0].paths, plans[2].paths)
    assert np.array_equal(pickle.loads(pickle.dumps(plans[0])).paths, plans[0].paths)


def test_conflicts_are_shared_cells_and_swaps_but_not_following():
    paths = [[(0, 0), (1, 0), (5, 5)], [(1, 0), (2, 0), (5, 5)], [(2, 0), (1, 0), (5, 5)]]
    assert conflicts(np.array([*paths, [(5, 5)] * 3])).tolist() == [
        [2, 0, 1], [3, 0, 1], [3, 1, 2], [3, 0, 2],
    ]  # fmt: skip


def test_a_plan_that_cannot_be_bettered_does_not_wait_for_the_clock():
    plan = pf.plan_agents(SIDING, ENDS, [(1, 1), (2, 0)], seconds=10**6)
    assert plan.sum_of_costs == plan.lower_bound == 2
    assert pf.plan_agents(SIDING, [], [], seconds=10**6).paths.shape == (1, 0, 2)


def test_a_slow_start_leaves_the_first_plan_its_time(monkeypatch):
    ticks = iter([0])  # and then an hour passes, as if the map were huge
    monkeypatch.setattr("pathfinder.agents.budgets.perf_counter", lambda: next(ticks, 3600))
    assert pf.plan_agents(SIDING, ENDS, ENDS[::-1], seconds=1).found


def test_failures_say_why():
    corridor = pf.plan_agents(pf.Grid([[1, 1, 1]]), ENDS, ENDS[::-1])
    assert repr(corridor) == "<Plan unsolvable: agents 0 and 1 cannot get past each other>"
    assert corridor.paths.shape == (0, 2, 2)
    walled = pf.plan_agents(pf.Grid([[1, 0, 1]]), ENDS, ENDS[::-1])
    assert walled.reason == "agent 0 has no way from (0, 0) to (2, 0)"
    row = [(x, 0) for x in range(30)]
    hard = pf.plan_agents(pf.Grid([[1] * 60]), row, row[::-1], seconds=0.02)
    assert (hard.status, hard.sum_of_costs, len(hard.paths)) == ("timeout", 0, 0)


def test_a_stuck_pair_is_found_beside_a_crowd():
    costs = np.ones((12, 12))
    costs[1] = 0
    others = list(product(range(12), range(2, 6)))
    plan = pf.plan_agents(pf.Grid(costs), others + ENDS, others[::-1] + ENDS[::-1], seconds=0)
    assert plan.reason == "agents 48 and 49 cannot get past each other"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([(0, 0), (0, 0)], ENDS), r"agents 0 and 1 share the start \(0, 0\)"),
        ((ENDS, [(1, 1), (1, 1)]), r"agents 0 and 1 share the goal \(1, 1\)"),
        ((ENDS, [(1, 1), (0, 1)]), r"agent 1's goal \(0, 1\) is a wall"),
        ((ENDS, [(1, 1), (9, 9)]), r"\(9, 9\) is outside"),
        ((ENDS, [(1, 1)]), "starts has 2 and goals has 1"),
        ((set(ENDS), ENDS), "starts is a set; give a list"),
        ((ENDS, dict(enumerate(ENDS))), "goals is a dict; give a list"),
        ((ENDS, ENDS, -1), "seconds is -1"),
        ((ENDS, ENDS, 1, 0.5), "seed is 0.5"),
    ],
)
def test_bad_requests_are_refused_by_name(arguments, message):
    with pytest.raises(pf.InputError, match=message):
        pf.plan_agents(SIDING, *arguments)


def test_planning_can_be_cancelled():
    unwanted = threading.Event()
    (timer := threading.Timer(0.1, unwanted.set)).start()
    with pytest.raises(Cancelled), cancellable(unwanted):
        pf.plan_agents(*crowd(50), seconds=600)
    timer.join()
