"""Pathfinder against its peers, on the same problems in one run."""

import csv
import math
import subprocess
import time
from collections import Counter
from functools import partial
from pathlib import Path
from statistics import geometric_mean

import numpy as np

import pathfinder as pf
from pathfinder.cli import terminal
from pathfinder.formats.movingai import read_problems, same_length
from pathfinder.wording import duration

from .measuring import connected_pairs, data_folder, report, seconds
from .peers import PEERS, Cell, Solver, ours

_ROUNDS = 3
_SLOW = 0.4  # seconds; a longer round is steady enough to run once
_SYNTHETIC = ("16room", "maze", "random", "warehouse")

Problem = tuple[Cell, Cell, float]
Times = dict[tuple[str, str], float]  # by library and setting; math.inf after a wrong cost


def _cost(costs: np.ndarray, path: object) -> float:
    cells = np.asarray(path, int).reshape(-1, 2)
    entered = costs[cells[1:, 1], cells[1:, 0]]
    return float(np.hypot(*np.diff(cells, axis=0).T) @ entered) if entered.all() else math.inf


def _round(solver: Solver, costs: np.ndarray, problems: list[Problem]) -> float:
    total, answers = 0.0, []
    for start, goal, _ in problems:
        if solver.reset:
            solver.reset()
        began = time.perf_counter()
        answers.append(solver.solve(start, goal))
        total += time.perf_counter() - began
    found = [_cost(costs, solver.cells(answer)) for answer in answers]
    return total if all(map(same_length, found, [least for *_, least in problems])) else math.inf


def _race(costs: np.ndarray, moves: pf.Moves, problems: list[Problem]) -> Times:
    """Mean seconds a problem, from each solver's best round. The solvers take turns."""
    solvers = {("Pathfinder", name): solver for name, solver in ours(costs, moves).items()}
    for peer, prepare in PEERS.items():
        try:
            solvers |= {(peer, name): solver for name, solver in prepare(costs, moves).items()}
        except ImportError:
            raise pf.InputError(f'{peer} is missing; run pip install ".[peers]"') from None
    for name in ("auto", "astar"):  # compiles, and builds what is derived from the grid
        solvers["Pathfinder", name].solve(*problems[0][:2])
    best = {key: _round(solver, costs, problems) for key, solver in solvers.items()}
    for _ in range(_ROUNDS - 1):
        for key, solver in solvers.items():
            if best[key] < _SLOW or (key == ("w9-pathfinding", "AStar") and best[key] < math.inf):
                best[key] = min(best[key], _round(solver, costs, problems))
    return {key: total / len(problems) for key, total in best.items()}


def _best_setting(times: Times, peer: str) -> tuple[float, str]:
    own = [(taken, setting) for (library, setting), taken in times.items() if library == peer]
    return min(own, default=(math.inf, "cannot follow the rule"))


def _reference(kind: str) -> None:
    totals: Counter = Counter()
    grids = [
        c for name, c in np.load(data_folder() / "reference/grids.npz").items() if kind in name
    ]
    for costs in grids:
        least = pf.search(pf.Grid(costs), (1, 1), (499, 499), "dijkstra").cost
        totals.update(_race(costs, 4, [((1, 1), (499, 499), least)]))
    times = {key: total / len(grids) for key, total in totals.items()}
    auto, astar = times["Pathfinder", "auto"], times["Pathfinder", "astar"]
    rows = [
        (f"Pathfinder {name}", duration(times["Pathfinder", name]), "", "")
        for name in ("auto", "astar")
    ]
    for peer in PEERS:
        taken, setting = _best_setting(times, peer)
        rows.append(
            (f"{peer} {setting}", duration(taken), f"{taken / auto:.1f}×", f"{taken / astar:.1f}×")
        )
    report(
        f"Reference {kind}, 4 moves, {len(grids)} grids", ("", "Mean", "auto is", "astar is"), rows
    )
    _mention_wrong(times)


def _mention_wrong(times: Times) -> None:
    if wrong := [" ".join(key) for key, taken in times.items() if taken == math.inf]:
        terminal.say(f"Left out, for returning a dearer path: {', '.join(wrong)}")


