"""A `pf.Crowd` that follows one distance field, and whose units start again when they arrive."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

import pathfinder as pf
from pathfinder.figures.boards.board import Pane
from pathfinder.figures.draw.pyramid import Pyramid
from pathfinder.figures.draw.tiling import Tiling, tiling_for
from pathfinder.figures.draw.unit_art import Outfit
from pathfinder.figures.walks import walled
from pathfinder.grid import assembled
from pathfinder.query import check_movement, walking_options
from pathfinder.searching.stages import around_goals
from pathfinder.worlds import hexes
from pathfinder.worlds.world import store_of

from ..stage.entity import Entity, Layer
from ..stage.units import State, Units, bearings, turn_between

_EVERY, _RENEWED_EVERY = 2, 12  # steps of the stage between its moves, and between its arrivals
_TURN_RATE, _MOST_CADENCE = 14, 3.5  # radians a second; strides a second
_FEAR = 1.2  # over 1, so that a far refuge is worth a dash past the goal
_USUAL_SHARE, _MOST_SHARE = 0.12, 0.4  # of the ground that units cover
_MOST_WORK = 60_000  # cells walked in a second by all together, at the usual pace


@dataclass(eq=False)
class Flow:
    """Its arrays are [y, x]."""

    grid: pf.Grid  # a copy, on which blocked cells are walls
    field: pf.DistanceField  # that leads towards the goal, or away from it
    radius: float  # of the scene's unit; or 0 for a point, which is given one that suits the crowd
    tiling: Tiling
    distance: np.ndarray  # to the goal
    jumps: np.ndarray  # where the next step is a link
    heat: Pyramid  # distance as a share of the greatest, or -1 without a path
    homes: np.ndarray  # rows of x, y: the cells at which a unit may appear

    @classmethod
    def of(
        cls, scene: pf.Scene, options: dict[str, Any], flees: bool = False, within: int = 0
    ) -> "Flow":
        grid, body = (
            walled(scene, options.get("blocked")),
            check_movement(**walking_options(options)).body,
        )
        grid = grid._twin()
        if body.margin:
            dearer = pf.inflate(grid, body.radius, body.margin).costs
            costs = np.where(dearer > 0, dearer, grid.costs * 10.0)
            grid = assembled(costs, None, grid.links, grid.fences)
        radius = body.size / 2 - 0.1 if body.size > 1 else body.radius
        walking: Any = {"moves": options.get("moves", 4), "unit_size": math.ceil(2 * radius) or 1}
        ends = np.array(scene.goals) - (walking["unit_size"] - 1) // 2 * body.is_round
        ends = _cells_within(grid, ends.clip(0), walking, within)
        field = pf.distance_field(grid, ends, **walking)
        distance, reached = field.distance, np.isfinite(field.distance)
        if flees and reached.any():
            cells, values = np.argwhere(reached)[:, ::-1], -_FEAR * distance[reached]
            field = pf.distance_field(grid, cells, initial=values, **walking)
        jumps = np.zeros(reached.shape, bool)
        for (x, y), (to_x, to_y), _ in grid.links:
            jumps[y, x] |= field.direction[y, x].tolist() == [to_x - x, to_y - y]
        share = distance / (distance.max(where=reached, initial=0) or 1)
        heat = Pyramid(np.where(reached, share, -1).astype(np.float32), np.maximum).built()
        homes = np.argwhere(field.direction[..., 0] | field.direction[..., 1])[:, ::-1]
        # A first update makes all that the crowd needs of the grid, off the window's thread.
        if len(homes):
            trial = pf.Crowd(grid, radius or 0.4)
            trial.send(trial.add(homes[0]), field)
            trial.update(0.01)
        return cls(grid, field, radius, tiling_for(grid.hex), distance, jumps, heat, homes)

    @property
    def steps(self) -> np.ndarray:
        return self.field.direction

    @property
    def inset(self) -> float:
        """From the cell that names a wide unit's place to its middle."""
        return (max(math.ceil(2 * self.radius), 1) - 1) / 2


def _cells_within(grid: pf.Grid, goals: np.ndarray, walking: Any, moves: int) -> np.ndarray:
    if not moves:
        return goals
    store, movement = store_of(grid), check_movement(**walking)
    with store.hold(movement) as snapshot:
        numbers = store.numbering.indices(goals, "goal")
        return store.numbering.nodes(around_goals(snapshot, numbers, moves, movement).nodes)


