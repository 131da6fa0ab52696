"""All that a search knows, in arrays, so that it can stop after any expansion and carry on."""

from typing import Any, NamedTuple

import numpy as np

from ..jit import at, call_back, checkpoint, inline, kernel, wide
from . import events, heap
from .events import Events
from .problem import Problem, Steps, estimate

UNSEEN, WAITING, CLOSED = range(3)

# The places in `counts`. The last two are for the two-way search and for deepening.
FRONTIER_SIZE, EXPANSIONS, PUSHES, END, BACKWARD_SIZE, DEPTH = range(6)
COUNTS = 6


class State(NamedTuple):
    start: int
    status: np.ndarray  # uint8 by node; g and parent mean nothing while it is UNSEEN
    g: np.ndarray
    parent: np.ndarray  # int32; 0 for none
    frontier: np.ndarray  # a heap, in which an entry stays on after a better one has replaced it
    order: np.ndarray  # int32: the nodes, as they are expanded
    counts: np.ndarray  # int64
    steps: Steps  # of the node being expanded
    asked: np.ndarray  # uint8 by node, for a heuristic that is a function; otherwise empty
    alphabet: np.ndarray  # int32 by node: its place by name, if ties need that; otherwise empty
    events: Events


@inline
def has_room(search: State) -> bool:
    """Whether every buffer can take one more expansion."""
    most = len(search.steps.nodes)
    return (
        search.counts[FRONTIER_SIZE] + most <= heap.capacity(search.frontier)
        and search.counts[EXPANSIONS] < len(search.order)
        and events.has_room(search.events, most + 1)
    )


@inline
def asked_estimate(search: State, problem: Problem, node: int) -> Any:
    """h, for a node that the search may be meeting for the first time."""
    if len(search.asked) and not search.asked[at(node)]:
        call_back(node)  # which puts the user's h for this node in the heuristic's table
    return estimate(problem, node)


@inline
def first_waiting(search: State) -> int:
    return heap.entry_at(search.frontier, 0)[2]


@inline
def push(search: State, entry: heap.Entry) -> None:
    search.counts[FRONTIER_SIZE] = heap.push(search.frontier, search.counts[FRONTIER_SIZE], entry)
    search.counts[PUSHES] += 1


@inline
def pop(search: State) -> int:
    node = heap.pop(search.frontier, search.counts[FRONTIER_SIZE])[2]
    search.counts[FRONTIER_SIZE] -= 1
    return node


@inline
def count_expansion(search: State, node: int) -> None:
    search.order[at(search.counts[EXPANSIONS])] = node
    search.counts[EXPANSIONS] += 1


@kernel
def ancestors(parent: np.ndarray, node: int, chain: np.ndarray) -> int:
    """Write a node, its parent and so on, as many as fit. Returns how many."""
    count = 0
    while node and count < len(chain):
        chain[count], node = node, wide(parent[at(node)])
        count += 1
        checkpoint(count)
    return count
