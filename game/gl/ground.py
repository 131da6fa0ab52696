"""The cells, as one sprite whose shader reads textures of the grid and of the search."""

import weakref

import arcade
import numpy as np
from arcade.gl import Program, Texture2D
from pyglet.math import Mat4

from pathfinder.figures.draw.display_list import Frame, Ground
from pathfinder.figures.draw.pyramid import Pyramid
from pathfinder.figures.geometry import UPRIGHT, Rect

from . import grain
from .shaders import shader

# The textures, and their units. The sprite atlas has units 0 and 1.
_NAMES = "terrain", "steps", "others", "values", "repainted", "art", "grain", "region"
_UNITS = {name: unit for unit, name in enumerate(_NAMES, 2)}
_DIAGRAM_ROLES = "ground", "grid_line", "edge", "expanded_mud", "ink"
_LANDSCAPE_ROLES = "grass", "marsh", "rock", "dusk"
_DISTANT_BELOW = 5  # pixels a cell
_REGION_LEVELS = 2  # up the terrain's pyramid, to tell a mass of rock from a wall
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

    def _texture(self, pyramid: Pyramid, level: int, repeats: bool = False) -> Texture2D:
        levels, image = self._textures.setdefault(pyramid, {}), pyramid.level(level)
        if level in levels:
            texture, version = levels[level]
            if version != pyramid.version:
                left, top, right, bottom = pyramid.patched_since(version, level)
                part = image[top:bottom, left:right]
                texture.write(part.tobytes(), viewport=(left, top, right - left, bottom - top))
        else:
            wrap = self._ctx.REPEAT if repeats else self._ctx.CLAMP_TO_EDGE
            texture = self._ctx.texture(
                (image.shape[1], image.shape[0]),
                components=np.atleast_3d(image).shape[2],
                dtype=_TYPES[image.dtype.name],
                data=image.tobytes(),
                # Cells are fetched whole, whatever this is. Integers cannot be blended.
                filter=(self._ctx.LINEAR if image.dtype == np.uint8 else self._ctx.NEAREST,) * 2,
                wrap_x=wrap,
                wrap_y=wrap,
            )
        levels[level] = texture, pyramid.version
        return texture

    def _program(self, ground: Ground, cell_pixels: float) -> Program:
        tiling = ground.tiling
        defines = {
            "OVERLAY": ground.overlay.shading.value, "NETWORK": int(ground.network),
            "HEXES": int(bool(tiling.layout)), "IN_COLUMNS": int(tiling.in_columns),
            "SHIFTS_EVEN": int(tiling.shifts_even), "STAGGERED": int(tiling.is_staggered),
            "SLANTED": int(ground.viewport.slant != UPRIGHT), "ART": int(bool(ground.art)),
            "DISTANT": int(ground.landscape and cell_pixels < _DISTANT_BELOW),
        }  # fmt: skip
        if (variant := (ground.landscape, *defines.values())) not in self._programs:
            look = "landscape" if ground.landscape else "diagram"
            self._programs[variant] = self._ctx.program(
                vertex_shader=shader("ground.vertex"),
                geometry_shader=shader("ground.geometry"),
                fragment_shader=shader("cells") + shader(f"{look}.fragment"),
                defines={name: str(value) for name, value in defines.items()},
            )
        return self._programs[variant]

    def draw(self, ground: Ground, frame: Frame, pixels_a_point: float) -> None:
        self._set_up_shader(ground, frame, pixels_a_point)
        rect = _covered(ground)
        self._sprites[0].position, self._sprites[0].size = rect.centre, rect[2:]
        # The shader's world is the board: a unit is a cell, and y runs down.
        x0, y0 = ground.viewport.on_board((0, 0))
        x1, y1 = ground.viewport.on_board((frame.screen.width, frame.screen.height))
        self._ctx.projection_matrix = Mat4.orthogonal_projection(x0, x1, y1, y0, -1, 1)
        self._sprites.draw()

    def _set_up_shader(self, ground: Ground, frame: Frame, pixels_a_point: float) -> None:
        overlay, cell_pixels = ground.overlay, ground.viewport.scale * pixels_a_point
        level = ground.level(pixels_a_point)
        program = self._program(ground, cell_pixels)
        # A list's own `program` is silently ignored.
        self._sprites.data.program = program  # type: ignore[attr-defined]
        layers = ground.terrain, overlay.steps, overlay.others, overlay.values
        # Making a texture disturbs a unit, so all are made before any is bound.
        textures = {
            name: self._texture(layer, level)
            for name, layer in zip(_NAMES, layers, strict=False)
            if layer
        }
        uniforms: dict[str, object] = {"unslant": sum(ground.viewport.slant.inverse, ())}
        if art := ground.art:
            art_level, (x, y, across, down) = art.level(cell_pixels), art.rect
            textures["repainted"] = self._texture(art.repainted, level)
            textures["art"] = self._texture(art.pixels, art_level)
            rows, columns = np.divide(art.pixels.level(0).shape[:2], 2**art_level).tolist()
            uniforms |= {"art_corner": (x, y), "art_scale": (columns / across, rows / down)}
            uniforms |= {"art_size": (columns, rows), "veil": art.veil}
        if ground.landscape:
            grain_level, uniforms["grain_cells"] = grain.placing(cell_pixels)
            textures["grain"] = self._texture(grain.tile(), grain_level, repeats=True)
            textures["region"] = self._texture(ground.terrain, level + _REGION_LEVELS)
            uniforms["region_cells"] = np.multiply(
                textures["region"].size, 2 ** (level + _REGION_LEVELS)
            ).tolist()
        for name, texture in textures.items():
            texture.use(_UNITS[name])
        roles = dict(zip(("low", "high", "mark"), overlay.roles, strict=True))
        own = _LANDSCAPE_ROLES if ground.landscape else _DIAGRAM_ROLES
        roles |= {role: role for role in ("wall", "mud", "shadow", "chalk", *own)}
        uniforms |= {name: frame.theme[role][:3] for name, role in roles.items()}
        uniforms |= _UNITS | {
            name: getattr(overlay, name) for name in ("now", "total", "hidden", "numbered")
        }
        height, width = ground.terrain.level(0).shape[:2]
        uniforms |= {"level": level, "cell_pixels": cell_pixels, "last": (width - 1, height - 1)}
        for name, value in uniforms.items():
            program.set_uniform_safe(name, value)


def _covered(ground: Ground) -> Rect:
    """Return the part of the board to draw on."""
    viewport, tiling, shape = ground.viewport, ground.tiling, ground.terrain.level(0).shape
    cells = viewport.slant.box(tiling.extent(tiling.visible(viewport, shape)))
    if not ground.art:
        return cells
    pane = Rect(
        *viewport.on_board(viewport.pane[:2]),
        *(side / viewport.scale for side in viewport.pane[2:]),
    )
    return cells.around(ground.art.rect).within(pane)
