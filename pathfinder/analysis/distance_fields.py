"""Distance fields: one search that answers for every start."""

import math
from functools import cached_property
from typing import Any, Generic, Unpack

import numpy as np
from numpy.typing import ArrayLike

from ..errors import InputError, quoted
from ..kernels.square_grid import DX, DY
from ..query import Walking, check_movement
from ..worlds.blocking import with_blocked
from ..worlds.cells import CellNumbering
from ..worlds.world import Node, NodeLike, NodesLike, Numbering, Path, Table, World, store_of

_STEPS = np.array([*zip(DX, DY, strict=True), (0, 0)], np.int8)


class DistanceField(Generic[Node, Path, Table]):
    """The way from every node to the nearest goal, for the world as it was when this was made.

    distance  float64 [y, x], or a dict by node; math.inf at walls and where no goal can be reached
    """

    def __init__(self, numbering: Numbering, distance: np.ndarray, ways: np.ndarray) -> None:
        self._numbering, self._ways = numbering, ways
        self.distance: Table = numbering.table(distance).copy()

    def _next(self, index: int) -> int:
        return int(self._ways[index])

    def _has_path(self, node: Any) -> bool:
        return self.distance[node] < math.inf  # type: ignore[index]

    @cached_property
    def direction(self) -> np.ndarray:
        """On a grid, int8 [y, x, 2]: the move (dx, dy) to make; (0, 0) at a goal or if cut off.

        It is int16 if a link makes a move too long for that.
        """
        raise InputError("a graph's nodes have no directions; use next_step")

    def next_step(self, cell: NodeLike) -> Node | None:
        """The neighbour to move to, or None at a goal or without a path."""
        following = self._next(self._numbering.index(cell, "cell"))
        return self._numbering.node(following) if following else None

    def path(self, start: NodeLike) -> Path:
        """A cheapest path to a goal, in the form of `Result.path`."""
        index = self._numbering.index(start, "start")
        chain = [index] if self._has_path(self._numbering.node(index)) else []
        while chain and (following := self._next(chain[-1])):
            chain.append(following)
        return self._numbering.nodes(np.array(chain, np.int64))


class _CellField(DistanceField[Any, Any, Any]):
    _numbering: CellNumbering

    @cached_property
    def direction(self) -> np.ndarray:
        cells = np.arange(len(self._ways))
        steps = self._numbering.nodes(np.where(self._ways, self._ways, cells))
        steps = self._numbering.inside(steps - self._numbering.nodes(cells))
        return steps.astype(np.int8 if abs(steps).max() < 128 else np.int16)

    def _has_path(self, node: Any) -> bool:
        return super()._has_path(node[::-1])


class _PlainField(_CellField):
    """Keeps a direction for each cell, which is smaller than a number."""

    def __init__(self, numbering: CellNumbering, distance: np.ndarray, ways: np.ndarray) -> None:
        super().__init__(numbering, distance, ways[:0])
        self.direction = _STEPS.take(numbering.inside(ways), axis=0)

    def _next(self, index: int) -> int:
        dx, dy = self.direction[self._numbering.node(index)[::-1]].tolist()
        return index + dy * self._numbering.stride + dx if dx or dy else 0


def distance_field(
    grid: World[Node, Path, Table],
    goals: NodesLike,
    *,
    initial: ArrayLike | None = None,
    blocked: NodesLike | None = None,
    **walking: Unpack[Walking],
) -> DistanceField[Node, Path, Table]:
    """The cost from every node to the nearest of `goals`, which is one node or several.

    It measures towards the goals. On mixed costs that is not the cost from them, so for a unit's
    range use `reachable`. The other options are those of `search`.

    initial  a starting value for each goal, in their order, which may be negative. A way then ends
             at the goal with the least sum of its value and the cost to it.

    >>> import pathfinder as pf
    >>> field = pf.distance_field(pf.Grid([[1, 5, 2]]), (2, 0))
    >>> field.distance.tolist(), field.next_step((0, 0))
    ([[7.0, 2.0, 0.0]], (1, 0))
    """
    store, movement = store_of(grid), check_movement(**walking)
    numbering = store.numbering
    if not len(sources := numbering.indices(goals, "goal")):
        numbering.goals([])  # which says that there is none
    with store.hold(movement) as base, with_blocked(base, blocked) as snapshot:
        if initial is None:
            distance, ways = snapshot.distances(movement, np.unique(sources))
        else:
            values = _checked_values(initial, len(sources))
            used = snapshot.is_open(sources) & (values < math.inf)
            reached = snapshot.flood(snapshot.true_steps(movement), sources[used], values[used])
            distance, ways = reached.by_number(numbering.count)
    if not isinstance(numbering, CellNumbering):
        return DistanceField(numbering, distance, ways)
    return (_PlainField if ways.dtype == np.uint8 else _CellField)(numbering, distance, ways)


def _checked_values(initial: Any, count: int) -> np.ndarray:
    try:
        values = np.broadcast_to(np.asarray(initial), count)
    except ValueError:
        values = np.array(None)
    if values.dtype.kind not in "iuf" or not (values > -math.inf).all():
        raise InputError(
            f"initial is {quoted(initial)}; give a number for each of the {count} goals"
        )
    return values.astype(np.float64)
