"""The walk of a squad or of a scout, as marks on the board and a sentence for each step."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ..agents.conflicts import conflicts
from ..agents.planning import plan_alone, plan_promptly
from ..agents.scouting import Scout, Stage
from ..doors import barred
from ..errors import InputError, listed
from ..grid import Grid
from ..kernels.history import FOREVER
from ..query import walking_options
from ..scene import Scene
from ..searching.single import search
from ..wording import amount, counted, excess
from .boards.marks import crosses
from .draw.tiling import tiling_for
from .legends import Legend
from .timed_marks import Marks, marks

UNIT_ROLES = {"moving": "accent", "waiting": "waiting", "arrived": "start"}
ALARM = "goal"  # the role of a collision
SCOUT_LEGEND = {"plan": "path", "trail": "unit", "expanded by D* Lite": "accent", "fog": "fog"}
SHUT_IN = "What it has seen shuts every way, even if the fog hides no walls."
_MOST_ROUTES = 150  # more would hide the map


class Walk(NamedTuple):
    marks: list[Marks]
    sentences: list[str]  # from step 0
    legend: Legend

    @property
    def steps(self) -> int:
        return len(self.sentences) - 1


def walled(scene: Scene, blocked: Sequence[Any] | None) -> Grid:
    """Return the grid with its blocked cells as walls, except for the start."""
    if not isinstance(grid := scene.grid, Grid):
        raise InputError("units walk on a grid, and this scene has none; use the search view")
    if cells := [cell for cell in blocked or () if cell != scene.start]:
        grid = grid._twin()
        grid.set_cost(cells, 0)
    return grid


def _legs(points: np.ndarray) -> np.ndarray:
    return np.concatenate([points[:-1], points[1:]], axis=-1)


def _moves(points: np.ndarray) -> np.ndarray:
    """Return each step's place and the next, which after the last step is the same."""
    return _legs(np.concatenate([points, points[-1:]]))


def of_squad(scene: Scene, options: dict[str, Any], cooperates: bool) -> Walk:
    grid = walled(scene, barred(options))
    if not scene.agents:
        raise InputError("a squad needs agents, and this scene has none; use the search view")
    starts, goals = np.array(scene.agents).swapaxes(0, 1)
    if not (plan := (plan_promptly if cooperates else plan_alone)(grid, starts, goals)).found:
        raise InputError(f"the squad has no plan, as {plan.reason}; use the search view")
    points = tiling_for(grid.hex).positions(plan.paths).astype(float)  # [step, unit, xy]
    moves, steps = _moves(points), np.indices(points.shape[:2])[0]
    is_moving = (moves[..., :2] != moves[..., 2:]).any(axis=2)
    has_arrived = ~np.logical_or.accumulate(is_moving[::-1])[::-1]
    states = dict(zip(UNIT_ROLES, (is_moving, ~is_moving & ~has_arrived, has_arrived), strict=True))
    shown = [marks("line", "edge", 0.3, np.tile(points[-1], 2))]
    if len(starts) <= _MOST_ROUTES:
        shown.append(marks("line", "clear accent", 0.1, moves[is_moving], 0, steps[is_moving] + 1))
    for state, then in states.items():
        ended = np.where(steps < len(points) - 1, steps + 1, FOREVER)[then]
        shown.append(marks("unit", UNIT_ROLES[state], 0.72, moves[then], steps[then], ended))
    when, one, other = conflicts(plan.paths).T
    places = (points[when, one] + points[when, other]) / 2
    shown.append(marks("line", ALARM, 0.12, crosses(places, 0.5), when.repeat(2)))
    sentences = []
    for step in range(len(points)):
        counts = [f"{n:,} {state}" for state, is_so in states.items() if (n := is_so[step].sum())]
        so_far = "" if cooperates else f" {counted(int((when <= step).sum()), 'collision')} so far."
        sentences.append(f"Units: {listed(counts, 'and')}.{so_far}")
    sentences[-1] += f" The sum of costs is {plan.sum_of_costs:,}"
    sentences[-1] += f", and no plan has less than {plan.lower_bound:,}."
    return Walk(shown, sentences, UNIT_ROLES | ({} if cooperates else {"collision": ALARM}))


def plan_ahead(stage: Stage) -> str:
    return f"Its plan costs {amount(stage.ahead)} from here, if the fog hides no walls."


def against_best(stage: Stage, best: float) -> str:
    if share := excess(stage.walked, best):
        extra = amount(stage.walked - best)
        return f"Not knowing the map cost it {extra} more than the best path: {share:.0%} extra."
    return "It walked a cheapest path, though it did not know the map."


def _report(stage: Stage, step: int, best: float) -> str:
    if len(stage.plan) < 2:
        return against_best(stage, best) if len(stage.plan) else SHUT_IN
    if (repair := stage.repair).step < step:
        return f"It walks on to {stage.cell}. {plan_ahead(stage)}"
    work = f"D* Lite expanded {counted(repair.expanded, 'cell')}"
    work += f", and a fresh A* would expand {repair.fresh:,}."
    return f"It plans{' again' if step else ''} at {stage.cell}. {work} {plan_ahead(stage)}"


def of_scout(scene: Scene, options: dict[str, Any], sight: int) -> Walk:
    grid, walking = walled(scene, barred(options)), walking_options(options)
    if not (stages := list(Scout(grid, scene.start, scene.goals, sight, **walking).walk())):
        raise InputError("the scout's first search is too long; use a smaller map")
    positions, last = tiling_for(grid.hex).positions, len(stages) - 1
    seen_at = np.full(grid.costs.shape, FOREVER)
    for step in range(last, -1, -1):
        x, y = stages[step].discovery.cells.T
        seen_at[y, x] = step
    searches = [step for step, stage in enumerate(stages) if stage.repair.step == step]
    expanded, plans = [], []
    for made, ended in zip(searches, [*searches[1:], FOREVER], strict=True):
        legs = _legs(positions(stages[made].plan))
        walked_at = np.minimum(made + 1 + np.arange(len(legs)), ended)
        plans.append(marks("line", "path", 0.25, legs, made, walked_at))
        expanded.append(marks("cell", "accent", 0.47, stages[made].repair.cells, made, ended))
    trail, steps = positions([stage.cell for stage in stages]), np.arange(last + 1)
    shown = [
        marks("cell", "fog", 0.9, np.indices(seen_at.shape)[::-1].transpose(1, 2, 0), 0, seen_at),
        _joined(expanded),
        marks("line", "unit", 0.1, _legs(trail), steps[1:]),
        _joined(plans),
        marks("unit", "unit", 0.7, _moves(trail), steps, np.append(steps[1:], FOREVER)),
    ]
    best = search(grid, scene.start, scene.goal, **walking).cost
    return Walk(shown, [_report(one, step, best) for step, one in enumerate(stages)], SCOUT_LEGEND)


def _joined(several: list[Marks]) -> Marks:
    return marks(
        *several[0][:3], *map(np.concatenate, zip(*(one[3:] for one in several), strict=True))
    )
