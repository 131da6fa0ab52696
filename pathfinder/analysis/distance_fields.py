"""Distance fields: one search that answers for every start."""

import copy
import math
from functools import cached_property
from typing import Any, Generic, Self, Unpack

import numpy as np
from numpy.typing import ArrayLike

from ..errors import InputError, quoted, real_number
from ..kernels import field_repair
from ..kernels.engine import RESUME
from ..kernels.listing import follow_parents
from ..kernels.parts import Listing
from ..kernels.queues.best_first import BestFirst
from ..query import NO_LIMIT, Movement, Walking, walking_movement
from ..worlds import bodies
from ..worlds.blocking import closed_by, with_closed
from ..worlds.cells import POINT, CellNumbering
from ..worlds.engines import ancestors
from ..worlds.floods import BY_COST, flood_engine, shortest_paths
from ..worlds.world import Node, NodeLike, NodesLike, Path, Table, World, store_of
from .ranges import ROUNDING

_REOPENING = BY_COST._replace(reopen=True)
_UNKNOWN = -1  # as a revision: the labels may be of any state of the grid, or half repaired


class DistanceField(Generic[Node, Path, Table]):
    """The way from every node to the nearest goal, as the world was when this was last updated."""

    def __init__(
        self, world: World[Any, Any, Any], sources: field_repair.Sources, max_cost: float,
        blocked: Any, movement: Movement,
    ) -> None:  # fmt: skip
        self._world, self._movement, self._numbering = world, movement, store_of(world).numbering
        # The engine's g cannot be negative, so all values are raised to make the lowest 0.
        self._lowest = float(sources.values.min(initial=0))
        self._sources = sources._replace(values=sources.values - self._lowest)
        self._most = max_cost + abs(max_cost) * (ROUNDING - 1) - self._lowest
        with store_of(world).hold(movement) as base:
            self._closed = closed_by(base, blocked)
        self._build()

    def __repr__(self) -> str:
        goals = len(self._sources.values)
        return f"<DistanceField to {goals:,} goal{'' if goals == 1 else 's'}, on {self._world!r}>"

    def _hold(self) -> tuple[Any, int]:
        """Hold the world, and say which revision it is."""
        store = store_of(self._world)
        with store.lock:
            return store.hold(self._movement), store.revision

    def _build(self) -> None:
        held, revision = self._hold()
        with held as base, with_closed(base, self._closed) as snapshot:
            backward = snapshot.true_expander(self._movement).reversed()
            self._g, self._next, _ = shortest_paths(snapshot, backward, *self._sources, self._most)
        self._revision, self._is_sound = revision, True

    def update(self) -> None:
        """Catch up with the grid's edits, repairing only what they have changed."""

    @cached_property
    def distance(self) -> Table:
        """A float64 array [y, x], or a dict by node, with math.inf where no goal is in reach."""
        return self._numbering.table(self._distances(self._g))

    def _distances(self, g: np.ndarray) -> np.ndarray:
        distances = np.abs(g)
        if self._most < math.inf:
            distances[distances > self._most] = math.inf
        return distances + self._lowest if self._lowest else distances

    def _has_path(self, index: int) -> bool:
        if not self._is_sound:
            self.update()
        g = abs(self._g[index])
        return bool(g <= self._most and g < math.inf)

    @cached_property
    def direction(self) -> np.ndarray:
        """On a grid, int8 [y, x, 2]: the move (dx, dy) to make; (0, 0) at a goal or if cut off.

        It is int16 if a link makes a move too long for that.
        """
        raise InputError("a graph's nodes have no directions; use next_step")

    def next_step(self, cell: NodeLike) -> Node | None:
        """Return the neighbour to move to, or None at a goal or without a path."""
        index = self._numbering.index(cell, "cell")
        following = self._has_path(index) and int(self._next[index])
        return self._numbering.node(following) if following else None

    def path(self, start: NodeLike) -> Path:
        """Return a cheapest path to a goal, in the form of `Result.path`."""
        index = self._numbering.index(start, "start")
        return self._numbering.nodes(ancestors(self._next, index * self._has_path(index)))


