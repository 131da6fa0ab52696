"""The default endpoints of a level, from the objects that are named for them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...errors import quoted
from ..draft import Draft
from .geometry import Geometry
from .names import ENDPOINT_WORDS, rank_as


class Marker(NamedTuple):
    names: tuple[str, ...]  # its own, and then its class's
    centre: np.ndarray  # in pixels


def is_endpoint(names: Sequence[str]) -> bool:
    return any(rank_as(end, name) is not None for end in ENDPOINT_WORDS for name in names)


def place_endpoints(draft: Draft, markers: Sequence[Marker], geometry: Geometry) -> None:
    for endpoint in ENDPOINT_WORDS:
        fitting = [
            ((place, rank), name, marker)
            for marker in markers
            for place, name in enumerate(marker.names)
            if (rank := rank_as(endpoint, name)) is not None
        ]
        if not fitting:
            continue
        _, name, marker = min(fitting, key=lambda entry: entry[0])
        # A marker that stands on a floor, or in a doorway, often lies just inside the wall.
        cells = [(x, y) for x, y in geometry.cells_near(marker.centre) if draft.grid.costs[y, x]]
        if not cells:
            draft.note_endpoints(f"The marker {quoted(name)} is among walls, so it is ignored.")
            continue
        if endpoint == "start":
            draft.start = cells[0]
        else:
            draft.goals = cells[:1]
        draft.note_endpoints(
            f"The marker {quoted(name)} at {cells[0]} is the {endpoint}, unless --{endpoint} "
            "gives another."
        )
