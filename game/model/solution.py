"""The scene's own search, under the shared settings. More than one tab shows it."""

import math
from functools import partial
from typing import Any, NamedTuple

import numpy as np

import pathfinder as pf
from pathfinder.analysis.guarantees import guarantee
from pathfinder.figures.searches.algorithms import is_any_angle, is_own, relevant, uses_h
from pathfinder.figures.searches.runs import Run, least_cost, make_run
from pathfinder.figures.searches.truth import estimates_for
from pathfinder.worlds.problems.spaces import Recording

from ..entities.walker import Walker
from ..stage.replay import Replay
from .document import Document
from .results import Computations, Computed, frozen
from .settings import Settings
from .walk import Walk


class _Solved(NamedTuple):
    run: Run
    walk: Walk  # made with the run, so that no frame has one without the other
    least: float


def _solve(scene: pf.Scene, options: dict[str, Any], path_form: str) -> _Solved:
    run = make_run(scene, options, inspect=True)
    promise = guarantee(scene._question[0], options, scene.goals)
    if promise.bound == 1 or not len(run.result.path):
        least = run.result.cost
    else:  # the replay should not wait for a blind search of a user's problem
        least = math.inf if isinstance(scene._puzzle, Recording) else least_cost(scene, options)
    return _Solved(run, Walk.along(scene, run, path_form), least)


class Solution:
    """An edit clears a replay that is under way, and renews one that has finished."""

    def __init__(self, document: Document, settings: Settings, results: Computations) -> None:
        self._document, self._settings = document, settings
        self._solved: Computed[_Solved] = results.computed("search", "Searching…")
        self._reshaped: Computed[Walk] = results.computed("walk", "Smoothing…")
        self._estimates: Computed[np.ndarray | None] = results.computed("estimates")
        self.estimates: np.ndarray | None = None  # the h that it would use, while there is no run
        self.replay = Replay()
        self.walker = Walker(self.replay)
        self._path_form = "cells"  # or waypoints, smooth
        self.run: Run | None = None
        self.walk: Walk | None = None
        self.least = math.inf  # the cost of a cheapest path
        self._wanted_for: int | None = None  # the document's revision, while a search is wanted
        self._skips_replay = False  # the next run is shown finished

    @property
    def path_form(self) -> str:
        return self._path_form if self.can_draw(self._path_form) else "cells"

    @path_form.setter
    def path_form(self, form: str) -> None:
        self._path_form = form

    def can_draw(self, form: str) -> bool:
        """Return whether the path can take a form. Smoothing needs squares, and a path of cells."""
        is_straight = is_any_angle(self._settings.options["algorithm"])
        return form != "smooth" or (self._settings.board.has_squares and not is_straight)

    def play(self, at_end: bool = False) -> None:
        # A search that failed is tried again. So is a user's, whose helpers may have changed.
        if not self.run or is_own(self.run.result.algorithm):
            self._solved.clear()
        self._wanted_for, self._skips_replay = self._document.revision, at_end
        self._show(None)

    def clear(self) -> None:
        self._wanted_for = None

    @property
    def is_live(self) -> bool:
        """Return whether edits search again at once, as they do after a finished replay."""
        finished = self.replay.at_end if self.run else self._skips_replay
        return self._wanted_for is not None and finished

    def sync(self) -> None:
        scene, revision = self._document.scene, self._document.revision
        if self._wanted_for != revision:
            self._wanted_for = revision if self.is_live else None
        options = relevant(self._settings.options)
        is_wanted = self._wanted_for is not None and not self._settings.switches.blank
        solved = self._solved.want(
            (revision, frozen(options)),
            partial(_solve, scene, options, self.path_form),
            when=is_wanted and self._settings.guarantee().applies,
        )
        if (solved.run if solved else None) is not self.run:
            self._skips_replay = self.is_live
            self._show(solved)
        self._reshape(solved)
        heuristic, is_steered = options.get("heuristic"), uses_h(options["algorithm"])
        self.estimates = self._estimates.want(
            (revision, heuristic),
            partial(estimates_for, scene, options),
            when=self._settings.board.prints_h and is_steered and not is_wanted,
        )
        self.walker.route = self.walk.route if self.walk else None
        if not self.replay.whole_for:
            self.walker.walked = 0

    def _show(self, solved: _Solved | None) -> None:
        self.run, self.walk, self.least = solved or (None, None, math.inf)
        steps = self.run.result.expanded if self.run else 0
        self.replay.load(steps, at_end=self._skips_replay or not self.run)

    def _reshape(self, solved: _Solved | None) -> None:
        """Ask for the chosen form of the path, which keeps its last form until that is ready."""
        if solved and solved.walk.form != self.path_form:
            work = partial(Walk.along, self._document.scene, solved.run, self.path_form)
            self.walk = self._reshaped.want((solved.run, self.path_form), work) or self.walk
        else:
            self._reshaped.clear()
            self.walk = solved.walk if solved else None
