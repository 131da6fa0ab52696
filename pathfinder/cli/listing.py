"""`pathfinder scenes`."""

from typing import Any

from ..formats import catalog
from ..formats.table import load
from ..wording import size_of
from . import terminal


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
            "level": name in catalog.levels(),
        }
        for name, scene in loaded.items()
    ]
    presets = [{"name": name, "title": label} for name, (label, _) in catalog.presets().items()]
    if as_json:
        terminal.print_json({"scenes": scenes, "presets": presets})
        return
    for heading in ("Scene", "Lesson", "Level"):
        rows = [
            (row["name"], row["title"], size_of(loaded[row["name"]]))
            for row in scenes
            if heading == ("Lesson" if row["lesson"] else "Level" if row["level"] else "Scene")
        ]
        terminal.print_table((heading, "Title", "Size"), rows, left=2)
        print()
    terminal.print_table(("Preset", "Title"), (row.values() for row in presets), left=2)
