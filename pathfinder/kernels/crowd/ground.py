"""A grid as a plane: the cell at a point, the walls round it, and the lines that can be walked.

A disc that is wider than a cell moves on the grid that is fitted for a square body, as a disc of
at most one cell. So no unit has to look beyond the sides and corners of the cell that it is in.
"""

import math
from typing import NamedTuple

import numpy as np

from ...jit import at, fixed_kernel, inline, wide
from ..expanders.grid import OFFSET, Moves, cost_of, first_way, move_length
from ..masks import EXITS
from ..square_grid import HEX_ROWS, SQUARES, is_shifted, locate
from .limits import add_limit

_PITCH = math.sqrt(3) / 2
# By tiling, and then by side: the way out of a cell. The first side is there again at the end.
_ANGLES = np.radians([[-90], [-60], [-90]] + np.arange(7) * [[90], [60], [60]])
_NORMALS_X, _NORMALS_Y = (axis(_ANGLES).round(15).ravel() for axis in (np.cos, np.sin))
_HALF_A_HEX_SIDE = 0.5 / math.sqrt(3)
_HEX_CLEARANCE = 0.25  # a corridor of hexes is only 0.58 wide where they meet
_TIGHT = 0.5 - 1e-7  # so that a disc as wide as a door finds its way in


class Ground(NamedTuple):
    moves: Moves  # all 8 or 6, and none past a corner
    columns: int
    rows: int
    inset: float  # from the cell that names a body's place to its middle, along each axis
    cheapest: float  # of the cells


@inline
def cell_at(ground: Ground, x: float, y: float) -> int:
    """Return the cell whose centre is nearest. Off the grid, that is one of its border."""
    shape = ground.moves.shape
    if shape.tiling == SQUARES:
        column, row = math.floor(x - ground.inset + 1.5), math.floor(y - ground.inset + 1.5)
    else:
        along, across = (x, y) if shape.tiling == HEX_ROWS else (y, x)
        line = math.floor(across / _PITCH) + 1
        shift, above = 0.5 * is_shifted(shape, line, line), across - (line - 1) * _PITCH
        place, other = math.floor(along - shift + 1.5), math.floor(along + shift + 1.0)
        gap = (along - shift - place + 1) ** 2 + above**2
        if (along + shift - other + 0.5) ** 2 + (_PITCH - above) ** 2 < gap:
            place, line = other, line + 1
        column, row = (place, line) if shape.tiling == HEX_ROWS else (line, place)
    return min(max(row, 0), ground.rows + 1) * shape.stride + min(
        max(column, 0), ground.columns + 1
    )


@inline
def centre_of(ground: Ground, cell: int) -> tuple[float, float]:
    shape = ground.moves.shape
    column, row = locate(shape, cell)
    if shape.tiling == SQUARES:
        return column - 1 + ground.inset, row - 1 + ground.inset
    shift = 0.5 * is_shifted(shape, column, row)
    if shape.tiling == HEX_ROWS:
        return column - 1 + shift, (row - 1) * _PITCH
    return (column - 1) * _PITCH, row - 1 + shift


@inline
def clearance_of(ground: Ground, radius: float) -> float:
    """Return how far a unit keeps from the walls of this ground."""
    most = _TIGHT if ground.moves.shape.tiling == SQUARES else _HEX_CLEARANCE
    return min(radius - ground.inset, most)


@inline
def can_step(ground: Ground, cell: int, other: int) -> bool:
    """Say whether it can walk from a cell to another, which is that cell or is next to it."""
    moves = ground.moves
    is_free = cell == other or moves.masks[at(cell)] & EXITS == EXITS
    return is_free or move_length(moves, cell, other) < math.inf


@inline
def limit_by_walls(
    ground: Ground, cell: int, x: float, y: float, clearance: float, reach: float,
    limits: np.ndarray, count: int,
) -> int:  # fmt: skip
    """Add a limit for each closed side or corner within reach. An overlap has a negative gap."""
    moves = ground.moves
    mask = wide(moves.masks[at(cell)])
    if mask & EXITS == EXITS:
        return count
    centre_x, centre_y = centre_of(ground, cell)
    x, y, first = x - centre_x, y - centre_y, 7 * moves.shape.tiling
    sides, to_corner = (4, 1 / 2) if moves.shape.tiling == SQUARES else (6, 1 / 3)
    posts = shields = 0  # a bit for the corner after each side
    for side in range(sides):
        out_x, out_y = float(_NORMALS_X[at(first + side)]), float(_NORMALS_Y[at(first + side)])
        before, along = (side + sides - 1) % sides, y * out_x - x * out_y
        gap = 0.5 - x * out_x - y * out_y - clearance
        if mask >> side & 1:
            posts |= wide(_has_post(moves, cell, side)) << side
        elif sides == 6 and abs(along) > _HALF_A_HEX_SIDE:  # it is past the end of that side
            posts |= 1 << (side if along > 0 else before)
        else:
            # A closed side keeps it from both corners, unless it is a fence that has been passed.
            posts |= 1 << side
            shields |= (1 << side | 1 << before) if gap > -1e-9 else 0
            count = add_limit(limits, count, out_x, out_y, gap) if gap < reach else count
    for corner in range(sides):
        if (posts & ~shields) >> corner & 1:
            one, other = at(first + corner), at(first + corner + 1)
            out_x = float(_NORMALS_X[one] + _NORMALS_X[other]) * to_corner - x
            out_y = float(_NORMALS_Y[one] + _NORMALS_Y[other]) * to_corner - y
            distance = max(math.sqrt(out_x**2 + out_y**2), 1e-12)
            if distance - clearance < reach:
                out_x, out_y = out_x / distance, out_y / distance
                count = add_limit(limits, count, out_x, out_y, distance - clearance)
    return count


