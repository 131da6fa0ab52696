"""Nodes joined by edges that each have a cost."""

import math
import numbers
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from .errors import InputError, quoted
from .worlds.graphs import Edges, GraphParts, GraphStore
from .worlds.nodes import Name, NodeNumbering, as_name
from .worlds.world import World

Edge = tuple[Name, Name, float]
Positions = Mapping[Any, Sequence[float]]


class Graph(World[Any, list[Any], dict[Any, Any]]):
    """A world of named nodes. It cannot be edited.

    edges      (a, b, cost) triples. Nodes are text or integers, and costs are 0 or more. Of
               parallel edges the cheapest counts. Neighbours come in the order given, and the last
               tie in a search goes to the node that was given first.
    positions  (x, y) for each node, from which the default heuristic is the straight line, scaled
               so that it never overestimates. A node that has only a position has no edges.
    directed   whether an edge leads only from a to b.

    >>> graph = Graph([("A", "B", 4), ("B", "C", 1), ("A", "C", 9)])
    >>> graph.nodes, graph.edges[1]
    (['A', 'B', 'C'], ('B', 'C', 1.0))
    """

    _store: GraphStore

    def __init__(
        self,
        edges: Iterable[Edge] | np.ndarray,
        positions: Positions | None = None,
        directed: bool = False,
    ) -> None:
        self._store = GraphStore(assemble((), edges, positions, directed))

    @staticmethod
    def from_networkx(g: Any, weight: str | None = "weight") -> "Graph":
        """Any kind of NetworkX graph. As there, an edge without the `weight` attribute costs 1.

        Positions come from each node's `pos`, or its `x` and `y`. Numbers may be written as text.
        """
        if not hasattr(g, "is_directed"):
            raise InputError(f"g is {quoted(g)}; give a NetworkX graph")
        edges = list(g.edges(data=True))
        if edges and weight not in ("weight", None) and not any(weight in e[2] for e in edges):
            raise InputError(f"no edge has {quoted(weight)}; name the attribute that is its cost")
        triples = ((a, b, _number(data.get(weight, 1))) for a, b, data in edges)
        positions = {}
        for node, data in g.nodes(data=True):
            if "x" in data and "y" in data:
                positions[node] = _number(data["x"]), _number(data["y"])
            elif np.shape(data.get("pos")) == (2,):
                positions[node] = tuple(map(_number, data["pos"]))
        return graph_from(assemble(g.nodes, triples, positions, g.is_directed()))

    @staticmethod
    def from_scipy(matrix: Any) -> "Graph":
        """A directed graph of the nodes 0 to n − 1, in which `matrix[a, b]` leads from a to b.

        As in `scipy.sparse.csgraph`, a stored 0 is an edge in a sparse matrix and none in a dense.
        """
        if not hasattr(matrix, "tocsr") and not isinstance(matrix, np.ndarray):
            raise InputError(f"matrix is {quoted(matrix)}; give a SciPy sparse matrix or an array")
        if len(matrix.shape) != 2 or matrix.shape[0] != matrix.shape[1]:
            raise InputError(f"the matrix has shape {matrix.shape}; give a square one")
        if isinstance(matrix, np.ndarray):
            dense = np.asarray(np.ma.filled(matrix, 0))
            tails, heads = np.nonzero(np.nan_to_num(dense, posinf=0))
            costs = dense[tails, heads]
        else:
            entries = matrix.tocsr().tocoo()
            tails, heads, costs = entries.row, entries.col, entries.data
        edges = zip(tails.tolist(), heads.tolist(), costs.astype(float).tolist(), strict=True)
        return graph_from(assemble(range(matrix.shape[0]), edges, None, True))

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
        return f"<Graph of {nodes:,} nodes and {edges:,} {'directed ' * self.directed}edges>"


def graph_from(parts: GraphParts) -> Graph:
    graph = Graph.__new__(Graph)
    graph._store = GraphStore(parts)
    return graph


def assemble(nodes: Iterable[Any], edges: Any, positions: Any, directed: Any) -> GraphParts:
    """Check and number a graph. `nodes` come first, then those that only the rest mention."""
    if not isinstance(positions, Mapping | None):
        raise InputError(f"positions is {quoted(positions)}; give a mapping from node to (x, y)")
    numbers: dict[Name, int] = {}

    def number(node: Any) -> int:
        return numbers.setdefault(as_name(node), len(numbers) + 1)

    for node in nodes:
        number(node)
    rows = [(number(a), number(b), cost) for a, b, cost in _triples(edges)]
    placed = {number(node): _point(node, point) for node, point in (positions or {}).items()}
    if not numbers:
        raise InputError("the graph has no nodes; give at least one edge, as (a, b, cost)")
    tails, heads, costs = np.array(rows, float).reshape(-1, 3).T
    points = np.full((len(numbers) + 1, 2), math.nan)
    points[list(placed)] = np.reshape(list(placed.values()), (-1, 2))
    columns = Edges(tails.astype(np.int32), heads.astype(np.int32), costs + 0.0)  # never -0.0
    return GraphParts(NodeNumbering(numbers), columns, points, bool(directed))


def _triples(edges: Any) -> Iterator[tuple[Any, Any, float]]:
    if not isinstance(edges, Iterable) or isinstance(edges, str | Mapping):
        raise InputError(f"edges is {quoted(edges)}; give a list of (a, b, cost)")
    for edge in edges.tolist() if isinstance(edges, np.ndarray) and edges.ndim else edges:
        try:
            a, b, cost = [edge] if isinstance(edge, str) else edge
        except (TypeError, ValueError):
            raise InputError(f"an edge is {quoted(edge)}; give each as (a, b, cost)") from None
        yield a, b, check_cost(a, b, cost)


def check_cost(a: Any, b: Any, cost: Any) -> float:
    if not (_is_number(cost) and cost >= 0):
        raise InputError(
            f"the edge from {quoted(a)} to {quoted(b)} costs {quoted(cost)}; give a finite number, "
            "0 or more"
        )
    return cost


def _point(node: Any, point: Any) -> tuple[float, float]:
    parts = list(point) if isinstance(point, Iterable) else []
    if len(parts) != 2 or not all(map(_is_number, parts)):
        raise InputError(f"{quoted(node)} is at {quoted(point)}; give two finite numbers, (x, y)")
    return parts[0], parts[1]


def _is_number(value: Any) -> bool:
    """Finite, with room to be summed along any path and squared."""
    is_real = type(value) in (float, int) or isinstance(value, numbers.Real)
    return is_real and type(value) is not bool and abs(value) < 1e150


def _number(value: Any) -> Any:
    """Text that is not a number is left for the check that names it."""
    try:
        return float(value) if isinstance(value, str) else value
    except ValueError:
        return value
