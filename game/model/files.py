"""Opening files, and reloading them when they change."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pathfinder as pf
from pathfinder.formats.catalog import bundled
from pathfinder.formats.heuristic_file import load_heuristic
from pathfinder.formats.overrides import Overrides
from pathfinder.formats.tiled import WallsNeeded

from .dialogs import Action, Question, TextField, file_prompt, nothing
from .storage import Origin

if TYPE_CHECKING:
    from .session import Session

WHOLE_SCENE = (".yaml", ".yml")
_WATCH_SECONDS = 0.3

Stamp = tuple[int, int] | None


def _stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


class Files:
    def __init__(self, session: "Session") -> None:
        self._session = session
        self.source: tuple[str | Path, Overrides] | None = None
        self.heuristic_file: Path | None = None
        self._noticed: dict[Path, Stamp] = {}
        self._shown: dict[Path, Stamp] = {}  # as they were when the scene on screen was read
        self._since_watch = 0.0

    def browse(self) -> None:
        folder = self._session.storage.last_folder
        self._session.dialog = file_prompt("Open", folder, TextField(), self.open)

    def open(self, source: str | Path, flags: Overrides | None = None) -> None:
        self._session.saving.unless_unsaved(partial(self.load, source, flags or Overrides()))

    def load(self, source: str | Path, flags: Overrides, again: bool = False) -> None:
        session, mark = self._session, self._session.document.state.mark
        if script := flags.heuristic_file:  # loaded apart, so that a mistake in it is not fatal
            algorithm = flags.algorithm or (None if flags.preset else "astar")
            flags = replace(flags, heuristic=None, algorithm=algorithm)

        def show(scene: pf.Scene) -> None:
            first, *others = scene.files
            is_own = first not in bundled().values()
            # Save may replace only a scene that holds its own grid, never a map that it names.
            savable = is_own and not others and first.suffix.lower() in WHOLE_SCENE
            if not session.show_scene(scene, first if savable else None, again):
                return
            self.watch((source, flags), scene.files)
            if is_own:
                session.storage.remember(first, flags.walls)
            if script:
                self.heuristic_file = script
                self._load_heuristic(script)

        def loaded(scene: pf.Scene) -> None:
            if session.document.state.mark == mark:
                show(scene)
            else:  # edited while it loaded
                session.saving.unless_unsaved(partial(show, scene))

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
                session.dialog = Question("Which layer marks walls?", text, answers, as_list=True)
            else:
                session.fail_to_open(error)

        session.tasks.start("open", "Opening…", lambda: flags.open(source), loaded, failed)

    def _load_heuristic(self, script: Path) -> None:
        self._noticed[script] = _stamp(script)
        self._session.tasks.abandon("script")
        work = partial(load_heuristic, script)
        self._session.tasks.start("script", "", work, self._session.use_heuristic)

    def watch(self, source: tuple[str | Path, Overrides] | None, files: tuple[Path, ...]) -> None:
        self.source, self._shown = source, {path: _stamp(path) for path in files}
        self._noticed |= self._shown

    @property
    def origin(self) -> Origin | None:
        path = self._session.document.state.path
        return Origin(path=path.absolute(), stamp=self._shown.get(path)) if path else None

    def resume(self, origin: Origin) -> None:
        """Watch a recovered draft's file. What has changed in it since has not been shown."""
        self.watch((origin.path, Overrides()), (origin.path,))
        self._shown[origin.path] = origin.stamp

    def changed_elsewhere(self, path: Path) -> bool:
        """Whether a file holds something that the app has not shown."""
        return _stamp(path) not in (self._shown.get(path), None)

    def _has_changed(self, path: Path) -> bool:
        before, self._noticed[path] = self._noticed.get(path), _stamp(path)
        return self._noticed[path] not in (before, None)

    def update(self, seconds: float) -> None:
        session, document = self._session, self._session.document
        self._since_watch += seconds
        if self._since_watch < _WATCH_SECONDS or session.dialog:
            return
        self._since_watch = 0
        if self.heuristic_file and self._has_changed(self.heuristic_file):
            self._load_heuristic(self.heuristic_file)
        is_from_file = document.state.path or document.scene.files  # and not generated since
        if self.source and is_from_file and sum(map(self._has_changed, self._shown)):
            reload = partial(self.load, *self.source, again=True)
            if document.unsaved:
                text = f"{Path(self.source[0]).name} has changed, and you have unsaved edits here."
                answers: dict[str, Action] = {"Keep my edits": nothing, "Reload": reload}
                session.dialog = Question("Reload the file?", text, answers)
            else:
                reload()
