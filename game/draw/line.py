"""A path, in the forms that can be painted at any zoom."""

from functools import cached_property

import numpy as np

import pathfinder as pf

from ..geometry import Lens
from .pyramid import Pyramid

MOST_SEGMENTS = 1500  # that are drawn as such; for more, the line's image serves
_FINEST = 2.5  # points


class Line:
    def __init__(self, cells: np.ndarray, shape: tuple[int, ...]) -> None:
        self.cells, self._shape = cells, shape
        self.corners = pf.waypoints(cells)
        # The length from the first corner to each.
        self.lengths = np.append(0, np.hypot(*np.diff(self.corners, axis=0).T).cumsum())
        self._culled: tuple[Lens, np.ndarray] | None = None  # the last answer, as it is slow

    @cached_property
    def image(self) -> Pyramid:
        """For each cell, how far along the line it is, from 1 to 255, or 0."""
        image = np.zeros(self._shape, np.uint8)
        image[self.cells[:, 1], self.cells[:, 0]] = np.linspace(1, 255, len(self.cells))
        return Pyramid(image, np.maximum).built()

    def segments_in(self, lens: Lens) -> tuple[np.ndarray, np.ndarray]:
        """The corners at each end of the segments worth drawing in a pane."""
        if len(self.corners) <= MOST_SEGMENTS:
            # Zoomed out, corners that are only a point or two apart count as one.
            stretch = np.floor(self.lengths * lens.scale / _FINEST)
            kept = np.append(np.flatnonzero(np.diff(stretch[:-1], prepend=-1)), len(stretch) - 1)
            return kept[:-1], kept[1:]
        if not self._culled or self._culled[0] != lens:
            left, top, right, bottom = lens.visible(2**20, 2**20)
            x, y = self.corners.T
            beyond = x < left - 1, x > right, y < top - 1, y > bottom
            outside = np.any([side[1:] & side[:-1] for side in beyond], axis=0)
            self._culled = lens, np.flatnonzero(~outside)
        first = self._culled[1][: MOST_SEGMENTS + 1]  # one more says that there are too many
        return first, first + 1
