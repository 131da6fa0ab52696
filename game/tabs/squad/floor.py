"""The grid as a squad walks it: every step takes one tick, and a blocked cell is a wall."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

import pathfinder as pf
from pathfinder.figures.geometry import Cell
from pathfinder.grid import assembled


class Floor(NamedTuple):
    """A copy, which a worker can read while the user paints."""

    is_free: np.ndarray  # [y, x]
    layout: Any
    links: list[tuple[Cell, Cell, float]]
    fences: list[tuple[Cell, Cell]]

    @classmethod
    def of(cls, grid: pf.Grid, blocked: Iterable[Cell] = ()) -> "Floor":
        is_free = grid.costs > 0
        is_free[*np.array(list(blocked), int).reshape(-1, 2).T[::-1]] = False
        return cls(is_free, grid.hex, [(a, b, 1) for a, b, _ in grid.links], grid.fences)

    def grid(self) -> pf.Grid:
        return assembled(self.is_free.astype(np.uint8), self.layout, self.links, self.fences)
