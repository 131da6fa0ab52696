"""Nodes joined by edges that each have a cost."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from types import EllipsisType
from typing import Any

import numpy as np

from .errors import InputError, quoted, refusing_unknown_options
from .worlds.attributes import Described, UnclearCostError, choose_cost, costs_by, position_in
from .worlds.graph_parts import Column, Positions, assemble, assemble_numbered
from .worlds.graphs import GraphParts, GraphStore
from .worlds.nodes import Name
from .worlds.world import World

Edge = tuple[Name, Name, float]
CostFunction = Callable[[Any, Any, Any], float | None]


class Graph(World[Any, list[Any], dict[Any, Any]]):
    """A world of named nodes. It cannot be edited.

    edges      (a, b, cost) triples. A node is any hashable value but None. A cost is 0 or more,
               unless the graph is directed, and inf means no edge. Of parallel edges the cheapest
               counts. Neighbours come in the order given, and the last tie in a search goes to the
               node that was given first.
    positions  (x, y) for each node, from which the default heuristic is the straight line, scaled
               so that it never overestimates. A node that has only a position has no edges.
    directed   whether an edge leads only from a to b.

    >>> graph = Graph([("A", "B", 4), ("B", "C", 1), ("A", "C", 9)])
    >>> graph.nodes, graph.edges[1]
    (['A', 'B', 'C'], ('B', 'C', 1.0))
    """

    _store: GraphStore

    @refusing_unknown_options
    def __init__(
        self,
        edges: Iterable[Edge] | np.ndarray,
        positions: Positions | None = None,
        directed: bool = False,
    ) -> None:
        self._store = GraphStore(assemble(*columns_of(edges), directed, positions=positions))

    @staticmethod
    def from_networkx(g: Any, weight: str | CostFunction | EllipsisType | None = ...) -> "Graph":
        """Any kind of NetworkX graph. Positions come from each node's `pos`, or its `x` and `y`.

        `weight` names the attribute that is the cost, which every edge must have. It may also be a
        function (a, b, data) that gives one edge's cost or None for no edge, or None for costs of
        1. If it is left out, the attribute is found as in a GraphML file.
        """
        if not hasattr(g, "is_directed"):
            raise InputError(f"g is {quoted(g)}; give a NetworkX graph")
        defaults = g.graph.get("edge_default")  # where read_graphml leaves a file's defaults
        edges = [(a, b, defaults | data if defaults else data) for a, b, data in g.edges(data=True)]
        directed = g.is_directed()
        if callable(weight):
            costs = _called(weight, edges)
            returning = [] if directed else [(b, a, data) for a, b, data in edges]
            if returning and (back := _called(weight, returning)) != costs:  # as on a slope
                edges, costs, directed = edges + returning, costs + back, True
        else:
            costs = _named(weight, edges)
        positions = {node: xy for node, data in g.nodes(data=True) if (xy := position_in(data))}
        tails, heads = [edge[0] for edge in edges], [edge[1] for edge in edges]
        return graph_from(assemble(tails, heads, costs, directed, nodes=g, positions=positions))

    @staticmethod
    def from_scipy(matrix: Any) -> "Graph":
        """Return a directed graph of the nodes 0 to n − 1, in which `matrix[a, b]` leads from a to
        b.

        As in `scipy.sparse.csgraph`, a 0 is an edge if a sparse matrix stores it or a masked array
        does not mask it, and is no edge in a plain array.
        """
        if not hasattr(matrix, "tocsr") and not isinstance(matrix, np.ndarray):
            raise InputError(f"matrix is {quoted(matrix)}; give a SciPy sparse matrix or an array")
        if len(matrix.shape) != 2 or matrix.shape[0] != matrix.shape[1]:
            raise InputError(f"the matrix has shape {matrix.shape}; give a square one")
        if matrix.dtype.kind not in "biuf":
            raise InputError(f"the matrix holds {matrix.dtype}; give one of real numbers")
        if isinstance(matrix, np.ndarray):
            dense = np.asarray(matrix)
            absent = np.ma.getmaskarray(matrix) if np.ma.isMaskedArray(matrix) else dense == 0
            tails, heads = np.nonzero(~(np.asarray(absent) | np.isnan(dense)))
            costs = dense[tails, heads]
        else:
            entries = matrix.tocsr().tocoo(copy=False)
            tails, heads, costs = entries.row, entries.col, entries.data
        nodes = range(matrix.shape[0])
        return graph_from(assemble_numbered(nodes, tails, heads, costs.astype(float, copy=False)))

    @property
    def nodes(self) -> list[Any]:
        """In the order given."""
        return self._store.numbering.nodes(np.arange(1, self._store.numbering.count))

    @property
    def edges(self) -> list[tuple[Any, Any, float]]:
        """In the order given, without loops, and with parallel edges made one."""
        tails, heads, costs = self._store.parts.edges
        names = self._store.numbering.nodes
        return list(zip(names(tails), names(heads), costs.tolist(), strict=True))

    @property
    def positions(self) -> dict[Any, tuple[float, float]]:
        """Of the nodes that have one."""
        table = self._store.numbering.table(self._store.parts.positions)
        return {node: (x, y) for node, (x, y) in table.items() if not math.isnan(x)}

    @property
    def directed(self) -> bool:
        return self._store.parts.directed

    def __repr__(self) -> str:
        nodes, edges = self._store.numbering.count - 1, len(self._store.parts.edges.costs)
        kind = "directed edges" if self.directed else "edges"
        return f"<Graph of {nodes:,} nodes and {edges:,} {kind}>"


def graph_from(parts: GraphParts) -> Graph:
    graph = Graph.__new__(Graph)
    graph._store = GraphStore(parts)
    return graph


def columns_of(edges: Iterable[Edge] | np.ndarray) -> tuple[Column, Column, Column]:
    """Return the tails, the heads and the costs."""
    if isinstance(edges, np.ndarray):
        if edges.shape[1:] == (3,) and edges.dtype.kind in "iuf":
            return tuple(np.asarray(edges).T)
        edges = edges.tolist()
    if not isinstance(edges, Iterable) or isinstance(edges, str | Mapping):
        raise InputError(f"edges is {quoted(edges)}; give a list of (a, b, cost)")
    parts = list(_flattened(edges))
    return parts[::3], parts[1::3], parts[2::3]


def _flattened(edges: Iterable[Any]) -> Iterator[Any]:
    for edge in edges:
        try:
            a, b, cost = [edge] if isinstance(edge, str) else edge
        except (TypeError, ValueError):
            raise InputError(f"an edge is {quoted(edge)}; give each as (a, b, cost)") from None
        yield from (a, b, cost)


def _called(weight: CostFunction, edges: Described) -> list[float]:
    """Return the edge's cost. As in NetworkX, None hides an edge."""
    return [math.inf if (cost := weight(*edge)) is None else cost for edge in edges]


def _named(weight: str | EllipsisType | None, edges: Described) -> list[float]:
    try:
        # As in NetworkX, "weight" may be asked of a graph that has no costs at all.
        is_unweighted = weight == "weight" and not any(data for _, _, data in edges)
        return costs_by(choose_cost(edges) if weight is ... or is_unweighted else weight, edges)
    except UnclearCostError as error:
        choices = ", or ".join(f"weight={name!r}" for name in error.choices)
        remedy = f"; give {choices}" if choices else ", or give weight=None for costs of 1"
        raise InputError(f"{error}{remedy}") from None
