"""Any grid as kernels see it: squares or hexes, with costs of any size, fences and links.

The fast paths need a `SquareGrid`. This is the expander for every other grid, and for floods.
"""

import math
from typing import NamedTuple

import numpy as np

from ..jit import at, checkpoint, inline, kernel, wide
from .problem import Steps
from .square_grid import SquareGrid, is_open, locate

SQUARES, HEX_ROWS, HEX_COLUMNS = range(3)


class Tiling(NamedTuple):
    """Of hexes, every other row is shifted half a cell right, or every other column down."""

    kind: int
    even: int  # 1 if the even lines are the shifted ones


class Links(NamedTuple):
    """One-way links, in order of one of their ends."""

    ends: np.ndarray  # int32, ascending
    others: np.ndarray  # int32
    costs: np.ndarray  # float64


class Lattice(NamedTuple):
    grid: SquareGrid  # whose moves are 6 on hexes
    real_costs: np.ndarray  # float64 by cell; empty while `grid.costs` can hold them
    tiling: Tiling
    offsets: np.ndarray  # int64 [shifted, direction]: from a cell to its neighbour
    order: np.ndarray  # int64 [shifted, place]: the directions, as they are tried
    diagonal: float
    fences: np.ndarray  # uint8 by cell: a bit for each way out that is fenced; or empty
    leaving: Links
    arriving: Links

    def most_steps(self) -> int:
        return self.grid.moves + len(self.leaving.ends)

    def successors(self, cell: int, parent: int, steps: Steps) -> int:
        return _neighbours(self, cell, steps, False)

    def predecessors(self, cell: int, steps: Steps) -> int:
        return _neighbours(self, cell, steps, True)


@inline
def is_shifted(tiling: Tiling, x: int, y: int) -> int:
    """x and y count the border."""
    if tiling.kind == SQUARES:
        return 0
    return ((y if tiling.kind == HEX_ROWS else x) - 1 + tiling.even) & 1


@inline
def beside(lattice: Lattice, cell: int, direction: int) -> int:
    x, y = locate(lattice.grid, cell)
    return cell + lattice.offsets[is_shifted(lattice.tiling, x, y), direction]


@inline
def reverse(lattice: Lattice, direction: int) -> int:
    return direction ^ 2 if lattice.tiling.kind == SQUARES else (direction + 3) % 6


@inline
def cost_of(lattice: Lattice, cell: int) -> float:
    if len(lattice.real_costs):
        return lattice.real_costs[at(cell)]
    return float(lattice.grid.costs[at(cell)])


@inline
def step_price(lattice: Lattice, entered: int, direction: int) -> float:
    is_diagonal = direction >= 4 and lattice.tiling.kind == SQUARES
    return cost_of(lattice, entered) * (lattice.diagonal if is_diagonal else 1.0)


@inline
def _unfenced(lattice: Lattice, cell: int, direction: int) -> int:
    return 1 - (wide(lattice.fences[at(cell)]) >> direction & 1) if len(lattice.fences) else 1


@inline
def _has_route(lattice: Lattice, cell: int, first: int, second: int) -> int:
    """Whether a diagonal can count on the route of these two straight steps."""
    side = cell + lattice.offsets[0, first]
    passable = is_open(lattice.grid, side) | wide(lattice.grid.sides_needed == 0)
    return passable & _unfenced(lattice, cell, first) & _unfenced(lattice, side, second)


@inline
def can_leave(lattice: Lattice, cell: int, direction: int) -> bool:
    """Whether fences and corners allow a step, whatever is at its two ends."""
    if direction < 4 or lattice.tiling.kind != SQUARES:
        return _unfenced(lattice, cell, direction) != 0
    one, other = direction - 4, (direction - 3) & 3
    routes = _has_route(lattice, cell, one, other) + _has_route(lattice, cell, other, one)
    return routes >= max(lattice.grid.sides_needed, 1)


@inline
def first_link(links: Links, cell: int) -> int:
    low, high = 0, len(links.ends)
    while low < high:
        middle = (low + high) >> 1
        if links.ends[at(middle)] < cell:
            low = middle + 1
        else:
            high = middle
    return low


@inline
def _neighbours(lattice: Lattice, cell: int, steps: Steps, backward: bool) -> int:
    x, y = locate(lattice.grid, cell)
    shifted, count = is_shifted(lattice.tiling, x, y), 0
    for place in range(lattice.grid.moves):
        direction = lattice.order[shifted, place]
        other = cell + lattice.offsets[shifted, direction]
        tail, head = (other, cell) if backward else (cell, other)
        way = reverse(lattice, direction) if backward else direction
        if is_open(lattice.grid, other) and can_leave(lattice, tail, way):
            steps.nodes[at(count)], steps.costs[at(count)] = other, step_price(lattice, head, way)
            count += 1
    links = lattice.arriving if backward else lattice.leaving
    link, straight = first_link(links, cell), count
    while link < len(links.ends) and links.ends[at(link)] == cell:
        other = wide(links.others[at(link)])
        if is_open(lattice.grid, other):
            count = _add_link(steps, straight, count, other, links.costs[at(link)])
        link += 1
    return count


@inline
def _add_link(steps: Steps, straight: int, count: int, other: int, cost: float) -> int:
    """Beside an ordinary step to the same cell, the cheaper counts."""
    for index in range(straight):
        if steps.nodes[at(index)] == other:
            steps.costs[at(index)] = min(steps.costs[at(index)], cost)
            return count
    steps.nodes[at(count)], steps.costs[at(count)] = other, cost
    return count + 1


@kernel
def price_steps(lattice: Lattice, cells: np.ndarray, steps: Steps, prices: np.ndarray) -> None:
    """What each step of a path costs; infinite if it is not legal."""
    for index in range(len(prices)):
        checkpoint(index)
        prices[index] = math.inf
        for step in range(_neighbours(lattice, cells[index], steps, False)):
            if steps.nodes[step] == cells[index + 1]:
                prices[index] = steps.costs[step]


@kernel
def list_steps(
    lattice: Lattice, cells: np.ndarray, steps: Steps, tails: np.ndarray, found: Steps
) -> int:
    """Write every step out of these cells. Returns how many."""
    count = 0
    for index in range(len(cells)):
        checkpoint(index)
        for step in range(_neighbours(lattice, cells[index], steps, False)):
            tails[count] = cells[index]
            found.nodes[count], found.costs[count] = steps.nodes[step], steps.costs[step]
            count += 1
    return count
