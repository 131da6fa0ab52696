"""The table of puzzles."""

import inspect
from typing import Any, Literal

from ..errors import one_of, refuse_unknown
from .base import Puzzle
from .hanoi import Hanoi
from .jugs import Jugs
from .sliding import Sliding

PUZZLES: dict[str, type[Puzzle]] = {kind.kind: kind for kind in (Sliding, Hanoi, Jugs)}


def puzzle(kind: Literal["sliding", "hanoi", "jugs"], *values: Any, **settings: Any) -> Puzzle:
    """Return a built-in problem, for `search`, `Search`, `trace`, `compare` or a `Scene`.

    sliding  start lists the tiles row by row, with 0 for the blank. The board is square unless
             width is given, and the goal is 1, 2, … with the blank last unless goal is given.
    hanoi    discs and pegs are 3 by default. start and goal list each peg's discs from the bottom
             up, and by default all go from the first peg to the last.
    jugs     capacities is [4, 3] by default. goal is an amount that any jug may hold, 2 by default,
             or a list of one for each. start is such a list. With tap=False, water is only poured.

    >>> import pathfinder as pf
    >>> pf.search(pf.puzzle("sliding", start=[1, 2, 3, 4, 5, 6, 0, 7, 8])).actions
    ['right', 'right']
    """
    made = PUZZLES[one_of("puzzle", kind, tuple(PUZZLES))]
    refuse_unknown(settings, inspect.signature(made).parameters)
    return made(*values, **settings)
