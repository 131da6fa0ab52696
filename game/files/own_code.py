"""Loads users' Python files, and loads them again when they are saved.

Their code only ever runs in a child process. Nothing but the user's own consent leads here.
"""

import os
from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

import pathfinder as pf
from pathfinder.classroom.programs import Program, open_programs
from pathfinder.formats.code_file import python_file
from pathfinder.formats.overrides import Overrides

from ..model import algorithms
from ..model.settings import Settings
from ..model.tasks import Tasks
from .watching import Watcher

FUNCTIONS = {"algorithm": "search", "heuristic": "heuristic"}  # by the option that each can be
SECONDS, SECONDS_A_NODE = 5, 1e-4  # the time limit of one run


def without_code(flags: Overrides) -> tuple[Overrides, dict[Path, tuple[str, ...]]]:
    """Return flags that run no code, and the files that were named, with what each supplies."""
    files: dict[Path, tuple[str, ...]] = {}
    for option in FUNCTIONS:
        if path := python_file(getattr(flags, option)):
            files[path] = (*files.get(path, ()), option)
    if flags.heuristic_file:
        algorithm = flags.algorithm or (None if flags.preset else algorithms.USUAL)
        flags = replace(flags, heuristic=None, algorithm=algorithm)
    return replace(flags, algorithm=None) if flags.algorithm_file else flags, files


def open_with_code(flags: Overrides, source: str) -> pf.Scene:
    """Open a scene for a capture as `flags.open` does, but with its code run in a child."""
    flags, files = without_code(flags)
    scene = open_scene(flags, source)
    for path, options in files.items():
        for option in options:
            scene.options[option] = _programs(path, (option,))[FUNCTIONS[option]]
    return scene


def open_scene(flags: Overrides, source: str | Path) -> pf.Scene:
    """Open a scene, or run a file that the user has named for its problem."""
    if not (path := python_file(source)):
        return flags.open(source)
    program = open_programs(path, SECONDS, ("problem",), SECONDS_A_NODE, quiet=False)["problem"]
    return flags.scene_of(path, program.outline(), {})


def _programs(path: Path, options: tuple[str, ...]) -> Mapping[str, Program]:
    names = tuple(FUNCTIONS[option] for option in options)
    names = ("problem", *names) if options == tuple(FUNCTIONS) else names  # it was opened whole
    return open_programs(path, SECONDS, names, SECONDS_A_NODE, quiet=False)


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
        work = partial(_programs, path, self._files[path].options)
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
