"""The expander of a state space: a graph whose rows are filled in when they are first needed.

Python fills them for a user's problem, and this file does for a sliding puzzle. Either may find
that the engine's parts are out of date, as when an array is full. It then stops for new ones.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from ...jit import at, call_back, inline, wide
from ..parts import Labels, is_goal, offer
from ..tiles.boards import Boards, load, slot_of, store
from ..tiles.rules import estimate_of

# The next node and the next edge to be numbered; whether to stop; and a puzzle's goal, once met.
NODES, EDGES, IS_OUTDATED, GOAL = SIZES = range(4)


class Unfolding(NamedTuple):
    firsts: np.ndarray  # int32 by node: its first edge, or 0 until its row is filled
    ends: np.ndarray  # int32 by node: one more than its last
    estimates: np.ndarray  # float64 by node: h
    heads: np.ndarray  # int32 by edge
    costs: np.ndarray  # float64 by edge
    sizes: np.ndarray  # int64
    goals: np.ndarray  # at which the engine will stop, so that they need no rows
    widest: int  # of the rows
    boards: Boards

    def most_offers(self) -> int:
        return self.widest

    def is_ready(self, node: int) -> bool:
        if not (self.firsts[at(node)] or is_goal(self.goals, node)):
            if len(self.boards.board):
                _slide_tiles(self, node)
            else:
                call_back(node)
        return not self.sizes[IS_OUTDATED]

    def successors(self, node: int, g: float, queue: Any, offered: int) -> int:
        edge, end = wide(self.firsts[at(node)]), wide(self.ends[at(node)])
        while edge < end:
            head, cost = wide(self.heads[at(edge)]), self.costs[at(edge)]
            offered, edge = offer(queue, node, head, g, cost, cost < math.inf, offered), edge + 1
        return offered

    def retrace(self, labels: Labels, node: int, path: np.ndarray, end: int) -> tuple[int, float]:
        return end, 0.0  # it is given no path to write, since Python looks up the actions


class StateHeuristic(NamedTuple):
    goals: np.ndarray
    kind: int
    estimates: np.ndarray

    def estimate(self, node: int) -> float:
        return self.estimates[at(node)]


@inline
def _slide_tiles(space: Unfolding, node: int) -> None:
    boards, sizes, board = space.boards, space.sizes, space.boards.board
    if sizes[NODES] + 4 > len(space.firsts) or sizes[EDGES] + 4 > len(space.heads):
        sizes[IS_OUTDATED] = 1
        return
    blank, space.firsts[at(node)] = load(boards, node), sizes[EDGES]
    for way in range(4):
        cell = wide(boards.tiles.neighbours[at(blank), at(way)])
        if cell < 0:
            continue
        board[at(blank)], board[at(cell)] = board[at(cell)], board[at(blank)]
        slot, new = slot_of(boards), sizes[NODES]
        if not boards.slots[at(slot)]:
            space.estimates[at(new)] = float(estimate_of(boards.tiles, board))
            sizes[NODES] = new + 1
            if store(boards, slot, new):
                sizes[GOAL], sizes[IS_OUTDATED] = new, 1
        space.heads[at(sizes[EDGES])], space.costs[at(sizes[EDGES])] = boards.slots[at(slot)], 1.0
        sizes[EDGES] += 1
        board[at(blank)], board[at(cell)] = board[at(cell)], board[at(blank)]
    space.ends[at(node)] = sizes[EDGES]
