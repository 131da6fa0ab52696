"""What the Search tab adds to the shared solution: the inspector's figures and its choices."""

import weakref
from collections.abc import Collection
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

import pathfinder as pf
from pathfinder.analysis.guarantees import Guarantee
from pathfinder.figures.boards.board import Board
from pathfinder.figures.boards.states import StateBoard
from pathfinder.figures.draw.line import Line
from pathfinder.figures.geometry import Node
from pathfinder.figures.panes import route_at
from pathfinder.figures.searches.algorithms import (
    CLASSIC,
    USUAL,
    is_any_angle,
    is_own_heuristic,
    relevant,
)
from pathfinder.figures.searches.runs import Run, least_cost, question, runnable
from pathfinder.figures.searches.truth import Truth
from pathfinder.query import problem_options, walking_options
from pathfinder.tracing.moments import Moment
from pathfinder.worlds.problems.spaces import Recording

from ...model.results import Computed, frozen
from ...model.trying import Try
from ...model.walk import Walk
from ...shell import chrome
from ...shell.algorithm_rows import make_way_for
from ...shell.shared import Shared
from ...shell.tab import ALGORITHM_FLAGS, BOARD_FLAGS, REPLAY_FLAGS, SEARCH_FLAGS, PanelPage, Tab

_ROUTE_WHILE_MOVING = 1500  # nodes; a longer route is drawn whole once the cursor rests
_GRAPH_AND_TREE = 1000  # points

_Table = tuple[dict[str, pf.Result], float]  # the classic five, and the least cost


def _tabulate(scene: pf.Scene, options: dict[str, Any]) -> _Table:
    results: dict[str, pf.Result]
    if isinstance(scene._puzzle, Recording):
        searches = {name: relevant(options | {"algorithm": name}) for name in CLASSIC}
        results = {name: pf.search(*question(scene, one), **one) for name, one in searches.items()}
    else:
        results = pf.compare(*scene._question, **runnable(scene, options))
    return results, least_cost(scene, options)


