"""The cells, as one sprite whose shader reads textures of the grid and of the search."""

import weakref

import arcade
import numpy as np
from arcade.gl import Program, Texture2D
from pyglet.math import Mat4

from ...geometry import UPRIGHT, Rect
from ..display_list import Frame, Ground
from ..pyramid import Pyramid
from ..theme import asset

# The sprite atlas has 0 and 1.
_UNITS = {"terrain": 2, "steps": 3, "others": 4, "values": 5, "repainted": 6, "art": 7}
_ROLES = "ground", "grid_line", "wall", "mud", "edge", "shadow", "chalk"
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

    def _texture(self, pyramid: Pyramid, level: int, smooth: bool = False) -> Texture2D:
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
                filter=(self._ctx.LINEAR if smooth else self._ctx.NEAREST,) * 2,
                wrap_x=self._ctx.CLAMP_TO_EDGE,
                wrap_y=self._ctx.CLAMP_TO_EDGE,
            )
        levels[level] = texture, pyramid.version
        return texture

    def _program(self, ground: Ground) -> Program:
        tiling = ground.tiling
        defines = {
            "OVERLAY": ground.overlay.shading.value, "NETWORK": int(ground.network),
            "HEXES": int(bool(tiling.layout)), "IN_COLUMNS": int(tiling.in_columns),
            "SHIFTS_EVEN": int(tiling.shifts_even), "STAGGERED": int(tiling.is_staggered),
            "SLANTED": int(ground.lens.slant != UPRIGHT), "ART": int(bool(ground.art)),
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
        rect = _covered(ground)
        self._sprites[0].position, self._sprites[0].size = rect.centre, rect[2:]
        # The shader's world is the board: a unit is a cell, and y runs down.
        x0, y0 = ground.lens.on_board((0, 0))
        x1, y1 = ground.lens.on_board((frame.screen.width, frame.screen.height))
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
        uniforms: dict[str, object] = {"unslant": sum(ground.lens.slant.inverse, ())}
        if art := ground.art:
            art_level, (x, y, across, down) = art.level(cell_pixels), art.rect
            textures += (
                self._texture(art.repainted, level),
                self._texture(art.pixels, art_level, True),
            )
            rows, columns = np.divide(art.pixels.level(0).shape[:2], 2**art_level).tolist()
            uniforms |= {"art_corner": (x, y), "art_scale": (columns / across, rows / down)}
            uniforms |= {"art_size": (columns, rows), "veil": art.veil}
        for texture, unit in zip(textures, _UNITS.values(), strict=False):
            if texture:
                texture.use(unit)
        roles = dict(zip(("low", "high", "mark"), overlay.roles, strict=True))
        uniforms |= {name: frame.theme[roles.get(name, name)][:3] for name in (*_ROLES, *roles)}
        uniforms |= _UNITS | {
            name: getattr(overlay, name) for name in ("now", "total", "hidden", "numbered")
        }
        height, width = ground.terrain.level(0).shape[:2]
        uniforms |= {"level": level, "cell_pixels": cell_pixels, "last": (width - 1, height - 1)}
        for name, value in uniforms.items():
            program.set_uniform_safe(name, value)


def _covered(ground: Ground) -> Rect:
    """The part of the board to draw on."""
    lens, tiling, shape = ground.lens, ground.tiling, ground.terrain.level(0).shape
    cells = lens.slant.box(tiling.extent(tiling.visible(lens, shape)))
    if not ground.art:
        return cells
    pane = Rect(*lens.on_board(lens.pane[:2]), *(side / lens.scale for side in lens.pane[2:]))
    return cells.around(ground.art.rect).within(pane)
