"""Where Tiled shows tiles and objects, in the pixels of the whole map as it is seen."""

from typing import NamedTuple

import numpy as np

from ...worlds.geometry import Geometry
from ..art import Pixel
from ..levels.affine import corners, mapped, moving, scaling, turning
from .schema import Shape
from .sources import MapObject, Tile

_MIRRORED, _UPSIDE_DOWN, _TRANSPOSED, _TURNED_120 = (1 << bit for bit in (31, 30, 29, 28))
_ANGLES = np.linspace(0, np.pi / 2, 65) + np.arange(4)[:, None] * np.pi / 2
# The quarters of a polygon that just encloses a circle.
_QUARTERS = 1.0001 * np.stack([np.cos(_ANGLES), np.sin(_ANGLES)], axis=-1)


class Projection(NamedTuple):
    orientation: str
    geometry: Geometry  # with Tiled's own cell (0, 0), and no size
    objects: np.ndarray  # takes the coordinates of objects to pixels
    foot: Pixel  # from a cell's centre to the bottom left of its tile
    cell: tuple[int, int]  # the map's tile size


class Outline(NamedTuple):
    points: np.ndarray
    is_closed: bool = True

    def through(self, matrix: np.ndarray) -> "Outline":
        return Outline(mapped(matrix, self.points), self.is_closed)


def isometric(width: float, height: float) -> np.ndarray:
    """Return the projection of objects, measured along diamonds' sides that are `height` long."""
    return np.array([[width / height / 2, -width / height / 2, 0], [0.5, 0.5, 0], [0, 0, 1]])


def size_of(tile: Tile, projection: Projection) -> Pixel:
    return tile.size[0] or projection.cell[0], tile.size[1] or projection.cell[1]


def size_in_layer(tile: Tile, projection: Projection) -> Pixel:
    return projection.cell if tile.tileset.tilerendersize == "grid" else size_of(tile, projection)


def size_as_object(thing: MapObject, tile: Tile, projection: Projection) -> Pixel:
    width, height = size_of(tile, projection)
    return thing.shape.width or width, thing.shape.height or height


def tile_in_layer(tile: Tile, projection: Projection) -> np.ndarray:
    """Return the matrix from a tile's pixels to the map's, measured from the centre of its cell."""
    size, (left, bottom) = size_in_layer(tile, projection), projection.foot
    return moving(left, bottom - size[1]) @ _tile_in_box(tile, size, projection)


def tile_as_object(thing: MapObject, tile: Tile, projection: Projection) -> np.ndarray:
    """Return the matrix from a tile's pixels to the map's."""
    size, alignment = size_as_object(thing, tile, projection), tile.tileset.objectalignment
    if alignment == "unspecified":
        alignment = "bottom" if projection.orientation == "isometric" else "bottomleft"
    across = 0 if alignment.endswith("left") else 1 if alignment.endswith("right") else 0.5
    down = 0 if alignment.startswith("top") else 1 if alignment.startswith("bottom") else 0.5
    box = _pose(thing.shape, projection.objects) @ moving(-across * size[0], -down * size[1])
    return box @ _tile_in_box(tile, size, projection)


def _tile_in_box(tile: Tile, box: Pixel, projection: Projection) -> np.ndarray:
    width, height = size_of(tile, projection)
    scale = np.array(box) / (width, height)
    if tile.tileset.fillmode == "preserve-aspect-fit":
        scale[:] = scale.min()
    centre = np.array(box) / 2 + scale * (tile.tileset.tileoffset.x, tile.tileset.tileoffset.y)
    turn = scaling(-1 if tile.gid & _MIRRORED else 1, -1 if tile.gid & _UPSIDE_DOWN else 1)
    if projection.orientation == "hexagonal":
        turn = (
            turning(60 * bool(tile.gid & _TRANSPOSED) + 120 * bool(tile.gid & _TURNED_120)) @ turn
        )
    elif tile.gid & _TRANSPOSED:
        turn = turn[:, [1, 0, 2]]
        centre += (box[1] - box[0]) / 2  # its bottom left stays where it was
    return moving(*centre) @ turn @ scaling(*scale) @ moving(-width / 2, -height / 2)


def _pose(shape: Shape, objects: np.ndarray) -> np.ndarray:
    """Return an object's matrix. It turns about its position as seen, after any projection."""
    return moving(*mapped(objects, np.array([shape.x, shape.y]))) @ turning(shape.rotation)


def outline_of(thing: MapObject, projection: Projection) -> Outline:
    """Return an object's outline. For a tile among diamonds, that is the one that it stands on."""
    if not (tile := thing.tile):
        return _drawn(thing.shape, projection.objects)
    (width, height), matrix = size_of(tile, projection), tile_as_object(thing, tile, projection)
    if not projection.geometry.diamonds:
        return Outline(corners(width, height)).through(matrix)
    depth = min(height, width * projection.cell[1] / projection.cell[0])
    diamond = np.array([(0.5, 0), (0, -0.5), (0.5, -1), (1, -0.5)]) * (width, depth) + (0, height)
    return Outline(diamond).through(matrix)


def outline_in_tile(shape: Shape, tile: Tile, projection: Projection) -> Outline:
    """Return the outline of a collision shape, in its tile's pixels."""
    grid, objects = tile.tileset.grid, scaling(1, 1)
    if grid.orientation != "isometric" or not grid.height:
        return _drawn(shape, objects)
    top = moving(grid.width / 2, size_of(tile, projection)[1] - grid.height)
    return _drawn(shape, isometric(grid.width, grid.height)).through(top)


def _drawn(shape: Shape, objects: np.ndarray) -> Outline:
    points, half = corners(shape.width, shape.height), np.array([shape.width, shape.height]) / 2
    if vertices := shape.polygon or shape.polyline:
        points = np.array([(point.x, point.y) for point in vertices])
    elif shape.point:
        points = np.zeros((1, 2))
    elif shape.ellipse or shape.capsule:
        radii = half if shape.ellipse else half.min()
        centres = half + (half - radii) * np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)])
        points = (centres[:, None] + radii * _QUARTERS).reshape(-1, 2)
    return Outline(points, not shape.polyline).through(_pose(shape, objects) @ objects)
