"""Names the mistake in a user's search, by finding a faulty search that takes the same steps.

A design is a way to write a search. Each is run beside the user's, breaking every tie as theirs
did, and explains it only if it expands the same nodes and ends in the same way on every scene.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from typing import Any, NamedTuple

from ..jit import poll
from ..searching.plain_world import PlainWorld
from ..worlds.nodes import name_rank

_MOST_STEPS = 400  # that are compared, of a run that did not end
_LONGEST_RUN = 3000  # that is worth the time to explain
_TOLERANCE = 1e-8


class Attempt(NamedTuple):
    """What a user's search did on one scene."""

    world: PlainWorld
    expansions: list[int]
    path: list[int]
    has_ended: bool  # by returning


@dataclass(eq=False)
class _Entry:
    node: int
    parent: "_Entry | None"
    step: int  # that made it
    cost: float  # of the last move
    h: float

    def __post_init__(self) -> None:
        above = self.parent
        self.g: float = above.g + self.cost if above else 0.0
        self.depth: int = above.depth + 1 if above else 0
        self.sum_of_h: float = above.sum_of_h + self.h if above else 0.0
        self.key: Any = 0.0


Key = Callable[[_Entry], Any]


class Design(NamedTuple):
    key: Key | None  # the least goes first; None is for the node itself
    queues: str  # which successors: all, unexpanded, unseen, cheaper, latest, or onward (not back)
    skips: bool  # an entry whose node has been expanded
    tests: str = "late"  # for the goal; or early, or never
    parents: str = "own"  # each entry has its own; or a node keeps its first, or its last
    moves_up: bool = True  # a waiting node, when it finds a cheaper way
    tries: slice = slice(None)  # of the successors


def _parents_h(entry: _Entry) -> float:
    return entry.parent.h if entry.parent else entry.h


_KEYS: dict[str, Key] = {
    "bfs": lambda entry: entry.step,
    "dfs": lambda entry: -entry.step,
    "dijkstra": lambda entry: entry.g,
    "astar": lambda entry: entry.g + entry.h,
    "greedy": lambda entry: entry.h,
}
_WRONG_KEYS = {
    "dijkstra": "orders the frontier by g alone",
    "astar": "orders the frontier by g + h",
    "greedy": "orders the frontier by h alone",
}
# These let siblings go in any order, and so can match by chance. They are tried last.
_WRONG_ENDS = {
    "bfs": "takes the oldest node, as a queue does",
    "dfs": "takes the newest node, as a stack does",
}
_BY_COST = "dijkstra", "astar"


def _styles(algorithm: str) -> Iterator[Design]:
    """Yield the right ways to write it."""
    ways = [("unexpanded", True), ("unexpanded", False), ("cheaper", True), ("cheaper", False)]
    ways += [] if algorithm in _BY_COST else [("unseen", False)]
    for way, tests in product(ways, ("late",) if algorithm in _BY_COST else ("late", "early")):
        yield Design(_KEYS[algorithm], *way, tests)


