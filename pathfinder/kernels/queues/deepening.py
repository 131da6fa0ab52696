"""The queue of the deepening searches: a stack, within a bound that may rise when it empties.

It remembers only the current path, whose nodes are closed. So a node may be on the stack more than
once, and is expanded again for each way to it.
"""

import math
from typing import Any, NamedTuple, Self

import numpy as np

from ...jit import at, inline, wide
from .. import events
from ..events import Events
from ..parts import (
    END,
    NO_ROOM,
    NODE,
    NODE_BITS,
    QUEUE_COUNTS,
    WAITING,
    Allocate,
    Labels,
    QueueSettings,
    enter_traced,
    estimate,
    is_closed,
    is_goal,
)
from ..policy import Policy

TIP, DEPTH, START = range(QUEUE_COUNTS, QUEUE_COUNTS + 3)  # TIP is the path's last node
BOUND, NEXT_BOUND = range(2)


class Deepening(NamedTuple):
    """The bound is on g + h, or on the depth if the policy gives h no weight."""

    labels: Labels
    entries: np.ndarray  # int64: offers, with the newest last
    policy: Policy
    entry_g: np.ndarray  # float64 by entry
    offer_g: np.ndarray  # float64 by offer
    bounds: np.ndarray  # two float64
    events: Events  # the start's row has the round's bound in place of its g

    @classmethod
    def build(
        cls, labels: Labels, settings: QueueSettings, allocate: Allocate, entries: int
    ) -> Self:
        stack = allocate("entries", np.int64, entries)
        return cls(
            labels, stack, settings.policy, allocate("entry g", np.float64, len(stack)),
            allocate("offer g", np.float64, len(labels.offers)), allocate("bounds", np.float64, 2),
            settings.events,
        )  # fmt: skip

    def enter(self, start: int) -> int:
        return enter_traced(self, start)

    def offer(
        self, parent: int, node: int, g: float, cost: float, is_legal: bool, offered: int
    ) -> int:
        self.labels.offers[at(offered)] = parent << NODE_BITS | node
        self.offer_g[at(offered)] = g + cost
        return offered + wide(is_legal & (not is_closed(self.labels.g[at(node)])))

    def take(self, heuristic: Any, offered: int, taken: int) -> int:
        labels, counts = self.labels, self.labels.counts
        if (
            counts[WAITING] + offered >= len(self.entries)
            or taken == len(labels.order)
            or not events.has_room(self.events, offered + 1)
        ):
            return NO_ROOM
        if not taken:
            counts[START], offered = labels.offers[0], 0
            first = min(estimate(heuristic, counts[START]), 1e300)
            self.bounds[NEXT_BOUND] = first if self.policy.bound < 0 else float(self.policy.bound)
        kept = _keep_within_bound(self, heuristic, offered)
        for index in range(kept - 1, -1, -1):  # so that the first successor comes out first
            _push(self, heuristic, labels.offers[at(index)], self.offer_g[at(index)], taken)
        if not counts[WAITING]:
            if self.bounds[NEXT_BOUND] == math.inf or (taken and self.policy.bound >= 0):
                return taken
            self.bounds[BOUND], self.bounds[NEXT_BOUND] = self.bounds[NEXT_BOUND], math.inf
            _push(self, heuristic, counts[START], 0.0, taken)
            kept = 1
        last = counts[WAITING] - kept  # the last successor is the lowest of them
        if self.policy.stops_early and kept and is_goal(heuristic.goals, self.entries[last] & NODE):
            counts[END] = _walk_to(self, last)
            return taken
        counts[WAITING] -= 1
        labels.order[at(taken)] = _walk_to(self, counts[WAITING])
        return taken + 1

    def empty(self) -> None:
        _back_up(self.labels, 0)


@inline
def _keep_within_bound(queue: Deepening, heuristic: Any, offered: int) -> int:
    """Leave only the offers that are to be visited, and return how many."""
    offers, kept = queue.labels.offers, 0
    for index in range(offered):
        node, g = offers[at(index)] & NODE, queue.offer_g[at(index)]
        f = (
            g + estimate(heuristic, node)
            if queue.policy.weight
            else float(queue.labels.counts[DEPTH])
        )
        if f > queue.bounds[BOUND]:
            queue.bounds[NEXT_BOUND] = min(queue.bounds[NEXT_BOUND], f)
            continue
        offers[at(kept)], queue.offer_g[at(kept)] = offers[at(index)], g
        kept += 1
        if queue.policy.stops_early and is_goal(heuristic.goals, node):
            break
    return kept


@inline
def _push(queue: Deepening, heuristic: Any, entry: int, g: float, step: int) -> None:
    top = at(queue.labels.counts[WAITING])
    queue.entries[top], queue.entry_g[top] = entry, g
    queue.labels.counts[WAITING] += 1
    if len(queue.events.nodes):
        node, parent = entry & NODE, entry >> NODE_BITS
        shown = g if parent else queue.bounds[BOUND]
        events.write(queue.events, node, parent, step, shown, estimate(heuristic, node))


@inline
def _back_up(labels: Labels, node: int) -> None:
    while labels.counts[TIP] != node:
        tip = at(labels.counts[TIP])
        labels.g[tip], labels.counts[TIP] = math.inf, labels.parent[tip]
        labels.counts[DEPTH] -= 1


@inline
def _walk_to(queue: Deepening, place: int) -> int:
    """Make the path end with this entry of the stack, and return its node."""
    labels, entry = queue.labels, queue.entries[at(place)]
    node, parent = entry & NODE, entry >> NODE_BITS
    _back_up(labels, parent)
    labels.g[at(node)], labels.parent[at(node)] = -queue.entry_g[at(place)], parent
    labels.counts[TIP] = node
    labels.counts[DEPTH] += 1
    return node
