"""One step of a crowd.

Units move one at a time, each within the gaps that the others have left, so none walks into
another. What keeps them from jamming is rank: a unit makes way for one that has less far to go,
and borrows its rank while it does, so that those behind make way in turn.
"""

import math
from typing import NamedTuple

import numpy as np

from ...jit import at, fixed_kernel, inline, wide
from ..expanders.grid import cost_of
from .bins import Bins, bin_at
from .ground import Ground, can_step, cell_at, clearance_of, limit_by_walls
from .limits import LIMIT, add_limit, limited, shortened
from .progress import GOLDEN_ANGLE, PATIENCE, note_arrival, note_blocking, own_rank, wish_of
from .units import ARRIVED, WALKING, Units

# Gaps between two units, as shares of the sum of their radii. At these, they take notice of each
# other; are side by side; have made enough room; and overlap more than walking could cause.
NOTICE, _BESIDE, _COMFORT, _OVERLAP = 0.5, 0.2, 0.08, -0.005
_TRUST = 0.72  # the share of another's move towards it that it allows for
_SIDESTEP, _KEEP_RIGHT = 1.1, 1.5  # strides to the side, for each one ahead
_WARY_FOR = 1.1  # cells walked, after it has met another head on
_LONGEST_CHAIN = 15  # of units that make way for one. Without an end, a ring would push for ever.
_CRUSHED = -1e9  # the rank of one that overlaps another, and needs room


class Scratch(NamedTuple):
    hard: np.ndarray  # the limits on a move: walls, and all neighbours
    soft: np.ndarray  # and on an intent: walls, and neighbours of higher rank
    near: np.ndarray  # int64, with room for every unit


@inline
def list_neighbours(
    units: Units, bins: Bins, x: float, y: float, radius: float, stride: float, near: np.ndarray
) -> int:
    """List the units that a disc at this place would take notice of, and return how many."""
    count = 0
    for rows_down in range(-1, 2):
        middle = bin_at(bins, x, y, rows_down)
        for slot in range(wide(bins.starts[at(middle - 1)]), wide(bins.starts[at(middle + 2)])):
            other = at(bins.members[at(slot)])
            touching, near[at(count)] = radius + units.radius[other], other
            squared = (units.x[other] - x) ** 2 + (units.y[other] - y) ** 2
            count += squared <= (touching + max(NOTICE * touching, stride)) ** 2
    return count


@inline
def _towards(units: Units, unit: int, other: int) -> tuple[float, float, float]:
    """Return the direction and the distance. Two at one point are given opposite directions."""
    dx, dy = units.x[other] - units.x[unit], units.y[other] - units.y[unit]
    distance = math.sqrt(dx**2 + dy**2)
    if distance > 1e-9:
        return dx * (1 / distance), dy * (1 / distance), distance
    angle = GOLDEN_ANGLE * wide(unit + other) + (math.pi if unit < other else 0.0)
    return math.cos(angle), math.sin(angle), distance


@inline
def _is_head_on(units: Units, unit: int, other: int, out_x: float, out_y: float) -> bool:
    ahead_x, ahead_y = units.heading_x[unit], units.heading_y[unit]
    is_opposed = units.heading_x[other] * ahead_x + units.heading_y[other] * ahead_y < -0.3
    return (units.state[other] == WALKING) & is_opposed & (out_x * ahead_x + out_y * ahead_y > 0.6)


@inline
def _is_resting_mate(ground: Ground, units: Units, unit: int, other: int, cell: int) -> bool:
    if units.state[other] != ARRIVED or units.group[other] != units.group[unit]:
        return False
    is_large = units.radius[unit] + units.radius[other] > 1  # and so not in the very next cell
    return is_large or can_step(ground, cell, cell_at(ground, units.x[other], units.y[other]))


@inline
def _turn_to_the_right(
    units: Units, unit: int, stride: float, is_head_on: bool, limits: np.ndarray, walls: int
) -> float:
    """Return how far to veer. If all keep right of those that they meet, streams form lanes."""
    wariness = 1.0 if is_head_on else max(units.wariness[unit] - stride / _WARY_FOR, 0.0)
    units.wariness[unit] = wariness
    for wall in range(0, LIMIT * walls, LIMIT):
        if limits[wall + 1] * units.heading_x[unit] - limits[wall] * units.heading_y[unit] > 0:
            return 0.0
    return _KEEP_RIGHT * wariness * min(stride, units.to_go[unit] / 8)


