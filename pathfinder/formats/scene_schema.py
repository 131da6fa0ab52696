"""The keys of a scene file. The published JSON Schema is generated from these models."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, WithJsonSchema, model_validator

from ..errors import InputError, one_of, quoted
from ..puzzles.kinds import PUZZLES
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
from ..worlds.hexes import HEX_LAYOUTS
from ..worlds.limits import MAX_AGENTS, MAX_COST, MAX_SIDE
from .decimals import DECIMAL_MARKS
from .draft import THIN_WALLS
from .generators import GENERATORS
from .headings import HEADINGS
from .yaml_file import Model

VERSION = 2


def choice(what: str, names: tuple[str, ...], check: Callable[[Any], str] | None = None) -> Any:
    """Return the type of a name from a list, in any case."""
    validator = BeforeValidator(check or partial(one_of, what, choices=names))
    return Annotated[Any, validator, WithJsonSchema({"enum": list(names)})]


def as_cell(value: Any) -> tuple[int, int]:
    try:
        x, y = value.strip("()").split(",") if isinstance(value, str) else list(value)
        return int(str(x)), int(str(y))
    except (TypeError, ValueError):
        raise InputError(f"{quoted(value)} is not a cell; write [x, y], such as [3, 4]") from None


def as_cells(value: Any) -> list[tuple[int, int]]:
    several = isinstance(value, list | tuple) and value and isinstance(value[0], list | tuple)
    return [as_cell(cell) for cell in (value if several else [value])]


def _nodes_as_written(value: Any) -> tuple[Any, ...]:
    """Return cells, or the names of a graph's nodes."""
    if not isinstance(value, list | tuple):
        raise InputError(f"{quoted(value)} is not a list; write [[3, 4], [5, 4]], or [A, B]")
    return tuple(map(_node_as_written, value))


def _node_as_written(value: Any) -> Any:
    """Return a cell or a graph's tuple for a list. The world checks it."""
    if not isinstance(value, list | tuple):
        return value
    try:
        return as_cell(value)
    except InputError:
        return tuple(map(_node_as_written, value))


def _heuristic(name: Any) -> str:
    if isinstance(name, str) and name.lower().endswith(".py"):
        raise InputError(f"a file cannot load code; run with --heuristic {quoted(name)} instead")
    return one_of("heuristic", name, HEURISTICS)


_CELL = {"type": "array", "items": {"type": "integer", "minimum": 0}, "minItems": 2, "maxItems": 2}
CellKey = Annotated[Any, BeforeValidator(as_cell), WithJsonSchema(_CELL)]
CellsKey = Annotated[
    Any,
    BeforeValidator(as_cells),
    WithJsonSchema({"anyOf": [_CELL, {"type": "array", "items": _CELL, "minItems": 1}]}),
]
_NAME = {"type": ["string", "integer"]}
_ANY_NAME = {"type": ["string", "integer", "array"]}  # an array is a tuple
_NODE = {"anyOf": [_CELL, _ANY_NAME]}
# A cell or a graph's node: which, is known only once the world has been read.
NodeKey = Annotated[Any, WithJsonSchema(_NODE)]
NodesKey = Annotated[
    Any, WithJsonSchema({"anyOf": [_CELL, _NAME, {"type": "array", "items": _NODE, "minItems": 1}]})
]
Blocked = Annotated[
    Any, BeforeValidator(_nodes_as_written), WithJsonSchema({"type": "array", "items": _NODE})
]
Side = Annotated[int, Field(ge=1, le=MAX_SIDE)]
Cost = Annotated[float, Field(ge=0, le=MAX_COST)]
Length = Annotated[float, Field(ge=0, le=MAX_SIDE)]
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
KindName: Any = choice("kind of grid", tuple(GENERATORS))
HexName: Any = choice("hex layout", HEX_LAYOUTS)
ThinWallsName: Any = choice("kind of thin wall", THIN_WALLS)
TableName: Any = choice("kind of table", ("grid", "edges", "matrix"))
DecimalName: Any = choice("decimal mark", DECIMAL_MARKS)
HeadingsName: Any = choice("kind of headings", HEADINGS)
NumberType: Any = choice("type", ("uint8", "float32", "float64"))
TiesName: Any = choice("rule for ties", TIES)
VisitName: Any = choice("choice of goals to visit", VISITS)
PuzzleName: Any = choice("puzzle", tuple(PUZZLES))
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


def _step(value: Any) -> int | str:
    if str(value).lower() == "end":
        return "end"
    if not (str(value).isascii() and str(value).isdigit() and len(str(value)) < 11):
        raise InputError(f"the step is {quoted(value)}; give a whole number, or end")
    return int(value)


