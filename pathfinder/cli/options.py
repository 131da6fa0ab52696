"""The flags that `pathfinder` and `pathfinder-app` share. Importing this loads no numba."""

import functools
import inspect
from collections.abc import Callable
from inspect import Parameter
from typing import Annotated, Any

import typer

from .. import __version__
from ..errors import listed
from ..formats.overrides import Overrides
from ..query import CORNERS, HEURISTICS, TIES
from ..searching.algorithms import ALGORITHM_ROWS
from ..worlds.hexes import HEX_LAYOUTS

SCENE_HELP = "A bundled name, or a file: YAML, .map, Tiled, LDtk, ROS, image, table, text, GraphML."
PROBLEM_HELP = f"{SCENE_HELP} A Python file that defines `problem` is run, and not in a sandbox."
_NO_SANDBOX = "That is run, and not in a sandbox."


def _option(panel: str, metavar: str | None, text: str, *names: str) -> Any:
    return typer.Option(
        *names, metavar=metavar, help=text, rich_help_panel=panel, show_default=False
    )


_search = functools.partial(_option, "Search")
_convention = functools.partial(_option, "Convention")
_scene = functools.partial(_option, "Scene")


def _show_version(asked: bool) -> None:
    if asked:
        print(f"pathfinder {__version__}")
        raise typer.Exit


Version = Annotated[
    bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
]


_FLAGS = {
    "algorithm": _search(
        "NAME|FILE.py", f"auto, {', '.join(ALGORITHM_ROWS)}, or a Python file. {_NO_SANDBOX}"
    ),
    "preset": _search("NAME", "As listed by `pathfinder scenes`."),
    "weight": _search("W", "On A*'s heuristic, from 1 to 100."),
    "heuristic": _search(
        "NAME|FILE.py", f"{', '.join(HEURISTICS)}, or a Python file. {_NO_SANDBOX}"
    ),
    "depth": _search("N", "The most moves, for depth-limited."),
    "width": _search("N", "How many nodes of each level beam keeps."),
    "visit": _search("nearest|all|none", "Which goals to visit. With none, it lists every node."),
    "moves": _search("4|8", "With 8, a diagonal costs √2 times more."),
    "corners": _search("RULE", f"{listed(CORNERS[::-1])}."),
    "unit_size": _search("N", "Move a square of N × N cells."),
    "radius": _search("R", "Move a disc of this radius, in cells or with --metres in metres."),
    "margin": _search("M", "Beyond the radius, prefer to keep this far from walls."),
    "blocked": _search("X,Y|NODE", "A wall for this search alone. Repeat it for several."),
    "within": _search("N", "Stop N moves from the goal, which may be a wall."),
    "fewest_turns": _search(None, "Of the cheapest paths, the straightest.", "--fewest-turns"),
    "closest": _search(None, "Go as near as possible to a goal out of reach.", "--closest"),
    "limit": _search("N", "Give up after N expansions."),
    "ties": _convention("RULE", f"Which of two equals goes first: {listed(TIES)}."),
    "neighbours": _convention("ORDER", "The letters of NESW in any order, or name."),
    "goal_test": _convention("expand|generate", "When a node is tested for being a goal."),
    "reopen": _convention(None, "Expand again by a cheaper route.", "--reopen"),
    "start": _scene("X,Y|NODE", "A cell, counted from the top left, or a graph's node."),
    "goal": _scene("X,Y|NODE", "Repeat it for the nearest of several."),
    "metres": _scene(None, "Work in metres, on a ROS map.", "--metres"),
    "seed": _scene("N", "Of a generated scene."),
    "size": _scene("N|WxH", "Of a generated scene."),
    "walls": _scene("LAYER|VALUE", "The layer, number or character for walls. It may be repeated."),
    "thin_walls": _scene("fence|wall|open", "The lines of a Tiled map or of a text maze."),
    "level": _scene("NAME|N", "A level of an LDtk project."),
    "table": _scene("grid|edges|matrix", "What a table holds."),
    "ends": _scene("FROM,TO", "The columns of each edge's ends, by name or by number from 1."),
    "cost": _scene("NAME", "The column or attribute that holds the cost of each edge, or none."),
    "headings": _scene("WHICH", "A table's labels: none, header, index or both."),
    "decimal": _scene("point|comma", "A table's decimal mark; the other separates thousands."),
    "unknown": _scene("wall|open|COST", "A ROS map's unknown cells."),
    "grey_costs": _scene(None, "Read an image's greys as costs.", "--grey-costs"),
    "raw_costs": _scene(None, "Read an image's numbers as the costs themselves.", "--raw-costs"),
    "directed": _scene(
        None, "A table's edges are one-way, or two-way.", "--directed/--no-directed"
    ),
    "hex": _scene("LAYOUT", f"Make the cells hexes: {listed(HEX_LAYOUTS)}."),
    "count": _scene("N", "Take the first N agents of a scene, or rows of a .scen file."),
}


