"""What a scout knows at one step of its walk, as tints for the ground's shader."""

from collections.abc import Sequence

import numpy as np

from pathfinder.agents.scouting import Stage
from pathfinder.figures.draw.pyramid import Pyramid, mean

# How opaque each tint is. A real wall shows faintly through the fog.
_UNKNOWN, _GONE, _LIT, _EXPANDED = 234, 255, 36, 120


def _put(tint: Pyramid, cells: np.ndarray, opacities: np.ndarray | int) -> None:
    """Set the tints of some cells. One that is named twice gets its last."""
    if len(cells):
        (left, top), (right, bottom) = cells.min(axis=0).tolist(), (cells.max(axis=0) + 1).tolist()
        part = tint.level(0)[top:bottom, left:right]
        part[cells[:, 1] - top, cells[:, 0] - left] = opacities
        tint.patch((left, top, right, bottom), part)


def _exchange(tint: Pyramid, old: list[np.ndarray], new: list[np.ndarray], opacity: int) -> None:
    for groups, value in (old, 0), (new, opacity):
        for cells in groups:
            _put(tint, cells, value)


class Fog:
    """It moves from step to step by their discoveries, so its cost does not grow with the grid.

    unknown   the cells that the scout has not seen, or not since they were repainted
    gone      the walls that it remembers, but that have since been erased
    lit       the cells that it can see now
    expanded  the cells that its latest search expanded
    """

    def __init__(self, costs: np.ndarray) -> None:
        self._costs = costs
        self.unknown, self.gone, self.lit, self.expanded = (
            Pyramid(np.full(costs.shape, opacity, np.uint8), mean).built()
            for opacity in (_UNKNOWN, 0, 0, 0)
        )
        self._step = -1

    def move_to(self, stages: Sequence[Stage], step: int) -> None:
        if step == self._step:
            return
        if step > self._step:
            found = [stage.discovery for stage in stages[self._step + 1 : step + 1]]
            believed = [discovery.after for discovery in found]
        else:
            found = [stage.discovery for stage in stages[self._step : step : -1]]
            believed = [discovery.before for discovery in found]
        self._believe(np.vstack([discovery.cells for discovery in found]), np.hstack(believed))
        old, new = stages[max(self._step, 0)], stages[step]
        seen, in_sight = ([view.cells for view in stage.views] for stage in (old, new))
        _exchange(self.lit, seen, in_sight, _LIT)
        if new.repair is not old.repair or self._step < 0:
            _exchange(self.expanded, [old.repair.cells], [new.repair.cells], _EXPANDED)
        self._step = step

    def _believe(self, cells: np.ndarray, costs: np.ndarray) -> None:
        is_wrong = costs != self._costs[cells[:, 1], cells[:, 0]]
        _put(self.unknown, cells, _UNKNOWN * (is_wrong & (costs != 0)))
        _put(self.gone, cells, _GONE * (is_wrong & (costs == 0)))

    def describe(self, x: int, y: int) -> list[str]:
        tints = {
            "not known": self.unknown, "remembered as a wall": self.gone, "in sight": self.lit,
            "expanded": self.expanded,
        }  # fmt: skip
        return [words for words, tint in tints.items() if tint.level(0)[y, x]]
