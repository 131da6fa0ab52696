"""A plain queue and a plain stack, which never look at a cost. Their g counts moves."""

import math
from typing import Any, NamedTuple, Self

import numpy as np

from ...jit import at
from ..parts import (
    NO_ROOM,
    NODE,
    WAITING,
    Allocate,
    Labels,
    QueueSettings,
    accept,
    adopt,
    close,
    forget,
    is_closed,
)


class Fifo(NamedTuple):
    """Nodes leave in the order that they join, so `order` is itself the queue."""

    labels: Labels

    @classmethod
    def build(
        cls, labels: Labels, settings: QueueSettings, allocate: Allocate, entries: int
    ) -> Self:
        return cls(labels)

    def offer(
        self, parent: int, node: int, g: float, cost: float, is_legal: bool, offered: int
    ) -> int:
        is_new = is_legal & (self.labels.g[at(node)] == math.inf)
        return accept(self.labels, parent, node, g + 1, is_new, offered)

    def take(self, heuristic: Any, offered: int, taken: int) -> int:
        for index in range(offered):
            close(self.labels, adopt(self.labels, index), taken + index)
        return taken + offered


class Lifo(NamedTuple):
    """A node may be on the stack several times, and its newest entry counts."""

    labels: Labels
    entries: np.ndarray  # int64: offers, with the newest last

    @classmethod
    def build(
        cls, labels: Labels, settings: QueueSettings, allocate: Allocate, entries: int
    ) -> Self:
        return cls(labels, allocate("entries", np.int64, entries))

    def offer(
        self, parent: int, node: int, g: float, cost: float, is_legal: bool, offered: int
    ) -> int:
        is_open = is_legal & (not is_closed(self.labels.g[at(node)]))
        return accept(self.labels, parent, node, g + 1, is_open, offered)

    def take(self, heuristic: Any, offered: int, taken: int) -> int:
        labels, height = self.labels, self.labels.counts[WAITING]
        if height + offered > len(self.entries):
            return NO_ROOM
        for index in range(1, offered):  # backwards, so that the second successor is on top
            self.entries[at(height)], height = labels.offers[at(offered - index)], height + 1
        is_waiting = offered > 0
        while height and not is_waiting:
            height -= 1
            labels.offers[0] = self.entries[at(height)]
            is_waiting = not is_closed(labels.g[at(labels.offers[0] & NODE)])
        labels.counts[WAITING] = height
        return close(labels, adopt(labels, 0), taken) if is_waiting else taken

    def empty(self) -> None:
        forget(self.labels, self.entries, 0, self.labels.counts[WAITING])
