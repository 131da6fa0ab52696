"""The dialog that finds a command from a few typed letters."""

from dataclasses import dataclass, field
from typing import NamedTuple

from .dialogs import Action, Prompt, TextField


class Command(NamedTuple):
    text: str
    action: Action
    hint: str = ""
    place: str = ""  # its key, or where it is in the window

    def rank(self, words: list[str]) -> int | None:
        """Return how poorly it matches, or None if some word is nowhere in it."""
        text = self.text.casefold()
        whole = f"{text} {self.place} {self.hint}".casefold()
        if not all(word in whole for word in words):
            return None
        own = text.replace(":", "").removesuffix("…").split()
        marks = (
            (word not in own)
            + (not any(one.startswith(word) for one in own))
            + 3 * (word not in text)
            for word in words
        )
        return 4 * sum(marks) + (min(len(own) - len(words), 3) if words else 0)


@dataclass
class Palette(Prompt):
    commands: list[Command] = field(default_factory=list)
    _chosen: tuple[str, int] = "", 0  # a row, and the text that it was chosen with

    @classmethod
    def of(cls, commands: list[Command]) -> "Palette":
        palette = cls("Find a command", TextField(), lambda _: palette._run(), commands=commands)
        return palette

    @property
    def found(self) -> list[Command]:
        words = self.entry.text.casefold().split()
        ranks = ((command.rank(words), at) for at, command in enumerate(self.commands))
        return [self.commands[at] for _, at in sorted(one for one in ranks if one[0] is not None)]

    @property
    def row(self) -> int:
        text, row = self._chosen
        return row if text == self.entry.text else 0

    def select(self, row: int) -> None:
        self._chosen = self.entry.text, max(min(row, len(self.found) - 1), 0)

    def _run(self) -> str | None:
        if not (found := self.found):
            return ""
        found[self.row].action()
        return None