class SearchTab(Tab):
    purpose = "Watch one algorithm find a path, step by step."
    pages: ClassVar = {
        "step": PanelPage(
            "Why this step?", "What the search does now, and what it will take next."
        ),
        "rules": PanelPage("How does it choose?", "The heuristic, and the rules for ties."),
        "unit": PanelPage("What moves?", "The unit's moves and size, and where it is to go."),
        "options": PanelPage("What is shown?", "The tree, the path and the marks on the board."),
        "all": PanelPage("Which wins?", "The five classic algorithms on this scene (A)"),
    }
    shows_solution = has_timeline = True
    overlays = ("none", "truth")
    reads = BOARD_FLAGS | ALGORITHM_FLAGS | SEARCH_FLAGS | REPLAY_FLAGS | {"tree"}

    def __init__(self, shared: Shared) -> None:
        super().__init__(shared.tasks, shared.solution.replay)
        self.stage.add(shared.solution.walker)
        self.shared, self.solution = shared, shared.solution
        self.show_truth = self.show_tree = self.show_table = False
        self._lesson_shows: Collection[str] = ()
        self.truth: Truth | None = None
        self.table: dict[str, pf.Result] = {}
        self.table_least = 0.0
        self.route: Line | None = None  # to the node that the search has just expanded
        self._route_for: object = None
        self._truths: Computed[Truth | None]
        self._truths = shared.results.computed("truth", "Checking the heuristic…")
        self._tables: Computed[_Table] = shared.results.computed("table", "Comparing…")
        self.trying: Try | None = None  # the user's own, in place of the search
        self.least_for_try: float | None = None
        self._tried_for: object = None
        self._leasts: Computed[float] = shared.results.computed("least")

    @property
    def board(self) -> Board:
        """Return the one that names the search's nodes. A run knows which states it has met."""
        board = self.shared.settings.board
        return (
            self.run.board if board.has_states and self.run and self.run.board.has_states else board
        )

    @property
    def is_calm(self) -> bool:
        return chrome.is_calm(self.shared)

    @property
    def presented_width(self) -> int:
        return _GRAPH_AND_TREE if self.show_tree and self.board.prints_h else 0

    @property
    def can_be_tried(self) -> bool:
        is_own = isinstance(self.shared.document.scene._puzzle, Recording)
        return self.board.has_states and not is_own and self.guarantee(algorithm=USUAL).applies

    @property
    def aim(self) -> str:
        """Return what the user is to do, in trying a problem."""
        puzzle = self.shared.editor.puzzles.puzzle
        return puzzle.task if puzzle else "Visit every goal, in any order."

    def try_it(self) -> None:
        scene, board = (
            replace(self.shared.document.scene, options=problem_options(self.options)),
            self.board,
        )
        assert isinstance(board, StateBoard)
        self.solution.clear()
        self.trying, self._tried_for = Try(scene.problem, board.picture), self._problem_now

    @property
    def _problem_now(self) -> object:
        return self.shared.document.revision, frozen(problem_options(self.options))

    def shuffle(self) -> None:
        self.shared.editor.puzzles.shuffle()
        self.play()

    def set_by_hand(self) -> None:
        self.shared.tabs.show(next(tab for tab in self.shared.tabs if tab.edits_scene))

    @property
    def options(self) -> dict[str, Any]:
        return self.shared.settings.options

    @property
    def run(self) -> Run | None:
        return self.solution.run

    @property
    def walk(self) -> Walk | None:
        return self.solution.walk

    @property
    def moment(self) -> Moment | None:
        return self.run.trace.at(self.replay.step) if self.run and self.run.trace else None

    def adopt(self, scene: pf.Scene, reloaded_from: pf.Scene | None) -> None:
        """Take up a scene, and turn off whatever the last lesson turned on."""
        if not reloaded_from:
            self.show_tree &= "tree" not in self._lesson_shows
            self.show_truth &= "truth" not in self._lesson_shows
            self.show_table &= "table" not in self._lesson_shows
            self._lesson_shows = ()

    def show(self, extras: Collection[str]) -> None:
        self._lesson_shows = extras
        self.page, self.show_tree, self.show_truth = "step", "tree" in extras, "truth" in extras
        self.show_table = "table" in extras

    def searches_shown(self) -> list[dict[str, Any]]:
        return [self.options]

    @property
    def has_set_out(self) -> bool:
        return bool(self.solution.walker.unit)

    def guarantee(self, **changes: Any) -> Guarantee:
        return self.shared.settings.guarantee(self.truth.report if self.truth else None, **changes)

    def sync(self) -> None:
        self.solution.sync()
        if self.run or self._tried_for != self._problem_now:
            self.trying = None
        self.least_for_try = self._leasts.want(
            self._problem_now, partial(least_cost, self.shared.document.scene, self.options),
            when=self.trying is not None,
        )  # fmt: skip
        document, options = self.shared.document, self.options
        walking, algorithm = walking_options(options), options["algorithm"]
        answers = not self.shared.settings.switches.blank
        is_compared = self.page == "all" and self.shared.appearance.is_detailed
        self.truth = self._truths.want(
            (document.revision, options["heuristic"], frozen(walking), is_any_angle(algorithm)),
            partial(Truth.of, document.scene, options),
            when=answers
            and not self.board.has_states
            and self.guarantee(algorithm=USUAL, fewest_turns=False).applies
            and (self.show_truth or (is_own_heuristic(options["heuristic"]) and bool(self.run))),
        )
        self.table, self.table_least = self._tables.want(
            (document.revision, frozen(options | {"algorithm": None})),
            partial(_tabulate, document.scene, options),
            when=answers and is_compared and self.guarantee(algorithm=USUAL).applies,
        ) or ({}, 0.0)
        self._follow_route()

    def _follow_route(self) -> None:
        """Find the current route without a worker, as it is quick and changes at every step."""
        whole = self.replay.still_for > 0.3
        run = self.run and weakref.ref(self.run)  # another tab may replace it, and it is large
        if (inputs := (run, self.replay.step, whole)) == self._route_for:
            return
        most = None if whole else _ROUTE_WHILE_MOVING
        self._route_for = inputs
        self.route = route_at(self.run, self.replay.step, most) if self.run else None

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.trying:
            self.trying.update(seconds)

    def play(self, **changes: Any) -> None:
        """Come to this tab and search with these settings, or say why that cannot be done."""
        if (promise := self.guarantee(**changes)).applies:
            self.shared.tabs.show(self)
            self.shared.notices.error = ""
            self.shared.settings.change(**changes)
            self.shared.settings.switch(blank=False)
            self.solution.play()
            self.trying = None
        else:
            self.shared.notices.say(f"{promise.text}.")

    def choose(self, algorithm: Any) -> None:
        """Run it, with other moves if it needs them."""
        make_way_for(self.shared, algorithm)
        self.play(algorithm=algorithm)

    def play_own(self) -> None:
        """Run the user's search, or ask for one."""
        if own := self.shared.settings.own.get("algorithm"):
            self.play(algorithm=own)
        else:
            self.shared.opening.browse()

    def check_own(self) -> None:
        """Go to the tab that judges it."""
        judge = next(tab for tab in self.shared.tabs if tab.judges_code)
        judge.use_code({"algorithm"})
        self.shared.tabs.show(judge)

    def compare_all(self) -> None:
        self.shared.tabs.show(self)
        self.page, self.shared.appearance.is_detailed = "all", True

    def jump_to(self, node: Node, step: int | None = None) -> None:
        """Go to the step that expanded a node, if any did. It may have had several."""
        if not self.board.contains(node) or self.shared.lesson.quiz.guess(node):
            return
        if self.run and (step := step or self.run.step_of(node, self.replay.step)):
            self.replay.seek(step)

    def timeline_marks(self) -> dict[str, Any]:
        return {"warning": self.run.rounds.restarts[1:]} if self.run and self.run.rounds else {}


TAB = SearchTab
