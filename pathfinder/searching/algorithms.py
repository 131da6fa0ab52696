"""The algorithms as one table, from which the commands, the app and the benchmark offer them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

from ..errors import unknown


@dataclass(frozen=True)
class Algorithm:
    name: str
    label: str
    summary: str
    time: str  # for n reachable cells
    memory: str
    pseudocode: tuple[str, ...]  # loop, take, stop, neighbours, update
    informed: bool = False  # steers by the `heuristic` setting
    weighted: bool = False  # uses the `weight` setting


def _loop(
    take: str,
    update: str,
    stop: str = "stop if it is the goal",
    each: str = "for each open neighbour:",
) -> tuple[str, ...]:
    return ("while the frontier has cells:", f"  {take}", f"  {stop}", f"  {each}", f"    {update}")


_CHEAPER = "keep the cheaper way to it"
_NEW = "if it is new, add it"

_ROWS = (
    Algorithm(
        "bfs", "BFS", "Spreads one step at a time, blind to cost.",
        "O(n)", "O(n)", _loop("take the oldest cell", _NEW),
    ),
    Algorithm(
        "dfs", "DFS", "Follows one corridor to its end, then backs up.",
        "O(n)", "O(n)", _loop("take the newest cell", "unless expanded, put on top"),
    ),
    Algorithm(
        "dijkstra", "Dijkstra", "Spreads by cost so far, evenly in all directions.",
        "O(n log n)", "O(n)", _loop("take the cell with least g", _CHEAPER),
    ),
    Algorithm(
        "astar", "A*", "Spreads by cost so far plus a guess at the rest.",
        "O(n log n)", "O(n)", _loop("take the cell with least g + h", _CHEAPER),
        informed=True, weighted=True,
    ),
    Algorithm(
        "greedy", "Greedy", "Heads for the goal, whatever the way there has cost.",
        "O(n log n)", "O(n)", _loop("take the cell with least h", _NEW),
        informed=True,
    ),
    Algorithm(
        "jps", "JPS", "A* that jumps over open ground and stops only at corners.",
        "O(n√n)", "O(n)",
        _loop("take the point with least g + h", _CHEAPER, each="for each point it jumps to:"),
    ),
    Algorithm(
        "bidirectional", "Two-way", "Dijkstra from both ends, until the halves meet.",
        "O(n log n)", "O(n)",
        _loop("take least g, from either end", _CHEAPER, "stop if 2g ≥ the best meeting"),
    ),
    Algorithm(
        "buckets", "Buckets", "A* on a bucket queue, taking the newest among equals.",
        "O(n + cost)", "O(n)", _loop("take the newest with least g + h", _CHEAPER),
    ),
)  # fmt: skip

ALGORITHMS: Mapping[str, Algorithm] = MappingProxyType({row.name: row for row in _ROWS})
CLASSIC = ("bfs", "dfs", "dijkstra", "astar", "greedy")
HEURISTICS = ("manhattan", "octile", "euclidean", "chebyshev", "zero", "landmarks", "perfect")
CORNERS = ("squeeze", "cut", "avoid")  # by the open side cells that a diagonal needs


def _squashed(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.lower()).replace("*", "star")


_BY_LABEL = {_squashed(row.label): row.name for row in _ROWS}


def one_of(what: str, name: object, choices: tuple[str, ...]) -> str:
    """The choice that a name means, whatever its case and spacing."""
    if isinstance(name, str) and _squashed(name) in choices:
        return _squashed(name)
    raise unknown(what, name, choices)


def algorithm_name(name: object) -> str:
    """'astar' for 'A*' or 'AStar', and likewise for every label."""
    if isinstance(name, str) and _squashed(name) in _BY_LABEL:
        return _BY_LABEL[_squashed(name)]
    return one_of("algorithm", name, ("auto", *ALGORITHMS))
