"""Puts the parts of the app together. It needs no window."""

from collections.abc import Set
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import pathfinder as pf
from pathfinder.figures.draw.backdrop import paint_art
from pathfinder.figures.searches import algorithms
from pathfinder.figures.searches.options import check_suited
from pathfinder.frames import in_metres

from .files.course import Course
from .files.opening import Opening
from .files.own_code import OwnCode
from .files.recovery import Recovery
from .files.saving import Saving
from .files.storage import Storage
from .files.watching import Watcher
from .model.blocking import with_blocked, without_par
from .model.camera import Camera
from .model.choosing import Checklist
from .model.dialogs import Action, Dialog, nothing
from .model.document import Document
from .model.editor import Editor
from .model.notices import Notices
from .model.reach import Reach
from .model.results import Computations
from .model.settings import Settings, worth_saving
from .model.solution import Solution
from .model.tasks import Tasks
from .shell.appearance import Appearance
from .shell.lesson import Lesson
from .shell.shared import Shared
from .shell.tab import Tabs
from .stage.replay import Replay
from .tabs import NAMES, tab_class
from .tabs.compare.state import CompareTab
from .tabs.crowd.state import CrowdTab
from .tabs.play.state import PlayTab
from .tabs.scenes.state import ScenesTab
from .tabs.scout.state import ScoutTab
from .tabs.search.state import SearchTab
from .tabs.squad.state import SquadTab


