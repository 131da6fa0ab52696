"""The cards of the Scenes tab."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

import pathfinder as pf
from pathfinder.formats.catalog import bundled, lessons

from ...draw.terrain import coloured, shades
from ...draw.theme import THEMES, load_theme
from ...model.results import Computed
from ...shell.shared import Shared
from ...shell.tab import Tab

_THUMBNAIL_CELLS = 256


class Thumbnail(NamedTuple):
    size: tuple[int, int]
    pixels: dict[str, bytes]  # in each theme
    endpoints: np.ndarray  # the start, then the goals, in shares of the grid


@dataclass(eq=False)
class Card:
    source: str
    walls: str | None
    title: str
    detail: str
    thumbnail: Thumbnail | None = None


def _card(source: str, walls: str | None) -> Card:
    try:
        scene = pf.load(source, walls=walls)
    except pf.InputError:
        return Card(source, walls, Path(source).name, "Cannot be opened")
    if not isinstance(scene.grid, pf.Grid):
        return Card(source, walls, scene.name, "A graph, for pathfinder solve")
    size = scene.grid.width, scene.grid.height
    small = shades(scene.grid).level((max(size) // _THUMBNAIL_CELLS).bit_length())
    thumbnail = Thumbnail(
        (small.shape[1], small.shape[0]),
        {theme: coloured(small, load_theme(theme)).tobytes() for theme in THEMES},
        (np.array([scene.start, *scene.goals[:20]]) + 0.5) / size,
    )
    name = source if source in bundled() else Path(source).name
    return Card(source, walls, scene.name, f"{name}  ·  {size[0]} × {size[1]}", thumbnail)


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
