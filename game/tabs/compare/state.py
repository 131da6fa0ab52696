"""The searches that the Compare tab replays side by side."""

from collections.abc import Callable, Collection, Hashable, Set
from functools import partial
from typing import Any, Literal

import pathfinder as pf
from pathfinder.errors import listed
from pathfinder.figures.boards.board import Showing
from pathfinder.figures.comparison import titles
from pathfinder.figures.searches import algorithms, conventions
from pathfinder.figures.searches.judging import Verdict, judge
from pathfinder.figures.searches.options import STEERING, against_reference, entered, entrants_of
from pathfinder.figures.searches.runs import Run, least_cost, make_run
from pathfinder.query import problem_options
from pathfinder.tracing.rules import RULES

from ...model.results import Computed, frozen
from ...model.settings import worth_saving
from ...shell.algorithm_rows import make_way_for
from ...shell.shared import Shared
from ...shell.tab import BOARD_FLAGS, REPLAY_FLAGS, SEARCH_FLAGS, Tab

FEWEST, MOST = 2, 6
_ALWAYS_TRACED = 100_000  # nodes; traces are large, so a larger world has them only when zoomed in
_WIDEST_NUMBERED = 40  # cells across a pane, or nodes
_TWO_GRAPHS = 1200  # points

Unfolded = int | Literal["shared"] | None  # whose settings the side panel shows, if it is open


