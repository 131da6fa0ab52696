"""Turns each kind of heuristic that users can give into what the kernels read."""

import math
import numbers
from collections.abc import Mapping
from typing import Any

import numpy as np

from ..errors import InputError, quoted
from ..indexes.landmark_table import LandmarkTable
from ..indexes.landmarks import Landmarks, with_landmarks
from ..jit import poll
from ..kernels.heuristics import TABLE, estimate_all
from ..kernels.problem import LARGEST_ESTIMATE
from ..query import Movement
from ..user_functions import blame
from ..worlds.world import Numbering, Snapshot

NOT_GEOMETRIC = "landmarks", "perfect", "no-links"
_ALL_KNOWN = np.empty(0, np.uint8)


class Estimator:
    """h towards some goals. `heuristic` is None, a checked name, or anything of the user's.

    form      for the kernels
    asked     for a function: by node, whether `form.table` has its answer yet
    reusable  it would be the same for any other goal, and for the next search
    set_aside it was given landmarks, which edits have left of no use until they are mended
    """

    def __init__(
        self, snapshot: Snapshot, movement: Movement, goals: np.ndarray, heuristic: Any
    ) -> None:
        self.goals, self.asked = goals, _ALL_KNOWN
        self._numbering, self._unit, self._dtype = snapshot.numbering, snapshot.unit, snapshot.dtype
        self._function: _Asking | None = None
        self._mending: LandmarkTable | None = None
        self.set_aside = False
        name = heuristic if isinstance(heuristic, str) else None
        table = snapshot.own_estimates(goals) if heuristic is None else None
        geometric = snapshot.heuristic(None if name in NOT_GEOMETRIC else name, movement)
        if name == "perfect":
            table = snapshot.least_costs(movement, goals)
        elif name == "landmarks" or isinstance(heuristic, Landmarks):
            given, unaided = None if name else heuristic, geometric
            geometric, self._mending = with_landmarks(unaided, snapshot, movement, given)
            self.set_aside = geometric is unaided
        elif is_function(heuristic):
            self._function = _Asking(heuristic, self._numbering, goals)
            self.asked = (~snapshot.is_open(slice(None))).view(np.uint8)  # walls are never asked
            table = np.zeros(self._numbering.count, self._dtype)
        elif not (name or heuristic is None):
            table = self.in_units(_checked_array(snapshot, heuristic))
        self.reusable = table is None and not self._mending
        if table is None and name != "no-links":
            geometric = snapshot.aimed(geometric, goals)
        self.form = geometric if table is None else geometric._replace(kind=TABLE, table=table)

    def stand_in_for(self, other: "Estimator") -> None:
        self._mending, self.reusable = other._mending, False

    def note_work(self, expansions: int) -> None:
        """Landmarks are mended at a pace that follows the searches that use them."""
        if self._mending:
            self._mending.pay(expansions)

    def in_units(self, values: Any) -> Any:
        if self._unit == 1:
            return values + 0.0  # never -0.0
        # Only infinity becomes the largest estimate, which marks a dead end.
        most = LARGEST_ESTIMATE / self._unit / (2 - np.isinf(values))
        return (np.minimum(values, most) * self._unit).astype(self._dtype)

    def ask(self, node: int) -> None:
        assert self._function
        self.form.table[node] = self.in_units(self._function(node))
        self.asked[node] = True

    def at(self, nodes: np.ndarray) -> np.ndarray:
        """float64, in true costs."""
        for node in nodes[self.asked[nodes] == 0].tolist() if len(self.asked) else ():
            poll()
            self.ask(node)
        estimates: np.ndarray = np.empty(len(nodes), self._dtype)
        estimate_all(self.form, self.goals, nodes.astype(np.int64), estimates)
        return true_costs(estimates, self._unit)

    def make_picklable(self) -> None:
        """A function may not pickle, but its answers do. So ask it everything, and let it go."""
        if self._function and callable(self._function.heuristic):
            self.at(np.flatnonzero(self.asked == 0))
            self._function = None

    def __getstate__(self) -> dict[str, Any]:
        self.make_picklable()
        return vars(self) | {"_mending": None}


