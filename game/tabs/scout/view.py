"""Lays out the Scout mode."""

import numpy as np

from pathfinder.figures.boards import query_marks
from pathfinder.figures.boards.board import Pane, Showing
from pathfinder.figures.boards.marks import paint_path
from pathfinder.figures.boards.raster import clipped
from pathfinder.figures.draw.display_list import Overlay, Shading
from pathfinder.figures.draw.pyramid import Pyramid
from pathfinder.figures.geometry import Space
from pathfinder.figures.walks import SCOUT_LEGEND

from ...shell import caption, chrome, legend
from ...shell.board import BoardView
from ...shell.timeline import timeline
from ...ui.widgets import Ui
from . import panel
from .journey import Journey
from .state import ScoutTab

_FINEST = 4  # points; zoomed out, the steps within this are one segment


class ScoutView(BoardView):
    tab: ScoutTab

    def lay_out_panels(self, ui: Ui, space: Space) -> None:
        shared = self.shared
        body, foot, bar = chrome.panel_and_bar(ui, shared, space)
        panel.lay_out(ui, self.tab, body, foot)
        timeline(ui, shared, bar)
        if shared.document.scene.stops or shared.lesson.is_true:
            caption.lay_out(ui, shared, space)

    def lay_out_tab(self, ui: Ui, space: Space, panels: bool) -> None:
        scout, journey = self.tab, self.tab.journey
        self.panes, foot = chrome.one_pane(space, panels)
        shows_best = scout.shows_best or bool(scout.stop and len(scout.stop.plan) == 1)
        with self.pane(ui, self.panes[0], Showing()) as pane:
            if journey:
                _paint_fog(pane, scout, journey)
                _paint_paths(pane, scout, journey, shows_best)
        if panels:
            readout = [self.describe(cell := self.pointed_node(ui))]
            readout += journey.fog.describe(*cell) if journey and cell else []
            entries = SCOUT_LEGEND | ({"best path": "start"} if shows_best else {})
            legend.lay_out(ui, foot, entries | query_marks.legend(pane), "   ".join(readout))


def _paint_fog(pane: Pane, scout: ScoutTab, journey: Journey) -> None:
    board, fog = scout.shared.document.cells, journey.fog

    def tint(values: Pyramid, role: str) -> None:
        board.paint_cells(pane, Overlay(Shading.TINT, values=values, tint=role))

    if journey.carried_on:
        tint(fog.gone, "wall")
    tint(fog.lit, "lit")
    if scout.shows_hidden:
        tint(fog.unknown, "fog")
    else:  # this shading is opaque wherever a value is above `hidden`
        board.paint_cells(pane, Overlay(Shading.LINE, values=fog.unknown, hidden=0.5, tint="fog"))
    if scout.shows_repair:
        tint(fog.expanded, panel.D_STAR)
    if board.links:  # it knows of them from the start
        board.links.paint_arcs(pane)


def _paint_paths(pane: Pane, scout: ScoutTab, journey: Journey, shows_best: bool) -> None:
    width = min(max(pane.viewport.scale / 8, 1.5), 3)
    if shows_best:
        _paint_steps(pane, journey.best.path, 2.4 * width, "start")
    if stage := scout.stop:
        _paint_steps(pane, journey.trail(scout.replay.step), width, "unit")
        paint_path(pane, pane.board.line(stage.plan))


def _paint_steps(pane: Pane, cells: np.ndarray, width: float, role: str) -> None:
    """Paint a line that may run back over itself, without the links, which have their arcs."""
    if len(cells) < 2:
        return
    positions, jumps = pane.board.positions(cells), pane.board.jumps(cells)
    is_kept = np.append(jumps, True) | np.append(True, jumps)
    if (spacing := int(_FINEST / pane.viewport.scale)) > 1:
        is_kept[::spacing] = True
    else:  # where it turns
        is_kept[1:-1] |= abs(np.diff(positions, 2, axis=0)).sum(axis=1) > 1e-6
    kept = np.flatnonzero(is_kept)
    points, (x, y, across, down) = pane.centres(positions[kept]), pane.viewport.pane
    ends = np.hstack([points[:-1], points[1:]])[~jumps[kept[:-1]]]
    ends = ends[clipped(ends - (x, y, x, y), (across, down))[0]]
    pane.painter.segments(ends, width + 2, "outline")
    pane.painter.segments(ends, width, role)


VIEW = ScoutView
