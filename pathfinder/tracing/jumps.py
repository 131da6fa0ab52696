"""The jumps of a jump point search, as a picture needs them."""

from typing import Any

import numpy as np

from .traces import Trace


class Jumps:
    def __init__(self, trace: Trace[Any, Any, Any]) -> None:
        self._pushes, self._numbering = trace._history.pushes, trace._history.numbering

    def latest(self, step: int, most: int) -> tuple[np.ndarray, np.ndarray]:
        """After a step: cells as [jump, from or to, xy], and whether each still waits.

        A jump is left out once a cheaper one has reached the same point.
        """
        pushes = self._pushes
        end = int(np.searchsorted(pushes.step, np.int32(step), "right"))
        rows = np.arange(max(end - most, 0), end)
        following = pushes.following[rows]
        rows = rows[(pushes.parent[rows] > 0) & ((following < 0) | (following >= end))]
        ends = [self._numbering.nodes(column[rows]) for column in (pushes.parent, pushes.node)]
        return np.stack(ends, axis=1), pushes.end[rows] > step
