"""The keys of a scene file. The published JSON Schema is generated from these models."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field, WithJsonSchema, model_validator

from ..errors import InputError, quoted
from ..puzzles.kinds import PUZZLES
from ..worlds.hexes import HEX_LAYOUTS
from ..worlds.limits import MAX_AGENTS
from .decimals import DECIMAL_MARKS
from .draft import THIN_WALLS
from .entity_schema import MOST_ENTITIES, AnyEntity, ChallengeKeys
from .generators import GENERATORS
from .headings import HEADINGS
from .key_types import ANY_NAME, NAME, CellKey, Cost, NodeKey, NodesKey, Side, choice, one_or_more
from .search_schema import Contender, SearchKeys, VisitName
from .yaml_file import Model

VERSION = 2

KindName: Any = choice("kind of grid", tuple(GENERATORS))
HexName: Any = choice("hex layout", HEX_LAYOUTS)
ThinWallsName: Any = choice("kind of thin wall", THIN_WALLS)
TableName: Any = choice("kind of table", ("grid", "edges", "matrix"))
DecimalName: Any = choice("decimal mark", DECIMAL_MARKS)
HeadingsName: Any = choice("kind of headings", HEADINGS)
NumberType: Any = choice("type", ("uint8", "float32", "float64"))
PuzzleName: Any = choice("puzzle", tuple(PUZZLES))


def _step(value: Any) -> int | str:
    if str(value).lower() == "end":
        return "end"
    if not (str(value).isascii() and str(value).isdigit() and len(str(value)) < 11):
        raise InputError(f"the step is {quoted(value)}; give a whole number, or end")
    return int(value)


_STEP = {"anyOf": [{"type": "integer", "minimum": 0}, {"const": "end"}]}
Step = Annotated[Any, BeforeValidator(_step), WithJsonSchema(_STEP)]
_EXTRAS = "tree", "table", "truth", "difference", "edits"
_MODES = "squad", "collisions", "scout", "carving", "wires", "reversed"
Shown: Any = choice("thing to show", (*_EXTRAS, *_MODES))


class Choice(Model):
    """One answer that the reader can pick."""

    text: str
    objection: str = Field("", description="Why it is wrong. The right one has none.")


class Stop(Model):
    """One page of a lesson. What it leaves out is as in the scene, and not as in the last stop."""

    caption: str
    step: Step = Field(None, description="Pause after this step. Without it, the replay plays.")
    answer: str | None = Field(
        None, description="Asks for a click on the node that is taken next, and then says this."
    )
    choices: list[Choice] = Field(
        [], min_length=2, max_length=5, description="In place of a click."
    )
    search: SearchKeys | None = None
    compare: list[Contender] = Field([], min_length=2, max_length=6)
    show: Annotated[list[Shown], BeforeValidator(one_or_more)] = Field([])

    @model_validator(mode="after")
    def _can_ask(self) -> "Stop":
        if self.choices:
            if self.answer is None or all(one.objection for one in self.choices):
                raise InputError("choices need an answer, and one with no objection; add those")
        elif self.answer is not None and (self.compare or not isinstance(self.step, int)):
            raise InputError(
                "a stop with an answer asks about one search; give it a step number, and no compare"
            )
        return self

    def given(self) -> dict[str, Any]:
        keys = {name: value for name, value in self if name in self.model_fields_set}
        keys |= {"search": self.search and self.search.given()}
        keys |= {"compare": tuple(entry.given() for entry in self.compare)}
        keys |= {"choices": [one.given() for one in self.choices]}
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


_EDGE = {"type": "array", "prefixItems": [ANY_NAME, ANY_NAME, {"type": "number", "minimum": 0}]}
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
Word = Annotated[str | None, WithJsonSchema(NAME)]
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
    entities: list[AnyEntity] = Field([], max_length=MOST_ENTITIES)
    challenge: ChallengeKeys | None = None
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
