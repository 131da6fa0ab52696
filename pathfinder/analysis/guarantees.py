"""What an algorithm promises on a particular world, with particular settings."""

import math
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from ..puzzles.compiled import TileSpace
from ..query import NO_LIMIT, Movement
from ..searching.algorithms import ALGORITHM_ROWS
from ..searching.arguments import check_options
from ..searching.heuristics import NOT_GEOMETRIC
from ..searching.planning import chosen_algorithm, conditions_of, obstacle_to, steering_of
from ..searching.promises import cheapest, is_exact, none_on_negative_costs, to_everywhere
from ..searching.questions import UNSET, check_states, pose
from ..worlds.problems.shapes import BuiltIn
from ..worlds.problems.spaces import StateSpace
from ..worlds.world import NO_GOALS, World, store_of
from .heuristic_check import HeuristicReport, check_heuristic


class Guarantee(NamedTuple):
    bound: float  # the path costs at most this many times the least; math.inf without a promise
    text: str
    complete: bool = True  # finds a path whenever there is one
    applies: bool = True  # if not, `text` says why it cannot run
    uses: frozenset[str] = frozenset()  # of weight, heuristic, bounds and a convention's parts


class _Tour(BuiltIn):
    """Stands in for a tour of a world, which takes a search for each goal to set up."""

    start = is_goal = successors = None

    def __init__(self, has_equal_costs: bool) -> None:
        self.has_equal_costs = has_equal_costs


def guarantee(
    world: Any,
    options: dict[str, Any],
    goals: tuple[Any, ...] = (),
    report: HeuristicReport[Any, Any] | None = None,
) -> Guarantee:
    """`options` are those of `search`. `report` is on the user's own heuristic, if it is known."""
    checked = check_options(**options)
    if isinstance(world, World) and checked.doors:
        check_states(world, checked)
        row = ALGORITHM_ROWS.get(checked.algorithm)
        if row and not row.is_plain:
            why = f"{row.name} needs a map that does not change, and this one has doors"
            return Guarantee(math.inf, why, complete=False, applies=False)
    if isinstance(world, World) and checked.visit == "all":
        check_states(world, checked)
        with store_of(world).hold(checked.movement) as snapshot:
            world = _Tour(snapshot.uniform and checked.movement.moves == 4)
        checked = checked._replace(movement=Movement(), blocked=None, visit="nearest", doors=None)
    if isinstance(world, World):
        store = store_of(world)
    else:
        store, (_, _, checked) = pose(world, UNSET, UNSET, checked)
    with store.hold(checked.movement) as snapshot:
        conditions = conditions_of(snapshot, checked, max(len(goals), 1))
        algorithm, automatic = chosen_algorithm(snapshot, conditions), checked.algorithm == "auto"
        if (
            isinstance(snapshot, StateSpace)
            and checked.heuristic is None
            and snapshot.has_unchecked_h
        ):
            conditions = conditions._replace(options=checked._replace(heuristic=snapshot))
        if reason := obstacle_to(algorithm, conditions):
            return Guarantee(math.inf, reason, complete=False, applies=False)
        steering = steering_of(algorithm, checked)
        if steering == "chosen" and conditions.is_grid and isinstance(checked.heuristic, str):
            name = None if checked.heuristic in NOT_GEOMETRIC else checked.heuristic
            snapshot.heuristic(
                name, checked.movement, NO_GOALS
            )  # hexes refuse those that are for squares
        if (order := conditions.convention.neighbours) and order != "name":
            snapshot.expander(checked.movement, order)  # likewise a compass
        if (
            steering == "chosen"
            and checked.heuristic is None
            and goals
            and snapshot.has_own_estimates
        ):
            own = snapshot.own_estimates(np.atleast_1d(store.numbering.goals(goals)))
            if own is not None:  # a scene's own values are as unchecked as any user's
                conditions = conditions._replace(options=checked._replace(heuristic=own))
                is_checkable = not snapshot.has_negative_costs
                report = report or (check_heuristic(world, goals, None) if is_checkable else None)
    if report:
        fault = "is inconsistent" if report.admissible else "overestimates"
        conditions = conditions._replace(fault="" if report.consistent else fault)
    is_trusted = is_exact(checked.heuristic) or isinstance(snapshot, TileSpace)
    uses = {
        "weight": algorithm.weighted and not automatic,
        "heuristic": steering == "chosen" or (steering == "exact" and is_trusted),
        **{setting: algorithm.bounded_by == setting for setting in ("depth", "width")},
    }
    promise = cheapest if automatic and not algorithm.corrects else algorithm.promise
    if conditions.has_negative_costs and not algorithm.corrects:
        promise = none_on_negative_costs
    if checked.visit == "none" and not conditions.has_negative_costs:
        promise = partial(to_everywhere, promise)
    is_cut_short = algorithm.drops or conditions.is_problem
    return Guarantee(
        *promise(conditions),
        complete=min(checked.limit, algorithm.usual_limit) == NO_LIMIT and not is_cut_short,
        uses=frozenset(name for name, used in uses.items() if used) | algorithm.follows,
    )
