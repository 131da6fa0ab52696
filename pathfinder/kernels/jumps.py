"""Jump point search, for equal costs and 8 moves with corners avoided.

A diagonal run puts nothing of its own in the frontier: the straight jumps that branch from it
are credited to the cell being expanded. A parent is thus reached diagonally, then straight.
"""

from typing import NamedTuple

import numpy as np

from ..jit import at, checkpoint, inline, wide
from . import heap
from .aim import Aim, octile
from .board import DIAGONAL, DOWN, DX, DY, LEFT, RIGHT, STRAIGHT, UP, Board, is_open, locate, offset
from .record import FOUND, LIMIT, QUEUE_FULL, UNREACHABLE, Outcome, Record, Store, note
from .stops import Stops, position, run_length, wall_ends

# state is stamp | CLOSED | the direction of arrival.
_NODE = np.dtype([("g", "i8"), ("parent", "i4"), ("state", "i4")])
_CLOSED = 4
_STAMP_STEP = 8
_LAST_STAMP = 2**31 - _STAMP_STEP


class _Spot(NamedTuple):
    """Where a jump sets out, what it has cost to get there, and the way to the goal."""

    cell: int
    x: int
    y: int
    g: int
    to_goal_x: int
    to_goal_y: int


class JumpPoints(NamedTuple):
    nodes: np.ndarray
    queue: np.ndarray
    landings: np.ndarray  # of one expansion: g, then cell << 2 | direction
    stops: Stops

    @classmethod
    def borrow(cls, store: Store) -> "JumpPoints":
        return cls(
            store.array("jump nodes", _NODE, store.cells),
            store.queue("heap", heap.FIRST_LENGTH),
            # The start has four diagonals, each no longer than the square root of the cells.
            store.array("landings", np.int64, 16 * (int(store.cells**0.5) + 4)),
            store.jump_stops(),
        )

    def parent_of(self, board: Board, cell: int) -> int:
        return wide(self.nodes[at(cell)]["parent"])

    def explore(self, board: Board, aim: Aim, record: Record, start: int) -> Outcome:
        nodes, frontier, landings = self.nodes, self.queue, self.landings
        stamp, goal = _new_stamp(nodes), wide(aim.goals[0])
        goal_x, goal_y = locate(board, goal)
        nodes[at(start)]["g"], nodes[at(start)]["state"] = 0, stamp
        size = heap.push(frontier, 0, (0, 0, start))
        expanded, pushes = 0, note(record, 0, start, 0, 0, 0)
        while size:
            _, here, cell = heap.pop(frontier, size)
            size -= 1
            state = wide(nodes[at(cell)]["state"])
            if state & _CLOSED:
                continue
            if expanded == aim.limit:
                return LIMIT, 0, expanded, pushes
            nodes[at(cell)]["state"] = state | _CLOSED
            record.order[at(expanded)] = cell
            expanded += 1
            checkpoint(expanded)
            if cell == goal:
                return FOUND, cell, expanded, pushes
            x, y = locate(board, cell)
            spot = _Spot(cell, x, y, 0, goal_x - x, goal_y - y)
            count = _jump_from(self, board, spot, -1 if cell == start else state & 3)
            if size + count > heap.capacity(frontier):
                return QUEUE_FULL, 0, expanded, pushes
            for index in range(count):
                g, landing = here + landings[at(2 * index)], landings[at(2 * index + 1)]
                point = landing >> 2
                node = nodes[at(point)]
                if node["state"] < stamp or (g < node["g"] and not node["state"] & _CLOSED):
                    node["g"], node["parent"], node["state"] = g, cell, stamp | landing & 3
                    x, y = locate(board, point)
                    f = g + octile(abs(x - goal_x), abs(y - goal_y))
                    size = heap.push(frontier, size, (f, g, point))
                    pushes = note(record, pushes, point, cell, expanded, g * aim.scale)
        return UNREACHABLE, 0, expanded, pushes


