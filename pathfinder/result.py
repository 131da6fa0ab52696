"""What a search found."""

import numpy as np

from .worlds.cells import Shape


class Result:
    """The outcome of one search. It owns its arrays.

    status     "found", "closest", "unreachable", "blocked" (an endpoint is a wall) or "limit"
    cost       of the path; math.inf without one
    path       int32 (n, 2) of x, y, with both ends; empty without one
    expanded   how many cells left the frontier
    algorithm  the one that ran, which `auto` chooses
    seconds    spent searching, without compiling or preprocessing
    compiled   False if it ran as plain Python, so that `seconds` says little about the algorithm
    """

    __slots__ = (
        "_order",
        "_shape",
        "algorithm",
        "compiled",
        "cost",
        "expanded",
        "path",
        "seconds",
        "status",
    )

    def __init__(
        self,
        status: str,
        cost: float,
        path: np.ndarray,
        order: np.ndarray,
        algorithm: str,
        seconds: float,
        compiled: bool,
        shape: Shape,
    ) -> None:
        self.status = status
        self.cost = cost
        self.path = path
        self.expanded = len(order)
        self.algorithm = algorithm
        self.seconds = seconds
        self.compiled = compiled
        self._order = order
        self._shape = shape

    @property
    def found(self) -> bool:
        """Whether the path ends at a goal. It is False for "closest"."""
        return self.status == "found"

    @property
    def steps(self) -> int:
        return max(len(self.path) - 1, 0)

    @property
    def order(self) -> np.ndarray:
        """The cells expanded, in the same form as `path`. For jps, its jump points."""
        order = self._order
        if order.ndim == 1:  # few callers want it, so it is converted late
            order = self._order = self._shape.points(order)
        return order

    def __repr__(self) -> str:
        return (
            f"<Result {self.status} by {self.algorithm}: cost {self.cost:g}, {self.steps} steps, "
            f"{self.expanded} expanded>"
        )
