"""Connected regions: a label for each open cell, and a union-find forest over the labels."""

from typing import NamedTuple

import numpy as np

from ..jit import at, checkpoint, inline, kernel, wide
from .square_grid import SquareGrid, is_open


class Forest(NamedTuple):
    labels: np.ndarray  # int32 by cell; 0 at walls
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
def unite(parents: np.ndarray, one: int, other: int) -> None:
    one, other = root(parents, one), root(parents, other)
    parents[at(max(one, other))] = min(one, other)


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
                    unite(labels, cell, above)
            elif grid.moves == 8:
                for corner in (above - 1, above + 1):
                    if is_open(grid, corner):
                        unite(labels, cell, corner)
    used = 1
    for cell in range(1, len(labels)):
        checkpoint(cell)
        if labels[at(cell)] == cell:
            labels[at(cell)], used = used, used + 1
        else:
            labels[at(cell)] = labels[at(labels[at(cell)])]
    return used


@kernel
def regions_of(forest: Forest, cells: np.ndarray, regions: np.ndarray) -> None:
    for index in range(len(cells)):
        checkpoint(index)
        regions[index] = region_of(forest, cells[index])
