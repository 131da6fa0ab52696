"""What every search loop is given, whatever the world: where to go, and what to take next."""

from typing import Any, NamedTuple

import numpy as np

from ..jit import at, by_first_argument, cast_like, inline, sort_key, wide
from .heap import Entry

# How a kernel stops. After the last two, the caller makes a buffer larger and calls it again.
FOUND, UNREACHABLE, BLOCKED, LIMIT, NEEDS_ROOM, PATH_FULL = range(6)

OLDEST, NEWEST, LEAST_F, LEAST_H = range(4)  # what a frontier gives up first
# Which of two equals goes first. After that, it is the smaller node.
DEEPER, NEWER, SHALLOWER, OLDER, BY_NAME = range(5)
NEVER_AGAIN, IF_CHEAPER, ALWAYS = range(3)  # when a waiting node gets a new parent

# The most expensive route on a grid plus this still fits in 63 bits.
LARGEST_ESTIMATE = 1 << 61


class Policy(NamedTuple):
    """All that tells BFS, DFS, Dijkstra, A* and greedy search apart, besides the heuristic."""

    takes: int
    reroutes: int
    ties: int = DEEPER
    weight: float = 1.0  # on h
    reopen: bool = False  # a cheaper route puts an expanded node back in the frontier
    stops_early: bool = False  # on generating a goal, and not on expanding one
    bands: float = 0.0  # to each unit of f, if all of a band is to count as equal
    bands_ahead: int = 0  # the most that one step can rise by


class Problem(NamedTuple):
    """Nodes are numbered from 1. Costs are int64 on a plain grid, and float64 elsewhere."""

    world: Any  # an expander: a NamedTuple with `successors`, `predecessors` and `most_steps`
    goals: np.ndarray  # int32, ascending
    heuristic: Any  # a NamedTuple with `distance`
    policy: Policy


class Steps(NamedTuple):
    """Where an expander writes the nodes that are one step away, and what each step costs."""

    nodes: np.ndarray
    costs: np.ndarray


@by_first_argument
def successors(self: Any, node: int, parent: int, steps: Steps) -> int:
    """Write the steps out of a node, which was reached from `parent`. Returns how many."""
    return self.successors(node, parent, steps)


@by_first_argument
def predecessors(self: Any, node: int, steps: Steps) -> int:
    """Write the steps into a node. Returns how many."""
    return self.predecessors(node, steps)


@by_first_argument
def distance(self: Any, node: int, goals: np.ndarray) -> Any:
    """A heuristic's guess at the cost from a node to the nearest goal."""
    return self.distance(node, goals)


@inline
def estimate(problem: Problem, node: int) -> Any:
    """h."""
    return distance(problem.heuristic, node, problem.goals)


@inline
def is_goal(goals: np.ndarray, node: int) -> bool:
    low, high = 0, len(goals) - 1
    while low < high:
        middle = (low + high) >> 1
        if goals[at(middle)] < node:
            low = middle + 1
        else:
            high = middle
    return goals[at(low)] == node


@inline
def band_of(policy: Policy, g: Any, h: Any) -> int:
    return int((g + policy.weight * h) * policy.bands)


@inline
def priority(policy: Policy, g: Any, h: Any) -> int:
    """f, as an integer that sorts the same way."""
    if policy.bands:
        return band_of(policy, g, h)
    if policy.takes == LEAST_H:
        return sort_key(h)
    if policy.weight == 1.0:
        return sort_key(g + h)
    return sort_key(g + cast_like(min(policy.weight * h, float(LARGEST_ESTIMATE)), h))


@inline
def rank(policy: Policy, node: int, g: Any, h: Any, age: int, alphabet: np.ndarray) -> Entry:
    """A node's entry in the frontier's heap. `age` counts the entries that came before it."""
    if policy.takes == OLDEST:
        return age, 0, node
    if policy.takes == NEWEST:
        return -age, 0, node
    if policy.ties == DEEPER or policy.ties == SHALLOWER:
        tie = sort_key(g) if policy.ties == DEEPER else -sort_key(g)
    elif policy.ties == BY_NAME:
        tie = -wide(alphabet[at(node)]) if len(alphabet) else 0
    else:
        tie = age if policy.ties == NEWER else -age
    return priority(policy, g, h), tie, node
