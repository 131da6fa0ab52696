"""The grid of costs that users hold and edit."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .errors import InputError, quoted
from .worlds.cells import Cell
from .worlds.grids import GridStore
from .worlds.limits import check_size
from .worlds.world import World


class Grid(World[Cell, np.ndarray, np.ndarray]):
    """What each cell costs to enter: 0 is a wall, and open cells cost 1 to 255.

    `costs` is any 2-D array-like, indexed [y, x], of such numbers or of booleans (True is open).
    It is copied. Threads may share a grid: a search sees one state of it, even during an edit.

    >>> grid = Grid([[1, 0, 1], [1, 5, 1]])
    >>> grid.set_cost([(1, 0)], 2)
    >>> grid.costs.tolist()
    [[1, 2, 1], [1, 5, 1]]
    """

    _store: GridStore

    def __init__(self, costs: ArrayLike) -> None:
        array = _as_array(costs, "costs")
        if array.ndim != 2:
            raise InputError(f"costs have shape {array.shape}; give a 2-D array of rows, [y, x]")
        check_size(array.shape[1], array.shape[0])
        self._store = GridStore(_as_costs(array))

    @property
    def costs(self) -> np.ndarray:
        """A read-only uint8 view, [y, x]. It shows later edits."""
        return np.asarray(self._store.costs.data.toreadonly())

    @property
    def width(self) -> int:
        return self._store.numbering.width

    @property
    def height(self) -> int:
        return self._store.numbering.height

    def set_cost(self, cells: ArrayLike, cost: ArrayLike) -> None:
        """Give (x, y) cells one cost, or one each. It happens wholly or not at all."""
        indices = self._store.numbering.indices(cells, "cell")
        values = _as_costs(_as_array(cost, "cost"))
        if values.shape not in ((), indices.shape):
            raise InputError(
                f"cost has shape {values.shape}; give one cost, or {len(indices)}: one a cell"
            )
        if len(indices) > 1:  # a cell that is named twice gets its last cost
            indices, last = np.unique(indices[::-1], return_index=True)
            values = values[::-1][last] if values.ndim else values
        self._store.edit(indices, values)

    def __reduce__(self) -> tuple[type, tuple[np.ndarray]]:
        return Grid, (self._store.copy_of_costs(),)

    def __repr__(self) -> str:
        return f"<Grid {self.width}×{self.height}>"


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
