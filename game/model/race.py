"""The searches that the Compare tab replays side by side."""

from functools import partial
from typing import Any

from pathfinder.searching.algorithms import CLASSIC

from .document import Document
from .replay import Replay
from .runs import Run, least_cost, make_run, relevant
from .search import Search
from .tasks import Tasks

FEWEST, MOST = 2, 6
_PLAIN = {"algorithm": "astar", "weight": 1.0, "heuristic": None}


class Race:
    """Each entrant has its own algorithm, weight and heuristic; the rest is the Search tab's."""

    def __init__(self, document: Document, tasks: Tasks, search: Search) -> None:
        self._document, self._tasks, self._search = document, tasks, search
        self.replay = Replay()
        self.runs: list[Run | None] = []
        self.least: float | None = None  # the cost of a cheapest path, once it is known
        self._seen: Any = None
        self.adopt(())

    def adopt(self, entrants: tuple[dict[str, Any], ...]) -> None:
        given = entrants or [{"algorithm": name} for name in CLASSIC]
        self.entrants: list[dict[str, Any]] = [_PLAIN | entrant for entrant in given]
        self.wants_overlay = self._live = False
        self._tasks.cancel("race")
        self.runs, self._seen, self.replay.chosen_speed = [], None, None

    @property
    def overlay(self) -> bool:
        return self.wants_overlay and len(self.entrants) == 2

    def add(self) -> None:
        if len(self.entrants) < MOST:
            self.entrants.append(_PLAIN | {"weight": 2.0})

    def remove(self, index: int) -> None:
        if len(self.entrants) > FEWEST:
            del self.entrants[index]

    def change(self, index: int, **changes: Any) -> None:
        if index < len(self.entrants):
            self.entrants[index] = self.entrants[index] | changes

    def restart(self) -> None:
        if self._tasks.busy("race"):
            self._seen = None
        self._tasks.abandon("race")

    def play(self) -> None:
        self._live = False
        self.replay.load(self.replay.total)

    def sync(self) -> None:
        scene, revision = self._document.scene, self._document.revision
        wanted = [
            relevant(self._search.options | entrant)
            if self._search.guarantee(**entrant).applies
            else None
            for entrant in self.entrants
        ]
        if self._seen == (revision, wanted):
            return
        if any(self.runs):
            self._live = self.replay.at_end
        kept = [run for run in self.runs if run and self._seen[0] == revision]
        self._seen, shared = (revision, wanted), self._search.options
        self.runs = [None] * len(wanted)
        self.replay.load(0, at_end=True)

        def solve(options: dict[str, Any]) -> Run:
            return next((run for run in kept if run.options == options), None) or make_run(
                scene, options
            )

        # A task each, so that the quick ones can play while a slow one is still searching.
        self.least = None
        self._tasks.cancel("race")
        start = partial(self._tasks.start, "race", "Searching…", supersede=False)
        for index, options in enumerate(wanted):
            if options:
                start(partial(solve, options), partial(self._show, index))
        start(partial(least_cost, scene, shared), partial(setattr, self, "least"))

    def _show(self, index: int, run: Run) -> None:
        first, self.runs[index] = not any(self.runs), run
        longest = max(run.result.expanded for run in self.runs if run)
        if first or self._live:
            self.replay.load(longest, at_end=self._live)
        else:
            self.replay.extend(longest)

    def update(self, seconds: float) -> None:
        self.replay.update(seconds)
