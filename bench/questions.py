"""What blocked cells, ranges, `closest` and smoothing cost, and how that grows with the grid."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

import pathfinder as pf
from pathfinder.formats.movingai import read_problems
from pathfinder.wording import duration

from .measuring import best_of, data_folder, peak_bytes, report

_BLOCKED = 30


def _blocked() -> None:
    problems = read_problems(next(data_folder().glob("movingai/Paris_1_512*.scen")))
    grid, rng = pf.load(problems[0].map).grid, np.random.default_rng(0)
    ends = [(problem.start, problem.goal) for problem in problems]
    open_cells = np.argwhere(grid.costs)[:, ::-1]

    def drawn() -> list[Any]:
        return list(map(tuple, rng.choice(open_cells, _BLOCKED).tolist()))

    def solve_all(sets: list[Any]) -> None:
        for (start, goal), blocked in zip(ends, sets, strict=True):
            pf.search(grid, start, goal, moves=8, blocked=blocked)

    cases: dict[str, list[Any]] = {
        "none": [None] * len(ends),
        f"the same {_BLOCKED} cells": [drawn()] * len(ends),
        f"{_BLOCKED} other cells each time": [drawn() for _ in ends],
    }
    times = best_of(7, {name: partial(solve_all, sets) for name, sets in cases.items()})
    rows = [
        (name, duration(taken / len(ends)), f"{taken / times['none']:.2f}×")
        for name, taken in times.items()
    ]
    report(f"Blocked cells, on {len(ends):,} problems of Paris_1_512", ("", "Time", "Ratio"), rows)


def _jobs(side: int) -> dict[str, Callable[[], object]]:
    """The same small jobs, in the corner of a grid of any size."""
    costs = np.ones((side, side), np.uint8)
    costs[60:81, 60:81], costs[62:79, 62:79] = 0, 1  # a room with no door
    grid, start, inside = pf.Grid(costs), (40, 40), (70, 70)
    crowds = [[(45 + turn, y) for y in range(25, 55)] for turn in (0, 1)]
    goals = [(x, y) for x in range(62, 79) for y in range(62, 79)]

    def blocked() -> None:
        for crowd in crowds:
            pf.search(grid, start, (50, 40), moves=8, blocked=crowd)

    return {
        "two short queries, 30 blocked": blocked,
        "a range of 8": partial(pf.reachable, grid, start, 8),
        "within=1": partial(pf.search, grid, start, (60, 60), within=1),
        "closest, to a shut room": partial(pf.search, grid, start, inside, closest=True),
        "closest, to 289 goals in it": partial(pf.search, grid, start, goals, closest=True),
        "closest, from it to the far corner": partial(
            pf.search, grid, inside, (side - 1, side - 1), closest=True
        ),
    }


def _growth() -> None:
    small, large, rows = _jobs(128), _jobs(4096), []
    for name in small:
        one, other = best_of(25, {128: small[name], 4096: large[name]}).values()
        memory = f"{peak_bytes(large[name]) / 2**20:.1f} MiB"
        rows.append((name, duration(one), duration(other), f"{other / one:.2f}×", memory))
    report("Once a grid has been searched", ("", "128²", "4,096²", "Ratio", "Memory"), rows)


def _smoothing() -> None:
    jobs = {}
    for length in (1600, 16_000):
        path = [(x, 0) for x in range(length)]
        jobs[length] = partial(pf.smooth, pf.Grid(np.ones((2, length))), np.array(path))
    short, long = best_of(9, jobs).values()
    row = duration(short), duration(long), f"{long / short:.1f}×"
    report("Smoothing a straight run", ("1,600 cells", "16,000 cells", "Ratio"), [row])


def _other_worlds() -> None:
    scene = pf.generate("terrain", 501, 501, seed=2)
    costs, fenced = scene.grid.costs, pf.Grid(scene.grid.costs)
    fenced.fence((0, 0), (1, 0))
    linked = pf.Grid(costs)
    linked.link((400, 5), (5, 400), 50)
    worlds = {
        "whole costs": scene.grid,
        "fractional costs": pf.Grid(costs * 1.1),
        "hexes": pf.Grid(costs, "odd-r"),
        "a fence": fenced,
        "a link": linked,
    }
    jobs = {
        name: partial(pf.search, grid, scene.start, scene.goal) for name, grid in worlds.items()
    }
    times = best_of(7, jobs)
    rows = [(name, duration(t), f"{t / times['whole costs']:.1f}×") for name, t in times.items()]
    report("auto, corner to corner on 501² terrain", ("", "Time", "Ratio"), rows)


def run() -> None:
    _growth()
    _smoothing()
    _other_worlds()
    _blocked()
