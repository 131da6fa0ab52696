"""The landmark (ALT) heuristic: true distances to a few nodes bound all the others."""

import math
from collections.abc import Callable
from typing import Any, Generic

import numpy as np

from ..errors import InputError, whole_number
from ..kernels.grid_flood import Metric
from ..kernels.landmark_edits import TableMoves
from ..query import Corners, Movement, Moves, check_movement
from ..worlds.derived import Edit
from ..worlds.graphs import GraphSnapshot
from ..worlds.square_grids import GridSnapshot
from ..worlds.world import Path, Snapshot, World, store_of
from .landmark_table import FARTHEST, LandmarkTable
from .regions import largest_region

_MAX_BYTES = 2**32
_DEFAULT_COUNT = 16


class _Distances:
    """To the landmarks of one kind of snapshot. A graph's never change, and a grid's are mended."""

    def __init__(self, snapshot: Any, key: tuple[type, Movement, int]) -> None:
        _, movement, count = key
        self._kind = type(snapshot)
        measure: Any = _on_plain_grid if self._kind is GridSnapshot else _on_any_world
        self.nodes, self.table, world = measure(snapshot, movement, count)
        if self._kind is not GraphSnapshot:
            self.table = LandmarkTable(snapshot, world, self.table, count)

    def copy(self) -> "_Distances":
        return self

    def mended(self, snapshot: Any, edit: Edit | None) -> "_Distances | None":
        """With no edit, anything may have changed."""
        if type(snapshot) is not self._kind:
            return None
        is_graph = self._kind is GraphSnapshot
        return self if is_graph or self.table.take_in(snapshot, edit and edit.cells) else None


def _blank(nodes: int, count: int, mirrored: bool, dtype: type) -> np.ndarray:
    each = nodes * np.dtype(dtype).itemsize * (1 if mirrored else 2)
    if count * each > _MAX_BYTES:
        raise InputError(
            f"{count} landmarks would take more than 4 GiB here; use at most {_MAX_BYTES // each}"
        )
    return np.zeros((nodes, count if mirrored else 2 * count), dtype)


def _spread(
    region: np.ndarray, count: int, columns: np.ndarray, flood: Callable[..., np.ndarray]
) -> np.ndarray:
    """Choose each landmark as far as can be from the rest, and fill in its columns."""
    chosen, nearest = [], flood(region[:1], False)[region]
    for column in range(count if len(region) else 0):
        landmark = region[[nearest.argmax()]]
        columns[:, column] = distance = flood(landmark, False)
        nearest = np.minimum(nearest, distance[region]) if column else distance[region]
        if columns.shape[1] > count:
            columns[:, count + column] = -flood(landmark, True)
        chosen.append(landmark[0])
    return np.array(chosen, np.int64)


def _on_plain_grid(
    snapshot: GridSnapshot, movement: Movement, count: int
) -> tuple[np.ndarray, np.ndarray, TableMoves]:
    mirrored = movement.moves == 4 or snapshot.uniform
    columns = _blank(snapshot.numbering.count, count, mirrored, np.int32)
    bits = 0 if movement.moves == 4 else 10
    diagonal = math.floor(math.sqrt(2) * 2**bits)  # rounded down, so that no bound is too high

    def flood(sources: np.ndarray, outward: bool) -> np.ndarray:
        distance = snapshot.field(movement, sources, Metric(bits, diagonal, outward)).distance
        return np.minimum(distance, FARTHEST, out=distance)

    chosen = _spread(largest_region(snapshot, movement), count, columns, flood)
    return chosen, columns, TableMoves(snapshot.square_grid(movement), 2**bits, diagonal, mirrored)


def _on_any_world(
    snapshot: Snapshot, movement: Movement, count: int
) -> tuple[np.ndarray, np.ndarray, Any]:
    columns = _blank(snapshot.numbering.count, count, False, np.float64)
    steps = snapshot.expander(movement)

    def flood(sources: np.ndarray, outward: bool) -> np.ndarray:
        distance = snapshot.distances_along(steps, sources, outward)[0]
        return np.minimum(distance, distance.max(where=distance < math.inf, initial=0))

    return _spread(largest_region(snapshot, movement), count, columns, flood), columns, steps


def _shape_of(snapshot: Any) -> object:
    """What a world must share with another, for its landmarks to be of use there."""
    if isinstance(snapshot, GraphSnapshot):
        return snapshot.digest()
    return snapshot.numbering.width, snapshot.numbering.height, snapshot.layout


class Landmarks(Generic[Path]):
    """A heuristic that knows about walls and costs and never overestimates. Pass as `heuristic=`.

    The landmarks are spread over the world's largest region, each as far as can be from the rest.
    On a grid they take 4 bytes a cell each, or 8 with 8 moves over mixed costs; on a graph, or
    a grid with fractional costs, hexes, links or fences, 16. New walls, fences and higher costs
    leave them valid. After any other edit, each search mends them a little, and still finds a
    cheapest path. Once pickled, they serve any equal graph or grid of the same size.
    """

    def __init__(
        self,
        grid: World[Any, Path, Any],
        count: int = _DEFAULT_COUNT,
        *,
        moves: Moves = 4,
        corners: Corners = "avoid",
    ) -> None:
        store, movement = store_of(grid), check_movement(moves, corners)
        self._key = _Distances, movement, whole_number("count", count, 1, 64)
        self._numbering, self._is_bound = store.numbering, True
        with store.hold(movement) as snapshot:
            self._shape, self._distances = _shape_of(snapshot), _Distances(snapshot, self._key)

    @property
    def cells(self) -> Path:
        """Where the landmarks are, in the form of a path."""
        return self._numbering.nodes(self._distances.nodes)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_is_bound": False}  # its world may be pickled apart from it


def with_landmarks(
    heuristic: Any, snapshot: Any, movement: Movement, given: Landmarks[Any] | None
) -> tuple[Any, LandmarkTable | None]:
    """Add these landmarks, or the world's default ones, to the kernels' form of a heuristic.

    Also returns their table if it is being mended. The heuristic is then for one search only.
    """
    snapshot = snapshot.base or snapshot  # blocked nodes only lengthen routes
    key, build = _recipe(movement, given)
    while True:
        table = snapshot.derived.get(key, snapshot, build).table
        if not isinstance(table, LandmarkTable):
            return heuristic._replace(landmarks=table), None
        if guided := table.guide(heuristic):
            return guided[0], None if guided[1] else table
        snapshot.derived.drop(key)  # an interrupt has left it half mended


def _recipe(movement: Movement, given: Landmarks[Any] | None) -> tuple[Any, Any]:
    """The key of the distances among what is derived from a snapshot, and what builds them."""
    if given is None:
        return (_Distances, movement.steps, _DEFAULT_COUNT), _Distances
    if movement.steps != given._key[1]:
        raise InputError(
            f"these landmarks were built for {given._key[1]}; build them with {movement}"
        )

    def adopt(snapshot: Any, key: object) -> _Distances:
        if snapshot.numbering is not given._numbering and (
            given._is_bound or _shape_of(snapshot) != given._shape
        ):
            kind = "graph" if isinstance(snapshot, GraphSnapshot) else "grid"
            raise InputError(
                f"these landmarks were built for another {kind}; build them for this one"
            )
        known = given._distances.mended(snapshot, None) or _Distances(snapshot, given._key)
        given._distances = known
        return known

    return given, adopt
