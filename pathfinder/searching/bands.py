"""How wide the bands of Dinitz's algorithm are on a grid, and how many of them it needs."""

import math
from typing import Any

from ..kernels.problem import Policy

WIDEST_SPREAD = 2_000_000  # of the highest cost over the lowest, for a ring of 2**22 bands
_STEERED_SPREAD = 1000  # beyond it h, which counts on the lowest cost, is of no use
_WEIGHT = 7 / 8  # on h. With all of h, a step could leave f as it was.
_ROUNDING = 0.99


def banded(policy: Policy, snapshot: Any) -> Policy:
    """A band is just narrower than the least by which a step raises f."""
    spread = snapshot.highest / snapshot.cheapest
    weight = _WEIGHT if spread <= _STEERED_SPREAD else 0.0
    width = (1 - weight) * _ROUNDING  # in cheapest steps
    ahead = math.ceil((spread + weight) * math.sqrt(2) / width) + 2
    bands = 1 / (width * snapshot.cheapest * snapshot.unit)
    return policy._replace(weight=weight, bands=bands, bands_ahead=ahead)
