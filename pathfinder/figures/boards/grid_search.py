"""What a search shows on a grid beyond the steps that expand and reach each cell."""

from functools import lru_cache

import numpy as np

from ...tracing.jumps import Jumps
from ...tracing.traces import Trace
from ..draw.display_list import Overlay, Shading
from ..draw.pyramid import Pyramid
from ..draw.tiling import Tiling
from ..geometry import Cell
from .board import Pane, Showing
from .cell_numbers import states_in_view
from .passages import Links

_DOTTED_BELOW = 8  # points a cell
_SMALL_GRID = 512**2  # cells; its steps can be copied in a frame
_MOST_LINES = 40  # from the frontier, when cells are too small for each to have its own
_MOST_JUMPS, _JUMPS_SIFTED = 1200, 8000  # the latest that are in view, and of how many


def overlay_of(pane: Pane, showing: Showing) -> Overlay:
    """Return a search's overlay, leaving out a cell that was expanded and has been reopened."""
    overlay, moment, convention = showing.overlay, showing.moment, pane.options.get("convention")
    numbered = moment is not None and pane.is_ranked
    reopens = convention and convention.reopen and overlay.shading == Shading.SEARCH
    if reopens and moment and overlay.steps and (numbered or pane.board.count <= _SMALL_GRID):
        x, y = moment.frontier.T
        cells = moment.frontier[overlay.steps.level(0)[y, x] <= overlay.now]
        cells = cells[
            pane.viewport.sees(
                pane.viewport.centres(pane.board.positions(cells)), pane.viewport.scale
            )
        ]
        if len(cells):
            overlay = overlay._replace(steps=_without(overlay.steps, frozenset(map(tuple, cells))))
    return overlay._replace(numbered=numbered)


@lru_cache(6)  # one for each pane, so that a still picture gives equal frames
def _without(steps: Pyramid, cells: frozenset[Cell]) -> Pyramid:
    (x, y), image = np.transpose(list(cells)), steps.level(0).copy()
    image[y, x] = Trace.NEVER
    return Pyramid(image)


def paint_jumps(pane: Pane, jumps: Jumps, step: int) -> None:
    """Jump points are few and far apart, so on a large map their own cells would not show."""
    cells, waiting = jumps.latest(step, _JUMPS_SIFTED)
    painter, scale, ends = pane.painter, pane.viewport.scale, pane.centres(cells)
    shown = np.flatnonzero(pane.viewport.sees(ends, scale).any(axis=1))[-_MOST_JUMPS:]
    ends, waiting = ends[shown], waiting[shown]
    if not pane.is_ranked:  # there the arrows say the same, and lines would cross the numbers
        ways = np.diff(cells[shown], axis=1)[:, 0]  # a jump goes diagonally, and then straight
        bends = pane.centres(cells[shown, 0] + np.sign(ways) * abs(ways).min(axis=1, keepdims=True))
        legs = np.vstack([np.hstack([ends[:, 0], bends]), np.hstack([bends, ends[:, 1]])])
        painter.segments(legs, min(max(scale / 8, 1.2), 2.5), "jump")
    if scale < _DOTTED_BELOW:
        for points, size, role in ((~waiting, 4, "jump"), (waiting, 6, "frontier")):
            painter.discs(ends[points, 1], size + 2, "outline")
            painter.discs(ends[points, 1], size, role)


def paint_parent_lines(
    pane: Pane, tiling: Tiling, shape: tuple[int, ...], showing: Showing, links: Links
) -> None:
    """Paint a line from each cell to its parent, which in an any-angle search may be far away."""
    if not showing.moment:
        return
    states = states_in_view(pane, tiling, shape, showing) or showing.moment.upcoming(_MOST_LINES)
    for waiting, role in ((False, "arrow"), (True, "frontier")):
        steps = [(s.parent, s.cell) for s in states if s.parent and s.in_frontier == waiting]
        ends = pane.board.positions([step for step in steps if step not in links.costs])
        pane.painter.segments(pane.viewport.centres(ends), 1.2, role)
