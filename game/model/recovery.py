"""Keeps a draft of unsaved edits, and offers it back after a crash."""

import time
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

import pathfinder as pf

from .dialogs import Action, Question, nothing

if TYPE_CHECKING:
    from .session import Session

_DRAFT_SECONDS = 1.0


class Recovery:
    def __init__(self, session: "Session") -> None:
        self._session = session
        self._drafted: Any = None
        self._since_draft = 0.0

    def update(self, seconds: float) -> None:
        session, document = self._session, self._session.document
        self._since_draft += seconds
        if not (draft := session.storage.draft) or self._since_draft < _DRAFT_SECONDS:
            return
        origin = session.files.origin if document.unsaved else None
        now = document.unsaved and (document.revision, session.search.options, origin)
        if now == self._drafted:
            return
        self._drafted, self._since_draft = now, 0
        snapshot = session.saving.snapshot() if document.unsaved else None

        def work() -> None:
            if snapshot is None:
                session.storage.discard(draft)
            else:
                session.storage.write_draft(draft, snapshot(), origin)

        session.tasks.start("save", "", work, supersede=False)

    def offer(self) -> None:
        session = self._session
        if not (drafts := session.storage.abandoned()):
            return
        written, draft = drafts[0]
        origin = session.storage.origin(draft)

        def recovered(scene: pf.Scene) -> None:
            session.storage.discard(session.storage.draft)
            path = origin.path if origin else None
            if session.show_scene(replace(scene, files=()), path, saved=False):
                session.storage.adopt(draft)  # it stays on disk until saved or discarded
                if origin:
                    session.files.resume(origin)
                else:
                    session.files.watch(None, ())

        answers: dict[str, Action] = {
            "Recover": partial(
                session.tasks.start, "open", "Opening…", partial(pf.load, draft), recovered
            ),
            "Discard": partial(session.storage.discard, draft),
            "Later": nothing,
        }
        when = time.strftime("%H:%M on %d %B", time.localtime(written))
        edits = f"edits to {origin.path.name}" if origin else "edits"
        text = f"Pathfinder stopped with {edits} that were not saved. The last was at {when}."
        session.dialog = Question("Recover unsaved edits?", text, answers)
