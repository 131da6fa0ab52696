"""The one table of algorithms. The library, the commands, the app and the benchmark all read it."""

import math
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, Literal

import numpy as np

from ..errors import one_of, squashed
from ..indexes.hierarchy.upward import NOTHING_BLOCKED, upward_steps
from ..indexes.jump_table import jumps
from ..kernels.expanders.any_angle import AnyAngle
from ..kernels.expanders.both_ways import BothWays
from ..kernels.heuristics import ZERO
from ..kernels.parts import Listing
from ..kernels.policy import (
    ALWAYS,
    IF_CHEAPER,
    LEAST_F,
    LEAST_H,
    NEVER_AGAIN,
    NEWER,
    NEWEST,
    OLDEST,
    Policy,
)
from ..kernels.queues.beam import Beam
from ..kernels.queues.best_first import BestFirst
from ..kernels.queues.deepening import Deepening
from ..kernels.queues.meeting import Meeting
from ..kernels.queues.ring import MOST_BANDS
from ..kernels.queues.signed import Signed
from ..query import NO_LIMIT, Movement
from ..worlds.grid_snapshots import DESCENDING, GridSnapshot
from ..worlds.world import Snapshot
from . import promises
from .promises import Conditions, Promise

AlgorithmName = Literal[
    "auto", "bfs", "dfs", "dijkstra", "astar", "greedy", "jps", "bidirectional", "buckets",
    "iddfs", "ida", "theta", "jpsw", "dinitz", "hierarchy", "depth-limited", "hill-climbing",
    "beam", "bellman-ford", "ucs",
]  # fmt: skip


_STEERED_SPREAD = 1400  # of the dearest move over the cheapest, beyond which h is of no use
_BAND_WEIGHT = 7 / 8  # on h. With all of h, a move could leave f as it was.


def _single_moves(snapshot: Snapshot, movement: Movement, goals: np.ndarray) -> Any:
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
    promise: Callable[[Conditions], Promise] = field(repr=False)
    obstacle: Callable[[Conditions], str | None] = field(default=promises.anywhere, repr=False)
    # It steers by "none", the world's "default" h, the "chosen" one, or that one only if "exact".
    steering: Literal["none", "default", "chosen", "exact"] = "none"
    weighted: bool = False  # uses the `weight` setting
    bounded_by: Literal["depth", "width"] | None = None  # the setting that is its policy's bound
    follows: frozenset[str] = frozenset()  # the parts of a convention that change what it does
    aliases: tuple[str, ...] = ()  # its other names in textbooks
    is_variant: bool = False  # of another row, for harder maps; menus put it last
    policy: Policy = field(repr=False)
    # Adapts the policy to a grid and a heuristic.
    fitted: Callable[[Policy, Any, Any], Policy] | None = field(default=None, repr=False)
    expander: Callable[[Any, Movement, np.ndarray], Any] = field(default=_single_moves, repr=False)
    queue: type = field(default=BestFirst, repr=False)  # `planning.py` may swap in a quicker one

    @property
    def deepens(self) -> bool:
        """Whether it searches in rounds. It is then for study, and too slow for real maps."""
        return self.queue is Deepening

    @property
    def usual_limit(self) -> int:
        """The most expansions, by default. The paths through a grid are exponentially many."""
        return 1_000_000 if self.deepens else NO_LIMIT

    @property
    def is_plain(self) -> bool:
        """Whether it only follows moves forwards, one at a time, and so can search a problem."""
        return self.expander is _single_moves and not self.uses_buckets

    @property
    def keeps_all(self) -> bool:
        """Whether it remembers a way to every node that it has reached."""
        return self.is_plain and self.queue in (BestFirst, Signed)

    @property
    def drops(self) -> bool:
        """Whether it throws away part of its frontier, and so may miss every path."""
        return self.queue is Beam

    @property
    def corrects(self) -> bool:
        """Whether it runs until no label can be improved, and only then looks at the goals."""
        return self.queue is Signed

    @property
    def is_two_way(self) -> bool:
        return self.queue is Meeting

    @property
    def uses_buckets(self) -> bool:
        return self.policy.ties == NEWER

    @property
    def any_angle(self) -> bool:
        """Whether its path is the corners of straight lines, and not a chain of moves."""
        return self.expander is _straight_lines

    @property
    def jumps(self) -> bool:
        """Whether it jumps over cells, so that a cell's parent may be far away."""
        return self.expander is jumps

    @property
    def climbs(self) -> bool:
        """Whether it searches a hierarchy, so that a node's parent may be a shortcut away."""
        return self.expander is upward_steps

    @property
    def informed(self) -> bool:
        """Whether it steers by any `heuristic` that it is given."""
        return self.steering == "chosen"


