"""Turns routes of cells into lines at any angle: a unit aims as far along its own as it can see."""

import math
from typing import NamedTuple

import numpy as np

from ...jit import at, fixed_kernel, inline, wide
from ..expanders.grid import cost_of, move_length
from .ground import Ground, cell_at, centre_of, clearance_of, cost_of_line
from .units import WAITING, WALKING, Units

_LEAST_WAIT = 0.5  # cells walked between two looks
_CAREFUL_AFTER = 0.3  # seconds of being blocked; it then goes cell by cell
_HOLD = 0.25  # and the share of the way to its aim, if that is more


class Routes(NamedTuple):
    """A field, whose nodes are cells; or paths laid end to end. Node 0 is none."""

    following: np.ndarray  # int32 by node; 0 at a goal
    to_go: np.ndarray  # float64 by node, perhaps negated: the cost to the goal
    cells: np.ndarray  # int32 by node; empty for a field
    most: float  # a node with more to go than this has no route
    own_goals: bool  # each route ends at the middle of a cell, which is then the unit's goal


@inline
def _cell_of(routes: Routes, node: int) -> int:
    return wide(routes.cells[at(node)]) if len(routes.cells) else node


@inline
def _place_on_path(ground: Ground, routes: Routes, units: Units, unit: int) -> int:
    """Return the nearest node between its last place and its aim, or 0 if it cannot get there."""
    x, y, best, least = units.x[unit], units.y[unit], 0, math.inf
    for node in range(units.node[unit], units.aim_node[unit] + 1 if units.node[unit] else 0):
        node_x, node_y = centre_of(ground, _cell_of(routes, node))
        gap = (node_x - x) ** 2 + (node_y - y) ** 2
        if gap < least and (gap > 2 or cost_of_line(ground, x, y, node_x, node_y, 0.0) < math.inf):
            best, least = node, gap
    node_x, node_y = centre_of(ground, _cell_of(routes, best))
    return best if best and cost_of_line(ground, x, y, node_x, node_y, 0.0) < math.inf else 0


@inline
def _aim(ground: Ground, routes: Routes, units: Units, unit: int, node: int) -> None:
    """Try the nodes that are 1, 2, 4 and so on ahead, until one is hidden or is dearer that way."""
    moves, x, y = ground.moves, units.x[unit], units.y[unit]
    clearance, cell = 0.9 * clearance_of(ground, units.radius[unit]), _cell_of(routes, node)
    is_on_route, start = cell == cell_at(ground, x, y), node
    here_x, here_y = centre_of(ground, cell)
    by_route = math.sqrt((here_x - x) ** 2 + (here_y - y) ** 2) * cost_of(moves, cell)
    steps, ahead, exit_cell = 0, 0, 0
    while True:
        following = wide(routes.following[at(node)])
        beyond = _cell_of(routes, following)
        length = move_length(moves, cell, beyond) if following else math.inf
        if steps == ahead or length == math.inf:
            here_x, here_y = centre_of(ground, cell)
            if not following and routes.own_goals:
                units.goal_x[unit], units.goal_y[unit] = here_x, here_y
            is_last = not following and cell == cell_at(
                ground, units.goal_x[unit], units.goal_y[unit]
            )
            if is_last:
                here_x, here_y = units.goal_x[unit], units.goal_y[unit]
            distance = math.sqrt((here_x - x) ** 2 + (here_y - y) ** 2)
            straight = distance * cost_of(moves, cell)
            # It can always slide to the next cell, round any corner that hides it.
            if steps > is_on_route:
                straight = cost_of_line(ground, x, y, here_x, here_y, clearance)
                is_dearer = straight > 1.001 * by_route + is_last * cost_of(moves, cell)
                if is_dearer or units.blocked[unit] > _CAREFUL_AFTER:
                    break
            units.price[unit] = straight / distance if distance > 1e-6 else cost_of(moves, cell)
            units.aim_x[unit], units.aim_y[unit], units.aim_node[unit] = here_x, here_y, node
            units.beyond[unit] = 0.0 if is_last else abs(routes.to_go[at(node)]) + 1e-9
            ahead = max(2 * ahead, 1)
            if length == math.inf:
                exit_cell = beyond if following else 0
                break
        by_route += length * (cost_of(moves, cell) + cost_of(moves, beyond)) / 2
        node, cell, steps = following, beyond, steps + 1
    units.node[unit], units.exit[unit] = start if len(routes.cells) else 0, exit_cell


@fixed_kernel
def look(ground: Ground, routes: Routes, units: Units, members: np.ndarray) -> int:
    """Aim those that are due to look. Return how many have lost sight of their own paths."""
    lost = 0
    for member in members:
        unit = at(member)
        if units.until_look[unit] > 0:
            continue
        x, y = units.x[unit], units.y[unit]
        node = cell_at(ground, x, y)
        if len(routes.cells):
            node = _place_on_path(ground, routes, units, unit)
            if units.node[unit] and not node:
                units.node[unit], lost = -1, lost + 1
                continue
        if not (node and abs(routes.to_go[at(node)]) <= routes.most):
            units.state[unit], units.until_look[unit] = WAITING, math.inf
            units.node[unit] = units.exit[unit] = 0
            continue
        _aim(ground, routes, units, unit, node)
        units.state[unit] = max(units.state[unit], WALKING)
        distance = math.sqrt((units.aim_x[unit] - x) ** 2 + (units.aim_y[unit] - y) ** 2)
        units.until_look[unit] = max(_HOLD * distance, _LEAST_WAIT)
    return lost
