"""Turns each kind of heuristic that users can give into what the kernels read."""

import math
import numbers
from collections.abc import Mapping
from typing import Any

import numpy as np

from ..errors import InputError, quoted
from ..indexes.landmarks import Landmarks, landmark_columns
from ..jit import calling_back, poll
from ..kernels.heuristics import TABLE, estimate_all
from ..query import FOR_TILES, Movement
from ..user_functions import blame
from ..worlds.floods import distances_to
from ..worlds.problems.spaces import StateSpace
from ..worlds.world import Numbering, Snapshot

NOT_GEOMETRIC = "landmarks", "perfect"


def are_outdated(snapshot: Snapshot, movement: Movement, heuristic: Any) -> bool:
    """Say whether these are landmarks that edits have left of no use."""
    given = heuristic if isinstance(heuristic, Landmarks) else None
    is_named = isinstance(heuristic, str) and heuristic == "landmarks"
    if isinstance(snapshot, StateSpace) or snapshot.has_negative_costs:
        return False
    return bool(given or is_named) and landmark_columns(snapshot, movement, given) is None


class Estimator:
    """h towards some goals. `heuristic` is None, a checked name, or anything of the user's.

    form         for the kernels
    is_reusable  it would serve for any other goals that are written into `goals`
    """

    def __init__(
        self, snapshot: Snapshot, movement: Movement, goals: np.ndarray, heuristic: Any,
        may_box: bool = False,
    ) -> None:  # fmt: skip
        self.goals, self.may_box, self._grain = goals, may_box, snapshot.grain(movement)
        self._function: _Asking | None = None
        self._is_aimed = False
        name = heuristic if isinstance(heuristic, str) else None
        table = snapshot.own_estimates(goals) if heuristic is None else None
        if name in FOR_TILES:
            raise InputError(f"the {name} heuristic is for sliding puzzles; choose another")
        form = snapshot.heuristic(None if name in NOT_GEOMETRIC else name, movement, goals, may_box)
        if name == "perfect":
            table = distances_to(snapshot, snapshot.expander(movement), goals)
        elif name == "landmarks" or isinstance(heuristic, Landmarks):
            columns = landmark_columns(snapshot, movement, None if name else heuristic)
            form = form._replace(landmarks=columns) if columns else form
        elif is_function(heuristic):
            self._function = _Asking(heuristic, snapshot.numbering, goals)
            table = np.where(snapshot.costs, math.nan, 0.0)  # walls are never asked about
        elif not (name or heuristic is None):
            table = self._rounded(_checked_array(snapshot, heuristic))
        self.is_reusable = table is None and not snapshot.has_own_estimates
        self.form = form if table is None else form._replace(kind=TABLE, table=table)

    @property
    def asks_python(self) -> bool:
        return self._function is not None

    def _rounded(self, values: Any) -> Any:
        """Round down as the built-in heuristics do. Adding 0.0 turns -0.0 into 0.0."""
        with np.errstate(invalid="ignore"):  # infinity stays as it is
            return (
                values - np.nan_to_num(np.fmod(values, 1 / self._grain)) + 0.0
                if self._grain
                else values + 0.0
            )

    def ask(self, node: int) -> None:
        assert self._function
        self.form.table[node] = self._rounded(self._function(node))

    def at(self, nodes: np.ndarray) -> np.ndarray:
        estimates = np.empty(len(nodes))
        with calling_back(self.ask):
            estimate_all(self.form, not self._is_aimed, nodes.astype(np.int64), estimates)
        self._is_aimed = True
        return estimates

    def __getstate__(self) -> dict[str, Any]:
        """A function may not pickle, but its answers do. So ask it everything, and let it go."""
        if self._function and callable(self._function.heuristic):
            self.at(np.flatnonzero(np.isnan(self.form.table)))
            self._function = None
        return vars(self)


class StateEstimator(Estimator):
    """A state is estimated as it is met, so this only reads what its space has noted."""

    def __init__(self, space: StateSpace, heuristic: Any) -> None:
        self.heuristic = heuristic
        self.space, self._name = space, None if space.steer_by(heuristic) else "zero"
        self.goals, self._function = np.zeros(1, int), None
        self.may_box = self.is_reusable = False

    @property
    def form(self) -> Any:
        return self.space.heuristic(self._name, Movement(), self.goals)

    def at(self, nodes: np.ndarray) -> np.ndarray:
        return self.space.estimates[nodes]


def is_function(heuristic: Any) -> bool:
    """Say whether it is asked about one node at a time."""
    return callable(heuristic) or isinstance(heuristic, Mapping)


def estimates_everywhere(
    snapshot: Snapshot, movement: Movement, goals: np.ndarray, heuristic: Any
) -> np.ndarray:
    """Return h by node, and 0 at walls. A user's own values are not rounded to the world's."""
    nodes, h = np.flatnonzero(snapshot.is_open(slice(None))), np.zeros(snapshot.numbering.count)
    if is_function(heuristic):
        function = _Asking(heuristic, snapshot.numbering, goals)
        for node in map(int, nodes):
            poll()
            h[node] = function(node)
    elif isinstance(heuristic, str | Landmarks | None):
        h[nodes] = Estimator(snapshot, movement, goals.astype(np.int64), heuristic).at(nodes)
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
