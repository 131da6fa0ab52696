"""Decides which of a level's values, tiles and entities are walls."""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...errors import InputError, quoted
from ...frames import PixelFrame
from ...grid import Grid
from ...scene import Choices
from ...worlds.geometry import Geometry
from ..draft import Draft, Request
from ..levels.budget import CALL, Budget
from ..levels.markers import Marker, place_endpoints, sign_of
from ..levels.names import (
    NO_WALLS,
    WallsNeeded,
    chosen_from,
    denies_walls,
    is_floor,
    is_only_a_wall,
    is_touched,
    is_walked_on,
    matching,
    may_be_walls,
    some_of,
    sounds_like_walls,
)
from .painting import paint
from .project import Opened, geometry_of, open_level, values_of
from .schema import Layer


class Kind(NamedTuple):
    """What can be chosen as walls: one value or one kind of entity in a layer, or all its tiles."""

    layer: Layer
    key: int | str | None
    name: str = ""  # none for tiles, and perhaps none for a value
    group: str = ""

    @property
    def label(self) -> str:
        layer = self.layer.identifier
        return layer if self.key is None else f"{layer}/{self.name or self.key}"

    @property
    def aliases(self) -> list[str]:
        """Return all that `walls` may call it."""
        layer, own = self.layer.identifier, [self.name, self.group, str(self.key or "")]
        return [layer, *(prefix + name for name in own if name for prefix in (f"{layer}/", ""))]


def read(path: Path, request: Request) -> Draft:
    wanted_level, wanted_walls = request.take("level"), request.take("walls")
    opened, budget = open_level(path, wanted_level), Budget()
    kinds = [list(_kinds(opened, layer, budget)) for layer in opened.level.layers]
    notes = opened.notes
    if wanted_walls is None:
        walls = _likely_walls(kinds)
        if cause := _cause_to_ask(opened, kinds, walls):
            raise WallsNeeded.among(_names(kinds), cause)
        notes += (_explanation(kinds, walls),)
    else:
        everything = [kind for some in kinds for kind in some]
        aliases = list(dict.fromkeys(alias for kind in everything for alias in kind.aliases))
        named = [
            text for text in wanted_walls if text.lower() != NO_WALLS or matching(aliases, text)
        ]
        chosen = chosen_from(aliases, named, "layer or value")
        walls = [kind for kind in everything if chosen.intersection(kind.aliases)]
    if not (layers := [kind.layer for kind in walls] or opened.level.layers):
        raise InputError("this level has no layers, and so no cells; add a layer in LDtk")
    ruling = min(layers, key=lambda each: (each.type != "IntGrid", each.cell))
    geometry = geometry_of(ruling)
    if len({(layer.cell, layer.x, layer.y) for layer in opened.level.layers if layer.values}) > 1:
        notes += (f"The cells are those of {ruling.identifier!r}, of {ruling.cell} pixels a side.",)
    blocked = np.zeros((geometry.height, geometry.width), bool)
    for layer in opened.level.layers:
        budget.spend(20 * len(walls))
        if keys := {kind.key for kind in walls if kind.layer is layer}:
            _block(blocked, geometry, layer, keys, budget)
    files = *opened.files, *filter(os.path.isfile, opened.pictures())
    draft = Draft(Grid(~blocked), notes=notes, files=files)
    draft._art = partial(paint, path.absolute(), wanted_level, geometry)
    draft.frame = PixelFrame._of_level(geometry, opened.level.pixels_high or None)
    draft._choices = Choices(_names(kinds), _names(kinds, walls), opened.levels, opened.name)
    markers = [
        Marker(sign, layer.box(entity).mean(axis=0))
        for layer in opened.level.layers
        for entity in layer.entities
        if (sign := sign_of([entity.identifier], [layer.identifier, *entity.details]))
    ]
    place_endpoints(draft, markers, geometry)
    return draft


def _kinds(opened: Opened, layer: Layer, budget: Budget) -> Iterator[Kind]:
    if layer.type == "IntGrid":
        legend = opened.legend(layer)
        groups = {group.uid: group.identifier for group in opened.definition(layer).groups}
        budget.spend(CALL * len(legend) + 10 * len(opened.definitions.layers))
        for number in sorted({*legend, *(layer.values or ())} - {0}) or [1]:
            value = legend.get(number)
            names = (value.identifier, groups.get(value.group, "")) if value else ()
            yield Kind(layer, number, *names)
    elif layer.type == "Entities":
        names_used = dict.fromkeys(entity.identifier for entity in layer.entities)
        yield from (Kind(layer, name, name) for name in names_used if not sign_of([name]))
    else:
        yield Kind(layer, None)


