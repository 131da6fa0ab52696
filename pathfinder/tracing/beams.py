"""The history of a beam search or a hill climb, which drop nodes from the frontier."""

import numpy as np

from ..kernels.events import DROPPED
from ..kernels.history import FOREVER
from ..kernels.policy import Policy
from ..searching.events import Columns
from ..searching.heuristics import Estimator
from ..worlds.world import PathRules
from .moments import History


class BeamHistory(History):
    """Each node is pushed once, since one that has been dropped does not come back."""

    def __init__(
        self, rules: PathRules, columns: Columns, policy: Policy, estimator: Estimator
    ) -> None:
        is_drop = columns.parent == DROPPED
        nodes, steps = columns.node[is_drop], columns.step[is_drop]
        pushes = Columns._make([*(column[~is_drop] for column in columns[:-1]), columns.order])
        super().__init__(rules, pushes, policy, estimator)
        self.pushes.end[self.pushes.first[nodes]] = steps
        self.waiting -= np.bincount(steps, minlength=len(self.waiting)).cumsum(dtype=np.int32)
        self.dropped_at = np.full(self.numbering.count, FOREVER, np.int32)
        self.dropped_at[nodes] = steps
        levels = [-1] * self.numbering.count
        for node, parent in zip(pushes.node.tolist(), pushes.parent.tolist(), strict=True):
            levels[node] = levels[parent] + 1
        self._levels = np.array(levels)[pushes.node]  # by push

    def leading(self, step: int, count: int) -> np.ndarray:
        """What is left of this level comes before the next."""
        return self._by_level(super().leading(step, int(self.waiting[step])))[:count]

    def ranked(self) -> np.ndarray:
        return self._by_level(super().ranked())

    def _by_level(self, pushes: np.ndarray) -> np.ndarray:
        return pushes[np.argsort(self._levels[pushes], kind="stable")]
