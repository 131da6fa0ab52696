"""The dialog that says how a file was read, and lets its walls and its level be chosen."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from pathfinder.formats.overrides import Overrides
from pathfinder.scene import Choices

from .dialogs import Question


class Option(NamedTuple):
    is_level: bool  # of which one is chosen; any number of layers are
    name: str


@dataclass
class Checklist(Question):
    """Its text is the file's notes. Its one answer, if it offers any options, opens the file."""

    offered: Choices = field(default_factory=Choices)
    ticked: set[Option] = field(default_factory=set)
    problem: str = ""  # with the last answer

    @classmethod
    def of(
        cls, title: str, text: str, offered: Choices, flags: Overrides,
        accept: Callable[[Overrides], object],
    ) -> "Checklist":  # fmt: skip
        """`accept` takes the flags with whatever the user has changed."""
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
