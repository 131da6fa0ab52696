"""The scenes, lessons and presets that come with the package."""

import atexit
import functools
import re
import shutil
import tempfile
from importlib import resources
from importlib.resources.abc import Traversable
from itertools import groupby
from pathlib import Path
from typing import Any

import yaml

from ..errors import unknown
from ..wording import capital

OPENING_SCENE = "marsh"  # of the app
_NUMBERED = re.compile(r"^[0-9]+-")
_UNIT = re.compile(r"[0-9]{1,2}-")  # a folder such as 2025-spring is a course of its own


@functools.cache
def _folder() -> Path:
    scenes = resources.files("pathfinder.scenes")
    if isinstance(scenes, Path):
        return scenes
    # Imported from a zip. Scenes name each other by path, so they are unpacked together.
    unpacked = Path(tempfile.mkdtemp(prefix="pathfinder-"))
    atexit.register(shutil.rmtree, unpacked, ignore_errors=True)
    _copy(scenes, unpacked)
    return unpacked


def _copy(source: Traversable, target: Path) -> None:
    target.mkdir(exist_ok=True)
    for one in source.iterdir():
        if one.is_dir():
            _copy(one, target / one.name)
        else:
            (target / one.name).write_bytes(one.read_bytes())


@functools.cache
def lessons() -> dict[str, Path]:
    """Return the lessons in teaching order, which the number in each file's name sets."""
    return {unnumbered(file): file for file in course_in(_folder() / "lessons")}


@functools.cache
def units() -> dict[str, list[Path]]:
    """Return the lessons by the title of their unit."""
    return {title: list(files) for title, files in groupby(lessons().values(), unit_of)}


@functools.cache
def words_of(file: Path) -> list[str]:
    """Return a bundled scene's name and then its captions, without building its world."""
    keys = yaml.load(file.read_bytes(), yaml.CSafeLoader)
    captions = keys.get("description"), *(stop["caption"] for stop in keys.get("stops", ()))
    return [keys["name"], *filter(None, captions)]


@functools.cache
def levels() -> dict[str, Path]:
    """Return the challenges of the campaign, in order."""
    return {unnumbered(file): file for file in course_in(_folder() / "levels")}


def unnumbered(file: Path) -> str:
    return _NUMBERED.sub("", file.stem)


def trials() -> dict[str, Path]:
    """Return the scenes on which students' searches are marked, unless others are given."""
    names = "second-thoughts", "triangles", "two-flags", "round-and-round", "already-there"
    own = {name: _folder() / "trials" / f"{name}.yaml" for name in names}
    return {"romania": _folder() / "romania.yaml"} | own


def scenes_in(folder: Path) -> list[Path]:
    return sorted(file for file in folder.glob("*") if file.suffix.lower() in (".yaml", ".yml"))


def course_in(folder: Path) -> list[Path]:
    """Return the scenes whose names begin with a number and a dash, in the order of the numbers.

    A folder with such a name is a unit, and holds more of them.
    """
    units = [one for one in folder.glob("*") if _UNIT.match(one.name) and one.is_dir()]
    parts = _in_order([*scenes_in(folder), *units])
    return [
        file for one in parts for file in (_in_order(scenes_in(one)) if one in units else [one])
    ]


def _in_order(paths: list[Path]) -> list[Path]:
    numbered = (path for path in paths if _NUMBERED.match(path.name))
    return sorted(numbered, key=lambda path: (int(path.name.partition("-")[0]), path.name))


def course_of(file: Path) -> list[Path]:
    """Return the course that a lesson belongs to, if it belongs to one."""
    course = course_in(file.parent.parent if unit_of(file) else file.parent)
    return course if file in course else []


def unit_of(file: Path) -> str:
    """Return the title of a lesson's unit, which is the name of its folder, or else nothing."""
    if not _UNIT.match(file.parent.name):
        return ""
    return capital(_NUMBERED.sub("", file.parent.name).replace("-", " "))


@functools.cache
def bundled() -> dict[str, Path]:
    """Return every scene by name, with the lessons and then the levels last."""
    files = sorted(_folder().glob("*.yaml"))
    return {file.stem: file for file in files if file.stem != "presets"} | lessons() | levels()


@functools.cache
def presets() -> dict[str, tuple[str, dict[str, Any]]]:
    """Return each preset's label and search options, by name."""
    from .scene_schema import PresetsFile
    from .yaml_file import YamlFile

    entries = YamlFile.read(_folder() / "presets.yaml").parse(PresetsFile).presets
    return {name: (entry.label, entry.search.given()) for name, entry in entries.items()}


def preset(name: str) -> dict[str, Any]:
    """Return a preset's options, which replace the algorithm, weight and heuristic together."""
    if name not in presets():
        raise unknown("preset", name, presets())
    return {"weight": 1.0, "heuristic": None} | presets()[name][1]
