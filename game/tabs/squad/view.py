"""Lays out the Squad mode."""

from collections.abc import Callable, Iterator
from typing import Any

from arcade import key

from pathfinder.figures.boards import query_marks
from pathfinder.figures.boards.board import Showing
from pathfinder.figures.geometry import Node, Rect, Space

from ...entities.markers import Mark
from ...entities.squad import ALARM, ROLES, Squad
from ...shell import caption, chrome, legend
from ...shell.board import BoardView
from ...shell.tab import Tab
from ...shell.timeline import timeline
from ...stage.entity import Entity
from ...stage.units import State
from ...ui.bindings import Binding
from ...ui.control import Gesture, Press
from ...ui.widgets import Ui
from . import panel
from .commanding import Command
from .state import ADD, COMMAND, SquadTab

_TOOLS: dict[Any, str] = {key.S: COMMAND, key.D: ADD}
_LEGEND = {state.name.lower(): role for state, role in ROLES.items()}


def _is_squad(tab: Tab) -> bool:
    return isinstance(tab, SquadTab)


class SquadView(BoardView):
    tab: SquadTab
    keys = (
        Binding("Edit", "S, D", "Squad: command, add units", tuple(_TOOLS),
                lambda view, stroke: view.tab.pick_own_tool(_TOOLS[stroke.symbol]),
                _is_squad, meanings={}),
        Binding("Edit", "Ctrl+A", "Squad: select all", (key.A,),
                lambda view, _: view.tab.select_all(), _is_squad, control=True),
        Binding("Edit", "Delete", "Squad: remove the selected", (key.DELETE, key.BACKSPACE),
                lambda view, _: view.tab.remove(view.tab.selected), _is_squad),
    )  # fmt: skip

    def lay_out_panels(self, ui: Ui, space: Space) -> None:
        body, foot, bar = chrome.panel_and_bar(ui, self.shared, space)
        body = chrome.mode_switch(ui, self.shared, body) if foot else body
        panel.lay_out(ui, self.tab, self.tab.squad, body, foot)
        timeline(ui, self.shared, bar)
        if self.tab.has_caption or not ui.live:
            caption.lay_out(ui, self.shared, space)

    def lay_out_tab(self, ui: Ui, space: Space, panels: bool) -> None:
        tab, squad = self.tab, self.tab.squad
        self.panes, foot = chrome.one_pane(space, panels)
        with self.pane(ui, self.panes[0], Showing()) as pane:
            pointer = self.pointer_on_board(ui)
            unit = squad.unit_at(pane.viewport, pointer) if squad and pointer else None
            if squad:
                squad.paint_plans(pane, unit)
        if isinstance(gesture := ui.controls.gesture, Command) and gesture.box:
            box = gesture.box.within(self.panes[0])
            ui.painter.box(box, "clear accent")
            ui.painter.box(box, "accent", stroke=1.5)
        if panels:
            is_stuck = squad and squad.is_stuck.any()
            alarm = "cannot arrive" if is_stuck else "" if tab.march.cooperates else "collision"
            entries = _LEGEND | ({alarm: ALARM} if alarm else {})
            entries |= {"blocked (×)": "blocked"} if query_marks.blocked_in(pane.options) else {}
            readout = [self.describe(self.pointed_node(ui)), *self._describe_unit(squad, unit)]
            legend.lay_out(ui, foot, entries | pane.board.passages_legend, "   ".join(readout))

    def _describe_unit(self, squad: Squad | None, unit: int | None) -> list[str]:
        if not (squad and unit is not None and (journey := self.tab.march.journey)):
            return []
        state, goal = State(squad.units.states[unit]), tuple(journey.goals[unit].tolist())
        words = [f"unit {unit}: {state.name.lower()}"]
        if state in (State.MOVING, State.WAITING):
            due = "" if squad.is_stuck[unit] else f" at step {journey.arrivals[unit]:,}"
            words.append(f"goal {self.shared.document.board.name(goal)}{due}")
        return words

    def begin_gesture(
        self, pane: Rect, press: Press, click: Callable[[Node], object] | None
    ) -> Gesture | None:
        if self.tab.own_tool and press.button != "middle" and not press.control:
            return Command(self.tab, pane, press)
        return super().begin_gesture(pane, press, click)

    def markers(self, ui: Ui) -> Iterator[Entity]:
        """Yield the scene's start and goal only while drawing, as they cannot be painted over."""
        if not self.tab.own_tool:
            yield from super().markers(ui)
        elif (node := self.pointed_node(ui)) is not None:
            yield Mark(node, "faint")


VIEW = SquadView
