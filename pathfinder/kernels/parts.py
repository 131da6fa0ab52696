"""What the engine asks of its three parts: an expander, a queue and a heuristic.

Each part is a NamedTuple of arrays and numbers. A call to a function here is compiled as the method
of the same name in its first argument's class, and any body here is the default. Nodes are
numbered from 1, and 0 is none.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ..jit import at, by_first_argument, inline, select, sort_key, wide
from .events import Events
from .policy import Policy

# How the engine stops. After the last two, the caller makes a buffer larger and calls it again.
FOUND, UNREACHABLE, BLOCKED, PAUSED, NEEDS_ROOM, PATH_FULL = range(6)
NO_ROOM = -1  # from `take`

# The places in `Labels.counts`. WAITING counts the queue's entries, and the rest are its own.
OFFERED, TAKEN, EXPANDED, END, BEGUN, WAITING, QUEUE_COUNTS = range(7)
COUNTS = QUEUE_COUNTS + 7

NODE_BITS = 32
NODE = (1 << NODE_BITS) - 1
PARENT_BITS = 28  # enough for the largest world
PARENT = (1 << PARENT_BITS) - 1


class Labels(NamedTuple):
    """What a search knows, apart from the order of its frontier.

    A fused queue does without `g`. Its `parent` is of its `label_type`, and is the largest number
    until the node is reached. It may hold more above its low PARENT_BITS.
    """

    g: np.ndarray  # float64 by node: infinite until it is reached, and negated once it is taken
    parent: np.ndarray  # int32 by node, set when it is queued
    offers: np.ndarray  # int64 parent << NODE_BITS | node: those accepted, and not yet queued
    order: np.ndarray  # int32: the nodes, as they are taken
    counts: np.ndarray  # int64


class QueueSettings(NamedTuple):
    policy: Policy
    alphabet: np.ndarray  # int32 by node: its place by name, if ties need that; otherwise empty
    events: Events


Allocate = Callable[..., np.ndarray]  # takes a name, a type, a least length and perhaps a filling


# An expander. In Python it also has `most_offers()`, for one expansion.


@by_first_argument
def is_ready(self: Any, node: int) -> bool:
    """Prepare to test a node and expand it. If not, the engine stops to be given new parts."""
    return True


@by_first_argument
def successors(self: Any, node: int, g: float, queue: Any, offered: int) -> int:
    """Make an `offer` for each move out of a node, and return the new count of offers."""
    raise NotImplementedError


@by_first_argument
def predecessors(self: Any, node: int, g: float, queue: Any, offered: int) -> int:
    """Do the same for each move into a node. Only two-way searches and floods need this."""
    raise NotImplementedError


@by_first_argument
def anticipate(self: Any, labels: Labels, node: int) -> None:
    """Prefetch what expanding a node will read. It is called only if several nodes are taken."""


@by_first_argument
def retrace(self: Any, labels: Labels, node: int, path: np.ndarray, row: int) -> tuple[int, float]:
    """Write the way to a node so that it ends before `row`, and return its first row and its cost.

    The first row is negative if the way does not fit.
    """
    raise NotImplementedError


@by_first_argument
def price(self: Any, path: np.ndarray, first: int, end: int) -> float:
    """Return the cost of the legal moves between these rows of a path."""
    raise NotImplementedError


# A queue, which has its `labels` as a field. Python makes one with `build(labels, settings,
# allocate, entries)`, and calls that again to give it room for more entries.


@by_first_argument
def enter(self: Any, start: int) -> int:
    """Offer the start, and return the count of offers."""
    return accept(self.labels, 0, start, 0.0, True, 0)


@by_first_argument
def offer(
    self: Any, parent: int, node: int, g: float, cost: float, is_legal: bool, offered: int
) -> int:
    """Consider the move to a node from a parent that has this g, and return the count of offers.

    An illegal move may be offered too, because that is quicker than a branch to skip it.
    """
    raise NotImplementedError


@by_first_argument
def offer_four(
    self: Any, parent: int, nodes: Any, g: float, costs: Any, legal: int, offered: int
) -> int:
    """Consider the moves to four distinct nodes, for each of which `legal` has a bit."""
    offered = offer(self, parent, nodes[0], g, costs[0], legal & 1 != 0, offered)
    offered = offer(self, parent, nodes[1], g, costs[1], legal & 2 != 0, offered)
    offered = offer(self, parent, nodes[2], g, costs[2], legal & 4 != 0, offered)
    return offer(self, parent, nodes[3], g, costs[3], legal & 8 != 0, offered)


@by_first_argument
def take(self: Any, heuristic: Any, offered: int, taken: int) -> int:
    """Queue the offers, move the next nodes to `order`, and return how many it then has.

    It may take several, if expanding one cannot change which comes next. It takes none if the
    search is over, after setting `counts[END]` if it has itself found the goal.
    """
    raise NotImplementedError


@by_first_argument
def empty(self: Any) -> None:
    """Make every waiting node unreached, and drop them all."""


# A heuristic, which has the `goals` as a field: int64, in ascending order. Node 0 is never met,
# so a search with only that goal runs to its end.


@by_first_argument
def aim(self: Any) -> None:
    """Work out whatever depends on the goals, which have just been set."""


@by_first_argument
def estimate(self: Any, node: int) -> float:
    """Return h."""
    raise NotImplementedError


# What the parts share.


@inline
def first_at_least(values: np.ndarray, value: int) -> int:
    """Return the place of a value in an ascending array, or the place where it would go."""
    low, high = 0, len(values)
    while low < high:
        middle = (low + high) >> 1
        low, high = (middle + 1, high) if values[at(middle)] < value else (low, middle)
    return low


@inline
def is_goal(goals: np.ndarray, node: int) -> bool:
    place = first_at_least(goals, node)
    return place < len(goals) and goals[at(place)] == node


@inline
def is_closed(g: float) -> bool:
    """Say whether this is the g of a node that has been taken. The start's is then -0.0."""
    return sort_key(g) < 0


