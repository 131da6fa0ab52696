"""The `graph` key of a scene file."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..errors import InputError, quoted
from ..graph import Graph, assemble, check_cost, graph_from
from ..scene import Scene
from ..worlds.graphs import OwnEstimates
from ..worlds.limits import MAX_YAML_VALUES
from ..worlds.nodes import Name, typed_name
from ..worlds.world import store_of
from .comments import Comment
from .files import LineError, on_line
from .scene_schema import GraphKeys
from .yaml_file import Quoted, YamlFile
from .yaml_styles import OneLine, short


def node_name(value: Any) -> Name:
    """7 is an integer, and "7" in quotes is text."""
    if not isinstance(value, str):
        raise InputError(f"{quoted(value)} is not a node; write its name, such as Arad")
    return str(value) if isinstance(value, Quoted) else typed_name(str(value))


def node_names(value: Any) -> list[Name]:
    return [node_name(name) for name in (value if isinstance(value, list) else [value])]


def read(document: YamlFile, keys: GraphKeys, goal: Any) -> Graph:
    nodes = {node_name(name): details for name, details in keys.nodes.items()}
    edges = []
    for index, (a, b, cost) in enumerate(keys.edges):
        with on_line(document.line("graph", "edges", index)):
            edges.append((node_name(a), node_name(b), check_cost(a, b, cost)))
    positions = {name: details.at for name, details in nodes.items() if details.at}
    parts = assemble(nodes, edges, positions, keys.directed)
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
            document.line("graph", "nodes", str(name)),
        )
    return graph_from(parts._replace(own=OwnEstimates(goals, values)))


def keys_for(scene: Scene[Graph]) -> dict[str, Any]:
    graph, store = scene.grid, store_of(scene.grid)
    nodes: dict[Name, dict[str, Any]] = {name: {} for name in graph.nodes}
    edges = [[a, b, short(cost)] for a, b, cost in graph.edges]
    if 8 * len(nodes) + 4 * len(edges) > MAX_YAML_VALUES - 20_000:
        raise InputError("this graph is too large for a scene file; save its edges as .csv")
    if len(set(map(str, nodes))) < len(nodes):
        raise InputError(
            'two nodes differ only as 7 does from "7", as YAML keys cannot; rename one'
        )
    for name, point in graph.positions.items():
        nodes[name]["at"] = [short(part) for part in point]
    keys: dict[str, Any] = {"directed": True} if graph.directed else {}
    if own := store.parts.own:
        for name, h in store.numbering.table(own.values).items():
            nodes[name]["h"] = short(h)
        if not np.array_equal(own.goals, np.atleast_1d(store.numbering.goals(scene.goals))):
            keys["h_for"] = store.numbering.nodes(own.goals)
    lines = {name: OneLine(details) for name, details in nodes.items()}
    return keys | {"nodes": lines, "edges": edges}


def comments_after_edit(
    scene: Scene[Graph], edited: Graph, renamed: Mapping[Name, Name]
) -> tuple[Comment, ...]:
    """Each stays with its node or edge. That of an edge which has gone goes above the list."""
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
