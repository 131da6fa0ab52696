"""One view of one scene, with its searches run. A still is of one slide, and a page of several."""

import copy
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any

from ..analysis.ranges import Area, reachable
from ..errors import InputError
from ..grid import Grid
from ..query import walking_options
from ..scene import Scene
from ..tracing.rules import RULES
from . import comparison, demonstrations, walks
from .boards.board import Board, Pane, Showing, Switches
from .boards.kinds import board_for
from .boards.states import StateBoard
from .draw.backdrop import backdrop_of
from .draw.painter import Painter
from .geometry import Node, Point, Viewport
from .keys import CameraKeys, Look
from .panes import shares_of
from .searches import algorithms
from .searches.judging import Verdict, judge
from .searches.options import (
    DEFAULTS,
    STEERING,
    against_reference,
    check_applies,
    entered,
    entrants_of,
)
from .searches.runs import Run, is_of_states, least_cost, make_run
from .searches.truth import Truth, estimates_for
from .staging import as_page_asks, check_look, has_mud, page_alone, page_of, with_edit


def view_of(scene: Scene, look: Look) -> str:
    has_squad = scene.agents and isinstance(scene.grid, Grid)
    return look.view or ("compare" if scene.compare else "squad" if has_squad else "search")


def _switches(scene: Scene, look: Look) -> Switches:
    costs = True if look.blank and look.costs is None and has_mud(scene) else look.costs
    return Switches(look.coordinates, costs, look.blank, look.art is not False)


class Slide:
    """It is checked when it is made, and searched when it is first drawn, unless `run` is given."""

    def __init__(self, scene: Scene, look: Look, run: Run | None = None) -> None:
        self.page = page_of(scene, look)
        self.look = look = as_page_asks(look, self.page)
        scene = page_alone(scene, look)
        self.view = view_of(scene, look)
        check_look(scene, look, self.view)
        for edit in sorted(look.edits, key=lambda edit: edit.at):
            if edit.select or edit.send is not None:
                raise InputError("select and send are for the app's own pictures of a squad")
            scene = with_edit(scene, edit)
        self.scene, self.options = scene, DEFAULTS | scene.options
        self.switches = _switches(scene, look)
        self.searches = list(map(algorithms.relevant, self._searches()))
        if run:
            self.runs = [] if look.blank else [run]
        for options in () if run else self.searches:
            check_applies(scene, options)

    def looking(self, **changes: Any) -> "Slide":
        """Return it with other keys that leave its searches as they are."""
        twin = copy.copy(self)
        twin.look = self.look.model_copy(update=changes)
        twin.switches = _switches(self.scene, twin.look)
        if twin.look.blank:
            twin.runs, twin.truth, twin.area = [], None, None
        return twin

    def _searches(self) -> Iterator[dict[str, Any]]:
        if self.view == "search":
            yield self.options
        elif self.view == "compare":
            entrants = [STEERING | entrant for entrant in entrants_of(self.scene)]
            has_own = any(algorithms.is_own(entrant["algorithm"]) for entrant in entrants)
            if algorithms.is_own(self.options["algorithm"]) and not has_own:
                entrants = against_reference(self.options, algorithms.USUAL)
            yield from (entered(self.options, entrant) for entrant in entrants)

    @cached_property
    def board(self) -> Board:
        if self.searches and is_of_states(self.scene, self.options):
            return StateBoard(self.scene, self.options["visit"] == "all")
        return board_for(self.scene, backdrop_of(self.scene))

    @cached_property
    def runs(self) -> list[Run]:
        searches = () if self.look.blank else self.searches
        return [make_run(self.scene, options, inspect=True) for options in searches]

    @cached_property
    def walk(self) -> walks.Walk | None:
        if self.view == "squad":
            return walks.of_squad(self.scene, self.options, self.look.cooperation)
        if self.view == "scout":
            return walks.of_scout(self.scene, self.options, self.look.sight)
        if self.view == "carving":
            return demonstrations.of_carving(self.scene, self.options)
        if self.view == "wires":
            way = -1 if "reversed" in self.page.get("show", ()) else 1
            return demonstrations.of_wires(
                self.scene, self.options, range(len(self.scene.agents))[::way]
            )
        return None

    @property
    def has_endpoints(self) -> bool:
        """Whether the scene's start and goal are shown. Agents have their own."""
        return self.view not in ("squad", "wires")

    @property
    def steps(self) -> int:
        return self.walk.steps if self.walk else max([0, *(r.result.expanded for r in self.runs)])

    @property
    def step(self) -> int:
        return round(self.look.position_in(self.steps))

    @property
    def titles(self) -> list[str]:
        labels = algorithms.heuristic_labels(self.board, self.scene, self.options)
        return comparison.titles(self.searches, labels)

    @cached_property
    def least(self) -> float:
        return least_cost(self.scene, self.options)

    @property
    def is_overlaid(self) -> bool:
        return self.look.overlay == "difference" and not self.board.has_states

    @property
    def can_show_truth(self) -> bool:
        return self.view == "search" and not (self.look.blank or self.board.has_states)

    @cached_property
    def truth(self) -> Truth | None:
        is_shown = self.look.overlay == "truth" and self.can_show_truth
        return Truth.of(self.scene, self.options) if is_shown else None

    @cached_property
    def unsearched(self) -> Showing:
        """What is shown with no search, which on a graph is the h that it would use."""
        is_steered = self.view == "search" and algorithms.uses_h(self.options["algorithm"])
        has_h = self.board.prints_h and is_steered
        return Showing(h=estimates_for(self.scene, self.searches[0]) if has_h else None)

    @cached_property
    def area(self) -> Area[Any] | None:
        scene, reach = self.scene, self.scene.range if self.look.range is None else self.look.range
        if not (reach and self.runs) or self.board.has_states or scene._has_negative_costs:
            return None
        moving = walking_options(self.options) | {"blocked": self.options["blocked"]}
        return reachable(scene.grid, scene.start, reach, **moving)

    @cached_property
    def judgement(self) -> tuple[int, Verdict] | None:
        """Which search of a comparison is a user's own, and the verdict on it."""
        names = [options["algorithm"] for options in self.searches[: len(self.runs)]]
        own = [index for index, name in enumerate(names) if algorithms.is_own(name)]
        rules = [index for index, name in enumerate(names) if name in RULES]
        if not (own and rules):
            return None
        return own[0], judge(self.scene, self.runs[own[0]], self.searches[rules[0]])

    @property
    def hovered(self) -> Node | None:
        return None if self.look.hover is None else self.board.read_node(self.look.hover, "hover")

    @property
    def camera(self) -> tuple[float, Point]:
        """Its zoom, and its centre in shares of the board."""
        camera, board = self.look.camera or CameraKeys(), self.board
        if camera.centre is None:
            return camera.zoom, camera._shares
        position = board.positions([board.read_node(camera.centre, "centre")])[0] + 0.5
        return camera.zoom, shares_of(board, *board.slant.point(*position.tolist()))

    def pane(self, painter: Painter, viewport: Viewport) -> Pane:
        unit_size = self.options["unit_size"] if self.has_endpoints else 1
        parts = self.scene, self.switches, unit_size, self.options, self.area
        return Pane(self.board, painter, viewport, *parts)

    @property
    def as_searched(self) -> Scene:
        """Its scene, with the options of its first search."""
        return replace(self.scene, options=self.searches[0])
