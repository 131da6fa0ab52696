"""Lays out the Practice mode."""

import re
from functools import partial

from arcade import key

from pathfinder.classroom.drills.drill import Drill
from pathfinder.classroom.drills.kinds import KINDS
from pathfinder.classroom.drills.practice import SYLLABUS
from pathfinder.figures import drills
from pathfinder.figures.boards.board import Board
from pathfinder.figures.draw.display_list import RIGHT
from pathfinder.figures.draw.glyphs import BODY, BOLD, TITLE
from pathfinder.figures.geometry import Point, Rect, Space

from ...shell import choices, chrome, course_buttons, legend
from ...shell.board import CONTROL
from ...shell.tab import Tab
from ...shell.view import TabView
from ...ui.bindings import Binding
from ...ui.control import Click, Control, Gesture, Press
from ...ui.order import next_spot
from ...ui.widgets import GAP, RADIUS, ROW, Ui
from .state import PracticeTab

_CARD_HEIGHT, _BUTTON = 136, 96
_PROMPT = BODY._replace(size=16)
_KIND = "The kind of drill. In a mixture, those that you get wrong come more often."
_KNOWN = "The algorithms that you have met. It follows your lessons, until you choose."


def _is_finished(tab: Tab) -> bool:
    return isinstance(tab, PracticeTab) and bool(tab.drill) and not tab.ask


class PracticeView(TabView):
    tab: PracticeTab
    keys = (
        Binding("Replay", "Space", "Practice: the next drill", (key.SPACE, key.ENTER),
                lambda view, _: view.tab.play(), _is_finished, meanings={}),
    )  # fmt: skip

    @property
    def is_landscape(self) -> bool:
        return False

    def lay_out_panels(self, ui: Ui, space: Space) -> None:
        tab, (body, foot) = self.tab, chrome.side_panel(ui, space)
        body = chrome.mode_switch(ui, self.shared, body)
        with ui.scrolling("Practice panel", body, chrome.MARGIN) as panel:
            kinds = {None: "A mixture"} | {name: kind.title for name, kind in KINDS.items()}
            place = ui.labelled(panel, "Drills", hint=_KIND)
            ui.dropdown(place, "Drills", kinds, tab.kind, tab.choose_kind, hint=_KIND)
            place, parts = ui.labelled(panel, "Algorithms", hint=_KNOWN), {n: n for n in SYLLABUS}
            ui.dropdown(place, "Algorithms", parts, tab.syllabus, tab.choose_syllabus, hint=_KNOWN)
            self._lay_out_scores(ui, panel)
            if tab.drill:
                panel.top(GAP)
                ui.heading(panel, "The rules")
                for rule in re.split(r"(?<=\.) ", tab.drill.rules):
                    ui.paragraph(panel, rule, "text", BODY)
                    panel.top(5)
        if self.shared.course.has_more:
            course_buttons.onwards(ui, self.shared, foot, is_main=False)

    def _lay_out_scores(self, ui: Ui, space: Space) -> None:
        ui.heading(space, "Right at the first try", "A drill is right if it had no wrong click.")
        for name, kind in KINDS.items():
            row, record = space.top(19), self.tab.records.get(name)
            role = "text" if self.tab.drill and self.tab.drill.kind == name else "muted"
            ui.painter.text(kind.title, row, role)
            score = f"{record.right:,} of {record.tried:,}" if record else "–"
            ui.painter.text(score, row, role, align=RIGHT)

    def lay_out_tab(self, ui: Ui, space: Space, panels: bool) -> None:
        drill, board = self.tab.drill, self.tab.board
        space.top(12)
        card = space.top(_CARD_HEIGHT, 8).inset(chrome.MARGIN, 0)
        foot = space.bottom(34).inset(chrome.MARGIN, 0)
        self.panes = [space.rest.inset(chrome.MARGIN, 0)]
        ui.painter.box(card, "panel", RADIUS)
        if drill and board:
            self._lay_out_question(ui, drill, Space(card.inset(14, 10)))
            self._lay_out_board(ui, drill, board, self.panes[0])
            ground = {"wall": "wall", "mud": "mud"} if board.has_cells else {}
            legend.lay_out(ui, foot, {"start": "start", "goal": "goal"} | ground)

    def _lay_out_question(self, ui: Ui, drill: Drill, space: Space) -> None:
        tab, ask, side = self.tab, self.tab.ask, Space(space.right(_BUTTON, 14))
        label, hint = "Skip" if ask else "Next drill", "Go on to a new drill."
        ui.button(side.top(ROW, GAP), label, tab.play, on=not ask, hint=hint)
        if ask:
            hint = "Show this answer. The drill then counts as wrong."
            ui.button(side.top(ROW), "Tell me", tab.tell, hint=hint)
        ui.paragraph(space, drill.task, "text", TITLE, 2)
        space.top(4)
        if ask:
            # With one or two, the count would tell a heuristic's verdict.
            count = f"{tab.answered + 1} of {len(drill.asks)}: " if drill.asks[2:] else ""
            ui.paragraph(space, count + ask.prompt, "accent", _PROMPT, 1)
            choices.lay_out(ui, space, [(text, partial(tab.answer, text)) for text in ask.choices])
        else:
            verdict = ("Correct!", "good") if tab.is_flawless else ("Finished", "accent")
            ui.paragraph(space, *verdict, BOLD._replace(size=16))
        space.top(2)
        text, role = (tab.remark, "warning") if ask else (drill.key, "text")
        ui.paragraph(space, text, role, BODY, int(space.rest.height // 19) or 1)

    def _lay_out_board(self, ui: Ui, drill: Drill, board: Board, rect: Rect) -> None:
        tab, ask = self.tab, self.tab.ask
        pane = drills.paint(ui.painter, rect, drill, board, tab.badges)
        if not ask:
            return
        if ask.choices:
            if ask.about is not None:
                board.mark(pane, ask.about, "accent")
            return
        node_at = partial(board.node_at, pane.viewport)
        centres = pane.viewport.centres(board.positions(sorted([ask.right, *ask.objections])))

        def press(press: Press) -> Gesture | None:
            return Click(rect, partial(tab.answer, node_at(press.point)))

        def steer(point: Point | None, way: Point) -> Point:
            return next_spot(centres, point or rect[:2], way)

        is_pointed_at = ui.add(Control(CONTROL, rect, press, steer=steer))
        pointed = node_at(ui.controls.pointer) if is_pointed_at and ui.controls.pointer else None
        for node, role in ((pointed, "ink"), (tab.refused, "warning")):
            if node is not None:
                board.mark(pane, node, role)


VIEW = PracticeView
