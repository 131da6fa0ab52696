"""Draws tokens, units and pictures as Arcade sprites, with one call for each run of them."""

import functools
import math

import arcade
import numpy as np
from PIL import Image, ImageDraw
from pyglet.math import Mat4

from pathfinder.figures.draw import unit_art
from pathfinder.figures.draw.display_list import (
    Cutouts,
    Figures,
    Frame,
    Picture,
    Tokens,
    TokenShape,
    unpacked,
)
from pathfinder.figures.draw.theme import Colour

from .cutouts import cut_out

_SUPERSAMPLE = 4
_LARGEST_TEXTURE = 256  # pixels


def _bytes(colour: Colour) -> tuple[int, ...]:
    return tuple(round(255 * part) for part in colour)


def _texture(image: Image.Image) -> arcade.Texture:
    return arcade.Texture(image, hit_box_algorithm=arcade.hitbox.algo_bounding_box)


@functools.cache
def _token_texture(shape: TokenShape, side: int, fill: Colour, edge: Colour) -> arcade.Texture:
    inside, outside, large = _bytes(fill), _bytes(edge), side * _SUPERSAMPLE
    image = Image.new("RGBA", (large, large), (*outside[:3], 0))
    radius = large / 2 if shape == "circle" else large / 6
    line = round(max(large / 10, _SUPERSAMPLE))
    ImageDraw.Draw(image).rounded_rectangle(
        (0, 0, large - 1, large - 1), radius, inside, outside, line
    )
    return _texture(image.reduce(_SUPERSAMPLE))


@functools.lru_cache(256)
def _figure_texture(strokes: tuple[unit_art.Stroke, ...], side: int) -> arcade.Texture:
    large = side * _SUPERSAMPLE
    image = Image.new("RGBA", (large, large))
    draw = ImageDraw.Draw(image)
    for start, end, width, colour in strokes:
        ends = [((x + 0.5) * large - 0.5, (y + 0.5) * large - 0.5) for x, y in (start, end)]
        draw.line(ends, _bytes(colour), round(width * large))
        for point in ends:
            draw.circle(point, width * large / 2, _bytes(colour))
    # Arcade's textures are upright when y runs up, and a frame's y runs down.
    return _texture(image.reduce(_SUPERSAMPLE).transpose(Image.Transpose.FLIP_TOP_BOTTOM))


@functools.lru_cache(512)
def _cutout_texture(name: str, side: int, faces_left: bool) -> arcade.Texture:
    image = cut_out(name, side).transpose(Image.Transpose.FLIP_TOP_BOTTOM)
    return _texture(image.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if faces_left else image)


def _texture_side(pixels: float) -> int:
    """Return a side rounded up to one of a few sizes, which serve every zoom."""
    pixels = min(max(pixels, 2), _LARGEST_TEXTURE)
    return math.ceil(1.25 ** math.ceil(math.log(pixels, 1.25)))


def _picture_texture(picture: Picture) -> arcade.Texture:
    image = Image.frombytes("RGBA", picture.size, picture.pixels)
    factor = max(_LARGEST_TEXTURE // max(image.size), 1)  # so that smoothing leaves pixels square
    size = image.width * factor, image.height * factor
    return _texture(image.resize(size, Image.Resampling.NEAREST))


class Sprites:
    """It fills a sprite list's buffers from arrays, which spares a Python call for each sprite."""

    def __init__(self, ctx: arcade.ArcadeContext) -> None:
        self._ctx, self._atlas = ctx, ctx.default_atlas
        self._reserve(128)
        self._picture_textures: dict[tuple[tuple[int, int], bytes], arcade.Texture] = {}

    def _reserve(self, capacity: int) -> None:
        self._capacity, self._batch = capacity, arcade.SpriteList(capacity=capacity).data

    def _slot(self, texture: arcade.Texture) -> int:
        return self._atlas.add(texture)[0]

    def _draw(self, rows: np.ndarray) -> None:
        """Draw sprites, each given as x, y, degrees, a width, a height and a slot in the atlas."""
        if not (count := len(rows)):
            return
        if count > self._capacity:
            self._reserve(2 * count)
        rows = rows.astype(np.float32)
        self._batch.write_sprite_buffers_to_gpu(
            np.insert(rows[:, :3], 2, 0, axis=1).tobytes(),  # with a depth
            rows[:, 3:5].tobytes(),
            b"\xff" * 4 * count,  # untinted
            rows[:, 5].tobytes(),
            np.arange(count, dtype=np.int32).tobytes(),
        )
        self._batch.render(
            atlas=self._atlas, count=count, color=(1, 1, 1, 1),
            default_texture_filter=arcade.SpriteList.DEFAULT_TEXTURE_FILTER,
        )  # fmt: skip

    def _look_down(self, frame: Frame) -> None:
        _, _, width, height = frame.screen
        self._ctx.projection_matrix = Mat4.orthogonal_projection(0, width, height, 0, -1, 1)

    def draw_tokens(self, several: list[Tokens], frame: Frame, pixels_a_point: float) -> None:
        rows = []
        for shape, role, size, centres in several:
            side = _texture_side(size * pixels_a_point)
            slot = self._slot(
                _token_texture(shape, side, frame.theme[role], frame.theme["outline"])
            )
            rows += [(x, y, 0, size, size, slot) for x, y in unpacked(centres, 2).tolist()]
        self._look_down(frame)
        self._draw(np.array(rows))

    def draw_figures(self, several: list[Figures], frame: Frame, pixels_a_point: float) -> None:
        rows, textures = [], []  # held, as the atlas drops any texture that nothing refers to
        for figures in several:
            x, y, heading, scale, look = unpacked(figures.rows, 5).T
            side, slots = _texture_side(figures.size * pixels_a_point), []
            for outfit, pose in figures.looks:
                textures.append(_figure_texture(unit_art.strokes(outfit, pose, frame.theme), side))
                slots.append(self._slot(textures[-1]))
            size, slot = scale * figures.size, np.take(slots, look.astype(int))
            rows.append(np.column_stack([x, y, -np.degrees(heading), size, size, slot]))
        self._look_down(frame)
        self._draw(np.vstack(rows))

    def draw_cutouts(self, several: list[Cutouts], frame: Frame, pixels_a_point: float) -> None:
        rows = []
        for name, height, feet, faces_left in several:
            texture = _cutout_texture(name, _texture_side(height * pixels_a_point), faces_left)
            size, slot = (height * texture.width / texture.height, height), self._slot(texture)
            rows += [(x, y - height / 2, 0, *size, slot) for x, y in unpacked(feet, 2).tolist()]
        self._look_down(frame)
        self._draw(np.array(rows))

    def draw_pictures(self, pictures: list[Picture], frame: Frame) -> None:
        _, _, width, height = frame.screen
        known, self._picture_textures = self._picture_textures, {}
        rows = []
        for picture in pictures:
            image, rect = (picture.size, picture.pixels), picture.rect
            texture = self._picture_textures[image] = known.get(image) or _picture_texture(picture)
            x, y = rect.centre
            rows.append((x, height - y, 0, rect.width, rect.height, self._slot(texture)))
        # Arcade's textures are upright when y runs up.
        self._ctx.projection_matrix = Mat4.orthogonal_projection(0, width, 0, height, -1, 1)
        self._draw(np.array(rows))
