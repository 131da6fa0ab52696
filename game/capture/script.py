"""Reads a script of shots, and checks all of it before anything is drawn."""

import os
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import pathfinder as pf
from pathfinder.formats import table
from pathfinder.formats.draft import assumptions, with_blocked_listed
from pathfinder.formats.files import blaming, check_writable, named_in, on_line
from pathfinder.formats.overrides import Overrides
from pathfinder.formats.scene_schema import SearchKeys
from pathfinder.formats.yaml_file import YamlFile
from pathfinder.query import problem_options

from ..boards.kinds import board_of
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


def _as_state(written: Any) -> Any:
    """Turn back to numbers what a script has kept as text, in case it named nodes."""
    if isinstance(written, list):
        return list(map(_as_state, written))
    return int(written) if re.fullmatch(r"[0-9]{1,3}", str(written)) else written


def _load(shot: Shot, folder: Path) -> pf.Scene:
    name = str(shot.scene)
    source = named_in(folder / "script", name) if Path(name).suffix else name
    settings = {name: getattr(shot, name) for name in table.READING}
    draft = table.open_draft(source, settings, shot.start, shot.goal)
    if draft.grid is None:
        start, goals = map(_as_state, (shot.start, shot.goal))
    else:
        board = board_of(draft.grid)
        start = None if shot.start is None else board.read_node(shot.start, "start")
        goals = None if shot.goal is None else board.read_nodes(shot.goal, "goal")
    overrides = {
        key: getattr(shot, key) for key in SearchKeys.model_fields if key in shot.model_fields_set
    }
    draft.options |= problem_options(overrides)  # so that any endpoints that are chosen suit them
    scene = table.finish(draft, source, start, goals, None)
    overrides = with_blocked_listed(scene.grid, overrides)
    options = Overrides(preset=shot.preset).apply(scene.options) | overrides
    compare = tuple(entry.given() for entry in shot.compare) or scene.compare
    return replace(scene, options=options, compare=compare)
