"""A problem's states as users write them, as kernels number them, and as files show them."""

import enum
import numbers
import sys
from collections.abc import Iterable, Iterator, Mapping, Set
from typing import Any

import numpy as np

from ...errors import InputError, quoted
from ..world import Numbering

_DEEPEST, _LONGEST_TEXT = 6, 400


class StateNumbering(Numbering):
    """In the order in which they were met, which is what breaks the last tie. It only grows."""

    def __init__(self, states: list[Any]) -> None:
        self.states = states  # by number
        self._numbers: dict[Any, int] | None = None

    @property
    def numbers(self) -> dict[Any, int]:
        if self._numbers is None:
            self._numbers = dict(zip(self.states[1:], range(1, len(self.states)), strict=True))
        return self._numbers

    @property
    def count(self) -> int:  # type: ignore[override]
        return len(self.states)

    def find(self, state: Any) -> int:
        try:
            return self.numbers.get(state, 0)
        except TypeError:
            return 0

    def index(self, state: Any, what: str) -> int:
        if found := self.find(state):
            return found
        raise InputError(f"{what} is {quoted(state)}; give a state that the search has met")

    def indices(self, states: Any, what: str) -> np.ndarray:
        several = states if isinstance(states, list) else [states]
        return np.array([self.index(state, what) for state in several], int)

    def node(self, index: int) -> Any:
        return self.states[index]

    def nodes(self, indices: np.ndarray) -> list[Any]:
        return list(map(self.states.__getitem__, indices.tolist()))

    def table(self, values: np.ndarray) -> dict[Any, Any]:
        states = self.nodes(np.arange(1, len(values)))
        return dict(zip(states, values[1:].tolist(), strict=True))

    def node_table(self, indices: np.ndarray) -> dict[Any, Any]:
        return {state: self.node(number) for state, number in self.table(indices).items()}

    def by_number(self, table: np.ndarray, what: str) -> np.ndarray:
        raise InputError(f"{what} is an array, and states have no order; give a function")


def portrait(value: Any, depth: int = 0) -> Any:
    """Return a state or an action as numbers, text and tuples, which need no user's code."""
    if value is None or type(value) in (int, str, bool, float):
        return value
    if isinstance(value, enum.Enum):
        return value.name
    if isinstance(value, numbers.Real):
        return int(value) if isinstance(value, numbers.Integral) else float(value)
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if isinstance(value, tuple | list | Set) and depth < _DEEPEST:
        parts = tuple([portrait(part, depth + 1) for part in value])
        return tuple(sorted(parts, key=str)) if isinstance(value, Set) else parts
    kind = type(value)
    if kind.__str__ is object.__str__ and kind.__repr__ is object.__repr__ and depth < _DEEPEST:
        value = ", ".join(f"{name}={portrait(part, depth + 1)}" for name, part in fields_of(value))
    return str(value)[:_LONGEST_TEXT] or kind.__name__


def portraits(states: list[Any]) -> list[Any]:
    """Return one for each, with a count after any that would look like an earlier one."""
    seen: dict[Any, int] = {}
    found = []
    for one in map(portrait, states):
        times = seen[one] = seen.get(one, 0) + 1
        found.append(one if times == 1 else f"{one} ({times})")
    return found


def fields_of(value: Any) -> Iterator[tuple[str, Any]]:

    yield from getattr(value, "__dict__", {}).items()
    for name in getattr(type(value), "__slots__", ()):
        yield name, getattr(value, name, None)


def bytes_in(values: Iterable[Any], shared: set[int]) -> int:
    """Return the memory that these take, less objects whose ids are `shared`. Add their ids."""
    total, waiting = 0, [(value, 0) for value in values]
    while waiting:
        value, depth = waiting.pop()
        if id(value) in shared or callable(value):
            continue
        shared.add(id(value))
        total += sys.getsizeof(value)
        if isinstance(value, str | bytes | numbers.Number) or depth == _DEEPEST:
            continue
        if isinstance(value, Mapping):
            parts: Any = [*value, *value.values()]
        elif isinstance(value, tuple | list | Set):
            parts = value
        else:
            parts = [part for _, part in fields_of(value)]
            total += sys.getsizeof(getattr(value, "__dict__", ()))
        waiting += [(part, depth + 1) for part in parts]
    return total
