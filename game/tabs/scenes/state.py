"""The cards of the Scenes tab."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import pathfinder as pf
from pathfinder.formats.catalog import bundled, lessons
from pathfinder.query import walking_options

from ...boards.board import Thumbnail
from ...boards.kinds import board_for
from ...model.results import Computed
from ...shell.shared import Shared
from ...shell.tab import Tab


@dataclass(eq=False)
class Card:
    source: str
    walls: str | None
    title: str
    detail: str
    thumbnail: Thumbnail | None = None


def _range_of(scene: pf.Scene) -> pf.Area[Any] | None:
    if not scene.range:
        return None
    walking, blocked = walking_options(scene.options), scene.options.get("blocked")
    return pf.reachable(scene.grid, scene.start, scene.range, blocked=blocked, **walking)


def _card(source: str, walls: str | None) -> Card:
    try:
        scene = pf.load(source, walls=walls)
        area = _range_of(scene)
    except pf.InputError:
        return Card(source, walls, Path(source).name, "Cannot be opened")
    board = board_for(scene.grid)
    thumbnail = board.thumbnail(scene, area)
    name = source if source in bundled() else Path(source).name
    return Card(source, walls, scene.name, f"{name}  ·  {board.summary.split(', ')[0]}", thumbnail)


class ScenesTab(Tab):
    has_board = False

    def __init__(self, shared: Shared) -> None:
        super().__init__(shared.tasks)
        self._storage = shared.storage
        self._cards: Computed[Card] = shared.results.computed("cards")
        self.groups: dict[str, list[Card]] = {}

    def sync(self) -> None:
        groups: dict[str, list[tuple[str, str | None]]] = {
            "Recent": self._storage.preferences.recent,
            "Lessons": [(name, None) for name in lessons()],
            "Scenes": [(name, None) for name in bundled() if name not in lessons()],
        }
        # A file that has been opened or saved again may look different.
        inputs = {
            entry: (entry, self._storage.visits[entry[0]])
            for entries in groups.values()
            for entry in entries
        }
        self._cards.want_each({key: partial(_card, *entry) for entry, key in inputs.items()})
        shown = {card.source: card for cards in self.groups.values() for card in cards}

        def card(source: str, walls: str | None) -> Card:
            ready = self._cards.get(inputs[source, walls]) or shown.get(source)
            return ready or Card(source, walls, Path(source).name, "…")

        self.groups = {
            title: [card(*entry) for entry in entries]
            for title, entries in groups.items()
            if entries
        }


TAB = ScenesTab
