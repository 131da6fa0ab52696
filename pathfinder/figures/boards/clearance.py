"""The walls that a round robot's radius adds, and the costs that its margin raises."""

import numpy as np

from ...grid import Grid
from ...query import Body
from ...worlds.bodies import MARGIN_RISE, fitted, footprint, reach_of
from ...worlds.world import store_of
from ..draw.pyramid import Pyramid, mean
from ..geometry import Bounds, Cell

_WALLED, _MARGIN = 235, 130  # how opaque their tint is; a margin's fades from there


def barred_by(blocked: tuple[Cell, ...], start: Cell, body: Body) -> np.ndarray:
    """Return the positions that blocked cells keep a body from. Some may be off the grid."""
    offsets = footprint(body)
    under = set(map(tuple, (offsets + start).tolist()))  # as in a search, these do not count
    cells = np.array([cell for cell in blocked if cell not in under], int).reshape(-1, 1, 2)
    return (cells - offsets).reshape(-1, 2)


def fitted_within(grid: Grid, body: Body, bounds: Bounds) -> np.ndarray:
    """Fit a body among the walls and fences of part of a grid, as if all its ground cost 1."""
    left, top, right, bottom = bounds
    window, sides = np.s_[top:bottom, left:right], store_of(grid).fenced_sides
    is_free = (grid.costs[window] > 0).view(np.uint8)
    return fitted(is_free, body, sides if sides is None else sides[window])


class Clearance:
    """`tint` is what the ground's shader lays over the cells."""

    def __init__(self, grid: Grid, body: Body, barred: np.ndarray) -> None:
        self._body, self._barred = body, barred
        self.tint = Pyramid(self._opacity(grid, (0, 0, grid.width, grid.height)), mean)

    def _opacity(self, grid: Grid, bounds: Bounds) -> np.ndarray:
        left, top, right, bottom = bounds
        is_free = grid.costs[top:bottom, left:right] > 0
        raised = fitted_within(grid, self._body, bounds)
        barred = self._barred - (left, top)
        x, y = barred[((barred >= 0) & (barred < raised.shape[::-1])).all(axis=1)].T
        opacity = np.zeros(raised.shape, np.uint8)
        opacity[raised > 1] = np.ceil(_MARGIN * np.sqrt((raised[raised > 1] - 1) / MARGIN_RISE))
        opacity[raised == 0] = opacity[y, x] = _WALLED
        return opacity * is_free

    def note_edit(self, grid: Grid, bounds: Bounds) -> None:
        """Update the cells within an edit's reach, which depend on those within theirs."""
        reach = reach_of(self._body)[0] * np.array([-1, -1, 1, 1])
        size = grid.width, grid.height
        changed, needed = (np.clip(bounds + n * reach, 0, size * 2) for n in (1, 2))
        left, top, right, bottom = changed - np.tile(needed[:2], 2)
        opacity = self._opacity(grid, tuple(needed.tolist()))
        self.tint.patch(tuple(changed.tolist()), opacity[top:bottom, left:right])

    def describe(self, cell: Cell) -> list[str]:
        opacity = self.tint.level(0)[cell[1], cell[0]]
        if opacity == _WALLED:
            return ["too near a wall for the robot"]
        rise = MARGIN_RISE * (opacity / _MARGIN) ** 2
        return [f"about {1 + rise:.1f} times that in the margin"] if opacity else []
