"""Every kind of world, with edits and options mixed at random, against an independent Dijkstra."""

import math
import pickle
import random
from itertools import pairwise, product

import numpy as np
import pytest

import pathfinder as pf
from tests.world_oracle import Model, backwards, dijkstra, fewest_runs, gap_to_square

LAYOUTS = ("odd-r", "even-r", "odd-q", "even-q")
PALETTES = ([1], [1, 1, 2, 5], [1, 0.25, 0.1, 3.7, 1000])


def close(value):
    return pytest.approx(value, rel=1e-7, abs=1e-9)


def cells_of(path):
    return path if isinstance(path, list) else list(map(tuple, path.tolist()))


class Trial:
    """A grid and its model, which are edited alike."""

    def __init__(self, seed, layout):
        self.rng = rng = random.Random(f"{seed}{layout}")
        width, height = rng.randint(2, 9), rng.randint(2, 8)
        self.palette = rng.choice(PALETTES) * 6
        self.palette += [0] * rng.choice([0, len(self.palette) // 6, len(self.palette) // 2])
        rows = [[rng.choice(self.palette) for _ in range(width)] for _ in range(height)]
        self.cells = list(product(range(width), range(height)))
        self.grid = pf.Grid(rows, hex=layout)
        self.model = Model({(x, y): rows[y][x] for x, y in self.cells}, layout)
        self.kinds = rng.choice([["cost"], ["cost", "link"], ["cost", "link", "fence", "fence"]])
        self.landmarks = {}

    def edit(self):
        rng, grid, model = self.rng, self.grid, self.model
        (a, b), one_way, kind = (
            rng.sample(self.cells, 2),
            rng.random() < 0.4,
            rng.choice(self.kinds),
        )
        if kind == "cost":
            model.costs[a] = rng.choice([*self.palette, 0, 1])
            grid.set_cost(a, model.costs[a])
        elif kind == "link" and model.links and rng.random() < 0.4:
            a, b = rng.choice(sorted(model.links))
            grid.unlink(a, b)
            model.links = {ends: c for ends, c in model.links.items() if set(ends) != {a, b}}
        elif kind == "link":
            grid.link(a, b, cost := rng.choice([0.03, 0.57, 1.9, 21.3]), one_way)
            model.links |= dict.fromkeys([(a, b), (b, a)][: 2 - one_way], cost)
        elif model.fences and rng.random() < 0.25:
            a, b = rng.choice(sorted(model.fences))
            grid.unfence(a, b)
            model.fences -= {(a, b), (b, a)}
        else:
            grid.fence(a, b := rng.choice(model.around(a)), one_way)
            model.fences |= set([(a, b), (b, a)][: 2 - one_way])

    def movement(self):
        rng, moves, body = self.rng, {}, {}
        if not self.model.layout and rng.random() < 0.6:
            moves = {"moves": 8, "corners": rng.choice(["avoid", "cut", "squeeze"])}
        if not self.model.layout and rng.random() < 0.3:
            body = rng.choice([{"unit_size": 2}, {"radius": 0.6}, {"radius": 0.8, "margin": 1.5}])
        return moves, body

    def blocked(self):
        return self.rng.sample(self.cells, self.rng.choice([0, 0, 1, 3]))


def trials(layout, seeds=40):
    for seed in range(seeds if layout else 4 * seeds):
        trial = Trial(seed, layout)
        for _ in range(8):
            for _ in range(trial.rng.randint(0, 4)):
                trial.edit()
            yield trial


def steering(trial, moves):
    rng = trial.rng
    algorithm = rng.choice(["auto", "auto", "astar", "astar", "dijkstra", "bidirectional"])
    heuristic = rng.choice([None, None, "landmarks", "perfect", "own", "euclidean"])
    if algorithm != "astar":
        return {"algorithm": algorithm}
    if heuristic == "own":  # these have to notice every edit since they were made
        if (key := str(moves)) not in trial.landmarks:
            trial.landmarks[key] = pf.Landmarks(trial.grid, 2, **moves)
        heuristic = trial.landmarks[key]
    return {"algorithm": algorithm, "heuristic": heuristic}


@pytest.mark.parametrize("layout", [None, *LAYOUTS])
def test_searches_equal_the_oracles(layout):
    statuses = set()
    for trial in trials(layout):
        rng, model, (moves, body), blocked = (
            trial.rng,
            trial.model,
            trial.movement(),
            trial.blocked(),
        )
        start, goals = rng.choice(trial.cells), rng.sample(trial.cells, rng.choice([1, 1, 3]))
        options = moves | body | steering(trial, moves) | {"blocked": blocked}
        within, closest = rng.choice([0, 0, 1, 2]), rng.random() < 0.4
        turns = options["algorithm"] != "bidirectional" and rng.random() < 0.4
        options |= {"within": within, "closest": closest, "fewest_turns": turns}
        result = pf.search(trial.grid, start, goals, **options)
        statuses.add(result.status)

        costs = model.standing(blocked, start, **body)
        if closest and not costs[start] and any(costs.values()):
            gaps = {cell: model.gap(cell, start) for cell in costs if costs[cell]}
            start = cells_of(result.path)[0]
            assert gaps[start] == close(min(gaps.values()))
        if not costs[start]:
            assert result.status == "blocked" and result.reason.startswith(f"the start {start} ")
            continue
        steps, ends = model.steps(costs, **moves), set(goals)
        if within:
            size = {key: value for key, value in body.items() if key != "margin"}
            shut = {goal for goal in goals if not costs[goal]}
            ends |= {cell for cell in costs if model.under(cell, **size) & shut}
            hops = dijkstra(backwards(steps, hops=True), dict.fromkeys(ends, 0))
            ends = {cell for cell, count in hops.items() if count <= within}
        distance = dijkstra(steps, {start: 0})
        status = "found" if ends & distance.keys() else "closest" if closest else "unreachable"
        if status == "closest":
            gaps = {cell: min(model.gap(cell, goal) for goal in goals) for cell in distance}
            ends = {cell for cell in gaps if gaps[cell] < min(gaps.values()) + 1e-9}
        elif not any(costs[cell] for cell in ends):
            status = "blocked"
        assert result.status == status, options
        assert bool(result.reason) == (status == "blocked")
        if not len(result.path):
            continue
        path = cells_of(result.path)
        assert path[0] == start and path[-1] in ends
        assert result.cost == close(min(distance.get(cell, math.inf) for cell in ends)), options
        assert result.cost == close(sum(steps[a][b] for a, b in pairwise(path)))
        if turns:
            ends = {path[-1]} if status == "closest" else ends
            only = {cell: {} for cell in costs} | {a: {b: steps[a][b]} for a, b in pairwise(path)}
            runs = fewest_runs(model, costs, only, start, {path[-1]})
            assert runs == fewest_runs(model, costs, steps, start, ends), options
        if rng.random() < 0.2:
            run = pickle.loads(pickle.dumps(pf.Search(trial.grid, start, goals, **options)))
            others = run.advance(10**6), pf.trace(trial.grid, start, goals, **options).result
            assert all(cells_of(other.path) == path for other in others)
    assert statuses == {"found", "closest", "unreachable", "blocked"}


@pytest.mark.parametrize("layout", [None, *LAYOUTS])
def test_ranges_fields_and_heuristics_equal_the_oracles(some, layout):
    for trial in trials(layout, some(10)):
        rng, model, (moves, body), blocked = (
            trial.rng,
            trial.model,
            trial.movement(),
            trial.blocked(),
        )
        start, goals = rng.choice(trial.cells), rng.sample(trial.cells, 3)
        costs, most = model.standing(blocked, start, **body), rng.choice([0, 2.05, 6.05, math.inf])
        steps = model.steps(costs, **moves)
        expected = dijkstra(steps, {start: 0}) if costs[start] else {}
        area = pf.reachable(trial.grid, start, most, blocked=blocked, **moves, **body)
        expected = {cell: cost for cell, cost in expected.items() if cost <= most + 1e-9}
        assert dict(zip(cells_of(area.cells), area.costs, strict=True)) == close(expected)
        for cell in trial.cells:
            path = cells_of(area.path(cell))
            assert (cell in area) == (cell in expected) == bool(path)
            assert sum(steps[a][b] for a, b in pairwise(path)) == close(expected.get(cell, 0))

        costs, initial = model.standing(blocked, **body), rng.choice([None, [-4, 0.5, 2]])
        values = {g: v for g, v in zip(goals, initial or [0] * 3, strict=True) if costs[g]}
        steps = model.steps(costs, **moves)
        expected = dijkstra(backwards(steps), values)
        field = pf.distance_field(
            trial.grid, goals, initial=initial, blocked=blocked, **moves, **body
        )
        for x, y in trial.cells:
            assert field.distance[y, x] == close(expected.get((x, y), math.inf))
            if path := cells_of(field.path((x, y))):
                walked = sum(steps[a][b] for a, b in pairwise(path))
                assert walked + values[path[-1]] == close(expected[x, y])
                assert tuple(field.direction[y, x] + np.array([x, y])) == path[:2][-1]

        if any(map(model.standing(**body).get, goals)):
            for name in (None, "euclidean", "landmarks"):
                assert pf.check_heuristic(trial.grid, goals, name, **moves, **body).consistent


def test_graphs_take_blocked_within_ranges_and_initial_values():
    for seed in range(150):
        rng = random.Random(seed)
        pairs = rng.sample([(a, b) for a in range(8) for b in range(8) if a != b], 14)
        graph = pf.Graph([(a, b, rng.choice([0, 1, 2.5])) for a, b in pairs], directed=True)
        (start, goal), blocked = rng.sample(graph.nodes, 2), rng.sample(graph.nodes, 2)
        shut, within = set(blocked) - {start}, rng.choice([0, 1, 2])
        steps = {node: {} for node in graph.nodes}
        for a, b, cost in graph.edges:
            steps[a] |= {} if a in shut else {b: None if b in shut else cost}
        hops, distance = dijkstra(backwards(steps, True), {goal: 0}), dijkstra(steps, {start: 0})
        least = min(distance.get(node, math.inf) for node in hops if hops[node] <= within)
        for options in ({}, {"algorithm": "astar", "heuristic": "landmarks"}):
            found = pf.search(graph, start, goal, blocked=blocked, within=within, **options)
            many = pf.search_many(graph, [start], [goal], blocked=blocked, within=within, **options)
            assert found.cost == many.costs[0] == least
        area = pf.reachable(graph, start, 3, blocked=blocked)
        in_range = {node: cost for node, cost in distance.items() if cost <= 3}
        assert dict(zip(area.cells, area.costs, strict=True)) == in_range
        whole = {node: {b: c for a, b, c in graph.edges if a == node} for node in graph.nodes}
        field = pf.distance_field(graph, [start, goal], initial=[-1, 2]).distance
        expected = dijkstra(backwards(whole), {start: -1, goal: 2})
        assert field == {node: expected.get(node, math.inf) for node in graph.nodes}


def crosses(a, b, corner, other):
    """Whether the inside of one segment crosses the inside of the other."""

    def side(p, q, r):
        return (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])

    return (
        side(a, b, corner) * side(a, b, other) < 0 > side(corner, other, a) * side(corner, other, b)
    )


def test_straight_lines_keep_clear_and_are_no_longer_than_steps():
    shorter = 0
    for trial in trials(None, 40):
        model, (_, body), blocked = trial.model, trial.movement(), trial.blocked()
        if set(model.costs.values()) - {0, 1} or "margin" in body:
            continue
        start, goal = trial.rng.sample(trial.cells, 2)
        options = {"moves": 8, "blocked": blocked} | body
        steps = pf.search(trial.grid, start, goal, **options)
        theta = pf.search(trial.grid, start, goal, "theta", **options)
        assert theta.status == steps.status and theta.cost <= steps.cost + 1e-9
        shorter += theta.cost < steps.cost - 1e-6
        costs, legs = model.standing(blocked, start, **body), list(pairwise(cells_of(theta.path)))
        prices = [(model.links.get(leg, math.inf), math.dist(*leg)) for leg in legs]
        assert not legs or any(sum(each) == close(theta.cost) for each in product(*prices))
        for a, b in legs + list(pairwise(cells_of(pf.smooth(trial.grid, steps.path, **options)))):
            if (a, b) in model.links:
                continue
            for point in map(tuple, np.linspace(a, b, 41).tolist()):
                assert costs[round(point[0]), round(point[1])]
                walls = (cell for cell in model.costs if not model.costs[cell])
                assert all(gap_to_square(point, w) >= body.get("radius", 0) - 1e-9 for w in walls)
            for here, there in model.fences:
                way, middle = np.subtract(there, here), np.add(here, there) / 2
                sides = middle + way[::-1] / 2, middle - way[::-1] / 2
                assert not (way @ np.subtract(b, a) > 0 and crosses(a, b, *sides))
    assert shorter > 20


def test_a_float_rasters_costs_equal_a_float64_oracles():
    rng = np.random.default_rng(1)
    raster = np.ma.masked_greater(np.exp(rng.normal(0, 3, (60, 60))), 150)
    raster[0, 0], raster[3, 4], raster[5, 5] = 1, np.nan, np.inf
    costs = np.nan_to_num(raster.filled(0), posinf=0)
    model = Model({(x, y): costs[y, x] for x in range(60) for y in range(60)})
    expected = dijkstra(model.steps(model.costs, 8), {(0, 0): 0})
    goals = list(expected)[::40]
    found = pf.search_many(pf.Grid(raster), [(0, 0)] * len(goals), goals, moves=8)
    assert found.costs.tolist() == close([expected[goal] for goal in goals])


def test_inflating_equals_the_definition():
    for seed, (radius, margin) in enumerate(product([0, 0.5, 1, 1.5, 2.2, 40], [0, 2.5])):
        trial = Trial(seed, None)
        trial.grid.link((0, 0), (1, 1), 3)
        inflated, expected = (
            pf.inflate(trial.grid, radius, margin),
            trial.model.standing(radius=radius, margin=margin),
        )
        assert {(x, y): inflated.costs[y, x] for x, y in trial.cells} == close(expected)
        assert inflated.links == trial.grid.links and (
            margin or trial.grid.costs.dtype != np.uint8 or inflated.costs.dtype == np.uint8
        )


def test_landmarks_allow_for_a_link_that_beats_walking_only_to_one_of_the_goals():
    grid = pf.Grid([[1, 5, 5, 2, 5], [1, 0, 5, 5, 2], [2, 1, 1, 1, 1]])
    grid.link((3, 0), (4, 2), 1.9)
    report = pf.check_heuristic(grid, [(3, 1), (4, 2)], "landmarks", moves=8)
    assert report.consistent and report.h[0, 3] == close(1.9)
