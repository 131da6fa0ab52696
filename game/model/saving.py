"""Saving, and asking before anything is discarded or overwritten."""

import os
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pathfinder as pf
from pathfinder.formats.overrides import Overrides
from pathfinder.formats.table import WRITABLE

from .dialogs import Action, Question, TextField, file_prompt, nothing
from .files import WHOLE_SCENE
from .search import DEFAULTS

if TYPE_CHECKING:
    from .session import Session


def _worth_saving(options: dict[str, Any]) -> dict[str, Any]:
    return {
        name: value
        for name, value in options.items()
        if (name == "algorithm" or value != DEFAULTS.get(name)) and not callable(value)
    }


class Saving:
    def __init__(self, session: "Session") -> None:
        self._session = session

    @property
    def stem(self) -> str:
        """The scene's name, fit for a file."""
        words = re.sub(r"\W+", "-", self._session.document.scene.name.lower())
        return words[:60].strip("-") or "scene"

    def snapshot(self) -> Callable[[], pf.Scene]:
        """What to save, copied now and assembled on another thread."""
        session, scene = self._session, self._session.document.scene
        costs, options = scene.grid.costs.copy(), _worth_saving(session.search.options)
        racing = scene.compare or session.tab == "compare"
        compare = tuple(map(_worth_saving, session.race.entrants)) if racing else ()
        return lambda: replace(scene, grid=pf.Grid(costs), options=options, compare=compare)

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

    def save(self, then: Action = nothing) -> None:
        if not (path := self._session.document.state.path):
            self.save_as(then)
        elif self._session.files.changed_elsewhere(path):
            self._confirm(f"{path} has changed since it was opened.", path, then)
        else:
            self._write(path, then)

    def save_as(self, then: Action = nothing) -> None:
        def chosen(path: Path) -> None:
            path = path if path.suffix.lower() in WRITABLE else path.parent / f"{path.name}.yaml"
            if os.path.lexists(path):
                self._confirm(f"{path} already exists.", path, then)
            else:
                self._write(path, then)

        session, path = self._session, self._session.document.state.path
        entry = TextField(path.name if path else f"{self.stem}.yaml")
        session.dialog = file_prompt("Save", session.storage.last_folder, entry, chosen)

    def _confirm(self, why: str, path: Path, then: Action) -> None:
        answers: dict[str, Action] = {
            "Cancel": nothing,
            "Replace": partial(self._write, path, then),
        }
        self._session.dialog = Question("Replace this file?", why, answers)

    def _write(self, path: Path, then: Action) -> None:
        session, snapshot = self._session, self.snapshot()
        session.document.commit()
        state, source = session.document.state, session.files.source

        def done(_: None) -> None:
            if path.suffix.lower() not in WHOLE_SCENE:
                kept = "costs" if path.suffix.lower() in (".npy", ".csv") else "walls"
                session.say(f"Exported the {kept} to {path}. Only .yaml keeps the whole scene.")
                return
            if session.files.source is source:
                session.document.mark_saved(state, path)
                session.files.watch((path, Overrides()), (path,))
            session.storage.remember(path)
            session.gallery.forget(str(path.resolve()))
            session.error = ""
            session.say(f"Saved {path}")
            then()

        session.tasks.start(
            "save", "Saving…", lambda: pf.save(snapshot(), path), done, supersede=False
        )
