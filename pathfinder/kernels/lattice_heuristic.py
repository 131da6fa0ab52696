"""Guesses at the cost to a goal on any grid, which allow for the shortcuts that links make."""

import math
from typing import NamedTuple

import numpy as np

from ..jit import at, checkpoint, inline, kernel, wide
from .heuristics import CHEBYSHEV, EUCLIDEAN, MANHATTAN, TABLE, ZERO, flattened
from .lattice import HEX_ROWS, SQUARES, Links, Tiling, is_shifted
from .square_grid import locate

MOST_SHORTCUTS = 64  # that h looks at one by one


class LatticeHeuristic(NamedTuple):
    """The exact distance in an easier world: one with the same links, and no walls or mud."""

    stride: int
    reciprocal: int
    tiling: Tiling
    diagonal: float
    kind: int
    scale: float  # the cheapest open cell's cost
    table: np.ndarray  # float64 by node, for TABLE
    landmarks: np.ndarray  # float64 [node, column], as a graph's
    entrances: np.ndarray  # int32: the cells at which shortcuts begin
    onward: np.ndarray  # float64: h from each of those, through its shortcut
    ceiling: float  # with too many shortcuts, h as if the best of them began at every cell
    flats: np.ndarray = np.empty((2, 0))  # of the landmarks

    def distance(self, cell: int, goals: np.ndarray) -> float:
        if self.kind == TABLE:
            return self.table[at(cell)]
        if self.kind == ZERO:
            return 0.0
        by_link, nearest = self.ceiling, math.inf
        for index in range(len(self.entrances)):
            there = _across_cells(self, cell, wide(self.entrances[at(index)]))
            by_link = min(by_link, there + self.onward[at(index)])
        for index in range(len(goals)):
            goal = wide(goals[at(index)])
            guess = min(_across_cells(self, cell, goal), by_link)
            for column in range(self.landmarks.shape[1]):
                here, there = self.landmarks[cell, column], self.landmarks[goal, column]
                if self.flats.shape[1]:
                    here = flattened(here, self.flats, column)
                    there = flattened(there, self.flats, column)
                guess = max(guess, here - there)
            nearest = min(nearest, guess)
        return nearest


@inline
def _across_cells(heuristic: LatticeHeuristic, cell: int, other: int) -> float:
    (x, y), (to_x, to_y) = locate(heuristic, cell), locate(heuristic, other)
    tiling, kind = heuristic.tiling, heuristic.kind
    if tiling.kind != SQUARES:
        along, lines = (to_x - x, to_y - y) if tiling.kind == HEX_ROWS else (to_y - y, to_x - x)
        halves = abs(2 * along + is_shifted(tiling, to_x, to_y) - is_shifted(tiling, x, y))
        if kind == EUCLIDEAN:
            return heuristic.scale * math.sqrt(halves * halves + 3 * lines * lines) / 2
        return heuristic.scale * max(abs(lines), (halves + abs(lines)) >> 1)
    longer, shorter = max(abs(to_x - x), abs(to_y - y)), min(abs(to_x - x), abs(to_y - y))
    if kind == EUCLIDEAN:
        return heuristic.scale * math.sqrt(longer * longer + shorter * shorter)
    bend = 1.0 if kind == MANHATTAN else 0.0 if kind == CHEBYSHEV else heuristic.diagonal - 1
    return heuristic.scale * (longer + bend * shorter)


@kernel
def find_shortcuts(
    heuristic: LatticeHeuristic, goals: np.ndarray, links: Links, found: Links
) -> int:
    """Copy the links that beat h's idea of walking, with h through each as its cost.

    Returns how many. Up to MOST_SHORTCUTS, that allows for going on through others.
    """
    count = 0
    for link in range(len(links.ends)):
        checkpoint(link * len(goals), len(goals))
        tail, head = wide(links.ends[link]), wide(links.others[link])
        if links.costs[link] < _across_cells(heuristic, tail, head):
            found.ends[count], found.others[count], found.costs[count] = tail, link, math.inf
            for index in range(len(goals)):
                through = links.costs[link] + _across_cells(heuristic, head, wide(goals[index]))
                found.costs[count] = min(found.costs[count], through)
            count += 1
    improved = count <= MOST_SHORTCUTS
    while improved:  # Bellman-Ford, over the shortcuts
        improved = False
        for one in range(count):
            link = found.others[one]
            for other in range(count):
                walk = _across_cells(heuristic, wide(links.others[link]), wide(found.ends[other]))
                if links.costs[link] + walk + found.costs[other] < found.costs[one]:
                    found.costs[one], improved = links.costs[link] + walk + found.costs[other], True
    return count
