"""The keyword arguments that the searching calls share, and the one place that checks them."""

import functools
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from ..doors import Doors
from ..errors import InputError, one_of, quoted, refuse_unknown, whole_number
from ..indexes.landmarks import Landmarks
from ..query import (
    HEURISTICS,
    NO_LIMIT,
    USUAL,
    VISITS,
    Convention,
    HeuristicName,
    Options,
    Visit,
    Walking,
    check_movement,
    check_weight,
)
from ..worlds.world import NodesLike
from .algorithms import ALGORITHM_ROWS, AlgorithmName, algorithm_name
from .own_search import OwnSearch, SearchFunction

SearchCode = Callable[[Any], Any]  # a user's search(problem)
Heuristic = (
    HeuristicName
    | Landmarks[Any]
    | Callable[[Any, Any], float]
    | Mapping[Any, float]
    | np.ndarray
    | list[float]
    | Sequence[Sequence[float]]
)
DoorsLike = Doors | Sequence[Mapping[str, Any]]


class SearchOptions(Walking, total=False):
    """The keyword arguments of `search`."""

    weight: float
    heuristic: Heuristic | None
    limit: int | None
    closest: bool
    convention: Convention | None
    blocked: NodesLike | None
    within: int
    fewest_turns: bool
    depth: int | None
    width: int | None
    visit: Visit
    doors: DoorsLike | None


class SceneOptions(SearchOptions, total=False):
    """All that a scene's `options` may hold."""

    algorithm: AlgorithmName | SearchCode


def check_options(
    algorithm: Any = "auto",
    weight: Any = 1.0,
    heuristic: Any = None,
    moves: Any = 4,
    corners: Any = "avoid",
    limit: Any = None,
    closest: Any = False,
    unit_size: Any = 1,
    convention: Any = None,
    blocked: Any = None,
    within: Any = 0,
    fewest_turns: Any = False,
    radius: Any = 0,
    margin: Any = 0,
    depth: Any = None,
    width: Any = None,
    visit: Any = "nearest",
    doors: Any = None,
    **unknown: Any,
) -> Options:
    """Check a search's options, except a heuristic that is not a name: that needs the world."""
    if unknown:
        refuse_unknown(unknown, SceneOptions.__annotations__)
    name, own = heuristic if isinstance(heuristic, str) else None, None
    if type(algorithm) is not str and (callable(algorithm) or isinstance(algorithm, OwnSearch)):
        own, algorithm = SearchFunction(algorithm) if callable(algorithm) else algorithm, "astar"
    given = algorithm, weight, name, moves, corners, limit, closest, unit_size
    rarer = within, fewest_turns, radius, margin, depth, width, visit
    try:
        options = remembered_options(*given, *rarer)
    except TypeError:  # a list, say, cannot be a key; it gets its own message
        options = _checked(*given, *rarer)
    if blocked is not None:
        options = Options(*options[:-1], list(blocked) if hasattr(blocked, "__next__") else blocked)
    if doors is not None:
        options = options._replace(doors=doors if isinstance(doors, Doors) else Doors.among(doors))
    if own:
        options = options._replace(algorithm=own)
    if convention is not None:
        if not isinstance(convention, Convention):
            raise InputError(
                f"convention is {quoted(convention)}; give one such as pf.Convention(ties='fifo')"
            )
        options = options._replace(convention=None if convention == USUAL else convention)
    return options if heuristic is name else options._replace(heuristic=heuristic)


def _checked(
    algorithm: Any, weight: Any, heuristic: str | None, moves: Any, corners: Any, limit: Any,
    closest: Any, unit_size: Any, within: Any = 0, fewest_turns: Any = False, radius: Any = 0,
    margin: Any = 0, depth: Any = None, width: Any = None, visit: Any = "nearest",
) -> Options:  # fmt: skip
    algorithm = algorithm_name(algorithm)
    movement = check_movement(moves, corners, unit_size, radius, margin)
    if algorithm in ALGORITHM_ROWS and ALGORITHM_ROWS[algorithm].any_angle:
        movement = check_movement(8, corners)._replace(body=movement.body, any_angle=True)
    return Options(
        algorithm,
        check_weight(weight),
        None if heuristic is None else one_of("heuristic", heuristic, HEURISTICS),
        movement,
        NO_LIMIT if limit is None else min(whole_number("limit", limit, 0), NO_LIMIT),
        closest=bool(closest),
        within=whole_number("within", within, 0, 2**31),
        fewest_turns=bool(fewest_turns),
        depth=None if depth is None else whole_number("depth", depth, 0, 2**31),
        width=None if width is None else whole_number("width", width, 1, 2**31),
        visit=one_of("choice of goals to visit", visit, VISITS),
    )


remembered_options = functools.lru_cache(256, typed=True)(_checked)
