"""Where each algorithm applies, and what it then guarantees."""

import math
from collections.abc import Callable
from typing import NamedTuple

from ..indexes.landmarks import Landmarks
from ..query import USUAL, Convention, Options

WIDEST_SPREAD = 2_000_000  # of the highest cost over the lowest, for the longest ring of bands
_UNDER_A_MARGIN = "{} cannot be used with a margin, which makes cells near walls cost more"


class Conditions(NamedTuple):
    options: Options
    is_grid: bool
    uniform: bool  # every straight step costs the same
    goals: int
    level: bool = False  # on a grid, every open cell costs the same
    has_hexes: bool = False
    has_links: bool = False
    is_whole: bool = False  # on a grid, every straight move costs a whole number
    spread: float = 1  # of a grid: its dearest move over its cheapest
    is_problem: bool = False
    has_negative_costs: bool = False
    # Of a heuristic of the user's own: what is wrong with it, "" if nothing is, None if unchecked.
    fault: str | None = None

    @property
    def convention(self) -> Convention:
        return self.options.convention or USUAL


Promise = tuple[float, str]  # the path costs at most this many times the least; and that in words


def is_exact(heuristic: object) -> bool:
    """Say whether it is built from true distances, and so is consistent under any movement."""
    named = isinstance(heuristic, str) and heuristic in ("landmarks", "perfect")
    return named or isinstance(heuristic, Landmarks)


def cheapest(_: Conditions) -> Promise:
    return 1, "Cheapest path guaranteed"


def any_path(_: Conditions) -> Promise:
    return math.inf, "Finds a path, but it may be expensive"


def cheapest_or_a_cycle(conditions: Conditions) -> Promise:
    if conditions.has_negative_costs:
        return 1, "Cheapest path guaranteed, or else a negative cycle"
    return cheapest(conditions)


def to_everywhere(promise: Callable[[Conditions], Promise], conditions: Conditions) -> Promise:
    """Return a promise as it is for a search with no goal."""
    if (bound := promise(conditions)[0]) == 1:
        return bound, "The cheapest way to every node in reach"
    return bound, "A way to every node in reach, which may be expensive"


def none_on_negative_costs(_: Conditions) -> Promise:
    return math.inf, "No guarantee, as some moves cost less than 0"


def any_path_in_depth(conditions: Conditions) -> Promise:
    return math.inf, f"Finds a path only if one has at most {conditions.options.depth} moves"


def perhaps_a_path(_: Conditions) -> Promise:
    return math.inf, "No guarantee: it may miss every path"


def fewest_steps(conditions: Conditions) -> Promise:
    if not conditions.uniform:
        return math.inf, "Fewest moves, which may not be the cheapest path"
    if conditions.options.movement.moves == 8:
        return math.inf, "Fewest moves, but diagonals cost more"
    return 1, "Cheapest here, as every move costs the same"


_TOO_EARLY = math.inf, "May not be the cheapest path: it tests for the goal early"


def cheapest_unless_early(conditions: Conditions) -> Promise:
    """Dijkstra's. With equal costs it is BFS, for which the first sight of a goal is the best."""
    early = conditions.convention.goal_test == "generate"
    return _TOO_EARLY if early and fewest_steps(conditions)[0] > 1 else cheapest(conditions)


def cheapest_if_consistent(conditions: Conditions) -> Promise:
    """Return the promise of A*. Reopening makes up for an inconsistent heuristic."""
    if conditions.convention.goal_test == "generate":
        return _TOO_EARLY
    needed = "admissible" if conditions.convention.reopen else "consistent"
    if doubt := _doubt_about_h(conditions, needed):
        return math.inf, doubt
    weight = conditions.options.weight
    return (weight, f"Within {weight:g}× the cheapest") if weight > 1 else cheapest(conditions)


def cheapest_if_admissible(conditions: Conditions) -> Promise:
    doubt = _doubt_about_h(conditions, "admissible")
    return (math.inf, doubt) if doubt else cheapest(conditions)


def no_longer_than_steps(conditions: Conditions) -> Promise:
    """Theta*'s. The truly shortest line may bend where no cell has its centre."""
    bound, text = cheapest_if_consistent(conditions)
    if bound == math.inf:
        return bound, text
    within = "No longer than" if bound == 1 else f"Within {bound:g}×"
    return math.inf, f"{within} the best 8-way path, but not always the shortest"


def _doubt_about_h(conditions: Conditions, needed: str) -> str | None:
    heuristic = conditions.options.heuristic
    if isinstance(heuristic, str):
        if heuristic == "manhattan" and conditions.options.movement.moves == 8:
            return "May not be the cheapest path: Manhattan ignores diagonals"
        if heuristic == "no-links" and conditions.has_links:
            return "May not be the cheapest path: h ignores the links"
    elif not (heuristic is None or is_exact(heuristic)):
        if conditions.fault is None:
            return f"Cheapest only if your h is {needed}"
        if conditions.fault == "overestimates" or (conditions.fault and needed == "consistent"):
            return f"May not be the cheapest path: your h {conditions.fault}"
    return None


def anywhere(_: Conditions) -> str | None:
    return None


def with_a_depth(conditions: Conditions) -> str | None:
    return "depth-limited needs a depth" if conditions.options.depth is None else None


def with_a_width(conditions: Conditions) -> str | None:
    return "beam needs a width" if conditions.options.width is None else None


def _against_jumps(name: str, conditions: Conditions, needs_level: bool) -> str | None:
    if not conditions.is_grid:
        return f"{name} needs a grid"
    if needs_level and conditions.options.movement.body.margin:
        return _UNDER_A_MARGIN.format(name)
    if conditions.has_hexes or conditions.options.movement.moves != 8:
        return f"{name} needs squares, and 8-way moves"
    if needs_level and not conditions.level:
        return f"{name} needs all ground to cost the same, which jpsw does not"
    return None


def where_jumps_apply(conditions: Conditions) -> str | None:
    return _against_jumps("jps", conditions, needs_level=True)


def where_weighted_jumps_apply(conditions: Conditions) -> str | None:
    return _against_jumps("jpsw", conditions, needs_level=False)


def where_bands_apply(conditions: Conditions) -> str | None:
    if not conditions.is_grid:
        return "dinitz needs a grid"
    if conditions.spread > WIDEST_SPREAD * math.sqrt(2):
        return f"dinitz needs no move to cost over {WIDEST_SPREAD:,} times the cheapest"
    return None


def where_costs_are_whole(conditions: Conditions) -> str | None:
    if not conditions.is_grid or conditions.options.movement.moves == 8:
        needed = "4-way moves" if conditions.is_grid else "a grid with 4-way moves"
        return f"buckets needs {needed}, so that costs are whole numbers"
    if conditions.options.movement.body.margin:
        return _UNDER_A_MARGIN.format("buckets")
    return None if conditions.is_whole else "buckets needs whole costs, of up to 255 for a cell"


def where_lines_are_straight(conditions: Conditions) -> str | None:
    if conditions.options.movement.body.margin:
        return _UNDER_A_MARGIN.format("theta")
    if not conditions.level:
        return "theta needs all ground to cost the same, as a line's cost is its length"
    return None
