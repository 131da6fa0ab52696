"""What a traced search writes down: a row each time that a node is queued."""

from typing import NamedTuple

import numpy as np

from ..jit import at, inline, rarely

DROPPED = -1  # as a parent: the node has left the frontier without being expanded


class Events(NamedTuple):
    """The columns are empty when the search is not being traced."""

    nodes: np.ndarray  # int32 [row, node or parent or step]; a step is a count of expansions
    costs: np.ndarray  # float64 [row, g or h]
    used: np.ndarray  # one int64: the rows that are filled

    @classmethod
    def blank(cls, rows: int) -> "Events":
        return cls(np.empty((rows, 3), np.int32), np.empty((rows, 2)), np.zeros(1, np.int64))


@inline
def has_room(events: Events, rows: int) -> bool:
    return not len(events.nodes) or events.used[0] + rows <= len(events.nodes)


@inline
def write(events: Events, node: int, parent: int, step: int, g: float, h: float) -> None:
    if rarely(len(events.nodes) > 0):
        row = at(events.used[0])
        events.nodes[row, 0], events.nodes[row, 1], events.nodes[row, 2] = node, parent, step
        events.costs[row, 0], events.costs[row, 1] = g, h
        events.used[0] += 1
