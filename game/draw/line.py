"""A path, in the forms that can be painted at any zoom."""

from functools import cached_property

import numpy as np

import pathfinder as pf

from ..geometry import Lens
from .pyramid import Pyramid

MOST_SEGMENTS = 1500  # that are drawn as such; for more, the line's image serves
_FINEST = 2.5  # points


class Line:
    def __init__(self, corners: np.ndarray) -> None:
        self.corners = corners
        # The length from the first corner to each.
        self.lengths = np.append(0, np.hypot(*np.diff(corners, axis=0).T).cumsum())
        self._culled: tuple[Lens, np.ndarray] | None = None  # the last answer, as it is slow

    def built(self) -> "Line":
        """With all that a window could ask for, which is work for another thread."""
        return self

    def segments_in(self, lens: Lens) -> tuple[np.ndarray, np.ndarray]:
        """The corners at each end of the segments worth drawing in a pane."""
        if len(self.corners) <= MOST_SEGMENTS:
            # Zoomed out, corners that are only a point or two apart count as one.
            stretch = np.floor(self.lengths * lens.scale / _FINEST)
            kept = np.append(np.flatnonzero(np.diff(stretch[:-1], prepend=-1)), len(stretch) - 1)
            return kept[:-1], kept[1:]
        if not self._culled or self._culled[0] != lens:
            pane, (x, y) = lens.pane, self.corners.T
            (left, top), (right, bottom) = map(lens.cell, (pane[:2], (pane.right, pane.bottom)))
            beyond = x < left - 1, x > right + 1, y < top - 1, y > bottom + 1
            outside = np.any([side[1:] & side[:-1] for side in beyond], axis=0)
            self._culled = lens, np.flatnonzero(~outside)
        first = self._culled[1][: MOST_SEGMENTS + 1]  # one more says that there are too many
        return first, first + 1


class CellLine(Line):
    def __init__(self, cells: np.ndarray, shape: tuple[int, ...]) -> None:
        super().__init__(pf.waypoints(cells))
        self._cells, self._shape = cells, shape

    def built(self) -> "Line":
        if len(self.corners) > MOST_SEGMENTS:
            self.image  # noqa: B018  (builds it)
        return self

    @cached_property
    def image(self) -> Pyramid:
        """For each cell, how far along the line it is, from 1 to 255, or 0."""
        image = np.zeros(self._shape, np.uint8)
        image[self._cells[:, 1], self._cells[:, 0]] = np.linspace(1, 255, len(self._cells))
        return Pyramid(image, np.maximum).built()
