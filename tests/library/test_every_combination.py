"""Draws worlds, options and algorithms together, and holds every way to search to the oracle."""

import collections
import copy
import math
import random
from dataclasses import dataclass
from itertools import pairwise, product

import pytest

import pathfinder as pf
from tests.world_oracle import Model, backwards, dijkstra, fewest_runs

PALETTES = (
    [1], [7], [0.5], [1] * 12 + [6], [1] * 12 + [2.5], [1, 2, 3, 5, 9], [3, 40, 255],
    [1, 0.25, 0.1, 3.7], [1, 1.5, 1.25, 2000], [1, 1.01, 1.02, 1.03],
    [1, 1.1, 1.2, 1.3, 1.4, 1.5, 1.6, 1.7, 1.8, 1.9, 5000],
)  # fmt: skip
LAYOUTS = ("odd-r", "even-r", "odd-q", "even-q")
ANYWHERE = ("auto", "bfs", "dfs", "dijkstra", "astar", "greedy", "bidirectional", "iddfs", "ida")
MAY_MISS = {"hill-climbing", "beam"}
DEEPENING = {"iddfs", "ida", "depth-limited"}
CHEAPEST = {*pf.ALGORITHMS, "auto"} - {"bfs", "dfs", "greedy", "theta", *MAY_MISS}
CHEAPEST -= DEEPENING - {"ida"}


def close(value):
    return pytest.approx(value, rel=1e-7, abs=1e-9)


def nodes_of(path):
    return path if isinstance(path, list) else list(map(tuple, path.tolist()))


class GridWorld:
    """A grid and its model, which are edited alike."""

    def __init__(self, rng):
        self.rng, layout = rng, rng.choice(LAYOUTS) if rng.random() < 0.15 else None
        width, height = rng.randint(2, 14), rng.randint(1, 12)
        self.palette, walls = rng.choice(PALETTES), rng.choice([0, 0.05, 0.15, 0.35])
        self.nodes = list(product(range(width), range(height)))
        costs = {cell: rng.choice(self.palette) * (rng.random() >= walls) for cell in self.nodes}
        self.model = Model(costs, layout)
        self.world = pf.Grid([[costs[x, y] for x in range(width)] for y in range(height)], layout)
        self.edits = rng.choice(
            [["cost"], ["cost"], ["link"], ["fence"], ["cost", "link", "fence"]]
        )

    def edit(self):
        rng, grid, model = self.rng, self.world, self.model
        (a, b), ways, kind = rng.sample(self.nodes, 2), rng.choice([1, 2]), rng.choice(self.edits)
        if kind == "cost":
            model.costs[a] = rng.choice([*self.palette, 0, 0])
            grid.set_cost(a, model.costs[a])
        elif kind == "link" and model.links and rng.random() < 0.3:
            grid.unlink(*(ends := rng.choice(sorted(model.links))))
            model.links = {link: c for link, c in model.links.items() if {*link} != {*ends}}
        elif kind == "link":
            grid.link(a, b, cost := rng.choice([0, 0.57, 2, 21.3, 700]), one_way=ways == 1)
            model.links |= dict.fromkeys([(a, b), (b, a)][:ways], cost)
        elif model.fences and rng.random() < 0.2:
            grid.unfence(*(ends := rng.choice(sorted(model.fences))))
            model.fences -= {ends, ends[::-1]}
        else:
            grid.fence(a, b := rng.choice(model.around(a)), one_way=ways == 1)
            model.fences |= {*[(a, b), (b, a)][:ways]}

    def walking(self):
        rng, options = self.rng, {}
        if not self.model.layout and rng.random() < 0.6:
            options |= {"moves": 8, "corners": rng.choice(["avoid", "avoid", "cut", "squeeze"])}
        if not self.model.layout and rng.random() < 0.2:
            options |= rng.choice([{"unit_size": 2}, {"radius": 0.6}, {"radius": 0.4, "margin": 2}])
        return options

    def question(self, start, goals, options):
        """Which nodes are open, the steps between them, and the nodes that cover a closed goal."""
        body = {key: options[key] for key in ("unit_size", "radius") if key in options}
        moves = {key: options[key] for key in ("moves", "corners") if key in options}
        costs = self.model.standing(
            options["blocked"], start, margin=options.get("margin", 0), **body
        )
        shut = {goal for goal in goals if not costs[goal]}
        covering = {cell for cell in costs if shut and self.model.under(cell, **body) & shut}
        return costs, self.model.steps(costs, **moves), covering


