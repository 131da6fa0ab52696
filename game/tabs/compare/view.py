"""Lays out the Compare tab."""

import math
from typing import Any

from ...boards.board import Board, Showing, Switches
from ...boards.marks import paint_path
from ...draw.display_list import Overlay, Shading
from ...draw.glyphs import BOLD, SMALL
from ...geometry import Rect, Space
from ...model import algorithms
from ...shell import caption, chrome
from ...shell.board import BoardView
from ...shell.timeline import timeline
from ...ui.widgets import GAP, Ui
from . import panel
from .state import CompareTab

_TITLE, _GUTTER = 26, 14


def arrange(rect: Rect, count: int, board: Board, switches: Switches) -> list[Rect]:
    """Panes in the rows and columns that show the board largest, each below its title."""

    def room(columns: int) -> tuple[float, float]:
        rows = math.ceil(count / columns)
        return (rect.width + _GUTTER) / columns - _GUTTER, (rect.height + GAP) / rows - GAP - _TITLE

    columns = max(range(1, count + 1), key=lambda n: board.fit(*room(n), switches))
    rows, (width, height) = math.ceil(count / columns), room(columns)
    across, down = board.size_at(board.fit(width, height, switches), switches)
    width = math.ceil(min(max(across, 200), max(width, 1)))
    height = math.ceil(min(max(down, 120), max(height, 1)))
    block = rect.middle(columns * (width + _GUTTER) - _GUTTER, rows * (height + _TITLE + GAP) - GAP)
    cells = [cell for row in block.rows(rows, GAP) for cell in row.columns(columns, _GUTTER)]
    return [Rect(round(cell.x), round(cell.y) + _TITLE, width, height) for cell in cells[:count]]


class CompareView(BoardView):
    tab: CompareTab
    edits = "nothing"

    def lay_out_tab(self, ui: Ui, space: Space, panels: bool) -> None:
        shared, race, board = self.shared, self.tab, self.shared.document.board
        if panels:
            body, buttons, bar = chrome.panel_and_bar(ui, shared, space)
            panel.lay_out(ui, race, body, buttons)
            timeline(ui, race, bar, board.noun)
            caption.lay_out(ui, shared, space)
            foot = space.bottom(30).inset(chrome.MARGIN, 0)
        count = 1 if race.overlay else len(race.entrants)
        self.panes = arrange(
            space.rest.inset(chrome.MARGIN, 6), count, board, shared.settings.switches
        )
        if race.overlay:
            self._overlaid(ui, self.panes[0])
        else:
            for index, rect in enumerate(self.panes):
                self._single(ui, rect, index)
        if panels:
            legend = {
                "expanded first": "first",
                "last": "last",
                "frontier": "frontier",
                "path": "path",
            }
            readout = self.describe(self.pointed_node(ui))
            chrome.legend(ui, foot, {} if race.overlay else legend, readout)

    def _title(self, entrant: dict[str, Any]) -> str:
        used, title = algorithms.relevant(entrant), algorithms.label(entrant["algorithm"])
        if used.get("weight", 1) != 1:
            title += f" × {used['weight']:g}"
        if heuristic := used.get("heuristic"):
            title += f", {self.shared.settings.heuristics.get(heuristic, heuristic)}"
        return title

    def _single(self, ui: Ui, rect: Rect, index: int) -> None:
        step, entrant, run = self.tab.replay.step, self.tab.entrants[index], self.tab.runs[index]
        head = Space(Rect(rect.x, rect.y - _TITLE, rect.width, _TITLE))
        if run:
            count = f"{min(step, run.result.expanded):,} expanded"
            ui.painter.text(count, head.right(ui.width(count, SMALL), GAP), "muted", SMALL)
        ui.painter.text(self._title(entrant), head.rest, font=BOLD)
        with self.pane(ui, rect, self.tab.showing(index)) as pane:
            if run and step >= run.result.expanded:
                paint_path(pane, run.path)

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
        with self.pane(ui, rect, Showing(overlay)) as pane:
            for index, run in enumerate(race.runs):
                if run and race.replay.step >= run.result.expanded:
                    paint_path(pane, run.path, second=index > 0)


VIEW = CompareView
