"""What a user changes in a scene as it is opened, in the words that they typed."""

import dataclasses
import json
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from ..errors import InputError, one_of, quoted, real_number, whole_number
from ..frames import WorldFrame, in_metres
from ..graph import Graph
from ..query import (
    CORNERS,
    HEURISTICS,
    MAX_SIDE,
    USUAL,
    VISITS,
    check_movement,
    check_weight,
    walking_options,
)
from ..scene import Scene
from ..searching.algorithms import algorithm_name
from ..searching.own_search import SearchFunction
from . import catalog
from .code_file import load_functions, python_file
from .draft import Draft
from .files import blaming, read_bytes

# The fields of Overrides, by what they change.
CONVENTION = ("ties", "neighbours", "goal_test", "reopen")
STEERING = ("algorithm", "preset", "weight", "heuristic", "depth", "width", *CONVENTION)
STOPPING = ("closest", "limit", "within", "blocked", "fewest_turns", "visit")
WALKING = ("moves", "corners", "unit_size", "radius", "margin")
ENDPOINTS = ("start", "goal")


@dataclasses.dataclass(frozen=True)
class Overrides:
    """A field that has its default leaves the scene's own."""

    algorithm: str | None = None
    preset: str | None = None
    weight: float | None = None
    heuristic: str | None = None
    depth: int | None = None
    width: int | None = None
    moves: int | None = None
    corners: str | None = None
    unit_size: int | None = None
    radius: float | None = None
    margin: float | None = None
    blocked: list[str] | None = None
    within: int | None = None
    fewest_turns: bool = False
    closest: bool = False
    visit: str | None = None
    limit: int | None = None
    ties: str | None = None
    neighbours: str | None = None
    goal_test: str | None = None
    reopen: bool = False
    start: str | None = None
    goal: list[str] | None = None
    metres: bool = False
    seed: int | None = None
    size: str | None = None
    walls: list[str] | None = None
    thin_walls: str | None = None
    level: str | None = None
    table: str | None = None
    ends: list[str] | None = None
    cost: str | None = None
    headings: str | None = None
    decimal: str | None = None
    unknown: str | None = None
    grey_costs: bool = False
    raw_costs: bool = False
    directed: bool | None = None
    hex: str | None = None
    count: int | None = None

    @property
    def heuristic_file(self) -> Path | None:
        return python_file(self.heuristic)

    @property
    def algorithm_file(self) -> Path | None:
        return python_file(self.algorithm)

    def given(self) -> dict[str, Any]:
        """Return the fields that do not have their defaults."""
        return {name: v for name, v in vars(self).items() if v != getattr(Overrides, name)}

    def open(self, source: str | Path) -> Scene:
        """Load a scene and apply the overrides."""
        from . import table  # late, so that --help need not wait for every reader

        reading = {name: getattr(self, name) for name in table.READING}
        size = None if self.size is None else dimensions("--size", self.size)
        goal = self.goal[0] if self.goal else None
        draft = table.open_draft(source, reading | {"size": size}, self.start, goal)
        convert = _node if isinstance(draft.grid, Graph) else _cell
        convert = partial(_state, draft._puzzle.kind) if draft.grid is None else convert
        convert = _from_metres(draft) if self.metres else convert
        start = None if self.start is None else convert("start", self.start)
        goals = [convert("goal", text) for text in self.goal] if self.goal else None
        if draft.grid is None and goals:
            if goals[1:]:
                raise InputError("a puzzle has one goal; give --goal once")
            goals = goals[0]
        if self.visit:
            draft.options["visit"] = one_of("choice of goals to visit", self.visit, VISITS)
        if self.blocked:
            draft.options["blocked"] = [convert("blocked", text) for text in self.blocked]
        frame = in_metres(draft.frame)
        cell = frame.resolution if self.metres and frame else 1
        for name, length in (("radius", self.radius), ("margin", self.margin)):
            if length is not None:
                length = real_number(f"--{name}", length, 0, MAX_SIDE * cell)
                _check_in_cells(name, length, None if self.metres else frame)
                draft.options[name] = round(length / cell, 9)
        scene = table.finish(draft, source, start, goals, self.unit_size)
        scene.options = self.apply(scene.options)
        return scene

    def scene_of(self, path: Path, problem: Any, options: dict[str, Any]) -> Scene:
        """Return the scene of the problem that a user's file defines."""
        for name in self.given().keys() - {*STEERING, "limit", "visit"}:
            raise InputError(
                f"--{name.replace('_', '-')} is for scenes, and {path.name} is a problem; "
                "leave it out"
            )
        if self.visit:
            options = options | {"visit": one_of("choice of goals to visit", self.visit, VISITS)}
        scene: Any = Scene(None, name=path.stem, files=(path.absolute(),), _puzzle=problem)
        scene.options = self.apply(options)
        return scene

    def apply(self, options: dict[str, Any]) -> dict[str, Any]:
        """Return a scene's search options with the overrides, checked."""
        options = options | (catalog.preset(self.preset) if self.preset else {})
        for name in ("weight", "moves", "unit_size", "limit", "within", "depth", "width"):
            if getattr(self, name) is not None:
                options[name] = getattr(self, name)
        if path := self.algorithm_file:
            options["algorithm"] = SearchFunction(_load(path, "search"), path.name)
        elif self.algorithm is not None:
            options["algorithm"] = algorithm_name(self.algorithm)
        if self.corners is not None:
            options["corners"] = one_of("corner rule", self.corners, CORNERS)
        if self.heuristic_file:
            options["heuristic"] = _load(self.heuristic_file, "heuristic")
        elif self.heuristic is not None:
            options["heuristic"] = one_of("heuristic", self.heuristic, HEURISTICS)
        options |= {name: True for name in ("closest", "fewest_turns") if getattr(self, name)}
        rules = {name: getattr(self, name) for name in vars(USUAL)}
        rules = {name: value for name, value in rules.items() if value not in (None, False)}
        if rules:
            options["convention"] = dataclasses.replace(options.get("convention") or USUAL, **rules)
        if "algorithm" not in options and (self.heuristic or self.weight or rules):
            options["algorithm"] = "astar"  # which is what these settings are for
        elif "algorithm" not in options and (self.width or self.depth is not None):
            options["algorithm"] = "beam" if self.width else "depth-limited"
        whole_number("depth", options.get("depth") or 0, 0, 2**31)
        whole_number("width", 1 if options.get("width") is None else options["width"], 1, 2**31)
        check_weight(options.get("weight", 1))
        check_movement(**walking_options(options))
        whole_number("within", options.get("within", 0), 0)
        whole_number("limit", options.get("limit") or 0, 0)
        return options


