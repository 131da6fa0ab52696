"""Cards with a picture of a scene, and their layout in rows."""

import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import pathfinder as pf
from pathfinder.classroom.challenges.walls import rules_of
from pathfinder.doors import barred
from pathfinder.figures.boards.board import Thumbnail
from pathfinder.figures.boards.grid_thumbnail import LONGEST
from pathfinder.figures.boards.kinds import board_for
from pathfinder.figures.draw.backdrop import backdrop_of, paint_art
from pathfinder.figures.draw.glyphs import BOLD, SMALL
from pathfinder.figures.draw.theme import PAPER
from pathfinder.figures.geometry import Point, Rect, Space
from pathfinder.figures.lesson_pages import pages_of
from pathfinder.figures.searches import algorithms
from pathfinder.formats.catalog import bundled, lessons, levels
from pathfinder.formats.entity_schema import hunters_among
from pathfinder.formats.overrides import Overrides
from pathfinder.query import walking_options
from pathfinder.wording import counted

from ..model.results import Computed
from ..ui.widgets import Ui
from .shared import Shared

_GAP = 12


@dataclass(eq=False)
class Card:
    source: str
    title: str
    detail: str
    thumbnail: Thumbnail | None = None
    about: str = "Click to open it."


def _range_of(scene: pf.Scene) -> pf.Area[Any] | None:
    if not scene.range:
        return None
    walking, blocked = walking_options(scene.options), barred(scene.options)
    return pf.reachable(scene.grid, scene.start, scene.range, blocked=blocked, **walking)


def _contest(scene: pf.Scene) -> str:
    rules, hunters = rules_of(scene), hunters_among(scene.entities)
    names = {one.steering["algorithm"] for one in hunters} | (
        {scene.options["algorithm"]} if rules.walls else set()
    )
    enemy = algorithms.label(names.pop()) if len(names) == 1 else f"{len(names)} enemies"
    return f"{enemy}  ·  {counted(rules.walls, 'wall') if rules.walls else 'you walk'}"


def _card(source: str, flags: Overrides) -> Card:
    try:
        scene = flags.open(source)
        area = _range_of(scene)
    except pf.InputError:
        return Card(source, Path(source).name, "Cannot be opened")
    paint_art(scene, LONGEST)
    board = board_for(scene, backdrop_of(scene))
    thumbnail = board.thumbnail(scene, area)
    name = source if source in bundled() else Path(source).name
    detail = board.summary if source in lessons() else f"{name}  ·  {board.summary}"
    detail = _contest(scene) if source in levels() else detail
    words = next((page["caption"] for page in pages_of(scene)), "")
    about = textwrap.shorten(words, 300, placeholder="…") or Card.about
    return Card(source, scene.name, detail, thumbnail, f"{about} Its name in a command is {name}.")


class Gallery:
    """Each has a thread of its own, so a large file holds up only the cards of its own gallery."""

    def __init__(self, shared: Shared, lane: str) -> None:
        self._storage = shared.storage
        self._loaded: Computed[Card] = shared.results.computed(lane)
        self.cards: dict[str, Card] = {}

    def sync(self, sources: Iterable[str]) -> None:
        # A file that has been opened or saved again may look different.
        inputs = {name: (name, self._storage.visits[name]) for name in sources}
        self._loaded.want_each(
            {key: partial(_card, it, self._storage.flags_for(it)) for it, key in inputs.items()}
        )
        self.cards = {
            name: self._loaded.get(key) or self.cards.get(name) or Card(name, Path(name).name, "…")
            for name, key in inputs.items()
        }


def prefers_landscape(shared: Shared) -> bool:
    """Return the preference, which cards follow even if the open scene must be a diagram."""
    return shared.appearance.prefers_landscape and shared.appearance.theme != PAPER


def places(page: Space, size: Point) -> Iterator[Rect]:
    """Yield room for one card after another, each at least of this size."""
    across = max(int((page.rest.width + _GAP) // (size[0] + _GAP)), 1)
    while True:
        yield from page.top(size[1], _GAP).columns(across, _GAP)


def lay_out(
    ui: Ui, shared: Shared, page: Space, cards: Sequence[Card], size: Point,
    choose: Callable[[str], object], first: int | None = None,
) -> list[Rect]:  # fmt: skip
    """Lay out cards, numbered from any `first`, and return their places."""
    rects, pictures = [rect for _, rect in zip(cards, places(page, size), strict=False)], []
    for number, (card, rect) in enumerate(zip(cards, rects, strict=True), first or 0):
        is_hovered = ui.clickable(
            f"card: {card.source}", rect, partial(choose, card.source), card.about
        )
        ui.painter.box(rect, "panel", 8)
        if is_hovered:
            ui.painter.box(rect, "accent", 8, stroke=2)
        inner = Space(rect.inset(10))
        words, font = Space(inner.bottom(36, 6)), BOLD._replace(size=13)
        ui.paragraph(words, f"{number}. {card.title}" if first else card.title, "text", font, 2)
        if words.rest.height:  # a long title takes its line
            ui.painter.text(card.detail, words.rest, "muted", SMALL)
        if card.thumbnail and inner.rest.within(ui.painter.clip).height:
            pictures.append((card.thumbnail, card.thumbnail.fitted_to(inner.rest)))
    for thumbnail, rect in pictures:
        thumbnail.paint(ui.painter, rect, prefers_landscape(shared))
    for thumbnail, rect in pictures:
        thumbnail.paint_marks(ui.painter, rect)
    return rects
