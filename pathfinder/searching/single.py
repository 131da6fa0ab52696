"""Single searches."""

from time import perf_counter
from typing import Any

import numpy as np

from ..grid import Grid, placements
from ..indexes.regions import regions_of
from ..kernels.record import PATH_FULL, QUEUE_FULL
from ..query import Rule, Settings, check_settings
from ..result import Result
from .algorithms import CLASSIC
from .dispatch import Plan, make_plan
from .workspace import Workspace

STATUSES = ("found", "unreachable", "blocked", "limit")
_PLANS_KEPT = 32

Goals = int | np.ndarray  # one cell, or several in ascending order
Options = tuple[Any, Any, Any, Any, Any, Any]  # the arguments of check_settings


def search(
    grid: Grid,
    start: Any,
    goal: Any,
    algorithm: str = "auto",
    *,
    weight: float = 1.0,
    heuristic: Any = None,
    moves: int = 4,
    corners: str = "avoid",
    limit: int | None = None,
    closest: bool = False,
    unit_size: int = 1,
) -> Result:
    """Find a path from `start` to `goal`, an (x, y) cell, or to the nearest of a list of them.

    algorithm  "auto" gives a cheapest path, the same each time, by the fastest exact method.
               The others are the keys of `ALGORITHMS`. In dijkstra, astar and greedy, ties go to
               the larger g, then to the smaller y * width + x.
    weight     1 to 100, on astar's heuristic; the path costs at most that many times the least.
    heuristic  for astar and greedy: a name, `Landmarks`, an array [y, x] or a function
               (cell, goal) -> number. Of these, auto uses only landmarks and "perfect".
    moves      4, or 8 with a diagonal step costing √2 times the cell entered.
    corners    a diagonal needs both side cells open ("avoid"), one ("cut") or none ("squeeze").
    limit      give up after this many expansions.
    closest    if no goal can be reached, go to the reachable cell nearest one in a straight line.
    unit_size  move a square of this side, which is placed and charged by its top-left cell.

    >>> result = search(Grid([[1, 0, 1], [1, 1, 1]]), (0, 0), (2, 0), "astar")
    >>> result.cost, result.path.tolist()
    (4.0, [[0, 0], [0, 1], [1, 1], [2, 1], [2, 0]])
    """
    grid = placements(grid, unit_size)
    source, goals = grid._shape.index(start, "start"), grid._shape.goals(goal)
    options = algorithm, weight, heuristic, moves, corners, limit
    with grid._borrow() as workspace:
        return run(workspace, options, source, goals, closest)[0]


def compare(grid: Grid, start: Any, goal: Any, **options: Any) -> dict[str, Result]:
    """Search with bfs, dfs, dijkstra, astar and greedy. `options` are those of `search`.

    >>> results = compare(Grid([[1, 9, 1], [1, 1, 1]]), (0, 0), (2, 0))
    >>> results["bfs"].cost, results["dijkstra"].cost
    (10.0, 4.0)
    """
    options.pop("algorithm", None)  # so that a scene's options can be passed whole
    grid = placements(grid, options.pop("unit_size", 1))
    source, goals = grid._shape.index(start, "start"), grid._shape.goals(goal)
    closest = options.pop("closest", False)
    with grid._borrow() as workspace:
        return {
            name: run(workspace, options_of(name, **options), source, goals, closest)[0]
            for name in CLASSIC
        }


def options_of(
    algorithm: str,
    weight: float = 1.0,
    heuristic: Any = None,
    moves: int = 4,
    corners: str = "avoid",
    limit: int | None = None,
) -> Options:
    return algorithm, weight, heuristic, moves, corners, limit


