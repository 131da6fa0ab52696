"""Dijkstra over a whole grid, for distance fields, landmarks and the perfect heuristic."""

import math
from typing import NamedTuple

import numpy as np

from ..jit import at, checkpoint, kernel, lowest_bit, wide
from .square_grid import NEVER, ROOT_TWO, SquareGrid, exits, offset, opposite

RING = 512
NO_STEP = 8


class Metric(NamedTuple):
    bits: int  # a straight step over cost 1 is 1 << bits
    diagonal: int
    outward: bool  # measure from the sources, not to them


class Field(NamedTuple):
    distance: np.ndarray  # int64 in the metric's unit; NEVER where there is no path
    towards: np.ndarray  # uint8 direction of the neighbour that is nearer a source
    order: np.ndarray  # int32 cells, nearer before farther along every route


@kernel
def flood(
    grid: SquareGrid, metric: Metric, sources: np.ndarray, field: Field, links: np.ndarray
) -> int:
    """Fill the field and return the cells reached, or -1 if `links` is too short.

    No step is shorter than a bucket is wide, so the order within a bucket cannot matter.
    `links` holds the ring's heads, then entries of link << 32 | cell.
    """
    distance, towards, order = field
    for row in range(0, len(distance), grid.stride):
        checkpoint(row, grid.stride)
        for cell in range(row, row + grid.stride):
            distance[at(cell)], towards[at(cell)] = NEVER, NO_STEP
    for bucket in range(RING):
        links[bucket] = 0
    top, free, waiting, reached, level = RING, 0, len(sources), 0, 0
    for index in range(len(sources)):
        distance[sources[index]] = 0
        links[top], links[0] = links[0] << 32 | sources[index], top
        top += 1
    while waiting:
        slot = links[at(level & (RING - 1))]
        if not slot:
            level += 1
            continue
        entry = links[at(slot)]
        links[at(level & (RING - 1))], links[at(slot)] = entry >> 32, free
        cell, free, waiting = entry & 0xFFFFFFFF, slot, waiting - 1
        here = distance[at(cell)]
        if here >> metric.bits != level:
            continue  # it moved to an earlier bucket
        order[at(reached)] = cell
        reached += 1
        checkpoint(reached)
        if top + 8 > len(links):
            return -1
        ways = exits(grid, cell)
        for direction in range(grid.moves):
            ways &= ~(wide(distance[at(cell + offset(grid, direction))] <= here) << direction)
        while ways:
            direction = lowest_bit(ways)
            ways &= ways - 1
            neighbour = cell + offset(grid, direction)
            cost = wide(grid.costs[at(neighbour if metric.outward else cell)])
            offered = here + (cost << metric.bits if direction < 4 else cost * metric.diagonal)
            known = distance[at(neighbour)]
            if offered >= known:
                continue
            distance[at(neighbour)], towards[at(neighbour)] = offered, opposite(direction)
            if offered >> metric.bits != known >> metric.bits:
                if free:
                    slot, free = free, links[at(free)]
                else:
                    slot, top = top, top + 1
                head = at(offered >> metric.bits & (RING - 1))
                links[at(slot)], links[head] = links[head] << 32 | neighbour, slot
                waiting += 1
    return reached


@kernel
def true_distances(grid: SquareGrid, field: Field, distances: np.ndarray) -> None:
    """Sum each reached cell's way to a source again, with the true √2. Others are infinite."""
    for cell in range(len(distances)):
        checkpoint(cell)
        distances[at(cell)] = math.inf
    for index in range(len(field.order)):
        checkpoint(index)
        cell = wide(field.order[index])
        direction = wide(field.towards[at(cell)])
        if direction == NO_STEP:
            distances[at(cell)] = 0.0
        else:
            entered = at(cell + offset(grid, direction))
            length = 1.0 if direction < 4 else ROOT_TWO
            distances[at(cell)] = distances[entered] + length * grid.costs[entered]
