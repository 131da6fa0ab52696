"""Plays a squad's journey on the timeline, and keeps it true to the document.

If the scene's agents change, a new journey begins at their starts. If only the grid does, the
units keep what they have walked, and plan on from where they are.
"""

import math
from collections.abc import Callable, Hashable
from functools import partial

import numpy as np

import pathfinder as pf

from ...model.agents import ends_of
from ...model.results import Computed
from ...shell.shared import Shared
from ...stage.replay import Replay
from .floor import Floor
from .journey import Journey, planned
from .orders import stand_in


class March:
    def __init__(self, shared: Shared, replay: Replay) -> None:
        self._document, self._settings, self._replay = shared.document, shared.settings, replay
        self._plans: Computed[Journey] = shared.results.computed("squad", "Planning…")
        self.journey: Journey | None = None
        self.cooperates = True
        self.stand_ins = 12  # the size of the squad on a scene that has no agents
        self._runs = 0
        self._job: tuple[Hashable, Callable[[], Journey]] | None = None  # after its inputs
        self._stage: Hashable = None  # on another, the journey's cells would mean nothing
        self._roster: Hashable = None  # who is to go where
        self._goals = np.empty((0, 2), int)  # as ordered, though a wall may now stand on one
        self._cut: int | None = None  # the step at which the units wait for the next journey
        self._begins_anew = True  # that journey does not include this one

    def restart(self) -> None:
        """Begin again from the scene's starts."""
        self._runs += 1

    @property
    def is_planning(self) -> bool:
        return self._cut is not None

    @property
    def places(self) -> np.ndarray:
        """Return where the units are once they have finished their step."""
        return self.journey.cells[self._next_step] if self.journey else np.empty((0, 2), int)

    @property
    def goals(self) -> np.ndarray:
        return self._goals[: len(self.places)].copy()

    @property
    def _next_step(self) -> int:
        step = math.ceil(self._replay.position)
        return step if self._cut is None else min(step, self._cut)

    def floor(self) -> Floor:
        return Floor.of(self._document.grid, self._settings.walking["blocked"] or ())

    def clear(self) -> None:
        self._job = self._stage = None
        self._plans.clear()
        self._begin(None)
        self._replay.waits_at = math.inf

    def sync(self) -> None:
        self._plan()
        self._replay.waits_at = math.inf if self._cut is None else self._cut

    def _plan(self) -> None:
        replay, blocked = self._replay, self._settings.walking["blocked"]
        inputs = self._document.state.problem, blocked, self.cooperates, self.stand_ins, self._runs
        if not self._job or self._job[0] != inputs:
            self._job = inputs, self._prepare()
        journey = self._plans.want(*self._job)
        if self._cut is None or not journey:
            return
        if journey.has_traded or not len(self._goals):
            self._goals = journey.goals
        if not self._begins_anew:
            replay.position, replay.total = min(replay.position, self._cut), journey.steps
            self.journey, self._cut = journey, None
        elif replay.direction <= 0 or replay.position >= self._cut:  # they have ended their step
            self._begin(journey)

    def _begin(self, journey: Journey | None) -> None:
        """Begin a journey, and play it unless the user has paused."""
        replay, plays = self._replay, self._replay.direction > 0
        self.journey, self._cut = journey, None
        replay.load(journey.steps if journey else 0)
        replay.direction, replay.stepped = int(plays), False

    def _prepare(self) -> Callable[[], Journey]:
        """Have the units wait, and return the work that makes their next journey."""
        scene, replay, floor = self._document.scene, self._replay, self.floor()
        stage = self._document.state.lineage, floor.is_free.shape, floor.layout, self._runs
        roster = scene.agents or (scene.start, scene.goals[0], self.stand_ins)
        if stage != self._stage:
            self._begin(None)
        if replay.at_end and not self.is_planning:
            replay.direction = 1
        goes_on = roster == self._roster and not (self.is_planning and self._begins_anew)
        self._stage, self._roster = stage, roster
        before, step = self.journey, self._next_step
        if before and step and goes_on:
            self._cut, self._begins_anew = step, False
            return partial(
                planned, floor, before.cells[: step + 1], self.goals, self.cooperates,
                before.routes.facings[0], before.replans,
            )  # fmt: skip
        starts, goals = ends_of(scene.agents)
        self._goals = goals
        facing = before.facing_at(starts, step) if before else None
        if not np.array_equal(starts, self.places):
            self._begin(Journey.through(floor, starts[None], goals, facing) if len(goals) else None)
        self._cut, self._begins_anew = self._next_step, True
        if scene.agents:
            return partial(planned, floor, starts[None], goals, self.cooperates, facing)
        return partial(_with_stand_ins, floor, scene, self.stand_ins, self.cooperates)


def _with_stand_ins(floor: Floor, scene: pf.Scene, count: int, cooperates: bool) -> Journey:
    starts, goals = stand_in(floor.grid(), scene.start, scene.goals[0], count)
    return planned(floor, starts[None], goals, cooperates)
