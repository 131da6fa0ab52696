"""The settings that belong to no tab."""

from collections.abc import Callable
from typing import Any

import pathfinder as pf
from pathfinder.analysis.guarantees import Guarantee, guarantee
from pathfinder.query import HEURISTICS, walking_options

from . import algorithms
from .document import Document

STEERING = {"algorithm": algorithms.USUAL, "weight": 1.0, "heuristic": None}
MOVEMENT = {"moves": 4, "corners": "avoid", "unit_size": 1, "closest": False}
DEFAULTS: dict[str, Any] = STEERING | MOVEMENT


def worth_saving(options: dict[str, Any]) -> dict[str, Any]:
    return {
        name: value
        for name, value in options.items()
        if (name == "algorithm" or value != DEFAULTS.get(name)) and not callable(value)
    }


class Settings:
    """How units move on every tab, how the scene's own search is steered, and how any is shown."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self.options = dict(DEFAULTS)  # replaced and never changed, so a worker can keep it
        self.shade = True  # expanded cells by their order
        self.own_heuristic: Callable[..., float] | None = None
        self._own_name = "Your own"

    def adopt(self, options: dict[str, Any]) -> None:
        """Take a newly opened scene's."""
        self.options = DEFAULTS | options
        if callable(self.options["heuristic"]):
            self.own_heuristic = self.options["heuristic"]

    def change(self, **changes: Any) -> None:
        self.options = self.options | changes

    def use_heuristic(self, function: Callable[..., float], name: str) -> None:
        """A first function is chosen at once. A later one only takes the place of the last."""
        if callable(self.options["heuristic"]) or not self.own_heuristic:
            self.change(heuristic=function)
        self.own_heuristic, self._own_name = function, name

    @property
    def walking(self) -> dict[str, Any]:
        return walking_options(self.options)

    @property
    def unit_size(self) -> int:
        return self.options["unit_size"]

    @property
    def heuristics(self) -> dict[Any, str]:
        """Those that can be chosen, with their labels."""
        usual = "Manhattan" if self.options["moves"] == 4 else "Octile"
        choices = {None: f"{usual} (default)"} | {name: name.capitalize() for name in HEURISTICS}
        return choices | ({self.own_heuristic: self._own_name} if self.own_heuristic else {})

    def guarantee(self, report: pf.HeuristicReport | None = None, **changes: Any) -> Guarantee:
        """What a search with these changes promises. `report` is on the user's own heuristic."""
        options = algorithms.relevant(self.options | changes | {"unit_size": 1})
        return guarantee(self._document.grid, options, self._document.scene.goals, report)
