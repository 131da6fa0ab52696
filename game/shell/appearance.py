"""The theme, the sound, how many controls are on show, and the look of the board."""

from pathfinder.figures.boards.board import Switches
from pathfinder.figures.draw.theme import PAPER, THEMES

from ..files.storage import Storage
from ..model.document import Document
from ..model.notices import Notices
from ..model.settings import Settings
from .tab import Tabs

_LESSON_LOOK = "Lessons are drawn as diagrams, which can show numbers. Y brings back the landscape."


class Appearance:
    """What the user switches to is remembered. What is merely assigned is not."""

    def __init__(
        self, storage: Storage, document: Document, settings: Settings, notices: Notices, tabs: Tabs
    ) -> None:
        self._storage, self._document, self._settings = storage, document, settings
        self._notices, self._tabs = notices, tabs
        self.theme = storage.preferences.theme if storage.preferences.theme in THEMES else THEMES[0]
        self.prefers_landscape = storage.preferences.landscape
        self.is_insisted_on = False  # that preference, for as long as lessons are open
        self.is_detailed = storage.preferences.detailed  # every control is on show
        self.presenting = False  # on the whole screen, with large text and few controls

    @property
    def is_calm(self) -> bool:
        return not (self.is_detailed or self.presenting)

    def switch_detail(self) -> None:
        self.is_detailed = self._storage.preferences.detailed = not self.is_detailed
        self._storage.store()

    @property
    def other_theme(self) -> str:
        return THEMES[self.theme == THEMES[0]]

    def switch_theme(self) -> None:
        self.theme = self._storage.preferences.theme = self.other_theme
        self._storage.store()

    @property
    def has_sound(self) -> bool:
        return self._storage.preferences.sound

    def set_sound(self, on: bool) -> None:
        self._storage.preferences.sound = on
        self._storage.store()

    @property
    def why_no_landscape(self) -> str:
        board, switches = self._document.board, self._settings.switches
        tab = self._tabs.current
        searched = board if tab.moves_units or tab.edits_scene else self._settings.board
        reasons = {
            "states are always a diagram": searched.has_states,
            "a graph is always a diagram": not board.has_cells,
            "paper is always a diagram": self.theme == PAPER,
            "the map's own art is shown": board.has_art and switches.art,
            "costs are printed on a diagram": board.costs_on(switches),
        }
        return next((reason for reason, holds in reasons.items() if holds), "")

    @property
    def is_landscape(self) -> bool:
        if self._document.scene.stops and not self.is_insisted_on:
            return False
        return self.prefers_landscape and not self.why_no_landscape

    @property
    def switches(self) -> Switches:
        """Return the switches as the board is to be painted."""
        return self._settings.switches._replace(landscape=self.is_landscape)

    def follow_scene(self, was_landscape: bool) -> str:
        """Take up a newly opened scene, and return a remark if a lesson has changed the look."""
        self.is_insisted_on &= bool(self._document.scene.stops)
        has_changed = was_landscape and not (self.is_landscape or self.why_no_landscape)
        return _LESSON_LOOK if has_changed else ""

    def insist(self, landscape: bool) -> None:
        """Choose a look, even for a lesson. Says so if it cannot be shown."""
        self.prefers_landscape, self.is_insisted_on = landscape, True
        if landscape:
            self._refuse_landscape()

    def _refuse_landscape(self) -> bool:
        if why := self.why_no_landscape:
            self._notices.say(f"This cannot be a landscape, because {why}.")
        return bool(why)

    def switch_look(self) -> None:
        if self._refuse_landscape():
            return
        self.insist(not self.is_landscape)
        self._storage.preferences.landscape = self.prefers_landscape
        self._storage.store()
