"""What `pathfinder batch` solves."""

import dataclasses
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..analysis.guarantees import guarantee
from ..errors import InputError
from ..formats.code_file import python_file
from ..formats.draft import assumptions
from ..formats.files import blaming, on_line
from ..formats.movingai import Problem, read_problems
from ..formats.overrides import STOPPING, Overrides
from ..hierarchy import Hierarchy
from ..indexes.jump_table import JUMPING
from ..indexes.regions import largest_region
from ..jit import catch_up
from ..query import Movement, check_movement, walking_options
from ..scene import Scene
from ..searching.algorithms import ALGORITHM_ROWS, PRACTICAL, algorithm_name
from ..searching.single import search
from ..wording import excess
from ..worlds.floods import flood
from ..worlds.graphs import GraphSnapshot
from ..worlds.world import store_of
from . import batch_checks, terminal, unused

Pair = tuple[Any, Any, float | None]  # with the recorded length, if there is one
HIERARCHY = "hierarchy"  # asked through the public class, which is faster and takes any world


class Contest(NamedTuple):
    """One map, the searches to try on it by name, and the problems."""

    source: str
    flags: Overrides  # with which the app opens the same grid
    files: tuple[Path, ...]
    grid: Any  # a Grid or a Graph
    entrants: dict[str, dict[str, Any]]
    pairs: list[Pair]
    hierarchy: Hierarchy[Any] | None = None  # once it has been built, if it is an entrant

    def prepared(self) -> "Contest":
        if HIERARCHY not in self.entrants:
            return self
        walking = walking_options(self.entrants[HIERARCHY])
        return self._replace(hierarchy=Hierarchy(self.grid, **walking))


def is_cell(node: object) -> bool:
    """Return whether a node is a cell. A graph's node may be a tuple too, and of any length."""
    return isinstance(node, tuple) and [*map(type, node)] == [int, int]


class Row(NamedTuple):
    map: str
    algorithm: str
    start: Any
    goal: Any
    status: str
    cost: float
    optimal: float
    extra_cost: float | None
    expanded: int
    seconds: float
    wrong: str  # empty if the answer is right

    def record(self) -> dict[str, Any]:
        """Return the row as it is written out, with a cell as two columns."""
        columns: dict[str, Any] = {}
        for name, value in self._asdict().items():
            is_xy = is_cell(value)
            columns |= {f"{name}_x": value[0], f"{name}_y": value[1]} if is_xy else {name: value}
        return columns


def gather(
    sources: list[str],
    flags: Overrides,
    algorithms: list[str],
    presets: list[str],
    random: int | None,
) -> list[Contest]:
    """Read and check everything before any problem is solved."""
    names = [
        [name for text in given for name in text.split(",")] for given in (algorithms, presets)
    ]
    found: list[tuple[str, Overrides, Scene, list[Pair]]] = []
    unseeded = dataclasses.replace(flags, seed=None)
    for source in sources:
        if (Path(source).suffix.lower() == ".scen") == bool(random):
            remedy = "leave out --random" if random else "give a .scen file, or add --random N"
            raise InputError(f"{source}: {remedy}")
        if random:
            # --seed always picks the pairs, and the grid too if that is generated.
            scene = (own := unseeded).open(source)
            if scene.recipe and flags.seed is not None:
                scene = (own := flags).open(source)
            for text in assumptions(scene):
                terminal.note(text)
            with blaming(Path(source)):
                found.append((source, own, scene, _random_pairs(scene, random, flags.seed or 0)))
        else:
            for path, problems in groupby(read_problems(Path(source)), lambda problem: problem.map):
                scene = dataclasses.replace(flags, start="0,0", goal=["0,0"]).open(path)
                with blaming(Path(source)):
                    pairs = [_pair(scene, entry) for entry in problems]
                found.append((str(path), flags if scene.recipe else unseeded, scene, pairs))
    contests = [
        Contest(source, own, scene.files, scene.grid, _entrants(source, scene, *names), pairs)
        for source, own, scene, pairs in found
    ]
    searches = [
        (scene, options)
        for (_, _, scene, _), contest in zip(found, contests, strict=True)
        for options in contest.entrants.values()
    ]
    replaced = ("weight", "heuristic") if names[1] else ()
    rule = replaced, "on a --preset, which has its own weight and heuristic"
    unused.check(flags, searches, rule, reads=["seed"] if random else ())  # it picks the pairs
    return contests