def _load(path: Path, name: str) -> Callable[..., Any]:
    with blaming(path):
        source = read_bytes(path)
    return load_functions(path, source, (name,))[name]


def _check_in_cells(name: str, length: float, frame: WorldFrame | None) -> None:
    """Refuse a length that is more likely in metres, since no robot is smaller than a cell."""
    if frame and frame.resolution < 1 and 0 < length < 1:
        raise InputError(
            f"--{name} {length:g} is less than one cell of {frame.resolution:g} m; add --metres if "
            f"it is in metres, or give it in cells, as --{name} {length / frame.resolution:g}"
        )


def _from_metres(draft: Draft) -> Callable[..., Any]:
    if (frame := in_metres(draft.frame)) is None:
        raise InputError("--metres needs a map with a resolution, such as a ROS map")

    def convert(what: str, text: str) -> tuple[int, int]:
        x, y = frame.to_cell(pair(what, text, float))
        if not (0 <= x < draft.grid.width and 0 <= y < draft.grid.height):
            low, high = frame.to_metres([(0, frame.rows - 1), (draft.grid.width - 1, 0)])
            raise InputError(
                f"--{what} {text} is off the map, which runs from "
                f"{low[0]:.2f},{low[1]:.2f} to {high[0]:.2f},{high[1]:.2f} in metres"
            )
        return x, y

    return convert


def pair(what: str, text: str, number: type) -> Any:
    try:
        x, y = text.strip("()[] ").split(",")
        return number(x), number(y)
    except ValueError:
        kind = "whole numbers" if number is int else "numbers"
        raise InputError(
            f"--{what} is {quoted(text)}; give two {kind} as X,Y, such as 3,4"
        ) from None


def _state(kind: str, what: str, text: str) -> Any:
    if kind == "sliding" and not text.startswith("["):
        return text  # whose first digit may be 0
    try:
        return json.loads(f"[{text}]" if "," in text and not text.startswith("[") else text)
    except (ValueError, RecursionError):
        raise InputError(
            f"--{what} is {quoted(text)}; give numbers, such as 2,0 or [[2],[1],[]]"
        ) from None


def _node(what: str, text: str) -> Any:
    return text


def _cell(what: str, text: str) -> Any:
    return pair(what, text, int)


def dimensions(what: str, text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"([0-9]{1,9})(?: *[xX×,] *([0-9]{1,9}))?", text.strip())):
        raise InputError(f"{what} is {quoted(text)}; give N or WIDTHxHEIGHT, such as 800x600")
    return int(found[1]), int(found[2] or found[1])
