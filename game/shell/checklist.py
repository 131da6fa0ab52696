"""Lays out the dialog of a file's notes, walls and levels."""

from functools import partial

import numpy as np

from pathfinder.figures.draw.glyphs import BODY, SMALL
from pathfinder.figures.geometry import Rect, Space

from ..model.choosing import CHOOSE_AGAIN, Checklist, Option
from ..model.notices import Notices
from ..ui.widgets import RADIUS, ROW, Ui
from .card import PADDING, answer, answers, card

_WIDTH, _LINE, _MOST_LINES = 600, 19, 9
_TICK = np.array([(-4, 0, -1, 3), (-1, 3, 4, -3)])
_HEADINGS = {False: "Walls", True: "Level"}
_HINTS = {
    "Walls": "Whatever is on a ticked layer becomes a wall.",
    "Level": "This file holds several levels. One is open at a time.",
    "Open": "Read the file again, with these choices.",
    CHOOSE_AGAIN: "See a picture of each way to read this file, and choose one.",
}


def _rows(checklist: Checklist) -> list[Option | str]:
    """Return the options under their headings."""
    rows: list[Option | str] = []
    for is_level, heading in _HEADINGS.items():
        if options := [option for option in checklist.options if option.is_level == is_level]:
            rows += heading, *options
    return rows


def _name(option: Option) -> str:
    return f"{'level' if option.is_level else 'layer'}: {option.name}"


def lay_out(ui: Ui, notices: Notices, checklist: Checklist) -> None:
    rows, width = _rows(checklist), _WIDTH - 2 * PADDING
    lines = [line for note in checklist.text.splitlines() for line in ui.lines(note, BODY, width)]
    notes = _LINE * min(len(lines), _MOST_LINES if rows else 2 * _MOST_LINES)
    problem = _LINE * len(ui.lines(checklist.problem, BODY, width, 3))
    height = 144 + notes + problem + (ROW * len(rows) + 8) * bool(rows)
    first = _name(checklist.options[0]) if rows else answer(next(iter(checklist.answers), "Close"))
    space = card(ui, checklist.title, _WIDTH, height, first)
    with ui.scrolling("Notes", space.top(notes, 14).inset(-14, 0), 14) as text:
        for line in lines:
            ui.painter.text(line, text.top(_LINE), "muted")
    actions = {label: partial(notices.answer, go) for label, go in checklist.answers.items()}
    beside = answers(ui, space, {**actions, "Cancel" if rows else "Close": notices.cancel}, _HINTS)
    ui.paragraph(Space(space.bottom(problem)), checklist.problem, "bad", BODY, 3)
    if rows:
        ui.painter.text("↑ ↓ move, Space ticks and Enter opens.", beside, "muted", SMALL)
        ui.painter.box(space.rest, "background", RADIUS)
        area = f"Options of {hash(checklist.offered)}"  # each has a scroll position of its own
        with ui.scrolling(area, space.rest.inset(0, 4), 4) as column:
            for row in rows:
                if isinstance(row, str):
                    ui.heading(Space(column.top(ROW).inset(10, 4)), row, _HINTS[row])
                else:
                    _option(ui, checklist, row, column.top(ROW))


def _option(ui: Ui, checklist: Checklist, option: Option, rect: Rect) -> None:
    hovered = ui.clickable(_name(option), rect, partial(checklist.tick, option), keys=("space",))
    if not rect.within(ui.painter.clip).height:
        return
    if hovered:
        ui.painter.box(rect, "hover", 4)
    row, is_ticked = Space(rect.inset(10, 0)), option in checklist.ticked
    box, radius = row.left(16, 10).middle(16, 16), 8 if option.is_level else 3
    ui.painter.box(box, "accent" if is_ticked else "muted", radius, 0 if is_ticked else 1.5)
    if is_ticked:
        ui.painter.segments(np.tile(box.centre, 2) + _TICK, 2, "on_accent")
    ui.painter.text(option.name, row.rest)
