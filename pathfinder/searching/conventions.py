"""Applies a course's convention to the parts of a search."""

from typing import Any

import numpy as np

from ..kernels.problem import BY_NAME, DEEPER, NEWER, OLDER, SHALLOWER, Policy
from ..query import Convention
from ..worlds.world import Snapshot

_TIES = {"deeper": DEEPER, "shallower": SHALLOWER, "fifo": OLDER, "lifo": NEWER, "name": BY_NAME}
_BY_NUMBER = np.empty(0, np.int32)


def policy_under(convention: Convention, policy: Policy) -> Policy:
    return policy._replace(
        ties=_TIES[convention.ties],
        reopen=convention.reopen,
        stops_early=convention.goal_test == "generate",
    )


def expander_under(convention: Convention, snapshot: Snapshot, expander: Any) -> Any:
    order = convention.neighbours
    return expander if order is None else snapshot.reordered(expander, order)


def alphabet_for(policy: Policy, snapshot: Snapshot) -> np.ndarray:
    """Each node's place by name, if ties need it. Empty where the numbers are in that order."""
    return snapshot.numbering.alphabet if policy.ties == BY_NAME else _BY_NUMBER
