"""Turns `within` and `closest` into plain queries with other goals, so no kernel knows of them."""

from collections.abc import Generator
from typing import Any, NamedTuple

import numpy as np

from ..errors import InputError
from ..indexes.regions import forest_of, regions_of
from ..kernels.nearest import FARTHEST, key_of, nearest
from ..kernels.regions import Forest
from ..query import Movement, Options, Query
from ..result import Result
from ..worlds.floods import Reached, flood
from ..worlds.grid_snapshots import GridSnapshot
from ..worlds.world import Snapshot
from .planning import check_applies

_ZERO = np.zeros(1)
_NEAR = 16  # cells from a goal, within which the nearest cell is looked for first
_SMALL_REGION = 24  # moves from the start


class Stage(NamedTuple):
    """One plain search. A probe only finds something out, though it may turn out to be the last."""

    query: Query
    is_substitute: bool = False  # its goals stand in for real ones that are out of reach
    is_probe: bool = False

    def labelled(self, result: Result[Any], snapshot: Snapshot) -> Result[Any]:
        """Make this stage's result that of the query that was asked."""
        if self.is_substitute and result.status == "found":
            result.status = "closest"
        if snapshot.base:
            result._rules = result._rules._replace(blocked=snapshot.blocked)
        return result


def stages(snapshot: Snapshot, query: Query) -> Generator[Stage, Result[Any], None]:
    """Yield the searches that answer a query. A probe is sent its result. The last counts."""
    start, goals, options = query
    plain = Options(*options[:-4])
    wanted = _near_goals(snapshot, query) if options.within and np.size(goals) else goals
    if options.closest and not isinstance(snapshot, GridSnapshot):
        raise InputError("closest is for grids, where every cell has a place; leave it out")
    if not options.closest:
        yield Stage(Query(start, wanted, plain))
        return
    assert isinstance(snapshot, GridSnapshot)
    regions, targets = (
        forest_of(snapshot, options.movement),
        _keys(snapshot, goals, options.off_map),
    )
    if not snapshot.costs[start]:
        if way_out := _way_out(snapshot, regions, start, wanted, targets):
            yield from stages(snapshot, query._replace(start=way_out))
        else:
            yield Stage(Query(start, start, plain))
        return
    probing = Options(movement=options.movement)
    is_probe_enough = plain.heuristic is None and plain == probing
    if not is_probe_enough:
        check_applies(snapshot, plain, 1)  # before any work is spent on probes
    are_regions_exact = snapshot.has_only_walls and not snapshot.base
    if _may_reach(snapshot, regions, start, wanted):
        is_found = (
            are_regions_exact or (yield Stage(Query(start, wanted, probing), False, True)).found
        )
        if is_found and (are_regions_exact or not is_probe_enough):
            yield Stage(Query(start, wanted, plain))
        if is_found:
            return
    cells = _nearest_cells(snapshot, options.movement, regions, start, targets)
    if not (are_regions_exact and isinstance(cells, int)):
        found = yield Stage(Query(start, cells, probing), True, True)
        if not found.found:  # something besides walls is in the way, so list the start's reach
            reach = yield Stage(Query(start, cells, probing._replace(algorithm="bfs")), True, True)
            regions = _as_region(snapshot, reach._numbers)
            cells = _nearest_cells(snapshot, options.movement, regions, start, targets)
            found = yield Stage(Query(start, cells, probing), True, True)
        if is_probe_enough:
            return
        cells = snapshot.numbering.index(found.path[-1], "goal")
    yield Stage(Query(start, cells, plain), True)


def around_goals(snapshot: Snapshot, goals: np.ndarray, moves: int, movement: Movement) -> Reached:
    """Return the places within so many moves of a goal, with the goals themselves, open or not."""
    sources, is_open = goals, snapshot.is_open(goals)
    values = _ZERO
    if False in is_open.data:
        closed = snapshot.covering(goals[~is_open])
        beside = snapshot.approaches(movement, closed)
        sources = np.concatenate([goals[is_open], closed, beside])
        values = np.zeros(len(sources))
        values[len(sources) - len(beside) :] = 1
    if (backward := snapshot.cache.get(key := (around_goals, movement))) is None:
        backward = snapshot.cache[key] = snapshot.expander(movement).reversed()
    return flood(snapshot, backward, sources, values, max_cost=moves, by_moves=True)


