"""What `pathfinder batch` solves, and how it judges an answer."""

import dataclasses
import math
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..analysis.guarantees import guarantee
from ..errors import InputError
from ..formats.files import blaming, on_line
from ..formats.movingai import Problem, read_problems, same_length
from ..formats.overrides import Overrides
from ..grid import Grid, placements
from ..indexes.regions import largest_region
from ..jit import catch_up
from ..query import Rule, check_rule, walking_options
from ..result import Result
from ..scene import Scene
from ..searching.algorithms import ALGORITHMS, algorithm_name
from ..searching.single import search
from ..wording import excess
from ..worlds.cells import Cell
from ..worlds.snapshots import JUMP_RULE
from . import unused

Pair = tuple[Cell, Cell, float | None]  # with the recorded length, if there is one


class Contest(NamedTuple):
    """One map, the searches to try on it by name, and the problems."""

    source: str
    flags: Overrides  # with which the app opens the same grid
    files: tuple[Path, ...]
    grid: Grid
    entrants: dict[str, dict[str, Any]]
    pairs: list[Pair]


class Row(NamedTuple):
    map: str
    algorithm: str
    start_x: int
    start_y: int
    goal_x: int
    goal_y: int
    status: str
    cost: float
    optimal: float
    extra_cost: float | None
    expanded: int
    seconds: float
    wrong: str  # empty if the answer is right


def gather(
    sources: list[str],
    flags: Overrides,
    algorithms: list[str],
    presets: list[str],
    random: int | None,
) -> list[Contest]:
    """Read and check everything before any problem is solved."""
    found: list[tuple[str, Scene, list[Pair]]] = []
    unseeded = dataclasses.replace(flags, seed=None)
    for source in sources:
        if (Path(source).suffix.lower() == ".scen") == bool(random):
            remedy = "leave out --random" if random else "give a .scen file, or add --random N"
            raise InputError(f"{source}: {remedy}")
        if random:
            # --seed always picks the pairs, and the grid too if that is generated.
            scene = unseeded.open(source)
            scene = flags.open(source) if scene.recipe and flags.seed is not None else scene
            with blaming(Path(source)):
                found.append((source, scene, _random_pairs(scene, random, flags.seed or 0)))
        else:
            for path, problems in groupby(read_problems(Path(source)), lambda problem: problem.map):
                scene = dataclasses.replace(flags, start="0,0", goal=["0,0"]).open(path)
                with blaming(Path(source)):
                    found.append((str(path), scene, [_pair(scene, entry) for entry in problems]))
    names = [
        [name for text in given for name in text.split(",")] for given in (algorithms, presets)
    ]
    contests = [
        Contest(
            source,
            flags if scene.recipe else unseeded,
            scene.files,
            scene.grid,
            _entrants(source, scene, *names),
            pairs,
        )
        for source, scene, pairs in found
    ]
    _warn_of_unused(contests, flags, presets=names[1])
    if not random:  # otherwise the seed picks the pairs
        unused.check_seed(flags, (scene for _, scene, _ in found))
    return contests


def _warn_of_unused(contests: list[Contest], flags: Overrides, presets: list[str]) -> None:
    entries = [(each.grid, *entrant) for each in contests for entrant in each.entrants.items()]
    unused.check_corners(flags, (options for _, _, options in entries))
    if presets:
        names = unused.given(flags, ("weight", "heuristic"))
        unused.warn(names, "on a --preset, which has its own weight and heuristic")
    if others := [entry for entry in entries if entry[1] not in presets]:
        used = set().union(*(unused.settings_used(grid, options) for grid, _, options in others))
        unused.check_steering(flags, used, (name for _, name, _ in others))


def _rule(options: dict[str, Any]) -> Rule:
    return check_rule(options.get("moves", 4), options.get("corners", "avoid"))


