"""What a depth-first search with no goal shows of a world's structure."""

from functools import cached_property
from typing import Any, Literal

import numpy as np

from ..query import Movement
from .world import Snapshot

EdgeKind = Literal["tree", "back", "forward", "cross"]
KINDS: tuple[EdgeKind, ...] = "tree", "back", "forward", "cross"
TREE, BACK, FORWARD, CROSS = range(4)


class DepthFirstForest:
    """The trees of a depth-first search that begins again at each node that it has not reached.

    A clock counts from 1, and ticks whenever a node is discovered or finished. `directed` says
    whether edges are one-way; a grid's and a problem's are, if any move cannot be reversed.
    """

    def __init__(
        self, snapshot: Snapshot, movement: Movement, order: np.ndarray, parent: np.ndarray
    ) -> None:
        self._names, self._order, self._parent = snapshot.numbering, order, parent
        moves = [
            np.column_stack(batch[:2])[batch[2] < np.inf] for batch in snapshot.steps(movement)
        ]
        edges, is_in = np.concatenate(moves).astype(np.int64), np.zeros(len(parent), bool)
        is_in[order] = True
        edges = edges[is_in[edges].all(1)]
        keys, firsts = np.unique(edges @ (2**32, 1), return_index=True)
        self._edges = edges[np.sort(firsts)]
        is_symmetric = np.array_equal(keys, np.sort(self._edges @ (1, 2**32)))
        self.directed: bool = getattr(snapshot, "is_directed", not is_symmetric)

    def __repr__(self) -> str:
        return f"<DepthFirstForest of {len(self._order):,} nodes, from {len(self.roots):,} roots>"

    @cached_property
    def _times(self) -> tuple[np.ndarray, np.ndarray]:
        """By number. Before a node is discovered, all but its ancestors have also been finished."""
        order, parent = self._order.tolist(), self._parent.tolist()
        depth, size = [-1] * len(parent), [1] * len(parent)
        for node in order:
            depth[node] = depth[parent[node]] + 1
        for node in reversed(order):
            size[parent[node]] += size[node]
        discovered = np.zeros(len(parent), np.int64)
        discovered[order] = 2 * np.arange(len(order)) - np.array(depth)[order] + 1
        return discovered, np.where(discovered, discovered + 2 * np.array(size) - 1, 0)

    @cached_property
    def _kinds(self) -> tuple[np.ndarray, np.ndarray]:
        """The edges and their kinds. A two-way edge leads the way that it was met."""
        (tails, heads), (begins, ends) = self._edges.T, self._times
        is_back = (begins[heads] <= begins[tails]) & (ends[tails] <= ends[heads])
        kinds = np.select(
            [self._parent[heads] == tails, is_back, begins[tails] < begins[heads]],
            [TREE, BACK, FORWARD], CROSS,
        )  # fmt: skip
        is_kept = self.directed | ((kinds != FORWARD) & (self._parent[tails] != heads))
        return self._edges[is_kept], kinds[is_kept]

    def _listed(self, numbers: Any) -> list[Any]:
        return list(map(self._names.node, numbers))

    @property
    def roots(self) -> list[Any]:
        """The first node of each tree."""
        return self._listed(self._order[self._parent[self._order] == 0].tolist())

    @cached_property
    def discovered(self) -> dict[Any, int]:
        """The time at which each node was expanded, in that order."""
        return dict(
            zip(self._listed(self._order), self._times[0][self._order].tolist(), strict=True)
        )

    @cached_property
    def finished(self) -> dict[Any, int]:
        """The time at which the search backed out of each node."""
        return dict(zip(self.discovered, self._times[1][self._order].tolist(), strict=True))

    @cached_property
    def edges(self) -> dict[tuple[Any, Any], EdgeKind]:
        """The kind of each (a, b). A two-way edge is listed once, as a tree edge or a back edge."""
        edges, kinds = self._kinds
        pairs = zip(*(self._listed(ends) for ends in edges.T.tolist()), strict=True)
        return dict(zip(pairs, (KINDS[kind] for kind in kinds.tolist()), strict=True))

    @cached_property
    def cycle(self) -> list[Any] | None:
        """The nodes of one cycle, with the first again at the end; or None if there is none."""
        edges, kinds = self._kinds
        if not len(back := edges[kinds == BACK]):
            return None
        tail, head = back[self._times[0][back[:, 0]].argmin()].tolist()
        chain = [head, tail]
        while chain[-1] != head:
            chain.append(self._parent[chain[-1]])
        return self._listed(chain[::-1])

    @property
    def _latest_first(self) -> list[int]:
        return self._order[np.argsort(-self._times[1][self._order])].tolist()

    @cached_property
    def topological_order(self) -> list[Any] | None:
        """The nodes so that every edge leads onwards; None with a cycle or with two-way edges."""
        has_order = self.cycle is None and (self.directed or not len(self._edges))
        return self._listed(self._latest_first) if has_order else None

    @cached_property
    def components(self) -> list[list[Any]]:
        """The groups of nodes that can all reach each other, by Kosaraju's second search."""
        tails, heads = self._edges[np.argsort(self._edges[:, 1])].T
        firsts = np.searchsorted(heads, np.arange(len(self._parent) + 1)).tolist()
        sources, seen, groups = tails.tolist(), set(), []
        for root in self._latest_first:
            if root in seen:
                continue
            seen.add(root)
            group = [root]
            for node in group:
                fresh = [
                    tail for tail in sources[firsts[node] : firsts[node + 1]] if tail not in seen
                ]
                seen.update(fresh)
                group += fresh
            groups.append(sorted(group, key=self._times[0].__getitem__))
        return [
            self._listed(group) for group in sorted(groups, key=lambda one: self._times[0][one[0]])
        ]
