"""Distance fields: one search that answers for every start."""

import math
from typing import Any, Generic

import numpy as np

from ..errors import InputError
from ..kernels.square_grid import DX, DY
from ..query import Corners, Moves, check_movement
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

    @property
    def direction(self) -> np.ndarray:
        """On a grid, int8 [y, x, 2]: the step (dx, dy) to take; (0, 0) at a goal or if cut off."""
        raise InputError("a graph's nodes have no directions; use next_step")

    def next_step(self, cell: NodeLike) -> Node | None:
        """The neighbour to step to, or None at a goal or without a path."""
        following = self._next(self._numbering.index(cell, "cell"))
        return self._numbering.node(following) if following else None

    def path(self, start: NodeLike) -> Path:
        """A cheapest path to a goal, in the form of `Result.path`."""
        index = self._numbering.index(start, "start")
        chain = [index] if self._has_path(self._numbering.node(index)) else []
        while chain and (following := self._next(chain[-1])):
            chain.append(following)
        return self._numbering.nodes(np.array(chain, np.int64))


class _GridField(DistanceField[Any, Any, Any]):
    """Keeps a direction for each cell, which is smaller than a number."""

    _numbering: CellNumbering

    def __init__(self, numbering: CellNumbering, distance: np.ndarray, ways: np.ndarray) -> None:
        super().__init__(numbering, distance, _STEPS.take(numbering.inside(ways), axis=0))

    @property
    def direction(self) -> np.ndarray:
        return self._ways

    def _next(self, index: int) -> int:
        dx, dy = self._ways[self._numbering.node(index)[::-1]].tolist()
        return index + dy * self._numbering.stride + dx if dx or dy else 0

    def _has_path(self, node: Any) -> bool:
        return super()._has_path(node[::-1])


def distance_field(
    grid: World[Node, Path, Table],
    goals: NodesLike,
    *,
    moves: Moves = 4,
    corners: Corners = "avoid",
    unit_size: int = 1,
) -> DistanceField[Node, Path, Table]:
    """The cost from every node to the nearest of `goals`, which is one node or several.

    >>> import pathfinder as pf
    >>> field = pf.distance_field(pf.Grid([[1, 5, 2]]), (2, 0))
    >>> field.distance.tolist(), field.next_step((0, 0))
    ([[7.0, 2.0, 0.0]], (1, 0))
    """
    store, movement = store_of(grid), check_movement(moves, corners, unit_size)
    sources = np.atleast_1d(store.numbering.goals(goals))
    with store.hold(movement) as snapshot:
        distance, ways = snapshot.distances(movement, sources)
    kind = _GridField if isinstance(store.numbering, CellNumbering) else DistanceField
    return kind(store.numbering, distance, ways)
