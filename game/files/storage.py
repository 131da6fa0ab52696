"""What the app keeps between runs: recent files, the appearance, and a copy of unsaved edits."""

import contextlib
import os
import secrets
from collections import Counter
from pathlib import Path
from typing import Annotated, Any

import filelock
import pydantic

import pathfinder as pf
from pathfinder.formats.ambiguity import Reading
from pathfinder.formats.files import replacing
from pathfinder.formats.overrides import Overrides
from pathfinder.formats.table import READING

from .progress import ProgressFile

_RECENT = 8


Flags = dict[str, pydantic.JsonValue]  # that a file was read with


def _reading(saved: Any) -> Any:
    """Return a recent file's flags. Version 1.0 kept only the layer that marks walls, or None."""
    if isinstance(saved, dict):
        return {name: value for name, value in saved.items() if name in READING}
    return {"walls": [saved]} if saved else {}


class Preferences(pydantic.BaseModel):
    theme: str = "dark"
    landscape: bool = True
    sound: bool = True
    detailed: bool = False
    folder: str = ""  # in which a file was last opened or saved
    recent: list[tuple[str, Annotated[Flags, pydantic.BeforeValidator(_reading)]]] = []
    answers: dict[str, tuple[Reading, ...]] = {}  # for the recent files that are ambiguous


class Origin(pydantic.BaseModel):
    """The file that a draft's edits belong to, and its time and size when the app last had it."""

    path: Path
    stamp: tuple[int, int] | None


class Storage:
    """All of it is a convenience, so a folder that cannot be written is no error."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._lock: filelock.BaseFileLock | None = None
        self.draft: Path | None = None  # where this process keeps its unsaved edits
        self.preferences = Preferences()
        self.progress = ProgressFile(folder and folder / "progress.json")
        self.visits: Counter[str] = Counter()  # how often each file has been opened or saved
        if folder:
            with contextlib.suppress(OSError, ValueError):
                folder.mkdir(parents=True, exist_ok=True)
                self.adopt(folder / f"unsaved-{secrets.token_hex(6)}.yaml")
                self.preferences = Preferences.model_validate_json(
                    (folder / "preferences.json").read_bytes()
                )

    def store(self) -> None:
        if self._folder:
            with (
                contextlib.suppress(pf.InputError, ValueError),
                replacing(self._folder / "preferences.json") as file,
            ):
                file.write(self.preferences.model_dump_json().encode())

    def remember(
        self, path: Path, flags: Overrides | None = None, answers: tuple[Reading, ...] = ()
    ) -> None:
        name = str(path.resolve())
        self.visits[name] += 1
        others = [entry for entry in self.preferences.recent if entry[0] != name]
        given = {key: getattr(flags or Overrides(), key) for key in READING}
        reading = {key: it for key, it in given.items() if it is not getattr(Overrides(), key)}
        self.preferences.recent = recent = [(name, reading), *others][:_RECENT]
        known = self.preferences.answers | {name: answers}
        self.preferences.answers = {file: known[file] for file, _ in recent if known.get(file)}
        self.remember_folder(path)

    def remember_folder(self, file: Path) -> None:
        self.preferences.folder = str(file.resolve().parent)
        self.store()

    def flags_for(self, source: str | Path) -> Overrides:
        """Return the flags that a recent file was last read with."""
        reading: Any = dict(self.preferences.recent).get(str(source), {})
        return Overrides(**reading)

    def answers_for(self, source: str | Path) -> tuple[Reading, ...]:
        """Return the answers that the user gave when a recent file was last read."""
        return self.preferences.answers.get(str(Path(source).resolve()), ())

    @property
    def last_folder(self) -> Path:
        last = [Path(self.preferences.folder)] if self.preferences.folder else []
        last += (Path(name).parent for name, _ in self.preferences.recent)
        return next(filter(os.path.isdir, last), Path.cwd())

    def adopt(self, draft: Path) -> bool:
        """Make a draft this process's own, unless a running app has it. A crash frees its lock."""
        lock = filelock.FileLock(draft.with_suffix(".lock"), thread_local=False)
        try:
            lock.acquire(timeout=0)
        except OSError:
            return False
        self.release()
        self.draft, self._lock = draft, lock
        return True

    def abandoned(self) -> list[tuple[float, Path]]:
        """Return the drafts that no running app has, each after its time, newest first."""
        found = []
        for draft in self._folder.glob("unsaved-*.yaml") if self._folder else ():
            with (
                contextlib.suppress(OSError),
                filelock.FileLock(draft.with_suffix(".lock"), timeout=0),
            ):
                found.append((draft.stat().st_mtime, draft))
        return sorted(found, reverse=True)

    def write_draft(self, draft: Path, scene: pf.Scene, origin: Origin | None) -> None:
        """Write a draft so that no crash can leave one scene's draft with another's origin."""
        with contextlib.suppress(OSError, ValueError):
            if moved := origin != self.origin(draft):
                draft.with_suffix(".json").unlink(missing_ok=True)
            pf.save(scene, draft, overwrite=True)
            if moved and origin:
                with replacing(draft.with_suffix(".json")) as file:
                    file.write(origin.model_dump_json().encode())

    def origin(self, draft: Path) -> Origin | None:
        """Return a draft's origin, or None if it had no file or was written by version 1.0."""
        try:
            return Origin.model_validate_json(draft.with_suffix(".json").read_bytes())
        except (OSError, ValueError):
            return None

    def discard(self, draft: Path | None) -> None:
        if draft:
            with contextlib.suppress(OSError):
                draft.unlink(missing_ok=True)
                draft.with_suffix(".json").unlink(missing_ok=True)
                if draft != self.draft:
                    draft.with_suffix(".lock").unlink(missing_ok=True)

    def release(self) -> None:
        if self._lock and self.draft:
            self._lock.release()
            with contextlib.suppress(OSError):
                self.draft.with_suffix(".lock").unlink()
        self._lock = self.draft = None
