"""The cells, as one sprite whose shader reads textures of the grid and of the search."""

import weakref

import arcade
import numpy as np
from arcade.gl import Program, Texture2D
from pyglet.math import Mat4

from ..display_list import Frame, Ground
from ..pyramid import Pyramid
from ..theme import asset

_UNITS = {"terrain": 2, "steps": 3, "others": 4, "values": 5}  # the sprite atlas has 0 and 1
_TYPES = {"uint8": "f1", "int32": "i4", "float32": "f4"}


class GroundSprite:
    def __init__(self, ctx: arcade.ArcadeContext) -> None:
        self._ctx = ctx
        self._sprites: arcade.SpriteList = arcade.SpriteList(capacity=1)
        self._sprites.append(arcade.SpriteSolidColor(1, 1))
        self._programs: dict[tuple[int, ...], Program] = {}
        # For each level that has been drawn, its texture and the version that this holds.
        self._textures: weakref.WeakKeyDictionary[Pyramid, dict[int, tuple[Texture2D, int]]]
        self._textures = weakref.WeakKeyDictionary()

    def _texture(self, pyramid: Pyramid, level: int) -> Texture2D:
        levels, image = self._textures.setdefault(pyramid, {}), pyramid.level(level)
        if level in levels:
            texture, version = levels[level]
            if version != pyramid.version:
                left, top, right, bottom = pyramid.patched_since(version, level)
                part = image[top:bottom, left:right]
                texture.write(part.tobytes(), viewport=(left, top, right - left, bottom - top))
        else:
            texture = self._ctx.texture(
                (image.shape[1], image.shape[0]),
                components=np.atleast_3d(image).shape[2],
                dtype=_TYPES[image.dtype.name],
                data=image.tobytes(),
                filter=(self._ctx.NEAREST, self._ctx.NEAREST),
            )
        levels[level] = texture, pyramid.version
        return texture

    def _program(self, ground: Ground) -> Program:
        tiling = ground.tiling
        defines = {
            "OVERLAY": ground.overlay.shading.value, "NETWORK": int(ground.network),
            "HEXES": int(bool(tiling.layout)), "IN_COLUMNS": int(tiling.in_columns),
            "SHIFTS_EVEN": int(tiling.shifts_even),
        }  # fmt: skip
        if (variant := tuple(defines.values())) not in self._programs:
            self._programs[variant] = self._ctx.program(
                vertex_shader=asset("shaders", "ground.vertex.glsl"),
                geometry_shader=asset("shaders", "ground.geometry.glsl"),
                fragment_shader=asset("shaders", "ground.fragment.glsl"),
                defines={name: str(value) for name, value in defines.items()},
            )
        return self._programs[variant]

    def draw(self, ground: Ground, frame: Frame, pixels_a_point: float) -> None:
        self._set_up_shader(ground, frame, pixels_a_point)
        tiling, shape = ground.tiling, ground.terrain.level(0).shape
        rect = tiling.extent(tiling.visible(ground.lens, shape))
        self._sprites[0].position, self._sprites[0].size = rect.centre, rect[2:]
        # The shader's world is the grid: a unit is a cell, and y runs down.
        x0, y0 = ground.lens.position((0, 0))
        x1, y1 = ground.lens.position((frame.screen.width, frame.screen.height))
        self._ctx.projection_matrix = Mat4.orthogonal_projection(x0, x1, y1, y0, -1, 1)
        self._sprites.draw()

    def _set_up_shader(self, ground: Ground, frame: Frame, pixels_a_point: float) -> None:
        overlay, cell_pixels = ground.overlay, ground.lens.scale * pixels_a_point
        level = ground.level(pixels_a_point)
        program = self._program(ground)
        # A list's own `program` is silently ignored.
        self._sprites.data.program = program  # type: ignore[attr-defined]
        layers = ground.terrain, overlay.steps, overlay.others, overlay.values
        # Making a texture disturbs a unit, so all are made before any is bound.
        textures = [self._texture(layer, level) if layer else None for layer in layers]
        for texture, unit in zip(textures, _UNITS.values(), strict=True):
            if texture:
                texture.use(unit)
        roles = dict(zip(("low", "high", "mark"), overlay.roles, strict=True))
        names = "ground", "grid_line", "wall", "mud", "edge", *roles
        uniforms: dict[str, object] = {n: frame.theme[roles.get(n, n)][:3] for n in names}
        uniforms |= _UNITS | {
            name: getattr(overlay, name) for name in ("now", "total", "hidden", "numbered")
        }
        height, width = ground.terrain.level(0).shape[:2]
        uniforms |= {"level": level, "cell_pixels": cell_pixels, "last": (width - 1, height - 1)}
        for name, value in uniforms.items():
            program.set_uniform_safe(name, value)
