"""Short-lived specks: the dust of a wall that lands, and the confetti of a medal."""

from dataclasses import dataclass

import numpy as np

from pathfinder.figures.boards.board import Pane

from ..stage.entity import Entity, Layer

_CONFETTI = "red_key", "blue_key", "green_key", "yellow_key", "chalk"


@dataclass(eq=False)
class Sparks(Entity):
    positions: np.ndarray
    velocities: np.ndarray
    roles: tuple[str, ...]  # which the specks take in turn
    life: float  # seconds
    gravity: float = 0
    age: float = 0
    layer = Layer.AIR

    @classmethod
    def of_dust(cls, dice: np.random.Generator, position: np.ndarray) -> "Sparks":
        angles = np.linspace(0, 2 * np.pi, 14, endpoint=False) + dice.random(14) / 2
        ways = np.column_stack([np.cos(angles), np.sin(angles)])
        return cls(position + 0.5 * ways, ways * dice.uniform(1, 2, (14, 1)), ("chalk",), 0.3)

    @classmethod
    def of_confetti(cls, dice: np.random.Generator, position: np.ndarray, count: int) -> "Sparks":
        velocities = dice.normal((0, -7), (3, 2.5), (count, 2))
        return cls(np.tile(position, (count, 1)).astype(float), velocities, _CONFETTI, 2.5, 6)

    def update(self, seconds: float) -> None:
        self.velocities = self.velocities * (1 - 1.5 * seconds) + (0, self.gravity * seconds)
        self.positions, self.age = self.positions + self.velocities * seconds, self.age + seconds
        self.is_gone = self.age >= self.life

    def paint(self, pane: Pane) -> None:
        size = 0.18 * pane.viewport.scale * min(3 * (1 - self.age / self.life), 1)
        for first, role in enumerate(self.roles):
            some = self.positions[first :: len(self.roles)]
            pane.painter.discs(pane.viewport.centres(some), size, role)
