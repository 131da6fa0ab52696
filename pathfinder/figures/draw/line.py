"""A path, in the forms that can be painted at any zoom."""

from functools import cached_property

import numpy as np

from ..geometry import Viewport
from .pyramid import Pyramid
from .tiling import Tiling

MOST_SEGMENTS = 1500  # that are drawn as such; for more, the line's image serves
_FINEST = 2.5  # points
_BOW, _ARC_PIECES = 0.3, 24


def arc_points(ends: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """Return points on links' curves, which are the same either way. `ends` is [..., end, xy]."""
    start, span = ends[..., 0, :], ends[..., 1, :] - ends[..., 0, :]
    upwards = np.sign(np.where(span[..., :1], span[..., :1], span[..., 1:]))
    shares = shares[..., None]
    return start + shares * (span + _BOW * (1 - shares) * upwards * span[..., ::-1] * (1, -1))


def arcs(ends: np.ndarray) -> np.ndarray:
    """Return the curves of links, as rows of x0, y0, x1, y1."""
    points = arc_points(ends[:, None], np.linspace(0, 1, _ARC_PIECES + 1))
    return np.dstack([points[:, :-1], points[:, 1:]]).reshape(-1, 4)


def counted_off(counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the leg and the share of the way, from 0, for so many points on each of some legs."""
    legs = np.repeat(np.arange(len(counts)), counts)
    return legs, (np.arange(len(legs)) - (counts.cumsum() - counts)[legs]) / counts[legs]


class Line:
    def __init__(self, corners: np.ndarray, jumps: np.ndarray | None = None) -> None:
        self.corners, legs = corners, np.hypot(*np.diff(corners, axis=0).T)
        self.jumps = np.zeros(len(legs), bool) if jumps is None else jumps  # which legs are links
        # The length that is walked from the first corner to each.
        self.lengths = np.append(0, np.where(self.jumps, 0, legs).cumsum())
        self._culled: tuple[Viewport, np.ndarray] | None = None  # the last answer, as it is slow

    def sampled(self, spacing: float) -> tuple[np.ndarray, np.ndarray]:
        """Return points that are no further apart, but for jumps, and which legs those are."""
        legs, shares = counted_off(np.ceil(np.diff(self.lengths) / spacing).astype(int).clip(1))
        points = self.corners[legs] + np.diff(self.corners, axis=0)[legs] * shares[:, None]
        return np.vstack([points, self.corners[-1:]]), self.jumps[legs]

    def built(self) -> "Line":
        """Build all that a window could ask for, which is work for another thread."""
        return self

    def segments_in(self, viewport: Viewport) -> tuple[np.ndarray, np.ndarray]:
        """Return the corners at each end of the segments worth drawing in a pane."""
        if len(self.corners) <= MOST_SEGMENTS:
            # Zoomed out, corners that are only a point or two apart count as one.
            stretch = np.floor(self.lengths * viewport.scale / _FINEST)
            is_kept = np.append((np.diff(stretch[:-1], prepend=-1) > 0) | self.jumps, True)
            is_kept[1:] |= self.jumps
            kept = np.flatnonzero(is_kept)
            return kept[:-1], kept[1:]
        if not self._culled or self._culled[0] != viewport:
            (x, y), ((left, top), (right, bottom)) = self.corners.T, np.floor(viewport.span)
            beyond = x < left - 1, x > right + 1, y < top - 1, y > bottom + 1
            outside = np.any([side[1:] & side[:-1] for side in beyond], axis=0)
            self._culled = viewport, np.flatnonzero(~outside)
        first = self._culled[1][: MOST_SEGMENTS + 1]  # one more says that there are too many
        return first, first + 1


class CellLine(Line):
    def __init__(
        self, corners: np.ndarray, jumps: np.ndarray, tiling: Tiling, shape: tuple[int, ...]
    ) -> None:
        super().__init__(corners, jumps)
        self._tiling, self._shape = tiling, shape

    def built(self) -> "Line":
        if len(self.corners) > MOST_SEGMENTS:
            self.image  # noqa: B018  (builds it)
        return self

    @cached_property
    def image(self) -> Pyramid:
        """Return, for each cell, how far along the line it is, from 1 to 255, or 0."""
        image = np.zeros(self._shape, np.uint8)
        # A hair over 1, so that rounding cannot put a point on the side between two cells.
        x, y = self._tiling.cells_at(self.sampled(1.001)[0] + 0.5).T
        image[y, x] = np.linspace(1, 255, len(x))
        return Pyramid(image, np.maximum).built()
