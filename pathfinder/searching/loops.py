"""Gives the general loops their memory, runs them, and reads paths out of what they know."""

from time import perf_counter
from typing import Any

import numpy as np

from ..indexes.hierarchy.upward import upward_arcs
from ..jit import Variant, calling_back, variant_of
from ..kernels import any_angle, deepening, general, heap, two_way
from ..kernels.events import GENERATED, Events, write
from ..kernels.problem import LIMIT, NEEDS_ROOM, Problem, Steps
from ..kernels.state import (
    COUNTS,
    END,
    EXPANSIONS,
    FRONTIER_SIZE,
    UNSEEN,
    WAITING,
    State,
    ancestors,
)
from ..query import NO_LIMIT
from ..worlds.world import Snapshot
from .conventions import alphabet_for
from .events import EventLog, blank_events
from .heuristics import Estimator

_USUAL_CHAIN = 4096  # nodes. Room for every expansion would be slow to allocate in each frame.
_VARIANTS: dict[tuple[type, type], Variant] = {}


class Forward:
    """One search by `kernels/general.py`. It owns its arrays, so dropping it frees them."""

    kernel: Any = staticmethod(general.advance)
    labels_a_node = 1
    usual_limit = NO_LIMIT  # on expansions
    starts_with, ending = "the start cell", "It is the goal."  # for a replay to say

    def __init__(
        self,
        snapshot: Snapshot,
        problem: Problem,
        estimator: Estimator,
        start: int,
        log: EventLog | None = None,
    ) -> None:
        count, dtype = snapshot.numbering.count, snapshot.dtype
        labels, most = self.labels_a_node * count, problem.world.most_steps()
        self.problem, self._estimator, self._log = problem, estimator, log
        self.seconds, self.compiled = 0.0, True
        self.state = State(
            start,
            status=np.zeros(labels, np.uint8),
            g=np.empty(labels, dtype),
            parent=np.empty(labels, np.int32),
            frontier=np.empty(heap.FIRST_LENGTH, np.int64),
            order=np.empty(count, np.int32),
            counts=np.zeros(COUNTS, np.int64),
            steps=Steps(np.empty(most, np.int32), np.empty(most, dtype)),
            asked=estimator.asked,
            alphabet=alphabet_for(problem.policy, snapshot),
            events=self._events(most) if log else blank_events(dtype, 0),
        )

    def _events(self, most: int) -> Events:
        assert self._log
        return self._log.room_for(most + len(self.problem.goals) + 2)

    @property
    def expanded(self) -> int:
        return int(self.state.counts[EXPANSIONS])

    @property
    def order(self) -> np.ndarray:
        return self.state.order[: self.expanded]

    def advance(self, until: int) -> int:
        """Search until there have been this many expansions in all. Returns the kernel's status."""
        key = type(self), type(self.problem.world)
        if key not in _VARIANTS:
            _VARIANTS[key] = variant_of(self.kernel, *self._arguments(0))
        variant = _VARIANTS[key]
        self.compiled &= variant.compiled
        with calling_back(self._estimator.ask):
            while True:
                began = perf_counter()
                status = variant.run(*self._arguments(until))
                self.seconds += perf_counter() - began
                if status != NEEDS_ROOM:
                    return status
                self._make_room()

    def _arguments(self, until: int) -> tuple[Any, ...]:
        return self.state, self.problem, until

    def _make_room(self) -> None:
        state, most = self.state, len(self.state.steps.nodes)
        entries = state.counts[FRONTIER_SIZE] + most + len(self.problem.goals) + 1
        self.state = state._replace(
            frontier=_at_least(state.frontier, heap.ENTRY * entries),
            order=_at_least(state.order, self.expanded + 1),  # a node may be expanded many times
            events=self._events(most) if self._log else state.events,
        )

    def _chain(self, label: int) -> np.ndarray:
        """From a label back to where its search began."""
        most, room = self.expanded + 1, _USUAL_CHAIN
        while True:
            chain = np.empty(min(room, most), np.int32)
            if (length := ancestors(self.state.parent, label, chain)) < room:
                return chain[:length]
            room *= 16

    def route(self, node: int) -> np.ndarray:
        """The way that has been found from the start to a node."""
        return self._chain(self.labels_a_node * node)[::-1] // self.labels_a_node

    def from_the_start(self, nodes: np.ndarray) -> np.ndarray:
        """Those of the nodes to which there is a route."""
        return nodes[self.state.status[self.labels_a_node * nodes] != UNSEEN]

    def solution(self) -> tuple[np.ndarray, Any]:
        """Once a goal is found: the nodes on the way, and their cost in the world's numbers."""
        end = int(self.state.counts[END])
        return self.route(end), self.state.g[end]


