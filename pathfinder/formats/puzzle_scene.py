"""The `puzzle` of a scene file."""

from typing import Any

from ..errors import InputError
from ..puzzles.base import Puzzle
from ..puzzles.kinds import puzzle
from .draft import Draft
from .files import LineError
from .scene_schema import PuzzleKeys, SceneFile
from .yaml_file import YamlFile

_OTHER_KEYS = {"version", "name", "description", "puzzle", "search", "compare", "stops", "visit"}


def read(keys: PuzzleKeys) -> Draft:
    settings = keys.given()
    if isinstance(goal := settings.get("goal"), str) and keys.kind == "jugs" and goal.isdecimal():
        settings["goal"] = int(goal[:20])
    return Draft(None, _puzzle=puzzle(**settings))


def check_keys(document: YamlFile, keys: SceneFile) -> None:
    """Refuse the keys that only a grid or a graph has a use for."""
    for key in sorted(keys.model_fields_set - _OTHER_KEYS - {"file"}):
        remedy = "put it under puzzle" if key in ("start", "goal") else "remove it"
        raise LineError(f"{key} does not go beside a puzzle; {remedy}", document.line(key))


def keys_for(problem: Any) -> dict[str, Any]:
    if not isinstance(problem, Puzzle):
        raise InputError("a scene file can hold only a built-in puzzle; keep this one as Python")
    return {"kind": problem.kind} | problem.settings
