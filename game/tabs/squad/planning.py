"""Asks the library for a plan, and gets as many units to their goals as it can if there is none."""

import math
from typing import Any, NamedTuple

import numpy as np

import pathfinder as pf
from pathfinder.agents.budgets import Budget
from pathfinder.agents.planning import Plan, plan_alone, plan_promptly
from pathfinder.agents.tasks import checked_task, measured_fleet, separate_groups, steps_to_go
from pathfinder.agents.validation import first_fault
from pathfinder.kernels.agents.fleet import UNREACHABLE, Fleet
from pathfinder.wording import counted

from ...model.agents import settled
from .orders import free_around
from .unlabelled import plan_unlabelled

_TROUBLES = {
    "unsolvable": "{} can never get past each other. Widen their way, or send them elsewhere.",
    "timeout": "The planner gave up on {}, though a plan may exist. Widen their way, or use fewer.",
}
_TRADED = (
    "The planner gave up, though a plan may exist. So units have traded goals, to get through."
)


class Outcome(NamedTuple):
    paths: np.ndarray  # [step, unit, xy]
    lower_bound: int | None = None  # if all arrive
    trouble: str = ""  # if not
    goals: np.ndarray | None = None  # if the units have traded theirs


def paths_for(grid: pf.Grid, places: np.ndarray, goals: np.ndarray, cooperates: bool) -> Outcome:
    if np.array_equal(places, goals):
        return Outcome(places[None], 0)
    try:
        plan = _plan(grid, places, goals, cooperates)
    except pf.InputError as error:  # beyond the planner's limits
        return Outcome(places[None], None, f"There is no plan: {error}.")
    if plan.found:
        return Outcome(plan.paths, plan.lower_bound)
    if plan.status == "timeout":
        return _by_trading(grid, places, goals)
    return _in_part(grid, places, goals, cooperates)


def _plan(grid: pf.Grid, places: np.ndarray, goals: np.ndarray, cooperates: bool) -> Plan[Any]:
    return (plan_promptly if cooperates else plan_alone)(grid, places, goals)


def _by_trading(grid: pf.Grid, places: np.ndarray, goals: np.ndarray) -> Outcome:
    """Return a plan that reaches every goal, though not always with its own unit."""
    paths = plan_unlabelled(grid, tuple(goals[0].tolist()), places, goals)
    if first_fault(grid, places.tolist(), paths[-1].tolist(), paths):
        return Outcome(places[None], None, _TROUBLES["timeout"].format(counted(len(goals), "unit")))
    traded = (paths[-1] != goals).any()
    return Outcome(paths, None, _TRADED if traded else "", paths[-1])


def _in_part(grid: pf.Grid, places: np.ndarray, goals: np.ndarray, cooperates: bool) -> Outcome:
    """Plan for some. A unit that is cut off makes way, and a group with no plan stands still."""
    fleet, to_go = _measured(grid, places, goals)
    troubles = []
    if len(cut_off := np.flatnonzero(to_go == UNREACHABLE)):
        whose = "has no way to its goal" if len(cut_off) == 1 else "have no way to their goals"
        troubles.append(
            f"{counted(len(cut_off), 'unit')} {whose}. Clear a way, or change the order."
        )
        goals = np.where((to_go == UNREACHABLE)[:, None], -1, goals)
        is_taken = (places[cut_off, None] == goals).all(axis=2).any(axis=1)
        goals[cut_off[~is_taken]] = places[cut_off[~is_taken]]
        for unit in cut_off[is_taken]:
            goals[unit] = next(iter(free_around(grid, places[unit], 1, goals)), places[unit])
        fleet, _ = _measured(grid, places, goals := settled(grid.costs > 0, goals))
    plans = [
        (units, _plan(grid, places[units], goals[units], cooperates))
        for units, _ in separate_groups(fleet)
        if not np.array_equal(places[units], goals[units])
    ]
    paths = np.tile(places, (max([1, *(len(plan.paths) for _, plan in plans)]), 1, 1))
    for units, plan in plans:
        if plan.found:
            paths[:, units] = plan.paths[np.minimum(np.arange(len(paths)), plan.makespan)]
    for status, sentence in _TROUBLES.items():
        if count := sum(len(units) for units, plan in plans if plan.status == status):
            troubles.append(sentence.format(counted(count, "unit")))
    return Outcome(paths, None, " ".join(troubles))


def _measured(grid: pf.Grid, places: np.ndarray, goals: np.ndarray) -> tuple[Fleet, np.ndarray]:
    """Return the fleet, and each unit's steps to its goal."""
    task = checked_task(grid, places, goals)
    fleet = measured_fleet(task, 0, Budget(math.inf, by_clock=False))
    assert fleet
    return fleet, steps_to_go(fleet, task.starts)
