"""A query: both ends climb until they reach the table, and the best meeting is unpacked.

The two searches label rows: 2 × rank for the way from the start, and 2 × rank + 1 for the way to
the goal. Arcs only lead upwards, so a label is final once all lower ones have been expanded. They
are therefore taken in order of rank, from a set of bits, and no heap is needed.
"""

import math
from typing import NamedTuple

import numpy as np

from ...jit import at, inline, kernel, lowest_bit, wide
from ..square_grid import locate
from .arcs import Arcs, arcs_of, find_arc
from .overlay import ENTERING, LEAVING, TIE
from .summit import first_climb, last_fall
from .unpacking import Spellings, unpack

NO_RANK = -1
BLOCKED = -1  # in place of a path's length
WORD_BITS = 5  # a word of the set has 2 ** this many bits
_FEW_PAIRS = 400  # of an entrance to the table and an exit, so that trying them all is quickest
_ROUNDING = 1e-9
_WORD = (1 << WORD_BITS) - 1


class Index(NamedTuple):
    arcs: Arcs
    spellings: Spellings
    ranks: np.ndarray  # int32 by number; NO_RANK where no unit can be
    table: np.ndarray  # float64 [from, to], between the highest ranks
    stride: int  # of a grid, as in a `SquareGrid`; 0 for a graph
    reciprocal: int
    has_free_steps: bool  # so that a cheapest path could cross itself


class Climb(NamedTuple):
    """One thread's memory."""

    g: np.ndarray  # float64 by row; math.inf between queries
    parents: np.ndarray  # int32 by row: a row
    waiting: np.ndarray  # int64: a bit for each row; 0 between queries
    summary: np.ndarray  # int64: a bit for each word of that
    rows: np.ndarray  # int32: those that have been reached, in ascending order
    order: np.ndarray  # int32: their nodes
    chains: np.ndarray  # int32 [side, place]: ranks
    stack: np.ndarray  # int32, by number
    path: np.ndarray  # int32 numbers
    cells: np.ndarray  # int32 [place, xy], on a grid


@kernel
def answer(index: Index, climb: Climb, start: int, goal: int) -> tuple[float, int, int]:
    """Returns the cost, the path's length and the number of rows reached.

    The length is 0 if there is no path, and more than its room if that is too small.
    """
    source, target = wide(index.ranks[at(start)]), wide(index.ranks[at(goal)])
    if source == NO_RANK or target == NO_RANK:
        return math.inf, BLOCKED, 0
    for row in (2 * source + LEAVING, 2 * target + ENTERING):
        climb.g[at(row)], climb.parents[at(row)] = 0.0, row
        _add(climb, row)
    cost, meeting, reached = _sweep(index, climb)
    cost, entrance, exit = _cross_table(index, climb, reached, cost, meeting)
    for place in range(reached):
        row = climb.rows[place]
        climb.g[at(row)], climb.order[place] = math.inf, index.arcs.nodes[at(row >> 1)]
    if cost == math.inf:
        return cost, 0, reached
    climb.path[0] = start
    length = _unpack_path(index, climb, entrance, exit)
    if length <= len(climb.path):
        if index.has_free_steps:
            length = _erase_loops(climb.path, length, climb.stack)
        for place in range(length if index.stride else 0):
            x, y = locate(index, wide(climb.path[at(place)]))
            climb.cells[at(place), 0], climb.cells[at(place), 1] = x - 1, y - 1
    return cost, length, reached


@inline
def _add(climb: Climb, row: int) -> None:
    word = row >> WORD_BITS
    climb.waiting[at(word)] |= 1 << (row & _WORD)
    climb.summary[at(word >> WORD_BITS)] |= 1 << (word & _WORD)


@inline
def _sweep(index: Index, climb: Climb) -> tuple[float, int, int]:
    """Returns the cost and the rank of the best meeting below the table, and the rows reached."""
    arcs, g, table_row = index.arcs, climb.g, 2 * (len(index.arcs.nodes) - len(index.table))
    least, meeting, reached = math.inf, NO_RANK, 0
    for block in range(len(climb.summary)):
        while climb.summary[block]:
            word = block << WORD_BITS | lowest_bit(climb.summary[block])
            while climb.waiting[at(word)]:
                bits = climb.waiting[at(word)]
                row, climb.waiting[at(word)] = word << WORD_BITS | lowest_bit(bits), bits & bits - 1
                climb.rows[at(reached)], here = row, g[at(row)]
                reached += 1
                if row >= table_row or here >= least:
                    continue
                if here + g[at(row ^ 1)] < least:
                    least, meeting = here + g[at(row ^ 1)], row >> 1
                if _is_stalled(index, g, row):
                    continue
                arc, end = arcs_of(arcs, row)
                while arc < end:
                    higher = 2 * wide(arcs.ends[at(arc)]) + (row & 1)
                    there = here + arcs.costs[at(arc)]
                    known, parent = g[at(higher)], wide(climb.parents[at(higher)])
                    g[at(higher)] = min(known, there)
                    climb.parents[at(higher)] = parent + (row - parent) * wide(there < known)
                    _add(climb, higher)
                    arc += 1
            climb.summary[block] &= ~(1 << (word & _WORD))
    return least, meeting, reached