def _last_cell_first(snapshot: GridSnapshot, movement: Movement, goals: np.ndarray) -> Any:
    return snapshot.expander(movement, DESCENDING)


def _both_ways(snapshot: Snapshot, movement: Movement, goals: np.ndarray) -> BothWays:
    return BothWays(snapshot.expander(movement))


def _straight_lines(snapshot: GridSnapshot, movement: Movement, goals: np.ndarray) -> AnyAngle:
    moves = snapshot.true_expander(movement)
    return AnyAngle(moves, Listing.blank(moves.most_offers()), bool(snapshot.body.option))


def _banded(policy: Policy, snapshot: GridSnapshot, heuristic: Any) -> Policy:
    """Make a band just narrower than the least by which a move raises f."""
    (least, most), numbering = snapshot.range_of_moves, snapshot.numbering
    weight = _BAND_WEIGHT if heuristic.kind != ZERO and most <= _STEERED_SPREAD * least else 0.0
    reach = numbering.width + numbering.height if snapshot.has_links else math.sqrt(2)
    width = 0.99 * (1 - weight) * least
    if (ahead := (most + weight * reach * heuristic.scale) / width) >= MOST_BANDS - 2:
        weight, width = 0.0, 0.99 * least
        ahead = most / width
    return policy._replace(weight=weight, bands=1 / width, bands_ahead=int(ahead) + 2)


def _on_whole_graphs(conditions: Conditions) -> str | None:
    if conditions.is_grid:
        return "hierarchy needs a graph (for a grid there are pf.Hierarchy and batch)"
    return None if conditions.options.blocked is None else NOTHING_BLOCKED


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

