"""The landmark (ALT) heuristic: true distances to a few cells bound all the others."""

import math
import threading

import numpy as np

from ..errors import InputError, whole_number
from ..grid import Grid, placements
from ..kernels.aim import Beacons
from ..kernels.board import FRACTION_BITS
from ..kernels.field import Metric
from ..query import Rule, check_rule
from ..worlds.snapshots import Layout
from .flooding import flood
from .regions import largest_region

_FARTHEST = 2**30  # capping a distance keeps it consistent, and lets it fit 32 bits
_MAX_BYTES = 2**32
_DEFAULT_COUNT = 16


class Survey:
    """Landmark distances, measured again when an edit could make them overestimate."""

    def __init__(self, rule: Rule, count: int) -> None:
        self.rule, self.count = rule, count
        self.cells = np.empty(0, np.int64)
        self._beacons: Beacons | None = None
        self._lock = threading.Lock()

    def beacons(self, layout: Layout) -> Beacons:
        with self._lock:
            # Less one, a wall wraps round to the dearest cost. Dearer cells only lengthen routes.
            if self._beacons is None or (layout.costs - 1 < self._beacons.costs - 1).any():
                self._beacons = self._measure(layout)
            return self._beacons

    def _measure(self, layout: Layout) -> Beacons:
        board = layout.board(self.rule)
        mirrored = self.rule.moves == 4 or layout.uniform
        width = self.count if mirrored else 2 * self.count
        if 4 * width * layout.shape.cells > _MAX_BYTES:
            raise InputError(
                f"{self.count} landmarks would take more than 4 GiB on this grid; use at most "
                f"{self.count * _MAX_BYTES // (4 * width * layout.shape.cells)}"
            )
        # A diagonal rounded down keeps every bound at or below the truth.
        bits = 0 if self.rule.moves == 4 else 10
        inward = Metric(bits, math.floor(math.sqrt(2) * 2**bits), outward=False)
        lanes = np.zeros((layout.shape.cells, width), np.int32)
        region = largest_region(layout.regions(self.rule), layout.costs)
        chosen = []
        nearest = flood(board, region[:1], inward).distance[region]
        for lane in range(self.count if len(region) else 0):
            landmark = region[[nearest.argmax()]]
            distance = flood(board, landmark, inward).distance
            nearest = np.minimum(nearest, distance[region]) if lane else distance[region]
            lanes[:, lane] = np.minimum(distance, _FARTHEST)
            if not mirrored:
                back = flood(board, landmark, inward._replace(outward=True)).distance
                lanes[:, self.count + lane] = -np.minimum(back, _FARTHEST)
            chosen.append(landmark[0])
        self.cells = np.array(chosen, np.int64)
        return Beacons(lanes, layout.costs.copy(), FRACTION_BITS - bits, mirrored)


def default_survey(layout: Layout, rule: Rule) -> Survey:
    return layout.landmarks.setdefault(rule, Survey(rule, _DEFAULT_COUNT))


class Landmarks:
    """A heuristic that knows about walls and costs and never overestimates. Pass as `heuristic=`.

    The landmarks are spread over the grid's largest region, each as far as can be from the rest.
    They take 4 bytes a cell each, or 8 with 8 moves over mixed costs. New walls and dearer cells
    leave them valid; after a cell opens or gets cheaper, the next search measures them again.
    """

    def __init__(
        self, grid: Grid, count: int = _DEFAULT_COUNT, *, moves: int = 4, corners: str = "avoid"
    ) -> None:
        self._shape = placements(grid)._shape
        self._survey = Survey(check_rule(moves, corners), whole_number("count", count, 1, 64))
        with grid._borrow() as workspace:
            self._survey.beacons(workspace.layout)

    @property
    def cells(self) -> np.ndarray:
        """Where the landmarks are: int32 (count, 2) of x, y."""
        return self._shape.points(self._survey.cells)

    def _survey_for(self, layout: Layout, rule: Rule) -> Survey:
        if rule != self._survey.rule:
            raise InputError(
                f"these landmarks were built for {self._survey.rule}; build them with {rule}"
            )
        if layout.shape is not self._shape:
            raise InputError("these landmarks were built for another grid; build them for this one")
        return self._survey
