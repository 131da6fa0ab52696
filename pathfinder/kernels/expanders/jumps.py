"""The expander of jump point search, for 8 moves on squares.

A diagonal run puts nothing of its own in the frontier: the straight jumps that branch from it
are credited to the cell being expanded. A parent is thus reached diagonally, then straight.

Every jump stops at an irregular cell (see `jump_table.py`), so all that it enters cost the
same. From a rim, `rims.py` says how to go on. From any other irregular cell, every way is tried.
"""

from typing import Any, NamedTuple

import numpy as np

from ...jit import at, inline, lowest_bit, rarely, wide
from ..masks import EXITS, LINK_LEAVES
from ..parts import Labels, first_at_least, offer
from ..square_grid import DX, DY, ROOT_TWO, TYING_DIAGONAL, as_row, locate, offset
from .grid import Moves, cost_of, link_cost
from .jump_table import (
    IRREGULAR_LEADS,
    ON_RIM,
    REGULAR,
    JumpTable,
    forcing,
    irregularity,
    leads_at,
    position,
    run_length,
)
from .rims import ways_on

_LEFT, _RIGHT, _TOP, _BOTTOM, _FIRST_GOAL = range(5)  # the places in `targets`
_NEVER = 1 << 20
_HEADINGS = np.array([7, 0, 4, 3, 0, 1, 6, 2, 5])  # by 3 × dy + dx + 4


class Jumps(NamedTuple):
    moves: Moves
    table: JumpTable
    avoids_corners: bool
    goals: np.ndarray
    targets: np.ndarray  # int64: the box round the goals, and then the x and y of each

    def most_offers(self) -> int:
        """The start has four diagonals, each no longer than the square root of the cells."""
        return 8 * (int(len(self.moves.costs) ** 0.5) + 4) + len(self.moves.leaving.ends)

    def successors(self, cell: int, g: float, queue: Any, offered: int) -> int:
        moves, parent = self.moves, wide(queue.labels.parent[at(cell)])
        x, y = locate(moves.shape, cell)
        ways, spot = wide(moves.masks[at(cell)]) & EXITS, _Spot(cell, g, cell, x, y, 0.0)
        if rarely(not parent):
            _locate_goals(self)
        else:
            ways = _not_pruned(self, spot, parent, ways)
        straights, diagonals = ways & 0xF, ways >> 4
        while straights:
            offered = _straight(self, spot, lowest_bit(straights), queue, offered)
            straights &= straights - 1
        while diagonals:
            offered = _diagonal(self, spot, lowest_bit(diagonals), queue, offered)
            diagonals &= diagonals - 1
        if rarely(moves.masks[at(cell)] & LINK_LEAVES != 0):
            links, first = moves.leaving, first_at_least(moves.leaving.ends, cell)
            for link in range(first, first_at_least(links.ends, cell + 1)):
                other = wide(links.others[link])
                is_open = moves.costs[other] != 0
                offered = offer(queue, cell, other, g, links.costs[link], is_open, offered)
        return offered

    def retrace(self, labels: Labels, cell: int, path: np.ndarray, row: int) -> tuple[int, float]:
        moves, straight, diagonal = self.moves, 0.0, 0.0
        x, y = locate(moves.shape, cell)
        while labels.parent[at(cell)]:
            parent = wide(labels.parent[at(cell)])
            to_x, to_y = locate(moves.shape, parent)
            if _came_by_link(moves, labels, parent, cell):
                row = _write_run(path, row, x, y, 0, 0, 1)
                straight += link_cost(moves.leaving, parent, cell)
            else:
                across, down = abs(to_x - x), abs(to_y - y)
                dx, dy = _sign(to_x - x), _sign(to_y - y)
                slant, level = min(across, down), abs(across - down)
                row = _write_run(path, row, x, y, dx * (across > down), dy * (down > across), level)
                row = _write_run(path, row, to_x - dx * slant, to_y - dy * slant, dx, dy, slant)
                straight += level * cost_of(moves, cell)
                diagonal += slant * cost_of(moves, cell)
            cell, x, y = parent, to_x, to_y
        return _write_run(path, row, x, y, 0, 0, 1), straight + diagonal * ROOT_TWO


class _Spot(NamedTuple):
    """The cell being expanded and its g; then where a jump sets out, and the length to there."""

    origin: int
    g: float
    cell: int
    x: int
    y: int
    length: float


@inline
def _sign(value: int) -> int:
    return wide(value > 0) - wide(value < 0)


@inline
def _not_pruned(jumps: Jumps, spot: _Spot, parent: int, exits: int) -> int:
    moves, table = jumps.moves, jumps.table
    from_x, from_y = locate(moves.shape, parent)
    across, down = abs(spot.x - from_x), abs(spot.y - from_y)
    dx, dy = _sign(spot.x - from_x) * (across >= down), _sign(spot.y - from_y) * (down >= across)
    heading = wide(_HEADINGS[at(3 * dy + dx + 4)])  # in which the jump ended
    if rarely(table.leads[at(spot.cell)] == IRREGULAR_LEADS):
        kind = irregularity(moves, table, spot.cell)
        if kind == ON_RIM and jumps.avoids_corners:
            return exits & ways_on(moves, spot.cell, heading)
        if kind != REGULAR:
            return exits
    return wide(table.onward[at(heading << 8 | exits)])


