"""Lays out the Play tab."""

import math
from collections.abc import Callable, Iterator

from arcade import key

import pathfinder as pf
from pathfinder.figures.boards.board import Pane, Showing
from pathfinder.figures.boards.marks import paint_path
from pathfinder.figures.geometry import Cell, Node, Point, Rect, Space
from pathfinder.wording import amount, capital, counted

from ...entities.chaser import Chaser
from ...entities.crate import CrateToCome
from ...entities.markers import Beacon, Flags, Mark, Stepping
from ...shell import chrome, gallery, gestures, legend
from ...shell.board import CONTROL, BoardView
from ...shell.shared import Shared
from ...shell.strokes import OnBoard
from ...shell.tab import Tab
from ...stage.entity import Entity
from ...ui.bindings import Binding
from ...ui.control import ARROWS, Gesture, Press
from ...ui.keyboard import Stroke
from ...ui.widgets import Ui
from . import ending, menu, panel
from .round import Round
from .state import PlayTab
from .walking import WalkRound
from .walling import WallRound

_ARROWS = {getattr(key, name.upper()): way for name, way in ARROWS.items()}
_SPREAD = 7  # points between the paths of enemies that take the same cells


def _is_playing(tab: Tab) -> bool:
    return isinstance(tab, PlayTab) and bool(tab.round) and not tab.shows_menu


def _steer(view: "PlayView", stroke: Stroke) -> None:
    """Walk the player, or else begin to move a cursor over the board."""
    if isinstance(game := view.tab.round, WalkRound):
        game.step(*_ARROWS[stroke.symbol])
    else:
        view.host.ui.controls.focus.give(CONTROL)
        view.host.ui.take_key(stroke.key)


class _DragWall(OnBoard):
    """It moves a wall, or takes it away if the pointer stays on it."""

    def __init__(self, shared: Shared, pane: Rect, press: Press, game: WallRound) -> None:
        super().__init__(shared, pane, press)
        self._game, self._wall, self._has_left = game, self.cell(press.point), False

    def drag(self, point: Point) -> None:
        if (cell := self.cell(point)) != self._wall:
            self._has_left = True
            self._game.shift(self._wall, cell)
            self._wall = cell if self._wall not in self._game.cells else self._wall

    def release(self, point: Point) -> None:
        if not self._has_left and self._wall in self._game.cells:
            self._game.click(self._wall)


class PlayView(BoardView):
    tab: PlayTab
    keys = (
        Binding("Replay", "H", "Game: a hint", (key.H,),
                lambda view, _: view.tab.hint(), _is_playing, meanings={}),
        Binding("Replay", "Arrows", "Game: walk, or point", (*_ARROWS,), _steer, _is_playing,
                meanings={}),
    )  # fmt: skip

    @property
    def is_landscape(self) -> bool:
        return (
            gallery.prefers_landscape(self.shared) if self.tab.shows_menu else super().is_landscape
        )

    def copy_code(self) -> None:
        try:
            self.window.set_clipboard_text(code := self.tab.code)
        except pf.InputError as error:
            self.shared.notices.report(error)
        else:
            shown = code if len(code) < 80 else f"{len(code):,} characters"
            self.shared.notices.say(f"Copied the code for this level and your solution: {shown}")

    def begin_gesture(
        self, pane: Rect, press: Press, click: Callable[[Node], object] | None
    ) -> Gesture | None:
        game, cell = self.tab.round, self._node_at(pane, press.point)
        if not game or cell is None or press.button == "middle" or press.control:
            return gestures.Pan(self.shared, pane, press)
        if isinstance(game, WallRound) and cell in game.cells:
            return _DragWall(self.shared, pane, press, game)
        if press.button == "left":
            game.click(cell)
        return None

    def lay_out_panels(self, ui: Ui, space: Space) -> None:
        play, (body, foot) = self.tab, chrome.side_panel(ui, space)
        body = chrome.mode_switch(ui, self.shared, body)
        if play.shows_menu:
            menu.panel(ui, play, body, foot)
        else:
            panel.lay_out(ui, play, body, foot, self.copy_code)
            panel.briefing(ui, play, space)

    def lay_out_tab(self, ui: Ui, space: Space, panels: bool) -> None:
        play, game = self.tab, self.tab.round
        if play.shows_menu:
            self.panes = [space.rest]
            menu.lay_out(ui, play, space)
            return
        self.panes, foot = chrome.one_pane(space, panels)
        if play.problem:
            cause, _, advice = play.problem.partition("; ")
            chrome.refusal(ui, self.panes[0], f"{capital(cause)}.", f"On the Edit tab, {advice}.")
        elif game:
            self._lay_out_board(ui, game, foot if panels else None)
            if play.has_ended and ui.live:
                ending.lay_out(ui, play, game, self.panes[0], self.copy_code)

    def _lay_out_board(self, ui: Ui, game: Round, foot: Rect | None) -> None:
        hunter = self._hunter_under(ui, game)
        thought = game.thought_of(hunter) if hunter else None
        showing = Showing(thought.overlay() if thought else game.backdrop())
        with self.pane(ui, self.panes[0], showing, list(self._guests(ui, game))) as pane:
            if thought:
                paint_path(pane, thought.line)
            else:
                _paint_routes(pane, game)
        if foot:
            readout = self.describe(self.pointed_node(ui))
            if hunter and thought:
                result = thought.result
                found = f"a path that costs {amount(result.cost)}" if result.found else "no path"
                work = counted(result.expanded, "cell")
                readout = f"{hunter.title} expanded {work}, and found {found}."
            entries = {"expanded early": "first", "late": "last"} if showing.overlay.total else {}
            if patrols := [one for one in game.hunters if one.hunter.route]:
                entries["a patrol's stop"] = patrols[0].role
            legend.lay_out(ui, foot, entries | pane.board.legend(pane.switches), readout)

    def _hunter_under(self, ui: Ui, game: Round) -> Chaser | None:
        """Return the hunter that is pointed at, on the board or in the panel."""
        cell = self.pointed_node(ui)
        for index, hunter in enumerate(game.hunters):
            is_listed = ui.controls.hovered == panel.row_of(index)
            if is_listed or (hunter.cell == cell and not (hunter.is_hidden or hunter.is_walking)):
                return hunter
        return None

    def _guests(self, ui: Ui, game: Round) -> Iterator[Entity]:
        if game.ended_at is not None:
            return
        yield from (
            Beacon(cell)
            for cell in game.hinted
            if isinstance(game, WalkRound) or cell not in game.cells
        )
        cell: Cell | None = self.pointed_node(ui)
        if isinstance(game, WalkRound):
            yield Stepping(game.steps)
        elif isinstance(game, WallRound) and cell and not game.is_running:
            if cell in game.cells:
                yield Mark(cell)
            elif game.game.can_hold_wall(cell) and game.walls_left:
                yield CrateToCome(cell, game.seems_open(cell))

    def markers(self, ui: Ui) -> Iterator[Entity]:
        yield Flags()


def _paint_routes(pane: Pane, game: Round) -> None:
    """Paint each enemy's path, side by side and in its own colour if there are several."""
    routes = game.routes
    spread = min(_SPREAD, pane.viewport.scale / 2 / math.sqrt(len(routes) or 1) / 2)
    for index, (hunter, line) in enumerate(routes):
        shift = spread * (index % 5 - (min(len(routes), 5) - 1) / 2)
        moved = pane.viewport._replace(
            left=pane.viewport.left + shift, top=pane.viewport.top + shift
        )
        paint_path(
            pane._replace(viewport=moved), line, role=hunter.role if len(routes) > 1 else "path"
        )


VIEW = PlayView
