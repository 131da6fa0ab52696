"""Takes nodes out one by one, the least important first, and keeps distances true with shortcuts.

A node's importance is its level, which spreads the work evenly, plus its *burden*, which is low if
taking it out adds few arcs and short ones. Both are brought up to date only when its turn comes.
"""

from typing import NamedTuple

import numpy as np

from ...jit import at, inline, kernel, sort_key, wide
from .. import heap
from .overlay import ENTERING, LEAVING, Overlay, connect, degree, forget, span
from .witnesses import WORK, Witnesses, drop_spare_arcs, find_shortcuts

_SLACK = 0.3  # a node keeps its turn if its importance has risen by no more than this
_FEW_PAIRS = 60  # of neighbours, so that a burden is quick to measure

PAUSED, OVERLAY_FULL, LISTS_FULL = range(3)
WAITING, BEGUN = range(2)  # the places in `counts`


class Contraction(NamedTuple):
    queue: np.ndarray  # a heap of the nodes that are left
    order: np.ndarray  # int32: the nodes, as they are taken out
    levels: np.ndarray  # int32 by node: the longest chain of arcs up to it
    burdens: np.ndarray  # float64 by node, when it was last measured
    counts: np.ndarray  # int64: the nodes that are left, and the last to be given shortcuts


@kernel
def contract(graph: Overlay, state: Contraction, search: Witnesses, until: int) -> int:
    """Go on until no node is left, or the search's work reaches `until`. Returns why it stopped."""
    counts = state.counts
    while counts[WAITING] and search.counts[WORK] < until:
        key, _, node = heap.entry_at(state.queue, 0)
        pairs = degree(graph, 2 * node + LEAVING) * max(degree(graph, 2 * node + ENTERING), 1)
        is_begun, level = counts[BEGUN] == node, state.levels[node]
        if is_begun or pairs <= _FEW_PAIRS or sort_key(level + state.burdens[node]) <= key:
            if pairs > len(search.shortcuts):
                return LISTS_FULL
            for row in range(2 * node, 2 * node + 2):
                if not is_begun:  # or an arc might be half of a shortcut
                    drop_spare_arcs(graph, search, row)
            shortcuts = search.shortcuts[: find_shortcuts(graph, search, node)]
            state.burdens[node] = _burden(graph, shortcuts, node)
            if is_begun or sort_key(max(level + state.burdens[node] - _SLACK, 0.0)) <= key:
                counts[BEGUN] = node
                if not _bypass(graph, shortcuts, node):
                    return OVERLAY_FULL
                search.counts[WORK] += _take_out(graph, state.levels, node)
                state.order[len(state.order) - counts[WAITING]] = node
        heap.pop(state.queue, counts[WAITING])
        counts[WAITING] -= 1
        if counts[BEGUN] != node:
            key = sort_key(level + state.burdens[node])
            counts[WAITING] = heap.push(state.queue, counts[WAITING], (key, 0, node))
    return PAUSED


@inline
def _burden(graph: Overlay, shortcuts: np.ndarray, node: int) -> float:
    arcs, hops, new_hops = 1, 1.0, 0.0
    for row in range(2 * node, 2 * node + 2):
        entry, end = span(graph, row)
        while entry < end:
            arcs, hops, entry = arcs + 1, hops + graph.hops[at(entry)], entry + 1
    for index in range(len(shortcuts)):
        new_hops += graph.hops[at(shortcuts[index, 0])] + graph.hops[at(shortcuts[index, 1])]
    return len(shortcuts) / arcs + new_hops / hops


@inline
def _bypass(graph: Overlay, shortcuts: np.ndarray, node: int) -> bool:
    """Add the shortcuts. Returns False if there is no room for them all."""
    for index in range(len(shortcuts)):
        one, other = at(shortcuts[index, 0]), at(shortcuts[index, 1])
        cost, hops = graph.costs[one] + graph.costs[other], graph.hops[one] + graph.hops[other]
        if not connect(graph, wide(graph.ends[one]), wide(graph.ends[other]), cost, node, hops):
            return False
    return True


@inline
def _take_out(graph: Overlay, levels: np.ndarray, node: int) -> int:
    """Returns the work that it did."""
    work = 1
    for side in range(2):
        entry, end = span(graph, 2 * node + side)
        while entry < end:
            neighbour = wide(graph.ends[at(entry)])
            forget(graph, 2 * neighbour + 1 - side, node)
            levels[at(neighbour)] = max(levels[at(neighbour)], levels[at(node)] + 1)
            work, entry = work + degree(graph, 2 * neighbour + 1 - side), entry + 1
    return work
