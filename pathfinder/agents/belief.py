"""The map in a scout's head."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ..grid import Grid, assembled
from ..query import Movement
from ..worlds import hexes
from ..worlds.passages import Step
from ..worlds.world import store_of
from .believed_steps import BelievedSteps
from .dstar_lite import Change

UNSEEN = -1.0  # in place of a cost


class Discovery(NamedTuple):
    """What one look showed that was not known before."""

    cells: np.ndarray  # rows of x, y
    before: np.ndarray  # the cost that each was known to have, or UNSEEN
    after: np.ndarray
    fences: dict[Step, bool]  # True for one that is there, and False for one that has gone


class Belief:
    """What has been seen, as it was last seen. The rest is taken to be the cheapest open ground.

    Links are known from the start. Otherwise the belief would not be hopeful, and the scout could
    give up on a goal that only an unseen link leads to.
    """

    def __init__(self, truth: Grid, movement: Movement, known: Iterable[Discovery] = ()) -> None:
        self.costs = np.full(truth.costs.shape, UNSEEN)
        fences: dict[Step, bool] = {}
        for discovery in known:
            self.costs[discovery.cells[:, 1], discovery.cells[:, 0]] = discovery.after
            fences |= discovery.fences
        self._cheapest = _cheapest(truth.costs, self.costs)
        self._numbering = store_of(truth).numbering
        self._links = truth.links
        standing = np.array([step for step, stands in fences.items() if stands], np.int64)
        self.grid = assembled(
            np.where(self.costs == UNSEEN, self._cheapest, self.costs), truth.hex, self._links,
            self._numbering.nodes(standing.ravel()),
        )  # fmt: skip
        self.steps = BelievedSteps(self.grid, movement, self._cheapest)

    def carries_over_to(self, truth: Grid) -> bool:
        """Whether its heuristic still holds after an edit, which a new link or cost may undo."""
        return truth.links == self._links and _cheapest(truth.costs) >= self._cheapest

    def compared(self, truth: Grid, cells: np.ndarray, costs: np.ndarray) -> Discovery:
        """What is new in these cells, which have these costs, and in the fences round them."""
        before = self.costs[cells[:, 1], cells[:, 0]]
        is_new = before != costs
        real, believed = store_of(truth).fences, store_of(self.grid).fences
        fences = {}
        if real or believed:
            nodes = self._numbering.indices(cells, "cell")[:, None]
            ways = hexes.steps_of(truth.hex)[hexes.shifted(truth.hex, cells), : 6 if truth.hex else 4]
            others = (nodes + ways @ (1, self._numbering.stride)).ravel().tolist()
            tails = nodes.repeat(ways.shape[1]).tolist()
            sides = zip(tails + others, others + tails, strict=True)
            fences = {side: side in real for side in sides if (side in real) != (side in believed)}
        return Discovery(cells[is_new], before[is_new], costs[is_new], fences)

    def learn(self, discovery: Discovery) -> list[Change]:
        """Returns the steps that it changes."""
        (x, y), store = discovery.cells.T, store_of(self.grid)
        self.costs[y, x] = discovery.after
        surprises = self.grid.costs[y, x] != discovery.after
        fenced = self._numbering.nodes(np.array(list(discovery.fences), np.int64).ravel())
        if not len(cells := np.vstack([discovery.cells[surprises], fenced])):
            return []
        with self.steps.changing(cells) as changes:
            self.grid.set_cost(discovery.cells[surprises], discovery.after[surprises])
            if new := [step for step, stands in discovery.fences.items() if stands]:
                self.grid._fence(new)
            if gone := [step for step, stands in discovery.fences.items() if not stands]:
                store.edit_passages(store.fences, gone, [])
        return changes


def _cheapest(*costs: np.ndarray) -> float:
    """Of the open cells, or 1 if there are none."""
    return min((float(each[each > 0].min()) for each in costs if each.max() > 0), default=1.0)
