"""Takes nodes out one by one, the least important first, and keeps distances true with shortcuts.

Two neighbours of the node need a shortcut unless there is a *witness*: another way between them
that costs no more. A search for witnesses may give up, since a spare shortcut does no harm.
"""

import math
from typing import NamedTuple

import numpy as np

from ...jit import at, checkpoint, inline, kernel, sort_key, wide
from .. import heap
from .overlay import ENTERING, LEAVING, Overlay, connect, degree, forget, span

# Equal sums of floats differ in their last bits. On open ground nearly every witness is a tie.
TIE = 1 + 2.0**-46
MOST_REACHED = 8000  # nodes, in one search for witnesses

PAUSED, OVERLAY_FULL, LISTS_FULL = range(3)
WAITING, CONTRACTED, REACHED, WORK, BEGUN = range(5)  # the places in `counts`
COUNTS = 5


class Contraction(NamedTuple):
    queue: np.ndarray  # a heap of the nodes that are left, by their importance when last measured
    order: np.ndarray  # int32: the nodes, as they are taken out
    levels: np.ndarray  # int32 by node: the longest chain of arcs up to it
    burdens: np.ndarray  # float64 by node, when it was last measured
    counts: np.ndarray  # int64
    g: np.ndarray  # float64 by node, in a search for witnesses; math.inf unless it is in `reached`
    reached: np.ndarray  # int32
    offers: np.ndarray  # float64 for each: its g when it was put there
    exits: np.ndarray  # int64: the entries of the arcs that leave the node, by falling leeway
    leeways: np.ndarray  # float64 for each: its cost, less that of the cheapest other way in
    shortcuts: np.ndarray  # int64 [shortcut, 2]: the entries of its halves
    tune: np.ndarray


@kernel
def contract(graph: Overlay, state: Contraction, until: int) -> int:
    """Go on until no node is left, or `counts[WORK]` reaches `until`. Returns why it stopped."""
    counts = state.counts
    while counts[WAITING] and counts[WORK] < until:
        key, _, node = heap.entry_at(state.queue, 0)
        # Lazy updates: a node is measured again only when its turn seems to have come.
        exits, entrances = degree(graph, 2 * node + LEAVING), degree(graph, 2 * node + ENTERING)
        is_due = sort_key(state.levels[node] + state.burdens[node]) <= key
        if is_due or exits * entrances <= state.tune[4] or counts[BEGUN] == node:
            if exits * max(entrances, 1) > len(state.shortcuts):
                return LISTS_FULL
            needed = _find_shortcuts(graph, state, node)
            state.burdens[node] = _burden(graph, state, node, needed)
            now = max(state.levels[node] + state.burdens[node] - state.tune[0], 0.0)
            is_due = counts[BEGUN] == node or sort_key(now) <= key
            if is_due:
                counts[BEGUN] = node
                if not _bypass(graph, state, node, needed):
                    return OVERLAY_FULL
                _take_out(graph, state, node)
        heap.pop(state.queue, counts[WAITING])
        counts[WAITING] -= 1
        if not is_due:
            key = sort_key(state.levels[node] + state.burdens[node])
            counts[WAITING] = heap.push(state.queue, counts[WAITING], (key, 0, node))
    return PAUSED


@inline
def _burden(graph: Overlay, state: Contraction, node: int, needed: int) -> float:
    """Low if taking it out adds few arcs, and short ones, where little has been taken out yet."""
    arcs, hops, new_hops = 1, 1.0, 0.0
    for row in range(2 * node, 2 * node + 2):
        first, end = span(graph, row)
        arcs += end - first
        for entry in range(first, end):
            hops += graph.hops[at(entry)]
    for index in range(needed):
        new_hops += graph.hops[at(state.shortcuts[index, 0])]
        new_hops += graph.hops[at(state.shortcuts[index, 1])]
    return state.tune[1] * needed / arcs + state.tune[2] * new_hops / hops


@inline
def _find_shortcuts(graph: Overlay, state: Contraction, node: int) -> int:
    """List those that taking the node out would need. Returns how many."""
    exits, needed = _list_exits(graph, state, node), 0
    first, end = span(graph, 2 * node + ENTERING)
    for entrance in range(first, end):
        lead_in = graph.costs[at(entrance)]
        work = _seek_witnesses(graph, state, node, wide(graph.ends[at(entrance)]), lead_in, exits)
        for index in range(exits):
            if not _has_witness(graph, state, lead_in, state.exits[index]) and not (
                work > state.tune[3] and _is_one_arc_short(graph, state, node, lead_in, state.exits[index])
            ):
                state.shortcuts[needed, 0], state.shortcuts[needed, 1] = entrance, state.exits[index]
                needed += 1
        state.counts[WORK] += work
        checkpoint(state.counts[WORK], work)
    return needed


