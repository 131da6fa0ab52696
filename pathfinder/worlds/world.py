"""What a world must be able to do, for every search and analysis to work on it."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Generic, NamedTuple, Self, TypeVar

import numpy as np

from ..errors import InputError, quoted
from ..kernels.expanders.grid import Links
from ..query import Body, Movement
from .derived import Derived
from .engines import Workspace

# How a world shows one node, several in order, and a value for each.
Node = TypeVar("Node")
Path = TypeVar("Path")
Table = TypeVar("Table")

NO_LINKS = Links(np.empty(0, np.int32), np.empty(0, np.int32), np.empty(0))
NO_GOALS, NO_TABLE = np.zeros(1, np.int64), np.empty(0)

NodeLike = str | int | Sequence[int] | np.ndarray
NodesLike = NodeLike | Iterable[NodeLike]


class Numbering(ABC):
    """Turns nodes as users write them into numbers from 1, and back. It never changes."""

    count: int  # every number is below this, though not every one is a node's
    # int32 by number: its place in the order of names. Empty if the numbers are in that order.
    alphabet: Any = np.empty(0, np.int32)

    @abstractmethod
    def index(self, node: Any, what: str) -> int:
        """Return the number of exactly one node. `what` names the argument in an error."""

    @abstractmethod
    def indices(self, nodes: Any, what: str) -> np.ndarray:
        """Return the numbers of one node or of any count of them, in order."""

    @abstractmethod
    def node(self, index: int) -> Any: ...

    @abstractmethod
    def nodes(self, indices: np.ndarray) -> Any:
        """Return these nodes in the form of a path."""

    @abstractmethod
    def table(self, values: np.ndarray) -> Any:
        """Return a value for each node, from an array by number."""

    @abstractmethod
    def node_table(self, indices: np.ndarray) -> Any:
        """Return a node for each node, from numbers in which 0 is none."""

    @abstractmethod
    def by_number(self, table: np.ndarray, what: str) -> np.ndarray:
        """Return float64 by number, from a user's array of a value for each node."""

    def find(self, node: Any) -> int:
        """Return its number, or 0 if it is not one of this world's nodes."""
        try:
            return self.index(node, "node")
        except InputError:
            return 0

    def goals(self, goal: Any) -> int | np.ndarray:
        """Return one goal's number, or the ascending numbers of several."""
        indices = self.indices(goal, "goal")
        if not len(indices):
            raise InputError("there is no goal; give one, or a list of at least one")
        distinct = sorted(set(indices.tolist()))
        return distinct[0] if len(distinct) == 1 else np.array(distinct)


class PathRules(NamedTuple):
    """What a path was found under, which is all that `smooth` and `waypoints` need of a search."""

    numbering: Numbering
    movement: Movement
    blocked: np.ndarray = np.empty(0, np.int64)  # the places that were closed to the unit
    layout: str | None = None  # of hexes
    links: Links = NO_LINKS
    has_errands: bool = False  # it goes by way of goals or keys, which no short cut may miss
    toured: Any = None  # for the states of a tour: the rules of the world that it is in


