"""The scene of sprite lists that every pane draws, through its own lens."""

from collections.abc import Callable

import arcade
import numpy as np
from pyglet.math import Mat4

from ..model.camera import Lens
from ..model.document import Cell
from ..model.session import Session
from ..ui.painter import Painter
from .entities import CrowdUnit, CursorEdge, Marker, Stage, Walker
from .ground import Ground, Overlay

_ENTITIES = ["crowd", "markers", "walker", "cursor"]


class Board(arcade.Scene):
    """Its world is the grid: a unit is a cell, and y runs down."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._ground = Ground(session.document)
        self.add_sprite_list("ground", sprite_list=self._ground)
        for name in _ENTITIES:
            self.add_sprite_list(name)
        self["walker"].append(Walker())
        self["cursor"].extend([CursorEdge(side) for side in ((0, -1), (1, 0), (0, 1), (-1, 0))])
        self._crowd_look: object = None

    @staticmethod
    def _look_through(painter: Painter, lens: Lens) -> None:
        left, top = lens.position((0, 0))
        right, bottom = lens.position((painter.screen.width, painter.screen.height))
        painter.ctx.projection_matrix = Mat4.orthogonal_projection(left, right, bottom, top, -1, 1)

    def paint_ground(self, painter: Painter, lens: Lens, overlay: Overlay) -> None:
        painter.custom(self._draw_ground, painter, lens, overlay, self._session.document.revision)

    def _draw_ground(self, painter: Painter, lens: Lens, overlay: Overlay, revision: int) -> None:
        """`revision` stands for the cells, which the ground reads from the document."""
        self._look_through(painter, lens)
        self._ground.prepare(lens, overlay, painter.theme, painter.scale)
        self.draw(["ground"])

    def paint_entities(
        self, painter: Painter, lens: Lens, pointer: Cell | None, brush: int = 1
    ) -> None:
        session = self._session
        scene, side = session.document.scene, session.search.options["unit_size"]
        walker = session.search.walker() if session.tab == "search" else None
        crowd = session.crowd.positions if session.tab == "crowd" else np.empty((0, 2))
        stage = Stage(
            theme=painter.theme,
            scale=lens.scale,
            pixels_a_point=painter.scale,
            pointer=pointer,
            brush=brush,
            unit_size=side,
            endpoints=[scene.start, *scene.goals],
            walker=None if walker is None else walker.tolist(),
            crowd=(crowd + (side - 1) / 2).ravel().tolist(),
        )
        painter.custom(self._draw_entities, painter, lens, stage)

    def _draw_entities(self, painter: Painter, lens: Lens, stage: Stage) -> None:
        self._resize("markers", len(stage.endpoints), Marker)
        if stage.crowd:
            self._dress_crowd(stage)
        names = [name for name in _ENTITIES if name != "crowd" or stage.crowd]
        self.update(0, names, stage)
        self._look_through(painter, lens)
        self.draw([name for name in names if self[name] and self[name][0].visible])

    def _resize(self, name: str, count: int, make: Callable[[int], arcade.BasicSprite]) -> None:
        sprites = self[name]
        while len(sprites) > count:
            sprites.pop()
        sprites.extend([make(index) for index in range(len(sprites), count)])

    def _dress_crowd(self, stage: Stage) -> None:
        self._resize("crowd", len(stage.crowd) // 2, CrowdUnit)
        side = stage.unit_size
        look = len(stage.crowd), stage.theme["path"], stage.scale, stage.pixels_a_point, side
        if look != self._crowd_look:
            self._crowd_look = look
            for unit in self["crowd"]:
                unit.dress(stage, "circle", "path", 0.4 * side, 6)
