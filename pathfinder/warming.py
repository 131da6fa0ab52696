"""Compiling ahead of need."""

from contextlib import suppress
from itertools import product
from typing import Any

import numpy as np

from .agents.planning import plan_alone, plan_with_effort
from .analysis.chokepoints import chokepoints
from .analysis.distance_fields import distance_field
from .analysis.heuristic_check import check_heuristic
from .analysis.ranges import reachable
from .analysis.smoothing import smooth
from .crowds.crowd import Crowd
from .errors import InputError
from .formats.generators import generate
from .graph import Graph
from .grid import Grid
from .hierarchy import Hierarchy
from .jit import compile_everything
from .puzzles.patterns import Pattern, build
from .puzzles.sliding import Sliding
from .query import Moves
from .searching.algorithms import ALGORITHM_ROWS
from .searching.single import search
from .searching.slices import Search
from .tracing.traces import trace

_MOVES: tuple[Moves, ...] = (4, 8)


def warm_up() -> None:
    """Compile everything now, so that no later call waits or runs as plain Python.

    This takes a minute or two once after installing, and under a second from then on.
    """
    compile_everything()


def tour() -> None:
    """Call every kernel with each signature that it can have, on the smallest of worlds."""
    cells = (0, 0), (2, 1)
    rough, grid = Grid([[1, 2, 2], [2, 2, 2]]), Grid([[1, 1, 1], [1, 1, 1]])
    graph = Graph([(0, 1, 1.0)], {0: (0, 0), 1: (1, 0)})
    linked = Grid(grid.costs)
    linked.link(*cells)
    problems: list[Any] = [(rough, *cells), (grid, *cells), (linked, *cells), (graph, 0, 1)]
    uneven = Graph([(0, 1, 1.0), (1, 2, 1.0), (2, 3, 1e9)])  # which no bucket queue can take
    problems += [(Grid(rough.costs / 3), *cells), (uneven, 0, 1)]
    for (world, start, goal), algorithm, moves in product(
        problems, ("auto", *ALGORITHM_ROWS), _MOVES
    ):
        bounds: Any = {} if algorithm == "auto" else {"depth": 1, "width": 1}
        with suppress(InputError):  # not every algorithm applies
            search(world, start, goal, algorithm, moves=moves, **bounds)
            moment = trace(world, start, goal, algorithm, moves=moves, **bounds).at(1)
            moment.upcoming(1)
            moment.route(start)
    for run in (Search(grid, *cells, "astar"), Search(grid, *cells, "dijkstra")):
        run.advance(1)
        run.best_path.any()
    for world in (grid, linked):
        search(world, *cells, fewest_turns=True, moves=8)
    for world, start, goal in problems:
        reachable(world, start, 1)
        chokepoints(world, start, goal)
        check_heuristic(world, goal, None)
        distance_field(world, goal).path(start)
        search(world, start, goal, "astar", heuristic="landmarks", within=1)
    field = distance_field(grid, cells[1])
    for cost in (0, 1):
        grid.set_cost((1, 0), cost)
        smooth(grid, search(grid, *cells, moves=8))
        field.distance.any()  # once it has been read, an update writes to it
        field.update()
    search(grid, *cells, moves=8, blocked=[(1, 1), (2, 1)], within=1)
    search(grid, *cells, moves=8, blocked=[(2, 1)], closest=True)
    Hierarchy(graph, progress=False).search(0, 1)
    Hierarchy(graph, progress=False).matrix([0], [1])
    generate("maze", 3, 3)
    crowd = Crowd(linked)
    crowd.send(crowd.add([cells[0]] * 8 + [cells[1]]), [cells[1]] * 8 + [cells[0]])
    crowd.update(0.01)
    _tour_agents()
    _tour_problems()


def _tour_agents() -> None:
    grid, ends = Grid([[1, 1, 1], [0, 1, 0]]), [(0, 0), (2, 0)]
    plan_alone(grid, ends, ends[::-1])
    plan_with_effort(grid, ends, ends[::-1], 0.5)


def _tour_problems() -> None:
    tiles = Sliding([1, 2, 0, 3])
    for algorithm in ALGORITHM_ROWS:
        with suppress(InputError):
            trace(tiles, algorithm=algorithm, depth=1, width=1).at(1).upcoming(1)
    search(tiles)
    build(Pattern(2, 2, (0,), 1), np.empty(4, np.uint8))
