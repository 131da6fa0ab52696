"""Where every unit is at every step: what it has walked, and then what is planned for it."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pathfinder.agents.conflicts import conflicts
from pathfinder.figures.draw.tiling import tiling_for

from ...model.agents import settled
from ...stage.routes import Routes
from .floor import Floor
from .planning import paths_for


@dataclass(eq=False)
class Journey:
    cells: np.ndarray  # [step, unit, xy]
    goals: np.ndarray  # [unit, xy]
    routes: Routes
    collisions: np.ndarray  # rows of a step and two units, in order of time
    arrivals: np.ndarray  # [unit]: the step of its last move
    waits: np.ndarray  # [step]: how often a unit has stood still by then, with moves yet to make
    is_stuck: np.ndarray  # [unit]: it ends short of its goal
    replans: tuple[int, ...] = ()  # the steps at which an edit brought a new plan
    lower_bound: int | None = None  # on the sum of costs, if one plan made all of it
    trouble: str = ""  # why some units do not reach their own goals
    has_traded: bool = False  # so `goals` is in another order than was asked for

    @classmethod
    def through(
        cls, floor: Floor, cells: np.ndarray, goals: np.ndarray, facing: np.ndarray | None = None,
        **details: Any,
    ) -> "Journey":  # fmt: skip
        points = tiling_for(floor.layout).positions(cells).astype(float)
        lengths = np.linalg.norm(np.diff(points, axis=0), axis=2)
        steps = np.arange(1, len(cells))[:, None]
        arrivals = (steps * (lengths > 0)).max(axis=0, initial=0)
        waits = np.append(0, ((lengths == 0) & (steps < arrivals)).sum(axis=1).cumsum())
        routes = Routes.through(points, lengths > 1.1, facing=facing)
        is_stuck = (cells[-1] != goals).any(axis=1) & bool(details.get("trouble"))
        return cls(cells, goals, routes, conflicts(cells), arrivals, waits, is_stuck, **details)

    @property
    def steps(self) -> int:
        return len(self.cells) - 1

    def facing_at(self, cells: np.ndarray, step: int) -> np.ndarray:
        """Return the heading of whichever unit is on each of these cells then."""
        headings = dict(
            zip(map(tuple, self.cells[step].tolist()), self.routes.facings[step], strict=True)
        )
        return np.array([headings.get(tuple(cell), 0) for cell in cells.tolist()])

    def collisions_by(self, step: int) -> np.ndarray:
        return self.collisions[: np.searchsorted(self.collisions[:, 0], step, "right")]


def planned(
    floor: Floor, walked: np.ndarray, goals: np.ndarray, cooperates: bool,
    facing: np.ndarray | None = None, replans: tuple[int, ...] = (),
) -> Journey:  # fmt: skip
    """Return a journey that goes on from `walked`, which is [step, unit, xy] from the starts."""
    places, goals = settled(floor.is_free, walked[-1]), settled(floor.is_free, goals)
    walked, facing = walked[:, : len(places)], facing if facing is None else facing[: len(places)]
    paths, bound, trouble, traded = paths_for(floor.grid(), places, goals, cooperates)
    goals = goals if traded is None else traded
    details = {"trouble": trouble, "has_traded": traded is not None}
    if len(walked) == 1:
        return Journey.through(floor, paths, goals, facing, lower_bound=bound, **details)
    was_moved_aside = not np.array_equal(places, walked[-1])
    cells, now = np.vstack([walked, paths[not was_moved_aside :]]), len(walked) - 1
    replans = tuple(step for step in replans if step < now) + ((now,) if len(paths) > 1 else ())
    return Journey.through(floor, cells, goals, facing, replans=replans, **details)
