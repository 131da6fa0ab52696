"""Opening files, and reloading them when they change."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import pathfinder as pf
from pathfinder.formats.catalog import bundled
from pathfinder.formats.code_file import python_file
from pathfinder.formats.overrides import Overrides
from pathfinder.formats.tiled import WallsNeeded

from ..boards.kinds import board_for
from ..model.dialogs import Action, Question, TextField, file_prompt, nothing
from ..model.document import Document
from ..model.notices import Notices
from ..model.tasks import Tasks
from .own_code import OwnCode, without_code
from .saving import WHOLE_SCENE
from .storage import Storage
from .watching import Watcher

_WATCH_SECONDS = 0.3


@dataclass
class Opening:
    document: Document
    tasks: Tasks
    notices: Notices
    storage: Storage
    watcher: Watcher
    unless_unsaved: Callable[[Action], None]
    # Takes the scene, where Save writes and whether it is a reload. Says whether it is shown.
    show_scene: Callable[[pf.Scene, Path | None, bool], bool]
    fail: Callable[[Exception], None]
    code: OwnCode
    _since_watch: float = 0

    def browse(self) -> None:
        self.notices.dialog = file_prompt("Open", self.storage.last_folder, TextField(), self.open)

    def open(self, source: str | Path, flags: Overrides | None = None) -> None:
        if path := python_file(source):  # it runs on the scene that is open
            self.code.open(path)
        else:
            self.unless_unsaved(partial(self.load, source, flags or Overrides()))

    def load(self, source: str | Path, flags: Overrides, again: bool = False) -> None:
        edition, given = self.document.state.edition, flags
        flags, scripts = without_code(flags)  # loaded apart, so that a mistake in it is not fatal

        def read() -> pf.Scene:
            if python_file(source):
                raise pf.InputError(f"{source} is code, not a scene; put --algorithm before it")
            scene = flags.open(source)
            board_for(scene.grid)  # a graph is laid out here, and not in a frame
            return scene

        def show(scene: pf.Scene) -> None:
            first, *others = scene.files
            is_own = first not in bundled().values()
            # Save may replace only a scene that holds its own grid, never a map that it names.
            savable = is_own and not others and first.suffix.lower() in WHOLE_SCENE
            if not self.show_scene(scene, first if savable else None, again):
                return
            self.watcher.watch((source, flags), scene.files)
            if is_own:
                self.storage.remember(first, flags.walls)
            for path, options in scripts.items():
                self.code.open(path, options)

        def loaded(scene: pf.Scene) -> None:
            if self.document.state.edition == edition:
                show(scene)
            else:  # edited while it loaded
                self.unless_unsaved(partial(show, scene))

        def failed(error: Exception) -> None:
            if isinstance(error, WallsNeeded) and error.layers:
                answers: dict[str, Action] = {
                    layer: partial(self.load, source, replace(given, walls=layer))
                    for layer in error.layers
                }
                text = f"Nothing in {Path(source).name} says where the walls are."
                self.notices.dialog = Question(
                    "Which layer marks walls?", text, answers, as_list=True
                )
            else:
                self.fail(error)

        self.tasks.start("open", "Opening…", read, loaded, failed)

    def update(self, seconds: float) -> None:
        document, source = self.document, self.watcher.source
        self._since_watch += seconds
        if self._since_watch < _WATCH_SECONDS or self.notices.dialog:
            return
        self._since_watch = 0
        self.code.reload_changed()
        is_from_file = document.state.path or document.scene.files  # and not generated since
        if source and is_from_file and self.watcher.notice_scene():
            reload = partial(self.load, *source, again=True)
            if document.unsaved:
                text = f"{Path(source[0]).name} has changed, and you have unsaved edits here."
                answers: dict[str, Action] = {"Keep my edits": nothing, "Reload": reload}
                self.notices.dialog = Question("Reload the file?", text, answers)
            else:
                reload()
