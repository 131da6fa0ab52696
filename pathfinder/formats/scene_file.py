"""YAML scenes."""

import base64
import string
import zlib
from dataclasses import replace
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import yaml

from ..errors import InputError, listed, quoted
from ..graph import Graph
from ..grid import Grid
from ..query import Convention, departures
from ..scene import Scene, WorldFrame
from ..searching.algorithms import CLASSIC, algorithm_name
from ..worlds.limits import MAX_GOALS, check_size
from ..worlds.world import store_of
from . import comments, graph_scene, ros
from .draft import Draft, Request
from .files import LineError, numbered_lines, on_line
from .generators import generate
from .scene_schema import VERSION, MapKeys, PackedCosts, SceneFile, as_cell, as_cells
from .text_map import SYMBOLS, read_drawing
from .yaml_file import YamlFile

_SOURCES = ("map", "generate", "file", "costs", "graph")
_DRAWING = ("map",)
_STYLE: dict[str, Any] = {"allow_unicode": True, "width": 96}
_ALGORITHMS_OF_VERSION_1 = ("auto", *CLASSIC, "jps", "bidirectional", "buckets")
_LARGEST_TEXT = 256 * 256
_LEGEND = "~" + string.ascii_lowercase + string.ascii_uppercase.replace("S", "").replace("G", "")


def read(path: Path, request: Request) -> Draft:
    document = YamlFile.read(path)
    if isinstance(document.data, dict) and "image" in document.data:
        return ros.read(path, document, request)
    document.check_version("scene", VERSION, SceneFile.model_fields)
    keys = document.parse(SceneFile)
    sources = [source for source in _SOURCES if getattr(keys, source) is not None]
    if len(sources) != 1:
        raise LineError(
            f"the scene has {listed(sources, 'and') if sources else 'no grid'}; "
            f"give exactly one of {listed(_SOURCES)}",
            document.line(sources[-1]) if sources else None,
        )
    for key, source in {"legend": "map", **dict.fromkeys(MapKeys.model_fields, "file")}.items():
        if key in keys.model_fields_set and source not in sources:
            raise LineError(f"{key} goes only with {source}; remove it", document.line(key))
    with on_line(document.line(sources[0])):
        draft = _read_world(path, document, keys, request)
    # At another size, a generated scene's own endpoints mean nothing.
    if not keys.generate or draft.grid.costs.shape == (keys.generate.height, keys.generate.width):
        _place_endpoints(document, keys, draft)
    draft.name = keys.name
    draft.description = keys.description or draft.description
    draft.options |= keys.search.given() if keys.search else {}
    if draft.options.get("convention"):
        draft.options.setdefault("algorithm", "astar")  # as with the flags
    draft.compare = tuple(entry.given() for entry in keys.compare) or draft.compare
    draft.stops = tuple(stop.given() for stop in keys.stops)
    if keys.frame and isinstance(draft.grid, Graph):
        raise LineError("frame goes only with a grid; remove it", document.line("frame"))
    if keys.frame:
        draft.frame = WorldFrame(keys.frame.resolution, keys.frame.origin, draft.grid.height)
    draft._comments = comments.lift(document.text, _DRAWING) if document.may_have_comments else ()
    draft._legend = keys.legend
    return draft


def _read_world(path: Path, document: YamlFile, keys: SceneFile, request: Request) -> Draft:
    if keys.map is not None:
        return _read_map(document, keys.map, keys.legend)
    if keys.graph is not None:
        return Draft(graph_scene.read(document, keys.graph, keys.goal))
    if keys.costs is not None:
        return Draft(_unpack(keys.costs))
    if keys.generate is not None:
        recipe = keys.generate.model_dump()
        recipe["seed"] = request.take("seed", recipe["seed"])
        size = request.take("size", (recipe["width"], recipe["height"]))
        is_pair = isinstance(size, tuple | list) and len(size) == 2
        recipe["width"], recipe["height"] = size if is_pair else (size, size)
        scene = generate(**recipe)
        return Draft(scene.grid, scene.start, [scene.goal], recipe=scene.recipe)
    for key in keys.model_fields_set.intersection(MapKeys.model_fields):
        if getattr(keys, key):
            request.settings.setdefault(key, getattr(keys, key))
    return request.read(path.parent / str(keys.file).replace("\\", "/"), request)


