"""The card above the board, with a lesson's words and the buttons that turn its pages."""

import math
from functools import partial

from pathfinder.figures.draw.display_list import CENTRE, RIGHT
from pathfinder.figures.draw.glyphs import BODY, BOLD, SMALL
from pathfinder.figures.geometry import Rect, Space
from pathfinder.figures.lesson_pages import Page
from pathfinder.formats.catalog import unit_of

from ..ui.widgets import GAP, RADIUS, ROW, Ui
from . import choices
from .chrome import MARGIN
from .course_buttons import show_drills
from .lesson import Lesson
from .shared import Shared

_MOST_LINES, _LINE = 6, 19
_BUTTONS, _BUTTON_HEIGHT = 164, 24
_TWO_ROWS = 44  # the height of a button and a line of text
_LONGEST_REMARK, _HIDDEN_IN_ONE_ROW = 700, 640  # points


def lay_out(ui: Ui, shared: Shared, space: Space) -> None:
    """Lay out the caption, except for a blank question, whose answer it may give away.

    The buttons are at the top left, the one corner that is the same on every tab and page.
    """
    lesson, width = shared.lesson, space.rest.width - 2 * MARGIN - 28
    pages, is_true = lesson.pages, lesson.is_true
    has_buttons = ui.live and lesson.has_turns
    if lesson.is_welcome and (ui.live or shared.appearance.is_calm):  # a calm panel has its words
        return
    if shared.settings.switches.blank or not (has_buttons or (pages and (is_true or ui.live))):
        return

    # The buttons go beside the words if that is shorter, and no verdict will need their row.
    under = _height(ui, lesson, width) + (_BUTTON_HEIGHT + GAP) * has_buttons
    beside = max(_height(ui, lesson, width - _BUTTONS - 14), _TWO_ROWS)
    is_beside = has_buttons and beside < under and not any("answer" in page for page in pages)
    space.top(12)
    card = space.top((beside if is_beside else under) + 16).inset(MARGIN, 0)
    ui.painter.box(card, "panel", RADIUS)
    role = "good" if lesson.quiz.was_right else "warning" if lesson.quiz.is_asking else "accent"
    ui.painter.box(Space(card.inset(0, 8)).left(3), role if is_true else "faint", 1.5)
    inner = Space(card.inset(14, 8))
    if is_beside:
        side = Space(inner.left(_BUTTONS, 14))
        _buttons(ui, shared, side.top(_BUTTON_HEIGHT, GAP))
        ui.painter.text(_place(lesson), side.top(14).inset(-10, 0), "muted", SMALL, CENTRE)
    elif has_buttons:
        head = Space(inner.top(_BUTTON_HEIGHT, GAP))
        _buttons(ui, shared, head.left(_BUTTONS, 14))
        _verdict(ui, lesson, head)
        unit = unit_of(lesson.file) if lesson.file else ""
        places = (f"{unit} · {_place(lesson)}".strip(" ·"), _place(lesson))
        if place := next((one for one in places if ui.width(one, SMALL) <= head.rest.width), ""):
            ui.painter.text(place, head.rest, "muted", SMALL, RIGHT)
    (_words if is_true else _hidden)(ui, shared, inner)


def _height(ui: Ui, lesson: Lesson, width: float) -> int:
    """Return room for the longest page, so that the board keeps still as they are turned."""

    def lines(text: str) -> int:
        return len(ui.lines(text, BODY, width, _MOST_LINES))

    def asking(page: Page) -> int:
        if not (ui.live and "answer" in page):
            return 0
        if "choices" not in page:
            return _LINE * math.ceil(_LONGEST_REMARK / width)
        rows = choices.rows_for(ui, [one["text"] for one in page["choices"]], width)
        remark = max(lines(one.get("objection", "")) for one in page["choices"])
        return _LINE * remark + (ROW + GAP) * len(rows)

    heights = [_LINE * lines(page["caption"]) + asking(page) for page in lesson.pages]
    heights += [_LINE * lines(page.get("answer", "")) for page in lesson.pages]
    return max(_LINE, *heights, _TWO_ROWS * (ui.live and width < _HIDDEN_IN_ONE_ROW))


def _words(ui: Ui, shared: Shared, space: Space) -> None:
    page, quiz = shared.lesson.page, shared.lesson.quiz
    text = page.get("answer" if quiz.is_answered else "caption", "")
    ui.paragraph(space, text, "text", BODY, _MOST_LINES)
    if ui.live:
        offered = quiz.choices if quiz.is_asking else []
        choices.lay_out(ui, space, [(one["text"], partial(quiz.pick, one)) for one in offered])
        ui.paragraph(space, quiz.remark, "warning", BODY, int(space.rest.height // _LINE) or 1)


def _hidden(ui: Ui, shared: Shared, space: Space) -> None:
    """Lay out a notice in place of words that may not be true of what is on screen."""
    lesson, tabs = shared.lesson, shared.tabs
    text = "the lesson's text" if lesson.has_turns else "the scene's text"
    if lesson.has_another_map:
        why, back = f"You changed the map, so {text} may no longer be true.", "Undo my changes"
    elif lesson.own_tab is tabs.current:
        why, back = f"You changed the search, so {text} may no longer be true.", "Change it back"
    else:
        why, back = f"You left the tab that {text} is about.", "Take me back"
    if space.rest.width < _HIDDEN_IN_ONE_ROW:
        row = Space(space.bottom(_BUTTON_HEIGHT - 2))
    else:
        row = Space(Space(space.right(240 + GAP, GAP)).top(_LINE).inset(0, -2))
    ui.paragraph(space, why, "text", most=2)
    ui.button(row.left(128, GAP), back, lesson.restore, hint=f"Return to what {text} describes.")
    hint = "Keep what is on screen, and show the text with it."
    ui.button(row.left(112), "Show the text", lesson.claim_caption, hint=hint)


def _buttons(ui: Ui, shared: Shared, rect: Rect) -> None:
    lesson, (left, right) = shared.lesson, rect.columns(2)
    back, onwards = (partial(lesson.turn, way) if lesson.can_turn(way) else None for way in (-1, 1))
    with ui.unoffered():  # their keys are in the palette
        ui.button(left, "Previous", back, hint="Go back a page (PageUp)")
        if lesson.quiz.is_asking:
            ui.button(right, "Tell me", onwards, hint="Show the answer (PageDown)")
        elif lesson.file and not onwards:
            hint = "The course has ended. Go on to the drills."
            ui.button(right, "Practise", partial(show_drills, shared), on=True, hint=hint)
        else:
            ui.button(right, "Next", onwards, on=bool(onwards), hint="Turn the page (PageDown)")


def _verdict(ui: Ui, lesson: Lesson, row: Space) -> None:
    if lesson.quiz.is_asking and lesson.quiz.remark:
        text, role = "Not that one. Try again.", "warning"
    elif lesson.quiz.is_answered and lesson.is_true:
        text, role = ("Correct!", "good") if lesson.quiz.was_right else ("The answer", "accent")
    else:
        return
    font = BOLD._replace(size=16)
    ui.painter.text(text, row.left(ui.width(text, font), GAP), role, font)


def _place(lesson: Lesson) -> str:
    parts = [f"Lesson {lesson.number} of {len(lesson.course)}"] if lesson.number else []
    parts += [f"Page {lesson.index + 1} of {len(lesson.pages)}"] if len(lesson.pages) > 1 else []
    return " · ".join(parts)
