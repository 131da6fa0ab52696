"""Pathfinder against its peers, on the same problems in one run."""

import math
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Container
from functools import partial
from itertools import starmap
from pathlib import Path
from statistics import geometric_mean

import numpy as np

import pathfinder as pf
from pathfinder.cli import terminal
from pathfinder.formats.movingai import read_problems, same_length
from pathfinder.wording import duration

from . import warthog
from .measuring import connected_pairs, data_folder, report, seconds
from .peers import A_STARS, PEERS, Cell, Solver, ours

_ROUNDS = 3
_WARTHOG_ROUNDS, _WARTHOG_SAMPLE = 5, 100
_SLOW = 0.4  # seconds; a longer round is steady enough to run once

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
        began = time.thread_time()
        answers.append(solver.solve(start, goal))
        total += time.thread_time() - began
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
    for solver in solvers.values():  # each touches its memory, and builds whatever it keeps
        _round(solver, costs, problems[len(problems) // 2 :][:1])
    best = {key: _round(solver, costs, problems) for key, solver in solvers.items()}
    for _ in range(_ROUNDS - 1):
        for key, solver in solvers.items():
            if best[key] < _SLOW:
                best[key] = min(best[key], _round(solver, costs, problems))
    return {key: total / len(problems) for key, total in best.items()}


def _best_setting(times: Times, peer: str, among: Container[str] = ()) -> tuple[float, str]:
    """Of all a peer's settings, unless some are named."""
    own = [(taken, setting) for (library, setting), taken in times.items() if library == peer]
    return min((each for each in own if not among or each[1] in among), default=(math.inf, ""))


def _ratio(theirs: float, our: float) -> str:
    if theirs == math.inf:
        return ""
    return f"{float(f'{theirs / our:.3g}'):,g}×" + " (we lose)" * bool(theirs < our)


def _reference(kind: str, most: int) -> None:
    totals: Counter = Counter()
    stored = np.load(data_folder() / "reference/grids.npz")
    grids = [stored[name] for name in stored if kind in name][:most]
    for costs in grids:
        least = pf.search(pf.Grid(costs), (1, 1), (499, 499), "dijkstra").cost
        totals.update(_race(costs, 4, [((1, 1), (499, 499), least)]))
    times = {key: total / len(grids) for key, total in totals.items()}
    auto, astar, rows = times["Pathfinder", "auto"], times["Pathfinder", "astar"], []
    for peer in PEERS:
        (best, setting), plain = _best_setting(times, peer), _best_setting(times, peer, A_STARS)[0]
        rows.append((peer, setting, _ratio(best, auto), _ratio(plain, astar)))
    report(
        f"Reference {kind}, 4 moves, {len(grids)} grids",
        ("", "Its best", f"over auto, {duration(auto)}", f"Its A* over astar, {duration(astar)}"),
        rows,
    )
    _mention_wrong(times)


def _mention_wrong(times: Times) -> None:
    if wrong := [" ".join(key) for key, taken in times.items() if taken == math.inf]:
        terminal.say(f"Left out, for returning a more expensive path: {', '.join(wrong)}")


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


def _scenarios() -> list[Path]:
    return sorted((data_folder() / "movingai").glob("*.scen"))


def _moving_ai(sample: int) -> None:
    rows, ratios = [], []
    for scenario in _scenarios():
        listed = read_problems(scenario)
        solvable = [(one.start, one.goal, one.length) for one in listed if one.length < math.inf]
        picks = np.unique(np.linspace(0, len(solvable) - 1, sample).astype(int))
        costs = np.array(pf.load(listed[0].map).grid.costs)
        times = _race(costs, 8, [solvable[pick] for pick in picks])
        _mention_wrong(times)
        auto, astar = times["Pathfinder", "auto"], times["Pathfinder", "astar"]
        best, setting = _best_setting(times, "w9-pathfinding")
        pairs = [(best, auto), (times["w9-pathfinding", "AStar"], astar)]
        pairs.append((times["python-pathfinding", "A*"], astar))
        ratios.append([theirs / our for theirs, our in pairs])
        first, *others = starmap(_ratio, pairs)
        rows.append((listed[0].map.stem, duration(auto), setting, first, duration(astar), *others))
    first, *others = (_ratio(geometric_mean(each), 1) for each in zip(*ratios, strict=True))
    rows.append(("geometric mean", "", "", first, "", *others))
    header = "Map", "auto", "w9's best", "over auto", "astar", "w9's A*", "python-pathfinding's A*"
    report("Moving AI maps, 8 moves", header, rows)
    terminal.say("pyastar2d, tcod, dijkstra3d and scikit-image cannot follow this movement rule.")


def _against_warthog(binary: Path, folder: Path) -> None:
    rows, ratios, names = [], [], ("jps", "jpsP", "jps+", "jpsP+")
    for scenario in (warthog.thinned(each, _WARTHOG_SAMPLE, folder) for each in _scenarios()):
        listed, rounds = read_problems(scenario), []
        ends = np.array([(entry.start, entry.goal) for entry in listed]).swapaxes(0, 1)
        many = partial(pf.search_many, pf.load(listed[0].map).grid, *ends, moves=8, threads=1)
        for _ in range(_WARTHOG_ROUNDS):
            theirs = [warthog.seconds(binary, name, scenario, listed[0].map) for name in names]
            rounds.append([seconds(many) / len(listed), *theirs])
        our, *others = np.min(rounds, axis=0)
        ratios.append([other / our for other in others])
        rows.append((listed[0].map.stem, duration(our), *(_ratio(each, our) for each in others)))
    means = (_ratio(geometric_mean(each), 1) for each in zip(*ratios, strict=True))
    rows.append(("geometric mean", "", *means))
    report("Warthog over search_many on one thread", ("Map", "search_many", *names), rows)


def run(binary: Path | None, grids: int, sample: int, only: str) -> None:
    races: dict[str, Callable[[], None]] = {
        "reference walls": partial(_reference, "walls", grids),
        "reference terrain": partial(_reference, "terrain", grids),
        "reference landmarks": _landmarks,
        "movingai": partial(_moving_ai, sample),
    }
    with tempfile.TemporaryDirectory() as folder:
        if binary:
            races["warthog"] = partial(_against_warthog, binary, Path(folder))
        if not (chosen := [race for name, race in races.items() if only in name]):
            raise pf.InputError(f"no race is called {only}; choose from {', '.join(races)}")
        for race in chosen:
            race()
