"""The one way in which whatever is derived from a world learns of edits.

An edit only leaves a note. What is derived catches up when it is next asked for, so an edit costs
the same however much there is, and what is never asked for again is dropped.
"""

import threading
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, Protocol, Self, TypeVar

import numpy as np

_MOST_ENTRIES = 8
_NOTE_CELLS = 8  # a note's own bulk, counted in cells


class Edit(NamedTuple):
    cells: np.ndarray  # distinct
    before: np.ndarray  # their costs; the source has the new ones


class Derivable(Protocol):
    """One that a search reads only before its first expansion may set `serves_the_start`."""

    def mended(self, source: Any, edit: Edit) -> "Self | None":
        """This, or a copy, made true of the source again. None if building anew is better."""

    def copy(self) -> "Self":
        """One that can be mended while searches still read this."""


Value = TypeVar("Value", bound=Derivable)


class _Entry:
    __slots__ = ("backlog", "edits", "value")

    def __init__(self, value: Any, edits: list[Edit], backlog: int = 0) -> None:
        self.value, self.edits, self.backlog = value, edits, backlog


class Derived:
    """Values by key, the least recently used first."""

    def __init__(self, cells: int) -> None:
        self.lock = threading.RLock()
        self.longest_edit = 64 + cells // 32  # beyond this, building anew is quicker than mending
        self._cells = cells
        self._entries: dict[Hashable, _Entry] = {}

    def note(self, edit: Edit) -> None:
        """Call before making the edit. A note of one that never happens does no harm."""
        for key, entry in list(self._entries.items()):
            if entry.backlog > self.longest_edit:
                del self._entries[key]
            else:
                entry.edits.append(edit)
                entry.backlog += len(edit.cells) + _NOTE_CELLS

    def get(self, key: Hashable, source: Any, build: Callable[[Any, Any], Value]) -> Value:
        """`build` takes the source and the key."""
        with self.lock:
            # Out of the table meanwhile, so that an interrupt leaves it missing and never wrong.
            entry = self._entries.pop(key, None)
            if entry is None or entry.edits:
                value = entry and entry.value.mended(source, _merged(entry.edits))
                entry = _Entry(value or build(source, key), [])
                while len(self._entries) >= _MOST_ENTRIES:
                    del self._entries[next(iter(self._entries))]
            self._entries[key] = entry
            return entry.value

    def mend_now(self, source: Any, edit: Edit) -> None:
        """For a source that one thread has to itself, whose values are all mended in place."""
        for entry in self._entries.values():
            entry.value.mended(source, edit)

    def drop(self, key: Hashable) -> None:
        with self.lock:
            self._entries.pop(key, None)

    def clear(self) -> None:
        with self.lock:
            self._entries.clear()

    def copy(self, all_are_paused: bool) -> "Derived":
        """For a source that searches are still reading. Paused ones give up what they can spare."""
        twin = Derived(self._cells)
        if self.lock.acquire(timeout=0.05):  # rather than wait for another thread's long build
            try:
                for key, entry in list(self._entries.items()):
                    if all_are_paused and getattr(entry.value, "serves_the_start", False):
                        twin._entries[key] = self._entries.pop(key)
                    else:
                        value = entry.value.copy()
                        twin._entries[key] = _Entry(value, entry.edits[:], entry.backlog)
            finally:
                self.lock.release()
        return twin


def _merged(edits: list[Edit]) -> Edit:
    if len(edits) == 1:
        return edits[0]
    cells, before = map(np.concatenate, zip(*edits, strict=True))
    cells, oldest = np.unique(cells, return_index=True)
    return Edit(cells, before[oldest])
