"""The two halves of a search up a hierarchy, as a picture needs them."""

from typing import Any, NamedTuple

from ..indexes.hierarchy.upward import upward_arcs
from ..query import NO_LIMIT, problem_options
from ..searching.answering import simplified
from ..searching.arguments import check_options
from ..searching.questions import world_query
from ..searching.run_cache import new_run
from ..worlds.engines import Workspace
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
    with simplified(store, world_query(store, start, goal, checked)) as (snapshot, stage):
        run = new_run(snapshot, Workspace(store.numbering.count), stage.query)
        result = run.advance(snapshot, stage.query.start, NO_LIMIT)
        arcs, name, found = upward_arcs(snapshot), store.numbering.node, []
    assert result
    for step, label in enumerate(run.order[: result.expanded].tolist(), 1):
        if lower := int(run.parent[label]) >> 1:
            higher, is_from_goal = label >> 1, bool(label & 1)
            middle = arcs.middle(higher, lower) if is_from_goal else arcs.middle(lower, higher)
            found.append(Climb(step, name(lower), name(higher), is_from_goal, bool(middle)))
    return found
