"""A search that can be examined at any step."""

import math
from bisect import bisect
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ..errors import whole_number
from ..grid import Grid, placements
from ..kernels import heap, history
from ..kernels.aim import LARGEST_ESTIMATE, estimate_cells
from ..kernels.board import NEVER, STRAIGHT
from ..kernels.record import PUSH
from ..kernels.solve import Job
from ..result import Result
from ..searching.dispatch import METHODS
from ..searching.single import options_of, run
from ..worlds.cells import Cell, Shape, filled


class CellState(NamedTuple):
    """What a search knew of one cell. Until it is reached, g and f are math.inf."""

    cell: Cell
    g: float
    h: float  # 0 for algorithms that use no heuristic
    f: float  # g + weight·h; for greedy, h
    parent: Cell | None
    step: int | None  # when it was expanded, if it has been
    in_frontier: bool


def trace(
    grid: Grid,
    start: Any,
    goal: Any,
    algorithm: str = "auto",
    *,
    closest: bool = False,
    unit_size: int = 1,
    **options: Any,
) -> "Trace":
    """Search as `search` does, and keep what is needed to look at every step.

    >>> moment = trace(Grid([[1, 1, 1], [5, 1, 1]]), (0, 0), (2, 1), "astar").at(1)
    >>> [(state.cell, state.g, state.h) for state in moment.upcoming(2)]
    [((1, 0), 1.0, 2.0), ((0, 1), 5.0, 2.0)]
    """
    grid = placements(grid, unit_size)
    source, goals = grid._shape.index(start, "start"), grid._shape.goals(goal)
    with grid._borrow() as workspace:
        result, plan, pushes = run(
            workspace, options_of(algorithm, **options), source, goals, closest
        )
        job = plan.job._replace(record=plan.job.record._replace(log=np.empty(pushes, PUSH)))
        plan.solve.run(job, source, 0, len(workspace.path))
        return Trace(result, job, grid._shape)