def _pair(scene: Scene, problem: Problem) -> Pair:
    with on_line(problem.line):
        if problem.size != (scene.grid.width, scene.grid.height):
            raise InputError(
                f"this problem is for a {problem.size[0]} × {problem.size[1]} map, and "
                f"{problem.map.name} is {scene.grid.width} × {scene.grid.height}; use its own map"
            )
        store_of(scene.grid).numbering.index(problem.start, "start")
        store_of(scene.grid).numbering.index(problem.goal, "goal")
    as_recorded = check_movement(**walking_options(scene.options)) == JUMPING and not scene.grid.hex
    return problem.start, problem.goal, problem.length if as_recorded else None


def _random_pairs(scene: Scene, count: int, seed: int) -> list[Pair]:
    store, movement = store_of(scene.grid), check_movement(**walking_options(scene.options))
    with store.hold(movement) as snapshot:
        nodes = largest_region(snapshot, movement)
    if not len(nodes):
        raise InputError("there is no free cell to start from; use another map or a smaller unit")
    draws = np.random.PCG64(abs(seed)).random_raw((count, 2))
    pairs: Any = nodes[draws % len(nodes)]
    if isinstance(snapshot, GraphSnapshot) and 2 * len(nodes) < store.numbering.count:
        pairs = _downstream_pairs(snapshot, draws.tolist()) or pairs
    return [(store.numbering.node(a), store.numbering.node(b), None) for a, b in pairs]


def _downstream_pairs(snapshot: GraphSnapshot, draws: list[list[int]]) -> list[tuple[int, int]]:
    """Return pairs for a graph in which most nodes cannot reach each other, as with no cycles."""
    starts, pairs = np.unique(next(snapshot.steps(Movement()))[0]), []
    for first, second in draws if len(starts) else ():
        start = starts[first % len(starts)]
        goals = flood(snapshot, snapshot.expander(Movement()), np.array([start])).nodes[1:]
        pairs.append((start, goals[second % len(goals)]))
    return pairs


def _entrants(
    source: str, scene: Scene, algorithms: list[str], presets: list[str]
) -> dict[str, dict[str, Any]]:
    if scene.options.get("doors"):
        raise InputError(f"{source} has doors, and batch carries no keys; use solve or compare")
    shared = {key: value for key, value in scene.options.items() if key not in STOPPING}
    entrants = {}
    if any(map(python_file, algorithms)):
        raise InputError(
            "batch runs only the built-in algorithms; use `pathfinder mark` or `solve`"
        )
    for name in algorithms or ([] if presets else [shared.get("algorithm", "auto")]):
        for each in ("auto", *PRACTICAL) if name == "all" else (algorithm_name(name),):
            options = shared | {"algorithm": each}
            if each in ("auto", HIERARCHY):  # which make the same promise
                options = walking_options(shared) | {"algorithm": "auto"}
            if each in ALGORITHM_ROWS and ALGORITHM_ROWS[each].any_angle:
                raise InputError(
                    f"batch checks each move of a path, and {each} has none; leave it out"
                )
            if (promise := guarantee(scene.grid, options)).applies:
                entrants[each] = options
            elif name != "all":
                raise InputError(f"{source}: {promise.text}; leave it out")
    return entrants | {name: Overrides(preset=name).apply(shared) for name in presets}


def solve_pairs(contest: Contest) -> list[Row]:
    world, rows = contest.grid, []
    walking = walking_options(next(iter(contest.entrants.values())))
    price = batch_checks.pricing(world, check_movement(**walking))
    least = [
        search(world, start, goal, **walking).cost if recorded is None else recorded
        for start, goal, recorded in contest.pairs
    ]
    for name, options in contest.entrants.items():
        solve: Any = partial(search, world, **options)
        if name == HIERARCHY and contest.hierarchy:
            solve = contest.hierarchy.search
        for (start, goal, length), optimal in zip(contest.pairs, least, strict=True):
            result = solve(start, goal)
            if not result.compiled:  # its time would not be the algorithm's
                catch_up()
                result = solve(start, goal)
            bound, recorded = guarantee(world, options, (goal,)).bound, length is not None
            wrong = batch_checks.illegal(price, start, goal, result)
            wrong = wrong or batch_checks.misjudged(result.cost, optimal, bound, recorded)
            is_least = batch_checks.is_least(result.cost, optimal, recorded)
            extra = None if wrong else excess(result.cost, result.cost if is_least else optimal)
            figures = result.status, result.cost, optimal, extra, result.expanded, result.seconds
            rows.append(Row(contest.source, name, start, goal, *figures, wrong))
    return rows
