"""A graph's nodes as users name them, and as kernels number them."""

import numbers
import re
from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np

from ..errors import InputError, listed, quoted, similar
from .world import Numbering

Name = str | int

_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,17}")


def as_name(value: Any) -> Name:
    if type(value) in (str, int):
        return value
    if isinstance(value, str):
        return str(value)
    # Whole floats too, which is how the rows of a NumPy array give them.
    if isinstance(value, numbers.Real) and not isinstance(value, bool) and value % 1 == 0:
        return int(value)  # type: ignore[call-overload]
    raise InputError(f"a node is {quoted(value)}; name each with text or a whole number")


def typed_name(text: str) -> Name:
    """A name from a file: an integer if it is written as one, so that 7 is and 007 is not."""
    return int(text) if _INTEGER.fullmatch(text) else text


class NodeNumbering(Numbering):
    """In the order in which the nodes were given, which is what breaks the last tie."""

    def __init__(self, numbers: dict[Name, int]) -> None:
        self._numbers = numbers
        self._names: list[Any] = [None, *numbers]
        self.count = len(self._names)

    @cached_property
    def alphabet(self) -> np.ndarray:
        """Integers come before text, and each is in the order that Python sorts it."""
        in_order = sorted(self._numbers, key=lambda name: (isinstance(name, str), name))
        places = np.zeros(self.count, np.int32)
        places[[self._numbers[name] for name in in_order]] = np.arange(len(in_order))
        return places

    def index(self, node: Any, what: str) -> int:
        if type(node) in (str, int) and node in self._numbers:  # the common case, kept quick
            return self._numbers[node]
        try:
            name = as_name(node)
        except InputError:
            raise InputError(f"{what} is {quoted(node)}; give the name of one node") from None
        # Files and command lines do not tell 7 from "7", so either finds the other.
        other = typed_name(name) if isinstance(name, str) else str(name)
        if found := self._numbers.get(name) or self._numbers.get(other):
            return found
        names = self._names[1:10_000]
        if close := similar(name, [name for name in names if isinstance(name, str)]):
            hint = f"did you mean {quoted(close)}?"
        else:
            hint = f"give one such as {listed(map(quoted, names[:3]))}"
        raise InputError(f"{what} {quoted(node)} is not a node of the graph; {hint}")

    def indices(self, nodes: Any, what: str) -> np.ndarray:
        if isinstance(nodes, np.ndarray):
            nodes = nodes.tolist()
        several = isinstance(nodes, Iterable) and not isinstance(nodes, str)
        return np.array([self.index(node, what) for node in (nodes if several else [nodes])], int)

    def node(self, index: int) -> Any:
        return self._names[index]

    def nodes(self, indices: np.ndarray) -> list[Name]:
        return self._name_array.take(indices).tolist()

    @cached_property
    def _name_array(self) -> np.ndarray:
        """Making new integers is quicker than fetching old ones from all over memory."""
        names = [0, *self._numbers]
        are_integers = all(type(name) is int and abs(name) < 2**63 for name in names)
        return np.array(names, np.int64 if are_integers else object)

    def table(self, values: np.ndarray) -> dict[Name, Any]:
        return dict(zip(self._numbers, values[1:].tolist(), strict=True))

    def node_table(self, indices: np.ndarray) -> dict[Name, Any]:
        return dict(zip(self._numbers, map(self.node, indices[1:].tolist()), strict=True))

    def by_number(self, table: np.ndarray, what: str) -> np.ndarray:
        if table.shape != (len(self._numbers),):
            raise InputError(
                f"{what} has shape {table.shape}; give a mapping from node to number, or "
                f"{len(self._numbers):,} numbers in the order of graph.nodes"
            )
        return np.append(0.0, table)
