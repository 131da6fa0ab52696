"""Lays out whichever dialog is open, and takes the keys that its controls leave."""

from collections.abc import Callable
from functools import partial

from arcade import key

from pathfinder.figures.draw.glyphs import BODY, SMALL
from pathfinder.figures.geometry import Rect, Space

from ..model.browsing import Browser
from ..model.choosing import Checklist, ReadingChoice
from ..model.dialogs import Help, InPlace, Progress, Prompt, Question
from ..model.export import ExportDialog
from ..model.notices import Notices
from ..model.palette import Palette
from ..ui import fields
from ..ui.bindings import Bindings
from ..ui.controls import Typing
from ..ui.keyboard import Stroke
from ..ui.widgets import ROW, Ui
from . import browser, checklist, export_dialog, help_dialog, palette, readings
from .card import PADDING, answer, answers, card

_WIDTH = 480


def lay_out(ui: Ui, notices: Notices, keys: Bindings) -> None:
    match dialog := notices.dialog:
        case Help():
            help_dialog.lay_out(ui, notices, keys)
        case Progress():
            _progress(ui, notices, dialog)
        case ReadingChoice():
            readings.lay_out(ui, notices, dialog)
        case Checklist():
            checklist.lay_out(ui, notices, dialog)
        case ExportDialog():
            export_dialog.lay_out(ui, notices, dialog)
        case Question():
            _question(ui, notices, dialog)
        case Browser():
            browser.lay_out(ui, notices, dialog)
        case Palette():
            palette.lay_out(ui, notices, dialog)
        case InPlace():
            _in_place(ui, notices, dialog)
        case Prompt():
            _prompt(ui, notices, dialog)


def _progress(ui: Ui, notices: Notices, progress: Progress) -> None:
    space = card(ui, progress.title, 360, 120, dims=False)
    ui.button(space.right(84, 14), "Cancel", notices.cancel)
    bar = space.rest.middle(space.rest.width, 8)
    ui.painter.box(bar, "hover", 4)
    ui.painter.box(bar._replace(width=bar.width * progress.share), "accent", 4)


def _question(ui: Ui, notices: Notices, question: Question) -> None:
    actions = {label: partial(notices.answer, action) for label, action in question.answers.items()}
    height = 130 + 19 * len(ui.lines(question.text, BODY, _WIDTH - 2 * PADDING, 6))
    space = card(ui, question.title, _WIDTH, height, answer(next(iter(actions))))
    ui.paragraph(space, question.text, "muted", BODY, 6)
    answers(ui, space, actions)


def _prompt(ui: Ui, notices: Notices, prompt: Prompt) -> None:
    height = 15 + fields.LINE * prompt.lines
    space = card(ui, prompt.title, _WIDTH, 128 + height, fields.CONTROL)
    submit = partial(notices.submit, prompt)
    beside = answers(ui, space, {prompt.verb: submit, "Cancel": notices.cancel})
    ui.paragraph(Space(beside), prompt.problem, "bad", most=2)
    fields.field(ui, space.bottom(height), prompt.entry, prompt.lines)


def _in_place(ui: Ui, notices: Notices, prompt: InPlace) -> None:
    def leave() -> bool:
        if notices.dialog is prompt:
            notices.submit(prompt)
        return notices.dialog is None

    screen = ui.painter.screen
    covered = (c.rect for c in ui.controls.all if c.name == prompt.control and c.rect.height)
    rect = next(covered, screen.middle(160, ROW))  # its place may have been scrolled away
    rect = rect.middle(rect.width, ROW)
    ui.controls.typing = Typing(fields.CONTROL, leave)
    fields.field(ui, rect, prompt.entry)
    if prompt.problem or prompt.position:
        text, role = (prompt.problem, "bad") if prompt.problem else (prompt.title, "muted")
        width = min(ui.width(text, SMALL) + 16, 420)
        x = min(max(rect.centre[0] - width / 2, 4), screen.right - width - 4)
        ui.floating(tag := Rect(x, rect.y - 25, width, 22))
        ui.painter.text(text, tag.inset(8, 0), role, SMALL)


def take_stroke(notices: Notices, stroke: Stroke, clipboard: Callable[[], str]) -> None:
    dialog = notices.dialog
    if isinstance(dialog, InPlace) and _ends_typing(stroke):
        notices.submit(dialog)
        goes_on = stroke.symbol == key.TAB or dialog.in_column
        if goes_on and not (notices.dialog or stroke.control):
            dialog.step(-1 if stroke.shift else 1)
    elif stroke.key.name == "enter" and not isinstance(dialog, ReadingChoice):
        if isinstance(dialog, Question):
            notices.answer(next(iter(dialog.answers.values()), notices.cancel))
        elif isinstance(dialog, Prompt):
            notices.submit(dialog)
    elif isinstance(dialog, Prompt) and stroke.control:
        if stroke.symbol == key.V:
            dialog.entry.type(clipboard())
        dialog.entry.selected |= stroke.symbol == key.A


def _ends_typing(stroke: Stroke) -> bool:
    """Return whether a key ends typing: Enter, Tab, or a shortcut that does not select or paste."""
    is_letter = stroke.symbol in range(key.B, key.Z + 1) and stroke.symbol != key.V
    return stroke.key.name in ("enter", "tab") or (stroke.control and is_letter)


def follow_motion(prompt: Prompt, motion: int) -> None:
    erasing = {key.MOTION_BACKSPACE: -1, key.MOTION_DELETE: 1}
    if motion in erasing:
        prompt.entry.erase(erasing[motion])
    else:
        fields.move_caret(prompt.entry, motion, prompt.lines, _WIDTH - 2 * PADDING)
