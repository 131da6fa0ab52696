"""The keys that set a search, in a scene, a lesson's page, a preset or a script."""

from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, WithJsonSchema

from ..errors import InputError, one_of, quoted
from ..query import (
    CORNERS,
    GOAL_TESTS,
    HEURISTICS,
    TIES,
    VISITS,
    Convention,
    check_movement,
    check_neighbours,
    check_weight,
)
from ..searching.algorithms import ALGORITHM_ROWS, algorithm_name
from .key_types import Blocked, Length, Side, choice
from .yaml_file import Model


def _heuristic(name: Any) -> str:
    if isinstance(name, str) and name.lower().endswith(".py"):
        raise InputError(f"a file cannot load code; run with --heuristic {quoted(name)} instead")
    return one_of("heuristic", name, HEURISTICS)


Moves = Annotated[
    int,
    AfterValidator(lambda moves: check_movement(moves, "avoid").moves),
    WithJsonSchema({"enum": [4, 8]}),
]
Weight = Annotated[
    float,
    AfterValidator(check_weight),
    WithJsonSchema({"type": "number", "minimum": 1, "maximum": 100}),
]
AlgorithmName: Any = choice("algorithm", ("auto", *ALGORITHM_ROWS), algorithm_name)
HeuristicName: Any = choice("heuristic", HEURISTICS, _heuristic)
CornersName: Any = choice("corner rule", CORNERS)
TiesName: Any = choice("rule for ties", TIES)
VisitName: Any = choice("choice of goals to visit", VISITS)
GoalTestName: Any = choice("goal test", GOAL_TESTS)
Neighbours = Annotated[Any, BeforeValidator(check_neighbours), WithJsonSchema({"type": "string"})]


class ConventionKeys(Model):
    """A course's own rules, where textbooks differ."""

    ties: TiesName = "deeper"
    neighbours: Neighbours = Field(None, description="The letters of NESW in any order, or name.")
    goal_test: GoalTestName = "expand"
    reopen: bool = Field(False, description="A cheaper route reopens an expanded node.")


ConventionKey = Annotated[ConventionKeys, AfterValidator(lambda keys: Convention(**keys.given()))]


class Contender(Model):
    """One search of a comparison."""

    algorithm: AlgorithmName = "auto"
    weight: Weight = Field(1.0, description="Multiplies the heuristic of astar.")
    heuristic: HeuristicName = Field(None, description="Manhattan with 4 moves, octile with 8.")
    convention: ConventionKey | None = None
    depth: int | None = Field(
        None, ge=0, le=2**31, description="The most moves, for depth-limited."
    )
    width: int | None = Field(None, ge=1, le=2**31, description="The nodes a level, for beam.")

    def given(self) -> dict[str, Any]:
        """Return the keys as keyword arguments of `search`."""
        return {name: value for name, value in self if name in self.model_fields_set}


class SearchKeys(Contender):
    """The settings of a search."""

    moves: Moves = 4
    corners: CornersName = "avoid"
    limit: int | None = Field(None, ge=0, description="Give up after this many expansions.")
    closest: bool = Field(False, description="Go as near as possible to a goal out of reach.")
    unit_size: Side = Field(1, description="The side of a square unit, in cells.")
    radius: Length = Field(0, description="Of a round unit, in cells.")
    margin: Length = Field(0, description="Beyond the radius, where cells cost more.")
    blocked: Blocked = Field(None, description="Cells or nodes that are walls for this search.")
    within: int = Field(0, ge=0, le=2**31, description="Stop this many moves from a goal.")
    fewest_turns: bool = Field(False, description="Of the cheapest paths, the straightest.")
    visit: VisitName = Field("nearest", description="Which goals: the nearest, all or none.")
