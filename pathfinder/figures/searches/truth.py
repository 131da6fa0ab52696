"""A heuristic held up against the true distances, for the board's overlay."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ...analysis.heuristic_check import TOLERANCE, HeuristicReport, check_heuristic
from ...query import walking_options
from ...scene import Scene
from ...searching.single import search
from ..boards.board import Showing
from ..boards.kinds import board_for
from ..draw.display_list import Overlay, Shading
from ..draw.pyramid import Pyramid
from .algorithms import is_any_angle
from .options import ASKING
from .runs import runnable


@dataclass(eq=False)
class Truth:
    """A heuristic's report, and h / distance for each node: 2 if too high, -1 without a path."""

    report: HeuristicReport
    ratios: Pyramid
    h: np.ndarray  # the report's, as the board reads them
    distance: np.ndarray

    def over(self, showing: Showing) -> Showing:
        overlay = Overlay(Shading.TRUTH, values=self.ratios)
        return showing._replace(overlay=overlay, h=self.h, distance=self.distance)

    @classmethod
    def of(cls, scene: Scene, options: dict[str, Any]) -> "Truth | None":
        if scene._has_negative_costs:
            return None
        board = board_for(scene)
        if board.has_squares and is_any_angle(options["algorithm"]):
            options = options | {
                "moves": 8,
                "heuristic": "euclidean" if options["heuristic"] is None else options["heuristic"],
            }
        walking = walking_options(options)
        if search(scene.grid, scene.goals[0], scene.goal, **walking).status == "blocked":
            return None
        heuristic = runnable(scene, options | ASKING)["heuristic"]
        report = check_heuristic(scene.grid, scene.goal, heuristic, **walking)
        h, distance = board.array(report.h, float), board.array(report.distance, float)
        ratios = np.where(np.isfinite(distance), np.float32(1), np.float32(-1))
        away = (ratios > 0) & (distance > 0)
        ratios[away] = np.minimum(h[away] / distance[away], 1)
        ratios[h > distance * (1 + TOLERANCE)] = 2
        return cls(report, Pyramid(ratios, np.maximum).built(), h, distance)


def estimates_for(scene: Scene, options: dict[str, Any]) -> np.ndarray | None:
    """Return the h to print on a graph that has not been searched."""
    if scene._has_negative_costs:
        return None
    heuristic = runnable(scene, options).get("heuristic")
    h = check_heuristic(scene.grid, scene.goal, heuristic).h
    values = board_for(scene).array(h, float)
    return values if heuristic is not None or values.any() else None