class Trace:
    """`result`, and the state of its search after any number of expansions."""

    NEVER = history.FOREVER

    def __init__(self, result: Result, job: Job, shape: Shape) -> None:
        self.result = result
        self._shape = shape
        self._order = job.record.order[: result.expanded].copy()
        self._expanded_at = np.full(shape.cells, self.NEVER, np.int32)
        self._expanded_at[self._order] = np.arange(1, result.expanded + 1, dtype=np.int32)
        self._expanded_at.flags.writeable = False
        log = job.record.log
        self._history = history.History(
            job.board._replace(costs=np.empty(0, np.uint8)),  # later edits are none of its business
            job.aim._replace(goals=job.aim.goals.copy()),
            METHODS[result.algorithm].takes,
            log,
            first=np.full(shape.cells, -1, np.int32),
            following=np.empty(len(log), np.int32),
            ends=np.empty(len(log), np.int32),
            blocks=np.tile(np.array([0, NEVER]), (-(-len(log) // history.BLOCK), 1)),
        )
        self._reached = np.zeros(result.expanded + 1, np.int32)
        history.link(self._history, self._expanded_at, self._reached)
        np.cumsum(self._reached, out=self._reached)

    def at(self, step: int) -> "Moment":
        """The search after `step` expansions, from 0 to `result.expanded`."""
        return Moment(self, whole_number("step", step, 0, self.result.expanded))

    @property
    def expanded_at(self) -> np.ndarray:
        """int32 [y, x]: the step that expands each cell, counted from 1, or NEVER."""
        return self._shape.inside(self._expanded_at)

    @property
    def reached_at(self) -> np.ndarray:
        """int32 [y, x]: the step at which each cell first joins the frontier, or NEVER."""
        steps = np.append(self._history.log["step"], np.int32(self.NEVER))
        return steps[self._shape.inside(self._history.first)]

    def pushes(self) -> Iterator[tuple[int, CellState]]:
        """Each time that a cell joined the frontier or changed parent: the step and its state."""
        log = self._history.log
        for first in range(0, len(log), 4096):
            rows = log[first : first + 4096]
            estimates = self._estimates(rows["cell"]).tolist()
            for (cell, parent, step, g), h in zip(rows.tolist(), estimates, strict=True):
                yield step, self._state(cell, parent, g / STRAIGHT, h, None)

    def _estimates(self, cells: np.ndarray) -> np.ndarray:
        fixed = np.empty(len(cells), np.int64)
        estimate_cells(self._history.board, self._history.aim, cells.astype(np.int64), fixed)
        return np.where(fixed < LARGEST_ESTIMATE, fixed / STRAIGHT, math.inf)

    def _state(self, cell: int, parent: int, g: float, h: float, step: int | None) -> CellState:
        aim, reached = self._history.aim, g < math.inf
        f = h if aim.greedy and reached else g + aim.weight * h
        above = self._shape.cell(parent) if parent else None
        return CellState(self._shape.cell(cell), g, h, f, above, step, reached and step is None)


class Moment:
    """A traced search after `step` expansions. The methods are quick on any size of grid."""

    def __init__(self, trace: Trace, step: int) -> None:
        self.step = step
        self._trace, self._history, self._shape = trace, trace._history, trace._shape

    @property
    def current(self) -> Cell | None:
        """The cell that this step expanded."""
        return self._shape.cell(self._trace._order[self.step - 1]) if self.step else None

    @property
    def frontier_size(self) -> int:
        return int(self._trace._reached[self.step]) - self.step

    def cell(self, cell: Any) -> CellState:
        return self._states(np.array([self._shape.index(cell, "cell")]))[0]

    def cells(self, cells: Any) -> list[CellState]:
        return self._states(self._shape.indices(cells, "cell"))

    def upcoming(self, count: int) -> list[CellState]:
        """The first `count` cells of the frontier, in the order that the algorithm ranks them."""
        return self._states(self._leading(whole_number("count", count, 0)))

    def route(self, cell: Any, limit: int | None = None) -> np.ndarray:
        """The chain of parents that ends at a cell, as a path; its last `limit` cells."""
        index = self._shape.index(cell, "cell")
        most = (
            self.step + 1 if limit is None else min(whole_number("limit", limit, 1), self.step + 1)
        )
        chain = np.empty(most if self._pushes(np.array([index]))[0] >= 0 else 0, np.int32)
        count = history.ancestors(self._history, self.step, index, chain)
        cells = filled(self._shape.points(chain[:count][::-1]))  # jump points are far apart
        return cells if limit is None else cells[-int(limit) :]

    @cached_property
    def frontier(self) -> np.ndarray:
        """int32 (n, 2) of x, y: the whole frontier, in order."""
        return self._shape.points(self._leading(self.frontier_size))

    @cached_property
    def g(self) -> np.ndarray:
        """float64 [y, x]; math.inf where not yet reached."""
        return self._whole(self._known(np.arange(self._shape.cells))[0])

    @cached_property
    def h(self) -> np.ndarray:
        """float64 [y, x]."""
        return self._whole(self._trace._estimates(np.arange(self._shape.cells)))

    @cached_property
    def parent(self) -> np.ndarray:
        """int32 [y, x, 2] of x, y; (-1, -1) where there is none."""
        return self._whole(self._shape.points(self._known(np.arange(self._shape.cells))[1]))

    def _whole(self, by_cell: np.ndarray) -> np.ndarray:
        return self._shape.inside(by_cell).copy()

    def _leading(self, count: int) -> np.ndarray:
        cells = np.empty(min(count, self.frontier_size), np.int64)
        if len(cells):
            kept = np.empty(heap.ENTRY * (len(cells) + 1), np.int64)
            history.leading(self._history, self.step, kept, cells)
        return cells

    def _pushes(self, cells: np.ndarray) -> np.ndarray:
        pushes = np.empty(len(cells), np.int32)
        history.pushes_at(self._history, self.step, cells, pushes)
        return pushes

    def _known(self, cells: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each cell's g and parent."""
        pushes = self._pushes(cells)
        g, parents = np.full(len(cells), math.inf), np.zeros(len(cells), np.int32)
        rows = self._history.log[pushes[pushes >= 0]]
        g[pushes >= 0], parents[pushes >= 0] = rows["g"] / STRAIGHT, rows["parent"]
        return g, parents

    def _states(self, cells: np.ndarray) -> list[CellState]:
        trace = self._trace
        columns = cells, *self._known(cells), trace._estimates(cells), trace._expanded_at[cells]
        return [
            trace._state(cell, parent, g, h, step if step <= self.step else None)
            for cell, g, parent, h, step in zip(*(c.tolist() for c in columns), strict=True)
        ]


def rerouted(trace: Trace, step: int) -> int:
    """How many cells that were already waiting got a new parent in this step."""
    log = trace._history.log
    first, last = (bisect(log["step"], before) for before in (step - 1, step))
    cells = np.unique(log["cell"][first:last])
    return int((trace._history.first[cells] < first).sum())
