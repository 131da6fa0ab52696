"""What a traced search writes down: a row for each thing that happens, in columns."""

from typing import Any, NamedTuple

import numpy as np

from ..jit import at, inline

GENERATED = 0  # a node joins the frontier, or gets a new parent there
EXPANDED = 1  # a node is taken from the frontier
RESTARTED = 2  # a deepening search begins a round, whose bound is in the column for g


class Events(NamedTuple):
    """The columns are empty when the search is not being traced."""

    kind: np.ndarray  # uint8
    node: np.ndarray  # int32
    parent: np.ndarray  # int32; 0 for none
    g: np.ndarray  # in the world's own numbers, as is h
    h: np.ndarray
    used: np.ndarray  # one int64: the rows that are filled


@inline
def has_room(events: Events, rows: int) -> bool:
    return not len(events.kind) or events.used[0] + rows <= len(events.kind)


@inline
def write(events: Events, kind: int, node: int, parent: int, g: Any, h: Any) -> None:
    """Add a row, if there is room. Plain Python may call this too."""
    row = at(events.used[0])
    if row < len(events.kind):
        events.kind[row], events.node[row], events.parent[row] = kind, node, parent
        events.g[row], events.h[row] = g, h
        events.used[0] += 1
