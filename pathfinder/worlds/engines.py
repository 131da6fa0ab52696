"""Gives the engine its memory, and runs it."""

import math
from operator import itemgetter
from time import perf_counter
from typing import Any

import numpy as np

from ..jit import Pinned, Variant, variant_of
from ..kernels import engine
from ..kernels.engine import CLEAR, NO_BATCH, RESUME, Answer, Search
from ..kernels.events import Events
from ..kernels.expanders.both_ways import BothWays
from ..kernels.parts import COUNTS, NEEDS_ROOM, OFFERED, TAKEN, WAITING, Labels, QueueSettings
from ..kernels.policy import Policy
from ..kernels.regions import Forest

NO_REGIONS = Forest(np.empty(0, np.int32), np.empty(0, np.int32))
NO_EVENTS, NO_ALPHABET = Events.blank(0), np.empty(0, np.int32)
_NO_PATH, _NO_G = np.empty(0, np.int64), np.empty(0)
_FIRST_ROOM = 1024  # entries in a queue
_MOST_QUEUES = 16
_IN_USE = itemgetter(OFFERED, TAKEN, WAITING)
_VARIANTS: dict[tuple[type, ...], Variant] = {}


class Workspace:
    """Arrays that one search after another borrows, and leaves as it found them."""

    def __init__(self, nodes: int) -> None:
        self.nodes = nodes
        self._arrays: dict[str, np.ndarray] = {}
        self.queues: dict[Any, Any] = {}  # empty ones over these arrays, which outlast any edit

    def array(self, name: str, dtype: type, length: int, fill: float | None = None) -> np.ndarray:
        """Return the array of this name, or a new one if that is not this long."""
        old = self._arrays.get(name)
        if old is None or len(old) < length:
            if fill is None:  # a buffer, which may well need a little more
                new: Any = np.empty(length + length // (16 if old is None else 2), dtype)
            else:
                new = np.full(length, fill, dtype) if fill else np.zeros(length, dtype)
            self._arrays[name] = new
            self.queues.clear()
        return self._arrays[name]

    def labels(self, count: int, packed: Any) -> tuple[np.ndarray, np.ndarray]:
        """Return the `g` and `parent` of `Labels`, for a queue with this `label_type` or none."""
        if packed:
            return _NO_G, self.array(packed.__name__, packed, count, np.iinfo(packed).max)
        g = self.array(f"g {count}", np.float64, count, math.inf)
        return g, self.array(f"parent {count}", np.int32, count, 0)


class Engine:
    """The engine with one set of parts, which can make one search after another.

    labels      a g and a parent for each node, for a caller that keeps them
    has_path    whether the engine writes the path, and then clears the labels
    """

    def __init__(
        self, workspace: Workspace, expander: Any, queue: Any, policy: Policy, heuristic: Any,
        is_open: np.ndarray, *, regions: Forest = NO_REGIONS, alphabet: np.ndarray = NO_ALPHABET,
        events: Events = NO_EVENTS, max_cost: float = math.inf, effort: int = 1,
        has_path: bool = False, labels: tuple[np.ndarray, np.ndarray] | None = None,
    ) -> None:  # fmt: skip
        self.workspace, self.seconds = workspace, 0.0
        self._kind, self._settings = queue, QueueSettings(policy, alphabet, events)
        count = workspace.nodes * (2 if isinstance(expander, BothWays) else 1)
        most, label_type = expander.most_offers() + 1, getattr(queue, "label_type", None)
        path = self._path(min(count, 2**12)) if has_path else _NO_PATH
        is_usual = labels is None and events is NO_EVENTS and alphabet is NO_ALPHABET
        if is_usual and (kept := workspace.queues.get((queue, policy, most, count))):
            frontier, self._arrays = kept[0], dict(kept[1])
            self.g, self.parent, _, self.order, self.counts = frontier.labels
        else:
            self.g, self.parent = labels or workspace.labels(count, label_type)
            self._arrays, self.counts = {}, workspace.array("counts", np.int64, COUNTS, 0)
            frontier = self._queue(most, _FIRST_ROOM)
            if is_usual and len(workspace.queues) < _MOST_QUEUES:
                workspace.queues[queue, policy, most, count] = frontier, dict(self._arrays)
        self.search: Search = getattr(queue, "search_type", Search)(
            expander, frontier, heuristic, most, effort, max_cost, is_open, regions, path
        )
        self.pinned = Pinned.of(self.search)
        key = type(expander), type(getattr(expander, "world", None)), queue
        if key not in _VARIANTS:
            _VARIANTS[key] = variant_of(engine.run, self.pinned, 0, 0, NO_BATCH)
        self.variant = _VARIANTS[key]

    def _array(self, name: str, *form: Any) -> np.ndarray:
        """Borrow an array. Another engine may have replaced it since, so what it held is copied."""
        old, new = self._arrays.get(name), self.workspace.array(name, *form)
        if old is not None and old is not new:
            new[: len(old)] = old
        self._arrays[name] = new
        return new

    def _path(self, rows: int) -> np.ndarray:
        return self.workspace.array("path", np.int64, rows)

    def _queue(self, most_offers: int, room: int) -> Any:
        """Make the queue, with room for this many more entries."""
        offered, taken, waiting = _IN_USE(self.counts.data)
        offers = self._array("offers", np.int64, offered + most_offers + room)
        entries = waiting + len(offers)
        self.order = self._array("order", np.int32, max(len(self.parent), taken + entries) + 1)
        labels = Labels(self.g, self.parent, offers, self.order, self.counts)
        return self._kind.build(labels, self._settings, self._array, entries)

    def make_room(self, status: int = NEEDS_ROOM, row: int = 0, entries: int = 1) -> None:
        """Enlarge whichever buffer has filled."""
        if status == NEEDS_ROOM:
            self.search = self.search._replace(queue=self._queue(self.search.most_offers, entries))
        else:
            self.search = self.search._replace(path=self._path(len(self.search.path) - row))
        self.pinned = Pinned.of(self.search)

    @property
    def labels(self) -> Labels:
        return self.search.queue.labels

    def reserve(self, offers: int) -> None:
        if offers >= _FIRST_ROOM:
            self.make_room(entries=offers)

    def seed(self, nodes: np.ndarray, values: np.ndarray) -> None:
        """Give the next search these starts, with a g for each or one for all."""
        self.reserve(len(nodes))
        engine.seed(self.labels, nodes.astype(np.int64, copy=False), values)

    def run(self, start: int, until: int) -> Answer:
        """Begin at `start`, or RESUME, and search until there have been this many expansions."""
        while True:
            began = perf_counter()
            answer = self.variant.run(self.pinned, start, until, NO_BATCH)
            self.seconds += perf_counter() - began
            if answer[0] < NEEDS_ROOM:
                return answer
            self.make_room(answer[0], answer[2])
            start = RESUME

    def step(self, start: int, until: int) -> Answer:
        """Do as `run` does, but return too if a buffer fills."""
        began = perf_counter()
        answer = self.variant.run(self.pinned, start, until, NO_BATCH)
        self.seconds += perf_counter() - began
        return answer

    def clear(self) -> None:
        self.variant.run(self.pinned, CLEAR, 0, NO_BATCH)

    def ancestors(self, node: int) -> np.ndarray:
        """Return a node, its parent and so on."""
        return ancestors(self.parent, node)


def ancestors(parent: np.ndarray, node: int) -> np.ndarray:
    room = 1024  # room for every node would be slow to allocate in each frame
    while (length := engine.ancestors(parent, node, chain := np.empty(room, np.int32))) == room:
        room *= 16
    return chain[:length]
