"""The searches as a textbook gives them, with a list for a frontier. They share no library code."""

import itertools
import math
from typing import NamedTuple

from tests import oracle

COMPASS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}
CLOCKWISE_OF = {"N": (1, -1), "E": (1, 1), "S": (-1, 1), "W": (-1, -1)}


class World(NamedTuple):
    successors: object  # node -> [(node, cost)], in order
    position: object  # of a node, for the last tie
    name: object  # of a node, for ties by name
    unit: int = 1


def grid_world(costs, rule, neighbours):
    def position(cell):
        return cell[::-1]

    def successors(cell):
        ways = {
            other: int(costs[other[::-1]]) * (oracle.DIAGONAL if diagonal else oracle.STRAIGHT)
            for other, diagonal in oracle.neighbours(costs, cell, **rule)
        }
        if neighbours == "name":
            return sorted(ways.items(), key=lambda way: position(way[0]))
        steps = [table[way] for table in (COMPASS, CLOCKWISE_OF) for way in neighbours or "NESW"]
        cells = [(cell[0] + dx, cell[1] + dy) for dx, dy in steps]
        return [(other, ways[other]) for other in cells if other in ways]

    return World(successors, position, position, oracle.STRAIGHT)


def graph_world(edges, directed, neighbours):
    nodes = list(dict.fromkeys(node for edge in edges for node in edge[:2]))
    ways = {node: [] for node in nodes}
    for a, b, cost in edges:
        ways[a].append((b, cost))
        if not directed:
            ways[b].append((a, cost))
    arrange = sorted if neighbours == "name" else list
    return World(lambda node: arrange(ways[node]), nodes.index, str)


class Worked(NamedTuple):
    order: list
    path: list
    frontiers: list  # after each step from 0, as (node, g) in order
    bounds: list  # of each step from 1


def frontier_search(world, start, goals, h, algorithm, convention):
    g, parent, born, clock = {start: 0}, {start: None}, {start: 0}, itertools.count(1)
    frontier, order, frontiers = [start], [], []

    def rank(node):
        if algorithm in ("bfs", "dfs"):
            return born[node] if algorithm == "bfs" else -born[node]
        f = {"dijkstra": g[node], "astar": g[node] + h(node), "greedy": h(node)}[algorithm]
        tie = {
            "deeper": -g[node], "shallower": g[node], "fifo": born[node], "lifo": -born[node],
            "name": world.name(node),
        }[convention.ties]  # fmt: skip
        return f, tie, world.position(node)

    early = convention.goal_test == "generate"
    end = start if early and start in goals else None
    while True:
        frontier.sort(key=rank)
        frontiers.append([(node, g[node] / world.unit) for node in frontier])
        if end is not None or not frontier:
            break
        order.append(node := frontier.pop(0))
        end, ways = (node, []) if node in goals else (None, [])
        for other, cost in world.successors(node) if end is None else ():
            ways.append((other, g[node] + cost))
            if early and other in goals:
                end = other
                break
        for other, offered in reversed(ways) if algorithm == "dfs" else ways:
            cheaper = algorithm in ("dijkstra", "astar") and offered < g.get(other, 0)
            if other in frontier:
                update = cheaper or algorithm == "dfs"
            else:
                update = other not in g or (cheaper and convention.reopen)
            if update:
                g[other], parent[other], born[other] = offered, node, next(clock)
                frontier += [other] * (other not in frontier)
    path = [] if end is None else [end]
    while path and path[0] != start:
        path.insert(0, parent[path[0]])
    return Worked(order, path, frontiers, [])


def deepening_search(world, start, goals, h, algorithm, convention):
    """Korf's recursion. Each frontier is the path to the node expanded, as there is no other."""
    order, paths, bounds, early = [], [], [], convention.goal_test == "generate"
    if early and start in goals:
        return Worked([], [start], [], [])

    def f(path, g):
        return (len(path) - 1) * world.unit if algorithm == "iddfs" else g + h(path[-1])

    def visit(path, g, bound):
        if f(path, g) > bound:
            return f(path, g)
        order.append(path[-1]), paths.append(path), bounds.append(bound / world.unit)
        if path[-1] in goals:
            return path
        ways = [([*path, node], g + cost) for node, cost in world.successors(path[-1])]
        ways = [way for way in ways if way[0][-1] not in path]
        for longer, cost in ways if early else ():
            if longer[-1] in goals and f(longer, cost) <= bound:
                return longer
        least = math.inf
        for longer, cost in ways:
            if isinstance(outcome := visit(longer, cost, bound), list):
                return outcome
            least = min(least, outcome)
        return least

    outcome = f([start], 0)
    while not isinstance(outcome, list) and outcome < math.inf:
        outcome = visit([start], 0, outcome)
    return Worked(order, outcome if isinstance(outcome, list) else [], paths, bounds)
