"""The rules of a search in sentences: what a reader needs in order to work it by hand."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..errors import listed
from ..grid import Grid
from ..puzzles.base import Puzzle
from ..query import NO_LIMIT, USUAL, Movement, Options
from ..scene import Scene
from ..searching.algorithms import ALGORITHM_ROWS, AlgorithmRow
from ..searching.arguments import check_options
from ..wording import counted, name_in_sentence
from ..worlds.world import store_of

_MOST_NAMED = 6  # goals, or blocked nodes
_MOST_LISTED = 25  # nodes or edges, whose order decides ties
_TIES = {
    "deeper": "the larger g, and then to {}",
    "shallower": "the smaller g, and then to {}",
    "fifo": "the node that has waited longest (FIFO); one that gets a cheaper route counts as new",
    "lifo": "the newest node (LIFO); one that gets a cheaper route counts as new",
    "name": "the first node by name",
}
WAYS = {"N": "up", "E": "right", "S": "down", "W": "left"}
_DIAGONALS = {"N": "up-right", "E": "down-right", "S": "down-left", "W": "up-left"}
_CORNERS = {
    "avoid": "needs both cells beside it to be free",
    "cut": "needs one of the cells beside it to be free",
    "squeeze": "may pass between two walls",
}
_DISTANCES = {
    "manhattan": "Manhattan",
    "octile": "octile",
    "euclidean": "straight-line",
    "chebyshev": "Chebyshev",
}
_OTHER_HEURISTICS = {
    "zero": "h is 0 everywhere.",
    "perfect": "h is the true cost to {}.",
    "landmarks": "h is estimated from landmarks.",
}


def rules_of(algorithm: str, scene: Scene) -> list[str]:
    """Return the rules, which hide the answer. A user's search gets only the problem's."""
    row = ALGORITHM_ROWS.get(algorithm)
    options = check_options(**scene.options | {"algorithm": "astar"})
    if row and row.any_angle:
        options = options._replace(movement=options.movement._replace(moves=8, any_angle=True))
    rules = [f"The search is {row.label if row else name_in_sentence(algorithm)}."]
    rules += [*_task(scene, options), *(_moves(scene.grid, options.movement) if scene.grid else ())]
    if row and row.bounded_by:
        rules.append(f"Its {row.bounded_by} is {getattr(options, row.bounded_by)}.")
    if row and row.steering != "none":
        chosen = None if row.steering == "default" else options.heuristic
        rules.append(_heuristic(scene, chosen, options.movement))
        rules += (
            [f"f is g + {options.weight:g} × h."] if row.weighted and options.weight != 1 else []
        )
    if options.fewest_turns:  # which has a convention of its own
        return [*rules, "Of the cheapest paths, it takes one with the fewest turns."]
    return [
        *rules,
        *(_conventions(row, None if scene._is_problem else scene.grid, options) if row else ()),
    ]


def _some(nodes: Any, word: str) -> str:
    names = [name_in_sentence(node) for node in nodes]
    more = len(names) - _MOST_NAMED
    return listed(names[:_MOST_NAMED] + ([f"{more:,} more"] if more > 0 else []), word)


def _task(scene: Scene, options: Options) -> Iterator[str]:
    if options.visit == "none":
        yield "It has no goal."
    elif options.visit == "all":
        goals = _some(scene.goals, "and")
        yield f"It goes from {name_in_sentence(scene.start)} to each of {goals}, in any order."
        yield "A state is a place, and the goals that are left."
    elif scene.grid is not None:
        yield f"It goes from {name_in_sentence(scene.start)} to {_some(scene.goals, 'or')}."
    elif isinstance(puzzle := scene._puzzle, Puzzle):
        yield f"{puzzle.rules} Each move costs 1."
    if options.blocked is not None and len(options.blocked):
        names = store_of(scene.grid).numbering
        blocked = map(names.node, names.indices(options.blocked, "blocked").tolist())
        yield f"It may not enter {_some(blocked, 'or')}."
    if doors := options.doors:
        yield from (
            f"A{'n open' if is_open else ' closed'} {colour} door is at {at}."
            for at, colour, is_open in doors.doors
        )
        yield from (f"The key at {at} opens the {colour} doors." for at, colour in doors.keys)
        yield from (
            f"A step onto {at} reverses the {colour} doors." for at, colour in doors.switches
        )
        yield "A state includes the keys that are held, and the switches that are on."
    if options.within:
        yield f"It stops {counted(options.within, 'move')} from a goal."
    if options.closest:
        yield "If it cannot reach a goal, it goes as near as it can."
    if options.limit != NO_LIMIT:
        yield f"It gives up after {counted(options.limit, 'step')}."


def _moves(world: Any, movement: Movement) -> Iterator[str]:
    if not isinstance(world, Grid):
        way = "only in its own direction" if world.directed else "in either direction"
        yield f"A move follows an edge, {way}, and costs that edge's number."
        return
    yield "A cell is (x, y), counted from 0 at the top left."
    ways = "to the six hexes around" if world.hex else f"{movement.moves}-way"
    is_even = np.isin(world.costs, (0, 1)).all()
    price = "each costs 1" if is_even else "each has the cost of the cell that it enters"
    yield f"Moves are {ways}, and {price}."
    if movement.moves == 8:
        yield f"A diagonal move costs √2 times as much, and {_CORNERS[movement.corners]}."
    if movement.any_angle:
        yield "A straight line to any cell in sight costs its length."
    if world.links:
        yield "A link is one more move, at its own cost."
    if world.fences:
        yield "No move crosses a fence."
    size, radius, margin = movement.body
    if size > 1:
        yield f"The unit is {size} × {size} cells, and is named by its top-left cell."
    if movement.body.is_round:
        yield f"The unit is a disc of radius {radius:g}, with a margin of {margin:g}."


def _heuristic(scene: Scene, chosen: Any, movement: Movement) -> str:
    world, goal = scene.grid, "the nearest goal" if scene.goals[1:] else "the goal"
    if not isinstance(chosen, str | None):
        return "h comes from a heuristic that was supplied."
    if chosen in _OTHER_HEURISTICS:
        return _OTHER_HEURISTICS[chosen].format(goal)
    if scene.grid is None:
        return getattr(
            scene._puzzle, "about_h", lambda _: "h is the problem's own, if it has one."
        )(chosen)
    if scene.options.get("visit") == "all":
        return (
            "h is the cost to the nearest goal that is left, plus that of the cheapest tree "
            "that joins them all."
        )
    distance = _DISTANCES.get(chosen or "")
    if not isinstance(world, Grid):
        parts = store_of(world).parts
        goals = np.atleast_1d(parts.numbering.goals(scene.goals))
        if not chosen and parts.own and np.array_equal(parts.own.goals, goals):
            return f"h is the given guess at the cost from each node to {goal}."
        if np.isnan(parts.positions[1:]).any():
            return _OTHER_HEURISTICS["zero"]
        scaled = "scaled so that it never overestimates"
        return f"h is the {distance or 'straight-line'} distance to {goal}, {scaled}."
    usual = "octile" if movement.moves == 8 else "Manhattan"
    usual = "straight-line" if movement.any_angle else "hex" if world.hex else usual
    least = world.costs[world.costs > 0].min(initial=world.costs.max())
    times = f", times {least:g} (the least cost of a cell)" if least != 1 else ""
    links = ", ignoring links" if chosen == "no-links" else ", or less by way of a link"
    return f"h is the {distance or usual} distance to {goal}{times}{links if world.links else ''}."


def _order(world: Any, order: str | None, movement: Movement) -> str:
    if world is None:
        return "by name" if order == "name" else "in the order that the problem gives them"
    if not isinstance(world, Grid):
        return "by name" if order else _as_given(world)
    if order == "name":
        return "in reading order"
    if world.hex:
        return "clockwise from the top"
    order = order or "NESW"
    tables = (WAYS, _DIAGONALS)[: movement.moves // 4]
    return f"in the order {order} ({', '.join(ways[way] for ways in tables for way in order)})"


def _as_given(graph: Any) -> str:
    """Describe the given order, which a drawing does not show, by listing a small graph's edges."""
    if len(graph.nodes) > _MOST_LISTED or len(edges := graph.edges) > _MOST_LISTED:
        return "in the order that their edges are given"
    joint = " → " if graph.directed else "–"
    names = ", ".join(
        f"{name_in_sentence(tail)}{joint}{name_in_sentence(head)}" for tail, head, _ in edges
    )
    return f"in the order of their edges ({names})"