class Crowd(Entity):
    layer = Layer.CROWD

    def __init__(self) -> None:
        self.flow: Flow | None = None  # or None while a new one is being worked out
        self.pace, self.arrived, self.radius = 1.0, 0, 0.4
        self.units = Units()  # a row for each id of the crowd
        self._crowd: pf.Crowd | None = None
        self._inputs: tuple[Flow, int] | None = None
        self._count, self._speed = 0, 4.0

    @property
    def positions(self) -> np.ndarray:
        """Return those of its units, as `Viewport.centres` takes them."""
        return self.units.positions[~np.isnan(self.units.positions[:, 0])]

    def follow(self, flow: Flow | None, count: int) -> None:
        """Have up to this many units on a field. Those that it has already keep their places."""
        self.flow = flow
        if not flow or (flow, count) == self._inputs:
            return
        before, self._inputs, room = self._inputs, (flow, count), len(flow.homes) / math.pi
        self.radius = flow.radius or min(
            max(math.sqrt(_USUAL_SHARE * room / max(count, 1)), 0.08), 0.4
        )
        self._count = min(count, math.ceil(_MOST_SHARE * room / self.radius**2))
        side, costs = max(flow.grid.costs.shape), flow.grid.costs
        cheapest = float(costs.min(where=costs > 0, initial=costs.max()))
        self._speed = max(min(side / 12, _MOST_WORK / max(count, 1)), 4) * min(
            max(cheapest, 1), 1e4
        )
        self._crowd, old = pf.Crowd(flow.grid, self.radius, self._speed), self.units
        is_same = before and (before[0].distance.shape, before[0].tiling) == (
            costs.shape,
            flow.tiling,
        )
        kept = np.flatnonzero(~np.isnan(old.positions[:, 0]))[: self._count * bool(is_same)]
        self.units = Units()
        self._enlist(hexes.off_plane(flow.grid.hex, old.positions[kept]))
        self.units.headings[: len(kept)], self.units.strides[: len(kept)] = (
            old.headings[kept],
            old.strides[kept],
        )
        self._top_up()

    def _enlist(self, points: np.ndarray) -> np.ndarray:
        assert self._crowd is not None and self.flow
        ids = self._crowd.add(
            points, speed=self._speed * self.stage.dice.uniform(0.8, 1.2, len(points))
        )
        self._crowd.send(ids, self.flow.field)
        self.units.grow_to(len(self._crowd.positions))
        self.units.positions = hexes.on_plane(self.flow.grid.hex, self._crowd.positions)
        return ids

    def _top_up(self) -> None:
        """Add units at random places where there is room, and try again later for the rest."""
        assert self._crowd is not None and self.flow
        if not (missing := self._count - len(self._crowd)):
            return
        flow, dice, tries = self.flow, self.stage.dice, 4 * missing
        cells = flow.homes[dice.integers(len(flow.homes), size=tries)]
        slack = max(0.5 - (self.radius - flow.inset), 0) * (0.5 if flow.grid.hex else 1)
        points = cells + flow.inset + dice.uniform(-slack, slack, (tries, 2))
        spots, taken = (
            np.floor(places / (2 * self.radius)).astype(np.int64) @ (1, 2**32)
            for places in (hexes.on_plane(flow.grid.hex, points), self.positions)
        )
        around = spots[:, None] + [dx + dy * 2**32 for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
        firsts = np.sort(np.unique(spots, return_index=True)[1])
        chosen = firsts[np.argsort(np.isin(around[firsts], taken).sum(axis=1), kind="stable")][
            :missing
        ]
        ids, cells = self._enlist(points[chosen]), cells[chosen]
        ways = flow.tiling.positions(cells + flow.steps[*cells.T[::-1]]) - flow.tiling.positions(
            cells
        )
        self.units.headings[ids], self.units.strides[ids] = bearings(ways), dice.random(len(ids))

    def update(self, seconds: float) -> None:
        crowd, flow, units = self._crowd, self.flow, self.units
        if crowd is None or not flow or self.stage.steps % _EVERY:
            return
        crowd.update(seconds := _EVERY * seconds * self.pace)
        units.positions = hexes.on_plane(flow.grid.hex, crowd.positions)
        speeds, most = np.hypot(*crowd.velocities.T), _TURN_RATE * seconds
        is_moving = speeds > 0.02 * self._speed
        turns = turn_between(units.headings, bearings(crowd.velocities))
        units.headings += np.clip(turns, -most, most) * np.minimum(2 * speeds / self._speed, 1)
        units.strides += np.minimum(speeds / 1.5, _MOST_CADENCE) * seconds
        units.states = np.where(is_moving, State.MOVING, State.WAITING)
        ids = np.flatnonzero(~np.isnan(units.positions[:, 0]))
        x, y = flow.tiling.cells_at(units.positions[ids] - flow.inset + 0.5).T
        if len(done := ids[~flow.steps[y, x].any(axis=1) & np.isfinite(flow.distance[y, x])]):
            crowd.remove(done)
            units.positions[done], self.arrived = np.nan, self.arrived + len(done)
        if not self.stage.steps % _RENEWED_EVERY:
            self._top_up()

    def paint(self, pane: Pane) -> None:
        size = max(2.3 * self.radius * pane.viewport.scale, 7)
        self.units.paint(pane._replace(unit_size=1), size, [Outfit("path")])
