"""A map with its groups flattened and its extent settled, for the reader and the painter alike."""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...errors import InputError
from ...worlds.geometry import Geometry
from ...worlds.hexes import check_layout
from ...worlds.limits import check_size
from ..levels.affine import scaling
from ..levels.budget import CALL, Budget
from ..levels.parsing import beside
from .placing import Projection, isometric, outline_of
from .schema import Chunk, Layer, Map, Shape
from .sources import MapObject, Sources, Templates, Tilesets
from .syntax import check_depth, gids_of, parse

_BAND = 2**20  # cells, which bounds the memory that is needed beside a layer's own
_MOST_PADDING = 512  # cells that may be added before an infinite map, to keep its coordinates


class Leaf(NamedTuple):
    """A layer that is no group."""

    layer: Layer
    trail: tuple[Layer, ...]  # its groups from the outermost, and then itself

    @property
    def offset(self) -> np.ndarray:
        return np.sum([(layer.offsetx, layer.offsety) for layer in self.trail], axis=0)


class Level:
    """`corner` is what Tiled calls our cell (0, 0). Its drawn part begins at our cell `padding`."""

    def __init__(self, path: Path) -> None:
        self.path, self.map, self.sources = path, parse(path, Map), Sources()
        self.tilesets = Tilesets(path, self.map.tilesets, self.sources)
        self._templates, self._budget = Templates(self.sources), Budget()
        self.leaves = list(_leaves(self.map.layers, ()))
        self.projection = _projection(self.map)
        geometry = self.projection.geometry
        low, high = self._extent()
        # An even shift leaves the same lines staggered.
        step = 2 if geometry.layout else 1
        self.corner = [0 if 0 <= end <= _MOST_PADDING else end - end % step for end in low]
        self.padding = [end - corner for end, corner in zip(low, self.corner, strict=True)]
        width, height = (end - corner for end, corner in zip(high, self.corner, strict=True))
        check_size(width, height)
        x, y = np.array(self.corner) @ np.array([geometry.across, geometry.down]) + geometry.origin
        self.geometry = replace(geometry, width=width, height=height, origin=(x, y))

    def files(self) -> tuple[Path, ...]:
        """Return the other files that it needs, with its pictures."""
        pictures = list(self.tilesets.pictures())
        pictures += [
            beside(self.path, leaf.layer.image) for leaf in self.leaves if leaf.layer.image
        ]
        return *self.sources.files, *filter(os.path.isfile, dict.fromkeys(pictures))

    def things(self, layer: Layer) -> list[MapObject]:
        return self.resolved(layer.objects, self.path)

    def resolved(self, shapes: list[Shape], home: Path) -> list[MapObject]:
        things = []
        for shape in shapes:
            things.append(thing := self._templates.thing(shape, home, self.tilesets))
            parts = len(thing.shape.polygon or thing.shape.polyline) + len(thing.shape.properties)
            inherited = len(thing.tile.entry.properties) if thing.tile else 0
            self._budget.spend(CALL + 200 * (parts + inherited))
        return things

    def bands(self, layer: Layer, budget: Budget) -> Iterator[tuple[int, int, np.ndarray]]:
        """Yield a tile layer, in rectangles: the x and y at which each begins, and its gids."""
        for chunk in self._chunks(layer):
            check_size(chunk.width, chunk.height)
            budget.spend(CALL + chunk.width * chunk.height)
            x, y = chunk.x - self.corner[0], chunk.y - self.corner[1]
            gids = gids_of(layer, chunk)[: self.geometry.height - y, : self.geometry.width - x]
            rows = max(1, _BAND // chunk.width)
            for top in range(0, len(gids), rows):
                yield x, y + top, gids[top : top + rows]

    def _chunks(self, layer: Layer) -> list[Chunk]:
        if layer.type != "tilelayer":
            return []
        if self.map.infinite and (layer.chunks or not str(layer.data or "").strip()):
            return layer.chunks
        width, height = layer.width or self.map.width, layer.height or self.map.height
        return [Chunk(width=width, height=height, data=layer.data)]

    def _extent(self) -> tuple[list[int], list[int]]:
        """Return the first cell and one past the last, by chunks and objects if it is infinite."""
        geometry, cells = self.projection.geometry, []
        for leaf in self.leaves if self.map.infinite else ():
            for chunk in self._chunks(leaf.layer):
                last = chunk.x + chunk.width - 1, chunk.y + chunk.height - 1
                cells += [(chunk.x, chunk.y), last]
            for thing in self.things(leaf.layer):
                points = outline_of(thing, self.projection).points + leaf.offset
                inwards = np.sign(points.mean(axis=0) - points)  # an edge may lie on a border
                points += inwards / 4
                reached = geometry.cells_at(np.round(geometry.axial(points)).astype(int))
                cells += [reached.min(axis=0).tolist(), reached.max(axis=0).tolist()]
        if not cells:
            return [0, 0], [self.map.width, self.map.height]
        return np.min(cells, axis=0).tolist(), (np.max(cells, axis=0) + 1).tolist()


def distinct(gids: np.ndarray) -> list[int]:
    """Return what `np.unique` would, whose hashing is several times slower than sorting."""
    ordered = np.sort(gids, axis=None)
    return [*ordered[:1].tolist(), *ordered[1:][ordered[1:] != ordered[:-1]].tolist()]


def _leaves(layers: list[Layer], groups: tuple[Layer, ...]) -> Iterator[Leaf]:
    """Yield the layers from the bottom up."""
    check_depth(len(groups))
    for layer in layers:
        if layer.type == "group":
            yield from _leaves(layer.layers, (*groups, layer))
        else:
            yield Leaf(layer, (*groups, layer))


def _projection(tiled: Map) -> Projection:
    width, height, kind = tiled.tilewidth, tiled.tileheight, tiled.orientation
    objects, foot = scaling(1, 1), (-width / 2, height / 2)
    if kind == "isometric":
        objects = isometric(width, height)
        sides = (width / 2, height / 2), (-width / 2, height / 2)
        geometry = Geometry(0, 0, (0, height / 2), *sides, diamonds=True)
    elif kind in ("staggered", "hexagonal"):
        geometry = _staggered(tiled)
        foot = -geometry.origin[0], geometry.origin[1]
    else:
        skew_x, skew_y = (tiled.skewx, tiled.skewy) if kind == "oblique" else (0, 0)
        objects[0, 1], objects[1, 0] = skew_x / height, skew_y / width
        centre = (width + skew_x) / 2, (height + skew_y) / 2
        geometry = Geometry(0, 0, centre, (width, skew_y), (skew_x, height))
        foot = skew_x - centre[0], height - centre[1]
    if abs(np.linalg.det(geometry.axes)) < 0.1:
        raise InputError("its cells have no area; correct the tile size in the map's properties")
    return Projection(kind, geometry, objects, foot, (width, height))


def _staggered(tiled: Map) -> Geometry:
    """Lay out hexes, or diamonds as hexes with two sides of no length. Tiled rounds halves down."""
    is_hex, order = tiled.orientation == "hexagonal", -1 if tiled.staggeraxis == "x" else 1
    along, between = (tiled.tilewidth, tiled.tileheight)[::order]
    side = tiled.hexsidelength * is_hex
    along, slope = along // 2 * 2, int((between - side) / 2)
    width, height = (along, side + 2 * slope)[::order]
    across, down = (along, side + slope)[::order]
    layout = check_layout(f"{tiled.staggerindex}-{'q' if order < 0 else 'r'}")
    return Geometry(0, 0, (width / 2, height / 2), (across, 0), (0, down), layout, not is_hex)
