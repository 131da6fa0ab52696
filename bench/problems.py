"""State spaces: a problem in Python beside other searches of it, and Korf's 100 boards."""

import csv
import heapq
import importlib
import itertools
import os
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import pathfinder as pf
from pathfinder.wording import duration

from .measuring import best_of, data_folder, in_new_process, peak_mebibytes, report, seconds

Board = tuple[int, ...]
_HARDEST_EIGHT = 8, 6, 7, 2, 5, 4, 3, 0, 1
_MIDDLING_EIGHT = 7, 2, 4, 5, 0, 6, 8, 3, 1
_FIFTEEN = 2, 5, 10, 4, 13, 3, 8, 6, 9, 1, 0, 7, 11, 15, 14, 12


class Tiles:
    """A sliding puzzle as a student might write it."""

    def __init__(self, start: Board, width: int) -> None:
        self.start, self.goal = start, (*range(1, len(start)), 0)
        places = [divmod(cell, width) for cell in range(len(start))]
        apart = [[abs(y - v) + abs(x - u) for v, u in places] for y, x in places]
        self.near = [[cell for cell, steps in enumerate(row) if steps == 1] for row in apart]
        self.away = [[0] * len(start), *apart]

    def is_goal(self, board: Board) -> bool:
        return board == self.goal

    def successors(self, board: Board) -> list[tuple[Board, int]]:
        blank, found = board.index(0), []
        for cell in self.near[blank]:
            tiles = list(board)
            tiles[blank], tiles[cell] = tiles[cell], 0
            found.append((tuple(tiles), 1))
        return found

    def h(self, board: Board) -> int:
        return sum(self.away[tile][cell] for cell, tile in enumerate(board))


class Plane:
    """A problem whose own code costs almost nothing, which leaves only the search's."""

    start = 0, 0

    def is_goal(self, cell: Board) -> bool:
        return cell == (150, 150)

    def successors(self, cell: Board) -> list[tuple[Board, int]]:
        x, y = cell
        return [((x + 1, y), 2), ((x, y + 1), 2), ((x - 1, y), 2), ((x, y - 1), 2)]

    def h(self, cell: Board) -> int:
        return abs(150 - cell[0]) + abs(150 - cell[1])


def bare_a_star(problem: Any) -> float:
    """Search with heapq and dicts, breaking ties as the library does."""
    ticket, start = itertools.count(), problem.start
    frontier, g, parent = [(problem.h(start), 0, next(ticket), start)], {start: 0}, {start: None}
    while frontier:
        _, minus_g, _, state = heapq.heappop(frontier)
        if -minus_g > g[state]:
            continue
        if problem.is_goal(state):
            return -minus_g
        for child, cost in problem.successors(state):
            new = cost - minus_g
            if child not in g or new < g[child]:
                g[child], parent[child] = new, state
                heapq.heappush(frontier, (new + problem.h(child), -new, next(ticket), child))
    return np.inf


def _race(name: str, problem: Any, other: Any, rounds: int) -> tuple[str, ...]:
    ours = partial(pf.search, problem, algorithm="astar")
    if (result := ours()).cost != other(problem):
        raise AssertionError(f"on {name}, the two costs differ")
    own, theirs = best_of(rounds, {0: ours, 1: partial(other, problem)}).values()
    return name, f"{result.expanded:,}", duration(own), duration(theirs), f"{theirs / own:.2f}×"


def _in_python(aima: Path | None) -> None:
    header = "", "Expanded", "Ours", "Theirs", "Our speed"
    problems = {
        "8-puzzle": Tiles(_HARDEST_EIGHT, 3), "15-puzzle": Tiles(_FIFTEEN, 4), "open plane": Plane()
    }  # fmt: skip
    rows = [_race(name, problem, bare_a_star, 7) for name, problem in problems.items()]
    report("A* on a problem in Python, against a bare one on heapq", header, rows)
    if aima:
        sys.path.append(str(aima))
        course = importlib.import_module("aima.search")
        puzzle = course.EightPuzzle(_MIDDLING_EIGHT)
        rows = [_race("20 moves", puzzle, lambda it: course.astar_search(it).path_cost, 3)]
        report("A* on aima-python's own EightPuzzle, against its own search", header, rows)


def _first_use(folder: str) -> tuple[float, float]:
    pf.warm_up()
    os.environ["NUMBA_CACHE_DIR"] = folder
    puzzle = pf.puzzle("sliding", start=_FIFTEEN)
    solve = partial(pf.search, puzzle, algorithm="ida", heuristic="pattern-databases")
    return seconds(solve), peak_mebibytes()


def _with_blank_at(goal: Board, cell: int) -> Board:
    """Return another goal, in which the blank has walked from the corner to a cell."""
    tiles, blank = list(goal), 0
    while blank != cell:
        onward = blank + (1 if blank % 4 < cell % 4 else 4)
        tiles[blank], tiles[onward], blank = tiles[onward], 0, onward
    return tuple(tiles)


def _korf(boards: int) -> None:
    with (data_folder() / "puzzles/korf100.csv").open(encoding="utf-8") as file:
        table = list(csv.DictReader(file))[:boards]
    starts = [pf.puzzle("sliding", start=row["board"]).start for row in table]
    least, goal = [int(row["moves"]) for row in table], tuple(range(16))
    names = np.random.default_rng(0).permutation(15) + 1

    def renamed(board: Board) -> Board:
        return tuple(tile and int(names[tile - 1]) for tile in board[::-1])

    layouts = {
        "Korf's goal": [(start, goal) for start in starts],
        "turned round, tiles renamed": [(renamed(start), renamed(goal)) for start in starts],
        "blank on an edge": [(start, _with_blank_at(goal, 1)) for start in starts],
        "blank in the middle": [(start, _with_blank_at(goal, 5)) for start in starts],
    }
    manhattan: Any = {"algorithm": "ida", "heuristic": "manhattan", "limit": 10**12}
    runs = [("ida with manhattan", layouts["Korf's goal"], manhattan)]
    runs += [(f"auto: {name}", pairs, {}) for name, pairs in layouts.items()]
    rows, first = [], 0.0
    for name, pairs, options in runs:
        puzzles = [pf.puzzle("sliding", start=start, goal=end) for start, end in pairs]
        pf.search(puzzles[0], **options | {"limit": 10**5})  # which builds any databases
        began = time.process_time()  # which other work cannot add to, over so long a run
        results: list[Any] = [pf.search(puzzle, **options) for puzzle in puzzles]
        taken = time.process_time() - began
        if "blank" not in name and [result.cost for result in results] != least:
            raise AssertionError(f"{name} did not find the cheapest solutions")
        first, expanded = first or taken, sum(result.expanded for result in results)
        rows.append((name, f"{expanded:,}", duration(taken), f"{first / taken:.0f}×"))
    report(f"Korf's first {boards} boards", ("", "Expanded", "Time", "Quicker by"), rows)


def run(aima: Path | None, boards: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        taken, memory = in_new_process(_first_use, folder)
    row = duration(taken), f"{memory:.0f} MiB"
    report("Building the 15-puzzle's pattern databases", ("Time", "Peak memory"), [row])
    _in_python(aima)
    if boards:
        _korf(boards)
