"""A finished search in the forms that the board draws. Made off the UI thread."""

from dataclasses import dataclass
from typing import Any

import numpy as np

import pathfinder as pf
from pathfinder.query import walking_options

from ..boards.board import Showing
from ..boards.kinds import board_for
from ..draw.display_list import Overlay, Shading
from ..draw.line import Line
from ..draw.pyramid import Pyramid
from .algorithms import ranking


@dataclass(eq=False)
class Run:
    options: dict[str, Any]
    result: pf.Result
    expanded_at: Pyramid
    reached_at: Pyramid
    path: Line
    trace: pf.Trace | None  # kept only for the inspector, as it is large

    def showing(self, step: int, shade: bool, trace: pf.Trace | None = None) -> Showing:
        """Its state after a step, which may be past its last. Numbers need a trace."""
        total, trace = self.result.expanded, trace or self.trace
        overlay = Overlay(
            Shading.SEARCH, self.expanded_at, self.reached_at, now=step, total=total * shade
        )
        moment = trace.at(min(step, total)) if trace else None
        return Showing(
            overlay, moment, ranking(self.result.algorithm), self.options.get("weight", 1)
        )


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
    board = board_for(scene.grid)
    path, tables = board.line(trace.result.path).built(), (trace.expanded_at, trace.reached_at)
    expanded, reached = (Pyramid(board.array(table, np.int32)).built() for table in tables)
    return Run(options, trace.result, expanded, reached, path, trace if inspect else None)
