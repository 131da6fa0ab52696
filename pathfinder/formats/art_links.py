"""The `art` key of a scene file: the level or the picture that its cells were first read from.

The scene holds its own cells, so it opens whole whatever has become of that file.
"""

import os
from functools import partial
from pathlib import Path

import numpy as np

from ..errors import InputError
from ..frames import in_metres
from ..grid import Grid
from ..scene import ArtLink, Scene
from .art import Art, Picture, no_picture
from .draft import Draft, Request
from .files import ShareError, is_among, named_in
from .scene_schema import ArtKeys, MapKeys
from .yaml_styles import OneLine


def read_key(path: Path, keys: ArtKeys, draft: Draft, request: Request) -> None:
    file, settings = named_in(path.resolve(), keys.file), keys.settings()
    draft._provenance = draft._provenance._replace(art=ArtLink(file, settings))
    try:
        source = request.read(file, Request(dict(settings), request.read, request.chain))
    except ShareError:
        raise
    except InputError as error:
        draft._art = partial(no_picture, str(error))
        draft.files += (file,)
    else:
        draft._art = _art_under(draft.grid, source)
        draft.files += source.files
        if _fits(draft.grid, source) and not in_metres(source.frame):
            draft.frame = draft.frame or source.frame


def _fits(grid: Grid, source: Draft) -> bool:
    cells = source.grid
    return bool(source._art) and (cells.costs.shape, cells.hex) == (grid.costs.shape, grid.hex)


def _art_under(grid: Grid, source: Draft) -> Art:
    if source._art and _fits(grid, source):
        return partial(_paint, source._art, np.array(source.grid.costs))
    return partial(no_picture, f"{source.files[0].name} has no art that fits this scene's cells")


def _paint(art: Art, costs: np.ndarray, side: int) -> Picture:
    return art(side)._replace(costs=costs)


def as_seen_from(target: Path, scene: Scene) -> ArtLink | None:
    """Return the scene's link, with the path that a scene file at `target` should give."""
    link = scene._provenance.art
    if not (link and scene._art and isinstance(scene.grid, Grid)) or is_among(target, [link.path]):
        return None
    try:
        name = os.path.relpath(link.path.parent.resolve() / link.path.name, target.resolve().parent)
    except ValueError:  # they are on different drives
        name = str(link.path)
    try:
        named_in(target.resolve(), name)
    except ShareError:
        return None
    return link._replace(path=Path(name))


def key_for(link: ArtLink) -> OneLine:
    settings = {
        name: value if isinstance(value, bool | tuple) else str(value)
        for name, value in link.settings.items()
        if name in MapKeys.model_fields
    }
    return OneLine(file=link.path.as_posix(), **settings)