def _read_map(document: YamlFile, text: str, legend: dict[str, int]) -> Draft:
    event, first = document.scalar("map"), document.line("map") or 1
    style = event.style if event else "|"
    if not text.strip():
        raise InputError("the map has no rows; write `map: |`, and indent the rows below it")
    if style == ">" or (
        style != "|" and (" " in text.strip() or (not style and event.start_mark.line >= first))
    ):
        raise InputError("YAML has folded the map's rows into one line; begin with `map: |`")
    if event and style == "|":
        below = document.source_line(after := event.end_mark.line + 1)
        if (
            below.startswith(b"#")
            and b" " not in below
            and len(below) == len(text.split(None, 1)[0])
        ):
            raise LineError("YAML takes this row for a comment; indent it like the first", after)
    for symbol in legend:
        if len(symbol) != 1 or symbol.isspace() or symbol in "SG":
            raise LineError(
                f"the legend has {quoted(symbol)}; use one character other than a space, S or G",
                document.line("legend", symbol),
            )
    lines = ((first + line * (style == "|"), row) for line, row in numbered_lines(text))
    return read_drawing(lines, SYMBOLS | legend)


def _unpack(packed: PackedCosts) -> Grid:
    check_size(packed.width, packed.height)
    cells, inflater = packed.width * packed.height, zlib.decompressobj()
    try:
        data = inflater.decompress(base64.b64decode(packed.zlib), cells + 1)
    except (ValueError, zlib.error):
        data = b""
    if len(data) != cells or not inflater.eof:
        raise InputError(
            f"the packed costs are cut short, damaged or not {packed.width} × {packed.height}; "
            "save the scene again"
        )
    return Grid(np.frombuffer(data, np.uint8).reshape(packed.height, packed.width))


def _place_endpoints(document: YamlFile, keys: SceneFile, draft: Draft) -> None:
    is_graph, placed = isinstance(draft.grid, Graph), {}
    for key, drawn in (("start", draft.start and [draft.start]), ("goal", draft.goals)):
        if (value := getattr(keys, key)) is None:
            continue
        with on_line(document.line(key)):
            if key == "start":
                nodes: list[Any] = [graph_scene.node_name(value) if is_graph else as_cell(value)]
            else:
                nodes = graph_scene.node_names(value) if is_graph else as_cells(value)
            store_of(draft.grid).numbering.indices(nodes, key)
            if keys.map is not None and drawn and drawn != nodes:
                raise InputError(
                    f"the map already has its {key} at {drawn[0]}; keep one of the two"
                )
        if keys.generate is not None:
            draft.grid.set_cost([(x, y) for x, y in nodes if not draft.grid.costs[y, x]], 1)
        placed[key] = nodes
    draft.start, draft.goals = (
        placed.get("start", [draft.start])[0],
        placed.get("goal", draft.goals),
    )


class _Block(str):
    """Text to write with `|`."""


class _Page(dict[str, Any]):
    """A mapping to write with a line for each key."""