def plan_for(workspace: Workspace, options: Options, goals: Goals) -> Plan:
    """A plan for one goal is kept, so that the next query pays for no checks or choices."""
    if type(goals) is int:
        try:
            return workspace.plans[options]
        except (KeyError, TypeError):  # an array cannot be a key
            pass
    cells = np.atleast_1d(goals)
    is_open = workspace.layout.costs[cells] != 0
    plan = make_plan(
        workspace, check_settings(*options), cells[is_open] if is_open.any() else cells[:1]
    )
    if plan.reusable and type(goals) is int and not isinstance(options[2], np.ndarray | list):
        if len(workspace.plans) == _PLANS_KEPT:
            workspace.plans.clear()
        workspace.plans[options] = plan
    return plan


def enlarge(workspace: Workspace, plan: Plan, status: int, row: int) -> Plan:
    """The same plan, with more of whichever buffer has filled."""
    job = plan.job
    if status == QUEUE_FULL:
        workspace.grow_queue(job.space.queue)
    else:
        workspace.grow_path(len(workspace.path) - row)
    job = job._replace(space=job.space.borrow(workspace), record=workspace.record)
    return plan._replace(job=job)


def run(
    workspace: Workspace, options: Options, start: int, goals: Goals, closest: bool = False
) -> tuple[Result, Plan, int]:
    """The result, the plan that gave it, and how many pushes it made."""
    if closest and (substitute := _substitute(workspace, check_settings(*options), start, goals)):
        outcome = run(workspace, options, start, substitute)
        if outcome[0].found:
            outcome[0].status = "closest"
        return outcome
    plan = plan_for(workspace, options, goals)
    while True:
        solve, job, algorithm, _ = plan
        order, path = workspace.order, workspace.path
        compiled, began = solve.compiled, perf_counter()
        status, cost, row, expanded, pushes = solve.run(
            job, start, goals if type(goals) is int else 0, len(path)
        )
        seconds = perf_counter() - began
        if status in (QUEUE_FULL, PATH_FULL):
            plan = enlarge(workspace, plan, status, row)
        elif compiled == solve.compiled:  # or the time may include a wait for the compiler
            break
    path, order, shape = path[row:].copy(), order[:expanded].copy(), workspace.layout.shape
    result = Result(STATUSES[status], cost, path, order, algorithm, seconds, compiled, shape)
    return result, plan, pushes


def _substitute(workspace: Workspace, settings: Settings, start: int, goals: Goals) -> int:
    """The cell to go to if no goal is in reach, or else 0. Of equally near ones, the cheapest."""
    if not workspace.layout.costs[start]:
        return 0
    gap, nearest = _nearest_in_reach(workspace, settings.rule, start, np.atleast_1d(goals))
    if not gap:
        return 0
    if len(nearest) == 1:
        return int(nearest[0])
    options = options_of("auto", moves=settings.rule.moves, corners=settings.rule.corners)
    return workspace.layout.shape.index(run(workspace, options, start, nearest)[0].path[-1], "goal")


def _nearest_in_reach(
    workspace: Workspace, rule: Rule, start: int, goals: np.ndarray
) -> tuple[int, np.ndarray]:
    """The least squared distance from a goal to a cell that `start` can reach, and such cells."""
    layout, shape = workspace.layout, workspace.layout.shape
    forest = layout.regions(rule)
    home, radius = regions_of(forest, np.array([start]))[0], 0
    while True:
        gaps, cells = [], []
        for x, y in shape.points(goals).tolist():
            left, top = max(x - radius, 0), max(y - radius, 0)
            rows, columns = np.nonzero(
                shape.inside(layout.costs)[top : y + radius + 1, left : x + radius + 1]
            )
            rows, columns = rows + top, columns + left
            near = (rows + 1) * shape.stride + columns + 1
            gap = (columns - x) ** 2 + (rows - y) ** 2
            within = (gap <= radius**2) & (regions_of(forest, near) == home)
            gaps.append(gap[within])
            cells.append(near[within])
        if len(found := np.concatenate(gaps)):
            return int(found.min()), np.unique(np.concatenate(cells)[found == found.min()])
        radius = 2 * radius + 1
