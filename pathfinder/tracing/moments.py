"""What a traced search knew after some number of expansions."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import Any, Generic, NamedTuple

import numpy as np

from ..errors import quoted, whole_number
from ..kernels import heap, history
from ..kernels.heap import NEVER
from ..kernels.policy import BY_NAME, LEAST_H, Policy
from ..searching.events import Columns
from ..searching.heuristics import Estimator
from ..worlds.cells import filled_between_jumps
from ..worlds.engines import NO_ALPHABET
from ..worlds.world import Node, NodeLike, NodesLike, Path, PathRules, Table


class CellState(NamedTuple, Generic[Node]):
    """What a search knew of one cell or node. Until it is reached, g and f are math.inf."""

    cell: Node
    g: float
    h: float  # 0 for algorithms that use no heuristic
    f: float  # g + weight·h; for greedy, h
    parent: Node | None
    step: int | None  # when it was expanded, if it has been and is not waiting again
    in_frontier: bool


class History:
    """A search's events, indexed so that any step can be read at once. Nodes are numbers here."""

    dropped_at: np.ndarray | None = None  # by node, for a search that drops any: the step

    def __init__(
        self, rules: PathRules, columns: Columns, policy: Policy, estimator: Estimator,
        jumps: bool = False,
    ) -> None:  # fmt: skip
        self.rules, self.numbering, self.estimator = rules, rules.numbering, estimator
        count, nodes = len(columns.node), self.numbering.count
        self.order, self._jumps = columns.order, jumps
        self.pushes = history.Pushes(
            columns.node,
            columns.parent,
            columns.step,
            following=np.empty(count, np.int32),
            end=np.empty(count, np.int32),
            first=np.full(nodes, -1, np.int32),
        )
        blocks = np.tile(np.array([0, NEVER]), (-(-count // history.BLOCK), 1))
        alphabet = self.numbering.alphabet if policy.ties == BY_NAME else NO_ALPHABET
        self._ranks = history.Ranks(policy, columns.g, columns.h, alphabet, blocks)
        self.expanded_at = np.full(nodes, history.FOREVER, np.int32)
        self.waiting = np.empty(len(self.order) + 1, np.int32)  # by step
        history.link(self.pushes, self._ranks, self.order, self.expanded_at, self.waiting)
        np.cumsum(self.waiting, out=self.waiting)
        self.expanded_at.flags.writeable = False

    def latest(self, step: int, nodes: np.ndarray) -> np.ndarray:
        """Return each node's latest push, or -1."""
        found = np.empty(len(nodes), np.int32)
        history.latest_pushes(self.pushes, step, nodes, found)
        return found

    def leading(self, step: int, count: int) -> np.ndarray:
        """Return the pushes at the head of the frontier, in order."""
        found = np.empty(min(count, self.waiting[step]), np.int64)
        if len(found):
            kept = np.empty(heap.ENTRY * (len(found) + 1), np.int64)
            history.leading(self.pushes, self._ranks, step, kept, found)
        return found

    def ranked(self) -> np.ndarray:
        """Return every push, in the order that they would have if all were waiting together."""
        count, blocks = len(self.pushes.node), self._ranks.blocks.copy()
        blocks[:, 0], found = history.FOREVER, np.empty(count, np.int64)
        times = {
            "step": np.zeros(count, np.int32),
            "end": np.full(count, history.FOREVER, np.int32),
        }
        kept = np.empty(heap.ENTRY * (count + 1), np.int64)
        history.leading(
            self.pushes._replace(**times), self._ranks._replace(blocks=blocks), 0, kept, found
        )
        return found

    def ancestors(self, step: int, node: int, most: int) -> np.ndarray:
        """Return a reached node, its parent and so on."""
        chain = np.empty(most, np.int32)
        return chain[: history.ancestors_at(self.pushes, step, node, chain)]

    def route(self, step: int, chain: np.ndarray) -> Any:
        """Return the path along a chain of parents."""
        if not self._jumps:
            return self.numbering.nodes(chain)
        g = self.g(self.latest(step, chain.astype(np.int64)))
        return filled_between_jumps(self.rules, chain, g)

    def bound(self, step: int) -> float | None:
        return None

    def g(self, pushes: np.ndarray) -> np.ndarray:
        g = np.full(len(pushes), math.inf)
        g[pushes >= 0] = self._ranks.g[pushes[pushes >= 0]]
        return g

    def read(self, column: np.ndarray, pushes: np.ndarray, otherwise: int) -> np.ndarray:
        values = np.full(len(pushes), otherwise, column.dtype)
        values[pushes >= 0] = column[pushes[pushes >= 0]]
        return values

    def states(self, nodes: np.ndarray, pushes: np.ndarray, step: int) -> Iterator[CellState[Any]]:
        policy, name = self._ranks.policy, self.numbering.node
        hs = self.read(self._ranks.h, pushes, 0)
        if (unseen := pushes < 0).any():
            hs[unseen] = self.estimator.at(nodes[unseen])
        parents = self.read(self.pushes.parent, pushes, 0)
        ends = self.read(self.pushes.end, pushes, history.FOREVER)
        columns = (column.tolist() for column in (nodes, self.g(pushes), hs, parents, ends))
        for node, g, h, parent, end in zip(*columns, strict=True):
            reached = g < math.inf
            f = h if policy.takes == LEAST_H and reached else g + policy.weight * h
            is_dropped = self.dropped_at is not None and self.dropped_at[node] == end
            above = name(parent) if parent else None
            taken = end if end <= step and not is_dropped else None
            yield CellState(name(node), g, h, f, above, taken, reached and end > step)


class Moment(Generic[Node, Path, Table]):
    """A traced search after `step` expansions. The methods are quick on any size of world."""

    def __init__(self, history: History, step: int) -> None:
        self.step = step
        self._history, self._numbering = history, history.numbering

    @property
    def current(self) -> Node | None:
        """The node that this step expanded."""
        return self._numbering.node(self._history.order[self.step - 1]) if self.step else None

    @property
    def frontier_size(self) -> int:
        return int(self._history.waiting[self.step])

    @property
    def bound(self) -> float | None:
        """For iddfs and ida, the bound on depth or on g + h under which this step was made."""
        return self._history.bound(self.step)

    def cell(self, cell: NodeLike) -> CellState[Node]:
        return self._states(np.array([self._numbering.index(cell, "cell")]))[0]

    def cells(self, cells: NodesLike) -> list[CellState[Node]]:
        return self._states(self._numbering.indices(cells, "cell"))

    def upcoming(self, count: int) -> list[CellState[Node]]:
        """Return the first `count` nodes of the frontier, in the order that the algorithm ranks
        them.
        """
        pushes = self._history.leading(self.step, whole_number("count", count, 0))
        return list(self._history.states(self._history.pushes.node[pushes], pushes, self.step))

    def route(self, cell: NodeLike, limit: int | None = None) -> Path:
        """Return the chain of parents that ends at a node, as a path; its last `limit` nodes."""
        index = self._numbering.index(cell, "cell")
        limit = None if limit is None else whole_number("limit", limit, 1)
        reached = self._history.latest(self.step, np.array([index]))[0] >= 0
        most = min(limit or self.step + 1, self.step + 1) if reached else 0
        path = self._history.route(self.step, self._history.ancestors(self.step, index, most)[::-1])
        return path if limit is None else path[-limit:]

    @cached_property
    def frontier(self) -> Path:
        """The whole frontier, in order and in the form of a path."""
        pushes = self._history.leading(self.step, self.frontier_size)
        return self._numbering.nodes(self._history.pushes.node[pushes])

    @cached_property
    def g(self) -> Table:
        """float64 [y, x], or a dict by node; math.inf where not yet reached."""
        return self._numbering.table(self._history.g(self._latest_of_all())).copy()

    @cached_property
    def h(self) -> Table:
        """float64 [y, x], or a dict by node."""
        h = np.append(0.0, self._history.estimator.at(np.arange(1, self._numbering.count)))
        return self._numbering.table(h).copy()

    @cached_property
    def parent(self) -> Table:
        """int32 [y, x, 2] of x, y, with (-1, -1) where there is none; or a dict, with None."""
        parents = self._history.read(self._history.pushes.parent, self._latest_of_all(), 0)
        return self._numbering.node_table(parents).copy()

    def __repr__(self) -> str:
        took = f"took {quoted(self.current)}, " if self.step else ""
        return f"<Moment at step {self.step:,}: {took}{self.frontier_size:,} waiting>"

    def _latest_of_all(self) -> np.ndarray:
        return self._history.latest(self.step, np.arange(self._numbering.count))

    def _states(self, nodes: np.ndarray) -> list[CellState[Node]]:
        return list(self._history.states(nodes, self._history.latest(self.step, nodes), self.step))
