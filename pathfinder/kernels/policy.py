"""How a frontier is ordered, which is all that tells the classic five apart besides h."""

from typing import NamedTuple

import numpy as np

from ..jit import at, inline, sort_key, wide
from .heap import NEVER, Entry

OLDEST, NEWEST, LEAST_F, LEAST_H = range(4)  # what a frontier gives up first
# Which of two equals goes first. After that, it is the smaller node.
DEEPER, NEWER, SHALLOWER, OLDER, BY_NAME = range(5)
NEVER_AGAIN, IF_CHEAPER, ALWAYS = range(3)  # when a waiting node gets a new parent

_LARGEST_ROUNDED = 2.0**32


class Policy(NamedTuple):
    takes: int
    reroutes: int
    ties: int = DEEPER
    weight: float = 1.0  # on h
    reopen: bool = False  # a cheaper route puts an expanded node back in the frontier
    stops_early: bool = False  # on generating a goal, and not on expanding one
    grain: float = 0.0  # see `rounded`
    bands: float = 0.0  # to each unit of f, if all of a band is to count as equal
    bands_ahead: int = 0  # the most that one move can rise by
    bound: int = -1  # a beam's width, or the depth of a deepening search's only round
    must_improve: bool = False  # a beam keeps only what has a lower h than the current node


@inline
def rounded(value: float, grain: float) -> float:
    """Round down to a multiple of 1 / grain, so that sums are exact and equal routes tie."""
    return int(value * grain) / grain if grain and value < _LARGEST_ROUNDED else value


@inline
def _ordered(value: float) -> int:
    """Return an integer that sorts as this number does, even if it is negative."""
    bits = sort_key(value)
    return bits ^ bits >> 63 & NEVER


@inline
def band_of(policy: Policy, g: float, h: float) -> int:
    return int((g + policy.weight * h) * policy.bands)


@inline
def priority(policy: Policy, g: float, h: float) -> int:
    """Return f, as an integer that sorts the same way."""
    if policy.bands:
        return band_of(policy, g, h)
    if policy.takes == LEAST_H:
        return sort_key(h)
    return _ordered(g + (h if policy.weight == 1.0 else rounded(policy.weight * h, policy.grain)))


@inline
def rank(policy: Policy, node: int, g: float, h: float, age: int, alphabet: np.ndarray) -> Entry:
    """Return a node's entry in a heap. `age` counts the entries that came before it."""
    if policy.takes == OLDEST:
        return age, 0, node
    if policy.takes == NEWEST:
        return -age, 0, node
    if policy.ties == DEEPER or policy.ties == SHALLOWER:
        tie = _ordered(g) if policy.ties == DEEPER else -_ordered(g)
    elif policy.ties == BY_NAME:
        tie = -wide(alphabet[at(node)]) if len(alphabet) else 0
    else:
        tie = age if policy.ties == NEWER else -age
    return priority(policy, g, h), tie, node
