"""The Play tab's level, its par, and what comes of winning it."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import partial

import numpy as np

import pathfinder as pf
from pathfinder.classroom.challenges import codes, daily
from pathfinder.classroom.challenges.par import Par, par_for_play, quickest_walk
from pathfinder.classroom.challenges.walls import playable
from pathfinder.figures.boards.board import Board
from pathfinder.figures.geometry import Cell
from pathfinder.formats.catalog import levels
from pathfinder.wording import capital

from ...entities.sparks import Sparks
from ...files.progress import Best
from ...model.dialogs import Prompt, TextField
from ...model.document import Document
from ...model.results import Computed, frozen
from ...shell.gallery import Gallery
from ...shell.shared import Shared
from ...shell.tab import ALGORITHM_FLAGS, BOARD_FLAGS, MOVEMENT_FLAGS, Tab
from ...stage.stage import Stage
from .round import Round
from .walking import WalkRound
from .walling import WallRound

_PAR_SECONDS, _HINT_SECONDS = 60, 10


def _round_of(scene: pf.Scene, board: Board) -> Round | str:
    """Return a round, or why the scene cannot be played."""
    try:
        is_walked = (scene.challenge or {}).get("score") == "time"
        return (WalkRound if is_walked else WallRound)(scene, board)
    except pf.InputError as error:
        return str(error)


class PlayTab(Tab):
    purpose = "Defeat a search with a few walls, or watch a crowd, a squad or a scout."
    mode_title, mode_purpose = "Game", "Place a few walls to defeat a search, or outwit hunters."
    simulates = moves_units = True
    draws, shows_cast = False, "none"
    reads = BOARD_FLAGS | MOVEMENT_FLAGS | ALGORITHM_FLAGS

    def __init__(self, shared: Shared) -> None:
        super().__init__(shared.tasks)
        self.shared, self.gallery = shared, Gallery(shared, "cards")
        self.round: Round | None = None
        self.problem = ""  # why the scene cannot be played
        self.wants_menu = False
        self._scene: pf.Scene | None = None  # as it is played
        self._inputs: object = None  # that it was made from
        self._rounds: Computed[Round | str] = shared.results.computed("round", "Setting up…")
        self._pars: Computed[Par] = shared.results.computed("par")
        self._dated = 0, ""  # the lineage of a daily level, and its date
        self._brought: Sequence[Cell] = ()  # by a code, for the next round
        self._rewarded: float | None = None  # the end that has had its reward

    @staticmethod
    def claims(scene: pf.Scene) -> bool:
        return playable(scene) is not None

    def adopt(self, scene: pf.Scene, reloaded_from: pf.Scene | None) -> None:
        self.wants_menu, self._brought = False, ()

    @property
    def has_level(self) -> bool:
        return self._scene is not None

    @property
    def shows_menu(self) -> bool:
        return self.wants_menu or not self.has_level

    @property
    def level(self) -> str:
        """Return the name or the date of the level, unless it is one of the user's own."""
        state = self.shared.document.state
        if state.edited or self.shared.lesson.has_flags:
            return ""
        names = (name for name, file in levels().items() if state.scene.files[:1] == (file,))
        return next(names, self._dated[1] if self._dated[0] == state.lineage else "")

    @property
    def number(self) -> int:
        """Return its place in the campaign, from 1, or 0 if it has none."""
        return list(levels()).index(self.level) + 1 if self.level in levels() else 0

    def sync(self) -> None:
        document = self.shared.document
        # Looking at a level with another algorithm does not change its rules, but editing it does.
        options = self.shared.settings.to_save if document.state.edited else document.scene.options
        if self._inputs != (inputs := (document.state.problem, frozen(options))):
            self.wants_menu = False
            self._inputs, self._scene = inputs, playable(replace(document.scene, options=options))
        if self.shows_menu:
            self.gallery.sync(levels())
            return
        assert self._scene
        made = self._rounds.want(inputs, partial(_round_of, self._scene, document.board))
        self.problem = made if isinstance(made, str) else ""
        if (now := made if isinstance(made, Round) else None) is not self.round:
            self._begin(now)
        if self.round:
            work = partial(par_for_play, self._scene, _PAR_SECONDS, daily.TRIES)
            self.round.par = self._pars.want(inputs, work)
            if self._brought:
                self._bring(self.round)

    def _begin(self, game: Round | None) -> None:
        self.round, self.stage, self._rewarded = game, game.stage if game else Stage(), None
        self._tasks.cancel("hint")

    def _bring(self, game: Round) -> None:
        cells, self._brought = tuple(self._brought), ()
        if game.allows(cells):
            game.change(cells)
        else:
            game.refuse("The solution in that code breaks this level's rules, so it is left out.")

    def update(self, seconds: float) -> None:
        if self.shows_menu or not (game := self.round):
            return
        game.update(0 if self.stage.is_paused else seconds)
        if game.ended_at not in (None, self._rewarded) and (game.par or game.is_lost):
            self._rewarded = game.ended_at
            self._reward(game)

    @property
    def has_ended(self) -> bool:
        ended_at = self.round.ended_at if self.round else None
        return ended_at is not None and ended_at == self._rewarded

    def _reward(self, game: Round) -> None:
        game.stage.sound(("lose", "medal", "medal", "gold")[game.medals])
        if not game.medals:
            return
        for across in (0.12, 0.88):
            place = np.multiply(game.board.extent[2:], (across, 0.6))
            game.stage.add(Sparks.of_confetti(game.stage.dice, place, 30 * game.medals))
        with self.shared.storage.progress.changing() as progress:
            best = progress.levels.get(key := self._key(game))
            if not best or game.beats(game.score, best.score) or game.medals > best.medals:
                progress.levels[key] = Best(
                    medals=game.medals, score=game.score, cells=list(game.cells)
                )

    def _key(self, game: Round) -> str:
        """Return the name under which the level's best score is kept."""
        if self.level:
            return self.level
        scene, rules = game.scene, (game.rules.walls, game.rules.score)
        rest = scene.start, scene.goals, scene.grid.links, scene.entities, scene.options, rules
        return hashlib.sha256(scene.grid.costs.tobytes() + repr(rest).encode()).hexdigest()[:16]

    @property
    def best(self) -> Best | None:
        return (
            self.shared.storage.progress.kept.levels.get(self._key(self.round))
            if self.round
            else None
        )

    def medals_for(self, level: str) -> int:
        best = self.shared.storage.progress.kept.levels.get(level)
        return min(max(best.medals, 0), 3) if best else 0

    def restore_best(self) -> None:
        self._brought = self.best.cells if self.best else ()

    # Playing

    def play(self) -> None:
        """Take every wall back, or every step."""
        if self.round and not self.shows_menu:
            self.round.change(())
            self.round.reopen()

    def play_or_pause(self) -> None:
        if self.shows_menu:
            self.carry_on()
        elif self.round and self.has_ended:
            self.go_on() if self.round.medals and self.following else self.round.reopen()
        elif self.round:
            self.round.go()

    def toggle_pause(self, direction: int = 1) -> None:
        self.stage.is_paused = not self.stage.is_paused

    def undo(self, document: Document, redoes: bool) -> None:
        if self.round and not self.shows_menu:
            self.round.undo(redoes)

    def hint(self) -> None:
        game = self.round
        if isinstance(game, WalkRound) and game.steps:
            work = partial(quickest_walk, game.scene, game.cells, _HINT_SECONDS)
            self._tasks.start("hint", "Thinking…", work, partial(self._advise, game, game.cells))
        elif isinstance(game, WallRound) and game.par:
            game.hint(game.par.cells)
        elif game and not game.par:
            game.remark = "Par is still being worked out. Ask again in a moment."

    def _advise(self, game: WalkRound, after: Sequence[Cell], way: Par) -> None:
        if game.cells == after:
            game.hint(way)

    # Choosing a level

    @property
    def next_unwon(self) -> str:
        names = sorted(
            levels(), key=lambda name: (self.medals_for(name) > 0, self.medals_for(name) == 3)
        )
        return names[0]

    @property
    def following(self) -> str:
        return list(levels())[self.number] if 0 < self.number < len(levels()) else ""

    def carry_on(self) -> None:
        self.open_level(self.next_unwon)

    def go_on(self) -> None:
        self.open_level(self.following)

    def open_level(self, name: str) -> None:
        self.shared.opening.open(levels()[name])

    def open_daily(self) -> None:
        today = date.today()
        self._open(codes.Shared(today.isoformat(), daily.daily_level(today), []))

    def _open(self, shared: codes.Shared) -> None:
        def shown() -> None:
            self._dated = self.shared.document.state.lineage, shared.level
            self._brought = shared.cells

        self.shared.opening.open_made(shared.scene, shown)

    def ask_for_code(self) -> None:
        def accept(text: str) -> str | None:
            try:
                self._open(codes.read_code(text))
            except pf.InputError as error:
                return f"{capital(str(error))}."
            return None

        self.shared.notices.dialog = Prompt(
            "Paste a code (Ctrl+V)", TextField(), accept, "Play", lines=3
        )

    @property
    def code(self) -> str:
        assert self.round
        return codes.code_for(self.level, self.round.scene, self.round.cells)


TAB = PlayTab
