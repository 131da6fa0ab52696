"""Dial's buckets, for an f that is a whole number. A successor may join the current bucket."""

from typing import Any

from ...jit import at, inline, wide
from ..parts import (
    NO_ROOM,
    NODE,
    NODE_BITS,
    WAITING,
    adopt,
    close,
    estimate,
    is_closed,
    offer_if_cheaper,
)
from ..policy import DEEPER
from .ring import BACK, BAND, FRONT, Ring, detach_next, file_offers, follow, release
from .sorting import sort_distinct


class Buckets(Ring):
    offer = offer_if_cheaper

    def take(self, heuristic: Any, offered: int, taken: int) -> int:
        labels, counts = self.labels, self.labels.counts
        if counts[WAITING] + offered >= len(self.entries):
            return NO_ROOM
        for index in range(offered):
            node = adopt(labels, index)
            f = int(labels.g[at(node)] + estimate(heuristic, node))
            counts[BAND] = counts[BAND] if taken else f
            labels.offers[at(index)] = f - counts[BAND] << NODE_BITS | node
        file_offers(self, offered)
        while True:
            place = at(counts[BAND] & (len(self.heads) - 1))
            slot = wide(self.heads[place])
            if slot:  # it is newer and deeper than any in the line
                node, self.heads[place] = follow(self, slot)
                self.entries[at(slot)] = node
                release(self, slot, slot, 1)
            elif counts[FRONT] < counts[BACK]:
                node = self.line[at(counts[FRONT])] & NODE
                counts[FRONT] += 1
            elif counts[WAITING]:
                _line_up(self)
                continue
            else:
                return taken
            if not is_closed(labels.g[at(node)]):
                return close(labels, node, taken)


@inline
def _line_up(ring: Buckets) -> None:
    """Move the next bucket's open nodes to `line`. For DEEPER, sort them by larger g, then node."""
    counts = ring.labels.counts
    slot = last = head = detach_next(ring)
    count = length = 0
    while slot:
        last, count, (node, slot) = slot, count + 1, follow(ring, slot)
        g = ring.labels.g[at(node)]
        ring.line[at(length)] = (counts[BAND] - int(abs(g))) << NODE_BITS | node
        length += wide(not is_closed(g))
    release(ring, head, last, count)
    counts[FRONT] = sort_distinct(ring.line, 0, length, length) if ring.policy.ties == DEEPER else 0
    counts[BACK] = counts[FRONT] + length
