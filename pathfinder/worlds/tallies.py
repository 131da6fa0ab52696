"""Counts of a grid's costs, from which a search chooses its algorithm, its queue and its h."""

from collections.abc import Iterable
from itertools import repeat
from typing import NamedTuple

import numpy as np

_FEW = 16  # cells, which Python counts sooner than NumPy


class Summary(NamedTuple):
    """The costs of the open cells."""

    cheapest: float
    highest: float
    cells: int
    cheapest_share: float  # of them that cost the least
    commonest_share: float  # that share one cost; of floats, only the least and most are counted


class ByteTally:
    """How many cells have each cost. It never changes, so copies of a snapshot can share it."""

    def __init__(self, counts: dict[int, int]) -> None:
        self._counts = counts = {cost: count for cost, count in counts.items() if cost and count}
        if cells := sum(counts.values()):
            least, commonest = min(counts), max(counts.values()) / cells
            self.summary = Summary(
                float(least), float(max(counts)), cells, counts[least] / cells, commonest
            )
        else:
            self.summary = Summary(1.0, 1.0, 0, 1.0, 1.0)

    @classmethod
    def of(cls, costs: np.ndarray) -> "ByteTally":
        return cls({}).edited(costs, costs[:0], costs)

    def edited(self, costs: np.ndarray, before: np.ndarray, after: np.ndarray) -> "ByteTally":
        counts = dict(self._counts)
        for sign, values in ((-1, before), (1, after)):
            for cost, count in _counted(values):
                counts[cost] = counts.get(cost, 0) + sign * count
        return ByteTally(counts)


def _counted(costs: np.ndarray) -> Iterable[tuple[int, int]]:
    if len(costs) <= _FEW:
        return zip(costs.tolist(), repeat(1))
    # In slices, because bincount widens its input eightfold.
    slices = np.array_split(costs, 1 + len(costs) // 2**16)
    return enumerate(np.sum([np.bincount(part, minlength=256) for part in slices], 0).tolist())


class RealTally(NamedTuple):
    """The least and the highest cost, and how many cells have each."""

    least: float
    at_least: int
    most: float
    at_most: int
    cells: int

    @classmethod
    def of(cls, costs: np.ndarray) -> "RealTally":
        most, is_open = float(costs.max() or 1), costs != 0
        least = float(costs.min(where=is_open, initial=most))
        return cls(least, _count(costs, least), most, _count(costs, most), _count(is_open, True))

    def edited(self, costs: np.ndarray, before: np.ndarray, after: np.ndarray) -> "RealTally":
        new = after[after != 0]
        least, most = float(new.min(initial=self.least)), float(new.max(initial=self.most))
        at_least = self.at_least - _count(before, least) if least == self.least else 0
        at_most = self.at_most - _count(before, most) if most == self.most else 0
        at_least, at_most = at_least + _count(new, least), at_most + _count(new, most)
        cells = self.cells + len(new) - len(before) + _count(before, 0)
        return (
            RealTally(least, at_least, most, at_most, cells)
            if at_least and at_most
            else self.of(costs)
        )

    @property
    def summary(self) -> Summary:
        cells = max(self.cells, 1)
        commonest = max(self.at_least, self.at_most) / cells
        return Summary(self.least, self.most, self.cells, self.at_least / cells, commonest)


def _count(costs: np.ndarray, cost: float) -> int:
    return int(np.count_nonzero(costs == cost))
