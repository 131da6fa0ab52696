"""YAML scenes."""

from dataclasses import replace
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from ..errors import InputError, listed, quoted
from ..frames import WorldFrame, in_metres
from ..graph import Graph
from ..query import Convention, departures
from ..scene import Scene
from ..worlds.limits import MAX_GOALS, MAX_YAML_BYTES
from ..worlds.world import store_of
from . import (
    agent_lists,
    art_links,
    comments,
    entity_lists,
    graph_scene,
    grid_scene,
    puzzle_scene,
    roads,
    ros,
)
from .draft import Draft, Request, with_blocked_listed
from .files import LineError, named_in, on_line
from .generators import generate
from .key_types import as_cell, as_cells
from .scene_schema import VERSION, MapKeys, SceneFile
from .yaml_file import YamlFile
from .yaml_styles import LineByLine, dump

_SOURCES = ("map", "generate", "file", "costs", "graph", "roads", "puzzle")


def read(path: Path, request: Request) -> Draft:
    document = YamlFile.read(path)
    if isinstance(document.data, dict) and "image" in document.data:
        return ros.read(path, document, request)
    if agent_lists.is_benchmark(document):
        return agent_lists.read_benchmark(document, request)
    document.check_version("scene", VERSION, SceneFile.model_fields)
    keys = document.parse(SceneFile)
    sources = [source for source in _SOURCES if getattr(keys, source) is not None]
    if len(sources) != 1:
        raise LineError(
            f"the scene has {listed(sources, 'and') if sources else 'no grid'}; "
            f"give exactly one of {listed(_SOURCES)}",
            document.line(sources[-1]) if sources else None,
        )
    for key in MapKeys.model_fields:
        is_for_map = key == "thin_walls" and keys.map is not None
        if key in keys.model_fields_set and keys.file is None and not is_for_map:
            raise LineError(f"{key} goes only with file; remove it", document.line(key))
    grid_scene.check_legend(document, keys.legend)
    if keys.legend:  # for whichever reader draws the map, here or in the file
        request.settings["legend"] = keys.legend | request.settings.get("legend", {})
    count = request.take("count") if keys.agents else None  # before `file` can
    with on_line(document.line(sources[0])):
        draft = _read_world(path, document, keys, request)
    if draft.grid is None:
        puzzle_scene.check_keys(document, keys)
    if keys.legend and "legend" in request.settings:
        raise LineError(
            "legend goes only with map, or with a file of characters; remove it",
            document.line("legend"),
        )
    for key in keys.model_fields_set & {
        "hex",
        "links",
        "fences",
        "frame",
        "art",
        "entities",
        "challenge",
    }:
        if isinstance(draft.grid, Graph) and getattr(keys, key):
            raise LineError(f"{key} goes only with a grid; remove it", document.line(key))
    if layout := request.take("hex", keys.hex):
        with on_line(document.line("hex")):
            draft.lay_out_as(layout)
    draft._provenance = draft._provenance._replace(is_own=keys.file is None)
    if keys.art:
        with on_line(document.line("art")):
            art_links.read_key(path, keys.art, draft, request)
    if draft.grid is not None:
        grid_scene.add_passages(document, keys, draft.grid)
    # At another size, a generated scene's own endpoints and agents mean nothing.
    if not keys.generate or draft.grid.costs.shape == (keys.generate.height, keys.generate.width):
        _place_endpoints(document, keys, draft)
        if keys.agents:
            draft.agents = agent_lists.read_key(document, keys, draft.grid, count)
        entity_lists.read_keys(document, keys, draft)
    draft.name = keys.name
    draft.description = keys.description or draft.description
    draft.options |= keys.search.given() if keys.search else {}
    draft.options |= {"visit": keys.visit} if "visit" in keys.model_fields_set else {}
    if draft.options.get("convention") or draft.challenge:  # auto has no fixed way of working
        draft.options.setdefault("algorithm", "astar")
    draft.compare = tuple(entry.given() for entry in keys.compare) or draft.compare
    draft.stops = tuple(stop.given() for stop in keys.stops)
    for index, stop in enumerate(draft.stops):
        if "search" in stop:
            with on_line(document.line("stops", index)):
                stop["search"] = with_blocked_listed(draft.grid, stop["search"])
    with on_line(document.line("search", "blocked")):
        draft.options = with_blocked_listed(draft.grid, draft.options)
    draft.range = draft.range if keys.range is None else keys.range
    if keys.frame:
        draft.frame = WorldFrame(keys.frame.resolution, keys.frame.origin, draft.grid.height)
    draft._comments = (
        comments.lift(document.text, keys.legend) if document.may_have_comments else ()
    )
    draft._legend = keys.legend
    return draft


