"""Opens a scene with users' Python files, whose code then runs only in a child process."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from ..formats.code_file import python_file
from ..formats.overrides import Overrides
from ..scene import Scene
from .programs import Program, open_programs

FUNCTIONS = {"algorithm": "search", "heuristic": "heuristic"}  # by the option that each can be
SECONDS, SECONDS_A_NODE = 5, 1e-4  # the time limit of one run


def without_code(flags: Overrides) -> tuple[Overrides, dict[Path, tuple[str, ...]]]:
    """Return flags that run no code, and the files that were named, with what each supplies."""
    files: dict[Path, tuple[str, ...]] = {}
    for option in FUNCTIONS:
        if path := python_file(getattr(flags, option)):
            files[path] = (*files.get(path, ()), option)
    if flags.heuristic_file:
        algorithm = flags.algorithm or (None if flags.preset else "astar")
        flags = replace(flags, heuristic=None, algorithm=algorithm)
    return replace(flags, algorithm=None) if flags.algorithm_file else flags, files


def open_with_code(flags: Overrides, source: str) -> Scene:
    """Open a scene as `flags.open` does, but with its code run in a child."""
    flags, files = without_code(flags)
    scene = open_scene(flags, source)
    for path, options in files.items():
        for option in options:
            scene.options[option] = programs_in(path, (option,))[FUNCTIONS[option]]
    return scene


def open_scene(flags: Overrides, source: str | Path) -> Scene:
    """Open a scene, or run a file that the user has named for its problem."""
    if not (path := python_file(source)):
        return flags.open(source)
    program = open_programs(path, SECONDS, ("problem",), SECONDS_A_NODE, quiet=False)["problem"]
    return flags.scene_of(path, program.outline(), {})


def programs_in(path: Path, options: tuple[str, ...]) -> Mapping[str, Program]:
    names = tuple(FUNCTIONS[option] for option in options)
    names = ("problem", *names) if options == tuple(FUNCTIONS) else names  # it was opened whole
    return open_programs(path, SECONDS, names, SECONDS_A_NODE, quiet=False)
