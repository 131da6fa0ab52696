"""Where each algorithm applies, and what it then guarantees."""

import math
from typing import NamedTuple

from ..indexes.jump_table import JUMPING
from ..indexes.landmarks import Landmarks
from ..query import USUAL, Convention, Options
from .bands import WIDEST_SPREAD

_UNDER_A_MARGIN = "{} cannot be used with a margin, which makes cells near walls cost more"


class Situation(NamedTuple):
    options: Options
    is_grid: bool
    uniform: bool  # every straight step costs the same
    goals: int
    level: bool = False  # on a grid, every open cell costs the same
    has_links: bool = False
    irregularity: str = ""  # of a grid: what keeps it from the fast paths
    is_tuned: bool = False  # a grid that has fast paths
    spread: float = 1  # of a grid: its highest cost over its lowest
    # Of a heuristic of the user's own: what is wrong with it, "" if nothing is, None if unchecked.
    fault: str | None = None

    @property
    def convention(self) -> Convention:
        return self.options.convention or USUAL


Promise = tuple[float, str]  # the path costs at most this many times the least; and that in words


def is_exact(heuristic: object) -> bool:
    """Whether it is built from true distances, and so is consistent under any movement."""
    named = isinstance(heuristic, str) and heuristic in ("landmarks", "perfect")
    return named or isinstance(heuristic, Landmarks)


def cheapest(_: Situation) -> Promise:
    return 1, "Cheapest path guaranteed"


def any_path(_: Situation) -> Promise:
    return math.inf, "Finds a path, but it may be expensive"


def fewest_steps(situation: Situation) -> Promise:
    if not situation.uniform:
        return math.inf, "Fewest moves, which may not be the cheapest path"
    if situation.options.movement.moves == 8:
        return math.inf, "Fewest moves, but diagonals cost more"
    return 1, "Cheapest here, as every move costs the same"


_TOO_EARLY = math.inf, "May not be the cheapest path: it tests for the goal early"


def cheapest_unless_early(situation: Situation) -> Promise:
    """Dijkstra's. With equal costs it is BFS, for which the first sight of a goal is the best."""
    early = situation.convention.goal_test == "generate"
    return _TOO_EARLY if early and fewest_steps(situation)[0] > 1 else cheapest(situation)


def cheapest_if_consistent(situation: Situation) -> Promise:
    """A*'s. Reopening makes up for an inconsistent heuristic."""
    if situation.convention.goal_test == "generate":
        return _TOO_EARLY
    needed = "admissible" if situation.convention.reopen else "consistent"
    if doubt := _doubt_about_h(situation, needed):
        return math.inf, doubt
    weight = situation.options.weight
    return (weight, f"Within {weight:g}× the cheapest") if weight > 1 else cheapest(situation)


def cheapest_if_admissible(situation: Situation) -> Promise:
    doubt = _doubt_about_h(situation, "admissible")
    return (math.inf, doubt) if doubt else cheapest(situation)


def no_longer_than_steps(situation: Situation) -> Promise:
    """Theta*'s. The truly shortest line may bend where no cell has its centre."""
    bound, text = cheapest_if_consistent(situation)
    if bound == math.inf:
        return bound, text
    within = "No longer than" if bound == 1 else f"Within {bound:g}×"
    return math.inf, f"{within} the best 8-way path, but not always the shortest"


def _doubt_about_h(situation: Situation, needed: str) -> str | None:
    heuristic = situation.options.heuristic
    if isinstance(heuristic, str):
        if heuristic == "manhattan" and situation.options.movement.moves == 8:
            return "May not be the cheapest path: Manhattan ignores diagonals"
        if heuristic == "no-links" and situation.has_links:
            return "May not be the cheapest path: h ignores the links"
    elif not (heuristic is None or is_exact(heuristic)):
        if situation.fault is None:
            return f"Cheapest only if your h is {needed}"
        if situation.fault == "overestimates" or (situation.fault and needed == "consistent"):
            return f"May not be the cheapest path: your h {situation.fault}"
    return None


def anywhere(_: Situation) -> str | None:
    return None


def _against_jumps(name: str, situation: Situation, needs_level: bool) -> str | None:
    if not situation.is_grid:
        return f"{name} needs a grid"
    if needs_level and situation.options.movement.body.margin:
        return _UNDER_A_MARGIN.format(name)
    if situation.irregularity and (needs_level or not situation.is_tuned):
        return f"{name} needs a grid without {situation.irregularity}"
    if situation.options.movement.steps != JUMPING:
        return f"{name} needs 8-way moves with corners avoided"
    if needs_level and not situation.uniform:
        return f"{name} needs all ground to cost the same, which jpsw does not"
    if situation.options.within:
        return f"{name} needs a single goal, and within makes several"
    return f"{name} needs a single goal" if situation.goals > 1 else None


def where_jumps_apply(situation: Situation) -> str | None:
    return _against_jumps("jps", situation, needs_level=True)


def where_weighted_jumps_apply(situation: Situation) -> str | None:
    return _against_jumps("jpsw", situation, needs_level=False)


def where_bands_apply(situation: Situation) -> str | None:
    if not situation.is_grid:
        return "dinitz needs a grid"
    if situation.has_links:
        return "dinitz needs a grid without links, which may cost less than any move"
    if situation.spread > WIDEST_SPREAD:
        return f"dinitz needs no cell to cost over {WIDEST_SPREAD:,} times the cheapest"
    return None


def where_costs_are_whole(situation: Situation) -> str | None:
    if situation.irregularity:
        return f"buckets needs a grid without {situation.irregularity}"
    if situation.is_grid and situation.options.movement.moves == 4:
        return None
    needed = "4-way moves" if situation.is_grid else "a grid with 4-way moves"
    return f"buckets needs {needed}, so that costs are whole numbers"


def where_lines_are_straight(situation: Situation) -> str | None:
    if situation.options.movement.body.margin:
        return _UNDER_A_MARGIN.format("theta")
    if not situation.level:
        return "theta needs all ground to cost the same, as a line's cost is its length"
    return None
