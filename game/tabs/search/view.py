"""Lays out the Search tab."""

from pathfinder.tracing.moments import CellState
from pathfinder.wording import amount

from ...draw.display_list import NUMBERED_FROM, Overlay, Shading
from ...geometry import Lens, Space
from ...model.algorithms import priority_sum, uses_h
from ...shell import chrome
from ...shell.board import BoardView
from ...shell.timeline import timeline
from ...ui.widgets import Ui
from . import annotations, panel
from .keys import KEYS
from .narration import name
from .state import SearchTab


class SearchView(BoardView):
    tab: SearchTab
    keys = KEYS

    def lay_out_tab(self, ui: Ui, space: Space, panels: bool) -> None:
        search = self.tab
        if panels:
            panel.lay_out(ui, search, *chrome.side_panel(ui, space))
            timeline(ui, search, space.bottom(chrome.BAR_HEIGHT))
            chrome.description(ui, self.shared, space)
        self.panes, foot = chrome.one_pane(space, panels)
        numbered = self.shared.camera.lens(self.panes[0]).scale >= NUMBERED_FROM
        overlay, entities = _overlay(search, numbered), [search.solution.walker]
        with self.pane(ui, self.panes[0], overlay, entities, search.jump_to) as lens:
            self._paint_search(ui, lens)
        if panels:
            chrome.legend(ui, foot, _legend(search, numbered), self._readout(ui))

    def _paint_search(self, ui: Ui, lens: Lens) -> None:
        search, painter = self.tab, ui.painter
        if not (search.run and search.walk and (moment := search.moment)):
            return
        if search.route:
            self.paint_path(ui, lens, search.route)
        self.paint_path(ui, lens, search.walk.line, search.replay.revealed)
        if search.solution.path_form != "cells" and search.replay.revealed == 1:
            annotations.paint_waypoints(
                painter, lens, search.walk.line, self.shared.settings.unit_size
            )
        shape, informed = self.shared.document.grid.costs.shape, uses_h(search.run.result.algorithm)
        annotations.paint_knowledge(painter, lens, moment, shape, informed)
        if moment.current and not search.replay.at_end:
            annotations.outline_cell(painter, lens, moment.current, "path")

    def _readout(self, ui: Ui) -> str:
        search, cell = self.tab, self.pointed_cell(ui)
        parts = [self.describe_cell(cell)]
        if cell and self.shared.document.grid.costs[cell[1], cell[0]]:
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
    if not (state.step or state.in_frontier):
        return [f"h {amount(state.h)}"] * uses_h(algorithm) + ["not reached yet"]
    return [
        priority_sum(algorithm, state, weight),
        f"from {name(state.parent)}" if state.parent else "no parent",
        f"expanded at step {state.step:,}" if state.step else "in the frontier",
    ]


def _overlay(search: SearchTab, numbered: bool) -> Overlay:
    if search.show_truth and search.truth:
        return Overlay(Shading.TRUTH, values=search.truth.ratios)
    if not search.run:
        return Overlay()
    layers = search.run.expanded_at, search.run.reached_at
    total = search.replay.total * search.shared.settings.shade
    return Overlay(Shading.SEARCH, *layers, now=search.replay.step, total=total, numbered=numbered)


def _legend(search: SearchTab, numbered: bool) -> dict[str, str]:
    if search.show_truth:
        return {
            "h knows nothing": "vague",
            "h is exact": "exact",
            "h overestimates (striped)": "too_high",
        }
    shaded = search.shared.settings.shade
    expanded = {"expanded first": "first", "last": "last"} if shaded else {"expanded": "last"}
    if numbered and search.run:
        key = "f above; g left, h right" if uses_h(search.run.result.algorithm) else "g above"
        return {f"{key}; arrow to the parent": "", "frontier": "frontier"} | expanded
    return expanded | {"frontier": "frontier", "path": "path", "mud": "mud", "wall": "wall"}


VIEW = SearchView
