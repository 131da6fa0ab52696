"""The cards of the Scenes tab."""

from typing import ClassVar

from pathfinder.formats.catalog import bundled, lessons, levels, units, unnumbered

from ...shell.gallery import Card, Gallery
from ...shell.shared import Shared
from ...shell.tab import Tab


class ScenesTab(Tab):
    purpose = "Take a lesson, practise with drills, or open a ready-made map or a recent file."
    mode_title, mode_purpose = "Lessons and maps", "Open a lesson, a map or a recent file."
    has_board = False
    reads: ClassVar[set[str]] = set()

    def __init__(self, shared: Shared) -> None:
        super().__init__(shared.tasks)
        self._storage = shared.storage
        self._recent, self._bundled = Gallery(shared, "recent cards"), Gallery(shared, "cards")
        self.recent: list[Card] = []
        self.units: dict[str, list[Card]] = {}
        self.others: list[Card] = []

    def sync(self) -> None:
        self._recent.sync(name for name, _ in self._storage.preferences.recent)
        others = [name for name in bundled() if name not in lessons() and name not in levels()]
        self._bundled.sync([*lessons(), *others])
        cards = self._bundled.cards
        self.recent = list(self._recent.cards.values())
        self.units = {
            title: [cards[unnumbered(file)] for file in files] for title, files in units().items()
        }
        self.others = [cards[name] for name in others]


TAB = ScenesTab
