"""A graph's nodes as users name them, and as kernels number them."""

import numbers
import re
import unicodedata
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeGuard

import numpy as np

from ..errors import InputError, listed, quoted, similar
from .world import Numbering

Name = Hashable

MOST_DIGITS = 4300  # that Python converts between text and an integer

_INTEGER = re.compile(rf"0|-?[1-9][0-9]{{0,{MOST_DIGITS - 1}}}")
_BRACKETS = str.maketrans("[]", "()")
_PADDING = re.compile(r"""[ '"]*([(),]|^|$)[ '"]*""")


class Nodes(tuple[Any, ...]):
    """Several nodes, which are never taken for one node that is a tuple."""


def as_name(value: object) -> Name:
    """Any hashable value, with NumPy's numbers and text as Python's own."""
    if type(value) in (str, int):
        return value
    if isinstance(value, str):
        return str(value)
    # Whole floats too, which is how the rows of a NumPy array give them.
    if isinstance(value, float | numbers.Real) and not isinstance(value, bool) and value % 1 == 0:
        return int(value)  # type: ignore[arg-type]
    if value is None or not _is_hashable(value) or (isinstance(value, float) and value != value):
        raise InputError(
            f"a node is {quoted(value)}; name each with text, a number, a tuple or another "
            "hashable value"
        )
    return _plain(value)


def _is_hashable(value: object) -> TypeGuard[Hashable]:
    try:
        hash(value)
    except TypeError:
        return False
    return True


def _plain(value: Any) -> Any:
    if type(value) in (tuple, list):
        return tuple(map(_plain, value))
    return value.tolist() if isinstance(value, np.number | np.str_) else value


def typed_name(text: str) -> Name:
    """Read a name from a file: an integer if it is written as one, so that 7 is and 007 is not."""
    return int(text) if _INTEGER.fullmatch(text) else text


def composed(name: Name) -> Name:
    """Put its text in Unicode's form NFC, in which é has only one spelling."""
    if type(name) is str:
        return unicodedata.normalize("NFC", name)
    return tuple(map(composed, name)) if type(name) is tuple else name


def spelling(name: Name) -> str:
    """Return what is the same in every way of typing a tuple, such as (3, 4), [3, 4] and 3,4."""
    text = _PADDING.sub(r"\1", str(composed(name)).translate(_BRACKETS))
    return text[1:-1].rstrip(",") if text.startswith("(") and text.endswith(")") else text


def name_rank(name: Name) -> tuple[Any, ...]:
    if isinstance(name, tuple):
        return 2, *map(name_rank, name)
    if isinstance(name, str):
        return 1, name
    return (0, name) if isinstance(name, numbers.Real) else (3,)


class NodeNumbering(Numbering):
    """In the order in which the nodes were given, which is what breaks the last tie.

    `aliases` are further names by which nodes can be found, each with its node's number.
    """

    def __init__(self, names: Iterable[Name], aliases: Mapping[Name, int] | None = None) -> None:
        self._names: Sequence[Name] = names if isinstance(names, range) else list(names)
        self.count = len(self._names) + 1
        self._numbers: dict[Name, int] = {}
        if not isinstance(names, range):  # which needs no table
            places = range(1, self.count)
            self._numbers.update(aliases or {})
            self._numbers.update(zip(map(composed, self._names), places, strict=True))

    @cached_property
    def alphabet(self) -> np.ndarray:
        """Numbers, text and then tuples, each as Python sorts them. Others stay as given."""
        ranks = list(map(name_rank, self._names))
        places = np.zeros(self.count, np.int32)
        places[1:][sorted(range(len(ranks)), key=ranks.__getitem__)] = np.arange(len(ranks))
        return places

    def _exactly(self, name: Name) -> int:
        """0 if there is no such node."""
        if isinstance(names := self._names, range):
            return name - names.start + 1 if type(name) is int and name in names else 0
        return self._numbers.get(name) or self._numbers.get(composed(name), 0)

    @cached_property
    def _spellings(self) -> dict[str, int]:
        """Of the nodes that are neither text nor integers. One that two nodes share has 0."""
        found: dict[str, int] = {}
        for name, number in self._numbers.items():
            if type(name) not in (str, int):
                text = spelling(name)
                found[text] = 0 if text in found else number
        return found

    def _loosely(self, name: Name) -> int:
        """Files and command lines do not tell 7 from "7", or (3, 4) from "3,4"."""
        if type(name) is int:
            return self._exactly(str(name)) if name.bit_length() < 13_000 else 0
        if isinstance(name, str) and (found := self._exactly(typed_name(name))):
            return found
        return self._spellings.get(spelling(name), 0) if isinstance(name, str | tuple) else 0

    def _number(self, node: object) -> int:
        try:
            name = as_name(_plain(node.tolist() if isinstance(node, np.ndarray) else node))
        except InputError:
            return 0
        return self._exactly(name) or self._loosely(name)

    def index(self, node: Any, what: str) -> int:
        if found := (type(node) in (str, int) and self._exactly(node)) or self._number(node):
            return found
        if node is None or not _is_hashable(node):
            raise InputError(f"{what} is {quoted(node)}; give the name of one node")
        names = self._names[:10_000]
        if close := similar(node, [name for name in names if isinstance(name, str)]):
            hint = f"did you mean {quoted(close)}?"
        else:
            hint = f"give one such as {listed(map(quoted, names[:3]))}"
        raise InputError(f"{what} {quoted(node)} is not a node of the graph; {hint}")

    def _are_several(self, nodes: Any) -> bool:
        """A list always is. A tuple or a frozenset is, unless it is a node or is meant as one."""
        if isinstance(nodes, str) or not isinstance(nodes, Iterable):
            return False
        if isinstance(nodes, Nodes) or not _is_hashable(nodes):
            return True
        if self._exactly(nodes):
            return False
        if not (isinstance(nodes, tuple) and nodes):
            return True
        return any(map(self._number, nodes)) or not self._spellings

    def indices(self, nodes: Any, what: str) -> np.ndarray:
        if isinstance(nodes, np.ndarray):
            nodes = nodes.tolist()
        several = nodes if self._are_several(nodes) else [nodes]
        return np.array([self.index(node, what) for node in several], int)

    def node(self, index: int) -> Any:
        return self._names[index - 1] if index else None

    def nodes(self, indices: np.ndarray) -> list[Any]:
        return self._name_array.take(indices).tolist()

    @cached_property
    def _name_array(self) -> np.ndarray:
        """Making new integers is quicker than fetching old ones from all over memory."""
        if isinstance(self._names, range):
            return np.arange(self._names.start - 1, self._names.stop)
        names = [0, *self._names]
        are_integers = all(type(name) is int and abs(name) < 2**63 for name in names)
        return np.fromiter(names, np.int64 if are_integers else object, self.count)

    def table(self, values: np.ndarray) -> dict[Name, Any]:
        return dict(zip(self._names, values[1:].tolist(), strict=True))

    def node_table(self, indices: np.ndarray) -> dict[Name, Any]:
        return dict(zip(self._names, map(self.node, indices[1:].tolist()), strict=True))

    def by_number(self, table: np.ndarray, what: str) -> np.ndarray:
        if table.shape != (self.count - 1,):
            raise InputError(
                f"{what} has shape {table.shape}; give a mapping from node to number, or "
                f"{self.count - 1:,} numbers in the order of graph.nodes"
            )
        return np.append(0.0, table)
