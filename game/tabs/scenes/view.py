"""Lays out the Scenes tab."""

from functools import partial

from pathfinder.figures.boards.board import Thumbnail
from pathfinder.figures.draw.glyphs import BOLD, SMALL
from pathfinder.figures.draw.theme import PAPER
from pathfinder.figures.geometry import Rect, Space

from ...shell.view import TabView
from ...ui.widgets import Ui
from .state import Card, ScenesTab

_CARD_WIDTH, _CARD_HEIGHT, _GAP = 190, 172, 12


class ScenesView(TabView):
    tab: ScenesTab

    @property
    def is_landscape(self) -> bool:
        """Return the preference, which cards follow even if the open scene must be a diagram."""
        appearance = self.shared.appearance
        return appearance.prefers_landscape and appearance.theme != PAPER

    def lay_out_tab(self, ui: Ui, space: Space, panels: bool) -> None:
        thumbnails: list[tuple[Thumbnail, Rect]] = []
        with ui.scrolling("Gallery", space.rest, 20) as page:
            across = max(int((page.rest.width + _GAP) // (_CARD_WIDTH + _GAP)), 1)
            for title, cards in self.tab.groups.items():
                page.top(6)
                ui.heading(page, title)
                places = [
                    p
                    for _ in range(0, len(cards), across)
                    for p in page.top(_CARD_HEIGHT, _GAP).columns(across, _GAP)
                ]
                for index, (card, place) in enumerate(zip(cards, places, strict=False), 1):
                    frame = self._card(ui, card, place, f"{index}. " if title == "Lessons" else "")
                    if card.thumbnail and frame.within(ui.painter.clip).height:
                        thumbnails.append((card.thumbnail, card.thumbnail.fitted_to(frame)))
            for thumbnail, rect in thumbnails:
                thumbnail.paint(ui.painter, rect, self.is_landscape)
            for thumbnail, rect in thumbnails:
                thumbnail.paint_marks(ui.painter, rect)

    def _card(self, ui: Ui, card: Card, rect: Rect, number: str) -> Rect:
        """Lay out a card, and return the room for its picture."""
        action = partial(self.shared.opening.open_again, card.source)
        hovered = ui.clickable(f"card: {card.source}", rect, action, card.about)
        ui.painter.box(rect, "panel", 8)
        if hovered:
            ui.painter.box(rect, "accent", 8, stroke=2)
        inner = Space(rect.inset(10))
        words, font = Space(inner.bottom(36, 6)), BOLD._replace(size=13)
        ui.paragraph(words, number + card.title, "text", font, most=2)
        if words.rest.height:  # a long title takes its line
            ui.painter.text(card.detail, words.rest, "muted", SMALL)
        return inner.rest


VIEW = ScenesView
