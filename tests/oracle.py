"""The search contract in the plainest Python, sharing no code with the library."""

import heapq
import itertools
import math
from typing import NamedTuple

import numpy as np

import pathfinder as pf

STRAIGHT = 2**28
DIAGONAL = math.ceil(math.sqrt(2) * STRAIGHT)
STEPS = [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)]
RULES = [{"moves": 4}] + [{"moves": 8, "corners": rule} for rule in ("avoid", "cut", "squeeze")]
CLASSIC = ["bfs", "dfs", "dijkstra", "astar", "greedy"]


def drawn(text):
    """A grid from rows joined by '/'."""
    rows = text.replace("#", "0").replace(".", "1").split("/")
    return pf.Grid([[int(cost) for cost in row] for row in rows])


def cells_of(array):
    return [tuple(cell) for cell in array.tolist()]


class Problem(NamedTuple):
    grid: pf.Grid
    start: tuple
    goal: tuple
    rule: dict

    def search(self, algorithm="auto", **options):
        return pf.search(self.grid, self.start, self.goal, algorithm, **self.rule, **options)

    def least(self):
        return distances(self.grid.costs, [self.goal], **self.rule).get(self.start, math.inf)


def open_cell(rng, costs):
    y, x = np.argwhere(costs)[rng.integers(np.count_nonzero(costs))].tolist()
    return x, y


def problems(count, seed=0, *, uniform=None, rule=None, largest=20):
    rng = np.random.default_rng(seed)
    for _ in range(count):
        shape = rng.integers(1, largest + 1, 2)
        low, high = [(1, 1), (7, 7), (1, 2), (1, 9), (3, 255)][
            rng.integers(2 if uniform is False else 0, 2 if uniform else 5)
        ]
        costs = rng.integers(low, high + 1, shape) * (
            rng.random(shape) >= rng.choice([0, 0.15, 0.35])
        )
        costs.flat[rng.integers(costs.size)] = low
        ends = open_cell(rng, costs), open_cell(rng, costs)
        yield Problem(pf.Grid(costs), *ends, rule or RULES[rng.integers(4)])


def neighbours(costs, cell, moves=4, corners="avoid"):
    """Each legal step: the cell entered, and whether the step is diagonal."""
    (x, y), (height, width), cost = cell, costs.shape, costs.item

    def is_open(x, y):
        return 0 <= x < width and 0 <= y < height and cost(y, x) != 0

    needed = {"avoid": 2, "cut": 1, "squeeze": 0}[corners]
    for dx, dy in STEPS[:moves]:
        diagonal = bool(dx and dy)
        if is_open(x + dx, y + dy) and (
            not diagonal or is_open(x + dx, y) + is_open(x, y + dy) >= needed
        ):
            yield (x + dx, y + dy), diagonal


def step_cost(costs, entered, diagonal):
    return int(costs[entered[1], entered[0]]) * (math.sqrt(2) if diagonal else 1)


def distances(costs, goals, **rule):
    """The cost to the nearest goal, from each cell that has one in reach."""
    known, frontier = {}, [(0.0, goal) for goal in goals if costs[goal[1], goal[0]]]
    heapq.heapify(frontier)
    while frontier:
        distance, cell = heapq.heappop(frontier)
        if cell not in known:
            known[cell] = distance
            for other, diagonal in neighbours(costs, cell, **rule):
                if other not in known:
                    heapq.heappush(frontier, (distance + step_cost(costs, cell, diagonal), other))
    return known


def walk_cost(costs, path, **rule):
    """The cost of a path; KeyError if a step is illegal."""
    cells = cells_of(path)
    return sum(
        step_cost(costs, there, dict(neighbours(costs, here, **rule))[there])
        for here, there in itertools.pairwise(cells)
    )


def estimate(name, cell, goal, scale):
    across, down = abs(cell[0] - goal[0]), abs(cell[1] - goal[1])
    return {
        "zero": 0,
        "manhattan": (across + down) * STRAIGHT * scale,
        "chebyshev": max(across, down) * STRAIGHT * scale,
        "octile": (abs(across - down) * STRAIGHT + min(across, down) * DIAGONAL) * scale,
        "euclidean": math.floor(math.sqrt(across**2 + down**2) * scale * STRAIGHT),
    }[name]


class Snapshot(NamedTuple):
    order: list
    frontier: list
    g: dict
    parent: dict
    h: object


def replay(problem, algorithm, weight=1, heuristic=None, steps=math.inf):
    """The state after some expansions, or at the end."""
    costs, goal = problem.grid.costs, problem.goal
    name = heuristic or ("manhattan" if problem.rule["moves"] == 4 else "octile")
    name = name if algorithm in ("astar", "greedy") else "zero"
    scale = int(costs[costs > 0].min())
    g, parent, order, heap, pushed = {problem.start: 0}, {problem.start: None}, {}, [], 0

    def h(cell):
        return estimate(name, cell, goal, scale)

    def push(cell):
        nonlocal pushed
        pushed += 1
        f = h(cell) if algorithm == "greedy" else g[cell] + math.floor(weight * h(cell))
        key = {"bfs": (pushed,), "dfs": (-pushed,)}.get(algorithm, (f, -g[cell], cell[1], cell[0]))
        heapq.heappush(heap, (key, cell))

    push(problem.start)
    while heap and len(order) < steps and goal not in order:
        cell = heapq.heappop(heap)[1]
        if cell in order:
            continue
        order[cell] = True
        ways = [] if cell == goal else list(neighbours(costs, cell, **problem.rule))
        for other, diagonal in reversed(ways) if algorithm == "dfs" else ways:
            offered = g[cell] + int(costs[other[1], other[0]]) * (
                DIAGONAL if diagonal else STRAIGHT
            )
            cheaper = algorithm in ("dijkstra", "astar") and offered < g.get(other, 0)
            if other not in order and (other not in g or cheaper or algorithm == "dfs"):
                g[other], parent[other] = offered, cell
                push(other)
    frontier = list(dict.fromkeys(cell for _, cell in sorted(heap) if cell not in order))
    return Snapshot(list(order), frontier, g, parent, h)
