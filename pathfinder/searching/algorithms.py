"""The one table of algorithms. The library, the commands, the app and the benchmark all read it."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal

import numpy as np

from ..errors import one_of, squashed
from ..indexes.hierarchy.upward import NOTHING_BLOCKED, upward_steps
from ..indexes.jump_table import jumps
from ..kernels.fast.best_first import BestFirst
from ..kernels.fast.blind import BreadthFirst, DepthFirst
from ..kernels.fast.buckets import Buckets, SortedBuckets
from ..kernels.fast.dial import Dial, SortedDial
from ..kernels.fast.dinitz import RealBands, WholeBands
from ..kernels.fast.jump_points import JumpPoints, RealJumpPoints
from ..kernels.fast.two_way import TwoWay
from ..kernels.heuristics import CHEBYSHEV, MANHATTAN, ZERO
from ..kernels.problem import (
    ALWAYS,
    IF_CHEAPER,
    LEAST_F,
    LEAST_H,
    NEVER_AGAIN,
    NEWER,
    NEWEST,
    OLDEST,
    Policy,
    Problem,
)
from ..query import Movement
from . import promises
from .bands import banded
from .loops import AnyAngle, BothWays, DeepeningByCost, DeepeningByDepth, Forward, Upward
from .promises import Promise, Situation

AlgorithmName = Literal[
    "auto", "bfs", "dfs", "dijkstra", "astar", "greedy", "jps", "bidirectional", "buckets",
    "iddfs", "ida", "theta", "jpsw", "dinitz", "hierarchy", "ucs",
]  # fmt: skip


def _single_steps(snapshot: Any, movement: Movement, goals: np.ndarray) -> Any:
    return snapshot.expander(movement)


@dataclass(frozen=True)
class AlgorithmRow:
    """Users see only the columns that `descriptions.py` copies, so the others may change."""

    name: str
    label: str
    summary: str
    time: str  # for n reachable nodes; or for b neighbours a node and a path of d moves
    memory: str
    pseudocode: tuple[str, ...]  # loop, take, stop, neighbours, update
    _: KW_ONLY
    # There is no default promise, so that none is made by mistake.
    promise: Callable[[Situation], Promise] = field(repr=False)
    obstacle: Callable[[Situation], str | None] = field(default=promises.anywhere, repr=False)
    # It steers by "none", the world's "default" h, the "chosen" one, or that one only if "exact".
    steering: Literal["none", "default", "chosen", "exact"] = "none"
    weighted: bool = False  # uses the `weight` setting
    follows: frozenset[str] = frozenset()  # the parts of a convention that change what it does
    aliases: tuple[str, ...] = ()  # its other names in textbooks
    is_variant: bool = False  # of another row, for harder maps; menus put it last
    policy: Policy = field(repr=False)
    fitted: Callable[[Policy, Any], Policy] | None = field(default=None, repr=False)  # to a world
    loop: type[Forward] = field(default=Forward, repr=False)
    expander: Callable[[Any, Movement, np.ndarray], Any] = field(default=_single_steps, repr=False)
    # On a square grid, the first of these that fits a problem gives the loop's answer, but sooner.
    fast_paths: tuple[tuple[type, Callable[[Problem], bool]], ...] = field(default=(), repr=False)
    real_fast_path: type | None = field(default=None, repr=False)  # for squares with float costs

    @property
    def deepens(self) -> bool:
        """Whether it searches in rounds. It is then for study, and too slow for real maps."""
        return issubclass(self.loop, DeepeningByCost)

    @property
    def any_angle(self) -> bool:
        """Whether its path is the corners of straight lines, and not a chain of steps."""
        return self.loop is AnyAngle

    @property
    def leaps(self) -> bool:
        """Whether it jumps over cells, so that a cell's parent may be far away."""
        return self.expander is jumps

    @property
    def climbs(self) -> bool:
        """Whether it searches a hierarchy, so that a node's parent may be a shortcut away."""
        return self.loop is Upward

    @property
    def informed(self) -> bool:
        """Whether it steers by any `heuristic` that it is given."""
        return self.steering == "chosen"


def _always(_: Problem) -> bool:
    return True


def _has_whole_f(problem: Problem) -> bool:
    h, straight = problem.heuristic, problem.world.grid.moves == 4
    whole = h.kind in (ZERO, MANHATTAN, CHEBYSHEV) and not h.landmarks.distances.size
    return straight and whole and problem.policy.weight == 1


