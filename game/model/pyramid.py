"""An image of the grid at every power-of-two scale, so that a frame reads about a texel a pixel."""

from collections.abc import Callable

import numpy as np

Box = tuple[int, int, int, int]  # left, top, right, bottom; the last two are exclusive
Merge = Callable[[np.ndarray, np.ndarray], np.ndarray]


def mean(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    return (one & other) + ((one ^ other) >> 1)  # stays within a byte


def _halved(image: np.ndarray, merge: Merge) -> np.ndarray:
    for _ in range(2):
        pairs = len(image) // 2
        half = image[::2].copy("K")
        half[:pairs] = merge(half[:pairs], image[1::2])
        image = half.swapaxes(0, 1)
    return image


class Pyramid:
    def __init__(self, image: np.ndarray, merge: Merge = np.minimum) -> None:
        self._levels, self._merge = [image], merge

    def level(self, level: int) -> np.ndarray:
        while len(self._levels) <= level:
            self._levels.append(_halved(self._levels[-1], self._merge))
        return self._levels[level]

    def built(self) -> "Pyramid":
        """With every level that a window could ask for, which is work for another thread."""
        self.level((max(self._levels[0].shape) // 256).bit_length())
        return self

    def patch(self, box: Box, values: np.ndarray) -> list[Box]:
        """Replace part of the image. Returns the part that changed on each level."""
        left, top, right, bottom = box
        self._levels[0][top:bottom, left:right] = values
        boxes = [box]
        for finer, coarser in zip(self._levels, self._levels[1:], strict=False):
            left, top, right, bottom = left // 2, top // 2, -(-right // 2), -(-bottom // 2)
            part = finer[2 * top : 2 * bottom, 2 * left : 2 * right]
            coarser[top:bottom, left:right] = _halved(part, self._merge)
            boxes.append((left, top, right, bottom))
        return boxes
