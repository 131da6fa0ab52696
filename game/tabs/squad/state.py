"""The Squad mode's selection, and the orders that it is given.

An order is an edit, so it can be undone and saved: the scene's agents then start where the units
stand, and end where they are sent.
"""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any, ClassVar

import numpy as np

import pathfinder as pf
from pathfinder.figures.geometry import Cell
from pathfinder.wording import counted

from ...entities.squad import Squad
from ...model.agents import paired
from ...shell import tools
from ...shell.shared import Shared
from ...shell.tab import BOARD_FLAGS, REPLAY_FLAGS, UNITS_STEP, PanelPage, Tab
from ...stage.replay import Replay
from .march import March
from .orders import Order, gathering, scattering

COMMAND, ADD = "command", "add"  # its own tools
_MOST_CELLS = 2**21  # on more, each new plan would take many seconds
_MOST_UNITS, _MOST_DISTANCES = 2000, 2**29  # a plan keeps one from each cell for each unit
_SLOWEST_PACE = 5  # steps a second


class SquadTab(Tab):
    mode_of, mode_title = "play", "Squad"
    mode_purpose = "Each unit has a goal of its own, and they keep out of each other's way."
    pages: ClassVar = {"orders": PanelPage("Orders", "Select, send and add units."), **tools.PAGE}
    has_timeline = moves_units = stays_on_open = True
    step_meaning = UNITS_STEP
    reads = BOARD_FLAGS | REPLAY_FLAGS | {"cooperation"}

    def __init__(self, shared: Shared) -> None:
        super().__init__(shared.tasks, Replay(_SLOWEST_PACE))
        self.shared, self.march = shared, March(shared, self.replay)
        self.shows_routes = True
        self.adopt(shared.document.scene, None)

    @staticmethod
    def claims(scene: pf.Scene) -> bool:
        return bool(scene.agents) and isinstance(scene.grid, pf.Grid)

    @property
    def refusal(self) -> tuple[str, str] | None:
        if not (board := self.shared.document.board).has_cells:
            return (
                "A squad needs a grid.",
                "This scene is a graph. The command pathfinder agents can plan on it.",
            )
        if board.count > _MOST_CELLS:
            advice = f"Open or make one of at most {_MOST_CELLS:,} cells, such as 1,024 × 2,048."
            return "This grid is too large for a squad.", advice
        return None

    def adopt(self, scene: pf.Scene, reloaded_from: pf.Scene | None) -> None:
        if not reloaded_from:
            self.own_tool, self.march.cooperates, self.replay.chosen_speed = COMMAND, True, None
            self._as_taught: bool | None = None  # the cooperation that a lesson's page has set
        self.selected = np.zeros(0, bool)
        self.has_caption = bool(scene.agents or scene.stops)  # any other is about a search
        self.play()

    def show(self, extras: Collection[str]) -> None:
        self.march.cooperates = "collisions" not in extras
        self._as_taught = self.march.cooperates if "squad" in extras else None

    def searches_shown(self) -> list[dict[str, Any]]:
        """Return what a caption can be about: the scene's agents, and whether they cooperate."""
        if not self.shared.document.scene.agents and self._as_taught is None:
            return []
        is_switched = self._as_taught not in (None, self.march.cooperates)
        return [self.shared.settings.options | ({"cooperation": "switched"} if is_switched else {})]

    def play(self) -> None:
        self.march.restart()

    def pick_own_tool(self, tool: str) -> None:
        self.own_tool, self.page = tool, "orders"

    def set_cooperation(self, on: bool) -> None:
        self.march.cooperates = on
        self.play()

    def sync(self) -> None:
        if self.refusal:
            self.march.clear()
        else:
            self.march.sync()
            self.replay.pace = max(max(self.shared.document.grid.costs.shape) // 12, _SLOWEST_PACE)
        if len(self.selected) != self.count:
            self.selected = np.zeros(self.count, bool)
        self.stage.remove(self.squad)
        if journey := self.march.journey:
            goals = self.shared.document.board.positions(journey.goals)
            self.stage.add(Squad(
                self.replay, journey.routes, goals, journey.collisions, journey.is_stuck,
                self.selected, self.shows_routes,
            ))  # fmt: skip

    def timeline_marks(self) -> dict[str, Any]:
        if not (journey := self.march.journey):
            return {}
        return {"bad": np.unique(journey.collisions[:, 0]), "text": journey.replans}

    @property
    def trouble(self) -> str:
        journey = self.march.journey
        return journey.trouble if journey and not self.march.is_planning else ""

    @property
    def squad(self) -> Squad | None:
        return next(self.stage.every(Squad), None)

    @property
    def count(self) -> int:
        return len(self.march.places)

    @property
    def most_units(self) -> int:
        """Return the most units that can be added here. A file may have more."""
        return min(_MOST_UNITS, _MOST_DISTANCES // self.shared.document.board.count)

    def select_all(self) -> None:
        self.selected = np.ones(self.count, bool)

    def select_between(self, corner: Cell, opposite: Cell) -> None:
        (low, high), places = np.sort([corner, opposite], axis=0), self.march.places
        self.selected = ((places >= low) & (places <= high)).all(axis=1)

    def send(self, target: Cell) -> None:
        if self.selected.any():
            self._order(partial(gathering, target=target), np.flatnonzero(self.selected))
        else:
            self.shared.notices.say("Drag a box round some units, and then click to send them.")

    def scatter(self) -> None:
        """Scatter the selected units, or else all."""
        units = np.flatnonzero(self.selected | ~self.selected.any())
        self._order(partial(scattering, seed=self.shared.document.revision), units)

    def _order(self, share_out: Callable[..., Order], units: np.ndarray) -> None:
        document, march = self.shared.document, self.march
        floor, places, goals = march.floor(), march.places, march.goals
        squad = document.state.lineage, floor.is_free.shape, self.count

        def work() -> Order:
            return share_out(floor.grid(), places, goals, units)

        def obey(order: Order) -> None:
            self.sync()
            if self.refusal:
                return
            if squad != (document.state.lineage, document.grid.costs.shape, self.count):
                return
            if unable := len(units) - len(order.units):
                self.shared.notices.say(f"{counted(unable, 'unit')} cannot get there.")
            if len(order.units):
                latest = march.goals
                latest[order.units] = order.goals
                self._enlist(march.places, latest)
                document.commit()
                self.replay.direction = 1

        if floor.is_free.any():
            self._tasks.start("orders", "Planning…", work, obey, supersede=False)

    def _enlist(self, starts: np.ndarray, goals: np.ndarray) -> None:
        document = self.shared.document
        if (agents := paired(self.march.floor().is_free, starts, goals)) != document.scene.agents:
            document.edit(agents=agents)
            self.sync()

    def add(self, cells: np.ndarray) -> None:
        """Add idle units, on these cells or as near as there is room."""
        if self.count + len(cells) > self.most_units:
            self.shared.notices.say(f"A squad on this grid has at most {self.most_units:,} units.")
        else:
            self._enlist(
                np.vstack([self.march.places, cells]), np.vstack([self.march.goals, cells])
            )

    def remove(self, units: np.ndarray) -> None:
        """Remove each unit for which `units` is true."""
        if units.any() and units.all():
            self.shared.notices.say("A squad needs at least one unit, so one has stayed.")
            units = np.arange(self.count) > 0
        if units.any():
            self._enlist(self.march.places[~units], self.march.goals[~units])

    def set_count(self, count: int) -> None:
        """Add or remove units to make this many. New ones gather round the first."""
        if count > self.count > 0:
            self.add(self.march.places[:1].repeat(count - self.count, axis=0))
        else:
            self.remove(np.arange(self.count) >= count)


TAB = SquadTab
