"""Which cells a Tiled layer's tiles and shapes fall on."""

import base64
import math
import zlib

import numpy as np
import zstandard

from ..errors import InputError, quoted
from .tiled_schema import Layer, Map, Shape

TILE_ID = 0x0FFFFFFF  # the bits above say how a tile is flipped

Window = tuple[slice, slice]


def tile_ids(tiled: Map, layer: Layer) -> np.ndarray:
    """uint32 [y, x]; 0 where there is no tile."""
    size = 4 * tiled.width * tiled.height
    try:
        if isinstance(layer.data, list):
            ids = np.array(layer.data, np.uint32)
        elif layer.encoding == "csv":
            ids = np.fromstring(layer.data, np.uint32, sep=",")
        else:
            ids = np.frombuffer(_inflate(layer, base64.b64decode(layer.data), size + 4), "<u4")
        return ids.reshape(tiled.height, tiled.width) & TILE_ID
    except InputError:
        raise
    except (TypeError, ValueError, OverflowError, zlib.error, zstandard.ZstdError):
        raise InputError(
            f"the layer {quoted(layer.name)} is damaged or does not hold {tiled.width} × "
            f"{tiled.height} tiles; save the map again from Tiled"
        ) from None


def _inflate(layer: Layer, packed: bytes, most: int) -> bytes:
    if layer.compression in ("zlib", "gzip"):
        return zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(packed, most)
    if layer.compression == "zstd":
        return zstandard.ZstdDecompressor().stream_reader(packed).read(most)
    if layer.compression:
        raise InputError(f"{quoted(layer.compression)} compression is not supported; choose zlib")
    return packed


def _anchor(alignment: str) -> tuple[float, float]:
    """Where a tile object's position lies within it, as shares of its width and height."""
    alignment = "bottomleft" if alignment == "unspecified" else alignment
    across = 0 if alignment.endswith("left") else 1 if alignment.endswith("right") else 0.5
    down = 0 if alignment.startswith("top") else 1 if alignment.startswith("bottom") else 0.5
    return across, down


def covered(tiled: Map, layer: Layer, shape: Shape, alignment: str) -> tuple[Window, np.ndarray]:
    """A window of the grid, and the cells in it whose centres the shape covers."""
    if shape.template or shape.capsule:
        raise InputError(
            f"object templates and capsules, as in the layer {quoted(layer.name)}, are not "
            "supported; detach the templates, and draw rectangles, ellipses or polygons"
        )
    across, down = _anchor(alignment) if shape.gid else (0, 0)
    size = np.array([shape.width, shape.height])
    outline = (np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) - (across, down)) * size
    if shape.polygon:
        outline = np.array([(point.x, point.y) for point in shape.polygon])
    cos, sin = (round(part(math.radians(shape.rotation)), 12) for part in (math.cos, math.sin))
    left, top = shape.x + layer.offsetx, shape.y + layer.offsety
    tile, cells = (tiled.tilewidth, tiled.tileheight), (tiled.width, tiled.height)
    outline = outline @ np.array([[cos, sin], [-sin, cos]]) + (left, top)
    x0, y0 = np.clip(np.floor(outline.min(axis=0) / tile), 0, cells).astype(int)
    x1, y1 = np.clip(np.ceil(outline.max(axis=0) / tile), 0, cells).astype(int)
    x, y = (np.arange(x0, x1) + 0.5) * tile[0], (np.arange(y0, y1)[:, None] + 0.5) * tile[1]
    window = slice(y0, y1), slice(x0, x1)
    if shape.ellipse and shape.width and shape.height:
        u = ((x - left) * cos + (y - top) * sin) / shape.width - 0.5
        v = ((y - top) * cos - (x - left) * sin) / shape.height - 0.5
        return window, u * u + v * v <= 0.25
    inside = np.zeros((y1 - y0, x1 - x0), bool)
    for (ax, ay), (bx, by) in zip(outline, np.roll(outline, 1, axis=0), strict=True):
        if ay != by:  # a ray to the right crosses the outline an odd number of times
            inside ^= ((ay <= y) != (by <= y)) & (x < ax + (y - ay) * (bx - ax) / (by - ay))
    return window, inside
