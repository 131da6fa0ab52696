"""Lays out the Compare tab."""

import numpy as np
from arcade import key

from pathfinder.figures import comparison, legends, panes
from pathfinder.figures.boards import query_marks
from pathfinder.figures.boards.board import Pane, Switches
from pathfinder.figures.boards.marks import paint_path
from pathfinder.figures.geometry import Rect, Space

from ...shell import caption, chrome, legend, tree
from ...shell.board import BoardView
from ...shell.timeline import timeline
from ...stage.entity import Entity
from ...ui.bindings import Binding
from ...ui.widgets import Ui
from . import panel, results, verdict
from .state import CompareTab


class CompareView(BoardView):
    tab: CompareTab
    edits = "nothing"
    keys = (
        Binding("Replay", "J", "Find your code's mistake", (key.J,),
                lambda view, _: view.go_to_mistake(), lambda tab: tab.judges_code),
    )  # fmt: skip

    def go_to_mistake(self) -> None:
        """Go to the step, and near enough to read the numbers of the nodes that it is about."""
        if not (found := self.tab.verdict) or not found.step:
            return
        self.tab.replay.seek(found.step)
        camera, board, pane = self.shared.camera, self.shared.settings.board, self.panes[0]
        switches = self.shared.appearance.switches
        is_legible = board.is_numbered(camera.viewport(pane), switches)
        if found.mistake and not board.has_states and (camera.zoom > 1 or not is_legible):
            nodes = [node for node in (found.mistake.node, found.mistake.rival) if node is not None]
            positions = board.positions(nodes) + 0.5
            roomiest = (np.array(pane[2:]) / (np.ptp(positions, axis=0) + 1.3)).min().item()
            scale = min(
                roomiest, switches.numbered_from if board.has_cells else board.largest_scale
            )
            camera.zoom = max(camera.zoom * (scale + 0.01) / camera.viewport(pane).scale, 1)
            camera.look_at(*positions.mean(axis=0).tolist())
            if camera.zoom == 1:
                camera.fit()

    def _marks(self, index: int | None) -> list[Entity]:
        """Return the marks from the step before the mistake, when both nodes are still waiting."""
        mistake = self.tab.verdict.mistake if self.tab.verdict else None
        if mistake and index == self.tab.judged and self.tab.replay.step >= mistake.step - 1:
            return [verdict.MistakeMarks(mistake)]
        return []

    def lay_out_panels(self, ui: Ui, space: Space) -> None:
        shared, race, bar = self.shared, self.tab, Space(space.bottom(chrome.BAR_HEIGHT))
        if not shared.appearance.presenting:
            panel.buttons(ui, race, bar.right(chrome.PANEL_WIDTH))
            if race.unfolded is not None:
                panel.lay_out(ui, race, space.right(chrome.PANEL_WIDTH))
        timeline(ui, shared, bar.rest)
        scene = shared.document.scene
        if race.judged is not None:
            if not shared.settings.switches.blank:
                verdict.banner(ui, race, space, self.go_to_mistake)
        elif shared.lesson.is_true or scene.stops or race.claims(scene):
            caption.lay_out(ui, shared, space)

    def lay_out_tab(self, ui: Ui, space: Space, panels: bool) -> None:
        shared, race, board = self.shared, self.tab, self.shared.settings.board
        if panels:
            foot = space.bottom(28).inset(chrome.MARGIN, 0)
        if board.has_states and shared.document.has_scene:
            self._lay_out_trees(ui, space.rest.inset(chrome.MARGIN, 6), foot if panels else None)
            return
        count = 1 if race.overlay else len(race.entrants)
        is_close = race.judged is not None and shared.camera.zoom > 1  # as on going to a mistake
        room = space.rest.inset(chrome.MARGIN, 6)
        kinds = comparison.CONTROLS[: 1 if race.overlay else 2] if panels else comparison.TITLE
        places = comparison.arrange(room, count, board, shared.settings.switches, kinds, is_close)
        self.panes, heads = [one.pane for one in places[:count]], [one.heading for one in places]
        if race.overlay:
            pane = self._overlaid(ui, self.panes[0])
            both = heads[0].middle(min(max(heads[0].width, 620), room.width), heads[0].height)
            heads = both.columns(2, 28)
        else:
            for index, rect in enumerate(self.panes):
                pane = self._single(ui, rect, index)
        if panels:
            for index, words in enumerate(race.titles()):
                results.heading(ui, race, heads[index], index, words)
                results.obstacle(ui, race, self.panes[min(index, count - 1)], index)
            for spare in places[count : count + 1]:
                results.scoreboard(ui, race, spare.pane.around(spare.heading))
            node = self.pointed_node(ui)
            readout = [self.describe(node)]
            readout += [] if node is None else board.describe_query(pane, node)
            entries = self._legend() | query_marks.legend(pane)
            entries |= board.legend(pane.switches) if race.overlay else pane.searched_legend
            legend.lay_out(ui, foot, entries, "   ".join(readout))
        elif race.overlay:
            head = places[0].heading
            legend.lay_out(ui, head._replace(width=max(head.width, 420)), self._legend())
        else:
            for head, words, run in zip(heads, race.titles(), race.runs, strict=False):
                comparison.paint_title(ui.painter, head, words, run, race.replay.step)

    def _lay_out_trees(self, ui: Ui, room: Rect, foot: Rect | None) -> None:
        """Lay out the searches of a problem, each as its tree."""
        race, board = self.tab, self.shared.settings.board
        kinds = comparison.CONTROLS[:1] if foot else comparison.TITLE
        places = comparison.arrange(room, len(race.entrants), board, Switches(), kinds, fill=True)
        self.panes = [place.pane for place in places[: len(race.entrants)]]
        for index, (run, words) in enumerate(zip(race.runs, race.titles(), strict=False)):
            pane, head = places[index]
            hovered = ui.controls.node if run and run.board.contains(ui.controls.node) else None
            if run:
                step, tag = race.replay.step, f": {index + 1}"
                tree.lay_out(ui, pane, run, step, hovered, race.go_to_step, tag)
            else:
                ui.painter.fill(pane, "ground")
            if foot:
                results.heading(ui, race, head, index, words)
                results.obstacle(ui, race, pane, index)
            else:
                comparison.paint_title(ui.painter, head, words, run, race.replay.step)
        for spare in places[len(race.entrants) :][:1] if foot else ():
            results.scoreboard(ui, race, spare.pane.around(spare.heading))
        if foot:
            legend.lay_out(ui, foot, legends.OF_TREE)

    def content(self) -> list[Rect]:
        return self.panes if self.shared.settings.board.has_states else super().content()

    def _legend(self) -> dict[str, str]:
        if self.tab.overlay:
            return legends.of_difference(*self.tab.titles())
        return legends.of_comparison(self.tab.runs, self.shared.settings.shade)

    def _single(self, ui: Ui, rect: Rect, index: int) -> Pane:
        step, run = self.tab.replay.step, self.tab.runs[index]
        with self.pane(ui, rect, self.tab.showing(index), self._marks(index)) as pane:
            if run and step >= run.result.expanded:
                paint_path(pane, run.path)
        return pane

    def _overlaid(self, ui: Ui, rect: Rect) -> Pane:
        race, (one, other) = self.tab, self.tab.runs
        showing = panes.difference(one, other, race.replay.step)
        with self.pane(ui, rect, showing, self._marks(race.judged)) as pane:
            for index, run in enumerate(race.runs):
                if run and race.replay.step >= run.result.expanded:
                    paint_path(pane, run.path, second=index > 0)
        return pane


VIEW = CompareView
