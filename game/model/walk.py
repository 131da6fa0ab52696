"""A found path as it is shown and walked."""

from dataclasses import dataclass

import numpy as np

import pathfinder as pf
from pathfinder.query import walking_options

from ..boards.kinds import board_for
from ..draw.line import Line
from ..entities.walker import Itinerary
from .runs import Run


@dataclass(eq=False)
class Walk:
    """The path as it is shown, and when a unit that slows in mud reaches each of its points."""

    form: str
    line: Line
    itinerary: Itinerary

    @classmethod
    def along(cls, scene: pf.Scene, run: Run, form: str) -> "Walk":
        board = board_for(scene.grid)
        line, points = run.path, board.positions(run.result.path).astype(float)
        if form == "smooth" and board.has_cells and 2 < len(points) < 100_000:
            corners = pf.smooth(scene.grid, run.result.path, **walking_options(run.options))
            line = board.line(corners)
            lengths = np.union1d(line.lengths, np.arange(0, line.lengths[-1], 0.5))
            points = np.column_stack([np.interp(lengths, line.lengths, c) for c in line.corners.T])
        effort = np.hypot(*np.diff(points, axis=0).T) * board.slowness(points[1:])
        pace = max(effort.sum() / 12, 12)  # so that no walk takes over 12 seconds
        return cls(form, line, Itinerary(points, np.append(0, effort.cumsum() / pace)))
