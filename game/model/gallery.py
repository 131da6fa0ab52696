"""The cards of the Scenes tab."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

import pathfinder as pf
from pathfinder.formats.catalog import bundled, lessons

from .storage import Storage
from .tasks import Tasks
from .terrain import shades

_THUMBNAIL_CELLS = 256


@dataclass(eq=False)
class Card:
    source: str
    walls: str | None
    title: str
    detail: str
    picture: np.ndarray | None = None  # small; see `terrain`
    endpoints: np.ndarray | None = None  # the start, then the goals, in shares of the grid


def _card(source: str, walls: str | None) -> Card:
    try:
        scene = pf.load(source, walls=walls)
    except pf.InputError:
        return Card(source, walls, Path(source).name, "Cannot be opened")
    size = scene.grid.width, scene.grid.height
    picture = shades(scene.grid).level((max(size) // _THUMBNAIL_CELLS).bit_length())
    endpoints = (np.array([scene.start, *scene.goals[:20]]) + 0.5) / size
    name = source if source in bundled() else Path(source).name
    return Card(source, walls, scene.name, f"{name}  ·  {size[0]} × {size[1]}", picture, endpoints)


class Gallery:
    def __init__(self, tasks: Tasks, storage: Storage) -> None:
        self._tasks, self._storage = tasks, storage
        self._cards: dict[str, Card] = {}
        self._asked: set[str] = set()

    def forget(self, source: str) -> None:
        self._asked.discard(source)

    def _sources(self) -> dict[str, list[tuple[str, str | None]]]:
        return {
            "Recent": self._storage.preferences.recent,
            "Lessons": [(name, None) for name in lessons()],
            "Scenes": [(name, None) for name in bundled() if name not in lessons()],
        }

    def sync(self) -> None:
        shown = dict(entry for group in self._sources().values() for entry in group)
        for source in self._cards.keys() - shown.keys():  # no longer recent
            del self._cards[source]
            self.forget(source)
        for source, walls in shown.items():
            if source not in self._asked:
                self._asked.add(source)
                work = partial(_card, source, walls)
                self._tasks.start("cards", "", work, self._keep, supersede=False)

    def _keep(self, card: Card) -> None:
        self._cards[card.source] = card

    def groups(self) -> dict[str, list[Card]]:
        return {
            title: [
                self._cards.get(source) or Card(source, walls, Path(source).name, "…")
                for source, walls in sources
            ]
            for title, sources in self._sources().items()
            if sources
        }

    def update(self, seconds: float) -> None:
        pass
