"""Holds a heuristic up against the true distances."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from ..errors import InputError
from ..grid import Grid, placements
from ..indexes.flooding import flood, true_distances
from ..kernels.aim import LARGEST_ESTIMATE, estimate_cells
from ..kernels.board import DX, DY, ROOT_TWO, STRAIGHT
from ..query import Rule, check_settings
from ..searching.heuristics import aim_at, depends_on_goal, own_estimates
from ..worlds.cells import Cell
from ..worlds.snapshots import Layout

TOLERANCE = 1e-6  # relative


class Overestimate(NamedTuple):
    """At `cell`, h is above the true `distance`."""

    cell: Cell
    h: float
    distance: float


class Inconsistency(NamedTuple):
    """From `cell` to `neighbour`, h falls by more than the step costs.

    For a goal whose h is not 0, both cells are that goal and the step costs 0.
    """

    cell: Cell
    h: float
    neighbour: Cell
    neighbour_h: float
    step_cost: float


@dataclass(frozen=True, eq=False)
class HeuristicReport:
    """The worst counterexample of each kind, or None, and the values behind them."""

    overestimate: Overestimate | None
    inconsistency: Inconsistency | None
    informedness: float  # the mean of h / distance: 0 knows nothing, 1 is perfect
    h: np.ndarray = field(repr=False)  # float64 [y, x]
    distance: np.ndarray = field(repr=False)  # likewise; math.inf without a path

    @property
    def admissible(self) -> bool:
        return self.overestimate is None

    @property
    def consistent(self) -> bool:
        return self.inconsistency is None


def check_heuristic(
    grid: Grid,
    goal: Any,
    heuristic: Any,
    *,
    moves: int = 4,
    corners: str = "avoid",
    unit_size: int = 1,
) -> HeuristicReport:
    """Check any heuristic that `search` takes at every open cell, to a relative 1e-6.

    Admissible means never above the true distance. Consistent means 0 at the goal, and never
    falling by more than a step costs. No cell is expanded twice here, so A* needs consistency to
    be sure of a cheapest path.

    >>> check_heuristic(Grid([[1, 1], [1, 1]]), (1, 1), "manhattan", moves=8).overestimate.cell
    (0, 0)
    """
    settings = check_settings("astar", 1, heuristic, moves, corners, None)
    grid, rule = placements(grid, unit_size), settings.rule
    goals = np.atleast_1d(grid._shape.goals(goal))
    with grid._borrow() as workspace:
        layout = workspace.layout
        if not layout.costs[goals].any():
            raise InputError(f"goal {layout.shape.cell(goals[0])} is a wall; give an open cell")
        goals, board = goals[layout.costs[goals] != 0], layout.board(rule)
        distance = true_distances(board, flood(board, goals))
        h = _estimates(layout, rule, goals, settings.heuristic)
        inconsistency = _worst_inconsistency(layout, rule, goals, h)
    overestimate = None
    if (worst := _worst_excess(h, distance)) is not None:
        overestimate = Overestimate(
            layout.shape.cell(worst), float(h[worst]), float(distance[worst])
        )
    away = np.isfinite(distance) & (distance > 0)
    informedness = float(np.mean(h[away] / distance[away])) if away.any() else 1.0
    inside = layout.shape.inside
    return HeuristicReport(
        overestimate, inconsistency, informedness, inside(h).copy(), inside(distance).copy()
    )


def _estimates(layout: Layout, rule: Rule, goals: np.ndarray, heuristic: Any) -> np.ndarray:
    h = np.zeros(layout.shape.cells)
    if depends_on_goal(heuristic) and not isinstance(heuristic, str):
        layout.shape.inside(h)[:] = own_estimates(layout, goals, heuristic)
    else:
        cells = np.flatnonzero(layout.costs)
        fixed = np.empty(len(cells), np.int64)
        estimate_cells(layout.board(rule), aim_at(layout, rule, goals, heuristic), cells, fixed)
        h[cells] = np.where(fixed < LARGEST_ESTIMATE, fixed / STRAIGHT, np.inf)
    return h


def _worst_excess(values: np.ndarray, bounds: np.ndarray) -> int | None:
    over = np.flatnonzero(values > bounds * (1 + TOLERANCE))
    return int(over[(values[over] - bounds[over]).argmax()]) if len(over) else None


def _worst_inconsistency(
    layout: Layout, rule: Rule, goals: np.ndarray, h: np.ndarray
) -> Inconsistency | None:
    costs, shape = layout.costs, layout.shape
    found = [
        Inconsistency(shape.cell(goal), float(h[goal]), shape.cell(goal), 0.0, 0.0)
        for goal in goals[h[goals] > 0]
    ]
    open_cells = np.flatnonzero(costs)
    for dx, dy in zip(DX[: rule.moves], DY[: rule.moves] * shape.stride, strict=True):
        cells = open_cells[costs[open_cells + dx + dy] != 0]
        if dx and dy:
            sides = np.add(costs[cells + dx] != 0, costs[cells + dy] != 0, dtype=int)
            cells = cells[sides >= rule.sides_needed]
        steps = costs[cells + dx + dy] * (ROOT_TWO if dx and dy else 1.0)
        if (worst := _worst_excess(h[cells], steps + h[cells + dx + dy])) is not None:
            here, there = cells[worst], cells[worst] + dx + dy
            ends = shape.cell(here), float(h[here]), shape.cell(there), float(h[there])
            found.append(Inconsistency(*ends, float(steps[worst])))
    return max(found, key=lambda case: case.h - case.neighbour_h - case.step_cost, default=None)
