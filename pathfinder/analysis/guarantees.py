"""What an algorithm promises on a particular grid, with particular settings."""

import math
from typing import Any, NamedTuple

from ..grid import Grid, placements
from ..query import Settings, check_settings
from ..searching.dispatch import obstacle
from ..searching.heuristics import is_exact
from .heuristic_check import HeuristicReport


class Guarantee(NamedTuple):
    bound: float  # the path costs at most this many times the least; math.inf without a promise
    text: str
    complete: bool = True  # finds a path whenever there is one
    applies: bool = True  # if not, `text` says why it cannot run


def guarantee(
    grid: Grid, options: dict[str, Any], goals: int = 1, report: HeuristicReport | None = None
) -> Guarantee:
    """`options` are those of `search`. `report` is on the user's own heuristic, if it is known."""
    get = options.get
    settings = check_settings(
        get("algorithm", "auto"), get("weight", 1), get("heuristic"),
        get("moves", 4), get("corners", "avoid"), get("limit"),
    )  # fmt: skip
    layout = placements(grid, get("unit_size", 1))._layout
    if reason := obstacle(settings.algorithm, layout, settings.rule, goals):
        return Guarantee(math.inf, reason, complete=False, applies=False)
    return Guarantee(*_promise(settings, layout.uniform, report), complete=get("limit") is None)


def _promise(
    settings: Settings, uniform: bool, report: HeuristicReport | None
) -> tuple[float, str]:
    algorithm, heuristic, straight = (
        settings.algorithm,
        settings.heuristic,
        settings.rule.moves == 4,
    )
    if algorithm == "bfs":
        if uniform and straight:
            return 1, "Cheapest here: equal costs, 4 moves"
        return math.inf, "Fewest steps, but " + (
            "diagonals cost more" if uniform else "costs differ"
        )
    if algorithm in ("dfs", "greedy"):
        return math.inf, "Any path, however dear"
    if algorithm == "astar":
        if isinstance(heuristic, str):
            if heuristic == "manhattan" and not straight:
                return math.inf, "Can miss: Manhattan ignores diagonals"
        elif not (heuristic is None or is_exact(heuristic)):
            if report is None:
                return math.inf, "Cheapest only if your h is consistent"
            if not report.consistent:
                fault = "is inconsistent" if report.admissible else "overestimates"
                return math.inf, f"Can miss: your h {fault}"
        if settings.weight > 1:
            return settings.weight, f"Within {settings.weight:g}× the cheapest"
    return 1, "Cheapest path guaranteed"