@inline
def _locate_goals(jumps: Jumps) -> None:
    targets = jumps.targets
    targets[_LEFT], targets[_RIGHT], targets[_TOP], targets[_BOTTOM] = _NEVER, 0, _NEVER, 0
    for index in range(len(jumps.goals)):
        x, y = locate(jumps.moves.shape, jumps.goals[index])
        targets[_FIRST_GOAL + 2 * index], targets[_FIRST_GOAL + 2 * index + 1] = x, y
        targets[_LEFT], targets[_RIGHT] = min(targets[_LEFT], x), max(targets[_RIGHT], x)
        targets[_TOP], targets[_BOTTOM] = min(targets[_TOP], y), max(targets[_BOTTOM], y)


@inline
def _straight(jumps: Jumps, spot: _Spot, direction: int, queue: Any, offered: int) -> int:
    """Jump to the next stop or the first goal, and offer it unless it is a wall."""
    moves, targets, dx, dy = jumps.moves, jumps.targets, DX[at(direction)], DY[at(direction)]
    steps = run_length(jumps.table, position(jumps.table, direction, spot.x, spot.y))
    line, side = (spot.y, _TOP) if direction & 1 else (spot.x, _LEFT)
    if rarely(at(line - targets[at(side)]) <= at(targets[at(side + 1)] - targets[at(side)])):
        for place in range(_FIRST_GOAL, len(targets), 2):
            to_x, to_y = targets[at(place)] - spot.x, targets[at(place + 1)] - spot.y
            if dx * to_y == dy * to_x and 0 < dx * to_x + dy * to_y < steps:
                steps = dx * to_x + dy * to_y
    landing = spot.cell + steps * offset(moves.shape, direction)
    cost, is_open = (spot.length + steps) * cost_of(moves, landing), moves.costs[at(landing)] != 0
    return offer(queue, spot.origin, landing, spot.g, cost, is_open, offered)


@inline
def _next_level(targets: np.ndarray, spot: _Spot, dx: int, dy: int, steps: int) -> int:
    """Return after how many more steps than these a diagonal run is first level with a goal."""
    far_x, far_y = targets[at(_LEFT + (dx > 0))], targets[at(_TOP + (dy > 0))]
    level = min(dx * (far_x - spot.x), dy * (far_y - spot.y))
    if level <= steps:
        return _NEVER
    if rarely(len(targets) > _FIRST_GOAL + 2):
        near_x, near_y = targets[at(_LEFT + (dx < 0))], targets[at(_TOP + (dy < 0))]
        nearest = min(dx * (near_x - spot.x), dy * (near_y - spot.y))
        if level - nearest < len(targets):  # trying each line of the box is the quicker way
            return max(nearest, steps + 1)
        for place in range(_FIRST_GOAL, len(targets), 2):
            own = min(dx * (targets[at(place)] - spot.x), dy * (targets[at(place + 1)] - spot.y))
            level = own if steps < own < level else level
    return level


@inline
def _diagonal(jumps: Jumps, origin: _Spot, first: int, queue: Any, offered: int) -> int:
    """Run between a straight direction and the next clockwise, jumping along both on the way."""
    moves, table, second, diagonal = jumps.moves, jumps.table, (first + 1) & 3, first + 4
    dx, dy, step = DX[at(diagonal)], DY[at(diagonal)], offset(moves.shape, diagonal)
    cell, steps, both, passes = origin.cell, 0, 1 << first | 1 << second, 1 << diagonal
    level, leads = _next_level(jumps.targets, origin, dx, dy, 0), passes
    while leads & passes:
        cell, steps = cell + step, steps + 1
        x, y = origin.x + dx * steps, origin.y + dy * steps
        leads = leads_at(moves, table, cell, x, y)
        if leads & (both | passes) == passes and steps != level:
            continue
        spot = _Spot(origin.origin, origin.g, cell, x, y, steps * TYING_DIAGONAL)
        stops = not leads & passes and _stops_diagonal(jumps, cell, diagonal, leads)
        if rarely(steps == level):
            place = first_at_least(jumps.goals, cell)
            stops = stops or (place < len(jumps.goals) and jumps.goals[at(place)] == cell)
            leads, level = leads | both, _next_level(jumps.targets, origin, dx, dy, steps)
        if stops:
            cost = spot.length * cost_of(moves, cell)
            return offer(queue, origin.origin, cell, origin.g, cost, True, offered)
        if leads >> first & 1:
            offered = _straight(jumps, spot, first, queue, offered)
        if leads >> second & 1:
            offered = _straight(jumps, spot, second, queue, offered)
    return offered


@inline
def _stops_diagonal(jumps: Jumps, cell: int, diagonal: int, leads: int) -> bool:
    """Say whether a run that cannot pass through a cell has found a jump point there."""
    if rarely(leads == IRREGULAR_LEADS) and irregularity(jumps.moves, jumps.table, cell) != REGULAR:
        return True
    return not jumps.avoids_corners and forcing(jumps.moves, jumps.table, cell) >> diagonal & 1 != 0


@inline
def _came_by_link(moves: Moves, labels: Labels, parent: int, cell: int) -> bool:
    if not (len(moves.leaving.ends) and moves.masks[at(parent)] & LINK_LEAVES):
        return False
    return abs(labels.g[parent]) + link_cost(moves.leaving, parent, cell) == abs(labels.g[cell])


@inline
def _write_run(path: np.ndarray, row: int, x: int, y: int, dx: int, dy: int, steps: int) -> int:
    """Write a run of cells backwards from just before `row`, if they fit, and return its row."""
    if steps <= row:
        cell, stride, first = as_row(x, y), (dy << 32) + dx, at(row - steps)
        for step in range(steps):
            path[first + at(step)] = cell + (steps - 1 - step) * stride
    return row - steps
