"""A finished search in the forms that the board draws. Made off the UI thread."""

from dataclasses import dataclass
from typing import Any

import pathfinder as pf
from pathfinder.query import walking_options

from ..draw.line import Line
from ..draw.pyramid import Pyramid


@dataclass(eq=False)
class Run:
    options: dict[str, Any]
    result: pf.Result
    expanded_at: Pyramid
    reached_at: Pyramid
    path: Line
    trace: pf.Trace | None  # kept only for the inspector, as it is large


def least_cost(scene: pf.Scene, options: dict[str, Any]) -> float:
    shared = walking_options(options) | {"closest": options.get("closest", False)}
    return pf.search(scene.grid, scene.start, scene.goal, **shared).cost


def make_run(scene: pf.Scene, options: dict[str, Any], inspect: bool = False) -> Run:
    trace = pf.trace(scene.grid, scene.start, scene.goal, **options)
    if inspect:  # any machine code that the inspector needs is loaded here, not in a frame
        trace.at(0).upcoming(1)
        trace.at(0).route(scene.start)
        if callable(options.get("heuristic")):
            trace.at(0).h  # noqa: B018  (asks about every cell, so that no hover runs users' code)
    path = Line(trace.result.path, scene.grid.costs.shape)
    if len(path.corners) > 1000:
        path.image  # noqa: B018  (builds it)
    layers = Pyramid(trace.expanded_at).built(), Pyramid(trace.reached_at).built()
    return Run(options, trace.result, *layers, path, trace if inspect else None)
