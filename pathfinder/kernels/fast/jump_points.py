"""Jump point search, with each point's g, parent and state together in one line of the cache."""

from typing import NamedTuple

import numpy as np

from ...jit import at, checkpoint, inline, sort_key, wide
from .. import heap
from ..heuristics import octile
from ..jumps import jump_cost, jump_from
from ..problem import FOUND, LIMIT, NEEDS_ROOM, UNREACHABLE, Problem
from ..square_grid import SquareGrid, locate
from .record import Memory, Outcome, Record

# A node's state is stamp | CLOSED | the direction of arrival.
_CLOSED = 8
_STAMP_STEP = 16
_LAST_STAMP = 2**31 - _STAMP_STEP


class JumpPoints(NamedTuple):
    nodes: np.ndarray
    queue: np.ndarray

    @classmethod
    def borrow(cls, memory: Memory, problem: Problem) -> "JumpPoints":
        number = type(problem.world.scale).__name__ + "64"
        node = np.dtype([("g", number), ("parent", "i4"), ("state", "i4")])
        nodes = memory.array(f"jump nodes {number}", node, memory.cells)
        return cls(nodes, memory.queue("heap", heap.FIRST_LENGTH))

    def parent_of(self, grid: SquareGrid, cell: int) -> int:
        return wide(self.nodes[at(cell)]["parent"])

    def explore(self, problem: Problem, record: Record, start: int) -> Outcome:
        nodes, frontier = self
        grid, landings = problem.world.grid, problem.world.landings
        stamp, goal = _new_stamp(nodes), wide(problem.goals[0])
        goal_x, goal_y = locate(grid, goal)
        nodes[at(start)]["g"], nodes[at(start)]["state"] = 0, stamp
        size = heap.push(frontier, 0, (0, 0, start))
        expanded, cheapest = 0, problem.heuristic.scale
        while size:
            cell = heap.pop(frontier, size)[2]
            size -= 1
            here, state = nodes[at(cell)]["g"], wide(nodes[at(cell)]["state"])
            if state & _CLOSED:
                continue
            if expanded == record.limit:
                return LIMIT, 0, expanded
            nodes[at(cell)]["state"] = state | _CLOSED
            record.order[at(expanded)] = cell
            expanded += 1
            checkpoint(expanded)
            if cell == goal:
                return FOUND, cell, expanded
            count = jump_from(problem.world, cell, -1 if cell == start else state & 7)
            if size + count > heap.capacity(frontier):
                return NEEDS_ROOM, 0, expanded
            for index in range(count):
                length, landing = landings[at(2 * index)], landings[at(2 * index + 1)]
                point = landing >> 3
                g = here + jump_cost(problem.world, length, point)
                node = nodes[at(point)]
                if node["state"] < stamp or (g < node["g"] and not node["state"] & _CLOSED):
                    node["g"], node["parent"], node["state"] = g, cell, stamp | landing & 7
                    x, y = locate(grid, point)
                    h = octile(abs(x - goal_x), abs(y - goal_y)) * problem.world.scale * cheapest
                    size = heap.push(frontier, size, (sort_key(g + h), sort_key(g), point))
        return UNREACHABLE, 0, expanded


class RealJumpPoints(JumpPoints):
    """The same, compiled for float costs."""


@inline
def _new_stamp(nodes: np.ndarray) -> int:
    if nodes[0]["state"] == _LAST_STAMP:
        for cell in range(len(nodes)):
            nodes[at(cell)]["state"] = 0
    nodes[0]["state"] += _STAMP_STEP
    return wide(nodes[0]["state"])