def _has_whole_g_alone(problem: Problem) -> bool:
    return problem.heuristic.kind == ZERO and _has_whole_f(problem)


def _last_cell_first(snapshot: Any, movement: Movement, goals: np.ndarray) -> Any:
    """Down, right, left, up: so that, of equals, the newest is the smallest cell."""
    return snapshot.expander(movement)._replace(directions=0o0312)


def _on_whole_graphs(situation: Situation) -> str | None:
    if situation.is_grid:
        return "hierarchy needs a graph (for a grid there are pf.Hierarchy and batch)"
    return None if situation.options.blocked is None else NOTHING_BLOCKED


def _loop(
    take: str,
    update: str,
    stop: str = "stop if it is the goal",
    each: str = "for each neighbour:",
) -> tuple[str, ...]:
    return ("while the frontier has cells:", f"  {take}", f"  {stop}", f"  {each}", f"    {update}")


def _deepening(within: str) -> tuple[str, ...]:
    each = "for each neighbour off its path:"
    return _loop("take the newest cell", f"if {within}, put on top", each=each)[1:]


_CHEAPER = "keep the cheaper way to it"
_NEW = "if it is new, add it"
_JUMPING = _loop("take the point with least g + h", _CHEAPER, each="for each point it jumps to:")
_BLIND = frozenset({"neighbours", "goal_test"})
_RANKED = _BLIND | {"ties"}
_BY_F = Policy(LEAST_F, IF_CHEAPER)
_BEST_FIRST = (SortedDial, _has_whole_g_alone), (SortedBuckets, _has_whole_f), (BestFirst, _always)

