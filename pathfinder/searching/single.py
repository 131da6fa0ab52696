"""Single searches."""

from contextlib import ExitStack
from typing import Any, Never, Unpack

from ..query import Convention, Corners, Moves, Query, Visit
from ..result import Result
from ..worlds.problems.shapes import AnyProblem
from ..worlds.problems.spaces import StateSpace
from ..worlds.world import NodeLike, NodesLike, Path, Store, World
from .algorithms import CLASSIC, AlgorithmName
from .answering import answer
from .arguments import (
    DoorsLike,
    Heuristic,
    SearchCode,
    SearchOptions,
    check_options,
    remembered_options,
)
from .questions import UNSET, ask, in_nodes_of, pose

_OFF = 0
_NEAREST: Visit = "nearest"


def search(
    grid: World[Any, Path, Any] | AnyProblem,
    start: NodeLike | None = UNSET,
    goal: NodesLike | None = UNSET,
    algorithm: AlgorithmName | SearchCode = "auto",
    *,
    weight: float = 1.0,
    heuristic: Heuristic | None = None,
    moves: Moves = 4,
    corners: Corners = "avoid",
    limit: int | None = None,
    closest: bool = False,
    unit_size: int = 1,
    convention: Convention | None = None,
    blocked: NodesLike | None = None,
    within: int = 0,
    fewest_turns: bool = False,
    radius: float = 0,
    margin: float = 0,
    depth: int | None = None,
    width: int | None = None,
    visit: Visit = _NEAREST,
    doors: DoorsLike | None = None,
    **unknown: Never,
) -> Result[Path]:
    """Find a path on a Grid or a Graph, from `start` to `goal` or to the nearest of a list of them.

    Or give a problem, which has its own endpoints. If `goal` is None, the search goes wherever it
    can, and the result has `distance` and `parent`.

    algorithm  "auto" gives a cheapest path by the fastest exact method. It is the same path each
               time.
               The others are the keys of `ALGORITHMS`. In dijkstra, astar and greedy, ties go to
               the larger g, then to the smaller y * width + x, or the node that was given first.
               Or give your own function search(problem), which returns a list of nodes or None.
               It has problem.start, .is_goal(node), .successors(node) and .h(node).
    weight     1 to 100, on astar's heuristic; the path costs at most that many times the least.
    heuristic  for astar and greedy: a name, `Landmarks`, an array [y, x], a mapping from node to h
               or a function (node, goal) -> h. Of these, auto uses only landmarks and "perfect".
               For a problem, a function takes (state, problem).
    depth      for depth-limited, the most moves in a path.
    width      for beam, how many nodes of each level it keeps.
    visit      which goals: the "nearest", "all" in the cheapest order, or "none".
    limit      give up after this many expansions. For iddfs and ida it is 1,000,000 by default.
               For a problem it is 3,000,000, or fewer if its states would fill 1.5 GB.
    convention a course's own rules for ties, the order of neighbours, the goal test and reopening.
    blocked    nodes that are walls for this search alone, such as other units. The start is exempt.
    within     stop this many moves from a goal, which may then be a wall or blocked.

    On a grid only:

    moves      4, or 8 with a diagonal move costing √2 times the cell entered.
    corners    a diagonal needs both side cells free ("avoid"), one ("cut") or none ("squeeze").
    closest    if no goal can be reached, go to the reachable cell nearest one in a straight line.
               A goal may then be off the map, and a start in a wall moves to the nearest open cell.
    doors      a scene's `entities`, or any list like them. The path fetches the keys that it needs.
    unit_size  move a square of this side, which is placed and charged by its top-left cell.
    radius     move a disc of this radius by its centre, with costs raised for a further `margin`
               from the walls. It searches what `inflate` would return.
    fewest_turns  of the cheapest paths, take one with the fewest turns.

    >>> import pathfinder as pf
    >>> result = pf.search(pf.Grid([[1, 0, 1], [1, 1, 1]]), (0, 0), (2, 0), "astar")
    >>> result.cost, result.path.tolist()
    (4.0, [[0, 0], [0, 1], [1, 1], [2, 1], [2, 0]])
    >>> pf.search(pf.Graph([("A", "B", 4), ("B", "C", 1), ("A", "C", 9)]), "A", "C").path
    ['A', 'B', 'C']
    """
    # `ask` and `with` are bypassed, as they add a fifth to a short search.
    try:
        is_usual = heuristic is convention is blocked is depth is width is doors is None is not goal
        is_usual = is_usual and within is radius is margin is _OFF and visit is _NEAREST
        is_usual = (
            is_usual
            and not (fewest_turns or closest or unknown or goal is UNSET)
            and type(algorithm) is str
        )
        options: Any = is_usual and isinstance(grid, World) and remembered_options(
            algorithm, weight, None, moves, corners, limit, closest, unit_size
        )  # fmt: skip
    except TypeError:  # a list, say, which gets its own message below
        options = False
    if not options:
        return _answered(grid, *ask(
            grid, start, goal, algorithm, weight=weight, heuristic=heuristic, moves=moves,
            corners=corners, limit=limit, closest=closest, unit_size=unit_size,
            convention=convention, blocked=blocked, within=within, fewest_turns=fewest_turns,
            radius=radius, margin=margin, depth=depth, width=width, visit=visit, doors=doors,
            **unknown,
        ))  # fmt: skip
    store = grid._store  # type: ignore[union-attr]
    numbering = store.numbering
    query = tuple.__new__(Query, (numbering.index(start, "start"), numbering.goals(goal), options))
    snapshot = store.hold(options.movement)
    try:
        return answer(snapshot, query)
    finally:
        snapshot.readers.pop()


def _answered(subject: Any, store: Store, query: Query) -> Result[Any]:
    snapshot = store.hold(query.options.movement)
    try:
        return in_nodes_of(subject, answer(snapshot, query))
    finally:
        snapshot.readers.pop()


def compare(
    grid: World[Any, Path, Any] | AnyProblem,
    start: NodeLike | None = UNSET,
    goal: NodesLike | None = UNSET,
    *,
    algorithm: AlgorithmName | None = None,
    **options: Unpack[SearchOptions],
) -> dict[str, Result[Path]]:
    """Search with bfs, dfs, dijkstra, astar and greedy. `options` are those of `search`.

    `algorithm` is ignored, so that a scene's options can be passed whole. `fewest_turns` applies
    to dijkstra and astar. With no goal, the last two are left out.

    >>> import pathfinder as pf
    >>> results = pf.compare(pf.Grid([[1, 9, 1], [1, 1, 1]]), (0, 0), (2, 0))
    >>> results["bfs"].cost, results["dijkstra"].cost
    (10.0, 4.0)
    """
    shared = check_options(**options)
    results: dict[str, Result[Path]] = {}
    with ExitStack() as stack:
        store, query = pose(grid, start, goal, shared)
        snapshot = stack.enter_context(store.hold(query.options.movement))
        for name in CLASSIC[: 3 if query.options.visit == "none" else None]:
            if isinstance(snapshot, StateSpace):  # each numbers the states as it meets them
                store, query = pose(grid, start, goal, shared._replace(algorithm=name))
                snapshot = stack.enter_context(store.hold(query.options.movement))
                snapshot.memory /= len(CLASSIC)
            turns = shared.fewest_turns and name in ("dijkstra", "astar")
            own = query.options._replace(algorithm=name, fewest_turns=turns)
            results[name] = in_nodes_of(grid, answer(snapshot, query._replace(options=own)))
    return results
