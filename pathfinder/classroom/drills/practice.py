"""Chooses what a student practises next. `player/practice.js` goes by the same figures."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from ...searching.algorithms import CLASSIC
from .drill import Drill
from .kinds import KINDS, drills
from .worlds import Dice

# The algorithms that a student has met, by the part of the course.
SYLLABUS: dict[str, tuple[str, ...]] = {
    "BFS and DFS": ("bfs", "dfs"),
    "Dijkstra too": ("bfs", "dfs", "dijkstra"),
    "All five": CLASSIC,
}
UNTRIED, LEAST_WEIGHT, MEMORY = 0.6, 0.12, 0.6  # the last is the share of a weakness that is kept


class Record(NamedTuple):
    """How a student has done at one kind. A drill is right if it had no wrong click."""

    right: int = 0
    tried: int = 0
    weakness: float = UNTRIED

    def after(self, is_right: bool) -> "Record":
        weakness = MEMORY * self.weakness + (1 - MEMORY) * (not is_right)
        return Record(self.right + is_right, self.tried + 1, weakness)


def kinds_for(algorithms: Collection[str]) -> list[str]:
    known = set(algorithms)
    return [
        name for name, one in KINDS.items() if known & {*one.algorithms} and known >= {*one.needs}
    ]


def next_kind(records: Mapping[str, Record], kinds: list[str], dice: Dice) -> str:
    """Return one at random, and a weak one more often. A newcomer begins with the first."""
    weights = [LEAST_WEIGHT + records.get(kind, Record()).weakness for kind in kinds]
    roll = dice.share() * sum(weights) * bool(records)
    return next(kind for at, kind in enumerate(kinds) if roll <= sum(weights[: at + 1]))


def drill_for(kind: str, algorithms: Collection[str], dice: Dice) -> Drill:
    """Return one with any of these algorithms, and on either world."""
    algorithm = dice.pick([name for name in KINDS[kind].algorithms if name in algorithms])
    return next(drills(kind, algorithm, dice.pick(KINDS[kind].worlds), dice.share()))