@inline
def _has_post(moves: Moves, cell: int, side: int) -> bool:
    """Say whether a wall or a fence touches the corner between this open side and the next."""
    if moves.shape.tiling == SQUARES:
        return not moves.masks[at(cell)] >> side + 4 & 1
    beyond = cell + moves.ways[at(OFFSET + first_way(moves, cell) + side)]
    return not moves.masks[at(beyond)] >> (side + 2) % 6 & 1


@inline
def cost_of_line(
    ground: Ground, x: float, y: float, to_x: float, to_y: float, clearance: float
) -> float:
    """Return the cost of walking straight to a point, or infinity if something is in the way."""
    dx, dy = to_x - x, to_y - y
    length = math.sqrt(dx**2 + dy**2)
    if length < 1e-9:
        return 0.0
    samples = int(length * (1.0 if ground.moves.shape.tiling == SQUARES else 2.0)) + 1
    aside_x, aside_y = -dy * clearance / length, dx * clearance / length
    middle = left = right = cell_at(ground, x, y)
    total = 0.0
    for sample in range(samples + 1):
        here_x, here_y = x + dx * sample / samples, y + dy * sample / samples
        before, middle = middle, cell_at(ground, here_x, here_y)
        if not can_step(ground, before, middle):
            return math.inf
        total += (cost_of(ground.moves, before) + cost_of(ground.moves, middle)) * min(sample, 1)
        if ground.moves.masks[at(middle)] & EXITS == EXITS:  # nothing is near enough to touch
            left = right = middle
            continue
        next_left = cell_at(ground, here_x + aside_x, here_y + aside_y)
        next_right = cell_at(ground, here_x - aside_x, here_y - aside_y)
        if not _can_brush(ground, left, middle, next_left):
            return math.inf
        if not _can_brush(ground, right, middle, next_right):
            return math.inf
        left, right = next_left, next_right
    return total * length / samples / 2


@inline
def _can_brush(ground: Ground, before: int, middle: int, edge: int) -> bool:
    """Say whether the edge of a disc can be in a cell while its middle is in another."""
    return can_step(ground, middle, edge) and (before == middle or can_step(ground, before, edge))


@inline
def _nearest_open(ground: Ground, x: float, y: float) -> int:
    """Return the open cell whose centre is nearest to a point, or 0 if there is none."""
    moves, best, least = ground.moves, 0, math.inf
    column, row = locate(moves.shape, cell_at(ground, x, y))
    edge_x, edge_y = centre_of(ground, cell_at(ground, x, y))
    outside = max(math.hypot(edge_x - x, edge_y - y) - 2, 0.0)
    for ring in range(max(ground.columns, ground.rows) + 1):
        if (max(ring - 2, 0) * _PITCH) ** 2 + outside**2 > least:
            break
        for line in range(max(row - ring, 1), min(row + ring, ground.rows) + 1):
            step = 1 if abs(line - row) == ring else 2 * ring
            for place in range(column - ring, column + ring + 1, step):
                cell = line * moves.shape.stride + place
                if 1 <= place <= ground.columns and moves.costs[at(cell)]:
                    centre_x, centre_y = centre_of(ground, cell)
                    gap = (centre_x - x) ** 2 + (centre_y - y) ** 2
                    best, least = (cell, gap) if gap < least else (best, least)
    return best


@fixed_kernel
def settle(
    ground: Ground, xs: np.ndarray, ys: np.ndarray, radii: np.ndarray, cells: np.ndarray,
    limits: np.ndarray,
) -> None:  # fmt: skip
    """Move discs clear of the walls, and list their cells. It is 0 where there is no room."""
    buried_x, buried_y, refuge = math.nan, math.nan, 0
    for index in range(len(xs)):
        x, y = xs[index], ys[index]
        cell = cell_at(ground, x, y)
        if not ground.moves.costs[at(cell)]:
            if x != buried_x or y != buried_y:  # a group's goals are all one point
                buried_x, buried_y, refuge = x, y, _nearest_open(ground, x, y)
            cell = refuge
            if cell:
                x, y = centre_of(ground, cell)
        clearance = clearance_of(ground, radii[index])
        for _ in range(16 if cell else 0):  # out of one wall may be into another
            if not limit_by_walls(ground, cell, x, y, clearance, -1e-12, limits, 0):
                break
            x, y = x + limits[0] * limits[2], y + limits[1] * limits[2]
        xs[index], ys[index], cells[index] = x, y, cell