_view = functools.partial(_option, "View")
_SHOWING: dict[str, tuple[Any, Any]] = {  # keys of a shot
    "theme": (str, _view("NAME", "dark, light or paper.")),
    "overlay": (str, _view("NAME", "truth, or difference to compare two.")),
    "coordinates": (bool, _view(None, "Number the board's edges.", "--coordinates")),
    "costs": (bool, _view(None, "Print each cost.", "--costs/--no-costs")),
    "art": (bool, _view(None, "Show a map's own picture.", "--art/--no-art")),
    "tree": (bool, _view(None, "Show the search tree.", "--tree")),
    "blank": (bool, _view(None, "Show the question and no answer.", "--blank")),
    "range": (float, _view("COST", "Show what the start can reach for this.")),
    "sight": (int, _view("CELLS", "How far the scout sees; 5 by default.")),
    "cooperation": (bool, _view(None, "Units avoid collisions.", "--cooperation/--no-cooperation")),
    "lesson_page": (int, _view("N", "Go to this page of a lesson.")),
    "step": (str, _view("N|N%|end", "The step that a still shows, or that a page opens at.")),
    "picture_size": (str, _view("WxH", "Of a still or a film, in pixels.")),
    "duration": (float, _view("SECONDS", "Of a film, or of a page's replay.")),
}  # fmt: skip


def with_flags(
    *, without: tuple[str, ...] = (), showing: bool = False
) -> Callable[[Callable[..., Any]], Any]:
    """Give a command each field of Overrides as an option. It gets them together, as `flags`.

    With `showing`, it also gets those keys of a shot that were given, as `keys`.
    """
    shared = [
        part.replace(annotation=Annotated[part.annotation, _FLAGS[part.name]])
        for part in inspect.signature(Overrides).parameters.values()
        if part.name not in without
    ]
    shown = [
        Parameter(
            name, Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[kind | None, flag]
        )
        for name, (kind, flag) in (_SHOWING.items() if showing else ())
    ]

    def decorate(command: Callable[..., Any]) -> Any:
        @functools.wraps(command)
        def wrapper(**given: Any) -> Any:
            given["flags"] = Overrides(**{part.name: given.pop(part.name) for part in shared})
            keys = {part.name: given.pop(part.name) for part in shown}
            keys = {name: value for name, value in keys.items() if value is not None}
            return command(**given, **({"keys": keys} if showing else {}))

        own = inspect.signature(command).parameters
        parts = [part for name, part in own.items() if name not in ("flags", "keys")]
        parts = [part.replace(kind=Parameter.KEYWORD_ONLY) for part in parts + shown + shared]
        wrapper.__signature__ = inspect.Signature(parts)  # type: ignore[attr-defined]
        wrapper.__annotations__ = {part.name: part.annotation for part in parts}
        return wrapper

    return decorate