_ROWS = (
    AlgorithmRow(
        "bfs", "BFS", "Breadth-first search spreads in rings, and ignores costs.",
        "O(n)", "O(n)", _loop("take the oldest cell", _NEW),
        promise=promises.fewest_steps, follows=_BLIND,
        aliases=("breadth-first", "breadth-first search"),
        policy=Policy(OLDEST, NEVER_AGAIN), fast_paths=((BreadthFirst, _always),),
    ),
    AlgorithmRow(
        "dfs", "DFS", "Depth-first search follows one way to its end, then backs up.",
        "O(n)", "O(n)", _loop("take the newest cell", "unless expanded, put on top"),
        promise=promises.any_path, follows=_BLIND, aliases=("depth-first", "depth-first search"),
        policy=Policy(NEWEST, ALWAYS), fast_paths=((DepthFirst, _always),),
    ),
    AlgorithmRow(
        "dijkstra", "Dijkstra", "Dijkstra spreads evenly, taking whatever is cheapest to reach.",
        "O(n log n)", "O(n)", _loop("take the cell with least g", _CHEAPER),
        promise=promises.cheapest_unless_early, follows=_RANKED,
        aliases=("ucs", "uniform-cost", "uniform-cost search", "lowest-cost-first"),
        policy=_BY_F, fast_paths=_BEST_FIRST,
    ),
    AlgorithmRow(
        "astar", "A*", "A* spreads by the cost so far, plus a guess at the rest.",
        "O(n log n)", "O(n)", _loop("take the cell with least g + h", _CHEAPER),
        promise=promises.cheapest_if_consistent, steering="chosen", weighted=True,
        follows=_RANKED | {"reopen"}, aliases=("A* search",),
        policy=_BY_F, fast_paths=_BEST_FIRST,
    ),
    AlgorithmRow(
        "greedy", "Greedy", "Greedy search heads for the goal, whatever the way has cost.",
        "O(n log n)", "O(n)", _loop("take the cell with least h", _NEW),
        promise=promises.any_path, steering="chosen", follows=_RANKED,
        aliases=("gbfs", "greedy best-first", "greedy best-first search"),
        policy=Policy(LEAST_H, NEVER_AGAIN), fast_paths=((BestFirst, _always),),
    ),
    AlgorithmRow(
        "jps", "JPS", "Jump point search: A* that leaps ahead and stops only at corners.",
        "O(n√n)", "O(n)", _JUMPING,
        promise=promises.cheapest, obstacle=promises.where_jumps_apply, steering="default",
        policy=_BY_F, expander=jumps, fast_paths=((JumpPoints, _always),),
    ),
    AlgorithmRow(
        "bidirectional", "Two-way", "Dijkstra from both ends, until the halves meet.",
        "O(n log n)", "O(n)",
        _loop("take least g, from either end", _CHEAPER, "stop if 2g ≥ the best meeting"),
        promise=promises.cheapest,
        policy=_BY_F, loop=BothWays, fast_paths=((TwoWay, _always),),
    ),
    AlgorithmRow(
        "buckets", "Quick A*", "A* made quicker by sorting whole costs into buckets.",
        "O(n + cost)", "O(n)", _loop("take the newest with least g + h", _CHEAPER),
        promise=promises.cheapest, obstacle=promises.where_costs_are_whole, steering="exact",
        policy=Policy(LEAST_F, IF_CHEAPER, NEWER), expander=_last_cell_first,
        fast_paths=((Dial, _has_whole_g_alone), (Buckets, _always)),
    ),
    AlgorithmRow(
        "iddfs", "IDDFS", "DFS again and again, one move deeper each time.",
        "O(b^d)", "O(b·d)",
        ("for bound = 0, 1, 2, …: start again", *_deepening("depth ≤ bound")),
        promise=promises.fewest_steps, follows=_BLIND,
        aliases=("ids", "iterative deepening", "iterative deepening search"),
        policy=Policy(NEWEST, ALWAYS), loop=DeepeningByDepth,
    ),
    AlgorithmRow(
        "ida", "IDA*", "DFS again and again, within a rising limit on cost. Needs little memory.",
        "O(b^d)", "O(b·d)",
        ("raise the bound, and start again:", *_deepening("g + h ≤ bound")),
        promise=promises.cheapest_if_admissible, steering="chosen", follows=_BLIND,
        aliases=("iterative deepening A*",),
        policy=Policy(NEWEST, ALWAYS), loop=DeepeningByCost,
    ),
    AlgorithmRow(
        "theta", "Theta*", "A* whose path is straight lines at any angle.",
        "O(n√n)", "O(n)",
        _loop("take the cell with least g + h", "cut the corner, if in sight"),
        promise=promises.no_longer_than_steps, obstacle=promises.where_lines_are_straight,
        steering="chosen", weighted=True, aliases=("theta-star", "any-angle"),
        policy=_BY_F, loop=AnyAngle,
    ),
    AlgorithmRow(
        "jpsw", "JPSW", "Jump point search that also stops where the ground's cost changes.",
        "O(n√n)", "O(n)", _JUMPING,
        promise=promises.cheapest, obstacle=promises.where_weighted_jumps_apply,
        steering="default", aliases=("weighted JPS",), is_variant=True,
        policy=_BY_F, expander=jumps,
        fast_paths=((JumpPoints, _always),), real_fast_path=RealJumpPoints,
    ),
    AlgorithmRow(
        "dinitz", "Dinitz", "A* made quicker on any costs, with buckets that need no sorting.",
        "O(n + cost)", "O(n)", _loop("take the lowest band's newest", _CHEAPER),
        promise=promises.cheapest, obstacle=promises.where_bands_apply, steering="default",
        is_variant=True, policy=Policy(LEAST_F, IF_CHEAPER, NEWER), fitted=banded,
        fast_paths=((WholeBands, _always),), real_fast_path=RealBands,
    ),
    AlgorithmRow(
        "hierarchy", "Hierarchy", "Climbs from both ends to the main roads, by shortcuts.",
        "O(√n) on roads", "O(n)",
        _loop(
            "take least g, from either end", _CHEAPER, "stop if g ≥ the best meeting",
            "for each higher neighbour:",
        ),
        promise=promises.cheapest, obstacle=_on_whole_graphs,
        aliases=("ch", "contraction hierarchy"), policy=_BY_F, loop=Upward, expander=upward_steps,
    ),
)  # fmt: skip
ALGORITHM_ROWS: dict[Any, AlgorithmRow] = {row.name: row for row in _ROWS}
# What "all" means in a benchmark.
PRACTICAL = tuple(row.name for row in _ROWS if not (row.deepens or row.any_angle or row.climbs))
CLASSIC: tuple[AlgorithmName, ...] = ("bfs", "dfs", "dijkstra", "astar", "greedy")


def algorithm_name(name: object) -> AlgorithmName:
    """'astar' for 'A*' or 'AStar', and likewise for every label and alias."""
    for row in ALGORITHM_ROWS.values() if isinstance(name, str) else ():
        if squashed(str(name)) in map(squashed, (row.label, *row.aliases)):
            name = row.name
    return one_of("algorithm", name, ("auto", *ALGORITHM_ROWS))
