"""Costs as two shades, each a byte: how much of a cell is wall, and how muddy it looks."""

import numpy as np

from .pyramid import Pyramid, mean, merged

# Most of the range goes to costs up to 9, which most scenes use.
_USUAL_COSTS, _USUAL_MUD = np.log([1, 2, 9, 255]), [0, 55, 215, 255]
_WALL = 255, 0
MARSH_FROM = 160  # the shade from which a landscape shows water
_THIN_WALL = 205  # how solid one stays, however far off it is
_SAMPLES, _FEW_FRACTIONS = 128, 8  # along each side; and distinct costs among them


def _usual_mud(costs: np.ndarray) -> np.ndarray:
    return np.interp(np.log(costs), _USUAL_COSTS, _USUAL_MUD)


def _table(mud: np.ndarray) -> np.ndarray:
    return np.column_stack([0 * mud, np.rint(mud)]).astype(np.uint8)


class CostShades:
    """The shades of whole costs up to 255, which are the same on every grid that has only those."""

    label = "mud"  # in a legend
    _shades = np.vstack([_WALL, _table(_usual_mud(np.arange(1, 256)))]).astype(np.uint8)

    @staticmethod
    def of(costs: np.ndarray) -> "CostShades":
        return CostShades() if costs.dtype == np.uint8 else _Stretched(costs)

    def covers(self, costs: np.ndarray) -> bool:
        """Return whether it can shade these, which are part of its grid after an edit."""
        return bool(costs.dtype == np.uint8)

    def _rows(self, costs: np.ndarray) -> np.ndarray:
        return costs

    def shade(self, costs: np.ndarray) -> np.ndarray:
        """Return the shades of some costs, as uint8 [..., 2]."""
        return self._shades.view(np.uint16)[:, 0][self._rows(costs)][..., None].view(np.uint8)

    def slowness(self, costs: np.ndarray) -> np.ndarray:
        """Return how many times longer than usual a unit takes to cross such cells."""
        return np.maximum(costs, 1)


class _Stretched(CostShades):
    """Any other grid's shades run from its least cost to its greatest.

    They go half by ratio and half by rank, so that a few extreme cells do not flatten the rest.
    """

    def __init__(self, costs: np.ndarray) -> None:
        low, high = costs.min(where=costs > 0, initial=np.inf), costs.max()
        self._low, self._high, self._span = low, high, high - low or high
        sample = costs[:: len(costs) // _SAMPLES + 1, :: costs.shape[1] // _SAMPLES + 1]
        known = np.unique(np.append(sample[sample > 0], (low, high)))
        shares = (np.arange(self._rows(low + self._span) + 1, dtype=np.uint32) << 16).view("f4")
        levels = low + self._span * shares.astype(float)
        if low == 1 and 2 <= high <= 255 and np.count_nonzero(known % 1) <= _FEW_FRACTIONS:
            mud = _usual_mud(levels)  # so that painting with 2.5 does not change a whole map
        else:
            ratio = np.interp(np.log(levels), np.log([low, low + self._span]), (0, 1))
            self.label = "more expensive"
            mud = 255 * (ratio + np.interp(levels, known, np.linspace(0, 1, len(known)))) / 2
        self._shades = np.full((2**16, 2), _WALL, np.uint8)
        self._shades[: len(mud)] = _table(mud)

    def covers(self, costs: np.ndarray) -> bool:
        within = (costs == 0) | ((costs >= self._low) & (costs <= self._high))
        return bool(costs.dtype != np.uint8 and within.all())

    def _rows(self, costs: np.ndarray) -> np.ndarray:
        """Return each float's top 16 bits, which are a free logarithm. A wall's sign bit is set."""
        shares = np.asarray((costs - self._low) / self._span, np.float32)
        return (shares.view(np.uint32) >> 16).astype(np.uint16)

    def slowness(self, costs: np.ndarray) -> np.ndarray:
        """Return the slowness as on the usual cost that has the same shade, up to 9."""
        return np.exp(np.interp(self.shade(costs)[..., 1], _USUAL_MUD[:3], _USUAL_COSTS[:3]))


class Terrain(Pyramid):
    """Shades at every scale. A mean alone would halve a thin wall at each level."""

    def __init__(self, shades: np.ndarray) -> None:
        super().__init__(shades, mean)

    def _halved(self, image: np.ndarray) -> np.ndarray:
        half = super()._halved(image)
        for axis in (0, 1):
            unbroken = merged(merged(image[..., 0], np.minimum, axis), np.maximum, 1 - axis)
            np.maximum(half[..., 0], np.minimum(unbroken, _THIN_WALL), out=half[..., 0])
        return half
