"""Runs LaCAM: gives it memory as it grows, and reads the plan from its tree."""

import numpy as np

from ..kernels.agents import guidance, lacam
from ..kernels.agents.buckets import new_buckets
from ..kernels.agents.fleet import NOWHERE, Fleet
from ..kernels.agents.lacam import CURRENT, HASHED, NO_NODE, NODES, Configurations
from ..kernels.agents.pibt import new_step
from .budgets import Budget
from .tasks import steps_to_go

_MOST_BYTES = 2**29
_MOVES_A_SLICE = 2**13
_SECONDS_A_MOVE = 2e-7
_SECONDS_AN_ENTRY = 3e-8
T = dict(window=20, step=2, collision=6, each=1, leave=0, order=-1, passes=1, sort=1)


class Exploration:
    """One run of LaCAM from some places."""

    def __init__(self, fleet: Fleet, starts: np.ndarray, *, breadth_first: bool = False) -> None:
        self.fleet, self.breadth_first = fleet, breadth_first
        self.step = new_step(len(starts), fleet.network.firsts)
        self.tree = tree = _new_tree(256, len(starts), np.array([1, 0, 0, 0, 1]))
        tree.places[0] = starts
        tree.orders[0] = np.argsort(T["order"] * steps_to_go(fleet, starts), kind="stable")
        tree.parents[0] = NO_NODE
        self.status = lacam.FOUND if np.array_equal(starts, fleet.goals) else lacam.PAUSED
        self.visits = 0

    @property
    def is_running(self) -> bool:
        return self.status == lacam.PAUSED

    @property
    def places(self) -> np.ndarray:
        return self.tree.places[self.tree.counts[CURRENT]]

    def advance(self, budget: Budget, visits: int = 0) -> None:
        agents = len(self.fleet.goals)
        visits = visits or _MOVES_A_SLICE // (agents + 4) + 1
        self.status = budget.call(
            lacam.explore, self.fleet, self.step, self.tree, visits, self.breadth_first
        )
        self.visits += visits
        budget.work += visits * agents * _SECONDS_A_MOVE
        if self.status == lacam.FULL and 2 * sum(part.nbytes for part in self.tree) <= _MOST_BYTES:
            self.tree, self.status = _doubled(self.tree), lacam.PAUSED

    def paths(self) -> np.ndarray:
        """[agent, time], to the current node."""
        chain = [int(self.tree.counts[CURRENT])]
        while chain[-1]:
            chain.append(int(self.tree.parents[chain[-1]]))
        return self.tree.places[chain[::-1]].T.copy()


def _new_tree(nodes: int, agents: int, counts: np.ndarray) -> Configurations:
    places, orders = (np.empty((nodes, agents), np.int32) for _ in range(2))
    parents, times, dictated, hashes, same_hash, unclosed = np.zeros((6, nodes), np.int32)
    return Configurations(
        places, orders, parents, times, dictated, np.zeros(nodes, np.int64), hashes, same_hash,
        unclosed, np.full(nodes, NO_NODE, np.int32), counts.astype(np.int64),
    )  # fmt: skip


def _doubled(tree: Configurations) -> Configurations:
    nodes, agents = tree.places.shape
    larger = _new_tree(2 * nodes, agents, tree.counts)
    for old, new in zip(tree[:-2], larger, strict=False):
        new[:nodes] = old
    larger.counts[HASHED] = 0
    return larger


class GuidedExploration(Exploration):
    """Slower by far, but the agents see jams coming, and so arrive sooner."""

    def __init__(self, fleet: Fleet, starts: np.ndarray) -> None:
        super().__init__(fleet, starts)
        window = T["window"]
        agents, states = len(starts), (len(fleet.network.firsts) - 1) * window
        self.outlook = guidance.Outlook(
            np.full((agents, window), NOWHERE, np.int32), np.zeros((states, 2), np.int32),
            np.zeros((states, 3), np.int32), new_buckets(1024, 2**14),
            np.zeros(agents, np.int32), np.zeros(agents, np.int32), np.zeros(2, np.int64),
            np.array([T["step"], T["collision"], T["each"], T["leave"]]),
        )  # fmt: skip

    def advance(self, budget: Budget, visits: int = 1) -> None:
        outlook = self.outlook
        for _ in range(T["passes"] + (self.visits == 0)):
            outlook.order[:] = np.argsort(-outlook.clashes if T["sort"] == 1 else outlook.clashes if T["sort"] == 2 else np.argsort(self.tree.orders[self.tree.counts[CURRENT]]), kind="stable")
            outlook.counts[guidance.WORK] = 0
            budget.call(guidance.advise, self.fleet, outlook, self.places, self.step.advice)
            budget.work += outlook.counts[guidance.WORK] * _SECONDS_AN_ENTRY
        super().advance(budget, 1)
