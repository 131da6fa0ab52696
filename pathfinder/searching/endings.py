"""What a search has found out when it ends without having stopped at a goal."""

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from ..errors import first_few
from ..kernels.parts import END
from ..kernels.queues.beam import LINED, Beam
from ..kernels.queues.deepening import NEXT_BOUND, Deepening
from ..kernels.queues.signed import CYCLE, Signed
from ..result import Findings, Result
from ..worlds.engines import Engine
from ..worlds.forests import DepthFirstForest
from ..worlds.world import Snapshot

if TYPE_CHECKING:
    from ..query import Options

_MOST_NAMED = 12  # nodes of a cycle


def distances(run: Engine, count: int) -> np.ndarray:
    queue, labels = run.search.queue, run.g[:count]
    if isinstance(queue, Signed):
        return np.where(labels == math.inf, math.inf, queue.g[:count])
    return np.abs(labels)


def cheapest_goal(run: Engine, goals: np.ndarray, count: int) -> bool:
    """End a search that had to run out first at its cheapest goal. Say whether it reached any."""
    if run.counts[CYCLE] or not len(goals):
        return False
    costs = distances(run, count)[goals]
    run.counts[END] = goals[costs.argmin()]
    return bool(costs.min() < math.inf)


def conclude(run: Engine, snapshot: Snapshot, options: "Options", result: Result[Any]) -> None:
    """Correct the status of a result whose frontier has run out, and add what it has found."""
    queue, numbering = run.search.queue, snapshot.numbering
    is_over = result.status == "unreachable"
    if is_over and isinstance(queue, Signed) and (last := int(run.counts[CYCLE])):
        chain = [last, int(run.parent[last])]
        while chain[-1] != last:
            chain.append(int(run.parent[chain[-1]]))
        first = chain.index(min(chain))
        cycle, cost = snapshot.measure(
            options.movement, np.array(chain[first:-1] + chain[: first + 1])[::-1]
        )
        names = first_few(cycle, _MOST_NAMED, " → ", str)
        result.status, result._findings = "negative-cycle", Findings(cycle=cycle)
        result.reason = f"the cycle {names} costs {cost:g}, so no path is the cheapest"
    elif options.visit == "none" and result.status != "blocked":
        result.status = "explored" if is_over else result.status
        result._findings = _survey(run, snapshot, options, result)
    elif is_over and isinstance(queue, Beam) and run.counts[LINED] > result.expanded:
        result.status, result.reason = "stuck", "the beam has dropped every way that was left"
        if queue.policy.must_improve:
            last = numbering.node(int(run.order[result.expanded - 1]))
            result.reason = f"no neighbour of {last} has a lower h"
    elif is_over and isinstance(queue, Deepening) and queue.bounds[NEXT_BOUND] < math.inf:
        result.status, result.reason = "limit", f"no goal is within a depth of {queue.policy.bound}"


def _survey(run: Engine, snapshot: Snapshot, options: "Options", result: Result[Any]) -> Findings:
    count = snapshot.numbering.count
    distance = distances(run, count)
    parent = np.where(distance < math.inf, run.parent[:count], 0)
    if result.algorithm != "dfs" or result.status != "explored":
        return Findings(distance=distance, parent=parent)
    order = result._numbers
    later_roots = np.flatnonzero(parent[order] == 0)[1:]
    distance[order[later_roots[0] :] if len(later_roots) else order[:0]] = math.inf
    forest = DepthFirstForest(snapshot, options.movement, order, parent)
    return Findings(distance=distance, parent=parent, forest=forest)
