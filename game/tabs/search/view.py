"""Lays out the Search tab."""

from collections.abc import Callable
from functools import partial

from pathfinder.figures import legends, panes
from pathfinder.figures.boards.board import Board, Pane, Showing
from pathfinder.figures.boards.marks import paint_path, paint_waypoints
from pathfinder.figures.geometry import Rect, Space
from pathfinder.figures.phrases import say
from pathfinder.figures.searches.choices import standing
from pathfinder.figures.searches.runs import Run
from pathfinder.tracing.moments import CellState
from pathfinder.wording import amount

from ...entities.markers import Current
from ...shell import caption, chrome, course_buttons, legend, tree
from ...shell.board import BoardView
from ...shell.timeline import timeline
from ...stage.entity import Entity
from ...ui.widgets import Ui
from . import calm, panel, states
from .keys import KEYS
from .state import SearchTab

_Key = Callable[[legends.Legend, str], None]  # it lays out a legend and a readout
_KEY_HEIGHT = 3 * legend.ROW


class SearchView(BoardView):
    tab: SearchTab
    keys = KEYS
    _tree_content: Rect | None = None  # of the last layout
    _key_place = Rect(0, 0, 0, 0)  # for the legend, in a calm panel

    def lay_out_panels(self, ui: Ui, space: Space) -> None:
        search, shared = self.tab, self.shared
        if chrome.has_controls(shared):
            body = Space(space.right(chrome.PANEL_WIDTH))
            ui.painter.fill(body.rest, "panel")
            body.top(10)
            course_buttons.lay_out(ui, shared, body)
            if search.is_calm:
                self._key_place = body.bottom(_KEY_HEIGHT, 6).inset(chrome.MARGIN, 0)
            (calm if search.is_calm else panel).lay_out(ui, search, body.rest)
            bar = space.bottom(chrome.BAR_HEIGHT)
        elif search.show_tree and not search.board.has_states:  # it needs the panel's room
            bar = space.bottom(chrome.BAR_HEIGHT)
        else:
            rect, _, bar = chrome.panel_and_bar(ui, shared, space)
            panel.lay_out(ui, search, rect)
        timeline(ui, shared, bar)
        caption.lay_out(ui, shared, space)

    def lay_out_tab(self, ui: Ui, space: Space, panels: bool) -> None:
        search, moment = self.tab, self.tab.moment
        if panels and search.is_calm:
            self.panes, key = [space.rest.inset(8)], partial(legend.in_rows, ui, self._key_place)
        else:
            self.panes, foot = chrome.one_pane(space, panels)
            key = partial(legend.lay_out, ui, foot)
        if search.board.has_states and self.shared.document.has_scene:
            self._lay_out_states(ui, key if panels else None)
            return
        self._tree_content = self._lay_out_tree(ui) if search.show_tree else None
        entities: list[Entity] = []
        if moment and moment.step and not search.replay.at_end:
            entities.append(Current(moment.current))
        is_drawn_on = search.board.has_cells and self.shared.lesson.invites_edits
        click = None if is_drawn_on and search.is_calm else search.jump_to
        with self.pane(ui, self.panes[0], _showing(search), entities, click) as pane:
            _paint_paths(search, pane)
        if panels:
            readout = self._readout(ui, pane)
            if search.show_tree and not chrome.has_controls(self.shared) and not readout:
                readout = calm.sentence(search)[0]
            key(_legend(search, pane), readout)

    def _lay_out_tree(self, ui: Ui) -> Rect | None:
        search, board = self.tab, self.shared.document.board
        self.panes[0], room = panes.board_and_tree(
            self.panes[0], board, self.shared.settings.switches
        )
        hovered = self.hovered_node(ui)
        return tree.lay_out(ui, room, search.run, search.replay.step, hovered, search.jump_to)

    def _lay_out_states(self, ui: Ui, key: _Key | None) -> None:
        """Lay out a problem, whose board is its tree."""
        search, board, node = self.tab, self.tab.board, ui.controls.node
        if search.trying:
            states.lay_out_try(ui, search, search.trying, self.panes[0])
            return
        hovered = node if board.contains(node) else None
        room, large = panes.tree_and_state(self.panes[0])
        self._tree_content = None
        if not self.shared.settings.switches.blank:
            self._tree_content = tree.lay_out(
                ui, room, search.run, search.replay.step, hovered, search.jump_to
            )
        has_controls = bool(key and ui.live and chrome.has_controls(self.shared))
        self.panes = [states.lay_out_large(ui, search, large, hovered, has_controls)]
        if key and search.run and (moment := search.moment):
            parts = (
                _describe_state(moment.cell(hovered), search.run, board)
                if hovered is not None
                else []
            )
            key({legends.numbers_key(search.run): ""} | legends.OF_TREE, "   ".join(parts))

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
                parts.append(say("truth", h=amount(h), distance=amount(distance)))
            elif search.run and (moment := search.moment):
                parts += _describe_state(moment.cell(node), search.run, board)
                times = search.run.result.forest and search.run.times(node, moment.step)
                parts += [say("times", times=times)] if times else []
        return "   ".join(parts)


def _paint_paths(search: SearchTab, pane: Pane) -> None:
    if run := search.run:
        panes.paint_findings(pane, run, search.replay.step)
    if search.route:
        paint_path(pane, search.route)
    if search.walk:
        paint_path(pane, search.walk.line, search.replay.revealed)
        is_reshaped = pane.board.has_cells and search.solution.path_form != "cells"
        if is_reshaped and search.replay.revealed == 1:
            paint_waypoints(pane, search.walk.line)


def _describe_state(state: CellState, run: Run, board: Board) -> list[str]:
    return standing(run.algorithm, state, run.options.get("weight", 1), board)


def _showing(search: SearchTab) -> Showing:
    showing = Showing(h=search.solution.estimates)
    if search.run:
        showing = search.run.showing(search.replay.step, search.shared.settings.shade)
    return search.truth.over(showing) if search.show_truth and search.truth else showing


def _legend(search: SearchTab, pane: Pane) -> legends.Legend:
    if search.show_truth and not pane.switches.blank:
        return legends.of_truth(pane)
    return legends.of_search(pane, search.run, search.shared.settings.shade)


VIEW = SearchView
