"""The grid of costs that users hold and edit."""

import threading
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .errors import InputError, quoted, whole_number
from .searching.workspace import Workspace
from .worlds.cells import Shape
from .worlds.limits import MAX_SIDE, check_size
from .worlds.snapshots import Layout


class Grid:
    """What each cell costs to enter: 0 is a wall, and open cells cost 1 to 255.

    `costs` is any 2-D array-like, indexed [y, x], of such numbers or of booleans (True is open).
    It is copied. Threads may share a grid: a search sees one state of it, even during an edit.

    >>> grid = Grid([[1, 0, 1], [1, 5, 1]])
    >>> grid.set_cost([(1, 0)], 2)
    >>> grid.costs.tolist()
    [[1, 2, 1], [1, 5, 1]]
    """

    def __init__(self, costs: ArrayLike) -> None:
        array = _as_array(costs, "costs")
        if array.ndim != 2:
            raise InputError(f"costs have shape {array.shape}; give a 2-D array of rows, [y, x]")
        check_size(array.shape[1], array.shape[0])
        self._costs = _as_costs(array)
        self._shape = Shape(array.shape[1], array.shape[0])
        self._derived: Layout | None = Layout(self._shape, self._costs)
        self._lock = threading.RLock()
        self._idle: list[Workspace] = []
        self._placements: dict[int, Grid] = {}

    @property
    def costs(self) -> np.ndarray:
        """A read-only uint8 view, [y, x]. It shows later edits."""
        return np.asarray(self._costs.data.toreadonly())

    @property
    def _layout(self) -> Layout:
        with self._lock:
            self._derived = self._derived or Layout(self._shape, self._costs)
            return self._derived

    @property
    def width(self) -> int:
        return self._shape.width

    @property
    def height(self) -> int:
        return self._shape.height

    def set_cost(self, cells: ArrayLike, cost: ArrayLike) -> None:
        """Give (x, y) cells one cost, or one each. It happens wholly or not at all."""
        indices = self._shape.indices(cells, "cell")
        values = _as_costs(_as_array(cost, "cost"))
        if values.shape not in ((), indices.shape):
            raise InputError(
                f"cost has shape {values.shape}; give one cost, or {len(indices)}: one a cell"
            )
        indices, last = np.unique(indices[::-1], return_index=True)
        values = values[::-1][last] if values.ndim else np.full(len(indices), values)
        with self._lock:
            changed = self._layout.costs[indices] != values
            if changed.any():
                self._edit(indices[changed], values[changed])

    def _edit(self, indices: np.ndarray, values: np.ndarray) -> None:
        layout, fittings, points = self._layout, self._placements, self._shape.points(indices)
        # Set aside, so that an interrupt leaves them missing and never wrong.
        self._derived, self._placements = None, {}
        self._costs[points[:, 1], points[:, 0]] = values
        if layout.readers:
            layout = layout.copy()  # running searches keep the state they began with
        layout.edit(indices, values)
        # A few cells may be far apart; many are usually one stroke.
        patches = list(points[:, None]) if len(points) <= 16 else [points]
        for size, fitting in fittings.items():
            refits = (self._refitted(fitting, size, patch) for patch in patches)
            cells, costs = zip(*refits, strict=True)
            fitting.set_cost(np.vstack(cells), np.concatenate(costs))
        self._derived, self._placements = layout, fittings

    def _refitted(
        self, fitting: "Grid", size: int, edited: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """The placements of a unit that these cells have changed, and their new costs."""
        left, top = np.maximum(edited.min(axis=0) - size + 1, 0)
        right, bottom = edited.max(axis=0) + 1
        near = _fitting(self._costs[top : bottom + size, left : right + size], size)
        near = near[: bottom - top, : right - left]
        y, x = np.nonzero(near != fitting._costs[top:bottom, left:right])
        return np.column_stack([x + left, y + top]), near[y, x]

    def _borrow(self) -> Workspace:
        """A workspace that holds the current state still until its `with` block ends."""
        with self._lock:
            workspace = self._idle.pop() if self._idle else Workspace(self._shape, self._idle)
            workspace.hold(self._layout)
        return workspace

    def _borrow_several(self, count: int) -> list[Workspace]:
        """Workspaces that all hold the same state."""
        with self._lock:
            return [self._borrow() for _ in range(count)]

    def __reduce__(self) -> tuple[type, tuple[np.ndarray]]:
        with self._lock:
            return Grid, (self._costs.copy(),)

    def __repr__(self) -> str:
        return f"<Grid {self.width}×{self.height}>"


def placements(grid: Any, unit_size: Any = 1) -> Grid:
    """The grid on which a square unit moves as a point: open where its top-left cell can be."""
    if not isinstance(grid, Grid):
        raise InputError(
            f"grid is {quoted(grid)}; give a Grid, such as pf.Grid(costs) or scene.grid"
        )
    if type(unit_size) is int and unit_size == 1:
        return grid
    size = whole_number("unit_size", unit_size, 1, MAX_SIDE)
    with grid._lock:
        if size not in grid._placements:
            fitting = Grid(_fitting(grid._costs, size))
            # Landmarks know their grid by its shape, and a point's bounds hold for any unit.
            fitting._shape = fitting._layout.shape = grid._shape
            grid._placements[size] = fitting
        return grid._placements[size]


def shelve(grid: Grid) -> None:
    """Free the working memory of a grid that is kept but no longer searched."""
    with grid._lock:
        grid._idle.clear()
        for fitting in grid._placements.values():
            shelve(fitting)


def _fitting(costs: np.ndarray, size: int) -> np.ndarray:
    fits, covered = costs != 0, 1
    while covered < size:
        shift = min(covered, size - covered)
        for view in (fits, fits.T):
            view[:-shift] &= view[shift:]
            view[-shift:] = False
        covered += shift
    return costs * fits


def _as_array(values: Any, what: str) -> np.ndarray:
    try:
        array = np.asarray(np.ma.filled(values, 0))  # a masked cell is a wall
    except ValueError:
        raise InputError(f"the rows of {what} differ in length; make them all the same") from None
    if array.dtype.kind not in "biuf":
        raise InputError(f"{what} is {quoted(values)}; give whole numbers from 0 to 255")
    return array


def _as_costs(array: np.ndarray) -> np.ndarray:
    with np.errstate(invalid="ignore"):
        costs = array.astype(np.uint8, order="C")
    if array.dtype not in (np.uint8, np.bool_) and (wrong := costs != array).any():
        where = np.unravel_index(wrong.argmax(), array.shape)
        place = f" at ({where[1]}, {where[0]})" if array.ndim == 2 else ""
        raise InputError(
            f"the cost{place} is {array[where]}; give a whole number from 0 (a wall) to 255"
        )
    return costs
