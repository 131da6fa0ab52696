"""The drill on show, and the student's record."""

import secrets
from functools import partial
from typing import Any, ClassVar

from pathfinder.classroom.drills.drill import Ask, Drill
from pathfinder.classroom.drills.kinds import KINDS
from pathfinder.classroom.drills.practice import SYLLABUS, Record, drill_for, kinds_for, next_kind
from pathfinder.classroom.drills.worlds import Dice
from pathfinder.figures.boards.board import Board
from pathfinder.figures.drills import board_of
from pathfinder.formats.catalog import units

from ...model.results import Computed
from ...shell.shared import Shared
from ...shell.tab import Tab


def _make(kind: str, algorithms: tuple[str, ...], dice: Dice) -> tuple[Drill, Board]:
    drill = drill_for(kind, algorithms, dice)
    return drill, board_of(drill)


class PracticeTab(Tab):
    """A drill counts once: at its first wrong click, or else at its end."""

    mode_of, mode_title = "scenes", "Practice"
    mode_purpose = "Quiz yourself: be the algorithm, on small maps and graphs that are always new."
    has_board, drills = False, True
    reads: ClassVar[set[str]] = set()

    def __init__(self, shared: Shared) -> None:
        super().__init__(shared.tasks)
        self._progress, self._course = shared.storage.progress, shared.course
        self._made: Computed[tuple[Drill, Board]] = shared.results.computed("drill")
        # A capture must come out the same each time.
        self.seed, self._number = "" if shared.tasks.inline else secrets.token_hex(), 0
        self.kind: str | None = None  # that the student has chosen
        self.play()

    def play(self) -> None:
        """Go on to a new drill."""
        self._number += 1
        self._wanted: tuple[str, tuple[str, ...]] | None = None  # its kind and algorithms
        self.drill: Drill | None = None
        self.board: Board | None = None
        self.answered, self.remark, self.is_flawless = 0, "", True
        self.refused: Any = None  # the last wrong answer

    def sync(self) -> None:
        dice = Dice(f"{self.seed} {self._number}")
        if not self._wanted:
            known = SYLLABUS[self.syllabus]
            kind = self.kind or next_kind(self.records, kinds_for(known), Dice(str(dice.share())))
            self._wanted = kind, known if kind in kinds_for(known) else KINDS[kind].algorithms
        made = self._made.want(self._number, partial(_make, *self._wanted, dice))
        self.drill, self.board = made or (None, None)

    @property
    def records(self) -> dict[str, Record]:
        return self._progress.kept.drills

    @property
    def syllabus(self) -> str:
        """Return the one that was chosen, or else that of the furthest unit with a lesson done."""
        if (chosen := self._progress.kept.syllabus) in SYLLABUS:
            return chosen
        begun = (
            at for at, files in enumerate(units().values()) if any(map(self._course.is_done, files))
        )
        return list(SYLLABUS)[min(max(begun, default=0), len(SYLLABUS) - 1)]

    def choose_syllabus(self, name: str) -> None:
        with self._progress.changing() as progress:
            progress.syllabus = name
        self.play()

    def choose_kind(self, kind: str | None) -> None:
        self.kind = kind
        self.play()

    @property
    def ask(self) -> Ask | None:
        return next(iter(self.drill.asks[self.answered :]), None) if self.drill else None

    @property
    def badges(self) -> dict[Any, str]:
        assert self.drill
        given = self.drill.asks[: self.answered]
        return self.drill.badges | {ask.right: ask.badge for ask in given if ask.badge}

    def answer(self, given: Any) -> None:
        if (ask := self.ask) and given == ask.right:
            self._go_on("")
        elif ask and given in ask.objections:
            self._count(is_right=False)
            self.remark, self.refused = ask.objections[given], given

    def tell(self) -> None:
        if ask := self.ask:
            self._count(is_right=False)
            self._go_on(f"{ask.prompt if ask.choices else ''} That was {ask.right}.".strip())

    def _go_on(self, remark: str) -> None:
        self.answered, self.remark, self.refused = self.answered + 1, remark, None
        if not self.ask:
            self._count(is_right=True)

    def _count(self, is_right: bool) -> None:
        if self.is_flawless and self.drill:
            with self._progress.changing() as progress:
                record = progress.drills.get(self.drill.kind, Record())
                progress.drills[self.drill.kind] = record.after(is_right)
            self.is_flawless = is_right


TAB = PracticeTab
