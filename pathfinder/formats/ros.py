"""ROS occupancy maps: a YAML file that describes an image."""

from pathlib import Path
from typing import Any

import numpy as np
from pydantic import ConfigDict, Field

from ..errors import InputError, quoted
from ..grid import Grid
from ..scene import WorldFrame
from .draft import Draft, Request
from .files import LineError, blaming, on_line
from .images import art_of, open_image
from .scene_schema import FrameKeys, choice
from .yaml_file import YamlFile

Mode: Any = choice("mode", ("trinary", "scale", "raw"))
_UNMAPPED = 205  # the grey that ROS saves for unknown cells


class _MapKeys(FrameKeys):
    model_config = ConfigDict(extra="ignore")  # other tools keep their own keys here

    image: str
    origin: tuple[float, float, float]
    negate: bool
    occupied_thresh: float = Field(ge=0, le=1)
    free_thresh: float = Field(ge=0, le=1)
    mode: Mode = "trinary"


def _unknown_cost(setting: Any) -> int:
    name = str(setting).lower()
    if name in ("wall", "open", "free"):
        return int(name != "wall")
    if name.isdecimal() and len(name) < 4 and int(name) <= 255:
        return int(name)
    raise InputError(f"unknown is {quoted(setting)}; give wall, open or a cost up to 255")


def read(path: Path, document: YamlFile, request: Request) -> Draft:
    keys = document.parse(_MapKeys)
    setting = request.take("unknown")
    unknown = _unknown_cost("wall" if setting is None else setting)
    if keys.free_thresh > keys.occupied_thresh:
        raise LineError(
            "free_thresh is above occupied_thresh; swap them", document.line("free_thresh")
        )
    picture = path.parent / keys.image
    with on_line(document.line("image")), blaming(picture):
        image = open_image(picture)
    grey, table, notes = image.convert("L"), _cost_table(keys, unknown), []
    if keys.mode != "raw" and not keys.negate and keys.free_thresh >= 1 - _UNMAPPED / 255:
        if setting is not None:
            table[_UNMAPPED] = unknown
        elif grey.histogram()[_UNMAPPED]:
            notes.append(
                f"Grey {_UNMAPPED}, which usually marks unmapped space, counts as free, as it does "
                f"in Nav2, since free_thresh is {keys.free_thresh:g}. Add --unknown wall to keep "
                "paths out of it."
            )
    costs = table[np.asarray(grey)]
    if keys.mode != "raw" and image.has_transparency_data:
        costs[np.asarray(image.convert("RGBA").getchannel("A")) < 255] = unknown
    frame = WorldFrame(keys.resolution, keys.origin, image.height)
    return Draft(
        Grid(costs), frame=frame, notes=tuple(notes), files=(picture,), _art=art_of(picture)
    )


def _cost_table(keys: _MapKeys, unknown: int) -> np.ndarray:
    """A cost for each grey. Pillow weighs the colours in a grey as Nav2 does, by Rec. 601."""
    value = np.arange(256)
    if keys.mode == "raw":
        occupancy = np.where(value <= 100, value / 100, np.nan)
    else:
        occupancy = (value if keys.negate else 255 - value) / 255
    costs = np.full(len(value), unknown, np.uint8)
    free, occupied = occupancy <= keys.free_thresh, occupancy >= keys.occupied_thresh
    if keys.mode != "trinary":
        between = ~(free | occupied | np.isnan(occupancy))
        share = (occupancy[between] - keys.free_thresh) / (keys.occupied_thresh - keys.free_thresh)
        costs[between] = 1 + np.rint(99 * share)
    costs[free], costs[occupied] = 1, 0
    return costs
