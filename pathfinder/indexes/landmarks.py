"""The landmark (ALT) heuristic: true distances to a few nodes bound all the others."""

import copy
import math
from typing import Any, Generic

import numpy as np

from ..errors import InputError, refusing_unknown_options, whole_number
from ..kernels.heuristics import NO_LANDMARKS, LandmarkColumns
from ..kernels.masks import EXITS
from ..query import Corners, Movement, Moves, check_movement
from ..worlds.derived import merged
from ..worlds.floods import shortest_paths
from ..worlds.grid_snapshots import GridSnapshot
from ..worlds.world import Path, Snapshot, World, store_of
from .regions import largest_region

_MAX_BYTES = 2**32
_DEFAULT_COUNT = 16
_FARTHEST = 2**30  # capping a distance keeps it consistent, and lets it fit 32 bits
_DIAGONAL_UNIT = 2.0**-10
_MOST_WATCHED = 1000  # cells that have become easier, and may yet be put back
_MOST_UNCHECKED = 64


class _Measurement:
    """The distances to the landmarks, and the grid as it was then. It never changes."""

    def __init__(self, snapshot: Snapshot, movement: Movement, count: int) -> None:
        expander, columns = snapshot.expander(movement), NO_LANDMARKS
        is_whole = is_mirrored = False
        if isinstance(snapshot, GridSnapshot):
            self._costs, self._exits = snapshot.true_costs.copy(), snapshot.masks.astype(np.uint8)
            self._links = snapshot.links[0]
            self._directions = EXITS if movement.moves == 8 or snapshot.layout else 0xF
            is_whole = not (snapshot.has_real_cells or snapshot.fences or len(self._links.ends))
            is_mirrored = is_whole and (movement.moves == 4 or snapshot.is_level)
            if is_whole and movement.moves == 8:  # rounded down, so that no bound is too high
                diagonal = math.sqrt(2) // _DIAGONAL_UNIT * _DIAGONAL_UNIT
                expander = snapshot.expander(movement, None, diagonal)
                columns = columns._replace(unit=_DIAGONAL_UNIT)
            columns = columns._replace(entry_costs=self._costs) if is_mirrored else columns
        table = _blank(
            snapshot.numbering.count, count, is_mirrored, np.int32 if is_whole else float
        )

        def distances(source: np.ndarray, way: Any) -> np.ndarray:
            found = shortest_paths(snapshot, way, source).distances
            if is_whole:
                return np.minimum(found / columns.unit, _FARTHEST, out=found)
            return np.minimum(found, found.max(where=found < math.inf, initial=0), out=found)

        # Each landmark is as far as can be from the rest.
        region, inward, chosen = largest_region(snapshot, movement), expander.reversed(), []
        nearest = distances(region[:1], inward)[region]
        for column in range(count if len(region) else 0):
            landmark = region[[nearest.argmax()]]
            table[:, column] = distance = distances(landmark, inward)
            nearest = np.minimum(nearest, distance[region]) if column else distance[region]
            if not is_mirrored:
                table[:, count + column] = -distances(landmark, expander)
            chosen.append(landmark[0])
        self.nodes = np.array(chosen, np.int64)
        self.columns = columns._replace(whole=table) if is_whole else columns._replace(real=table)

    def easier(self, snapshot: GridSnapshot, cells: np.ndarray) -> np.ndarray:
        """Return those of these cells that now cost less, or have a move that they did not have."""
        now, before = snapshot.true_costs[cells], self._costs[cells]
        gains = snapshot.masks[cells] & ~self._exits[cells] & self._directions
        return cells[(now != 0) & ((now < before) | (before == 0) | (gains != 0))]

    def is_cheaper(self, snapshot: GridSnapshot, cell: int) -> bool:
        return bool(0 < snapshot.true_costs[cell] < (self._costs[cell] or math.inf))

    def lacks_a_link_of(self, snapshot: GridSnapshot) -> bool:
        if (links := snapshot.links[0]) is self._links:
            return False
        known = {
            (a, b): cost for a, b, cost in zip(*map(np.ndarray.tolist, self._links), strict=True)
        }
        now = zip(*map(np.ndarray.tolist, links), strict=True)
        return any(cost < known.get((a, b), math.inf) for a, b, cost in now)


def _blank(nodes: int, count: int, is_mirrored: bool, dtype: type) -> np.ndarray:
    each = nodes * np.dtype(dtype).itemsize * (1 if is_mirrored else 2)
    if count * each > _MAX_BYTES:
        raise InputError(
            f"{count} landmarks would take more than 4 GiB here; use at most {_MAX_BYTES // each}"
        )
    return np.zeros((nodes, count if is_mirrored else 2 * count), dtype)


