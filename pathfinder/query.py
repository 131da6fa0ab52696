"""A search's options, checked."""

from typing import Any, NamedTuple

from .errors import InputError, quoted, real_number, whole_number
from .searching.algorithms import CORNERS, HEURISTICS, algorithm_name, one_of

NO_LIMIT = 2**62


class Rule(NamedTuple):
    moves: int
    corners: str

    @property
    def sides_needed(self) -> int:
        return CORNERS.index(self.corners)

    @property
    def joins_diagonally(self) -> bool:
        """Whether it connects cells that 4 moves cannot."""
        return self == (8, "squeeze")

    @property
    def default_heuristic(self) -> str:
        return "manhattan" if self.moves == 4 else "octile"

    def __str__(self) -> str:
        return "moves=4" if self.moves == 4 else f"moves=8, corners={self.corners!r}"


class Settings(NamedTuple):
    algorithm: str
    weight: float
    heuristic: Any  # None, a name, Landmarks, a function or an array
    rule: Rule
    limit: int


def check_rule(moves: Any, corners: Any) -> Rule:
    try:
        valid = whole_number("moves", moves, 4, 8) in (4, 8)
    except InputError:
        valid = False
    if not valid:
        raise InputError(f"moves is {quoted(moves)}; give 4 or 8")
    corners = one_of("corner rule", corners, CORNERS)
    return Rule(8, corners) if moves == 8 else Rule(4, "avoid")


def check_weight(weight: Any) -> float:
    return real_number("weight", weight, 1, 100)


def check_settings(
    algorithm: Any, weight: Any, heuristic: Any, moves: Any, corners: Any, limit: Any
) -> Settings:
    return Settings(
        algorithm_name(algorithm),
        check_weight(weight),
        one_of("heuristic", heuristic, HEURISTICS) if isinstance(heuristic, str) else heuristic,
        check_rule(moves, corners),
        NO_LIMIT if limit is None else min(whole_number("limit", limit, 0), NO_LIMIT),
    )


def walking_options(options: dict[str, Any]) -> dict[str, Any]:
    """Those of a search's options that every call that walks the grid takes."""
    return {name: options[name] for name in ("moves", "corners", "unit_size") if name in options}
