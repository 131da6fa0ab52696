"""Holds entities, and gives them all one clock and one pair of dice."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

import numpy as np

from pathfinder.figures.boards.board import Pane

from .entity import Entity

STEP = 1 / 120  # seconds; so the same happens at any frame rate, and in a capture
_MOST_SOUNDS = 4  # that wait to be played
Kind = TypeVar("Kind", bound=Entity)


class Stage:
    def __init__(self, *entities: Entity) -> None:
        self.entities: list[Entity] = []
        self.dice, self.steps = np.random.default_rng(0), 0
        self.is_paused = False
        self.sounds: list[str] = []  # for the window to play
        self._owed = 0.0  # the share of a step that has not been taken yet
        self.add(*entities)

    @property
    def time(self) -> float:
        return self.steps * STEP

    def add(self, *entities: Entity) -> None:
        for entity in entities:
            entity.stage = self
        self.entities += entities

    def remove(self, *entities: Entity | None) -> None:
        self.entities = [one for one in self.entities if not any(one is it for it in entities)]

    def every(self, kind: type[Kind]) -> Iterator[Kind]:
        return (entity for entity in self.entities if isinstance(entity, kind))

    def sound(self, name: str) -> None:
        if name not in self.sounds:
            self.sounds = [*self.sounds, name][-_MOST_SOUNDS:]

    def take_sounds(self) -> list[str]:
        sounds, self.sounds = self.sounds, []
        return sounds

    def update(self, seconds: float) -> None:
        self._owed += 0 if self.is_paused else seconds / STEP
        while self._owed > 1 - 1e-6:  # as sums of seconds are rounded
            self._owed, self.steps = self._owed - 1, self.steps + 1
            for entity in tuple(self.entities):
                entity.update(STEP)
            self.entities = [entity for entity in self.entities if not entity.is_gone]

    def paint_ground(self, pane: Pane, guests: Iterable[Entity] = ()) -> None:
        for entity in (*guests, *self.entities):
            entity.paint_ground(pane)

    def paint(self, pane: Pane, guests: Iterable[Entity] = ()) -> None:
        """`guests` are there for this frame alone. Sprites that follow each other are one batch."""
        for entity in sorted([*self.entities, *guests], key=lambda one: (one.layer, one.depth)):
            entity.paint(pane)
