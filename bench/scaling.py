"""How the library's costs grow, and what it spends outside a search."""

import itertools
from functools import partial
from typing import Any

import pathfinder as pf
from pathfinder.wording import duration

from .measuring import best_of, connected_pairs, peak_bytes, report, seconds

# The kind of grid, and the search's options.
CASES: dict[str, tuple[Any, dict]] = {
    "auto, walls": ("walls", {}),
    "auto, terrain": ("terrain", {}),
    "auto, 8 moves": ("walls", {"moves": 8}),
    "astar, terrain": ("terrain", {"algorithm": "astar"}),
    "astar, 8 moves": ("terrain", {"algorithm": "astar", "moves": 8}),
    "dijkstra": ("terrain", {"algorithm": "dijkstra"}),
    "bfs": ("terrain", {"algorithm": "bfs"}),
    "dfs": ("terrain", {"algorithm": "dfs"}),
    "bidirectional": ("terrain", {"algorithm": "bidirectional"}),
}


def _search(case: str, side: int) -> partial:
    kind, options = CASES[case]
    scene = pf.generate(kind, side, side, density=0.2, seed=2)
    return partial(pf.search, scene.grid, scene.start, scene.goal, **options)


def _repeated(action: partial, times: int) -> None:
    for _ in range(times):
        action()


def _short_queries() -> None:
    rows = []
    for moves in (4, 8):
        queries, doors = {}, {}
        for side in (64, 4096):
            grid = pf.generate("rooms", side, side).grid
            grid.set_cost([(x, y) for x in range(1, 30) for y in range(1, 30)], 1)
            query = partial(pf.search, grid, (10, 10), (20, 10), moves=moves)
            queries[side] = partial(_repeated, query, 2000)
            doors[side] = partial(
                _repeated, partial(_swing, grid, query, itertools.cycle((0, 1))), 40
            )
        for label, actions, count in (
            ("ten steps", queries, 2000),
            ("an edit, then ten steps", doors, 40),
        ):
            small, large = (taken / count for taken in best_of(9, actions).values())
            rows.append(
                (
                    f"{label}, {moves} moves",
                    duration(small),
                    duration(large),
                    f"{large / small:.2f}×",
                )
            )
    report("Short queries", ("", "64²", "4,096²", "Ratio"), rows)


def _swing(grid: pf.Grid, query: partial, costs: itertools.cycle) -> None:
    grid.set_cost((15, 10), next(costs))
    query()


def _threads() -> None:
    rows = []
    cases: list[Any] = [("terrain", 4, 200), ("caves", 8, 3000)]
    for kind, moves, count in cases:
        grid = pf.generate(kind, 501, 501).grid
        many = partial(pf.search_many, grid, *connected_pairs(grid, count), moves=moves)
        one, two = best_of(7, {n: partial(many, threads=n) for n in (1, 2)}).values()
        rows.append(
            (
                f"{kind}, {moves} moves, {count:,} pairs",
                duration(one),
                duration(two),
                f"{one / two:.2f}×",
            )
        )
    report("search_many at 501²", ("", "1 thread", "2 threads", "Gain"), rows)


def _bytes_a_cell(case: str, side: int) -> float:
    """All that a first search allocates, touched or not, with derived data and the result."""
    search = _search(case, side)
    peak = peak_bytes(search)
    return peak / side**2 if search().found else float("nan")


def _overheads() -> None:
    rows = []
    for case in CASES:
        search = _search(case, 501)
        once = duration(max(seconds(search) - seconds(search), 0))
        rows.append((case, once, *(f"{_bytes_a_cell(case, side):.1f}" for side in (501, 1585))))
    report("Outside the search", ("", "Set up 501²", "B/cell 501²", "B/cell 1,585²"), rows)
    grid = pf.generate("terrain", 501, 501).grid
    builds: dict[str, partial] = {
        "Grid": partial(pf.Grid, grid.costs),
        "16 landmarks": partial(pf.Landmarks, grid),
    }
    report(
        "Building at 501²", ("", "Time"), [(k, duration(v)) for k, v in best_of(3, builds).items()]
    )


def run() -> None:
    _short_queries()
    _threads()
    _overheads()
