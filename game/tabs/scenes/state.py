"""The cards of the Scenes tab."""

import textwrap
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

import pathfinder as pf
from pathfinder.figures.boards.board import Thumbnail
from pathfinder.figures.boards.grid_thumbnail import LONGEST
from pathfinder.figures.boards.kinds import board_for
from pathfinder.figures.draw.backdrop import backdrop_of, paint_art
from pathfinder.formats.catalog import bundled, lessons
from pathfinder.formats.overrides import Overrides
from pathfinder.query import walking_options

from ...model.results import Computed
from ...shell.shared import Shared
from ...shell.tab import Tab


@dataclass(eq=False)
class Card:
    source: str
    title: str
    detail: str
    thumbnail: Thumbnail | None = None
    about: str = "Click to open it."


def _range_of(scene: pf.Scene) -> pf.Area[Any] | None:
    if not scene.range:
        return None
    walking, blocked = walking_options(scene.options), scene.options.get("blocked")
    return pf.reachable(scene.grid, scene.start, scene.range, blocked=blocked, **walking)


def _card(source: str, flags: Overrides) -> Card:
    try:
        scene = flags.open(source)
        area = _range_of(scene)
    except pf.InputError:
        return Card(source, Path(source).name, "Cannot be opened")
    paint_art(scene, LONGEST)
    board = board_for(scene, backdrop_of(scene))
    thumbnail = board.thumbnail(scene, area)
    name = source if source in bundled() else Path(source).name
    detail = board.summary if source in lessons() else f"{name}  ·  {board.summary}"
    about = textwrap.shorten(scene.description, 300, placeholder="…") or Card.about
    return Card(source, scene.name, detail, thumbnail, f"{about} Its name in a command is {name}.")


class ScenesTab(Tab):
    purpose = "Open a lesson, a ready-made map, or a recent file."
    has_board = False
    reads: ClassVar[set[str]] = set()

    def __init__(self, shared: Shared) -> None:
        super().__init__(shared.tasks)
        self._storage = shared.storage
        self._cards: Computed[Card] = shared.results.computed("cards")
        self.groups: dict[str, list[Card]] = {}

    def sync(self) -> None:
        storage = self._storage
        groups = {
            "Recent": [name for name, _ in storage.preferences.recent],
            "Lessons": list(lessons()),
            "Scenes": [name for name in bundled() if name not in lessons()],
        }
        # A file that has been opened or saved again may look different.
        inputs = {name: (name, storage.visits[name]) for names in groups.values() for name in names}
        self._cards.want_each(
            {key: partial(_card, name, storage.flags_for(name)) for name, key in inputs.items()}
        )
        shown = {card.source: card for cards in self.groups.values() for card in cards}

        def card(source: str) -> Card:
            ready = self._cards.get(inputs[source]) or shown.get(source)
            return ready or Card(source, Path(source).name, "…")

        self.groups = {title: list(map(card, names)) for title, names in groups.items() if names}


TAB = ScenesTab
