"""One walk of the scout. A worker adds its stages while the first of them are being shown."""

from typing import Any

import numpy as np

import pathfinder as pf
from pathfinder.agents.scouting import MOST_STEPS, Scout, Stage
from pathfinder.figures.walks import walled
from pathfinder.query import walking_options

from .fog import Fog


class Journey:
    """Nothing but `is_ready` may be read until that is True. From then on, its lists only grow.

    Given an `earlier` one, through the same grid before an edit, it keeps `kept` stages of that.
    """

    best: pf.Result  # with full knowledge
    fog: Fog

    def __init__(
        self, scene: pf.Scene, walking: dict[str, Any], sight: int,
        earlier: "Journey | None" = None, kept: int = 0,
    ) -> None:  # fmt: skip
        self._scene, self._walking, self._sight = scene, walking, sight
        self._past = earlier.stages[:kept] if earlier else []
        self._premises: object = earlier._premises if earlier else None
        self.stages: list[Stage] = []
        self.searches: list[int] = []  # the steps at which it searched
        self.carried_on = False  # so it began on another map
        self.is_ready = self.is_whole = False
        self._cells = np.empty((MOST_STEPS + 1, 2), int)

    def work_out(self) -> None:
        """Work out the rest of the walk. If this is cancelled, it can be called again."""
        scene, walking = self._scene, walking_options(self._walking)
        truth = walled(scene, self._walking["blocked"])
        scout = Scout(truth, scene.start, scene.goals, self._sight, **walking)
        if not self.is_ready:
            self.best = pf.search(truth, scene.start, scene.goal, **walking)
            self.fog = Fog(truth.costs)
            past = self._past if self._premises == scout.belief.premises else []
            self.stages, self.searches, self.carried_on = [], [], bool(past)
            self._premises = scout.belief.premises
            for stage in past:
                self._add(stage)
            self.is_ready = not past  # otherwise it waits for the stage that is on show
        for stage in scout.walk(self.stages.copy()):
            self._add(stage)
            self.is_ready = True
        self.is_ready = self.is_whole = True

    def _add(self, stage: Stage) -> None:
        self._cells[step := len(self.stages)] = stage.cell
        self.stages.append(stage)
        if stage.repair.step == step:
            self.searches.append(step)

    def trail(self, step: int) -> np.ndarray:
        """Return the cells walked from the start, as rows of x, y."""
        return self._cells[: min(step + 1, len(self.stages))]
