"""Lays out the Search tab."""

import math

from pathfinder.tracing.moments import CellState
from pathfinder.wording import amount

from ...boards import climbs, query_marks
from ...boards.board import Board, Pane, Showing
from ...boards.marks import paint_path, paint_waypoints
from ...draw.display_list import Overlay, Shading
from ...entities.entity import Entity
from ...entities.markers import Current
from ...geometry import Rect, Space
from ...model.algorithms import priority_sum, ranking, uses_h
from ...model.runs import Run
from ...shell import caption, chrome, legend
from ...shell.board import BoardView
from ...shell.timeline import timeline
from ...tree import picture as tree
from ...ui.widgets import Ui
from . import panel, states, survey
from .keys import KEYS
from .state import SearchTab

_TREE_SHARE = 0.48
_BESIDE_GRAPH = 370  # points; a graph needs room for its labels, so a wider tree gives some up


class SearchView(BoardView):
    tab: SearchTab
    keys = KEYS
    _tree_content: Rect | None = None  # of the last layout

    def lay_out_tab(self, ui: Ui, space: Space, panels: bool) -> None:
        search, moment = self.tab, self.tab.moment
        if panels:
            body, foot, bar = chrome.panel_and_bar(ui, self.shared, space)
            panel.lay_out(ui, search, body, foot)
            timeline(ui, search, bar, search.board.noun)
            caption.lay_out(ui, self.shared, space)
        self.panes, foot = chrome.one_pane(space, panels)
        if search.board.has_states and self.shared.document.has_scene:
            self._lay_out_states(ui, foot if panels else None)
            return
        self._tree_content = self._lay_out_tree(ui) if search.show_tree else None
        entities: list[Entity] = [search.solution.walker]
        if moment and moment.step and not search.replay.at_end:
            entities.append(Current(moment.current))
        with self.pane(ui, self.panes[0], _showing(search), entities, search.jump_to) as pane:
            _paint_paths(search, pane)
        if panels:
            legend.lay_out(ui, foot, _legend(search, pane), self._readout(ui, pane))

    def _lay_out_tree(self, ui: Ui) -> Rect | None:
        """Lay out the tree, in room from the board's side or foot, whichever suits the board."""
        search, board = self.tab, self.shared.document.board
        switches = self.shared.settings.switches
        beside, below = Space(self.panes[0]), Space(self.panes[0])
        width = _TREE_SHARE * beside.rest.width
        width = width if board.has_cells else min(width, max(_BESIDE_GRAPH, 0.8 * width))
        rooms = {
            beside: beside.right(round(width), 10),
            below: below.bottom(round(_TREE_SHARE * below.rest.height), 10),
        }
        best = max(
            rooms, key=lambda space: board.fit(space.rest.width, space.rest.height, switches)
        )
        self.panes, growing = [best.rest], tree.of_run(search.run, search.replay.step)
        return tree.lay_out(ui, rooms[best], growing, self.hovered_node(ui), search.jump_to)

    def _lay_out_states(self, ui: Ui, foot: Rect | None) -> None:
        """Lay out a problem, whose board is its tree."""
        search, board, node = self.tab, self.tab.board, ui.controls.node
        if search.trying:
            states.lay_out_try(ui, search, search.trying, self.panes[0])
            return
        hovered = node if board.contains(node) else None
        room, large = states.split(self.panes[0])
        growing = tree.of_run(search.run, search.replay.step)
        self._tree_content = None
        if not self.shared.settings.switches.blank:
            self._tree_content = tree.lay_out(ui, room, growing, hovered, search.jump_to)
        has_controls = bool(foot and ui.live and not self.shared.appearance.presenting)
        self.panes = [states.lay_out_large(ui, search, large, hovered, has_controls)]
        if foot and search.run and (moment := search.moment):
            parts = (
                _describe_state(moment.cell(hovered), search.run, board)
                if hovered is not None
                else []
            )
            key = {board.numbers_key(ranking(search.run.algorithm)): ""}
            legend.lay_out(ui, foot, key | legend.OF_TREE, "   ".join(parts))

    def content(self) -> list[Rect]:
        panes = self.panes if self.tab.board.has_states else super().content()
        return panes + ([self._tree_content] if self._tree_content else [])

    def _readout(self, ui: Ui, pane: Pane) -> str:
        search, node, board = self.tab, self.hovered_node(ui), self.shared.document.board
        parts = [self.describe(node)]
        if node is not None and board.is_free(node):
            parts += board.describe_query(pane, node)
            if search.show_truth and (truth := search.truth):
                h, distance = (board.value(values, node) for values in (truth.h, truth.distance))
                parts.append(f"h {amount(h)}   true distance {amount(distance)}")
            elif search.run and (moment := search.moment):
                parts += _describe_state(moment.cell(node), search.run, board)
                times = search.run.result.forest and search.run.times(node, moment.step)
                parts += [f"found / done {times}"] if times else []
        return "   ".join(parts)