def _near_goals(snapshot: Snapshot, query: Query) -> int | np.ndarray:
    """Return where a path first comes within so many moves of a goal; or else the goals."""
    start, goals, options = query
    listed = np.array([goals]) if isinstance(goals, int) else goals
    nodes, moves, _ = around_goals(snapshot, listed, options.within, options.movement)
    if start in nodes.data:
        return start
    ring = nodes[moves.searchsorted(options.within) :]
    if not len(ring):  # the goals are shut in, in a room that is smaller than this
        ring = nodes[snapshot.is_open(nodes)]
    return _as_goals(ring) if len(ring) else goals


def _as_goals(nodes: np.ndarray) -> int | np.ndarray:
    goals = sorted(set(nodes.tolist()))
    return goals[0] if len(goals) == 1 else np.array(goals)


def _may_reach(snapshot: Snapshot, regions: Forest, start: int, goals: int | np.ndarray) -> bool:
    if isinstance(goals, int) and not snapshot.costs[goals]:
        return False
    nodes = np.append(start, goals)
    home, *others = regions_of(regions, nodes[snapshot.is_open(nodes)]).tolist()
    return home in others


def _keys(snapshot: GridSnapshot, cells: int | np.ndarray, off_map: Any = ()) -> np.ndarray:
    """Return cells and other points in the form that `nearest` takes."""
    y, x = np.divmod(np.atleast_1d(cells), snapshot.numbering.stride)
    keys = key_of(x, y)
    return np.sort(np.append(keys, key_of(*np.transpose(off_map) + 1))) if off_map else keys


def _way_out(
    snapshot: GridSnapshot,
    regions: Forest,
    start: int,
    goals: int | np.ndarray,
    targets: np.ndarray,
) -> int:
    """Return the open cell nearest to a start in a wall, or 0. Of several, it is the most use."""
    if not snapshot.costs.any():
        return 0
    nearest_open = _nearest_cells(snapshot, Movement(), regions, 0, _keys(snapshot, start))

    def use(cell: int) -> tuple[bool, int]:
        gaps = np.divmod(targets, 2**32) - np.array(np.divmod(_keys(snapshot, cell), 2**32))
        return not _may_reach(snapshot, regions, cell, goals), (gaps**2).sum(axis=0).min()

    return min(np.atleast_1d(nearest_open).tolist(), key=use)


def _as_region(snapshot: Snapshot, cells: np.ndarray) -> Forest:
    labels = np.zeros(snapshot.numbering.count, np.int32)
    labels[cells] = 1
    return Forest(labels, np.arange(2, dtype=np.int32))


def _nearest_cells(
    snapshot: GridSnapshot, movement: Movement, regions: Forest, start: int, goals: np.ndarray
) -> int | np.ndarray:
    """Return the cells of the start's region that are nearest a goal, which is given by its key."""
    bounds, reach = (1, 1, snapshot.numbering.width, snapshot.numbering.height), _NEAR
    found = np.empty(64, np.int64)
    while True:
        count = nearest(snapshot.shape, snapshot.costs, regions, start, goals, bounds, reach, found)
        if count > len(found):
            found = np.empty(count, np.int64)
        elif count:
            return _as_goals(found[:count])
        elif not start:
            reach = 8 * FARTHEST
        else:  # a start that is shut in a small room spares looking at all between
            moves, reach = snapshot.expander(movement), 8 * FARTHEST
            near = flood(snapshot, moves, np.array([start]), max_cost=_SMALL_REGION, by_moves=True)
            if near.distances[-1] < _SMALL_REGION:
                points = snapshot.numbering.nodes(near.nodes) + 1
                (left, top), (right, bottom) = points.min(0).tolist(), points.max(0).tolist()
                bounds = left, top, right, bottom
