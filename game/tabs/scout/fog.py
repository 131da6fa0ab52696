"""What a scout knows at one step of its walk, as tints for the ground's shader."""

from collections.abc import Sequence

import numpy as np

from pathfinder.agents.scouting import Stage

from ...draw.pyramid import Pyramid, mean

# How opaque each tint is. A real wall shows faintly through the thickest fog.
THICK, THIN = 225, 80
_REPAIRED, _GONE = 150, 200
_NO_CELLS = np.empty((0, 2), int)


def _put(tint: Pyramid, cells: np.ndarray, opacities: np.ndarray | int) -> None:
    """A cell that is named twice gets its last."""
    if len(cells):
        (left, top), (right, bottom) = cells.min(axis=0).tolist(), (cells.max(axis=0) + 1).tolist()
        part = tint.level(0)[top:bottom, left:right]
        part[cells[:, 1] - top, cells[:, 0] - left] = opacities
        tint.patch((left, top, right, bottom), part)


class Fog:
    """It moves from step to step by their discoveries, so its cost does not grow with the grid.

    `cover`     thick over what the scout does not know, and thin over what it only remembers
    `gone`      the walls that it remembers, but that have since been erased
    `repaired`  the cells that its latest search expanded
    """

    def __init__(self, costs: np.ndarray) -> None:
        self._costs = costs
        self.cover, self.gone, self.repaired = (
            Pyramid(np.full(costs.shape, opacity, np.uint8), mean).built()
            for opacity in (THICK, 0, 0)
        )
        self._step = -1
        self._in_view: list[np.ndarray] = []
        self._expanded = _NO_CELLS

    def move_to(self, stages: Sequence[Stage], step: int) -> None:
        if step == self._step:
            return
        for cells in self._in_view:
            self._turn(cells, 0, THIN)
        if step > self._step:
            found = [stage.discovery for stage in stages[self._step + 1 : step + 1]]
            believed = [discovery.after for discovery in found]
        else:
            found = [stage.discovery for stage in stages[self._step : step : -1]]
            believed = [discovery.before for discovery in found]
        self._believe(np.vstack([discovery.cells for discovery in found]), np.hstack(believed))
        self._step, self._in_view = step, [view.cells for view in stages[step].views]
        for cells in self._in_view:
            self._turn(cells, THIN, 0)
        if (expanded := stages[step].repair.cells) is not self._expanded:
            _put(self.repaired, self._expanded, 0)
            _put(self.repaired, expanded, _REPAIRED)
            self._expanded = expanded

    def _turn(self, cells: np.ndarray, old: int, new: int) -> None:
        _put(self.cover, cells[self.cover.level(0)[cells[:, 1], cells[:, 0]] == old], new)

    def _believe(self, cells: np.ndarray, costs: np.ndarray) -> None:
        """Fog comes back over a cell that has been repainted since it was seen."""
        is_true = costs == self._costs[cells[:, 1], cells[:, 0]]
        is_gone = ~is_true & (costs == 0)
        _put(self.cover, cells, np.where(is_true | is_gone, THIN, THICK))
        _put(self.gone, cells, _GONE * is_gone)

    def describe(self, x: int, y: int) -> str:
        if self.gone.level(0)[y, x]:
            return "remembered as a wall"
        known = {THICK: "not known", THIN: "remembered", 0: "in sight"}[self.cover.level(0)[y, x]]
        return known + "   expanded by the latest search" * bool(self.repaired.level(0)[y, x])
