"""What one search has found of a problem: a graph that grows as its states are expanded."""

import math
from abc import abstractmethod
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ...errors import InputError
from ...jit import poll
from ...kernels.expanders.unfolding import (
    EDGES,
    IS_OUTDATED,
    NODES,
    SIZES,
    StateHeuristic,
    Unfolding,
)
from ...kernels.heuristics import TABLE, ZERO
from ...kernels.tiles.boards import NO_BOARDS
from ...query import Movement
from ..world import NO_GOALS, PathRules, Snapshot, Store
from .states import StateNumbering, portrait, portraits

START = 1
# The expansions and the bytes that one search may take, unless it is given a limit.
USUAL_LIMIT, MEMORY = 3_000_000, 1.5e9
NEVER_TESTS, TESTS_LATE, TESTS_EARLY = range(3)  # whether a state is a goal: if so, when
_FIRST_ROOM = 256


def longer(array: np.ndarray, length: int, fill: float = 0) -> np.ndarray:
    """Return the array, or a copy that has at least this length and half as much to spare."""
    if len(array) >= length:
        return array
    length += length // 2
    grown = np.full(length, fill, array.dtype) if fill else np.zeros(length, array.dtype)
    grown[: len(array)] = array
    return grown


class StateSpace(Snapshot):
    """Its start is node 1. The engine's parts are out of date after `sizes[IS_OUTDATED]` is set."""

    numbering: StateNumbering
    problem: Any
    costs = np.ones(START + 1, np.uint8)  # the engine looks only at the start's
    boards = NO_BOARDS
    goal_test = TESTS_LATE
    allows_negative_costs = False
    has_equal_costs = False
    has_trusted_h = has_unchecked_h = False  # whether its own is known to be consistent, if any
    why_unsolvable = ""
    most_expansions, memory = USUAL_LIMIT, MEMORY
    bytes_taken = 0.0

    def __init__(self, numbering: StateNumbering) -> None:
        super().__init__(numbering, [])
        self.firsts, self.ends = np.zeros((2, _FIRST_ROOM), np.int32)
        self.estimates, self.edge_costs = np.zeros((2, _FIRST_ROOM))
        self.heads, self.sizes = np.zeros(_FIRST_ROOM, np.int32), np.zeros(len(SIZES), np.int64)
        self.sizes[[NODES, EDGES]] = START + 1, 1
        self.widest = 4  # of its rows
        self.goals: set[int] = set()  # that have been found to be
        self.actions: list[Any] = [None]  # by edge

    @abstractmethod
    def steer_by(self, heuristic: Any) -> bool:
        """Estimate each state by a name, a function or, for None, its own h. Say if it has any."""

    def examiner(self) -> Callable[[int], object]:
        """Return what the engine calls for a node with no row. It may find a goal instead."""
        return self.fill

    @abstractmethod
    def fill(self, node: int) -> None:
        """Number a node's successors, and write its row."""

    @abstractmethod
    def is_goal(self, node: int) -> bool: ...

    def own_estimates_at(self, nodes: np.ndarray) -> np.ndarray:
        """Return its own h, whatever the search steers by."""
        return self.estimates[nodes]

    def begin(self, goal_test: int, neighbours: str | None, ties: str) -> None:
        """Take the rules of the search that is about to start."""
        self.goal_test = goal_test
        if goal_test == TESTS_EARLY:
            self.is_goal(START)

    def catch_up(self) -> None:
        """Make room and take stock, after the engine has stopped for that."""
        self.sizes[IS_OUTDATED] = 0

    def reserve(self, more: int) -> None:
        nodes, edges = int(self.sizes[NODES]) + more, int(self.sizes[EDGES]) + more
        self.firsts, self.ends = longer(self.firsts, nodes), longer(self.ends, nodes)
        self.estimates, self.heads = longer(self.estimates, nodes), longer(self.heads, edges)
        self.edge_costs = longer(self.edge_costs, edges)

    def row(self, node: int) -> dict[int, tuple[float, int]]:
        """Return a node's successors, each with the cost and the number of its cheapest edge."""
        if not self.firsts[node]:
            self.fill(node)
        found: dict[int, tuple[float, int]] = {}
        first, end = self.firsts.item(node), self.ends.item(node)
        columns = self.heads[first:end].tolist(), self.edge_costs[first:end].tolist()
        for edge, (head, cost) in enumerate(zip(*columns, strict=True), first):
            if cost < found.get(head, (math.inf,))[0]:
                found[head] = cost, edge
        return found

    def explore(self, most: int) -> None:
        """Test every state that can be reached, and fill its row."""
        node = START
        while node < self.numbering.count:
            if self.numbering.count > most or self.bytes_taken > self.memory:
                raise InputError(
                    f"the problem has over {self.numbering.count - 1:,} states, which are too many "
                    "to check one by one; use a smaller one"
                )
            poll()
            self.is_goal(node)
            if not self.firsts[node]:
                self.fill(node)
            node += 1

    def action(self, tail: int, head: int, edge: int) -> Any:
        """Return what a move was called, or else the state that it leads to."""
        return self.numbering.node(head) if self.actions[edge] is None else self.actions[edge]

    def follow(self, chain: np.ndarray) -> tuple[list[Any], float]:
        """Return the actions along a chain of legal moves, and their cost."""
        moves = zip(chain[:-1].tolist(), chain[1:].tolist(), strict=True)
        edges = [(tail, head, *self.row(tail)[head]) for tail, head in moves]
        actions = [self.action(tail, head, edge) for tail, head, _, edge in edges]
        return actions, float(sum(edge[2] for edge in edges))

    def recording(self) -> "Recording":
        return Recording(self)

    # What every world has.

    @property
    def uniform(self) -> bool:
        return self.has_equal_costs

    @property
    def range_of_moves(self) -> tuple[float, float]:
        return 0.0, math.inf

    @property
    def blind_heuristic(self) -> StateHeuristic:
        return StateHeuristic(NO_GOALS, ZERO, self.estimates)

    def digest(self) -> bytes:
        raise NotImplementedError

    def is_open(self, nodes: Any) -> np.ndarray:
        return np.ones(np.shape(nodes), bool)

    def path_rules(self, movement: Movement) -> PathRules:
        return PathRules(
            self.numbering, movement, toured=getattr(self.problem, "world_rules", None)
        )

    @property
    def known_goals(self) -> np.ndarray:
        return np.array([0, *sorted(self.goals)], np.int64)

    def expander(self, movement: Movement, neighbours: str | None = None) -> Unfolding:
        if neighbours not in (None, "name"):
            raise InputError(
                f"neighbours is {neighbours}, and states have no compass; use name, or leave it out"
            )
        columns = self.firsts, self.ends, self.estimates, self.heads, self.edge_costs
        return Unfolding(*columns, self.sizes, NO_GOALS, self.widest, self.boards)

    def heuristic(
        self, name: str | None, movement: Movement, goals: np.ndarray, may_box: bool = False
    ) -> StateHeuristic:
        return StateHeuristic(goals, ZERO if name == "zero" else TABLE, self.estimates)

    def measure(self, movement: Movement, chain: np.ndarray) -> tuple[list[Any], float]:
        return self.numbering.nodes(chain), self.follow(chain)[1]

    def steps(self, movement: Movement) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
        """Yield the moves that have been found."""
        filled = np.flatnonzero(self.firsts)
        filled = filled[np.argsort(self.firsts[filled], kind="stable")]
        tails = np.repeat(filled.astype(np.int32), self.ends[filled] - self.firsts[filled])
        edges = slice(1, 1 + len(tails))
        yield tails, self.heads[edges], self.edge_costs[edges]


