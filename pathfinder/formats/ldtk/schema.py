"""The parts of LDtk's JSON that bear on walls and art."""

from typing import Annotated, Any

import numpy as np
import pydantic
from pydantic import Field

from ..levels.parsing import Coordinate, Cosmetic, Length, Model, Share, Side

Pair = tuple[Coordinate, Coordinate]


class Part(Model):
    """LDtk starts the keys of derived values with two underscores, and writes null for none."""

    @pydantic.model_validator(mode="before")
    @classmethod
    def _plain(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        keys = sorted(given, key=lambda key: key.startswith("__"))  # a derived value prevails
        return {key.removeprefix("__"): given[key] for key in keys if given[key] is not None}


class Value(Part):
    value: int | None = None  # older projects number them by position
    identifier: str = ""
    color: Cosmetic[str] = ""
    group: int = Field(0, alias="groupUid")


class Group(Part):
    uid: int
    identifier: str = ""


class LayerDefinition(Part):
    uid: int
    values: list[Value] = Field([], alias="intGridValues")
    groups: list[Group] = Field([], alias="intGridValuesGroups")


class Tileset(Part):
    uid: int
    path: str = Field("", alias="relPath")
    tile_size: Side = Field(0, alias="tileGridSize")


class Definitions(Part):
    layers: list[LayerDefinition] = []
    tilesets: Cosmetic[list[Tileset]] = []


class Tile(Model):
    px: Pair
    src: Cosmetic[tuple[Side, Side]] = (0, 0)
    flips: Cosmetic[Annotated[int, Field(ge=0, le=3)]] = Field(0, alias="f")
    alpha: Cosmetic[Share] = Field(1, alias="a")


class Icon(Part):
    tileset: int = Field(alias="tilesetUid")
    x: Side
    y: Side
    w: Side = Field(gt=0)
    h: Side = Field(gt=0)


class Detail(Part):
    """One of the fields that a project gives its entities."""

    identifier: str = ""
    value: object = None


class Entity(Part):
    identifier: str
    px: Pair
    pivot: tuple[Share, Share] = (0, 0)
    width: Length = 0
    height: Length = 0
    tile: Cosmetic[Icon | None] = None
    fields: Cosmetic[list[Detail]] = Field([], alias="fieldInstances")

    @property
    def details(self) -> list[str]:
        return [f"{field.identifier} {field.value}" for field in self.fields if field.value]


class OlderCell(Model):
    index: int = Field(alias="coordId", ge=0)
    v: int = Field(ge=-1, lt=2**30)  # one less than its value


class Layer(Part):
    identifier: str
    type: str
    definition: int = Field(-1, alias="layerDefUid")
    width: int = Field(alias="cWid")
    height: int = Field(alias="cHei")
    cell: Side = Field(alias="gridSize", gt=0)
    x: Coordinate = Field(0, alias="pxTotalOffsetX")
    y: Coordinate = Field(0, alias="pxTotalOffsetY")
    values: list[Annotated[int, Field(ge=0, lt=2**31)]] | None = Field(None, alias="intGridCsv")
    older_values: list[OlderCell] | None = Field(None, alias="intGrid")
    drawn_tiles: list[Tile] = Field([], alias="gridTiles")
    rule_tiles: list[Tile] = Field([], alias="autoLayerTiles")
    entities: list[Entity] = Field([], alias="entityInstances")
    tileset: Cosmetic[int] = Field(-1, alias="tilesetDefUid")
    image: Cosmetic[str] = Field("", alias="tilesetRelPath")
    visible: Cosmetic[bool] = True
    opacity: Cosmetic[Share] = 1

    @property
    def tiles(self) -> list[Tile]:
        return self.rule_tiles + self.drawn_tiles

    def box(self, entity: Entity) -> np.ndarray:
        """Return an entity's top left and bottom right, in the level's pixels."""
        size = np.array([entity.width or self.cell, entity.height or self.cell])
        corner = np.add(entity.px, (self.x, self.y)) - size * entity.pivot
        return np.array([corner, corner + size])


class Backdrop(Part):
    corner: Pair = Field(alias="topLeftPx")
    scale: Pair
    box: tuple[Length, Length, Length, Length] = Field(alias="cropRect")


class Level(Part):
    layers: list[Layer] = Field(alias="layerInstances")  # from the top down
    pixels_high: Cosmetic[int] = Field(0, alias="pxHei")
    colour: Cosmetic[str] = Field("", alias="bgColor")
    image: Cosmetic[str] = Field("", alias="bgRelPath")
    backdrop: Cosmetic[Backdrop | None] = Field(None, alias="bgPos")


class Entry(Part):
    """A level in a project's list. The rest of it is checked only if it is chosen."""

    model_config = pydantic.ConfigDict(extra="allow")

    identifier: str
    file: str = Field("", alias="externalRelPath")


class World(Part):
    identifier: str = ""
    levels: list[Entry] = []


class Project(Part):
    definitions: Definitions = Field(default_factory=Definitions, alias="defs")
    levels: list[Entry] = []
    worlds: list[World] = []
