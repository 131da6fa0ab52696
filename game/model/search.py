"""The one search that the Search tab replays, and its settings."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

import pathfinder as pf
from pathfinder.analysis.guarantees import Guarantee, guarantee
from pathfinder.query import walking_options
from pathfinder.tracing.moments import Moment

from .document import Cell, Document
from .replay import TRACE_BACK_SECONDS, Replay
from .runs import Line, Run, least_cost, make_run, relevant
from .tasks import Tasks
from .truth import Truth
from .walk import Walk

DEFAULTS = {
    "algorithm": "astar", "weight": 1.0, "heuristic": None, "moves": 4, "corners": "avoid",
    "unit_size": 1, "closest": False,
}  # fmt: skip
_ROUTE_WHILE_MOVING = 1500  # cells; a longer route is drawn whole once the cursor rests


class Search:
    """`sync` keeps the results true to the document: it drops or renews them after any change."""

    def __init__(self, document: Document, tasks: Tasks) -> None:
        self._document, self._tasks = document, tasks
        self.options: dict[str, Any] = dict(DEFAULTS)
        self.own_heuristic: Callable[..., float] | None = None  # from --heuristic FILE.py
        self.replay = Replay()
        self.shade = True
        self.path_form = "cells"  # or waypoints, smooth
        self.page = "step"  # of the panel; or options, all
        self.show_truth = False
        self.run: Run | None = None
        self.walk: Walk | None = None
        self.least = math.inf
        self.truth: Truth | None = None
        self.table: dict[str, pf.Result] | None = None  # the classic five
        self.table_least = math.inf
        self._wanted = self._live = False
        self._seen: dict[str, Any] = {}
        self._route: tuple[Any, Line] | None = None

    def adopt(self, options: dict[str, Any], at_end: bool = False) -> None:
        """Take a newly opened scene's settings, and play."""
        self.options = DEFAULTS | options
        if callable(self.options["heuristic"]):
            self.own_heuristic = self.options["heuristic"]
        self.replay.chosen_speed = None
        self.play()
        self._live = at_end

    def play(self, **changes: Any) -> None:
        self.options = self.options | changes
        self._wanted, self._live = True, False
        self._seen["revision"] = self._document.revision
        if self.run and self._seen.get("search") == self._search_key():
            self.replay.load(self.run.result.expanded)
        else:
            self.run = None
            self._seen.pop("search", None)
            self._tasks.cancel("search")

    def change(self, **changes: Any) -> None:
        self.options = self.options | changes

    def restart(self) -> None:
        """Begin again whatever is unfinished."""
        for lane in ("search", "truth", "table"):
            if self._tasks.busy(lane):
                self._seen.pop(lane, None)
            self._tasks.abandon(lane)

    def clear(self) -> None:
        self._wanted = self._live = False

    def guarantee(self, **changes: Any) -> Guarantee:
        options = relevant(self.options | changes | {"unit_size": 1})
        report = self.truth.report if self.truth else None
        return guarantee(self._document.grid, options, self._document.scene.goals, report)

    @property
    def is_live(self) -> bool:
        """Whether edits search again at once, as they do after a finished replay."""
        return self._wanted and (self.replay.at_end if self.run else self._live)

    def _search_key(self) -> Any:
        return self._wanted and (self._document.revision, relevant(self.options))

    def _changed(self, lane: str, key: Any) -> bool:
        if lane in self._seen and self._seen[lane] == key:
            return False
        self._seen[lane] = key
        self._tasks.cancel(lane)
        return True

    def sync(self) -> None:
        scene, revision, options = self._document.scene, self._document.revision, self.options
        if self._changed("revision", revision) and not self.is_live:
            self._wanted = False
        if self._changed("search", self._search_key()):
            self._live = self.is_live
            self.run = self.walk = self._route = None
            self.replay.load(0, at_end=True)
            if self._wanted and self.guarantee().applies:
                self._start(scene, relevant(options), self.path_form)
        if self._changed("walk", self.path_form) and self._wanted:
            self._reshape(scene)
        judged = self.show_truth or (callable(options["heuristic"]) and self.run is not None)
        if self._changed(
            "truth", judged and (revision, options["heuristic"], walking_options(options))
        ):
            self.truth = None
            if judged:
                self._tasks.start(
                    "truth", "Checking the heuristic…", lambda: Truth.of(scene, options),
                    lambda truth: setattr(self, "truth", truth),
                )  # fmt: skip
        if self._changed("table", self.page == "all" and (revision, options | {"algorithm": ""})):
            self.table = None
            if self.page == "all":
                self._tasks.start(
                    "table", "Comparing…", lambda: _tabulate(scene, options), self._show_table
                )

    def _start(self, scene: pf.Scene, options: dict[str, Any], form: str) -> None:
        def work() -> tuple[Run, Walk, float]:
            run = make_run(scene, options, inspect=True)
            cheapest = guarantee(scene.grid, options).bound == 1 or not len(run.result.path)
            least = run.result.cost if cheapest else least_cost(scene, options)
            return run, Walk.along(scene, run, form), least

        def done(outcome: tuple[Run, Walk, float]) -> None:
            self.run, self.walk, self.least = outcome
            self.replay.load(self.run.result.expanded, at_end=self._live)

        self._seen["walk"] = form
        self._tasks.cancel("walk")
        self._tasks.start("search", "Searching…", work, done)

    def _reshape(self, scene: pf.Scene) -> None:
        if run := self.run:
            form = self.path_form
            self._tasks.start(
                "walk", "Smoothing…", lambda: Walk.along(scene, run, form),
                lambda walk: setattr(self, "walk", walk),
            )  # fmt: skip
        else:
            del self._seen["walk"]  # until there is a run

    def _show_table(self, outcome: tuple[dict[str, pf.Result], float]) -> None:
        self.table, self.table_least = outcome

    def update(self, seconds: float) -> None:
        self.replay.update(seconds)

    @property
    def moment(self) -> Moment | None:
        return self.run.trace.at(self.replay.step) if self.run and self.run.trace else None

    def jump_to(self, cell: Cell) -> None:
        """Go to the step that expanded a cell, if any did."""
        if self.run and self._document.contains(cell):
            step = int(self.run.expanded_at.level(0)[cell[1], cell[0]])
            if step != pf.Trace.NEVER:
                self.replay.seek(step)

    def route(self) -> Line | None:
        """The way that the search has found to the cell that it has just expanded."""
        if not (moment := self.moment) or not moment.current or self.replay.at_end:
            return None
        whole = self.replay.still_for > 0.3
        if not self._route or self._route[0] != (moment.step, whole):
            cells = moment.route(moment.current, None if whole else _ROUTE_WHILE_MOVING)
            self._route = (moment.step, whole), Line(cells, self._document.grid.costs.shape)
        return self._route[1]

    def walker(self) -> np.ndarray | None:
        walking = self.replay.at_end_for - TRACE_BACK_SECONDS
        if self.walk and len(self.walk.points) > 1 and self.replay.at_end and walking > 0:
            return self.walk.position(walking)
        return None


def _tabulate(scene: pf.Scene, options: dict[str, Any]) -> tuple[dict[str, pf.Result], float]:
    return pf.compare(scene.grid, scene.start, scene.goal, **options), least_cost(scene, options)
