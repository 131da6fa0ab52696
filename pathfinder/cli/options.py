"""The flags that `pathfinder` and `pathfinder-app` share. Importing this loads no numba."""

import dataclasses
import functools
import inspect
import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .. import __version__, catalog
from ..algorithms import ALGORITHMS, CORNERS, HEURISTICS, algorithm_name, one_of
from ..errors import InputError, listed, quoted, whole_number
from ..settings import check_rule, check_weight

if TYPE_CHECKING:
    from ..scene import Scene

SCENE_HELP = "A bundled scene's name, or a file: YAML, .map, Tiled, ROS, image, .npy, CSV or text."


def _option(panel: str, metavar: str | None, text: str, *names: str) -> Any:
    return typer.Option(
        *names, metavar=metavar, help=text, rich_help_panel=panel, show_default=False
    )


_search = functools.partial(_option, "Search")
_scene = functools.partial(_option, "Scene")


def _show_version(asked: bool) -> None:
    if asked:
        print(f"pathfinder {__version__}")
        raise typer.Exit


Version = Annotated[
    bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
]


@dataclasses.dataclass(frozen=True)
class Flags:
    """What a user may override in a scene. None or False leaves the scene's own."""

    algorithm: Annotated[str | None, _search("NAME", f"auto, {listed(ALGORITHMS)}.")] = None
    preset: Annotated[str | None, _search("NAME", "As listed by `pathfinder scenes`.")] = None
    weight: Annotated[float | None, _search("W", "On A*'s heuristic, from 1 to 100.")] = None
    heuristic: Annotated[
        str | None, _search("NAME|FILE.py", f"{', '.join(HEURISTICS)}, or a Python file.")
    ] = None
    moves: Annotated[int | None, _search("4|8", "With 8, a diagonal costs √2 times more.")] = None
    corners: Annotated[str | None, _search("RULE", f"{listed(CORNERS[::-1])}.")] = None
    unit_size: Annotated[int | None, _search("N", "Move a square of N × N cells.")] = None
    closest: Annotated[
        bool, _search(None, "Go as near as possible to a goal out of reach.", "--closest")
    ] = False
    limit: Annotated[int | None, _search("N", "Give up after N expansions.")] = None
    start: Annotated[str | None, _scene("X,Y", "Counted from the top left.")] = None
    goal: Annotated[list[str] | None, _scene("X,Y", "Repeat it for the nearest of several.")] = None
    metres: Annotated[bool, _scene(None, "Work in metres, on a ROS map.", "--metres")] = False
    seed: Annotated[int | None, _scene("N", "Of a generated scene.")] = None
    size: Annotated[str | None, _scene("N|WxH", "Of a generated scene.")] = None
    walls: Annotated[str | None, _scene("LAYER", "The Tiled layer that marks walls.")] = None
    unknown: Annotated[str | None, _scene("wall|open|COST", "A ROS map's unknown cells.")] = None
    grey_costs: Annotated[bool, _scene(None, "Read an image's greys as costs.", "--grey-costs")] = (
        False
    )

    @property
    def heuristic_file(self) -> Path | None:
        return (
            Path(self.heuristic)
            if self.heuristic and self.heuristic[-3:].lower() == ".py"
            else None
        )

    def open(self, source: str | Path) -> "Scene":
        """Load a scene and apply the overrides."""
        from ..formats import load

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
            from ..heuristic_file import load_heuristic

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


def with_flags(*, without: tuple[str, ...] = ()) -> Callable[[Callable[..., Any]], Any]:
    """Give a command each field of Flags as an option. It receives them together, as `flags`."""
    shared = [
        part for part in inspect.signature(Flags).parameters.values() if part.name not in without
    ]

    def decorate(command: Callable[..., Any]) -> Any:
        @functools.wraps(command)
        def wrapper(**given: Any) -> Any:
            return command(
                flags=Flags(**{part.name: given.pop(part.name) for part in shared}), **given
            )

        own = [
            part for part in inspect.signature(command).parameters.values() if part.name != "flags"
        ]
        parts = [part.replace(kind=inspect.Parameter.KEYWORD_ONLY) for part in own + shared]
        wrapper.__signature__ = inspect.Signature(parts)  # type: ignore[attr-defined]
        wrapper.__annotations__ = {part.name: part.annotation for part in parts}
        return wrapper

    return decorate
