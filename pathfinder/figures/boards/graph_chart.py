"""A graph's nodes and edges as arrays on the board. Nodes count from 0 here."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...analysis.heuristic_check import TOLERANCE
from ...worlds.graphs import GraphParts
from ..geometry import Rect
from .graph_layout import laid_out

_SHORT_NAME = 3  # characters; if no name is longer, each goes inside its node


@dataclass(eq=False)
class Projection:
    """From a graph's own x and y to the board. It is shared by every edit of that graph."""

    origin: np.ndarray
    factors: np.ndarray  # y's is negative, as it runs down the board
    extent: Rect

    def to_board(self, places: np.ndarray) -> np.ndarray:
        return (places - self.origin) * self.factors

    def to_graph(self, positions: np.ndarray) -> np.ndarray:
        return positions / self.factors + self.origin


def extent_of(positions: np.ndarray) -> Rect:
    (left, top), (width, height) = (positions.min(0) + 0.5).tolist(), np.ptp(positions, 0).tolist()
    return Rect(left, top, width, height).middle(max(width, 0.5), max(height, 0.5))


def _are_degrees(places: np.ndarray) -> bool:
    """Return whether these are longitudes and latitudes, by their range and their decimals."""
    in_range = (abs(places) <= (180, 85)).all() and np.ptp(places, 0).max() < 20
    return bool(in_range and (abs(places - places.round(3)) > 1e-9).mean() > 0.5)


def _spacing(places: np.ndarray, tails: np.ndarray, heads: np.ndarray) -> float:
    """Return the usual distance from a node to the next."""
    spots = np.unique(places @ (1, 1j))
    if len(spots) == 1:
        return 1
    if len(spots) <= 1000:
        return float(np.median(np.partition(abs(spots[:, None] - spots), 1)[:, 1]))
    lengths = np.hypot(*(places[tails] - places[heads]).T)
    even = np.ptp(places, 0).max() / math.sqrt(len(spots))
    return float(min(np.median(lengths[lengths > 0]), even) if lengths.any() else even)


class Chart:
    """Opposite edges of one cost are a single line, which leads `both_ways`.

    Those of different costs are `paired`, and are drawn side by side.
    """

    def __init__(
        self, parts: GraphParts, projection: Projection | None, places: np.ndarray | None
    ) -> None:
        self.parts, self.places = parts, laid_out(parts) if places is None else places
        self.has_positions = np.array_equal(self.places, parts.positions[1:])
        self._merge_opposites()
        self.projection = projection or self._project()
        self.positions = self.projection.to_board(self.places)
        self._by_x = np.argsort(self.positions[:, 0], kind="stable")
        self._xs = self.positions[self._by_x, 0]
        self.names = parts.numbering.nodes(np.arange(1, parts.numbering.count))
        self.numbers = {name: index for index, name in enumerate(self.names)}
        self.has_short_names = all(len(str(name)) <= _SHORT_NAME for name in self.names)

    def _merge_opposites(self) -> None:
        (tails, heads, costs), count = self.parts.edges, self.parts.numbering.count
        tails, heads = tails.astype(np.int64) - 1, heads.astype(np.int64) - 1
        _, edges, opposites = np.intersect1d(
            tails * count + heads, heads * count + tails, assume_unique=True, return_indices=True
        )
        opposite = np.full(len(costs), -1)
        opposite[edges] = opposites
        same = (opposite >= 0) & (costs[opposite] == costs)
        kept = ~same | (np.arange(len(costs)) < opposite)
        self.tails, self.heads, self.costs = tails[kept], heads[kept], costs[kept]
        self.both_ways = same[kept] | (not self.parts.directed)
        self.paired = ((opposite >= 0) & ~same)[kept]

    def _project(self) -> Projection:
        factors, origin = np.array([1.0, -1.0]), self.places.min(0)
        if self.has_positions and _are_degrees(self.places):
            factors[0] = math.cos(math.radians(self.places[:, 1].mean()))
        places = (self.places - origin) * factors
        least = np.ptp(places, 0).max() / 1e6
        factors /= max(_spacing(places, self.tails, self.heads), least, 1e-200)
        return Projection(origin, factors, extent_of((self.places - origin) * factors))

    def nearest(self, position: np.ndarray, reach: float) -> int | None:
        first, last = np.searchsorted(self._xs, (position[0] - reach, position[0] + reach))
        near = self._by_x[first:last]
        gaps = np.hypot(*(self.positions[near] - position).T)
        return int(near[gaps.argmin()]) if len(near) and gaps.min() <= reach else None

    def own_h(self, goals: tuple[object, ...]) -> np.ndarray | None:
        """Return the graph's own values, if they are for these goals."""
        own = self.parts.own
        wanted = np.atleast_1d(self.parts.numbering.goals(goals))
        return own.values[1:] if own and np.array_equal(own.goals, wanted) else None

    def inconsistent(self, h: np.ndarray, edges: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return whether h falls by more than each edge costs, towards its head and its tail."""
        tail, head, cost = h[self.tails[edges]], h[self.heads[edges]], self.costs[edges]
        forwards = tail > (cost + head) * (1 + TOLERANCE)
        return forwards, self.both_ways[edges] & (head > (cost + tail) * (1 + TOLERANCE))

    @cached_property
    def is_fast(self) -> np.ndarray:
        """Return which edges are main roads, which cost far less for their length than most."""
        if not (self.has_positions and len(self.costs)):
            return np.zeros(len(self.costs), bool)
        lengths = np.hypot(*(self.positions[self.tails] - self.positions[self.heads]).T)
        paces = self.costs / np.maximum(lengths, 1e-9)
        return paces < np.median(paces) / 2

    @cached_property
    def degrees(self) -> np.ndarray:
        """Return how many edges lead out of each node."""
        ends = np.append(self.tails, self.heads[self.both_ways])
        return np.bincount(ends, minlength=len(self.names))
