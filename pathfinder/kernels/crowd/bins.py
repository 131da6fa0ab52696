"""A spatial hash of the units, in which the three bins of a row follow each other."""

from typing import NamedTuple

import numpy as np

from ...jit import at, fixed_kernel, inline, wide
from .units import Units


class Bins(NamedTuple):
    per_cell: float  # along an axis. Units that can affect each other are in neighbouring bins.
    mask: int  # a row begins at a multiple of `pitch`, wrapped by this
    pitch: int
    starts: np.ndarray  # int32 by bin: where its units begin in `members`
    members: np.ndarray  # int32


@inline
def bin_at(bins: Bins, x: float, y: float, rows_down: int) -> int:
    row = int((y + 1) * bins.per_cell) + 1 + rows_down
    return (row * bins.pitch & bins.mask) + int((x + 1) * bins.per_cell) + 1


@fixed_kernel
def sort_into(bins: Bins, units: Units, present: np.ndarray) -> None:
    starts = bins.starts
    for slot in range(len(starts)):
        starts[slot] = 0
    for unit in present:
        starts[at(bin_at(bins, units.x[at(unit)], units.y[at(unit)], 0))] += 1
    total = 0
    for slot in range(len(starts)):
        total += wide(starts[slot])
        starts[slot] = total
    for unit in present:
        slot = bin_at(bins, units.x[at(unit)], units.y[at(unit)], 0)
        starts[at(slot)] -= 1
        bins.members[at(starts[at(slot)])] = unit
