"""How the commands and the app put figures and outcomes into words."""

import math
import re
import unicodedata
from typing import Any

from .graph import Graph
from .puzzles.base import Puzzle
from .result import Result
from .worlds.problems.states import portrait

_RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_ISOLATE, _END_ISOLATE = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"
_SHAPERS = f"\u200c\u200d\u200e\u200f{_ISOLATE}{_END_ISOLATE}"  # Persian needs the first, for one
OUTCOMES = {
    "found": "Path found",
    "closest": "No path to the goal; went to the closest cell",
    "unreachable": "No path: the goal is cut off",
    "limit": "No path: stopped at the limit",
    "explored": "There is no goal, so it has expanded all that it can reach",
}


def outcome(result: Result[Any]) -> str:
    if result.status == "limit" and result._found_out.distance is not None:
        return "It stopped at the limit, so its table is not complete"
    return f"No path: {result.reason}" if result.reason else OUTCOMES[result.status]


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
        character if character.isprintable() or character in f"\n{_SHAPERS}"
        else " " if character.isspace() else "?"
        for character in str(text)
    )  # fmt: skip


def has_right_to_left(text: str) -> bool:
    return bool(re.search(f"[{_RIGHT_TO_LEFT}]", text))


def is_right_to_left(text: str) -> bool:
    """Say whether a line runs that way as a whole, as its first letter decides."""
    kinds = (
        kind for kind in map(unicodedata.bidirectional, text) if kind in ("L", "R", "AL", "FSI")
    )
    return next(kinds, "L") in ("R", "AL")


def isolated(name: str) -> str:
    """Return a name that keeps its place in a sentence. Two in Hebrew would otherwise swap."""
    return f"{_ISOLATE}{name}{_END_ISOLATE}" if has_right_to_left(name) else name


def without_isolates(text: str) -> str:
    return text.replace(_ISOLATE, "").replace(_END_ISOLATE, "")


def name_of(node: Any) -> str:
    """Return a node or a state on one line. One that has no text of its own shows its fields."""
    has_text = (
        type(node).__repr__ is not object.__repr__ or type(node).__str__ is not object.__str__
    )
    return printable(node if has_text else portrait(node)).replace("\n", " ")


def name_in_sentence(node: Any) -> str:
    return isolated(name_of(node))


def capital(text: str) -> str:
    """Return text with a capital first letter. `str.capitalize` would make BFS into Bfs."""
    return text[:1].upper() + text[1:]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def size_of(scene: Any) -> str:
    if (world := scene.grid) is None:
        return scene._puzzle.summary if isinstance(scene._puzzle, Puzzle) else "a problem"
    if isinstance(world, Graph):
        return f"{counted(len(world.nodes), 'node')}, {counted(len(world.edges), 'edge')}"
    return f"{world.width} × {world.height}" + " hexes" * bool(world.hex)
