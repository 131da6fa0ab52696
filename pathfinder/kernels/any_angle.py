"""Theta* (Nash, Daniel, Koenig and Felner): A* in which a cell's parent is any cell in its sight.

It differs from `general.py` in one place. A successor takes the parent of the expanded cell as its
own, if a straight line joins them.
"""

import math

from ..jit import at, checkpoint, inline, kernel, wide
from .general import frontier_has_nodes, generate, is_better, take
from .lattice import cost_of
from .line_of_sight import in_sight
from .problem import FOUND, LIMIT, NEEDS_ROOM, UNREACHABLE, Problem, is_goal, successors
from .square_grid import locate
from .state import END, EXPANSIONS, UNSEEN, State, has_room

_ROUNDING = 1 + 1e-12  # so that cells in one line do not become corners


@kernel
def advance(search: State, problem: Problem, until: int, solid: bool) -> int:
    """Search on, until there have been this many expansions in all. Returns why it stopped."""
    if search.status[search.start] == UNSEEN:
        generate(search, problem, search.start, 0, 0.0)
    while frontier_has_nodes(search):
        if search.counts[EXPANSIONS] == until:
            return LIMIT
        if not has_room(search):
            return NEEDS_ROOM
        checkpoint(search.counts[EXPANSIONS] << 6, 1 << 6)  # a line may be hundreds of cells long

        cell = take(search, problem)
        if is_goal(problem.goals, cell):
            search.counts[END] = cell
            return FOUND
        for index in range(successors(problem.world, cell, 0, search.steps)):
            successor = wide(search.steps.nodes[at(index)])
            g = search.g[at(cell)] + search.steps.costs[at(index)]
            parent, g = _straightest(search, problem, cell, successor, g, solid)
            if is_better(search, problem.policy, successor, g):
                generate(search, problem, successor, parent, g)
    return UNREACHABLE


@inline
def _straightest(
    search: State, problem: Problem, cell: int, successor: int, g: float, solid: bool
) -> tuple[int, float]:
    lattice, earlier = problem.world, wide(search.parent[at(cell)])
    if earlier:
        (x, y), (to_x, to_y) = locate(lattice.grid, earlier), locate(lattice.grid, successor)
        length = math.sqrt((to_x - x) ** 2 + (to_y - y) ** 2)
        direct = search.g[at(earlier)] + length * cost_of(lattice, successor)
        gains = direct <= g * _ROUNDING and is_better(search, problem.policy, successor, direct)
        if gains and in_sight(lattice, earlier, successor, math.inf, solid):
            return earlier, direct
    return cell, g
