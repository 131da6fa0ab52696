"""What the built-in puzzles share."""

import random
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Set
from typing import Any, ClassVar, Self

import numpy as np

from ..errors import InputError, quoted, whole_number
from ..worlds.problems.shapes import BuiltIn

Move = tuple[Any, int, str]  # the state, the cost and the action


class Puzzle(BuiltIn, ABC):
    """A problem that a scene can hold. It never changes."""

    kind: ClassVar[str]
    goal: Any
    rules: str  # in sentences, for a key

    @property
    def task(self) -> str:
        """What a player is to do."""
        return self.rules

    @property
    @abstractmethod
    def settings(self) -> dict[str, Any]:
        """The arguments that make it, as plain values."""

    @abstractmethod
    def successors(self, state: Any) -> list[Move]: ...

    def is_goal(self, state: Any) -> bool:
        return bool(state == self.goal)

    @abstractmethod
    def h(self, state: Any) -> int:
        """Return a consistent guess at the moves that are left."""

    @abstractmethod
    def about_h(self, name: str | None) -> str:
        """Return a sentence that says what h is."""

    def starting_at(self, state: Any) -> Self:
        return type(self)(**self.settings | {"start": state})

    def shuffled(self, moves: int, seed: int) -> Self:
        """Return it with the start at the end of a random walk that avoids its own tracks."""
        state, choose = self.walk_from(), random.Random(seed).choice
        seen = {state}
        for _ in range(moves):
            options = [move[0] for move in self.successors(state)] or [state]
            fresh = [one for one in options if one not in seen and not self.is_goal(one)]
            seen.add(
                state := choose(
                    fresh or [one for one in options if not self.is_goal(one)] or options
                )
            )
        return self.starting_at(state)

    def walk_from(self) -> Any:
        """Return a state such that it can be solved from any that follows."""
        return self.goal

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and other.settings == self.settings

    def __hash__(self) -> int:
        return hash(repr(self))

    def __repr__(self) -> str:
        arguments = (f"{name}={value}" for name, value in self.settings.items())
        return f"puzzle({self.kind!r}, {', '.join(arguments)})"


def as_list(what: str, values: Any, example: str) -> list[Any]:
    values = values.tolist() if isinstance(values, np.ndarray) else values
    if not isinstance(values, Iterable) or isinstance(values, str | Mapping | Set):
        raise InputError(f"{what} is {quoted(values)}; give a list, such as {example}")
    return list(values)


def whole_numbers(what: str, values: Any, example: str, least: int = 0) -> tuple[int, ...]:
    listing = as_list(what, values, example)
    return tuple(whole_number(f"a number in {what}", value, least) for value in listing)
