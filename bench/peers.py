"""Other libraries, each with every setting that could be its fastest.

A peer takes costs and the number of moves, converts the map, and returns its solvers. It returns
none if it cannot follow the rule: with 8 moves, √2 diagonals that avoid corners.
"""

import math
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np

import pathfinder as pf

Cell = tuple[int, int]


class Solver(NamedTuple):
    solve: Callable[[Cell, Cell], Any]  # timed
    cells: Callable[[Any], Any] = lambda path: path  # its answer as x, y; not timed
    reset: Callable[[], object] | None = None  # between problems; not timed


def _swapped(path: Any) -> np.ndarray:
    return np.asarray(path)[:, ::-1]


def _weights(costs: np.ndarray) -> np.ndarray:
    return np.where(costs > 0, costs, np.inf).astype(np.float32)


def ours(costs: np.ndarray, moves: pf.Moves) -> dict[str, Solver]:
    grid = pf.Grid(costs)
    return {
        name: Solver(partial(pf.search, grid, algorithm=name, moves=moves), lambda r: r.path)
        for name in ("auto", "astar")
    }


def _pyastar2d(costs: np.ndarray, moves: int) -> dict[str, Solver]:
    import pyastar2d

    weights = _weights(costs)
    solver = Solver(lambda a, b: pyastar2d.astar_path(weights, a[::-1], b[::-1]), _swapped)
    return {"A*": solver} if moves == 4 else {}


def _tcod(costs: np.ndarray, moves: int) -> dict[str, Solver]:
    import tcod.path

    if moves == 8:
        return {}
    by_column = np.ascontiguousarray(costs.T)
    finder = tcod.path.Pathfinder(tcod.path.SimpleGraph(cost=by_column, cardinal=1, diagonal=0))
    classic = tcod.path.AStar(by_column, diagonal=0)

    def with_graph(start: Cell, goal: Cell) -> Any:
        finder.add_root(start)
        return finder.path_to(goal)

    return {
        "Pathfinder": Solver(with_graph, reset=finder.clear),
        "AStar": Solver(lambda a, b: [a, *classic.get_path(*a, *b)]),
    }


def _w9(costs: np.ndarray, moves: int) -> dict[str, Solver]:
    from w9_pathfinding import envs
    from w9_pathfinding import pf as finders

    rule = (
        envs.DiagonalMovement.never if moves == 4 else envs.DiagonalMovement.only_when_no_obstacle
    )
    grid = envs.Grid(
        np.where(costs > 0, costs, -1.0).tolist(),
        diagonal_movement=rule,
        diagonal_movement_cost_multiplier=math.sqrt(2),
    )
    names = ["AStar", "BiAStar", "Dijkstra", "BiDijkstra"]
    names += ["BFS", "BiBFS"] if moves == 4 and costs.max() == 1 else []
    return {name: Solver(getattr(finders, name)(grid).find_path) for name in names}


def _dijkstra3d(costs: np.ndarray, moves: int) -> dict[str, Solver]:
    import dijkstra3d

    if moves == 8:
        return {}
    search = partial(dijkstra3d.dijkstra, np.asfortranarray(_weights(costs).T), connectivity=4)
    solvers = {
        "plain": Solver(search),
        "compass": Solver(partial(search, compass=True, compass_norm=1)),
        "bidirectional": Solver(partial(search, bidirectional=True)),
    }
    if costs.max() == 1:
        is_open = np.asfortranarray(costs.T > 0)
        solvers["binary"] = Solver(partial(dijkstra3d.binary_dijkstra, is_open, connectivity=4))
    return solvers


def _scikit_image(costs: np.ndarray, moves: int) -> dict[str, Solver]:
    from skimage.graph import MCP

    finder = MCP(_weights(costs).T.astype(float), fully_connected=False)

    def solve(start: Cell, goal: Cell) -> Any:
        finder.find_costs([start], [goal])
        return finder.traceback(goal)

    return {"MCP": Solver(solve)} if moves == 4 else {}


def _python_pathfinding(costs: np.ndarray, moves: int) -> dict[str, Solver]:
    from pathfinding.core.diagonal_movement import DiagonalMovement
    from pathfinding.core.grid import Grid
    from pathfinding.finder.a_star import AStarFinder

    grid = Grid(matrix=costs.tolist())
    rule = DiagonalMovement.never if moves == 4 else DiagonalMovement.only_when_no_obstacle
    finder = AStarFinder(diagonal_movement=rule)

    def reset() -> None:
        grid.cleanup()
        grid.dirty = False

    def solve(start: Cell, goal: Cell) -> Any:
        return finder.find_path(grid.node(*start), grid.node(*goal), grid)[0]

    return {"A*": Solver(solve, lambda nodes: [(node.x, node.y) for node in nodes], reset)}


A_STARS = "A*", "AStar", "Pathfinder", "compass"  # the settings that are a one-way A*
PEERS = {
    "pyastar2d": _pyastar2d,
    "tcod": _tcod,
    "w9-pathfinding": _w9,
    "dijkstra3d": _dijkstra3d,
    "scikit-image": _scikit_image,
    "python-pathfinding": _python_pathfinding,
}