@inline
def _new_stamp(nodes: np.ndarray) -> int:
    if nodes[0]["state"] == _LAST_STAMP:
        for cell in range(len(nodes)):
            nodes[at(cell)]["state"] = 0
    nodes[0]["state"] += _STAMP_STEP
    return wide(nodes[0]["state"])


@inline
def _straight(space: JumpPoints, board: Board, spot: _Spot, direction: int, count: int) -> int:
    """Jump, and add the landing unless it is a wall. Returns the count of landings."""
    dx, dy = DX[at(direction)], DY[at(direction)]
    steps = run_length(space.stops, position(board, space.stops, direction, spot.x, spot.y))
    to_goal = dx * spot.to_goal_x + dy * spot.to_goal_y
    if dx * spot.to_goal_y == dy * spot.to_goal_x and 0 < to_goal < steps:
        steps = to_goal
    landing = spot.cell + steps * offset(board, direction)
    space.landings[at(2 * count)] = spot.g + steps * STRAIGHT
    space.landings[at(2 * count + 1)] = landing << 2 | direction
    return count + is_open(board, landing)


@inline
def _diagonal(space: JumpPoints, board: Board, origin: _Spot, first: int, count: int) -> int:
    """Run between a straight direction and the next clockwise, jumping along both on the way."""
    second, diagonal = (first + 1) & 3, first + 4
    dx, dy, step = DX[at(diagonal)], DY[at(diagonal)], offset(board, diagonal)
    level_with_goal = min(dx * origin.to_goal_x, dy * origin.to_goal_y)
    cell, steps, both = origin.cell, 0, 1 << first | 1 << second
    leads = wide(space.stops.leads[at(cell)])
    while leads >> diagonal & 1:
        cell, steps = cell + step, steps + 1
        leads = wide(space.stops.leads[at(cell)])
        if not leads & both and steps != level_with_goal:
            continue
        across, down, g = dx * steps, dy * steps, steps * DIAGONAL
        to_x, to_y = origin.to_goal_x - across, origin.to_goal_y - down
        if steps == level_with_goal:
            if to_x == to_y == 0:
                space.landings[at(2 * count)], space.landings[at(2 * count + 1)] = g, cell << 2
                return count + 1
            leads |= both
        spot = _Spot(cell, origin.x + across, origin.y + down, g, to_x, to_y)
        if leads >> first & 1:
            count = _straight(space, board, spot, first, count)
        if leads >> second & 1:
            count = _straight(space, board, spot, second, count)
    return count


@inline
def _turn(space: JumpPoints, board: Board, spot: _Spot, heading: int) -> int:
    """Carry straight on, and fan out round the end of a wall on either side."""
    count, forward = _straight(space, board, spot, heading, 0), offset(board, heading)
    right, left = (heading + 1) & 3, (heading + 3) & 3
    if wall_ends(board, spot.cell, forward, offset(board, right)):
        count = _diagonal(space, board, spot, heading, _straight(space, board, spot, right, count))
    if wall_ends(board, spot.cell, forward, offset(board, left)):
        count = _diagonal(space, board, spot, left, _straight(space, board, spot, left, count))
    return count


@inline
def _jump_from(space: JumpPoints, board: Board, spot: _Spot, heading: int) -> int:
    """Collect the jump points that follow a cell entered on `heading`, which is -1 at the start."""
    # A constant heading lets each copy of the inlined code fold its directions away.
    if heading == UP:
        return _turn(space, board, spot, wide(UP))
    if heading == RIGHT:
        return _turn(space, board, spot, wide(RIGHT))
    if heading == DOWN:
        return _turn(space, board, spot, wide(DOWN))
    if heading == LEFT:
        return _turn(space, board, spot, wide(LEFT))
    count = 0
    for direction in range(4):
        count = _straight(space, board, spot, direction, count)
        count = _diagonal(space, board, spot, direction, count)
    return count