@inline
def _is_stalled(index: Index, g: np.ndarray, row: int) -> bool:
    """Stall-on-demand: whether a higher node offers as cheap a way, so this one can be dropped.

    Steps that cost nothing could make two nodes give way to each other, so then ties do not count.
    """
    arcs = index.arcs
    (arc, end), least = arcs_of(arcs, row ^ 1), math.inf
    while arc < end:
        least = min(least, g[at(2 * wide(arcs.ends[at(arc)]) + (row & 1))] + arcs.costs[at(arc)])
        arc += 1
    return least < g[at(row)] * (1.0 if index.has_free_steps else TIE)


@inline
def _cross_table(
    index: Index, climb: Climb, reached: int, least: float, meeting: int
) -> tuple[float, int, int]:
    """The least cost of all, with the ranks at which that way enters the table and leaves it."""
    base, first = len(index.arcs.nodes) - len(index.table), reached
    entrances, exits = 0, 0
    while first and climb.rows[first - 1] >= 2 * base:
        first -= 1
        row = wide(climb.rows[first])
        climb.chains[0, entrances] = climb.chains[1, exits] = row >> 1
        is_useful = wide(climb.g[at(row)] < least and not _is_stalled(index, climb.g, row))
        entrances, exits = entrances + (is_useful & ~row), exits + (is_useful & row)
    if entrances * exits > _FEW_PAIRS:
        exits = _narrow_exits(index.table, base, climb, entrances, exits)
    best_entrance = best_exit = meeting
    for one in range(entrances):
        entrance = wide(climb.chains[0, one])
        here = climb.g[at(2 * entrance)]
        for other in range(exits):
            exit = wide(climb.chains[1, other])
            cost = (
                here + index.table[at(entrance - base), at(exit - base)] + climb.g[at(2 * exit + 1)]
            )
            if cost < least:
                least, best_entrance, best_exit = cost, entrance, exit
    return least, best_entrance, best_exit


@inline
def _narrow_exits(table: np.ndarray, base: int, climb: Climb, entrances: int, exits: int) -> int:
    """Drop the exits that cannot be the best, and return how many are left.

    An entrance behind the start serves as a landmark, which bounds the cost to each from below.
    """
    g, ranks = climb.g, climb.chains
    ahead = behind = wide(ranks[0, 0])
    least, most = math.inf, -math.inf
    for place in range(entrances):
        rank = wide(ranks[0, place])
        here, onward = g[at(2 * rank)], table[at(rank - base), at(ranks[1, 0] - base)]
        least, ahead = (onward + here, rank) if onward + here < least else (least, ahead)
        most, behind = (onward - here, rank) if onward - here > most else (most, behind)
    known, lead = math.inf, -math.inf  # the cost of some path; and the landmark's to the start
    for place in range(exits):
        rank = wide(ranks[1, place])
        known = min(known, table[at(ahead - base), at(rank - base)] + g[at(2 * rank + 1)])
    for place in range(entrances):
        rank = wide(ranks[0, place])
        lead = max(lead, table[at(behind - base), at(rank - base)] - g[at(2 * rank)])
    known += g[at(2 * ahead)]
    kept, limit = 0, known + lead + _ROUNDING * (known + abs(lead))
    for place in range(exits):
        rank = ranks[1, kept] = wide(ranks[1, place])
        kept += wide(table[at(behind - base), at(rank - base)] + g[at(2 * rank + 1)] <= limit)
    return kept


@inline
def _chain_to(climb: Climb, row: int) -> int:
    """List the ranks from a search's own end up to this row. Returns how many."""
    count, lower = 1, row
    while climb.parents[at(lower)] != lower:
        count, lower = count + 1, wide(climb.parents[at(lower)])
    for place in range(count - 1, -1, -1):
        climb.chains[row & 1, place], row = row >> 1, wide(climb.parents[at(row)])
    return count


@inline
def _unpack_path(index: Index, climb: Climb, entrance: int, exit: int) -> int:
    arcs, chains, base = index.arcs, climb.chains, len(index.arcs.nodes) - len(index.table)
    rising, falling = _chain_to(climb, 2 * entrance), _chain_to(climb, 2 * exit + 1)
    while entrance != exit:  # within the table, the lower end climbs until they meet
        if entrance < exit:
            entrance = base + first_climb(arcs, index.table, entrance - base, exit - base)
            chains[0, rising], rising = entrance, rising + 1
        else:
            exit = base + last_fall(arcs, index.table, entrance - base, exit - base)[1]
            chains[1, falling], falling = exit, falling + 1
    length = 1
    for leg in range(rising + falling - 2):
        side, place = (0, leg) if leg < rising - 1 else (1, rising + falling - 3 - leg)
        arc = find_arc(arcs, 2 * wide(chains[side, place]) + side, wide(chains[side, place + 1]))
        length = unpack(index.spellings, arc, climb.stack, climb.path, length)
    return length


@inline
def _erase_loops(path: np.ndarray, length: int, places: np.ndarray) -> int:
    """`places` may hold anything, as each is checked against the path."""
    kept = 0
    for index in range(length):
        node = path[at(index)]
        place = wide(places[at(node)])
        if 0 <= place < kept and path[at(place)] == node:
            kept = place
        path[at(kept)], places[at(node)] = node, kept
        kept += 1
    return kept
