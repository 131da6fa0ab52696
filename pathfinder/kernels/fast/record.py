"""What a fast path writes down, and the memory that it borrows to do so."""

from typing import NamedTuple, Protocol

import numpy as np

# How a search ended, the goal that it reached, and the cells expanded.
Outcome = tuple[int, int, int]


class Record(NamedTuple):
    order: np.ndarray  # int32, with a slot for each cell: no fast path expands one twice
    points: np.ndarray  # the path as int64 y << 32 | x, filled from the end
    limit: int  # on expansions
    real_costs: np.ndarray  # float64 by cell, to price the path by; empty if the grid holds them


class Memory(Protocol):
    """Lends arrays that outlive a search. They start as zeros and are not cleared after."""

    cells: int

    def array(self, name: str, dtype: np.dtype | type, length: int) -> np.ndarray:
        """The array of this name, which has at least this length."""

    def queue(self, name: str, length: int) -> np.ndarray:
        """An int64 array of at least this length, which grows after NEEDS_ROOM."""
