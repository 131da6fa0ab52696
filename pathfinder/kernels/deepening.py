"""Iterative deepening and IDA*, on any world: depth-first searches within a rising bound.

while the bound can rise:
    put the start on the stack
    while the stack has nodes:
        take the newest, and back up the path to its parent
        stop if it is a goal
        put each successor on the stack, unless it is on the path or beyond the bound
    raise the bound to the least value that was beyond it

It remembers only the path, whose nodes are CLOSED and whose tip is `counts[END]`. So a node may be
on the stack more than once, and is expanded again for each way to it.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from ..jit import at, cast_like, checkpoint, inline, kernel, wide
from . import events
from .problem import (
    FOUND,
    LARGEST_ESTIMATE,
    LIMIT,
    NEEDS_ROOM,
    UNREACHABLE,
    Problem,
    estimate,
    is_goal,
    successors,
)
from .state import (
    CLOSED,
    DEPTH,
    END,
    EXPANSIONS,
    FRONTIER_SIZE,
    WAITING,
    State,
    asked_estimate,
    count_expansion,
)

BOUND, NEXT_BOUND = range(2)
_NONE = -1  # as the next bound: nothing has been cut off


class Stack(NamedTuple):
    nodes: np.ndarray  # int32
    parents: np.ndarray  # int32
    g: np.ndarray
    bounds: np.ndarray  # two, in the world's own numbers
    level: int  # what a step adds to the depth, if the bound is on depth; 0 if it is on g + h


@kernel
def advance(search: State, problem: Problem, until: int, stack: Stack) -> int:
    """Search on, until there have been this many expansions in all. Returns why it stopped."""
    counts, most = search.counts, len(search.steps.nodes)
    while True:
        checkpoint(counts[EXPANSIONS] * len(problem.goals), len(problem.goals))
        if not _has_room(search, stack, most):
            return NEEDS_ROOM
        if not counts[FRONTIER_SIZE]:
            if stack.bounds[NEXT_BOUND] == _NONE:
                return UNREACHABLE
            _restart(search, problem, stack)
            if problem.policy.stops_early and is_goal(problem.goals, search.start):
                _extend_path(search, search.start, 0, stack.g[0])
                return FOUND
        if counts[EXPANSIONS] == until:
            return LIMIT

        node = _take(search, problem, stack)
        if is_goal(problem.goals, node):
            return FOUND
        count = successors(problem.world, node, wide(search.parent[at(node)]), search.steps)
        count = _keep_within_bound(search, problem, stack, node, count)
        for index in range(count - 1, -1, -1):  # so that the first successor comes out first
            successor = wide(search.steps.nodes[at(index)])
            _push(search, problem, stack, successor, node, search.steps.costs[at(index)])
        if count and problem.policy.stops_early:
            last = wide(search.steps.nodes[at(count - 1)])
            if is_goal(problem.goals, last):
                _extend_path(search, last, node, search.steps.costs[at(count - 1)])
                return FOUND


@inline
def _has_room(search: State, stack: Stack, most: int) -> bool:
    """For a restart and an expansion."""
    return (
        search.counts[FRONTIER_SIZE] + most + 1 <= len(stack.nodes)
        and search.counts[EXPANSIONS] < len(search.order)
        and events.has_room(search.events, most + 3)
    )


@inline
def _restart(search: State, problem: Problem, stack: Stack) -> None:
    h = asked_estimate(search, problem, search.start)
    stack.bounds[BOUND], stack.bounds[NEXT_BOUND] = max(stack.bounds[NEXT_BOUND], h), _NONE
    events.write(search.events, events.RESTARTED, search.start, 0, stack.bounds[BOUND], h)
    _push(search, problem, stack, search.start, 0, cast_like(0, h))


@inline
def _push(search: State, problem: Problem, stack: Stack, node: int, parent: int, g: Any) -> None:
    top = at(search.counts[FRONTIER_SIZE])
    stack.nodes[top], stack.parents[top], stack.g[top] = node, parent, g
    search.counts[FRONTIER_SIZE] += 1
    if len(search.events.kind):
        events.write(search.events, events.GENERATED, node, parent, g, estimate(problem, node))


@inline
def _take(search: State, problem: Problem, stack: Stack) -> int:
    search.counts[FRONTIER_SIZE] -= 1
    top = at(search.counts[FRONTIER_SIZE])
    node, parent, g = wide(stack.nodes[top]), wide(stack.parents[top]), stack.g[top]
    while search.counts[END] != parent:
        tip = at(search.counts[END])
        search.status[tip], search.counts[END] = WAITING, search.parent[tip]
        search.counts[DEPTH] -= 1
    _extend_path(search, node, parent, g)
    count_expansion(search, node)
    if len(search.events.kind):
        events.write(search.events, events.EXPANDED, node, parent, g, estimate(problem, node))
    return node


@inline
def _extend_path(search: State, node: int, parent: int, g: Any) -> None:
    search.status[at(node)], search.parent[at(node)], search.g[at(node)] = CLOSED, parent, g
    search.counts[END] = node
    search.counts[DEPTH] += 1


@inline
def _keep_within_bound(search: State, problem: Problem, stack: Stack, node: int, count: int) -> int:
    """Leave in `steps` the successors to visit, each with its g. Returns how many."""
    steps, kept = search.steps, 0
    for index in range(count):
        successor = wide(steps.nodes[at(index)])
        if search.status[at(successor)] == CLOSED:
            continue
        g = search.g[at(node)] + steps.costs[at(index)]
        h = asked_estimate(search, problem, successor)
        if h == math.inf or h == LARGEST_ESTIMATE:  # a dead end, whatever the bound
            continue
        f = cast_like(search.counts[DEPTH] * stack.level, g) if stack.level else g + h
        if f <= stack.bounds[BOUND]:
            steps.nodes[at(kept)], steps.costs[at(kept)] = successor, g
            kept += 1
            if problem.policy.stops_early and is_goal(problem.goals, successor):
                break
        elif stack.bounds[NEXT_BOUND] == _NONE or f < stack.bounds[NEXT_BOUND]:
            stack.bounds[NEXT_BOUND] = f
    return kept
