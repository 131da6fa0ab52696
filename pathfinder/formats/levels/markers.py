"""The default endpoints of a level, from the objects that are named for them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...errors import quoted
from ...worlds.geometry import Geometry
from ...worlds.limits import MAX_GOALS
from ..draft import Draft
from .names import ENDPOINT_WORDS, is_creature, is_picked_up, is_plain_marker, rank_as


class Sign(NamedTuple):
    """What an object's names make it. Of several that could be one endpoint, the least is taken."""

    rank: tuple[int, int]
    endpoint: str
    name: str

    @property
    def word(self) -> str:
        return ENDPOINT_WORDS[self.endpoint][self.rank[1]]

    @property
    def is_spawn(self) -> bool:
        return self.word.startswith("spawn")


class Marker(NamedTuple):
    sign: Sign
    centre: np.ndarray  # in pixels


def sign_of(names: Sequence[str], context: Sequence[str] = ()) -> Sign | None:
    """Return what an object marks, by its and its class's `names`, and its layers' `context`."""
    signs = (
        Sign((place, rank), endpoint, name)
        for endpoint in ENDPOINT_WORDS
        for place, name in enumerate(names)
        if (rank := rank_as(endpoint, name)) is not None
    )
    return min((sign for sign in signs if _is_the_players(sign, names, context)), default=None)


def _is_the_players(sign: Sign, names: Sequence[str], context: Sequence[str]) -> bool:
    """Return whether a spawn point is the player's, which one with a name such as Goblin is not."""
    if sign.word in ("player", "hero"):
        return True
    if sign.is_spawn and (not all(map(is_plain_marker, names)) or any(map(is_picked_up, context))):
        return False
    return not any(map(is_creature, [*names, *(context if sign.endpoint == "start" else ())]))


def place_endpoints(draft: Draft, markers: Sequence[Marker], geometry: Geometry) -> None:
    for endpoint in ENDPOINT_WORDS:
        fitting = [marker for marker in markers if marker.sign.endpoint == endpoint]
        if not fitting:
            continue
        sign = min((marker.sign for marker in fitting), key=lambda sign: sign.rank)
        best = [marker for marker in fitting if marker.sign.rank == sign.rank]
        if sign.is_spawn and len(best) > 1:
            continue  # nothing says that any of them is the player's
        cells = []
        for marker in best[: 1 if endpoint == "start" else MAX_GOALS]:
            # A marker that stands on a floor, or in a doorway, often lies just inside the wall.
            near = geometry.cells_near(marker.centre)
            cells += [(x, y) for x, y in near if draft.grid.costs[y, x]][:1]
        name = quoted(sign.name)
        if not cells:
            draft.note_endpoints(f"The marker {name} is among walls, so it is ignored.")
            continue
        if endpoint == "start":
            draft.start = cells[0]
        else:
            draft.goals = cells
        found = f"The marker {name} at {cells[0]} is the {endpoint}"
        found = f"The {len(cells):,} markers such as {name} are the goals" if cells[1:] else found
        draft.note_endpoints(f"{found}, unless --{endpoint} gives another.")
