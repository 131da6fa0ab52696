"""Lays out the dialog of a file's notes, walls and levels, and takes its keys."""

from functools import partial

import numpy as np
from arcade import key

from ..draw.glyphs import BODY, SMALL, TITLE
from ..geometry import Rect, Space
from ..model.choosing import Checklist, Option
from ..model.dialogs import nothing
from ..model.notices import Notices
from ..ui.widgets import RADIUS, ROW, Ui

_WIDTH, _PADDING, _LINE, _MOST_LINES = 600, 22, 19, 9
_TICK = np.array([(-4, 0, -1, 3), (-1, 3, 4, -3)])
_MOTIONS = {
    key.MOTION_UP: -1, key.MOTION_DOWN: 1, key.MOTION_PREVIOUS_PAGE: -8, key.MOTION_NEXT_PAGE: 8,
    key.MOTION_BEGINNING_OF_LINE: -(10**6), key.MOTION_END_OF_LINE: 10**6,
}  # fmt: skip
_HEADINGS = {False: "Walls", True: "Level"}


def _rows(checklist: Checklist) -> list[Option | str]:
    """The options under their headings."""
    rows: list[Option | str] = []
    for is_level, heading in _HEADINGS.items():
        if options := [option for option in checklist.options if option.is_level == is_level]:
            rows += heading, *options
    return rows


def _area(checklist: Checklist) -> str:
    """Each list has a scroll position of its own."""
    return f"Options of {hash(checklist.offered)}"


def lay_out(ui: Ui, notices: Notices, checklist: Checklist, screen: Rect) -> None:
    rows, width = _rows(checklist), _WIDTH - 2 * _PADDING
    lines = [line for note in checklist.text.splitlines() for line in ui.lines(note, BODY, width)]
    notes = _LINE * min(len(lines), _MOST_LINES if rows else 2 * _MOST_LINES)
    problem = _LINE * len(ui.lines(checklist.problem, BODY, width, 3)) * bool(checklist.problem)
    height = 144 + notes + problem + (ROW * len(rows) + 8) * bool(rows)
    ui.cover("outside the dialog", screen)
    ui.painter.box(screen, "scrim")
    ui.floating(card := screen.middle(_WIDTH, min(height, screen.height - 24)))
    space = Space(card.inset(_PADDING))
    ui.painter.text(checklist.title, space.top(24, 14), font=TITLE)
    with ui.scrolling("Notes", space.top(notes, 14).inset(-14, 0), 14) as text:
        for line in lines:
            ui.painter.text(line, text.top(_LINE), "muted")
    _foot(ui, notices, checklist, Space(space.bottom(32, 14)))
    ui.paragraph(Space(space.bottom(problem)), checklist.problem, "bad", BODY, 3)
    if rows:
        ui.painter.box(space.rest, "background", RADIUS)
        with ui.scrolling(_area(checklist), space.rest.inset(0, 4), 4) as column:
            pointed = checklist.options[checklist.cursor]
            for row in rows:
                if not (place := column.top(ROW)).within(ui.painter.clip).height:
                    continue
                if isinstance(row, str):
                    ui.heading(Space(place.inset(10, 4)), row)
                else:
                    _option(ui, checklist, row, place, row == pointed)


def _foot(ui: Ui, notices: Notices, checklist: Checklist, row: Space) -> None:
    label = "Cancel" if checklist.answers else "Close"
    ui.button(row.right(84, 8), label, partial(notices.answer, nothing), name=f"answer: {label}")
    for label, action in checklist.answers.items():
        accept = partial(notices.answer, action)
        ui.button(row.right(84, 8), label, accept, on=True, name=f"answer: {label}")
        ui.painter.text("↑ ↓ move, Space ticks and Enter opens.", row.rest, "muted", SMALL)


def _option(ui: Ui, checklist: Checklist, option: Option, rect: Rect, has_cursor: bool) -> None:
    name = f"{'level' if option.is_level else 'layer'}: {option.name}"
    if ui.clickable(name, rect, partial(checklist.tick, option)) or has_cursor:
        ui.painter.box(rect, "highlight" if has_cursor else "hover", 4)
    row, is_ticked = Space(rect.inset(10, 0)), option in checklist.ticked
    box, radius = row.left(16, 10).middle(16, 16), 8 if option.is_level else 3
    ui.painter.box(box, "accent" if is_ticked else "muted", radius, 0 if is_ticked else 1.5)
    if is_ticked:
        ui.painter.segments(np.tile(box.centre, 2) + _TICK, 2, "on_accent")
    ui.painter.text(option.name, row.rest)


def follow_motion(ui: Ui, checklist: Checklist, motion: int) -> None:
    if checklist.options and motion in _MOTIONS:
        checklist.move(_MOTIONS[motion])
        row = _rows(checklist).index(checklist.options[checklist.cursor])
        ui.reveal(_area(checklist), ROW * (row - 1), ROW * (row + 1))
