"""Keeps a draft of unsaved edits, and offers it back after a crash."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import pathfinder as pf
from pathfinder.figures.draw.backdrop import paint_art

from ..model.dialogs import Action, Question, nothing
from ..model.document import Document
from ..model.notices import Notices
from ..model.tasks import Tasks
from .saving import Saving
from .storage import Storage
from .watching import Watcher

_DRAFT_SECONDS = 1.0


@dataclass
class Recovery:
    document: Document
    tasks: Tasks
    notices: Notices
    storage: Storage
    watcher: Watcher
    saving: Saving
    show_unsaved: Callable[[pf.Scene, Path | None], bool]  # says whether the scene is shown
    _drafted: object = None
    _since_draft: float = 0

    def update(self, seconds: float) -> None:
        document, path = self.document, self.document.state.path
        self._since_draft += seconds
        if not (draft := self.storage.draft) or self._since_draft < _DRAFT_SECONDS:
            return
        origin = self.watcher.origin(path) if path and document.unsaved else None
        now = document.unsaved and (document.revision, self.saving.scene_fields(), origin)
        if now == self._drafted:
            return
        self._drafted, self._since_draft = now, 0
        snapshot = self.saving.snapshot() if document.unsaved else None

        def work() -> None:
            if snapshot is None:
                self.storage.discard(draft)
            else:
                self.storage.write_draft(draft, snapshot(), origin)

        self.tasks.start("save", "", work, supersede=False)

    def offer(self) -> None:
        if not (drafts := self.storage.abandoned()):
            return
        written, draft = drafts[0]
        origin = self.storage.origin(draft)

        def read() -> pf.Scene:
            paint_art(scene := pf.load(draft))
            return scene

        def recovered(scene: pf.Scene) -> None:
            self.storage.discard(self.storage.draft)
            path = origin.path if origin else None
            if self.show_unsaved(replace(scene, files=scene.files[1:]), path):
                self.storage.adopt(draft)  # it stays on disk until saved or discarded
                if origin:
                    self.watcher.resume(origin)
                else:
                    self.watcher.watch(None, ())

        answers: dict[str, Action] = {
            "Recover": partial(self.tasks.start, "open", "Opening…", read, recovered),
            "Discard": partial(self.storage.discard, draft),
            "Later": nothing,
        }
        when = time.strftime("%H:%M on %d %B", time.localtime(written))
        edits = f"edits to {origin.path.name}" if origin else "edits"
        text = f"Pathfinder stopped with {edits} that were not saved. The last was at {when}."
        self.notices.dialog = Question("Recover unsaved edits?", text, answers)
