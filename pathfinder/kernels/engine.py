"""The one loop behind every search, field and range, on any world.

offer the start to the frontier
while the frontier has nodes:
    take the next node, as the queue ranks them
    stop if it is a goal
    offer each of its successors to the frontier, which keeps those that are better

All its state is in arrays, so it can stop after any expansion and carry on. A whole search is one
long slice.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from ..jit import (
    Pinned,
    at,
    by_first_argument,
    checkpoint,
    fixed_kernel,
    inline,
    kernel,
    rarely,
    sort_key,
    wide,
)
from .parts import (
    BEGUN,
    BLOCKED,
    END,
    EXPANDED,
    FOUND,
    NEEDS_ROOM,
    NO_ROOM,
    OFFERED,
    PATH_FULL,
    PAUSED,
    TAKEN,
    UNREACHABLE,
    Labels,
    accept,
    aim,
    anticipate,
    empty,
    enter,
    forget,
    is_goal,
    is_ready,
    is_swept,
    parent_of,
    retrace,
    successors,
    take,
)
from .regions import Forest, region_of

# The status, the cost, the path's first row and the count of expansions.
Answer = tuple[int, float, int, int]
# The int64 columns of a batch. COST holds the bits of a float.
START, GOAL, STATUS, COST, ROW, EXPANSIONS = COLUMNS = range(6)
NO_BATCH = np.empty((0, len(COLUMNS)), np.int64)
RESUME, CLEAR = 0, -1  # in place of a start

_AHEAD = 4  # expansions, which take about as long as a read from memory
_STRETCH = 1024  # of effort, between two checkpoints


class Search(NamedTuple):
    expander: Any
    queue: Any
    heuristic: Any
    most_offers: int  # from one expansion
    effort: int  # roughly, of one expansion
    max_cost: float  # a node whose g is above this has no successors
    is_open: np.ndarray  # uint8 by node
    regions: Forest  # to turn down a goal that is out of reach; or empty
    path: np.ndarray  # int64 rows, filled from the end; empty to leave the labels for the caller


@by_first_argument
def expand(search: Search, until: int) -> int:
    """Search on until there have been this many expansions in all, and return why it stopped."""
    queue, goals, labels = search.queue, search.heuristic.goals, search.queue.labels
    offered, taken, expanded = labels.counts[OFFERED], labels.counts[TAKEN], labels.counts[EXPANDED]
    room, status = len(labels.offers) - search.most_offers, PAUSED
    first_goal, spread = goals[0], goals[at(len(goals) - 1)] - goals[0]
    while status == PAUSED:
        # Take the next node, or several if their order cannot matter.
        if expanded == taken:
            more = take(queue, search.heuristic, offered, taken)
            if rarely(more <= taken):
                status, offered = (NEEDS_ROOM, offered) if more == NO_ROOM else (UNREACHABLE, 0)
                break
            offered, taken = 0, more
        if rarely(expanded == until):
            break
        for index in range(expanded, min(taken, until)):
            node = wide(labels.order[at(index)])
            if rarely(offered >= room or not is_ready(search.expander, node)):
                status = NEEDS_ROOM
                break
            expanded = index + 1
            if index + _AHEAD < taken:
                anticipate(search.expander, labels, wide(labels.order[at(index + _AHEAD)]))

            # Stop if it is a goal.
            if rarely(at(node - first_goal) <= at(spread)) and is_goal(goals, node):
                labels.counts[END], status = _cheapest_goal(labels, goals, index, taken), FOUND
                break

            # Offer each of its successors.
            g = abs(labels.g[at(node)])
            if g <= search.max_cost:
                offered = successors(search.expander, node, g, queue, offered)

    labels.counts[OFFERED], labels.counts[TAKEN], labels.counts[EXPANDED] = offered, taken, expanded
    return FOUND if labels.counts[END] else status


@inline
def _cheapest_goal(labels: Labels, goals: np.ndarray, first: int, end: int) -> int:
    """Of nodes that were taken together, and so in no order, put the cheapest goal first."""
    for place in range(first + 1, end if len(goals) > 1 else first):
        best, other = wide(labels.order[first]), wide(labels.order[place])
        if labels.g[other] > labels.g[best] and is_goal(goals, other):  # both are negated
            labels.order[first], labels.order[place] = other, best
    return wide(labels.order[first])


@inline
def _clear(queue: Any) -> None:
    """Make every node unreached, in time that follows the size of the last search."""
    labels = queue.labels
    empty(queue)
    forget(labels, labels.offers, 0, labels.counts[OFFERED])
    forget(labels, labels.order, 0, labels.counts[TAKEN])
    if is_swept(labels):
        unreached = labels.parent[0]
        for node in range(len(labels.g)):
            labels.g[at(node)] = math.inf
        for node in range(0 if len(labels.g) else len(labels.parent)):
            labels.parent[at(node)] = unreached
    for place in range(len(labels.counts)):
        labels.counts[place] = 0


@inline
def _refusal(search: Search, start: int) -> int:
    """Return the status of a search that need not begin, or else FOUND."""
    goals, regions = search.heuristic.goals, search.regions
    if not (search.is_open[at(start)] and (search.is_open[at(goals[0])] or not goals[0])):
        return BLOCKED
    for index in range(len(goals) if len(regions.labels) else 0):
        if region_of(regions, start) == region_of(regions, goals[index]):
            return FOUND
    return UNREACHABLE if len(regions.labels) else FOUND


@inline
def _answer(search: Search, start: int, until: int, row: int) -> Answer:
    labels = search.queue.labels
    counts, status = labels.counts, FOUND
    if start != RESUME:
        status = _refusal(search, start)
        counts[OFFERED] = enter(search.queue, start) if status == FOUND else 0
    if status == FOUND and not counts[BEGUN]:
        aim(search.heuristic)
        counts[BEGUN] = 1
    stretch = _STRETCH // search.effort + 1
    while status == FOUND and not counts[END]:
        status = expand(search, min(counts[EXPANDED] + stretch, until))
        if status == PAUSED and counts[EXPANDED] < until:
            checkpoint(counts[EXPANDED] * search.effort, stretch * search.effort)
            status = FOUND
    if status != FOUND or not len(search.path):
        return status, math.inf, row, counts[EXPANDED]
    row, cost = retrace(search.expander, labels, counts[END], search.path, row)
    return FOUND if row >= 0 else PATH_FULL, cost, row, counts[EXPANDED]


@kernel
def run(pinned: Pinned, start: int, until: int, batch: np.ndarray) -> Answer:
    """Begin or resume a search. If `batch` has rows, answer each of those until a buffer fills.

    The labels are cleared once a path has been written, though `order` can still be read. One
    kernel does all this, so that each set of parts is compiled once.
    """
    search = pinned.value
    counts, row = search.queue.labels.counts, len(search.path)
    index, work, is_stale = 0, 0, start != RESUME or len(batch) > 0
    status, cost, expanded = PAUSED, math.inf, 0
    while True:
        if is_stale and counts[BEGUN]:
            _clear(search.queue)
        if index == max(len(batch), 1) or start == CLEAR:
            return status, cost, row, expanded
        if len(batch):
            checkpoint(work, expanded + 1)
            start, search.heuristic.goals[0] = batch[index, START], batch[index, GOAL]
        status, cost, row, expanded = _answer(search, start, until, row)
        if len(batch):
            batch[index, STATUS], batch[index, COST] = status, sort_key(cost)
            batch[index, ROW], batch[index, EXPANSIONS] = row, expanded
        if status >= NEEDS_ROOM:  # or PATH_FULL
            return status, cost, row, expanded
        index, work = index + 1, work + expanded + 1
        is_stale = cost < math.inf or len(batch) > 0


@fixed_kernel
def seed(labels: Labels, nodes: np.ndarray, values: np.ndarray) -> None:
    """Offer these nodes as starts, each with its own g or all with one. Then resume the search."""
    for index in range(len(nodes)):
        node, g = nodes[index], values[index % len(values)]
        offered = labels.counts[OFFERED]
        labels.counts[OFFERED] = accept(labels, 0, node, g, g < labels.g[at(node)], offered)


@kernel
def ancestors(parent: np.ndarray, node: int, chain: np.ndarray) -> int:
    """Write a node, its parent and so on, as many as fit, and return how many."""
    count = 0
    while node and count < len(chain):
        chain[at(count)], node = node, parent_of(parent, node)
        count += 1
        checkpoint(count)
    return count
