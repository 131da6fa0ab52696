"""Keeps a grid's connected regions right as walls come and go."""

import copy

import numpy as np

from ..kernels import regions
from ..kernels.board import DX, DY, Board


class Components:
    """Openings merge regions at once. Closings wait for `settle`, as a door may open again.

    Both use up spare labels. When none are left they return False: build a new one.
    """

    def __init__(self, board: Board) -> None:
        labels = np.zeros(len(board.costs), np.int32)
        self._board = board
        self._used = regions.label_all(board, labels)
        spare = 1024 + len(labels) // 32
        self.forest = regions.Forest(labels, np.arange(self._used + spare, dtype=np.int32))
        self._closed: set[int] = set()

    def copy(self, costs: np.ndarray) -> "Components":
        twin = copy.copy(self)
        twin._board, twin._closed = self._board._replace(costs=costs), set(self._closed)
        twin.forest = regions.Forest(self.forest.labels.copy(), self.forest.parents.copy())
        return twin

    def _has_room(self, labels: int) -> bool:
        return self._used + labels <= len(self.forest.parents)

    def edit(self, opened: np.ndarray, closed: np.ndarray) -> bool:
        self._closed.update(closed.tolist())
        if not self._has_room(len(opened) + len(self._closed)):
            return False
        self._used = regions.join_opened(self._board, self.forest, self._used, opened)
        return True

    def settle(self) -> bool:
        if not self._closed:
            return True
        board = self._board
        around = np.append((DY * board.stride + DX)[: board.moves], 0)
        seeds = np.unique(np.add.outer(list(self._closed), around))
        seeds = seeds[board.costs[seeds] != 0]
        if not self._has_room(len(seeds)):
            return False
        labels, former, counts = np.unique(
            regions_of(self.forest, seeds), return_inverse=True, return_counts=True
        )
        floods = np.column_stack([labels, counts])
        queue = np.empty(len(board.costs) + len(seeds), np.int32)
        first, self._used = self._used, len(self.forest.parents)  # spent, if this is interrupted
        regions.split(board, self.forest, first, seeds, former, floods, queue, np.zeros(2, int))
        self._used, self._closed = first + len(seeds), set()
        return True


def regions_of(forest: regions.Forest, cells: np.ndarray) -> np.ndarray:
    """A number for each open cell, equal for those that can reach each other."""
    found = np.empty(len(cells), np.int32)
    regions.regions_of(forest, cells.astype(np.int64, copy=False), found)
    return found


def largest_region(forest: regions.Forest, costs: np.ndarray) -> np.ndarray:
    """The cells of the largest region, ascending; none if all are walls."""
    cells = np.flatnonzero(costs)
    found = regions_of(forest, cells)
    return cells[found == np.bincount(found, minlength=1).argmax()]
