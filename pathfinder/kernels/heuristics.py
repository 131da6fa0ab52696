"""Guesses at the cost from a node to the nearest goal."""

import math
from typing import Any, NamedTuple

import numpy as np

from ..jit import at, checkpoint, inline, kernel, wide
from .problem import distance
from .square_grid import DIAGONAL, FRACTION_BITS, NEVER, STRAIGHT, locate

ZERO, MANHATTAN, OCTILE, EUCLIDEAN, CHEBYSHEV, TABLE = range(6)
KINDS = {
    "zero": ZERO, "manhattan": MANHATTAN, "octile": OCTILE, "euclidean": EUCLIDEAN,
    "chebyshev": CHEBYSHEV,
}  # fmt: skip


class GridLandmarks(NamedTuple):
    """True distances to a few cells. Each column falls by at most a step's cost along any step."""

    distances: np.ndarray  # int32 [cell, column]; no columns when landmarks are not in use
    costs: np.ndarray  # the grid's, when the distances were measured
    shift: int  # from their unit to the grid's
    mirrored: bool  # a column also bounds the way back, after allowing for entry costs
    flats: np.ndarray = np.empty((2, 0), np.int32)  # see `flattened`


class GridHeuristic(NamedTuple):
    stride: int
    reciprocal: int
    kind: int
    scale: int  # the cheapest open cell's cost
    table: np.ndarray  # int64 by cell, for TABLE
    landmarks: GridLandmarks

    def distance(self, cell: int, goals: np.ndarray) -> int:
        if self.kind == ZERO:
            return 0
        if self.kind == TABLE:
            return self.table[at(cell)]
        x, y = locate(self, cell)
        nearest = NEVER
        for index in range(len(goals)):
            goal = wide(goals[at(index)])
            goal_x, goal_y = locate(self, goal)
            guess = _across_cells(self, abs(x - goal_x), abs(y - goal_y))
            if self.landmarks.distances.shape[1]:
                guess = max(guess, _landmark_bound(self.landmarks, cell, goal))
            nearest = min(nearest, guess)
        return nearest


@inline
def octile(across: int, down: int) -> int:
    return max(across, down) * STRAIGHT + min(across, down) * (DIAGONAL - STRAIGHT)


@inline
def _across_cells(heuristic: GridHeuristic, across: int, down: int) -> int:
    if heuristic.kind == MANHATTAN:
        return (across + down) * heuristic.scale << FRACTION_BITS
    if heuristic.kind == OCTILE:
        return octile(across, down) * heuristic.scale
    if heuristic.kind == CHEBYSHEV:
        return max(across, down) * heuristic.scale << FRACTION_BITS
    return int(math.sqrt(across * across + down * down) * heuristic.scale * STRAIGHT)


@inline
def flattened(value: Any, flats: np.ndarray, column: int) -> Any:
    """A landmark's distance, with the range that is being mended counted as one value.

    `flats` is [low or high, column]. It has no columns while nothing is being mended.
    """
    return value - min(max(value, flats[0, at(column)]), flats[1, at(column)])


@inline
def _landmark_bound(landmarks: GridLandmarks, cell: int, goal: int) -> int:
    """The triangle inequality: the way to a landmark is no longer than the way via the goal."""
    distances, flats = landmarks.distances, landmarks.flats
    most = least = np.int32(0)
    for column in range(flats.shape[1]):  # one of these two loops is empty
        here = np.int32(flattened(distances[at(cell), at(column)], flats, column))
        gap = np.int32(here - np.int32(flattened(distances[at(goal), at(column)], flats, column)))
        most, least = max(most, gap), min(least, gap)
    for column in range(distances.shape[1] - flats.shape[1]):
        gap = np.int32(distances[at(cell), at(column)] - distances[at(goal), at(column)])
        most, least = max(most, gap), min(least, gap)
    bound = wide(most) << landmarks.shift
    if landmarks.mirrored:
        entry = wide(landmarks.costs[at(goal)]) - wide(landmarks.costs[at(cell)])
        bound = max(bound, (-wide(least) << landmarks.shift) + entry * STRAIGHT)
    return bound


class GraphHeuristic(NamedTuple):
    positions: np.ndarray  # float64 [node, xy]
    kind: int
    scale: float  # the least that any edge costs for each unit of its length
    table: np.ndarray  # float64 by node, for TABLE
    landmarks: np.ndarray  # float64 [node, column], which fall as a grid's do

    def distance(self, node: int, goals: np.ndarray) -> float:
        if self.kind == TABLE:
            return self.table[at(node)]
        if self.kind == ZERO and not self.landmarks.shape[1]:
            return 0.0
        nearest = math.inf
        for index in range(len(goals)):
            goal, guess = at(goals[at(index)]), 0.0
            if self.kind != ZERO:
                guess = self.scale * _between(self.positions, self.kind, at(node), goal)
            for column in range(self.landmarks.shape[1]):
                guess = max(guess, self.landmarks[at(node), column] - self.landmarks[goal, column])
            nearest = min(nearest, guess)
        return nearest


@inline
def _between(positions: np.ndarray, kind: int, one: int, other: int) -> float:
    across = abs(positions[one, 0] - positions[other, 0])
    down = abs(positions[one, 1] - positions[other, 1])
    if kind == MANHATTAN:
        return across + down
    if kind == OCTILE:
        return max(across, down) + (math.sqrt(2) - 1) * min(across, down)
    if kind == CHEBYSHEV:
        return max(across, down)
    return math.sqrt(across * across + down * down)


@kernel
def safe_scale(
    positions: np.ndarray, kind: int, tails: np.ndarray, heads: np.ndarray, costs: np.ndarray
) -> float:
    """The largest factor on this kind of length that overestimates no edge; infinite if any."""
    scale = math.inf
    for edge in range(len(costs)):
        checkpoint(edge)
        length = _between(positions, kind, at(tails[edge]), at(heads[edge]))
        if length:
            scale = min(scale, costs[edge] / length)
    return scale


@kernel
def estimate_all(
    heuristic: Any, goals: np.ndarray, nodes: np.ndarray, estimates: np.ndarray
) -> None:
    for index in range(len(nodes)):
        checkpoint(index * len(goals), len(goals))
        estimates[index] = distance(heuristic, wide(nodes[index]), goals)