def one_or_more(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


_STEP = {"anyOf": [{"type": "integer", "minimum": 0}, {"const": "end"}]}
Step = Annotated[Any, BeforeValidator(_step), WithJsonSchema(_STEP)]
Shown: Any = choice(
    "thing to show", ("tree", "truth", "difference", "squad", "collisions", "scout", "edits")
)


class Stop(Model):
    """One page of a lesson. What it leaves out is as in the scene, and not as in the last stop."""

    caption: str
    step: Step = Field(None, description="Pause after this step. Without it, the replay plays.")
    answer: str | None = Field(
        None, description="Asks for a click on the node that is taken next, and then says this."
    )
    search: SearchKeys | None = None
    compare: list[Contender] = Field([], min_length=2, max_length=6)
    show: Annotated[list[Shown], BeforeValidator(one_or_more)] = Field([])

    @model_validator(mode="after")
    def _can_ask(self) -> "Stop":
        if self.answer is not None and (self.compare or not isinstance(self.step, int)):
            raise InputError(
                "a stop with an answer asks about one search; give it a step number, and no compare"
            )
        return self

    def given(self) -> dict[str, Any]:
        keys = {name: value for name, value in self if name in self.model_fields_set}
        keys |= {"search": self.search and self.search.given()}
        keys |= {"compare": tuple(entry.given() for entry in self.compare)}
        return {name: value for name, value in keys.items() if value not in (None, (), [])}


class GenerateKeys(Model):
    """A seeded grid."""

    kind: KindName
    width: Side = 41
    height: Side = 41
    density: float | None = Field(None, ge=0, le=1, description="For walls, terrain and caves.")
    seed: int = Field(0, ge=0)


class RoadKeys(Model):
    """A seeded road network."""

    towns: int = Field(12, ge=2, le=50)
    seed: int = Field(0, ge=0)


def as_state(value: Any, is_number: bool = False) -> Any:
    """Return lists of whole numbers. Text that stands alone, such as 012345678, stays text."""
    if isinstance(value, list | tuple):
        return [as_state(part, True) for part in value]
    return int(value) if is_number and str(value).isdecimal() and len(str(value)) < 20 else value


State = Annotated[
    Any,
    BeforeValidator(lambda value: as_state(value)),
    WithJsonSchema({"type": ["array", "string", "integer"]}),
]


class PuzzleKeys(Model):
    """A puzzle, with the arguments of `pathfinder.puzzle`."""

    kind: PuzzleName
    start: State = None
    goal: State = None
    width: int | None = Field(None, description="Of a sliding puzzle that is not square.")
    discs: int | None = None
    pegs: int | None = None
    capacities: list[int] | None = Field(None, description="Of the jugs.")
    tap: bool = Field(True, description="Whether jugs can be filled and emptied.")

    def given(self) -> dict[str, Any]:
        return {name: value for name, value in self if name in self.model_fields_set}


class PackedCosts(Model):
    """A little-endian number a cell, row by row, packed with zlib and base64."""

    width: Side
    height: Side
    type: NumberType = "uint8"
    zlib: str


class FenceKeys(Model):
    """A thin wall between two cells that share a side."""

    source: CellKey = Field(alias="from")
    to: CellKey
    one_way: bool = Field(False, description="It applies only in this direction.")


class LinkKeys(FenceKeys):
    """A step between any two cells, such as stairs."""

    cost: Cost = Field(1, description="The whole price of the step.")


def _passage(value: Any) -> Any:
    """Accept a list too: [from, to], or [from, to, cost]."""
    is_short = isinstance(value, list) and len(value) in (2, 3)
    return dict(zip(("from", "to", "cost"), value, strict=False)) if is_short else value


class AgentKeys(Model):
    """A unit that must keep out of the others' way. No two share a start, or a goal."""

    start: NodeKey
    goal: NodeKey


class FrameKeys(Model):
    """Metres a cell, and the x, y and yaw of the bottom-left corner."""

    resolution: float = Field(gt=0)
    origin: tuple[float, float, float] = (0, 0, 0)


class NodeKeys(Model):
    """Where a node is, with y upwards, and its heuristic value for this scene's goal."""

    name: NodeKey = Field(None, description="For a node in a list. [3, 4] is a tuple.")
    at: tuple[float, float] | None = None
    h: float | None = Field(None, ge=0)


def _kept(name: Any) -> Any:
    """Keep a node that is called null, which would be left out as a key with that value is."""
    return str(name) if name in ("", "~", "null", "Null", "NULL") else name


def _nodes(value: Any) -> Any:
    """Accept a list, whose nodes go by their places, and a name with nothing after it."""
    if isinstance(value, list):
        entries = (entry if isinstance(entry, dict) else {"name": _kept(entry)} for entry in value)
        return dict(enumerate(entries))
    if not isinstance(value, dict):
        return value
    return {name: {} if keys in ("", "~", "null") else keys for name, keys in value.items()}


def _edge(value: Any) -> Any:
    if not isinstance(value, list) or len(value) not in (2, 3):
        raise InputError(f"{quoted(value)} is not an edge; write [a, b, cost], such as [A, B, 4]")
    a, b, cost = [*value, 1][:3]
    return [a, b, "inf" if cost in (".inf", ".Inf", ".INF") else cost]


_EDGE = {"type": "array", "prefixItems": [_ANY_NAME, _ANY_NAME, {"type": "number", "minimum": 0}]}
Edge = Annotated[
    tuple[Any, Any, Annotated[float, Field(allow_inf_nan=True)]],
    BeforeValidator(_edge),
    WithJsonSchema(_EDGE | {"minItems": 2, "maxItems": 3}),
]


class GraphKeys(Model):
    """Named nodes, and edges of the form [a, b, cost]. The cost is 1 if it is left out."""

    nodes: Annotated[dict[Any, NodeKeys], BeforeValidator(_nodes)] = Field({})
    edges: list[Edge] = Field([])
    directed: bool = False
    h_for: NodesKey = Field(None, description="The goal of the h values, if it is not the scene's.")


_WALL = {"type": ["string", "number"]}
Word = Annotated[str | None, WithJsonSchema(_NAME)]
Walls = Annotated[
    tuple[str, ...] | None,
    BeforeValidator(one_or_more),
    WithJsonSchema({"anyOf": [_WALL, {"type": "array", "items": _WALL}]}),
]


class MapKeys(Model):
    """How to read another program's map."""

    walls: Walls = Field(None, description="The layers that mark walls, or a table's values.")
    thin_walls: ThinWallsName = Field(None, description="What a Tiled map's thin walls become.")
    level: Word = Field(None, description="A level of an LDtk project, by name or number.")
    table: TableName = Field(None, description="What a table holds.")
    ends: Walls = Field(None, description="The two columns that hold the ends of each edge.")
    cost: Word = Field(None, description="The column or attribute that holds each edge's cost.")
    headings: HeadingsName = Field(None, description="Which lines of a CSV are not costs.")
    decimal: DecimalName = Field(None, description="A table's decimal mark.")
    unknown: Word = Field(None, description="Unknown cells of a ROS map: wall, open or a cost.")
    grey_costs: bool = Field(False, description="Read an image's greys as costs.")
    raw_costs: bool = Field(False, description="Read an image's numbers as the costs themselves.")
    directed: bool | None = Field(None, description="Whether a table's edges are one-way.")
    count: int | None = Field(None, ge=1, description="Take only this many of the file's agents.")

    def settings(self) -> dict[str, Any]:
        """Return the keys that were given, as arguments of `load`."""
        given = {key: getattr(self, key) for key in MapKeys.model_fields}
        kept = {key: v for key, v in given.items() if v not in (None, False, "", (), ("",))}
        return kept if self.directed is None else kept | {"directed": self.directed}


class ArtKeys(MapKeys):
    """A level or a picture that the app shows under the scene's own cells, and how to read it."""

    file: str = Field(description="Relative to this file.")


class SceneFile(MapKeys):
    """A Pathfinder scene. Give one of map, generate, file, costs, graph, roads and puzzle."""

    version: int = Field(VERSION, ge=1, le=VERSION)
    name: str | None = None
    description: str = ""
    map: str | None = Field(None, description="Rows of # (wall), . (cost 1), 1 to 9, S and G.")
    legend: dict[str, Cost] = Field(
        {}, description="Costs of further characters in the map or the file."
    )
    generate: GenerateKeys | None = None
    file: str | None = Field(None, description="Any map or scene, relative to this file.")
    costs: PackedCosts | None = None
    graph: GraphKeys | None = None
    roads: RoadKeys | None = None
    puzzle: PuzzleKeys | None = None
    hex: HexName = Field(None, description="Makes the cells hexes, and says which lines shift.")
    links: list[Annotated[LinkKeys, BeforeValidator(_passage)]] = Field([])
    fences: list[Annotated[FenceKeys, BeforeValidator(_passage)]] = Field([])
    start: NodeKey = Field(None, description="[x, y], from the top left, or a node.")
    goal: NodesKey = Field(None, description="The same, or a list of them for the nearest.")
    visit: VisitName = Field(
        "nearest", description="With all, every goal is visited, in any order."
    )
    agents: list[AgentKeys] = Field([], max_length=MAX_AGENTS)
    search: SearchKeys | None = None
    compare: list[Contender] = Field([], min_length=2, max_length=6)
    range: Cost | None = Field(None, description="Shows what the start can reach for this cost.")
    stops: list[Stop] = Field([], max_length=200, description="The pages of a lesson.")
    frame: FrameKeys | None = None
    art: ArtKeys | None = None


class Preset(Model):
    label: str
    search: Contender


class PresetsFile(Model):
    presets: dict[str, Preset]


def json_schema() -> dict[str, Any]:
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema"
    } | SceneFile.model_json_schema()
