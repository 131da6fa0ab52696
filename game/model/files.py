"""Opening, saving and reloading, none of which may lose an edit without asking."""

import contextlib
import os
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pathfinder as pf
from pathfinder.cli.options import Flags
from pathfinder.frontend import WRITABLE, WallsNeeded, bundled, load_heuristic

from .dialogs import Action, FilePrompt, Question, TextField, nothing
from .search import DEFAULTS

if TYPE_CHECKING:
    from .session import Session

_WATCH_SECONDS = 0.3
_DRAFT_SECONDS = 1.0
_WHOLE_SCENE = (".yaml", ".yml")


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


class Files:
    def __init__(self, session: "Session") -> None:
        self._session = session
        self._source: tuple[str | Path, Flags] | None = None
        self._stamps: dict[Path, tuple[int, int] | None] = {}
        self.heuristic_file: Path | None = None
        self._drafted: tuple[int, bool] | None = None
        self._since_watch = self._since_draft = 0.0

    def unless_unsaved(self, action: Action) -> None:
        """Do something that would discard edits, once the user has said what to do with them."""
        session = self._session
        if not session.document.unsaved:
            action()
            return
        session.dialog = Question(
            "Save your edits?",
            f"{session.document.scene.name} has edits that are not saved.",
            {"Save": partial(self.save, action), "Discard": action, "Cancel": nothing},
        )

    def open(self, source: str | Path, flags: Flags | None = None) -> None:
        self.unless_unsaved(partial(self.load, source, flags or Flags()))

    def load(self, source: str | Path, flags: Flags, again: bool = False) -> None:
        session, mark = self._session, self._session.document.state.mark

        def show(scene: pf.Scene) -> None:
            first, *others = scene.files
            is_own = first not in bundled().values()
            # Save may replace only a scene that holds its own grid, never a map that it names.
            savable = is_own and not others and first.suffix.lower() in _WHOLE_SCENE
            if not session.show_scene(scene, first if savable else None, again):
                return
            self.heuristic_file = flags.heuristic_file or self.heuristic_file
            self._watch(source, flags, scene.files)
            if is_own:
                session.storage.remember(first, flags.walls)

        def loaded(scene: pf.Scene) -> None:
            if session.document.state.mark == mark:
                show(scene)
            else:  # edited while it loaded
                self.unless_unsaved(partial(show, scene))

        def failed(error: Exception) -> None:
            if isinstance(error, WallsNeeded) and error.layers:
                answers: dict[str, Action] = {
                    layer: partial(self.load, source, replace(flags, walls=layer))
                    for layer in error.layers
                }
                text = f"Nothing in {Path(source).name} says where the walls are."
                session.dialog = Question("Which layer marks walls?", text, answers, as_list=True)
            else:
                session.fail_to_open(error)

        session.tasks.start("open", "Opening…", lambda: flags.open(source), loaded, failed)

    def _watch(self, source: str | Path | None, flags: Flags, files: tuple[Path, ...]) -> None:
        self._source = None if source is None else (source, flags)
        watched = (*files, self.heuristic_file) if self.heuristic_file else files
        self._stamps = {path: _stamp(path) for path in watched}

    def browse(self) -> None:
        self._ask_for_path("Open", "", self.open)

    def save(self, then: Action = nothing) -> None:
        if path := self._session.document.state.path:
            self._write(path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Action = nothing) -> None:
        def chosen(path: Path) -> None:
            path = path if path.suffix.lower() in WRITABLE else path.parent / f"{path.name}.yaml"
            write = partial(self._write, path, then)
            if not os.path.lexists(path):
                write()
                return
            answers: dict[str, Action] = {"Cancel": nothing, "Replace": write}
            self._session.dialog = Question(
                "Replace this file?", f"{path} already exists.", answers
            )

        path = self._session.document.state.path
        self._ask_for_path("Save", path.name if path else f"{self.stem}.yaml", chosen)

    @property
    def stem(self) -> str:
        """The scene's name, fit for a file."""
        return (
            re.sub(r"\W+", "-", self._session.document.scene.name.lower())[:60].strip("-")
            or "scene"
        )

    def _ask_for_path(self, verb: str, name: str, chosen: Callable[[Path], None]) -> None:
        def accept(text: str) -> str | None:
            path = prompt.folder / os.path.expanduser(text.strip())  # noqa: PTH111  (never raises)
            if os.path.isdir(path):  # noqa: PTH112  (never raises)
                prompt.enter(path)
                prompt.entry = TextField(name)
                return prompt.problem
            chosen(path)
            return None

        prompt = FilePrompt(f"{verb} a scene", TextField(name), accept, verb)
        recent = self._session.storage.preferences.recent
        prompt.enter(Path(recent[0][0]).parent if recent else prompt.folder)
        if prompt.problem:
            prompt.enter(prompt.folder)
        self._session.dialog = prompt

    def _snapshot(self) -> Callable[[], pf.Scene]:
        """What to save, copied now and assembled on another thread."""
        scene, costs = self._session.document.scene, self._session.document.grid.costs.copy()
        options = {
            name: value
            for name, value in self._session.search.options.items()
            if (name == "algorithm" or value != DEFAULTS.get(name)) and not callable(value)
        }
        return lambda: replace(scene, grid=pf.Grid(costs), options=options)

    def _write(self, path: Path, then: Action) -> None:
        session, snapshot = self._session, self._snapshot()
        session.document.commit()
        state, source = session.document.state, self._source

        def done(_: None) -> None:
            if path.suffix.lower() not in _WHOLE_SCENE:
                kept = "costs" if path.suffix.lower() in (".npy", ".csv") else "walls"
                session.say(f"Exported the {kept} to {path}. Only .yaml keeps the whole scene.")
                return
            if self._source is source:
                session.document.mark_saved(state, path)
                self._watch(path, Flags(), (path,))
            session.storage.remember(path)
            session.say(f"Saved {path}")
            then()

        session.tasks.start(
            "save", "Saving…", lambda: pf.save(snapshot(), path), done, supersede=False
        )

    def update(self, seconds: float) -> None:
        self._since_watch += seconds
        self._since_draft += seconds
        if self._session.tasks.busy("save"):
            return
        if self._since_watch > _WATCH_SECONDS and not self._session.dialog:
            self._since_watch = 0
            self._reload_changes()
        if self._since_draft > _DRAFT_SECONDS:
            self._keep_draft()

    def _reload_changes(self) -> None:
        session = self._session
        changed = {
            path for path, stamp in self._stamps.items() if _stamp(path) not in (stamp, None)
        }
        self._stamps |= {path: _stamp(path) for path in changed}
        if (script := self.heuristic_file) and script in changed:
            session.tasks.start("script", "", lambda: load_heuristic(script), session.use_heuristic)
        if self._source and changed - {script}:
            reload = partial(self.load, *self._source, again=True)
            if session.document.unsaved:
                text = f"{Path(self._source[0]).name} has changed, and you have unsaved edits here."
                answers: dict[str, Action] = {"Keep my edits": nothing, "Reload": reload}
                session.dialog = Question("Reload the file?", text, answers)
            else:
                reload()

    def _keep_draft(self) -> None:
        session, document = self._session, self._session.document
        draft, now = session.storage.draft, (document.revision, document.unsaved)
        if not draft or now == self._drafted or session.tasks.busy("save"):
            return
        self._drafted, self._since_draft = now, 0
        snapshot = self._snapshot() if document.unsaved else None

        def work() -> None:
            with contextlib.suppress(pf.InputError):
                pf.save(snapshot(), draft) if snapshot else session.storage.discard(draft)

        session.tasks.start("save", "", work, supersede=False)

    def offer_recovery(self) -> None:
        session = self._session
        if not (drafts := session.storage.abandoned()):
            return

        def recovered(scene: pf.Scene) -> None:
            session.storage.discard(session.storage.draft)
            if session.show_scene(scene, None, saved=False):
                session.storage.adopt(drafts[0])  # it stays on disk until saved or discarded
                self._watch(None, Flags(), ())

        recover = partial(
            session.tasks.start, "open", "Opening…", lambda: pf.load(drafts[0]), recovered
        )
        session.dialog = Question(
            "Recover unsaved edits?",
            "Pathfinder stopped last time with edits that were not saved.",
            {
                "Recover": recover,
                "Discard": partial(session.storage.discard, drafts[0]),
                "Later": nothing,
            },
        )
