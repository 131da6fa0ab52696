"""The queue of beam search and hill climbing, which go level by level and keep only the best."""

import math
from typing import Any, NamedTuple, Self

import numpy as np

from ...jit import at, inline, wide
from .. import events, heap
from ..events import DROPPED, Events
from ..parts import (
    END,
    NO_ROOM,
    WAITING,
    Allocate,
    Labels,
    QueueSettings,
    close,
    enter_traced,
    estimate,
    forget,
)
from ..policy import Policy
from .best_first import PUSHES, BestFirst, has_room, queue_offers

# In `line`: the next node to take, the end of those that were kept, and the end of all.
FRONT, KEPT, LINED = range(PUSHES + 1, PUSHES + 4)


class Beam(NamedTuple):
    """The heap has the next level. A node that is dropped is never queued again."""

    labels: Labels
    entries: np.ndarray
    policy: Policy
    alphabet: np.ndarray
    events: Events
    line: np.ndarray  # int32: each level that has left the heap, the best first

    @classmethod
    def build(
        cls, labels: Labels, settings: QueueSettings, allocate: Allocate, entries: int
    ) -> Self:
        line = allocate("levels", np.int32, len(labels.g))
        return cls(*BestFirst.build(labels, settings, allocate, entries), line)

    enter, offer = enter_traced, BestFirst.offer  # type: ignore[misc]

    def take(self, heuristic: Any, offered: int, taken: int) -> int:
        labels, counts = self.labels, self.labels.counts
        if not (
            has_room(self, offered, taken)
            and events.has_room(self.events, 2 * offered + counts[WAITING])
        ):
            return NO_ROOM
        queue_offers(self, labels.g, heuristic, offered, taken)
        if counts[FRONT] == counts[KEPT] and not counts[END]:
            _line_up(self, heuristic, taken)
        if counts[FRONT] == counts[KEPT] or counts[END]:
            return taken
        counts[FRONT] += 1
        return close(labels, wide(self.line[at(counts[FRONT] - 1)]), taken)

    def empty(self) -> None:
        for slot in range(self.labels.counts[WAITING]):
            self.labels.g[at(heap.entry_at(self.entries, slot)[2])] = math.inf
        forget(self.labels, self.line, 0, self.labels.counts[LINED])


@inline
def _line_up(beam: Beam, heuristic: Any, taken: int) -> None:
    counts = beam.labels.counts
    counts[FRONT] = counts[KEPT] = counts[LINED]
    while counts[WAITING]:
        node = heap.pop(beam.entries, counts[WAITING])[2]
        beam.line[at(counts[LINED])] = node
        counts[WAITING], counts[LINED] = counts[WAITING] - 1, counts[LINED] + 1
        is_kept = counts[KEPT] - counts[FRONT] < beam.policy.bound
        if is_kept and beam.policy.must_improve and taken:
            current = wide(beam.labels.order[at(taken - 1)])
            is_kept = estimate(heuristic, node) < estimate(heuristic, current)
        if is_kept:
            counts[KEPT] += 1
        else:
            events.write(beam.events, node, DROPPED, taken, 0.0, 0.0)
