"""The dialog that finds a command from a few typed letters."""

import functools
import re
from dataclasses import dataclass, field
from typing import NamedTuple

from .dialogs import Action, Prompt, TextField


@functools.lru_cache(2048)
def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+\*?", text.casefold()))


class Command(NamedTuple):
    text: str
    action: Action
    hint: str = ""
    place: str = ""  # its key, or where it is in the window
    more: str = ""  # words that also find it

    def rank(self, typed: list[str]) -> tuple[int, int] | None:
        """Return how poorly it matches, or None unless each typed word begins one of its own."""
        own, every = _words(self.text), _words(f"{self.text} {self.hint} {self.place} {self.more}")
        places = [
            next((at for at, one in enumerate(every) if one.startswith(w)), -1) for w in typed
        ]
        if -1 in places:
            return None
        misses = sum(
            (word not in own) + 3 * (at >= len(own)) for word, at in zip(typed, places, strict=True)
        )
        # Among those that only mention a word, it means more in a short text.
        aside = max(places) + len(every) // 5 if places and max(places) >= len(own) else 0
        return misses, aside + (len(own) if typed else 0)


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
        words = list(_words(self.entry.text))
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
