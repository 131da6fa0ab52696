"""The sprites on the board. Each reads what it needs from a `Stage` when it updates."""

import functools
import math
from typing import Any, NamedTuple

import arcade
from PIL import Image, ImageDraw

from ..model.document import Cell
from ..ui.theme import Colour, Theme
from .ground import NUMBERED_FROM

_SUPERSAMPLE = 4


class Stage(NamedTuple):
    """All that entities show in a pane, as plain values, so that two frames can be compared."""

    theme: Theme
    scale: float  # points a cell
    pixels_a_point: float
    pointer: Cell | None
    brush: int  # the side of the cursor, in cells
    unit_size: int
    endpoints: list[Cell]  # the start, then the goals
    walker: list[float] | None  # where the unit that walks a found path is
    crowd: list[float]  # each unit's x and y in turn; a list for each would be slow to make


@functools.cache
def _texture(shape: str, side: int, fill: Colour, edge: Colour) -> arcade.Texture:
    inside, outside = (tuple(round(255 * part) for part in colour) for colour in (fill, edge))
    large = side * _SUPERSAMPLE
    image = Image.new("RGBA", (large, large), (*outside[:3], 0))
    draw, line = ImageDraw.Draw(image), round(max(large / 10, _SUPERSAMPLE))
    if shape == "diamond":
        draw.regular_polygon((large / 2, large / 2, large / 2), 4, 45, inside, outside, line)
    else:
        radius = large / 2 if shape == "circle" else large / 6
        draw.rounded_rectangle((0, 0, large - 1, large - 1), radius, inside, outside, line)
    name = f"{shape} {side} {inside} {outside}"
    return arcade.Texture(
        image.reduce(_SUPERSAMPLE), hash=name, hit_box_algorithm=arcade.hitbox.algo_bounding_box
    )


class Token(arcade.BasicSprite):
    """A shape about a cell wide that stays visible when cells are tiny."""

    def __init__(self) -> None:
        super().__init__(arcade.get_default_texture())

    def dress(self, stage: Stage, shape: str, role: str, cells: float, least_points: float) -> None:
        cells = max(cells, least_points / stage.scale)
        pixels = min(cells * stage.scale * stage.pixels_a_point, 256)
        side = math.ceil(1.25 ** math.ceil(math.log(max(pixels, 2), 1.25)))  # a few sizes serve all
        self.texture = _texture(shape, side, stage.theme[role], stage.theme["outline"])
        self.size = cells, cells

    def stand(self, stage: Stage, x: float, y: float) -> int:
        """Put a unit's top-left cell here. Returns the unit's side."""
        side = stage.unit_size
        self.position = x + side / 2, y + side / 2
        return side


class Marker(Token):
    """The start, a circle, or a goal, a square."""

    def __init__(self, endpoint: int) -> None:
        super().__init__()
        self._endpoint = endpoint

    def update(self, delta_time: float = 0, *context: Any, **_: Any) -> None:
        stage: Stage = context[0]
        cell = stage.endpoints[self._endpoint]
        side = self.stand(stage, *cell)
        grown = 1.2 if cell == stage.pointer else 1
        size = (
            side * grown * (0.95 if stage.scale < NUMBERED_FROM else 0.4)
        )  # leaving room for the numbers
        self.dress(
            stage,
            *(("square", "goal") if self._endpoint else ("circle", "start")),
            size,
            14 * grown,
        )


class Walker(Token):
    def update(self, delta_time: float = 0, *context: Any, **_: Any) -> None:
        stage: Stage = context[0]
        place = stage.walker
        self.visible = place is not None
        if place is not None:
            share = 0.8 if stage.scale < NUMBERED_FROM else 0.35
            self.dress(stage, "diamond", "unit", share * self.stand(stage, *place), 12)


class CrowdUnit(Token):
    def __init__(self, index: int) -> None:
        super().__init__()
        self._index = index

    def update(self, delta_time: float = 0, *context: Any, **_: Any) -> None:
        crowd, at = context[0].crowd, 2 * self._index
        self.position = crowd[at], crowd[at + 1]


class CursorEdge(arcade.SpriteSolidColor):
    """One side of the square that shows where the brush is."""

    def __init__(self, outward: tuple[int, int]) -> None:
        super().__init__(1, 1)
        self._outward = outward

    def update(self, delta_time: float = 0, *context: Any, **_: Any) -> None:
        stage: Stage = context[0]
        self.visible = stage.pointer is not None
        if stage.pointer:
            half, line = max(stage.brush, 6 / stage.scale) / 2, 2 / stage.scale
            centre, (dx, dy) = 0.5 if stage.brush % 2 else 1, self._outward
            self.position = (
                stage.pointer[0] + centre + dx * half,
                stage.pointer[1] + centre + dy * half,
            )
            self.size = (line, 2 * half + line) if dx else (2 * half + line, line)
            self.rgb = tuple(round(255 * part) for part in stage.theme["ink"][:3])  # type: ignore[assignment]