def is_scene(path: Path) -> bool:
    """Return whether a file has the keys of a scene, and so is not another program's YAML."""
    try:
        keys = YamlFile.read(path).parse(SceneFile)
    except InputError:
        return False
    return any(getattr(keys, source) is not None for source in _SOURCES)


def _read_world(path: Path, document: YamlFile, keys: SceneFile, request: Request) -> Draft:
    request.settings = keys.settings() | request.settings
    request.counts_characters |= _names_cells(keys)
    if keys.map is not None:
        return grid_scene.read_map(document, keys.map, request)
    if keys.graph is not None:
        return Draft(graph_scene.read(document, keys.graph, keys.goal))
    if keys.puzzle is not None:
        return puzzle_scene.read(keys.puzzle)
    if keys.roads is not None:
        return roads.generate(keys.roads.towns, keys.roads.seed)
    if keys.costs is not None:
        return Draft(grid_scene.unpack(keys.costs))
    if keys.generate is not None:
        recipe = keys.generate.model_dump()
        recipe["seed"] = request.take("seed", recipe["seed"])
        size = request.take("size", (recipe["width"], recipe["height"]))
        is_pair = isinstance(size, tuple | list) and len(size) == 2
        recipe["width"], recipe["height"] = size if is_pair else (size, size)
        scene = generate(**recipe)
        return Draft(scene.grid, scene.start, [scene.goal], recipe=scene.recipe)
    if request.endpoint is None:
        request.endpoint = keys.goal if keys.start is None else keys.start
    return request.read(named_in(path, str(keys.file)), request)


def _names_cells(keys: SceneFile) -> bool:
    searches = [keys.search, *(stop.search for stop in keys.stops)]
    has_blocked = any(search and search.blocked for search in searches)
    placed = keys.start, keys.goal, keys.links, keys.fences, keys.agents, keys.entities
    return has_blocked or any(placed)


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
            if len(nodes) > MAX_GOALS:
                raise InputError(f"there are over {MAX_GOALS:,} goals; keep fewer")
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


def write(scene: Scene, file: BinaryIO) -> None:
    scene = replace(scene)  # checks endpoints that were assigned since it was made
    if len(scene.goals) > MAX_GOALS:
        raise InputError(f"a scene file holds at most {MAX_GOALS:,} goals; keep fewer")
    is_graph = isinstance(scene.grid, Graph)
    keys: dict[str, Any] = {"version": VERSION, "name": _text(scene.name)}
    if scene.description:
        keys["description"] = _text(scene.description)
    ends = {"start": scene.start, "goal": scene.goal}
    if scene.grid is None:
        world = {"puzzle": puzzle_scene.keys_for(scene._puzzle)}
    else:
        world = (
            {"graph": graph_scene.keys_for(scene)} if is_graph else grid_scene.keys_for(scene, ends)
        )
        keys |= ends
    if options := _plain(with_blocked_listed(scene.grid, scene.options)):
        keys |= {"visit": options.pop("visit")} if "visit" in options else {}
        keys |= {"search": options} if options else {}
    if scene.range is not None:
        keys["range"] = float(scene.range)
    if scene.compare:
        keys["compare"] = [_plain(entry) for entry in scene.compare]
    if scene.stops:
        keys["stops"] = [_plain_stop(stop) for stop in scene.stops]
    if scene.agents:
        keys["agents"] = agent_lists.key_for(scene)
    keys |= entity_lists.keys_for(scene)
    if frame := in_metres(scene.frame):
        keys["frame"] = {"resolution": frame.resolution, "origin": frame.origin}
    if link := scene._provenance.art:
        keys["art"] = art_links.key_for(link)
    SceneFile.checked(keys)  # never write what could not be read back
    if len(data := dump(keys | world, scene._comments).encode()) > MAX_YAML_BYTES:
        raise InputError("this scene is too large for YAML; save its costs as .npy")
    file.write(data)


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
    given.pop("doors", None)  # they are saved as entities
    if isinstance(convention := given.get("convention"), Convention):
        given["convention"] = departures(convention)
    return {key: v.item() if isinstance(v, np.generic) else v for key, v in given.items()}


def _plain_stop(stop: dict[str, Any]) -> dict[str, Any]:
    plain: dict[str, Any] = {
        "search": _plain,
        "compare": lambda entries: list(map(_plain, entries)),
    }
    return LineByLine({key: plain[key](v) if key in plain else v for key, v in stop.items()})
