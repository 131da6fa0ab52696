"""An image of the grid at every power-of-two scale, so that a frame reads about a texel a pixel."""

from collections import deque
from collections.abc import Callable

import numpy as np

from ...jit import poll
from ..geometry import Bounds, enclosing

Merge = Callable[[np.ndarray, np.ndarray], np.ndarray]


def mean(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    return (one & other) + ((one ^ other) >> 1)  # stays within a byte


def merged(image: np.ndarray, merge: Merge, axis: int) -> np.ndarray:
    """Return an image with each pair of rows, or of columns, made one."""
    image = image.swapaxes(0, axis)
    pairs, half = len(image) // 2, image[::2].copy("K")
    half[:pairs] = merge(half[:pairs], image[1::2])
    return half.swapaxes(0, axis)


def _on_level(bounds: Bounds, level: int) -> Bounds:
    left, top, right, bottom = bounds
    return left >> level, top >> level, -(-right >> level), -(-bottom >> level)


class Pyramid:
    """Two pyramids are equal only if they are the same one. `version` counts its patches."""

    def __init__(self, image: np.ndarray, merge: Merge = np.minimum) -> None:
        self._levels, self._merge = [image], merge
        self.version = 0
        self._patches: deque[Bounds] = deque(maxlen=256)

    def level(self, level: int) -> np.ndarray:
        while len(self._levels) <= level:
            poll()
            self._levels.append(self._halved(self._levels[-1]))
        return self._levels[level]

    def _halved(self, image: np.ndarray) -> np.ndarray:
        return merged(merged(image, self._merge, 0), self._merge, 1)

    def built(self) -> "Pyramid":
        """Build every level that a window could ask for, which is work for another thread."""
        self.level((max(self._levels[0].shape) // 256).bit_length())
        return self

    def patch(self, bounds: Bounds, values: np.ndarray) -> None:
        """Replace part of the image."""
        left, top, right, bottom = bounds
        self._levels[0][top:bottom, left:right] = values
        for level in range(1, len(self._levels)):
            left, top, right, bottom = _on_level(bounds, level)
            part = self._levels[level - 1][2 * top : 2 * bottom, 2 * left : 2 * right]
            self._levels[level][top:bottom, left:right] = self._halved(part)
        self._patches.append(bounds)
        self.version += 1

    def patched_since(self, version: int, level: int) -> Bounds:
        """Return the part of a level in which a copy of an earlier version may be out of date."""
        missed = self.version - version
        if missed > len(self._patches):
            height, width = self.level(level).shape[:2]
            return 0, 0, width, height
        return _on_level(enclosing(*list(self._patches)[-missed:]), level)
