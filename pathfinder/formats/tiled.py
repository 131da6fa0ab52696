"""Tiled maps: decides which layers, tiles and shapes are walls, and what the rest cost."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import InputError, listed, quoted, unknown
from ..grid import Grid
from ..worlds.limits import check_size
from .draft import Draft, Request
from .files import blaming
from .tiled_cells import TILE_ID, Window, covered, tile_ids
from .tiled_schema import Layer, Map, Tileset, parse

_WALL_WORD = re.compile(r"(collision|collider|collide|wall|obstacle)s?")
_NOT_WALLS = {"no", "non", "not", "shadow", "shadows", "decor", "decoration", "decorations"}
_WHOLE: Window = (slice(None), slice(None))

Properties = dict[str, Any]


class WallsNeeded(InputError):
    """Nothing in the map marks walls. The user may choose one of `layers`."""

    layers: tuple[str, ...] = ()


def read(path: Path, request: Request) -> Draft:
    tiled = parse(path, Map)
    if tiled.orientation != "orthogonal":
        raise InputError(
            f"{quoted(tiled.orientation)} maps are not supported; use an orthogonal one"
        )
    if tiled.infinite:
        raise InputError("infinite maps are not supported; untick Infinite in the map's properties")
    check_size(tiled.width, tiled.height)
    files = [path.parent / tileset.source for tileset in tiled.tilesets if tileset.source]
    tilesets = [_resolved(path, tileset) for tileset in tiled.tilesets]
    layers = list(_flattened(tiled.layers, (), 0, 0))
    names = tuple(dict.fromkeys(name for trail, _ in layers for name in trail))
    chosen = request.take("walls", [None])[0]
    if chosen is not None and chosen not in names:
        alike = [name for name in names if name.lower() == str(chosen).lower()]
        if len(alike) != 1:
            raise unknown("layer", chosen, names or ["no layers"])
        chosen = alike[0]
    costs = np.ones((tiled.height, tiled.width), np.uint8)
    walls, marked, notes = np.zeros(costs.shape, bool), False, []
    for trail, layer in layers:
        is_walls = any(map(_sounds_like_walls, trail)) if chosen is None else chosen in trail
        marked |= is_walls
        if is_walls and chosen is None:
            notes.append(f"Took the layer {quoted(layer.name)} as walls.")
        if layer.type == "tilelayer" and (layer.offsetx or layer.offsety):
            notes.append(f"The offset of the layer {quoted(layer.name)} is ignored.")
        if is_walls and any(shape.polyline for shape in layer.objects):
            notes.append(f"The lines in {quoted(layer.name)} have no area, so they block nothing.")
        for properties, window, cells in _patches(tiled, tilesets, layer, is_walls):
            if is_walls or (chosen is None and _is_solid(properties)):
                walls[window] |= cells
                marked = True
            elif "cost" in properties:
                costs[window][cells] = _cost(properties["cost"], layer)
                marked = True
    if chosen is None and any(tile.objectgroup for ts in tilesets for tile in ts.tiles):
        notes.append("Collision shapes inside tiles are not supported, and block nothing.")
    if not marked:
        error = WallsNeeded(
            "nothing in this map marks walls; say which layer does, with --walls LAYER or walls=. "
            f"Its layers are {listed(map(quoted, names), 'and') if names else 'none'}"
        )
        error.layers = names
        raise error
    return Draft(Grid(costs * ~walls), notes=tuple(notes), files=tuple(files))


def _resolved(path: Path, tileset: Tileset) -> Tileset:
    if not tileset.source:
        return tileset
    with blaming(path.parent / tileset.source):
        external = parse(path.parent / tileset.source, Tileset)
    return external.model_copy(update={"firstgid": tileset.firstgid})


def _flattened(
    layers: list[Layer], trail: tuple[str, ...], x: float, y: float
) -> Iterator[tuple[tuple[str, ...], Layer]]:
    """Tile and object layers from the bottom up, each with the names of its groups and itself."""
    for layer in layers:
        names, offset = (*trail, layer.name), (x + layer.offsetx, y + layer.offsety)
        if layer.type == "group":
            yield from _flattened(layer.layers, names, *offset)
        elif layer.type in ("tilelayer", "objectgroup"):
            yield names, layer.model_copy(update={"offsetx": offset[0], "offsety": offset[1]})


def _patches(
    tiled: Map, tilesets: list[Tileset], layer: Layer, is_walls: bool
) -> Iterator[tuple[Properties, Window, np.ndarray]]:
    """The parts of a layer that bear on the grid: their properties, and the cells they cover."""
    tiles = {ts.firstgid + tile.id: tile.properties for ts in tilesets for tile in ts.tiles}
    if layer.type == "tilelayer":
        ids = tile_ids(tiled, layer)
        if is_walls or _matters(layer.properties):
            yield layer.properties, _WHOLE, ids != 0
        alike: dict[str, list[int]] = {}
        for gid, properties in tiles.items():
            if _matters(properties):
                alike.setdefault(repr((_is_solid(properties), properties.get("cost"))), []).append(
                    gid
                )
        for gids in alike.values():
            if (cells := np.isin(ids, gids)).any():
                yield tiles[gids[0]], _WHOLE, cells
    for shape in layer.objects:
        gid = shape.gid & TILE_ID
        properties = layer.properties | tiles.get(gid, {}) | shape.properties
        if is_walls or _matters(properties):
            owner = max(
                (ts for ts in tilesets if ts.firstgid <= gid),
                key=lambda ts: ts.firstgid,
                default=Tileset(),
            )
            yield properties, *covered(tiled, layer, shape, owner.objectalignment)


def _sounds_like_walls(name: str) -> bool:
    words = set(re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()))
    return any(map(_WALL_WORD.fullmatch, words)) and not words & _NOT_WALLS


def _is_solid(properties: Properties) -> bool:
    return any(str(properties.get(key)).lower() in ("true", "1") for key in ("collides", "solid"))


def _matters(properties: Properties) -> bool:
    return "cost" in properties or _is_solid(properties)


def _cost(value: Any, layer: Layer) -> int:
    if re.fullmatch(r"[0-9]{1,3}(\.0*)?", str(value)) and float(value) <= 255:
        return int(float(value))
    raise InputError(
        f"a cost in the layer {quoted(layer.name)} is {quoted(value)}; "
        "give a whole number from 0 (a wall) to 255"
    )
