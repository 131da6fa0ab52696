"""Keeps the events of a traced search, in less memory than their columns take."""

from typing import NamedTuple

import numpy as np

from ..kernels.events import EXPANDED, GENERATED, RESTARTED, Events

_ROWS = 2**15


class Columns(NamedTuple):
    """Each GENERATED event, with the expansion during which it happened; and the other events."""

    node: np.ndarray
    parent: np.ndarray
    step: np.ndarray
    g: np.ndarray
    h: np.ndarray
    order: np.ndarray  # the nodes that were expanded
    restarts: np.ndarray  # the expansions before each round of a deepening search
    bounds: np.ndarray  # of those rounds


def blank_events(dtype: type, rows: int) -> Events:
    kinds = np.uint8, np.int32, np.int32, dtype, dtype
    return Events._make([*map(np.empty, [rows] * len(kinds), kinds), np.zeros(1, np.int64)])


class EventLog:
    """Hands out room for a kernel or for Python to `write` in, and gathers what was written."""

    def __init__(self, dtype: type) -> None:
        self._dtype, self._events = dtype, blank_events(dtype, 0)
        self._parts: list[list[np.ndarray]] = [[] for _ in Columns._fields]
        self._steps = 0

    def room_for(self, rows: int) -> Events:
        """Empty columns of at least this many rows. They replace the last ones."""
        used = self._events.used[0]
        kind, node, parent, g, h = (column[:used] for column in self._events[:-1])
        # An expansion repeats what its node was last generated with, so its node is enough.
        generated, expanded, restarted = kind == GENERATED, kind == EXPANDED, kind == RESTARTED
        step = self._steps + expanded.cumsum(dtype=np.int32)
        pushes = (column[generated] for column in (node, parent, step, g, h))
        columns = Columns._make((*pushes, node[expanded], step[restarted], g[restarted]))
        for part, column in zip(self._parts, columns, strict=True):
            part.append(column)
        self._steps += len(columns.order)
        if len(self._events.kind) < rows:
            self._events = blank_events(self._dtype, _ROWS + rows)
        self._events.used[0] = 0
        return self._events

    def finish(self) -> Columns:
        self.room_for(0)
        # One column at a time, so that the whole log is never in memory twice.
        return Columns._make(np.concatenate(self._parts.pop(0)) for _ in Columns._fields)
