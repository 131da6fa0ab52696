"""A bucket queue for whole priorities that never fall and rise by less than RING at a time.

A bucket is a list, newest first. `heads` has its first slot in `queue`, where an entry is
link << CELL_BITS | cell. Slot 0 ends a list.
"""

import numpy as np

from ...jit import at, inline, wide

RING = 512
CELL_BITS = 32
CELL = (1 << CELL_BITS) - 1


@inline
def clear(heads: np.ndarray) -> None:
    for bucket in range(RING):
        heads[bucket] = 0


@inline
def file_under(heads: np.ndarray, queue: np.ndarray, slot: int, priority: int) -> None:
    bucket = at(priority & (RING - 1))
    queue[at(slot)] = wide(heads[bucket]) << CELL_BITS | queue[at(slot)] & CELL
    heads[bucket] = slot


@inline
def next_bucket(heads: np.ndarray, priority: int) -> tuple[int, int]:
    """Discard this priority's bucket and detach the next: its priority, and its first slot or 0."""
    heads[at(priority & (RING - 1))] = 0
    for later in range(priority + 1, priority + RING):
        slot = wide(heads[at(later & (RING - 1))])
        if slot:
            heads[at(later & (RING - 1))] = 0
            return later, slot
    return priority, 0
