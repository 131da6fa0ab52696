"""The card above the board, with a lesson's words and the buttons that turn its pages."""

from functools import partial

from ..draw.glyphs import BODY, SMALL
from ..geometry import Rect, Space
from ..ui.widgets import GAP, RADIUS, Ui
from .chrome import MARGIN
from .lesson import Lesson
from .shared import Shared

_MOST_LINES, _LINE, _FOOT = 6, 19, 30


def lay_out(ui: Ui, shared: Shared, space: Space) -> None:
    """A blank question has no caption, as that may give its answer away."""
    lesson, width = shared.lesson, space.rest.width - 2 * MARGIN - 28
    pages, is_true = lesson.pages, lesson.is_true
    has_foot = ui.live and bool(shared.document.scene.stops or lesson.number)
    if shared.settings.switches.blank or not (has_foot or (pages and (is_true or ui.live))):
        return
    # Room for the longest page, so that the board keeps still as they are turned.
    texts = [page.get(key, "") for page in pages for key in ("caption", "answer")]
    lines = max([len(ui.lines(text, BODY, width, _MOST_LINES)) for text in texts] + [1])
    space.top(12)
    card = space.top(_LINE * lines + 16 + _FOOT * has_foot).inset(MARGIN, 0)
    ui.painter.box(card, "panel", RADIUS)
    role = "good" if lesson.is_answered else "warning" if lesson.is_asking else "accent"
    ui.painter.box(Space(card.inset(0, 8)).left(3), role if is_true else "faint", 1.5)
    inner = Space(card.inset(14, 8))
    if has_foot:
        _foot(ui, lesson, inner.bottom(_FOOT - 6, 6))
    if is_true:
        text = lesson.page.get("answer" if lesson.is_answered else "caption", "")
        ui.paragraph(inner, text, "text", BODY, _MOST_LINES)
    else:
        _stale(ui, lesson, inner.top(_LINE))


def _stale(ui: Ui, lesson: Lesson, rect: Rect) -> None:
    row = Space(rect.inset(0, -2))
    hint = "Show the caption, as it is still true."
    ui.button(row.right(58, GAP), "Show", lesson.claim_caption, name="Show caption", hint=hint)
    hint = "Go back to the search that the caption describes."
    ui.button(row.right(72, GAP), "Go back", lesson.restore, hint=hint)
    ui.painter.text("The caption is hidden, as it is about another search.", row.rest, "muted")


def _foot(ui: Ui, lesson: Lesson, rect: Rect) -> None:
    row = Space(rect)
    onwards = ("Tell me", "Show the answer") if lesson.is_asking else ("Next", "Turn the page")
    for way, (label, words), key in (
        (1, onwards, "PageDown"),
        (-1, ("Previous", "Go back a page"), "PageUp"),
    ):
        action = partial(lesson.turn, way) if lesson.can_turn(way) else None
        ui.button(row.right(74, GAP), label, action, hint=f"{words} ({key})")
    if lesson.remark:
        lines = ui.lines(lesson.remark, SMALL, row.rest.width, 2)
        for line, place in zip(lines, row.rest.inset(0, -3).rows(len(lines), 0), strict=True):
            ui.painter.text(line, place, "warning", SMALL)
        return
    parts = [f"Lesson {lesson.number} of {len(lesson.course)}"] * bool(lesson.number)
    parts += [f"Page {lesson.index + 1} of {len(lesson.pages)}"] * (len(lesson.pages) > 1)
    ui.painter.text("  ·  ".join(parts), row.rest, "muted", SMALL)
