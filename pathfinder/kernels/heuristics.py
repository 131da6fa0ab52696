"""Guesses at the cost from a node to the nearest goal."""

import math
from typing import Any, NamedTuple

import numpy as np

from ..jit import at, call_back, checkpoint, fixed_kernel, inline, rarely, wide
from .expanders.grid import Links
from .parts import aim, estimate
from .policy import rounded
from .square_grid import HEX_ROWS, SQUARES, Shape, is_shifted, locate

ZERO, MANHATTAN, OCTILE, EUCLIDEAN, CHEBYSHEV, TABLE = range(6)
KINDS = {
    "zero": ZERO, "manhattan": MANHATTAN, "octile": OCTILE, "euclidean": EUCLIDEAN,
    "chebyshev": CHEBYSHEV,
}  # fmt: skip

MOST_GOALS = 16  # that are worth measuring to one by one
MOST_SHORTCUTS = 64  # likewise
_LEFT, _TOP, _RIGHT, _BOTTOM, _IS_BOX, _IS_SIMPLE, _ENTRANCES = range(7)  # in `aimed`
AIMED = _ENTRANCES + 1


class LandmarkColumns(NamedTuple):
    """True distances to a few nodes. Each column falls by at most a move's cost along any move."""

    real: np.ndarray  # float64 [node, column]; it has no columns if it is not in use
    whole: np.ndarray  # or int32, in multiples of `unit`
    unit: float
    # uint8: the costs of a grid on which a column also bounds the way back; otherwise empty.
    entry_costs: np.ndarray


NO_LANDMARKS = LandmarkColumns(
    np.empty((0, 0)), np.empty((0, 0), np.int32), 1.0, np.empty(0, np.uint8)
)


class GridHeuristic(NamedTuple):
    """The exact distance in an easier world: one with the same links, and no walls or mud."""

    goals: np.ndarray
    kind: int
    scale: float  # the cheapest open cell's cost
    table: np.ndarray  # float64 by node, for TABLE; NaN where Python has yet to be asked
    landmarks: LandmarkColumns
    shape: Shape
    bend: float  # what a diagonal adds to a straight move
    grain: float
    may_box: bool  # it may measure to the box round the goals, if they are many or close together
    shortcuts: Links  # the links that beat its idea of walking
    # For these goals: places such as _LEFT, and then the shortcuts that are worth taking.
    aimed: np.ndarray  # int64
    onward: np.ndarray  # float64: h from each of those, through its shortcut

    def aim(self) -> None:
        aimed, goals = self.aimed, self.goals
        left, top = right, bottom = locate(self.shape, goals[0])
        for goal in goals:
            x, bottom = locate(self.shape, goal)
            left, right = min(left, x), max(right, x)
        aimed[_LEFT], aimed[_TOP], aimed[_RIGHT], aimed[_BOTTOM] = left, top, right, bottom
        is_tight = (right - left + 1) * (bottom - top + 1) <= 4 * len(goals)
        is_box = len(goals) == 1 or (self.may_box and (is_tight or len(goals) > MOST_GOALS))
        aimed[_IS_BOX] = is_box and self.shape.tiling == SQUARES and self.kind != EUCLIDEAN
        aimed[_ENTRANCES] = _find_shortcuts(self) if len(self.shortcuts.ends) else 0
        is_aided = aimed[_ENTRANCES] or has_landmarks(self.landmarks)
        aimed[_IS_SIMPLE] = aimed[_IS_BOX] and self.kind != TABLE and not is_aided

    def estimate(self, cell: int) -> float:
        if not rarely(not self.aimed[_IS_SIMPLE]):
            return _to_box(self, cell)
        if self.kind == TABLE:
            return _looked_up(self.table, cell)
        if self.kind == ZERO:
            return 0.0
        by_link = self.onward[0] if self.aimed[_ENTRANCES] < 0 else math.inf
        for index in range(self.aimed[_ENTRANCES]):
            entrance = wide(self.shortcuts.ends[at(self.aimed[at(AIMED + index)])])
            by_link = min(by_link, _across(self, cell, entrance) + self.onward[at(index)])
        to_any = min(_to_goals(self, cell), by_link)
        if not has_landmarks(self.landmarks):
            return to_any
        nearest = math.inf
        for goal in self.goals:
            # Shortcuts are chosen for all the goals together, so they bound no single one.
            guess = to_any if len(self.shortcuts.ends) else _across(self, cell, goal)
            nearest = min(nearest, max(guess, _landmark_bound(self.landmarks, cell, goal)))
        return nearest


@inline
def has_landmarks(landmarks: LandmarkColumns) -> bool:
    return landmarks.real.shape[1] + landmarks.whole.shape[1] > 0


@inline
def _looked_up(table: np.ndarray, node: int) -> float:
    if math.isnan(table[at(node)]):
        call_back(node)  # which puts the user's h for this node in the table
    return table[at(node)]


@inline
def _to_box(heuristic: GridHeuristic, cell: int) -> float:
    (x, y), box = locate(heuristic.shape, cell), heuristic.aimed
    across = max(box[_LEFT] - x, x - box[_RIGHT], 0)
    down = max(box[_TOP] - y, y - box[_BOTTOM], 0)
    return heuristic.scale * (max(across, down) + heuristic.bend * min(across, down))


@inline
def _to_goals(heuristic: GridHeuristic, cell: int) -> float:
    if heuristic.aimed[_IS_BOX]:
        return _to_box(heuristic, cell)
    nearest = math.inf
    for goal in heuristic.goals:
        nearest = min(nearest, _across(heuristic, cell, goal))
    return nearest


