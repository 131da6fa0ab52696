"""The question of a lesson's page, and how the reader has answered it."""

from collections.abc import Callable

from pathfinder.figures.geometry import Node
from pathfinder.figures.lesson_pages import Page

from ..model.solution import Solution
from .tab import Tabs


class Quiz:
    """Every page has one, which asks nothing unless the page has an answer."""

    def __init__(
        self, page: Page, solution: Solution, tabs: Tabs, is_true: Callable[[], bool]
    ) -> None:
        self._page, self._solution, self._tabs, self._is_true = page, solution, tabs, is_true
        self.choices: list[dict[str, str]] = page.get("choices", [])
        self.is_answered = self.was_right = False
        self._objection = ""

    @property
    def is_open(self) -> bool:
        return "answer" in self._page and not self.is_answered

    @property
    def is_asking(self) -> bool:
        if not (self.is_open and self._is_true()):
            return False
        run = self._solution.run
        return bool(self.choices or (run and self._page["step"] < run.result.expanded))

    @property
    def asks_for_node(self) -> bool:
        return self.is_asking and not self.choices

    @property
    def remark(self) -> str:
        """Return why the last answer was wrong, or what is wrong with the question."""
        if self.is_asking:
            return self._objection
        if self.is_open and self._is_true() and (run := self._solution.run):
            asked = f"This page asks about the step after {self._page['step']}"
            return f"{asked}, but this search has only {run.result.expanded}."
        return ""

    def follow(self, step: int) -> None:
        """A reader who plays on has seen the answer."""
        if self.is_asking and self._page["step"] != "end" and step > self._page["step"]:
            self.is_answered = True

    def guess(self, node: Node) -> bool:
        """Take a click on a node as an answer, and return whether the click is used up."""
        run = self._solution.run
        if not (self.asks_for_node and run and run.trace and run.board.contains(node)):
            return self.is_asking  # going to its step would give the answer away
        self._solution.replay.seek(step := self._page["step"])
        self._judge(run.choice.objection(run.trace, step, node, run.board))
        return True

    def pick(self, choice: dict[str, str]) -> None:
        self._judge(choice.get("objection", ""))

    def _judge(self, objection: str) -> None:
        self._objection, self.was_right = objection, not objection
        if self.was_right:
            self.tell()

    def tell(self) -> None:
        """Give the answer, and show it: by one step for a node, or else by playing on."""
        self.is_answered, replay = True, self._tabs.current.replay
        if not self.choices:
            replay.seek(self._page["step"])
            replay.step_by(1)
        elif not replay.at_end:
            replay.direction = 1
