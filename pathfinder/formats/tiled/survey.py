"""Goes through a map's layers from the bottom up, deciding what each tile and object is."""

import math
from collections import defaultdict
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from ...errors import InputError, quoted
from ..levels.affine import corners, mapped, moving
from ..levels.budget import CALL, Budget
from ..levels.markers import Marker, is_endpoint
from ..levels.names import denies_walls, is_only_a_wall, sounds_like_walls
from . import placing
from .footprints import NOTHING, ONE_CELL, Footprint, block, footprint_of
from .level import Leaf, Level
from .placing import Outline
from .properties import Classes, Properties, cost_in, solidity
from .sources import Thing, Tile
from .terrain import WALL, Terrain


class Role(NamedTuple):
    """What a layer is for."""

    leaf: Leaf
    properties: Properties  # with those of its groups
    is_walls: bool  # everything in it is a wall
    may_block: bool  # its tiles and objects may be walls on their own account


class Survey:
    """`findings` holds, for each kind of thing that deserves a note, the names that it concerns."""

    def __init__(self, level: Level, chosen: set[str] | None) -> None:
        self._level, self._chosen, self._budget = level, chosen, Budget()
        self.classes = Classes(level.path, level.sources)
        self.terrain = Terrain(level.geometry, self._budget)
        self.markers: list[Marker] = []
        self.findings: dict[str, list[str]] = defaultdict(list)
        self.is_marked = False  # something says where walls are, or what cells cost
        for leaf in level.leaves:
            if leaf.layer.type == "tilelayer":
                self._survey_tiles(self._role(leaf))
            elif leaf.layer.type == "objectgroup":
                self._survey_objects(self._role(leaf))

    def _role(self, leaf: Leaf) -> Role:
        properties: Properties = {}
        is_walls, may_block, is_by_name = False, True, False
        for layer in leaf.trail:  # a layer overrules its group
            properties |= (own := self.classes.of(layer))
            if (is_solid := solidity(own)) is not None:
                is_walls, may_block, is_by_name = is_solid, True, False
            elif sounds_like_walls(layer.name) or sounds_like_walls(layer.of_class):
                is_walls = may_block = is_by_name = True
            elif denies_walls(layer.name):
                is_walls = may_block = is_by_name = False
        if self._chosen is not None:
            is_walls, may_block = any(layer.name in self._chosen for layer in leaf.trail), False
        elif is_by_name:
            self.findings["named"].append(leaf.layer.name)
        self.is_marked |= is_walls
        return Role(leaf, properties, is_walls, may_block)

    def _is_solid(self, role: Role, own: Properties, names: tuple[str, ...]) -> bool | None:
        """On its own account; None if nothing says."""
        if self._chosen is not None:
            return None
        is_solid = solidity(own)
        if is_solid is None and role.may_block and any(map(is_only_a_wall, names)):
            self.findings["called"].append(role.leaf.layer.name)
            is_solid = True
        self.is_marked |= bool(is_solid)
        return is_solid

    def _cost(self, role: Role, own: Properties) -> float | None:
        if (cost := cost_in(role.properties | own, role.leaf.layer.name)) is not None:
            self.findings["costs"].append(role.leaf.layer.name)
            self.is_marked = True
        return cost

    def _footprint(self, outlines: list[Outline]) -> Footprint:
        return footprint_of(outlines, self._level.geometry, self._budget)

    def _collision(self, tile: Tile, matrix: np.ndarray) -> list[Outline]:
        """The shapes that are drawn inside a tile, apart from those that say they do not block."""
        level, shapes = (
            self._level,
            tile.entry.objectgroup.objects if tile.entry.objectgroup else [],
        )
        self._budget.spend(10 * CALL * len(shapes))
        things = (level.templates.thing(shape, tile.home) for shape in shapes)
        return [
            placing.outline_in_tile(thing.shape, tile, level.projection).through(matrix)
            for thing in things
            if not thing.shape.point and solidity(self.classes.of_thing(thing)) is not False
        ]

    def _shapes_as_walls(self, role: Role, tile: Tile, matrix: np.ndarray) -> Footprint:
        if not (role.may_block and (outlines := self._collision(tile, matrix))):
            return NOTHING
        self.findings["shapes"].append(role.leaf.layer.name)
        footprint = self._footprint(outlines)
        self.is_marked |= not footprint.is_empty
        return footprint

    def _narrowed(self, tile: Tile, matrix: np.ndarray) -> Footprint:
        """A wall tile that is larger than a cell, such as a tree, blocks only with its shapes."""
        projection = self._level.projection
        size = np.ptp(mapped(matrix, corners(*placing.size_of(tile, projection))), axis=0)
        is_large = (size > np.multiply(projection.cell, 1.5)).any()
        return self._footprint(self._collision(tile, matrix)) if is_large else NOTHING

    def _survey_tiles(self, role: Role) -> None:
        leaf = role.leaf
        if self._level.projection.orientation != "orthogonal" and leaf.offset.any():
            self.findings["raised"].append(leaf.layer.name)
        effects_of = cache(partial(self._tile_effects, role))
        for x, y, gids in self._level.bands(leaf.layer, self._budget):
            alike: dict[float, list[int]] = defaultdict(list)
            stamps = []
            for gid in np.unique(gids).tolist():
                for footprint, cost in effects_of(gid) if gid else ():
                    if footprint is ONE_CELL:
                        alike[cost].append(gid)
                    else:
                        stamps.append((gid, footprint, cost))
            for cost, members in alike.items():
                self.terrain.fill(x, y, np.isin(gids, members, kind="sort"), cost)
            for gid, footprint, cost in stamps:
                self._budget.spend(gids.size / 4)
                self.terrain.stamp(footprint, np.argwhere(gids == gid)[:, ::-1] + (x, y), cost)

    def _tile_effects(self, role: Role, gid: int) -> list[tuple[Footprint, float]]:
        self._budget.spend(10 * CALL)
        level, tile = self._level, self._level.tilesets.tile(gid)
        own = self.classes.of(tile.entry)
        if tile.entry.of_class and not role.is_walls and not self.classes.members:
            self.findings["classless"].append(tile.entry.of_class)
        is_solid = role.is_walls or self._is_solid(role, own, (tile.entry.of_class,))
        cost = WALL if is_solid else self._cost(role, own)
        if cost is None and not tile.entry.objectgroup:
            return []
        matrix = placing.tile_in_layer(tile, level.projection)
        if level.projection.orientation == "orthogonal":
            matrix = moving(*role.leaf.offset) @ matrix
        placed = moving(*level.geometry.zero) @ matrix
        if is_solid and not (shapes := self._narrowed(tile, placed)).is_empty:
            return [(shapes, WALL)]
        effects = [] if cost is None else [(self._cells_under(role, tile, matrix), cost)]
        if is_solid is None and not (shapes := self._shapes_as_walls(role, tile, placed)).is_empty:
            is_plain = np.array_equal(shapes.runs, ONE_CELL.runs) and not len(shapes.cuts)
            effects.append((ONE_CELL if is_plain else shapes, WALL))
        return effects

    def _cells_under(self, role: Role, tile: Tile, matrix: np.ndarray) -> Footprint:
        """At least one. Only among squares does a larger image mean more ground, and not height."""
        projection, geometry = self._level.projection, self._level.geometry
        box = mapped(matrix, corners(*placing.size_of(tile, projection))) / projection.cell
        if projection.orientation != "orthogonal":
            if np.ptp(box[:, 0]) >= 2:
                self.findings["wide"].append(role.leaf.layer.name)
            return ONE_CELL
        reach = geometry.width + geometry.height
        (left, right), (top, bottom) = (
            _whole_cells(ends.min(), ends.max()) for ends in np.clip(box, -reach, reach).T
        )
        if (left, top, right, bottom) == (0, 0, 1, 1):
            return ONE_CELL
        self.findings["large"].append(role.leaf.layer.name)
        self._budget.spend(50 * (bottom - top))
        return block(left, top, right, bottom)

    def _survey_objects(self, role: Role) -> None:
        things = self._level.things(role.leaf.layer)
        are_named = any(sounds_like_walls(name) for thing in things for name in thing.names)
        for thing in things:
            self._budget.spend(CALL + 20 * len(thing.shape.properties))
            own, names = self.classes.of_thing(thing), thing.names
            if is_endpoint(names):
                points = self._outline(role, thing).points
                self.markers.append(Marker(names, (points.min(axis=0) + points.max(axis=0)) / 2))
            is_solid = self._is_solid(
                role._replace(may_block=False) if role.is_walls else role, own, names
            )
            if role.is_walls:
                is_other = are_named and any(names) and not any(map(sounds_like_walls, names))
                is_marker = is_other or is_endpoint(names) or thing.shape.text is not None
                is_solid = said if (said := solidity(own)) is not None else not is_marker
                if not is_solid:
                    self.findings["markers"].append(next(filter(None, names), "unnamed"))
            if is_solid:
                self._block(role, thing)
                continue
            if (cost := self._cost(role, own)) is not None:
                self.terrain.cover(self._footprint([self._outline(role, thing)]), cost)
            if thing.tile and is_solid is None and not is_endpoint(names):
                matrix = self._matrix(role, thing, thing.tile)
                self.terrain.cover(self._shapes_as_walls(role, thing.tile, matrix), WALL)

    def _block(self, role: Role, thing: Thing) -> None:
        if not thing.is_whole:
            raise InputError(
                f"a wall in the layer {quoted(role.leaf.layer.name)} is made from the template "
                f"{quoted(thing.shape.template)}, which is missing or damaged; put it back, or "
                "detach the object in Tiled"
            )
        tile = thing.tile
        footprint = self._narrowed(tile, self._matrix(role, thing, tile)) if tile else NOTHING
        if footprint.is_empty:
            footprint = self._footprint([self._outline(role, thing)])
        if footprint.is_empty:
            self.findings["small"].append(role.leaf.layer.name)
        self.terrain.cover(footprint, WALL)

    def _outline(self, role: Role, thing: Thing) -> Outline:
        return placing.outline_of(thing, self._level.projection).through(moving(*role.leaf.offset))

    def _matrix(self, role: Role, thing: Thing, tile: Tile) -> np.ndarray:
        matrix = placing.tile_as_object(thing, tile, self._level.projection)
        return moving(*role.leaf.offset) @ matrix


def _whole_cells(low: float, high: float) -> tuple[int, int]:
    """The range of whole numbers strictly between two ends, or else the one nearest their middle."""
    first, end = math.floor(low + 1e-6) + 1, math.ceil(high - 1e-6)
    if first < end:
        return first, end
    middle = (low + high) / 2
    nearest = int(math.copysign(math.ceil(abs(middle) - 0.5 - 1e-6), middle))
    return nearest, nearest + 1
