"""The two halves of a search up a hierarchy, as a picture needs them."""

from typing import Any, NamedTuple

import numpy as np

from ..indexes.hierarchy.upward import upward_arcs
from ..kernels.state import CLOSED
from ..query import problem_options
from ..searching.arguments import check_options, make_query
from ..searching.dispatch import make_plan
from ..searching.runs import GeneralRun, posed
from ..worlds.world import store_of


class Climb(NamedTuple):
    """The arc by which an expansion was reached."""

    step: int
    lower: Any
    higher: Any
    is_from_goal: bool
    is_shortcut: bool


def climbs(graph: Any, start: Any, goal: Any, options: dict[str, Any]) -> list[Climb]:
    """A trace has one parent for each node, and here a node may be reached from both ends."""
    store = store_of(graph)
    checked = check_options("hierarchy", limit=options.get("limit"), **problem_options(options))
    with posed(store, make_query(store, start, goal, checked)) as (snapshot, query, _):
        (run := GeneralRun(snapshot, query, make_plan(snapshot, query))).finish()
        arcs, state, name = upward_arcs(snapshot), run.loop.state, store.numbering.node
    labels, found = np.flatnonzero(state.status == CLOSED), []
    for step, label in enumerate(labels[np.argsort(state.g[labels], kind="stable")].tolist(), 1):
        if lower := int(state.parent[label]) >> 1:
            higher, is_from_goal = label >> 1, bool(label & 1)
            middle = arcs.middle(higher, lower) if is_from_goal else arcs.middle(lower, higher)
            found.append(Climb(step, name(lower), name(higher), is_from_goal, bool(middle)))
    return found
