"""The card above the board, with a lesson's words and the buttons that turn its pages."""

from functools import partial

from ..draw.display_list import CENTRE, LEFT
from ..draw.glyphs import BODY, SMALL
from ..geometry import Rect, Space
from ..model import algorithms
from ..ui.widgets import GAP, RADIUS, Ui
from .chrome import MARGIN
from .lesson import Lesson
from .shared import Shared

_MOST_LINES, _LINE, _FOOT = 6, 19, 30
_SIDE, _SIDE_HEIGHT = 176, 42


def lay_out(ui: Ui, shared: Shared, space: Space) -> None:
    """A blank question has no caption, as that may give its answer away."""
    lesson, width = shared.lesson, space.rest.width - 2 * MARGIN - 28
    pages, is_true = lesson.pages, lesson.is_true
    has_foot = ui.live and bool(shared.document.scene.stops or lesson.number)
    if shared.settings.switches.blank or not (has_foot or (pages and (is_true or ui.live))):
        return
    # Room for the longest page, so that the board keeps still as they are turned.
    texts = [page.get(key, "") for page in pages for key in ("caption", "answer")]

    def height(room: float) -> int:
        return _LINE * max([len(ui.lines(text, BODY, room, _MOST_LINES)) for text in texts] + [1])

    # The buttons go beside the words if that is shorter, and no remark will need the foot.
    under, beside = height(width) + _FOOT * has_foot, max(height(width - _SIDE - 14), _SIDE_HEIGHT)
    is_beside = beside < under and not any("answer" in page for page in pages)
    space.top(12)
    card = space.top((beside if is_beside else under) + 16).inset(MARGIN, 0)
    ui.painter.box(card, "panel", RADIUS)
    role = "good" if lesson.is_answered else "warning" if lesson.is_asking else "accent"
    ui.painter.box(Space(card.inset(0, 8)).left(3), role if is_true else "faint", 1.5)
    inner = Space(card.inset(14, 8))
    if is_beside:
        side = Space(inner.right(_SIDE, 14))
        _page_number(ui, lesson, side.bottom(14, 4), CENTRE)
        _buttons(ui, lesson, side.bottom(24))
    elif has_foot:
        foot = Space(inner.bottom(_FOOT - 6, 6))
        _buttons(ui, lesson, foot.right(154, GAP))
        _remark(ui, lesson, foot.rest) if lesson.remark else _page_number(ui, lesson, foot.rest)
    if is_true:
        text = lesson.page.get("answer" if lesson.is_answered else "caption", "")
        ui.paragraph(inner, text, "text", BODY, _MOST_LINES)
    else:
        _stale(ui, shared, inner)


def _stale(ui: Ui, shared: Shared, space: Space) -> None:
    """If there is room, it first says what the search on show does."""
    lesson, searches = shared.lesson, shared.tabs.current.searches_shown()
    if len(searches) == 1 and space.rest.height >= 2 * _LINE:
        ui.painter.text(algorithms.summary(searches[0]["algorithm"]), space.top(_LINE, 2))
    row = Space(space.top(_LINE).inset(0, -2))
    hint = "Show the caption, as it is still true."
    ui.button(row.right(58, GAP), "Show", lesson.claim_caption, name="Show caption", hint=hint)
    hint = "Go back to the search that the caption describes."
    ui.button(row.right(72, GAP), "Go back", lesson.restore, hint=hint)
    text = "The caption is hidden, as it is about another search."
    ui.painter.text(text, row.rest, "muted", SMALL)


def _buttons(ui: Ui, lesson: Lesson, rect: Rect) -> None:
    onwards = ("Tell me", "Show the answer") if lesson.is_asking else ("Next", "Turn the page")
    turns = (-1, "Previous", "Go back a page", "PageUp"), (1, *onwards, "PageDown")
    for place, (way, label, words, key) in zip(rect.columns(2), turns, strict=True):
        action = partial(lesson.turn, way) if lesson.can_turn(way) else None
        ui.button(place, label, action, hint=f"{words} ({key})")


def _remark(ui: Ui, lesson: Lesson, rect: Rect) -> None:
    lines = ui.lines(lesson.remark, SMALL, rect.width, 2)
    for line, place in zip(lines, rect.inset(0, -3).rows(len(lines), 0), strict=True):
        ui.painter.text(line, place, "warning", SMALL)


def _page_number(ui: Ui, lesson: Lesson, rect: Rect, align: float = LEFT) -> None:
    parts = [f"Lesson {lesson.number} of {len(lesson.course)}"] * bool(lesson.number)
    parts += [f"Page {lesson.index + 1} of {len(lesson.pages)}"] * (len(lesson.pages) > 1)
    ui.painter.text("  ·  ".join(parts), rect, "muted", SMALL, align)