def _mistakes(algorithm: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield each mistake, with what it changes in a design."""
    key, h = _KEYS[algorithm], float(algorithm == "astar")
    for queues in ("all", "onward"):
        yield "keeps no set of expanded nodes", {"queues": queues, "skips": False}
    if algorithm in _BY_COST:
        yield "tests for the goal when a node is generated", {"tests": "early"}
        yield (
            "ignores a cheaper way to a node that is already in the frontier",
            {"queues": "unseen"},
        )
        yield (
            "finds a cheaper way to a node, but leaves it with its first parent",
            {"parents": "first"},
        )
        yield (
            "lowers a node's g, but does not move it up in the frontier",
            {"queues": "cheaper", "moves_up": False},
        )
        yield (
            "replaces a node in the frontier even when the new way costs more",
            {"queues": "latest"},
        )
    yield "gives a node a new parent even when the new way is no better", {"parents": "last"}
    yield "carries on after it has expanded the goal", {"tests": "never"}
    yield from ((words, {"key": _KEYS[other]}) for other, words in _WRONG_KEYS.items())
    if algorithm in _BY_COST:
        yield "uses the cost of the last move as g", {"key": lambda e: e.cost + h * e.h}
        yield "counts moves as g, and not their costs", {"key": lambda e: e.depth + h * e.h}
        yield "leaves the last move out of g", {"key": lambda e: e.g - e.cost + h * e.h}
    if algorithm == "astar":
        yield (
            "adds h into g, so that h is counted again at every move",
            {"key": lambda e: e.g + e.sum_of_h},
        )
        yield "subtracts h from g", {"key": lambda e: e.g - e.h}
        yield "counts h twice", {"key": lambda e: e.g + 2 * e.h}
        yield "uses the parent's h for a child", {"key": lambda e: e.g + _parents_h(e)}
    if algorithm == "greedy":
        yield "uses the parent's h for a child", {"key": _parents_h}
    if algorithm not in ("bfs", "dfs"):
        yield "takes the highest priority in place of the lowest", {"key": lambda e: -key(e)}
    yield "orders the frontier by the nodes themselves", {"key": None}
    yield "queues only the first successor of each node", {"tries": slice(1)}
    yield "queues only the last successor of each node", {"tries": slice(-1, None)}
    yield from ((words, {"key": _KEYS[other]}) for other, words in _WRONG_ENDS.items())


def mistake_in(attempts: Sequence[Attempt], algorithm: str) -> str:
    """Return what a search does wrong, in words to follow "it", or "" if no design explains it."""
    if algorithm not in _KEYS or any(
        a.has_ended and len(a.expansions) > _LONGEST_RUN for a in attempts
    ):
        return ""

    def explains(design: Design) -> bool:
        return all(_Replay(design, attempt).agrees() for attempt in attempts)

    styles = list(_styles(algorithm))
    if any(map(explains, styles)):
        return ""
    for words, changes in _mistakes(algorithm):
        if any(explains(style._replace(**changes)) for style in styles):
            return words
    return ""


class _Replay:
    def __init__(self, design: Design, attempt: Attempt) -> None:
        self._design, self._attempt, self._world = design, attempt, attempt.world
        self._frontier: list[_Entry] = []
        self._expanded: set[int] = set()
        self._best: dict[int, _Entry] = {}  # the entry that each node was last queued with
        self._parents: dict[int, int] = {}
        self._wanted_parents = {node: parent for parent, node in pairwise(attempt.path)}
        self._goals: list[_Entry] = []  # that it has met, and could have returned

    def agrees(self) -> bool:
        design, attempt, world = self._design, self._attempt, self._world
        self._queue(_Entry(world.start, None, 0, 0.0, world.h(world.start)))
        expansions = attempt.expansions if attempt.has_ended else attempt.expansions[:_MOST_STEPS]
        for step, node in enumerate(expansions, 1):
            poll()
            if (self._goals and design.tests != "never") or not (entry := self._take(node)):
                return False
            self._expanded.add(node)
            self._goals += [entry] if node in world.goals else []
            for other, cost in world.steps(node)[design.tries]:
                self._offer(_Entry(other, entry, step, cost, world.h(other)))
        if not attempt.has_ended:
            return True
        if design.tests == "never" or not attempt.path:
            return not self._first() and self._ends_as_it_did()
        if design.tests == "late" and not self._goals and (entry := self._take(attempt.path[-1])):
            self._goals.append(entry)
        return self._ends_as_it_did()

    def _ends_as_it_did(self) -> bool:
        path = self._attempt.path
        return any(self._path_to(goal) == path for goal in self._goals) if path else not self._goals

    def _path_to(self, last: _Entry) -> list[int]:
        path, entry = [last.node], last
        while path[-1] != self._world.start and len(path) <= len(self._attempt.path):
            entry = entry.parent or entry
            path.append(entry.node if self._design.parents == "own" else self._parents[path[-1]])
        return path[::-1]

    def _first(self) -> list[_Entry]:
        """Return the entries that tie for the head of the frontier."""
        if self._design.skips:
            self._frontier = [one for one in self._frontier if one.node not in self._expanded]
        least = min((entry.key for entry in self._frontier), default=0)
        if isinstance(least, float):
            least += _TOLERANCE * abs(least) if math.isfinite(least) else 0
        return [entry for entry in self._frontier if entry.key <= least]

    def _take(self, node: int) -> _Entry | None:
        entries = [entry for entry in self._first() if entry.node == node]
        if not entries:
            return None
        wanted = self._wanted_parents.get(node)
        entry = next((e for e in entries if e.parent and e.parent.node == wanted), entries[0])
        self._frontier.remove(entry)
        return entry

    def _offer(self, entry: _Entry) -> None:
        design, node, above = self._design, entry.node, entry.parent
        assert above
        known, is_expanded = self._best.get(node), node in self._expanded
        if design.parents == "last" and not is_expanded:
            self._parents[node] = above.node
        is_kept = {
            "all": True,
            "onward": not (above.parent and above.parent.node == node),
            "unexpanded": not is_expanded,
            "latest": not is_expanded,
            "unseen": not known,
            "cheaper": not known or entry.g < known.g,
        }[design.queues]
        if not is_kept:
            return
        self._parents.setdefault(node, above.node)
        is_waiting = known in self._frontier
        if is_waiting and (design.queues == "latest" or not design.moves_up):
            self._frontier.remove(known)  # type: ignore[arg-type]
        self._queue(entry)
        if known and is_waiting and not design.moves_up:
            entry.key = known.key

    def _queue(self, entry: _Entry) -> None:
        design = self._design
        entry.key = (
            design.key(entry) if design.key else name_rank(self._world.numbering.node(entry.node))
        )
        self._frontier.append(entry)
        self._best[entry.node] = entry
        if design.tests == "early" and entry.node in self._world.goals:
            self._goals.append(entry)
