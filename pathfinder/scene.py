"""A world with its endpoints and search settings."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from typing_extensions import TypeVar

from .doors import Doors
from .errors import InputError, quoted
from .frames import PixelFrame, WorldFrame
from .grid import Grid
from .query import Movement, has_states
from .searching.arguments import check_options
from .searching.questions import UNSET, problem_of
from .worlds.agent_ends import Agents, checked_agents
from .worlds.cells import Cell
from .worlds.graphs import GraphStore
from .worlds.nodes import Nodes
from .worlds.problems.shapes import reader_of
from .worlds.world import World, store_of

if TYPE_CHECKING:
    from .graph import Graph

    class _EitherWorld(World[Any, Any, Any]):
        """The first base, so that a path is not taken for a grid's."""

    class GridOrGraph(_EitherWorld, Grid, Graph):  # type: ignore[misc]
        """The type of a world from a file, with the attributes of both kinds.

        Only the file knows which it is. A union would make users test that before `grid.costs`.
        """

    class _EitherFrame(WorldFrame, PixelFrame):
        """Likewise for a frame."""

    AnyFrame = _EitherFrame | Any
else:
    GridOrGraph, AnyFrame = World, WorldFrame | PixelFrame

# `| Any` keeps the checks on the first type, and lets a Grid, a Graph or a node's name pass too.
Kind = TypeVar("Kind", bound=World[Any, Any, Any], covariant=True, default=GridOrGraph | Any)
Node = TypeVar("Node", covariant=True, default=Cell | Any)


class Subject(NamedTuple):
    """What a file's captions speak of, before any argument or flag has changed it."""

    description: str
    options: dict[str, Any]
    compare: tuple[dict[str, Any], ...]
    is_same_problem: bool  # the world and the endpoints are still the file's


class Choices(NamedTuple):
    """What a file offers for `load`'s `walls` and `level`, and what was taken."""

    layers: tuple[str, ...] = ()
    walls: tuple[str, ...] = ()
    levels: tuple[str, ...] = ()
    level: str = ""


class ArtLink(NamedTuple):
    """The level or the picture that a scene's art comes from, which a saved scene names."""

    path: Path
    settings: dict[str, Any]  # the arguments of `load` that it was read with


class Provenance(NamedTuple):
    """What a save needs to know of where a scene came from."""

    is_own: bool = False  # its first file is a scene file, and holds the world itself
    art: ArtLink | None = None


