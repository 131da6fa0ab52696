"""Dinitz's buckets, for bands that are narrower than the least by which a move raises f.

Nothing in such a band can improve the way to anything else in it, so all of it is taken at once.
That leaves plain passes, of expanding, filing and taking, with no branch that is hard to predict.
"""

from typing import Any

from ...jit import at, inline, select, sort_key, wide
from ..heap import NEVER
from ..parts import (
    NO_ROOM,
    NODE_BITS,
    WAITING,
    accept,
    adopt,
    close,
    estimate,
    offer_if_cheaper,
)
from ..policy import band_of
from .ring import BAND, Ring, detach_next, file_offers, follow, release


class Bands(Ring):
    offer = offer_if_cheaper

    def offer_four(
        self, parent: int, nodes: Any, g: float, costs: Any, legal: int, offered: int
    ) -> int:
        """Compare them all before recording any, as a read waits for the record before it."""
        labels, cheaper = self.labels, 0
        for way in range(4):
            new, known = g + costs[way], labels.g[at(nodes[way])]
            is_cheaper = (legal >> way & 1 != 0) & (sort_key(new) < sort_key(known))
            labels.g[at(nodes[way])] = select(is_cheaper, new, known)
            cheaper |= wide(is_cheaper) << way
        for way in range(4):
            labels.offers[at(offered)] = parent << NODE_BITS | nodes[way]
            offered += cheaper >> way & 1
        return offered

    def take(self, heuristic: Any, offered: int, taken: int) -> int:
        labels, counts, first = self.labels, self.labels.counts, taken
        if counts[WAITING] + offered >= min(len(self.entries), len(labels.order) - taken):
            return NO_ROOM
        if not taken:
            counts[BAND] = NEVER
            for index in range(offered):
                counts[BAND] = min(counts[BAND], _band(self, heuristic, adopt(labels, index)))
        band = counts[BAND]
        for index in range(offered):  # apart from filing, whose stores would hold up these loads
            node = adopt(labels, index)
            labels.offers[at(index)] = _band(self, heuristic, node) - band << NODE_BITS | node
        file_offers(self, offered)
        while counts[WAITING] and taken == first:
            slot = last = head = detach_next(self)
            count = 0
            while slot:
                last, count, (node, slot) = slot, count + 1, follow(self, slot)
                taken = close(labels, node, taken)
            release(self, head, last, count)
        return taken


class WideBands(Bands):
    """The Δ-stepping of Meyer and Sanders, to flood a graph, where an edge may cost nothing.

    A band may then improve its own nodes, and those are taken again.
    """

    def offer(
        self, parent: int, node: int, g: float, cost: float, is_legal: bool, offered: int
    ) -> int:
        is_cheaper = is_legal & (g + cost < abs(self.labels.g[at(node)]))
        return accept(self.labels, parent, node, g + cost, is_cheaper, offered)


@inline
def _band(ring: Ring, heuristic: Any, node: int) -> int:
    h = estimate(heuristic, node) if ring.policy.weight else 0.0
    return band_of(ring.policy, ring.labels.g[at(node)], h)
