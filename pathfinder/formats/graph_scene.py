"""The `graph` key of a scene file."""

import math
import re
from collections.abc import Mapping
from typing import Any

import numpy as np

from ..errors import InputError, quoted
from ..graph import Graph, columns_of, graph_from
from ..scene import Scene
from ..worlds.graph_parts import assemble, check_cost
from ..worlds.graphs import OwnEstimates
from ..worlds.limits import MAX_YAML_VALUES
from ..worlds.nodes import MOST_DIGITS, Name, spelling, typed_name
from ..worlds.world import store_of
from .comments import Comment
from .files import LineError, on_line
from .scene_schema import GraphKeys
from .yaml_file import Quoted, YamlFile
from .yaml_styles import Inline, OneLine, short

_FLOAT = re.compile(r"-?[0-9]+\.[0-9]+(e[-+][0-9]+)?")
_SURROGATE = re.compile("[\ud800-\udfff]")
_MOST_DEPTH = 20  # of tuples in tuples
_TOO_LONG = 10**MOST_DIGITS


def node_name(value: Any) -> Name:
    """Return a node's name: 7 is an integer, "7" in quotes is text, and [3, 4] is a tuple."""
    if isinstance(value, list):
        return tuple(map(_member, value))
    if not isinstance(value, str):
        raise InputError(f"{quoted(value)} is not a node; write its name, such as Arad")
    return str(value) if isinstance(value, Quoted) else typed_name(str(value))


def _member(value: Any) -> Name:
    """Return a member of a tuple, which may be a fraction, as a junction's coordinates are."""
    return float(value) if type(value) is str and _FLOAT.fullmatch(value) else node_name(value)


def node_names(value: Any) -> Any:
    """Return names for `indices`, which decides whether a list is several nodes or one tuple."""
    return tuple(map(node_name, value)) if isinstance(value, list) else [node_name(value)]


def read(document: YamlFile, keys: GraphKeys, goal: Any) -> Graph:
    nodes, places = {}, {}
    for key, details in keys.nodes.items():
        with on_line(document.line("graph", "nodes", key)):
            if isinstance(key, str) == (details.name is not None):
                raise InputError("write a node as `A: {at: [0, 0]}`, or in a list as `- {name: A}`")
            name = node_name(key if details.name is None else details.name)
            nodes[name], places[name] = details, key
    edges = []
    for index, (a, b, cost) in enumerate(keys.edges):
        with on_line(document.line("graph", "edges", index)):
            edges.append((node_name(a), node_name(b), check_cost(a, b, cost, keys.directed)))
    positions = {name: details.at for name, details in nodes.items() if details.at}
    parts = assemble(*columns_of(edges), keys.directed, nodes=nodes, positions=positions)
    estimates = {name: details.h for name, details in nodes.items() if details.h is not None}
    if not estimates:
        return graph_from(parts)
    place = ("goal",) if keys.h_for is None else ("graph", "h_for")
    if (goal := goal if keys.h_for is None else keys.h_for) is None:
        raise InputError("the nodes have h values, which need a goal to be for; add `goal:`")
    with on_line(document.line(*place)):
        goals = np.atleast_1d(parts.numbering.goals(node_names(goal)))
    values = np.full(parts.numbering.count, np.nan)
    values[0] = values[goals] = 0
    values[parts.numbering.indices(list(estimates), "node")] = list(estimates.values())
    if (missing := np.isnan(values)).any():
        name = parts.numbering.node(int(missing.argmax()))
        raise LineError(
            f"{quoted(name)} has no h, and other nodes do; give it one, or check its spelling",
            document.line("graph", "nodes", places.get(name, str(name))),
        )
    return graph_from(parts._replace(own=OwnEstimates(goals, values)))


def keys_for(scene: Scene[Graph]) -> dict[str, Any]:
    graph, store = scene.grid, store_of(scene.grid)
    nodes: dict[Name, dict[str, Any]] = {name: {} for name in graph.nodes}
    edges = [[a, b, short(cost)] for a, b, cost in graph.edges]
    sizes = {name: _values_in(name) for name in nodes}
    _check_distinct(list(nodes), scene.goals)
    values = sum(sizes[a] + sizes[b] + 2 for a, b, _ in edges)
    values += sum(8 if size == 1 else 8 + size for size in sizes.values())
    if values > MAX_YAML_VALUES - 20_000:
        raise InputError("this graph is too large for a scene file; save its edges as .csv")
    for name, point in graph.positions.items():
        nodes[name]["at"] = [short(part) for part in point]
    keys: dict[str, Any] = {"directed": True} if graph.directed else {}
    if own := store.parts.own:
        for name, h in store.numbering.table(own.values).items():
            nodes[name]["h"] = short(h)
        if not np.array_equal(own.goals, np.atleast_1d(store.numbering.goals(scene.goals))):
            keys["h_for"] = store.numbering.nodes(own.goals)
    lines: object = {name: OneLine(details) for name, details in nodes.items()}
    if any(isinstance(name, tuple) for name in nodes):  # which cannot be keys
        lines = [OneLine(name=name, **details) for name, details in nodes.items()]
    return keys | {"nodes": lines, "edges": [Inline(edge) for edge in edges]}


def _values_in(name: Name, depth: int = 0) -> int:
    """Count the YAML values in a name, and refuse one that would not come back as it is."""
    if type(name) is tuple and depth < _MOST_DEPTH:
        return 1 + sum(_values_in(member, depth + 1) for member in name)
    is_text = type(name) is str and not _SURROGATE.search(name)
    is_integer = type(name) is int and abs(name) < _TOO_LONG
    if not (is_text or is_integer or (depth and type(name) is float and math.isfinite(name))):
        raise InputError(
            f"a scene file cannot hold {quoted(name)} in the name of a node; name the nodes with "
            "text, integers or tuples of text and numbers"
        )
    return 1


def _check_distinct(names: list[Name], goals: tuple[Name, ...]) -> None:
    """Refuse what a file would write in the same way."""
    seen: dict[tuple[bool, str], Name] = {}
    for name in names:
        is_tuple = isinstance(name, tuple)
        other = seen.setdefault((is_tuple, spelling(name) if is_tuple else str(name)), name)
        if other is not name:
            raise InputError(
                f"a scene file cannot tell the nodes {quoted(other)} and {quoted(name)} apart; "
                "rename one"
            )
    if len(goals) > 1 and goals in names:
        raise InputError(
            f"a scene file cannot tell the goals {quoted(tuple(goals))} from the node of that "
            "name; give them in another order, or rename the node"
        )


def comments_after_edit(
    scene: Scene[Graph], edited: Graph, renamed: Mapping[Name, Name]
) -> tuple[Comment, ...]:
    """Keep each comment with its node or edge. That of a deleted edge goes above the list."""
    if not scene._comments:
        return ()
    names = {str(old): str(new) for old, new in renamed.items()}
    before = [(renamed.get(a, a), renamed.get(b, b)) for a, b, _ in scene.grid.edges]
    rows = {(a, b): row for row, (a, b, _) in enumerate(edited.edges)}

    def moved(comment: Comment) -> Comment:
        match comment.place:
            case ("graph", "nodes", str(name), *rest) if name in names:
                return comment._replace(place=("graph", "nodes", names[name], *rest))
            case ("graph", "edges", int(row), *rest):
                if row < len(before) and before[row] in rows:
                    return comment._replace(place=("graph", "edges", rows[before[row]], *rest))
                return Comment(("graph", "edges"), comment.text)
        return comment

    return tuple(map(moved, scene._comments))
