"""Holds a heuristic up against the true distances."""

from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Unpack

import numpy as np

from ..errors import InputError
from ..puzzles.compiled import TileSpace
from ..query import NO_LIMIT, Movement, Walking, walking_movement
from ..searching.arguments import Heuristic, check_options
from ..searching.heuristics import estimates_everywhere
from ..searching.planning import make_plan
from ..searching.problem_runs import ProblemRun
from ..searching.questions import UNSET, pose
from ..worlds.floods import distances_to
from ..worlds.graph_parts import no_positions
from ..worlds.graphs import Edges, GraphParts, GraphStore
from ..worlds.nodes import NodeNumbering
from ..worlds.problems.shapes import AnyProblem
from ..worlds.problems.spaces import StateSpace
from ..worlds.world import Node, NodesLike, Snapshot, Table, World, store_of

TOLERANCE = 1e-6  # relative
MOST_STATES = 1_000_000


class Overestimate(NamedTuple, Generic[Node]):
    """At `cell`, h is above the true `distance`."""

    cell: Node
    h: float
    distance: float


class Inconsistency(NamedTuple, Generic[Node]):
    """From `cell` to `neighbour`, h falls by more than the move costs.

    For a goal whose h is not 0, both cells are that goal and the move costs 0.
    """

    cell: Node
    h: float
    neighbour: Node
    neighbour_h: float
    step_cost: float


@dataclass(frozen=True, eq=False, repr=False)
class HeuristicReport(Generic[Node, Table]):
    """The worst counterexample of each kind, or None, and the values behind them."""

    overestimate: Overestimate[Node] | None
    inconsistency: Inconsistency[Node] | None
    informedness: float  # the mean of h / distance: 0 knows nothing, 1 is perfect
    h: Table  # float64 [y, x], or a dict by node
    distance: Table  # likewise; math.inf without a path

    @property
    def admissible(self) -> bool:
        return self.overestimate is None

    @property
    def consistent(self) -> bool:
        return self.inconsistency is None

    def __repr__(self) -> str:
        verdict = "admissible" if self.admissible else "not admissible"
        verdict += ", consistent" if self.consistent else ", not consistent"
        return f"<HeuristicReport: {verdict}; h is {self.informedness:.0%} of the truth>"


def check_heuristic(
    grid: World[Node, Any, Table] | AnyProblem,
    goal: NodesLike | Heuristic | None = None,
    heuristic: Heuristic | None = None,
    **walking: Unpack[Walking],
) -> HeuristicReport[Node, Table]:
    """Check any heuristic that `search` takes at every free node, to a relative 1e-6.

    Admissible means never above the true distance. Consistent means 0 at the goal, and never
    falling by more than a move costs. Unless it reopens nodes, A* needs consistency to be sure
    of a cheapest path. A problem has no `goal`, and is checked at every state that it can reach.

    >>> import pathfinder as pf
    >>> report = pf.check_heuristic(pf.Grid([[1, 1], [1, 1]]), (1, 1), "manhattan", moves=8)
    >>> report.overestimate.cell
    (0, 0)
    """
    if not isinstance(grid, World):
        if not (goal is None or heuristic is None):
            raise InputError("a problem has its own goal; give only the heuristic")
        given = goal if heuristic is None else heuristic
        return check_space(explored(grid, given, **walking))
    store = store_of(grid)
    options = check_options("astar", 1, heuristic)
    numbering, movement = store.numbering, walking_movement(walking)
    goals = np.atleast_1d(numbering.goals(goal))
    with store.hold(movement) as snapshot:
        if not snapshot.is_open(goals).any():
            raise InputError(f"goal {numbering.node(goals[0])} is a wall; give a free cell")
        goals = goals[snapshot.is_open(goals)]
        distance = distances_to(snapshot, snapshot.true_expander(movement), goals)
        h = estimates_everywhere(snapshot, movement, goals, options.heuristic)
        return _report(snapshot, movement, goals, h, distance)


def explored(problem: Any, heuristic: Any, **walking: Any) -> StateSpace:
    """Return a problem's whole space, with h at each state."""
    store, query = pose(problem, UNSET, UNSET, check_options("bfs", heuristic=heuristic, **walking))
    space = store.hold(query.options.movement)
    space.steer_by(query.options.heuristic)
    if isinstance(space, TileSpace):  # the engine is much the quicker at that
        options = query.options._replace(visit="none", limit=MOST_STATES)
        plan = make_plan(space, query._replace(options=options))
        space.steer_by(query.options.heuristic)
        ProblemRun(space, query._replace(options=options), plan, False).advance(
            space, query.start, NO_LIMIT
        )
    space.explore(MOST_STATES)
    return space


def check_space(space: StateSpace, h: np.ndarray | None = None) -> HeuristicReport[Any, Any]:
    count, movement = space.numbering.count, Movement()
    numbering, edges = NodeNumbering(range(1, count)), Edges(*next(space.steps(movement)))
    graph = GraphStore(GraphParts(numbering, edges, no_positions(count - 1), True))
    goals = space.known_goals[1:]
    with graph.hold(movement) as snapshot:
        distance = (
            distances_to(snapshot, snapshot.expander(movement), goals)
            if len(goals)
            else np.full(count, np.inf)
        )
    return _report(space, movement, goals, space.estimates[:count] if h is None else h, distance)


def _report(
    snapshot: Snapshot, movement: Movement, goals: np.ndarray, h: np.ndarray, distance: np.ndarray
) -> HeuristicReport[Any, Any]:
    numbering, overestimate = snapshot.numbering, None
    inconsistency = _worst_inconsistency(snapshot, movement, goals, h)
    if (worst := _worst_excess(h, distance)) is not None:
        overestimate = Overestimate(numbering.node(worst), float(h[worst]), float(distance[worst]))
    away = np.isfinite(distance) & (distance > 0)
    informedness = float(np.mean(h[away] / distance[away])) if away.any() else 1.0
    tables = (numbering.table(values).copy() for values in (h, distance))
    return HeuristicReport(overestimate, inconsistency, informedness, *tables)


def _worst_excess(values: np.ndarray, bounds: np.ndarray) -> int | None:
    over = np.flatnonzero(values > bounds * (1 + TOLERANCE))
    return int(over[(values[over] - bounds[over]).argmax()]) if len(over) else None


def _worst_inconsistency(
    snapshot: Snapshot, movement: Movement, goals: np.ndarray, h: np.ndarray
) -> Inconsistency[Any] | None:
    node = snapshot.numbering.node
    found = [
        Inconsistency(node(goal), float(h[goal]), node(goal), 0.0, 0.0)
        for goal in goals[h[goals] > 0]
    ]
    for tails, heads, costs in snapshot.steps(movement):
        if (worst := _worst_excess(h[tails], costs + h[heads])) is not None:
            here, there = tails[worst], heads[worst]
            ends = node(here), float(h[here]), node(there), float(h[there])
            found.append(Inconsistency(*ends, float(costs[worst])))
    return max(found, key=lambda case: case.h - case.neighbour_h - case.step_cost, default=None)
