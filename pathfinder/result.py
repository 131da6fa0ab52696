"""What a search found."""

from typing import Any, Generic, Literal, NamedTuple

import numpy as np

from .errors import InputError
from .worlds.forests import DepthFirstForest
from .worlds.world import Path, PathRules

Status = Literal[
    "found", "closest", "unreachable", "blocked", "limit", "stuck", "negative-cycle", "explored"
]
# By the numbers with which kernels stop.
STATUSES: tuple[Status, ...] = ("found", "unreachable", "blocked", "limit")


class Findings(NamedTuple):
    """What only some searches have to tell."""

    actions: list[Any] | None = None
    cycle: list[Any] | None = None
    distance: np.ndarray | None = None  # by number
    parent: np.ndarray | None = None
    forest: DepthFirstForest | None = None


class Result(Generic[Path]):
    """The outcome of one search. It owns its arrays.

    status     "found", "closest", "unreachable", "blocked" or "limit"; "stuck" if a beam or a hill
               climb has dropped every way on; "negative-cycle"; or "explored" if there is no goal
    reason     why there is no path, if the status does not say it all; otherwise ""
    cost       of the path; math.inf without one
    path       with both ends, or empty: int32 (n, 2) of x, y on a grid, and otherwise a list
    expanded   how many nodes left the frontier
    algorithm  the one that ran, which `auto` chooses
    seconds    spent searching, without compiling or preprocessing
    compiled   False if it ran as plain Python, so that `seconds` says little about the algorithm
    """

    __slots__ = (
        "_findings", "_order", "_rules", "algorithm", "compiled", "cost", "expanded", "path",
        "reason", "seconds", "status",
    )  # fmt: skip
    _findings: Findings  # not set unless there are any

    def __init__(
        self,
        status: Status,
        cost: float,
        path: Path,
        order: bytes,  # int32 numbers
        algorithm: Any,
        seconds: float,
        compiled: bool,
        rules: PathRules,
        reason: str = "",
    ) -> None:
        self.status: Status = status
        self.reason = reason
        self.cost = cost
        self.path = path
        self.expanded = len(order) // 4
        self.algorithm: str = algorithm
        self.seconds = seconds
        self.compiled = compiled
        self._order: Any = order
        self._rules = rules

    @property
    def found(self) -> bool:
        """Whether the path ends at a goal. It is False for "closest"."""
        return self.status == "found"

    @property
    def steps(self) -> int:
        """The number of moves in the path."""
        return max(len(self.path) - 1, 0)  # type: ignore[arg-type]

    @property
    def _numbers(self) -> np.ndarray:
        """The numbers of the nodes expanded. It can be read only until `order` has been."""
        return np.frombuffer(self._order, np.int32)

    @property
    def order(self) -> Path:
        """The nodes expanded, in the same form as `path`. For jps and jpsw, the jump points."""
        order = self._order
        if isinstance(order, bytes):  # few callers want it, so it is converted late
            order = self._order = self._rules.numbering.nodes(self._numbers)
        elif callable(order):  # they were not kept, so the search is made again
            order = self._order = order(self.expanded)
        return order

    @property
    def _found_out(self) -> Findings:
        return getattr(self, "_findings", None) or Findings()

    @property
    def actions(self) -> list[Any]:
        """One for each move: a problem's action, or else a grid's (dx, dy) or the next node."""
        path: Any = self.path
        if (actions := self._found_out.actions) is not None:
            return actions
        return (
            path[1:] if isinstance(path, list) else list(map(tuple, np.diff(path, axis=0).tolist()))
        )

    @property
    def cycle(self) -> list[Any] | None:
        """For "negative-cycle", its nodes, with the first again at the end."""
        return self._found_out.cycle

    @property
    def distance(self) -> Any:
        """With no goal, the cost of the way found to each node: an array [y, x], or a dict."""
        return self._rules.numbering.table(self._surveyed().distance)

    @property
    def parent(self) -> Any:
        """With no goal, the node before each on that way, in the form of `Moment.parent`."""
        return self._rules.numbering.node_table(self._surveyed().parent)

    @property
    def forest(self) -> DepthFirstForest | None:
        """For dfs with no goal, its trees and what they show."""
        return self._found_out.forest

    def _surveyed(self) -> Any:
        if self._found_out.distance is None:
            raise InputError(
                self.reason
                if self.cycle
                else "only a search with no goal has this; give None as the goal"
            )
        return self._found_out

    def __repr__(self) -> str:
        return (
            f"<Result {self.status} by {self.algorithm}: cost {self.cost:g}, "
            f"{self.steps} move{'' if self.steps == 1 else 's'}, "
            f"{self.expanded} expanded>"
        )
