"""The choice of a level: the campaign, the daily level and a friend's code."""

from datetime import date
from functools import partial

from pathfinder.classroom.challenges.medals import MEDALS
from pathfinder.figures.draw.display_list import CENTRE
from pathfinder.figures.draw.glyphs import BODY, BOLD, TITLE
from pathfinder.figures.geometry import Rect, Space
from pathfinder.formats.catalog import levels

from ...shell import chrome, gallery
from ...ui.widgets import GAP, RADIUS, ROW, Ui
from .panel import medal, sound_switch
from .state import PlayTab

_CARD = 150, 156
_ABOUT = (
    "Every search has a weakness. Find it, and use a few walls to make the search do as badly as "
    "it can. Each level teaches one thing."
)
_OWN = "To make a level of your own, use the Challenge page of the Edit tab."


def lay_out(ui: Ui, play: PlayTab, space: Space) -> None:
    cards = list(play.gallery.cards.values())
    with ui.scrolling("Level cards", space.rest, 20) as page:
        page.top(6)
        ui.heading(page, "The campaign")
        places = gallery.lay_out(ui, play.shared, page, cards, _CARD, play.open_level, 1)
        for card, place in zip(cards, places, strict=True):
            if medals := play.medals_for(card.source):
                medal(ui, Rect(place.right - 36, place.y + 4, 32, 32), medals - 1)
            if card.source == play.next_unwon:
                ui.painter.box(place, "accent", 8, stroke=1)


def panel(ui: Ui, play: PlayTab, body: Rect, foot: Rect) -> None:
    won = [play.medals_for(name) for name in levels()]
    with ui.scrolling("Levels panel", body, chrome.MARGIN) as space:
        ui.painter.text("Defeat the search", space.top(30, 2), font=TITLE)
        ui.paragraph(space, _ABOUT, "text", BODY)
        space.top(12)
        for place, tile in enumerate(space.top(64, 16).columns(len(MEDALS))):
            ui.painter.box(tile, "card", RADIUS)
            ui.explain(MEDALS[place], tile, f"The levels in which your best is {MEDALS[place]}.")
            inner = Space(tile.inset(4, 6))
            ui.painter.text(str(won.count(place + 1)), inner.bottom(18, 2), font=BOLD, align=CENTRE)
            medal(ui, inner.rest, place)
        hint = "A new map each day, which is the same for everyone."
        ui.button(rect := space.top(ROW + 4, GAP), "Today's level", play.open_daily, hint=hint)
        if medals := play.medals_for(date.today().isoformat()):
            medal(ui, Space(rect).right(36).inset(4), medals - 1)
        hint = "Play a level that a friend has sent you."
        ui.button(space.top(ROW + 4, 12), "Enter a code…", play.ask_for_code, hint=hint)
        ui.paragraph(space, _OWN)
        space.top(max(space.rest.height - ROW - 2, GAP))
        sound_switch(ui, play, space)
    back, onward = foot.columns(2) if play.has_level else (None, foot)
    if back:
        ui.button(
            back, "Back", partial(setattr, play, "wants_menu", False), hint="Return to your level."
        )
    label = f"Level {list(levels()).index(play.next_unwon) + 1}" if any(won) else "Start"
    ui.button(
        onward,
        label,
        play.carry_on,
        on=True,
        key="Space",
        name="Carry on",
        hint="Play the next level that you have not won (Space)",
    )
