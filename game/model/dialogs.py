"""Questions for the user. At most one is open, and it takes all the keys."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from pathfinder.figures.geometry import Node, Point

Action = Callable[[], object]
_ANY_SIZE = 1e15  # a limit beyond this is not worth stating


def nothing() -> None:
    pass


@dataclass
class Dialog:
    back: "Dialog | None" = field(default=None, kw_only=True)  # that returns when this one closes


@dataclass
class Help(Dialog):
    pass


@dataclass
class Question(Dialog):
    """Enter gives the first answer. Escape gives none."""

    title: str
    text: str
    answers: dict[str, Action]


@dataclass
class Progress(Dialog):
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
        """Erase the character before the caret, for -1, or the one after it."""
        position = self.caret + min(direction, 0)
        if self.selected:
            self.type("")
        elif position >= 0:
            self.text, self.caret = self.text[:position] + self.text[position + 1 :], position

    def move(self, steps: int) -> None:
        self.caret, self.selected = min(max(self.caret + steps, 0), len(self.text)), False


@dataclass
class Prompt(Dialog):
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
            most = f", up to {high:g}" if number > high >= _ANY_SIZE else ""
            return f"Give a number {bounds}{most}."
        apply(number)
        return None

    return Prompt(title, TextField(f"{value:.10g}"), accept)
