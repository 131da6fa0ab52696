"""The Search tab: one search, replayed, with its inspector."""

import pathfinder as pf
from pathfinder.tracing.moments import CellState
from pathfinder.wording import amount

from ..board import marks
from ..board.ground import NUMBERED_FROM, SEARCH, TRUTH, Overlay
from ..model.camera import Lens
from ..model.geometry import Space
from ..model.narration import name
from ..model.search import Search
from ..ui.widgets import Ui
from . import chrome, search_panel
from .pane import describe_cell, pane, pointed_cell
from .screen import Screen


def uses_h(algorithm: str) -> bool:
    return pf.ALGORITHMS[algorithm].informed or algorithm in ("jps", "buckets")


class SearchView(Screen):
    def lay_out_tab(self, ui: Ui, space: Space, panels: bool) -> None:
        session, search = self.session, self.session.search
        if panels:
            search_panel.lay_out(ui, session, *chrome.side_panel(ui, space))
            chrome.timeline(ui, session, space.bottom(chrome.BAR_HEIGHT))
            chrome.description(ui, session, space)
        self.panes, foot = chrome.one_pane(space, panels)
        numbered = session.camera.lens(self.panes[0]).scale >= NUMBERED_FROM
        with pane(self, ui, self.panes[0], _overlay(search, numbered)) as lens:
            self._paint_search(ui, lens)
        if panels:
            chrome.legend(ui, foot, _legend(search, numbered), self._readout(ui))

    def _paint_search(self, ui: Ui, lens: Lens) -> None:
        search, painter = self.session.search, ui.painter
        if not (search.run and search.walk and (moment := search.moment)):
            return
        unit_size, revealed = search.options["unit_size"], search.replay.revealed
        if route := search.route():
            marks.paint_line(self.board, painter, lens, route, 1, unit_size)
        marks.paint_line(self.board, painter, lens, search.walk.line, revealed, unit_size)
        if search.path_form != "cells" and revealed == 1:
            marks.paint_waypoints(painter, lens, search.walk.line, unit_size)
        shape = self.session.document.grid.costs.shape
        marks.paint_knowledge(painter, lens, moment, shape, uses_h(search.run.result.algorithm))
        if moment.current and not search.replay.at_end:
            marks.outline_cell(painter, lens, moment.current, "path")

    def _readout(self, ui: Ui) -> str:
        search, cell = self.session.search, pointed_cell(ui, self.session, self.panes)
        parts = [describe_cell(self.session, cell)]
        if cell and self.session.document.grid.costs[cell[1], cell[0]]:
            if search.show_truth and search.truth:
                h, distance = (
                    values[cell[1], cell[0]]
                    for values in (search.truth.report.h, search.truth.report.distance)
                )
                parts.append(f"h {amount(h)}   true distance {amount(distance)}")
            elif search.run and (moment := search.moment):
                parts += _describe_state(
                    moment.cell(cell),
                    search.run.result.algorithm,
                    search.run.options.get("weight", 1),
                )
        return "   ".join(parts)


def _describe_state(state: CellState, algorithm: str, weight: float) -> list[str]:
    g, h, f = (amount(value) for value in (state.g, state.h, state.f))
    if not (state.step or state.in_frontier):
        return [f"h {h}"] * uses_h(algorithm) + ["not reached yet"]
    sums = (
        f"g {g} + {f'{weight:g} × ' * (weight != 1)}h {h} = f {f}"
        if uses_h(algorithm)
        else f"g {g}"
    )
    return [
        f"g {g}   f = h {h}" if algorithm == "greedy" else sums,
        f"from {name(state.parent)}" if state.parent else "no parent",
        f"expanded at step {state.step:,}" if state.step else "in the frontier",
    ]


def _overlay(search: Search, numbered: bool) -> Overlay:
    if search.show_truth and search.truth:
        return Overlay(TRUTH, values=search.truth.ratios)
    if not search.run:
        return Overlay()
    layers, total = (
        (search.run.expanded_at, search.run.reached_at),
        search.replay.total * search.shade,
    )
    return Overlay(SEARCH, *layers, now=search.replay.step, total=total, numbered=numbered)


def _legend(search: Search, numbered: bool) -> dict[str, str]:
    if search.show_truth:
        return {
            "h knows nothing": "vague",
            "h is exact": "exact",
            "h overestimates (striped)": "too_high",
        }
    expanded = {"expanded first": "first", "last": "last"} if search.shade else {"expanded": "last"}
    if numbered and search.run:
        key = "f above; g left, h right" if uses_h(search.run.result.algorithm) else "g above"
        return {f"{key}; arrow to the parent": "", "frontier": "frontier"} | expanded
    return expanded | {"frontier": "frontier", "path": "path", "mud": "mud", "wall": "wall"}
