"""Crowds: an update beside RVO2's step, ten times the units, and two groups that swap rooms."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np
import pyrvo
from scipy.spatial import KDTree

import pathfinder as pf
from pathfinder.wording import duration

from .measuring import report, seconds

_RADIUS, _SPEED, _FRAME = 0.4, 4, 1 / 30
_RVO_SIGHT, _RVO_NEIGHBOURS, _RVO_HORIZON = 3, 10, 1  # cells, units and seconds
_GAP = 6  # cells between two blocks that are to swap places


def _block(count: int, corner: tuple[float, float]) -> np.ndarray:
    side = math.ceil(math.sqrt(count))
    return np.column_stack(divmod(np.arange(count), side)) + np.array(corner, float)


def _two_blocks(count: int) -> tuple[pf.Grid, np.ndarray, np.ndarray]:
    """Return empty ground, and the places of units before and after they swap."""
    side = math.ceil(math.sqrt(count / 2))
    left, right = _block(count // 2, (side, side)), _block(count // 2, (2 * side + _GAP, side))
    return (
        pf.Grid(np.ones((3 * side, 4 * side + _GAP))),
        np.vstack([left, right]),
        np.vstack([right, left]),
    )


def _ours(count: int, has_own_goals: bool) -> Callable[[], float]:
    grid, places, goals = _two_blocks(count)
    crowd = pf.Crowd(grid, _RADIUS, _SPEED)
    for half, ends in zip(np.split(crowd.add(places), 2), np.split(goals, 2), strict=True):
        crowd.send(half, ends if has_own_goals else ends.mean(axis=0))
    return partial(seconds, partial(crowd.update, _FRAME))


def _rvo(count: int) -> Callable[[], float]:
    """Only its step is timed, and not the steering that its caller has to do."""
    _, places, goals = _two_blocks(count)
    world = pyrvo.RVOSimulator(
        _FRAME, _RVO_SIGHT, _RVO_NEIGHBOURS, _RVO_HORIZON, _RVO_HORIZON, _RADIUS, _SPEED
    )
    for place in places.tolist():
        world.add_agent(tuple(place))

    def step() -> float:
        for unit, (x, y) in enumerate(goals.tolist()):
            here = world.get_agent_position(unit)
            across, down = x - here.x, y - here.y
            scale = _SPEED / max(math.hypot(across, down), 1)
            world.set_agent_pref_velocity(unit, (across * scale, down * scale))
        return seconds(world.do_step)

    return step


def _updates() -> None:
    steps = {
        "RVO2, 2,000 units": _rvo(2000),
        "2,000 in two groups": _ours(2000, False),
        "2,000 with a goal each": _ours(2000, True),
        "20,000 in two groups": _ours(20_000, False),
    }
    times = np.array([[step() for step in steps.values()] for _ in range(round(10 / _FRAME))])
    means, rows = times.mean(axis=0), []
    for name, mean, worst in zip(steps, means, times.max(axis=0), strict=True):
        rows.append(
            (
                name,
                *map(duration, (mean, worst)),
                f"{means[0] / mean:.1f}×",
                f"{mean / means[1]:.1f}×",
            )
        )
    header = "Crowd", "Mean", "Worst", "As fast as RVO2", "Of the time of 2,000"
    report("One update, over the first 10 s in which two blocks swap places", header, rows)


def _swap(doors: tuple[int, int], has_own_goals: bool) -> tuple[str, ...]:
    grid = pf.Grid(np.ones((24, 41)))
    gaps = *range(doors[0], doors[0] + 3), *range(doors[1], doors[1] + 4)
    grid.set_cost([(20, y) for y in range(grid.height) if y not in gaps], 0)
    crowd, blocks = pf.Crowd(grid, _RADIUS, _SPEED), (_block(100, (5, 7)), _block(100, (26, 7)))
    for places, goals in (blocks, blocks[::-1]):
        crowd.send(crowd.add(places), goals if has_own_goals else goals.mean(axis=0))
    frames, overlap = 0, 0.0
    while not crowd.arrived.all() and frames < 60 / _FRAME:
        crowd.update(_FRAME)
        nearest = KDTree(crowd.positions).query(crowd.positions, 2)[0][:, 1].min()
        frames, overlap = frames + 1, max(overlap, 1 - nearest / (2 * _RADIUS))
    name = f"rows {doors[0]} and {doors[1]}, {'a goal each' if has_own_goals else 'two groups'}"
    return name, f"{crowd.arrived.mean():.0%}", f"{frames * _FRAME:.1f} s", f"{overlap:.1%}"


def run() -> None:
    _updates()
    rows = [_swap(doors, own) for own in (False, True) for doors in ((5, 15), (2, 18), (7, 12))]
    header = "Doors", "Arrived", "In", "Deepest overlap"
    report("Two groups of 100 swap rooms, through doors that are 3 and 4 cells wide", header, rows)
