"""`load`, and the formats. A format is one module and one row of the table."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO, Literal, NamedTuple

from ..errors import (
    InputError,
    listed,
    one_of,
    quoted,
    refusing_unknown_options,
    unknown,
    whole_number,
)
from ..query import VISITS, Visit
from ..scene import ArtLink, GridOrGraph, Scene, Subject
from ..worlds.hexes import HexLayout, check_layout
from ..worlds.limits import MAX_SCENE_CHAIN, MAX_SIDE
from ..worlds.world import NodeLike, NodesLike
from . import (
    agent_lists,
    arrays,
    catalog,
    dimacs,
    dot,
    edge_list,
    esri,
    graphml,
    images,
    ldtk,
    movingai,
    scene_file,
    spreadsheet,
    table_kinds,
    text_map,
    tiled,
)
from .draft import Draft, Request, names_of
from .files import blaming, check_readable


class Format(NamedTuple):
    suffixes: tuple[str, ...]
    read: Callable[[Path, Request], Draft]
    write: Callable[[Scene, BinaryIO], None] | None = None
    holds_costs: bool = True
    write_graph: Callable[[Scene, BinaryIO], None] | None = None


def _read_json(path: Path, request: Request) -> Draft:
    return (ldtk.read if ldtk.is_ldtk(path) else tiled.read)(path, request)


_FORMATS = (
    Format((".yaml", ".yml"), scene_file.read, scene_file.write, write_graph=scene_file.write),
    Format((".map",), movingai.read, movingai.write, holds_costs=False),
    Format((".scen",), agent_lists.read_scen),
    Format((".png",), images.read, images.write, holds_costs=False),
    Format((".npy",), arrays.read, arrays.write),
    Format((".csv",), table_kinds.read, spreadsheet.write, write_graph=edge_list.write),
    Format((".tsv",), table_kinds.read),
    Format((".edges", ".edgelist"), edge_list.read_file),
    Format((".tmx", ".tmj"), tiled.read),
    Format((".ldtk", ".ldtkl"), ldtk.read),
    Format((".json",), _read_json),
    Format((".graphml",), graphml.read),
    Format((".txt",), partial(table_kinds.read, read_grid=text_map.read)),
    Format((".lay",), text_map.read),
    Format((".dot", ".gv"), dot.read),
    Format((".gr",), dimacs.read),
    Format((".jpg", ".jpeg", ".bmp", ".gif", ".pbm", ".pgm", ".ppm"), images.read),
    Format((".tif", ".tiff", ".webp"), images.read),
    Format((".asc",), esri.read),
)
READABLE = {suffix: row for row in _FORMATS for suffix in row.suffixes}
WRITABLE = [suffix for suffix, row in READABLE.items() if row.write]

READING = {  # the settings that bear on reading a file, and what each is for
    "seed": "generated scenes",
    "size": "generated scenes",
    "walls": "Tiled maps, LDtk levels, text maps and tables of numbers",
    "thin_walls": "Tiled maps and mazes drawn with lines",
    "level": "LDtk projects",
    "table": "tables in text, and .npy files",
    "ends": "tables of edges",
    "cost": "tables of edges and other files of graphs",
    "headings": "tables in text",
    "decimal": "tables in text",
    "unknown": "ROS maps",
    "grey_costs": "images",
    "directed": "tables of edges and adjacency matrices",
    "raw_costs": "images and rasters",
    "hex": "grids",
    "count": "files that list agents",
}
_SWITCHES = ("grey_costs", "raw_costs")


@refusing_unknown_options
def load(
    source: str | os.PathLike[str],
    *,
    start: NodeLike | None = None,
    goal: NodesLike | None = None,
    seed: int | None = None,
    size: int | tuple[int, int] | None = None,
    walls: str | float | Sequence[str | float] | None = None,
    thin_walls: Literal["fence", "wall", "open"] | None = None,
    level: str | int | None = None,
    table: Literal["grid", "edges", "matrix"] | None = None,
    ends: str | Sequence[str | int] | None = None,
    cost: str | int | None = None,
    headings: Literal["none", "header", "index", "both"] | None = None,
    decimal: Literal["point", "comma"] | None = None,
    unknown: str | int | None = None,
    grey_costs: bool = False,
    raw_costs: bool = False,
    unit_size: int | None = None,
    visit: Visit | None = None,
    directed: bool | None = None,
    hex: HexLayout | None = None,
    count: int | None = None,
) -> Scene[GridOrGraph]:
    """Open a bundled scene by name, or a file, whose suffix gives its format.

    start, goal  replace the file's. If neither has them, two distant connected nodes are chosen.
    seed, size   replace those of a generated scene; a size is a side or (width, height).
    walls        is one or several of the layers, numbers or characters that mark walls.
    thin_walls   makes a Tiled map's lines and thin shapes fences, whole cells of wall, or nothing.
    level        chooses a level of an LDtk project, by name or by its number from 0.
    table        says whether a table is a grid of costs, a list of edges or an adjacency matrix.
    ends         names the two columns that hold the ends of each edge, or numbers them from 1.
    cost         names the column or the attribute that holds the cost of each edge, or is "none".
    headings     says whether a table's first row and first column are labels.
    decimal      names a table's decimal mark, so that the other mark may separate thousands.
    unknown      makes a ROS map's unknown cells "wall" (the default), "open" or a cost.
    grey_costs   reads an image as costs, from 1 for white to 255, with black for walls.
    raw_costs    reads the numbers in an image's pixels as the costs themselves.
    unit_size    goes into the options, and any endpoints that are chosen leave room for it.
    visit        goes into the options too: "all" asks for every goal, in any order.
    directed     makes a table's edges all one-way, or with False all two-way.
    hex          makes the cells of any grid hexes, in this layout.
    count        takes the first so many agents of a scene, or rows of a Moving AI .scen.

    >>> load("maze", size=21).goal
    (19, 19)
    """
    arguments = locals()
    draft = open_draft(source, {name: arguments[name] for name in READING}, start, goal)
    draft.options |= (
        {} if visit is None else {"visit": one_of("choice of goals to visit", visit, VISITS)}
    )
    return finish(draft, source, start, goal, unit_size)


def open_draft(
    source: Any, settings: dict[str, Any], start: object = None, goal: object = None
) -> Draft:
    """Do the first half of `load`, after which it is known what kind of world the file holds.

    The endpoints are not placed yet. They only show whether the user expects cells or nodes.
    """
    path = _locate(source)
    if (seed := settings["seed"]) is not None:
        whole_number("seed", seed, 0, 2**64 - 1)
    if (count := settings["count"]) is not None:
        settings = settings | {"count": whole_number("count", count, 1)}
    size = settings["size"]
    for side in () if size is None else size if isinstance(size, tuple | list) else [size]:
        whole_number("size", side, 3, MAX_SIDE)
    settings = settings | {
        "hex": check_layout(settings["hex"]),
        "walls": names_of(settings["walls"]),
    }
    if settings["table"] is not None:
        settings["table"] = one_of("kind of table", settings["table"], table_kinds.KINDS)
    settings |= {switch: settings[switch] or None for switch in _SWITCHES}
    request = Request({name: value for name, value in settings.items() if value is not None}, _read)
    request.endpoint = goal if start is None else start
    is_same = all(value is False for value in request.settings.values())
    draft = _read(path, request)
    if not request.settings.get("directed") and not getattr(draft.grid, "directed", False):
        request.take("directed")  # what is two-way already needs no change
    with blaming(Path(source)):
        if layout := request.take("hex"):
            draft.lay_out_as(layout)
        if name := next(iter(request.settings), None):
            raise InputError(f"{name} applies only to {READING[name]}; leave it out")
    draft.name = path.stem.encode(errors="replace").decode() if draft.name is None else draft.name
    draft._subject = Subject(draft.description, dict(draft.options), draft.compare, is_same)
    return draft


def finish(draft: Draft, source: Any, start: Any, goal: Any, unit_size: int | None) -> Scene:
    with blaming(Path(source)):
        draft.options |= {} if unit_size is None else {"unit_size": unit_size}
        if draft._subject and not (start is None and goal is None):
            draft._subject = draft._subject._replace(is_same_problem=False)
        draft.start = draft.start if start is None else start
        draft.goals = draft.goals if goal is None else goal
        return draft.finish()


def as_path(source: Any) -> Path:
    if not isinstance(source, str | os.PathLike) or "\0" in str(source):
        raise InputError(f"the file name is {quoted(source)}; give a path")
    return Path(source)


def _locate(source: Any) -> Path:
    path = as_path(source)
    if path.suffix or str(source) != path.name:
        return path
    if found := (catalog.trials() | catalog.bundled()).get(path.name.lower()):
        return found
    raise unknown("scene", str(source), catalog.bundled())


def _read(path: Path, request: Request) -> Draft:
    with blaming(path):
        if path.suffix.lower() not in READABLE or not os.path.isfile(path):  # noqa: PTH113
            check_readable(path)
            if path.suffix.lower() == ".py":
                raise InputError(
                    "this is code, which no scene may run; give it to pathfinder solve"
                )
            raise InputError(f"this kind of file is not known; use {listed(READABLE)}")
        if any(Path(os.path.realpath(path)) == earlier for earlier in request.chain):
            raise InputError("this scene refers to itself; point its `file:` at a map")
        if len(request.chain) == MAX_SCENE_CHAIN:
            raise InputError(f"scenes refer to scenes over {MAX_SCENE_CHAIN} deep; name the map")
        request.chain += (Path(os.path.realpath(path)),)
        asked = dict(request.settings)
        draft = READABLE[path.suffix.lower()].read(path, request)
    draft.files = tuple(file.absolute() for file in (path, *draft.files))
    if draft._art and not draft._provenance.art:
        used = {name: value for name, value in asked.items() if name not in request.settings}
        level = {"level": draft._choices.level} if draft._choices.level else {}  # not its number
        draft._provenance = draft._provenance._replace(art=ArtLink(draft.files[0], used | level))
    return draft
