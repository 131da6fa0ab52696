"""The heap for costs that may be negative, and the queue of Bellman and Ford, as Moore ran it.

A label's sign says whether its node is closed, so here labels are only zeros, and g is kept apart.
"""

import math
from typing import Any, NamedTuple, Self

import numpy as np

from ...jit import at, inline, wide
from .. import heap
from ..events import Events
from ..parts import (
    END,
    NO_ROOM,
    NODE,
    WAITING,
    Allocate,
    Labels,
    QueueSettings,
    accept,
    close,
    enter_traced,
    is_closed,
)
from ..policy import IF_CHEAPER, OLDEST, Policy
from .best_first import PUSHES, BestFirst, has_room, is_better, queue_offers

CYCLE = PUSHES + 1  # a node on a negative cycle, once one is found
_ROUNDING = 1e-12  # relative, so that a cycle that costs nothing is not taken for a negative one
_NODES_A_STEP = 16  # that looking for a cycle may visit, on average


class Signed(NamedTuple):
    labels: Labels
    entries: np.ndarray
    policy: Policy
    alphabet: np.ndarray
    events: Events
    g: np.ndarray  # float64 by node
    ages: np.ndarray  # int64 by node: of its latest entry
    walks: np.ndarray  # int64 by node: the last walk up the parents that came to it

    @classmethod
    def build(
        cls, labels: Labels, settings: QueueSettings, allocate: Allocate, entries: int
    ) -> Self:
        kinds = {"signed g": np.float64, "ages": np.int64, "walks": np.int64}
        own = (allocate(name, kind, len(labels.g), 0) for name, kind in kinds.items())
        return cls(*BestFirst.build(labels, settings, allocate, entries), *own)

    enter, empty = enter_traced, BestFirst.empty  # type: ignore[misc]

    def offer(
        self, parent: int, node: int, g: float, cost: float, is_legal: bool, offered: int
    ) -> int:
        policy, label, new = self.policy, self.labels.g[at(node)], self.g[at(parent)] + cost
        if label == math.inf or policy.reroutes != IF_CHEAPER:
            is_kept = is_better(policy, 0.0, label)
        elif policy.reopen:
            is_kept = new + _ROUNDING * (abs(new) + abs(cost)) < self.g[at(node)]
        else:
            is_kept = new < self.g[at(node)] and not is_closed(label)
        if is_legal and is_kept:
            self.g[at(node)] = new
        return accept(self.labels, parent, node, 0.0, is_legal and is_kept, offered)

    def take(self, heuristic: Any, offered: int, taken: int) -> int:
        labels, counts = self.labels, self.labels.counts
        if not has_room(self, offered, taken):
            return NO_ROOM
        for index in range(offered):
            node = labels.offers[at(index)] & NODE
            self.ages[at(node)] = counts[PUSHES] + index
            if labels.offers[at(index)] == node:  # it has no parent
                self.g[at(node)] = 0.0
        queue_offers(self, self.g, heuristic, offered, taken)
        if self.policy.reopen and taken % (len(labels.g) // _NODES_A_STEP + 1) == 0:
            counts[CYCLE] = _node_on_a_cycle(self)
        while counts[WAITING] and not (counts[END] or counts[CYCLE]):
            age, _, node = heap.pop(self.entries, counts[WAITING])
            counts[WAITING] -= 1
            is_latest = self.policy.takes != OLDEST or age == self.ages[at(node)]
            if is_latest and not is_closed(labels.g[at(node)]):
                return close(labels, node, taken)
        if self.policy.reopen and not (counts[END] or counts[CYCLE]):
            counts[CYCLE] = _node_on_a_cycle(self)  # one too slight to have gone round again
        return taken


@inline
def _node_on_a_cycle(queue: Signed) -> int:
    """Return a node that is its own ancestor, or 0. Only a negative cycle can make one."""
    labels = queue.labels
    for node in range(len(labels.g)):
        queue.walks[at(node)] = 0
    for first in range(1, len(labels.g)):
        node = first if labels.g[at(first)] != math.inf else 0
        while node and not queue.walks[at(node)]:
            queue.walks[at(node)], node = first, wide(labels.parent[at(node)])
        if node and queue.walks[at(node)] == first:
            return node
    return 0
