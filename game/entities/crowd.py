"""Units that all follow one distance field."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

import pathfinder as pf
from pathfinder.figures.boards.board import Pane
from pathfinder.figures.boards.query_marks import body_of
from pathfinder.figures.draw.pyramid import Pyramid
from pathfinder.figures.draw.terrain import CostShades
from pathfinder.figures.draw.tiling import SQUARES, Tiling, tiling_for
from pathfinder.figures.draw.unit_art import Outfit
from pathfinder.query import check_movement, walking_options
from pathfinder.searching.stages import around_goals
from pathfinder.worlds.blocking import with_blocked
from pathfinder.worlds.world import store_of

from .entity import Layer
from .units import State, Units, bearings, turn_between

STEP = 1 / 30  # seconds; a crowd moves by whole steps, and so alike at any frame rate
_TURN_RATE = 14  # radians a second
_MOST_CADENCE = 3.5  # strides a second; faster legs would be a blur
_LONGEST_STRIDE = 0.45  # cells; short enough that no unit can hop a wall
_FEAR = 1.2  # over 1, so that a far refuge is worth a dash past the goal


@dataclass(eq=False)
class Flow:
    """Its arrays are [y, x]."""

    tiling: Tiling
    cost_shades: CostShades
    distance: np.ndarray  # to the goal
    steps: np.ndarray  # dx, dy: towards the goal, or away from it
    jumps: np.ndarray  # where that step is a link
    fenced: np.ndarray  # the cells that have a fence on a side
    blocked: np.ndarray
    heat: Pyramid  # distance as a share of the greatest, or -1 without a path
    homes: np.ndarray  # flat indices of the cells at which a unit may appear

    @classmethod
    def of(
        cls, scene: pf.Scene, options: dict[str, Any], flees: bool = False, within: int = 0
    ) -> "Flow":
        grid = scene.grid
        ends = _cells_within(scene, options, within) if within else scene.goal
        field = pf.distance_field(grid, ends, **options)
        distance, reached = field.distance, np.isfinite(field.distance)
        if flees and reached.any():
            cells, values = np.argwhere(reached)[:, ::-1], -_FEAR * distance[reached]
            field = pf.distance_field(grid, cells, initial=values, **options)
        jumps, fenced, blocked = np.zeros((3, *reached.shape), bool)
        for (x, y), (to_x, to_y), _ in grid.links:
            jumps[y, x] |= field.direction[y, x].tolist() == [to_x - x, to_y - y]
        for mask, listed in ((fenced, grid.fences), (blocked, options.get("blocked") or ())):
            mask[*np.array(listed, int).reshape(-1, 2).T[::-1]] = True
        share = distance / (distance.max(where=reached, initial=0) or 1)
        heat = Pyramid(np.where(reached, share, -1).astype(np.float32), np.maximum).built()
        homes = np.flatnonzero(field.direction[..., 0] | field.direction[..., 1])
        return cls(
            tiling_for(grid.hex), CostShades.of(grid.costs), distance, field.direction, jumps,
            fenced, blocked, heat, homes,
        )  # fmt: skip


def _cells_within(scene: pf.Scene, options: dict[str, Any], moves: int) -> np.ndarray:
    store, movement = store_of(scene.grid), check_movement(**walking_options(options))
    goals = store.numbering.indices(scene.goals, "goal")
    with store.hold(movement) as base, with_blocked(base, options.get("blocked")) as snapshot:
        return store.numbering.nodes(around_goals(snapshot, goals, moves, movement).nodes)


_WALKER = np.dtype(
    [
        ("place", float, 2),  # as `Viewport.position` measures
        ("aside", float, 2),  # where it aims, from a cell's middle
        ("speed", float),
        ("heading", float),
        ("strides", float),
        ("way", float, 2),  # how far it walked in the last step
        ("turn", float),  # and how far it turned
    ]
)


class Crowd:
    """Each unit's route is the field. They are rows of an array, so that thousands move at once."""

    layer = Layer.CROWD

    def __init__(self) -> None:
        self.flow: Flow | None = None
        self.arrived = 0
        self.units = Units()  # as they are shown: between the last step and the one before it
        self._walkers = np.empty(0, _WALKER)
        self._spare = 0.0  # the share of a step that has passed since the last
        self._count, self._costs, self._tiling = 0, np.empty((0, 0)), SQUARES
        self._dice = np.random.default_rng(0)

    @property
    def positions(self) -> np.ndarray:
        """After the last step, as `Viewport.position` measures."""
        return self._walkers["place"]

    def muster(self, count: int, costs: np.ndarray, tiling: Tiling) -> None:
        """Have this many units. One that has been painted over leaves, and appears elsewhere."""
        before = self._walkers
        is_same_grid = (costs.shape, tiling) == (self._costs.shape, self._tiling)
        self._keep(np.arange(len(self.positions)) < count * is_same_grid)
        self._count, self._costs, self._tiling = count, costs, tiling
        x, y = tiling.cells_at(self.positions).T
        self._keep((costs[y, x] > 0) & ~(self.flow.blocked[y, x] if self.flow else np.False_))
        self._top_up()
        if self._walkers is not before:
            self._pose()

    def _keep(self, kept: np.ndarray) -> None:
        if not kept.all():
            self._walkers = self._walkers[kept]

    def _top_up(self) -> None:
        missing = self._count - len(self.positions)
        if missing and self.flow and len(self.flow.homes):
            y, x = np.divmod(self._dice.choice(self.flow.homes, missing), self._costs.shape[1])
            quirks = self._dice.uniform((-0.3, -0.3, 0.75), (0.3, 0.3, 1.25), (missing, 3))
            cells, new = np.column_stack([x, y]), np.zeros(missing, _WALKER)
            new["aside"], new["speed"], new["strides"] = quirks[:, :2], quirks[:, 2], quirks[:, 0]
            new["place"] = self._middles(cells) + new["aside"]
            ways = self._middles(cells + self.flow.steps[y, x]) - self._middles(cells)
            new["heading"] = bearings(ways)
            self._walkers = np.concatenate([self._walkers, new])

    def _middles(self, cells: np.ndarray) -> np.ndarray:
        return self._tiling.positions(cells) + 0.5

    def update(self, seconds: float, pace: float = 1) -> None:
        if not self.flow:
            return
        self._spare += seconds / STEP
        while self._spare > 1 - 1e-6:  # as sums of seconds are rounded
            self._step(self.flow, pace)
            self._spare -= 1
        self._pose()

    def _pose(self) -> None:
        walkers, behind = self._walkers, 1 - max(self._spare, 0)
        units = self.units = Units(len(walkers))
        units.positions = walkers["place"] - behind * walkers["way"] - 0.5
        units.headings = walkers["heading"] - behind * walkers["turn"]
        units.strides = walkers["strides"].copy()
        units.states = np.where(walkers["way"].any(axis=1), State.MOVING, State.WAITING)

    def _step(self, flow: Flow, pace: float) -> None:
        walkers = self._walkers
        distance = min(STEP * pace * max(max(self._costs.shape) / 12, 4), 8 * _LONGEST_STRIDE)
        strides = math.ceil(distance * 1.25 / _LONGEST_STRIDE)
        ways = np.sum([self._stride(flow, distance / strides) for _ in range(strides)], axis=0)
        walkers["way"] = ways
        walked, most = np.hypot(*ways.T), _TURN_RATE * STEP * max(pace, 1)
        turns = turn_between(walkers["heading"], bearings(ways)) * (walked > 0)
        walkers["turn"] = np.clip(turns, -most, most)
        walkers["heading"] += walkers["turn"]
        walkers["strides"] += np.minimum(walked / 1.5, _MOST_CADENCE * STEP)
        x, y = self._tiling.cells_at(self.positions).T
        has_arrived = ~flow.steps[y, x].any(axis=1) & np.isfinite(flow.distance[y, x])
        self.arrived += int(has_arrived.sum())
        self._keep(~has_arrived)
        self._top_up()

    def _stride(self, flow: Flow, distance: float) -> np.ndarray:
        """Returns how far each has walked. Taking a link is not walking."""
        cells, aside = self._tiling.cells_at(self.positions), self._walkers["aside"]
        x, y = cells.T
        steps, jumps = flow.steps[y, x], flow.jumps[y, x, None]
        here, there = self._middles(cells), self._middles(cells + steps)
        ways = there - here
        # Where a straight line to the next cell could stray into a third, a unit goes by a gate:
        # the side that the two share, or the corner. A link's gate is in the middle of its cell.
        gates = (here + there) / 2
        if self._tiling.layout:
            gated = np.asarray(steps.any(axis=1))
            gates += 0.8 * aside[:, :1] * ways[:, ::-1] * (1, -1)
        else:
            to_x, to_y = (cells + steps).T
            beside = np.maximum(flow.distance[y, to_x], flow.distance[to_y, x])
            by_fence = flow.fenced[y, to_x] | flow.fenced[to_y, x]
            gated = steps.all(axis=1) & (np.isinf(beside) | by_fence)
        aims = np.where(jumps, here, np.where(gated[:, None], gates, there + aside))
        gaps = np.maximum(np.hypot(*(aims - self.positions).T), 1e-9)
        reach = distance * self._walkers["speed"] / flow.cost_shades.slowness(self._costs[y, x])
        walks = (aims - self.positions) * np.minimum(reach / gaps, 1)[:, None]
        walks *= steps.any(axis=1, keepdims=True)
        through = (gated | jumps[:, 0]) & (reach >= gaps - 1e-6)
        beyond = np.where(jumps, there + aside, aims + 0.01 * ways)
        self._walkers["place"] = np.where(through[:, None], beyond, self.positions + walks)
        return np.asarray(walks)

    def paint(self, pane: Pane) -> None:
        width = max(pane.unit_size, 2 * body_of(pane.options).radius)
        self.units.paint(pane, max(0.7 * width * pane.viewport.scale, 9), [Outfit("path")])