class Session:
    """`home` is the folder for what outlives a run. With `inline`, nothing runs on a thread."""

    def __init__(self, home: Path | None = None, inline: bool = False) -> None:
        self.storage, self.notices, self.tabs = Storage(home), Notices(inline), Tabs()
        self.tasks = Tasks(self.notices.report, inline)
        self.results = Computations(self.tasks)
        self.document = Document(pf.Scene(pf.Grid(np.ones((31, 46))), (1, 1), (44, 29)))
        self.settings = Settings(self.document)
        self.camera = Camera(self.document, self.settings)
        self.solution = Solution(self.document, self.settings, self.results)
        self.reach = Reach(self.document, self.settings, self.results)
        self.appearance = Appearance(
            self.storage, self.document, self.settings, self.notices, self.tabs
        )

        parts = self.document, self.tasks, self.notices, self.storage, Watcher()
        self.saving = Saving(*parts, self._scene_fields, lambda: self.lesson.reminder)
        self.files = Opening(
            *parts, self.saving.unless_unsaved, self._show_opened, self._fail_to_open,
            OwnCode(self.settings, self.tasks, self._use_code, lambda path: self.files.run(path)),
        )  # fmt: skip
        self.recovery = Recovery(*parts, self.saving, partial(self.show_scene, saved=False))
        self.editor = Editor(
            self.document, self.settings, self.camera, self.tasks, self.notices,
            self.saving.unless_unsaved,
        )  # fmt: skip

        self.course = Course(self.storage.progress)
        self.lesson = Lesson(
            self.document, self.settings, self.solution, self.tasks, self.tabs, self.files,
            self.notices, self.course,
        )  # fmt: skip
        self.shared = Shared(
            self.document, self.settings, self.solution, self.reach, self.camera, self.editor,
            self.tasks, self.results, self.notices, self.appearance, self.storage, self.files,
            self.saving, self.tabs, self.lesson, self.course,
        )  # fmt: skip
        for name in NAMES:
            self.tabs.add(name, tab_class(name)(self.shared))
        self.search = self.tabs.find(SearchTab)
        self.race = self.tabs.find(CompareTab)
        self.play = self.tabs.find(PlayTab)
        self.crowd = self.tabs.find(CrowdTab)
        self.scout = self.tabs.find(ScoutTab)
        self.squad = self.tabs.find(SquadTab)

        self.largest_side = 16_384  # that the graphics card can hold
        self.on_first_scene: Action = nothing
        self.fatal: Exception | None = None  # the scene on the command line would not open
        self.quitting = False

    def sync(self, patience: float = 0) -> None:
        """Bring the results up to date. Waiting a moment for quick work saves edits a flicker."""
        self._sync_tab()
        self.tasks.poll(patience)
        self._sync_tab()  # to take what was delivered, which may have been a new scene

    def _sync_tab(self) -> None:
        if isinstance(self.dialog, Checklist) and not self.document.has_scene:
            self.tabs.show(self.tabs.find(ScenesTab))  # there is no board to go back to
        (tab := self.tabs.current).sync()
        has_places = not self.settings.board.has_states
        self.reach.sync(is_shown=tab.has_board and has_places and not tab.moves_units)
        self.lesson.sync()
        self.results.stop_unasked()

    def update(self, seconds: float) -> None:
        self.sync()
        self.tabs.current.update(seconds)
        if not self.tasks.busy("save"):
            self.files.update(seconds)
            self.recovery.update(seconds)
        self.notices.update(seconds)

    def show_scene(
        self, scene: pf.Scene, path: Path | None, again: bool = False, saved: bool = True
    ) -> bool:
        """Show a scene. `again` is for a reload, which keeps the tab, the look and the camera."""
        try:
            check_suited(scene, scene.options)
            if (
                isinstance(grid := scene.grid, pf.Grid)
                and max(grid.width, grid.height) > self.largest_side
            ):
                raise pf.InputError(
                    f"the grid is {grid.width:,} × {grid.height:,}, and this graphics card can "
                    f"draw {self.largest_side:,} cells a side; use `pathfinder solve`"
                )
        except pf.InputError as error:
            self._fail_to_open(error)
            return False
        paint_art(scene)  # for a capture; a file that was opened in the window has had it done
        is_first, before = not self.document.has_scene, self.document.scene if again else None
        was_landscape = self.appearance.is_landscape and not is_first
        self.tasks.cancel("generate")
        self.document.open(scene, path, saved)
        # On a reload, what was chosen in the app stands unless the file has changed its mind.
        if not before or with_blocked(before.options, ()) != with_blocked(scene.options, ()):
            self.settings.adopt(scene.options)
        if not (before and before.range == scene.range):
            self.settings.range = scene.range or 0
        self.solution.replay.chosen_speed = None
        self.solution.play(at_end=again and self.solution.is_live)
        for tab in self.tabs:
            tab.adopt(scene, before)
        if not again:
            self.settings.switch(blank=False)
            self.editor.tool = "wall" if self.editor.tool == "block" else self.editor.tool
            self.camera.fit()
            self.tabs.show_for(scene)
        self.lesson.adopt(again)
        self.notices.error = ""
        remarks = ["Reloaded."] if again else [self.appearance.follow_scene(was_landscape)]
        self.say(" ".join([*remarks, *(() if again else scene.notes)]).strip())
        if is_first:
            self.on_first_scene()
        return True

    def _show_opened(self, scene: pf.Scene, path: Path | None, again: bool) -> bool:
        """Show a file, zoomed in if it is a robot's map with a wide border of the unknown."""
        is_shown = self.show_scene(scene, path, again)
        if is_shown and in_metres(scene.frame) and not again:
            self.camera.close_in_on_free_cells()
        return is_shown

    def _fail_to_open(self, error: Exception) -> None:
        self.notices.report(error)
        self.fatal = None if self.document.has_scene else error

    def _use_code(self, path: Path, fresh: Set[str], by_hand: bool) -> None:
        """Choose a function when it is first loaded. After that it only replaces itself."""
        settings = self.settings
        settings.change(**{option: settings.own[option] for option in fresh})
        if fresh and by_hand:
            if not algorithms.follows_any_h(settings.options["algorithm"]):
                settings.change(algorithm=algorithms.USUAL)
            settings.switch(blank=False)
            if self.tabs.current.moves_units or not self.tabs.current.has_timeline:
                self.tabs.show(self.tabs.home)
        for tab in self.tabs if fresh else ():
            tab.use_code(fresh)
        if algorithms.runs_own_code(settings.options):
            self.solution.play(at_end=not fresh and self.solution.is_live)
        self.notices.error = ""
        running = f"Running {path.name}, and again whenever you save it. {algorithms.NOT_A_SANDBOX}"
        self.say(running if fresh else f"Reloaded {path.name}.")

    def _scene_fields(self) -> dict[str, Any]:
        scene, options = self.document.scene, self.settings.to_save
        fields = {"options": options, "range": self.settings.range or None}
        if options != worth_saving({"algorithm": algorithms.USUAL} | scene.options):
            fields["challenge"] = without_par(scene.challenge)
        for tab in self.tabs:
            fields |= tab.scene_fields()
        return fields | self.lesson.scene_fields()

    def quit(self) -> None:
        self.saving.unless_unsaved(lambda: setattr(self, "quitting", True))

    def close(self) -> None:
        """Tidy up after a deliberate quit. A crash never gets here, so its draft stays."""
        while self.tasks.busy("save"):
            self.tasks.poll(0.05)
        self.tasks.close()
        self.storage.discard(self.storage.draft)
        self.storage.release()

    # Short ways to the parts, for code that drives the app from outside.

    @property
    def tab(self) -> str:
        return self.tabs.name

    @tab.setter
    def tab(self, name: str) -> None:
        self.tabs.name = name

    @property
    def replay(self) -> Replay:
        return self.tabs.current.replay

    @property
    def dialog(self) -> Dialog | None:
        return self.notices.dialog

    @property
    def message(self) -> str:
        return self.notices.message

    @property
    def error(self) -> str:
        return self.notices.error

    def say(self, message: str) -> None:
        self.notices.say(message)
