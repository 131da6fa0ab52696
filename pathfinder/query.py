"""A question for a search, once it has been checked. Nothing downstream checks it again."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypedDict, get_args

import numpy as np

from .doors import Doors
from .errors import InputError, one_of, quoted, real_number, refuse_unknown, squashed, whole_number

Moves = Literal[4, 8]
Corners = Literal["squeeze", "cut", "avoid"]  # by the open side cells that a diagonal needs
HeuristicName = Literal[
    "manhattan", "octile", "euclidean", "chebyshev", "zero", "landmarks", "perfect", "no-links",
    "misplaced", "linear-conflict", "pattern-databases",
]  # fmt: skip
Visit = Literal["nearest", "all", "none"]  # of the goals
Ties = Literal["deeper", "shallower", "fifo", "lifo", "name"]
GoalTest = Literal["expand", "generate"]
TIES: tuple[Ties, ...] = get_args(Ties)
GOAL_TESTS: tuple[GoalTest, ...] = get_args(GoalTest)
CORNERS: tuple[Corners, ...] = get_args(Corners)
HEURISTICS: tuple[HeuristicName, ...] = get_args(HeuristicName)
FOR_TILES = HEURISTICS[-3:]
VISITS: tuple[Visit, ...] = get_args(Visit)
NO_LIMIT, NO_GOAL = 2**62, 0
MAX_SIDE = 16_384  # of a grid, and so of a unit


class Walking(TypedDict, total=False):
    """The keyword arguments of `search` that say how a unit moves on a grid."""

    moves: Moves
    corners: Corners
    unit_size: int
    radius: float
    margin: float


class Body(NamedTuple):
    """A square of cells, or a disc that keeps a margin from the walls. By default, a point."""

    size: int = 1
    radius: float = 0
    margin: float = 0

    @property
    def is_round(self) -> bool:
        return bool(self.radius or self.margin)

    @property
    def option(self) -> str:
        """The one that makes it more than a point."""
        if self.size > 1:
            return "unit_size"
        return "radius" if self.radius else "margin" if self.margin else ""


class Movement(NamedTuple):
    """How a unit moves on a grid. A graph or a hex grid has only the default."""

    moves: int = 4
    corners: str = "avoid"
    body: Body = Body()
    any_angle: bool = False  # in straight lines between cells, whose lengths are not whole

    @property
    def steps(self) -> "Movement":
        """The same steps, for a unit of one cell."""
        return Movement(self.moves, self.corners)

    @property
    def options(self) -> dict[str, Any]:
        """The keyword arguments of `search` that ask for it."""
        size, radius, margin = self.body
        steps = {"moves": self.moves, "corners": self.corners}
        return steps | {"unit_size": size, "radius": radius, "margin": margin}

    @property
    def first_option(self) -> str:
        """Of those that make it other than the default, as a user would write it."""
        if self.any_angle:
            return "theta"
        return "moves=8" if self.moves == 8 else self.body.option

    @property
    def sides_needed(self) -> int:
        return CORNERS.index(self.corners)

    @property
    def joins_diagonally(self) -> bool:
        """Whether it connects cells that 4 moves cannot."""
        return self.moves == 8 and self.corners == "squeeze"

    def __str__(self) -> str:
        return "moves=4" if self.moves == 4 else f"moves=8, corners={self.corners!r}"


@dataclass(frozen=True)
class Convention:
    """The details in which textbooks differ, and on which a worked example depends.

    ties        which of two equal nodes goes first: the larger g ("deeper"), the smaller g
                ("shallower"), the older ("fifo"), the newer ("lifo"), or the first by "name". An
                improved entry counts as new. On a grid, names go by y * width + x.
    neighbours  the order in which they are tried: the letters of "NESW" in any order, or "name".
    goal_test   whether a search stops when it is about to "expand" a goal, or can "generate" one.
    reopen      whether a cheaper route puts an expanded node back in the frontier.

    >>> Convention(ties="FIFO").ties
    'fifo'
    """

    ties: Ties = "deeper"
    neighbours: str | None = None
    goal_test: GoalTest = "expand"
    reopen: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.reopen, bool | np.bool_):
            raise InputError(f"reopen is {quoted(self.reopen)}; give True or False")
        vars(self).update(
            ties=one_of("rule for ties", self.ties, TIES),
            neighbours=None if self.neighbours is None else check_neighbours(self.neighbours),
            goal_test=one_of("goal test", self.goal_test, GOAL_TESTS),
            reopen=bool(self.reopen),
        )


USUAL = Convention()


def departures(convention: Convention | None) -> dict[str, Any]:
    """Return the parts of a convention that are not the usual ones."""
    parts = vars(convention or USUAL).items()
    return {name: value for name, value in parts if value != getattr(USUAL, name)}


def check_neighbours(order: Any) -> str:
    letters = squashed(order).replace(",", "").upper() if isinstance(order, str) else ""
    if letters != "NAME" and sorted(letters) != sorted("NESW"):
        raise InputError(
            f"neighbours is {quoted(order)}; give the letters of NESW in any order, or name"
        )
    return "name" if letters == "NAME" else letters


class Options(NamedTuple):
    algorithm: Any = "auto"  # a name, or an OwnSearch
    weight: float = 1.0
    heuristic: Any = None  # or a name, Landmarks, a function, a mapping or an array
    movement: Movement = Movement()
    limit: int = NO_LIMIT
    convention: Convention | None = None  # None for the usual one
    fewest_turns: bool = False
    depth: int | None = None
    width: int | None = None
    visit: str = "nearest"
    doors: Doors | None = None
    # These four are last, as a query is made plain, without them, before it is searched.
    off_map: tuple[tuple[int, int], ...] = ()  # goals that only `closest` can make use of
    closest: bool = False
    within: int = 0
    blocked: Any = None  # nodes, as the user gave them


class Query(NamedTuple):
    start: int  # a node's number
    goals: int | np.ndarray  # one, or several in ascending order; NO_GOAL for a problem too
    options: Options


def check_movement(
    moves: Any = 4, corners: Any = "avoid", unit_size: Any = 1, radius: Any = 0, margin: Any = 0
) -> Movement:
    try:
        valid = whole_number("moves", moves, 4, 8) in (4, 8)
    except InputError:
        valid = False
    if not valid:
        raise InputError(f"moves is {quoted(moves)}; give 4 or 8, or leave it out for hexes")
    corners = one_of("corner rule", corners, CORNERS)
    size = whole_number("unit_size", unit_size, 1, MAX_SIDE)
    body = Body(
        size, real_number("radius", radius, 0, MAX_SIDE), real_number("margin", margin, 0, MAX_SIDE)
    )
    if size > 1 and body.is_round:
        raise InputError(
            "unit_size is for a square unit, and radius and margin are for a round one; give one"
        )
    return Movement(8, corners, body) if moves == 8 else Movement(4, "avoid", body)


def walking_movement(walking: Mapping[str, Any]) -> Movement:
    """Check the keyword arguments of a call that takes only those of `Walking`."""
    refuse_unknown(walking, Walking.__annotations__)
    return check_movement(**walking)


def check_weight(weight: Any) -> float:
    return real_number("weight", weight, 1, 100)


def walking_options(options: dict[str, Any]) -> dict[str, Any]:
    """Return those of a search's keyword arguments that every call that walks a world takes."""
    return {name: options[name] for name in Walking.__annotations__ if name in options}


def problem_options(options: dict[str, Any]) -> dict[str, Any]:
    """Return those that say what is asked, and not how. With them `auto` finds the least cost."""
    names = "blocked", "within", "closest", "visit", "doors"
    asked = {name: options[name] for name in names if name in options}
    return walking_options(options) | asked


def has_states(options: Mapping[str, Any]) -> bool:
    """Say whether a search of a world with these options is of states, and not of its nodes."""
    return options.get("visit") == "all" or bool(options.get("doors"))
