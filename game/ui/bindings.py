"""What a key does, and how the help describes it."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from .keyboard import Stroke

FOOT_GROUP = "Without a mouse"
GROUPS = ("Replay", "Edit", "View", FOOT_GROUP)  # the columns of the help, and what is under them


class Binding(NamedTuple):
    """With neither symbols nor characters, it is only described in the help."""

    group: str
    label: str
    text: str
    symbols: tuple[int, ...] = ()
    act: Callable[[Any, Stroke], object] = lambda view, stroke: None  # given the view on show
    when: Callable[[Any], bool] = lambda tab: True  # given the tab on show
    control: bool = False
    repeats: bool = False  # while its key is held; typed characters repeat by themselves
    characters: tuple[str, ...] = ()
    leads: bool = False  # it is listed first in its group
    meanings: Mapping[str, Stroke] | None = None  # for the palette, if its text will not do

    @property
    def commands(self) -> Mapping[str, Stroke]:
        if self.meanings is not None or not (self.symbols or self.characters):
            return self.meanings or {}
        return {self.text: Stroke(next(iter(self.symbols), None))}


Bindings = dict[str, list[Binding]]


def grouped(bindings: Iterable[Binding]) -> Bindings:
    ordered = sorted(bindings, key=lambda binding: not binding.leads)
    return {group: [binding for binding in ordered if binding.group == group] for group in GROUPS}


def binding_for(stroke: Stroke, bindings: Bindings, tab: object) -> Binding | None:
    for binding in (binding for group in bindings.values() for binding in group):
        if (
            (stroke.symbol in binding.symbols or stroke.character in binding.characters)
            and binding.control == stroke.control
            and binding.when(tab)
        ):
            return binding
    return None
