"""A finished search in the forms that the board draws. Made off the UI thread."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

import pathfinder as pf
from pathfinder.query import walking_options

from .pyramid import Pyramid

EXACT_ONLY = ("auto", "buckets")  # of the heuristics, these take landmarks and the perfect one


class Line:
    """A path to draw: its corners, or an image of it where they would be too many."""

    def __init__(self, cells: np.ndarray, shape: tuple[int, ...]) -> None:
        self.cells, self._shape = cells, shape
        self.corners = pf.waypoints(cells)
        # The length from the first corner to each.
        self.lengths = np.append(0, np.hypot(*np.diff(self.corners, axis=0).T).cumsum())
        self.on_screen: tuple[Any, np.ndarray] | None = None  # the board's last culling of it

    @cached_property
    def image(self) -> Pyramid:
        """For each cell, how far along the line it is, from 1 to 255, or 0."""
        image = np.zeros(self._shape, np.uint8)
        image[self.cells[:, 1], self.cells[:, 0]] = np.linspace(1, 255, len(self.cells))
        return Pyramid(image, np.maximum).built()


@dataclass(eq=False)
class Run:
    options: dict[str, Any]
    result: pf.Result
    expanded_at: Pyramid
    reached_at: Pyramid
    path: Line
    trace: pf.Trace | None  # kept only for the inspector, as it is large


def takes_heuristic(algorithm: str) -> bool:
    return algorithm in EXACT_ONLY or pf.ALGORITHMS[algorithm].informed


def relevant(options: dict[str, Any]) -> dict[str, Any]:
    """Without the settings that the algorithm ignores."""
    row = pf.ALGORITHMS.get(options["algorithm"])
    exact = options.get("heuristic") in ("landmarks", "perfect")
    steered = bool(row and row.informed) or (exact and options["algorithm"] in EXACT_ONLY)
    used = {"weight": bool(row and row.weighted), "heuristic": steered}
    return {name: value for name, value in options.items() if used.get(name, True)}


def least_cost(scene: pf.Scene, options: dict[str, Any]) -> float:
    shared = walking_options(options) | {"closest": options.get("closest", False)}
    return pf.search(scene.grid, scene.start, scene.goal, **shared).cost


def make_run(scene: pf.Scene, options: dict[str, Any], inspect: bool = False) -> Run:
    trace = pf.trace(scene.grid, scene.start, scene.goal, **options)
    if inspect:  # any machine code that the inspector needs is loaded here, not in a frame
        trace.at(0).upcoming(1)
        trace.at(0).route(scene.start)
    path = Line(trace.result.path, scene.grid.costs.shape)
    if len(path.corners) > 1000:
        path.image  # noqa: B018  (builds it)
    layers = Pyramid(trace.expanded_at).built(), Pyramid(trace.reached_at).built()
    return Run(options, trace.result, *layers, path, trace if inspect else None)
