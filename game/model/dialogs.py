"""Questions for the user. At most one is open, and it takes all the keys."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from pathfinder.formats.table import READABLE

from ..geometry import Node, Point

Action = Callable[[], object]
_ANY_SIZE = 1e15  # a limit beyond this is not worth stating


def nothing() -> None:
    pass


@dataclass
class Help:
    pass


@dataclass
class Question:
    """Enter gives the first answer. Escape gives none."""

    title: str
    text: str
    answers: dict[str, Action]


@dataclass
class Progress:
    title: str
    share: float = 0


@dataclass
class TextField:
    text: str = ""
    caret: int = -1
    selected: bool = True  # all of it, so that typing replaces it

    def __post_init__(self) -> None:
        self.caret = len(self.text)

    def type(self, typed: str) -> None:
        before, after = (
            ("", "") if self.selected else (self.text[: self.caret], self.text[self.caret :])
        )
        before += "".join(filter(str.isprintable, re.sub(r"[^\S ]+", " ", typed)))
        self.text, self.caret, self.selected = before + after, len(before), False

    def erase(self, direction: int) -> None:
        """The character before the caret, for -1, or the one after it."""
        position = self.caret + min(direction, 0)
        if self.selected:
            self.type("")
        elif position >= 0:
            self.text, self.caret = self.text[:position] + self.text[position + 1 :], position

    def move(self, steps: int) -> None:
        self.caret, self.selected = min(max(self.caret + steps, 0), len(self.text)), False


@dataclass
class Prompt:
    """Asks for a line of text. `accept` returns what is wrong with it, if anything is."""

    title: str
    entry: TextField
    accept: Callable[[str], str | None]
    verb: str = "OK"
    problem: str = ""
    lines: int = 1  # over which the text wraps


@dataclass
class InPlace(Prompt):
    """A value that is typed where it is shown. A press anywhere else accepts it, and goes ahead."""

    control: str = ""  # that the field covers
    position: Point | None = None  # on the board, if that is where it is
    node: Node | None = None  # that the value belongs to
    step: Callable[[int], object] = lambda places: None  # opens the next field, or the last for -1
    in_column: bool = False  # so Enter also goes to the next


@dataclass
class FilePrompt(Prompt):
    folder: Path = field(default_factory=Path.cwd)
    listing: list[tuple[str, bool]] = field(default_factory=list)  # names, and which are folders

    def enter(self, folder: Path) -> None:
        suffixes = (*READABLE, ".py") if self.verb == "Open" else READABLE
        try:
            shown = [
                (path.name, path.is_dir())
                for path in folder.iterdir()
                if not path.name.startswith(".")
                and (path.suffix.lower() in suffixes or path.is_dir())
            ]
        except OSError as error:
            self.problem = f"{folder} cannot be listed ({error.strerror})."
            return
        self.folder, self.problem = folder.resolve(), ""
        self.listing = sorted(shown, key=lambda entry: (not entry[1], entry[0].casefold()))


def file_prompt(
    verb: str, folder: Path, entry: TextField, chosen: Callable[[Path], None]
) -> FilePrompt:
    """`verb` is Open or Save. Typed text goes through os.path, which never raises at it."""
    suggestion = entry.text

    def accept(text: str) -> str | None:
        path = prompt.folder / os.path.expanduser(text.strip())  # noqa: PTH111
        if os.path.isdir(path):  # noqa: PTH112
            prompt.enter(path)
            prompt.entry = TextField(suggestion)
            return prompt.problem
        if not os.path.lexists(needed := path if verb == "Open" else path.parent):
            return f"There is no {needed}."
        chosen(path)
        return None

    prompt = FilePrompt(
        "Open a scene or a Python file" if verb == "Open" else "Save a scene", entry, accept, verb
    )
    prompt.enter(folder)
    return prompt


def number_prompt(
    label: str, value: float, low: float, high: float, apply: Callable[[float], object]
) -> Prompt:
    if high < _ANY_SIZE:
        bounds = f"from {low:.10g} to {high:.10g}"
        title = f"{label}, from {low:,.10g} to {high:,.10g}"
    else:
        bounds = "above 0" if low else "that is 0 or more"
        title = f"{label}: any number {bounds}"

    def accept(text: str) -> str | None:
        try:
            number = float(text.rstrip("%m ")) + 0.0  # never -0.0
        except ValueError:
            number = float("nan")
        if not low <= number <= high:
            return f"Give a number {bounds}{f', up to {high:g}' * (number > high >= _ANY_SIZE)}."
        apply(number)
        return None

    return Prompt(title, TextField(f"{value:.10g}"), accept)


Dialog = Help | Question | Progress | Prompt
