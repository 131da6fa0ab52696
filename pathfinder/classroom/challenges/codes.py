"""Short codes for a level and a solution: the level, the cells and a check, with dots between.

The level is the name of one in the campaign, a date, or else the whole scene, packed.
"""

import base64
import io
import re
import tempfile
import zlib
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...errors import InputError
from ...formats import catalog, scene_file
from ...formats.table import load
from ...formats.yaml_file import YamlFile
from ...scene import Provenance, Scene
from ...worlds.cells import Cell
from .daily import daily_level

_PACKED, _MOST_BYTES = "~", 2**20
_DAMAGED = "this code is cut short or mistyped; copy all of it again"
# Text that most scenes have, which a code then need not carry. It can never change.
_COMMON = (
    b"links:\n- {from: [, to: [, cost: 1}\nentities:\n- {kind: door, at: [, key: red}\nversion: 2\n"
    b"name: \nsearch: {algorithm: astar}\nchallenge:\n  walls: \n  score: cost\n  par: \nmap: |\n  "
)


class Shared(NamedTuple):
    level: str  # its name in the campaign, or its date; empty for any other
    scene: Scene
    cells: list[Cell]


def code_for(level: str, scene: Scene, cells: Sequence[Cell]) -> str:
    """`level` is as in `Shared`."""
    digits = _digits(scene)
    numbers = (np.base_repr(y * scene.grid.width + x, 36).zfill(digits) for x, y in cells)
    body = f"{level or _packed(scene)}.{''.join(numbers).lower()}"
    return f"{body}.{_check(body)}"


def read_code(code: str) -> Shared:
    if not (
        parts := re.fullmatch(r"((~?[\w-]+)\.([0-9a-z]*))\.(\w\w)", "".join(code.split()), re.A)
    ):
        raise InputError("this is not a code; one looks like the-bog.0f1k.7c")
    body, level, numbers, check = parts.groups()
    if _check(body) != check:
        raise InputError(_DAMAGED)
    scene = _unpacked(level) if level.startswith(_PACKED) else level_named(level)
    digits, width = _digits(scene), scene.grid.width
    places = [int(numbers[at : at + digits], 36) for at in range(0, len(numbers), digits)]
    if len(numbers) % digits or max(places, default=0) >= scene.grid.costs.size:
        raise InputError(_DAMAGED)
    cells = [(place % width, place // width) for place in places]
    return Shared("" if level.startswith(_PACKED) else level, scene, cells)


def level_named(level: str) -> Scene:
    if level in catalog.levels():
        return load(catalog.levels()[level])
    try:
        return daily_level(date.fromisoformat(level))
    except ValueError:
        raise InputError(
            f"there is no level called {level}; it may be from a later version"
        ) from None


def _digits(scene: Scene) -> int:
    return len(np.base_repr(scene.grid.costs.size - 1, 36))


def _check(body: str) -> str:
    return np.base_repr(zlib.crc32(body.encode()) % 36**2, 36).zfill(2).lower()


def _packed(scene: Scene) -> str:
    rules = {name: value for name, value in (scene.challenge or {}).items() if name != "solution"}
    bare = replace(scene, challenge=rules, stops=(), _comments=(), _provenance=Provenance())
    scene_file.write(bare, text := io.BytesIO())
    if len(text.getvalue()) > _MOST_BYTES:
        raise InputError("this scene is too large for a code; send its file")
    packer = zlib.compressobj(9, wbits=-15, zdict=_COMMON)
    data = packer.compress(text.getvalue()) + packer.flush()
    return _PACKED + base64.urlsafe_b64encode(data).decode().rstrip("=")


def _unpacked(level: str) -> Scene:
    try:
        data = base64.urlsafe_b64decode(level[1:] + "==")
        text = zlib.decompressobj(wbits=-15, zdict=_COMMON).decompress(data, _MOST_BYTES)
    except (ValueError, zlib.error):
        raise InputError(_DAMAGED) from None
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "code.yaml")).write_bytes(text)
        keys = YamlFile.read(path).data
        # A stranger's code must not be able to open the player's own files.
        if (
            not isinstance(keys, dict)
            or "challenge" not in keys
            or keys.keys() & {"file", "art", "image"}
        ):
            raise InputError(_DAMAGED)
        return replace(load(path), files=(), _provenance=Provenance())
