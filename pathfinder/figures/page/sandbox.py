"""The rules by which `player/search.js` searches a reader's own version of a grid."""

from typing import Any

import numpy as np

from ...kernels.square_grid import GRAIN, TYING_DIAGONAL
from ...query import NO_LIMIT, check_movement, walking_options
from ...searching.algorithms import ALGORITHM_ROWS
from ...wording import OUTCOMES, counted
from ...worlds.grid_snapshots import default_heuristic
from ..boards.grid import GridBoard
from ..draw.terrain import CostShades
from ..searches import algorithms, conventions, narration
from ..searches.options import ASKING, BODY, STEERING
from ..slides import Slide
from .boards import numbers_of
from .columns import is_listed
from .recordings import manner

_MOST_CELLS, _MOST_LINKS = 1024**2, 64
_MUD = 5  # times the cost of plain ground
_BENDS = {"manhattan": 1, "octile": TYING_DIAGONAL - 1, "chebyshev": 0, "euclidean": None}
_WAYS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}


def _is_plain(slide: Slide) -> bool:
    """Say whether the player's loop knows everything about its world and its query."""
    board, grid, options = slide.board, slide.scene.grid, slide.options
    if not (slide.runs and board.has_squares and board.count <= _MOST_CELLS) or slide.area:
        return False
    is_usual = all(
        options[name] == value for name, value in (BODY | ASKING).items() if name != "blocked"
    )
    has_whole_links = len(grid.links) <= _MOST_LINKS and all(
        link[2] % 1 == 0 for link in grid.links
    )
    is_exact = grid.costs.dtype == np.uint8 or is_listed(grid.costs)
    return is_usual and has_whole_links and is_exact and slide.runs[0].result.status != "blocked"


def _ways(options: dict[str, Any]) -> list[tuple[int, int]]:
    order = conventions.of(options).neighbours
    straight = [_WAYS[letter] for letter in (order if order not in (None, "name") else "NESW")]
    ways = (straight + [(x - y, x + y) for x, y in straight])[: options["moves"]]
    return sorted(ways, key=lambda way: way[::-1]) if order == "name" else ways


def _rule(slide: Slide, options: dict[str, Any], title: str) -> dict[str, Any] | None:
    """Return how to run a search and how to explain it, unless only the library can run it."""
    algorithm, heuristic = options["algorithm"], options.get("heuristic")
    is_named = heuristic is None or (
        isinstance(heuristic, str) and heuristic in (*_BENDS, "zero", "no-links")
    )
    if not (algorithm in algorithms.CLASSIC and is_named):
        return None
    movement, convention = check_movement(**walking_options(options)), conventions.of(options)
    limit = NO_LIMIT if options.get("limit") is None else options["limit"]
    distance = {"bend": _BENDS.get(heuristic or "", _BENDS[default_heuristic(movement)])}
    distance["usesLinks"] = heuristic != "no-links"
    return {
        "title": title,
        "manner": manner(algorithm, options, slide.board),
        "reroutes": ("never", "cheaper", "always")[ALGORITHM_ROWS[algorithm].policy.reroutes],
        "distance": distance if algorithms.uses_h(algorithm) and heuristic != "zero" else None,
        "ways": _ways(options),
        "sidesNeeded": movement.sides_needed,
        "stopsEarly": convention.goal_test == "generate",
        "limit": min(limit, 2**31),
        "opening": narration.opening_words(algorithm, slide.board),
        "closing": narration.closing_words(algorithm),
        "unreachable": f"{OUTCOMES['unreachable']}.",
        "atLimit": f"{OUTCOMES['limit']} of {counted(limit, 'expansion')}.",
    }


def sandbox(slide: Slide) -> dict[str, Any] | None:
    """Return what a reader may change, or None if the slide can only be replayed."""
    if not _is_plain(slide):
        return None
    rules = [_rule(slide, *search) for search in zip(slide.searches, slide.titles, strict=True)]
    if slide.view == "compare" and not all(rules):
        return None
    board, grid = slide.board, slide.scene.grid
    assert isinstance(board, GridBoard)
    # The menu keeps the slide's own heuristic only if the player can work that out.
    shared = slide.options | (STEERING if rules[0] is None else {})
    menu = {
        name: _rule(
            slide, algorithms.relevant(shared | {"algorithm": name}), algorithms.label(name)
        )
        for name in (algorithms.CLASSIC if slide.view == "search" else ())
    }
    plain = grid.costs[grid.costs > 0].min().item()
    blocked = [cell for cell in slide.options["blocked"] or () if cell != slide.scene.start]
    return {
        "rules": rules,
        "menu": {name: rule for name, rule in menu.items() if rule},
        "algorithm": slide.searches[0]["algorithm"] if rules[0] else None,
        "plain": plain,
        "mud": plain * _MUD,
        "mudShade": int(CostShades().shade(np.array([_MUD], np.uint8))[0, 1]),
        "diagonal": TYING_DIAGONAL,
        "grain": GRAIN,
        "blocked": numbers_of(board, blocked),
        "fences": list(numbers_of(board, grid.fences).reshape(-1, 2).T),
    }
