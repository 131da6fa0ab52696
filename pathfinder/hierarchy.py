"""A contraction hierarchy makes searches quick in a world that does not change."""

import math
import os
from pathlib import Path as FilePath
from time import perf_counter
from typing import Any, Generic

import numpy as np

from .errors import InputError, quoted, refusing_unknown_options
from .formats import hierarchy_file
from .formats.files import blaming
from .formats.hierarchy_file import Saved
from .indexes.hierarchy.building import build_index, contracted, new_workspace
from .indexes.hierarchy.matrix import cost_matrix
from .jit import poll, variant_of
from .kernels.hierarchy.query import BLOCKED, shortest_path
from .kernels.hierarchy.workspace import Workspace
from .progress import progress_bar
from .query import Corners, Moves, check_movement
from .result import Result, Status
from .searching.batches import Results, numbered_pairs
from .searching.obstruction import why_blocked
from .worlds.grid_snapshots import GridSnapshot
from .worlds.world import NodeLike, NodesLike, Path, Snapshot, Store, World, store_of

_BUILDING = "Building the hierarchy"


class Hierarchy(Generic[Path]):
    """A hierarchy is slow to build, and then gives a cheapest path in microseconds.

    The keyword arguments are those of `search`. With `progress`, a terminal shows a bar while it
    builds. It gives results only while the world is as it was then. Threads may share it.

    >>> import pathfinder as pf
    >>> index = pf.Hierarchy(pf.Grid([[1, 9, 1], [1, 1, 1]]))
    >>> index.search((0, 0), (2, 0)).path.tolist()
    [[0, 0], [0, 1], [1, 1], [2, 1], [2, 0]]
    """

    @refusing_unknown_options
    def __init__(
        self,
        grid: World[Any, Path, Any],
        *,
        moves: Moves = 4,
        corners: Corners = "avoid",
        unit_size: int = 1,
        radius: float = 0,
        margin: float = 0,
        progress: bool = True,
    ) -> None:
        store, movement = store_of(grid), check_movement(moves, corners, unit_size, radius, margin)
        with store.hold(movement) as snapshot, progress_bar(_BUILDING, progress) as report:
            saved = Saved(snapshot.digest(), movement, contracted(snapshot, movement, report))
            self.__setstate__((grid, saved))

    def __getstate__(self) -> tuple[Any, Saved]:
        return self._world, self._saved

    def __setstate__(self, state: tuple[Any, Saved]) -> None:
        self._world, self._saved = state
        self._store = store_of(self._world)
        self._numbering = self._store.numbering
        if not (index := build_index(self._saved.arcs, self._numbering)):
            raise hierarchy_file.damaged()
        with self._store.hold(self._saved.movement) as snapshot:
            self._rules = snapshot.path_rules(self._saved.movement)
        self._index, self._idle = index, [new_workspace(index)]
        self._variant = variant_of(shortest_path, index, self._idle[0], 0, 0)
        self._checked: tuple[int, bool] = -1, False  # a revision of the world, and whether it fits
        self._revision = -1  # the latest that was found to fit

    def _check_world(self) -> None:
        """Refuse a changed world. It is compared after each edit, which may undo an earlier one."""
        revision = self._store.revision
        if self._checked[0] != revision:
            with self._store.hold(self._saved.movement) as snapshot:
                self._checked = revision, snapshot.digest() == self._saved.world
        if self._checked != (revision, True):
            raise InputError("the grid has changed since this hierarchy was built; build a new one")
        self._revision = revision

    def search(self, start: NodeLike, goal: NodeLike) -> Result[Path]:
        """Return a cheapest path from one node to another, with every node on the way."""
        numbering = self._numbering
        return self._search(numbering.index(start, "start"), numbering.index(goal, "goal"))

    def search_many(self, starts: NodesLike, goals: NodesLike) -> Results[Path]:
        """Search from each start to the goal at the same position."""
        pairs = numbered_pairs(self._numbering, starts, goals).tolist()
        results: Results[Path] = Results(np.empty(len(pairs)), [], [], np.empty(len(pairs), int))
        for place, pair in enumerate(pairs):
            poll()
            result = self._search(*pair)
            results.costs[place], results.expanded[place] = result.cost, result.expanded
            results.paths.append(result.path)
            results.statuses.append(result.status)
        return results

    def matrix(self, starts: NodesLike, goals: NodesLike) -> np.ndarray:
        """Return the least cost from every start to every goal, as float64 [start, goal].

        An entry is `inf` if there is no path, or if the start or the goal is a wall.

        >>> import pathfinder as pf
        >>> index = pf.Hierarchy(pf.Grid([[1, 2, 3, 0]]))
        >>> index.matrix([(0, 0), (2, 0)], [(0, 0), (2, 0), (3, 0)]).tolist()
        [[0.0, 5.0, inf], [3.0, 0.0, inf]]
        """
        numbers = self._numbering.indices(starts, "start"), self._numbering.indices(goals, "goal")
        space = self._borrow_workspace()
        costs = cost_matrix(self._index, space, *numbers)
        self._idle.append(space)
        return costs

    def _borrow_workspace(self) -> Workspace:
        """Check the world, and return a workspace that no other thread is using.

        The caller gives it back to `_idle`, but not after an interrupt, which may leave it dirty.
        """
        if self._store.revision != self._revision:
            self._check_world()
        try:
            return self._idle.pop()
        except IndexError:
            return new_workspace(self._index)

    def _search(self, start: int, goal: int) -> Result[Path]:
        space = self._borrow_workspace()
        variant, began = self._variant, perf_counter()
        is_compiled = variant.compiled
        cost, length, reached = variant.run(self._index, space, start, goal)
        seconds = perf_counter() - began
        status: Status = "found"
        reason = ""
        if length == BLOCKED:
            status, reason, length = "blocked", self._why_blocked(start, goal), 0
        elif cost == math.inf:
            status = "unreachable"
        elif length > len(space.path):
            raise hierarchy_file.damaged()
        numbering = self._numbering
        path: Any = (
            space.cells[:length].copy()
            if self._index.stride
            else numbering.nodes(space.path[:length])
        )
        order = space.order[:reached].tobytes()
        self._idle.append(space)
        return Result(
            status, cost, path, order, "hierarchy", seconds, is_compiled, self._rules, reason
        )

    def _why_blocked(self, start: int, goal: int) -> str:
        with self._store.hold(self._saved.movement) as snapshot:
            return why_blocked(snapshot, start, np.array([goal]), self._saved.movement)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the hierarchy as a .npz file of plain arrays. The file does not hold the world."""
        hierarchy_file.write(self._saved, _file_path(path))

    @staticmethod
    def load(path: str | os.PathLike[str], grid: World[Any, Path, Any]) -> "Hierarchy[Path]":
        """Read a hierarchy that was saved for an equal world. It keeps its way of moving."""
        store, hierarchy = store_of(grid), Hierarchy.__new__(Hierarchy)
        with blaming(path := _file_path(path)):
            saved = hierarchy_file.read(path)
            with store.hold(saved.movement) as snapshot:
                saved = _rebuilt_if_outdated(saved, store, snapshot)
                _check_fit(saved, snapshot)
            hierarchy.__setstate__((grid, saved))
        return hierarchy

    def __repr__(self) -> str:
        arcs = self._saved.arcs
        return f"<Hierarchy of {len(arcs.nodes):,} nodes and {len(arcs.ends):,} arcs>"


def _file_path(path: object) -> FilePath:
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"path is {quoted(path)}; give the name of a file, such as 'roads.npz'")
    return FilePath(path)


def _rebuilt_if_outdated(saved: Saved, store: Store, snapshot: Snapshot) -> Saved:
    """Build a hierarchy again if it was saved when a round body could hang over the edge."""
    if isinstance(snapshot, GridSnapshot) and snapshot.body.is_round:
        digest = snapshot.digest()
        if digest != saved.world == snapshot.digest_with_open_edge(store):
            with progress_bar(_BUILDING) as report:
                return Saved(digest, saved.movement, contracted(snapshot, saved.movement, report))
    return saved


def _check_fit(saved: Saved, snapshot: Snapshot) -> None:
    if saved.world != snapshot.digest():
        raise InputError(
            "this hierarchy is for another world, or this one has changed; build a new one"
        )
    if not np.array_equal(np.sort(saved.arcs.nodes), np.flatnonzero(snapshot.costs)):
        raise hierarchy_file.damaged()
