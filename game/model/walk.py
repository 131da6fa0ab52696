"""A found path as it is shown and walked."""

from dataclasses import dataclass
from typing import Any

import numpy as np

import pathfinder as pf

from ..boards.grid import GridBoard
from ..draw.line import Line
from ..entities.routes import Routes
from .algorithms import is_any_angle
from .runs import Run


@dataclass(eq=False)
class Walk:
    """The path as it is shown, and when a unit that slows in mud reaches each of its points."""

    form: str
    line: Line
    route: Routes

    @classmethod
    def along(cls, scene: pf.Scene, run: Run, form: str) -> "Walk":
        board, line = run.board, run.path
        path: Any = [] if board.has_states else run.result.path
        points, jumps = board.positions(path).astype(float), board.jumps(path)
        is_stepped = board.has_squares and not is_any_angle(run.algorithm)
        if form == "smooth" and is_stepped and 2 < len(points) < 100_000:
            assert isinstance(board, GridBoard)
            line = board.line_through(pf.smooth(scene.grid, run.result), path)
            points, jumps = line.sampled(0.5)
        effort = np.hypot(*np.diff(points, axis=0).T) * board.slowness(points[1:]) * ~jumps
        pace = max(effort.sum() / 12, 12)  # so that no walk takes over 12 seconds
        times = np.append(0, effort.cumsum() / pace)  # a jump takes none
        return cls(form, line, Routes.through(points[:, None], jumps[:, None], times))
