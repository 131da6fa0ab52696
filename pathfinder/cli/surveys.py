"""What `pathfinder solve` says of a search with no goal."""

import math
from collections import Counter
from typing import Any

import numpy as np

from ..errors import first_few
from ..result import Result
from ..wording import amount, counted, name_of
from ..worlds.problems.states import portrait
from . import terminal

_MOST_ROWS = 60


def rows_of(result: Result[Any]) -> list[dict[str, Any]]:
    """Return a row for each node that was expanded, in the order of their first expansions."""
    order, distance, parent = result.order, result.distance, result.parent
    if isinstance(order, np.ndarray):
        order = list(map(tuple, order.tolist()))
        distance = {(x, y): distance.item(y, x) for x, y in order}
        parent = {
            (x, y): tuple(parent[y, x].tolist()) if parent[y, x, 0] >= 0 else None for x, y in order
        }
    rows, forest = [], result.forest
    for node in dict.fromkeys(order):
        row = {"node": portrait(node), "distance": distance[node], "parent": portrait(parent[node])}
        times = forest and {
            "discovered": forest.discovered[node],
            "finished": forest.finished[node],
        }
        rows.append(row | (times or {}))
    return rows


def record(result: Result[Any]) -> dict[str, Any]:
    found: dict[str, Any] = {"nodes": rows_of(result)}
    if forest := result.forest:
        found["edges"] = [[*portrait(edge), kind] for edge, kind in forest.edges.items()]
        for name in ("cycle", "topological_order", "components"):
            found[name] = portrait(getattr(forest, name))
    return found


def describe(found: dict[str, Any]) -> None:
    rows = found["nodes"]

    def shown(key: str, value: Any) -> str:
        if key == "distance" and value < math.inf:
            return amount(value, 4)
        return "–" if value is None or key == "distance" else name_of(value)

    if rows:
        cells = ([shown(*cell) for cell in row.items()] for row in rows[:_MOST_ROWS])
        terminal.print_table([key.capitalize() for key in rows[0]], cells)
    if len(rows) > _MOST_ROWS:
        terminal.say(f"There are {len(rows) - _MOST_ROWS:,} more; --output writes them all.", "dim")
    if "edges" not in found:
        return
    for kind, count in Counter(kind for _, _, kind in found["edges"]).items():
        names = (
            [f"{a} → {b}" for a, b, its in found["edges"] if its == kind]
            if count <= _MOST_ROWS
            else []
        )
        terminal.say(f"{counted(count, f'{kind} edge')}{': ' if names else '.'}{', '.join(names)}")
    if found["cycle"]:
        terminal.say(f"A cycle: {_some(found['cycle'], ' → ')}")
    elif found["topological_order"]:
        terminal.say(f"A topological order: {_some(found['topological_order'], ', ')}")
    else:
        terminal.say("There is no cycle.")
    groups = [f"{{{_some(group, ', ')}}}" for group in found["components"][: _MOST_ROWS + 1]]
    terminal.say(f"{counted(len(found['components']), 'component')}: {_some(groups, ' ')}")


def _some(nodes: Any, joint: str) -> str:
    return first_few(nodes, _MOST_ROWS, joint, name_of)
