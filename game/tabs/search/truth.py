"""A heuristic held up against the true distances, for the board's overlay."""

from dataclasses import dataclass
from typing import Any

import numpy as np

import pathfinder as pf
from pathfinder.analysis.heuristic_check import TOLERANCE
from pathfinder.query import walking_options

from ...boards.kinds import board_for
from ...draw.pyramid import Pyramid
from ...model.algorithms import is_any_angle
from ...model.runs import runnable
from ...model.settings import ASKING


@dataclass(eq=False)
class Truth:
    """A heuristic's report, and h / distance for each node: 2 if too high, -1 without a path."""

    report: pf.HeuristicReport
    ratios: Pyramid
    h: np.ndarray  # the report's, as the board reads them
    distance: np.ndarray

    @classmethod
    def of(cls, scene: pf.Scene, options: dict[str, Any]) -> "Truth | None":
        if scene._has_negative_costs:
            return None
        board = board_for(scene)
        if board.has_squares and is_any_angle(options["algorithm"]):
            options = options | {"moves": 8, "heuristic": options["heuristic"] or "euclidean"}
        walking = walking_options(options)
        if pf.search(scene.grid, scene.goals[0], scene.goal, **walking).status == "blocked":
            return None
        heuristic = runnable(scene, options | ASKING)["heuristic"]
        report = pf.check_heuristic(scene.grid, scene.goal, heuristic, **walking)
        h, distance = board.array(report.h, float), board.array(report.distance, float)
        ratios = np.where(np.isfinite(distance), np.float32(1), np.float32(-1))
        away = (ratios > 0) & (distance > 0)
        ratios[away] = np.minimum(h[away] / distance[away], 1)
        ratios[h > distance * (1 + TOLERANCE)] = 2
        return cls(report, Pyramid(ratios, np.maximum).built(), h, distance)
