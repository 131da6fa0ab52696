"""The cards of the Scenes tab."""

from typing import ClassVar

from pathfinder.formats.catalog import bundled, lessons, levels

from ...shell.gallery import Card, Gallery
from ...shell.shared import Shared
from ...shell.tab import Tab


class ScenesTab(Tab):
    purpose = "Open a lesson, a ready-made map, or a recent file."
    has_board = False
    reads: ClassVar[set[str]] = set()

    def __init__(self, shared: Shared) -> None:
        super().__init__(shared.tasks)
        self._storage = shared.storage
        self._recent, self._bundled = Gallery(shared, "recent cards"), Gallery(shared, "cards")
        self.groups: dict[str, list[Card]] = {}

    def sync(self) -> None:
        others = [name for name in bundled() if name not in lessons() | levels()]
        self._recent.sync(name for name, _ in self._storage.preferences.recent)
        self._bundled.sync([*lessons(), *others])
        groups = {
            "Recent": list(self._recent.cards.values()),
            "Lessons": [self._bundled.cards[name] for name in lessons()],
            "Scenes": [self._bundled.cards[name] for name in others],
        }
        self.groups = {title: cards for title, cards in groups.items() if cards}


TAB = ScenesTab
