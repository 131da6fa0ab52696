"""`save`, and what it would lose: of the scene, and of the file that it replaces."""

import io
import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

import numpy as np

from ..errors import InputError, listed, quoted, refusing_unknown_options, warn
from ..frames import in_metres
from ..graph import Graph
from ..grid import Grid
from ..scene import Provenance, Scene
from ..worlds.world import store_of
from . import art_links, scene_file
from .files import check_writable, is_among, replacing
from .table import READABLE, WRITABLE, as_path, load

WHOLE_SCENE = (".yaml", ".yml")


@refusing_unknown_options
def save(scene: Scene, target: str | os.PathLike[str], *, overwrite: bool = False) -> None:
    """Write a scene in the format that the suffix names. A failure leaves the old file whole.

    .yaml keeps everything, with the comments of the file that the scene came from and the link to
    a level's art; .npy and .csv keep the costs; .map and .png keep only the walls. A graph can be
    saved as .yaml, or its edges alone as .csv. A warning names what the format cannot hold.

    Without `overwrite`, it refuses to replace another program's YAML, or a file that the scene was
    read from if something would be lost.
    """
    for warning in write(scene, as_path(target), overwrite):
        warn(warning)


def write(scene: Scene, path: Path, overwrite: bool) -> list[str]:
    """Save a scene, and return a warning for each kind of thing that was left out."""
    if not isinstance(scene, Scene):
        raise InputError(
            f"scene is {quoted(scene)}; give a Scene, such as pf.Scene(grid, start, goal)"
        )
    writer = _writer(scene, path)
    check_writable(path)
    if not overwrite and (harm := harm_in_replacing(scene, path)):
        raise InputError(
            f"{path}: this {harm}; choose another name, or replace it with --overwrite or "
            "overwrite=True"
        )
    link, losses = art_links.as_seen_from(path, scene), []
    if lost := left_out(scene, path):
        losses.append(f"{path} cannot hold {listed(lost)}; .yaml does")
    if loses_costs(scene, path):
        losses.append(
            f"{path} can hold only walls, so every free cell will cost 1; "
            ".yaml, .npy and .csv keep costs"
        )
    if path.suffix.lower() in WHOLE_SCENE and scene._art and scene._provenance.art and not link:
        losses.append(f"{path} cannot name {scene._provenance.art.path}, so it has no art")
    with replacing(path) as file:
        writer(replace(scene, _provenance=Provenance(art=link)), file)
    return losses


def _writer(scene: Scene, path: Path) -> Callable[[Scene, BinaryIO], None]:
    row = READABLE.get(path.suffix.lower())
    if row is None or row.write is None:
        raise InputError(f"{path}: this kind of file cannot be written; use {listed(WRITABLE)}")
    if scene.grid is None and path.suffix.lower() not in WHOLE_SCENE:
        raise InputError(f"{path}: this kind of file cannot hold a puzzle; use .yaml")
    if not (writer := row.write_graph if isinstance(scene.grid, Graph) else row.write):
        raise InputError(f"{path}: this kind of file cannot hold a graph; use .yaml or .csv")
    return writer


def left_out(scene: Scene, path: Path) -> list[str]:
    """Return the parts of a scene that this kind of file cannot hold, other than its costs."""
    if path.suffix.lower() in WHOLE_SCENE:
        return []
    parts: dict[str, object]
    if isinstance(world := scene.grid, Graph):
        joined = {node for edge in world.edges for node in edge[:2]}
        parts = {
            "isolated nodes": len(joined) < len(world.nodes),
            "positions": world.positions,
            "h values": store_of(world).parts.own,
        }
    else:
        parts = {"hexes": world.hex, "links": world.links, "fences": world.fences}
    parts |= {"agents": scene.agents, "a frame in metres": in_metres(scene.frame)}
    parts |= {"entities": scene.entities, "a challenge": scene.challenge}
    return [name for name, part in parts.items() if part]


def loses_costs(scene: Scene, path: Path) -> bool:
    if READABLE[path.suffix.lower()].holds_costs or not isinstance(scene.grid, Grid):
        return False
    return bool(((scene.grid.costs != 0) & (scene.grid.costs != 1)).any())


def harm_in_replacing(scene: Scene, path: Path) -> str:
    """Return why a save must not replace this file unasked, in words to follow its name, or ""."""
    if not (os.path.isfile(path) and path.stat().st_size):  # noqa: PTH113
        return ""
    is_yaml = any(name.suffix.lower() in WHOLE_SCENE for name in (path, path.resolve()))
    if is_yaml and not scene_file.is_scene(path):
        return "is not a Pathfinder scene, and may be another program's file"
    if is_among(path, scene.files[1:]):
        return f"is a file that {scene.files[0].name} needs"
    if path.suffix.lower() in WHOLE_SCENE or not is_among(path, scene.files[:1]):
        return ""
    if left_out(scene, path) or loses_costs(scene, path) or not _is_as_we_write_it(path):
        return "is the file that the scene was read from, and saving would lose some of it"
    return ""


def _is_as_we_write_it(path: Path) -> bool:
    """Return whether reading and writing give the file back, so that it holds nothing else."""
    try:
        again, file = load(path), io.BytesIO()
        _writer(again, path)(again, file)
    except InputError:
        return False
    if path.suffix.lower() == ".npy":  # whose numbers may be of any type
        return np.array_equal(np.load(path), again.grid.costs)
    return path.read_bytes().splitlines() == file.getvalue().splitlines()
