"""The table that jump point search reads, kept right as walls come and go."""

import copy

import numpy as np

from ..kernels import jump_table
from ..kernels.jumps import Jumps
from ..query import Movement
from ..worlds.derived import Edit
from ..worlds.square_grids import GridSnapshot

JUMPING = Movement(8, "avoid")


class _Index:
    def __init__(self, snapshot: GridSnapshot, key: object) -> None:
        grid = snapshot.square_grid(JUMPING)
        self.table = jump_table.JumpTable.blank(grid)
        jump_table.mark_all(grid, self.table)

    def copy(self) -> "_Index":
        twin = copy.copy(self)
        twin.table = self.table.copy()
        return twin

    def mended(self, snapshot: GridSnapshot, edit: Edit) -> "_Index | None":
        flipped = edit.cells[snapshot.is_open(edit.cells) != (edit.before != 0)]
        if len(flipped) > snapshot.derived.longest_edit:
            return None
        jump_table.mark_around(snapshot.square_grid(JUMPING), self.table, flipped)
        return self


def jumps(snapshot: GridSnapshot, movement: Movement, goals: np.ndarray) -> Jumps:
    """The expander of jump point search."""
    table = snapshot.derived.get(_Index, snapshot, _Index).table
    # The start has four diagonals, each no longer than the square root of the cells.
    landings = np.empty(16 * (int(snapshot.numbering.count**0.5) + 4), np.int64)
    return Jumps(snapshot.square_grid(JUMPING), table, landings, goals)
