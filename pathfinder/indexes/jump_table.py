"""The table that jump point search reads, kept right as walls come and go."""

import copy

import numpy as np

from ..jit import variant_of
from ..kernels import jump_table
from ..kernels.jumps import Jumps
from ..query import Movement
from ..worlds.derived import Edit
from ..worlds.square_grids import GridSnapshot

JUMPING = Movement(8, "avoid")


class _Index:
    def __init__(self, snapshot: GridSnapshot, key: object) -> None:
        grid = snapshot.square_grid(JUMPING)
        self.table = jump_table.JumpTable.blank(grid, not snapshot.uniform)
        jump_table.mark_all(grid, self.table)

    def copy(self) -> "_Index":
        twin = copy.copy(self)
        twin.table = self.table.copy()
        return twin

    def mended(self, snapshot: GridSnapshot, edit: Edit) -> "_Index | None":
        changed = edit.cells[snapshot.costs[edit.cells] != edit.before]
        if len(changed) > snapshot.derived.longest_edit:
            return None
        self.table = self.table._replace(has_rims=not snapshot.uniform)
        jump_table.mark_around(snapshot.square_grid(JUMPING), self.table, changed)
        return self


class _Overlay:
    """What a twin has of its own. It reads `leads` from the table of its base."""

    def __init__(self, twin: GridSnapshot, key: object) -> None:
        table, self._grid = _table_of(twin.base), twin.square_grid(JUMPING)
        doubts = np.zeros(table.rows + self._grid.stride, np.uint8)
        self.table = table._replace(bits=table.bits.copy(), leads=doubts[:0], doubts=doubts)
        arguments = self._grid, self.table, twin.blocked, twin.base.costs[twin.blocked]
        self._mark = variant_of(jump_table.mark_blocked, *arguments, twin.blocked)
        self._mark.run(*arguments, twin.blocked)

    def copy(self) -> "_Overlay":
        return copy.deepcopy(self)

    def mended(self, twin: GridSnapshot, edit: Edit) -> "_Overlay":
        if not (twin.uniform or self.table.has_rims):  # never unset, so that the last rim is erased
            self.table = self.table._replace(has_rims=True)
        self._mark.run(self._grid, self.table, *edit, twin.blocked)
        return self


def _table_of(snapshot: GridSnapshot) -> jump_table.JumpTable:
    if not snapshot.base:
        return snapshot.derived.get(_Index, snapshot, _Index).table
    own = snapshot.derived.get(_Overlay, snapshot, _Overlay).table
    return own._replace(leads=_table_of(snapshot.base).leads)


def jumps(snapshot: GridSnapshot, movement: Movement, goals: np.ndarray) -> Jumps:
    """The expander of jump point search."""
    # The start has four diagonals, each no longer than the square root of the cells.
    landings = np.empty(16 * (int(snapshot.numbering.count**0.5) + 4), np.int64)
    return Jumps(snapshot.square_grid(JUMPING), _table_of(snapshot), landings, goals)
