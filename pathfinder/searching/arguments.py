"""The keyword arguments that the searching calls share, and the one place that checks them."""

import functools
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypedDict

import numpy as np

from ..errors import InputError, one_of, quoted, whole_number
from ..indexes.landmarks import Landmarks
from ..query import (
    HEURISTICS,
    NO_LIMIT,
    USUAL,
    Convention,
    Corners,
    HeuristicName,
    Moves,
    Options,
    Query,
    check_movement,
    check_weight,
)
from ..worlds.world import Store
from .algorithms import algorithm_name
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


class SearchOptions(TypedDict, total=False):
    """The keyword arguments of `search`."""

    weight: float
    heuristic: Heuristic | None
    moves: Moves
    corners: Corners
    limit: int | None
    closest: bool
    unit_size: int
    convention: Convention | None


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
) -> Options:
    """A heuristic that is not a name is checked once it meets the world."""
    name, own = heuristic if isinstance(heuristic, str) else None, None
    if type(algorithm) is not str and (callable(algorithm) or isinstance(algorithm, OwnSearch)):
        own, algorithm = SearchFunction(algorithm) if callable(algorithm) else algorithm, "astar"
    try:
        options = _remembered(algorithm, weight, name, moves, corners, limit, closest, unit_size)
    except TypeError:  # a list, say, cannot be a key; it gets its own message
        options = _checked(algorithm, weight, name, moves, corners, limit, closest, unit_size)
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
    closest: Any, unit_size: Any,
) -> Options:  # fmt: skip
    return Options(
        algorithm_name(algorithm),
        check_weight(weight),
        None if heuristic is None else one_of("heuristic", heuristic, HEURISTICS),
        check_movement(moves, corners, unit_size),
        NO_LIMIT if limit is None else min(whole_number("limit", limit, 0), NO_LIMIT),
        bool(closest),
    )


_remembered = functools.lru_cache(256, typed=True)(_checked)


def make_query(store: Store, start: Any, goal: Any, options: Options) -> Query:
    return Query(store.numbering.index(start, "start"), store.numbering.goals(goal), options)
