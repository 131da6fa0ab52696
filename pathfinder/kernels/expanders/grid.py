"""The expander that makes single moves on any grid, by its masks and its links."""

import math
from typing import Any, NamedTuple

import numpy as np

from ...jit import at, inline, prefetch, rarely, wide
from ..masks import LINK_ARRIVES, LINK_LEAVES, SHIFTED
from ..parts import Labels, first_at_least, offer, offer_four, parent_of
from ..square_grid import DOWN, LEFT, RIGHT, ROOT_TWO, UP, Shape, as_row, from_row, locate

# Where the parts of `Moves.ways` begin: the offset to a neighbour, the direction's bit in this
# cell's mask, and the opposite direction's bit in the neighbour's.
OFFSET, BIT, BIT_BACK = 0, 16, 32


class Links(NamedTuple):
    """One-way links, in order of one of their ends."""

    ends: np.ndarray  # int32, ascending
    others: np.ndarray  # int32
    costs: np.ndarray  # float64


class Moves(NamedTuple):
    """A move costs what the cell that it enters costs, times its length."""

    shape: Shape
    masks: np.ndarray
    costs: np.ndarray  # uint8 by cell; 0 at walls
    real_costs: np.ndarray  # float64 by cell, in place of `costs`; or empty
    directions: int  # 4, 6 or 8
    ways: np.ndarray  # int64 by part + 8 × shifted + place, in the order that they are tried
    lengths: np.ndarray  # float64 by place
    is_clockwise: bool  # they are a square's own directions, in order
    has_only_walls: bool  # it is of squares, with no fence or link
    leaving: Links
    arriving: Links

    def most_offers(self) -> int:
        return self.directions + len(self.leaving.ends)

    def reversed(self) -> "Moves":
        return BackwardMoves(*self)

    def successors(self, cell: int, g: float, queue: Any, offered: int) -> int:
        if rarely(self.masks[at(cell)] & LINK_LEAVES != 0):
            return _with_links(self, self.leaving, cell, g, False, queue, offered)
        if rarely(not self.is_clockwise):
            return _in_order(self, cell, g, False, queue, offered)
        if len(self.real_costs):
            return _clockwise(self, self.real_costs, 1, cell, g, queue, offered)
        return _clockwise(self, self.costs, 1, cell, g, queue, offered)

    def predecessors(self, cell: int, g: float, queue: Any, offered: int) -> int:
        if rarely(self.masks[at(cell)] & LINK_ARRIVES != 0):
            return _with_links(self, self.arriving, cell, g, True, queue, offered)
        if rarely(not (self.is_clockwise and self.has_only_walls)):
            return _in_order(self, cell, g, True, queue, offered)
        return _clockwise(self, (cost_of(self, cell),), 0, cell, g, queue, offered)

    def anticipate(self, labels: Labels, cell: int) -> None:
        prefetch(self.masks, cell)
        if len(self.real_costs):
            _prefetch_around(self.real_costs, cell, self.shape.stride)
        else:
            _prefetch_around(self.costs, cell, self.shape.stride)
        _prefetch_around(labels.g, cell, self.shape.stride)

    def retrace(self, labels: Labels, cell: int, path: np.ndarray, end: int) -> tuple[int, float]:
        row = write_parents(self.shape, labels, cell, path, end)
        return row, _price(self, path, row, end) if row >= 0 else 0.0

    def price(self, path: np.ndarray, first: int, end: int) -> float:
        return _price(self, path, first, end)


class BackwardMoves(Moves):
    """The same moves, followed from their ends to their starts."""

    successors = Moves.predecessors


class WholeMoves(Moves):
    """The same where all are one cell long and cost whole numbers, with the largest cell first."""

    def successors(self, cell: int, g: float, queue: Any, offered: int) -> int:
        stride, costs = self.shape.stride, self.costs
        if self.has_only_walls:  # the costs then tell all, which spares the cache the masks
            offered = _step(self, cell, stride, costs[at(cell + stride)], g, queue, offered)
            offered = _step(self, cell, 1, costs[at(cell + 1)], g, queue, offered)
            offered = _step(self, cell, -1, costs[at(cell - 1)], g, queue, offered)
            return _step(self, cell, -stride, costs[at(cell - stride)], g, queue, offered)
        mask = wide(self.masks[at(cell)])
        if rarely(mask & LINK_LEAVES != 0):
            return _with_links(self, self.leaving, cell, g, False, queue, offered)
        if self.directions == 4:
            offered = _step(self, cell, stride, mask & 1 << DOWN, g, queue, offered)
            offered = _step(self, cell, 1, mask & 1 << RIGHT, g, queue, offered)
            offered = _step(self, cell, -1, mask & 1 << LEFT, g, queue, offered)
            return _step(self, cell, -stride, mask & 1 << UP, g, queue, offered)
        first = first_way(self, cell)
        for place in range(6):
            step, bit = self.ways[at(OFFSET + first + place)], self.ways[at(BIT + first + place)]
            offered = _step(self, cell, step, mask & bit, g, queue, offered)
        return offered


@inline
def _prefetch_around(array: np.ndarray, cell: int, stride: int) -> None:
    prefetch(array, cell - stride)
    prefetch(array, cell)
    prefetch(array, cell + stride)


@inline
def _step(moves: Moves, cell: int, step: int, bit: int, g: float, queue: Any, offered: int) -> int:
    return offer(queue, cell, cell + step, g, wide(moves.costs[at(cell + step)]), bit != 0, offered)


