"""What a search writes down, and the memory that it borrows to do so."""

from typing import NamedTuple, Protocol

import numpy as np

from ..jit import at, inline
from .stops import Stops

FOUND, UNREACHABLE, BLOCKED, LIMIT, QUEUE_FULL, PATH_FULL = range(6)

# A cell joining the frontier, or getting a new parent there, during an expansion.
PUSH = np.dtype([("cell", "i4"), ("parent", "i4"), ("step", "i4"), ("g", "i8")])

# How a search ended, the goal it reached, cells expanded and pushes made.
Outcome = tuple[int, int, int, int]


class Record(NamedTuple):
    order: np.ndarray  # int32 cells, as they are expanded
    points: np.ndarray  # the path as int64 y << 32 | x, filled from the end
    log: np.ndarray  # PUSH rows; empty unless the search is being traced


class Store(Protocol):
    """Lends arrays that outlive a search. They start as zeros and are not cleared after."""

    cells: int

    def array(self, name: str, dtype: np.dtype | type, length: int) -> np.ndarray:
        """The array of this name."""

    def queue(self, name: str, length: int) -> np.ndarray:
        """An int64 array of at least this length, which grows after QUEUE_FULL."""

    def jump_stops(self) -> Stops:
        """Those of the grid being searched."""


@inline
def note(record: Record, pushes: int, cell: int, parent: int, step: int, g: int) -> int:
    """Count a push, and log it if there is room. A first run thus sizes the log of a second."""
    if pushes < len(record.log):
        row = record.log[at(pushes)]
        row["cell"], row["parent"], row["step"], row["g"] = cell, parent, step, g
    return pushes + 1
