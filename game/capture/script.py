"""Reads a script of shots, and checks all of it before anything is drawn."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pathfinder as pf
from pathfinder.figures.staging import loaded
from pathfinder.formats.draft import assumptions
from pathfinder.formats.files import blaming, check_writable, named_in, on_line
from pathfinder.formats.yaml_file import YamlFile

from .shots import SCRIPT_VERSION, Script, Shot
from .takes import Take


def read_script(path: Path, say: Callable[[str], object] = str) -> list[Take]:
    """Return a script's takes. `say` is told what was assumed in reading the maps."""
    with blaming(path):
        file = YamlFile.read(path)
        file.check_version("script", SCRIPT_VERSION)
        script = file.parse(Script)
        takes: dict[Path, Take] = {}
        notes: list[str] = []
        for index, own in enumerate(script.shots):
            with on_line(file.line("shots", index)):
                given = {name: getattr(own, name) for name in own.model_fields_set}
                take = _take(
                    script.defaults.model_copy(update=given) if script.defaults else own,
                    path.parent,
                    notes,
                )
                target = take.output.resolve()
                if any(
                    target.is_relative_to(other) or other.is_relative_to(target) for other in takes
                ):
                    raise pf.InputError(f"{take.output} clashes with an earlier shot's; rename one")
                takes[target] = take
    for text in dict.fromkeys(notes):
        say(text)
    return list(takes.values())


def _take(shot: Shot, folder: Path, notes: list[str]) -> Take:
    """Return a shot's take, and add to `notes` what was assumed about its scene."""
    if not shot.scene or not shot.output:
        raise pf.InputError("a shot needs a scene and an output; give both, here or under defaults")
    if "\0" in shot.output:
        raise pf.InputError("the output is not a file name; remove its control characters")
    take = Take(partial(_load, shot, folder), shot, named_in(folder / "script", shot.output))
    # Missing folders are made when drawing begins, so the first of them is what must be writable.
    first = next(p for p in (take.output, *take.output.parents) if os.path.lexists(p.parent))
    check_writable(first, (scene := take.check()).files)
    notes += assumptions(scene)
    return take


def _load(shot: Shot, folder: Path) -> pf.Scene:
    name = str(shot.scene)
    return loaded(named_in(folder / "script", name) if Path(name).suffix else name, shot)