@inline
def cost_of(moves: Moves, cell: int) -> float:
    return moves.real_costs[at(cell)] if len(moves.real_costs) else float(moves.costs[at(cell)])


@inline
def first_way(moves: Moves, cell: int) -> int:
    """Return where a cell's own directions begin in each part of `ways`."""
    return 8 if moves.directions == 6 and moves.masks[at(cell)] & SHIFTED else 0


@inline
def _clockwise(
    moves: Moves, costs: Any, spread: int, cell: int, g: float, queue: Any, offered: int
) -> int:
    """Do as `_in_order` does, written out. With a `spread` of 0, all moves have the one cost."""
    stride, legal = moves.shape.stride, wide(moves.masks[at(cell)])
    # All are read first, since a read would wait for the stores of the offer before it.
    sides = cell - stride, cell + 1, cell + stride, cell - 1
    straight = _costs_of_four(costs, spread, sides, 1.0)
    if moves.directions == 4:
        return offer_four(queue, cell, sides, g, straight, legal, offered)
    corners = sides[0] + 1, sides[2] + 1, sides[2] - 1, sides[0] - 1
    diagonal = _costs_of_four(costs, spread, corners, moves.lengths[4])
    offered = offer_four(queue, cell, sides, g, straight, legal, offered)
    return offer_four(queue, cell, corners, g, diagonal, legal >> 4, offered)


@inline
def _costs_of_four(costs: Any, spread: int, cells: Any, length: float) -> Any:
    return (
        costs[at(spread * cells[0])] * length,
        costs[at(spread * cells[1])] * length,
        costs[at(spread * cells[2])] * length,
        costs[at(spread * cells[3])] * length,
    )


@inline
def _in_order(moves: Moves, cell: int, g: float, backward: bool, queue: Any, offered: int) -> int:
    first = first_way(moves, cell)
    for way in range(first, first + moves.directions):
        other = cell + moves.ways[at(OFFSET + way)]
        tail, head, bits = (other, cell, BIT_BACK) if backward else (cell, other, BIT)
        is_legal = moves.masks[at(tail)] & moves.ways[at(bits + way)] != 0
        cost = cost_of(moves, head) * moves.lengths[at(way - first)]
        offered = offer(queue, cell, other, g, cost, is_legal, offered)
    return offered


@inline
def link_cost(links: Links, cell: int, other: int) -> float:
    """Return the cost of the link between two cells, or infinity if there is none."""
    link = first_at_least(links.ends, cell)
    while link < len(links.ends) and links.ends[at(link)] == cell:
        if links.others[at(link)] == other:
            return links.costs[at(link)]
        link += 1
    return math.inf


@inline
def move_length(moves: Moves, tail: int, head: int) -> float:
    """Return the length of the move between two cells, or infinity if it is not legal."""
    first = first_way(moves, tail)
    for way in range(first, first + moves.directions):
        is_legal = moves.masks[at(tail)] & moves.ways[at(BIT + way)]
        if is_legal and tail + moves.ways[at(OFFSET + way)] == head:
            return moves.lengths[at(way - first)]
    return math.inf


@inline
def _with_links(
    moves: Moves, links: Links, cell: int, g: float, backward: bool, queue: Any, offered: int
) -> int:
    """Offer the moves and then the links. Where both lead to one cell, the cheaper counts."""
    first, link = first_way(moves, cell), first_at_least(links.ends, cell)
    for place in range(moves.directions + first_at_least(links.ends, cell + 1) - link):
        if place < moves.directions:
            other = cell + moves.ways[at(OFFSET + first + place)]
        else:
            other = wide(links.others[at(link + place - moves.directions)])
        tail, head = (other, cell) if backward else (cell, other)
        length = move_length(moves, tail, head)
        if moves.costs[at(other)] and (length < math.inf) == (place < moves.directions):
            walk = length * cost_of(moves, head) if length < math.inf else math.inf
            cost = min(walk, link_cost(links, cell, other))
            offered = offer(queue, cell, other, g, cost, True, offered)
    return offered


@inline
def write_parents(shape: Shape, labels: Labels, cell: int, path: np.ndarray, row: int) -> int:
    while cell:
        row -= 1
        if row >= 0:
            x, y = locate(shape, cell)
            path[at(row)] = as_row(x, y)
        cell = parent_of(labels.parent, cell)
    return row


@inline
def _price(moves: Moves, path: np.ndarray, first: int, end: int) -> float:
    """Add up the diagonals apart, so that equal paths have exactly equal costs with the true √2."""
    straight = diagonal = 0.0
    for row in range(first + 1, end):
        before, after = path[at(row - 1)], path[at(row)]
        tail, head = from_row(moves.shape, before), from_row(moves.shape, after)
        cost, step = cost_of(moves, head), abs(after - before)
        is_diagonal = (moves.directions == 8) & (step != 1) & (step != 1 << 32)
        if len(moves.leaving.ends) and moves.masks[at(tail)] & LINK_LEAVES:
            by_link = link_cost(moves.leaving, tail, head)
            if by_link < cost * move_length(moves, tail, head):
                cost, is_diagonal = by_link, False
        straight, diagonal = straight + cost * (1 - is_diagonal), diagonal + cost * is_diagonal
    return straight + diagonal * ROOT_TWO