class Recording(StateSpace):
    """What another process found of a user's problem, without the user's code or objects.

    It is a problem by itself, for the search that was made there. That needs no row that it lacks.
    """

    program: Any = None  # that can make the recording of another search

    def __init__(self, space: StateSpace) -> None:
        states = space.numbering.nodes(np.arange(1, space.numbering.count))
        super().__init__(StateNumbering([None, *portraits(states)]))
        nodes, edges = space.numbering.count, int(space.sizes[EDGES])
        self.firsts, self.ends = space.firsts[:nodes], space.ends[:nodes]
        self.estimates, self.heads = space.estimates[:nodes], space.heads[:edges]
        self.edge_costs, self.sizes = space.edge_costs[:edges], space.sizes.copy()
        self.sizes[IS_OUTDATED], self.widest, self.goals = 0, space.widest, space.goals
        self.actions = [None] * edges
        self.actions[: len(space.actions)] = map(portrait, space.actions)
        self.numbering.alphabet, self.problem = space.numbering.alphabet, self
        self.has_equal_costs, self.why_unsolvable = space.has_equal_costs, space.why_unsolvable
        self.has_trusted_h, self.has_unchecked_h = space.has_trusted_h, space.has_unchecked_h
        self.start = self.numbering.node(START)

    def steer_by(self, heuristic: Any) -> bool:
        return bool(self.estimates.any())

    def fill(self, node: int) -> None:
        self.firsts[node] = self.ends[node] = 1

    def is_goal(self, node: int) -> bool:
        return node in self.goals


class SpaceStore(Store):
    """It serves one search, since the numbers of states depend on the order of meeting them."""

    def __init__(self, space: StateSpace) -> None:
        super().__init__(space.numbering)
        self.space = space

    def hold(self, movement: Movement) -> StateSpace:
        if option := movement.first_option:
            raise InputError(f"{option} is for grids, and this is a problem; leave it out")
        self.space.readers.append(None)
        return self.space
