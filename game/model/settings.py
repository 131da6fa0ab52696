"""The settings that belong to no tab."""

from collections.abc import Callable, Hashable
from typing import Any

import pathfinder as pf
from pathfinder.analysis.guarantees import Guarantee, guarantee
from pathfinder.query import USUAL, Movement, walking_options

from ..boards.board import Switches
from . import algorithms
from .document import Document
from .results import frozen

STEERING = {"algorithm": algorithms.USUAL, "weight": 1.0, "heuristic": None}
MOVEMENT = {"moves": 4, "corners": "avoid", "unit_size": 1, "closest": False}
DEFAULTS: dict[str, Any] = STEERING | MOVEMENT | {"convention": None}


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
        self._chosen = dict(DEFAULTS)
        self.switches = Switches()
        self.shade = True  # expanded cells by their order
        self.own_heuristic: Callable[..., float] | None = None
        self._own_name = "Your own"
        self._guarantees: dict[Hashable, Guarantee] = {}

    @property
    def options(self) -> dict[str, Any]:
        """Those that apply to this world. They are never changed, so a worker can keep them."""
        has_cells = self._document.board.has_cells
        return self._chosen if has_cells else self._chosen | Movement()._asdict()

    def adopt(self, options: dict[str, Any]) -> None:
        """Take a newly opened scene's."""
        self._chosen = DEFAULTS | options
        if callable(self.options["heuristic"]):
            self.own_heuristic = self.options["heuristic"]

    def change(self, **changes: Any) -> None:
        self._chosen = self._chosen | changes

    def follow(self, convention: pf.Convention) -> None:
        self.change(convention=None if convention == USUAL else convention)

    def switch(self, **changes: Any) -> None:
        self.switches = self.switches._replace(**changes)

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
        scene = self._document.scene
        choices: dict[Any, str] = self._document.board.heuristics(scene, self.options)
        for options in (self.options, *scene.compare):  # a file or a flag may name any other
            if isinstance(name := options.get("heuristic"), str):
                choices.setdefault(name, name.capitalize())
        return choices | ({self.own_heuristic: self._own_name} if self.own_heuristic else {})

    def guarantee(self, report: pf.HeuristicReport | None = None, **changes: Any) -> Guarantee:
        """What a search with these changes promises. `report` is on the user's own heuristic."""
        document, options = self._document, self.options | changes | {"unit_size": 1}
        options, verdict = (
            algorithms.relevant(options),
            report and (report.admissible, report.consistent),
        )
        # They are kept because a graph's own h is checked along every edge.
        if (inputs := (document.revision, frozen(options), verdict)) not in self._guarantees:
            if len(self._guarantees) > 100:
                self._guarantees.clear()
            self._guarantees[inputs] = guarantee(
                document.grid, options, document.scene.goals, report
            )
        return self._guarantees[inputs]
