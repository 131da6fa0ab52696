"""Opening files, and reloading them when they change."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import pathfinder as pf
from pathfinder.formats.catalog import bundled
from pathfinder.formats.heuristic_file import load_heuristic
from pathfinder.formats.overrides import Overrides
from pathfinder.formats.tiled import WallsNeeded

from ..boards.kinds import board_for
from ..model import algorithms
from ..model.dialogs import Action, Question, TextField, file_prompt, nothing
from ..model.document import Document
from ..model.notices import Notices
from ..model.tasks import Tasks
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
    use_heuristic: Callable[[Callable[..., float], str], None]
    _heuristic_file: Path | None = None
    _since_watch: float = 0

    def browse(self) -> None:
        self.notices.dialog = file_prompt("Open", self.storage.last_folder, TextField(), self.open)

    def open(self, source: str | Path, flags: Overrides | None = None) -> None:
        self.unless_unsaved(partial(self.load, source, flags or Overrides()))

    def load(self, source: str | Path, flags: Overrides, again: bool = False) -> None:
        edition = self.document.state.edition
        if script := flags.heuristic_file:  # loaded apart, so that a mistake in it is not fatal
            algorithm = flags.algorithm or (None if flags.preset else algorithms.USUAL)
            flags = replace(flags, heuristic=None, algorithm=algorithm)

        def read() -> pf.Scene:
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
            if script:
                self._heuristic_file = script
                self._load_heuristic(script)

        def loaded(scene: pf.Scene) -> None:
            if self.document.state.edition == edition:
                show(scene)
            else:  # edited while it loaded
                self.unless_unsaved(partial(show, scene))

        def failed(error: Exception) -> None:
            if isinstance(error, WallsNeeded) and error.layers:
                again_with = partial(
                    replace, flags, heuristic=str(script) if script else flags.heuristic
                )
                answers: dict[str, Action] = {
                    layer: partial(self.load, source, again_with(walls=layer))
                    for layer in error.layers
                }
                text = f"Nothing in {Path(source).name} says where the walls are."
                self.notices.dialog = Question(
                    "Which layer marks walls?", text, answers, as_list=True
                )
            else:
                self.fail(error)

        self.tasks.start("open", "Opening…", read, loaded, failed)

    def _load_heuristic(self, script: Path) -> None:
        self.watcher.notice(script)
        self.tasks.abandon("script")
        work = partial(load_heuristic, script)
        self.tasks.start(
            "script", "", work, lambda function: self.use_heuristic(function, script.name)
        )

    def update(self, seconds: float) -> None:
        document, source = self.document, self.watcher.source
        self._since_watch += seconds
        if self._since_watch < _WATCH_SECONDS or self.notices.dialog:
            return
        self._since_watch = 0
        if self._heuristic_file and self.watcher.notice(self._heuristic_file):
            self._load_heuristic(self._heuristic_file)
        is_from_file = document.state.path or document.scene.files  # and not generated since
        if source and is_from_file and self.watcher.notice_scene():
            reload = partial(self.load, *source, again=True)
            if document.unsaved:
                text = f"{Path(source[0]).name} has changed, and you have unsaved edits here."
                answers: dict[str, Action] = {"Keep my edits": nothing, "Reload": reload}
                self.notices.dialog = Question("Reload the file?", text, answers)
            else:
                reload()