class GraphWorld:
    model = None

    def __init__(self, rng):
        self.rng, count, directed = rng, rng.randint(3, 14), rng.random() < 0.5
        pairs = [(rng.randrange(count), rng.randrange(count)) for _ in range(2 * count)]
        edges = [(a, b, rng.choice([0, 1, 2, 2.5, 40])) for a, b in [(0, 1), (1, 2), *pairs]]
        self.nodes = sorted({node for edge in edges for node in edge[:2]})
        places = {node: (rng.randint(0, 9), rng.randint(0, 9)) for node in self.nodes}
        self.world = pf.Graph(edges, rng.choice([None, places]), directed=directed)
        self.edges = edges if directed else edges + [(b, a, cost) for a, b, cost in edges]

    def edit(self):
        pass

    def walking(self):
        return {}

    def question(self, start, goals, options):
        is_open = {node: node == start or node not in options["blocked"] for node in self.nodes}
        steps = {node: {} for node in self.nodes}
        for a, b, cost in sorted(self.edges, key=lambda edge: -edge[2]):
            if is_open[a]:
                steps[a][b] = cost if is_open[b] else None
        return is_open, steps, set()


def draw_question(rng, world):
    """The options that change the right answer."""
    options = world.walking() | {"blocked": rng.sample(world.nodes, rng.choice([0, 0, 0, 1, 2]))}
    if rng.random() < 0.3:
        options["within"] = rng.choice([1, 2, 3])
    if world.model and rng.random() < 0.3:
        options["closest"] = True
    return options


def draw_method(rng, world, algorithm):
    """The options that change only how it is found."""
    options, is_grid = {"algorithm": algorithm}, world.model is not None
    if algorithm in ("depth-limited", "beam"):
        options["width" if algorithm == "beam" else "depth"] = rng.choice([1, 2, 5])
    if algorithm in DEEPENING or rng.random() < 0.1:
        options["limit"] = rng.choice([0, 3, 20, 300])
    if algorithm in ("auto", "astar", "greedy", "ida", "buckets") and rng.random() < 0.3:
        others = [] if algorithm == "auto" else ["zero", lambda node, goal: 0]
        others += ["euclidean"] if is_grid and algorithm != "auto" else []
        options["heuristic"] = rng.choice(["landmarks", "perfect", *others])
    extra = rng.random()
    if algorithm in ("astar", "theta") and extra < 0.2:
        options["weight"] = rng.choice([1.5, 4])
    elif algorithm in ("auto", "astar", "dijkstra") and is_grid and extra < 0.35:
        options["fewest_turns"] = True
    elif algorithm in ANYWHERE and algorithm != "bidirectional" and extra > 0.75:
        options["convention"] = pf.Convention(
            ties=rng.choice(["deeper", "shallower", "fifo", "lifo", "name"]),
            neighbours=rng.choice([None, "name"]),
            goal_test="generate" if algorithm != "auto" and rng.random() < 0.3 else "expand",
            reopen=rng.random() < 0.3,
        )
    return options


@dataclass
class Expected:
    status: str
    steps: dict
    is_open: dict
    ends: set = frozenset()
    least: float = math.inf
    fewest: float = math.inf
    ways_out: dict | None = None  # from a start in a wall: what to expect from each nearest cell


def expected_for(world, start, goals, options, question=None):
    is_open, steps, covering = question = question or world.question(start, goals, options)
    if options.get("closest") and not is_open[start] and any(is_open.values()):
        gaps = {cell: world.model.gap(cell, start) for cell in is_open if is_open[cell]}
        nearest = (cell for cell in gaps if gaps[cell] < min(gaps.values()) + 1e-9)
        ways_out = {cell: expected_for(world, cell, goals, options, question) for cell in nearest}
        return Expected("found", steps, is_open, ways_out=ways_out)
    if not is_open[start]:
        return Expected("blocked", steps, is_open)
    ends, distance = set(goals), dijkstra(steps, {start: 0})
    if within := options.get("within"):
        hops = dijkstra(backwards(steps, hops=True), dict.fromkeys(ends | covering, 0))
        ends = {node for node, count in hops.items() if count <= within}
    status = "found"
    if not ends & distance.keys():
        if not options.get("closest"):
            status = "unreachable" if any(map(is_open.get, ends)) else "blocked"
            return Expected(status, steps, is_open)
        gaps = {cell: min(world.model.gap(cell, goal) for goal in goals) for cell in distance}
        nearest = min(gaps.values()) + 1e-9
        status, ends = "closest", {cell for cell in gaps if gaps[cell] < nearest}
    legal = {a: {b: 1 for b, cost in ways.items() if cost is not None} for a, ways in steps.items()}
    least, fewest = (
        min(table.get(node, math.inf) for node in ends)
        for table in (distance, dijkstra(legal, {start: 0}))
    )
    return Expected(status, steps, is_open, ends, least, fewest)


