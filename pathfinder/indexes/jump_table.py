"""The table that jump point search reads, kept right as walls come and go."""

import copy

import numpy as np

from ..jit import variant_of
from ..kernels import jump_table
from ..kernels.jumps import Jumps, RealJumps
from ..kernels.square_grid import STRAIGHT
from ..query import Movement
from ..worlds.cell_snapshots import CellSnapshot
from ..worlds.derived import Edit

JUMPING = Movement(8, "avoid")


class _Index:
    def __init__(self, snapshot: CellSnapshot, key: object) -> None:
        grid = snapshot.square_grid(JUMPING)
        self.table = jump_table.JumpTable.blank(grid, not snapshot.level, snapshot.real_costs)
        jump_table.mark_all(grid, self.table)

    def copy(self) -> "_Index":
        twin = copy.copy(self)
        twin.table = self.table.copy()
        return twin

    def mended(self, snapshot: CellSnapshot, edit: Edit) -> "_Index | None":
        if len(edit.cells) > snapshot.derived.longest_edit:
            return None
        self.table = self.table._replace(
            has_rims=not snapshot.level, real_costs=snapshot.real_costs
        )
        jump_table.mark_around(snapshot.square_grid(JUMPING), self.table, edit.cells)
        return self


class _Overlay:
    """What a twin has of its own. It reads `leads` from the table of its base."""

    def __init__(self, twin: CellSnapshot, key: object) -> None:
        table, self._grid = _table_of(twin.base), twin.square_grid(JUMPING)
        doubts = np.zeros(table.rows + self._grid.stride, np.uint8)
        self.table = table._replace(bits=table.bits.copy(), leads=doubts[:0], doubts=doubts)
        arguments = self._grid, self.table, twin.blocked, twin.base.costs[twin.blocked]
        self._mark = variant_of(jump_table.mark_blocked, *arguments, twin.blocked)
        self._mark.run(*arguments, twin.blocked)

    def copy(self) -> "_Overlay":
        return copy.deepcopy(self)

    def mended(self, twin: CellSnapshot, edit: Edit) -> "_Overlay":
        if not (twin.level or self.table.has_rims):  # never unset, so that the last rim is erased
            self.table = self.table._replace(has_rims=True)
        self._mark.run(self._grid, self.table, *edit, twin.blocked)
        return self


def _table_of(snapshot: CellSnapshot) -> jump_table.JumpTable:
    if not snapshot.base:
        table = snapshot.derived.get(_Index, snapshot, _Index).table
        return table._replace(real_costs=snapshot.real_costs)  # a copy of the snapshot has its own
    own = snapshot.derived.get(_Overlay, snapshot, _Overlay).table
    return own._replace(leads=_table_of(snapshot.base).leads)


def jumps(snapshot: CellSnapshot, movement: Movement, goals: np.ndarray) -> Jumps:
    """The expander of jump point search."""
    # The start has four diagonals, each no longer than the square root of the cells.
    landings = np.empty(16 * (int(snapshot.numbering.count**0.5) + 4), np.int64)
    parts = snapshot.square_grid(JUMPING), _table_of(snapshot), landings, goals, snapshot.true_costs
    return RealJumps(*parts, 1 / STRAIGHT) if len(snapshot.real_costs) else Jumps(*parts, 1)