def _pair(scene: Scene, problem: Problem) -> Pair:
    with on_line(problem.line):
        if problem.size != (scene.grid.width, scene.grid.height):
            raise InputError(
                f"this problem is for a {problem.size[0]} × {problem.size[1]} map, and "
                f"{problem.map.name} is {scene.grid.width} × {scene.grid.height}; use its own map"
            )
        scene.grid._shape.index(problem.start, "start")
        scene.grid._shape.index(problem.goal, "goal")
    as_recorded = _rule(scene.options) == JUMP_RULE and scene.options.get("unit_size", 1) == 1
    return problem.start, problem.goal, problem.length if as_recorded else None


def _random_pairs(scene: Scene, count: int, seed: int) -> list[Pair]:
    layout = placements(scene.grid, scene.options.get("unit_size", 1))._layout
    cells = largest_region(layout.regions(_rule(scene.options)), layout.costs)
    if not len(cells):
        raise InputError("there is no open cell to start from; use another map or a smaller unit")
    draws = np.random.PCG64(abs(seed)).random_raw((count, 2)) % len(cells)
    return [(layout.shape.cell(a), layout.shape.cell(b), None) for a, b in cells[draws]]


def _entrants(
    source: str, scene: Scene, algorithms: list[str], presets: list[str]
) -> dict[str, dict[str, Any]]:
    shared = {key: value for key, value in scene.options.items() if key not in ("closest", "limit")}
    entrants = {}
    for name in algorithms or ([] if presets else [shared.get("algorithm", "auto")]):
        for each in ("auto", *ALGORITHMS) if name == "all" else (algorithm_name(name),):
            options = (walking_options(shared) if each == "auto" else shared) | {"algorithm": each}
            if (promise := guarantee(scene.grid, options)).applies:
                entrants[each] = options
            elif name != "all":
                raise InputError(f"{source}: {promise.text}; leave it out")
    return entrants | {name: Overrides(preset=name).apply(shared) for name in presets}


def solve_pairs(contest: Contest) -> list[Row]:
    grid, rows = contest.grid, []
    walking = walking_options(next(iter(contest.entrants.values())))
    costs, rule = placements(grid, walking.get("unit_size", 1)).costs, _rule(walking)
    least = [
        search(grid, start, goal, **walking).cost if recorded is None else recorded
        for start, goal, recorded in contest.pairs
    ]
    for name, options in contest.entrants.items():
        bound = guarantee(grid, options).bound
        for (start, goal, _), optimal in zip(contest.pairs, least, strict=True):
            result = search(grid, start, goal, **options)
            if not result.compiled:  # its time would not be the algorithm's
                catch_up()
                result = search(grid, start, goal, **options)
            wrong = _illegal(costs, rule, start, goal, result) or _misjudged(
                result.cost, optimal, bound
            )
            least_known = result.cost if same_length(result.cost, optimal) else optimal
            extra = None if wrong else excess(result.cost, least_known)
            figures = result.status, result.cost, optimal, extra, result.expanded, result.seconds
            rows.append(Row._make((contest.source, name, *start, *goal, *figures, wrong)))
    return rows


def _illegal(costs: np.ndarray, rule: Rule, start: Cell, goal: Cell, result: Result) -> str:
    """What is wrong with the path, checked with none of the kernels' code."""
    if not result.found:
        return ""
    x, y = result.path.T
    if (x[0], y[0]) != start or (x[-1], y[-1]) != goal:
        return "the path has the wrong ends"
    across, down, entered = np.abs(np.diff(x)), np.abs(np.diff(y)), costs[y[1:], x[1:]]
    diagonal = across + down == 2
    sides = np.add(costs[y[1:], x[:-1]] != 0, costs[y[:-1], x[1:]] != 0, dtype=int)
    allowed = ~diagonal | ((sides >= rule.sides_needed) & (rule.moves == 8))
    if not (allowed & (np.maximum(across, down) == 1) & (entered != 0)).all():
        return "the path takes an illegal step"
    total = float(np.where(diagonal, math.sqrt(2), 1.0) @ entered)
    return "" if math.isclose(total, result.cost) else "the cost is not that of the path"


def _misjudged(cost: float, optimal: float, bound: float) -> str:
    if same_length(cost, optimal):
        return ""
    if optimal < cost < math.inf and (bound == math.inf or cost <= bound * (optimal + 0.0051)):
        return ""
    return f"length {cost:g}, expected {optimal:g}"
