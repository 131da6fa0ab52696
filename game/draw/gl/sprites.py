"""Draws tokens and pictures from sprite lists, which are kept from one frame to the next."""

import functools
import math
from collections.abc import Sequence

import arcade
from PIL import Image, ImageDraw
from pyglet.math import Mat4

from ..display_list import Frame, Picture, Tokens, TokenShape, unpacked
from ..theme import Colour

_SUPERSAMPLE = 4
_LARGEST_TEXTURE = 256  # pixels


@functools.cache
def _token_texture(shape: TokenShape, side: int, fill: Colour, edge: Colour) -> arcade.Texture:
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


def _texture_side(pixels: float) -> int:
    """Rounded up to one of a few sizes, which serve every zoom."""
    pixels = min(max(pixels, 2), _LARGEST_TEXTURE)
    return math.ceil(1.25 ** math.ceil(math.log(pixels, 1.25)))


def _picture_texture(picture: Picture) -> arcade.Texture:
    image = Image.frombytes("RGBA", picture.size, picture.pixels)
    factor = max(_LARGEST_TEXTURE // max(image.size), 1)  # so that smoothing leaves pixels square
    image = image.resize((image.width * factor, image.height * factor), Image.Resampling.NEAREST)
    return arcade.Texture(image, hit_box_algorithm=arcade.hitbox.algo_bounding_box)


_Outfit = tuple[arcade.Texture, float, float]  # a sprite's texture, width and height


class _Batch:
    def __init__(self) -> None:
        self._sprites: arcade.SpriteList = arcade.SpriteList()
        self._outfits: list[_Outfit] = []

    def draw(self, outfits: list[_Outfit], centres: list[Sequence[float]]) -> None:
        sprites = self._sprites
        if outfits != self._outfits:  # in most frames the sprites only move
            self._outfits = outfits
            while len(sprites) > len(outfits):
                sprites.pop()
            sprites.extend([arcade.BasicSprite(outfit[0]) for outfit in outfits[len(sprites) :]])
            for sprite, (texture, width, height) in zip(sprites, outfits, strict=True):
                sprite.texture, sprite.size = texture, (width, height)
        for sprite, (x, y) in zip(sprites, centres, strict=True):
            sprite.position = x, y
        sprites.draw()


class Sprites:
    def __init__(self, ctx: arcade.ArcadeContext) -> None:
        self._ctx = ctx
        # By the kind of token that comes first, so that a crowd's sprites outlast a change of tab.
        self._token_batches: dict[tuple[str, str], _Batch] = {}
        self._picture_batch = _Batch()
        self._picture_textures: dict[tuple[tuple[int, int], bytes], arcade.Texture] = {}

    def draw_tokens(self, several: list[Tokens], frame: Frame, pixels_a_point: float) -> None:
        outfits: list[_Outfit] = []
        centres: list[Sequence[float]] = []
        for shape, role, size, places in several:
            side = _texture_side(size * pixels_a_point)
            texture = _token_texture(shape, side, frame.theme[role], frame.theme["outline"])
            x, y = unpacked(places, 2).T.tolist()
            outfits += [(texture, size, size)] * len(x)
            centres += zip(x, y, strict=True)
        if (kind := (several[0].shape, several[0].role)) not in self._token_batches:
            self._token_batches[kind] = _Batch()
        _, _, width, height = frame.screen
        self._ctx.projection_matrix = Mat4.orthogonal_projection(0, width, height, 0, -1, 1)
        self._token_batches[kind].draw(outfits, centres)

    def draw_pictures(self, pictures: list[Picture], frame: Frame) -> None:
        _, _, width, height = frame.screen
        known, self._picture_textures = self._picture_textures, {}
        outfits: list[_Outfit] = []
        centres: list[Sequence[float]] = []
        for picture in pictures:
            image, rect = (picture.size, picture.pixels), picture.rect
            texture = self._picture_textures[image] = known.get(image) or _picture_texture(picture)
            outfits.append((texture, rect.width, rect.height))
            centres.append((rect.centre[0], height - rect.centre[1]))
        # Arcade's textures are upright when y runs up.
        self._ctx.projection_matrix = Mat4.orthogonal_projection(0, width, 0, height, -1, 1)
        self._picture_batch.draw(outfits, centres)
