"""Random worlds that are small enough to search by hand, as the keys of a scene file."""

import math
import random
from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np

from ...graph import Graph, graph_from
from ...grid import Grid
from ...query import Convention
from ...scene import Scene
from ...worlds.graphs import OwnEstimates
from ...worlds.world import store_of

Keys = dict[str, Any]
Item = TypeVar("Item")
MUD = 3
_BY_NAME = {"ties": "name", "neighbours": "name"}


class Dice:
    """Of Python's generator, only `random` gives the same numbers in every version."""

    def __init__(self, seed: str) -> None:
        self.share = random.Random(seed).random

    def between(self, least: int, most: int) -> int:
        return least + int(self.share() * (most - least + 1))

    def pick(self, items: Sequence[Item]) -> Item:
        return items[self.between(0, len(items) - 1)]

    def shuffled(self, items: Sequence[Item]) -> list[Item]:
        return sorted(items, key=lambda _: self.share())


def random_grid(dice: Dice, width: int = 5, height: int = 4) -> Keys:
    rolls = [[dice.share() for _ in range(width)] for _ in range(height)]
    rows = [
        ["#" if roll < 0.22 else str(MUD) if roll < 0.42 else "." for roll in row] for row in rolls
    ]
    rows[dice.between(0, height - 1)][dice.between(0, width // 3)] = "S"
    rows[dice.between(0, height - 1)][dice.between(width // 3 + 1, width - 1)] = "G"
    return {"version": 2, "map": "".join("".join(row) + "\n" for row in rows)}


def _costs_to_goal(edges: list[list[Any]]) -> dict[str, int]:
    """Most random graphs are thrown away, and this is far quicker than building each."""
    costs, before = {"G": 0}, dict[str, int]()
    while costs != before:
        before = dict(costs)
        for a, b, cost in edges:
            for near, far in ((a, b), (b, a)):
                if near in costs and costs[near] + cost < costs.get(far, math.inf):
                    costs[far] = costs[near] + cost
    return costs


def random_graph(dice: Dice, count: int = 8, is_tangled: bool = False) -> Keys:
    """Its nodes stand on a lattice, so that no two edges cross. Each can reach the goal.

    h is consistent, unless it is tangled. It then has more routes too, so that each search can
    return its own: with a consistent h, only a tie could part A* from Dijkstra's algorithm.
    """
    size = count + (4 if is_tangled else 2)
    columns, rows = (4, 3) if count > 6 else (3, 2)
    while True:
        places = sorted(dice.shuffled(list(np.ndindex(columns, rows)))[:count])
        letters = dice.shuffled("ABCDEF"[: count - 2])
        letters.insert(dice.between(count - 2 if is_tangled else count // 2, count - 2), "G")
        names = dict(zip(places, ["S", *letters], strict=True))
        pairs = [((x, y), (x + dx, y + dy)) for x, y in places for dx, dy in ((1, 0), (0, 1))]
        for x, y in np.ndindex(columns - 1, rows - 1):
            pairs.append(dice.pick([((x, y), (x + 1, y + 1)), ((x, y + 1), (x + 1, y))]))
        joined = [(names[a], names[b]) for a, b in pairs if a in names and b in names]
        edges: list[list[Any]] = sorted(
            [*sorted(pair), dice.between(1, 7)] for pair in dice.shuffled(joined)[:size]
        )
        if len(edges) == size and len(truth := _costs_to_goal(edges)) == count:
            break
    most = 2.0 if is_tangled else 1.0
    h = {
        name: math.ceil(truth[name] * (0.3 + (most - 0.3) * dice.share())) for name in sorted(truth)
    }
    for _ in range(0 if is_tangled else count):
        for a, b, cost in edges:
            h[a], h[b] = min(h[a], h[b] + cost), min(h[b], h[a] + cost)
    nodes = {
        name: {"at": [4 * x, 3 * y], "h": h[name]}
        for (x, y), name in sorted(names.items(), key=lambda one: one[1])
    }
    return {"version": 2, "start": "S", "goal": "G", "graph": {"nodes": nodes, "edges": edges}}


def with_search(keys: Keys, algorithm: str) -> Keys:
    """On a graph, every choice between equals goes by the alphabet."""
    rules = {"convention": _BY_NAME} if "graph" in keys else {}
    return keys | {"search": {"algorithm": algorithm} | rules}


def scene_from(keys: Keys) -> Scene:
    options = dict(keys["search"])
    if "map" in keys:
        cells = np.array([list(row) for row in keys["map"].split()])
        start, goal = (np.argwhere(cells == letter)[0, ::-1] for letter in "SG")
        costs = np.where(cells == "#", 0, np.where(cells == str(MUD), MUD, 1))
        return Scene(Grid(costs), start, goal, options=options)
    nodes = keys["graph"]["nodes"]
    parts = store_of(
        Graph(keys["graph"]["edges"], {name: one["at"] for name, one in nodes.items()})
    ).parts
    h = np.zeros(parts.numbering.count)
    h[parts.numbering.indices(list(nodes), "node")] = [one["h"] for one in nodes.values()]
    graph = graph_from(parts._replace(own=OwnEstimates(parts.numbering.indices(["G"], "goal"), h)))
    return Scene(
        graph, "S", "G", options=options | {"convention": Convention(**options["convention"])}
    )