class CompareTab(Tab):
    """Each entrant has its own algorithm, weight and heuristic, and the shared movement.

    It follows the shared convention, unless it has one of its own.
    """

    purpose = "Race several algorithms on the same scene, side by side."
    has_timeline = judges_code = True
    overlays = ("none", "difference")
    reads = BOARD_FLAGS | SEARCH_FLAGS | REPLAY_FLAGS

    def __init__(self, shared: Shared) -> None:
        super().__init__(shared.tasks)
        self.shared = shared
        self.least: float | None = None  # the cost of a cheapest path, once it is known
        # A task each, so that the quick ones can play while a slow one is still searching.
        self._searches: Computed[Run] = shared.results.computed("race", "Searching…")
        # Users' code has a lane to itself, so that an endless loop holds up no other search.
        self._own_searches: Computed[Run] = shared.results.computed("own", "Running your code…")
        self._verdicts: Computed[Verdict] = shared.results.computed("verdict")
        self.verdict: Verdict | None = None  # on the entrant that is `judged`
        self._least: Computed[float] = shared.results.computed("race", "Searching…")
        self._inspected: Computed[Run] = shared.results.computed("race")
        self.adopt(shared.document.scene, None)

    @staticmethod
    def claims(scene: pf.Scene) -> bool:
        return bool(scene.compare)

    @staticmethod
    def searches(scene: pf.Scene) -> list[dict[str, Any]]:
        return entrants_of(scene)

    def adopt(self, scene: pf.Scene, reloaded_from: pf.Scene | None) -> None:
        if reloaded_from and reloaded_from.compare == scene.compare:
            return
        self.entrants: list[dict[str, Any]] = [STEERING | given for given in self.searches(scene)]
        self._awaits_own = True  # which replaces the entrants, once it is the shared algorithm
        self.unfolded: Unfolded = None
        self.runs: list[Run | None] = []  # of each entrant, once it is ready
        self._line_up: list[Hashable] = []  # the inputs of each of those
        self.wants_overlay = self._skips_replay = False
        self.replay.chosen_speed = None

    def show(self, extras: Collection[str]) -> None:
        self.wants_overlay = "difference" in extras

    def searches_shown(self) -> list[dict[str, Any]]:
        return list(map(self.options, range(len(self.entrants))))

    def scene_fields(self) -> dict[str, Any]:
        in_use = self.claims(self.shared.document.scene) or self.shared.tabs.current is self
        is_savable = in_use and self.judged is None  # or the scene keeps what it had
        return {"compare": tuple(map(worth_saving, self.entrants))} if is_savable else {}

    def use_code(self, options: Set[str]) -> None:
        """Pair a user's search with its reference. A heuristic steers the pair, or all on show."""
        if "algorithm" in options:
            self._awaits_own = self.judged is None
        if "heuristic" in options and (self.judged is not None or self.shared.tabs.current is self):
            for index in range(len(self.entrants)):
                self.change(index, heuristic=self.shared.settings.own["heuristic"])

    def _first(self, test: Callable[[Any], bool]) -> int | None:
        return next(
            (n for n, entrant in enumerate(self.entrants) if test(entrant["algorithm"])), None
        )

    @property
    def judged(self) -> int | None:
        """Return the entrant that is the user's own search."""
        return self._first(algorithms.is_own)

    @property
    def reference(self) -> int | None:
        """Return the entrant whose rule that one should follow."""
        return self._first(RULES.__contains__)

    @property
    def awaited_verdict(self) -> str:
        """Return what to say while there is no verdict."""
        if self.reference is None:
            names = listed(map(algorithms.label, RULES))
            return f"To have the steps of your search checked, put {names} beside it."
        return "Checking your search…" if self.shared.tasks.busy() else "Your search has not run."

    @property
    def presented_width(self) -> int:
        board = self.shared.settings.board
        return _TWO_GRAPHS if board.prints_h and board.count <= _WIDEST_NUMBERED else 0

    @property
    def overlay(self) -> bool:
        return self.wants_overlay and self.can_overlay

    @property
    def can_overlay(self) -> bool:
        return len(self.entrants) == 2 and not self.shared.settings.board.has_states

    def go_to_step(self, node: object, step: int | None) -> None:
        if step:
            self.replay.seek(step)

    def add(self) -> None:
        if len(self.entrants) < MOST:
            self.entrants.append(STEERING | {"weight": 2.0})

    def remove(self, index: int) -> None:
        if len(self.entrants) > FEWEST:
            del self.entrants[index]
            self.unfolded = None

    def unfold(self, which: Unfolded) -> None:
        """Unfold an entrant, or fold it if it is the one that is unfolded."""
        self.unfolded = None if which == self.unfolded else which

    def choose(self, index: int, algorithm: Any) -> None:
        """Choose an entrant's algorithm. If it needs other moves, every search gets them."""
        make_way_for(self.shared, algorithm)
        self.change(index, algorithm=algorithm)

    def change(self, index: int, **changes: Any) -> None:
        if index < len(self.entrants):
            self.entrants[index] = self.entrants[index] | changes

    def follow(self, index: int, convention: pf.Convention) -> None:
        is_shared = convention == conventions.of(self.shared.settings.options)
        self.change(index, convention=None if is_shared else convention)

    def options(self, index: int) -> dict[str, Any]:
        return entered(self.shared.settings.options, self.entrants[index])

    def titles(self) -> list[str]:
        return titles(self.searches_shown(), self.shared.settings.heuristics)

    def timeline_marks(self) -> dict[str, Any]:
        rounds = [run.rounds for run in self.runs if run and run.rounds]
        restarts = [step for one in rounds for step in one.restarts[1:].tolist()]
        wrong = self.verdict.step if self.verdict else None
        return {"warning": restarts, "bad": [wrong] if wrong else []}

    def play(self) -> None:
        self._skips_replay = False
        self.shared.settings.switch(blank=False)
        self.replay.load(self.replay.total)

    def sync(self) -> None:
        document, settings = self.shared.document, self.shared.settings
        self._follow_own_code()
        jobs: dict[Hashable, partial[Run]] = {}
        own_jobs: dict[Hashable, partial[Run]] = {}
        blank, is_small = settings.switches.blank, settings.board.count <= _ALWAYS_TRACED
        line_up: list[Hashable] = []
        for index in range(len(self.entrants)):
            options = algorithms.relevant(self.options(index))
            line_up.append(inputs := (document.revision, frozen(options), blank))
            if settings.guarantee(**self.options(index)).applies and not blank:
                is_own = algorithms.runs_own_code(options)  # so it is run once, and kept whole
                work = partial(make_run, document.scene, options, inspect=is_small or is_own)
                (own_jobs if is_own else jobs)[inputs] = work
        self._searches.want_each(jobs)
        self._own_searches.want_each(own_jobs)
        is_close = min(settings.board.extent[2:]) / self.shared.camera.zoom < _WIDEST_NUMBERED
        traced = {inputs: partial(job, inspect=True) for inputs, job in jobs.items()}
        self._inspected.want_each(traced if is_close and not is_small else {})
        self.least = self._least.want(
            (document.revision, frozen(problem_options(settings.options))),
            partial(least_cost, document.scene, settings.options),
        )
        if line_up != self._line_up:
            if any(self.runs):
                self._skips_replay = self.replay.at_end
            self._line_up, self.runs = line_up, [None] * len(line_up)
            self.replay.load(0, at_end=True)
        for index, key in enumerate(line_up):
            run = self._searches.get(key) or self._own_searches.get(key)
            if run and not self.runs[index]:
                self._join(index, run)
        self._judge()

    def _follow_own_code(self) -> None:
        settings = self.shared.settings
        self.entrants[:] = map(settings.renewed, self.entrants)
        if self._awaits_own and algorithms.is_own(settings.options["algorithm"]):
            reference = settings.built_in if settings.built_in in RULES else algorithms.USUAL
            self.entrants = against_reference(settings.options, reference)
            self._awaits_own, self.unfolded = False, None

    def _judge(self) -> None:
        judged, reference = self.judged, self.reference
        run = None if judged is None else self.runs[judged]
        if run and reference is not None:
            options = algorithms.relevant(self.options(reference))
            work = partial(judge, self.shared.document.scene, run, options)
            self.verdict = self._verdicts.want((run, frozen(options)), work)
        else:
            self._verdicts.clear()
            self.verdict = None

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
