"""Dijkstra from the start and from the goals at once, on any world, with one shared frontier.

Each node has two labels: 2 × node for the way from the start, and 2 × node + 1 for the way to a
goal. `counts[END]` is the forward label at which the cheapest meeting so far took place.
"""

from typing import Any

from ..jit import at, cast_like, checkpoint, inline, kernel, sort_key, wide
from . import events, heap
from .problem import (
    FOUND,
    LIMIT,
    NEEDS_ROOM,
    UNREACHABLE,
    Problem,
    is_goal,
    predecessors,
    successors,
)
from .state import (
    BACKWARD_SIZE,
    CLOSED,
    END,
    EXPANSIONS,
    FRONTIER_SIZE,
    UNSEEN,
    WAITING,
    State,
    count_expansion,
    first_waiting,
    has_room,
    pop,
    push,
)


@kernel
def advance(search: State, problem: Problem, until: int, climbs: bool) -> int:
    """Search on, until there have been this many expansions in all. Returns why it stopped.

    If each half only `climbs` a hierarchy, either may have to go nearly the whole way.
    """
    counts, zero = search.counts, cast_like(0, search.g[0])
    if search.status[2 * search.start] == UNSEEN:
        ends = len(problem.goals) + 1
        if ends > heap.capacity(search.frontier) or not events.has_room(search.events, ends):
            return NEEDS_ROOM
        _generate(search, 2 * search.start, 0, zero)
        if is_goal(problem.goals, search.start):
            _generate(search, 2 * search.start + 1, 0, zero)
        else:
            for index in range(len(problem.goals)):
                _generate(search, 2 * wide(problem.goals[index]) + 1, 0, zero)
    while counts[FRONTIER_SIZE] and (climbs or 0 < counts[BACKWARD_SIZE] < counts[FRONTIER_SIZE]):
        label = first_waiting(search)
        if search.status[at(label)] == CLOSED:
            counts[BACKWARD_SIZE] -= pop(search) & 1
            continue
        here = search.g[at(label)]
        # First contact is not enough: only now can no cheaper meeting be left.
        onward = zero if climbs else here
        if counts[END] and counts[EXPANSIONS] and here >= _through(search, counts[END]) - onward:
            break
        if counts[EXPANSIONS] == until:
            return LIMIT
        if not has_room(search):
            return NEEDS_ROOM
        checkpoint(counts[EXPANSIONS])

        node, backward = pop(search) >> 1, label & 1
        counts[BACKWARD_SIZE] -= backward
        search.status[at(label)] = CLOSED
        count_expansion(search, node)
        parent = wide(search.parent[at(label)]) >> 1
        events.write(search.events, events.EXPANDED, node, parent, here, zero)
        if label == 2 * search.start and is_goal(problem.goals, node):
            break
        if backward:
            count = predecessors(problem.world, node, search.steps)
        else:
            count = successors(problem.world, node, parent, search.steps)
        for index in range(count):
            other = 2 * wide(search.steps.nodes[at(index)]) + backward
            g = here + search.steps.costs[at(index)]
            if search.status[at(other)] == UNSEEN or g < search.g[at(other)]:
                _generate(search, other, label, g)
    return FOUND if counts[END] else UNREACHABLE


@inline
def _through(search: State, label: int) -> Any:
    """The cost of the whole path through a node that both sides have reached."""
    return search.g[at(label)] + search.g[at(label ^ 1)]


@inline
def _generate(search: State, label: int, parent: int, g: Any) -> None:
    counts, met = search.counts, search.status[at(label ^ 1)] != UNSEEN
    if met and (not counts[END] or g + search.g[at(label ^ 1)] < _through(search, counts[END])):
        counts[END] = label & ~1
    search.status[at(label)], search.parent[at(label)], search.g[at(label)] = WAITING, parent, g
    push(search, (sort_key(g), 0, label))
    counts[BACKWARD_SIZE] += label & 1
    if not met or g < search.g[at(label ^ 1)]:  # a replay shows the nearer side
        events.write(search.events, events.GENERATED, label >> 1, parent >> 1, g, g - g)
