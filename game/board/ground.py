"""The cells, as one sprite whose shader reads textures of the grid and of the search."""

import math
import weakref
from typing import NamedTuple

import arcade
import numpy as np
from arcade.gl import Program, Texture2D

from ..model.camera import Lens
from ..model.document import Document
from ..model.pyramid import Pyramid
from ..model.terrain import shade, shades
from ..ui.theme import Theme, asset

PLAIN, SEARCH, DIFFERENCE, HEAT, TRUTH, LINE = range(6)
NUMBERED_FROM = 48  # points a cell

_COLOURS = {  # the roles of the shader's low, high and mark
    PLAIN: ("ground", "ground", "ground"),
    SEARCH: ("first", "last", "frontier"),
    DIFFERENCE: ("only_first", "only_second", "both"),
    HEAT: ("near", "far", "far"),
    TRUTH: ("vague", "exact", "too_high"),
    LINE: ("path", "path", "path"),
}
_UNITS = {"terrain": 2, "steps": 3, "others": 4, "values": 5}  # the sprite atlas has 0 and 1
_TYPES = {"uint8": "f1", "int32": "i4", "float32": "f4"}


class Overlay(NamedTuple):
    """What to show over the ground; see the shader for each field."""

    kind: int = PLAIN
    steps: Pyramid | None = None
    others: Pyramid | None = None
    values: Pyramid | None = None
    now: int = 0
    total: int = 0
    hidden: float = 0
    numbered: bool = False


class Ground(arcade.SpriteList):
    def __init__(self, document: Document) -> None:
        super().__init__(capacity=1)
        self.append(arcade.SpriteSolidColor(1, 1))
        self._document = document
        self._programs: dict[int, Program] = {}
        self._textures: weakref.WeakKeyDictionary[Pyramid, dict[int, Texture2D]]
        self._textures = weakref.WeakKeyDictionary()
        self._grid, self._revision = document.grid, document.revision
        self._terrain = shades(document.grid)

    def _follow_edits(self) -> None:
        document = self._document
        if document.grid is not self._grid:
            self._grid, self._terrain = document.grid, shades(document.grid)
        elif document.revision != self._revision and (
            box := document.painted_since(self._revision)
        ):
            left, top, right, bottom = box
            right, bottom = min(right, document.grid.width), min(bottom, document.grid.height)
            left, top = min(left, right - 1), min(top, bottom - 1)  # it may span an earlier grid
            patch = shade(document.grid.costs[top:bottom, left:right])
            boxes = self._terrain.patch((left, top, right, bottom), patch)
            for level, texture in self._textures.get(self._terrain, {}).items():
                left, top, right, bottom = boxes[level]
                part = self._terrain.level(level)[top:bottom, left:right]
                texture.write(part.tobytes(), viewport=(left, top, right - left, bottom - top))
        self._revision = document.revision

    def _texture(self, pyramid: Pyramid, level: int) -> Texture2D:
        levels = self._textures.setdefault(pyramid, {})
        if level not in levels:
            image = pyramid.level(level)
            levels[level] = self.ctx.texture(
                (image.shape[1], image.shape[0]),
                components=np.atleast_3d(image).shape[2],
                dtype=_TYPES[image.dtype.name],
                data=image.tobytes(),
                filter=(self.ctx.NEAREST, self.ctx.NEAREST),
            )
        return levels[level]

    def _program(self, kind: int) -> Program:
        if kind not in self._programs:
            self._programs[kind] = self.ctx.program(
                vertex_shader=asset("shaders", "ground.vertex.glsl"),
                geometry_shader=asset("shaders", "ground.geometry.glsl"),
                fragment_shader=asset("shaders", "ground.fragment.glsl"),
                defines={"OVERLAY": str(kind)},
            )
        return self._programs[kind]

    def prepare(self, lens: Lens, overlay: Overlay, theme: Theme, pixels_a_point: float) -> None:
        """Cover the visible cells, and set the shader up for the next `draw`."""
        self._follow_edits()
        left, top, right, bottom = lens.visible(self._grid.width, self._grid.height)
        self[0].position, self[0].size = (
            ((left + right) / 2, (top + bottom) / 2),
            (right - left, bottom - top),
        )
        cell_pixels = lens.scale * pixels_a_point
        least = 2 * pixels_a_point if overlay.kind == LINE else 0.75  # pixels a texel
        level = max(math.ceil(math.log2(least / cell_pixels)), 0)
        program = self._program(overlay.kind)
        # A list's own `program` is silently ignored.
        self.data.program = program  # type: ignore[attr-defined]
        layers = self._terrain, overlay.steps, overlay.others, overlay.values
        # Making a texture disturbs a unit, so all are made before any is bound.
        textures = [self._texture(layer, level) if layer else None for layer in layers]
        for texture, unit in zip(textures, _UNITS.values(), strict=True):
            if texture:
                texture.use(unit)
        roles = dict(zip(("low", "high", "mark"), _COLOURS[overlay.kind], strict=True))
        names = "ground", "grid_line", "wall", "mud", *roles
        uniforms = {name: theme[roles.get(name, name)][:3] for name in names} | _UNITS
        uniforms |= {
            name: getattr(overlay, name) for name in ("now", "total", "hidden", "numbered")
        }
        for name, value in (uniforms | {"level": level, "cell_pixels": cell_pixels}).items():
            program.set_uniform_safe(name, value)
