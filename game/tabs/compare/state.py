"""The searches that the Compare tab replays side by side."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any

import pathfinder as pf
from pathfinder.query import USUAL

from ...boards.board import Showing
from ...model import algorithms, conventions
from ...model.results import Computed, frozen
from ...model.runs import Run, least_cost, make_run
from ...model.settings import STEERING, worth_saving
from ...shell.shared import Shared
from ...shell.tab import Tab

FEWEST, MOST = 2, 6
_ALWAYS_TRACED = 100_000  # nodes; traces are large, so a larger world has them only when zoomed in
_WIDEST_NUMBERED = 40  # cells across a pane


class CompareTab(Tab):
    """Each entrant has its own algorithm, weight and heuristic, and the shared movement.

    It follows the shared convention, unless it has one of its own.
    """

    has_timeline = True
    overlays = ("none", "difference")

    def __init__(self, shared: Shared) -> None:
        super().__init__(shared.tasks)
        self.shared = shared
        self.least: float | None = None  # the cost of a cheapest path, once it is known
        # A task each, so that the quick ones can play while a slow one is still searching.
        self._searches: Computed[Run] = shared.results.computed("race", "Searching…")
        self._least: Computed[float] = shared.results.computed("race", "Searching…")
        self._inspected: Computed[Run] = shared.results.computed("race")
        self.adopt(shared.document.scene, None)

    @staticmethod
    def claims(scene: pf.Scene) -> bool:
        return bool(scene.compare)

    @staticmethod
    def searches(scene: pf.Scene) -> list[dict[str, Any]]:
        return list(scene.compare) or [{"algorithm": name} for name in algorithms.COMPARED]

    def adopt(self, scene: pf.Scene, reloaded_from: pf.Scene | None) -> None:
        if reloaded_from and reloaded_from.compare == scene.compare:
            return
        self.entrants: list[dict[str, Any]] = [STEERING | given for given in self.searches(scene)]
        self.unfolded: int | None = None  # the entrant whose card shows its convention
        self.runs: list[Run | None] = []  # of each entrant, once it is ready
        self._line_up: list[Hashable] = []  # the inputs of each of those
        self.wants_overlay = self._skips_replay = False
        self.replay.chosen_speed = None

    def scene_fields(self) -> dict[str, Any]:
        in_use = self.claims(self.shared.document.scene) or self.shared.tabs.current is self
        return {"compare": tuple(map(worth_saving, self.entrants))} if in_use else {}

    def use_heuristic(self, function: Callable[..., float]) -> None:
        for index, entrant in enumerate(self.entrants):
            if callable(entrant["heuristic"]):
                self.change(index, heuristic=function)

    @property
    def overlay(self) -> bool:
        return self.wants_overlay and len(self.entrants) == 2

    def add(self) -> None:
        if len(self.entrants) < MOST:
            self.entrants.append(STEERING | {"weight": 2.0})

    def remove(self, index: int) -> None:
        if len(self.entrants) > FEWEST:
            del self.entrants[index]
            self.unfolded = None

    def change(self, index: int, **changes: Any) -> None:
        if index < len(self.entrants):
            self.entrants[index] = self.entrants[index] | changes

    def follow(self, index: int, convention: pf.Convention) -> None:
        is_shared = convention == conventions.of(self.shared.settings.options)
        self.change(index, convention=None if is_shared else convention)

    def options(self, index: int) -> dict[str, Any]:
        shared, entrant = self.shared.settings.options, self.entrants[index]
        return shared | entrant | {"convention": entrant.get("convention") or shared["convention"]}

    def titles(self) -> list[str]:
        """Each names what tells it from its namesakes, and then whatever else is unusual."""
        used = [algorithms.relevant(self.options(index)) for index in range(len(self.entrants))]
        titles = []
        for options in used:
            words = [algorithms.label(options["algorithm"])]
            if options.get("weight", 1) != 1:
                words[0] += f" × {options['weight']:g}"
            if heuristic := options.get("heuristic"):
                words.append(self.shared.settings.heuristics.get(heuristic, heuristic))
            namesakes = [other for other in used if other["algorithm"] == options["algorithm"]]
            parts = vars(conventions.of(options))
            for others in (map(conventions.of, namesakes), [USUAL]):
                words += [
                    conventions.in_brief(part, parts[part])
                    for other in others
                    for part in parts
                    if parts[part] != getattr(other, part)
                ]
            titles.append(", ".join(dict.fromkeys(words)))
        return titles

    def timeline_marks(self) -> dict[str, Any]:
        rounds = [run.rounds for run in self.runs if run and run.rounds]
        return {"warning": [step for one in rounds for step in one.restarts[1:].tolist()]}

    def play(self) -> None:
        self._skips_replay = False
        self.shared.settings.switch(blank=False)
        self.replay.load(self.replay.total)

    def sync(self) -> None:
        document, settings = self.shared.document, self.shared.settings
        jobs: dict[Hashable, partial[Run]] = {}
        blank, is_small = settings.switches.blank, document.board.count <= _ALWAYS_TRACED
        line_up: list[Hashable] = []
        for index in range(len(self.entrants)):
            options = algorithms.relevant(self.options(index))
            line_up.append(inputs := (document.revision, frozen(options), blank))
            if settings.guarantee(**self.options(index)).applies and not blank:
                jobs[inputs] = partial(make_run, document.scene, options, inspect=is_small)
        self._searches.want_each(jobs)
        is_close = min(document.board.extent[2:]) / self.shared.camera.zoom < _WIDEST_NUMBERED
        traced = {inputs: partial(job, inspect=True) for inputs, job in jobs.items()}
        self._inspected.want_each(traced if is_close and not is_small else {})
        self.least = self._least.want(
            (document.revision, frozen(settings.walking), settings.options["closest"]),
            partial(least_cost, document.scene, settings.options),
        )
        if line_up != self._line_up:
            if any(self.runs):
                self._skips_replay = self.replay.at_end
            self._line_up, self.runs = line_up, [None] * len(line_up)
            self.replay.load(0, at_end=True)
        for index, run in enumerate(map(self._searches.get, line_up)):
            if run and not self.runs[index]:
                self._join(index, run)

    def showing(self, index: int) -> Showing:
        if not (run := self.runs[index]):
            return Showing()
        trace = (self._inspected.get(self._line_up[index]) or run).trace
        return run.showing(self.replay.step, self.shared.settings.shade, trace)

    def _join(self, index: int, run: Run) -> None:
        first, self.runs[index] = not any(self.runs), run
        longest = max(run.result.expanded for run in self.runs if run)
        if first or self._skips_replay:
            self.replay.load(longest, at_end=self._skips_replay)
        else:
            self.replay.extend(longest)


TAB = CompareTab
