"""The five classic searches of one small world, and what is wrong with each wrong click."""

from collections.abc import Callable, Collection
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np

from ...grid import Grid
from ...result import Result
from ...searching.algorithms import CLASSIC
from ...searching.single import search
from ...tracing.traces import trace
from ...wording import capital
from .worlds import Keys, scene_from, with_search

Node = Any
INFORMED = "astar", "greedy"


class Waiting(NamedTuple):
    node: Node
    g: int
    h: int
    step: int  # at which it joined the frontier
    parent: Node
    last_move: int  # the cost from there


class Manner(NamedTuple):
    name: str  # in the middle of a sentence
    label: str
    takes: str
    rank: Callable[[Waiting], int]


MANNERS = {
    "bfs": Manner("BFS", "BFS", "has waited longest", lambda one: one.step),
    "dfs": Manner("DFS", "DFS", "was reached last", lambda one: -one.step),
    "dijkstra": Manner("Dijkstra's algorithm", "Dijkstra", "has the lowest g", lambda one: one.g),
    "astar": Manner("A*", "A*", "has the lowest f = g + h", lambda one: one.g + one.h),
    "greedy": Manner("greedy search", "Greedy", "has the lowest h", lambda one: one.h),
}


def nodes_of(nodes: Any) -> list[Node]:
    return list(map(tuple, nodes.tolist())) if isinstance(nodes, np.ndarray) else list(nodes)


