"""The memory that one thread's searches of one grid use again and again."""

from typing import Any

import numpy as np

from ..kernels.record import PUSH, Record
from ..kernels.stops import Stops
from ..worlds.cells import Shape
from ..worlds.snapshots import Layout

_NO_LOG = np.empty(0, PUSH)


class Workspace:
    """Borrowed from a grid for a `with` block, during which `layout` does not change."""

    layout: Layout

    def __init__(self, shape: Shape, home: list["Workspace"]) -> None:
        self.cells = shape.cells
        self.plans: dict[Any, Any] = {}  # for this version of the grid and these arrays
        self._home = home
        self._version: object = None
        self._arrays: dict[str, np.ndarray] = {}
        self.order = np.empty(shape.cells, np.int32)
        self.grow_path(min(shape.cells, 2**14))

    def hold(self, layout: Layout) -> None:
        layout.readers.append(None)
        self.layout = layout
        if self._version != layout.version:
            self.plans.clear()
            self._version = layout.version

    def __enter__(self) -> "Workspace":
        return self

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        self.layout.readers.pop()
        self._home.append(self)

    def array(self, name: str, dtype: np.dtype | type, length: int) -> np.ndarray:
        if name not in self._arrays:
            self._arrays[name] = np.zeros(length, dtype)
        return self._arrays[name]

    def queue(self, name: str, length: int) -> np.ndarray:
        return self.array(name, np.int64, length)

    def jump_stops(self) -> Stops:
        return self.layout.jump_stops()

    def grow_queue(self, full: np.ndarray) -> None:
        # Gently once it is large, to keep a search's memory low.
        length = min(4 * len(full), len(full) + max(self.cells, len(full)) // 4 + 64)
        name = next(name for name, array in self._arrays.items() if array is full)
        self._arrays[name] = np.zeros(length, np.int64)
        self.plans.clear()

    def grow_path(self, rows: int) -> None:
        self.path = np.empty((rows + rows // 4, 2), np.int32)
        self.record = Record(self.order, self.path.view(np.int64).ravel(), _NO_LOG)
        self.plans.clear()
