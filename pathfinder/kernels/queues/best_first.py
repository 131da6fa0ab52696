"""The general queue: a binary heap that follows any policy, and can write a trace.

Every other queue for a one-way search gives this one's order for some policy, only sooner.
"""

import math
from typing import Any, NamedTuple, Self

import numpy as np

from ...jit import at, inline, rarely, wide
from .. import events, heap
from ..events import Events
from ..parts import (
    END,
    NO_ROOM,
    NODE,
    QUEUE_COUNTS,
    WAITING,
    Allocate,
    Labels,
    QueueSettings,
    accept,
    adopt,
    close,
    enter_traced,
    estimate,
    is_closed,
    is_goal,
)
from ..policy import IF_CHEAPER, NEVER_AGAIN, NEWEST, Policy, rank

PUSHES = QUEUE_COUNTS


class BestFirst(NamedTuple):
    labels: Labels
    entries: np.ndarray  # a heap, in which an entry stays on after a better one has replaced it
    policy: Policy
    alphabet: np.ndarray
    events: Events

    @classmethod
    def build(
        cls, labels: Labels, settings: QueueSettings, allocate: Allocate, entries: int
    ) -> Self:
        room = allocate("entries", np.int64, heap.ENTRY * entries)
        return cls(labels, room, settings.policy, settings.alphabet, settings.events)

    def enter(self, start: int) -> int:
        return enter_traced(self, start)

    def offer(
        self, parent: int, node: int, g: float, cost: float, is_legal: bool, offered: int
    ) -> int:
        is_kept = is_legal & is_better(self.policy, g + cost, self.labels.g[at(node)])
        return accept(self.labels, parent, node, g + cost, is_kept, offered)

    def take(self, heuristic: Any, offered: int, taken: int) -> int:
        labels, policy, counts = self.labels, self.policy, self.labels.counts
        if rarely(not has_room(self, offered, taken)):
            return NO_ROOM
        if rarely(policy.stops_early):
            offered = _up_to_a_goal(labels, heuristic.goals, offered)
        # The best of the new entries is held back, since it often leaves again at once.
        size, held = counts[WAITING], heap.LAST
        for index in range(offered):
            entry = _entry(self, labels.g, heuristic, index, offered, taken)
            held, other = heap.in_order(held, entry)
            if index:
                size = heap.push(self.entries, size, other)
        if rarely(counts[END] != 0):
            counts[WAITING] = heap.push(self.entries, size, held)
            return taken
        node = held[2]
        if offered and size and heap.precedes(heap.entry_at(self.entries, 0), held):
            node = heap.replace(self.entries, size, held)[2]
        while size and (not node or is_closed(labels.g[at(node)])):
            node, size = heap.pop(self.entries, size)[2], size - 1
        counts[WAITING] = size
        if rarely(policy.bands != 0) and node and is_goal(heuristic.goals, node):
            node = _cheapest_goal(labels, heuristic.goals, node)
        return close(labels, node, taken) if node else taken

    def empty(self) -> None:
        for slot in range(self.labels.counts[WAITING]):
            self.labels.g[at(heap.entry_at(self.entries, slot)[2])] = math.inf


@inline
def is_better(policy: Policy, g: float, known: float) -> bool:
    if policy.reroutes == IF_CHEAPER:
        return g < (abs(known) if policy.reopen else known)
    return known == math.inf if policy.reroutes == NEVER_AGAIN else not is_closed(known)


@inline
def has_room(queue: Any, offered: int, taken: int) -> bool:
    return (
        queue.labels.counts[WAITING] + offered <= heap.capacity(queue.entries)
        and taken < len(queue.labels.order)
        and events.has_room(queue.events, offered)
    )


@inline
def queue_offers(queue: Any, gs: np.ndarray, heuristic: Any, offered: int, taken: int) -> None:
    """Put the offers in the heap, for a queue that has this one's fields and is in less haste."""
    labels, policy, counts = queue.labels, queue.policy, queue.labels.counts
    if policy.stops_early:
        offered = _up_to_a_goal(labels, heuristic.goals, offered)
    for index in range(offered):
        entry = _entry(queue, gs, heuristic, index, offered, taken)
        counts[WAITING] = heap.push(queue.entries, counts[WAITING], entry)


@inline
def _entry(
    queue: Any, gs: np.ndarray, heuristic: Any, index: int, offered: int, taken: int
) -> heap.Entry:
    """Adopt an offer, write it in the trace, and return its entry."""
    labels, policy = queue.labels, queue.policy
    # A stack is filled backwards, so that the first successor comes out first.
    node = adopt(labels, offered - 1 - index if policy.takes == NEWEST else index)
    g, h = gs[at(node)], estimate(heuristic, node)
    events.write(queue.events, node, wide(labels.parent[at(node)]), taken, g, h)
    labels.counts[PUSHES] += 1
    return rank(policy, node, g, h, labels.counts[PUSHES] - 1, queue.alphabet)


@inline
def _up_to_a_goal(labels: Labels, goals: np.ndarray, offered: int) -> int:
    """End the search at the first goal among the offers, and return how many lead up to it."""
    count = offered
    for index in range(offered):
        node = labels.offers[at(index)] & NODE
        if index >= count:
            labels.g[at(node)] = math.inf
        elif is_goal(goals, node):
            labels.counts[END], count = node, index + 1
    return count


@inline
def _cheapest_goal(labels: Labels, goals: np.ndarray, first: int) -> int:
    """Return the goal to take in place of the first to leave a band, which is not sorted."""
    best = first
    for goal in goals:
        best = goal if labels.g[at(goal)] < labels.g[at(best)] else best
    if best != first:
        labels.g[at(first)] = math.inf  # it has left the heap
    return best
