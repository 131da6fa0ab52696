"""Lays out the Compare tab."""

import math
from typing import Any

import pathfinder as pf

from ...draw.display_list import Overlay, Shading
from ...draw.glyphs import BOLD, SMALL
from ...geometry import Rect, Space
from ...model import algorithms
from ...model.runs import Run
from ...shell import chrome
from ...shell.board import BoardView
from ...shell.timeline import timeline
from ...ui.widgets import GAP, Ui
from . import panel
from .state import CompareTab

_TITLE, _GUTTER = 26, 14


def arrange(rect: Rect, count: int, grid: pf.Grid) -> list[Rect]:
    """Panes in the rows and columns that show the grid largest, each below its title."""

    def room(columns: int) -> tuple[float, float]:
        rows = math.ceil(count / columns)
        return (rect.width + _GUTTER) / columns - _GUTTER, (rect.height + GAP) / rows - GAP - _TITLE

    columns = max(
        range(1, count + 1), key=lambda n: min(room(n)[0] / grid.width, room(n)[1] / grid.height)
    )
    rows, (width, height) = math.ceil(count / columns), room(columns)
    scale = max(min(width / grid.width, height / grid.height), 1e-3)
    scale = math.floor(scale) if scale > 6 else scale
    width = math.ceil(min(max(scale * grid.width, 200), max(width, 1)))
    height = math.ceil(min(max(scale * grid.height, 120), max(height, 1)))
    block = rect.middle(columns * (width + _GUTTER) - _GUTTER, rows * (height + _TITLE + GAP) - GAP)
    cells = [cell for row in block.rows(rows, GAP) for cell in row.columns(columns, _GUTTER)]
    return [Rect(round(cell.x), round(cell.y) + _TITLE, width, height) for cell in cells[:count]]


class CompareView(BoardView):
    tab: CompareTab
    paints = False

    def lay_out_tab(self, ui: Ui, space: Space, panels: bool) -> None:
        shared, race = self.shared, self.tab
        if panels:
            panel.lay_out(ui, race, *chrome.side_panel(ui, space))
            timeline(ui, race, space.bottom(chrome.BAR_HEIGHT))
            chrome.description(ui, shared, space)
            foot = space.bottom(30).inset(chrome.MARGIN, 0)
        count = 1 if race.overlay else len(race.entrants)
        self.panes = arrange(space.rest.inset(chrome.MARGIN, 6), count, shared.document.grid)
        if race.overlay:
            self._overlaid(ui, self.panes[0])
        else:
            for rect, entrant, run in zip(self.panes, race.entrants, race.runs, strict=True):
                self._single(ui, rect, entrant, run)
        if panels:
            legend = {
                "expanded first": "first",
                "last": "last",
                "frontier": "frontier",
                "path": "path",
            }
            readout = self.describe_cell(self.pointed_cell(ui))
            chrome.legend(ui, foot, {} if race.overlay else legend, readout)

    def _title(self, entrant: dict[str, Any]) -> str:
        used, title = algorithms.relevant(entrant), algorithms.label(entrant["algorithm"])
        if used.get("weight", 1) != 1:
            title += f" × {used['weight']:g}"
        if used.get("heuristic"):
            title += f", {self.shared.settings.heuristics[used['heuristic']]}"
        return title

    def _single(self, ui: Ui, rect: Rect, entrant: dict[str, Any], run: Run | None) -> None:
        step, overlay = self.tab.replay.step, Overlay()
        head = Space(Rect(rect.x, rect.y - _TITLE, rect.width, _TITLE))
        if run:
            count = f"{min(step, run.result.expanded):,} expanded"
            ui.painter.text(count, head.right(ui.width(count, SMALL), GAP), "muted", SMALL)
            total = run.result.expanded * self.shared.settings.shade
            overlay = Overlay(
                Shading.SEARCH, run.expanded_at, run.reached_at, now=step, total=total
            )
        ui.painter.text(self._title(entrant), head.rest, font=BOLD)
        with self.pane(ui, rect, overlay) as lens:
            if run and step >= run.result.expanded:
                self.paint_path(ui, lens, run.path)

    def _overlaid(self, ui: Ui, rect: Rect) -> None:
        race, (one, other) = self.tab, self.tab.runs
        first, second = (self._title(entrant) for entrant in race.entrants)
        legend = {
            f"only {first}": "only_first",
            f"only {second} (striped)": "only_second",
            "both": "both",
            "first path": "path",
            "second path": "unit",
        }
        chrome.legend(ui, Rect(rect.x, rect.y - _TITLE, max(rect.width, 420), _TITLE), legend)
        overlay = (
            Overlay(Shading.DIFFERENCE, one.expanded_at, other.expanded_at, now=race.replay.step)
            if one and other
            else Overlay()
        )
        with self.pane(ui, rect, overlay) as lens:
            for index, run in enumerate(race.runs):
                if run and race.replay.step >= run.result.expanded:
                    self.paint_path(ui, lens, run.path, second=index > 0)


VIEW = CompareView
