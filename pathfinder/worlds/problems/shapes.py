"""Reads a problem in our own shape, or in that of a well-known course, as one set of functions."""

import inspect
import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import count
from types import MappingProxyType
from typing import Any, NamedTuple, Protocol

from ...errors import CodeError, InputError, listed, quoted
from ...user_functions import place_of

_CHECKED_COSTS = 100  # of a path_cost's first calls


class Problem(Protocol):
    """What `search` takes in place of a world and its endpoints. It may also have `h(state)`."""

    @property
    def start(self) -> Any: ...

    def is_goal(self, state: Any, /) -> Any: ...

    def successors(self, state: Any, /) -> Iterable[Any]:
        """Return a (state, cost) or a (state, cost, action) for each move."""


class _ByActions(Protocol):
    def actions(self, state: Any, /) -> Any: ...


class _ByArcs(Protocol):
    def start_node(self) -> Any: ...


class _Berkeleys(Protocol):
    def getStartState(self) -> Any: ...


AnyProblem = Problem | _ByActions | _ByArcs | _Berkeleys


class BuiltIn:
    """A problem of ours, of which some things are known without a search."""

    start: Any
    has_equal_costs = has_trusted_h = True
    has_negative_costs = False
    summary = ""  # its size, in words
    why_unsolvable = ""  # if that is known without a search
    heuristics: Mapping[str, str] = MappingProxyType({})  # besides `h` and zero, with their labels

    def h_named(self, name: str) -> Callable[[Any], float]:
        raise NotImplementedError


class Shape(NamedTuple):
    problem: Any
    start: Any
    is_goal: Callable[[Any], Any]
    successors: Callable[[Any], Any]
    h: Callable[[Any], Any] | None
    maker: Any  # the user's function that makes states, for a message to name
    pricer: Any  # likewise for costs


class _Node:
    """AIMA's h is given a node, of which it reads the state."""

    __slots__ = ("state",)

    def __init__(self, state: Any) -> None:
        self.state = state

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(
            f"h is asked once for each state, so it may read node.state but not {name}"
        )


def _method(problem: Any, name: str) -> Any:
    """Return None for an attribute that only has the name, as when h is a height."""
    return found if callable(found := getattr(problem, name, None)) else None


def _ours(problem: Any) -> Shape:
    start = problem.start() if inspect.ismethod(problem.start) else problem.start
    successors, h = problem.successors, _method(problem, "h")
    return Shape(problem, start, problem.is_goal, successors, h, successors, successors)


def _by_actions(problem: Any, start: Any, is_goal: Any, cost: Any, h: Any) -> Shape:
    actions, result = problem.actions, problem.result

    def successors(state: Any) -> Iterator[tuple[Any, Any, Any]]:
        for action in actions(state):
            child = result(state, action)
            yield child, cost(state, action, child) if cost else 1, action

    return Shape(problem, start, is_goal, successors, h, result, cost)


def _on_nodes(problem: Any) -> Callable[[Any], Any] | None:
    if not (h := _method(problem, "h")):
        return None
    node, own = _Node, getattr(h, "__globals__", {}).get("Node")
    if type(own) is type and "Node" in h.__code__.co_names:  # it asks whether it is given one
        with suppress(TypeError):
            node = type("Node", (_Node, own), {})  # type: ignore[assignment]
    return _standing_for(h, lambda state: h(node(state)))


def _standing_for(function: Any, adapter: Any) -> Any:
    adapter.__wrapped__ = function  # so that a message names the user's line
    return adapter


def _aima_third(problem: Any) -> Shape:
    total, calls = getattr(problem, "path_cost", None), count()

    def cost(*move: Any) -> Any:
        assert total
        step = total(0, *move)
        if next(calls) < _CHECKED_COSTS and not math.isclose(total(16, *move), 16 + step):
            raise CodeError(
                f"{place_of(total)}path_cost must add the cost of one move to the total so far"
            )
        return step

    priced = total and _standing_for(total, cost)
    return _by_actions(problem, problem.initial, problem.goal_test, priced, _on_nodes(problem))


def _aima_fourth(problem: Any) -> Shape:
    cost = getattr(problem, "action_cost", None)
    return _by_actions(problem, problem.initial, problem.is_goal, cost, _on_nodes(problem))


def _simpleai(problem: Any) -> Shape:
    cost, h = getattr(problem, "cost", None), _method(problem, "heuristic")
    return _by_actions(problem, problem.initial_state, problem.is_goal, cost, h)


def _berkeley(problem: Any, *names: str) -> Shape:
    start, is_goal, listing = (getattr(problem, name) for name in names)

    def successors(state: Any) -> list[tuple[Any, Any, Any]]:
        return [(child, cost, action) for child, action, cost in listing(state)]

    return Shape(problem, start(), is_goal, successors, None, listing, listing)


def _aipython(problem: Any) -> Shape:
    arcs, h = problem.neighbors, _method(problem, "heuristic")

    def successors(state: Any) -> list[tuple[Any, Any, Any]]:
        return [(arc.to_node, arc.cost, getattr(arc, "action", None)) for arc in arcs(state)]

    return Shape(problem, problem.start_node(), problem.is_goal, successors, h, arcs, arcs)


_BERKELEY = "getStartState", "isGoalState", "getSuccessors"
_BERKELEY_LATELY = "get_start_state", "is_goal_state", "get_successors"
_SHAPES: dict[tuple[str, ...], Callable[[Any], Shape]] = {  # by the attributes that each needs
    ("start", "is_goal", "successors"): _ours,
    ("initial", "goal_test", "actions", "result"): _aima_third,
    ("initial", "is_goal", "actions", "result"): _aima_fourth,
    ("initial_state", "is_goal", "actions", "result"): _simpleai,
    _BERKELEY: lambda problem: _berkeley(problem, *_BERKELEY),
    _BERKELEY_LATELY: lambda problem: _berkeley(problem, *_BERKELEY_LATELY),
    ("start_node", "is_goal", "neighbors"): _aipython,
}


def _lacking(problem: Any, names: tuple[str, ...]) -> list[str]:
    return [name for name in names if not hasattr(problem, name)]


def reader_of(problem: Any, what: str = "grid") -> Callable[[Any], Shape]:
    """Return the function that reads this problem, which runs the user's code."""
    nearest = min(_SHAPES, key=lambda names: len(_lacking(problem, names)) / len(names))
    lacking = _lacking(problem, nearest)
    if len(lacking) == len(nearest):
        raise InputError(
            f"{what} is {quoted(problem)}; give a Grid or a Graph, such as scene.grid, or a "
            "problem with start, is_goal and successors, such as scene.problem"
        )
    if isinstance(problem, type):
        raise InputError(f"the problem is the class {problem.__name__}; call it to make one")
    if lacking:
        raise InputError(f"the problem has no {listed(lacking)}; it needs {listed(nearest, 'and')}")
    return _SHAPES[nearest]