def _paint_paths(search: SearchTab, pane: Pane) -> None:
    if run := search.run:
        survey.paint_edges(pane, run, search.replay.step)
    if run and run.result.cycle and search.replay.at_end:
        paint_path(pane, pane.board.line(run.result.cycle))
    if search.route:
        paint_path(pane, search.route)
    if search.walk:
        paint_path(pane, search.walk.line, search.replay.revealed)
        is_reshaped = pane.board.has_cells and search.solution.path_form != "cells"
        if is_reshaped and search.replay.revealed == 1:
            paint_waypoints(pane, search.walk.line)


def _describe_state(state: CellState, run: Run, board: Board) -> list[str]:
    algorithm = run.algorithm
    if not (state.step or state.in_frontier) and state.g < math.inf:
        return [priority_sum(algorithm, state, 1), "dropped from the frontier"]
    if not (state.step or state.in_frontier):
        return ([f"h {amount(state.h)}"] if uses_h(algorithm) else []) + ["not reached yet"]
    return [
        priority_sum(algorithm, state, run.options.get("weight", 1)),
        "no parent" if state.parent is None else f"from {board.name(state.parent)}",
        f"expanded at step {state.step:,}" if state.step else "in the frontier",
    ]


def _showing(search: SearchTab) -> Showing:
    showing = Showing(h=search.solution.estimates)
    if search.run:
        showing = search.run.showing(search.replay.step, search.shared.settings.shade)
    if search.show_truth and (truth := search.truth):
        overlay = Overlay(Shading.TRUTH, values=truth.ratios)
        return showing._replace(overlay=overlay, h=truth.h, distance=truth.distance)
    return showing


def _legend(search: SearchTab, pane: Pane) -> dict[str, str]:
    board, added = pane.board, query_marks.legend(pane)
    ends = {"start": "start", "goal": "goal"}
    if pane.switches.blank:
        return ends | added | board.legend(pane.switches)
    if search.show_truth:
        return {"h knows nothing": "vague", "h is exact": "exact"} | board.truth_legend | added
    expanded = legend.expanded(search.shared.settings.shade)
    if search.run and search.run.climbs:
        added = climbs.LEGEND | added
    if search.run and search.run.jumps:
        added = {"jump": "jump"} | added
    if search.run:
        added = {f"{kind} edge": f"{kind}_edge" for kind in search.run.other_edges} | added
    if search.run and board.is_numbered(pane.viewport, pane.switches):
        key = board.numbers_key(ranking(search.run.algorithm))
        key = (
            "found / done; thick edges are the trees"
            if search.run.result.forest and not board.has_cells
            else key
        )
        return {key: "", "frontier": "frontier"} | added | expanded | pane.searched_legend
    marks = {"frontier": "frontier", "path": "path"}
    return expanded | marks | added | pane.searched_legend | ends


VIEW = SearchView
