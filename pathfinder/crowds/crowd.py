"""The crowd that users hold."""

import math
from contextlib import ExitStack
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..analysis.distance_fields import DistanceField
from ..errors import InputError, quoted, real_number, refusing_unknown_options
from ..grid import Grid
from ..kernels.crowd.bins import Bins, sort_into
from ..kernels.crowd.ground import Ground
from ..kernels.crowd.limits import LIMIT, MOST_LIMITS
from ..kernels.crowd.links import take_link
from ..kernels.crowd.sight import look
from ..kernels.crowd.units import ABSENT, ARRIVED, LOWEST_RANK, WAITING, WALKING, Units
from ..kernels.crowd.walking import NOTICE, Scratch, walk
from ..query import MAX_SIDE
from ..worlds import hexes
from ..worlds.cells import as_real_points
from ..worlds.world import store_of
from .guides import movement_of
from .orders import ORDER, Orders, settled

_LONGEST_STRIDE, _LONGEST_STEP = 0.15, 0.1  # cells and seconds; a longer frame is several steps
_RADII, _SPEEDS = (0.01, MAX_SIDE / 2), (0, 1e6)


class Crowd:
    """Discs that walk to their goals at any angle, and keep out of walls and each other.

    Points are in cells, and the centre of the cell (x, y) is the point (x, y). `radius` and
    `speed`, in cells a second, are those of units that are not given their own. Ground that costs 3
    is crossed at a third of that speed. The crowd follows any edits to the grid.

    >>> import pathfinder as pf
    >>> crowd = pf.Crowd(pf.Grid([[1, 0, 1], [1, 1, 1]]))
    >>> ids = crowd.add([(0, 0)])
    >>> crowd.send(ids, (2, 0))
    >>> crowd.update(1.5)
    >>> crowd.positions.round(2).tolist(), crowd.arrived.tolist()
    ([[2.0, 0.0]], [True])
    """

    @refusing_unknown_options
    def __init__(self, grid: Grid, radius: float = 0.4, speed: float = 4) -> None:
        if not isinstance(grid, Grid):
            raise InputError(f"grid is {quoted(grid)}; a Crowd needs a Grid, such as scene.grid")
        self._grid, self._orders = grid, Orders(grid)
        self._radius, self._speed = (
            real_number("radius", radius, *_RADII),
            real_number("speed", speed, *_SPEEDS),
        )
        self._sizes_of(np.array([self._radius]))
        self._units, self._count = Units.blank(0), 0  # ids are below the count
        self._revision = self._store.revision
        self._has_news = False  # of units or orders, since the last update
        self._is_at_rest = True
        self._take_roll()

    @property
    def _store(self) -> Any:
        return store_of(self._grid)

    def __len__(self) -> int:
        return int(np.count_nonzero(self._units.state))

    def __repr__(self) -> str:
        return f"<Crowd of {len(self):,} on {self._grid!r}>"

    def add(
        self, points: ArrayLike, radius: ArrayLike | None = None, speed: ArrayLike | None = None
    ) -> np.ndarray:
        """Add a unit at each point, and return their ids. The ids of removed units are used again.

        A point in a wall gives way to the nearest open one, and units that overlap spread out.
        `radius` and `speed` are each one number, or one for each unit.
        """
        places = self._places(points, "points")
        radii = _numbers("radius", self._radius if radius is None else radius, len(places), *_RADII)
        speeds = _numbers("speed", self._speed if speed is None else speed, len(places), *_SPEEDS)
        sizes = self._sizes_of(radii)
        for size in np.unique(sizes).tolist():
            with ExitStack() as held:
                some = sizes == size
                places[some], cells = settled(self._ground(size, held), places[some], radii[some])
            if not cells.all():
                raise InputError(
                    f"the grid has no room for a unit of radius {radii[some].max():g}; give a "
                    "smaller one, or clear some walls"
                )
        ids = self._free_ids(len(places))
        units = self._units
        units.x[ids], units.y[ids] = places.real, places.imag
        units.radius[ids], units.speed[ids] = radii, speeds
        units.state[ids], units.rank[ids] = WAITING, LOWEST_RANK
        self._orders.rows["size"][ids] = sizes
        units.blocked[units.state != WALKING] = 0  # so that they make room for newcomers
        self._note_news()
        return ids

    def remove(self, ids: ArrayLike) -> None:
        """Take units away. The others keep their ids."""
        ids = self._ids(ids)
        for column in self._units:
            column[ids] = 0
        self._orders.clear(ids)
        self._note_news()

    def send(self, ids: ArrayLike, goal: ArrayLike | DistanceField[Any, Any, Any]) -> None:
        """Send units to one point, to a point each, or down a `DistanceField` of this grid.

        All that have the same point are a group, and come to rest round it. A point in a wall or
        off the map stands for the nearest open one. It is cheap to call this in every frame.
        """
        ids = self._ids(ids)
        if isinstance(goal, DistanceField):
            self._check_field(goal, ids)
            is_new = self._orders.follow(self._units, ids, goal)
        elif len(goals := self._places(goal, "goal")) in (1, len(ids)):
            is_new = self._orders.send(self._units, ids, np.broadcast_to(goals, ids.shape))
        else:
            raise InputError(
                f"there are {len(goals):,} goals for {len(ids):,} units; give one, or one for each"
            )
        if is_new:
            self._note_news()

    def update(self, seconds: float) -> None:
        """Move on by this much time. However long it is, all of it is walked in short steps."""
        seconds = real_number("seconds", seconds, 0, 1e9)
        is_edited = self._revision != self._store.revision
        if self._is_at_rest and not (self._has_news or is_edited):
            return
        self._forget_arrays()
        if self._has_news:
            self._take_roll()
        with ExitStack() as held:
            with self._store.lock:
                self._revision = self._store.revision
                grounds = {size: self._ground(size, held) for size in self._by_size}
            if is_edited:
                self._get_out_of_walls(grounds)
                self._orders.note_edit(self._units)
            if self._has_news or is_edited:
                self._orders.regroup(self._units, grounds)
            self._has_news, self._is_at_rest = False, not grounds
            if seconds and grounds:
                self._walk(grounds, seconds)

    @cached_property
    def positions(self) -> np.ndarray:
        """A read-only float64 array [id, xy]. It is NaN for an id that no unit has."""
        places = np.column_stack([self._units.x, self._units.y])[: self._count]
        places[self._units.state[: self._count] == ABSENT] = math.nan
        return _read_only(hexes.off_plane(self._grid.hex, places) if self._grid.hex else places)

    @cached_property
    def velocities(self) -> np.ndarray:
        """The same, in cells a second. On hexes they point as they would on the screen."""
        units = self._units
        return _read_only(np.column_stack([units.velocity_x, units.velocity_y])[: self._count])

    @cached_property
    def arrived(self) -> np.ndarray:
        """A read-only bool array by id: whether each has reached its goal, or its group there."""
        return _read_only(self._units.state[: self._count] == ARRIVED)

    def __getstate__(self) -> dict[str, Any]:
        """A copy of the grid counts its own revisions."""
        return vars(self) | {"_revision": -1}

    def _forget_arrays(self) -> None:
        for name in ("positions", "velocities", "arrived"):
            vars(self).pop(name, None)

    def _note_news(self) -> None:
        self._has_news = True
        self._forget_arrays()

    def _places(self, points: Any, what: str) -> np.ndarray:
        """Return one point or several as complex numbers, on the plane."""
        return hexes.on_plane(self._grid.hex, as_real_points(points, what)) @ np.array([1, 1j])

    def _ids(self, ids: Any) -> np.ndarray:
        array = np.array(list(ids) if isinstance(ids, set | range) else ids, ndmin=1)
        if array.dtype == bool and array.shape == (self._count,):
            array = np.flatnonzero(array & (self._units.state[: self._count] != ABSENT))
        if array.ndim != 1 or (array.size and array.dtype.kind not in "iu"):
            raise InputError(f"ids is {quoted(ids)}; give ids from add, or a mask such as arrived")
        array = array.astype(np.int64)
        is_known = (array >= 0) & (array < self._count)
        is_known[is_known] = self._units.state[array[is_known]] != ABSENT
        if not is_known.all():
            raise InputError(f"no unit has the id {array[~is_known][0]}; give ids from add")
        return array

    def _sizes_of(self, radii: np.ndarray) -> np.ndarray:
        sizes = np.ceil(2 * radii - 1e-9).astype(np.int64)
        if self._grid.hex and (sizes > 1).any():
            raise InputError(f"radius is {radii.max():g}; on hexes it may be at most 0.5")
        return sizes

    def _check_field(self, field: DistanceField[Any, Any, Any], ids: np.ndarray) -> None:
        movement, sizes = field._movement, self._orders.rows["size"][ids]
        if field._world is not self._grid:
            raise InputError("that field is of another grid; make one of the crowd's")
        if movement.corners != "avoid" or movement.body.is_round or len(field._closed):
            raise InputError("a crowd's field can have no corners, radius, margin or blocked")
        if len(wrong := sizes[sizes != movement.body.size]):
            raise InputError(f"those units need a field with unit_size={wrong[0]}; make one")

    def _free_ids(self, wanted: int) -> np.ndarray:
        if (missing := wanted + len(self) - len(self._units.state)) > 0:
            room = len(self._units.state)
            more = max(missing, room // 2)
            self._units = Units(*(np.pad(column, (0, more)) for column in self._units))
            self._orders.rows = np.append(self._orders.rows, np.zeros(more, ORDER))
            self._orders.clear(np.arange(room, room + more))
        ids = np.flatnonzero(self._units.state == ABSENT)[:wanted]
        self._count = max(self._count, int(ids.max(initial=-1)) + 1)
        return ids

    def _ground(self, size: int, held: ExitStack) -> Ground:
        snapshot = held.enter_context(self._store.hold(movement := movement_of(self._grid, size)))
        if (ground := snapshot.cache.get(Ground)) is None:
            sides, cheapest = (self._grid.width, self._grid.height), snapshot.summary.cheapest
            ground = snapshot.cache[Ground] = Ground(
                snapshot.true_expander(movement), *sides, (size - 1) / 2, float(cheapest or 1)
            )
        return ground

    def _take_roll(self) -> None:
        units, sizes = self._units, self._orders.rows["size"]
        self._present = np.flatnonzero(units.state)
        self._by_size = {
            size: np.flatnonzero(sizes == size)
            for size in np.flatnonzero(np.bincount(sizes[self._present])).tolist()
        }
        self._fastest = float(units.speed.max(initial=0))
        diameter = 2 * float(units.radius.max(initial=0))
        width = diameter + max(NOTICE * diameter, _LONGEST_STRIDE) + _LONGEST_STRIDE
        count, side = len(self._present), max(self._grid.width, self._grid.height)
        wrap = 1 << (4 * count + 16).bit_length()
        starts = np.empty(wrap + int((side + 3) / width) + 5, np.int32)
        self._bins = Bins(
            1 / width, wrap - 1, int(0.382 * wrap) | 1, starts, np.empty(count, np.int32)
        )
        hard, soft = np.empty((2, LIMIT * MOST_LIMITS))
        self._scratch = Scratch(hard, soft, np.empty(count + 1, np.int64))

    def _get_out_of_walls(self, grounds: dict[int, Ground]) -> None:
        units = self._units
        for size, ids in self._by_size.items():
            places, _ = settled(grounds[size], units.x[ids] + 1j * units.y[ids], units.radius[ids])
            units.x[ids], units.y[ids] = places.real, places.imag

    def _walk(self, grounds: dict[int, Ground], seconds: float) -> None:
        units, orders, bins, scratch = self._units, self._orders, self._bins, self._scratch
        fastest = self._fastest / max(min(ground.cheapest for ground in grounds.values()), 1)
        steps = math.ceil(seconds * max(fastest / _LONGEST_STRIDE, 1 / _LONGEST_STEP))
        for _ in range(steps):
            if orders.owes_paths:
                orders.plan(units, grounds)
            for size, guide, members in orders.parties:
                if look(grounds[size], guide.routes(seconds / steps), units, members):
                    orders.note_lost(units, members)
            sort_into(bins, units, self._present)
            busy = 0
            for size, members in self._by_size.items():
                busy += walk(grounds[size], units, members, bins, scratch, seconds / steps)
            for size, members in self._by_size.items() if self._store.links else ():
                first = 0
                while first := take_link(grounds[size], units, members, first, bins, scratch.near):
                    sort_into(bins, units, self._present)
            if not (busy or orders.owes_paths):
                self._is_at_rest = True
                return


def _numbers(what: str, values: Any, count: int, least: float, most: float) -> np.ndarray:
    array = np.asarray(values, object if np.ndim(values) == 0 else None)
    if array.shape not in ((), (count,)):
        raise InputError(f"{what} has shape {array.shape}; give one, or one for each of {count:,}")
    checked = [real_number(what, value, least, most) for value in array.ravel().tolist()]
    return np.broadcast_to(checked, count)


def _read_only(array: np.ndarray) -> np.ndarray:
    array.flags.writeable = False
    return array