@inline
def _list_exits(graph: Overlay, state: Contraction, node: int) -> int:
    first, end = span(graph, 2 * node + LEAVING)
    for entry in range(first, end):
        cheapest = math.inf
        other, stop = span(graph, 2 * wide(graph.ends[at(entry)]) + ENTERING)
        while other < stop:
            if graph.ends[at(other)] != node:
                cheapest = min(cheapest, graph.costs[at(other)])
            other += 1
        place, leeway = entry - first, graph.costs[at(entry)] * TIE - cheapest
        while place and state.leeways[place - 1] < leeway:
            state.exits[place], state.leeways[place] = state.exits[place - 1], state.leeways[place - 1]
            place -= 1
        state.exits[place], state.leeways[place] = entry, leeway
    return end - first


@inline
def _has_witness(graph: Overlay, state: Contraction, lead_in: float, exit: int) -> bool:
    return state.g[at(graph.ends[at(exit)])] <= (lead_in + graph.costs[at(exit)]) * TIE


@inline
def _is_one_arc_short(graph: Overlay, state: Contraction, node: int, lead_in: float, exit: int) -> bool:
    most = (lead_in + graph.costs[at(exit)]) * TIE
    entry, end = span(graph, 2 * wide(graph.ends[at(exit)]) + ENTERING)
    while entry < end:
        other = graph.ends[at(entry)]
        if state.g[at(other)] + graph.costs[at(entry)] <= most and other != node:
            return True
        entry += 1
    return False


@inline
def _seek_witnesses(
    graph: Overlay, state: Contraction, node: int, source: int, lead_in: float, exits: int
) -> int:
    """Search round the node for as long as that could find one. Returns the work that it did.

    Witnesses have few arcs, so this goes breadth first, and queues again any node that it improves.
    """
    g, reached, offers = state.g, state.reached, state.offers
    for index in range(state.counts[REACHED]):
        g[at(reached[index])] = math.inf
    g[at(node)], g[at(source)] = -1.0, 0.0  # nothing improves on -1, so the node is never entered
    reached[0], reached[1], offers[1] = node, source, 0.0
    taken, count, work, unmet = 1, 2, 1, 0
    while taken < count and work <= state.tune[3]:
        while unmet < exits and _has_witness(graph, state, lead_in, state.exits[at(unmet)]):
            unmet += 1
        if unmet == exits:
            break
        nearest, here = wide(reached[at(taken)]), offers[at(taken)]
        taken += 1
        if here > min(g[at(nearest)], lead_in * TIE + state.leeways[at(unmet)]):
            continue
        entry, end = span(graph, 2 * nearest + LEAVING)
        work += end - entry
        end = min(end, entry + len(reached) - count)
        while entry < end:  # without branches, which the processor could not predict
            other, there = graph.ends[at(entry)], here + graph.costs[at(entry)]
            known, reached[at(count)], offers[at(count)] = g[at(other)], other, there
            g[at(other)] = min(known, there)
            count, entry = count + wide(there < known), entry + 1
    state.counts[REACHED] = count
    return work


@inline
def _bypass(graph: Overlay, state: Contraction, node: int, needed: int) -> bool:
    """Add the shortcuts. Returns False if there is no room for them all."""
    for index in range(needed):
        first, second = at(state.shortcuts[index, 0]), at(state.shortcuts[index, 1])
        tail, head = wide(graph.ends[first]), wide(graph.ends[second])
        cost, hops = graph.costs[first] + graph.costs[second], graph.hops[first] + graph.hops[second]
        if not connect(graph, tail, head, cost, node, hops):
            return False
    return True


@inline
def _take_out(graph: Overlay, state: Contraction, node: int) -> None:
    for side in range(2):
        first, end = span(graph, 2 * node + side)
        for entry in range(first, end):
            neighbour = wide(graph.ends[at(entry)])
            forget(graph, 2 * neighbour + 1 - side, node)
            state.levels[neighbour] = max(state.levels[neighbour], state.levels[node] + 1)
            state.counts[WORK] += degree(graph, 2 * neighbour + 1 - side)
    state.order[state.counts[CONTRACTED]] = node
    state.counts[CONTRACTED] += 1
    state.counts[WORK] += 1
