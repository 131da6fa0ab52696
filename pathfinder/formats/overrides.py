"""What a user changes in a scene as it is opened, in the words that they typed."""

import dataclasses
import functools
import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..errors import InputError, quoted, whole_number
from ..query import check_rule, check_weight
from ..searching.algorithms import CORNERS, HEURISTICS, algorithm_name, one_of
from . import catalog

if TYPE_CHECKING:
    from ..scene import Scene


@dataclasses.dataclass(frozen=True)
class Overrides:
    """None or False leaves the scene's own."""

    algorithm: str | None = None
    preset: str | None = None
    weight: float | None = None
    heuristic: str | None = None
    moves: int | None = None
    corners: str | None = None
    unit_size: int | None = None
    closest: bool = False
    limit: int | None = None
    start: str | None = None
    goal: list[str] | None = None
    metres: bool = False
    seed: int | None = None
    size: str | None = None
    walls: str | None = None
    unknown: str | None = None
    grey_costs: bool = False

    @property
    def heuristic_file(self) -> Path | None:
        return (
            Path(self.heuristic)
            if self.heuristic and self.heuristic[-3:].lower() == ".py"
            else None
        )

    def open(self, source: str | Path) -> "Scene":
        """Load a scene and apply the overrides."""
        from .table import load  # late, so that --help need not wait for every reader

        read = functools.partial(
            load, source, seed=self.seed, size=_size(self.size), walls=self.walls,
            unknown=self.unknown, grey_costs=self.grey_costs, unit_size=self.unit_size,
        )  # fmt: skip
        convert = _from_metres(read(start=(0, 0), goal=(0, 0))) if self.metres else _cell
        scene = read(**self._endpoints(convert))
        scene.options = self.apply(scene.options)
        return scene

    def _endpoints(self, convert: Callable[[str, str], Any]) -> dict[str, Any]:
        ends: dict[str, Any] = {} if self.start is None else {"start": convert("start", self.start)}
        return ends | ({"goal": [convert("goal", text) for text in self.goal]} if self.goal else {})

    def apply(self, options: dict[str, Any]) -> dict[str, Any]:
        """A scene's search options with the overrides, checked."""
        options = options | (catalog.preset(self.preset) if self.preset else {})
        for name in ("weight", "moves", "unit_size", "limit"):
            if getattr(self, name) is not None:
                options[name] = getattr(self, name)
        if self.algorithm is not None:
            options["algorithm"] = algorithm_name(self.algorithm)
        if self.corners is not None:
            options["corners"] = one_of("corner rule", self.corners, CORNERS)
        if self.heuristic_file:
            from .heuristic_file import load_heuristic

            options["heuristic"] = load_heuristic(self.heuristic_file)
        elif self.heuristic is not None:
            options["heuristic"] = one_of("heuristic", self.heuristic, HEURISTICS)
        if self.closest:
            options["closest"] = True
        if "algorithm" not in options and (self.heuristic or self.weight):
            options["algorithm"] = "astar"  # which is what these settings are for
        check_weight(options.get("weight", 1))
        check_rule(options.get("moves", 4), "avoid")
        whole_number("limit", options.get("limit") or 0, 0)
        return options


def _from_metres(scene: "Scene") -> Callable[[str, str], tuple[int, int]]:
    if (frame := scene.frame) is None:
        raise InputError("--metres needs a map with a resolution, such as a ROS map")

    def convert(what: str, text: str) -> tuple[int, int]:
        x, y = frame.to_cell(pair(what, text, float))
        if not (0 <= x < scene.grid.width and 0 <= y < scene.grid.height):
            low, high = frame.to_metres([(0, frame.rows - 1), (scene.grid.width - 1, 0)])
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


def _cell(what: str, text: str) -> tuple[int, int]:
    return pair(what, text, int)


def _size(text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    return dimensions("--size", text)


def dimensions(what: str, text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"([0-9]{1,9})(?: *[xX×,] *([0-9]{1,9}))?", text.strip())):
        raise InputError(f"{what} is {quoted(text)}; give N or WIDTHxHEIGHT, such as 800x600")
    return int(found[1]), int(found[2] or found[1])
