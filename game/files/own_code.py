"""Loads users' Python files, and loads them again when they are saved.

Their code only ever runs in a child process. Nothing but the user's own consent leads here.
"""

import os
from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from pathfinder.classroom.opening import FUNCTIONS, programs_in
from pathfinder.classroom.programs import Program

from ..model.settings import Settings
from ..model.tasks import Tasks
from .watching import Watcher


@dataclass
class _File:
    options: tuple[str, ...]  # that it may supply
    awaited: set[str]  # those that it has yet to supply, and that no later file was opened for


@dataclass
class OwnCode:
    """There is one search and one heuristic, each from the latest file that has one."""

    settings: Settings
    tasks: Tasks
    # Takes the file, the options that it newly supplies, and whether it was opened whole.
    on_load: Callable[[Path, Set[str], bool], None]
    on_problem: Callable[[Path], None]  # a file that defines one is a scene
    _files: dict[Path, _File] = field(default_factory=dict)
    _watcher: Watcher = field(default_factory=Watcher)

    def open(self, path: Path, options: tuple[str, ...] = tuple(FUNCTIONS)) -> None:
        """Open and watch a file, even one with a mistake, so that it runs once it is corrected."""
        for file in self._files.values():
            file.awaited -= set(options)
        self._files[path] = _File(options, set(options))
        self._watcher.notice(path)
        self._load(path)

    def is_watching(self, path: Path) -> bool:
        """Return whether it would run this file anyway, as soon as it was saved."""
        return os.path.realpath(path) in map(os.path.realpath, self._files)

    def reload_changed(self) -> None:
        for path, file in list(self._files.items()):
            if not (file.awaited or self._supplied_by(path)):
                del self._files[path]
            elif self._watcher.notice(path):
                self._load(path)

    def _supplied_by(self, path: Path) -> set[str]:
        own = self.settings.own.items()
        return {option for option, code in own if getattr(code, "path", None) == path}

    def _load(self, path: Path) -> None:
        work = partial(programs_in, path, self._files[path].options)
        self.tasks.start(f"code {path}", f"Loading {path.name}…", work, partial(self._take, path))

    def _take(self, path: Path, programs: Mapping[str, Program]) -> None:
        if not (file := self._files.get(path)):
            return
        if "problem" in programs:
            del self._files[path]
            self.on_problem(path)
            return
        supplied = self._supplied_by(path)
        fresh = {option for option in file.awaited if FUNCTIONS[option] in programs}
        for option in supplied | fresh:
            self.settings.set_own(option, programs.get(FUNCTIONS[option]))
        # A function that has been deleted may be written again.
        file.awaited = (file.awaited | supplied) - self._supplied_by(path)
        self.on_load(path, fresh, file.options == tuple(FUNCTIONS))
