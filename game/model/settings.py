"""The settings that belong to no tab."""

from collections.abc import Hashable
from typing import Any

import pathfinder as pf
from pathfinder.analysis.guarantees import Guarantee, guarantee
from pathfinder.query import USUAL, walking_options

from ..boards.board import Switches
from . import algorithms
from .document import Document
from .results import frozen

STEERING = {"algorithm": algorithms.USUAL, "weight": 1.0, "heuristic": None}
MOVEMENT = {"moves": 4, "corners": "avoid", "unit_size": 1, "closest": False}
DEFAULTS: dict[str, Any] = STEERING | MOVEMENT | {"convention": None}


def _is_code(option: str, value: Any) -> bool:
    return algorithms.runs_own_code({option: value})


def worth_saving(options: dict[str, Any]) -> dict[str, Any]:
    return {
        name: value
        for name, value in options.items()
        if (name == "algorithm" or value != DEFAULTS.get(name)) and not _is_code(name, value)
    }


class Settings:
    """How units move on every tab, how the scene's own search is steered, and how any is shown."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._chosen = dict(DEFAULTS)
        self.switches = Switches()
        self.shade = True  # expanded cells by their order
        self.own: dict[str, Any] = {}  # the user's algorithm and heuristic, chosen or not
        self.built_in = algorithms.USUAL  # the last such algorithm to be chosen
        self._guarantees: dict[Hashable, Guarantee] = {}

    @property
    def options(self) -> dict[str, Any]:
        """Those that apply to this world. They are never changed, so a worker can keep them."""
        has_cells = self._document.board.has_cells
        return (
            self._chosen
            if has_cells
            else self._chosen | MOVEMENT | {"closest": self._chosen["closest"]}
        )

    def adopt(self, options: dict[str, Any]) -> None:
        """Take a newly opened scene's."""
        self._chosen, self.built_in = dict(DEFAULTS), algorithms.USUAL
        self.own |= {option: value for option, value in options.items() if _is_code(option, value)}
        self.change(**options)

    def change(self, **changes: Any) -> None:
        self._chosen = self._chosen | changes
        if not algorithms.is_own(self._chosen["algorithm"]):
            self.built_in = self._chosen["algorithm"]

    def follow(self, convention: pf.Convention) -> None:
        self.change(convention=None if convention == USUAL else convention)

    def switch(self, **changes: Any) -> None:
        self.switches = self.switches._replace(**changes)

    def set_own(self, option: str, code: Any) -> None:
        """It takes the place of the last, wherever that is chosen. None only removes that one."""
        self.own = {key: value for key, value in (self.own | {option: code}).items() if value}
        self._chosen = self.renewed(self._chosen)

    def renewed(self, options: dict[str, Any]) -> dict[str, Any]:
        """With the user's latest code in place of any that is older."""
        latest = {"algorithm": self.built_in, "heuristic": None} | self.own
        return {
            option: latest[option] if _is_code(option, value) else value
            for option, value in options.items()
        }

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
        own = self.own.get("heuristic")
        return choices | ({own: getattr(own, "name", "Your own")} if own else {})

    @property
    def searches(self) -> dict[Any, str]:
        """Likewise."""
        own = [self.own["algorithm"]] if "algorithm" in self.own else []
        return {name: algorithms.label(name) for name in (*algorithms.NAMES, *own)}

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
