"""What a unit wants to do, how urgently, and when it has done enough."""

import math

from ...jit import at, inline, wide
from .ground import Ground, cell_at, clearance_of, cost_of_line
from .units import ARRIVED, LOWEST_RANK, WALKING, Units

PATIENCE = 2.0  # seconds without progress, after which it makes do
GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
_IMPATIENCE = 20.0  # cells of rank, for each second of being blocked
_SQUEEZE = 1.0  # cells that it walks on after it has squeezed past the last unit


@inline
def _from_goal(units: Units, unit: int) -> float:
    dx, dy = units.goal_x[unit] - units.x[unit], units.goal_y[unit] - units.y[unit]
    return units.to_go[unit] if math.isnan(dx) else math.sqrt(dx**2 + dy**2)


@inline
def wish_of(ground: Ground, units: Units, unit: int, stride: float) -> tuple[float, float]:
    """Return the move towards its aim, and note its heading and its way to go."""
    if units.state[unit] < WALKING:
        return 0.0, 0.0
    is_direct = units.beyond[unit] == 0
    dx = (units.goal_x[unit] if is_direct else units.aim_x[unit]) - units.x[unit]
    dy = (units.goal_y[unit] if is_direct else units.aim_y[unit]) - units.y[unit]
    distance = math.sqrt(dx**2 + dy**2)
    units.to_go[unit] = (distance * units.price[unit] + units.beyond[unit]) / ground.cheapest
    # One that has been pushed off its place walks back, unless it is still giving way or cannot.
    if distance < 1e-9 or (
        units.state[unit] == ARRIVED
        and (
            _from_goal(units, unit) <= units.spread[unit]
            or units.rank[unit] < LOWEST_RANK
            or units.stalled[unit] > PATIENCE / 4
        )
    ):
        return 0.0, 0.0
    dx, dy = dx * (1 / distance), dy * (1 / distance)
    units.heading_x[unit], units.heading_y[unit] = dx, dy
    return dx * min(stride, distance), dy * min(stride, distance)


@inline
def own_rank(units: Units, unit: int) -> float:
    """Being blocked raises it, and by more for some, so that one unit of a jam gets its way."""
    if units.state[unit] != WALKING:
        return LOWEST_RANK
    if units.blocked[unit] <= 0.2:
        return units.to_go[unit]
    temper = 1 + wide(unit) * GOLDEN_ANGLE % 1
    return units.to_go[unit] - _IMPATIENCE * temper * (units.blocked[unit] - 0.2)


@inline
def note_arrival(
    units: Units, unit: int, seconds: float, stride: float, is_beside_arrived: bool
) -> None:
    """Decide whether it has arrived, or has been pushed so far that it must set out again."""
    to_go, radius = units.to_go[unit], units.radius[unit]
    units.stalled[unit] += seconds
    is_pushed = units.state[unit] == ARRIVED and units.rank[unit] < LOWEST_RANK
    if is_pushed or to_go < units.least_to_go[unit] - min(0.5 * radius, 0.1 * stride / seconds):
        units.least_to_go[unit], units.stalled[unit] = to_go, 0.0
    if units.state[unit] == ARRIVED:
        if _from_goal(units, unit) > units.leash[unit]:
            units.state[unit], units.returns[unit] = WALKING, units.returns[unit] + 1
            units.blocked[unit] = 0.0
    elif to_go < 1e-6 or is_beside_arrived:
        # It asks less each time, so that two whose goals are too close stop taking turns.
        distance, slack = _from_goal(units, unit), radius * units.returns[unit]
        is_stuck = units.stalled[unit] > PATIENCE and units.wariness[unit] <= 0
        if to_go < 1e-6 or distance <= units.spread[unit] + slack or is_stuck:
            units.leash[unit] = max(distance, units.spread[unit]) + 3 * radius + slack / 2
            units.state[unit], units.blocked[unit] = ARRIVED, 0.0


@inline
def note_blocking(
    ground: Ground, units: Units, unit: int, seconds: float, stride: float, is_held: bool,
    is_contested: bool, is_overlapping: bool,
) -> None:  # fmt: skip
    """One that stays blocked where two cannot pass squeezes through, or would wait for ever."""
    if units.squeeze[unit] > 0:
        is_inside = is_overlapping and units.state[unit] == WALKING
        units.squeeze[unit] = _SQUEEZE if is_inside else units.squeeze[unit] - stride
        return
    if units.state[unit] != WALKING:
        units.blocked[unit] += seconds * is_overlapping
        return
    units.blocked[unit] = max(units.blocked[unit] + (seconds if is_held else -seconds / 4), 0.0)
    blocked, stalled = units.blocked[unit] * is_held, units.stalled[unit] * is_contested
    is_hopeless = blocked > 3 * PATIENCE or stalled > 30 * PATIENCE  # a queue may be long
    is_tired = blocked > PATIENCE * 3 / 4 or stalled > 3 * PATIENCE
    if is_hopeless or (is_tired and _is_in_single_file(ground, units, unit)):
        units.squeeze[unit], units.blocked[unit] = _SQUEEZE, 0.0


@inline
def _is_in_single_file(ground: Ground, units: Units, unit: int) -> bool:
    """Say whether there is no room for two abreast, where it is or just ahead."""
    radius = units.radius[unit]
    reach = 2 * radius + clearance_of(ground, radius)
    for ahead in range(2):
        x = units.x[unit] + units.heading_x[unit] * 2 * radius * ahead
        y = units.y[unit] + units.heading_y[unit] * 2 * radius * ahead
        for turn in range(4 if ground.moves.costs[at(cell_at(ground, x, y))] else 0):
            walled = 0  # a bit for each of four ways, beginning across the passage
            for quarter in range(4):
                angle = (turn + 2 * quarter) * math.pi / 4
                to_x, to_y = x + reach * math.cos(angle), y + reach * math.sin(angle)
                walled |= int(cost_of_line(ground, x, y, to_x, to_y, 0.0) == math.inf) << quarter
            # On a slant, a third wall makes it the corner of a room.
            if walled == 0b0101 or (walled & 0b0101 == 0b0101 and turn % 2 == 0):
                return True
    return False
