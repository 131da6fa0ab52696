"""The places at which one wall would cut a route."""

from typing import Any

import numpy as np

from ..errors import refusing_unknown_options
from ..kernels.dominators import Tree, find_dominators, mark_dominators
from ..kernels.parts import Listing
from ..query import Corners, Movement, Moves, check_movement
from ..worlds.blocking import closed_by, with_closed
from ..worlds.world import NodesLike, Path, World, store_of


class _Cells(np.ndarray):
    """Rows of x, y. NumPy's own `in` would be true if either number alone matched."""

    def __contains__(self, cell: Any) -> bool:
        return bool((np.asarray(self) == cell).all(axis=-1).any())

    def __repr__(self) -> str:
        return repr(np.asarray(self))


@refusing_unknown_options
def chokepoints(
    world: World[Any, Path, Any],
    starts: NodesLike,
    goal: NodesLike,
    *,
    moves: Moves = 4,
    corners: Corners = "avoid",
    blocked: NodesLike | None = None,
) -> Path:
    """Return the nodes at which a wall would cut a start off from `goal`, in the form of a path.

    The starts and the goal are left out. There may be several goals, of which any will do. A start
    that is cut off already is ignored. The options are those of `search`.

    >>> import pathfinder as pf
    >>> pf.chokepoints(pf.Grid([[1, 1, 0, 1], [1, 1, 1, 1]]), [(0, 0)], (3, 0)).tolist()
    [[1, 1], [2, 1], [3, 1]]
    """
    store, movement = store_of(world), check_movement(moves, corners)
    sources, goals = store.numbering.indices(starts, "start"), store.numbering.goals(goal)
    store.hold(movement).readers.pop()  # to refuse moves that this world does not have
    # A diagonal that needs a side cell goes wherever two straight moves do, and is cut with them.
    movement = movement if movement.joins_diagonally else Movement()
    with (
        store.hold(movement) as base,
        with_closed(base, np.setdiff1d(closed_by(base, blocked), sources)) as snapshot,
    ):
        goals = np.atleast_1d(goals)
        expander, count = snapshot.true_expander(movement), store.numbering.count
        tree = Tree(*np.empty((len(Tree._fields), count + 2), np.int32))
        near = Listing.blank(expander.most_offers())
        find_dominators(expander, snapshot.costs, goals[snapshot.is_open(goals)], tree, near)
    mark_dominators(tree, sources, is_marked := np.zeros(count, np.uint8))
    is_marked[sources] = is_marked[goals] = 0
    nodes: Any = store.numbering.nodes(np.flatnonzero(is_marked))
    found: Any = nodes.view(_Cells) if isinstance(nodes, np.ndarray) else nodes
    return found
