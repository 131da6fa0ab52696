"""Lays out the Scenes tab."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from pathfinder.figures.draw.glyphs import BODY
from pathfinder.figures.geometry import Rect, Space
from pathfinder.formats.catalog import bundled, lessons, levels, unit_of, words_of

from ...model.palette import Command
from ...shell import chrome, course_buttons, gallery
from ...shell.gallery import Card
from ...shell.view import TabView
from ...ui.widgets import ROW, Ui
from .state import ScenesTab

_CARD, _MARGIN = (170, 160), 20


class ScenesView(TabView):
    tab: ScenesTab

    @property
    def is_landscape(self) -> bool:
        return gallery.prefers_landscape(self.shared)

    def commands(self) -> Iterator[Command]:
        for name, file in bundled().items():
            kind = "Lesson" if name in lessons() else "Level" if name in levels() else "Scene"
            opening = partial(self.shared.opening.open, name)
            title, *captions = words_of(file)
            hint, more = "".join(captions[:1]).partition(". ")[0], " ".join([name, *captions])
            yield Command(f"{kind}: {title}", opening, hint, unit_of(file), more)
        for name, _ in self.shared.storage.preferences.recent:
            yield Command(f"Recent: {name}", partial(self.shared.opening.open_again, name))

    def lay_out_panels(self, ui: Ui, space: Space) -> None:
        space.top(6)
        head = Space(space.top(ROW + 12))
        chrome.mode_switch(ui, self.shared, head.right(chrome.PANEL_WIDTH))
        row = Space(head.rest.inset(_MARGIN, 6))
        course_buttons.onwards(ui, self.shared, row.left(200, 14))
        done = sum(map(self.shared.course.is_done, lessons().values()))
        ui.painter.text(f"{done} of {len(lessons())} lessons done", row.rest, "muted", BODY)

    def lay_out_tab(self, ui: Ui, space: Space, panels: bool) -> None:
        with ui.scrolling("Gallery", space.rest, _MARGIN) as page:
            self._lay_out_cards(ui, page, "Recent", self.tab.recent)
            first = 1
            for number, (title, cards) in enumerate(self.tab.units.items(), 1):
                places = self._lay_out_cards(ui, page, f"Unit {number}: {title}", cards, first)
                first += len(cards)
                for card, place in zip(cards, places, strict=True):
                    if self.shared.course.is_done(lessons()[card.source]):
                        _tick(ui, card, Rect(place.right - 30, place.y + 6, 24, 24))
            self._lay_out_cards(ui, page, "Maps and puzzles", self.tab.others)

    def _lay_out_cards(
        self, ui: Ui, page: Space, title: str, cards: list[Card], first: int | None = None
    ) -> list[Rect]:
        if cards:
            page.top(6)
            ui.heading(page, title)
        choose = self.shared.opening.open_again
        return gallery.lay_out(ui, self.shared, page, cards, _CARD, choose, first)


def _tick(ui: Ui, card: Card, rect: Rect) -> None:
    ui.explain(f"done: {card.source}", rect, "You have done this lesson.")
    ui.painter.box(rect, "good", rect.width / 2)
    strokes = np.array([(-5, 0, -1.5, 4), (-1.5, 4, 5, -4)]) + np.tile(rect.centre, 2)
    ui.painter.segments(strokes, 2.5, "panel")


VIEW = ScenesView
