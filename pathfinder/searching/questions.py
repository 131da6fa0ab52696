"""Turns the arguments of any searching call, for a world or for a problem, into a checked query."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

from ..errors import InputError
from ..grid import Grid
from ..kernels.nearest import FARTHEST
from ..puzzles.compiled import TileSpace
from ..puzzles.sliding import Sliding
from ..query import NO_GOAL, Options, Query
from ..result import Findings, Result
from ..worlds.cells import Cell, CellNumbering, as_points
from ..worlds.problems.asking import AskingSpace
from ..worlds.problems.shapes import reader_of
from ..worlds.problems.spaces import START, Recording, SpaceStore, StateSpace
from ..worlds.world import Store, World
from .answering import simplified
from .arguments import check_options
from .locks import Locked
from .routes import Route, Tour


class _Unset:
    def __repr__(self) -> str:
        return "..."


UNSET: Any = _Unset()  # an endpoint that is left out, as a problem's are
_FOR_WORLDS = "blocked", "within", "closest", "fewest_turns", "doors"


def ask(subject: Any, start: Any, goal: Any, algorithm: Any, **options: Any) -> tuple[Store, Query]:
    """Check a public call's arguments. A problem's algorithm may stand in place of the start."""
    if not isinstance(subject, World) and algorithm == "auto" and start not in (UNSET, None):
        reader_of(subject)
        if goal is UNSET and (isinstance(start, str) or callable(start)):
            start, algorithm = UNSET, start
    return pose(subject, start, goal, check_options(algorithm, **options))


def pose(subject: Any, start: Any, goal: Any, options: Options) -> tuple[Store, Query]:
    if goal is None:
        if options.visit == "all":
            raise InputError("visit='all' needs goals; give a list of them")
        options = options._replace(visit="none")
    if isinstance(subject, World):
        if start is UNSET or goal is UNSET:
            raise InputError("a search of a grid or a graph needs a start and a goal; give both")
        if options.visit != "all" and not options.doors:
            return subject._store, world_query(subject._store, start, goal, options)
        subject = problem_of(subject, start, goal, options)
    elif not isinstance(subject, Recording):
        reader_of(subject)
        if start not in (UNSET, None) or goal not in (UNSET, None):
            raise InputError("a problem has its own start and goal; leave them out")
    options = subject.left_of(options) if isinstance(subject, Route) else options
    for name in _FOR_WORLDS:
        if getattr(options, name) is not Options._field_defaults[name]:
            raise InputError(f"{name} is for grids and graphs, and this is a problem; leave it out")
    if options.visit == "all":
        raise InputError("visit='all' is for grids and graphs, and this is a problem; leave it out")
    return SpaceStore(space_of(subject, options)), Query(START, NO_GOAL, options)


def world_query(store: Store, start: Any, goal: Any, options: Options) -> Query:
    source = store.numbering.index(start, "start")
    if options.closest and options.visit != "none" and isinstance(store.numbering, CellNumbering):
        goals, off_map = _goals_anywhere(store.numbering, goal)
        return Query(source, goals, options._replace(off_map=off_map) if off_map else options)
    if options.visit != "none":
        return Query(source, store.numbering.goals(goal), options)
    if options.within or options.closest or options.fewest_turns:
        raise InputError(
            "within, closest and fewest_turns need a goal; give one, or leave them out"
        )
    return Query(source, NO_GOAL, options)


def _goals_anywhere(numbering: CellNumbering, goal: Any) -> tuple[Any, tuple[Cell, ...]]:
    """Return the numbers of the goals that are on a grid, and the others as they are."""
    goal = list(goal) if isinstance(goal, Iterator) else goal
    with suppress(InputError):
        return numbering.goals(goal), ()
    points = as_points(goal, "goal")
    is_inside = ((points >= 0) & (points < (numbering.width, numbering.height))).all(axis=1)
    if is_inside.all():
        numbering.goals(points)  # which says that there is none
    outside = np.clip(points[~is_inside].astype(float), -FARTHEST, FARTHEST).astype(int)
    return np.unique(numbering.indices(points[is_inside], "goal")), tuple(
        map(tuple, outside.tolist())
    )


def space_of(problem: Any, options: Options) -> StateSpace:
    if isinstance(problem, Recording):
        return problem
    rules = options.convention
    is_usual = isinstance(options.algorithm, str) and isinstance(options.heuristic, str | None)
    if (
        type(problem) is Sliding
        and is_usual
        and not (rules and "name" in (rules.ties, rules.neighbours))
    ):
        return TileSpace(problem)
    return AskingSpace(problem)


def check_states(world: World[Any, Any, Any], options: Options) -> None:
    """Refuse what a tour, or a search with doors, cannot do."""
    what = "doors" if options.doors else "visit='all'"
    if options.within or options.closest or options.fewest_turns:
        raise InputError(f"within, closest and fewest_turns do not go with {what}; leave them out")
    if options.doors and not isinstance(world, Grid):
        raise InputError("doors are for grids, and this is a graph; leave them out")
    if options.doors and options.visit == "none":
        raise InputError("a search with doors needs a goal; give one")


def problem_of(world: World[Any, Any, Any], start: Any, goal: Any, options: Options) -> Route:
    """Return the problem of searching a world, as it is now, with these options."""
    if (is_tour := options.visit == "all") or options.doors:
        check_states(world, options)
    if options.doors:
        free = partial(_past_doors, world._twin(), start, goal, options._replace(doors=None))
        return Locked(
            problem_of(world, start, goal, options._replace(doors=None)), options.doors, free
        )
    plain = options._replace(algorithm="auto", convention=None, heuristic=None, fewest_turns=False)
    plain = plain._replace(movement=plain.movement._replace(any_angle=False), visit="nearest")
    with simplified(world._store, world_query(world._store, start, goal, plain)) as (
        snapshot,
        stage,
    ):
        return (Tour if is_tour else Route)(snapshot, stage.query, options)


def _past_doors(grid: Any, start: Any, goal: Any, options: Options, closed: Any) -> Route:
    """Return a route whose moves are those that these doors leave."""
    blocked = [
        *as_points([] if options.blocked is None else options.blocked, "blocked").tolist(),
        *closed,
    ]
    return problem_of(
        grid, start, goal, options._replace(blocked=blocked, visit="nearest", heuristic=None)
    )


def in_nodes_of(subject: Any, result: Result[Any]) -> Result[Any]:
    """Give a tour, or a search with doors, its world's own kind of path in place of states."""
    if isinstance(subject, World) and (rules := result._rules.toured):
        names = rules.numbering
        path, order = (
            [names.index(state[0], "node") for state in states]
            for states in (result.path, result.order)
        )
        result.path, result._order = (
            names.nodes(np.array(path, int)),
            np.array(order, np.int32).tobytes(),
        )
        result._rules, result._findings = rules, Findings()
    return result