_ROWS = (
    AlgorithmRow(
        "bfs", "BFS", "Breadth-first search spreads in rings, and ignores costs.",
        "O(n)", "O(n)", _loop("take the oldest cell", _NEW),
        promise=promises.fewest_steps, follows=_BLIND,
        aliases=("breadth-first", "breadth-first search"),
        policy=Policy(OLDEST, NEVER_AGAIN),
    ),
    AlgorithmRow(
        "dfs", "DFS", "Depth-first search follows one way to its end, then backs up.",
        "O(n)", "O(n)", _loop("take the newest cell", "unless expanded, put on top"),
        promise=promises.any_path, follows=_BLIND, aliases=("depth-first", "depth-first search"),
        policy=Policy(NEWEST, ALWAYS),
    ),
    AlgorithmRow(
        "dijkstra", "Dijkstra", "Dijkstra, or uniform-cost search, takes the cheapest to reach.",
        "O(n log n)", "O(n)", _loop("take the cell with least g", _CHEAPER),
        promise=promises.cheapest_unless_early, follows=_RANKED,
        aliases=("ucs", "uniform-cost", "uniform-cost search", "lowest-cost-first"),
        policy=_BY_F,
    ),
    AlgorithmRow(
        "astar", "A*", "A* spreads by the cost so far, plus a guess at the rest.",
        "O(n log n)", "O(n)", _loop("take the cell with least g + h", _CHEAPER),
        promise=promises.cheapest_if_consistent, steering="chosen", weighted=True,
        follows=_RANKED | {"reopen"}, aliases=("A* search",),
        policy=_BY_F,
    ),
    AlgorithmRow(
        "greedy", "Greedy", "Greedy search heads for the goal, whatever the way has cost.",
        "O(n log n)", "O(n)", _loop("take the cell with least h", _NEW),
        promise=promises.any_path, steering="chosen", follows=_RANKED,
        aliases=("gbfs", "greedy best-first", "greedy best-first search"),
        policy=Policy(LEAST_H, NEVER_AGAIN),
    ),
    AlgorithmRow(
        "jps", "JPS", "Jump point search: A* that leaps ahead and stops only at corners.",
        "O(n√n)", "O(n)", _JUMPING,
        promise=promises.cheapest, obstacle=promises.where_jumps_apply, steering="default",
        policy=_BY_F, expander=jumps,
    ),
    AlgorithmRow(
        "bidirectional", "Two-way", "Dijkstra from both ends, until the halves meet.",
        "O(n log n)", "O(n)",
        _loop("take least g, from either end", _CHEAPER, "stop if 2g ≥ the best meeting"),
        promise=promises.cheapest,
        policy=_BY_F._replace(stops_early=True), expander=_both_ways, queue=Meeting,
    ),
    AlgorithmRow(
        "buckets", "Quick A*", "A* made quicker by sorting whole costs into buckets.",
        "O(n + cost)", "O(n)", _loop("take the newest with least g + h", _CHEAPER),
        promise=promises.cheapest, obstacle=promises.where_costs_are_whole, steering="exact",
        policy=Policy(LEAST_F, IF_CHEAPER, NEWER), expander=_last_cell_first,
    ),
    AlgorithmRow(
        "iddfs", "IDDFS", "DFS again and again, one move deeper each time.",
        "O(b^d)", "O(b·d)",
        ("for bound = 0, 1, 2, …: start again", *_deepening("depth ≤ bound")),
        promise=promises.fewest_steps, follows=_BLIND,
        aliases=("ids", "iterative deepening", "iterative deepening search"),
        policy=Policy(NEWEST, ALWAYS, weight=0.0), queue=Deepening,
    ),
    AlgorithmRow(
        "ida", "IDA*", "DFS again and again, within a rising limit on cost. Needs little memory.",
        "O(b^d)", "O(b·d)",
        ("raise the bound, and start again:", *_deepening("g + h ≤ bound")),
        promise=promises.cheapest_if_admissible, steering="chosen", follows=_BLIND,
        aliases=("iterative deepening A*",),
        policy=Policy(NEWEST, ALWAYS), queue=Deepening,
    ),
    AlgorithmRow(
        "theta", "Theta*", "A* whose path is straight lines at any angle.",
        "O(n√n)", "O(n)",
        _loop("take the cell with least g + h", "cut the corner, if in sight"),
        promise=promises.no_longer_than_steps, obstacle=promises.where_lines_are_straight,
        steering="chosen", weighted=True, aliases=("theta-star", "any-angle"),
        policy=_BY_F, expander=_straight_lines,
    ),
    AlgorithmRow(
        "jpsw", "JPSW", "Jump point search that also stops where the ground's cost changes.",
        "O(n√n)", "O(n)", _JUMPING,
        promise=promises.cheapest, obstacle=promises.where_weighted_jumps_apply,
        steering="default", aliases=("weighted JPS",), is_variant=True,
        policy=_BY_F, expander=jumps,
    ),
    AlgorithmRow(
        "dinitz", "Dinitz", "A* made quicker on any costs, with buckets that need no sorting.",
        "O(n + cost)", "O(n)", _loop("take the lowest band's newest", _CHEAPER),
        promise=promises.cheapest, obstacle=promises.where_bands_apply, steering="default",
        is_variant=True, policy=Policy(LEAST_F, IF_CHEAPER, NEWER), fitted=_banded,
    ),
    AlgorithmRow(
        "hierarchy", "Hierarchy", "Climbs from both ends to the main roads, by shortcuts.",
        "O(√n) on roads", "O(n)",
        _loop(
            "take least g, from either end", _CHEAPER, "stop if g ≥ the best meeting",
            "for each higher neighbour:",
        ),
        promise=promises.cheapest, obstacle=_on_whole_graphs,
        aliases=("ch", "contraction hierarchy"), policy=_BY_F, queue=Meeting, expander=upward_steps,
    ),
    AlgorithmRow(
        "depth-limited", "Depth-limited", "DFS that turns back at a given depth.",
        "O(b^d)", "O(b·d)", ("while the frontier has cells:", *_deepening("depth ≤ limit")),
        promise=promises.any_path_in_depth, obstacle=promises.with_a_depth, bounded_by="depth",
        follows=_BLIND, aliases=("dls", "depth-limited search"),
        policy=Policy(NEWEST, ALWAYS, weight=0.0), queue=Deepening,
    ),
    AlgorithmRow(
        "hill-climbing", "Hill climbing", "Steps to the best neighbour, for as long as h falls.",
        "O(n)", "O(n)",
        _loop("take the cell with least h", "keep only the best, if h falls"),
        promise=promises.perhaps_a_path, steering="chosen", follows=_RANKED,
        aliases=("hill climbing search", "steepest ascent"),
        policy=Policy(LEAST_H, NEVER_AGAIN, bound=1, must_improve=True), queue=Beam,
    ),
    AlgorithmRow(
        "beam", "Beam", "BFS that keeps only the few cells of each level with least h.",
        "O(n log n)", "O(n)",
        ("keep each level's best few:",
         *_loop("take the level's least h", "if new, add to the next level")[1:]),
        promise=promises.perhaps_a_path, obstacle=promises.with_a_width, steering="chosen",
        bounded_by="width", follows=_RANKED, aliases=("beam search",),
        policy=Policy(LEAST_H, NEVER_AGAIN), queue=Beam,
    ),
    AlgorithmRow(
        "bellman-ford", "Bellman-Ford", "Improves costs until none changes. Edges may be negative.",
        "O(n²)", "O(n)",
        _loop("take the oldest cell", "if cheaper, queue it again", "stop if parents make a cycle"),
        promise=promises.cheapest_or_a_cycle, follows=frozenset({"neighbours"}),
        aliases=("spfa", "Bellman-Ford-Moore"),
        policy=Policy(OLDEST, IF_CHEAPER, reopen=True), queue=Signed,
    ),
)  # fmt: skip
ALGORITHM_ROWS: dict[Any, AlgorithmRow] = {row.name: row for row in _ROWS}
# What "all" means in a benchmark.
PRACTICAL = tuple(
    row.name
    for row in _ROWS
    if not (row.deepens or row.drops or row.corrects or row.any_angle or row.climbs)
)
CLASSIC: tuple[AlgorithmName, ...] = ("bfs", "dfs", "dijkstra", "astar", "greedy")


def own_row(name: str) -> AlgorithmRow:
    """Return the row of a user's search. Like A*, it is offered a heuristic and a weight."""
    return replace(
        ALGORITHM_ROWS["astar"], name=name, label=name, summary="Your own search function.",
        time="?", memory="?", pseudocode=(),
        promise=lambda _: (math.inf, "Your own code: no guarantee"),
    )  # fmt: skip


def algorithm_name(name: object) -> AlgorithmName:
    """Return 'astar' for 'A*' or 'AStar', and likewise for every label and alias."""
    for row in ALGORITHM_ROWS.values() if isinstance(name, str) else ():
        if squashed(str(name)) in map(squashed, (row.label, *row.aliases)):
            name = row.name
    return one_of("algorithm", name, ("auto", *ALGORITHM_ROWS))
