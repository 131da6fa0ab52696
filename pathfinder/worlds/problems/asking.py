"""The state space of a problem that is written in Python, which is asked about each state once."""

import bisect
import math
import sys
from collections.abc import Callable, Generator, Iterable, Mapping
from itertools import islice
from typing import Any, NoReturn

import numpy as np

from ...errors import CodeError, InputError, is_real, listed, quoted
from ...kernels import heap
from ...kernels.expanders.unfolding import EDGES, IS_OUTDATED, NODES
from ...user_functions import blame, check_signature, place_of
from ..nodes import name_rank
from .shapes import BuiltIn, reader_of
from .spaces import START, TESTS_EARLY, TESTS_LATE, Recording, StateSpace, longer
from .states import StateNumbering, bytes_in, fields_of

_MOST_SUCCESSORS = 1_000_000
_STATE_BYTES, _EDGE_BYTES = 290, 40  # of our own tables, at their fullest
_SAMPLE, _BYTES_BETWEEN_COUNTS = 8, 2**24
_WATCHED = 100  # of the first states, whose fields are compared if their hash would show no change
_UNCHANGING = frozenset((tuple, int, str, frozenset, bytes))  # so only the first are watched
_LAST_LABEL = 2**31 - 1


class AskingSpace(StateSpace):
    frontier: Callable[[], np.ndarray]  # the heap's entries, whose ties are by name

    def __init__(self, problem: Any) -> None:
        read = reader_of(problem)
        try:
            self._shape = shape = read(problem)
        except Exception as error:
            raise CodeError(blame(error)) from error
        super().__init__(StateNumbering([None, shape.start]))
        self.problem, self._states = problem, self.numbering.states
        self._check_hashable(shape.start, "the start is")
        self._numbers, self._successors = self.numbering.numbers, shape.successors
        self.h: Any = None
        self._tested: set[int] = set()
        self._by_name: list[tuple[Any, int]] | None = None
        self._counted, self._edges_counted, self._next_edge, self._quota = START, 1, 1, 0
        if isinstance(problem, BuiltIn):
            self.has_equal_costs = problem.has_equal_costs
            self.has_trusted_h = problem.has_trusted_h
            self.has_negative_costs = self.allows_negative_costs = problem.has_negative_costs
            self.why_unsolvable = problem.why_unsolvable
        self.has_unchecked_h = shape.h is not None and not self.has_trusted_h
        self._make_room(0)

    def begin(self, goal_test: int, neighbours: str | None, ties: str) -> None:
        if neighbours == "name":
            self._successors = lambda state: sorted(
                self._listed(self._shape.successors(state), state), key=lambda s: name_rank(s[0])
            )
        if ties == "name" and self._by_name is None:
            self._by_name, self.numbering.alphabet = [], np.zeros(len(self.firsts), np.int32)
            self._name(START)
        super().begin(goal_test, neighbours, ties)

    def steer_by(self, heuristic: Any) -> bool:
        problem, h = self.problem, self._shape.h
        if isinstance(heuristic, str):
            names = problem.heuristics if isinstance(problem, BuiltIn) else {}
            if heuristic not in (*names, "zero"):
                choices = listed([*names, "zero", "a function (state, problem)"])
                raise InputError(f"this problem has no {heuristic} heuristic; give {choices}")
            h = problem.h_named(heuristic) if heuristic in names else None
        elif callable(heuristic):
            try:
                check_signature(heuristic, "heuristic")
            except CodeError:
                raise InputError(
                    f"{place_of(heuristic)}this heuristic takes other arguments; give a function "
                    "(state, problem)"
                ) from None
            h = lambda state: heuristic(state, problem)  # noqa: E731
            h.__wrapped__ = heuristic  # type: ignore[attr-defined]
        elif isinstance(heuristic, Mapping):
            h = heuristic.__getitem__
        elif heuristic is not None:
            raise InputError(f"heuristic is {quoted(heuristic)}; give a function (state, problem)")
        self.h = h
        for node in range(START, len(self._states)):
            self.estimates[node] = self.estimate(self._states[node], h)
        return h is not None

    def estimate(self, state: Any, h: Any) -> float:
        try:
            value = h(state) if h else 0.0
        except (Exception, SystemExit) as error:
            raise CodeError(f"{blame(error)}, for h of the state {quoted(state)}") from error
        if not ((is_real(value) or isinstance(value, bool | np.bool_)) and value >= 0):
            raise CodeError(
                f"{place_of(h)}h is {quoted(value)} at {quoted(state)}; give a number, 0 or more",
                "bad value",
            )
        return float(min(value, 1e300) if isinstance(value, int) else value)

    def own_estimates_at(self, nodes: np.ndarray) -> np.ndarray:
        return np.array([self.estimate(one, self._shape.h) for one in self.numbering.nodes(nodes)])

    def is_goal(self, node: int) -> bool:
        if node not in self._tested:
            self._tested.add(node)
            try:
                is_goal = bool(self._shape.is_goal(self._states[node]))
            except (Exception, SystemExit) as error:
                self._fail(error, node, ())
            if is_goal:
                self._note_goal(node)
        return node in self.goals

    def _note_goal(self, node: int) -> None:
        self.goals.add(node)
        self.sizes[IS_OUTDATED] = 1

    def examiner(self) -> Callable[[int], object]:
        next(filling := self._filling(self.goal_test == TESTS_LATE))
        return filling.send

    def fill(self, node: int) -> None:
        next(filling := self._filling(False))
        filling.send(node)

    def _filling(self, tests: bool) -> Generator[None, int, None]:
        """Fill the row of each node that is sent, unless it `tests` that and finds a goal.

        This loop is all that a search costs beyond the user's own code. As a generator it keeps
        what it needs in local variables.
        """
        states, actions, h, number = self._states, self.actions, self.h, self._numbers.setdefault
        is_goal, successors, keep = self._shape.is_goal, self._successors, states.append
        lowest = -sys.float_info.max if self.allows_negative_costs else 0
        meets = self.goal_test == TESTS_EARLY or self._by_name is not None
        firsts, ends, estimates, heads, costs = self._views
        steps: Any
        while True:
            node = yield
            state, steps, edge = states[node], (), self._next_edge
            known = count = len(states)
            if is_watched := node < _WATCHED or type(state) not in _UNCHANGING:
                before = _fields_if_watched(state, node)
            try:
                if tests and is_goal(state):
                    self._note_goal(node)
                    continue
                if type(steps := successors(state)) is not list:
                    steps = self._listed(steps, state)
                if (width := len(steps)) > self.widest or edge + width >= self._quota:
                    self._make_room(width)
                    firsts, ends, estimates, heads, costs = self._views
                first = edge
                for step in steps:
                    if len(step) == 2:
                        child, cost = step
                    else:
                        child, cost, actions[edge] = step
                    heads[edge] = head = number(child, count)
                    if head == count:
                        keep(child)
                        count += 1
                        if h:
                            estimates[head] = guess = h(child)
                            if not guess >= 0:
                                raise ValueError
                    costs[edge] = cost
                    if not cost >= lowest:
                        raise ValueError
                    edge += 1
                if is_watched:
                    self._check_unchanged(node, steps, before)
            except (Exception, SystemExit) as error:
                self._fail(error, node, steps)
            firsts[node] = first
            ends[node] = self._next_edge = edge
            if meets:
                for new in range(known, count):
                    self._meet(new)

    def recording(self) -> Recording:
        del self.actions[self._next_edge :]
        self.sizes[[NODES, EDGES]], self._quota = (len(self._states), self._next_edge), 0
        return super().recording()

    def _meet(self, node: int) -> None:
        if self.goal_test == TESTS_EARLY:
            self.is_goal(node)
        if self._by_name is not None:
            self._name(node)

    def _listed(self, steps: Iterable[Any], state: Any) -> list[Any]:
        if type(state) is tuple or type(state).__module__ == "builtins":
            found = list(islice(steps, _MOST_SUCCESSORS + 1))
        else:  # a generator may change it, yield it, and change it back
            found, own = [], hash(state)
            for step in islice(steps, _MOST_SUCCESSORS + 1):
                if hash(state) != own:
                    self._refuse_change(state)
                found.append(step)
        if len(found) > _MOST_SUCCESSORS:
            raise CodeError(
                f"{place_of(self._shape.maker)}the state {quoted(state)} has over "
                f"{_MOST_SUCCESSORS:,} successors; give fewer"
            )
        return found

    # Room and memory.

    def _make_room(self, successors: int) -> None:
        """Count the memory that the latest states take, and make room for the next of them."""
        states, actions = self._states, self.actions
        del actions[self._next_edge :]
        self.sizes[[NODES, EDGES]] = len(states), len(actions)
        new, edges = len(states) - self._counted, len(actions) - self._edges_counted
        taken = new * (_STATE_BYTES + _mean_bytes(states, new))
        taken += edges * (_EDGE_BYTES + _mean_bytes(actions, edges))
        self._counted, self._edges_counted = len(states), len(actions)
        self.bytes_taken += taken
        stride = min(int(_BYTES_BETWEEN_COUNTS * max(edges, 1) / max(taken, 1)), 7 * len(actions))
        self.reserve(stride + successors + 1)
        self._quota, self.widest = len(actions) + stride + successors, max(self.widest, successors)
        actions += [None] * (stride + successors)
        columns = self.firsts, self.ends, self.estimates, self.heads, self.edge_costs
        self._views: Any = tuple(column.data for column in columns)  # which are quicker to write
        if self._by_name is not None:
            self.numbering.alphabet = longer(self.numbering.alphabet, len(self.firsts))
        self.sizes[IS_OUTDATED] = 1

    def _name(self, node: int) -> None:
        """Give a state a label between those of the names on either side of its own."""
        names, labels = self._by_name, self.numbering.alphabet
        assert names is not None
        place = bisect.bisect(names, entry := (name_rank(self._states[node]), node))
        low = int(labels[names[place - 1][1]]) if place else 0
        high = int(labels[names[place][1]]) if place < len(names) else _LAST_LABEL
        names.insert(place, entry)
        labels[node] = (low + high) // 2
        if high - low < 2:  # spread them out again, which keeps the heap in order
            spread = np.linspace(0, _LAST_LABEL, len(names) + 2)
            labels[[number for _, number in names]] = spread[1:-1]
            entries = self.frontier().reshape(-1, heap.ENTRY)
            entries[:, 1] = -labels[entries[:, 2]]

    # Mistakes.

    def _fail(self, error: BaseException, node: int, steps: Any) -> NoReturn:
        """Say what went wrong, in the user's code or in what that gave."""
        state = self._states[node]
        if isinstance(error, CodeError):
            raise error
        if not place_of(error):  # it is in ours
            if not isinstance(steps, Iterable):
                self._refuse_step(f"the successors of {quoted(state)} are {quoted(steps)}")
            for step in steps:
                self._check_step(state, step)
        place = "" if place_of(error) else place_of(self._shape.maker)
        raise CodeError(f"{place}{blame(error)}, for the state {quoted(state)}") from error

    def _refuse_step(self, what: str) -> NoReturn:
        raise CodeError(
            f"{place_of(self._shape.maker)}{what}; give a (state, cost) or a (state, cost, action) "
            "for each move",
            "bad value",
        ) from None

    def _check_step(self, state: Any, step: Any) -> None:
        if not isinstance(step, tuple | list) or len(step) not in (2, 3):
            self._refuse_step(f"a successor of {quoted(state)} is {quoted(step)}")
        child, cost = step[:2]
        self._check_hashable(child, f"a successor of {quoted(state)} is")
        if not (is_real(cost) and (cost >= 0 or (self.allows_negative_costs and cost > -math.inf))):
            is_negative = is_real(cost) and cost < 0
            remedy = "costs of 0 or more, or use bellman-ford" if is_negative else "a number"
            raise CodeError(
                f"{place_of(self._shape.pricer)}the move from {quoted(state)} to {quoted(child)} "
                f"has the {'negative ' if is_negative else ''}cost {quoted(cost)}; give {remedy}",
                "bad value",
            ) from None
        self.estimate(child, self.h)

    def _check_hashable(self, state: Any, what: str) -> None:
        try:
            hash(state)
        except TypeError as error:
            raise CodeError(
                f"{place_of(self._shape.maker)}{what} {quoted(state)}, which is not hashable "
                f"({error}); use a tuple in place of a list, and a frozenset in place of a set",
                "bad value",
            ) from None

    def _check_unchanged(self, node: int, steps: Any, before: str) -> None:
        state = self._states[node]
        is_reused = before and any(step[0] is state for step in steps)
        if self._numbers.get(state) != node or (
            is_reused and before != _fields_if_watched(state, node)
        ):
            self._refuse_change(state)

    def _refuse_change(self, state: Any) -> NoReturn:
        shown = dict(fields_of(state)) if type(state).__repr__ is object.__repr__ else state
        raise CodeError(
            f"{place_of(self._shape.maker)}a state was changed in place, and is now "
            f"{quoted(shown)}; make a new state for each successor, and leave the old one as it is",
            "bad value",
        )


def _fields_if_watched(state: Any, node: int) -> str:
    is_compared_by_id = type(state).__hash__ is object.__hash__
    return repr(list(fields_of(state))) if node < _WATCHED and is_compared_by_id else ""


def _mean_bytes(values: list[Any], latest: int) -> float:
    """Return the memory that one of the latest takes, beyond what it shares with earlier ones."""
    shared: set[int] = set()
    bytes_in(values[:_SAMPLE], shared)
    sample = (
        values[-min(latest, _SAMPLE) :] if latest and len(values) > 2 * _SAMPLE else values[-1:]
    )
    bytes_in(values[-2 * _SAMPLE : -_SAMPLE], shared)
    return bytes_in(sample, shared if len(sample) > 1 else set()) / len(sample)