@inline
def _walk(
    ground: Ground, units: Units, unit: int, bins: Bins, scratch: Scratch, seconds: float
) -> None:
    x, y, radius = units.x[unit], units.y[unit], units.radius[unit]
    cell, is_walking = cell_at(ground, x, y), units.state[unit] == WALKING
    if not ground.moves.costs[at(cell)]:  # there is no room for it anywhere
        units.velocity_x[unit] = units.velocity_y[unit] = 0.0
        return
    stride = units.speed[unit] * seconds * min(ground.cheapest, 1.0) / cost_of(ground.moves, cell)
    wish_x, wish_y = wish_of(ground, units, unit, stride / 2 if units.chain[unit] else stride)
    rank, chain = own_rank(units, unit), 0
    yields_below = min(rank, units.rank[unit]) if units.chain[unit] else rank
    hard, soft, clearance = scratch.hard, scratch.soft, clearance_of(ground, radius)
    hards = softs = walls = limit_by_walls(ground, cell, x, y, clearance, stride, hard, 0)
    for wall in range(0, LIMIT * walls, LIMIT):  # it may overlap a one-way fence that it has passed
        add_limit(soft, wall // LIMIT, hard[wall], hard[wall + 1], max(hard[wall + 2], -stride))
        hard[wall + 2] = max(hard[wall + 2], 0.0)

    is_beside_arrived = is_head_on = is_outranked = is_overlapping = is_contested = False
    apart_x = apart_y = 0.0
    for index in range(list_neighbours(units, bins, x, y, radius, stride, scratch.near)):
        other = at(scratch.near[at(index)])
        if other == unit:
            continue
        (out_x, out_y, gap), touching = _towards(units, unit, other), radius + units.radius[other]
        gap -= touching
        is_overlapping |= gap < _OVERLAP * touching
        if (units.state[other] == ARRIVED) & is_walking & (gap < _BESIDE * touching):
            is_beside_arrived |= _is_resting_mate(ground, units, unit, other, cell)
        if (units.squeeze[unit] > 0) | (units.squeeze[other] > 0):
            continue
        if gap < _OVERLAP * touching:
            if is_walking or units.blocked[unit] < 4 * PATIENCE:  # or there is no room to be had
                apart_x, apart_y = apart_x + out_x * gap, apart_y + out_y * gap
                rank, chain = _CRUSHED, 0
            continue
        if gap < stride:
            hards = add_limit(hard, hards, out_x, out_y, max(gap, 0.0))
        is_head_on |= _is_head_on(units, unit, other, out_x, out_y)
        is_contested |= (units.group[other] != units.group[unit]) & (gap < _BESIDE * touching)
        if units.rank[other] >= yields_below:
            continue
        is_outranked |= gap < _BESIDE * touching
        way_x, way_y = units.intent_x[other] * seconds, units.intent_y[other] * seconds
        pressing = -(way_x * out_x + way_y * out_y)
        most = gap - _COMFORT * touching - min(_TRUST * pressing, pressing)
        if pressing > 1e-12:
            # It steps out of the other's line, and to the right unless that is the long way.
            urge = _SIDESTEP / 4 if units.chain[other] else _SIDESTEP
            urge = urge if way_x * out_y - way_y * out_x < 0.4 * pressing else -urge
            urge *= pressing * max(1 - gap / (NOTICE * touching), 0.0)
            urge /= math.sqrt(way_x**2 + way_y**2)
            wish_x, wish_y = wish_x - way_y * urge, wish_y + way_x * urge
            borrowed = units.rank[other] + 2 * touching
            if most < 0.03 * touching and borrowed < rank and units.chain[other] < _LONGEST_CHAIN:
                rank, chain = borrowed, units.chain[other] + 1
        else:
            most = max(most, -stride / 4 if is_walking else 0.0)
        softs = add_limit(soft, softs, out_x, out_y, max(most, -stride))

    turn = _turn_to_the_right(units, unit, stride, is_head_on, hard, walls) if is_walking else 0.0
    ahead_x, ahead_y = units.heading_x[unit], units.heading_y[unit]
    wish_x, wish_y = wish_x - ahead_y * turn, wish_y + ahead_x * turn
    if rank == _CRUSHED:
        wish_x, wish_y = apart_x, apart_y
    wish_x, wish_y = shortened(wish_x, wish_y, stride)
    intent_x, intent_y = limited(soft, softs, wish_x, wish_y)
    intent_x, intent_y = shortened(intent_x, intent_y, stride)
    dx, dy = limited(hard, hards, intent_x, intent_y)
    if not can_step(ground, cell, cell_at(ground, x + dx, y + dy)) or dx**2 + dy**2 < 1e-18:
        dx = dy = 0.0

    units.x[unit], units.y[unit], units.rank[unit], units.chain[unit] = x + dx, y + dy, rank, chain
    units.velocity_x[unit], units.velocity_y[unit] = dx * (1 / seconds), dy * (1 / seconds)
    units.intent_x[unit], units.intent_y[unit] = intent_x * (1 / seconds), intent_y * (1 / seconds)
    is_held = is_walking & (dx * ahead_x + dy * ahead_y < 0.1 * stride)
    is_held &= not (is_outranked or is_beside_arrived)
    note_blocking(ground, units, unit, seconds, stride, is_held, is_contested, is_overlapping)
    if units.state[unit] >= WALKING:
        is_grazing = walls > 0 and (dx - wish_x) ** 2 + (dy - wish_y) ** 2 > 0.01 * stride**2
        until_look = units.until_look[unit] - (stride if is_walking or dx or dy else 0.0)
        units.until_look[unit] = min(until_look, 0.5) if is_grazing else until_look
        note_arrival(units, unit, seconds, stride, is_beside_arrived)


@fixed_kernel
def walk(
    ground: Ground, units: Units, members: np.ndarray, bins: Bins, scratch: Scratch, seconds: float
) -> int:
    """Move each member once, and return how many are not at rest."""
    busy = 0
    for member in members:
        unit = at(member)
        _walk(ground, units, unit, bins, scratch, seconds)
        is_moving = (units.velocity_x[unit] != 0) | (units.velocity_y[unit] != 0)
        is_tense = (units.chain[unit] > 0) | (units.squeeze[unit] > 0)
        busy += is_moving | is_tense | (units.state[unit] == WALKING)
    return busy
