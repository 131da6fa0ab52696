"""What the app needs to know of a kind of entity that a scene can list."""

from collections.abc import Callable, Iterable
from importlib import import_module
from typing import Any, NamedTuple

import numpy as np

import pathfinder as pf
from pathfinder.figures.boards.board import Board, Pane
from pathfinder.figures.geometry import Point
from pathfinder.formats.entity_schema import checked_entity

from ..stage.entity import Entity


class Kind(NamedTuple):
    advice: str  # in the Edit tab
    enter: Callable[[Board, Any], Iterable[Entity]]  # given the keys of one
    is_scenery: bool = False  # it is shown on every tab, since it changes where units can go


def kind_named(name: str) -> Kind:
    kind: Kind = import_module(f".{name}", __package__).KIND
    return kind


def cast_of(scene: pf.Scene, board: Board, only_scenery: bool = False) -> list[Entity]:
    """Return the entities of a scene, in its order."""
    kinds = ((kind_named((keys := checked_entity(one)).kind), keys) for one in scene.entities)
    shown = (kind.enter(board, keys) for kind, keys in kinds if kind.is_scenery or not only_scenery)
    return [entity for some in shown for entity in some]


class Prop(Entity):
    """One that keeps to its cell."""

    def __init__(self, board: Board, keys: Any) -> None:
        self.keys, self.position = keys, board.positions(keys.at)[0].astype(float)
        self.depth = float(self.position[1])

    def place_in(self, pane: Pane) -> tuple[Point, float]:
        """Return its centre and its size on the screen."""
        x, y = pane.viewport.centres(self.position).tolist()
        return (x, y), max(pane.viewport.scale, 12)


def eased(now: float, wanted: float, most: float) -> float:
    return now + float(np.clip(wanted - now, -most, most))
