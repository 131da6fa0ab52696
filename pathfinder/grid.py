"""The grid of costs that users hold and edit."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from .errors import InputError, quoted, real_number, refusing_unknown_options
from .worlds.cells import Cell
from .worlds.grids import GridStore, are_bytes
from .worlds.hexes import HexLayout, check_layout
from .worlds.limits import MAX_COST, check_size
from .worlds.passages import Step, directions_of
from .worlds.world import NodeLike, World

_FEW = 100  # cells, which a set checks sooner than NumPy sorts them


class Grid(World[Cell, np.ndarray, np.ndarray]):
    """What each cell costs to enter.

    costs  any 2-D array-like, indexed [y, x], of positive numbers or of booleans (False is a wall).
           0, infinity, NaN and masked cells are walls. Whole costs up to 255 are the fastest.
    hex    for hexes, which lines are shifted by half a cell: rows to the right with "odd-r" or
           "even-r", and columns down with "odd-q" or "even-q". A hex has six moves.

    The array is copied. An edit happens wholly or not at all. Threads may share a grid: a search
    sees one state of it, even during an edit.

    >>> grid = Grid([[1, 0, 1], [1, 5, 1]])
    >>> grid.set_cost([(1, 0)], 2)
    >>> grid.costs.tolist()
    [[1, 2, 1], [1, 5, 1]]
    """

    _store: GridStore

    @refusing_unknown_options
    def __init__(self, costs: ArrayLike, hex: HexLayout | None = None) -> None:
        array = _as_array(costs, "costs")
        if array.ndim != 2:
            raise InputError(f"costs have shape {array.shape}; give a 2-D array of rows, [y, x]")
        check_size(array.shape[1], array.shape[0])
        self._store = GridStore(_as_costs(array), check_layout(hex))

    @property
    def costs(self) -> np.ndarray:
        """A read-only view, [y, x], with 0 for walls. It shows edits that keep its type.

        That is uint8 while every cost is a whole number up to 255, and otherwise float64.
        """
        return np.asarray(self._store.costs.data.toreadonly())

    @property
    def width(self) -> int:
        return self._store.numbering.width

    @property
    def height(self) -> int:
        return self._store.numbering.height

    @property
    def hex(self) -> HexLayout | None:
        return self._store.layout

    @property
    def links(self) -> list[tuple[Cell, Cell, float]]:
        """(a, b, cost) for each way that a link can be taken, so a two-way link is here twice."""
        cell, links = self._store.numbering.node, self._store.links.copy()
        return [(cell(a), cell(b), cost) for (a, b), cost in links.items()]

    @property
    def fences(self) -> list[tuple[Cell, Cell]]:
        """(a, b) for each move that is forbidden, so a two-way fence is here twice."""
        cell = self._store.numbering.node
        return [(cell(a), cell(b)) for a, b in self._store.fences.copy()]

    def set_cost(self, cells: ArrayLike, cost: ArrayLike) -> None:
        """Give (x, y) cells one cost, or one each."""
        indices = self._store.numbering.indices(cells, "cell")
        is_byte = type(cost) is int and 0 <= cost <= 255  # the common case, kept quick
        values = np.array(cost, np.uint8) if is_byte else _as_costs(_as_array(cost, "cost"))
        if values.shape not in ((), indices.shape):
            raise InputError(
                f"cost has shape {values.shape}; give one cost, or {len(indices)}: one a cell"
            )
        if len(indices) > _FEW or len(set(indices.tolist())) < len(indices):
            # A cell that is named twice gets its last cost.
            indices, last = np.unique(indices[::-1], return_index=True)
            values = values[::-1][last] if values.ndim else values
        self._store.edit(indices, values)

    def link(self, a: NodeLike, b: NodeLike, cost: float = 1, one_way: bool = False) -> None:
        """Add a move between any two cells, such as stairs. `cost` is its whole price, from 0.

        It can be taken unless either cell is a wall. Linking them again changes the price.

        >>> import pathfinder as pf
        >>> grid = Grid([[1, 0, 1]])
        >>> grid.link((0, 0), (2, 0), cost=3)
        >>> pf.search(grid, (2, 0), (0, 0)).cost
        3.0
        """
        steps, price = self._steps(a, b, one_way), real_number("cost", cost, 0, MAX_COST) + 0.0
        self._store.edit_passages(self._store.links, steps, [price] * len(steps))

    def fence(self, a: NodeLike, b: NodeLike, one_way: bool = False) -> None:
        """Put a thin wall between cells that share a side. `one_way` forbids only a to b."""
        self._fence(self._steps(a, b, one_way))

    def _fence(self, steps: list[Step]) -> None:
        directions = directions_of(self._store.numbering, self.hex, steps)
        self._store.edit_passages(self._store.fences, steps, directions)

    def unlink(self, a: NodeLike, b: NodeLike) -> None:
        """Remove any link between these cells, in both directions."""
        self._store.edit_passages(self._store.links, self._steps(a, b, False), [])

    def unfence(self, a: NodeLike, b: NodeLike) -> None:
        """Remove any fence between these cells, in both directions."""
        self._store.edit_passages(self._store.fences, self._steps(a, b, False), [])

    def _steps(self, a: Any, b: Any, one_way: bool) -> list[Step]:
        numbering = self._store.numbering
        step = numbering.index(a, "cell"), numbering.index(b, "cell")
        if step[0] == step[1]:
            raise InputError(f"both ends are {numbering.node(step[0])}; give two different cells")
        return [step] if one_way else [step, step[::-1]]

    def _twin(self) -> Self:
        twin, store = type(self).__new__(type(self)), self._store
        with store.lock:
            twin._store = GridStore(store.costs.copy(), store.layout)
            twin._store.links, twin._store.fences = store.links.copy(), store.fences.copy()
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        with self._store.lock:
            return assembled, (self._store.costs.copy(), self.hex, self.links, self.fences)

    def __repr__(self) -> str:
        return f"<Grid {self.width}×{self.height}{f', hex {self.hex}' * bool(self.hex)}>"


def assembled(costs: ArrayLike, layout: Any, links: list[Any], fences: ArrayLike) -> Grid:
    """Make a grid from its properties, leaving out links and fences that lie outside it."""
    grid = Grid(costs, layout)

    def is_inside(*cells: Cell) -> bool:
        return all(x < grid.width and y < grid.height for x, y in cells)

    for a, b, cost in links:
        if is_inside(a, b):
            grid.link(a, b, cost, one_way=True)
    ends = np.array(fences, int).reshape(-1, 2, 2)
    if len(ends := ends[(ends < (grid.width, grid.height)).all(axis=(1, 2))]):
        numbers = grid._store.numbering.indices(ends.reshape(-1, 2), "cell").tolist()
        grid._fence(list(zip(numbers[::2], numbers[1::2], strict=True)))
    return grid


def _as_array(values: Any, what: str) -> np.ndarray:
    try:
        array = np.asarray(np.ma.filled(values, 0))  # a masked cell is a wall
    except ValueError:
        raise InputError(f"the rows of {what} differ in length; make them all the same") from None
    if array.dtype.kind not in "biuf":
        raise InputError(f"{what} is {quoted(values)}; give positive numbers, and 0 for a wall")
    return array


def _as_costs(array: np.ndarray) -> np.ndarray:
    """Return a copy: uint8 if that will do, and otherwise float64."""
    with np.errstate(invalid="ignore"):
        whole = array.astype(np.uint8, order="C")
    if array.dtype in (np.uint8, np.bool_) or (whole == array).all():
        return whole
    costs = np.nan_to_num(array.astype(np.float64, order="C"), copy=False, posinf=0)
    if (wrong := (costs < 0) | (costs > MAX_COST)).any():
        where = np.unravel_index(wrong.argmax(), array.shape)
        place = f" at ({where[1]}, {where[0]})" if array.ndim == 2 else ""
        raise InputError(
            f"the cost{place} is {array[where]}; give a positive number up to {MAX_COST:g}, or 0 "
            "for a wall"
        )
    return costs.astype(np.uint8) if are_bytes(costs).all() else costs
