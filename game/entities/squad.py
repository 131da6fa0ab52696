"""Units that each have a goal and a route of their own."""

import math
from dataclasses import dataclass

import numpy as np

from pathfinder.figures.boards.board import Pane
from pathfinder.figures.boards.marks import crosses, paint_outline
from pathfinder.figures.boards.passages import MOST_ARCS
from pathfinder.figures.draw.line import MOST_SEGMENTS, arcs
from pathfinder.figures.draw.unit_art import Outfit
from pathfinder.figures.geometry import Point, Viewport
from pathfinder.figures.walks import ALARM, UNIT_ROLES

from ..stage.entity import Entity
from ..stage.replay import Replay
from ..stage.routes import Routes
from ..stage.units import State, Units

ROLES = {state: UNIT_ROLES.get(state.name.lower(), "edge") for state in State}
_OUTFITS = [Outfit(role, ring) for ring in ("", "ink") for role in (*ROLES.values(), ALARM)]
_STEP_SECONDS = 0.15
_MOST_ROUTES, _MOST_LEGS, _MOST_CROSSES = 150, 20_000, 500  # more would hide the map


@dataclass(eq=False)
class Squad(Entity):
    """It is wherever its routes have it at the replay's step."""

    replay: Replay
    routes: Routes
    goals: np.ndarray  # positions
    every_collision: np.ndarray  # rows of a step and two units, in order
    is_stuck: np.ndarray  # [unit]
    selected: np.ndarray  # [unit]
    shows_routes: bool

    @property
    def time(self) -> float:
        """A step that is made by hand is walked too, though the replay has made it at once."""
        replay = self.replay
        return max(
            replay.position - replay.stepped * max(1 - replay.still_for / _STEP_SECONDS, 0), 0
        )

    @property
    def units(self) -> Units:
        return self.routes.units_at(self.time, goals=self.goals)

    @property
    def collisions(self) -> np.ndarray:
        """Return those so far."""
        count = self.every_collision[:, 0].searchsorted(math.ceil(self.time), "right")
        return self.every_collision[:count]

    @property
    def is_colliding(self) -> np.ndarray:
        now = self.collisions[self.collisions[:, 0] >= self.time, 1:]
        return np.isin(np.arange(len(self.goals)), now)

    def unit_at(self, viewport: Viewport, point: Point) -> int | None:
        gaps = np.hypot(*(viewport.centres(self.units.positions) - point).T)
        return int(gaps.argmin()) if gaps.min(initial=math.inf) <= _size(viewport) / 2 else None

    def paint(self, pane: Pane) -> None:
        coats = np.where(self.is_colliding | self.is_stuck, len(ROLES), self.units.states)
        worn = coats + self.selected * (len(ROLES) + 1)
        self.units.paint(pane._replace(unit_size=1), _size(pane.viewport), _OUTFITS, worn)

    def paint_plans(self, pane: Pane, pointed: int | None) -> None:
        """Paint the routes ahead, the goals and the places of collisions, on the ground."""
        chosen = self.selected | ~self.selected.any()
        if self.shows_routes and np.count_nonzero(chosen) <= _MOST_ROUTES:
            is_bound = np.isin(self.units.states, (State.MOVING, State.WAITING))
            shown = np.flatnonzero(chosen & is_bound)
            # Faint, and with no casing, so that the units stand out from their routes.
            faint = "arrow" if pane.is_pictorial else "clear accent"
            pane.painter.segments(self._routes_of(pane, shown), 1.5, faint)
            self._paint_goals(pane, shown, "accent")
        if pointed is not None:
            paint_outline(pane, self._routes_of(pane, np.array([pointed])), 3, "path")
            self._paint_goals(pane, np.array([pointed]), "path")
        self._paint_collisions(pane)

    def _routes_of(self, pane: Pane, units: np.ndarray) -> np.ndarray:
        if not len(units):
            return np.empty((0, 4))
        legs = slice(step := int(self.time), step + _MOST_LEGS // len(units))
        jumps = self.routes.jumps[legs, units]
        points = self.routes.points[step : step + len(jumps) + 1, units]
        points[0] = self.units.positions[units]
        ends = pane.viewport.centres(np.stack([points[:-1], points[1:]], axis=2))
        moves = (points[:-1] != points[1:]).any(axis=2)
        walks, links = (_each_once(ends[moves & kind]) for kind in (~jumps, jumps))
        return np.vstack([walks[:MOST_SEGMENTS].reshape(-1, 4), arcs(links[:MOST_ARCS])])

    def _paint_goals(self, pane: Pane, units: np.ndarray, role: str) -> None:
        centres, size = pane.viewport.centres(self.goals[units]), max(0.45 * pane.viewport.scale, 5)
        pane.painter.discs(centres, size, role)
        pane.painter.discs(centres, 0.55 * size, "ground")

    def _paint_collisions(self, pane: Pane) -> None:
        past = self.collisions[self.collisions[:, 0] <= self.time][-_MOST_CROSSES:]
        if len(past):
            # Between the two, which is on a cell unless they swapped.
            places = self.routes.points[past[:, :1], past[:, 1:]].mean(axis=1)
            centres, size = pane.viewport.centres(places), max(0.4 * pane.viewport.scale, 5)
            paint_outline(pane, crosses(centres, size), 2, ALARM)


def _each_once(legs: np.ndarray) -> np.ndarray:
    """Return each of [leg, end, xy] once, in order. Legs with one middle count as the same."""
    return legs[np.sort(np.unique(legs.sum(axis=1) @ (1, 1j), return_index=True)[1])]


def _size(viewport: Viewport) -> float:
    return max(1.05 * viewport.scale, min(1.6 * viewport.scale, 20), 9)