def _conventions(row: AlgorithmRow, world: Any, options: Options) -> list[str]:
    rules, is_grid = options.convention or USUAL, isinstance(world, Grid)
    first = "the first cell in reading order" if is_grid else "the node that is given first"
    if world is None:
        first = "the state that was met first"
    elif not is_grid and len(world.nodes) <= _MOST_LISTED:
        names = list(map(name_in_sentence, world.nodes))
        first += " (alphabetically)" if names == sorted(names) else f" ({', '.join(names)})"
    ties = first if is_grid and rules.ties == "name" else _TIES[rules.ties].format(first)
    tested = "generated" if rules.goal_test == "generate" else "expanded"
    reopening = "A cheaper route reopens" if rules.reopen else "A cheaper route does not reopen"
    sentences = {
        "ties": f"Ties go to {ties}.",
        "neighbours": f"Neighbours are tried {_order(world, rules.neighbours, options.movement)}.",
        "goal_test": f"A node is tested for being a goal when it is {tested}.",
        "reopen": f"{reopening} an expanded node.",
    }
    if options.visit == "none":
        del sentences["goal_test"]
    is_by_age = "ties" not in row.follows or rules.ties in ("fifo", "lifo")
    if not (is_by_age or rules.neighbours or rules.goal_test == "generate"):
        del sentences["neighbours"]  # their order changes nothing
    return [text for part, text in sentences.items() if part in row.follows]
