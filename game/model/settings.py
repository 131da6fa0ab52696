"""The settings that belong to no tab."""

import math
from collections.abc import Hashable
from typing import Any

import pathfinder as pf
from pathfinder.analysis.guarantees import Guarantee, guarantee
from pathfinder.doors import barred
from pathfinder.errors import listed
from pathfinder.figures.boards.board import Board, Switches
from pathfinder.figures.boards.states import StateBoard
from pathfinder.figures.geometry import Node
from pathfinder.figures.searches import algorithms
from pathfinder.figures.searches.options import BODY, DEFAULTS, unavailable_in
from pathfinder.query import USUAL, has_states, walking_options

from .document import Document
from .results import frozen

_LABELS = {
    "moves": "8-way moves", "corners": "the corner rule", "unit_size": "the unit size",
    "radius": "the radius", "margin": "the margin", "fewest_turns": "fewest turns",
    "within": "stopping short", "closest": "the closest cell", "blocked": "blocked cells",
}  # fmt: skip


def _is_code(option: str, value: Any) -> bool:
    return algorithms.runs_own_code({option: value})


def worth_saving(options: dict[str, Any]) -> dict[str, Any]:
    """Return the options that a file needs. It has its doors among its entities."""
    needed = "algorithm", algorithms.bound_of(options.get("algorithm"))
    options = options | {"doors": None}
    return {
        name: value
        for name, value in options.items()
        if (name in needed or value != DEFAULTS.get(name)) and not _is_code(name, value)
    }


