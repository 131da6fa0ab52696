"""The parts of Tiled's maps and tilesets that bear on walls and costs, from its JSON or XML."""

import json
from pathlib import Path
from typing import Any, TypeVar
from xml.etree import ElementTree

import pydantic

from ..errors import InputError
from ..worlds.limits import MAX_NESTING
from .files import LineError, read_bytes
from .yaml_file import explain


class _Part(pydantic.BaseModel):
    model_config = pydantic.ConfigDict(allow_inf_nan=False, defer_build=True)

    properties: dict[str, Any] = {}

    @pydantic.field_validator("properties", mode="before")
    @classmethod
    def _by_name(cls, given: Any) -> Any:
        if isinstance(given, list) and all(isinstance(entry, dict) for entry in given):
            given = {str(entry.get("name")): entry.get("value") for entry in given}
        return {str(k).lower(): v for k, v in given.items()} if isinstance(given, dict) else given


class Point(_Part):
    x: float = pydantic.Field(0, ge=-1e9, le=1e9)
    y: float = pydantic.Field(0, ge=-1e9, le=1e9)


class Shape(Point):
    width: float = pydantic.Field(0, ge=0, le=1e9)
    height: float = pydantic.Field(0, ge=0, le=1e9)
    rotation: float = 0
    gid: int = 0
    ellipse: bool = False
    capsule: bool = False
    polygon: list[Point] = []
    polyline: list[Point] = []
    template: str = ""


class Layer(_Part):
    type: str
    name: str = ""
    offsetx: float = pydantic.Field(0, ge=-1e9, le=1e9)
    offsety: float = pydantic.Field(0, ge=-1e9, le=1e9)
    data: Any = None
    encoding: str = "csv"
    compression: str = ""
    objects: list[Shape] = []
    layers: list["Layer"] = []


class Tile(_Part):
    id: int = pydantic.Field(ge=0, lt=2**28)
    objectgroup: Any = None  # collision shapes within the tile


class Tileset(_Part):
    firstgid: int = pydantic.Field(1, ge=1, lt=2**28)
    source: str = ""
    objectalignment: str = "unspecified"
    tiles: list[Tile] = []

    @pydantic.model_validator(mode="before")
    @classmethod
    def _before_tiled_1_2(cls, given: Any) -> Any:
        """Tiles were then keyed by id, with their properties in a mapping of their own."""
        if isinstance(given, dict) and not isinstance(given.get("tiles"), list):
            older = given.get("tileproperties")
            pairs = older.items() if isinstance(older, dict) else ()
            return given | {"tiles": [{"id": id_, "properties": own} for id_, own in pairs]}
        return given


class Map(_Part):
    orientation: str
    infinite: bool = False
    width: int
    height: int
    tilewidth: int = pydantic.Field(gt=0, le=2**20)
    tileheight: int = pydantic.Field(gt=0, le=2**20)
    layers: list[Layer] = []
    tilesets: list[Tileset] = []


Part = TypeVar("Part", bound=_Part)

_LAYERS = {"layer": "tilelayer", "objectgroup": "objectgroup", "group": "group"}
_LISTS = {"tileset": "tilesets", "tile": "tiles", "object": "objects"}


def parse(path: Path, model: type[Part]) -> Part:
    source = read_bytes(path)
    try:
        if path.suffix.lower() in (".tmx", ".tsx", ".xml"):
            return model.model_validate(_as_json(ElementTree.fromstring(source.lstrip()), 0))
        return model.model_validate(json.loads(source))
    except InputError:
        raise
    except pydantic.ValidationError as errors:
        raise InputError(f"this is not as Tiled saves it: {explain(errors)[0]}") from None
    except (ElementTree.ParseError, ValueError, LookupError, RecursionError) as error:
        line = getattr(error, "lineno", None) or getattr(error, "position", [None])[0]
        raise LineError(
            f"the file is cut short or damaged ({error}); save it again from Tiled", line
        ) from None


def _as_json(element: ElementTree.Element, depth: int) -> dict[str, Any]:
    """An XML element in the shape that Tiled's JSON gives the same thing."""
    if depth > MAX_NESTING:
        raise InputError(f"groups are nested over {MAX_NESTING} deep; flatten them")
    part: dict[str, Any] = {**element.attrib, "layers": [], **{key: [] for key in _LISTS.values()}}
    for child in element:
        if child.tag == "objectgroup" and element.tag == "tile":
            part["objectgroup"] = len(child) > 0
        elif child.tag in _LAYERS:
            part["layers"].append(_as_json(child, depth + 1) | {"type": _LAYERS[child.tag]})
        elif child.tag in _LISTS:
            part[_LISTS[child.tag]].append(_as_json(child, depth + 1))
        elif child.tag == "properties":
            part["properties"] = [entry.attrib for entry in child]
        elif child.tag == "data":
            tiles = ",".join(tile.get("gid", "0") for tile in child)
            part |= {**child.attrib, "data": child.text if "encoding" in child.attrib else tiles}
        elif child.tag in ("polygon", "polyline"):
            pairs = (pair.split(",") for pair in child.get("points", "").split())
            part[child.tag] = [{"x": x, "y": y} for x, y in pairs]
        elif child.tag in ("ellipse", "capsule"):
            part[child.tag] = True
    return part