def check(result, expected, world, start, options):
    algorithm, limit = options["algorithm"], options.get("limit", math.inf)
    assert result.expanded == len(result.order) <= limit
    if expected.ways_out and len(result.path):
        expected = expected.ways_out[start := nodes_of(result.path)[0]]
    elif expected.ways_out and result.status == "limit" and "depth" in options:
        return
    if result.status == "limit":
        is_too_deep = options.get("depth", math.inf) < expected.fewest or (
            "depth" in options and expected.status != "found"
        )
        assert (result.expanded == limit or is_too_deep) and not len(result.path)
        return
    if result.status == "stuck":
        assert algorithm in MAY_MISS and not len(result.path)
        return
    assert result.status == expected.status
    if not (path := nodes_of(result.path)):
        assert result.cost == math.inf and result.status in ("blocked", "unreachable")
        return
    assert path[0] == start and path[-1] in expected.ends
    most = expected.least * options.get("weight", 1) * (1 + 1e-7)
    if algorithm == "theta":
        assert result.cost <= most
        return
    assert result.cost == close(sum(expected.steps[a][b] for a, b in pairwise(path)))
    is_early = "convention" in options and options["convention"].goal_test == "generate"
    if algorithm in CHEAPEST and not is_early:
        assert result.cost <= most
    if algorithm in ("bfs", "iddfs") and result.status == "found":
        assert result.steps == expected.fewest
    if options.get("fewest_turns") and 0 not in world.model.links.values():
        model, costs, steps = world.model, expected.is_open, expected.steps
        ends = {path[-1]} if result.status == "closest" else expected.ends
        only = {cell: {} for cell in costs} | {a: {b: steps[a][b]} for a, b in pairwise(path)}
        runs = fewest_runs(model, costs, only, start, {path[-1]})
        assert runs == fewest_runs(model, costs, steps, start, ends)


def sliced(rng, *question, **options):
    run = pf.Search(*question, **options)
    while (result := run.advance(rng.choice([0, 1, 2, 7, 500]))) is None:
        if rng.random() < 0.01:
            original, run = run, copy.copy(run)
            original.advance(10**6)
    return result


def summary(result):
    return result.status, result.cost, result.algorithm, *map(nodes_of, (result.path, result.order))


def agreed_result(rng, question, options):
    """None if all three ways refuse it."""
    try:
        result = pf.search(*question, **options)
    except pf.InputError:
        assert options["algorithm"] not in ANYWHERE
        for other in (pf.Search, pf.trace):
            with pytest.raises(pf.InputError):
                other(*question, **options)
        return None
    assert summary(sliced(rng, *question, **options)) == summary(result)
    assert summary(pf.trace(*question, **options).result) == summary(result)
    return result


@pytest.mark.parametrize("part", range(4))
def test_search_slices_and_trace_equal_the_oracle(some, part):
    ran, statuses = collections.Counter(), set()
    for seed in range(part, 4 * some(150), 4):
        rng = random.Random(seed)
        world = (GraphWorld if rng.random() < 0.15 else GridWorld)(rng)
        for _ in range(8):
            for _ in range(rng.choice([0, 0, 1, 3])):
                world.edit()
            start, asked = rng.choice(world.nodes), draw_question(rng, world)
            goals = rng.sample(world.nodes, min(rng.choice([1, 1, 2, 4, 8, 20]), len(world.nodes)))
            expected = expected_for(world, start, goals, asked)
            for algorithm in ("auto", *pf.ALGORITHMS):
                if algorithm == "theta" and asked.get("moves") != 8:
                    continue  # it would look in 8 directions, which is another question
                options = asked | draw_method(rng, world, algorithm)
                try:
                    if result := agreed_result(rng, (world.world, start, goals), options):
                        check(result, expected, world, start, options)
                        ran[result.algorithm] += 1
                        statuses.add(result.status)
                except AssertionError as error:
                    error.add_note(f"seed {seed}: from {start} to {goals}, {options}")
                    raise
    assert ran.keys() == pf.ALGORITHMS.keys()
    assert statuses == {"found", "closest", "unreachable", "blocked", "limit", "stuck"}


def test_the_cheapest_of_several_goals_in_one_band():
    for algorithm in ("auto", "dinitz"):
        question = pf.Grid([[1.5, 2000, 1]]), (1, 0), [(0, 0), (2, 0)], algorithm
        assert pf.search(*question).cost == pf.Search(*question).advance(9).cost == 1
    terrain = pf.load("terrain").grid
    assert round(pf.search(terrain, (32, 22), (24, 5), moves=8, within=3).cost, 2) == 92.49