class Settings:
    """How units move on every tab, how the scene's own search is steered, and how any is shown."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._chosen = dict(DEFAULTS)
        self._staged: tuple[Hashable, tuple[Node, ...]] | None = None  # see `stage_blocked`
        self._options: tuple[object, dict[str, Any]] = None, {}  # the last, and what it came from
        self._states: tuple[object, Any] = None, None  # their board, after what it is for
        self.range = 0.0  # the cost of the movement range that is shown, if one is
        self.switches = Switches()
        self.shade = True  # expanded cells by their order
        self.own: dict[str, Any] = {}  # the user's algorithm and heuristic, chosen or not
        self.built_in = algorithms.USUAL  # the last such algorithm to be chosen
        self._guarantees: dict[Hashable, Guarantee] = {}

    @property
    def options(self) -> dict[str, Any]:
        """Return the options for this world. They are never changed, so a worker can keep them."""
        inputs = self._document.revision, self._chosen, self._staged
        if inputs != self._options[0]:
            usual = {option: DEFAULTS[option] for option in unavailable_in(self._document.grid)[0]}
            if self._document.grid is None and self._chosen["visit"] == "all":
                usual["visit"] = "nearest"
            options = self._chosen | usual | {"blocked": self._blocked() or None}
            doors = self._document.scene.options.get("doors")
            self._options = inputs, options | ({"doors": doors} if doors else {})
        return self._options[1]

    @property
    def board(self) -> Board:
        """Return the board on which searches are shown: its world's, or one of states."""
        document, is_tour = self._document, self.options["visit"] == "all"
        if not has_states(self.options):
            return document.board
        if self._states[0] != (inputs := (document.revision, is_tour)):
            self._states = inputs, StateBoard(document.scene, is_tour)
        return self._states[1]

    def _blocked(self) -> tuple[Node, ...]:
        document = self._document
        if self._staged and self._staged[0] == (document.state.lineage, document.blocked):
            return tuple(filter(document.board.contains, self._staged[1]))
        return document.blocked

    def stage_blocked(self, nodes: tuple[Node, ...] | None) -> None:
        """Put a page's blocked nodes in place of the document's, for as long as those stand."""
        document = self._document
        self._staged = (
            None if nodes is None else ((document.state.lineage, document.blocked), nodes)
        )

    def world_refuses(self, option: str) -> str:
        """Return why this world cannot take an option, if it cannot."""
        unavailable, why = unavailable_in(self._document.grid)
        return why if option in unavailable else ""

    def can_resize(self, option: str) -> bool:
        """Return whether an option may change. A unit is a square or a disc, and never both."""
        options = self.options
        is_round = options["radius"] or options["margin"]
        is_other_shape = is_round if option == "unit_size" else options["unit_size"] > 1
        is_set = options[option] != BODY[option]
        return not self.world_refuses(option) and (is_set or not is_other_shape)

    @property
    def set_aside(self) -> str:
        """Name the choices that wait for a world which can take them."""
        unavailable, why = unavailable_in(self._document.grid)
        names = [_LABELS[name] for name in unavailable if self._chosen[name] != DEFAULTS[name]]
        return f"{why} The search now goes without {listed(names, 'and')}." if names else ""

    def adopt(self, options: dict[str, Any]) -> None:
        """Take a newly opened scene's. Its blocked nodes and its doors stay with the document."""
        self._chosen, self.built_in, self._staged = dict(DEFAULTS), algorithms.USUAL, None
        self.own |= {option: value for option, value in options.items() if _is_code(option, value)}
        self.change(**options)

    @property
    def to_save(self) -> dict[str, Any]:
        return worth_saving(self.options | {"algorithm": self.built_in})

    def change(self, **changes: Any) -> None:
        self._chosen = {k: v for k, v in (self._chosen | changes).items() if k != "doors"}
        if not algorithms.is_own(self._chosen["algorithm"]):
            self.built_in = self._chosen["algorithm"]

    def follow(self, convention: pf.Convention) -> None:
        self.change(convention=None if convention == USUAL else convention)

    def switch(self, **changes: Any) -> None:
        self.switches = self.switches._replace(**changes)

    def set_own(self, option: str, code: Any) -> None:
        """Put the user's function in place of the last, wherever it is chosen, or remove it."""
        self.own = {key: value for key, value in (self.own | {option: code}).items() if value}
        self._chosen = self.renewed(self._chosen)

    def renewed(self, options: dict[str, Any]) -> dict[str, Any]:
        """Return the options with the user's latest code in place of any that is older."""
        latest = {"algorithm": self.built_in, "heuristic": None} | self.own
        return {
            option: latest[option] if _is_code(option, value) else value
            for option, value in options.items()
        }

    @property
    def walking(self) -> dict[str, Any]:
        """Return the options of `reachable` and `distance_field`."""
        return walking_options(self.options) | {"blocked": barred(self.options)}

    @property
    def unit_size(self) -> int:
        return self.options["unit_size"]

    @property
    def heuristics(self) -> dict[Any, str]:
        """Return the heuristics that can be chosen, with their labels."""
        choices = algorithms.heuristic_labels(self.board, self._document.scene, self.options)
        own = self.own.get("heuristic")
        return choices | ({own: algorithms.own_label(own)} if own else {})

    @property
    def searches(self) -> dict[Any, str]:
        """Return the searches that can be chosen, with their labels."""
        own = [self.own["algorithm"]] if "algorithm" in self.own else []
        return {name: algorithms.label(name) for name in (*algorithms.NAMES, *own)}

    def guarantee(self, report: pf.HeuristicReport | None = None, **changes: Any) -> Guarantee:
        """Return what a search with these changes promises. `report` is on the user's heuristic."""
        document, options = self._document, self.options | changes
        # Fitting a body to a large grid is too slow for a frame. Only having a margin matters here.
        options |= BODY | {"margin": int(options["margin"] > 0)}
        options = algorithms.relevant(options)
        verdict = report and (report.admissible, report.consistent)
        # They are kept because a graph's own h is checked along every edge.
        if (inputs := (document.revision, frozen(options), verdict)) not in self._guarantees:
            if len(self._guarantees) > 100:
                self._guarantees.clear()
            try:
                promise = guarantee(
                    document.scene._question[0], options, document.scene.goals, report
                )
            except pf.InputError as error:  # what follows its semicolon is advice for a caller
                promise = Guarantee(math.inf, str(error).split(";")[0], False, applies=False)
            text = algorithms.named_by_label(promise.text, options["algorithm"])
            self._guarantees[inputs] = promise._replace(text=text)
        return self._guarantees[inputs]
