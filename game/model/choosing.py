"""The dialogs that say how a file was read, and let its walls, level or reading be chosen."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

import pathfinder as pf
from pathfinder.figures.boards.board import Board
from pathfinder.formats.ambiguity import Reading
from pathfinder.formats.overrides import Overrides
from pathfinder.scene import Choices

from .dialogs import Question

CHOOSE_AGAIN = "Choose again"  # the answer that leads back to the pictures of a file's readings


class Option(NamedTuple):
    is_level: bool  # of which one is chosen; any number of layers are
    name: str


@dataclass
class Checklist(Question):
    """Its text is the file's notes. Its first answer, if it offers any options, opens the file."""

    offered: Choices = field(default_factory=Choices)
    ticked: set[Option] = field(default_factory=set)
    problem: str = ""  # with the last answer

    @classmethod
    def of(
        cls, title: str, text: str, offered: Choices, flags: Overrides,
        accept: Callable[[Overrides], object],
    ) -> "Checklist":  # fmt: skip
        """Return a file's checklist. `accept` takes the flags, with the user's changes."""
        ticked = {Option(True, offered.level), *(Option(False, name) for name in offered.walls)}
        checklist = cls(title, text, {}, offered)
        checklist.ticked = ticked.intersection(checklist.options)
        if checklist.options:
            checklist.answers["Open"] = lambda: accept(checklist._applied_to(flags))
        return checklist

    @property
    def options(self) -> list[Option]:
        levels = self.offered.levels if len(self.offered.levels) > 1 else ()
        layers = dict.fromkeys(self.offered.layers)
        return [Option(False, name) for name in layers] + [Option(True, name) for name in levels]

    def tick(self, option: Option) -> None:
        self.problem = ""
        if option.is_level:
            self.ticked = {other for other in self.ticked if not other.is_level}
        self.ticked ^= {option}

    def _applied_to(self, flags: Overrides) -> Overrides:
        chosen = [option for option in self.options if option in self.ticked]
        walls = [name for is_level, name in chosen if not is_level]
        level = next((name for is_level, name in chosen if is_level), self.offered.level)
        if level != self.offered.level:  # cells that were named on another level mean nothing here
            flags = replace(flags, level=level, start=None, goal=None, blocked=None)
        if set(walls) != set(self.offered.walls):  # a guess that is left alone stays a guess
            flags = replace(flags, walls=walls or None)
        return flags


class Picture(NamedTuple):
    scene: pf.Scene
    board: Board
    summary: str


@dataclass(eq=False)
class Preview:
    """What one reading of a file gives."""

    reading: Reading
    flags: Overrides  # that give it, and that name no code
    picture: Picture | None = None
    problem: str = ""  # that keeps it from being opened
    asks_more: bool = False  # so any picture is of one answer to the next question

    @property
    def is_loading(self) -> bool:
        return not (self.picture or self.problem or self.asks_more)

    @property
    def summary(self) -> str:
        if self.asks_more:
            return "Another question follows."
        return self.picture.summary if self.picture else ""


@dataclass
class ReadingChoice(Checklist):
    """Asks which of several readings of a file is right, in place of its walls and its level."""

    source: str | Path = ""
    previews: list[Preview] = field(default_factory=list)
    last: Preview | None = None  # that was chosen when the file was last opened
    choose: Callable[[Reading], object] = lambda reading: None

    @property
    def default(self) -> Preview | None:
        """Return the preview that has the focus at first, once it is known not to fail."""
        first = next((one for one in (self.last, *self.previews) if one and not one.problem), None)
        return None if first is None or first.is_loading else first


def with_answer(flags: Overrides, reading: Reading) -> Overrides:
    settings = dict(reading.settings)
    for name, value in reading.settings.items():
        if isinstance(value, tuple):  # flags hold lists, and so do the preferences
            settings[name] = list(value)
    return replace(flags, **settings)


def has_answer(flags: Overrides, reading: Reading) -> bool:
    return with_answer(flags, reading) == flags


def without_answers(flags: Overrides, answers: Iterable[Reading]) -> Overrides:
    names = {name for reading in answers for name in reading.settings}
    return replace(flags, **{name: getattr(Overrides(), name) for name in names})
