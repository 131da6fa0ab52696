"""Turns an order for several units into a goal for each."""

import math
from typing import NamedTuple

import numpy as np

import pathfinder as pf
from pathfinder.figures.draw.tiling import tiling_for
from pathfinder.figures.geometry import Cell

from ...model.agents import settled
from .unlabelled import plan_unlabelled


class Order(NamedTuple):
    units: np.ndarray  # those that can obey it
    goals: np.ndarray  # a row of x, y for each of them


def free_around(grid: pf.Grid, cell: Cell, count: int, taken: np.ndarray) -> np.ndarray:
    """Return the nearest cells on foot that are not taken. There may be fewer than `count`."""
    area, key = pf.reachable(grid, cell, math.inf), (1, grid.width)
    near = np.flatnonzero(~np.isin(area.cells @ key, taken @ key))[: 2 * count]
    positions = tiling_for(grid.hex).positions
    # By steps alone they would form a diamond, and spill through every link.
    straight = np.hypot(*(positions(area.cells[near]) - positions(cell)).T)
    return area.cells[near[np.argsort(area.costs[near] + 2 * straight, kind="stable")[:count]]]


def gathering(
    grid: pf.Grid, places: np.ndarray, goals: np.ndarray, units: np.ndarray, target: Cell
) -> Order:
    """Order units round a target, clear of others' goals. The first to arrive go furthest in."""
    (target,) = map(tuple, settled(grid.costs > 0, np.array(target)).tolist())
    to_target = pf.distance_field(grid, target).distance[*places.T[::-1]]
    units = units[np.isfinite(to_target[units])]
    spots = free_around(grid, target, len(units), np.delete(goals, units, axis=0))
    units = units[np.argsort(to_target[units], kind="stable")][: len(spots)]
    return Order(units, plan_unlabelled(grid, target, places[units], spots)[-1])


def scattering(
    grid: pf.Grid, places: np.ndarray, goals: np.ndarray, units: np.ndarray, seed: int
) -> Order:
    """Order units to random cells, each in the part of the map that the unit is in."""
    dice, goals, key = np.random.default_rng(seed), goals.copy(), (1, grid.width)
    waiting = units
    while len(waiting):
        first = places[waiting[0]]
        is_joined = np.isfinite(pf.distance_field(grid, first).distance[*places[waiting].T[::-1]])
        group, waiting = waiting[is_joined | (waiting == waiting[0])], waiting[1:][~is_joined[1:]]
        cells = pf.reachable(grid, first, math.inf).cells
        cells = cells[~np.isin(cells @ key, np.delete(goals, group, axis=0) @ key)]
        goals[group[: len(cells)]] = dice.permutation(cells)[: len(group)]
    return Order(units, goals[units])


def stand_in(grid: pf.Grid, start: Cell, goal: Cell, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the starts and goals of a squad for a scene that has no agents."""
    nowhere = np.empty((0, 2), int)
    if not len(home := settled(grid.costs > 0, np.array(start))):
        return nowhere, nowhere
    room = free_around(grid, tuple(home[0].tolist()), 3 * count, nowhere)
    starts = room[: max(len(room) // 3, 1)].astype(int)
    goals, order = starts.copy(), gathering(grid, starts, starts, np.arange(len(starts)), goal)
    goals[order.units] = order.goals
    return starts, goals
