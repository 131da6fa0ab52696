"""Finds one level of a project, with the definitions that it relies on."""

import json
import os
import re
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ...errors import InputError, quoted, similar
from ...worlds.geometry import Geometry
from ...worlds.limits import check_size
from ..files import blaming, read_bytes
from ..levels.names import some_of
from ..levels.parsing import beside, checked, parse
from .schema import Definitions, Entry, Layer, LayerDefinition, Level, Project, Value


class Opened(NamedTuple):
    level: Level
    definitions: Definitions
    home: Path  # the project's file, from which its images are named
    files: tuple[Path, ...] = ()  # any others that were read
    notes: tuple[str, ...] = ()
    levels: tuple[str, ...] = ()  # the names of all in the project
    name: str = ""  # among those
    has_project: bool = True

    def pictures(self) -> list[Path]:
        names = [tileset.path for tileset in self.definitions.tilesets]
        names += [self.level.image, *(layer.image for layer in self.level.layers)]
        return [beside(self.home, name) for name in dict.fromkeys(names) if name]

    def definition(self, layer: Layer) -> LayerDefinition:
        found = (entry for entry in self.definitions.layers if entry.uid == layer.definition)
        return next(found, LayerDefinition(uid=-1))

    def legend(self, layer: Layer) -> dict[int, Value]:
        values = enumerate(self.definition(layer).values, 1)
        return {entry.value or position: entry for position, entry in values}


def is_ldtk(path: Path) -> bool:
    """Return whether a .json file is LDtk's, and not Tiled's."""
    return bool(re.search(rb'"(layerInstances|jsonVersion)"\s*:', read_bytes(path)))


def open_level(path: Path, wanted: str | int | None) -> Opened:
    data = parse(path, json.loads, "LDtk")
    if isinstance(data, dict) and "layerInstances" in data:
        if wanted is not None:
            raise InputError("this file holds one level; leave out level, or open its project")
        return _with_its_project(path, checked(data, Level, "LDtk"))
    project = checked(data, Project, "LDtk")
    entries = [("", entry) for entry in project.levels]
    entries += [(world.identifier, entry) for world in project.worlds for entry in world.levels]
    if not entries:
        raise InputError("this project has no levels; draw one in LDtk")
    has_worlds = len({world for world, _ in entries}) > 1
    names = [(f"{world}/" if has_worlds else "") + entry.identifier for world, entry in entries]
    index = 0 if wanted is None else _index(names, wanted)
    notes: tuple[str, ...] = ()
    if wanted is None and len(names) > 1:
        notes = (
            f"Opened the first level, {quoted(names[0])}; --level chooses among the others, by "
            f"name or by number from 0: {some_of(names[1:])}.",
        )
    level, files = _level(path, entries[index][1])
    return Opened(level, project.definitions, path, files, notes, tuple(names), names[index])


def _index(names: list[str], wanted: Any) -> int:
    text = str(wanted)
    exact = [index for index, name in enumerate(names) if name == text]
    alike = [i for i, name in enumerate(names) if f"/{name.lower()}".endswith(f"/{text.lower()}")]
    numbered = [index for index in range(len(names)) if str(index) == text]
    if len(found := exact or alike or numbered) == 1:
        return found[0]
    if found:
        choices = some_of(names[index] for index in found)
        raise InputError(f"several levels are called {quoted(text)}; choose among {choices}")
    hint = f"did you mean {close!r}? Give" if (close := similar(text, names)) else "give"
    raise InputError(
        f"unknown level {quoted(wanted)}; {hint} a number from 0 to {len(names) - 1}, or a name: "
        f"{some_of(names)}"
    )


def _level(path: Path, entry: Entry) -> tuple[Level, tuple[Path, ...]]:
    if not entry.file:
        return checked(entry.model_extra, Level, "LDtk"), ()
    with blaming(file := beside(path, entry.file)):
        return checked(parse(file, json.loads, "LDtk"), Level, "LDtk"), (file,)


def _with_its_project(path: Path, level: Level) -> Opened:
    """Open a separate level with its project, after which LDtk names the level's folder."""
    folder = path.resolve().parent
    for home in (folder.parent / f"{folder.name}{suffix}" for suffix in (".ldtk", ".json")):
        if os.path.isfile(home):  # noqa: PTH113
            with blaming(home):
                project = checked(parse(home, json.loads, "LDtk"), Project, "LDtk")
            return Opened(level, project.definitions, home, (home,))
    note = f"Found no project {folder.name}.ldtk beside this level's folder, to name its values."
    return Opened(level, Definitions(), folder, notes=(note,), has_project=False)


def geometry_of(layer: Layer) -> Geometry:
    check_size(layer.width, layer.height)
    centre = layer.x + layer.cell / 2, layer.y + layer.cell / 2
    return Geometry(layer.width, layer.height, centre, (layer.cell, 0), (0, layer.cell))


def values_of(layer: Layer) -> np.ndarray:
    """Return an IntGrid layer as int32 [y, x], with 0 for an empty cell."""
    check_size(layer.width, layer.height)
    count, older = layer.width * layer.height, layer.older_values
    if layer.values is not None and len(layer.values) == count:
        return np.array(layer.values, np.int32).reshape(layer.height, layer.width)
    if layer.values is None and older is not None and all(cell.index < count for cell in older):
        values = np.zeros((layer.height, layer.width), np.int32)
        values.flat[[cell.index for cell in older]] = [cell.v + 1 for cell in older]
        return values
    raise InputError(
        f"the layer {quoted(layer.identifier)} does not hold {layer.width} × {layer.height} "
        "values; save the project again from LDtk"
    )
