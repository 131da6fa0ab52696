"""What a world must be able to do, for every search and analysis to work on it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Generic, Self, TypeVar

import numpy as np

from ..errors import InputError, quoted
from ..query import Movement
from .derived import Derived

# How a world shows one node, several in order, and a value for each.
Node = TypeVar("Node")
Path = TypeVar("Path")
Table = TypeVar("Table")

NodeLike = str | int | Sequence[int] | np.ndarray
NodesLike = NodeLike | Iterable[NodeLike]


class Numbering(ABC):
    """Turns nodes as users write them into numbers from 1, and back. It never changes."""

    count: int  # every number is below this, though not every one is a node's
    # int32 by number: its place in the order of names. Empty if the numbers are in that order.
    alphabet: Any = np.empty(0, np.int32)

    @abstractmethod
    def index(self, node: Any, what: str) -> int:
        """The number of exactly one node. `what` names the argument in an error."""

    @abstractmethod
    def indices(self, nodes: Any, what: str) -> np.ndarray:
        """The numbers of one node or of any count of them, in order."""

    @abstractmethod
    def node(self, index: int) -> Any: ...

    @abstractmethod
    def nodes(self, indices: np.ndarray) -> Any:
        """In the form of a path."""

    def route(self, indices: np.ndarray) -> Any:
        """The path through a chain of parents."""
        return self.nodes(indices)

    @abstractmethod
    def table(self, values: np.ndarray) -> Any:
        """A value for each node, from an array by number."""

    @abstractmethod
    def node_table(self, indices: np.ndarray) -> Any:
        """A node for each node, from numbers in which 0 is none."""

    @abstractmethod
    def by_number(self, table: np.ndarray, what: str) -> np.ndarray:
        """float64 by number, from a user's array of a value for each node."""

    def goals(self, goal: Any) -> int | np.ndarray:
        """One goal's number, or the ascending numbers of several."""
        indices = self.indices(goal, "goal")
        if not len(indices):
            raise InputError("there is no goal; give one, or a list of at least one")
        return int(indices[0]) if len(indices) == 1 else np.unique(indices)


class Snapshot(ABC):
    """One state of a world, as kernels read it. It holds still until its `with` block ends."""

    dtype: type  # of g and h
    unit: int  # a cost of 1, in those numbers
    uniform: bool  # every straight step costs the same

    def __init__(self, numbering: Numbering) -> None:
        self.numbering = numbering
        self.readers: list[None] = []
        self.derived = Derived(numbering.count)
        self.plans: dict[Any, Any] = {}  # emptied by any edit

    def __getstate__(self) -> dict[str, Any]:
        """What is derived can be worked out again."""
        return vars(self) | {"readers": [], "plans": {}, "derived": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, derived=Derived(state["numbering"].count))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        self.readers.pop()

    @abstractmethod
    def is_open(self, nodes: Any) -> np.ndarray:
        """Whether a unit can be at each of these numbers, or of a slice of them."""

    @abstractmethod
    def expander(self, movement: Movement) -> Any:
        """The kernels' view of the steps between nodes."""

    @abstractmethod
    def reordered(self, expander: Any, neighbours: str) -> Any:
        """The same steps, in the order that a convention names."""

    @abstractmethod
    def heuristic(self, name: str | None, movement: Movement) -> Any:
        """The kernels' form of a geometric heuristic, or of the default one for None."""

    def own_estimates(self, goals: np.ndarray) -> np.ndarray | None:
        """h by number, if the world came with values for exactly these goals."""
        return None

    @abstractmethod
    def measure(self, chain: np.ndarray, cost: Any) -> tuple[Any, float]:
        """A path and its true cost, from a chain of parents and the g at its end."""

    @abstractmethod
    def least_costs(self, movement: Movement, goals: np.ndarray) -> np.ndarray:
        """The cost from each number to the nearest goal, exactly as a search would add it up."""

    @abstractmethod
    def distances(self, movement: Movement, goals: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The same as true float64 costs, and the way to go from each, in the world's own form."""

    @abstractmethod
    def farthest(self, movement: Movement, sources: np.ndarray, outward: bool) -> int:
        """A node far from these, with a way to one of them, or `outward` from one."""

    @abstractmethod
    def steps(self, movement: Movement) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
        """Every legal step, in batches of where it starts, where it ends and its true cost."""


class Store(ABC):
    """The working part of a world, which the library uses and its users never see."""

    def __init__(self, numbering: Numbering) -> None:
        self.numbering = numbering
        self.idle: list[Any] = []  # working memory that no search has borrowed

    @abstractmethod
    def hold(self, movement: Movement) -> Any:
        """The current snapshot, for a `with` block."""

    def shelve(self) -> None:
        """Free all that can be worked out again."""
        self.idle.clear()


class World(Generic[Node, Path, Table]):
    """A `Grid` or a `Graph`."""

    _store: Store


def store_of(world: Any) -> Any:
    if not isinstance(world, World):
        raise InputError(
            f"grid is {quoted(world)}; give a Grid or a Graph, such as pf.Grid(costs) or scene.grid"
        )
    return world._store


def shelve(world: World[Any, Any, Any]) -> None:
    """Free the working memory of a world that is kept but no longer searched."""
    world._store.shelve()
