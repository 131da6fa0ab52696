"""Where every unit is at every step: what it has walked, and then what is planned for it."""

from dataclasses import dataclass
from typing import Any

import numpy as np

import pathfinder as pf
from pathfinder.agents.conflicts import conflicts
from pathfinder.agents.planning import Plan, plan_alone, plan_with_effort
from pathfinder.wording import counted

from ...draw.tiling import tiling_for
from ...entities.routes import Routes
from ...model.agents import settled
from .floor import Floor
from .orders import free_around

_TROUBLES = {
    "unsolvable": "There is no plan, because {}. Widen a passage, or give another order.",
    "timeout": (
        "The planner gave up: {}. There may still be one. Widen a passage, or use fewer units."
    ),
}


@dataclass(eq=False)
class Journey:
    cells: np.ndarray  # [step, unit, xy]
    goals: np.ndarray  # [unit, xy]
    routes: Routes
    collisions: np.ndarray  # rows of a step and two units, in order of time
    arrivals: np.ndarray  # [unit]: the step of its last move
    waits: np.ndarray  # [step]: how often a unit has stood still by then, with moves yet to make
    is_stuck: np.ndarray  # [unit]: it ends short of its goal
    replans: tuple[int, ...] = ()  # the steps at which an edit brought a new plan
    lower_bound: int | None = None  # on the sum of costs, if one plan made all of it
    trouble: str = ""  # why some units do not reach their goals

    @classmethod
    def through(
        cls, floor: Floor, cells: np.ndarray, goals: np.ndarray, facing: np.ndarray | None = None,
        **details: Any,
    ) -> "Journey":  # fmt: skip
        points = tiling_for(floor.layout).positions(cells).astype(float)
        lengths = np.linalg.norm(np.diff(points, axis=0), axis=2)
        steps = np.arange(1, len(cells))[:, None]
        arrivals = (steps * (lengths > 0)).max(axis=0, initial=0)
        waits = np.append(0, ((lengths == 0) & (steps < arrivals)).sum(axis=1).cumsum())
        routes = Routes.through(points, lengths > 1.5, facing=facing)
        is_stuck = (cells[-1] != goals).any(axis=1) & bool(details.get("trouble"))
        return cls(cells, goals, routes, conflicts(cells), arrivals, waits, is_stuck, **details)

    @property
    def steps(self) -> int:
        return len(self.cells) - 1

    def facing_at(self, cells: np.ndarray, step: int) -> np.ndarray:
        """The heading of whichever unit is on each of these cells then."""
        headings = dict(
            zip(map(tuple, self.cells[step].tolist()), self.routes.facings[step], strict=True)
        )
        return np.array([headings.get(tuple(cell), 0) for cell in cells.tolist()])

    def collisions_by(self, step: int) -> np.ndarray:
        return self.collisions[: np.searchsorted(self.collisions[:, 0], step, "right")]


def planned(
    floor: Floor, walked: np.ndarray, goals: np.ndarray, cooperates: bool,
    facing: np.ndarray | None = None, replans: tuple[int, ...] = (),
) -> Journey:  # fmt: skip
    """It goes on from `walked`, which is [step, unit, xy] and has the starts at least."""
    places, goals = settled(floor.is_open, walked[-1]), settled(floor.is_open, goals)
    walked, facing = walked[:, : len(places)], facing if facing is None else facing[: len(places)]
    try:
        paths, bound, trouble = _paths(floor.grid(), places, goals, cooperates)
    except pf.InputError as error:  # beyond the planner's limits
        paths, bound, trouble = places[None], None, f"There is no plan: {error}."
    if len(walked) == 1:
        return Journey.through(floor, paths, goals, facing, lower_bound=bound, trouble=trouble)
    was_moved_aside = not np.array_equal(places, walked[-1])
    cells, now = np.vstack([walked, paths[not was_moved_aside :]]), len(walked) - 1
    replans = tuple(step for step in replans if step < now) + (now,) * (len(paths) > 1)
    return Journey.through(floor, cells, goals, facing, replans=replans, trouble=trouble)


def _paths(
    grid: pf.Grid, places: np.ndarray, goals: np.ndarray, cooperates: bool
) -> tuple[np.ndarray, int | None, str]:
    """With their lower bound, or else with what went wrong."""
    if np.array_equal(places, goals):
        return places[None], 0, ""
    if (plan := _plan(grid, places, goals, cooperates)).found:
        return plan.paths, plan.lower_bound, ""
    is_cut_off = np.array(
        [not pf.search(grid, *ends).found for ends in zip(places, goals, strict=True)]
    )
    if count := int(is_cut_off.sum()):  # they make way where they are, and the rest go on
        aims = np.where(is_cut_off[:, None], -1, goals)
        for unit in np.flatnonzero(is_cut_off):
            aims[unit] = next(iter(free_around(grid, places[unit], 1, aims)), places[unit])
        if (plan := _plan(grid, places, settled(grid.costs > 0, aims), cooperates)).found:
            whose = "has no way to its goal" if count == 1 else "have no way to their goals"
            advice = "Clear a way, or give another order."
            return plan.paths, None, f"{counted(count, 'unit')} {whose}. {advice}"
    return places[None], None, _TROUBLES[plan.status].format(plan.reason.replace("agent", "unit"))


def _plan(grid: pf.Grid, places: np.ndarray, goals: np.ndarray, cooperates: bool) -> Plan[Any]:
    if not cooperates:
        return plan_alone(grid, places, goals)
    # About a frame's time for a few units, and at most a second for many.
    return plan_with_effort(grid, places, goals, min(20 + 3 * len(places), 1000))
