"""Compiling ahead of need."""

from contextlib import suppress
from itertools import product

from .analysis.distance_fields import distance_field
from .analysis.smoothing import smooth
from .errors import InputError
from .formats.generators import generate
from .grid import Grid
from .jit import compile_everything
from .searching.algorithms import ALGORITHMS
from .searching.batches import search_many
from .tracing.traces import trace


def warm_up() -> None:
    """Compile everything now, so that no later call waits or runs as plain Python.

    This takes about a minute once after installing, and under a second from then on.
    """
    compile_everything()


def tour() -> None:
    """Call every kernel with each signature that it can have, on the smallest of worlds."""
    start, goal = (0, 0), (2, 1)
    rough, grid = Grid([[1, 2, 2], [2, 2, 2]]), Grid([[1, 1, 1], [1, 1, 1]])
    for world, algorithm, moves in product((rough, grid), ("auto", *ALGORITHMS), (4, 8)):
        with suppress(InputError):  # not every algorithm applies
            moment = trace(world, start, goal, algorithm, moves=moves).at(1)
            search_many(world, [start], [goal], algorithm, moves=moves, threads=1)
    moment.upcoming(1)
    moment.route(start)
    for cost in (0, 1):
        grid.set_cost((1, 0), cost)
        smooth(grid, trace(grid, start, goal, moves=8).result.path)
    distance_field(grid, goal)
    generate("maze", 3, 3)