class _Validity:
    """Whether a measurement still bounds a snapshot, as it does until some move is made easier."""

    def __init__(self, measurement: _Measurement, snapshot: Snapshot, is_fresh: bool) -> None:
        self.measurement, self._easier, self.holds = measurement, np.empty(0, np.int64), True
        self._unchecked: tuple[np.ndarray, ...] = ()  # edits that cannot have made it hold again
        if isinstance(snapshot, GridSnapshot) and not is_fresh:
            self._check(snapshot, np.flatnonzero(snapshot.costs))

    def _check(self, snapshot: GridSnapshot, cells: np.ndarray) -> None:
        self._easier = self.measurement.easier(snapshot, cells)
        self.holds = not (len(self._easier) or self.measurement.lacks_a_link_of(snapshot))

    def copy(self) -> "_Validity":
        return copy.copy(self)

    def updated(self, snapshot: GridSnapshot, cells: np.ndarray) -> "_Validity":
        if len(self._easier) > _MOST_WATCHED:
            return self
        self._unchecked += (cells,)
        is_outdated = len(self._easier) and self.measurement.is_cheaper(snapshot, self._easier[0])
        if not is_outdated or len(self._unchecked) > _MOST_UNCHECKED:
            near, self._unchecked = snapshot.numbering.around(merged(self._unchecked)), ()
            self._check(snapshot, np.union1d(self._easier, near) if len(self._easier) else near)
        return self


def _shape_of(snapshot: Snapshot) -> object:
    """Return what a world must share with another, for its landmarks to be of use there."""
    if isinstance(snapshot, GridSnapshot):
        return snapshot.numbering.width, snapshot.numbering.height, snapshot.layout
    return snapshot.digest()


class Landmarks(Generic[Path]):
    """A heuristic that knows about walls and costs and never overestimates. Pass as `heuristic=`.

    The landmarks are spread over the world's largest region, each as far as can be from the rest.
    On a grid they take 4 bytes a cell each, or 8 with 8 moves over mixed costs; on a graph, or
    a grid with fractional costs, links or fences, 16. New walls, fences and higher costs leave them
    valid. While any move is easier than it was, searches do without them. Once pickled, they serve
    any equal graph or grid of the same size.
    """

    @refusing_unknown_options
    def __init__(
        self,
        grid: World[Any, Path, Any],
        count: int = _DEFAULT_COUNT,
        *,
        moves: Moves = 4,
        corners: Corners = "avoid",
    ) -> None:
        store, self._movement = store_of(grid), check_movement(moves, corners)
        count = whole_number("count", count, 1, 64)
        self._numbering, self._is_bound = store.numbering, True
        with store.hold(self._movement) as snapshot:
            self._shape = _shape_of(snapshot)
            self._measurement = _Measurement(snapshot, self._movement, count)

    @property
    def cells(self) -> Path:
        """Where the landmarks are, in the form of a path."""
        return self._numbering.nodes(self._measurement.nodes)

    def __repr__(self) -> str:
        return f"<Landmarks at {len(self._measurement.nodes)} nodes>"

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_is_bound": False}  # its world may be pickled apart from it


def _own_landmarks(snapshot: Snapshot, key: tuple[type, Movement]) -> _Validity:
    return _Validity(_Measurement(snapshot, key[1], _DEFAULT_COUNT), snapshot, is_fresh=True)


def _given_landmarks(snapshot: Snapshot, given: Landmarks[Any]) -> _Validity:
    if snapshot.numbering is not given._numbering and (
        given._is_bound or _shape_of(snapshot) != given._shape
    ):
        kind = "grid" if isinstance(snapshot, GridSnapshot) else "graph"
        raise InputError(f"these landmarks were built for another {kind}; build them for this one")
    return _Validity(given._measurement, snapshot, is_fresh=False)


def landmark_columns(
    snapshot: Snapshot, movement: Movement, given: Landmarks[Any] | None
) -> LandmarkColumns | None:
    """Return these landmarks, or the world's own, as kernels read them, or None if outdated."""
    snapshot = snapshot.base or snapshot  # blocked nodes only lengthen routes
    if given is None:
        validity = snapshot.derived.get((Landmarks, movement.steps), snapshot, _own_landmarks)
    elif movement.steps == given._movement:
        validity = snapshot.derived.get(given, snapshot, _given_landmarks)
    else:
        raise InputError(
            f"these landmarks were built for {given._movement}; build them with {movement}"
        )
    return validity.measurement.columns if validity.holds else None


def renew_landmarks(world: World[Any, Any, Any], movement: Movement) -> None:
    """Have the world's own landmarks measured again, if edits have outdated them."""
    with store_of(world).hold(movement) as snapshot:
        if landmark_columns(snapshot, movement, None) is None:
            snapshot.derived.drop((Landmarks, movement.steps))
            snapshot.cache.clear()
