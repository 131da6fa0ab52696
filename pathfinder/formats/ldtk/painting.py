"""A level's art, as LDtk shows it."""

from functools import partial
from pathlib import Path

import numpy as np

from ...errors import InputError
from ...worlds.geometry import Geometry
from ..art import Picture, no_picture
from ..levels.affine import moving, scaling
from ..levels.canvas import Brush, Canvas, Sheet, Sprite, colour_of
from ..levels.parsing import beside
from ..levels.stamping import stamp_all
from .project import Opened, geometry_of, open_level, values_of
from .schema import Layer


def paint(path: Path, level: str | int | None, geometry: Geometry, side: int) -> Picture:
    try:
        opened = open_level(path, level)
    except InputError as error:
        return no_picture(error)
    cell = geometry.across[0]
    left, top = (centre - cell / 2 for centre in geometry.origin)
    high = left + cell * geometry.width, top + cell * geometry.height
    canvas = Canvas(geometry, (left, top), high, side)
    return canvas.painted_by(_Painter(opened, canvas).paint)


class _Painter:
    def __init__(self, opened: Opened, canvas: Canvas) -> None:
        self._opened, self._canvas = opened, canvas
        self._tilesets = {tileset.uid: tileset for tileset in opened.definitions.tilesets}

    def _sheet(self, name: str) -> Sheet:
        return Sheet(beside(self._opened.home, name))

    def paint(self) -> None:
        level, canvas = self._opened.level, self._canvas
        canvas.fill(colour_of(level.colour))
        if level.image and (backdrop := level.backdrop):
            matrix = moving(*backdrop.corner) @ scaling(*backdrop.scale)
            canvas.stamp(canvas.brush(Sprite(self._sheet(level.image), backdrop.box), matrix))
        layers = [layer for layer in reversed(level.layers) if layer.visible]
        tiled = [
            bool(layer.tiles and layer.image and canvas.sheet(self._sheet(layer.image)))
            for layer in layers
        ]
        for layer, has_tiles in zip(layers, tiled, strict=True):
            if has_tiles:
                self._tiles(layer)
            elif layer.type == "IntGrid" and not any(tiled):  # its colours would hide the tiles
                self._values(layer)
            self._entities(layer)

    def _tiles(self, layer: Layer) -> None:
        tileset, sheet = self._tilesets.get(layer.tileset), self._sheet(layer.image)
        size = (tileset.tile_size if tileset else 0) or layer.cell
        looks = list(dict.fromkeys((tile.src, tile.flips, tile.alpha) for tile in layer.tiles))
        numbers = {look: number for number, look in enumerate(looks)}

        def brush_for(number: int) -> Brush | None:
            corner, flips, alpha = looks[number]
            mirror = scaling(-1 if flips & 1 else 1, -1 if flips & 2 else 1)
            matrix = moving(size / 2, size / 2) @ mirror @ moving(-size / 2, -size / 2)
            tint = 1, 1, 1, alpha * layer.opacity
            return self._canvas.brush(Sprite(sheet, (*corner, size, size)), matrix, tint)

        kinds = np.array([numbers[tile.src, tile.flips, tile.alpha] for tile in layer.tiles])
        places = np.add([tile.px for tile in layer.tiles], (layer.x, layer.y))
        stamp_all(self._canvas, kinds, places, brush_for)

    def _values(self, layer: Layer) -> None:
        self._canvas.budget.spend(4 * layer.width * layer.height)
        stride = self._canvas.stride()
        values = values_of(layer)[::stride, ::stride]
        places = geometry_of(layer).centres(np.argwhere(values)[:, ::-1] * stride) - layer.cell / 2
        stamp_all(self._canvas, values[values != 0], places, partial(self._swatch, layer, stride))

    def _swatch(self, layer: Layer, stride: int, number: int) -> Brush:
        value = self._opened.legend(layer).get(number)
        red, green, blue, _ = colour_of(value.color if value else "") or (0.5, 0.5, 0.5, 1)
        return self._canvas.swatch((red, green, blue, layer.opacity), layer.cell * stride)

    def _entities(self, layer: Layer) -> None:
        """Paint each entity's tile, fitted into its box against its pivot."""
        for entity in layer.entities:
            if (
                (icon := entity.tile)
                and (tileset := self._tilesets.get(icon.tileset))
                and tileset.path
            ):
                low, high = layer.box(entity)
                size = np.array([icon.w, icon.h])
                scale = ((high - low) / size).min()
                corner = low + (high - low - scale * size) * entity.pivot
                sprite = Sprite(self._sheet(tileset.path), (icon.x, icon.y, icon.w, icon.h))
                matrix = moving(*corner) @ scaling(scale, scale)
                self._canvas.stamp(self._canvas.brush(sprite, matrix, (1, 1, 1, layer.opacity)))