@inline
def accept(labels: Labels, parent: int, node: int, g: float, is_better: bool, offered: int) -> int:
    """Record an offer if it is better. Both stores always happen, as no branch here predicts."""
    labels.g[at(node)] = select(is_better, g, labels.g[at(node)])
    labels.offers[at(offered)] = parent << NODE_BITS | node
    return offered + wide(is_better)


@inline
def enter_traced(self: Any, start: int) -> int:
    self.events.used[0] = 0  # it may have begun as plain Python, and be starting again
    return accept(self.labels, 0, start, 0.0, True, 0)


def offer_if_cheaper(
    self: Any, parent: int, node: int, g: float, cost: float, is_legal: bool, offered: int
) -> int:
    is_cheaper = is_legal & (sort_key(g + cost) < sort_key(self.labels.g[at(node)]))
    return accept(self.labels, parent, node, g + cost, is_cheaper, offered)


@inline
def adopt(labels: Labels, index: int) -> int:
    """Give an offer's node its parent, and return the node."""
    entry = labels.offers[at(index)]
    labels.parent[at(entry & NODE)] = entry >> NODE_BITS
    return entry & NODE


@inline
def close(labels: Labels, node: int, taken: int) -> int:
    """Take a node unless it has been taken before, and return how many are taken."""
    g = labels.g[at(node)]
    labels.g[at(node)], labels.order[at(taken)] = -abs(g), node
    return taken + wide(not is_closed(g))


@inline
def parent_of(parents: np.ndarray, node: int) -> int:
    return wide(parents[at(node)]) & PARENT


@inline
def is_swept(labels: Labels) -> bool:
    """Say whether so many nodes were taken that clearing every label is the quicker way."""
    return 8 * labels.counts[TAKEN] >= len(labels.parent)


@inline
def forget(labels: Labels, entries: np.ndarray, first: int, end: int) -> None:
    """Make the nodes in the low bits of these entries unreached."""
    unreached = 0 if len(labels.g) else labels.parent[0]
    for index in range(first, first if is_swept(labels) else end):
        if len(labels.g):
            labels.g[at(entries[at(index)] & NODE)] = math.inf
        else:
            labels.parent[at(entries[at(index)] & NODE)] = unreached


class Listing(NamedTuple):
    """Stands in for a queue, to write down the moves that an expander offers."""

    nodes: np.ndarray  # int32
    costs: np.ndarray  # float64

    @classmethod
    def blank(cls, length: int) -> "Listing":
        return cls(np.empty(length + 1, np.int32), np.empty(length + 1))

    def offer(
        self, parent: int, node: int, g: float, cost: float, is_legal: bool, offered: int
    ) -> int:
        self.nodes[at(offered)], self.costs[at(offered)] = node, g + cost
        return offered + wide(is_legal)
