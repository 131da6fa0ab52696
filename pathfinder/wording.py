"""How the commands and the app put figures and outcomes into words."""

import math
from typing import Any

from .graph import Graph
from .puzzles.base import Puzzle
from .result import Result
from .worlds.problems.states import portrait

_OUTCOMES = {
    "found": "Path found",
    "closest": "No path to the goal; went to the closest cell",
    "unreachable": "No path: the goal is cut off",
    "limit": "No path: stopped at the limit",
    "explored": "There is no goal, so it has expanded all that it can reach",
}


def outcome(result: Result[Any]) -> str:
    if result.status == "limit" and result._found_out.distance is not None:
        return "It stopped at the limit, so its table is not complete"
    return f"No path: {result.reason}" if result.reason else _OUTCOMES[result.status]


def amount(value: float, decimals: int = 2) -> str:
    """Return a cost, without needless zeros."""
    if not math.isfinite(value):
        return "∞"
    if decimals and 1e-9 < abs(value) < 10**-decimals:  # which would be 0; any less is rounding
        return f"{value:.2g}"
    return f"{value:,.{decimals}f}".rstrip("0").rstrip(".") if decimals else f"{value:,.0f}"


def duration(seconds: float) -> str:
    if seconds < 1e-3:
        return f"{seconds * 1e6:.0f} µs"
    return f"{seconds * 1e3:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def excess(cost: float, least: float) -> float | None:
    """Return the share by which a cost is above the least; None without a path."""
    if not math.isfinite(cost):
        return None
    if math.isclose(cost, least, rel_tol=1e-9):
        return 0.0
    return cost / least - 1 if least else math.inf  # a graph may have a path that costs nothing


def extra_cost(cost: float, least: float) -> str:
    share = excess(cost, least)
    if not share:
        return "no path" if share is None else "cheapest"
    sign, share = "+" if share > 0 else "−", abs(share)  # straight lines can beat any steps
    return sign + ("<0.1%" if share < 5e-4 else f"{amount(100 * share, int(share < 0.1))}%")


def printable(text: object) -> str:
    """Text from a file, with nothing left in it that a terminal would obey."""
    return "".join(
        character if character.isprintable() or character == "\n"
        else " " if character.isspace() else "?"
        for character in str(text)
    )  # fmt: skip


def name_of(node: Any) -> str:
    """Return a node or a state on one line. One that has no text of its own shows its fields."""
    has_text = (
        type(node).__repr__ is not object.__repr__ or type(node).__str__ is not object.__str__
    )
    return printable(node if has_text else portrait(node)).replace("\n", " ")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def size_of(scene: Any) -> str:
    if (world := scene.grid) is None:
        return scene._puzzle.summary if isinstance(scene._puzzle, Puzzle) else "a problem"
    if isinstance(world, Graph):
        return f"{counted(len(world.nodes), 'node')}, {counted(len(world.edges), 'edge')}"
    return f"{world.width} × {world.height}" + " hexes" * bool(world.hex)
