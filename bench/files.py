"""Whether loading and saving grow linearly."""

import json
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

import pathfinder as pf
from pathfinder.wording import duration

from .measuring import best_of, report

_SIDES = 501, 1585


def _write_by_hand(scene: pf.Scene, path: Path) -> None:
    """The formats that Pathfinder reads but does not write."""
    walls = scene.grid.costs == 0
    rows = ["".join(row) for row in np.where(walls, "#", ".")]
    layer = {"type": "tilelayer", "name": "Walls", "data": walls.astype(int).ravel().tolist()}
    size = {"width": len(rows), "height": len(rows), "tilewidth": 8, "tileheight": 8}
    contents = {
        ".txt": "\n".join(rows),
        ".yml": "map: |\n  " + "\n  ".join(rows),
        ".tmj": json.dumps({"orientation": "orthogonal", **size, "layers": [layer]}),
    }
    path.write_text(contents[path.suffix])


def run() -> None:
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        scenes = {Path(folder) / str(side): pf.generate("walls", side, side) for side in _SIDES}
        for suffix in (".yaml", ".map", ".png", ".npy", ".csv", ".txt", ".yml", ".tmj"):
            files = {stem.with_suffix(suffix): scene for stem, scene in scenes.items()}
            steps: dict[str, dict] = {"load": {path: partial(pf.load, path) for path in files}}
            if suffix in (".txt", ".yml", ".tmj"):
                for path, scene in files.items():
                    _write_by_hand(scene, path)
            else:
                steps = {
                    "save": {path: partial(pf.save, scene, path) for path, scene in files.items()}
                } | steps
            for verb, actions in steps.items():
                small, large = best_of(5, actions).values()
                name = "a YAML text map" if suffix == ".yml" else suffix
                rows.append(
                    (f"{verb} {name}", duration(small), duration(large), f"{large / small:.1f}×")
                )
    report(
        "Files at the usual size and at ten times the cells", ("", "501²", "1,585²", "Ratio"), rows
    )