class BothWays(Forward):
    """One search by `kernels/two_way.py`."""

    kernel = staticmethod(two_way.advance)
    labels_a_node = 2
    starts_with, ending = "both ends", "The halves have met."
    climbs = False

    def _arguments(self, until: int) -> tuple[Any, ...]:
        return self.state, self.problem, until, self.climbs

    def solution(self) -> tuple[np.ndarray, Any]:
        meeting, g = int(self.state.counts[END]), self.state.g
        chain = np.append(self._chain(meeting)[::-1], self._chain(meeting + 1)[1:]) // 2
        return chain, g[meeting] + g[meeting + 1]


class Upward(BothWays):
    """The same up a hierarchy, whose shortcuts are then unpacked."""

    climbs = True

    def __init__(self, snapshot: Snapshot, *others: Any) -> None:
        super().__init__(snapshot, *others)
        self._arcs = upward_arcs(snapshot)
        self._shown: set[tuple[int, float]] = set()  # labels, with their g

    def advance(self, until: int) -> int:
        while self._log and self.expanded + 1 < until:
            if (status := super().advance(self.expanded + 1)) != LIMIT:
                return status
            self._show_other_halves()
        return super().advance(until)

    def _show_other_halves(self) -> None:
        """A trace has each node's nearer label. Once that is expanded, the other follows."""
        labels = np.append(2 * self.order, 2 * self.order + 1)
        for label in labels[self.state.status[labels] == WAITING].tolist():
            if (label, g := float(self.state.g[label])) not in self._shown:
                self._shown.add((label, g))
                self._make_room()
                write(self.state.events, GENERATED, label >> 1, self.state.parent[label] >> 1, g, 0)

    def route(self, node: int) -> np.ndarray:
        return self._arcs.unpacked(super().route(node))

    def solution(self) -> tuple[np.ndarray, Any]:
        chain, cost = super().solution()
        return self._arcs.unpacked(chain), cost


class AnyAngle(Forward):
    """One search by `kernels/any_angle.py`."""

    kernel = staticmethod(any_angle.advance)

    def __init__(self, snapshot: Snapshot, *others: Any) -> None:
        super().__init__(snapshot, *others)
        self._is_solid = bool(snapshot.body.option)

    def _arguments(self, until: int) -> tuple[Any, ...]:
        return self.state, self.problem, until, self._is_solid


class DeepeningByCost(Forward):
    """One search by `kernels/deepening.py`, within a bound on g + h."""

    kernel = staticmethod(deepening.advance)
    usual_limit = 1_000_000  # as the paths through a grid are exponentially many
    bounds_depth = False

    def __init__(self, snapshot: Snapshot, *others: Any) -> None:
        super().__init__(snapshot, *others)
        self._stack = deepening.Stack(
            nodes=np.empty(0, np.int32),
            parents=np.empty(0, np.int32),
            g=np.empty(0, snapshot.dtype),
            bounds=np.zeros(2, snapshot.dtype),
            level=snapshot.unit * self.bounds_depth,
        )

    def _arguments(self, until: int) -> tuple[Any, ...]:
        return self.state, self.problem, until, self._stack

    def _make_room(self) -> None:
        super()._make_room()
        entries = self.state.counts[FRONTIER_SIZE] + len(self.state.steps.nodes) + 1
        nodes, parents, g = (_at_least(column, entries) for column in self._stack[:3])
        self._stack = self._stack._replace(nodes=nodes, parents=parents, g=g)


class DeepeningByDepth(DeepeningByCost):
    """The same, within a bound on the number of steps."""

    bounds_depth = True


def _at_least(array: np.ndarray, length: int) -> np.ndarray:
    if len(array) >= length:
        return array
    larger = np.empty(2 * length, array.dtype)
    larger[: len(array)] = array
    return larger