def _landmarks() -> None:
    rows, grids = [], np.load(data_folder() / "reference/grids.npz")
    for name in [name for name in grids if "terrain" in name][:5]:
        grid = pf.Grid(grids[name])
        starts, goals = connected_pairs(grid, 200)
        many = partial(pf.search_many, grid, starts, goals, "astar", threads=1)
        guide = partial(many, heuristic=pf.Landmarks(grid, 16))
        plain, guided = many(), guide()
        fewer, quicker = (
            plain.expanded.sum() / guided.expanded.sum(),
            seconds(many) / seconds(guide),
        )
        rows.append(
            (name, f"{fewer:.1f}×", f"{quicker:.1f}×", np.array_equal(plain.costs, guided.costs))
        )
    report(
        "16 landmarks against A*, 200 random pairs",
        ("Grid", "Fewer cells", "Quicker", "Same cost"),
        rows,
    )


def _warthog(binary: Path, algorithm: str, scenario: Path, map_file: Path) -> float:
    """Mean seconds a problem, by its own clock."""
    command = [
        str(binary.resolve()),
        "--alg",
        algorithm,
        "--scen",
        str(scenario),
        "--map",
        str(map_file),
    ]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    rows = list(csv.DictReader(output.splitlines(), delimiter="\t"))
    for row in rows:
        if float(row["scost"]) and not same_length(float(row["pcost"]), float(row["scost"])):
            raise pf.InputError(f"Warthog's {algorithm} gave a wrong length on {map_file.name}")
    return float(np.mean([float(row["nanos"]) for row in rows])) / 1e9


def _moving_ai(warthog: Path | None, sample: int) -> None:
    ratios: dict[str, list[float]] = {}
    rows = []
    for scenario in sorted((data_folder() / "movingai").glob("*.scen")):
        if scenario.name.startswith(_SYNTHETIC):
            continue
        listed = read_problems(scenario)
        grid = pf.load(listed[0].map).grid
        solvable = [
            (entry.start, entry.goal, entry.length) for entry in listed if entry.length < math.inf
        ]
        picks = np.unique(np.linspace(0, len(solvable) - 1, sample).astype(int))
        times = _race(np.array(grid.costs), 8, [solvable[pick] for pick in picks])
        _mention_wrong(times)
        auto = times["Pathfinder", "auto"]
        own = {"w9 A*": times["w9-pathfinding", "AStar"] / auto}
        own |= {"w9 best": _best_setting(times, "w9-pathfinding")[0] / auto}
        own |= {"python-pathfinding": _best_setting(times, "python-pathfinding")[0] / auto}
        ends = np.array([(entry.start, entry.goal) for entry in listed]).swapaxes(0, 1)
        many, rounds = partial(pf.search_many, grid, *ends, moves=8, threads=1), []
        names = ("jps", "jpsP") if warthog else ()
        for _ in range(7):
            theirs = [_warthog(warthog, name, scenario, listed[0].map) for name in names if warthog]
            rounds.append([seconds(many) / len(listed), *theirs])
        batched, *others = np.min(rounds, axis=0)
        own |= {
            f"Warthog {name}": other / batched for name, other in zip(names, others, strict=True)
        }
        for name, ratio in own.items():
            ratios.setdefault(name, []).append(ratio)
        rows.append(
            (
                listed[0].map.stem,
                duration(auto),
                duration(batched),
                *(f"{r:.3g}×" for r in own.values()),
            )
        )
    rows.append(
        (
            "geometric mean",
            "",
            "",
            *(f"{geometric_mean(column):.3g}×" for column in ratios.values()),
        )
    )
    report("Moving AI game and city maps, 8 moves", ("Map", "search", "search_many", *ratios), rows)
    terminal.say("Python peers are against search, and Warthog against search_many on one thread.")
    terminal.say("pyastar2d, tcod, dijkstra3d and scikit-image cannot follow this movement rule.")


def run(warthog: Path | None, sample: int) -> None:
    _reference("walls")
    _reference("terrain")
    _landmarks()
    _moving_ai(warthog, sample)
