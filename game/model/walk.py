"""A found path as it is shown and walked."""

from dataclasses import dataclass
from typing import Any

import numpy as np

import pathfinder as pf
from pathfinder.figures.draw.line import Line
from pathfinder.figures.searches.runs import Run

from ..stage.routes import Routes


@dataclass(eq=False)
class Walk:
    """The path as it is shown, and when a unit that slows in mud reaches each of its points."""

    form: str
    line: Line
    route: Routes

    @classmethod
    def along(cls, scene: pf.Scene, run: Run, form: str) -> "Walk":
        board, line = run.board, run.line_in(form, scene.grid)
        path: Any = [] if board.has_states else run.result.path
        points, jumps = board.positions(path).astype(float), board.jumps(path)
        if line is not run.path:
            points, jumps = line.sampled(0.5)
        effort = np.hypot(*np.diff(points, axis=0).T) * board.slowness(points[1:]) * ~jumps
        pace = max(effort.sum() / 12, 12)  # so that no walk takes over 12 seconds
        times = np.append(0, effort.cumsum() / pace)  # a jump takes none
        return cls(form, line, Routes.through(points[:, None], jumps[:, None], times))
