"""Keeps the events of a traced search."""

from typing import NamedTuple

import numpy as np

from ..kernels.events import Events

_ROWS = 2**15


class Columns(NamedTuple):
    """Each time that a node was queued, with the count of expansions until then."""

    node: np.ndarray
    parent: np.ndarray
    step: np.ndarray
    g: np.ndarray
    h: np.ndarray
    order: np.ndarray  # the nodes that were expanded


class EventLog:
    """Lends the engine a buffer, and gathers what is written there."""

    def __init__(self, most_rows: int) -> None:
        self.events = Events.blank(_ROWS + most_rows)
        self._parts: list[list[np.ndarray]] = [[] for _ in Columns._fields[:-1]]

    def drain(self) -> None:
        nodes, costs, used = self.events
        for part, column in zip(self._parts, (*nodes.T, *costs.T), strict=True):
            part.append(column[: used[0]].copy())
        used[0] = 0

    def reserve(self, rows: int) -> Events:
        self.drain()
        if len(self.events.nodes) < rows:
            self.events = Events.blank(2 * rows)
        return self.events

    def finish(self, order: np.ndarray) -> Columns:
        self.drain()
        # One column at a time, so that the whole log is never in memory twice.
        return Columns._make([*(np.concatenate(self._parts.pop(0)) for _ in self._parts[:]), order])
