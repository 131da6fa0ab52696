"""The `graph` key of a scene file."""

import warnings
from typing import Any

import numpy as np

from ..errors import InputError, quoted
from ..graph import Graph, assemble, check_cost, graph_from
from ..scene import Scene
from ..worlds.graphs import OwnEstimates
from ..worlds.limits import MAX_YAML_VALUES
from ..worlds.nodes import Name, typed_name
from ..worlds.world import store_of
from .files import LineError, on_line
from .scene_schema import GraphKeys
from .yaml_file import Quoted, YamlFile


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
    if goal is None:
        raise InputError("the nodes have h values, which need a goal to be for; add `goal:`")
    with on_line(document.line("goal")):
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
    edges = [[a, b, _short(cost)] for a, b, cost in graph.edges]
    if 8 * len(nodes) + 4 * len(edges) > MAX_YAML_VALUES - 20_000:
        raise InputError("this graph is too large for a scene file; save its edges as .csv")
    if len(set(map(str, nodes))) < len(nodes):
        raise InputError(
            'two nodes differ only as 7 does from "7", as YAML keys cannot; rename one'
        )
    for name, point in graph.positions.items():
        nodes[name]["at"] = [_short(part) for part in point]
    if own := store.parts.own:
        if np.array_equal(own.goals, np.atleast_1d(store.numbering.goals(scene.goals))):
            for name, h in store.numbering.table(own.values).items():
                nodes[name]["h"] = _short(h)
        else:
            warnings.warn("the h values are for another goal, so they are not saved", stacklevel=4)
    lines = {name: OneLine(details) for name, details in nodes.items()}
    return ({"directed": True} if graph.directed else {}) | {"nodes": lines, "edges": edges}


class OneLine(dict[str, Any]):
    """A mapping to write between braces."""


def _short(number: float) -> float:
    return int(number) if number.is_integer() and abs(number) < 1e15 else number
