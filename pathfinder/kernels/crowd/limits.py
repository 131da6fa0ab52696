"""The move nearest to a wish, within some half-planes: a linear program in two dimensions."""

import math

import numpy as np

from ...jit import at, inline

MOST_LIMITS = 64
LIMIT = 3  # float64 words: a unit vector, and how far a move may go along it


@inline
def add_limit(limits: np.ndarray, count: int, x: float, y: float, most: float) -> int:
    """Add one, and return the count. With no room left, it replaces the slackest."""
    slot = count
    if count == MOST_LIMITS:
        slot, count = 0, count - 1
        for other in range(1, MOST_LIMITS):
            slot = other if limits[at(LIMIT * other + 2)] > limits[at(LIMIT * slot + 2)] else slot
    limits[at(LIMIT * slot)], limits[at(LIMIT * slot + 1)] = x, y
    limits[at(LIMIT * slot + 2)] = most
    return count + 1


@inline
def limited(limits: np.ndarray, count: int, wish_x: float, wish_y: float) -> tuple[float, float]:
    """Return the nearest move that keeps the limits. One that earlier ones rule out is dropped."""
    x, y = wish_x, wish_y
    for last in range(0, LIMIT * count, LIMIT):
        out_x, out_y, most = limits[at(last)], limits[at(last + 1)], limits[at(last + 2)]
        if x * out_x + y * out_y <= most:
            continue
        # The answer is now on this limit's edge, within the stretch that the others leave.
        low, high = -math.inf, math.inf
        for other in range(0, last, LIMIT):
            other_x, other_y = limits[at(other)], limits[at(other + 1)]
            slope = other_y * out_x - other_x * out_y
            room = limits[at(other + 2)] - most * (other_x * out_x + other_y * out_y)
            if slope > 1e-9:
                high = min(high, room / slope)
            elif slope < -1e-9:
                low = max(low, room / slope)
            elif room < -1e-9:
                low = math.inf
        if low <= high + 1e-9 and low < math.inf:
            along = min(max(wish_y * out_x - wish_x * out_y, low), high)
            x, y = most * out_x - along * out_y, most * out_y + along * out_x
        else:
            limits[at(last + 2)] = math.inf
    return x, y


@inline
def shortened(x: float, y: float, most: float) -> tuple[float, float]:
    squared = x**2 + y**2
    share = most / math.sqrt(squared) if squared > most**2 else 1.0
    return x * share, y * share