@inline
def _across(heuristic: GridHeuristic, cell: int, other: int) -> float:
    shape = heuristic.shape
    (x, y), (to_x, to_y) = locate(shape, cell), locate(shape, other)
    across, down = abs(to_x - x), abs(to_y - y)
    if shape.tiling != SQUARES:
        along, lines = (to_x - x, down) if shape.tiling == HEX_ROWS else (to_y - y, across)
        halves = abs(2 * along + is_shifted(shape, to_x, to_y) - is_shifted(shape, x, y))
        if heuristic.kind == EUCLIDEAN:
            return heuristic.scale * math.sqrt(halves * halves + 3 * lines * lines) / 2
        return heuristic.scale * max(lines, (halves + lines) >> 1)
    if heuristic.kind == EUCLIDEAN:
        return rounded(math.sqrt(across * across + down * down) * heuristic.scale, heuristic.grain)
    return heuristic.scale * (max(across, down) + heuristic.bend * min(across, down))


@inline
def _find_shortcuts(heuristic: GridHeuristic) -> int:
    """List the shortcuts that lead nearer a goal, by Dijkstra's method, and return how many.

    With too many to try, it returns -1, and h is as if the best of them began at every cell.
    """
    links, chosen, onward = heuristic.shortcuts, heuristic.aimed[AIMED:], heuristic.onward
    count, least = len(links.ends), math.inf
    for link in range(count):
        chosen[link] = link
        onward[link] = links.costs[link] + _to_goals(heuristic, wide(links.others[link]))
        least = min(least, onward[link])
    if count > MOST_SHORTCUTS:
        onward[0] = least
        return -1
    kept = 0
    while kept < count:
        best = kept
        for place in range(kept + 1, count):
            best = place if onward[place] < onward[best] else best
        link, through = chosen[best], onward[best]
        entrance = wide(links.ends[link])
        if through >= _to_goals(heuristic, entrance):  # walking is as good
            count -= 1
            chosen[best], onward[best] = chosen[count], onward[count]
            continue
        chosen[best], onward[best] = chosen[kept], onward[kept]
        chosen[kept], onward[kept] = link, through
        kept += 1
        for place in range(kept, count):
            walk = _across(heuristic, wide(links.others[chosen[place]]), entrance)
            onward[place] = min(onward[place], links.costs[chosen[place]] + walk + through)
    return kept


@inline
def _landmark_bound(landmarks: LandmarkColumns, node: int, goal: int) -> float:
    """Apply the triangle inequality: the way to a landmark is no longer than that via the goal."""
    most = least = np.int32(0)
    for column in range(landmarks.whole.shape[1]):
        gap = np.int32(
            landmarks.whole[at(node), at(column)] - landmarks.whole[at(goal), at(column)]
        )
        most, least = max(most, gap), min(least, gap)
    bound = wide(most) * landmarks.unit
    if len(landmarks.entry_costs):
        entry = wide(landmarks.entry_costs[at(goal)]) - wide(landmarks.entry_costs[at(node)])
        bound = max(bound, entry - wide(least) * landmarks.unit)
    for column in range(landmarks.real.shape[1]):
        bound = max(bound, landmarks.real[at(node), column] - landmarks.real[at(goal), column])
    return bound


class GraphHeuristic(NamedTuple):
    goals: np.ndarray
    kind: int
    scale: float  # the least that any edge costs for each unit of its length
    table: np.ndarray
    landmarks: LandmarkColumns
    positions: np.ndarray  # float64 [node, xy]

    def estimate(self, node: int) -> float:
        if self.kind == TABLE:
            return _looked_up(self.table, node)
        if self.kind == ZERO and not has_landmarks(self.landmarks):
            return 0.0
        nearest = math.inf
        for goal in self.goals:
            guess = _landmark_bound(self.landmarks, node, goal)
            if self.kind != ZERO:
                guess = max(guess, self.scale * _between(self.positions, self.kind, node, goal))
            nearest = min(nearest, guess)
        return nearest


@inline
def _between(positions: np.ndarray, kind: int, one: int, other: int) -> float:
    across = abs(positions[at(one), 0] - positions[at(other), 0])
    down = abs(positions[at(one), 1] - positions[at(other), 1])
    if kind == MANHATTAN:
        return across + down
    if kind == OCTILE:
        return max(across, down) + (math.sqrt(2) - 1) * min(across, down)
    if kind == CHEBYSHEV:
        return max(across, down)
    return math.sqrt(across * across + down * down)


@fixed_kernel
def safe_scale(
    positions: np.ndarray, kind: int, tails: np.ndarray, heads: np.ndarray, costs: np.ndarray
) -> float:
    """Return the largest factor on this kind of length that overestimates no edge."""
    scale = math.inf
    for edge in range(len(costs)):
        checkpoint(edge)
        length = _between(positions, kind, wide(tails[edge]), wide(heads[edge]))
        if length:
            scale = min(scale, costs[edge] / length)
    return scale


@fixed_kernel
def find_shortcuts(heuristic: GridHeuristic, links: Links, is_shortcut: np.ndarray) -> None:
    """Mark the links that cost less than the heuristic's idea of walking between their ends."""
    for link in range(len(links.ends)):
        checkpoint(link)
        walk = _across(heuristic, wide(links.ends[link]), wide(links.others[link]))
        is_shortcut[link] = links.costs[link] < walk


@fixed_kernel
def estimate_all(heuristic: Any, needs_aim: bool, nodes: np.ndarray, estimates: np.ndarray) -> None:
    if needs_aim:
        aim(heuristic)
    for index in range(len(nodes)):
        checkpoint(index * len(heuristic.goals), len(heuristic.goals))
        estimates[index] = estimate(heuristic, nodes[index])