class Working:
    def __init__(self, world: Keys, algorithm: str) -> None:
        self.algorithm, self.manner = algorithm, MANNERS[algorithm]
        self.keys = with_search(world, algorithm)
        self.scene = scene_from(self.keys)
        self.is_grid = isinstance(self.scene.grid, Grid)
        self.noun = "cell" if self.is_grid else "node"
        self.result, self.trace = cache(self._searched_by(search)), cache(self._searched_by(trace))

    def _searched_by(self, call: Callable[..., Any]) -> Callable[[str], Any]:
        scene = self.scene
        return lambda name: call(*scene._question, **scene.options | {"algorithm": name})

    @cached_property
    def own(self) -> Result[Any]:
        return self.result(self.algorithm)

    @property
    def others(self) -> list[str]:
        return [name for name in CLASSIC if name != self.algorithm]

    def is_unlike_others(self, answer: Callable[[str], object]) -> bool:
        return all(answer(name) != answer(self.algorithm) for name in self.others)

    @cached_property
    def nodes(self) -> list[Node]:
        world = self.scene.grid
        return list(np.ndindex(world.width, world.height)) if self.is_grid else sorted(world.nodes)

    def is_wall(self, node: Node) -> bool:
        return self.is_grid and not self.scene.grid.costs[node[::-1]]

    def h(self, node: Node) -> int:
        if self.is_grid:
            return int(np.abs(np.subtract(node, self.scene.goal)).sum())
        return int(self.keys["graph"]["nodes"][node]["h"])

    def moves_from(self, node: Node) -> dict[Node, int]:
        return {other: int(cost) for other, cost, _ in self._problem.successors(node)}

    @cached_property
    def _problem(self) -> Any:
        return self.scene.problem

    def frontier(self, step: int, algorithm: str = "") -> list[Waiting]:
        """Return it in the order in which the search would take from it."""
        recorded = self.trace(algorithm or self.algorithm)
        moment = recorded.at(step := min(step, recorded.result.expanded))
        joined = {state.cell: when for when, state in recorded.pushes() if when <= step}
        return [
            Waiting(
                node, int(g), self.h(node), joined[node], parent,
                int(g - (0 if parent is None else moment.cell(parent).g)),
            )
            for node, g, _, _, parent, *_ in moment.upcoming(len(self.nodes))
        ]  # fmt: skip

    def parting(self, other: str, order: list[Node]) -> tuple[int, Node] | None:
        """Return a step that another search could not take with any ties, and its own choice."""
        rank, start = MANNERS[other].rank, order[0]
        waiting = {start: Waiting(start, 0, self.h(start), 0, None, 0)}
        for step, node in enumerate(order, 1):
            if rank(waiting[node]) > rank(best := min(waiting.values(), key=rank)):
                return step, best.node
            taken = waiting.pop(node)
            for near, cost in self.moves_from(node).items():
                old, g = waiting.get(near), taken.g + cost
                if near not in order[:step] and (
                    not old or other == "dfs" or (other != "bfs" and g < old.g)
                ):
                    waiting[near] = Waiting(near, g, self.h(near), step, node, cost)
        return None

    @property
    def ties(self) -> str:
        order = "in the order up, right, down, left" if self.is_grid else "in alphabetical order"
        if self.algorithm in ("bfs", "dfs"):
            return f"Ties between the neighbours of one {self.noun} go {order}."
        if self.is_grid:
            return "Ties go to the larger g, then to the upper cell, and then to the left one."
        return f"Ties go {order}."

    @property
    def world_rules(self) -> str:
        if not self.is_grid:
            return "The search goes from S to G. Each edge is two-way, and shows its cost."
        start, goal = self.scene.start, self.scene.goal
        return (
            f"The search goes from {start} to {goal}, where a cell is (column, row). A move goes "
            "up, right, down or left, and costs the number in the cell that it enters."
        )

    @property
    def rules(self) -> str:
        sentences = [self.world_rules]
        if self.algorithm in INFORMED:
            guess = "the columns plus the rows to the goal" if self.is_grid else "given"
            sentences.append(f"h is {guess}.")
        sentences.append(self.ties)
        if self.algorithm == "dfs":
            sentences.append(f"A waiting {self.noun} that is reached again goes back on top.")
        elif self.algorithm in ("bfs", "greedy"):
            sentences.append(f"A {self.noun} keeps the first way that reaches it.")
        sentences.append(f"It expands no {self.noun} twice, and stops when it takes the goal.")
        return " ".join(sentences)

    def objections(self, step: int, given: Collection[Node] = ()) -> dict[Node, str]:
        """Say why each other node is not the next to be taken after a step, and after those."""
        waiting = {one.node: one for one in self.frontier(step) if one.node not in given}
        expanded, right, found = nodes_of(self.own.order)[:step], next(iter(waiting)), {}
        for node in self.nodes:
            if self.is_wall(node):
                found[node] = f"{node} is a wall."
            elif node in given:
                found[node] = f"You have given {node} already."
            elif node in expanded:
                found[node] = f"{node} left the frontier at step {expanded.index(node) + 1}."
            elif node not in waiting:
                reason = (
                    f"no expanded {self.noun} is next to it" if step else "it begins with the start"
                )
                found[node] = f"{node} is not in the frontier, because {reason}."
            elif node != right:
                found[node] = self._likely_mistake(waiting[node], list(waiting.values()))
        return found

    def _likely_mistake(self, guess: Waiting, waiting: list[Waiting]) -> str:
        def is_first(rank: Callable[[Waiting], int]) -> bool:
            return rank(guess) == min(map(rank, waiting))

        own, name = self.manner, guess.node
        rule = f"{capital(own.name)} takes the one that {own.takes}."
        if is_first(own.rank):
            return f"{name} is in a tie, and it loses. {self.ties}"
        if name == self.scene.goal:
            return f"The goal has to wait its turn, like any other {self.noun}. {rule}"
        # Nobody goes by an h that is not on show.
        rivals = (
            one
            for one in self.others
            if self.is_grid or self.algorithm in INFORMED or one not in INFORMED
        )

        def likelihood(one: str) -> tuple[int, bool]:
            """A rival is likelier if it prefers the guess to more nodes, or is of the same kind."""
            rank = MANNERS[one].rank
            is_alike = (one in ("bfs", "dfs")) == (self.algorithm in ("bfs", "dfs"))
            return sum(rank(other) != rank(guess) for other in waiting), is_alike

        near = sorted(rivals, key=likelihood, reverse=True)
        for other in (MANNERS[one] for one in near if is_first(MANNERS[one].rank)):
            return (
                f"That is the {self.noun} that {other.name} would take, as it {other.takes}. {rule}"
            )
        numbers = {"dijkstra": f"g = {guess.g}", "greedy": f"h = {guess.h}"}
        numbers["astar"] = f"f = {guess.g} + {guess.h} = {guess.g + guess.h}"
        if self.algorithm not in numbers:
            return f"{name} was reached at step {guess.step}. {rule}"
        if (
            self.algorithm != "greedy"
            and guess.last_move < guess.g
            and is_first(lambda one: one.last_move)
        ):
            return f"Its last move is cheap, but g counts every move: {numbers[self.algorithm]}."
        return f"{name} has {numbers[self.algorithm]}. {rule}"