def _likely_walls(kinds: list[list[Kind]]) -> list[Kind]:
    """Return the likely walls. Tiles that rules place come last, as they are mostly art."""
    grids = [some for some in kinds if some and some[0].layer.type == "IntGrid"]
    others = [kind for some in kinds for kind in some if kind.layer.type != "IntGrid"]
    walls = [kind for some in grids for kind in some if _is_wall_value(kind)]
    tiles = [k for k in others if k.key is None and sounds_like_walls(k.layer.identifier)]
    drawn = [k for k in tiles if k.layer.drawn_tiles and is_only_a_wall(k.layer.identifier)]
    walls = walls + drawn if walls else tiles
    if not walls and len(grids) == len(grids[0] if grids else ()) == 1:
        (only,) = grids[0]
        name = only.layer.identifier
        walls = [] if only.name or is_floor(name) or is_walked_on(name) else [only]
    entities = (kind for kind in others if kind.name)
    return walls + [
        k for k in entities if is_only_a_wall(k.name) or sounds_like_walls(k.layer.identifier)
    ]


def _is_wall_value(kind: Kind) -> bool:
    layer = kind.layer.identifier
    if sounds_like_walls(kind.name) or sounds_like_walls(kind.group):
        return not denies_walls(layer)
    return sounds_like_walls(layer) and not is_walked_on(kind.name)


def _cause_to_ask(opened: Opened, kinds: list[list[Kind]], walls: list[Kind]) -> str | None:
    if not opened.has_project and len({k.key for k in walls if k.layer.type == "IntGrid"}) > 1:
        return "this level's project was not found, and only that says what its values are"
    for kind in () if walls else (kind for some in kinds for kind in some):
        if _might_be_walls(kind):
            return f"nothing in this level marks walls, but {quoted(kind.label)} may be some"
    return None


def _might_be_walls(kind: Kind) -> bool:
    layer = kind.layer
    names = kind.name, layer.identifier
    if any(is_touched(name) or (is_walked_on(name) and not is_floor(name)) for name in names):
        return False
    if layer.type == "IntGrid":
        cells = values_of(layer) == kind.key
        return bool(cells.any() and not cells.all())
    if layer.type == "Entities":
        return True
    is_full = len({tile.px for tile in layer.tiles}) >= layer.width * layer.height
    return may_be_walls(layer.identifier, len({tile.src for tile in layer.tiles}), is_full)


def _names(kinds: list[list[Kind]], among: list[Kind] | None = None) -> tuple[str, ...]:
    """Return the names as they are offered to choose from."""
    wanted = None if among is None else {kind.label for kind in among}
    names = (
        kind.label if len(some) > 1 else kind.layer.identifier
        for some in kinds
        for kind in some
        if wanted is None or kind.label in wanted
    )
    return tuple(dict.fromkeys(names))


def _explanation(kinds: list[list[Kind]], walls: list[Kind]) -> str:
    taken = dict.fromkeys(kind.label for kind in walls)
    values = (kind.label for some in kinds for kind in some if kind.layer.type == "IntGrid")
    left = [label for label in values if label not in taken]
    rest = f", and left {some_of(left)} free" if left else ""
    return f"Took {some_of(taken)} as walls{rest}; --walls chooses other layers or values."


def _block(
    blocked: np.ndarray,
    geometry: Geometry,
    layer: Layer,
    keys: set[int | str | None],
    budget: Budget,
) -> None:
    """Block the cells whose centres lie in those parts of a layer."""
    size = geometry.across[0]
    if layer.type == "IntGrid":
        budget.spend(4 * (blocked.size + layer.width * layer.height))
        marked = np.pad(np.isin(values_of(layer), np.array(list(keys))), (0, 1))
        rows, columns = (
            np.clip((first + size * np.arange(count) - offset) // layer.cell, -1, most).astype(int)
            for first, count, offset, most in (
                (geometry.origin[1], geometry.height, layer.y, layer.height),
                (geometry.origin[0], geometry.width, layer.x, layer.width),
            )
        )
        blocked |= marked[np.ix_(rows, columns)]  # beyond either end lies the padding
        return
    square = np.add((layer.x, layer.y), [[0], [layer.cell]])
    boxes = [layer.box(entity) for entity in layer.entities if entity.identifier in keys]
    boxes += [np.add(tile.px, square) for tile in layer.tiles]
    ends = np.ceil((np.reshape(boxes, (-1, 2, 2)) - geometry.origin) / size)
    for (left, top), (right, bottom) in np.maximum(ends, 0).astype(int).tolist():
        budget.spend(blocked[top:bottom, left:right].size / 4)
        blocked[top:bottom, left:right] = True
