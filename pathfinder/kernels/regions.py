"""Connected regions: a label for each open cell, and a union-find forest over the labels."""

from typing import NamedTuple

import numpy as np

from ..jit import at, checkpoint, inline, kernel, lowest_bit, wide
from .square_grid import SquareGrid, exits, is_open, offset


class Forest(NamedTuple):
    labels: np.ndarray  # int32 by cell; meaningless at walls
    parents: np.ndarray  # int32 by label


@inline
def root(parents: np.ndarray, label: int) -> int:
    while parents[at(label)] != label:
        # Halving the path only ever stores an ancestor, so threads may race here.
        parents[at(label)] = parents[at(parents[at(label)])]
        label = wide(parents[at(label)])
    return label


@inline
def region_of(forest: Forest, cell: int) -> int:
    return root(forest.parents, wide(forest.labels[at(cell)]))


@inline
def _unite(parents: np.ndarray, one: int, other: int) -> int:
    one, other = root(parents, one), root(parents, other)
    parents[at(max(one, other))] = min(one, other)
    return min(one, other)


@kernel
def label_all(grid: SquareGrid, labels: np.ndarray) -> int:
    """Number the regions from 1, in reading order. Returns the first unused label."""
    # First the labels serve as a forest of cells, in which a parent comes before its child.
    for cell in range(grid.stride, len(labels) - grid.stride):
        checkpoint(cell)
        if is_open(grid, cell):
            above, left = cell - grid.stride, is_open(grid, cell - 1)
            labels[at(cell)] = labels[at(cell - 1)] if left else cell
            if is_open(grid, above):
                if not (left and is_open(grid, above - 1)):
                    _unite(labels, cell, above)
            elif grid.moves == 8:
                for corner in (above - 1, above + 1):
                    if is_open(grid, corner):
                        _unite(labels, cell, corner)
    used = 1
    for cell in range(1, len(labels)):
        checkpoint(cell)
        if labels[at(cell)] == cell:
            labels[at(cell)], used = used, used + 1
        else:
            labels[at(cell)] = labels[at(labels[at(cell)])]
    return used


@kernel
def join_opened(grid: SquareGrid, forest: Forest, used: int, opened: np.ndarray) -> int:
    """Give each newly opened cell a label and merge it with its neighbours'."""
    for index in range(len(opened)):
        forest.labels[opened[index]] = used + index
    for index in range(len(opened)):
        checkpoint(index)
        ways = exits(grid, opened[index])
        for direction in range(grid.moves):
            if ways >> direction & 1:
                neighbour = opened[index] + offset(grid, direction)
                _unite(forest.parents, used + index, wide(forest.labels[neighbour]))
    return used + len(opened)


@kernel
def split(
    grid: SquareGrid, forest: Forest, used: int, seeds: np.ndarray, former: np.ndarray,
    floods: np.ndarray, queue: np.ndarray, ends: np.ndarray,
) -> None:  # fmt: skip
    """Find out which regions new walls have cut, flooding from the open cells beside them.

    The floods advance together and merge where they meet. One that dries up is a region of its
    own. The last one left in a former region keeps that region's label without visiting the
    rest, so the work is that of the smaller parts. `former[seed]` indexes `floods`, whose rows
    are a former region's label and the number of floods running in it. `ends` starts as zeros,
    and keeps the queue's head and tail so that a second call can carry on.
    """
    labels, parents = forest
    waiting = queue[: len(seeds)]  # queued cells of each flood, by its root
    head, tail = ends[0], ends[1]
    if not tail:
        head = tail = len(seeds)
        for seed in range(len(seeds)):
            labels[seeds[seed]], waiting[seed], queue[tail] = used + seed, 1, seeds[seed]
            tail += 1
    while head < tail:
        ends[0], ends[1] = head, tail
        checkpoint(head)
        cell = wide(queue[head])
        head += 1
        flood = region_of(forest, cell) - used
        region = former[flood]
        if floods[region, 1] == 1:
            continue
        ways = exits(grid, cell)
        while ways:
            neighbour = cell + offset(grid, lowest_bit(ways))
            ways &= ways - 1
            if labels[neighbour] < used:
                labels[neighbour], queue[tail] = used + flood, neighbour
                tail += 1
                waiting[flood] += 1
            elif region_of(forest, neighbour) != used + flood:
                other = region_of(forest, neighbour) - used
                together = waiting[flood] + waiting[other]
                flood = _unite(parents, used + flood, used + other) - used
                waiting[flood] = together
                floods[region, 1] -= 1
        waiting[flood] -= 1
        if not waiting[flood]:
            floods[region, 1] -= 1
    for seed in range(len(seeds)):
        if parents[used + seed] == used + seed and waiting[seed]:
            parents[used + seed] = floods[former[seed], 0]


@kernel
def regions_of(forest: Forest, cells: np.ndarray, regions: np.ndarray) -> None:
    for index in range(len(cells)):
        checkpoint(index)
        regions[index] = region_of(forest, cells[index])