class _GridField(DistanceField[Any, Any, Any]):
    _numbering: CellNumbering
    _longest = 1024  # of the paths so far

    @cached_property
    def distance(self) -> np.ndarray:
        return self._distances(self._numbering.inside(self._g))

    @cached_property
    def direction(self) -> np.ndarray:
        moves = self._numbering.inside(self._moves(np.arange(len(self._g), dtype=np.int32)))
        return moves.astype(np.int8 if abs(moves).max() < 128 else np.int16)

    def _moves(self, cells: np.ndarray) -> np.ndarray:
        following, g = self._next[cells], np.abs(self._g[cells])
        following = np.where((following > 0) & (g <= self._most) & (g < math.inf), following, cells)
        return self._numbering.nodes(following) - self._numbering.nodes(cells)

    def path(self, start: NodeLike) -> np.ndarray:
        index = self._numbering.index(start, "start")
        index, shape = index if self._has_path(index) else 0, self._numbering.shape
        while True:
            rows = np.empty(self._longest, np.int64)
            if (count := follow_parents(shape, self._next, index, rows)) < len(rows):
                return rows[:count].copy().view(POINT)
            self._longest = 4 * len(rows)

    def update(self) -> None:
        store, is_repaired = store_of(self._world), False
        if self._is_sound and store.revision == self._revision:
            return
        held, revision = self._hold()
        with held as base:
            edited = store.edited_since(self._revision) if self._is_sound else None
            self._is_sound = False
            if edited is not None:
                with with_closed(base, self._closed) as snapshot:
                    is_repaired = self._repair(snapshot, edited)
        if is_repaired:
            self._revision, self._is_sound = revision, True
            return
        self._build()
        vars(self).pop("direction", None)
        if "distance" in vars(self):
            self.distance[:] = self._distances(self._numbering.inside(self._g))

    def _repair(self, snapshot: Any, edited: np.ndarray) -> bool:
        """Return False if so much has changed that building it again is the quicker way."""
        reach, limit = 1 + max(bodies.reach_of(snapshot.body)), 256 + len(self._g) // 4
        if len(edited) * (2 * reach + 1) ** 2 > limit:
            return False
        moves, suspects = (
            snapshot.true_expander(self._movement),
            self._numbering.around(edited, reach),
        )
        engine = flood_engine(
            snapshot, moves.reversed(), BestFirst, _REOPENING, max_cost=self._most,
            labels=(self._g, self._next),
        )  # fmt: skip
        near = Listing.blank(moves.most_offers())
        lost = engine.workspace.array("lost", np.int32, limit + len(near.nodes))
        count = field_repair.invalidate(
            moves, engine.labels, self._sources, near, suspects, self._most, lost
        )
        if count >= 0:
            engine.reserve(count + len(suspects))
            lost = lost[:count]
            field_repair.reseed(
                moves, engine.labels, self._sources, near, suspects, self._most, lost
            )
            expanded = engine.run(RESUME, NO_LIMIT)[3]
            engine.counts.fill(0)
            self._publish(np.concatenate([lost, engine.order[:expanded]]))
        snapshot.idle.append(engine.workspace)
        return count >= 0

    def _publish(self, cells: np.ndarray) -> None:
        """Bring the arrays that the user may hold up to date at these cells."""
        if "distance" in vars(self):
            shape = self._numbering.shape
            field_repair.publish(shape, self._g, cells, self._most, self._lowest, self.distance)
        if "direction" in vars(self):
            moves, (x, y) = self._moves(cells), self._numbering.coordinates(cells)
            if abs(moves).max(initial=0) >= 128:
                self.direction = self.direction.astype(np.int16, copy=False)
            self.direction[y, x] = moves

    def __copy__(self) -> Self:
        """Return a field of the same grid, which is updated apart from this one."""
        return copy.deepcopy(self, {id(self._world): self._world})

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_revision": _UNKNOWN}  # a copy of the grid counts its own


def distance_field(
    grid: World[Node, Path, Table],
    goals: NodesLike,
    *,
    initial: ArrayLike | None = None,
    max_cost: float | None = None,
    blocked: NodesLike | None = None,
    **walking: Unpack[Walking],
) -> DistanceField[Node, Path, Table]:
    """Return the cost from every node to the nearest of `goals`, which is one node or several.

    It measures towards the goals. On mixed costs that is not the cost from them, so for a unit's
    range use `reachable`. The other options are those of `search`.

    initial   a starting value for each goal, in their order, which may be negative. A way then ends
              at the goal with the least sum of its value and the cost to it.
    max_cost  nodes that are farther than this count as out of reach, and are not searched.

    >>> import pathfinder as pf
    >>> field = pf.distance_field(pf.Grid([[1, 5, 2]]), (2, 0))
    >>> field.distance.tolist(), field.next_step((0, 0))
    ([[7.0, 2.0, 0.0]], (1, 0))
    """
    numbering, movement = store_of(grid).numbering, walking_movement(walking)
    if not len(nodes := numbering.indices(goals, "goal")):
        numbering.goals([])  # which says that there is none
    values = np.zeros(len(nodes)) if initial is None else _checked_values(initial, len(nodes))
    least = 0 if initial is None else -math.inf
    most = math.inf if max_cost is None else real_number("max_cost", max_cost, least, math.inf)
    order = np.lexsort((values, nodes))  # so that the first of a goal's values is its least
    order = order[values[order] < math.inf]
    sources = field_repair.Sources(nodes[order], values[order])
    kind: Any = _GridField if isinstance(numbering, CellNumbering) else DistanceField
    return kind(grid, sources, most, blocked, movement)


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
