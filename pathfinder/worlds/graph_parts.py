"""Checks a graph's columns of ends and costs, and numbers its nodes."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, repeat
from typing import Any, TypeGuard

import numpy as np

from ..errors import InputError, is_real, quoted
from .graphs import Edges, GraphParts
from .nodes import Name, NodeNumbering, as_name, composed

Column = Sequence[Any] | np.ndarray
Positions = Mapping[Any, Sequence[float]]

LARGEST = 1e150  # which leaves room to be summed along any path, and squared


def assemble(
    tails: Column,
    heads: Column,
    costs: Column,
    directed: bool = False,
    *,
    nodes: Iterable[Name] = (),
    positions: Positions | None = None,
) -> GraphParts:
    """Number `nodes` first, then the ends of the edges, then nodes that have only a position."""
    if not isinstance(positions, Mapping | None):
        raise InputError(f"positions is {quoted(positions)}; give a mapping from node to (x, y)")
    costs = checked_costs(tails, heads, costs, directed)
    nodes, positions = list(nodes), positions or {}
    ends, places = _distinct_ends(tails, heads)
    names, given = _numbered([*nodes, *ends, *positions])
    edges = given[len(nodes) :][places]
    points = no_positions(len(names))
    placed = [_point(node, point) for node, point in positions.items()]
    points[given[len(nodes) + len(ends) :]] = np.reshape(placed, (-1, 2))
    columns = Edges(edges[::2], edges[1::2], costs)
    return GraphParts(NodeNumbering(names), columns, points, bool(directed))


def assemble_numbered(
    nodes: range, tails: np.ndarray, heads: np.ndarray, costs: np.ndarray
) -> GraphParts:
    """Return a directed graph whose ends are known to be among these consecutive integers."""
    costs, shift = checked_costs(tails, heads, costs, True), 1 - nodes.start
    tails, heads = ((ends + shift).astype(np.int32, copy=False) for ends in (tails, heads))
    return GraphParts(
        NodeNumbering(nodes), Edges(tails, heads, costs), no_positions(len(nodes)), True
    )


def no_positions(nodes: int) -> np.ndarray:
    if not nodes:
        raise InputError("the graph has no nodes; give at least one edge, as (a, b, cost)")
    return np.full((nodes + 1, 2), math.nan)


def _distinct_ends(tails: Column, heads: Column) -> tuple[list[Any], np.ndarray]:
    """Return the nodes as first mentioned, and the place among them of each tail and head."""
    if _is_numeric(tails) and _is_numeric(heads) and tails.dtype == heads.dtype:
        ends = np.column_stack([tails, heads]).ravel()
        distinct, groups = np.unique(ends, return_inverse=True)
        firsts = np.full(len(distinct), len(ends))
        np.minimum.at(firsts, groups, np.arange(len(ends)))
        order = np.argsort(firsts)
        return distinct[order].tolist(), np.argsort(order)[groups]
    mentions = list(chain.from_iterable(zip(tails, heads, strict=True)))
    try:
        places = {end: place for place, end in enumerate(dict.fromkeys(mentions))}
    except TypeError:  # one is not hashable, and `as_name` will say which
        return mentions, np.arange(len(mentions))
    return list(places), np.fromiter(map(places.__getitem__, mentions), np.intp, len(mentions))


def _numbered(mentions: list[Any]) -> tuple[list[Name], np.ndarray]:
    """Return the nodes, each as it was first spelt, and the number of each mention."""
    names: list[Name] = []
    known: dict[Name, int] = {}
    given = []
    for name in map(as_name, mentions):
        given.append(number := known.setdefault(composed(name), len(known) + 1))
        if number > len(names):
            names.append(name)
    return names, np.array(given, np.int32)


def _is_numeric(column: Column) -> TypeGuard[np.ndarray]:
    return isinstance(column, np.ndarray) and column.dtype.kind in "iuf"


def checked_costs(tails: Column, heads: Column, costs: Column, directed: bool) -> np.ndarray:
    """Convert to float64. Only a column with something unusual in it is checked edge by edge."""
    if _is_numeric(costs) or set(map(type, costs)) <= {int, float, np.float64}:
        values = np.asarray(costs)
        if _is_numeric(values):
            values = np.add(values, 0.0, dtype=float)  # never -0.0
            is_low = values <= -LARGEST if directed else values < 0
            if (~is_low & ((values < LARGEST) | (values == math.inf))).all():
                return values
    return np.array(list(map(check_cost, tails, heads, costs, repeat(directed))), float) + 0.0


def check_cost(a: Any, b: Any, cost: Any, directed: bool = False) -> float:
    is_number = is_real(cost) and (abs(cost) < LARGEST or cost == math.inf)
    if not (is_number and (cost >= 0 or directed)):
        a, b, cost = (
            part.item() if isinstance(part, np.generic) else part for part in (a, b, cost)
        )
        why = (
            ". For a negative cost, say that the graph is directed, as with --directed"
            if is_number
            else ""
        )
        raise InputError(
            f"the edge from {quoted(a)} to {quoted(b)} costs {quoted(cost)}; give a number, "
            f"0 or more, or inf for no edge{why}"
        )
    return cost


def _point(node: Name, point: Any) -> tuple[float, float]:
    parts = list(point) if isinstance(point, Iterable) else []
    if len(parts) != 2 or not all(is_real(x) and abs(x) < LARGEST for x in parts):
        raise InputError(f"{quoted(node)} is at {quoted(point)}; give two finite numbers, (x, y)")
    return parts[0], parts[1]
