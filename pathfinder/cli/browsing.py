"""`pathfinder scenes` and `pathfinder convert`."""

import warnings
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..formats import catalog
from ..formats.draft import assumptions
from ..formats.overrides import Overrides
from ..formats.table import load, save
from ..scene import Scene
from ..searching.single import search
from ..wording import size_of
from . import terminal, unused


def list_scenes(as_json: bool) -> None:
    loaded = {name: load(name) for name in catalog.bundled()}
    scenes: list[dict[str, Any]] = [
        {
            "name": name,
            "title": scene.name,
            "description": scene.description,
            "width": getattr(scene.grid, "width", None),
            "height": getattr(scene.grid, "height", None),
            "lesson": name in catalog.lessons(),
        }
        for name, scene in loaded.items()
    ]
    presets = [{"name": name, "title": label} for name, (label, _) in catalog.presets().items()]
    if as_json:
        terminal.print_json({"scenes": scenes, "presets": presets})
        return
    for heading, lesson in (("Scene", False), ("Lesson", True)):
        rows = [
            (row["name"], row["title"], size_of(loaded[row["name"]].grid))
            for row in scenes
            if row["lesson"] == lesson
        ]
        terminal.print_table((heading, "Title", "Size"), rows, left=2)
        print()
    terminal.print_table(("Preset", "Title"), (row.values() for row in presets), left=2)


def _warn_if_refused(scene: Scene[Any]) -> None:
    options: dict[str, Any] = scene.options | {"limit": 0}
    try:
        with warnings.catch_warnings(action="ignore"):
            search(scene.grid, scene.start, scene.goal, **options)
    except InputError as error:
        terminal.note(f"Warning: this scene cannot be solved as it is: {error}.")


def convert(source: str, target: Path, flags: Overrides) -> None:
    scene = flags.open(source)
    save(scene, target)
    unused.check_seed(flags, [scene])
    if is_whole := target.suffix.lower() in (".yaml", ".yml"):
        unused.check_preset(flags)
        unused.check_metres(flags)
        for text in scene.notes:
            terminal.note(text)
        _warn_if_refused(scene)
    else:
        for text in assumptions(scene):
            terminal.note(text)
        lost = (
            *unused.STEERING,
            *unused.WALKING,
            *unused.STOPPING,
            *unused.ENDPOINTS,
            "metres",
            "hex",
        )
        unused.warn(unused.given(flags, lost), f"on a {target.suffix} file; write .yaml")
    kept = "" if is_whole else ", without endpoints or settings"
    terminal.say(f"Wrote {target}: {size_of(scene.grid)}{kept}")
