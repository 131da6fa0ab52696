"""The Scout mode's state: the walk on show, and the one that is to take its place."""

import math
from collections.abc import Collection, Hashable
from typing import Any, ClassVar, NamedTuple

import numpy as np

import pathfinder as pf
from pathfinder.agents.scouting import Stage
from pathfinder.figures.geometry import Cell
from pathfinder.figures.keys import USUAL_SIGHT

from ...entities.scout import Scout
from ...model.results import Computed, frozen
from ...shell import tools, unit
from ...shell.shared import Shared
from ...shell.tab import (
    BOARD_FLAGS,
    MOVEMENT_FLAGS,
    NO_GRID,
    REPLAY_FLAGS,
    UNITS_STEP,
    PanelPage,
    Tab,
)
from ...stage.replay import Replay
from ...stage.routes import Routes
from .journey import Journey

_PACE, _LONGEST_PLAY = 8, 60  # steps a second; but a long walk plays in this many seconds


class _WalkInputs(NamedTuple):
    """All that a walk depends on, but for what can be painted."""

    world: Hashable
    start: Cell
    goals: tuple[Cell, ...]
    movement: Hashable
    sight: int


class ScoutTab(Tab):
    """An edit during a walk is news that the scout has to find. Any other change starts it again.

    As on the Search tab, a walk that had finished is then shown finished.
    """

    mode_of, mode_title = "play", "Scout"
    mode_purpose = "One unit without a map finds its way through the fog."
    pages: ClassVar = {
        "walk": PanelPage("Walk", "The scout's sight, its work, and what is shown."),
        **tools.PAGE,
        **unit.PAGE,
    }
    has_timeline = moves_units = stays_on_open = True
    step_meaning = UNITS_STEP
    reads = BOARD_FLAGS | MOVEMENT_FLAGS | REPLAY_FLAGS | {"sight"}

    def __init__(self, shared: Shared) -> None:
        super().__init__(shared.tasks, Replay(_PACE))
        self.shared = shared
        self.sight = USUAL_SIGHT
        self.shows_hidden, self.shows_repair, self.shows_best = True, True, False
        self.is_followed = False  # by the camera
        self.journey: Journey | None = None
        self.scout = Scout(self.replay)
        self.stage.add(self.scout)
        self._work: Computed[None] = shared.results.computed("scout", "Scouting ahead…")
        self._newest: Journey | None = None  # the same, or one that is not ready to be shown
        self._wanted: Hashable = None  # what that is for
        self._inputs: _WalkInputs | None = None  # of the one on show
        self._stays_at_end = False
        self._is_taught = False  # a lesson's page has asked for this mode

    @property
    def refusal(self) -> tuple[str, str] | None:
        return None if self.shared.document.board.has_cells else ("A scout needs a grid.", NO_GRID)

    @property
    def stop(self) -> Stage | None:
        stages = self.journey.stages if self.journey else None
        return stages[self.replay.step] if stages else None

    @property
    def has_ended(self) -> bool:
        journey = self.journey
        return bool(journey and journey.is_whole and self.replay.step + 1 >= len(journey.stages))

    def adopt(self, scene: pf.Scene, reloaded_from: pf.Scene | None) -> None:
        if not reloaded_from:
            self._is_taught, self.replay.chosen_speed = False, None
            self._drop()

    def show(self, extras: Collection[str]) -> None:
        self._is_taught = "scout" in extras
        if self._is_taught:
            self.sight, self.shows_repair = USUAL_SIGHT, True

    def searches_shown(self) -> list[dict[str, Any]]:
        """Return the walk's search, if a caption asked for one and the sight is as usual."""
        is_usual = self._is_taught and self.sight == USUAL_SIGHT
        return [self.shared.settings.options | ({} if is_usual else {"sight": self.sight})]

    def timeline_marks(self) -> dict[str, Any]:
        steps = self.journey.searches[1:] if self.journey else []
        return {"faint": [step for step in steps if step <= self.replay.total]}

    def _drop(self) -> None:
        self.journey = self._wanted = None
        self._stays_at_end = False
        self.replay.load(0)

    def play(self) -> None:
        if not self.journey or self.journey.carried_on or self.journey is not self._newest:
            self._drop()
        self._stays_at_end = False
        self.replay.load(self.replay.total)

    def sync(self) -> None:
        document, walking = self.shared.document, self.shared.settings.walking
        if self.refusal:
            self._drop()
            return
        scene, movement = document.scene, frozen(walking | {"blocked": None})
        world = document.state.lineage, scene.grid.costs.shape, scene.grid.hex
        inputs = _WalkInputs(world, scene.start, scene.goals, movement, self.sight)
        if (wanted := (inputs, walking["blocked"], document.revision)) != self._wanted:
            self._wanted = wanted
            self._stays_at_end |= self.has_ended and self.replay.total > 0
            carries_on = inputs == self._inputs and not self._stays_at_end
            kept = math.ceil(self.replay.position) * carries_on
            self._newest = Journey(scene, walking, self.sight, self.journey, kept)
            # Otherwise the old walk stays for the moment, or the whole map would flash into view.
            if not self._inputs or world != self._inputs.world:
                self.journey = None
                self.replay.load(0)
        assert self._newest
        self._work.want(self._newest, self._newest.work_out)
        if self._newest.is_ready:
            self._keep_up_with(self._newest, inputs)
        is_taking_in = self.journey is not self._newest or not self.replay.total  # an edit
        self.replay.waits_at = self.replay.position if is_taking_in else math.inf
        self._follow_replay()

    def _keep_up_with(self, journey: Journey, inputs: _WalkInputs) -> None:
        replay, is_whole = self.replay, journey.is_whole
        total = max(len(journey.stages) - 1, 0)
        if inputs != self._inputs:
            replay.load(total)
        elif journey is self.journey and replay.total:
            self._stays_at_end &= replay.at_end  # unless the user has wound it back
            replay.extend(total)
        else:  # it stays paused, or goes on playing
            replay.total, replay.position = total, min(replay.position, total) * journey.carried_on
        self.journey, self._inputs = journey, inputs
        replay.pace = max(total / _LONGEST_PLAY, _PACE)
        if self._stays_at_end:
            replay.skip_to_end()
            self._stays_at_end = not is_whole

    def _follow_replay(self) -> None:
        self.scout.route = None
        if (journey := self.journey) and journey.stages:
            journey.fog.move_to(journey.stages, step := self.replay.step)
            board, first = self.shared.document.board, max(step - 1, 0)
            cells = journey.trail(step + 1)[first:]  # the leg before it gives its heading
            points, jumps = board.positions(cells)[:, None], board.jumps(cells)[:, None]
            self.scout.route = Routes.through(points, jumps, first + np.arange(len(cells)))
            if self.is_followed and self.shared.camera.zoom > 1:
                self.shared.camera.look_at(*(self.scout.unit.positions[0] + 0.5).tolist())


TAB = ScoutTab
