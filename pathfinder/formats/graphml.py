"""GraphML, through NetworkX."""

import warnings
from pathlib import Path

from ..errors import InputError, listed, need, quoted
from ..graph import Graph
from .draft import Draft, Request
from .files import check_readable

_COSTS = ("weight", "cost", "length", "distance")  # in order of preference; OSMnx writes length


def read(path: Path, request: Request) -> Draft:
    check_readable(path)
    need("networkx", "GraphML", "graphml")
    import networkx

    try:
        with warnings.catch_warnings(action="ignore"), path.open("rb") as file:
            graph = networkx.read_graphml(file)
    except Exception as error:  # the XML parser and NetworkX raise many kinds
        raise InputError(
            f"this is not valid GraphML ({quoted(str(error))}); export it again"
        ) from None
    defaults, edges = graph.graph.get("edge_default", {}), list(graph.edges(data=True))
    present = {str(key).lower(): key for data in (defaults, *(e[2] for e in edges)) for key in data}
    weight = next((present[name] for name in _COSTS if name in present), None)
    for a, b, data in edges if weight else ():
        if data.setdefault(weight, defaults.get(weight)) is None:
            raise InputError(
                f"the edge from {quoted(a)} to {quoted(b)} has no {weight}; give it one"
            )
    note = f"No edge has a {listed(_COSTS)}, so every edge costs 1."
    note = f"Each edge costs its {weight}." if weight else note
    return Draft(Graph.from_networkx(graph, weight), notes=(note,))
