"""Lays out the Compare tab."""

import math

import numpy as np
from arcade import key

from pathfinder.wording import amount

from ...boards import climbs, query_marks
from ...boards.board import Board, Pane, Showing, Switches
from ...boards.marks import paint_path
from ...draw.display_list import NUMBERED_FROM, Overlay, Shading
from ...draw.glyphs import BOLD, SMALL
from ...entities.entity import Entity
from ...geometry import Rect, Space
from ...model.algorithms import is_any_angle
from ...model.runs import Run
from ...shell import caption, chrome
from ...shell.board import BoardView
from ...shell.timeline import timeline
from ...ui.bindings import Binding
from ...ui.widgets import GAP, Ui
from . import panel, verdict
from .state import CompareTab

_TITLE, _GUTTER = 26, 14


def arrange(
    rect: Rect, count: int, board: Board, switches: Switches, fill: bool = False
) -> list[Rect]:
    """Panes in the rows and columns that show the board largest, each below its title.

    They are no larger than the whole board needs, unless they are to `fill` the room.
    """

    def room(columns: int) -> tuple[float, float]:
        rows = math.ceil(count / columns)
        return (rect.width + _GUTTER) / columns - _GUTTER, (rect.height + GAP) / rows - GAP - _TITLE

    columns = max(range(1, count + 1), key=lambda n: board.fit(*room(n), switches))
    rows, (width, height) = math.ceil(count / columns), room(columns)
    fitted = board.size_at(board.fit(width, height, switches), switches)
    across, down = (width, height) if fill else fitted
    width = math.ceil(min(max(across, 200), max(width, 1)))
    height = math.ceil(min(max(down, 120), max(height, 1)))
    block = rect.middle(columns * (width + _GUTTER) - _GUTTER, rows * (height + _TITLE + GAP) - GAP)
    cells = [cell for row in block.rows(rows, GAP) for cell in row.columns(columns, _GUTTER)]
    return [Rect(round(cell.x), round(cell.y) + _TITLE, width, height) for cell in cells[:count]]


def _progress(run: Run, step: int) -> list[str]:
    """How far it has come, in fewer and fewer words."""
    step = min(step, run.result.expanded)
    bound = f"bound {amount(run.rounds.round_at(step).bound, 1)}" if run.rounds else ""
    counts = [f"{step:,} expanded", f"{step:,}"]
    return [f"{bound}  ·  {count}" for count in counts] + [bound] if bound else counts


class CompareView(BoardView):
    tab: CompareTab
    edits = "nothing"
    keys = (
        Binding("Replay", "J", "Jump to your mistake", (key.J,),
                lambda view, _: view.go_to_mistake(), lambda tab: tab.judges_code),
    )  # fmt: skip

    def go_to_mistake(self) -> None:
        """Go to the step, and near enough to read the numbers of the nodes that it is about."""
        if not (found := self.tab.verdict) or not found.step:
            return
        self.tab.replay.seek(found.step)
        camera, board, pane = self.shared.camera, self.shared.document.board, self.panes[0]
        if found.mistake and (camera.zoom > 1 or not board.is_numbered(camera.lens(pane))):
            nodes = [node for node in (found.mistake.node, found.mistake.rival) if node is not None]
            positions = board.positions(nodes) + 0.5
            roomiest = (np.array(pane[2:]) / (np.ptp(positions, axis=0) + 1.3)).min().item()
            scale = min(roomiest, NUMBERED_FROM if board.has_cells else board.largest_scale)
            camera.zoom = max(camera.zoom * (scale + 0.01) / camera.lens(pane).scale, 1)
            camera.look_at(*positions.mean(axis=0).tolist())
            if camera.zoom == 1:
                camera.fit()

    def _marks(self, index: int | None) -> list[Entity]:
        """From the step before the mistake, when both nodes are still waiting."""
        mistake = self.tab.verdict.mistake if self.tab.verdict else None
        if mistake and index == self.tab.judged and self.tab.replay.step >= mistake.step - 1:
            return [verdict.MistakeMarks(mistake)]
        return []

    def lay_out_tab(self, ui: Ui, space: Space, panels: bool) -> None:
        shared, race, board = self.shared, self.tab, self.shared.document.board
        if panels:
            body, buttons, bar = chrome.panel_and_bar(ui, shared, space)
            panel.lay_out(ui, race, body, buttons)
            timeline(ui, race, bar, board.noun)
            if race.judged is None:
                caption.lay_out(ui, shared, space)
            elif not shared.settings.switches.blank:
                verdict.banner(ui, race, space, self.go_to_mistake)
            foot = space.bottom(30).inset(chrome.MARGIN, 0)
        count = 1 if race.overlay else len(race.entrants)
        is_close = race.judged is not None and shared.camera.zoom > 1  # as on going to a mistake
        self.panes = arrange(
            space.rest.inset(chrome.MARGIN, 6), count, board, shared.settings.switches, is_close
        )
        if race.overlay:
            pane = self._overlaid(ui, self.panes[0])
        else:
            for index, (rect, title) in enumerate(zip(self.panes, race.titles(), strict=True)):
                pane = self._single(ui, rect, index, title)
        if panels:
            legend = {
                "expanded first": "first",
                "last": "last",
                "frontier": "frontier",
                "path": "path",
            }
            node = self.pointed_node(ui)
            readout = [
                self.describe(node),
                *([] if node is None else board.describe_query(pane, node)),
            ]
            if any(run and run.climbs for run in race.runs):
                legend |= climbs.LEGEND
            legend = ({} if race.overlay else legend) | query_marks.legend(pane)
            chrome.legend(ui, foot, legend, "   ".join(readout))

    def _single(self, ui: Ui, rect: Rect, index: int, title: str) -> Pane:
        step, run = self.tab.replay.step, self.tab.runs[index]
        head = Space(Rect(rect.x, rect.y - _TITLE, rect.width, _TITLE))
        if run:
            spare = rect.width - ui.width(title, BOLD) - GAP
            fitting = (text for text in _progress(run, step) if ui.width(text, SMALL) <= spare)
            if text := next(fitting, ""):
                ui.painter.text(text, head.right(ui.width(text, SMALL), GAP), "muted", SMALL)
        fits = ui.width(title, BOLD) <= head.rest.width
        ui.painter.text(title, head.rest, font=BOLD if fits else BOLD._replace(size=11))
        any_angle = bool(run and is_any_angle(run.bookkeeper))
        showing = self.tab.showing(index)._replace(any_angle=any_angle)
        with self.pane(ui, rect, showing, self._marks(index)) as pane:
            if run and step >= run.result.expanded:
                paint_path(pane, run.path)
        return pane

    def _overlaid(self, ui: Ui, rect: Rect) -> Pane:
        race, (one, other) = self.tab, self.tab.runs
        first, second = race.titles()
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
        with self.pane(ui, rect, Showing(overlay), self._marks(race.judged)) as pane:
            for index, run in enumerate(race.runs):
                if run and race.replay.step >= run.result.expanded:
                    paint_path(pane, run.path, second=index > 0)
        return pane


VIEW = CompareView
