"""The parts of the app that belong to no tab."""

from dataclasses import dataclass

from ..draw.theme import THEMES, Theme, load_theme
from ..files.opening import Opening
from ..files.saving import Saving
from ..files.storage import Storage
from ..model.camera import Camera
from ..model.document import Document
from ..model.editor import Editor
from ..model.notices import Notices
from ..model.reach import Reach
from ..model.results import Computations
from ..model.settings import Settings
from ..model.solution import Solution
from ..model.tasks import Tasks
from .lesson import Lesson
from .tab import Tabs


class Appearance:
    """A theme that the user switches to is remembered. One that is merely assigned is not."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self.theme = storage.preferences.theme if storage.preferences.theme in THEMES else THEMES[0]
        self.presenting = False  # on the whole screen, with large text and few controls

    @property
    def colours(self) -> Theme:
        return load_theme(self.theme)

    @property
    def other_theme(self) -> str:
        return THEMES[self.theme == THEMES[0]]

    def switch_theme(self) -> None:
        self.theme = self._storage.preferences.theme = self.other_theme
        self._storage.store()


@dataclass(frozen=True)
class Shared:
    """What a tab and its view are given to work with."""

    document: Document
    settings: Settings
    solution: Solution
    reach: Reach
    camera: Camera
    editor: Editor
    tasks: Tasks
    results: Computations
    notices: Notices
    appearance: Appearance
    storage: Storage
    opening: Opening
    saving: Saving
    tabs: Tabs
    lesson: Lesson