def true_costs(values: np.ndarray, unit: int) -> np.ndarray:
    """float64, from a world's own numbers."""
    return values if unit == 1 else np.where(values < LARGEST_ESTIMATE, values / unit, math.inf)


def is_function(heuristic: Any) -> bool:
    """Whether it is asked about one node at a time."""
    return callable(heuristic) or isinstance(heuristic, Mapping)


def depends_on_goal(heuristic: Any) -> bool:
    """Whether it becomes a table, which holds for one goal only."""
    if isinstance(heuristic, str):
        return heuristic == "perfect"
    return not (heuristic is None or isinstance(heuristic, Landmarks))


def estimates_everywhere(
    snapshot: Snapshot, movement: Movement, goals: np.ndarray, heuristic: Any
) -> np.ndarray:
    """float64 by node, and 0 at walls. A user's own values are not rounded to the world's."""
    nodes, h = np.flatnonzero(snapshot.is_open(slice(None))), np.zeros(snapshot.numbering.count)
    if is_function(heuristic):
        function = _Asking(heuristic, snapshot.numbering, goals)
        for node in map(int, nodes):
            poll()
            h[node] = function(node)
    elif isinstance(heuristic, str | Landmarks | None):
        h[nodes] = Estimator(snapshot, movement, goals, heuristic).at(nodes)
    else:
        h = _checked_array(snapshot, heuristic)
    return h


def _checked_array(snapshot: Snapshot, heuristic: Any) -> np.ndarray:
    try:
        given = np.asarray(heuristic)
    except ValueError:
        given = np.array(None)
    if given.dtype.kind not in "iuf" or given.ndim == 0:
        raise InputError(
            f"heuristic is {quoted(heuristic)}; give a name, Landmarks, an array of numbers, a "
            "mapping from node to number, or a function (node, goal) -> number"
        )
    values = snapshot.numbering.by_number(given, "the heuristic")
    values[~snapshot.is_open(slice(None))] = 0
    if (wrong := ~(values >= 0)).any():
        _checked_value(values[wrong.argmax()], snapshot.numbering.node(int(wrong.argmax())))
    return values


def _checked_value(value: Any, node: Any) -> float:
    if not (type(value) in (int, float) or isinstance(value, numbers.Real)):
        raise InputError(f"the heuristic gives {quoted(value)} at {quoted(node)}; give a number")
    number = float(max(min(value, 1e300), -1e300)) if isinstance(value, int) else float(value)
    if not value >= 0:
        raise InputError(f"the heuristic gives {number} at {quoted(node)}; give 0 or more")
    return number


class _Asking:
    """A function of a node's number, which checks each answer of the user's."""

    def __init__(self, heuristic: Any, numbering: Numbering, goals: np.ndarray) -> None:
        self.heuristic, self._numbering = heuristic, numbering
        self._goals = [numbering.node(goal) for goal in goals.tolist()]

    def __call__(self, index: int) -> float:
        node = self._numbering.node(index)
        if callable(self.heuristic):
            return min(_checked_value(self._called(node, goal), node) for goal in self._goals)
        try:
            return _checked_value(self.heuristic[node], node)
        except KeyError:
            raise InputError(
                f"the heuristic has no value for {quoted(node)}; give one for every node"
            ) from None

    def _called(self, node: Any, goal: Any) -> Any:
        try:
            return self.heuristic(node, goal)
        except (Exception, SystemExit) as error:
            kind = "cell" if isinstance(node, tuple) else "node"
            raise InputError(
                f"{blame(error)}, for {kind} {quoted(node)}; the heuristic must take ({kind}, "
                "goal) and return a number"
            ) from error