class _Dumper(yaml.CSafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


_Dumper.add_representer(
    _Block, lambda dumper, text: dumper.represent_scalar("tag:yaml.org,2002:str", str(text), "|")
)
_Dumper.add_representer(
    _Page,
    lambda dumper, keys: dumper.represent_mapping("tag:yaml.org,2002:map", keys.items(), False),
)
_Dumper.add_representer(
    graph_scene.OneLine,
    lambda dumper, keys: dumper.represent_mapping("tag:yaml.org,2002:map", keys.items(), True),
)


def write(scene: Scene, file: BinaryIO) -> None:
    scene = replace(scene)  # checks endpoints that were assigned since it was made
    if len(scene.goals) > MAX_GOALS:
        raise InputError(f"a scene file holds at most {MAX_GOALS:,} goals; keep fewer")
    is_graph = isinstance(scene.grid, Graph)
    keys: dict[str, Any] = {"version": _version(scene), "name": _text(scene.name)}
    if scene.description:
        keys["description"] = _text(scene.description)
    ends = {"start": scene.start, "goal": scene.goal}
    if is_graph:
        world = {"graph": graph_scene.keys_for(scene)}
    else:
        costs = np.array(scene.grid.costs)
        world = _drawn(scene, costs, ends) or _packed(costs)
    keys |= ends
    if scene.options:
        keys["search"] = _plain(scene.options)
    if scene.compare:
        keys["compare"] = [_plain(entry) for entry in scene.compare]
    if scene.stops:
        keys["stops"] = [_plain_stop(stop) for stop in scene.stops]
    if scene.frame:
        keys["frame"] = {"resolution": scene.frame.resolution, "origin": scene.frame.origin}
    SceneFile.checked(keys)  # never write what could not be read back
    text = ""
    for key, value in (keys | world).items():
        # One key at a time, or PyYAML would put a mapping of plain values on one line.
        style = None if isinstance(value, dict | list | tuple) else False
        text += yaml.dump(
            {key: value}, Dumper=_Dumper, default_flow_style=style, sort_keys=False, **_STYLE
        )
    if scene._comments:
        text = comments.restore(text, scene._comments, _DRAWING, **_STYLE)
    file.write(text.encode())


def _version(scene: Scene) -> int:
    """The oldest that can hold the scene."""
    searches = map(_plain, (scene.options, *scene.compare))
    is_new = (
        isinstance(scene.grid, Graph)
        or scene.stops
        or any(
            options.get("convention") is not None
            or algorithm_name(options.get("algorithm", "auto")) not in _ALGORITHMS_OF_VERSION_1
            for options in searches
        )
    )
    return 2 if is_new else 1


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise InputError(f"a scene's name or description is {quoted(value)}; give text")
    return value.encode(errors="replace").decode()


def _plain(options: dict[str, Any]) -> dict[str, Any]:
    for name in ("algorithm", "heuristic"):
        if not isinstance(options.get(name), str | None):
            raise InputError(
                f"a scene can hold only a named {name}; remove this one from its options"
            )
    given = {key: value for key, value in options.items() if value is not None}
    if isinstance(convention := given.get("convention"), Convention):
        given["convention"] = departures(convention)
    return {key: v.item() if isinstance(v, np.generic) else v for key, v in given.items()}


def _plain_stop(stop: dict[str, Any]) -> dict[str, Any]:
    plain: dict[str, Any] = {
        "search": _plain,
        "compare": lambda entries: list(map(_plain, entries)),
    }
    return _Page({key: plain[key](value) if key in plain else value for key, value in stop.items()})


def _drawn(scene: Scene, costs: np.ndarray, ends: dict[str, Any]) -> dict[str, Any] | None:
    """The keys for a text map, if one will do. Endpoints that it draws are removed from `ends`."""
    if costs.size > _LARGEST_TEXT or len(high := np.unique(costs[costs > 9])) > len(_LEGEND):
        return None
    legend = _legend(high.tolist(), scene._legend)
    symbols = np.array(list("#.23456789".ljust(256)))
    symbols[high] = list(legend)
    rows = symbols[costs]
    in_reading_order = list(scene.goals) == sorted(scene.goals, key=lambda cell: cell[::-1])
    for key, symbol, cells in (("start", "S", [scene.start]), ("goal", "G", scene.goals)):
        if all(rows[y, x] == "." for x, y in cells) and (key == "start" or in_reading_order):
            del ends[key]
            for x, y in cells:
                rows[y, x] = symbol
    text = _Block("".join("".join(row) + "\n" for row in rows))
    return {"legend": legend, "map": text} if legend else {"map": text}


def _legend(costs: list[int], before: dict[str, int]) -> dict[str, int]:
    """A symbol for each cost. The file's own are kept, since its comments may speak of them."""
    usable = set(string.ascii_letters + string.punctuation).difference(SYMBOLS)
    own = {cost: symbol for symbol, cost in before.items() if symbol in usable and cost in costs}
    # A symbol that used to mean something else is the last to be given a new meaning.
    spare = (s for s in sorted(_LEGEND, key=before.__contains__) if s not in own.values())
    return {own.get(cost) or next(spare): cost for cost in costs}


def _packed(costs: np.ndarray) -> dict[str, Any]:
    text = base64.encodebytes(zlib.compress(costs.tobytes(), 4)).decode()
    return {"costs": {"width": costs.shape[1], "height": costs.shape[0], "zlib": _Block(text)}}
