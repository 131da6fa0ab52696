"""Lays out the Scenes tab."""

from pathfinder.figures.geometry import Space

from ...shell import gallery
from ...shell.view import TabView
from ...ui.widgets import Ui
from .state import ScenesTab

_CARD = 190, 172


class ScenesView(TabView):
    tab: ScenesTab

    @property
    def is_landscape(self) -> bool:
        return gallery.prefers_landscape(self.shared)

    def lay_out_tab(self, ui: Ui, space: Space, panels: bool) -> None:
        with ui.scrolling("Gallery", space.rest, 20) as page:
            for title, cards in self.tab.groups.items():
                page.top(6)
                ui.heading(page, title)
                choose, first = self.shared.opening.open_again, 1 if title == "Lessons" else None
                gallery.lay_out(ui, self.shared, page, cards, _CARD, choose, first)


VIEW = ScenesView
