"""Units that follow routes which are known in advance, and so can be put at any moment of them."""

from typing import NamedTuple

import numpy as np

from .units import State, Units, bearings, turn_between

_TURNING = 0.5  # the share of a leg in which a unit comes round to its direction


class Routes(NamedTuple):
    """Every unit reaches its nth point at the same time. A leg leads from one point to the next."""

    points: np.ndarray  # [point, unit, xy], as positions on the board
    times: np.ndarray  # [point]
    jumps: np.ndarray  # [leg, unit]: it takes a link
    facings: np.ndarray  # [point, unit]: the heading on reaching it

    @classmethod
    def through(
        cls, points: np.ndarray, jumps: np.ndarray, times: np.ndarray | None = None,
        facing: np.ndarray | None = None,
    ) -> "Routes":  # fmt: skip
        """Return routes on which, by default, a leg takes 1 and a unit begins by facing its way."""
        ways = np.diff(points, axis=0, prepend=points[:1])
        walks = np.asarray(ways.any(axis=2))
        walks[1:] &= ~jumps
        facings = bearings(ways).astype(np.float32)
        units = np.arange(points.shape[1])
        if len(points):
            facings[0] = facings[walks.argmax(axis=0), units] if facing is None else facing
        last_walk = np.maximum.accumulate(walks * np.arange(len(points))[:, None])
        times = np.arange(len(points)) if times is None else times
        return cls(points, times, jumps, facings[last_walk, units])

    def units_at(self, time: float, cadence: float = 0.5, goals: np.ndarray | None = None) -> Units:
        """Return the units, at `cadence` strides in a time of 1. Goals default to their ends."""
        last = len(self.times) - 1
        leg = min(max(int(np.searchsorted(self.times, time, "right")) - 1, 0), last)
        after = min(leg + 1, last)
        share = float(np.interp(time, self.times[[leg, after]], (0, 1))) * (leg < last)
        here, there = self.points[leg], self.points[after]
        jumps = self.jumps[leg] if leg < last else np.zeros(len(here), bool)

        units = Units(len(here))
        # Through a link, a unit shrinks away at one end and grows again at the other.
        units.positions = here + (there - here) * np.where(jumps, share >= 0.5, share)[:, None]
        units.scales = np.where(jumps, abs(1 - 2 * share), 1)
        turn = turn_between(self.facings[leg], self.facings[after])
        units.headings = self.facings[leg] + turn * min(share / _TURNING, 1)
        units.strides = time * cadence + np.arange(len(here)) % 2 / 2
        is_there = (here == (self.points[-1] if goals is None else goals)).all(axis=1)
        units.states = np.select(
            [(here != there).any(axis=1), ~is_there, (here != self.points[0]).any(axis=1)],
            [State.MOVING, State.WAITING, State.ARRIVED],
            State.IDLE,
        )
        return units
