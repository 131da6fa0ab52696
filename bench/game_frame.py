"""A game's frame: many units search within one budget, while the map changes under them."""

from collections import defaultdict, deque
from collections.abc import Callable
from typing import Any

import numpy as np

import pathfinder as pf
from pathfinder.wording import duration

from .measuring import connected_pairs, report

_UNITS, _WALLS, _BUDGET = 200, 3, 0.002
_SLICE = 500  # expansions
_LAST_START, _LAST_SLICE = 0.0008, 0.0015  # seconds into a frame


class _Game:
    def __init__(self, kind: Any, at_once: int, clock: Callable[[], float]) -> None:
        self.grid, self._at_once, self._clock = pf.generate(kind, 512, 512).grid, at_once, clock
        pairs = connected_pairs(self.grid, _UNITS).swapaxes(0, 1).tolist()
        self.waiting = deque((tuple(start), tuple(goal)) for start, goal in pairs)
        self._ends = {cell for pair in self.waiting for cell in pair}
        self.running: deque[pf.Search[np.ndarray]] = deque()
        self.calls: dict[str, list[float]] = defaultdict(list)
        self._rng = np.random.default_rng(2)
        pf.Search(self.grid, *self.waiting[0], moves=8).advance(10**6)  # on the loading screen

    def _timed(self, name: str, action: Callable[..., Any], *given: Any, **options: Any) -> Any:
        began = self._clock()
        answer = action(*given, **options)
        taken = self._clock() - began
        self.calls["last slice" if isinstance(answer, pf.Result) else name].append(taken)
        return answer

    def frame(self) -> float:
        walls = set(map(tuple, self._rng.integers(0, 512, (_WALLS, 2)).tolist())) - self._ends
        began = self._clock()
        for wall in walls:
            self._timed("set_cost", self.grid.set_cost, wall, 0)
        while (spent := self._clock() - began) < _LAST_SLICE:
            if self.waiting and len(self.running) < self._at_once and spent < _LAST_START:
                ends = self.waiting.popleft()
                self.running.append(self._timed("Search", pf.Search, self.grid, *ends, moves=8))
            elif not self.running:
                break
            elif self._timed("advance", self.running[0].advance, _SLICE):
                self.running.popleft()
            elif self._at_once > 1:  # a unit that must wait sets off meanwhile
                self._timed("best_path", getattr, self.running[0], "best_path")
                self.running.rotate(-1)
        return self._clock() - began


def run(clock: Callable[[], float]) -> None:
    frames, calls = [], []
    for kind, at_once in [("terrain", 1), ("hills", 1), ("terrain", _UNITS)]:
        game, times = _Game(kind, at_once, clock), []
        while game.waiting or game.running:
            times.append(game.frame())
        name, over = f"{kind}, {at_once} at a time", sum(taken > _BUDGET for taken in times)
        frames.append((name, f"{len(times):,}", over, duration(max(times))))
        calls += [
            (name, call, f"{len(each):,}", *map(duration, np.percentile(each, [50, 99, 100])))
            for call, each in game.calls.items()
        ]
    title = f"{_UNITS} units on 512² with 8 moves, {_WALLS} new walls and 2 ms in each frame"
    report(title, ("", "Frames until all have paths", "Over budget", "Longest frame"), frames)
    report("Single calls", ("", "", "Calls", "Median", "99th percentile", "Longest"), calls)