@dataclass(eq=False, repr=False)
class Scene(Generic[Kind, Node]):
    """One problem: `pf.search(scene.grid, scene.start, scene.goal, **scene.options)`.

    For any scene, `pf.search(scene.problem, **scene.options)` does too. `Scene(problem)` makes one
    for a puzzle, which has its own endpoints.

    grid     a Grid or a Graph, or None for a puzzle
    goal     a node, or a tuple of nodes if there are several; `goals` is always the tuple
    options  keyword arguments for `search`
    compare  the algorithm, weight and heuristic of each search that the app shows side by side
    stops    the pages of a lesson, each with the keys that it has in a scene file
    range    the cost of a movement range, which the app shows round the start
    agents   (start, goal) pairs for `plan_agents`; no two share a start, or a goal
    entities what stands on a grid, each with the keys that it has in a scene file. Any doors among
             them are put in `options` too, so that the scene's search heeds them.
    challenge  the rules of a game, with the keys that they have in a scene file
    frame    of a ROS map, for working in metres; or of a Tiled or LDtk level, for pixels
    notes    what `load` decided that the file left open
    """

    grid: Kind
    start: Node = None  # type: ignore[assignment]
    goal: Node | Sequence[Node] = None  # type: ignore[assignment]
    _: KW_ONLY
    name: str = ""
    description: str = ""
    options: dict[str, Any] = field(default_factory=dict)
    compare: tuple[dict[str, Any], ...] = ()
    stops: tuple[dict[str, Any], ...] = ()
    range: float | None = None
    agents: Agents = ()
    entities: tuple[dict[str, Any], ...] = ()
    challenge: dict[str, Any] | None = None
    frame: AnyFrame | None = None
    notes: tuple[str, ...] = ()
    recipe: dict[str, Any] | None = None  # the arguments of `generate`, if it made the grid
    files: tuple[Path, ...] = ()  # all that `load` read, and the pictures that a level names
    _puzzle: Any = None  # or any other problem, if there is no grid
    # What `load` knows of the file, for `save` and the app. As fields, they outlive `replace`.
    _comments: tuple[Any, ...] = ()
    _legend: dict[str, float] = field(default_factory=dict)
    _subject: Subject | None = None
    _art: Any = None  # paints the picture that the map was drawn in
    _provenance: Provenance = field(default=Provenance())
    _choices: Choices = field(default=Choices())
    _endpoint_notes: tuple[str, ...] = ()  # those among `notes`
    _picked_ends: tuple[Any, ...] = ()  # for a file that gave none

    def __post_init__(self) -> None:
        if not isinstance(self.grid, World) and (self.grid is not None or self._puzzle is None):
            reader_of(self.grid)
            self.grid, self._puzzle = None, self.grid
        self._place_entities()
        if self.grid is None:
            self.start, self.goal = (
                getattr(self._puzzle, "start", None),
                getattr(self._puzzle, "goal", None),
            )
            return
        numbering, self._puzzle = store_of(self.grid).numbering, None
        self.start = numbering.node(numbering.index(self.start, "start"))
        goals = self.goals
        numbering.goals(goals)  # refuses none at all
        self.goal = goals[0] if len(goals) == 1 else goals
        self.agents = checked_agents(self.grid, self.agents, allow_walls=True)

    def _place_entities(self) -> None:
        if (self.entities or self.challenge) and not isinstance(self.grid, Grid):
            raise InputError("entities and challenges are for grids; leave them out")
        doors = Doors.among(self.entities)
        for entity in self.entities:
            cells = [entity.get("at"), *entity.get("route", ())]
            store_of(self.grid).numbering.indices(cells, f"the {entity['kind']}'s cell")
        self.entities = tuple(self.entities)
        if self.options.get("doors") != doors:
            others = {name: value for name, value in self.options.items() if name != "doors"}
            self.options = others | ({"doors": doors} if doors else {})

    @property
    def problem(self) -> Any:
        """The puzzle; or the world as it is now, with the scene's endpoints and way of moving."""
        if self.grid is None:
            return self._puzzle
        return problem_of(self.grid, self.start, self.goal, check_options(**self.options))

    @property
    def _is_problem(self) -> bool:
        """Whether its search is of states, and not of the nodes of a world."""
        return self.grid is None or has_states(self.options)

    @property
    def _has_negative_costs(self) -> bool:
        if self.grid is None or not isinstance(store := store_of(self.grid), GraphStore):
            return False
        with store.hold(Movement()) as snapshot:
            return snapshot.has_negative_costs

    @property
    def _question(self) -> tuple[Any, Any, Any]:
        """The first arguments of a search."""
        return (
            (self._puzzle, UNSET, UNSET)
            if self.grid is None
            else (self.grid, self.start, self.goal)
        )

    @property
    def goals(self) -> tuple[Node, ...]:
        if self.grid is None:
            return ()
        numbering = store_of(self.grid).numbering
        return Nodes(dict.fromkeys(map(numbering.node, numbering.indices(self.goal, "goal"))))

    def _repr_html_(self) -> str | None:
        from .figures.figure import shown  # late, since figures are made of scenes

        return shown(self)

    def __repr__(self) -> str:
        name = f" {self.name!r}" if self.name else ""
        if self.grid is None:
            return f"<Scene{name} of {quoted(self._puzzle)}>"
        goals = quoted(self.goal) if len(self.goals) == 1 else f"{len(self.goals):,} goals"
        return f"<Scene{name}: {repr(self.grid)[1:-1]}, from {quoted(self.start)} to {goals}>"
