"""What a search is looking for, and how far away it guesses that to be."""

import math
from typing import NamedTuple

import numpy as np

from ..jit import at, checkpoint, inline, kernel, wide
from .board import DIAGONAL, FRACTION_BITS, NEVER, STRAIGHT, Board, locate

ZERO, MANHATTAN, OCTILE, EUCLIDEAN, CHEBYSHEV, TABLE = range(6)

# The dearest possible route plus this still fits in 63 bits.
LARGEST_ESTIMATE = 1 << 61


class Beacons(NamedTuple):
    """Landmark distances. Each lane falls by at most a step's cost along any step."""

    lanes: np.ndarray  # int32 [cell, lane]; no lanes when landmarks are not in use
    costs: np.ndarray  # the board's costs when the lanes were measured
    shift: int  # from the lanes' unit to the board's
    mirrored: bool  # a lane also bounds the way back, after allowing for entry costs


class Aim(NamedTuple):
    goals: np.ndarray  # int32 cells, ascending
    limit: int
    heuristic: int
    scale: int  # the cheapest open cell's cost
    weight: float
    greedy: bool  # order by h alone and keep the first parent
    table: np.ndarray  # int64 by cell, for TABLE
    beacons: Beacons


@inline
def is_goal(aim: Aim, cell: int) -> bool:
    low, high = 0, len(aim.goals) - 1
    while low < high:
        middle = (low + high) >> 1
        if aim.goals[at(middle)] < cell:
            low = middle + 1
        else:
            high = middle
    return aim.goals[at(low)] == cell


@inline
def octile(across: int, down: int) -> int:
    return max(across, down) * STRAIGHT + min(across, down) * (DIAGONAL - STRAIGHT)


@inline
def _geometric(aim: Aim, across: int, down: int) -> int:
    if aim.heuristic == MANHATTAN:
        return (across + down) * aim.scale << FRACTION_BITS
    if aim.heuristic == OCTILE:
        return octile(across, down) * aim.scale
    if aim.heuristic == CHEBYSHEV:
        return max(across, down) * aim.scale << FRACTION_BITS
    return int(math.sqrt(across * across + down * down) * aim.scale * STRAIGHT)


@inline
def _landmark_bound(beacons: Beacons, cell: int, goal: int) -> int:
    most = least = np.int32(0)
    for lane in range(beacons.lanes.shape[1]):
        gap = np.int32(beacons.lanes[at(cell), at(lane)] - beacons.lanes[at(goal), at(lane)])
        most, least = max(most, gap), min(least, gap)
    bound = wide(most) << beacons.shift
    if beacons.mirrored:
        entry = wide(beacons.costs[at(goal)]) - wide(beacons.costs[at(cell)])
        bound = max(bound, (-wide(least) << beacons.shift) + entry * STRAIGHT)
    return bound


@inline
def estimate(board: Board, aim: Aim, cell: int) -> int:
    """h: the guessed cost from a cell to the nearest goal."""
    if aim.heuristic == ZERO:
        return 0
    if aim.heuristic == TABLE:
        return aim.table[at(cell)]
    x, y = locate(board, cell)
    nearest = NEVER
    for index in range(len(aim.goals)):
        goal = wide(aim.goals[at(index)])
        goal_x, goal_y = locate(board, goal)
        guess = _geometric(aim, abs(x - goal_x), abs(y - goal_y))
        if aim.beacons.lanes.shape[1]:
            guess = max(guess, _landmark_bound(aim.beacons, cell, goal))
        nearest = min(nearest, guess)
    return nearest


@inline
def priority(aim: Aim, g: int, h: int) -> int:
    """f: the frontier gives up its least first."""
    if aim.greedy:
        return h
    if aim.weight == 1.0:
        return g + h
    return g + int(min(aim.weight * h, float(LARGEST_ESTIMATE)))


@kernel
def estimate_cells(board: Board, aim: Aim, cells: np.ndarray, estimates: np.ndarray) -> None:
    for index in range(len(cells)):
        checkpoint(index * len(aim.goals), len(aim.goals))
        estimates[index] = estimate(board, aim, wide(cells[index]))
