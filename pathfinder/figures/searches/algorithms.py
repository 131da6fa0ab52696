"""The library's table of algorithms, in the forms that the app shows."""

import math
from typing import Any

from ...kernels.policy import LEAST_H
from ...scene import Scene
from ...searching import algorithms as table
from ...searching.algorithms import ALGORITHM_ROWS, PRACTICAL, AlgorithmRow, own_row
from ...searching.promises import is_exact
from ...wording import excess, extra_cost
from ..boards.board import Board, Ranking
from . import conventions

_MAIN = (name for name in PRACTICAL if not ALGORITHM_ROWS[name].is_variant)
NAMES = tuple(dict.fromkeys((*_MAIN, "auto", *ALGORITHM_ROWS)))  # those for study come later
USUAL = "astar"  # where a scene names none, or only a heuristic is given
NOT_A_SANDBOX = "This is not a sandbox: the code can do anything that you can."
CLASSIC = table.CLASSIC  # these are offered first, and compared where a scene names no others


def is_own(algorithm: Any) -> bool:
    """Whether it is a user's search, or the name of one. Every function here takes those too."""
    return algorithm not in NAMES


def is_own_heuristic(heuristic: Any) -> bool:
    return not isinstance(heuristic, str | None)


def runs_own_code(options: dict[str, Any]) -> bool:
    return is_own(options.get("algorithm", USUAL)) or is_own_heuristic(options.get("heuristic"))


def _row(algorithm: Any) -> AlgorithmRow:
    return ALGORITHM_ROWS.get(algorithm) or own_row(str(algorithm))


def label(algorithm: Any) -> str:
    return "Auto" if picks_another(algorithm) else _row(algorithm).label


def summary(algorithm: Any) -> str:
    if picks_another(algorithm):
        return "Picks the fastest algorithm that is sure to find a cheapest path."
    return _row(algorithm).summary


def picks_another(algorithm: Any) -> bool:
    """Whether it only chooses an algorithm, and so has no pseudocode of its own."""
    return algorithm == "auto"


def takes_weight(algorithm: Any) -> bool:
    return algorithm in ALGORITHM_ROWS and ALGORITHM_ROWS[algorithm].weighted


def bound_of(algorithm: Any) -> str | None:
    """The setting that bounds it, if it has one: depth or width."""
    return ALGORITHM_ROWS[algorithm].bounded_by if algorithm in ALGORITHM_ROWS else None


def drops(algorithm: Any) -> bool:
    return algorithm in ALGORITHM_ROWS and ALGORITHM_ROWS[algorithm].drops


def is_any_angle(algorithm: Any) -> bool:
    return algorithm in ALGORITHM_ROWS and ALGORITHM_ROWS[algorithm].any_angle


def _steering(algorithm: Any) -> str:
    return "exact" if picks_another(algorithm) else _row(algorithm).steering


def follows_any_h(algorithm: Any) -> bool:
    return _steering(algorithm) == "chosen"


def takes_heuristic(algorithm: str) -> bool:
    return _steering(algorithm) in ("chosen", "exact")


def uses_h(algorithm: str) -> bool:
    """Whether its order depends on an h, chosen or not."""
    return _steering(algorithm) != "none"


def follows(algorithm: str) -> frozenset[str]:
    """The parts of a convention that change what it does."""
    if picks_another(algorithm):  # it promises a cheapest path
        return ALGORITHM_ROWS[USUAL].follows - {"goal_test"}
    if is_own(algorithm):  # the rest is up to its code
        return frozenset({"neighbours", "goal_test"})
    return _row(algorithm).follows


def ranking(algorithm: str) -> Ranking:
    """The number that is shown first, for an algorithm that has run."""
    if _row(algorithm).policy.takes == LEAST_H:
        return "h"
    return "f" if uses_h(algorithm) else "g"


def reworded(text: str, board: Board) -> str:
    """The library's own words, which speak of cells, for any world. Never for a user's text."""
    return text if board.has_cells else text.replace("cell", board.noun)


def relevant(options: dict[str, Any]) -> dict[str, Any]:
    """Without the settings that the algorithm ignores, and with the moves that it makes."""
    algorithm, exact = options["algorithm"], is_exact(options.get("heuristic"))
    steered = exact if _steering(algorithm) == "exact" else takes_heuristic(algorithm)
    convention = conventions.only(options.get("convention"), follows(algorithm))
    used = {"weight": takes_weight(algorithm), "heuristic": steered, "convention": bool(convention)}
    used |= {setting: bound_of(algorithm) == setting for setting in ("depth", "width")}
    options = (
        options | {"convention": convention} | ({"moves": 8} if is_any_angle(algorithm) else {})
    )
    return {name: value for name, value in options.items() if used.get(name, True)}


def against_least(algorithm: Any, cost: float, least: float) -> str:
    """`least` is that of a path from cell to cell, which straight lines can beat."""
    if least == math.inf:  # it is too much work to find
        return ""
    if not is_any_angle(algorithm) or (share := excess(cost, least)) is None or share > 0:
        extra = extra_cost(cost, least)
        return f"{extra} cost" if extra.endswith("%") else extra
    return f"{extra_cost(cost, least)[1:]} shorter than A*" if share else "as short as A*"


def part_of_path(algorithm: Any) -> str:
    """What a path's length is counted in. A step is always one of the search."""
    return "line" if is_any_angle(algorithm) else "move"


def times(weight: float) -> str:
    return "" if weight == 1 else f"{weight:g} × "


def letters(algorithm: str, weight: float) -> dict[str, str]:
    """The numbers that it keeps for each node, and what each is."""
    is_two_way = _row(algorithm).is_two_way
    meanings = {
        "g": f"the cost so far, from {'its own end' if is_two_way else 'the start'}",
        "h": "a guess at the cost left to the goal",
        "f": f"g + {times(weight)}h",
    }
    return {letter: meanings[letter] for letter in "ghf"[: "ghf".index(ranking(algorithm)) + 1]}


def named_by_label(text: str, algorithm: Any) -> str:
    """The library's refusals begin with the name that a caller would type."""
    name, _, rest = text.partition(" ")
    return f"{label(algorithm)} {rest}" if name == algorithm else text


def heuristic_labels(board: Board, scene: Scene, options: dict[str, Any]) -> dict[Any, str]:
    """The built-in heuristics that can be chosen, with their labels."""
    choices: dict[Any, str] = board.heuristics(scene, options)
    if is_any_angle(options["algorithm"]):
        choices[None] = "Euclidean (default)"
    for each in (options, *scene.compare):  # a file or a flag may name any other
        if isinstance(name := each.get("heuristic"), str):
            choices.setdefault(name, name.capitalize())
    return choices


def own_label(heuristic: Any) -> str:
    return getattr(heuristic, "name", "Your own")
