"""The easiest that a grid has been: each cell at its lowest cost, with every step it has had.

Bounds on distances there hold for each state of the grid so far, and for each body on it.
"""

from typing import Any

import numpy as np

from ..kernels.lattice import Lattice, Links
from ..worlds.cell_snapshots import CellSnapshot
from ..worlds.passages import Step, link_tables


def _prices(links: Links) -> dict[Step, float]:
    steps = zip(links.ends.tolist(), links.others.tolist(), strict=True)
    return dict(zip(steps, links.costs.tolist(), strict=True))


class Easiest:
    """`world` is an expander with arrays of its own: `TableMoves` or a `Lattice`."""

    def __init__(self, snapshot: CellSnapshot, world: Any) -> None:
        self.world = world._replace(grid=world.grid._replace(costs=snapshot.costs.copy()))
        if isinstance(world, Lattice):
            real_costs = snapshot.true_costs.astype(np.float64)
            self.world = self.world._replace(real_costs=real_costs, fences=world.fences.copy())
        self._links = snapshot.links[0]  # the last that were taken in
        self._square = np.add.outer(np.arange(-1, 2) * world.grid.stride, np.arange(-1, 2)).ravel()

    @property
    def _costs(self) -> np.ndarray:
        return self.world.real_costs if isinstance(self.world, Lattice) else self.world.grid.costs

    def easier(self, snapshot: CellSnapshot, cells: np.ndarray | None) -> np.ndarray:
        """Those of the cells, or of all, that have a new or cheaper step in the snapshot."""
        among: Any = slice(None) if cells is None else cells
        now, before = snapshot.true_costs[among], self._costs[among]
        is_easier = (now != 0) & ((now < before) | (before == 0))
        if len(fences := getattr(self.world, "fences", ())):
            kept = snapshot.fences[among] if len(snapshot.fences) else np.uint8(0)
            is_easier |= (fences[among] & ~kept) != 0
        found = np.flatnonzero(is_easier) if cells is None else cells[is_easier]
        tails = [tail for tail, _ in self._cheaper_links(snapshot)]
        return np.union1d(found, tails) if tails else found

    def _cheaper_links(self, snapshot: CellSnapshot) -> dict[Step, float]:
        if snapshot.links[0] is self._links or not isinstance(self.world, Lattice):
            return {}
        known, now = _prices(self.world.leaving), _prices(snapshot.links[0])
        if not (found := {step: p for step, p in now.items() if p < known.get(step, np.inf)}):
            self._links = snapshot.links[0]
        return found

    def take_in(
        self, snapshot: CellSnapshot, cells: np.ndarray, is_read: bool
    ) -> tuple[np.ndarray, np.ndarray]:
        """Make these cells as easy as they are in the snapshot.

        Returns those that open for the first time, and the open cells whose steps may have changed.
        If a search `is_read`ing the costs of open cells, it keeps those that it has.
        """
        world, now, before = self.world, snapshot.true_costs[cells], self._costs[cells]
        lowest = np.where((now != 0) & ((now < before) | (before == 0)), now, before)
        if isinstance(world, Lattice):
            world.real_costs[cells], world.grid.costs[cells] = lowest, lowest != 0
            if len(world.fences):
                world.fences[cells] &= snapshot.fences[cells] if len(snapshot.fences) else 0
            if links := self._cheaper_links(snapshot):
                leaving, arriving = link_tables(_prices(world.leaving) | links)
                self.world = world._replace(leaving=leaving, arriving=arriving)
        else:
            if is_read and before.any():
                self.world = world._replace(grid=world.grid._replace(costs=world.grid.costs.copy()))
            self.world.grid.costs[cells] = lowest
        # A diagonal depends on the cells beside it.
        near = np.add.outer(cells, self._square).ravel()
        near = np.unique(near) if len(cells) > 1 else near
        return cells[(before == 0) & (lowest != 0)], near[self.world.grid.costs[near] != 0]
