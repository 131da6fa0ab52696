"""A trace as a search tree.

As in a textbook, the tree has an entry for each time that a node joined the frontier. So a node
that is reached again more cheaply appears twice, and its first entry is dropped. Entries are
numbered in the order of their making. Nothing is worked out ahead, so a large tree opens at once.
"""

from bisect import bisect
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from .rounds import RoundsHistory
from .traces import Trace


class Entry(NamedTuple):
    node: Any
    g: float
    h: float
    f: float
    made: int  # the step
    ended: int  # the step at which it leaves the frontier, or `Trace.NEVER`
    is_expanded: bool  # then; otherwise a better entry has replaced it


class SearchTree:
    def __init__(self, trace: Trace[Any, Any, Any]) -> None:
        self._history, self._pushes = trace._history, trace._history.pushes
        result = trace.result
        self._goal = result.path[-1] if len(result.path) else None
        self._roots: list[int] = []  # of each round, if the search has rounds
        if isinstance(self._history, RoundsHistory):
            self._roots = np.flatnonzero(self._pushes.parent == 0).tolist()

    def made_by(self, step: int) -> int:
        """Return how many entries there are after a step."""
        return bisect(self._pushes.step, step)

    def round_at(self, step: int) -> range:
        """Return the entries of this step's tree. A deepening search grows several."""
        count = len(self._pushes.node)
        if not self._roots:
            return range(count)
        index = max(bisect(self._roots, self.made_by(step - 1) - 1) - 1, 0)
        return range(*[*self._roots[index : index + 2], count][:2])

    def entries(self, numbers: Sequence[int]) -> list[Entry]:
        pushes, some = self._pushes, np.array(numbers, np.int64)
        states = self._history.states(pushes.node[some], some, -1)
        columns = (column[some].tolist() for column in (pushes.step, pushes.end))
        return [
            Entry(state.cell, state.g, state.h, state.f, made, ended, self._is_expanded(number))
            for number, state, made, ended in zip(numbers, states, *columns, strict=True)
        ]

    def _is_expanded(self, number: int) -> bool:
        ended, order = self._pushes.end[number], self._history.order
        return bool(ended <= len(order) and order[ended - 1] == self._pushes.node[number])

    def entry_of(self, node: Any, step: int) -> int | None:
        """Return the one that stands for a node after this step, if it has been reached."""
        return self._latest(self._history.numbering.find(node), step)

    def _latest(self, node: int, step: int) -> int | None:
        number = int(self._history.latest(step, np.array([node]))[0])
        return number if number >= 0 else None

    def _taken(self, step: int) -> int | None:
        if isinstance(self._history, RoundsHistory):
            return int(self._history._taken[step - 1])
        return self._latest(int(self._history.order[step - 1]), step - 1)

    def taken(self) -> np.ndarray:
        """Return the entry that each step expands."""
        if isinstance(self._history, RoundsHistory):
            return self._history._taken
        order = self._history.order
        made_before = np.searchsorted(self._pushes.step, np.arange(len(order)), "right")
        return self._last_before(order, made_before)

    def parents(self) -> np.ndarray:
        """Return each entry's parent, or -1."""
        pushes = self._pushes
        if isinstance(self._history, RoundsHistory):
            return np.where(pushes.parent > 0, np.append(-1, self.taken())[pushes.step], -1)
        return self._last_before(pushes.parent, np.arange(len(pushes.node)))

    def _last_before(self, nodes: np.ndarray, limits: np.ndarray) -> np.ndarray:
        """Return each node's last entry that comes before its limit, or -1."""
        keys = np.sort(self._pushes.node.astype(np.int64) << 32 | np.arange(len(self._pushes.node)))
        found = np.append(-1, keys)[np.searchsorted(keys, nodes.astype(np.int64) << 32 | limits)]
        return np.where(found >> 32 == nodes, found & 0xFFFFFFFF, -1)

    def current(self, step: int) -> int | None:
        """Return the entry that a step expands; after the last step, the goal's."""
        if step == len(self._history.order) and self._goal is not None:
            return self.entry_of(self._goal, step)
        return self._taken(step) if step else 0 if len(self._pushes.node) else None

    def parent(self, number: int) -> int | None:
        node, step = int(self._pushes.parent[number]), int(self._pushes.step[number])
        if not (node and step):
            return None
        # A user's own search may come back to a node long after its parent was expanded.
        is_child = self._history.order[step - 1] == node
        above = self._taken(step) if is_child else self._latest(node, step)
        return above if above is not None and above < number else None

    def children(self, number: int, step: int) -> range:
        """Return the entries that its expansion has made by this step."""
        ended = int(self._pushes.end[number])
        if ended > step or not self._is_expanded(number):
            return range(0)
        return range(self.made_by(ended - 1), min(self.made_by(ended), self.round_at(ended).stop))
