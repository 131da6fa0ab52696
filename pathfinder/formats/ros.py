"""ROS occupancy maps: a YAML file that describes an image."""

from pathlib import Path
from typing import Any

import numpy as np
from pydantic import ConfigDict, Field

from ..frames import WorldFrame
from ..grid import Grid
from .draft import Draft, Request
from .files import LineError, blaming, named_in, on_line
from .images import UNMAPPED, art_of, open_image, unknown_cost
from .key_types import choice
from .scene_schema import FrameKeys
from .yaml_file import YamlFile

Mode: Any = choice("mode", ("trinary", "scale", "raw"))


class _MapKeys(FrameKeys):
    model_config = ConfigDict(extra="ignore")  # other tools keep their own keys here

    image: str
    origin: tuple[float, float, float]
    negate: bool
    occupied_thresh: float = Field(ge=0, le=1)
    free_thresh: float = Field(ge=0, le=1)
    mode: Mode = "trinary"


def read(path: Path, document: YamlFile, request: Request) -> Draft:
    keys = document.parse(_MapKeys)
    unknown = unknown_cost(request.take("unknown", "wall"))
    if keys.mode != "raw" and keys.free_thresh > keys.occupied_thresh:
        raise LineError(
            "free_thresh is above occupied_thresh; swap them", document.line("free_thresh")
        )
    with on_line(document.line("image")):
        picture = named_in(path, keys.image)
    with on_line(document.line("image")), blaming(picture):
        image = open_image(picture)
    costs = _cost_table(keys, unknown)[np.asarray(image.convert("L"))]
    if keys.mode != "raw" and image.has_transparency_data:
        costs[np.asarray(image.convert("RGBA").getchannel("A")) < 255] = unknown
    frame = WorldFrame(keys.resolution, keys.origin, image.height)
    return Draft(Grid(costs), frame=frame, files=(picture,), _art=art_of(picture))


def _cost_table(keys: _MapKeys, unknown: int) -> np.ndarray:
    """Return a cost for each grey. Pillow weighs a grey's colours as Nav2 does, by Rec. 601."""
    grey = np.arange(256)
    if keys.mode == "raw":
        occupancy, free_thresh, occupied_thresh = (
            np.where(grey <= 100, grey / 100, np.nan),
            0.0,
            1.0,
        )
    else:
        occupancy = (grey if keys.negate else 255 - grey) / 255
        free_thresh, occupied_thresh = keys.free_thresh, keys.occupied_thresh
        if not keys.negate:
            occupancy[UNMAPPED] = np.nan
    costs = np.full(len(grey), unknown, np.uint8)
    free, occupied = occupancy <= free_thresh, occupancy >= occupied_thresh
    if keys.mode != "trinary":
        between = ~(free | occupied | np.isnan(occupancy))
        share = (occupancy[between] - free_thresh) / (occupied_thresh - free_thresh)
        costs[between] = 1 + np.rint(99 * share)
    costs[free], costs[occupied] = 1, 0
    return costs
