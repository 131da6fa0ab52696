"""Plans for many agents: a first one by LaCAM, and then better ones until the time is up."""

import math
from dataclasses import dataclass
from typing import Any, Generic, Literal

import numpy as np

from ..errors import real_number, refusing_unknown_options, whole_number
from ..kernels.agents import lacam
from ..kernels.agents.fleet import UNREACHABLE, Fleet, walk_alone
from ..worlds.world import NodesLike, Path, World
from .budgets import Budget
from .configurations import first_plan
from .improving import improved
from .neighbourhoods import arrivals, padded
from .tasks import Task, checked_task, measured_fleet, part_of, separate_groups, steps_to_go

PlanStatus = Literal["found", "unsolvable", "timeout"]

_TINY = 400  # configurations, so few that all can be tried at once
_FIRST_PLAN_WORK = 10.0  # for a plan that has no clock


@dataclass(frozen=True, eq=False, repr=False)
class Plan(Generic[Path]):
    """Where every agent is at every time.

    status        "found", "unsolvable" (which has been proved) or "timeout"
    reason        why there is no plan; otherwise ""
    paths         int32 [time, agent, xy] on a grid, and a list of nodes for each time on a graph.
                  Time 0 has the starts. It has no times unless a plan was found.
    sum_of_costs  of the times at which the agents reach their goals for good; 0 without a plan
    makespan      the latest of those times
    lower_bound   the sum of costs if no agent were in another's way; 0 without a plan
    """

    status: PlanStatus
    paths: Any
    sum_of_costs: int = 0
    makespan: int = 0
    lower_bound: int = 0
    reason: str = ""

    @property
    def found(self) -> bool:
        return self.status == "found"

    def __repr__(self) -> str:
        if not self.found:
            return f"<Plan {self.status}: {self.reason}>"
        return f"<Plan found: sum of costs {self.sum_of_costs}, makespan {self.makespan}>"


@refusing_unknown_options
def plan_agents(
    grid: World[Any, Path, Any],
    starts: NodesLike,
    goals: NodesLike,
    seconds: float = 1,
    seed: int = 0,
    *,
    blocked: NodesLike | None = None,
) -> Plan[Path]:
    """Paths on which agents never share a node and never swap. Each tick, each moves or waits.

    It finds a first plan, and then lowers the sum of costs until `seconds` are up or no plan can be
    better. With `seconds=0` it returns the first plan, which is the same for the same `seed`.
    Agents do not move diagonally, and every move takes one tick, whatever it costs. The `blocked`
    nodes are walls for this plan, and no agent may start or end on one.

    >>> import pathfinder as pf
    >>> grid, ends = pf.Grid([[1, 1, 1], [0, 1, 0]]), [(0, 0), (2, 0)]
    >>> plan = pf.plan_agents(grid, ends, ends[::-1], seconds=0)
    >>> plan.status, plan.makespan, plan.paths.shape
    ('found', 4, (5, 2, 2))
    """
    seconds = real_number("seconds", seconds, 0, 10**6)
    budget = Budget(seconds, by_clock=seconds > 0)
    task = checked_task(grid, starts, goals, blocked)
    return _plan(task, whole_number("seed", seed, 0), budget)


def plan_with_effort(grid: Any, starts: Any, goals: Any, effort: float, seed: int = 0) -> Plan[Any]:
    """Plan alike every time, by counting work. An `effort` of 1 is about a millisecond."""
    return _plan(checked_task(grid, starts, goals), seed, Budget(effort / 1000, by_clock=False))


def plan_promptly(grid: Any, starts: Any, goals: Any) -> Plan[Any]:
    """Plan alike every time, and so that a few agents have their answer at once."""
    return plan_with_effort(grid, starts, goals, min(20 + 3 * len(starts), 1000))


def plan_alone(grid: Any, starts: Any, goals: Any) -> Plan[Any]:
    """Return each agent's own shortest path, as if the others were not there."""
    task = checked_task(grid, starts, goals)
    fleet = _able_fleet(task, 0, Budget(math.inf, by_clock=False))
    if isinstance(fleet, Plan):
        return fleet
    paths = padded(task.starts[:, None], steps_to_go(fleet, task.starts).max(initial=0) + 1)
    walk_alone(fleet, paths)
    return _found(task, fleet, paths)


def _plan(task: Task, seed: int, budget: Budget) -> Plan[Any]:
    if isinstance(fleet := _able_fleet(task, seed, budget), Plan):
        return fleet
    # However long a large map took to measure, the search for a first plan gets its full time.
    allowance = budget if budget.by_clock else Budget(_FIRST_PLAN_WORK, by_clock=False)
    until = allowance.spent + allowance.seconds
    # Small groups go first, as they are the ones that can be proved unsolvable.
    groups = sorted(separate_groups(fleet), key=lambda group: group[1])
    parts = []
    for agents, vertices in groups:
        is_tiny = math.perm(vertices, min(len(agents), 8)) <= _TINY
        part, status = first_plan(
            part_of(fleet, agents), task.starts[agents], allowance, until, breadth_first=is_tiny
        )
        if status == lacam.EXHAUSTED:
            return _failed(task, "unsolvable", f"{_listed(agents)} cannot get past each other")
        if part is None:
            return _failed(task, "timeout", f"no plan was found in time for {_listed(agents)}")
        parts.append(part)
    paths = padded(task.starts[:, None], max((part.shape[1] for part in parts), default=1))
    for (agents, _), part in zip(groups, parts, strict=True):
        paths[agents] = padded(part, paths.shape[1])
    return _found(task, fleet, improved(fleet, paths, budget))


def _able_fleet(task: Task, seed: int, budget: Budget) -> Fleet | Plan[Any]:
    """Return a fleet whose agents could each reach their goal alone, or the failed plan."""
    fleet = measured_fleet(task, seed, budget)
    for agent in np.flatnonzero(steps_to_go(fleet, task.starts) == UNREACHABLE):
        start, goal = task.name(task.starts[agent]), task.name(task.goals[agent])
        return _failed(task, "unsolvable", f"agent {agent} has no way from {start} to {goal}")
    return fleet


def _listed(agents: np.ndarray) -> str:
    if len(agents) > 6:
        return f"the {len(agents):,} agents"
    *head, tail = agents.tolist()
    return f"agents {', '.join(map(str, head))} and {tail}" if head else f"agent {tail}"


def _found(task: Task, fleet: Fleet, paths: np.ndarray) -> Plan[Any]:
    costs, bound = arrivals(paths), int(steps_to_go(fleet, task.starts).sum())
    makespan = int(costs.max(initial=0))
    return Plan("found", _shown(task, paths[:, : makespan + 1]), int(costs.sum()), makespan, bound)


def _failed(task: Task, status: PlanStatus, reason: str) -> Plan[Any]:
    return Plan(status, _shown(task, np.empty((len(task.starts), 0), int)), reason=reason)


def _shown(task: Task, paths: np.ndarray) -> Any:
    """Return the paths by time and then by agent, in the world's own form."""
    places = task.numbering.nodes(task.nodes[paths.T.ravel()])
    agents, times = paths.shape
    if isinstance(places, np.ndarray):
        return places.reshape(times, agents, 2)
    return [places[time * agents : (time + 1) * agents] for time in range(times)]
