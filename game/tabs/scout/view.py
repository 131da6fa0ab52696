"""Lays out the Scout mode."""

from dataclasses import dataclass

import numpy as np

from ...boards import query_marks
from ...boards.board import Pane, Showing
from ...boards.grid import GridBoard
from ...boards.marks import paint_path
from ...draw.display_list import Overlay, Shading
from ...draw.pyramid import Pyramid
from ...draw.unit_art import Outfit
from ...entities.entity import Layer
from ...entities.routes import Routes
from ...geometry import Space
from ...shell import caption, chrome
from ...shell.board import BoardView
from ...shell.timeline import timeline
from ...ui.widgets import Ui
from . import fog, panel
from .journey import Journey
from .state import ScoutTab

_LEGEND = {"plan": "path", "trail": "unit", "expanded": "last", "fog": "fog"}


@dataclass
class _Unit:
    journey: Journey
    position: float  # in steps
    layer = Layer.UNITS

    def paint(self, pane: Pane) -> None:
        board, first = pane.board, max(int(self.position) - 1, 0)
        cells = self.journey.trail(int(self.position) + 1)[first:]
        points, times = board.positions(cells)[:, None], first + np.arange(len(cells))
        unit = Routes.through(points, board.jumps(cells)[:, None], times).units_at(self.position)
        query_marks.paint_robot(pane, unit.positions[0], "unit")
        unit.paint(pane, 1.3 * board.token_size(pane), [Outfit("unit")])


class ScoutView(BoardView):
    tab: ScoutTab

    def lay_out_tab(self, ui: Ui, space: Space, panels: bool) -> None:
        scout, shared, journey = self.tab, self.shared, self.tab.journey
        if not scout.applies:
            self.panes = [space.rest]
            advice = "This scene is a graph. Open a grid in Scenes, or start one in Edit."
            chrome.refusal(ui, space.rest, "A scout needs a grid.", advice)
            return
        if panels:
            body, foot, bar = chrome.panel_and_bar(ui, shared, space)
            panel.lay_out(ui, scout, body, foot)
            timeline(ui, scout, bar, "step")
            if shared.document.scene.stops or shared.lesson.is_true:
                caption.lay_out(ui, shared, space)
        self.panes, foot = chrome.one_pane(space, panels)
        units = [_Unit(journey, scout.replay.position)] if journey and scout.stage else []
        shows_best = scout.shows_best or scout.has_ended
        with self.pane(ui, self.panes[0], Showing(), units) as pane:
            if journey:
                _paint_fog(pane, scout, journey)
                _paint_paths(pane, scout, journey, shows_best)
        if panels:
            readout = [self.describe(cell := self.pointed_node(ui))]
            readout += [journey.fog.describe(*cell)] if journey and cell else []
            legend = _LEGEND | ({"best path": "start"} if shows_best else {})
            chrome.legend(ui, foot, legend | query_marks.legend(pane), "   ".join(readout))


def _paint_fog(pane: Pane, scout: ScoutTab, journey: Journey) -> None:
    assert isinstance(board := pane.board, GridBoard)

    def tint(values: Pyramid, role: str) -> None:
        board.paint_cells(pane, Overlay(Shading.TINT, values=values, tint=role))

    if journey.carried_on:
        tint(journey.fog.gone, "wall")
    tint(journey.fog.cover, "fog")
    if not scout.shows_hidden:  # a line is opaque wherever its values are above `hidden`
        between = (fog.THIN + fog.THICK) / 2 / 255
        solid = Overlay(Shading.LINE, values=journey.fog.cover, hidden=between, tint="fog")
        board.paint_cells(pane, solid)
    if scout.shows_repair:
        tint(journey.fog.repaired, "last")
    if board.links:  # it knows of them from the start
        board.links.paint_arcs(pane)


def _paint_paths(pane: Pane, scout: ScoutTab, journey: Journey, shows_best: bool) -> None:
    width = min(max(pane.lens.scale / 8, 1.5), 3)
    if shows_best:
        _paint_steps(pane, journey.best.path, 2.4 * width, "start")
    if stage := scout.stage:
        _paint_steps(pane, journey.trail(scout.replay.step), width, "unit")
        paint_path(pane, pane.board.line(stage.plan))


def _paint_steps(pane: Pane, cells: np.ndarray, width: float, role: str) -> None:
    """A line that may run back over itself. It leaves out the links, which have their arcs."""
    if len(cells) < 2:
        return
    points, jumps = pane.centres(pane.board.positions(cells)), pane.board.jumps(cells)
    # Zoomed out, the steps within a few points are one segment.
    is_kept = np.arange(len(cells)) % max(int(3 / pane.lens.scale), 1) == 0
    is_kept |= np.append(jumps, True) | np.append(False, jumps)
    kept = np.flatnonzero(is_kept)
    first, last = kept[:-1], kept[1:]
    shown = ~jumps[first] & pane.lens.sees(points[first], 2 * pane.lens.scale + 6)
    ends = np.hstack([points[first[shown]], points[last[shown]]])
    pane.painter.segments(ends, width + 2, "outline")
    pane.painter.segments(ends, width, role)


VIEW = ScoutView
