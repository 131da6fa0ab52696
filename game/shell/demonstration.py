"""A mode that replays marks on the board, with a sentence for each step."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, ClassVar

import pathfinder as pf
from pathfinder.figures.walks import Walk
from pathfinder.wording import capital

from ..model.results import Computed, frozen
from ..stage.replay import Replay
from . import tools
from .shared import Shared
from .tab import BOARD_FLAGS, NO_GRID, REPLAY_FLAGS, PanelPage, Tab

_SLOWEST_PACE, _LONGEST_PLAY = 6, 15  # steps a second; and seconds, for a long one


def _attempt(make: Callable[[], Walk]) -> Walk | str:
    try:
        return make()
    except pf.InputError as error:
        return str(error)


class DemonstrationTab(Tab):
    """An edit works it out again. If it had finished, it is shown finished."""

    mode_of = "play"
    has_timeline = moves_units = stays_on_open = True
    pages: ClassVar = {"watch": PanelPage("Watch", "What is happening, and why."), **tools.PAGE}
    reads = BOARD_FLAGS | REPLAY_FLAGS
    demonstrate: ClassVar[Callable[[pf.Scene, dict[str, Any], Any], Walk]]

    def __init__(self, shared: Shared) -> None:
        super().__init__(shared.tasks, Replay())
        self.shared = shared
        self.walk: Walk | None = None
        self._cause = ""  # of there being none
        self._walks: Computed[Walk | str] = shared.results.computed("demonstration", "Searching…")
        self.adopt(shared.document.scene, None)

    @property
    def setting(self) -> Hashable:
        """Return all that it depends on beyond the scene."""
        raise NotImplementedError

    @property
    def refusal(self) -> tuple[str, str] | None:
        if not self.shared.document.board.has_cells:
            return "This needs a grid.", NO_GRID
        cause, _, advice = (f"{capital(one)}." for one in self._cause.partition("; "))
        return (cause, advice) if self._cause else None

    def adopt(self, scene: pf.Scene, reloaded_from: pf.Scene | None) -> None:
        self.walk, self._cause, self.replay.chosen_speed = None, "", None
        self.replay.load(0)

    def searches_shown(self) -> list[dict[str, Any]]:
        return [self.shared.settings.options]

    def play(self) -> None:
        self.replay.load(self.replay.total)

    def sync(self) -> None:
        document, options = self.shared.document, self.shared.settings.options
        make = partial(type(self).demonstrate, document.scene, options, self.setting)
        made = self._walks.want(
            (document.revision, frozen(options), self.setting),
            partial(_attempt, make),
            when=document.board.has_cells,
        )
        self._cause = made if isinstance(made, str) else ""
        if isinstance(made, Walk) and made is not self.walk:
            has_ended = bool(self.walk) and self.replay.at_end and not self.replay.direction
            self.replay.load(made.steps, at_end=has_ended)
            self.walk, self.replay.pace = made, max(made.steps / _LONGEST_PLAY, _SLOWEST_PACE)
        elif made is None and not document.board.has_cells:
            self.adopt(document.scene, None)
