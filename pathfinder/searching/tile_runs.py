"""IDA* on a sliding puzzle by its own kernel, and the heuristic that `auto` gives it."""

import math
from collections.abc import Callable
from time import perf_counter
from typing import Any

import numpy as np

from ..jit import variant_of
from ..kernels.parts import FOUND
from ..kernels.tiles import ida
from ..puzzles.sliding import USUAL_HEURISTIC, WAYS, Sliding
from ..result import Findings, Result
from ..worlds.world import PathRules

USUAL_LIMIT = 10**9  # it needs no memory, so this is only to end in a minute or so
_EASY = 5000  # expansions, within which a puzzle is not worth a pattern database
_WORTH_A_DATABASE = range(10, 26)  # of cells: fewer need none, and more are beyond its help
_SPARE_DEPTH = 1024


def best_heuristic(puzzle: Sliding) -> str:
    if puzzle.why_unsolvable or len(puzzle.goal) not in _WORTH_A_DATABASE:
        return USUAL_HEURISTIC
    return USUAL_HEURISTIC if _Walk(puzzle, USUAL_HEURISTIC).go(_EASY) else "pattern-databases"


class _Walk:
    def __init__(self, puzzle: Sliding, heuristic: str) -> None:
        self._tiles = tiles = puzzle.tiles(heuristic)
        cells, exits = len(puzzle.goal), (tiles.neighbours >= 0) @ (1 << np.arange(4))
        deepest = _SPARE_DEPTH + 2 * cells * (puzzle.width + puzzle.height)
        self.walk = ida.Walk(
            puzzle.encoded(puzzle.start), np.zeros((deepest, len(ida.COLUMNS)), np.int64), exits,
            np.zeros(len(tiles.origins), np.int64), np.zeros(ida.FILTER, np.int32),
            np.zeros(len(ida.COUNTS), np.int64),
        )  # fmt: skip
        self.walk.path[0, ida.BLANK] = puzzle.start.index(0)
        self.is_compiled = variant_of(ida.deepen, tiles, self.walk, 0).compiled

    def go(self, limit: int) -> bool:
        return ida.deepen(self._tiles, self.walk, limit) == FOUND

    def actions(self) -> list[str]:
        blanks = self.walk.path[: self.walk.counts[ida.DEPTH] + 1, ida.BLANK]
        ways = (self._tiles.neighbours[blanks[:-1]] == blanks[1:, None]).argmax(1)
        return [WAYS[way] for way in ways.tolist()]


def deepen(
    puzzle: Sliding, heuristic: str, limit: int, rules: PathRules, order: Callable[[int], Any]
) -> Result[Any]:
    """Search a puzzle that can be solved. `order` lists so many expansions, if asked to."""
    walk = _Walk(puzzle, heuristic)
    began = perf_counter()
    is_found = walk.go(limit)
    seconds, actions = perf_counter() - began, walk.actions() if is_found else []
    path = [puzzle.start] if is_found else []
    for action in actions:
        path += [state for state, _, way in puzzle.successors(path[-1]) if way == action]
    status, cost = ("found", float(len(actions))) if is_found else ("limit", math.inf)
    result = Result(status, cost, path, b"", "ida", seconds, walk.is_compiled, rules)  # type: ignore[arg-type]
    result.expanded = int(walk.walk.counts[ida.EXPANDED])
    result._order, result._findings = order, Findings(actions=actions)
    return result
