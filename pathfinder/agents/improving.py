"""Shares the time out among the ways of making a plan better."""

import numpy as np

from ..kernels.agents.fleet import Fleet
from .budgets import Budget
from .neighbourhoods import Refinement, arrivals
from .tasks import steps_to_go


def improved(fleet: Fleet, paths: np.ndarray, budget: Budget) -> np.ndarray:
    bound = steps_to_go(fleet, paths[:, 0]).sum()
    if budget.left <= 0 or arrivals(paths).sum() == bound:
        return paths
    refinement = Refinement(fleet, paths)
    while budget.left > 0 and refinement.cost > bound:
        refinement.advance(budget, 0.0)
    return refinement.paths()