class Snapshot(ABC):
    """One state of a world, as kernels read it. It holds still until its `with` block ends."""

    costs: np.ndarray  # uint8 by number; 0 where no unit can be
    own_arrays: tuple[str, ...] = ("costs",)  # those that blocking changes
    body = Body()  # that it is made for
    base: Any = None  # if some nodes are blocked in this, the snapshot in which they are not
    blocked = np.empty(0, np.int64)  # those nodes
    has_own_estimates = has_negative_costs = False
    has_real_cells = False  # it is a grid whose costs uint8 cannot hold

    def __init__(self, numbering: Numbering, idle: list[Workspace]) -> None:
        self.numbering, self.idle = numbering, idle
        self.readers: list[Any] = []  # a None for each
        self.derived = Derived(numbering.count)
        self.cache: dict[Any, Any] = {}  # emptied by any edit

    def __getstate__(self) -> dict[str, Any]:
        """What is derived can be worked out again."""
        return vars(self) | {"readers": [], "cache": {}, "derived": None, "idle": []}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, derived=Derived(state["numbering"].count))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        self.readers.pop()

    def borrow(self) -> Workspace:
        """Take a workspace, to be put back in `idle` unless an error interrupts its search."""
        try:
            return self.idle.pop()
        except IndexError:
            return Workspace(self.numbering.count)

    @property
    @abstractmethod
    def uniform(self) -> bool:
        """Whether every straight move costs the same."""

    @property
    def typical_move(self) -> float:
        """The median cost of a graph's edges that cost anything. It is 0 on a grid."""
        return 0.0

    @property
    def is_whole(self) -> bool:
        """Whether it is a grid on which every straight move costs a whole number."""
        return False

    @property
    @abstractmethod
    def range_of_moves(self) -> tuple[float, float]:
        """Bounds on what one move costs."""

    @property
    @abstractmethod
    def blind_heuristic(self) -> Any:
        """The kernels' form of h = 0, with no goal."""

    @abstractmethod
    def digest(self) -> bytes:
        """Return what is equal for worlds whose nodes are joined alike. Saved files hold it."""

    def refuse_negative_costs(self) -> None:  # noqa: B027  (only a graph can have any)
        """Raise InputError if there are any, for work that would go wrong on them."""

    def is_open(self, nodes: Any) -> np.ndarray:
        """Say whether a unit can be at each of these numbers, or of a slice of them."""
        return self.costs[nodes] != 0

    def block(self, base: Self, restored: np.ndarray, blocked: np.ndarray) -> None:
        """In a twin, make some nodes as they are in its base, and then close others."""
        self.costs[restored] = base.costs[restored]
        self.costs[blocked] = 0

    def path_rules(self, movement: Movement) -> PathRules:
        return PathRules(self.numbering, movement)

    def covering(self, nodes: np.ndarray) -> np.ndarray:
        """Return the places at which a unit would overlap one of these nodes."""
        return nodes

    def under(self, place: int) -> np.ndarray:
        """Return the nodes that a unit overlaps there."""
        return np.array([place])

    def approaches(self, movement: Movement, closed: np.ndarray) -> np.ndarray:
        """Return the open neighbours of closed nodes that the expander would not give for them."""
        return closed[:0]

    @abstractmethod
    def expander(self, movement: Movement, neighbours: str | None = None) -> Any:
        """Return the kernels' view of the moves, in the order that a convention may name."""

    def true_expander(self, movement: Movement) -> Any:
        """Return an expander whose costs are not rounded to make equal routes tie."""
        return self.expander(movement)

    def grain(self, movement: Movement) -> float:
        """Return how finely h is rounded down, so that sums are exact; or 0 if it is not."""
        return 0.0

    @abstractmethod
    def heuristic(
        self, name: str | None, movement: Movement, goals: np.ndarray, may_box: bool = False
    ) -> Any:
        """Return the kernels' form of a geometric heuristic, or of the default one for None."""

    def own_estimates(self, goals: np.ndarray) -> np.ndarray | None:
        """Return h by number, if the world came with values for exactly these goals."""
        return None

    @abstractmethod
    def measure(self, movement: Movement, chain: np.ndarray) -> tuple[Any, float]:
        """Return the path along a chain of legal moves, and its true cost."""

    @abstractmethod
    def steps(self, movement: Movement) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
        """Yield every legal move, in batches of tails, heads and true costs."""


class Store(ABC):
    """The working part of a world, which the library uses and its users never see."""

    revision = 0  # rises with every edit
    lock: Any = threading.RLock()  # held to read several parts as one state

    def __init__(self, numbering: Numbering) -> None:
        self.numbering = numbering
        self.idle: list[Workspace] = []  # that no search has borrowed

    @abstractmethod
    def hold(self, movement: Movement) -> Any:
        """Return the current snapshot, for a `with` block."""

    def shelve(self) -> None:
        """Free all that can be worked out again."""
        self.idle.clear()


class World(Generic[Node, Path, Table]):
    """A `Grid` or a `Graph`."""

    _store: Store

    def _twin(self) -> Self:
        """Return the world as it is now, which later edits leave alone."""
        return self


def store_of(world: Any) -> Any:
    if world is None:
        raise InputError(
            "this needs a grid or a graph, and a puzzle has neither; use another scene"
        )
    if not isinstance(world, World):
        raise InputError(
            f"grid is {quoted(world)}; give a Grid or a Graph, such as pf.Grid(costs) or scene.grid"
        )
    return world._store


def shelve(world: World[Any, Any, Any] | None) -> None:
    """Free the working memory of a world that is kept but no longer searched."""
    if world is not None:
        world._store.shelve()
